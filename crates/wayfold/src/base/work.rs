//! Counting a search's steps against its budget, recording them on request, and pausing it.
//!
//! Searches are `async` only so that they can stop between two steps and go on later. Nothing
//! ever waits, and there is no executor: see [`finish`].

use std::ops::ControlFlow;
use std::pin::{Pin, pin};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::task::{Context, Poll, Waker};

/// One thing that a search did, from [`Searcher::trace_path`](crate::Searcher::trace_path).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Step {
    /// What happened.
    pub event: StepEvent,
    /// To what: a polygon's index, a cell's `row * columns + column`, or a graph node's index.
    pub node: usize,
}

/// What a search did to a node. Either can happen to one node more than once.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum StepEvent {
    /// It was put on the open list.
    Opened,
    /// It was expanded.
    Closed,
}

/// Called between steps. It may wait, and may end the search as if its budget had run out.
pub(crate) type Checkpoint = Box<dyn FnMut() -> ControlFlow<()> + Send + Sync>;

/// About a tenth of a millisecond of searching.
const STEPS_BETWEEN_CHECKPOINTS: u64 = 1024;

/// Any budget [`covers`](Work::covers) this many steps.
const SMALL_PREPARATION: u64 = 4096;

#[derive(Default)]
pub(crate) struct Work {
    done: u64,
    budget: u64,
    /// The count at which the budget ends or the checkpoint is called, so a step tests only this.
    limit: u64,
    checkpoint: Option<Checkpoint>,
    steps: Option<Vec<Step>>,
    /// The count at which the present slice ends.
    due: u64,
    slices: Option<Arc<Slices>>,
}

/// What a paused search and its owner tell each other.
#[derive(Default)]
pub(crate) struct Slices {
    pub(crate) next_length: AtomicU64,
    pub(crate) done: AtomicU64,
    /// Whether it paused only to [`breathe`](Work::breathe), so that its slice is not over.
    pub(crate) is_breathing: AtomicBool,
}

/// Runs a search up to its next pause.
pub(crate) fn resume<F: Future + ?Sized>(search: Pin<&mut F>) -> Poll<F::Output> {
    search.poll(&mut Context::from_waker(Waker::noop()))
}

/// Runs a search to its end.
#[inline]
pub(crate) fn finish<F: Future>(search: F) -> F::Output {
    let mut search = pin!(search);
    loop {
        if let Poll::Ready(output) = resume(search.as_mut()) {
            return output;
        }
    }
}

fn pause() -> impl Future<Output = ()> {
    let mut has_paused = false;
    std::future::poll_fn(move |_| {
        if std::mem::replace(&mut has_paused, true) { Poll::Ready(()) } else { Poll::Pending }
    })
}

/// The budget does not allow another step.
#[derive(Debug)]
pub(crate) struct Exhausted;

impl Work {
    pub(crate) fn new(budget: Option<u64>, records: bool) -> Self {
        let (budget, steps) = (budget.unwrap_or(u64::MAX), records.then(Vec::new));
        Self { budget, limit: budget, steps, due: u64::MAX, ..Self::default() }
    }

    /// As [`new`](Self::new), but the checkpoint stays.
    #[inline]
    pub(crate) fn restart(&mut self, budget: Option<u64>, records: bool) {
        *self = Self { checkpoint: self.checkpoint.take(), ..Self::new(budget, records) };
        if self.checkpoint.is_some() {
            self.limit = self.budget.min(STEPS_BETWEEN_CHECKPOINTS);
        }
    }

    /// It counts from the next [`restart`](Self::restart).
    pub(crate) fn set_checkpoint(&mut self, checkpoint: Option<Checkpoint>) {
        self.checkpoint = checkpoint;
    }

    pub(crate) fn in_slices(budget: Option<u64>, slices: Arc<Slices>) -> Self {
        let due = slices.next_length.load(Ordering::Relaxed);
        Self { due, slices: Some(slices), ..Self::new(budget, false) }
    }

    /// Whether the slice is over, so that the search should [`rest`](Self::rest).
    #[inline(always)]
    pub(crate) fn is_due(&self) -> bool {
        self.done >= self.due
    }

    /// Pauses, if the slice is over, until the next one begins.
    pub(crate) async fn rest(&mut self) {
        let Some(slices) = self.slices.as_ref().filter(|_| self.is_due()) else { return };
        slices.done.store(self.done, Ordering::Relaxed);
        pause().await;
        self.due = self.done.saturating_add(slices.next_length.load(Ordering::Relaxed));
    }

