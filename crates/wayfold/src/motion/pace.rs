//! Speed and turning, for followers and agents alike.

use std::f64::consts::TAU;

use crate::Error;
use crate::geometry::Vec2;
use crate::limits::check_settings;
use crate::model::directions::WALKING_SPEED;

/// How something moves.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Pace {
    /// Metres a second. The default is 1.5. A link with no duration takes as long as walking its cost.
    pub speed: f64,
    /// The most radians a second that it turns; above 0. The default is a full turn.
    pub turn_rate: f64,
    /// It faces the point this many metres further on. The default is 0.5.
    pub look_ahead: f64,
}

impl Default for Pace {
    fn default() -> Self {
        Self { speed: WALKING_SPEED, turn_rate: TAU, look_ahead: 0.5 }
    }
}

impl Pace {
    /// This pace, with whichever of these are given in place of its own.
    pub fn with(self, speed: Option<f64>, turn_rate: Option<f64>, look_ahead: Option<f64>) -> Self {
        Self {
            speed: speed.unwrap_or(self.speed),
            turn_rate: turn_rate.unwrap_or(self.turn_rate),
            look_ahead: look_ahead.unwrap_or(self.look_ahead),
        }
    }

    pub(super) fn check(&self) -> Result<(), Error> {
        check_settings(&[
            ("speed", self.speed),
            ("turn_rate", self.turn_rate),
            ("look_ahead", self.look_ahead),
        ])?;
        if self.turn_rate > 0.0 {
            Ok(())
        } else {
            Err(Error::query("turn_rate is 0, but must be above that"))
        }
    }

    /// `heading` after turning toward `wanted` for `seconds`. It never turns past.
    #[inline]
    pub(super) fn turn(&self, heading: Vec2, wanted: Vec2, seconds: f64) -> Vec2 {
        let most = self.turn_rate * seconds;
        // The chord is a little shorter than the angle, and needs no arctangent.
        if 1.02 * heading.distance(wanted) <= most.min(0.5) {
            return wanted;
        }
        let angle = heading.angle_to(wanted);
        if angle.abs() <= most { wanted } else { heading.turned(most.copysign(angle)).unit() }
    }
}
