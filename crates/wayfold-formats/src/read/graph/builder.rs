//! Gathers the nodes and edges of a graph by their ids, checking each as it comes.
//!
//! Its faults have no place: the reader, which knows the line, adds it.

use std::collections::{HashMap, HashSet};

use wayfold::limits::{MAX_BENDS, MAX_COORDINATE, MAX_COST, MAX_EDGES, MAX_ID_BYTES, MAX_NODES};
use wayfold::{Block, Location, Network, Point, SourceEdge, SourceNode, Up};

use super::words::{composed, likeness, listed};
use crate::error::{Fault, quoted};
use crate::notes::Notes;
use crate::read::check_count;

/// The ways in which an edge may be travelled.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Direction {
    Forward,
    Backward,
    Both,
}

impl Direction {
    pub(super) fn two_way_if(is_two_way: bool) -> Self {
        if is_two_way { Self::Both } else { Self::Forward }
    }
}

#[derive(Default)]
pub(super) struct Builder {
    nodes: Vec<SourceNode>,
    edges: Vec<SourceEdge>,
    /// By the composed form of their ids. A node keeps the spelling that it first had.
    indices: HashMap<String, u32>,
    bends: usize,
    blocks: Vec<Block>,
    /// With those that have no node.
    locations: Vec<Location>,
    /// The composed forms of their ids.
    location_ids: HashSet<String>,
}

impl Builder {
    /// Adds a node from a list that names each once.
    pub(super) fn declare(&mut self, id: &str, position: Option<Point>) -> Result<u32, Fault> {
        if self.find(id).is_some() {
            return Err(Fault::new(format!("the node {} is listed twice", quoted(id))));
        }
        self.mention(id, position)
    }

    /// The node that was declared as `id`.
    pub(super) fn declared(&self, id: &str) -> Result<u32, Fault> {
        self.find(id).ok_or_else(|| {
            Fault::new(format!("an edge uses the node {}, which is not listed", quoted(id)))
        })
    }

    pub(super) fn find(&self, id: &str) -> Option<u32> {
        self.indices.get(&*composed(id)).copied()
    }

    /// The node `id`, which is added if it is new. A file may repeat a position, but not change it.
    pub(super) fn mention(&mut self, id: &str, position: Option<Point>) -> Result<u32, Fault> {
        let index = self.find(id).map_or_else(|| self.add(id), Ok)?;
        let Some(position) = position else { return Ok(index) };
        check_coordinates(&position)?;
        let first = *self.nodes[index as usize].position.get_or_insert(position);
        if first != position {
            let id = quoted(id);
            let cause = format!("the node {id} is at {position:?} here, but at {first:?} above");
            return Err(Fault::new(cause));
        }
        Ok(index)
    }

    fn add(&mut self, id: &str) -> Result<u32, Fault> {
        if id.is_empty() {
            return Err(Fault::new("a node's id is empty"));
        }
        check_count(id.len() as u64, "bytes in a node's id", MAX_ID_BYTES)?;
        check_count(self.nodes.len() as u64 + 1, "nodes", MAX_NODES)?;
        let index = self.nodes.len() as u32;
        self.nodes.push(SourceNode::new(id.to_owned(), None));
        self.indices.insert(composed(id).into_owned(), index);
        Ok(index)
    }

    pub(super) fn connect(
        &mut self,
        [from, to]: [u32; 2],
        cost: Option<f64>,
        direction: Direction,
    ) -> Result<(), Fault> {
        self.add_edge(SourceEdge::new(from, to, cost), direction)
    }

    /// Adds `edge`, or the same edge backward, or both.
    pub(super) fn add_edge(&mut self, edge: SourceEdge, direction: Direction) -> Result<(), Fault> {
        check_coordinates(edge.bends.as_flattened())?;
        let back = (direction != Direction::Forward).then(|| {
            let mut back = edge.clone();
            (back.from, back.to) = (edge.to, edge.from);
            back.bends.reverse();
            back
        });
        for edge in (direction != Direction::Backward).then_some(edge).into_iter().chain(back) {
            self.bends += edge.bends.len();
            self.edges.push(edge);
        }
        check_count(self.bends as u64, "bends in edges", MAX_BENDS)?;
        check_count(self.edges.len() as u64, "edges", MAX_EDGES)
    }

    pub(super) fn add_block(&mut self, block: Block) {
        self.blocks.extend((block != Block::default()).then_some(block));
    }

    /// One with no nodes is left out, with a note.
    pub(super) fn add_location(&mut self, id: &str, nodes: Vec<u32>) -> Result<(), Fault> {
        check_count(id.len() as u64, "bytes in a location's id", MAX_ID_BYTES)?;
        if !self.location_ids.insert(composed(id).into_owned()) {
            return Err(Fault::new(format!("the location {} is listed twice", quoted(id))));
        }
        self.locations.push(Location::new(id, nodes));
        Ok(())
    }

    /// Where two nodes are, in a format in which all have positions.
    pub(super) fn positions(&self, ends: [u32; 2]) -> [Point; 2] {
        ends.map(|node| self.nodes[node as usize].position.unwrap_or_default())
    }

