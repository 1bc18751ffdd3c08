//! What a search gives back.

use crate::geometry::Spot;
use crate::{NodeIds, Place, Point, PolygonId, Query, Reason, Up};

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
    /// a step, and no others. A path that goes nowhere has one point. On a graph it has one for
    /// each node passed and each end or stop between nodes, or none if there are no positions.
    pub points: Vec<Point>,
    /// The 3D length of `points`.
    pub length: f64,
    /// What was minimised: the length in plan view times the cost of the areas crossed; on a graph,
    /// the sum of the edges' costs.
    pub cost: f64,
    /// For each `via` stop that was reached, its index in `points`; or in `nodes`, on a graph
    /// without positions.
    pub stops: Vec<usize>,
    /// The polygons crossed, in order, if the query asked for them.
    pub polygons: Vec<PolygonId>,
    /// On a graph, the ids of the nodes passed, in order.
    pub nodes: NodeIds,
    /// How far the start moved to get onto the map.
    pub start_moved: f64,
    /// How far the last point is from the goal that was asked for.
    pub goal_moved: f64,
}

impl Path {
    /// The path through `spots`, at a cost of 1 for a metre in plan view.
    pub(crate) fn along(spots: &[Spot], up: Up, query: &Query) -> Self {
        let moved = |place: &Place, end: Option<&Spot>| match (place, end) {
            (Place::Point(point), Some(&end)) => up.spot(*point).distance(end),
            _ => 0.0,
        };
        let mut path = Self {
            points: spots.iter().map(|&spot| up.point(spot)).collect(),
            start_moved: moved(&query.from, spots.first()),
            goal_moved: moved(&query.to, spots.last()),
            ..Self::default()
        };
        for pair in spots.windows(2) {
            path.cost += pair[0].plan.distance(pair[1].plan);
            path.length += pair[0].distance(pair[1]);
        }
        path
    }
}
