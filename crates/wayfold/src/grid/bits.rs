//! One bit for each cell of a [`Lattice`], worked on 64 at a time.

use std::ops::Range;

use super::lattice::{CellId, Lattice};

#[derive(Clone)]
pub(super) struct Bits {
    pub(super) words: Vec<u64>,
}

impl Bits {
    pub(super) fn empty(lattice: &Lattice) -> Self {
        Self { words: vec![0; lattice.len().div_ceil(64)] }
    }

    /// Bits of the same size, whose every word is `word` of its first cell.
    pub(super) fn derive(&self, word: impl Fn(isize) -> u64) -> Self {
        Self { words: (0..self.words.len() as isize).map(|index| word(64 * index)).collect() }
    }

    #[inline(always)]
    pub(super) fn get(&self, cell: CellId) -> bool {
        self.words[cell / 64] >> (cell % 64) & 1 != 0
    }

    /// The bits of the 64 cells from `first` on, the first lowest.
    #[inline(always)]
    pub(super) fn window(&self, first: CellId) -> u64 {
        let pair = &self.words[first / 64..first / 64 + 2];
        ((u128::from(pair[1]) << 64 | u128::from(pair[0])) >> (first % 64)) as u64
    }

    /// As [`window`](Self::window), but all is clear beyond the margins.
    #[inline]
    pub(super) fn window_anywhere(&self, first: isize) -> u64 {
        let is_inside = first >= 0 && first as usize / 64 + 1 < self.words.len();
        if is_inside { self.window(first as usize) } else { 0 }
    }

    /// Sets the cells from `first` on that `values` says to.
    pub(super) fn set_from(&mut self, first: CellId, values: impl Iterator<Item = bool>) {
        for (cell, value) in (first..).zip(values) {
            self.words[cell / 64] |= u64::from(value) << (cell % 64);
        }
    }

    /// Makes the cells from `first` on the same as `cells` of `source`.
    pub(super) fn copy(&mut self, first: CellId, source: &Self, cells: Range<CellId>) {
        for done in (0..cells.len()).step_by(64) {
            let (at, count) = (first + done, (cells.len() - done).min(64));
            let change =
                (self.window(at) ^ source.window(cells.start + done)) & u64::MAX >> (64 - count);
            let placed = u128::from(change) << (at % 64);
            self.words[at / 64] ^= placed as u64;
            self.words[at / 64 + 1] ^= (placed >> 64) as u64;
        }
    }

    /// How many cells are set before each word.
    pub(super) fn counts_before(&self) -> Vec<u32> {
        let mut total = 0;
        let count = |word: &u64| {
            total += word.count_ones();
            total - word.count_ones()
        };
        self.words.iter().map(count).collect()
    }

    pub(super) fn count(&self) -> u32 {
        self.words.iter().map(|word| word.count_ones()).sum()
    }

    /// Every cell that is set, in order.
    pub(super) fn ones(&self) -> impl Iterator<Item = CellId> {
        self.words.iter().enumerate().flat_map(|(index, &word)| {
            let rest = std::iter::successors(Some(word), |word| Some(word & word.wrapping_sub(1)));
            rest.take_while(|&word| word != 0)
                .map(move |word| 64 * index + word.trailing_zeros() as usize)
        })
    }

    /// The unbroken runs of set cells within `range`, cut off at its ends.
    pub(super) fn runs(&self, range: Range<CellId>) -> impl Iterator<Item = Range<CellId>> {
        self.stretches(range, 0)
    }

    /// As [`runs`](Self::runs), for the cells that are clear.
    pub(super) fn gaps(&self, range: Range<CellId>) -> impl Iterator<Item = Range<CellId>> {
        self.stretches(range, u64::MAX)
    }

    fn stretches(&self, range: Range<CellId>, flip: u64) -> impl Iterator<Item = Range<CellId>> {
        let next = move |mut at: CellId, flip: u64| {
            while at < range.end {
                let found = (self.window(at) ^ flip).trailing_zeros() as usize;
                at += found;
                if found < 64 {
                    break;
                }
            }
            at.min(range.end)
        };
        let mut at = range.start;
        std::iter::from_fn(move || {
            let start = next(at, flip);
            at = next(start, !flip);
            (start < at).then_some(start..at)
        })
    }

    /// The runs of the whole grid. Padding ends each at the end of its row.
    pub(super) fn all_runs(&self) -> impl Iterator<Item = Range<CellId>> {
        self.runs(0..64 * (self.words.len() - 1))
    }

    /// The same cells on `lattice.transposed()`.
    pub(super) fn transposed(&self, lattice: &Lattice) -> Self {
        let target = lattice.transposed();
        let mut result = Self::empty(&target);
        for top in (0..lattice.rows).step_by(64) {
            for left in (0..lattice.columns).step_by(64) {
                let mut block = [0; 64];
                for (word, row) in block.iter_mut().zip(top..lattice.rows) {
                    *word = self.window(lattice.id([left, row]));
                }
                transpose(&mut block);
                for (word, column) in block.into_iter().zip(left..lattice.columns) {
                    let first = target.id([top, column]);
                    let placed = u128::from(word) << (first % 64);
                    result.words[first / 64] |= placed as u64;
                    result.words[first / 64 + 1] |= (placed >> 64) as u64;
                }
            }
        }
        result
    }
}

/// Swaps rows and columns by swapping the off-diagonal quarters of ever smaller squares.
fn transpose(block: &mut [u64; 64]) {
    let mut low_halves = u64::MAX;
    for size in [32, 16, 8, 4, 2, 1] {
        low_halves ^= low_halves << size;
        for row in (0..64).filter(|row| row & size == 0) {
            let change = (block[row] >> size ^ block[row + size]) & low_halves;
            block[row] ^= change << size;
            block[row + size] ^= change;
        }
    }
}