    pub(super) fn node_count(&self) -> usize {
        self.nodes.len()
    }

    pub(super) fn nodes_mut(&mut self) -> &mut [SourceNode] {
        &mut self.nodes
    }

    pub(super) fn finish(self, up: Up, notes: &mut Notes) -> Result<Network, Fault> {
        let (locations, unlinked): (Vec<_>, Vec<_>) =
            self.locations.into_iter().partition(|it| !it.nodes.is_empty());
        let is_hidden = |it: &&Location| {
            self.indices.get(&*composed(&it.id)).is_some_and(|&node| it.nodes != [node])
        };
        let hidden = Vec::from_iter(locations.iter().filter(is_hidden).cloned());
        for (some, what) in [
            (unlinked, "left out these locations, which have no node"),
            (hidden, "these ids mean the node, and not the location"),
        ] {
            if !some.is_empty() {
                notes.push(format!("{what}: {}", listed(some.iter().map(|it| quoted(&it.id)))));
            }
        }
        drop(self.indices);
        note_lookalikes(&self.nodes, notes);
        let mut network = network(self.nodes, self.edges, up, notes)?;
        (network.blocks, network.locations) = (self.blocks, locations);
        Ok(network)
    }
}

pub(super) fn check_coordinates(coordinates: &[f64]) -> Result<(), Fault> {
    let Some(far) = coordinates.iter().find(|value| value.abs() > MAX_COORDINATE) else {
        return Ok(());
    };
    Err(Fault::new(format!("the coordinate {far:e} is past the limit of {MAX_COORDINATE:e}")))
}

/// Case and spacing count in ids, so a slip in typing one cuts a lane off without any other sign.
fn note_lookalikes(nodes: &[SourceNode], notes: &mut Notes) {
    let mut seen = HashMap::new();
    let pairs = Vec::from_iter(nodes.iter().filter_map(|SourceNode { id, .. }| {
        seen.insert(likeness(id), id).map(|other| format!("{} and {}", quoted(other), quoted(id)))
    }));
    if !pairs.is_empty() {
        let pairs = listed(pairs.into_iter());
        notes.push(format!("these ids look alike, but are different nodes: {pairs}"));
    }
}

/// The network of `nodes` and `edges`, with a note on whatever is unusual about it as a whole.
pub(super) fn network(
    nodes: Vec<SourceNode>,
    edges: Vec<SourceEdge>,
    up: Up,
    notes: &mut Notes,
) -> Result<Network, Fault> {
    if nodes.is_empty() {
        return Err(Fault::new("the graph has no nodes and no edges"));
    }
    let is_placed = nodes.iter().any(|node| node.position.is_some());
    let costless = edges.iter().filter(|edge| edge.cost.is_none()).count();
    if edges.is_empty() {
        notes.push("the graph has no edges");
    } else if !is_placed && costless > 0 {
        let which = match edges.len() {
            all if all == costless => "no edge has a cost".to_owned(),
            all => format!("no cost is given for {costless} of {all} edges"),
        };
        notes.push(format!("{which} and the nodes have no positions, so each such edge costs 1"));
    }
    let mut network = Network::new(nodes, edges);
    network.up = up;
    Ok(network)
}

/// Refuses a finite cost that no search can use. `spelling` is how the file wrote it.
pub(super) fn checked_cost(cost: f64, spelling: &str) -> Result<f64, Fault> {
    let cause = if cost < 0.0 {
        "is negative; costs must be 0 or more".to_owned()
    } else if cost > MAX_COST {
        format!("is past the limit of {MAX_COST:e}")
    } else {
        return Ok(cost);
    };
    Err(Fault::new(format!("the cost {} {cause}", quoted(spelling))))
}

/// Refuses a speed limit, in metres a second, that no vehicle can keep to. One that none reaches is none.
pub(super) fn checked_speed(speed: f64) -> Result<Option<f64>, Fault> {
    if speed < 1.0 / MAX_COORDINATE {
        return Err(Fault::new(format!("the speed limit is {speed} m/s, but must be above 0")));
    }
    Ok(Some(speed).filter(|&speed| speed <= MAX_COORDINATE))
}

/// The point at height 0 that has these coordinates in plan view.
pub(super) fn on_ground([first, second]: [f64; 2], up: Up) -> Point {
    if up == Up::Z { [first, second, 0.0] } else { [first, 0.0, second] }
}

/// The point of three coordinates, or of x and one other, which are then those in plan view.
pub(super) fn point_of(coordinates: [Option<f64>; 3], up: Up) -> Result<Option<Point>, Fault> {
    match coordinates {
        [None, None, None] => Ok(None),
        [Some(x), Some(y), Some(z)] => Ok(Some([x, y, z])),
        [Some(x), Some(y), None] => Ok(Some(on_ground([x, y], up))),
        [Some(x), None, Some(z)] => Ok(Some([x, 0.0, z])),
        _ => Err(Fault::new("a position needs x, and y or z or both")),
    }
}
