//! Jump point search, a word at a time (Harabor and Grastien, "Improving Jump Point Search", 2014).
//!
//! Of the many routes that tie across open ground, only the one that takes its diagonal steps
//! first is followed. That one turns only where a wall beside it ends, so A* needs just those
//! cells. A *sweep* runs diagonally and *scans* straight out from each cell on its way. With four
//! directions, sweeps run along columns and scan along rows.

use super::visits::Visits;
use super::{DIAGONAL, Terrain};
use crate::grid::lattice::{CellId, Lattice};
use crate::grid::layer::{Lines, STEPS};
use crate::open_list::OpenList;
use crate::work::{Exhausted, Work};

#[derive(Clone, Copy)]
pub(super) struct JumpPoint {
    cost: f64,
    at: [u16; 2],
    parent: u32,
    /// The straight step by which it was reached, or `ANY_WAY`.
    step: u8,
}

/// In place of a step: every direction is to be tried from here.
const ANY_WAY: u8 = 8;

struct Search<'a> {
    terrain: &'a Terrain<'a>,
    /// By rows, and by columns.
    lattices: [Lattice; 2],
    goal: [usize; 2],
    visits: &'a mut Visits,
    open: &'a mut OpenList,
    points: &'a mut Vec<JumpPoint>,
    work: &'a mut Work,
    /// The jump point that is being expanded.
    parent: u32,
}

/// As [`Scratch::run`](super::Scratch::run).
pub(super) fn search(
    terrain: &Terrain,
    [start, goal]: [CellId; 2],
    (visits, open, points): (&mut Visits, &mut OpenList, &mut Vec<JumpPoint>),
    work: &mut Work,
    bends: &mut Vec<CellId>,
) -> bool {
    let lattice = terrain.lattice;
    open.clear();
    points.clear();
    points.push(JumpPoint {
        cost: 0.0,
        at: lattice.cell(start).map(|at| at as u16),
        parent: 0,
        step: ANY_WAY,
    });
    open.push(0.0, 0);
    let (lattices, goal) = ([lattice, lattice.transposed()], lattice.cell(goal));
    let mut search = Search { terrain, lattices, goal, visits, open, points, work, parent: 0 };
    let outcome = search.run();
    search.trace_back(outcome.as_ref().copied().unwrap_or_else(|_| search.nearest()), bends);
    outcome.is_ok()
}

