//! Nodes and edges as a caller gives them, and the checks that make a graph of them.

use super::{Bends, Block, Edges, Graph, Layout, LoadRestriction, Location, Plant};
use crate::geometry::Spot;
use crate::limits::{self, MAX_BENDS, MAX_COST, MAX_EDGES, MAX_ID_BYTES, MAX_NODES};
use crate::model::node_ids::Ids;
use crate::{Error, ErrorCode, Point, Up};

/// A directed graph, for [`Map::from_network`](crate::Map::from_network).
///
/// ```
/// use wayfold::{Map, Network, Query, Searcher, SourceEdge, SourceNode, World};
///
/// let nodes = ["dock", "aisle", "store"].map(|id| SourceNode::new(id, None));
/// let edges = [(0, 1, 2.0), (1, 2, 3.0), (0, 2, 9.0)]
///     .map(|(from, to, cost)| SourceEdge::new(from, to, Some(cost)));
/// let world = World::new(Map::from_network(&Network::new(nodes.into(), edges.into()))?);
///
/// let route = Searcher::new().find_path(&world, &Query::new("dock", "store"))?;
/// assert_eq!(route.path().unwrap().nodes, ["dock", "aisle", "store"]);
/// # Ok::<(), wayfold::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Network {
    /// The nodes. Either all have a position or none has.
    pub nodes: Vec<SourceNode>,
    /// The edges. Parallel edges and loops are allowed.
    pub edges: Vec<SourceEdge>,
    /// Which axis points up.
    pub up: Up,
    /// The parts that hold one vehicle of a fleet at a time.
    pub blocks: Vec<Block>,
    /// The stations. No two may have one id.
    pub locations: Vec<Location>,
}

impl Network {
    /// A network in which Y is up.
    pub fn new(nodes: Vec<SourceNode>, edges: Vec<SourceEdge>) -> Self {
        Self { nodes, edges, up: Up::Y, blocks: Vec::new(), locations: Vec::new() }
    }
}

/// A node of a [`Network`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct SourceNode {
    /// Its name, which is compared as text: `1.1` is not `1.10`. Two Unicode forms of one accented
    /// letter are the same.
    pub id: String,
    /// Where it is.
    pub position: Option<Point>,
}

impl SourceNode {
    /// A node with this id.
    pub fn new(id: impl Into<String>, position: Option<Point>) -> Self {
        Self { id: id.into(), position }
    }
}

/// A one-way edge of a [`Network`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct SourceEdge {
    /// The index of the node that it leaves.
    pub from: u32,
    /// The index of the node that it enters.
    pub to: u32,
    /// From 0 to [`MAX_COST`]. `None` means its length, or 1 without positions.
    pub cost: Option<f64>,
    /// The points that it passes between its nodes, in order. With none, it is straight.
    pub bends: Box<[Point]>,
    /// Which vehicles may take it.
    pub load_restriction: LoadRestriction,
    /// The most metres a second at which a fleet drives it. Routes go by `cost` alone.
    pub speed_limit: Option<f64>,
}

impl SourceEdge {
    /// A straight edge between the nodes with these indices, for all vehicles.
    pub fn new(from: u32, to: u32, cost: Option<f64>) -> Self {
        let (bends, load_restriction) = Default::default();
        Self { from, to, cost, bends, load_restriction, speed_limit: None }
    }
}

pub(crate) fn from_network(network: &Network) -> Result<Graph, Error> {
    let Network { nodes, edges, up, blocks, locations } = network;
    let ids = collect_ids(nodes.iter().map(|node| node.id.as_str()))?;
    if let Some([first, second]) = ids.twins() {
        let id = ids.get(first);
        let message =
            format!("nodes {first} and {second} both have the id {id:?}, in two Unicode forms");
        return Err(Error::map(message));
    }
    limits::check_count("edges", edges.len(), MAX_EDGES)?;
    let spots = collect_spots(nodes, *up)?;
    let ends: Vec<[u32; 2]> = edges.iter().map(|edge| [edge.from, edge.to]).collect();
    check_ends(&ends, ids.len())?;
    let bends = collect_bends(network)?;
    let restrictions = edges.iter().map(|edge| edge.load_restriction).collect();
    let limited =
        if edges.iter().any(|edge| edge.speed_limit.is_some()) { &edges[..] } else { &[] };
    let limits = limited.iter().map(|edge| edge.speed_limit.unwrap_or(f64::INFINITY)).collect();
    let plant = Plant::new(limits, blocks.clone(), locations.clone(), (&ids, &ends))?;
    let layout =
        Layout { plant, ..Layout::new(ids, spots, Edges { ends, bends, restrictions }, *up) };
    let cost = |(edge, number): (&SourceEdge, u32)| match edge.cost {
        Some(cost) => check_cost(cost, &layout.ids, [edge.from, edge.to]),
        None if layout.spots.is_empty() => Ok(1.0),
        None => Ok(layout.length(layout.lane_of(number)).min(MAX_COST)),
    };
    let costs = edges.iter().zip(0..).map(cost).collect::<Result<Vec<_>, _>>()?;
    Ok(Graph::assemble(layout, &costs))
}

