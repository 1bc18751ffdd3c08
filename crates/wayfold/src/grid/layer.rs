//! A grid as an agent of one size finds it: where it can stand, step and get to.

use std::sync::Arc;

use super::bits::Bits;
use super::clearance;
use super::islands::Labels;
use super::lattice::{CellId, Lattice};

/// The eight steps, as a change of column and of row: four straight, then four diagonal.
pub(super) const STEPS: [[isize; 2]; 8] =
    [[1, 0], [-1, 0], [0, 1], [0, -1], [1, 1], [-1, 1], [1, -1], [-1, -1]];

#[derive(Clone)]
pub(super) struct Layer {
    pub(super) rows: Lines,
    /// The same cells on the transposed lattice.
    pub(super) columns: Lines,
    /// The cells whose low corner a diagonal step may pass.
    pub(super) corners: Bits,
    /// The ends of those diagonal steps that have room themselves, though the agent could not
    /// stand in both cells beside them. Jump point search cannot reason about these, so it stops.
    pub(super) squeezes: Option<Bits>,
    pub(super) labels: Arc<Labels>,
}

/// The cells along one axis, for scanning.
#[derive(Clone)]
pub(super) struct Lines {
    pub(super) free: Bits,
    /// Going up the line, and going down it: the cells where a scan ends, because they are blocked
    /// or because a wall beside the line has just ended.
    pub(super) stops: [Bits; 2],
}

impl Layer {
    pub(super) fn of_free_cells(lattice: &Lattice, free: Bits) -> Self {
        let corners = surrounded_corners(lattice, &free);
        Self::new(lattice, free, corners, [].into_iter())
    }

    /// This layer, which is of the free cells, for an agent that has `needed` clearance.
    pub(super) fn shrunk(&self, lattice: &Lattice, needed: u64, diagonal: bool) -> Self {
        let free = clearance::of_centres(lattice, &self.rows.free, needed);
        let plain = surrounded_corners(lattice, &free);
        if !diagonal {
            return Self::new(lattice, free, plain, [].into_iter());
        }
        let corners = clearance::of_corners(lattice, &self.corners, needed);
        let tight =
            plain.derive(|first| corners.window_anywhere(first) & !plain.window_anywhere(first));
        let above = |corner: CellId| corner - lattice.stride;
        let crossings = tight.ones().flat_map(|at| [[at, above(at) - 1], [at - 1, above(at)]]);
        let squeezes: Vec<_> =
            crossings.filter(|ends| ends.iter().all(|&end| free.get(end))).collect();
        Self::new(lattice, free, corners, squeezes.into_iter())
    }

    fn new(
        lattice: &Lattice,
        free: Bits,
        corners: Bits,
        steps: impl ExactSizeIterator<Item = [CellId; 2]> + Clone,
    ) -> Self {
        let squeezes = (steps.len() > 0).then(|| {
            let mut ends = Bits::empty(lattice);
            steps.clone().flatten().for_each(|end| ends.set_from(end, [true].into_iter()));
            ends
        });
        let turned = squeezes.as_ref().map(|ends| ends.transposed(lattice));
        Self {
            labels: Arc::new(Labels::new(lattice, &free, steps)),
            columns: Lines::new(&lattice.transposed(), free.transposed(lattice), turned.as_ref()),
            rows: Lines::new(lattice, free, squeezes.as_ref()),
            corners,
            squeezes,
        }
    }

    #[inline(always)]
    pub(super) fn is_free(&self, cell: CellId) -> bool {
        self.rows.free.get(cell)
    }

    /// Whether `cell` is one of the [`squeezes`](Self::squeezes).
    #[inline(always)]
    pub(super) fn is_squeezed(&self, cell: CellId) -> bool {
        self.squeezes.as_ref().is_some_and(|ends| ends.get(cell))
    }

    /// A bit for each of the [`STEPS`] that can be taken from `cell`.
    #[inline(always)]
    pub(super) fn moves(&self, cell: CellId, stride: usize) -> u32 {
        let three = |middle: CellId| self.rows.free.window(middle - 1) as u32;
        let (before, own, after) = (three(cell - stride), three(cell), three(cell + stride));
        let (low, high) =
            (self.corners.window(cell) as u32, self.corners.window(cell + stride) as u32);
        let straight = (own >> 2 & 1) | (own & 1) << 1 | (after & 2) << 1 | (before & 2) << 2;
        let diagonals =
            |row: u32, corners: u32| (row >> 2 & corners >> 1 & 1) | (row & corners & 1) << 1;
        straight | diagonals(after, high) << 4 | diagonals(before, low) << 6
    }
}

impl Lines {
    fn new(lattice: &Lattice, free: Bits, squeezes: Option<&Bits>) -> Self {
        let stride = lattice.stride as isize;
        let stops = [1, -1].map(|forward| {
            free.derive(|first| {
                let opens = |side: isize| {
                    free.window_anywhere(first + side)
                        & !free.window_anywhere(first + side - forward)
                };
                let squeezed = squeezes.map_or(0, |ends| ends.window_anywhere(first));
                !free.window_anywhere(first) | opens(stride) | opens(-stride) | squeezed
            })
        });
        Self { free, stops }
    }
}

/// The cells whose low corner has four `free` cells round it.
fn surrounded_corners(lattice: &Lattice, free: &Bits) -> Bits {
    let offsets = [0, 1, lattice.stride as isize, lattice.stride as isize + 1];
    free.derive(|first| {
        offsets.iter().fold(u64::MAX, |all, back| all & free.window_anywhere(first - back))
    })
}
