//! What a search gives back.

use crate::{Point, PolygonId, Reason};

/// The answer to a [`Query`](crate::Query).
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub enum Route {
    /// The path reaches the goal.
    Complete(Path),
    /// The path gets as near as it can. This comes only when the query allows it.
    Partial(Path, Reason),
    /// There is no path.
    Unreachable(Reason),
}

impl Route {
    /// The path, whether complete or partial.
    pub fn path(&self) -> Option<&Path> {
        match self {
            Self::Complete(path) | Self::Partial(path, _) => Some(path),
            Self::Unreachable(_) => None,
        }
    }

    /// Why the goal was not reached, if it was not.
    pub fn reason(&self) -> Option<&Reason> {
        match self {
            Self::Complete(_) => None,
            Self::Partial(_, reason) | Self::Unreachable(reason) => Some(reason),
        }
    }
}

/// A way to walk.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Path {
    /// The polyline, on the surface. It has a point at each turn, change of slope and stop, two at
    /// a step, and no others. A path that goes nowhere has one point.
    pub points: Vec<Point>,
    /// The 3D length of `points`.
    pub length: f64,
    /// What was minimised: the length in plan view.
    pub cost: f64,
    /// For each `via` stop that was reached, its index in `points`.
    pub stops: Vec<usize>,
    /// The polygons crossed, in order, if the query asked for them.
    pub polygons: Vec<PolygonId>,
    /// How far the start moved to get onto the map.
    pub start_moved: f64,
    /// How far the last point is from the goal that was asked for.
    pub goal_moved: f64,
}
