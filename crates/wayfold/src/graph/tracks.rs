//! A graph as fleets know it: lanes by number, each with a way in both directions.

use wayfold_fleet::{self as fleet, Way};

use super::Graph;
use super::lane::{Lane, Run, Station};
use crate::geometry::Spot;
use crate::model::query::Role;
use crate::{Error, Place, Reason, SnapLimits};

/// The rising lanes of a graph that has positions, in order.
pub(crate) struct Tracks(Vec<Lane>);

/// A spot as fleets hold it.
pub(crate) fn fleet_point(spot: Spot) -> fleet::Point {
    [spot.plan.x, spot.plan.y, spot.height]
}

impl Tracks {
    pub(crate) fn of(graph: &Graph) -> Self {
        let lanes = graph.layout.segments().list.iter().map(|segment| segment.lane);
        let mut lanes = Vec::from_iter(lanes.filter(|lane| lane.ends[0] != lane.ends[1]));
        lanes.dedup();
        Self(lanes)
    }

    pub(crate) fn len(&self) -> usize {
        self.0.len()
    }

    /// A lane's two nodes, and the spots from the first to the second.
    pub(crate) fn line(&self, graph: &Graph, number: usize) -> ([u32; 2], Vec<Spot>) {
        let (lane, layout) = (self.0[number], &*graph.layout);
        let [first, last] = layout.chord(lane.ends);
        let mut spots = vec![first];
        layout.add_bends(Run::whole(lane), &mut spots);
        spots.push(last);
        (lane.ends, spots)
    }

    pub(crate) fn layout(&self, graph: &Graph, storey: f64) -> fleet::Layout {
        let lane = |number| {
            let (ends, spots) = self.line(graph, number);
            (ends, spots[1..spots.len() - 1].iter().map(|&spot| fleet_point(spot)).collect())
        };
        let between = |&[a, b]: &[u32; 2]| {
            let ends = [a.min(b), a.max(b)];
            let after = self.0.partition_point(|lane| lane.ends <= ends);
            self.0.partition_point(|lane| lane.ends < ends) as u32..after as u32
        };
        let block = |it: &super::Block| fleet::Block {
            nodes: it.nodes.clone(),
            lanes: it.lanes.iter().flat_map(between).collect(),
        };
        fleet::Layout {
            nodes: graph.layout.spots.iter().map(|&spot| fleet_point(spot)).collect(),
            lanes: (0..self.len()).map(lane).collect(),
            blocks: graph.blocks().iter().map(block).collect(),
            storey,
        }
    }

    /// What `graph`, as one kind of vehicle finds it in a world, leaves open.
    pub(crate) fn access(&self, graph: &Graph, ascent_cost: f64) -> fleet::Access {
        let ways = |&lane: &Lane| [lane, lane.reversed()].map(|it| way(graph, it, ascent_cost));
        self.0.iter().map(ways).collect()
    }

    /// Where a place lands, or why it does not.
    pub(crate) fn locate(
        &self,
        graph: &Graph,
        role: Role,
        place: &Place,
        limits: &SnapLimits,
    ) -> Result<Result<fleet::Place, Reason>, Error> {
        place.check(role)?;
        Ok(graph.locate(role, place, limits)?.map(|station| match station {
            Station::Node(node) => fleet::Place::Node(node),
            Station::Lane { lane, share } => {
                fleet::Place::Lane(self.0.partition_point(|&it| it < lane) as u32, share)
            }
        }))
    }

    /// The nodes of the location that `place` names, if it names one.
    pub(crate) fn nodes_of<'a>(graph: &'a Graph, place: &Place) -> Option<&'a [u32]> {
        let Place::Node(id) = place else { return None };
        let location = graph.layout.location(id).filter(|_| graph.layout.ids.find(id).is_none());
        location.map(|location| &location.nodes[..])
    }

    /// Whether an obstacle is on `place`.
    pub(crate) fn is_covered(&self, graph: &Graph, place: fleet::Place) -> bool {
        match place {
            fleet::Place::Node(node) => graph.is_covered(Station::Node(node)),
            fleet::Place::Lane(lane, share) => {
                graph.is_covered(Station::along(self.0[lane as usize], share))
            }
            fleet::Place::Astray(_) => false,
        }
    }
}

/// The best of the edges along `lane` in its direction: one that no obstacle is on, if there is such.
fn way(graph: &Graph, lane: Lane, ascent_cost: f64) -> Way {
    let climbing = ascent_cost * graph.layout.climb(Run::whole(lane));
    let on_rising = |share: f64| if lane == lane.rising() { share } else { 1.0 - share };
    let ways = graph.layout.edges_on(lane).map(|edge| Way {
        cost: graph.open_cost(edge) + climbing,
        duration: None,
        speed_limit: graph.speed_limit(edge),
        barriers: graph.entrances(edge).map(on_rising).collect(),
    });
    let rank = |way: &Way| (way.cost.is_infinite(), !way.barriers.is_empty(), way.cost);
    ways.reduce(|best, way| if rank(&way) < rank(&best) { way } else { best })
        .unwrap_or(Way::CLOSED)
}
