//! Counting a search's steps against its budget, and recording them on request.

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
pub enum StepEvent {
    /// It was put on the open list.
    Opened,
    /// It was expanded.
    Closed,
}

#[derive(Default)]
pub(crate) struct Work {
    done: u64,
    budget: u64,
    steps: Option<Vec<Step>>,
}

/// The budget does not allow another step.
#[derive(Debug)]
pub(crate) struct Exhausted;

impl Work {
    pub(crate) fn new(budget: Option<u64>, records: bool) -> Self {
        Self { done: 0, budget: budget.unwrap_or(u64::MAX), steps: records.then(Vec::new) }
    }

    pub(crate) fn unlimited() -> Self {
        Self::new(None, false)
    }

    pub(crate) fn done(&self) -> u64 {
        self.done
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
        if self.is_spent() {
            return Err(Exhausted);
        }
        self.done += 1;
        if self.steps.is_some() {
            self.record(StepEvent::Closed, node);
        }
        Ok(())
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
