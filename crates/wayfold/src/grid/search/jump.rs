//! Jump point search: A* over the cells that [`Jumps`] reach (Harabor and Grastien, 2011).
//!
//! Invariant: the estimate is the [`Weight`] of the lightest way if nothing were blocked, ties
//! included. So a cell is expanded once, by its lightest way, and that is the route returned.

use super::CellGraph;
use super::jump_queue::JumpQueue;
use super::jumps::{self, ANY_WAY, Jumps, Visitor};
use super::visits::Visits;
use super::weight::{self, STRAIGHT, Weight};
use crate::base::work::{Exhausted, Work};
use crate::grid::lattice::{At, CellId};

#[derive(Default)]
pub(super) struct Scratch {
    open: JumpQueue,
    points: Vec<JumpPoint>,
    route: Vec<At>,
}

/// A cluttered map has one for every few cells, so it is packed.
#[derive(Clone, Copy)]
#[repr(C, packed(4))]
struct JumpPoint {
    weight: Weight,
    at: At,
    /// Its parent's number, above the three bits of the step that reached it.
    origin: u32,
}

struct Search<'a> {
    graph: &'a CellGraph<'a>,
    goal: At,
    visits: &'a mut Visits,
    open: &'a mut JumpQueue,
    points: &'a mut Vec<JumpPoint>,
    work: &'a mut Work,
    /// The jump point that is being expanded, and its number.
    parent: (JumpPoint, u32),
}

/// As [`Scratch::run`](super::Scratch::run).
pub(super) async fn search(
    graph: &CellGraph<'_>,
    ends: [CellId; 2],
    (visits, Scratch { open, points, route }): (&mut Visits, &mut Scratch),
    work: &mut Work,
    bends: &mut Vec<At>,
) -> Result<bool, Exhausted> {
    let lattice = graph.lattice;
    let [start, goal] = ends.map(|end| lattice.at(end));
    let direct = graph.weight(start, goal);
    // Ties are counted from that of the direct way, which keeps the keys far from wrapping.
    let weight = Weight { length: 0, tie: -direct.tie };
    let first = JumpPoint { weight, at: start, origin: ANY_WAY as u32 };
    visits.set_number(ends[0], 0);
    points.clear();
    points.push(first);
    open.begin(direct.length, lattice.columns + lattice.rows);
    let search = Search { graph, goal, visits, open, points, work, parent: (first, 0) };
    let mut jumps = Jumps::new(graph, Some(goal), search);
    let found = loop {
        match run(&mut jumps).transpose() {
            Some(found) => break found,
            None => jumps.visitor.work.rest().await,
        }
    };
    let mut last = match found {
        Ok(true) => Some(visits.number(ends[1])),
        Ok(false) => None,
        Err(Exhausted) => {
            (0..points.len() as u32).min_by_key(|&it| graph.length(points[it as usize].at, goal))
        }
    };
    route.clear();
    while let Some(point) = last.map(|number| points[number as usize]) {
        route.push(point.at);
        last = (point.at != start).then_some(point.origin >> 3);
    }
    let elbow =
        |from: At, to: At| if graph.diagonal { weight::elbow(from, to) } else { [from[0], to[1]] };
    jumps::bends_along(route.iter().rev().copied(), elbow, bends);
    visits.wipe(points.iter().map(|point| lattice.id_at(point.at)));
    found
}

/// Whether the goal was reached; `None` if the slice ended first.
#[inline(never)]
fn run(jumps: &mut Jumps<Search>) -> Result<Option<bool>, Exhausted> {
    loop {
        let Search { graph, goal, visits, open, points, work, parent } = &mut jumps.visitor;
        let key = |number: u32| {
            let JumpPoint { weight, at, .. } = points[number as usize];
            weight + graph.weight(at, *goal)
        };
        let Some(number) = open.pop(key) else { return Ok(Some(false)) };
        let point = points[number as usize];
        let at = point.at.map(usize::from);
        if visits.number(graph.lattice.id(at)) != number {
            continue;
        } else if point.at == *goal {
            return Ok(Some(true));
        }
        work.close(graph.lattice.number(at))?;
        *parent = (point, number);
        jumps.expand(at, point.origin as usize % 8);
        if jumps.visitor.work.is_due() {
            return Ok(None);
        }
    }
}

impl Visitor for Search<'_> {
    #[inline(always)]
    fn reach(&mut self, place: [usize; 2], step: usize) {
        let (graph, (parent, number)) = (self.graph, self.parent);
        let (at, cell) = (place.map(|at| at as u16), graph.lattice.id(place));
        let known = self.points.get(self.visits.number(cell) as usize);
        let known = known.map_or(Weight::NO_WAY, |known| known.weight);
        if parent.weight.length + graph.length(parent.at, at) > known.length {
            return;
        }
        let weight = parent.weight + graph.weight(parent.at, at);
        if weight.beats(known) {
            self.visits.set_number(cell, self.points.len() as u32);
            self.open.push(weight.length + graph.length(at, self.goal));
            self.points.push(JumpPoint { weight, at, origin: number << 3 | step as u32 });
            self.work.open(graph.lattice.number(place));
        }
    }
}

impl CellGraph<'_> {
    /// Of the shortest way between two cells if nothing were blocked.
    #[inline(always)]
    fn length(&self, from: At, to: At) -> u64 {
        let side = |axis: usize| u64::from(from[axis].abs_diff(to[axis]));
        if self.diagonal { weight::length(from, to) } else { STRAIGHT * (side(0) + side(1)) }
    }

    /// No index serves four directions, so there any of the shortest routes will do.
    #[inline(always)]
    fn weight(&self, from: At, to: At) -> Weight {
        if self.diagonal {
            Weight::between(from, to)
        } else {
            Weight { length: self.length(from, to), tie: 0 }
        }
    }
}
