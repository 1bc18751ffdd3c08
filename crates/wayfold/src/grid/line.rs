//! The cells that a straight line passes (Amanatides and Woo, 1987).

use super::Grid;
use super::lattice::CellId;
use super::layer::Layer;
use crate::geometry::Vec2;

impl Grid {
    /// Each cell along the line, which is within the grid, with the shares of the line's length at
    /// which it enters and leaves. Through a corner, the line also touches one of the cells beside.
    pub(super) fn cells_along(
        &self,
        from: Vec2,
        to: Vec2,
    ) -> impl Iterator<Item = (CellId, [f64; 2])> {
        let (mut at, last) = (self.lattice.clamped_cell(from), self.lattice.clamped_cell(to));
        let (start, span) = ([from.x, from.y], [to.x - from.x, to.y - from.y]);
        let mut enters = Some(0.0);
        std::iter::from_fn(move || {
            let (cell, entered) = (self.lattice.id(at), enters?);
            let crossings = [0, 1].into_iter().filter(|&axis| at[axis] != last[axis]).map(|axis| {
                let border = at[axis] + usize::from(last[axis] > at[axis]);
                ((border as f64 - start[axis]) / span[axis], axis)
            });
            let crossing = crossings.min_by(|a, b| a.0.total_cmp(&b.0));
            if let Some((_, axis)) = crossing {
                at[axis] = if last[axis] > at[axis] { at[axis] + 1 } else { at[axis] - 1 };
            }
            enters = crossing.map(|(share, _)| share);
            Some((cell, [entered, enters.unwrap_or(1.0)]))
        })
    }

    /// The shares of a line in the world at which it passes into another column or row.
    pub(crate) fn borders_along(&self, line: [Vec2; 2]) -> impl Iterator<Item = f64> {
        let ([a, b], size) = (line.map(|end| self.frame.to_local(end)), self.lattice.size());
        [(a.x, b.x, size.x), (a.y, b.y, size.y)].into_iter().flat_map(|(from, to, size)| {
            let borders = from.min(to).ceil().max(0.0) as i64..=from.max(to).min(size) as i64;
            let shares = borders.map(move |border| (border as f64 - from) / (to - from));
            shares.filter(|share| (0.0..=1.0).contains(share))
        })
    }

    /// Whether the line from the centre of `cell` to `to` stays on the cells of `free`.
    pub(super) fn sees(&self, free: &Layer, cell: CellId, to: Vec2) -> bool {
        let mut cells = self.cells_along(self.lattice.centre(cell), to);
        cells.all(|(cell, [enters, _])| free.is_free(cell) || enters == 1.0)
    }
}
