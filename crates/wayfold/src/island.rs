//! The connected parts that every kind of map falls into.

use crate::{Bounds, Point};

/// A part of a map in which every place can be reached from every other.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Island {
    /// How many polygons, cells or nodes it has.
    pub size: usize,
    /// Its ground in plan view, in square metres.
    pub ground: f64,
    /// The box round it.
    pub bounds: Bounds,
    /// A point on it.
    pub point: Point,
}
