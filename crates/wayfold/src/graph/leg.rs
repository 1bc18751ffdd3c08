//! One leg of a route, as a search sees it: between nodes, whatever its real ends are.

use super::Graph;
use super::locate::Station;
use crate::geometry::Spot;

/// The nodes by which a station is left, or entered, each with the cost of that part of the lane.
/// If there are two, an edge joins them.
#[derive(Clone, Copy)]
pub(super) struct Doors([(u32, f64); 2]);

impl Doors {
    const SHUT: Self = Self([(0, f64::INFINITY); 2]);

    pub(super) fn out_of(graph: &Graph, station: Station) -> Self {
        Self::new(station, |node, other| graph.cost_between(other, node))
    }

    fn into(graph: &Graph, station: Station) -> Self {
        Self::new(station, |node, other| graph.cost_between(node, other))
    }

    fn new(station: Station, whole_cost: impl Fn(u32, u32) -> f64) -> Self {
        Self(match station {
            Station::Node(node) => [(node, 0.0), (node, f64::INFINITY)],
            Station::Lane { ends: [a, b], share } => {
                [(a, share * whole_cost(a, b)), (b, (1.0 - share) * whole_cost(b, a))]
            }
        })
    }

    /// Those that are open.
    pub(super) fn iter(self) -> impl Iterator<Item = (u32, f64)> + Clone {
        self.0.into_iter().filter(|(_, cost)| cost.is_finite())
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
    /// The cost of going straight along a lane that has both ends; else infinity.
    pub(super) direct: f64,
    /// Where the leg is heading, if the graph has positions.
    pub(super) aim: Option<Spot>,
}

impl Leg {
    pub(super) fn between(graph: &Graph, from: Station, to: Station) -> Self {
        Self {
            exits: Doors::out_of(graph, from),
            entries: Doors::into(graph, to),
            direct: direct_cost(graph, from, to),
            aim: graph.has_positions().then(|| graph.layout.spot(to)),
        }
    }

    /// A leg that never arrives, so that a search for it visits all that can be reached.
    pub(super) fn endless(graph: &Graph, from: Station, aim: Spot) -> Self {
        let exits = Doors::out_of(graph, from);
        Self { exits, entries: Doors::SHUT, direct: f64::INFINITY, aim: Some(aim) }
    }
}

/// The cost from one station to another without leaving the inside of a lane.
pub(super) fn direct_cost(graph: &Graph, from: Station, to: Station) -> f64 {
    match (from, to) {
        (Station::Lane { ends, share }, Station::Lane { ends: other, share: goal })
            if ends == other =>
        {
            let [a, b] = if share < goal { ends } else { [ends[1], ends[0]] };
            if share == goal { 0.0 } else { (goal - share).abs() * graph.cost_between(a, b) }
        }
        _ => f64::INFINITY,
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
