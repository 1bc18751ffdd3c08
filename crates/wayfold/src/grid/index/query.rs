//! The search in the hierarchy: join each end to the graph, climb from both, and unpack the lightest
//! way over a node that both reach.
//!
//! Arcs lead only upward, so nodes are taken in order of rank, and each has its final weight by then.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::JumpIndex;
use super::hierarchy::{DOWN, Hierarchy, NONE, Parts, UP};
use super::points::{Landings, Points};
use crate::base::sort::Sort;
use crate::base::work::{Exhausted, Work};
use crate::grid::lattice::{At, CellId, Lattice};
use crate::grid::search::jumps::{self, ANY_WAY, Jumps};
use crate::grid::search::weight::{self, Weight};

#[derive(Default)]
pub(in crate::grid) struct Scratch {
    sides: [Side; 2],
    landings: Landings,
    gates: Vec<(u32, At)>,
    arcs: Vec<u32>,
    route: Vec<At>,
}

#[derive(Default)]
struct Side {
    /// By node. `UNREACHED` unless the node is in `reached`.
    ways: Vec<Way>,
    reached: Vec<u32>,
    /// The nodes to go on from that have no label, and those that have.
    low: BinaryHeap<Reverse<u32>>,
    high: Vec<u32>,
}

/// The lightest way known between an end and a node.
#[derive(Clone, Copy)]
struct Way {
    weight: Weight,
    /// The arc to the node, and the node at its lower end; `NONE` if the way is one jump.
    arc: u32,
    below: u32,
}

const UNREACHED: Way = Way { weight: Weight::NO_WAY, arc: NONE, below: NONE };

impl JumpIndex {
    /// Fills `bends` with the route that jump point search finds on the bare grid, and says whether
    /// there is one. If the budget ran out, they lead to the nearest cell that the start jumps to.
    pub(in crate::grid) fn search(
        &self,
        ends: [CellId; 2],
        Scratch { sides, landings, gates, arcs, route }: &mut Scratch,
        work: &mut Work,
        bends: &mut Vec<At>,
    ) -> Result<bool, Exhausted> {
        let places @ [start, goal] = ends.map(|end| self.lattice.at(end));
        sides.iter_mut().for_each(|side| side.clear(self.hierarchy.len()));
        route.clear();
        route.push(start);
        let found = self.meet(places, sides, (landings, gates), work).map(|summit| {
            if let Some(Some(summit)) = summit {
                self.unpack(sides, summit, arcs, route);
            }
            summit.is_some()
        });
        if found.is_ok() {
            route.push(goal);
        } else {
            let Side { reached, ways, .. } = &sides[UP];
            let first = reached.iter().filter(|&&node| ways[node as usize].arc == NONE);
            let places = [start].into_iter().chain(first.map(|&node| self.place(node)));
            route.extend(places.min_by_key(|&at| weight::length(at, goal)));
        }
        bends.clear();
        jumps::bends_along(route.iter().copied(), weight::elbow, bends);
        found
    }

    /// If there is a route: its highest node, unless it has none.
    fn meet(
        &self,
        [start, goal]: [At; 2],
        [up, down]: &mut [Side; 2],
        (landings, gates): (&mut Landings, &mut Vec<(u32, At)>),
        work: &mut Work,
    ) -> Result<Option<Option<u32>>, Exhausted> {
        let (graph, Self { hierarchy, points, lattice, .. }) = (self.graph(), self);
        if start == goal {
            return Ok(Some(None));
        }
        work.close(lattice.number(start.map(usize::from)))?;
        landings.found.clear();
        Jumps::new(&graph, Some(goal), &mut *landings).expand(start.map(usize::from), ANY_WAY);
        for &(at, step) in &landings.found {
            if at == goal {
                return Ok(Some(None));
            } else if let Some(node) = points.node(lattice.id_at(at), step.into()) {
                let way = Way { weight: Weight::between(start, at), ..UNREACHED };
                up.offer(hierarchy, points.nodes[node].rank, way);
            }
        }
        self.wakes.leading_to(&graph, goal, gates);
        for (node, at) in gates.drain(..) {
            down.offer(hierarchy, node, Way { weight: Weight::between(at, goal), ..UNREACHED });
        }
        up.climb(hierarchy, UP, (points, lattice), work)?;
        down.climb(hierarchy, DOWN, (points, lattice), work)?;
        let mut best = (Weight { length: super::longest_route(lattice), tie: 0 }, None);
        for &node in &up.reached {
            let weight = up.ways[node as usize].weight + down.ways[node as usize].weight;
            if weight.beats(best.0) {
                best = (weight, Some(node));
            }
        }
        Ok(best.1.map(Some))
    }

