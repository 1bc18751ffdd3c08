//! What each arc costs in each direction, and what it stands for.
//!
//! An arc costs the least of its own edges and of the ways through one lower node. Nodes are weighed
//! from the bottom up, so those ways are known by then. After a change, a node is weighed again only
//! if a way that it used has changed, or one that it might now use. Either way the result is the
//! same, bit for bit: edits leave no trace.

use super::hierarchy::Hierarchy;
use crate::base::open_list::OpenList;
use crate::graph::weight::{SHUT, Scale, Weight};
use crate::graph::{Graph, NONE, Paged};

/// From an arc's lower node to its higher.
pub(super) const UP: usize = 0;
pub(super) const DOWN: usize = 1;

/// The number of one direction of an arc.
#[inline]
pub(super) fn way(arc: usize, direction: usize) -> u32 {
    (2 * arc + direction) as u32
}

#[derive(Clone)]
pub(super) struct Weights {
    pub(super) scale: Scale,
    /// By direction, then by arc.
    pub(super) costs: [Paged<Weight>; 2],
    /// By way: the two ways that it is made of, in order; or its edge and `NONE`.
    pub(super) halves: Paged<[u32; 2]>,
}

/// The best that is known for one way.
#[derive(Clone, Copy)]
struct Choice {
    cost: Weight,
    halves: [u32; 2],
}

impl Choice {
    const SHUT: Self = Self { cost: SHUT, halves: [NONE; 2] };

    #[inline]
    fn offer(&mut self, cost: Weight, halves: [u32; 2]) {
        if cost < self.cost {
            *self = Self { cost, halves };
        }
    }
}

impl Weights {
    pub(super) fn new(hierarchy: &Hierarchy, graph: &Graph) -> Self {
        let arcs = hierarchy.arc_count();
        let mut weights = Self {
            scale: graph.scale(),
            costs: [UP, DOWN].map(|_| Paged::filled(arcs, Choice::SHUT.cost)),
            halves: Paged::filled(2 * arcs, Choice::SHUT.halves),
        };
        let mut choices = Vec::new();
        for node in 0..hierarchy.order.len() as u32 {
            weights.weigh(hierarchy, graph, node, &mut choices, |_| {});
        }
        weights
    }

    pub(super) fn updated(
        &self,
        hierarchy: &Hierarchy,
        graph: &Graph,
        edges: impl Iterator<Item = usize>,
    ) -> Self {
        let (mut weights, mut stale) = (self.clone(), OpenList::default());
        for edge in edges {
            let [from, to] = graph.layout.ends[edge].map(|node| hierarchy.ranks[node as usize]);
            stale.push(from.min(to).into(), from.min(to));
        }
        let (mut choices, mut changed, mut last) = (Vec::new(), Vec::new(), NONE);
        while let Some((_, node)) = stale.pop() {
            if std::mem::replace(&mut last, node) == node {
                continue;
            }
            changed.clear();
            weights.weigh(hierarchy, graph, node, &mut choices, |arc| changed.push(arc));
            for arc in hierarchy.upper.span(node) {
                if weights.is_upset(hierarchy, node, arc, &changed) {
                    let above = hierarchy.upper.items()[arc];
                    stale.push(above.into(), above);
                }
            }
        }
        weights
    }

    /// Weighs the arcs that go up from `node`, and reports, in order, those whose costs change.
    fn weigh(
        &mut self,
        hierarchy: &Hierarchy,
        graph: &Graph,
        node: u32,
        choices: &mut Vec<[Choice; 2]>,
        mut report: impl FnMut(usize),
    ) {
        let depth = hierarchy.depths[node as usize] as usize;
        choices.resize(choices.len().max(depth), [Choice::SHUT; 2]);
        for &depth in &hierarchy.head_depths[hierarchy.upper.span(node)] {
            choices[depth as usize] = [Choice::SHUT; 2];
        }
        offer_edges(hierarchy, graph, node, choices);
        self.offer_shortcuts(hierarchy, node, choices);
        for arc in hierarchy.upper.span(node) {
            let both = choices[hierarchy.head_depths[arc] as usize];
            let changes = [UP, DOWN].map(|direction| {
                self.halves.set(way(arc, direction) as usize, both[direction].halves);
                self.costs[direction].set(arc, both[direction].cost)
            });
            if changes.contains(&true) {
                report(arc);
            }
        }
    }

    fn offer_shortcuts(&self, hierarchy: &Hierarchy, node: u32, choices: &mut [[Choice; 2]]) {
        for &(below, near) in hierarchy.lower.get(node) {
            let near = near as usize;
            let (rise, fall) = (self.costs[UP].get(near), self.costs[DOWN].get(near));
            for far in near + 1..hierarchy.upper.span(below).end {
                let [up, down] = &mut choices[hierarchy.head_depths[far] as usize];
                up.offer(fall + self.costs[UP].get(far), [way(near, DOWN), way(far, UP)]);
                down.offer(self.costs[DOWN].get(far) + rise, [way(far, DOWN), way(near, UP)]);
            }
        }
    }

    /// Whether the `changed` arcs of `below` bear on the node at the top of its arc `near`.
    fn is_upset(&self, hierarchy: &Hierarchy, below: u32, near: usize, changed: &[usize]) -> bool {
        let heads = hierarchy.upper.items();
        let bears = |far: usize| {
            let arc = hierarchy.arc(heads[near], heads[far]);
            [(UP, near, far), (DOWN, far, near)].into_iter().any(|(direction, fall, rise)| {
                let cost = self.costs[DOWN].get(fall) + self.costs[UP].get(rise);
                let is_used = self.halves.get(way(arc, direction) as usize)[1] == way(rise, UP);
                is_used || cost < SHUT && cost <= self.costs[direction].get(arc)
            })
        };
        match changed.binary_search(&near) {
            Ok(_) => (near + 1..hierarchy.upper.span(below).end).any(bears),
            Err(next) => changed[next..].iter().copied().any(bears),
        }
    }
}

fn offer_edges(hierarchy: &Hierarchy, graph: &Graph, node: u32, choices: &mut [[Choice; 2]]) {
    for (direction, links) in [(UP, &graph.layout.outgoing), (DOWN, &graph.layout.incoming)] {
        for link in links.get(hierarchy.order[node as usize]) {
            let far = hierarchy.ranks[link.far as usize];
            if far > node {
                let choice = &mut choices[hierarchy.depths[far as usize] as usize][direction];
                choice.offer(
                    graph.scale().weigh(graph.cost(link.edge), link.edge),
                    [link.edge, NONE],
                );
            }
        }
    }
}
