//! A graph's nodes and edges, for looking at.

use std::fmt;

use super::islands::Ties;
use super::{Graph, Layout, LoadRestriction};
use crate::{Island, Point};

/// A node of a [`Graph`].
#[derive(Clone, Copy)]
pub struct Node<'a> {
    layout: &'a Layout,
    index: u32,
}

/// A one-way edge of a [`Graph`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Edge {
    /// The index of the node that it leaves.
    pub from: usize,
    /// The index of the node that it enters.
    pub to: usize,
    /// What it costs; infinity if it is closed.
    pub cost: f64,
    /// Whether another edge runs back along the same line. None does for a loop.
    pub bidirectional: bool,
    /// Which vehicles may take it.
    pub load_restriction: LoadRestriction,
    /// The most metres a second at which a fleet drives it.
    pub speed_limit: Option<f64>,
}

impl Graph {
    /// Every node, in the order in which they were given.
    pub fn nodes(&self) -> impl ExactSizeIterator<Item = Node<'_>> {
        (0..self.layout.node_count() as u32).map(|index| Node { layout: &self.layout, index })
    }

    /// The node with this index.
    pub fn node(&self, index: usize) -> Option<Node<'_>> {
        let node = Node { layout: &self.layout, index: index as u32 };
        (index < self.layout.node_count()).then_some(node)
    }

    /// The node with this id, or else the first of the [`Location`](super::Location) with it.
    pub fn find(&self, id: &str) -> Option<Node<'_>> {
        self.layout.find(id).map(|index| Node { layout: &self.layout, index })
    }

    /// Every edge, in the order in which they were given.
    pub fn edges(&self) -> impl ExactSizeIterator<Item = Edge> {
        self.layout.ends.iter().enumerate().map(|(edge, &[from, to])| Edge {
            from: from as usize,
            to: to as usize,
            cost: self.costs.get(edge),
            bidirectional: self
                .layout
                .edges_on(self.layout.lane_of(edge as u32).reversed())
                .next()
                .is_some(),
            load_restriction: self.layout.restriction(edge as u32),
            speed_limit: Some(self.speed_limit(edge as u32)).filter(|limit| limit.is_finite()),
        })
    }

    /// The points that an edge passes between its nodes, in order; none if it is straight. The
    /// edge is named by its place in [`edges`](Self::edges).
    pub fn bends(&self, edge: usize) -> Vec<Point> {
        let layout = &*self.layout;
        let bends = (edge < layout.ends.len()).then(|| layout.bends_of(edge as u32));
        bends.into_iter().flatten().map(|spot| layout.up.point(spot)).collect()
    }

    /// Whether the nodes have positions.
    pub fn has_positions(&self) -> bool {
        !self.layout.spots.is_empty()
    }

    /// The strongly connected parts, largest first. Island 0 is the main network.
    ///
    /// Closed edges still join them. They have no ground, and without positions their bounds and
    /// points are zero.
    pub fn islands(&self) -> &[Island] {
        &self.layout.islands.list
    }
}

impl<'a> Node<'a> {
    /// Its place among the graph's nodes.
    pub fn index(&self) -> usize {
        self.index as usize
    }

    /// Its id.
    pub fn id(&self) -> &'a str {
        self.layout.ids.get(self.index)
    }

    /// Where it is.
    pub fn position(&self) -> Option<Point> {
        self.layout.spots.get(self.index()).map(|&spot| self.layout.up.point(spot))
    }

    /// Its index in [`Graph::islands`].
    pub fn island(&self) -> u32 {
        self.layout.islands.of(self.index)
    }

    /// Whether a way leads here from the main network.
    pub fn can_be_reached(&self) -> bool {
        self.ties().can_be_reached
    }

    /// Whether a way leads from here to the main network.
    pub fn can_return(&self) -> bool {
        self.ties().can_return
    }

    /// How many edges enter it, loops aside.
    pub fn edges_in(&self) -> usize {
        self.layout.incoming.get(self.index).len()
    }

    /// How many edges leave it, loops aside.
    pub fn edges_out(&self) -> usize {
        self.layout.outgoing.get(self.index).len()
    }

    fn ties(&self) -> Ties {
        self.layout.islands.ties(self.index)
    }
}

impl fmt::Debug for Graph {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (nodes, edges) = (self.nodes().len(), self.edges().len());
        f.debug_struct("Graph").field("nodes", &nodes).field("edges", &edges).finish()
    }
}

impl fmt::Debug for Node<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Node").field("index", &self.index).field("id", &self.id()).finish()
    }
}
