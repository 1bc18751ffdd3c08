//! A level's triangles, placed in cells and wound one way.

use crate::geometry::{Position, normal};

pub(crate) struct Mesh<'a> {
    pub(crate) positions: Vec<Position>,
    pub(crate) indices: &'a [[u32; 3]],
    /// The side of a cell, in metres.
    pub(crate) cell: f64,
    /// Whether corners are taken in reverse, so that those of a floor go anticlockwise in plan.
    pub(crate) is_reversed: bool,
}

impl Mesh<'_> {
    pub(crate) fn len(&self) -> usize {
        self.indices.len()
    }

    pub(crate) fn vertices(&self, triangle: usize) -> [u32; 3] {
        let [a, b, c] = self.indices[triangle];
        if self.is_reversed { [a, c, b] } else { [a, b, c] }
    }

    #[inline]
    pub(crate) fn corners(&self, triangle: usize) -> [Position; 3] {
        self.vertices(triangle).map(|vertex| self.positions[vertex as usize])
    }

    /// The way that the triangle faces, as long as twice its area in square metres.
    pub(crate) fn normal(&self, triangle: usize) -> [f64; 3] {
        let ([x, y, up], cell) = (normal(self.corners(triangle)), self.cell);
        [x * cell, y * cell, up * cell * cell]
    }
}