    /// Appends the jump points of the way over `summit` to `route`.
    fn unpack(&self, sides: &[Side; 2], summit: u32, arcs: &mut Vec<u32>, route: &mut Vec<At>) {
        // The arcs make a stack, with the first to be travelled on top.
        arcs.clear();
        sides[DOWN].descend(summit, arcs);
        arcs.reverse();
        route.push(self.place(sides[UP].descend(summit, arcs)));
        while let Some(mut arc) = arcs.pop() {
            loop {
                let Parts { first, second } = self.hierarchy.parts[arc as usize];
                if first == NONE {
                    break route.push([second as u16, (second >> 16) as u16]);
                }
                arcs.push(second);
                arc = first;
            }
        }
    }

    fn place(&self, node: u32) -> At {
        self.points.nodes[self.hierarchy.number(node)].at
    }
}

impl Side {
    fn clear(&mut self, nodes: usize) {
        self.reached.drain(..).for_each(|node| self.ways[node as usize] = UNREACHED);
        if self.ways.len() < nodes {
            self.ways.resize(nodes, UNREACHED);
        }
        self.low.clear();
        self.high.clear();
    }

    /// Records `way` if it is the lightest to `node`, and says whether it is the first.
    #[inline(always)]
    fn record(&mut self, node: u32, way: Way) -> bool {
        let known = &mut self.ways[node as usize];
        if !way.weight.beats(known.weight) {
            return false;
        }
        let is_first = std::mem::replace(known, way).weight.length == Weight::NO_WAY.length;
        if is_first {
            self.reached.push(node);
        }
        is_first
    }

    #[inline(always)]
    fn offer(&mut self, hierarchy: &Hierarchy, node: u32, way: Way) {
        if !self.record(node, way) {
        } else if node < hierarchy.first_labelled() {
            self.low.push(Reverse(node));
        } else {
            self.high.push(node);
        }
    }

    fn climb(
        &mut self,
        hierarchy: &Hierarchy,
        side: usize,
        (points, lattice): (&Points, &Lattice),
        work: &mut Work,
    ) -> Result<(), Exhausted> {
        let cell = |node| lattice.number(points.nodes[hierarchy.number(node)].at.map(usize::from));
        // Finding a node's cell costs two reads from memory, which only a trace has a use for.
        let is_traced = !work.steps().is_empty();
        hierarchy.fetch(self.low.iter().map(|node| hierarchy.arcs_of(node.0, side)));
        while let Some(Reverse(below)) = self.low.pop() {
            work.close(if is_traced { cell(below) } else { 0 })?;
            let (own, span) = (self.ways[below as usize].weight, hierarchy.arcs_of(below, side));
            for (next, arc) in hierarchy.arcs[span.clone()].iter().zip(span.start as u32..) {
                self.offer(hierarchy, next.head, Way { weight: own + next.weight, arc, below });
            }
        }
        self.high.arrange();
        hierarchy.fetch(self.high.iter().map(|&node| hierarchy.label_of(node, side)));
        for at in 0..self.high.len() {
            let below = self.high[at];
            let way = self.ways[below as usize];
            // If another's label has the lightest way to it, that label has all that lies beyond.
            if way.below != NONE && way.below >= hierarchy.first_labelled() {
                continue;
            }
            work.close(if is_traced { cell(below) } else { 0 })?;
            let span = hierarchy.label_of(below, side);
            for (next, arc) in hierarchy.arcs[span.clone()].iter().zip(span.start as u32..) {
                self.record(next.head, Way { weight: way.weight + next.weight, arc, below });
            }
        }
        Ok(())
    }

    /// Lists the arcs from `node` down to one that is a jump from the end, and gives that one.
    fn descend(&self, mut node: u32, arcs: &mut Vec<u32>) -> u32 {
        loop {
            let Way { arc, below, .. } = self.ways[node as usize];
            if arc == NONE {
                return node;
            }
            arcs.push(arc);
            node = below;
        }
    }
}
