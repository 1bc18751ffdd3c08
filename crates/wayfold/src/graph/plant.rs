//! What a plant has besides nodes and edges: speed limits, blocks and named locations.

use super::{Graph, Layout, NONE, input};
use crate::Error;
use crate::base::codec::{Reader, Writer};
use crate::limits::{self, MAX_COORDINATE, MAX_EDGES};
use crate::model::node_ids::Ids;

/// Nodes and lanes that hold one vehicle of a fleet between them, however far apart they are.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Block {
    /// Their indices. A vehicle that is about to reach one, or has just left, is in the block too.
    pub nodes: Vec<u32>,
    /// Pairs of nodes, each for all edges between the two, either way. The nodes are not in the block.
    pub lanes: Vec<[u32; 2]>,
}

/// A station, which can be named wherever a node can. It stands for its first node, and a
/// [`TransportOrder`](crate::TransportOrder) uses whichever of them is best.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Location {
    /// Its name. A node with the same id comes first.
    pub id: String,
    /// The indices of the nodes from which it is served. There is one at least.
    pub nodes: Vec<u32>,
}

#[derive(Default)]
pub(super) struct Plant {
    /// By edge, or empty if none has one. Infinity is none.
    speed_limits: Vec<f64>,
    pub(super) blocks: Vec<Block>,
    locations: Vec<Location>,
    /// Those of the locations, if there are any.
    names: Option<Ids>,
}

impl Block {
    /// A block with these members.
    pub fn new(nodes: Vec<u32>, lanes: Vec<[u32; 2]>) -> Self {
        Self { nodes, lanes }
    }
}

impl Location {
    /// A location that is served from these nodes.
    pub fn new(id: impl Into<String>, nodes: Vec<u32>) -> Self {
        Self { id: id.into(), nodes }
    }
}

/// Why `limit` cannot be a speed limit, as the end of a sentence about its owner.
pub(super) fn speed_fault(limit: f64) -> Option<String> {
    let usable = 1.0 / MAX_COORDINATE..=MAX_COORDINATE;
    let fault = || format!("has the speed limit {limit}, but that must be from 1e-9 to 1e9");
    (!usable.contains(&limit)).then(fault)
}

impl Plant {
    /// Checks the parts against the graph that they are for.
    pub(super) fn new(
        mut speed_limits: Vec<f64>,
        blocks: Vec<Block>,
        locations: Vec<Location>,
        (ids, ends): (&Ids, &[[u32; 2]]),
    ) -> Result<Self, Error> {
        for (&limit, ends) in speed_limits.iter().zip(ends).filter(|it| *it.0 != f64::INFINITY) {
            if let Some(fault) = speed_fault(limit) {
                let [from, to] = ends.map(|node| ids.get(node));
                return Err(Error::map(format!("the edge from {from:?} to {to:?} {fault}")));
            }
        }
        if speed_limits.iter().all(|limit| limit.is_infinite()) {
            speed_limits = Vec::new();
        }
        let in_blocks = blocks.iter().flat_map(|it| it.nodes.iter().chain(it.lanes.as_flattened()));
        let mut members = in_blocks.chain(locations.iter().flat_map(|it| &it.nodes));
        limits::check_count("members of blocks and locations", members.clone().count(), MAX_EDGES)?;
        if let Some(node) = members.find(|&&node| node as usize >= ids.len()) {
            let count = ids.len();
            return Err(Error::map(format!(
                "a block or a location uses node {node}, but there are {count}, numbered from 0"
            )));
        }
        if let Some(Location { id, .. }) = locations.iter().find(|it| it.nodes.is_empty()) {
            return Err(Error::map(format!("the location {id:?} has no node")));
        }
        let names = locations.iter().map(|location| location.id.as_str());
        let names = (!locations.is_empty()).then(|| input::collect_ids(names)).transpose();
        let about =
            |it: Error| Error::new(it.code(), it.to_string().replacen("nodes", "locations", 1));
        Ok(Self { speed_limits, blocks, names: names.map_err(about)?, locations })
    }

    pub(super) fn is_empty(&self) -> bool {
        self.speed_limits.is_empty() && self.blocks.is_empty() && self.locations.is_empty()
    }

    pub(super) fn speed_limit(&self, edge: u32) -> f64 {
        self.speed_limits.get(edge as usize).copied().unwrap_or(f64::INFINITY)
    }

    pub(super) fn names(&self) -> Option<&Ids> {
        self.names.as_ref()
    }

    /// What is left for `kept`, which has these `edges`, and in which each node has a new number or `NONE`.
    pub(super) fn renumbered(
        &self,
        numbers: &[u32],
        edges: &[u32],
        kept: &Layout,
    ) -> Result<Self, Error> {
        let renumber = |nodes: &[u32]| {
            Vec::from_iter(nodes.iter().map(|&it| numbers[it as usize]).filter(|&it| it != NONE))
        };
        let block = |Block { nodes, lanes }: &Block| {
            let lanes = lanes.iter().filter_map(|lane| renumber(lane).try_into().ok());
            Block::new(renumber(nodes), lanes.collect())
        };
        let blocks = self.blocks.iter().map(block).filter(|it| *it != Block::default());
        let locations = self.locations.iter().map(|it| Location::new(&it.id, renumber(&it.nodes)));
        let locations = locations.filter(|location| !location.nodes.is_empty());
        let limits = edges.iter().map(|&edge| self.speed_limit(edge)).collect();
        Self::new(limits, blocks.collect(), locations.collect(), (&kept.ids, &kept.ends))
    }

    pub(super) fn write(&self, out: &mut Writer) {
        out.list(&self.speed_limits, |out, &limit| out.f64s([limit]));
        out.list(&self.blocks, |out, block| {
            out.list(&block.nodes, |out, &node| out.u32s([node]));
            out.list(&block.lanes, |out, &lane| out.u32s(lane));
        });
        out.list(&self.locations, |out, location| {
            out.text(&location.id);
            out.list(&location.nodes, |out, &node| out.u32s([node]));
        });
    }

    pub(super) fn read(input: &mut Reader, layout: &Layout) -> Result<Self, Error> {
        let nodes = |input: &mut Reader| input.list(4, |input| input.u32s().map(|[node]| node));
        let limits = input.list(8, |input| input.u64().map(f64::from_bits))?;
        if !limits.is_empty() && limits.len() != layout.ends.len() {
            return Err(Error::damaged("its speed limits do not match its edges"));
        }
        let blocks =
            input.list(8, |input| Ok(Block::new(nodes(input)?, input.list(8, Reader::u32s)?)))?;
        let locations = input.list(8, |input| Ok(Location::new(input.text()?, nodes(input)?)))?;
        Self::new(limits, blocks, locations, (&layout.ids, &layout.ends)).map_err(Error::damaged)
    }
}

impl Layout {
    /// The node with this id, or else the first of the location with it.
    pub(super) fn find(&self, id: &str) -> Option<u32> {
        self.ids.find(id).or_else(|| self.location(id).map(|location| location.nodes[0]))
    }

    pub(super) fn location(&self, id: &str) -> Option<&Location> {
        Some(&self.plant.locations[self.plant.names()?.find(id)? as usize])
    }
}

impl Graph {
    /// The parts that hold one vehicle at a time.
    pub fn blocks(&self) -> &[Block] {
        &self.layout.plant.blocks
    }

    /// The stations, in the order in which they were given.
    pub fn locations(&self) -> &[Location] {
        &self.layout.plant.locations
    }
}
