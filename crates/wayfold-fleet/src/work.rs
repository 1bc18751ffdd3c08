//! Counting search steps, so that limits and answers are the same on every machine.

/// The steps that have been taken, and whoever may call a halt to them.
pub struct Work<'a> {
    done: u64,
    is_halted: bool,
    pay: Option<&'a mut dyn FnMut(u64) -> bool>,
}

impl<'a> Work<'a> {
    /// `pay` is told of each batch of steps, and says whether more may follow.
    pub fn new(pay: &'a mut dyn FnMut(u64) -> bool) -> Self {
        Self { done: 0, is_halted: false, pay: Some(pay) }
    }

    /// Nobody calls a halt. The planners still keep to limits of their own.
    pub fn unlimited() -> Self {
        Self { done: 0, is_halted: false, pay: None }
    }

    /// The steps so far.
    pub fn done(&self) -> u64 {
        self.done
    }

    pub(crate) fn spend(&mut self, steps: usize) {
        self.done += steps as u64;
        self.is_halted = self.is_halted || self.pay.as_mut().is_some_and(|pay| !pay(steps as u64));
    }

    /// The count after `steps` more.
    pub(crate) fn after(&self, steps: u64) -> u64 {
        self.done.saturating_add(steps)
    }

    /// Whether a search that may go on until the count is `deadline` has to stop.
    pub(crate) fn is_past(&self, deadline: u64) -> bool {
        self.is_halted || self.done >= deadline
    }

    pub(crate) fn is_halted(&self) -> bool {
        self.is_halted
    }
}
