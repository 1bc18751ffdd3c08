//! Directed graphs: road networks, plant layouts and waypoints.
//!
//! A graph is a [`Layout`], which never changes, and a cost for each edge. New costs make a new
//! graph that shares the layout and every page of costs that stayed the same.

mod ascent;
mod check;
mod closures;
mod curves;
mod dead_end;
mod index;
mod input;
mod islands;
mod kind;
mod lane;
mod leg;
mod lists;
mod loads;
mod locate;
mod marks;
mod paged;
mod planner;
mod plant;
mod probe;
mod search;
mod spread;
mod storage;
mod suggest;
mod tracks;
mod view;
mod weight;

use std::sync::{Arc, OnceLock};

use crate::geometry::{Box3, Spot};
use crate::model::node_ids::Ids;
use crate::{Bounds, Error, Up};
pub(crate) use check::Progress;
use closures::Closed;
use closures::{Closures, Stretch};
use curves::{Bends, Curves};
use index::GraphIndex;
pub(crate) use input::from_network;
pub use input::{Network, SourceEdge, SourceNode};
use islands::Islands;
pub(crate) use kind::{Data, Live};
use lists::Lists;
pub use loads::LoadRestriction;
use locate::Segments;
use paged::Paged;
use planner::Scratch;
use plant::Plant;
pub use plant::{Block, Location};
pub(crate) use tracks::{Tracks, fleet_point};
pub use view::{Edge, Node};
use weight::Scale;

/// No node, edge or arc.
const NONE: u32 = u32::MAX;

/// Nodes with text ids, joined by one-way edges.
pub struct Graph {
    layout: Arc<Layout>,
    /// By edge. A closed edge costs infinity.
    costs: Paged<f64>,
    /// What each metre climbed adds. It is 0 but in a graph that is made for one query.
    ascent: f64,
    least_cost_of_a_metre: OnceLock<f64>,
    scale: OnceLock<Scale>,
    /// In a world with obstacles: which parts of the edges that they close are covered.
    closed: Option<Closed>,
    /// If this is the graph as one kind of vehicle finds it: whether that kind is loaded.
    loaded: Option<bool>,
    by_load: OnceLock<[Arc<Graph>; 2]>,
    lenient: OnceLock<[Arc<Graph>; 2]>,
}

/// All that does not depend on costs.
struct Layout {
    ids: Arc<Ids>,
    /// By node, or empty.
    spots: Vec<Spot>,
    up: Up,
    bounds: Bounds,
    /// By edge: the node that it leaves and the node that it enters.
    ends: Vec<[u32; 2]>,
    curves: Curves,
    /// By edge, or empty if none is restricted.
    restrictions: Vec<LoadRestriction>,
    /// By node, without loops, which no route takes. Sorted by the far node, and then by edge.
    outgoing: Lists<Link>,
    incoming: Lists<Link>,
    islands: Islands,
    plant: Plant,
    /// Made for the first point that is snapped, since many graphs are only ever asked for ids.
    segments: OnceLock<Segments>,
    most_climb: OnceLock<f64>,
}

/// A graph's edges, once they have been checked.
#[derive(Default)]
struct Edges {
    ends: Vec<[u32; 2]>,
    bends: Vec<Bends>,
    /// By edge, or empty.
    restrictions: Vec<LoadRestriction>,
}

/// An edge as one of its nodes sees it.
#[derive(Clone, Copy, Default)]
struct Link {
    far: u32,
    edge: u32,
}

impl Graph {
    fn new(layout: Arc<Layout>, costs: Paged<f64>) -> Self {
        let (least_cost_of_a_metre, scale, by_load, lenient) = Default::default();
        Self {
            layout,
            costs,
            ascent: 0.0,
            least_cost_of_a_metre,
            scale,
            closed: None,
            loaded: None,
            by_load,
            lenient,
        }
    }

    /// `costs` must have been checked.
    fn assemble(layout: Layout, costs: &[f64]) -> Self {
        let mut paged = Paged::filled(costs.len(), 0.0);
        for (edge, &cost) in costs.iter().enumerate() {
            paged.set(edge, cost);
        }
        Self::new(Arc::new(layout), paged)
    }

