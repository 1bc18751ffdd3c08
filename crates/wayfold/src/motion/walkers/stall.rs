//! How long a walker has been held up by others.

use crate::motion::agents::Step;

/// The seconds of getting nowhere after which a walker is stuck, and claims the right of way.
const STUCK_AFTER: f64 = 0.75;
/// One that has had that right for so many seconds, and not gained so many metres, has had a turn. It then goes
/// behind those who have had fewer. Whoever is in its way may be cornered, and have to come out first.
const TURN: f64 = 3.0;
const GAIN: f64 = 0.05;
/// A turn is this much longer for each walker that makes way, since a crush can only clear from its back.
const TURN_A_WALKER: f64 = 0.5;

/// One that is pushed back further than this many metres gets on again from there.
const SETBACK: f64 = 1.0;

#[derive(Default)]
pub(super) struct Stall {
    /// Seconds of being held up, less those of getting on.
    lost: f64,
    stuck_since: Option<f64>,
    turns: u32,
    /// How many it last pushed.
    pub(super) pushed: u32,
    /// How far it had to go when it last gained or made way, and for how many seconds it has led since.
    mark: (f64, f64),
    pub(super) headway: Headway,
}

/// Whether a walker is really getting on, however it dodges, is pushed or replans.
#[derive(Default)]
pub(super) struct Headway {
    /// How far it had to go in the last step, if that was on the same leg.
    left: Option<f64>,
    /// The metres that it has gained since it last got on, and the seconds since then.
    gained: f64,
    pub(super) seconds_in_vain: f64,
}

impl Headway {
    /// To get on is to gain `enough`.
    #[inline]
    pub(super) fn update(&mut self, left: f64, enough: f64, seconds: f64) {
        let before = self.left.replace(left).unwrap_or(left);
        self.gained = (self.gained + before - left).max(-SETBACK);
        self.seconds_in_vain += seconds;
        if self.gained >= enough {
            (self.gained, self.seconds_in_vain) = (0.0, 0.0);
        }
    }

    pub(super) fn begin_leg(&mut self) {
        self.left = None;
    }
}

impl Stall {
    pub(super) fn stuck_since(&self) -> Option<f64> {
        self.stuck_since
    }

    /// How many turns it has had in vain, if it is stuck.
    pub(super) fn turns(&self) -> Option<u32> {
        self.stuck_since.map(|_| self.turns)
    }

    /// `left` is how far it has to go.
    #[inline]
    pub(super) fn update(&mut self, [is_held, makes_way]: [bool; 2], left: f64, step: &Step) {
        let &Step { now, seconds, .. } = step;
        self.lost = (self.lost + if is_held { seconds } else { -seconds }).clamp(0.0, STUCK_AFTER);
        if self.lost == STUCK_AFTER || self.lost == 0.0 {
            self.stuck_since = self.stuck_since.or(Some(now)).filter(|_| is_held);
        }
        let (then, led) = self.mark;
        (self.turns, self.mark) = match self.stuck_since {
            None => (0, (left, 0.0)),
            _ if makes_way => (self.turns, (then.max(left), led)),
            _ if left < then - GAIN => (self.turns, (left, 0.0)),
            _ if led > TURN + TURN_A_WALKER * f64::from(self.pushed) => {
                (self.turns + 1, (left, 0.0))
            }
            _ => (self.turns, (then, led + seconds)),
        };
    }
}
