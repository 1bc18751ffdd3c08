//! Floor that a baked map's own agent can use, but a taller or less nimble one cannot.

use crate::Point;

/// A place on a baked map that stops some agents. Restrictions may overlap.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Restriction {
    /// Two or more points on the floor, which outline a convex shape in plan view, either way
    /// round. It has its true extent, and is not grown or shrunk by any radius.
    pub outline: Vec<Point>,
    /// Whom it stops.
    pub limit: Limit,
}

/// What a [`Restriction`] asks of an agent. One that has exactly the value passes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Limit {
    /// There are this many metres over the floor.
    Headroom(f64),
    /// The floor rises by this many metres. The outline is a segment along the top of the step.
    Step(f64),
    /// The floor slopes by this many degrees.
    Slope(f64),
}

impl Restriction {
    /// A restriction on the floor within `outline`.
    pub fn new(outline: Vec<Point>, limit: Limit) -> Self {
        Self { outline, limit }
    }
}

impl Limit {
    /// Its metres or degrees.
    pub fn value(self) -> f64 {
        let (Self::Headroom(value) | Self::Step(value) | Self::Slope(value)) = self;
        value
    }

    /// Whether it stops an agent of this height, which takes steps of `climb` metres and slopes of
    /// `slope` degrees.
    pub fn stops(self, height: f64, climb: f64, slope: f64) -> bool {
        match self {
            Self::Headroom(metres) => height > metres,
            Self::Step(metres) => climb < metres,
            Self::Slope(degrees) => slope < degrees,
        }
    }
}
