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

/// Which island [`Map::keep_island`](crate::Map::keep_island) keeps.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum IslandChoice {
    /// The one with the most ground; on a graph, the most nodes.
    Largest,
    /// The one that this point snaps to, within the default limits.
    At(Point),
    /// The one with this triangle (or polygon) of the source mesh, counted from 0.
    Triangle(usize),
}
