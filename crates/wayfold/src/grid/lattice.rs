//! Numbering cells so that a step is an addition and needs no test for the map's edge.
//!
//! Rows follow one another with one blocked cell between them, and with a blocked margin before
//! the first and after the last.

use crate::geometry::Vec2;

/// A cell's place in the padded numbering.
pub(super) type CellId = usize;

/// A cell's column and row, in little room.
pub(super) type At = [u16; 2];

/// Room for a scan that reads a whole word past the padding.
const GUARD: usize = 130;

#[derive(Clone, Copy)]
pub(super) struct Lattice {
    pub(super) columns: usize,
    pub(super) rows: usize,
    /// What a step to the next row adds.
    pub(super) stride: usize,
}

impl Lattice {
    pub(super) fn new(columns: usize, rows: usize) -> Self {
        Self { columns, rows, stride: columns + 1 }
    }

    /// The same cells, numbered column by column.
    pub(super) fn transposed(&self) -> Self {
        Self::new(self.rows, self.columns)
    }

    /// One more than the highest id, margins included.
    pub(super) fn len(&self) -> usize {
        (self.rows + 2) * self.stride + 2 * GUARD
    }

    pub(super) fn size(&self) -> Vec2 {
        Vec2::new(self.columns as f64, self.rows as f64)
    }

    #[inline]
    pub(super) fn id(&self, [column, row]: [usize; 2]) -> CellId {
        GUARD + (row + 1) * self.stride + column
    }

    /// `None` outside the grid.
    pub(super) fn checked_id(&self, cell @ [column, row]: [usize; 2]) -> Option<CellId> {
        (column < self.columns && row < self.rows).then(|| self.id(cell))
    }

    #[inline]
    pub(super) fn cell(&self, id: CellId) -> [usize; 2] {
        let (offset, stride) = ((id - GUARD) as u32, self.stride as u32);
        [(offset % stride) as usize, (offset / stride) as usize - 1]
    }

    #[inline]
    pub(super) fn at(&self, id: CellId) -> At {
        self.cell(id).map(|at| at as u16)
    }

    #[inline]
    pub(super) fn id_at(&self, at: At) -> CellId {
        self.id(at.map(usize::from))
    }

    /// The cells of the straight or diagonal line between two, without the last; and what a step
    /// along it adds.
    #[inline]
    pub(super) fn line(
        &self,
        from: At,
        to: At,
    ) -> (impl ExactSizeIterator<Item = CellId> + Clone + use<>, isize) {
        let [x, y] = [0, 1].map(|axis| to[axis] as isize - from[axis] as isize);
        let (first, stride) = (self.id_at(from), x.signum() + y.signum() * self.stride as isize);
        (
            (0..x.abs().max(y.abs())).map(move |step| first.wrapping_add_signed(step * stride)),
            stride,
        )
    }

    /// The cell's number without padding, as callers know it.
    #[inline]
    pub(super) fn number(&self, [column, row]: [usize; 2]) -> usize {
        row * self.columns + column
    }

    pub(super) fn low_corner(&self, id: CellId) -> Vec2 {
        let [column, row] = self.cell(id);
        Vec2::new(column as f64, row as f64)
    }

    pub(super) fn centre(&self, id: CellId) -> Vec2 {
        self.low_corner(id) + Vec2::new(0.5, 0.5)
    }

    /// The cell nearest to `local`. One on a border is in the cell past it, if there is one.
    pub(super) fn clamped_cell(&self, local: Vec2) -> [usize; 2] {
        [(local.x as usize).min(self.columns - 1), (local.y as usize).min(self.rows - 1)]
    }

    /// `values`, given row by row, by [`CellId`]; or nothing if all are the default.
    pub(super) fn spread<T: Copy + Default + PartialEq>(&self, values: &[T]) -> Vec<T> {
        if values.iter().all(|value| *value == T::default()) {
            return Vec::new();
        }
        let mut padded = vec![T::default(); self.len()];
        for (row, values) in values.chunks(self.columns).enumerate() {
            padded[self.id([0, row])..][..self.columns].copy_from_slice(values);
        }
        padded
    }

    /// The reverse of [`spread`](Self::spread).
    pub(super) fn gather<T: Copy>(&self, padded: &[T]) -> Vec<T> {
        let rows = (0..self.rows).filter_map(|row| padded.get(self.id([0, row])..));
        rows.flat_map(|rest| &rest[..self.columns]).copied().collect()
    }
}
