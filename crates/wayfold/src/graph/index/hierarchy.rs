//! The ranks and arcs of the index, which do not depend on costs.
//!
//! An arc joins a node to a higher one. A node's lowest arc leads to its parent in the elimination
//! tree, and all its other arcs lead to ancestors, so an ancestor can be named by its depth.

use crate::Error;
use crate::base::codec::{Reader, Writer};
use crate::graph::{Layout, Lists, NONE};

/// Here a node is named by its rank, except where a comment says otherwise.
pub(super) struct Hierarchy {
    /// By rank: the node's index in the graph.
    pub(super) order: Vec<u32>,
    /// The inverse of `order`.
    pub(super) ranks: Vec<u32>,
    /// Each node's higher neighbours, ascending. An arc's number is its place among the items.
    pub(super) upper: Lists<u32>,
    /// Each node's lower neighbours, ascending, with the arcs from them.
    pub(super) lower: Lists<(u32, u32)>,
    /// By node. A root's is 0.
    pub(super) depths: Vec<u32>,
    /// By arc: the depth of its higher node.
    pub(super) head_depths: Vec<u32>,
}

impl Hierarchy {
    /// `None` if `order` does not have each node once, or there would be more than `most_arcs`.
    pub(super) fn contract(layout: &Layout, order: Vec<u32>, most_arcs: usize) -> Option<Self> {
        let ranks = inverse(&order).filter(|ranks| ranks.len() == layout.node_count())?;
        let (mut upper, mut heads) = (Lists::new(), Vec::new());
        let (mut last_children, mut siblings) = (vec![NONE; order.len()], vec![NONE; order.len()]);
        for (&node, rank) in order.iter().zip(0..) {
            let neighbours = layout.neighbours(node).map(|other| ranks[other as usize]);
            heads.extend(neighbours.filter(|&other| other > rank));
            let mut child = last_children[rank as usize];
            while child != NONE {
                heads.extend(&upper.get(child)[1..]);
                child = siblings[child as usize];
            }
            heads.sort_unstable();
            heads.dedup();
            if let Some(&parent) = heads.first() {
                siblings[rank as usize] =
                    std::mem::replace(&mut last_children[parent as usize], rank);
            }
            if upper.items().len() + heads.len() > most_arcs {
                return None;
            }
            upper.push(heads.drain(..));
        }
        Some(Self::assemble(order, ranks, upper))
    }

    fn assemble(order: Vec<u32>, ranks: Vec<u32>, upper: Lists<u32>) -> Self {
        let (nodes, heads) = (0..order.len() as u32, upper.items());
        let mut depths = vec![0; order.len()];
        for node in nodes.clone().rev() {
            let parent = upper.get(node).first();
            depths[node as usize] = parent.map_or(0, |&parent| depths[parent as usize] + 1);
        }
        let arcs = nodes
            .flat_map(|node| upper.span(node).map(move |arc| (heads[arc], (node, arc as u32))));
        let lower = Lists::grouped(order.len(), arcs);
        let head_depths = heads.iter().map(|&head| depths[head as usize]).collect();
        Self { order, ranks, upper, lower, depths, head_depths }
    }

    pub(super) fn arc_count(&self) -> usize {
        self.head_depths.len()
    }

    /// How many arcs a node and its ancestors have, on average. A query looks at those of both its ends.
    pub(super) fn mean_climb(&self) -> usize {
        let mut climbs = vec![0_u64; self.order.len()];
        for node in (0..climbs.len() as u32).rev() {
            let above = climbs.get(self.parent(node) as usize).copied().unwrap_or(0);
            climbs[node as usize] = above + self.upper.span(node).len() as u64;
        }
        (climbs.iter().sum::<u64>() / climbs.len() as u64) as usize
    }

    /// `NONE` for a root.
    #[inline]
    pub(super) fn parent(&self, node: u32) -> u32 {
        self.upper.get(node).first().copied().unwrap_or(NONE)
    }

    /// The arc from `low` to `high`, which must exist.
    #[inline]
    pub(super) fn arc(&self, low: u32, high: u32) -> usize {
        self.upper.span(low).start + self.upper.get(low).partition_point(|&head| head < high)
    }

    /// The arcs follow from the order. They are stored all the same, so that a small file cannot
    /// ask for a vast hierarchy.
    pub(super) fn write(&self, out: &mut Writer) {
        for list in [&self.order, self.upper.items()] {
            out.list(list, |out, &node| out.u32s([node]));
        }
    }

    pub(super) fn read(input: &mut Reader, layout: &Layout) -> Result<Self, Error> {
        let mut list = || input.list(4, |input| input.u32s().map(|[node]| node));
        let (order, heads) = (list()?, list()?);
        Self::contract(layout, order, heads.len().min(super::MAX_ARCS as usize))
            .filter(|hierarchy| hierarchy.upper.items() == heads)
            .ok_or_else(|| Error::damaged("its index does not fit its edges"))
    }
}

/// `None` if `order` is not a permutation.
fn inverse(order: &[u32]) -> Option<Vec<u32>> {
    let mut ranks = vec![NONE; order.len()];
    for (&node, rank) in order.iter().zip(0..) {
        *ranks.get_mut(node as usize).filter(|known| **known == NONE)? = rank;
    }
    Some(ranks)
}
