//! Jump point search, a word at a time (Harabor and Grastien, "Improving Jump Point Search", 2014).
//!
//! Of the many routes that tie across open ground, only the one that takes its diagonal steps
//! first is followed. That one turns only where a wall beside it ends, so A* needs just those
//! cells. A *sweep* runs diagonally and *scans* straight out from each cell on its way. With four
//! directions, sweeps run along columns and scan along rows.
//!
//! As in `best_first.rs`, the queue is only roughly in order, and a cheaper way opens a cell again.

use super::queues::Chains;
use super::scans::{self, SURVEY};
use super::visits::Visits;
use super::{CellGraph, DIAGONAL};
use crate::base::work::{Exhausted, Work};
use crate::grid::lattice::{CellId, Lattice};
use crate::grid::layer::STEPS;

/// A cluttered map has one for every few cells, so its cost and step are kept in [`Visits`] alone.
#[derive(Clone, Copy)]
pub(super) struct JumpPoint {
    at: [u16; 2],
    parent: u32,
}

/// In place of the straight step that reached a jump point: every direction is to be tried.
const ANY_WAY: usize = 4;

struct Search<'a> {
    graph: &'a CellGraph<'a>,
    /// By rows, and by columns.
    lattices: [Lattice; 2],
    goal: [usize; 2],
    visits: &'a mut Visits,
    open: &'a mut Chains,
    points: &'a mut Vec<JumpPoint>,
    work: &'a mut Work,
    /// The jump point that is being expanded.
    parent: u32,
    /// The goal's jump point, and its cost.
    found: Option<(u32, f64)>,
}

/// As [`Scratch::run`](super::Scratch::run).
pub(super) async fn search(
    graph: &CellGraph<'_>,
    [start, goal]: [CellId; 2],
    (visits, open, points): (&mut Visits, &mut Chains, &mut Vec<JumpPoint>),
    work: &mut Work,
    bends: &mut Vec<CellId>,
) -> Result<bool, Exhausted> {
    let lattice = graph.lattice;
    visits.set(start, 0.0, ANY_WAY);
    points.clear();
    let (start, goal) = (lattice.cell(start), lattice.cell(goal));
    points.push(JumpPoint { at: start.map(|at| at as u16), parent: 0 });
    open.begin(graph.distance(start, goal), lattice.columns + lattice.rows);
    let lattices = [lattice, lattice.transposed()];
    let mut search =
        Search { graph, lattices, goal, visits, open, points, work, parent: 0, found: None };
    let mut progress = search.run();
    while let Ok(false) = progress {
        search.work.rest().await;
        progress = search.run();
    }
    let last = if progress.is_ok() { search.found.map(|it| it.0) } else { Some(search.nearest()) };
    if let Some(last) = last {
        search.trace_back(last, bends);
    }
    visits.wipe(points.iter().map(|point| lattice.id(point.at.map(usize::from))));
    progress.map(|_| last.is_some())
}

