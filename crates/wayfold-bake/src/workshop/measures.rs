//! What all tiles of a level are baked by. Two parts of that depend on the whole level: the height that
//! others are counted from, and whether it is wound backwards. If either changes, every tile does.

use std::collections::BTreeMap;

use wayfold::{BakeSettings, Piece, TileSettings, Up};

use super::surface::{Surface, Triangle};
use super::{Key, whole};
use crate::boxes::Extent;
use crate::geometry::Position;
use crate::mesh::Frame;
use crate::scene::{self, FAR_HEIGHT, Scene};
use crate::{jumps, navmesh, tiles};

/// Smaller than in a bake that is done once, so that an edit bakes little that it has not touched.
const TILE_CELLS: i64 = 96;
/// More than the widest margin leads to.
pub(super) const MAX_TILE_CELLS: u32 = 4096;
/// The base height is a multiple of this many metres, so that it seldom changes.
const BAND: f64 = 512.0;

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Measures {
    pub(super) frame: Frame,
    pub(super) settings: BakeSettings,
    pub(super) tiles: TileSettings,
    pub(super) headroom: f64,
    pub(super) margin: i64,
    /// How many cells past its own a triangle can have a say in a tile. Jumps look further than voxels.
    sight: i64,
}

/// Sums over all pieces.
#[derive(Clone, Default)]
pub(super) struct Census {
    /// Of [`Scene::facing`].
    facing: [i128; 2],
    /// How many have their lowest point in each band.
    bands: BTreeMap<i64, i64>,
}

impl Measures {
    /// For a level like `scene`.
    pub(super) fn tiles_for(scene: &Scene, hollow_solids: bool) -> TileSettings {
        let (options, mut tiles) = (navmesh::mesh_options(scene), TileSettings::default());
        (tiles.up, tiles.agent) = (options.up, options.agent);
        (tiles.weld, tiles.seam_height) = (options.weld, options.seam_height);
        tiles.cells = TILE_CELLS.max(4 * navmesh::margin(&scene.settings)) as u32;
        tiles.hollow_solids = hollow_solids;
        tiles
    }

    /// For a level with no pieces.
    pub(super) fn new(settings: BakeSettings, tiles: TileSettings) -> Self {
        let frame = plain_frame(tiles.up, settings.cell);
        let headroom = Scene::bare(frame.mesh_of(&[], &[]), frame, settings).headroom.into();
        let margin = navmesh::margin(&settings);
        let sight = jumps::reach(&settings).unwrap_or(0).max(margin) + 1;
        Self { frame, settings, tiles, headroom, margin, sight }
    }

    pub(super) fn side(&self) -> i64 {
        self.tiles.cells.into()
    }

    /// Round all that a tile sees, in plan view.
    pub(super) fn window(&self, key: Key) -> Extent {
        [(0, -self.sight), (1, self.sight)].map(|(far, margin)| {
            let [x, y] = key.map(|at| ((at + far) * self.side() + margin) as f64);
            [x, y, 0.0]
        })
    }

    /// The triangles of `surface` that a tile sees.
    pub(super) fn seen_by<'a>(&self, key: Key, surface: &'a Surface) -> Vec<Triangle<'a>> {
        let mut near = surface.near(&self.window(key), &self.frame);
        near.retain(|it| tiles::is_near(it.corners(&self.frame), key, self.side(), self.sight));
        near
    }

    /// The corners of each triangle of `surface` that could be floor.
    pub(super) fn ground_of(&self, surface: &Surface) -> Vec<[Position; 3]> {
        let triangles = surface.triangles().filter(|it| !it.is_obstacle());
        let points = Vec::from_iter(triangles.flat_map(|it| it.points()));
        let indices = super::surface::soup(points.len() / 3);
        let scene = Scene::bare(self.frame.mesh_of(&points, &indices), self.frame, self.settings);
        let gentle = (0..indices.len()).filter(|&it| scene.facing(it)[1] > 0.0);
        gentle.map(|it| scene.mesh.corners(it)).collect()
    }
}

impl Census {
    /// Counts `piece` in with a `sign` of 1, or out with one of -1.
    pub(super) fn count(&mut self, piece: &Piece, sign: i64, measures: &Measures) {
        let frame = plain_frame(measures.frame.up, measures.frame.cell);
        let mesh = frame.mesh_of(&piece.vertices, &piece.indices);
        let (scene, mut lowest) = (Scene::bare(mesh, frame, measures.settings), f64::INFINITY);
        for triangle in 0..scene.mesh.len() {
            let own = scene.facing(triangle).map(whole);
            self.facing = [0, 1].map(|at| self.facing[at] + i128::from(sign) * own[at]);
            lowest = scene.mesh.corners(triangle).iter().map(|at| at[2]).fold(lowest, f64::min);
        }
        let band = (lowest / BAND).floor() as i64;
        let count = self.bands.entry(band).or_default();
        *count += sign;
        if *count == 0 {
            self.bands.remove(&band);
        }
    }

    pub(super) fn frame(&self, frame: Frame) -> Frame {
        let lowest = self.bands.keys().next().map_or(0.0, |&band| band as f64 * BAND);
        Frame {
            base: if (-FAR_HEIGHT..FAR_HEIGHT).contains(&lowest) { 0.0 } else { lowest },
            is_turned_over: scene::is_wound_backwards(self.facing.map(|sum| sum as f64)),
            ..frame
        }
    }
}

fn plain_frame(up: Up, cell: f64) -> Frame {
    Frame { up, scale: 1.0, base: 0.0, cell, is_turned_over: false }
}
