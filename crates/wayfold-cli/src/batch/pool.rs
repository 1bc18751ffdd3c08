//! Worker threads whose results come back in the order that their jobs went in.

use std::sync::mpsc::{self, Receiver, Sender, SyncSender};
use std::sync::{Arc, Mutex};
use std::thread;

use wayfold::Searcher;

use super::job::{Answers, Job};
use crate::Result;

/// Jobs in flight for each thread: enough that one slow job does not idle the others.
const JOBS_AHEAD: usize = 8;

type Task = (Job, SyncSender<Answers>);

/// The way in. Dropping it ends the workers and the results, once all jobs are done.
pub struct Pool {
    tasks: Sender<Task>,
    order: SyncSender<Receiver<Answers>>,
}

impl Pool {
    /// Starts the workers. The receiver gives, for each job in turn, where its answers will arrive.
    pub fn start(threads: usize) -> Result<(Self, Receiver<Receiver<Answers>>)> {
        let (tasks, queue) = mpsc::channel();
        let queue = Arc::new(Mutex::new(queue));
        for _ in 0..threads {
            let queue = Arc::clone(&queue);
            let worker = thread::Builder::new().spawn(move || work(&queue));
            worker.map_err(|error| format!("cannot start {threads} threads: {error}"))?;
        }
        let (order, results) = mpsc::sync_channel(threads * JOBS_AHEAD);
        Ok((Self { tasks, order }, results))
    }

    /// Queues `job`, first waiting if too many results are unread.
    pub fn submit(&self, job: Job) -> Result<()> {
        let (reply, result) = mpsc::sync_channel(1);
        self.order.send(result).map_err(|_| "the output is closed")?;
        Ok(self.tasks.send((job, reply))?)
    }

    /// Queues answers that needed no worker, in their turn.
    pub fn pass_on(&self, answers: Answers) -> Result<()> {
        let (reply, result) = mpsc::sync_channel(1);
        reply.send(answers)?;
        Ok(self.order.send(result).map_err(|_| "the output is closed")?)
    }
}

fn work(queue: &Mutex<Receiver<Task>>) {
    let mut searcher = Searcher::new();
    let next = || queue.lock().ok()?.recv().ok();
    while let Some((job, reply)) = next() {
        if reply.send(job.run(&mut searcher)).is_err() {
            break;
        }
    }
}