    pub(crate) fn with_costs(&self, changes: &[(usize, f64)]) -> Result<Self, Error> {
        let (layout, mut costs) = (Arc::clone(&self.layout), self.costs.clone());
        let mut scale = self.scale.get().copied();
        for &(edge, cost) in changes {
            let &ends = layout.ends.get(edge).ok_or_else(|| {
                let count = layout.ends.len();
                Error::map(format!("there is no edge {edge}: there are {count}, numbered from 0"))
            })?;
            let cost = input::check_cost_or_closed(cost, &layout.ids, ends)?;
            scale = scale.filter(|scale| scale.outlasts(costs.get(edge), cost));
            costs.set(edge, cost);
        }
        Ok(Self {
            scale: scale.map(OnceLock::from).unwrap_or_default(),
            ..Self::new(layout, costs)
        })
    }

    pub(crate) fn up(&self) -> Up {
        self.layout.up
    }

    pub(crate) fn bounds(&self) -> Bounds {
        self.layout.bounds
    }

    #[inline]
    fn cost(&self, edge: u32) -> f64 {
        self.costs.get(edge as usize)
    }

    /// Obstacles leave it as it was, since a route's end can use a part of a closed edge.
    #[inline]
    fn scale(&self) -> Scale {
        let open =
            self.closed.as_ref().filter(|_| self.ascent == 0.0).map_or(self, |closed| &closed.open);
        *open.scale.get_or_init(|| Scale::of(open))
    }

    /// No route costs less than this for each metre of its length, however cheap some edges are.
    fn least_cost_of_a_metre(&self) -> f64 {
        *self.least_cost_of_a_metre.get_or_init(|| {
            let placed = if self.has_positions() { self.layout.ends.len() as u32 } else { 0 };
            let rates = (0..placed).filter_map(|edge| {
                let length = self.layout.length(self.layout.lane_of(edge));
                Some(self.cost(edge) / length).filter(|rate| rate.is_finite())
            });
            // The margin is far more than the rounding in a length or a quotient.
            rates.reduce(f64::min).map_or(0.0, |rate| rate * (1.0 - 1e-12))
        })
    }
}

impl Layout {
    fn new(ids: Ids, spots: Vec<Spot>, edges: Edges, up: Up) -> Self {
        let Edges { ends, bends, mut restrictions } = edges;
        if restrictions.iter().all(|&it| it == LoadRestriction::Unrestricted) {
            restrictions = Vec::new();
        }
        let edges = ends.iter().zip(0..).filter(|([from, to], _)| from != to);
        let unsorted =
            Lists::grouped(ids.len(), edges.map(|(&[far, to], edge)| (to, Link { far, edge })));
        let (outgoing, curves) = (reversed(&unsorted), Curves::new(&spots, &ends, bends));
        Self {
            ids: Arc::new(ids),
            bounds: bounds_of(spots.iter().copied().chain(curves.spots()), up),
            islands: Islands::find(&outgoing, &spots, up),
            incoming: reversed(&outgoing),
            outgoing,
            spots,
            up,
            ends,
            curves,
            restrictions,
            plant: Plant::default(),
            segments: OnceLock::new(),
            most_climb: OnceLock::new(),
        }
    }

    fn node_count(&self) -> usize {
        self.ids.len()
    }

    /// The far node of each edge, in or out.
    fn neighbours(&self, node: u32) -> impl Iterator<Item = u32> {
        self.outgoing.get(node).iter().chain(self.incoming.get(node)).map(|link| link.far)
    }

    fn links_between(&self, from: u32, to: u32) -> impl Iterator<Item = &Link> {
        let links = self.outgoing.get(from);
        let first = links.partition_point(|link| link.far < to);
        links[first..].iter().take_while(move |link| link.far == to)
    }
}

/// Each link as its far node sees it. The lists come out sorted by their own far nodes.
fn reversed(lists: &Lists<Link>) -> Lists<Link> {
    let turned = (0..lists.len() as u32).flat_map(|node| {
        lists.get(node).iter().map(move |link| (link.far, Link { far: node, edge: link.edge }))
    });
    Lists::grouped(lists.len(), turned)
}

/// The box round `spots`, or the origin if there are none.
fn bounds_of(spots: impl Iterator<Item = Spot>, up: Up) -> Bounds {
    spots.map(Box3::at).reduce(Box3::union).unwrap_or(Box3::at(Spot::default())).bounds(up)
}