fn collect_bends(Network { nodes, edges, up, .. }: &Network) -> Result<Vec<Bends>, Error> {
    limits::check_count("bends", edges.iter().map(|edge| edge.bends.len()).sum(), MAX_BENDS)?;
    let of_edge = |(edge, number): (&SourceEdge, u32)| {
        let [from, to] = [edge.from, edge.to].map(|node| &nodes[node as usize]);
        let fault = match from.position {
            Some(_) => limits::coordinate_fault(edge.bends.as_flattened()),
            None => Some("has bends, but the nodes have no positions".to_owned()),
        };
        match fault {
            Some(it) => Err(Error::map(format!("the edge from {:?} to {:?} {it}", from.id, to.id))),
            None => Ok((number, edge.bends.iter().map(|&point| up.spot(point)).collect())),
        }
    };
    edges.iter().zip(0..).filter(|(edge, _)| !edge.bends.is_empty()).map(of_edge).collect()
}

pub(super) fn collect_ids<'a>(names: impl ExactSizeIterator<Item = &'a str>) -> Result<Ids, Error> {
    limits::check_count("nodes", names.len(), MAX_NODES)?;
    if names.len() == 0 {
        return Err(Error::map("the graph has no nodes"));
    }
    let mut ids = Ids::with_room(names.len());
    for (node, id) in names.enumerate() {
        if id.len() > MAX_ID_BYTES {
            let start: String = id.chars().take(20).collect();
            let message = format!(
                "the id that starts with {start:?} has {} bytes, past the limit of {MAX_ID_BYTES}",
                id.len()
            );
            return Err(Error::new(ErrorCode::TooLarge, message));
        }
        ids.push(id).map_err(|first| {
            Error::map(format!("nodes {first} and {node} both have the id {id:?}"))
        })?;
    }
    Ok(ids.with_aliases())
}

fn collect_spots(nodes: &[SourceNode], up: Up) -> Result<Vec<Spot>, Error> {
    let Some(placed) = nodes.iter().find(|node| node.position.is_some()) else {
        return Ok(Vec::new());
    };
    let spot = |SourceNode { id, position }: &SourceNode| {
        let point = position.ok_or_else(|| {
            Error::map(format!(
                "node {id:?} has no position, but {:?} has one; give one to every node or to none",
                placed.id
            ))
        })?;
        match limits::coordinate_fault(&point) {
            Some(fault) => Err(Error::map(format!("node {id:?} {fault}"))),
            None => Ok(up.spot(point)),
        }
    };
    nodes.iter().map(spot).collect()
}

pub(super) fn check_ends(ends: &[[u32; 2]], nodes: usize) -> Result<(), Error> {
    match ends.as_flattened().iter().enumerate().find(|&(_, &node)| node as usize >= nodes) {
        Some((at, node)) => Err(Error::map(format!(
            "edge {} uses node {node}, but there are {nodes}, numbered from 0",
            at / 2
        ))),
        None => Ok(()),
    }
}

/// As [`check_cost`], but infinity is allowed: it marks a closed edge.
pub(super) fn check_cost_or_closed(cost: f64, ids: &Ids, ends: [u32; 2]) -> Result<f64, Error> {
    if cost == f64::INFINITY { Ok(cost) } else { check_cost(cost, ids, ends) }
}

/// The cost, if it is usable, without the sign of a negative zero.
fn check_cost(cost: f64, ids: &Ids, ends: [u32; 2]) -> Result<f64, Error> {
    let Some(fault) = cost_fault(cost) else { return Ok(cost + 0.0) };
    let [from, to] = ends.map(|node| ids.get(node));
    Err(Error::map(format!("the edge from {from:?} to {to:?} has {fault}")))
}

/// What is wrong with a cost, to follow "has".
pub(super) fn cost_fault(cost: f64) -> Option<String> {
    if (0.0..=MAX_COST).contains(&cost) {
        None
    } else if !cost.is_finite() {
        Some(format!("the cost {cost}, which is not a finite number"))
    } else if cost < 0.0 {
        Some(format!("the negative cost {cost}; costs must be 0 or more"))
    } else {
        Some(format!("the cost {cost:e}, past the limit of {MAX_COST:e}"))
    }
}
