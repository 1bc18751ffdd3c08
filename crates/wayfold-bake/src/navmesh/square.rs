//! One tile's part of a navmesh that takes pieces, where it stays a navmesh of its own.

use wayfold::TileParts;

use super::ceilings::Survey;
use super::{Patch, tile};
use crate::scene::Scene;
use crate::tiles::Tile;

#[derive(Default)]
pub(crate) struct Square {
    /// But for its place.
    pub(crate) parts: TileParts,
    /// One for each region.
    pub(crate) surveys: Vec<Survey>,
    /// Whether each region was left out as a ceiling.
    pub(crate) ceilings: Vec<bool>,
}

/// Leaves out the regions that `is_ceiling` picks, by their number and by whether they look like one.
pub(crate) fn bake(scene: &Scene, tile: &Tile, is_ceiling: &dyn Fn(usize, bool) -> bool) -> Square {
    let mut baked = tile::bake(scene, tile, true);
    let surveys = std::mem::take(&mut baked.surveys);
    let numbered = surveys.iter().enumerate();
    let ceilings = Vec::from_iter(numbered.map(|(at, it)| is_ceiling(at, it.suggests_a_ceiling())));
    if baked.patches.iter().zip(&ceilings).any(|(patch, is_out)| patch.is_none() && !is_out) {
        baked = tile::bake(scene, tile, false);
    }
    let (mut whole, mut parts) = (Patch::default(), TileParts::default());
    let kept = baked.patches.into_iter().zip(&ceilings).filter(|(_, is_out)| !**is_out);
    kept.filter_map(|(patch, _)| patch).for_each(|patch| whole.append(patch));
    parts.mesh = whole.into_polygons(scene);
    (parts.mesh.floor_edges, parts.restrictions) = (baked.floor_edges, baked.restrictions);
    parts.links = baked.links;
    parts.floor_cells = [0, 1].map(|at| surveys.iter().map(|it| it.cells()[at] as u32).sum());
    Square { parts, surveys, ceilings }
}
