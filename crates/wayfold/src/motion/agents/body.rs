//! An agent as a moving disc.

use crate::contract::SurfacePoint;
use crate::geometry::Vec2;
use crate::motion::pace::Pace;

/// Agents this far apart count as touching.
pub(crate) const TOUCHING: f64 = 0.1;

/// How an agent stands to the others.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Stance {
    Yielding,
    /// It cannot be pushed.
    Firm,
    /// The game moves it.
    Player,
    /// It has left the floor.
    Away,
}

#[derive(Debug)]
pub(crate) struct Body {
    pub(crate) at: SurfacePoint,
    /// False while an obstacle that it could not step out of is on it, or the map has no place for it.
    pub(crate) is_on_map: bool,
    pub(crate) velocity: Vec2,
    pub(crate) heading: Vec2,
    /// For how many more seconds it keeps to its own side, having met a stream.
    pub(crate) keeps_side: f32,
    /// Copies of the options that each step reads. The speed is as the ground under it allows.
    pub(crate) radius: f64,
    pub(crate) priority: i16,
    pub(crate) stance: Stance,
    pub(crate) pace: Pace,
}

impl Body {
    /// Turns toward the unit vector `wanted`, as far as its pace allows.
    #[inline]
    pub(crate) fn turn(&mut self, wanted: Vec2, seconds: f64) {
        self.heading = self.pace.turn(self.heading, wanted, seconds);
    }
}
