//! The jumps from one cell, a word at a time (Harabor and Grastien, "Improving Jump Point Search",
//! 2014).
//!
//! Of the many routes that tie across open ground, only the one that takes its diagonal steps
//! first is followed. That one turns only where a wall beside it ends, so a search needs just those
//! cells. A *sweep* runs diagonally and *scans* straight out from each cell on its way. With four
//! directions, sweeps run along columns and scan along rows.

use super::CellGraph;
use super::scans::{self, SURVEY};
use crate::grid::lattice::{At, CellId, Lattice};
use crate::grid::layer::STEPS;

/// In place of the straight step that reached a jump point: every direction is to be tried.
pub(in crate::grid) const ANY_WAY: usize = 4;
/// A goal that is in line with no cell.
const NOWHERE: [usize; 2] = [1 << 24; 2];

pub(in crate::grid) trait Visitor {
    /// A jump ends at `at`, a jump point or the goal, by the step with this number.
    fn reach(&mut self, at: [usize; 2], step: usize);

    /// A sweep has gone this much further.
    #[inline(always)]
    fn sweep(&mut self, _steps: usize) {}
}

pub(in crate::grid) struct Jumps<'a, V> {
    graph: &'a CellGraph<'a>,
    /// By rows, and by columns.
    lattices: [Lattice; 2],
    goal: [usize; 2],
    pub(in crate::grid) visitor: V,
}

impl<'a, V: Visitor> Jumps<'a, V> {
    pub(in crate::grid) fn new(graph: &'a CellGraph<'a>, goal: Option<At>, visitor: V) -> Self {
        let goal = goal.map_or(NOWHERE, |goal| goal.map(usize::from));
        Self { graph, lattices: [graph.lattice, graph.lattice.transposed()], goal, visitor }
    }

    /// Makes every jump from `at`, which was reached by the step with this number.
    #[inline(always)]
    pub(in crate::grid) fn expand(&mut self, at: [usize; 2], step: usize) {
        let is_squeezed = self.graph.layer.is_squeezed(self.lattices[0].id(at));
        match if is_squeezed { ANY_WAY } else { step } {
            0 => self.go_on::<0>(at),
            1 => self.go_on::<1>(at),
            2 => self.go_on::<2>(at),
            3 => self.go_on::<3>(at),
            _ => self.go_every_way(at[0], at[1]),
        }
    }

    #[inline(never)]
    fn go_every_way(&mut self, column: usize, row: usize) {
        for step in 0..if self.graph.diagonal { 8 } else { 4 } {
            self.go([column, row], step);
        }
    }

    /// Goes straight on, and round the end of a wall on either side.
    #[inline(always)]
    fn go_on<const STEP: usize>(&mut self, at: [usize; 2]) {
        self.go(at, STEP);
        self.go_round(at, STEP, if STEP < 2 { 2 } else { 0 });
        self.go_round(at, STEP, if STEP < 2 { 3 } else { 1 });
    }

    #[inline(always)]
    fn go_round(&mut self, at: [usize; 2], step: usize, side: usize) {
        if self.graph.wall_ends(self.lattices[0].id(at), step, side) {
            self.go(at, side);
            if self.graph.diagonal {
                self.go(at, between(step, side));
            }
        }
    }

    /// Sets off by the step with this number.
    #[inline(always)]
    fn go(&mut self, at: [usize; 2], step: usize) {
        match (step, self.graph.diagonal) {
            (0, _) => self.scan::<0>(at),
            (1, _) => self.scan::<1>(at),
            (2, true) => self.scan::<2>(at),
            (3, true) => self.scan::<3>(at),
            (2, false) => self.sweep::<2, 0, 1>(at[0], at[1]),
            (3, false) => self.sweep::<3, 0, 1>(at[0], at[1]),
            (4, _) => self.sweep::<4, 0, 2>(at[0], at[1]),
            (5, _) => self.sweep::<5, 1, 2>(at[0], at[1]),
            (6, _) => self.sweep::<6, 0, 3>(at[0], at[1]),
            _ => self.sweep::<7, 1, 3>(at[0], at[1]),
        }
    }