impl Search<'_> {
    #[inline(never)]
    fn run(&mut self) -> Result<bool, Exhausted> {
        let mut least = self.found.map_or(f64::INFINITY, |(_, cost)| cost);
        while let Some((_, number)) = self.open.pop().filter(|&(floor, _)| floor < least) {
            let at = self.points[number as usize].at.map(usize::from);
            let cell = self.lattices[0].id(at);
            // Of a cell's jump points, the newest is the cheapest, and leaves the queue first.
            if !self.visits.close(cell) {
                continue;
            }
            let cost = self.visits.cost(cell);
            if cell == self.lattices[0].id(self.goal) {
                (self.found, least) = (Some((number, cost)), cost);
            } else if least == f64::INFINITY || cost + self.graph.distance(at, self.goal) < least {
                self.work.close(self.lattices[0].number(at))?;
                self.parent = number;
                self.expand(at, cost, self.visits.step_to(cell));
                if self.work.is_due() {
                    return Ok(false);
                }
            }
        }
        Ok(true)
    }

    #[inline(always)]
    fn expand(&mut self, at: [usize; 2], cost: f64, step: usize) {
        let squeezes = self.graph.layer.squeezes.as_ref();
        let is_squeezed = squeezes.is_some_and(|ends| ends.get(self.lattices[0].id(at)));
        match if is_squeezed { ANY_WAY } else { step } {
            0 => self.go_on::<0>(at, cost),
            1 => self.go_on::<1>(at, cost),
            2 => self.go_on::<2>(at, cost),
            3 => self.go_on::<3>(at, cost),
            _ => self.go_every_way(at[0], at[1], cost),
        }
    }

    #[inline(never)]
    fn go_every_way(&mut self, column: usize, row: usize, cost: f64) {
        for step in 0..if self.graph.diagonal { 8 } else { 4 } {
            self.go([column, row], cost, step);
        }
    }

    /// Goes straight on, and round the end of a wall on either side.
    #[inline(always)]
    fn go_on<const STEP: usize>(&mut self, at: [usize; 2], cost: f64) {
        self.go(at, cost, STEP);
        self.go_round(at, cost, STEP, if STEP < 2 { 2 } else { 0 });
        self.go_round(at, cost, STEP, if STEP < 2 { 3 } else { 1 });
    }

    #[inline(always)]
    fn go_round(&mut self, at: [usize; 2], cost: f64, step: usize, side: usize) {
        let (layer, offsets) = (self.graph.layer, self.graph.offsets());
        let beside = self.lattices[0].id(at).wrapping_add_signed(offsets[side]);
        if layer.is_free(beside) & !layer.is_free(beside.wrapping_add_signed(-offsets[step])) {
            self.go(at, cost, side);
            if self.graph.diagonal {
                self.go(at, cost, 4 + step.min(side) + 2 * (step.max(side) - 2));
            }
        }
    }

    /// Sets off by the step with this number.
    #[inline(always)]
    fn go(&mut self, at: [usize; 2], cost: f64, step: usize) {
        match (step, self.graph.diagonal) {
            (0, _) => self.scan::<0>(at, cost),
            (1, _) => self.scan::<1>(at, cost),
            (2, true) => self.scan::<2>(at, cost),
            (3, true) => self.scan::<3>(at, cost),
            (2, false) => self.sweep::<2, 0, 1>(at[0], at[1], cost),
            (3, false) => self.sweep::<3, 0, 1>(at[0], at[1], cost),
            (4, _) => self.sweep::<4, 0, 2>(at[0], at[1], cost),
            (5, _) => self.sweep::<5, 1, 2>(at[0], at[1], cost),
            (6, _) => self.sweep::<6, 0, 3>(at[0], at[1], cost),
            _ => self.sweep::<7, 1, 3>(at[0], at[1], cost),
        }
    }

    /// Most scans find nothing, so a stretch is surveyed first, and only the others are followed.
    /// The cell comes as two numbers, which stay in registers where an array would not.
    fn sweep<const STEP: usize, const ONE: usize, const OTHER: usize>(
        &mut self,
        column: usize,
        row: usize,
        mut cost: f64,
    ) {
        let mut at = [column, row];
        let (layer, [x, y]) = (self.graph.layer, STEPS[STEP]);
        loop {
            let after = move |steps: usize| {
                let there = [0, 1]
                    .map(|axis| at[axis].wrapping_add_signed(STEPS[STEP][axis] * steps as isize));
                (there, cost + f64::from(steps as u32) * if STEP < 4 { 1.0 } else { DIAGONAL })
            };
            let survey = scans::survey::<STEP, ONE, OTHER>(layer, &self.lattices, at);
            for steps in scans::ones(survey.hits[0]) {
                let (there, cost) = after(steps + 1);
                self.jump::<ONE>(there, cost, self.steps_to_stop::<ONE>(there));
            }
            for steps in scans::ones(survey.hits[1]) {
                let (there, cost) = after(steps + 1);
                self.jump::<OTHER>(there, cost, self.steps_to_stop::<OTHER>(there));
            }
            // The survey knows nothing of the goal, which is in line with one cell at most.
            let ahead = |axis: usize| self.goal[axis] as isize - at[axis] as isize;
            let to_goal = if STEP < 4 { y * ahead(1) } else { (x * ahead(0)).min(y * ahead(1)) };
            if (to_goal as usize).wrapping_sub(1) < survey.steps {
                let (there, cost) = after(to_goal as usize);
                self.look_for_goal(there[0], there[1], cost);
            }
            (at, cost) = after(survey.steps + usize::from(survey.meets_squeeze));
            if survey.meets_squeeze {
                return self.offer(at, cost, ANY_WAY);
            } else if survey.steps < SURVEY {
                return;
            }
        }
    }

    /// From a cell of a sweep that is in line with the goal.
    #[inline(never)]
    fn look_for_goal(&mut self, column: usize, row: usize, cost: f64) {
        use std::cmp::Ordering::{Equal, Greater, Less};
        match (self.goal[0].cmp(&column), self.goal[1].cmp(&row)) {
            (Equal, Equal) => self.offer(self.goal, cost, ANY_WAY),
            (Greater, _) => self.scan::<0>([column, row], cost),
            (Less, _) => self.scan::<1>([column, row], cost),
            (_, Greater) => self.scan::<2>([column, row], cost),
            (_, Less) => self.scan::<3>([column, row], cost),
        }
    }

    #[inline(always)]
    fn scan<const STEP: usize>(&mut self, at: [usize; 2], cost: f64) {
        let (axis, mut length) = (STEP / 2, self.steps_to_stop::<STEP>(at));
        if at[1 - axis] == self.goal[1 - axis] {
            let ahead = (self.goal[axis] as isize - at[axis] as isize) * STEPS[STEP][axis];
            length = if ahead > 0 { length.min(ahead as usize) } else { length };
        }
        let end = scans::advance::<STEP>(self.id_on_line::<STEP>(at), length);
        if scans::lines::<STEP>(self.graph.layer).free.get(end) {
            self.jump::<STEP>(at, cost, length);
        }
    }

    #[inline(always)]
    fn id_on_line<const STEP: usize>(&self, [x, y]: [usize; 2]) -> CellId {
        self.lattices[STEP / 2].id(if STEP < 2 { [x, y] } else { [y, x] })
    }

    #[inline(always)]
    fn steps_to_stop<const STEP: usize>(&self, at: [usize; 2]) -> usize {
        let lines = scans::lines::<STEP>(self.graph.layer);
        scans::steps_to_stop::<STEP>(lines, self.id_on_line::<STEP>(at))
    }

    #[inline(always)]
    fn jump<const STEP: usize>(&mut self, [x, y]: [usize; 2], cost: f64, length: usize) {
        let advance = |from| scans::advance::<STEP>(from, length);
        let there = if STEP < 2 { [advance(x), y] } else { [x, advance(y)] };
        self.offer(there, cost + f64::from(length as u32), STEP);
    }

    #[inline(always)]
    fn offer(&mut self, at: [usize; 2], cost: f64, step: usize) {
        let cell = self.lattices[0].id(at);
        if cost < self.visits.cost(cell) {
            self.visits.set(cell, cost, step);
            self.open.push(cost + self.graph.distance(at, self.goal));
            self.points.push(JumpPoint { at: at.map(|at| at as u16), parent: self.parent });
            self.work.open(self.lattices[0].number(at));
        }
    }

    fn nearest(&self) -> u32 {
        let distances = self
            .points
            .iter()
            .map(|point| self.graph.distance(point.at.map(usize::from), self.goal));
        distances.zip(0..).min_by(|a, b| a.0.total_cmp(&b.0)).map_or(0, |(_, number)| number)
    }

    fn trace_back(&self, mut number: u32, bends: &mut Vec<CellId>) {
        let lattice = &self.lattices[0];
        let place = |number: u32| self.points[number as usize].at.map(usize::from);
        let (mut last, mut heading) = (place(number), None);
        while number != 0 {
            number = self.points[number as usize].parent;
            for next in [self.elbow(place(number), last), place(number)] {
                let direction = [0, 1].map(|axis| next[axis].cmp(&last[axis]));
                if next != last && heading.replace(direction) != Some(direction) {
                    bends.push(lattice.id(last));
                }
                last = next;
            }
        }
        bends.push(lattice.id(last));
        bends.reverse();
    }

    /// Where the sweep from one jump point ends and the scan to the next begins.
    fn elbow(&self, from: [usize; 2], to: [usize; 2]) -> [usize; 2] {
        if !self.graph.diagonal {
            return [from[0], to[1]];
        }
        let steps = from[0].abs_diff(to[0]).min(from[1].abs_diff(to[1]));
        [0, 1]
            .map(|axis| if to[axis] > from[axis] { from[axis] + steps } else { from[axis] - steps })
    }
}
