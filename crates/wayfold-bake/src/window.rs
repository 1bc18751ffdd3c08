//! The rectangles of cells that tiles and grids cover.

/// A rectangle of cells. Its columns are numbered row by row.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Window {
    pub(crate) first: [i64; 2],
    pub(crate) size: [usize; 2],
}

impl Window {
    pub(crate) fn between(first: [i64; 2], end: [i64; 2]) -> Self {
        Self { first, size: [0, 1].map(|axis| (end[axis] - first[axis]).max(0) as usize) }
    }

    pub(crate) fn end(&self) -> [i64; 2] {
        [0, 1].map(|axis| self.first[axis] + self.size[axis] as i64)
    }

    pub(crate) fn grown(&self, margin: i64) -> Self {
        Self::between(self.first.map(|at| at - margin), self.end().map(|at| at + margin))
    }

    pub(crate) fn len(&self) -> usize {
        self.size[0] * self.size[1]
    }

    #[inline]
    pub(crate) fn column(&self, [x, y]: [i64; 2]) -> usize {
        (y - self.first[1]) as usize * self.size[0] + (x - self.first[0]) as usize
    }

    /// Every cell, row by row.
    pub(crate) fn cells(self) -> impl Iterator<Item = [i64; 2]> {
        (self.first[1]..self.end()[1])
            .flat_map(move |y| (self.first[0]..self.end()[0]).map(move |x| [x, y]))
    }

    /// The part of `first..=last` along `axis` that is in the window.
    #[inline]
    pub(crate) fn clamp(&self, axis: usize, [first, last]: [i64; 2]) -> std::ops::Range<i64> {
        first.max(self.first[axis])..last.saturating_add(1).min(self.end()[axis])
    }
}
