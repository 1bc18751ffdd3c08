//! What a search knows of each cell, in under ten bytes a cell.
//!
//! A generation stamp would not fit in that. Instead the next search wipes just the blocks of cells
//! that this one touched, which costs less than touching them did.

use super::CellGraph;
use crate::grid::lattice::{At, CellId, Lattice};

/// A cache line of costs.
const BLOCK: usize = 8;
/// Set in a cell's mark once it has been expanded at its present cost.
const CLOSED: u8 = 0x80;

#[derive(Default)]
pub(super) struct Visits {
    /// Infinite where the search has not been.
    costs: Vec<f64>,
    /// The step by which each cell was reached, and `CLOSED`.
    marks: Vec<u8>,
    is_touched: Vec<bool>,
    touched: Vec<u32>,
}

impl Visits {
    pub(super) fn clear(&mut self, lattice: &Lattice) {
        for block in self.touched.drain(..).map(|block| block as usize) {
            self.costs[block * BLOCK..][..BLOCK].fill(f64::INFINITY);
            self.is_touched[block] = false;
        }
        let blocks = lattice.len().div_ceil(BLOCK);
        if self.is_touched.len() < blocks {
            // Freed first, so that the old tables and the new are never held together.
            *self = Self::default();
            self.costs = vec![f64::INFINITY; blocks * BLOCK];
            (self.marks, self.is_touched) = (vec![0; blocks * BLOCK], vec![false; blocks]);
        }
    }

    #[inline(always)]
    pub(super) fn cost(&self, cell: CellId) -> f64 {
        self.costs[cell]
    }

    /// Records that `cell` is reached at `cost` by the step with this number, and opens it.
    #[inline(always)]
    pub(super) fn reach(&mut self, cell: CellId, cost: f64, step: usize) {
        (self.costs[cell], self.marks[cell]) = (cost, step as u8);
        if !std::mem::replace(&mut self.is_touched[cell / BLOCK], true) {
            self.touched.push((cell / BLOCK) as u32);
        }
    }

    /// Keeps a number in place of the cost, for a search that has a list of its cells, and will
    /// [`wipe`](Self::wipe) them itself.
    #[inline(always)]
    pub(super) fn set_number(&mut self, cell: CellId, number: u32) {
        self.costs[cell] = f64::from_bits(u64::from(number) + 1);
    }

    /// `u32::MAX` if the cell has none.
    #[inline(always)]
    pub(super) fn number(&self, cell: CellId) -> u32 {
        (self.costs[cell].to_bits() as u32).wrapping_sub(1)
    }

    pub(super) fn wipe(&mut self, cells: impl Iterator<Item = CellId>) {
        cells.for_each(|cell| self.costs[cell] = f64::INFINITY);
    }

    /// Closes `cell`, and says whether it was open.
    #[inline(always)]
    pub(super) fn close(&mut self, cell: CellId) -> bool {
        let mark = self.marks[cell];
        self.marks[cell] = mark | CLOSED;
        mark & CLOSED == 0
    }

    #[inline]
    pub(super) fn step_to(&self, cell: CellId) -> usize {
        usize::from(self.marks[cell] & 7)
    }

    /// The cell nearest to `goal` that the search has reached.
    pub(super) fn nearest(&self, graph: &CellGraph, goal: CellId) -> CellId {
        let lattice = &graph.lattice;
        let cells = self
            .touched
            .iter()
            .flat_map(|&block| (0..BLOCK).map(move |at| block as usize * BLOCK + at));
        let distance =
            |cell| (lattice.centre(cell) - lattice.centre(goal)).length_squared().to_bits();
        cells
            .filter(|&cell| self.cost(cell).is_finite())
            .min_by_key(|&cell| (distance(cell), cell))
            .unwrap_or(goal)
    }

    /// Fills `bends` with the ends of the way from `start` to `last`, and the cells where it turns.
    pub(super) fn trace_back(
        &self,
        graph: &CellGraph,
        [start, mut last]: [CellId; 2],
        bends: &mut Vec<At>,
    ) {
        let (offsets, mut heading) = (graph.offsets(), None);
        while last != start {
            let step = self.step_to(last);
            if heading.replace(step) != Some(step) {
                bends.push(graph.lattice.at(last));
            }
            last = last.wrapping_add_signed(-offsets[step]);
        }
        bends.push(graph.lattice.at(start));
        bends.reverse();
    }
}
