//! How long a walker has been held up by others.

use crate::motion::agents::Step;

/// The seconds of getting nowhere after which a walker is stuck, and claims the right of way.
const STUCK_AFTER: f64 = 0.75;
/// After this many seconds in which it has got no further, it goes to the back of the queue for that
/// right. Whoever is in its way may be cornered, and have to come out first.
const TURN: f64 = 3.0;

#[derive(Default)]
pub(super) struct Stall {
    /// Seconds of being held up, less those of getting on.
    lost: f64,
    stuck_since: Option<f64>,
    /// The seconds since then, or since it last got any further.
    without_progress: f64,
}

impl Stall {
    /// Whoever has been stuck longest has the right of way.
    pub(super) fn stuck_since(&self) -> Option<f64> {
        self.stuck_since
    }

    /// `lacks_progress` is for one that has a route, and has got no further along it.
    #[inline]
    pub(super) fn update(&mut self, is_held: bool, lacks_progress: bool, step: &Step) {
        let &Step { now, seconds, .. } = step;
        self.lost = (self.lost + if is_held { seconds } else { -seconds }).clamp(0.0, STUCK_AFTER);
        if self.lost == STUCK_AFTER || self.lost == 0.0 {
            self.stuck_since = self.stuck_since.or(Some(now)).filter(|_| is_held);
        }
        let is_in_vain = self.stuck_since.is_some() && lacks_progress;
        self.without_progress = if is_in_vain { self.without_progress + seconds } else { 0.0 };
        if self.without_progress > TURN {
            (self.stuck_since, self.without_progress) = (Some(now), 0.0);
        }
    }
}
