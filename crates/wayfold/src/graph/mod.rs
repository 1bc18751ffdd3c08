//! Directed graphs: road networks, plant layouts and waypoints.
//!
//! A graph is a [`Layout`], which never changes, and a cost for each edge. New costs make a new
//! graph that shares the layout and every page of costs that stayed the same.

mod closures;
mod dead_end;
mod ids;
mod index;
mod input;
mod islands;
mod leg;
mod lists;
mod locate;
mod paged;
mod planner;
mod probe;
mod search;
mod spread;
mod storage;
mod suggest;
mod view;

use std::sync::{Arc, OnceLock};

use crate::geometry::{Box3, Spot};
use crate::{Bounds, Error, Up};
use closures::Closed;
pub(crate) use closures::{Closures, Stretch};
use ids::Ids;
pub use ids::NodeIds;
pub(crate) use index::GraphIndex;
pub(crate) use input::from_network;
pub use input::{Network, SourceEdge, SourceNode};
use islands::Islands;
pub(crate) use islands::keep_island;
use lists::Lists;
use locate::Lanes;
use paged::Paged;
pub(crate) use planner::{GraphPlanner, Scratch, check_options};
pub(crate) use storage::{read, write};
pub use view::{Edge, Node};

/// No node, edge or arc.
const NONE: u32 = u32::MAX;

/// Nodes with text ids, joined by one-way edges.
pub struct Graph {
    layout: Arc<Layout>,
    /// By edge. A closed edge costs infinity.
    costs: Paged<f64>,
    least_cost_of_a_metre: OnceLock<f64>,
    /// In a world with obstacles: which parts of the edges that they close are covered.
    closed: Option<Closed>,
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
    /// By node, without loops, which no route takes. Sorted by the far node, and then by edge.
    outgoing: Lists<Link>,
    incoming: Lists<Link>,
    islands: Islands,
    /// Made for the first point that is snapped, since many graphs are only ever asked for ids.
    lanes: OnceLock<Lanes>,
}

/// An edge as one of its nodes sees it.
#[derive(Clone, Copy, Default)]
struct Link {
    far: u32,
    edge: u32,
}

impl Graph {
    /// The parts must have been checked.
    fn assemble(ids: Ids, spots: Vec<Spot>, ends: Vec<[u32; 2]>, costs: &[f64], up: Up) -> Self {
        let count = ids.len();
        let edges = ends.iter().zip(0..).filter(|([from, to], _)| from != to);
        let unsorted =
            Lists::grouped(count, edges.map(|(&[far, to], edge)| (to, Link { far, edge })));
        let outgoing = reversed(&unsorted);
        let layout = Layout {
            ids: Arc::new(ids),
            bounds: bounds_of(spots.iter().copied(), up),
            islands: Islands::find(&outgoing, &spots, up),
            incoming: reversed(&outgoing),
            outgoing,
            spots,
            up,
            ends,
            lanes: OnceLock::new(),
        };
        let mut paged = Paged::filled(costs.len(), 0.0);
        for (edge, &cost) in costs.iter().enumerate() {
            paged.set(edge, cost);
        }
        Self {
            layout: Arc::new(layout),
            costs: paged,
            least_cost_of_a_metre: OnceLock::new(),
            closed: None,
        }
    }

    pub(crate) fn with_costs(&self, changes: &[(usize, f64)]) -> Result<Self, Error> {
        let (layout, mut costs) = (Arc::clone(&self.layout), self.costs.clone());
        for &(edge, cost) in changes {
            let &ends = layout.ends.get(edge).ok_or_else(|| {
                let count = layout.ends.len();
                Error::map(format!("there is no edge {edge}: there are {count}, numbered from 0"))
            })?;
            costs.set(edge, input::check_cost_or_closed(cost, &layout.ids, ends)?);
        }
        Ok(Self { layout, costs, least_cost_of_a_metre: OnceLock::new(), closed: None })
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

    /// No route costs less than this for each metre between its ends, however cheap some edges are.
    fn least_cost_of_a_metre(&self) -> f64 {
        *self.least_cost_of_a_metre.get_or_init(|| {
            let Layout { spots, ends, .. } = &*self.layout;
            let rates = ends.iter().zip(0..).filter_map(|(ends, edge)| {
                let length = spots.get(ends[0] as usize)?.distance(spots[ends[1] as usize]);
                Some(self.cost(edge) / length).filter(|rate| rate.is_finite())
            });
            // The margin is far more than the rounding in a length or a quotient.
            rates.reduce(f64::min).map_or(0.0, |rate| rate * (1.0 - 1e-12))
        })
    }
}

impl Layout {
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
