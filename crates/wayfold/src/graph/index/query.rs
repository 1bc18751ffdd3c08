//! The search in the hierarchy: climb the elimination tree from both ends, and unpack the best way
//! over a common ancestor.
//!
//! Every arc leads to an ancestor, so there is no queue, and labels are kept by depth in two short
//! arrays. A node that is already dearer than the best route is passed over (Buchhold, Sanders and
//! Wagner, 2019).

use std::hint::select_unpredictable;

use super::GraphIndex;
use super::weights::{DOWN, UP, way};
use crate::base::work::{Exhausted, Work};
use crate::graph::leg::{Doors, Leg, Outcome};
use crate::graph::weight::{SHUT, Weight};
use crate::graph::{Graph, NONE};

#[derive(Default)]
pub(in crate::graph) struct Climb {
    /// From the start, whose ways go up, and from the goal, whose ways come down.
    sides: [Side; 2],
    ways: Vec<u32>,
}

#[derive(Default)]
struct Side {
    /// By depth.
    labels: Vec<Label>,
    /// The next node on the way to the root.
    node: u32,
}

#[derive(Clone, Copy)]
struct Label {
    cost: Weight,
    /// The node that it was reached from; `NONE` at a door.
    below: u32,
}

impl Climb {
    pub(in crate::graph) fn run(
        &mut self,
        index: &GraphIndex,
        graph: &Graph,
        leg: &Leg,
        work: &mut Work,
        edges: &mut Vec<u32>,
    ) -> Outcome {
        self.sides[UP].begin(index, leg.exits, work);
        self.sides[DOWN].begin(index, leg.entries, work);
        let summit = match self.meet(index, graph.scale().part(leg.direct), work) {
            Ok(Some(summit)) => summit,
            Ok(None) => return Outcome::without_nodes(leg),
            Err(Exhausted) => return Outcome::Stopped { first: None },
        };
        let first = self.sides[UP].descend(index, summit, UP, edges);
        edges.reverse();
        self.sides[DOWN].descend(index, summit, DOWN, edges);
        self.unpack(index, edges);
        Outcome::Found { first: index.hierarchy.order[first as usize] }
    }

    /// The highest node of the cheapest way, if that is cheaper than `best`.
    fn meet(
        &mut self,
        index: &GraphIndex,
        mut best: Weight,
        work: &mut Work,
    ) -> Result<Option<u32>, Exhausted> {
        let ([start, goal], mut summit) = (&mut self.sides, None);
        while start.node != goal.node {
            if start.node < goal.node {
                start.step(index, UP, best, work)?;
            } else {
                goal.step(index, DOWN, best, work)?;
            }
        }
        while start.node != NONE {
            let depth = index.hierarchy.depths[start.node as usize] as usize;
            let total = start.labels[depth].cost + goal.labels[depth].cost;
            if total < best {
                (best, summit) = (total, Some(start.node));
            }
            start.step(index, UP, best, work)?;
            goal.step(index, DOWN, best, work)?;
        }
        Ok(summit)
    }

    /// Turns a list of ways into their edges.
    fn unpack(&mut self, index: &GraphIndex, edges: &mut Vec<u32>) {
        self.ways.clear();
        self.ways.extend(edges.drain(..).rev());
        while let Some(mut way) = self.ways.pop() {
            loop {
                let [first, second] = index.weights.halves.get(way as usize);
                if second == NONE {
                    edges.push(first);
                    break;
                }
                self.ways.push(second);
                way = first;
            }
        }
    }
}

impl Side {
    /// Two doors are neighbours, so the higher is an ancestor of the lower.
    fn begin(&mut self, index: &GraphIndex, doors: Doors, work: &mut Work) {
        let hierarchy = &*index.hierarchy;
        let rank = |node: u32| hierarchy.ranks[node as usize];
        let depth = |node: u32| hierarchy.depths[rank(node) as usize] as usize;
        self.node = doors.iter().map(|(node, _)| rank(node)).fold(NONE, u32::min);
        let len = doors.iter().map(|(node, _)| depth(node) + 1).fold(0, usize::max);
        self.labels.clear();
        self.labels.resize(len, Label { cost: SHUT, below: NONE });
        for (node, _, weight) in doors.weighed(index.weights.scale) {
            self.labels[depth(node)].cost = weight;
            work.open(node as usize);
        }
    }

    /// Passes the node's cost on to its higher neighbours, unless it cannot beat `best`.
    #[inline(always)]
    fn step(
        &mut self,
        index: &GraphIndex,
        direction: usize,
        best: Weight,
        work: &mut Work,
    ) -> Result<(), Exhausted> {
        let (hierarchy, node) = (&*index.hierarchy, self.node);
        self.node = hierarchy.parent(node);
        let cost = self.labels[hierarchy.depths[node as usize] as usize].cost;
        if cost >= best {
            return Ok(());
        }
        work.close(hierarchy.order[node as usize] as usize)?;
        let (mut arcs, labels) = (hierarchy.upper.span(node), &mut self.labels[..]);
        while !arcs.is_empty() {
            let weights = index.weights.costs[direction].run(arcs.clone());
            for (weight, &depth) in weights.iter().zip(&hierarchy.head_depths[arcs.clone()]) {
                let (label, total) = (&mut labels[depth as usize], cost + weight);
                label.below = select_unpredictable(total < label.cost, node, label.below);
                label.cost = select_unpredictable(total < label.cost, total, label.cost);
            }
            arcs.start += weights.len();
        }
        Ok(())
    }

    /// Lists the ways from `node` down to a door, and gives that door.
    fn descend(
        &self,
        index: &GraphIndex,
        mut node: u32,
        direction: usize,
        ways: &mut Vec<u32>,
    ) -> u32 {
        loop {
            let below = self.labels[index.hierarchy.depths[node as usize] as usize].below;
            if below == NONE {
                return node;
            }
            ways.push(way(index.hierarchy.arc(below, node), direction));
            node = below;
        }
    }
}
