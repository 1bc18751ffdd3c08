//! One tile as voxels: triangles to solid spans, and spans to the floors between them.
//!
//! Invariant: what a column holds depends on neither the tile that asks nor the order of the
//! triangles. So tiles agree wherever their margins overlap.

mod columns;
mod interiors;
mod raster;
mod touches;

pub(crate) use columns::{Columns, Floor, OBSTACLE_DEPTH};
pub(crate) use touches::Touches;

use crate::scene::Scene;
use crate::tiles::Tile;

/// Calls `touch` with each cell that a triangle is drawn in, the heights that it fills there, and its
/// number in the tile.
pub(crate) fn voxelise(
    scene: &Scene,
    tile: &Tile,
    mut touch: impl FnMut([i64; 2], [f32; 2], u32),
) -> Columns {
    let mut columns = Columns::new(scene, tile.window);
    let mut heights = Vec::new();
    for (&triangle, number) in tile.triangles.iter().zip(0..) {
        let touch = |cell, filled| touch(cell, filled, number);
        raster::draw(scene, triangle as usize, &mut columns, &mut heights, touch);
    }
    interiors::fill(scene, tile, &mut columns);
    columns
}