    /// As [`spend`](Self::spend), for one long piece of work. A sliced search saves up for it over
    /// as many slices as that takes.
    pub(crate) async fn save_up(&mut self, mut steps: u64) -> Result<(), Exhausted> {
        if steps > self.left() {
            return self.spend(steps);
        }
        while steps > 0 {
            let part = steps.min(self.due.saturating_sub(self.done).max(1));
            self.spend(part)?;
            self.rest().await;
            steps -= part;
        }
        Ok(())
    }

    /// Whether a query may make something of so many `steps` that is kept for later ones. That cannot
    /// be charged, or an answer would depend on what was asked before. So the whole budget must be
    /// large enough, whether or not it has been made.
    pub(crate) fn covers(&self, steps: u64) -> bool {
        steps <= self.budget.max(SMALL_PREPARATION)
    }

    /// Comes between the stages of making such a thing. It calls the checkpoint, and ends a slice.
    pub(crate) async fn breathe(&mut self) -> Result<(), Exhausted> {
        if self.checkpoint.as_mut().is_some_and(|call| call().is_break()) {
            (self.budget, self.limit) = (self.done, self.done);
            return Err(Exhausted);
        }
        if let Some(slices) = &self.slices {
            slices.done.store(self.done, Ordering::Relaxed);
            slices.is_breathing.store(true, Ordering::Relaxed);
            pause().await;
        }
        Ok(())
    }

    /// Calls `advance`, which gives `None` when the slice is over, until it has an answer.
    #[inline]
    pub(crate) async fn sliced<T>(&mut self, mut advance: impl FnMut(&mut Self) -> Option<T>) -> T {
        loop {
            if let Some(answer) = advance(self) {
                return answer;
            }
            self.rest().await;
        }
    }

    /// Stops recording steps, for a side search. They are still counted.
    pub(crate) fn pause_recording(&mut self) -> Option<Vec<Step>> {
        self.steps.take()
    }

    pub(crate) fn resume_recording(&mut self, steps: Option<Vec<Step>>) {
        self.steps = steps;
    }

    pub(crate) fn unlimited() -> Self {
        Self::new(None, false)
    }

    pub(crate) fn done(&self) -> u64 {
        self.done
    }

    /// What remains of the budget.
    pub(crate) fn left(&self) -> u64 {
        self.budget - self.done
    }

    /// Whether an answer can show how many steps were taken.
    #[cfg(feature = "any-agent")]
    pub(crate) fn shows(&self) -> bool {
        self.budget != u64::MAX || self.steps.is_some() || self.slices.is_some()
    }

    pub(crate) fn is_spent(&self) -> bool {
        self.done == self.budget
    }

    /// Notes that `node` went on the open list. That is free.
    #[inline(always)]
    pub(crate) fn open(&mut self, node: usize) {
        if self.steps.is_some() {
            self.record(StepEvent::Opened, node);
        }
    }

    /// Pays for expanding `node`.
    #[inline(always)]
    pub(crate) fn close(&mut self, node: usize) -> Result<(), Exhausted> {
        self.spend(1)?;
        if self.steps.is_some() {
            self.record(StepEvent::Closed, node);
        }
        Ok(())
    }

    /// Pays beforehand for work that takes about as long as expanding `steps` nodes. If the budget
    /// has not that many, it is all spent.
    #[inline(always)]
    pub(crate) fn spend(&mut self, steps: u64) -> Result<(), Exhausted> {
        if steps > self.limit - self.done {
            self.pass_limit(steps)?;
        }
        self.done += steps;
        Ok(())
    }

    #[cold]
    #[inline(never)]
    fn pass_limit(&mut self, steps: u64) -> Result<(), Exhausted> {
        if steps > self.budget - self.done {
            self.done = self.budget;
        } else if self.checkpoint.as_mut().is_none_or(|call| call().is_continue()) {
            let next = (self.done + steps).saturating_add(STEPS_BETWEEN_CHECKPOINTS);
            self.limit = self.budget.min(next);
            return Ok(());
        }
        (self.budget, self.limit) = (self.done, self.done);
        Err(Exhausted)
    }

    #[cold]
    #[inline(never)]
    fn record(&mut self, event: StepEvent, node: usize) {
        if let Some(steps) = &mut self.steps {
            steps.push(Step { event, node });
        }
    }

    /// The steps recorded so far, for a search that has to renumber its nodes.
    pub(crate) fn steps(&mut self) -> &mut [Step] {
        self.steps.as_deref_mut().unwrap_or_default()
    }

    pub(crate) fn take_steps(&mut self) -> Vec<Step> {
        self.steps.take().unwrap_or_default()
    }
}
