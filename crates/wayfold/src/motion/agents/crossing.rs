//! An agent's way over one link.

use super::body::Body;
use crate::Link;
use crate::geometry::Spot;

#[derive(Debug)]
pub(super) struct Crossing {
    /// Where the agent entered, which may be a little beside the link's own end.
    from: Spot,
    /// The share of it that is done.
    done: f64,
    /// The seconds that it takes, if the link has been given those since the route was found.
    duration: Option<f64>,
    /// Whether the game is playing it.
    pub(super) is_manual: bool,
}

impl Crossing {
    pub(super) fn new(from: Spot, link: Option<&Link>) -> Self {
        let (duration, is_manual) = link.map_or((None, false), |it| (it.duration, it.manual));
        Self { from, done: 0.0, duration, is_manual }
    }

    /// The game has played it, so the agent comes off as soon as there is room.
    pub(super) fn finish(&mut self) {
        (self.is_manual, self.duration) = (false, Some(0.0));
    }

    /// Carries `body` on toward `exit`, which by the route takes `planned` seconds in all. Says whether it has landed. It
    /// does not while `is_taken` says that the exit is.
    pub(super) fn advance(
        &mut self,
        body: &mut Body,
        (exit, planned): (Spot, f64),
        seconds: f64,
        is_taken: impl FnOnce(Spot) -> bool,
    ) -> bool {
        let whole = self.duration.unwrap_or(planned);
        let further = if whole > 0.0 { (self.done + seconds / whole).min(1.0) } else { 1.0 };
        if self.is_manual || (further == 1.0 && is_taken(exit)) {
            return false;
        }
        (self.done, body.at.spot) = (further, self.from.lerp(exit, further));
        further == 1.0
    }

    /// Whether it takes no time, so that the agent's move is no velocity.
    pub(super) fn is_instant(&self) -> bool {
        self.duration == Some(0.0)
    }
}
