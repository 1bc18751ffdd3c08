//! A graph with its links, numbered as a fleet's lanes.

use std::sync::Arc;

use wayfold_fleet::{self as fleet, Roadmap, Way};

use crate::contract::DOCKING;
use crate::geometry::{Spot, Vec2};
use crate::graph::{Graph, Tracks};
use crate::kinds::MapView;
use crate::limits::{self, MAX_FLEET_EDGES, MAX_NEAR_PAIRS};
use crate::model::areas::AreaCosts;
use crate::model::query::Role;
use crate::{Error, Filter, Map, Place, Point, Reason, Up, World};

pub(crate) struct Site {
    map: Map,
    tracks: Tracks,
    /// Every link that there has been, as the lanes after the graph's own.
    links: Vec<Link>,
    /// By the hash of its id and its content.
    known_links: rustc_hash::FxHashSet<u64>,
}

struct Link {
    id: Arc<str>,
    hash: u64,
    ends: [fleet::Place; 2],
}

pub(crate) fn spot_of([x, y, height]: fleet::Point) -> Spot {
    Spot { plan: Vec2::new(x, y), height }
}

/// Refuses a graph that is too large for a fleet.
pub(crate) fn check_size(map: &Map) -> Result<(), Error> {
    let size = map.graph().map_or(0, |graph| graph.edges().len().max(graph.nodes().len()));
    limits::check_count("edges or nodes under a fleet", size, MAX_FLEET_EDGES)
}

/// Refuses a vehicle so wide that listing what is near each part of the graph would take all memory.
pub(crate) fn check_radius(map: &Map, radius: f64) -> Result<(), Error> {
    let (mut squares, mut pairs, mut nodes) = (rustc_hash::FxHashMap::default(), 0_u64, 0);
    for point in map.graph().into_iter().flat_map(Graph::nodes).filter_map(|node| node.position()) {
        let plan = map.up().spot(point).plan;
        let square = [plan.x, plan.y].map(|it| (it / (2.0 * radius).max(1e-3)).floor() as i64);
        let others: &mut u64 = squares.entry(square).or_default();
        (pairs, nodes, *others) = (pairs + *others, nodes + 1, *others + 1);
    }
    if pairs <= MAX_NEAR_PAIRS as u64 + 16 * nodes {
        return Ok(());
    }
    let most = squares.into_values().max().unwrap_or(0);
    Err(Error::query(format!(
        "with a radius of {radius} m a vehicle covers up to {most} nodes at once, which is too many; are both in metres?"
    )))
}

fn lanes<'a>(world: &'a World, filter: &Filter) -> Result<&'a Graph, Error> {
    const FLAT: &AreaCosts = &AreaCosts::FLAT;
    if let MapView::Lanes(graph) = world.view(FLAT, filter) { Ok(graph) } else { Err(no_lanes()) }
}

fn no_lanes() -> Error {
    Error::query("vehicles need a graph with positions")
}

impl Site {
    pub(crate) fn new(map: &Map) -> Result<Self, Error> {
        let graph = map.graph().filter(|graph| graph.has_positions()).ok_or_else(no_lanes)?;
        let (links, known_links) = Default::default();
        Ok(Self { map: map.clone(), tracks: Tracks::of(graph), links, known_links })
    }

    fn graph(&self) -> &Graph {
        self.map.graph().expect("a site is made of a graph")
    }

    pub(crate) fn up(&self) -> Up {
        self.map.up()
    }

    pub(crate) fn roadmap(&self) -> Roadmap {
        Roadmap::new(self.tracks.layout(self.graph(), self.map.agent().height))
    }

    /// Numbers each link of `world` that is new, and has `add` make it the next lane.
    pub(crate) fn add_links(
        &mut self,
        world: &World,
        mut add: impl FnMut([fleet::Place; 2]),
    ) -> Result<(), Error> {
        for entry in world.placed_links().sorted() {
            if self.known_links.insert(entry.hash) {
                let locate = |end| self.tracks.locate(self.graph(), Role::End, end, &DOCKING);
                if let [Ok(from), Ok(to)] =
                    [locate(&entry.value.ends[0])?, locate(&entry.value.ends[1])?]
                {
                    self.links.push(Link {
                        id: Arc::clone(&entry.id),
                        hash: entry.hash,
                        ends: [from, to],
                    });
                    add([from, to]);
                }
            }
        }
        Ok(())
    }

    /// How many links it has numbered that `world` no longer has.
    pub(crate) fn lost_links(&self, world: &World) -> usize {
        self.links.len().saturating_sub(world.placed_links().len())
    }

    pub(crate) fn link_id(&self, lane: u32) -> String {
        self.links[lane as usize - self.tracks.len()].id.to_string()
    }

    /// What is open in `world` to vehicles with `filter`.
    pub(crate) fn access(
        &self,
        world: &World,
        area_costs: &AreaCosts,
        filter: &Filter,
    ) -> Result<fleet::Access, Error> {
        let graph = lanes(world, filter)?;
        let ways = |Link { id, hash, ends }: &Link| {
            let is_open = !ends.iter().any(|&end| self.tracks.is_covered(graph, end));
            let Some(entry) = world.placed_links().get(id).filter(|it| is_open && it.hash == *hash)
            else {
                return [Way::CLOSED; 2];
            };
            let cost = entry.value.cost(entry.value.spots, area_costs);
            let way = Way { duration: entry.value.link.duration, ..Way::open(cost) };
            [way.clone(), if entry.value.link.bidirectional { way } else { Way::CLOSED }]
        };
        Ok(self
            .tracks
            .access(graph, filter.ascent_cost)
            .into_iter()
            .chain(self.links.iter().map(ways))
            .collect())
    }

    /// The inner error says that the place is off the map.
    pub(crate) fn locate(
        &self,
        world: &World,
        filter: &Filter,
        role: Role,
        place: &Place,
    ) -> Result<Result<fleet::Place, Reason>, Error> {
        self.tracks.locate(lanes(world, filter)?, role, place, &filter.snap)
    }

    /// Each place from which `place` is served: all nodes of a location, or else itself.
    pub(crate) fn serving(&self, role: Role, place: &Place) -> Result<Vec<fleet::Place>, Error> {
        if let Some(nodes) = Tracks::nodes_of(self.graph(), place) {
            return Ok(nodes.iter().map(|&node| fleet::Place::Node(node)).collect());
        }
        let found = self.tracks.locate(self.graph(), role, place, &Default::default())?;
        found.map(|place| vec![place]).map_err(|reason| Error::query(reason.about(role)))
    }

    pub(crate) fn id(&self, node: u32) -> String {
        self.graph().node(node as usize).map(|node| node.id().to_owned()).unwrap_or_default()
    }

    /// Where a stop is, and the id of the nearest node.
    pub(crate) fn describe(&self, roadmap: &Roadmap, stop: u32) -> (Point, Option<String>) {
        let node = roadmap.nearest_node(stop).map(|node| self.id(node));
        (self.up().point(spot_of(roadmap.point(stop))), node)
    }

    /// The ids at the ends of a lane, and its points; `None` for a link.
    pub(crate) fn lane(&self, lane: usize) -> Option<([String; 2], Vec<Point>)> {
        let (ends, spots) =
            (lane < self.tracks.len()).then(|| self.tracks.line(self.graph(), lane))?;
        Some((
            ends.map(|node| self.id(node)),
            spots.into_iter().map(|it| self.up().point(it)).collect(),
        ))
    }
}