    /// Most scans find nothing, so a stretch is surveyed first, and only the others are followed.
    /// The cell comes as two numbers, which stay in registers where an array would not.
    fn sweep<const STEP: usize, const ONE: usize, const OTHER: usize>(
        &mut self,
        column: usize,
        row: usize,
    ) {
        let mut at = [column, row];
        let (layer, [x, y]) = (self.graph.layer, STEPS[STEP]);
        loop {
            let after = move |steps: usize| {
                [0, 1].map(|axis| at[axis].wrapping_add_signed(STEPS[STEP][axis] * steps as isize))
            };
            let survey = scans::survey::<STEP, ONE, OTHER>(layer, &self.lattices, at);
            self.visitor.sweep(survey.steps);
            for steps in scans::ones(survey.hits[0]) {
                let there = after(steps + 1);
                self.jump::<ONE>(there, self.steps_to_stop::<ONE>(there));
            }
            for steps in scans::ones(survey.hits[1]) {
                let there = after(steps + 1);
                self.jump::<OTHER>(there, self.steps_to_stop::<OTHER>(there));
            }
            // The survey knows nothing of the goal, which is in line with one cell at most.
            let ahead = |axis: usize| self.goal[axis] as isize - at[axis] as isize;
            let to_goal = if STEP < 4 { y * ahead(1) } else { (x * ahead(0)).min(y * ahead(1)) };
            if (to_goal as usize).wrapping_sub(1) < survey.steps {
                let there = after(to_goal as usize);
                self.look_for_goal(there[0], there[1]);
            }
            at = after(survey.steps + usize::from(survey.meets_squeeze));
            if survey.meets_squeeze {
                return self.visitor.reach(at, ANY_WAY);
            } else if survey.steps < SURVEY {
                return;
            }
        }
    }

    /// From a cell of a sweep that is in line with the goal.
    #[inline(never)]
    fn look_for_goal(&mut self, column: usize, row: usize) {
        use std::cmp::Ordering::{Equal, Greater, Less};
        match (self.goal[0].cmp(&column), self.goal[1].cmp(&row)) {
            (Equal, Equal) => self.visitor.reach(self.goal, ANY_WAY),
            (Greater, _) => self.scan::<0>([column, row]),
            (Less, _) => self.scan::<1>([column, row]),
            (_, Greater) => self.scan::<2>([column, row]),
            (_, Less) => self.scan::<3>([column, row]),
        }
    }

    #[inline(always)]
    fn scan<const STEP: usize>(&mut self, at: [usize; 2]) {
        let (axis, mut length) = (STEP / 2, self.steps_to_stop::<STEP>(at));
        if at[1 - axis] == self.goal[1 - axis] {
            let ahead = (self.goal[axis] as isize - at[axis] as isize) * STEPS[STEP][axis];
            length = if ahead > 0 { length.min(ahead as usize) } else { length };
        }
        let end = scans::advance::<STEP>(self.id_on_line::<STEP>(at), length);
        if scans::lines::<STEP>(self.graph.layer).free.get(end) {
            self.jump::<STEP>(at, length);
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
    fn jump<const STEP: usize>(&mut self, [x, y]: [usize; 2], length: usize) {
        let advance = |from| scans::advance::<STEP>(from, length);
        let there = if STEP < 2 { [advance(x), y] } else { [x, advance(y)] };
        self.visitor.reach(there, STEP);
    }
}

impl CellGraph<'_> {
    /// Whether a wall on that `side` has just ended, for one who has come to `cell` by `step`.
    #[inline(always)]
    fn wall_ends(&self, cell: CellId, step: usize, side: usize) -> bool {
        let (layer, offsets) = (self.layer, self.offsets());
        let beside = cell.wrapping_add_signed(offsets[side]);
        layer.is_free(beside) & !layer.is_free(beside.wrapping_add_signed(-offsets[step]))
    }

    /// Whether a scan by the straight `STEP` ends at `at`.
    #[inline(always)]
    pub(in crate::grid) fn ends_scan<const STEP: usize>(&self, [x, y]: At) -> bool {
        let lattice = &self.lattice;
        let cell =
            if STEP < 2 { lattice.id_at([x, y]) } else { lattice.transposed().id_at([y, x]) };
        scans::lines::<STEP>(self.layer).stops[STEP % 2].get(cell)
    }

    /// A bit for each step by which [`Jumps::expand`] sets off, in eight directions.
    pub(in crate::grid) fn departures(&self, cell: CellId, step: usize) -> u8 {
        if step == ANY_WAY {
            return u8::MAX;
        }
        let sides = if step < 2 { [2, 3] } else { [0, 1] }.into_iter();
        let open = sides.filter(|&side| self.wall_ends(cell, step, side));
        open.fold(1 << step, |steps, side| steps | 1 << side | 1 << between(step, side))
    }
}

/// The diagonal step between two straight ones.
#[inline(always)]
pub(in crate::grid) fn between(one: usize, other: usize) -> usize {
    4 + one.min(other) + 2 * (one.max(other) - 2)
}

/// Fills `bends` with the ends of the way by `points`, and the cells where it turns. `elbow` says where
/// the sweep from one point ends and the scan to the next begins.
#[inline]
pub(in crate::grid) fn bends_along(
    mut points: impl Iterator<Item = At>,
    elbow: impl Fn(At, At) -> At,
    bends: &mut Vec<At>,
) {
    let Some(mut last) = points.next() else { return };
    let mut heading = None;
    for point in points {
        for next in [elbow(last, point), point] {
            let direction = [0, 1].map(|axis| next[axis].cmp(&last[axis]));
            if next != last && heading.replace(direction) != Some(direction) {
                bends.push(last);
            }
            last = next;
        }
    }
    bends.push(last);
}
