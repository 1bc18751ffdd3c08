//! Which triangles each column of a tile holds, for the questions that voxels are too coarse for.

use crate::geometry::Position;
use crate::scene::{Part, Scene};
use crate::tiles::Tile;
use crate::window::Window;

const END: u32 = u32::MAX;

struct Entry {
    triangle: u32,
    /// The least and the greatest height that it fills in the column.
    filled: [f32; 2],
    /// The entry before it in the same column.
    earlier: u32,
}

/// Triangles are named by their number in the tile.
pub(crate) struct Touches<'a> {
    pub(crate) scene: &'a Scene<'a>,
    pub(crate) window: Window,
    triangles: &'a [u32],
    /// The latest entry of each column.
    heads: Vec<u32>,
    entries: Vec<Entry>,
}

impl<'a> Touches<'a> {
    pub(crate) fn new(scene: &'a Scene<'a>, tile: &'a Tile) -> Self {
        let (window, triangles) = (tile.window, &tile.triangles[..]);
        let (heads, entries) = (vec![END; window.len()], Vec::with_capacity(2 * window.len()));
        Self { scene, window, triangles, heads, entries }
    }

    #[inline]
    pub(crate) fn add(&mut self, column: usize, filled: [f32; 2], triangle: u32) {
        let earlier = std::mem::replace(&mut self.heads[column], self.entries.len() as u32);
        self.entries.push(Entry { triangle, filled, earlier });
    }

    /// How many triangles the tile has.
    pub(crate) fn len(&self) -> usize {
        self.triangles.len()
    }

    /// The triangles between two heights in a cell, which is counted from the window's corner and may
    /// be outside it.
    #[inline]
    pub(crate) fn in_cell(
        &self,
        [x, y]: [i32; 2],
        [low, high]: [f32; 2],
    ) -> impl Iterator<Item = u32> {
        let ([x, y], [width, depth]) = ([x as usize, y as usize], self.window.size);
        let head = if x < width && y < depth { self.heads[y * width + x] } else { END };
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
