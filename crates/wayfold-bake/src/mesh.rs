//! A level's triangles, placed in cells and wound one way.

use wayfold::{Point, Triangles, Up};

use crate::geometry::{Position, normal};

/// How a level's points become positions.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Frame {
    pub(crate) up: Up,
    pub(crate) scale: f64,
    /// The height that others are counted from.
    pub(crate) base: f64,
    pub(crate) cell: f64,
    /// Whether the level is wound backwards.
    pub(crate) is_turned_over: bool,
}

impl Frame {
    #[inline]
    pub(crate) fn position(&self, point: Point) -> Position {
        let [x, y] = self.up.plan(point).map(|at| at * self.scale / self.cell);
        [x, y, self.up.height(point) * self.scale - self.base]
    }

    pub(crate) fn mesh<'a>(&self, triangles: &'a Triangles) -> Mesh<'a> {
        self.mesh_of(&triangles.vertices, &triangles.indices)
    }

    pub(crate) fn mesh_of<'a>(&self, vertices: &[Point], indices: &'a [[u32; 3]]) -> Mesh<'a> {
        Mesh {
            positions: vertices.iter().map(|&point| self.position(point)).collect(),
            indices,
            cell: self.cell,
            // Seen along -Y, the plan axes x and z make a clockwise pair.
            is_reversed: (self.up == Up::Y) != self.is_turned_over,
        }
    }
}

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
