//! The threads that search, and the queue before them. The async threads only move bytes.
//!
//! A job goes to the thread that last fell idle, whose caches are the warmest.

use std::collections::VecDeque;
use std::io;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::{self, Thread};

use tokio::sync::{OwnedSemaphorePermit, Semaphore, oneshot};
use wayfold::Searcher;

use crate::refusal::Refusal;

type Job = Box<dyn FnOnce(&mut Searcher) + Send>;

#[derive(Default)]
struct Queue(Mutex<Waiting>);

#[derive(Default)]
struct Waiting {
    jobs: VecDeque<Job>,
    /// The last is the one that last worked.
    idle: Vec<Thread>,
    is_closed: bool,
}

pub(crate) struct Workers {
    jobs: Arc<Queue>,
    places: Arc<Semaphore>,
    place_count: usize,
}

/// A request's place, in the queue or on a thread. A job keeps it even if the client has left.
pub(crate) struct Ticket {
    jobs: Arc<Queue>,
    place: Arc<OwnedSemaphorePermit>,
}

impl Workers {
    pub(crate) fn start(threads: usize, queue: usize) -> io::Result<Self> {
        let place_count = threads + queue;
        let places = Arc::new(Semaphore::new(place_count));
        let workers = Self { jobs: Arc::default(), places, place_count };
        for _ in 0..threads {
            let jobs = Arc::clone(&workers.jobs);
            thread::Builder::new().name("search".into()).spawn(move || work(&jobs))?;
        }
        Ok(workers)
    }

    /// Refuses at once if the queue is full.
    pub(crate) fn admit(&self) -> Result<Ticket, Refusal> {
        let place = Arc::clone(&self.places).try_acquire_owned();
        let place = place.map_err(|_| Refusal::busy("the queue is full"))?;
        Ok(Ticket { jobs: Arc::clone(&self.jobs), place: Arc::new(place) })
    }

    /// How many requests are waiting or being answered.
    pub(crate) fn admitted(&self) -> usize {
        self.place_count - self.places.available_permits()
    }
}

impl Drop for Workers {
    fn drop(&mut self) {
        let mut waiting = self.jobs.lock();
        waiting.is_closed = true;
        waiting.idle.drain(..).for_each(|thread| thread.unpark());
    }
}

impl Ticket {
    /// Runs `job` in its turn, unless its connection has been dropped by then.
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
        self.jobs.push(Box::new(job));
        outcome.await.map_err(|_| Refusal::internal("a search panicked"))?
    }
}

impl Queue {
    fn push(&self, job: Job) {
        let mut waiting = self.lock();
        waiting.jobs.push_back(job);
        let sleeper = waiting.idle.pop();
        drop(waiting);
        if let Some(thread) = sleeper {
            thread.unpark();
        }
    }

    /// Waits for a job, unless the server has stopped.
    fn pop(&self) -> Option<Job> {
        let (me, mut waiting) = (thread::current(), self.lock());
        while waiting.jobs.is_empty() && !waiting.is_closed {
            waiting.idle.push(me.clone());
            drop(waiting);
            thread::park();
            waiting = self.lock();
            // A thread can wake for no reason, and is then still listed.
            waiting.idle.retain(|other| other.id() != me.id());
        }
        waiting.jobs.pop_front()
    }

    fn lock(&self) -> MutexGuard<'_, Waiting> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn work(jobs: &Queue) {
    let mut searcher = Searcher::new();
    while let Some(job) = jobs.pop() {
        if catch_unwind(AssertUnwindSafe(|| job(&mut searcher))).is_err() {
            searcher = Searcher::new();
        }
    }
}
