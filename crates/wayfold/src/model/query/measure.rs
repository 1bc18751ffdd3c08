//! How heights count toward what a route costs.

use std::fmt;
use std::str::FromStr;

use crate::Error;
use crate::base::features::HAS_RELIEF;
use crate::geometry::Spot;

/// Which length a route minimises. It parses from, and displays as, its lower-case name.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Measure {
    /// As seen from above, so that hills and stairs add nothing.
    #[default]
    Plan,
    /// Over the ground, as [`Path::length`](crate::Path::length) is.
    Surface,
}

impl fmt::Display for Measure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(if *self == Self::Plan { "plan" } else { "surface" })
    }
}

impl FromStr for Measure {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        match text {
            "plan" => Ok(Self::Plan),
            "surface" => Ok(Self::Surface),
            _ => Err(Error::query(format!("there is no measure {text:?}; choose plan or surface"))),
        }
    }
}

/// A filter's measure and cost of ascent, as searches use them.
#[derive(Clone, Copy, Default)]
pub(crate) struct Relief {
    /// What heights are multiplied by in a length: 0 or 1.
    pub(crate) stretch: f64,
    pub(crate) ascent: f64,
}

impl Relief {
    /// Whether heights change any cost.
    #[inline]
    pub(crate) fn counts(self) -> bool {
        HAS_RELIEF && (self.stretch != 0.0 || self.ascent != 0.0)
    }

    #[inline]
    pub(crate) fn length(self, from: Spot, to: Spot) -> f64 {
        let rise = self.stretch * (to.height - from.height);
        ((to.plan - from.plan).length_squared() + rise * rise).sqrt()
    }

    /// The cost of going from one height to another, beside that of the length.
    #[inline]
    pub(crate) fn climb(self, from: f64, to: f64) -> f64 {
        if HAS_RELIEF && to > from { self.ascent * (to - from) } else { 0.0 }
    }

    /// Of a straight line, on ground where a metre costs `rate`.
    #[inline]
    pub(crate) fn cost(self, rate: f64, from: Spot, to: Spot) -> f64 {
        rate * self.length(from, to) + self.climb(from.height, to.height)
    }

    pub(crate) fn length_along(self, spots: &[Spot]) -> f64 {
        spots.windows(2).fold(0.0, |sum, pair| sum + self.length(pair[0], pair[1]))
    }

    pub(crate) fn climb_along(self, spots: &[Spot]) -> f64 {
        spots.windows(2).fold(0.0, |sum, pair| sum + self.climb(pair[0].height, pair[1].height))
    }

    pub(crate) fn cost_along(self, rate: f64, spots: &[Spot]) -> f64 {
        rate * self.length_along(spots) + self.climb_along(spots)
    }
}
