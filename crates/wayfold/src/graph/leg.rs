//! One leg of a route, as a search sees it: between nodes, whatever its real ends are.

use super::Graph;
use super::lane::{Run, Station};
use super::weight::{Scale, Weight};
use crate::geometry::Spot;

/// The nodes by which a station is left, or entered, each with the cost of that part of the lane.
/// If there are two, an edge joins them.
#[derive(Clone, Copy)]
pub(super) struct Doors([(u32, f64); 2]);

impl Doors {
    pub(super) fn out_of(graph: &Graph, station: Station) -> Self {
        Self::new(station, |node| direct_cost(graph, station, Station::Node(node)))
    }

    pub(super) fn into(graph: &Graph, station: Station) -> Self {
        Self::new(station, |node| direct_cost(graph, Station::Node(node), station))
    }

    fn new(station: Station, cost: impl Fn(u32) -> f64) -> Self {
        Self(match station {
            Station::Node(node) => [(node, cost(node)), (node, f64::INFINITY)],
            Station::Lane { lane, .. } => lane.ends.map(|node| (node, cost(node))),
        })
    }

    /// Those that are open.
    pub(super) fn iter(self) -> impl Iterator<Item = (u32, f64)> + Clone {
        self.0.into_iter().filter(|(_, cost)| cost.is_finite())
    }

    /// Those that are open, each with its weight too.
    pub(super) fn weighed(self, scale: Scale) -> impl Iterator<Item = (u32, f64, Weight)> + Clone {
        self.iter().map(move |(node, cost)| (node, cost, scale.weigh(cost, !node)))
    }

    /// Infinity if `node` is not a door.
    #[inline]
    pub(super) fn cost_at(self, node: u32) -> f64 {
        self.0.into_iter().find(|&(door, _)| door == node).map_or(f64::INFINITY, |(_, cost)| cost)
    }
}

pub(super) struct Leg {
    pub(super) exits: Doors,
    pub(super) entries: Doors,
    /// The cost of going directly along a lane that has both ends; else infinity.
    pub(super) direct: f64,
    /// Where the leg is heading, if the graph has positions.
    pub(super) aim: Option<Spot>,
}

impl Leg {
    pub(super) fn between(graph: &Graph, from: Station, to: Station) -> Self {
        Self {
            exits: Doors::out_of(graph, from),
            entries: Doors::into(graph, to),
            direct: inner_cost(graph, from, to),
            aim: graph.has_positions().then(|| graph.layout.spot(to)),
        }
    }
}

/// The cost from one station to another without leaving the inside of a lane.
pub(super) fn inner_cost(graph: &Graph, from: Station, to: Station) -> f64 {
    let are_inside = matches!((from, to), (Station::Lane { .. }, Station::Lane { .. }));
    if are_inside { direct_cost(graph, from, to) } else { f64::INFINITY }
}

/// The cost from one station to another along the lane that one of them is inside; infinity if
/// there is no such way.
pub(super) fn direct_cost(graph: &Graph, from: Station, to: Station) -> f64 {
    if graph.coincide(from, to) {
        if graph.is_covered(from) { f64::INFINITY } else { 0.0 }
    } else {
        Run::inside(from, to).map_or(f64::INFINITY, |run| graph.cost_of(run))
    }
}

/// What a search made of a leg. It leaves the edges that follow `first` in the caller's list.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Outcome {
    /// The best way leaves by the node `first`.
    Found {
        first: u32,
    },
    /// The best way stays on the lane.
    Direct,
    /// The budget ran out. The most promising way so far, if any, leaves by the node `first`.
    Stopped {
        first: Option<u32>,
    },
    NoWay,
}

impl Outcome {
    /// The answer when no way through the nodes is better than the lane.
    pub(super) fn without_nodes(leg: &Leg) -> Self {
        if leg.direct.is_finite() { Self::Direct } else { Self::NoWay }
    }
}
