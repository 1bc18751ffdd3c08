//! A crowd's own time, which is the sum of its steps.

#[derive(Default)]
pub(super) struct Clock {
    now: f64,
    /// What rounding has lost from `now`.
    error: f64,
}

impl Clock {
    /// The time that agents go by.
    pub(super) fn now(&self) -> f64 {
        self.now
    }

    /// The time for callers, by which 300 steps of 1/30 s are 10 s.
    pub(super) fn elapsed(&self) -> f64 {
        self.now + self.error
    }

    pub(super) fn advance(&mut self, seconds: f64) {
        let before = self.now;
        self.now += seconds;
        self.error += seconds - (self.now - before);
    }
}
