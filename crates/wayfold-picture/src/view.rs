//! Where a place on the map falls on the page.
//!
//! The first plan axis runs right and the second runs up. Positions are taken from the middle of
//! the view in `f64`, so a map far from the origin is as sharp as one at it.

use wayfold::{Bounds, Point, Up};

use crate::shapes::{Position, Rectangle};

/// A box in the map's plan axes.
#[derive(Clone, Copy)]
pub(crate) struct Extent {
    pub(crate) min: [f64; 2],
    pub(crate) max: [f64; 2],
}

/// A position on the page, with the height on the map that it stands for.
#[derive(Clone, Copy)]
pub(crate) struct Spot {
    pub(crate) at: Position,
    pub(crate) height: f64,
}

/// The part of the page that shows the map.
#[derive(Clone, Copy)]
pub(crate) struct View {
    pub(crate) frame: Rectangle,
    /// The place in the plan axes that is in the middle of the frame.
    pub(crate) centre: [f64; 2],
    /// Page units to a metre.
    pub(crate) scale: f64,
    /// Page units to a pixel, or a little more.
    pub(crate) pixel: f64,
    pub(crate) up: Up,
}

impl Extent {
    pub(crate) fn of(bounds: Bounds, up: Up) -> Self {
        Self { min: up.plan(bounds.min), max: up.plan(bounds.max) }
    }

    /// The box round `places`, or a point at the origin if there are none.
    pub(crate) fn around(places: impl IntoIterator<Item = [f64; 2]>) -> Self {
        let mut places = places.into_iter();
        let first = places.next().unwrap_or_default();
        places.fold(Self { min: first, max: first }, Self::including)
    }

    pub(crate) fn grown(self, margin: f64) -> Self {
        Self {
            min: self.min.map(|value| value - margin),
            max: self.max.map(|value| value + margin),
        }
    }

    pub(crate) fn including(self, place: [f64; 2]) -> Self {
        Self {
            min: [0, 1].map(|axis| self.min[axis].min(place[axis])),
            max: [0, 1].map(|axis| self.max[axis].max(place[axis])),
        }
    }

    pub(crate) fn size(self) -> [f64; 2] {
        [0, 1].map(|axis| self.max[axis] - self.min[axis])
    }

    pub(crate) fn centre(self) -> [f64; 2] {
        [0, 1].map(|axis| (self.min[axis] + self.max[axis]) / 2.0)
    }
}

impl Spot {
    pub(crate) fn towards(self, other: Self, share: f64) -> Self {
        let mix = |from: f64, to: f64| from + (to - from) * share;
        Self {
            at: [mix(self.at[0], other.at[0]), mix(self.at[1], other.at[1])],
            height: mix(self.height, other.height),
        }
    }
}

impl View {
    pub(crate) fn position(&self, plan: [f64; 2]) -> Position {
        let [x, y] = self.frame.centre();
        [x + (plan[0] - self.centre[0]) * self.scale, y - (plan[1] - self.centre[1]) * self.scale]
    }

    pub(crate) fn spot(&self, point: Point) -> Spot {
        Spot { at: self.position(self.up.plan(point)), height: self.up.height(point) }
    }

    /// All that the frame shows.
    pub(crate) fn extent(&self) -> Extent {
        let Rectangle { left, top, right, bottom } = self.frame;
        let reach = [right - left, bottom - top].map(|side| side / 2.0 / self.scale);
        Extent {
            min: [0, 1].map(|axis| self.centre[axis] - reach[axis]),
            max: [0, 1].map(|axis| self.centre[axis] + reach[axis]),
        }
    }
}