impl Search<'_> {
    /// The goal's jump point.
    fn run(&mut self) -> Result<u32, Exhausted> {
        while let Some((_, number)) = self.open.pop() {
            let point = self.points[number as usize];
            let at = point.at.map(usize::from);
            if at == self.goal {
                return Ok(number);
            }
            if point.cost == self.visits.cost(self.lattices[0].id(at)) {
                self.work.close(self.lattices[0].number(at))?;
                self.parent = number;
                self.expand(at, point);
            }
        }
        Err(Exhausted)
    }

    #[inline]
    fn expand(&mut self, at: [usize; 2], JumpPoint { cost, step, .. }: JumpPoint) {
        let (layer, diagonal) = (self.terrain.layer, self.terrain.diagonal);
        let cell = self.lattices[0].id(at);
        if step == ANY_WAY || layer.squeezes.as_ref().is_some_and(|ends| ends.get(cell)) {
            (0..if diagonal { 8 } else { 4 }).for_each(|step| self.go(at, cost, step));
            return;
        }
        let (step, offsets) = (usize::from(step), self.terrain.offsets());
        self.go(at, cost, step);
        for side in if step < 2 { [2, 3] } else { [0, 1] } {
            let beside = cell.wrapping_add_signed(offsets[side]);
            if layer.is_free(beside) && !layer.is_free(beside.wrapping_add_signed(-offsets[step])) {
                self.go(at, cost, side);
                if diagonal {
                    self.go(at, cost, 4 + step.min(side) + 2 * (step.max(side) - 2));
                }
            }
        }
    }

    /// Sets off by the step with this number.
    #[inline]
    fn go(&mut self, at: [usize; 2], cost: f64, step: usize) {
        match (step, self.terrain.diagonal) {
            (0, _) => self.scan::<0>(at, cost),
            (1, _) => self.scan::<1>(at, cost),
            (2, true) => self.scan::<2>(at, cost),
            (3, true) => self.scan::<3>(at, cost),
            (2, false) => self.sweep::<2, 0, 1>(at, cost),
            (3, false) => self.sweep::<3, 0, 1>(at, cost),
            (4, _) => self.sweep::<4, 0, 2>(at, cost),
            (5, _) => self.sweep::<5, 1, 2>(at, cost),
            (6, _) => self.sweep::<6, 0, 3>(at, cost),
            _ => self.sweep::<7, 1, 3>(at, cost),
        }
    }

    fn sweep<const STEP: usize, const ONE: usize, const OTHER: usize>(
        &mut self,
        mut at: [usize; 2],
        mut cost: f64,
    ) {
        let (layer, stride) = (self.terrain.layer, self.lattices[0].stride);
        let [x, y] = STEPS[STEP];
        let to_corner = usize::from(x > 0) + usize::from(y > 0) * stride;
        let mut cell = self.lattices[0].id(at);
        loop {
            let has_room = STEP < 4 || layer.corners.get(cell + to_corner);
            cell = cell.wrapping_add_signed(x + y * stride as isize);
            if !(has_room & layer.is_free(cell)) {
                return;
            }
            at = [at[0].wrapping_add_signed(x), at[1].wrapping_add_signed(y)];
            cost += if STEP < 4 { 1.0 } else { DIAGONAL };
            if at == self.goal || layer.squeezes.as_ref().is_some_and(|ends| ends.get(cell)) {
                return self.offer(at, cost, ANY_WAY);
            }
            self.scan::<ONE>(at, cost);
            self.scan::<OTHER>(at, cost);
        }
    }

    #[inline(always)]
    fn scan<const STEP: usize>(&mut self, at: [usize; 2], cost: f64) {
        let (axis, is_forward) = (STEP / 2, STEP.is_multiple_of(2));
        let lines = if axis == 0 { &self.terrain.layer.rows } else { &self.terrain.layer.columns };
        let cell = self.lattices[axis].id([at[axis], at[1 - axis]]);
        let mut length = steps_to_stop(lines, cell, is_forward);
        let (from, to) =
            if is_forward { (at[axis], self.goal[axis]) } else { (self.goal[axis], at[axis]) };
        if at[1 - axis] == self.goal[1 - axis] && from < to {
            length = length.min(to - from);
        }
        let advance =
            |from: usize| if is_forward { from + length } else { from.wrapping_sub(length) };
        if lines.free.get(advance(cell)) {
            let mut there = at;
            there[axis] = advance(at[axis]);
            self.offer(there, cost + f64::from(length as u32), STEP as u8);
        }
    }

    #[inline]
    fn offer(&mut self, at: [usize; 2], cost: f64, step: u8) {
        let cell = self.lattices[0].id(at);
        if cost < self.visits.cost(cell) {
            self.visits.set_cost(cell, cost);
            self.open.push(cost + self.terrain.distance(at, self.goal), self.points.len() as u32);
            self.points.push(JumpPoint {
                cost,
                at: at.map(|at| at as u16),
                parent: self.parent,
                step,
            });
            self.work.open(self.lattices[0].number(at));
        }
    }

    fn nearest(&self) -> u32 {
        let distances = self
            .points
            .iter()
            .map(|point| self.terrain.distance(point.at.map(usize::from), self.goal));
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
        if !self.terrain.diagonal {
            return [from[0], to[1]];
        }
        let steps = from[0].abs_diff(to[0]).min(from[1].abs_diff(to[1]));
        [0, 1]
            .map(|axis| if to[axis] > from[axis] { from[axis] + steps } else { from[axis] - steps })
    }
}

/// How far it is from `cell` to the next cell where a scan ends.
#[inline(always)]
fn steps_to_stop(lines: &Lines, cell: CellId, is_forward: bool) -> usize {
    let mut passed = 0;
    loop {
        let clear = if is_forward {
            lines.stops[0].window(cell + passed + 1).trailing_zeros()
        } else {
            lines.stops[1].window(cell - passed - 64).leading_zeros()
        };
        passed += clear as usize;
        if clear < 64 {
            return passed + 1;
        }
    }
}
