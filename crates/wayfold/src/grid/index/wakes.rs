//! Joining a goal to the graph of jump points.
//!
//! A goal cannot jump backward. So each cell keeps the *wake* of the jumps that pass it, and each line
//! of cells a list of the nodes that set off along it. A jump to the goal ends along the goal's row or
//! column, where the wakes show which diagonals to look up.

use super::points::Points;
use crate::base::sort::Sort;
use crate::grid::lattice::{At, CellId, Lattice};
use crate::grid::layer::STEPS;
use crate::grid::search::jumps::between;
use crate::grid::search::{CellGraph, ones};

/// The cells that a node's jumps pass along one line, by their places on it.
#[derive(Clone, Copy)]
struct Ray {
    from: u16,
    to: u16,
    rank: u32,
}

pub(super) struct Wakes {
    /// By cell: a bit for each step by which a jump from some node enters it.
    cells: Vec<u8>,
    /// By line: where its rays begin; and where the last end.
    firsts: Vec<u32>,
    /// Each line's are sorted by `from`. None ends before an earlier one.
    rays: Vec<Ray>,
}

/// The line through `at` in the direction of `step`, and a place on it that rises with each step.
#[inline(always)]
fn line_of(lattice: &Lattice, at @ [x, y]: At, step: usize) -> (usize, u16) {
    let [across, along] = at.map(usize::from);
    let line = match step {
        0 | 1 => along,
        2 | 3 => across,
        4 | 7 => across + lattice.rows - along,
        _ => across + along,
    };
    let (place, heading) = if step / 2 == 1 { (y, STEPS[step][1]) } else { (x, STEPS[step][0]) };
    (step * (lattice.columns + lattice.rows) + line, if heading > 0 { place } else { !place })
}

impl Wakes {
    /// `points` must have their ranks.
    pub(super) fn new(graph: &CellGraph, points: &Points) -> Self {
        let lattice = &graph.lattice;
        let mut starts = Vec::new();
        for node in &points.nodes {
            for step in ones(graph.departures(lattice.id_at(node.at), node.step.into()).into()) {
                let (line, from) = line_of(lattice, node.at, step);
                starts.push((line as u32, from, node.rank, node.at, step as u8));
            }
        }
        starts.arrange_by_unique_key(|&(line, from, rank, ..)| (line, from, rank));
        let firsts = vec![0; STEPS.len() * (lattice.columns + lattice.rows) + 1];
        let mut wakes = Self { cells: vec![0; lattice.len()], firsts, rays: Vec::new() };
        // From the far end of each line, so that a ray that catches up with the next ends where that does.
        let mut next: Option<(u32, Ray)> = None;
        for &(line, from, rank, at, step) in starts.iter().rev() {
            let ahead = next.filter(|next| next.0 == line).map(|next| next.1);
            let gap = ahead.map_or(u16::MAX, |ray| ray.from - from);
            let steps = wakes.mark((graph, points), lattice.id_at(at), step.into(), gap);
            let to = steps.map_or(ahead.map_or(u16::MAX, |ray| ray.to), |steps| from + steps);
            next = Some((line, Ray { from, to, rank }));
            wakes.rays.push(Ray { from, to, rank });
            wakes.firsts[line as usize + 1] += 1;
        }
        wakes.rays.reverse();
        (1..wakes.firsts.len()).for_each(|line| wakes.firsts[line] += wakes.firsts[line - 1]);
        wakes
    }

    /// Leaves the wake of `most` steps from `cell`, and of the scans beside them. If the jumps end by
    /// then, gives how far they got.
    fn mark(
        &mut self,
        (graph, points): (&CellGraph, &Points),
        mut cell: CellId,
        step: usize,
        most: u16,
    ) -> Option<u16> {
        for steps in 0..most {
            if !graph.can_step(cell, step) {
                return Some(steps);
            }
            cell = cell.wrapping_add_signed(graph.offsets()[step]);
            self.cells[cell] |= 1 << step;
            if points.node(cell, step).is_some() {
                return Some(steps + 1);
            }
            if let Some(diagonal) = step.checked_sub(4) {
                self.mark_scan((graph, points), cell, diagonal % 2);
                self.mark_scan((graph, points), cell, 2 + diagonal / 2);
            }
        }
        None
    }

    /// It stops at an older wake, which goes on to the same end.
    fn mark_scan(&mut self, (graph, points): (&CellGraph, &Points), mut cell: CellId, step: usize) {
        loop {
            cell = cell.wrapping_add_signed(graph.offsets()[step]);
            if !graph.layer.is_free(cell) || self.enters(cell, step) {
                return;
            }
            self.cells[cell] |= 1 << step;
            if points.node(cell, step).is_some() {
                return;
            }
        }
    }

    #[inline(always)]
    fn enters(&self, cell: CellId, step: usize) -> bool {
        self.cells[cell] >> step & 1 != 0
    }

    /// Appends the rank and the cell of each node that has a jump to `goal`.
    pub(super) fn leading_to(&self, graph: &CellGraph, goal: At, found: &mut Vec<(u32, At)>) {
        let (lattice, cell) = (&graph.lattice, graph.lattice.id_at(goal));
        ones(self.cells[cell].into()).for_each(|step| self.look_up(lattice, goal, step, found));
        self.follow::<0>(graph, goal, found);
        self.follow::<1>(graph, goal, found);
        self.follow::<2>(graph, goal, found);
        self.follow::<3>(graph, goal, found);
    }

    /// Goes back along the scans that reach `at` by `STEP`, to the sweeps that they set off from.
    #[inline(always)]
    fn follow<const STEP: usize>(&self, graph: &CellGraph, mut at: At, found: &mut Vec<(u32, At)>) {
        let lattice = &graph.lattice;
        let mut is_in_wake = self.enters(lattice.id_at(at), STEP);
        while is_in_wake {
            at = back(at, STEP, 1);
            for side in if STEP < 2 { [2, 3] } else { [0, 1] } {
                if self.enters(lattice.id_at(at), between(STEP, side)) {
                    self.look_up(lattice, at, between(STEP, side), found);
                }
            }
            is_in_wake = self.enters(lattice.id_at(at), STEP) && !graph.ends_scan::<STEP>(at);
        }
    }

    /// Appends the nodes whose rays enter `at` by `step`.
    #[inline(always)]
    fn look_up(&self, lattice: &Lattice, at: At, step: usize, found: &mut Vec<(u32, At)>) {
        let (line, place) = line_of(lattice, at, step);
        let rays = &self.rays[self.firsts[line] as usize..self.firsts[line + 1] as usize];
        let behind = rays[..rays.partition_point(|ray| ray.from < place)].iter().rev();
        for ray in behind.take_while(|ray| ray.to >= place) {
            found.push((ray.rank, back(at, step, place - ray.from)));
        }
    }

    pub(super) fn bytes(&self) -> usize {
        self.cells.len() + size_of_val(&self.firsts[..]) + size_of_val(&self.rays[..])
    }
}

#[inline(always)]
fn back(at: At, step: usize, steps: u16) -> At {
    [0, 1].map(|axis| (at[axis] as isize - STEPS[step][axis] * steps as isize) as u16)
}
