//! A piece of the graph that has yet to be ranked, without directions or costs.

use crate::graph::{Layout, Lists, NONE};

/// Its nodes are numbered from 0.
pub(super) struct Part {
    /// Each one's index in the whole graph.
    pub(super) nodes: Vec<u32>,
    pub(super) neighbours: Lists<u32>,
}

impl Part {
    pub(super) fn whole(layout: &Layout) -> Self {
        let nodes: Vec<u32> = (0..layout.node_count() as u32).collect();
        let neighbours = Lists::of_sets(nodes.iter().map(|&node| layout.neighbours(node)));
        Self { nodes, neighbours }
    }

    pub(super) fn len(&self) -> usize {
        self.nodes.len()
    }

    pub(super) fn ids(&self) -> std::ops::Range<u32> {
        0..self.len() as u32
    }

    pub(super) fn degree(&self, node: u32) -> usize {
        self.neighbours.span(node).len()
    }

    /// This part without the `gone` nodes, whose neighbours are joined instead. No two may touch.
    pub(super) fn bypassing(&self, gone: &[bool]) -> Self {
        let kept = || self.ids().filter(|&node| !gone[node as usize]);
        let mut numbers = vec![NONE; self.len()];
        kept().zip(0..).for_each(|(node, number)| numbers[node as usize] = number);
        let neighbours = Lists::of_sets(kept().map(|node| {
            let others = self.neighbours.get(node).iter().flat_map(|next| {
                if gone[*next as usize] {
                    self.neighbours.get(*next)
                } else {
                    std::slice::from_ref(next)
                }
            });
            others.filter(move |&&other| other != node).map(|&other| numbers[other as usize])
        }));
        Self { nodes: kept().map(|node| self.nodes[node as usize]).collect(), neighbours }
    }

    /// The connected pieces that are left when `separator` is taken out.
    pub(super) fn split(&self, separator: &[u32]) -> Vec<Self> {
        const TAKEN: u32 = NONE - 1;
        let mut numbers = vec![NONE; self.len()];
        separator.iter().for_each(|&node| numbers[node as usize] = TAKEN);
        let mut pieces = Vec::new();
        for seed in self.ids() {
            if numbers[seed as usize] != NONE {
                continue;
            }
            numbers[seed as usize] = 0;
            let (mut nodes, mut neighbours) = (vec![seed], Lists::new());
            while let Some(&node) = nodes.get(neighbours.len()) {
                neighbours.push(self.neighbours.get(node).iter().filter_map(|&next| {
                    let number = &mut numbers[next as usize];
                    if *number == NONE {
                        *number = nodes.len() as u32;
                        nodes.push(next);
                    }
                    (*number != TAKEN).then_some(*number)
                }));
            }
            nodes.iter_mut().for_each(|node| *node = self.nodes[*node as usize]);
            pieces.push(Self { nodes, neighbours });
        }
        pieces
    }

    /// How many edges each node is from `source`.
    pub(super) fn hops_from(&self, source: u32) -> Vec<u32> {
        let (mut hops, mut queue, mut done) = (vec![NONE; self.len()], vec![source], 0);
        hops[source as usize] = 0;
        while let Some(&node) = queue.get(done) {
            for &next in self.neighbours.get(node) {
                if hops[next as usize] == NONE {
                    hops[next as usize] = hops[node as usize] + 1;
                    queue.push(next);
                }
            }
            done += 1;
        }
        hops
    }
}
