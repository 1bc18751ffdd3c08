//! The threads that search, and the queue before them. The async threads only move bytes.
//!
//! A job goes to the thread that last fell idle, whose caches are the warmest.

use std::collections::VecDeque;
use std::io;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::pin::pin;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::{self, Thread};

use tokio::sync::{OwnedSemaphorePermit, Semaphore, oneshot};
use wayfold::Searcher;

use crate::client::Client;
use crate::refusal::Refusal;
use crate::turns::{Share, Turns};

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
    turns: Turns,
    places: Arc<Semaphore>,
    place_count: usize,
}

/// A request's place, in the queue or on a thread. A job keeps it until it has stopped.
pub(crate) struct Ticket {
    jobs: Arc<Queue>,
    turns: Turns,
    place: Arc<OwnedSemaphorePermit>,
    client: Client,
}

impl Workers {
    pub(crate) fn start(threads: usize, queue: usize) -> io::Result<Self> {
        let place_count = threads + queue;
        let places = Arc::new(Semaphore::new(place_count));
        let workers =
            Self { jobs: Arc::default(), turns: Turns::new(threads), places, place_count };
        for _ in 0..Turns::threads(threads) {
            let jobs = Arc::clone(&workers.jobs);
            thread::Builder::new().name("search".into()).spawn(move || work(&jobs))?;
        }
        Ok(workers)
    }

    /// Refuses at once if the queue is full.
    pub(crate) fn admit(&self, client: Client) -> Result<Ticket, Refusal> {
        let place = Arc::clone(&self.places).try_acquire_owned();
        let place = place.map_err(|_| Refusal::busy("the queue is full"))?;
        Ok(Ticket {
            jobs: Arc::clone(&self.jobs),
            turns: self.turns.clone(),
            place: Arc::new(place),
            client,
        })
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
    /// Runs a `job` that changes nothing. Its searches are cut short if the client goes, or if it
    /// must wait for a seat. It is then dropped, or called again.
    pub(crate) async fn ask<T: Send + 'static>(
        &self,
        mut job: impl FnMut(&mut Searcher, &Share) -> Result<T, Refusal> + Send + 'static,
    ) -> Result<T, Refusal> {
        let share = self.turns.share(true);
        loop {
            let attempt = self.run(&share, move |searcher, share| {
                share.watch(searcher);
                let outcome = (!share.has_client_gone()).then(|| job(searcher, share));
                outcome.filter(|_| !share.is_stopped()).ok_or(job)
            });
            job = match attempt.await? {
                Ok(outcome) => return outcome,
                Err(job) => job,
            };
            tokio::select! {
                biased;
                () = self.client.gone() => return Err(Refusal::client_gone()),
                () = share.take_seat() => {}
            }
        }
    }

    /// Runs `job` once, to its end, even if the client has gone.
    pub(crate) async fn carry_out<T: Send + 'static>(
        &self,
        job: impl FnOnce(&mut Searcher, &Arc<Share>) -> Result<T, Refusal> + Send + 'static,
    ) -> Result<T, Refusal> {
        self.run(&self.turns.share(false), job).await?
    }

    async fn run<T: Send + 'static>(
        &self,
        share: &Arc<Share>,
        job: impl FnOnce(&mut Searcher, &Arc<Share>) -> T + Send + 'static,
    ) -> Result<T, Refusal> {
        let mut outcome = pin!(async {
            share.take_turn().await;
            let ((reply, outcome), place) = (oneshot::channel(), Arc::clone(&self.place));
            let share = Arc::clone(share);
            self.jobs.push(Box::new(move |searcher| {
                let outcome = job(searcher, &share);
                share.leave();
                // A client that has its answer must find its place free.
                drop(place);
                _ = reply.send(outcome);
            }));
            outcome.await.map_err(|_| Refusal::internal("a search panicked"))
        });
        tokio::select! {
            biased;
            outcome = &mut outcome => return outcome,
            () = self.client.gone() => share.note_client_gone(),
        }
        outcome.await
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
        searcher.clear_checkpoint();
    }
}
