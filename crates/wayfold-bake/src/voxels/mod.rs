//! One tile as voxels: triangles to solid spans, and spans to the floors between them.
//!
//! Invariant: what a column holds depends on neither the tile that asks nor the order of the
//! triangles. So tiles agree wherever their margins overlap.

mod columns;
mod interiors;
mod raster;
mod touches;

pub(crate) use columns::{Columns, Floor, OBSTACLE_DEPTH};
pub(crate) use raster::clip_to_band;
pub(crate) use touches::Touches;

use crate::scene::Scene;
use crate::tiles::Tile;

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
    fn clamp(&self, axis: usize, [first, last]: [i64; 2]) -> std::ops::Range<i64> {
        first.max(self.first[axis])..last.saturating_add(1).min(self.end()[axis])
    }
}

/// Calls `touch` with each column that a triangle is drawn in, the heights that it fills there, and its
/// number in the tile.
pub(crate) fn voxelise(
    scene: &Scene,
    tile: &Tile,
    mut touch: impl FnMut(usize, [f32; 2], u32),
) -> Columns {
    let mut columns = Columns::new(scene, tile.window);
    let mut heights = Vec::new();
    for (&triangle, number) in tile.triangles.iter().zip(0..) {
        let touch = |column, filled| touch(column, filled, number);
        raster::draw(scene, triangle as usize, &mut columns, &mut heights, touch);
    }
    interiors::fill(scene, tile, &mut columns);
    columns
}
