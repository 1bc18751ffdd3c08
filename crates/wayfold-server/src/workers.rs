//! The threads that search, and the queue before them. The async threads only move bytes.

use std::io;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Mutex, PoisonError, mpsc};
use std::thread;

use tokio::sync::{OwnedSemaphorePermit, Semaphore, oneshot};
use wayfold::Searcher;

use crate::refusal::Refusal;

type Job = Box<dyn FnOnce(&mut Searcher) + Send>;

pub(crate) struct Workers {
    jobs: mpsc::Sender<Job>,
    places: Arc<Semaphore>,
    place_count: usize,
}

/// A request's place, in the queue or on a thread. A job keeps it even if the client has left.
pub(crate) struct Ticket {
    jobs: mpsc::Sender<Job>,
    place: Arc<OwnedSemaphorePermit>,
}

impl Workers {
    pub(crate) fn start(threads: usize, queue: usize) -> io::Result<Self> {
        let (jobs, waiting) = mpsc::channel();
        let waiting = Arc::new(Mutex::new(waiting));
        for _ in 0..threads {
            let waiting = Arc::clone(&waiting);
            thread::Builder::new().name("search".into()).spawn(move || work(&waiting))?;
        }
        let place_count = threads + queue;
        Ok(Self { jobs, places: Arc::new(Semaphore::new(place_count)), place_count })
    }

    /// Refuses at once if the queue is full.
    pub(crate) fn admit(&self) -> Result<Ticket, Refusal> {
        let place = Arc::clone(&self.places).try_acquire_owned();
        let place = place.map_err(|_| Refusal::busy("the queue is full"))?;
        Ok(Ticket { jobs: self.jobs.clone(), place: Arc::new(place) })
    }

    /// How many requests are waiting or being answered.
    pub(crate) fn admitted(&self) -> usize {
        self.place_count - self.places.available_permits()
    }
}

impl Ticket {
    /// Runs `job` in its turn, unless the client has left by then.
    pub(crate) async fn run<T: Send + 'static>(
        &self,
        job: impl FnOnce(&mut Searcher) -> Result<T, Refusal> + Send + 'static,
    ) -> Result<T, Refusal> {
        let ((reply, outcome), place) = (oneshot::channel(), Arc::clone(&self.place));
        let job = move |searcher: &mut Searcher| {
            if !reply.is_closed() {
                let outcome = job(searcher);
                // A client that has its answer must find its place free.
                drop(place);
                _ = reply.send(outcome);
            }
        };
        self.jobs.send(Box::new(job)).map_err(Refusal::internal)?;
        outcome.await.map_err(|_| Refusal::internal("a search panicked"))?
    }
}

fn work(waiting: &Mutex<mpsc::Receiver<Job>>) {
    let next = || waiting.lock().unwrap_or_else(PoisonError::into_inner).recv();
    let mut searcher = Searcher::new();
    while let Ok(job) = next() {
        if catch_unwind(AssertUnwindSafe(|| job(&mut searcher))).is_err() {
            searcher = Searcher::new();
        }
    }
}
