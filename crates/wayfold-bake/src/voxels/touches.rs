//! Which triangles each block of four columns holds, for the questions that voxels are too coarse for.
//!
//! Blocks are counted from the world's origin, so every tile finds the same triangles near a cell.

use crate::geometry::Position;
use crate::order::{max, min};
use crate::plan::Vec2;
use crate::scene::{Part, Scene};
use crate::tiles::Tile;
use crate::window::Window;

const END: u32 = u32::MAX;

struct Entry {
    triangle: u32,
    /// The least and the greatest height that it fills in the block.
    filled: [f32; 2],
    /// The entry before it in the same block.
    earlier: u32,
}

/// Triangles are named by their number in the tile.
pub(crate) struct Touches<'a> {
    pub(crate) scene: &'a Scene<'a>,
    pub(crate) window: Window,
    triangles: &'a [u32],
    /// How many cells the window's corner is into its block, and how many blocks a row has.
    inset: [i32; 2],
    width: usize,
    /// The latest entry of each block.
    heads: Vec<u32>,
    entries: Vec<Entry>,
}

impl<'a> Touches<'a> {
    pub(crate) fn new(scene: &'a Scene<'a>, tile: &'a Tile) -> Self {
        let (window, triangles) = (tile.window, &tile.triangles[..]);
        let inset = window.first.map(|at| (at & 1) as i32);
        let [width, depth] = window.size.map(|cells| cells / 2 + 1);
        let (heads, entries) = (vec![END; width * depth], Vec::with_capacity(4 * width * depth));
        Self { scene, window, triangles, inset, width, heads, entries }
    }

    /// Triangles must be added one after another.
    #[inline]
    pub(crate) fn add(&mut self, [x, y]: [i64; 2], filled: [f32; 2], triangle: u32) {
        let [left, bottom] = self.window.first;
        let head = &mut self.heads
            [((y >> 1) - (bottom >> 1)) as usize * self.width + ((x >> 1) - (left >> 1)) as usize];
        match self.entries.get_mut(*head as usize).filter(|entry| entry.triangle == triangle) {
            Some(Entry { filled: [low, high], .. }) => {
                (*low, *high) = (min(*low, filled[0]), max(*high, filled[1]))
            }
            None => {
                let earlier = std::mem::replace(head, self.entries.len() as u32);
                self.entries.push(Entry { triangle, filled, earlier });
            }
        }
    }

    /// How many triangles the tile has.
    pub(crate) fn len(&self) -> usize {
        self.triangles.len()
    }

    /// The block of a cell, which is counted from the window's corner and may be outside it.
    #[inline]
    pub(crate) fn block(&self, cell: [i32; 2]) -> [i32; 2] {
        [0, 1].map(|axis| (cell[axis] + self.inset[axis]) >> 1)
    }

    /// The blocks that hold the square within `reach` of a point.
    #[inline]
    pub(crate) fn blocks_round(
        &self,
        at: Vec2,
        reach: f64,
    ) -> impl Iterator<Item = [i32; 2]> + use<> {
        let [[left, bottom], [right, top]] =
            [-reach, reach].map(|by| self.block((at + Vec2([by; 2])).cell()));
        (bottom..top + 1).flat_map(move |y| (left..right + 1).map(move |x| [x, y]))
    }

    /// Those of the cell's block.
    #[inline]
    pub(crate) fn near_cell(&self, cell: [i32; 2], heights: [f32; 2]) -> impl Iterator<Item = u32> {
        self.in_block(self.block(cell), heights)
    }

    /// The triangles between two heights in a block.
    #[inline]
    pub(crate) fn in_block(
        &self,
        [x, y]: [i32; 2],
        [low, high]: [f32; 2],
    ) -> impl Iterator<Item = u32> {
        let at =
            (y >= 0 && (x as usize) < self.width).then(|| y as usize * self.width + x as usize);
        let head = at.and_then(|at| self.heads.get(at).copied()).unwrap_or(END);
        let entry = |at: u32| self.entries.get(at as usize);
        std::iter::successors(entry(head), move |it| entry(it.earlier))
            .filter(move |it| it.filled[0] <= high && it.filled[1] >= low)
            .map(|it| it.triangle)
    }

    #[inline]
    pub(crate) fn part(&self, triangle: u32) -> Part {
        self.scene.parts[self.triangles[triangle as usize] as usize]
    }

    /// As [`Scene::inner_sides`].
    #[inline]
    pub(crate) fn inner_sides(&self, triangle: u32) -> u8 {
        self.scene.inner_sides[self.triangles[triangle as usize] as usize]
    }

    /// Counted from the window's corner.
    #[inline]
    pub(crate) fn corners(&self, triangle: u32) -> [Position; 3] {
        let [left, bottom] = self.window.first.map(|at| at as f64);
        let corners = self.scene.mesh.corners(self.triangles[triangle as usize] as usize);
        corners.map(|[x, y, height]| [x - left, y - bottom, height])
    }
}
