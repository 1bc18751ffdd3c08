//! The stages that make one tile's part of a navmesh.

use std::f64::consts::SQRT_2;

use wayfold::{FloorEdge, Link, Restriction};

use super::ceilings::{self, Survey};
use super::floors::{Floors, NONE};
use super::heights::Heights;
use super::offset::Offset;
use super::polyline::{Polyline, Sample};
use super::regions::{Region, Regions};
use super::{Patch, fill, outline, simplify, walls};
use crate::ground::{Ground, Wanted};
use crate::scene::Scene;
use crate::tiles::Tile;
use crate::voxels::{self, Touches};
use crate::{jumps, restrictions};

/// How far a region's border strays, and a wall can be from the cell that finds it, in cells.
const HALO_SLACK: f64 = 2.5;
/// How far the height of a floor's edge may be off, as a share of the agent's height.
const EDGE_RISE: f32 = 0.1;

pub(super) struct Baked {
    /// One for each region, or `None` where that was put off.
    pub(super) patches: Vec<Option<Patch>>,
    /// One for each region, if ceilings were doubted.
    pub(super) surveys: Vec<Survey>,
    pub(super) floor_edges: Vec<FloorEdge>,
    pub(super) restrictions: Vec<Restriction>,
    pub(super) links: Vec<(String, Link)>,
}

/// If it `doubts_ceilings`, it puts off the regions that look like one, which seldom need baking.
pub(super) fn bake(scene: &Scene, tile: &Tile, doubts_ceilings: bool) -> Baked {
    let radius = scene.settings.radius / scene.settings.cell;
    let mut touches = Touches::new(scene, tile);
    let columns = voxels::voxelise(scene, tile, |cell, filled, it| touches.add(cell, filled, it));
    let floors = Floors::new(&touches, &columns, radius);
    // A halo spreads along the axes, so it takes more steps to get as far diagonally.
    let regions =
        Regions::new(&floors, tile.core, (SQRT_2 * (radius + HALO_SLACK)).ceil() as usize);
    let surveys = if doubts_ceilings {
        ceilings::survey(scene, &columns, &floors, &regions)
    } else {
        Vec::new()
    };
    let is_put_off = |id: u32| surveys.get(id as usize).is_some_and(Survey::suggests_a_ceiling);

    let mut halos = vec![NONE; floors.len()];
    for region in regions.list().iter().filter(|region| !is_put_off(region.id)) {
        region.halo.iter().for_each(|member| halos[member.floor as usize] = region.id);
    }
    let is_idle = |floor| {
        let id = regions.of(floor);
        halos[floor as usize] == NONE && (id as usize >= regions.list().len() || is_put_off(id))
    };
    let walls = walls::trace(&touches, &floors, radius, is_idle);

    let offset = Offset::new(scene.settings.radius, scene.settings.cell);
    let mut traced = vec![0; floors.len()];
    let fill = |region: &Region| {
        if is_put_off(region.id) {
            return None;
        }
        // The agent needs whole cells to stand on, but for one at each end and one to the side.
        if region.is_thinner_than(&floors, (2.0 * radius - 2.5) as usize) {
            return Some(Patch::default());
        }
        let outlines = outline::trace(&floors, &regions, region, &mut traced);
        let rings: Vec<_> =
            outlines.iter().map(|outline| simplify::ring(outline, region.id, radius)).collect();
        region.halo.iter().for_each(|member| halos[member.floor as usize] = region.id);
        let is_near = |sample: &Sample| {
            regions.of(sample.member.floor) == region.id
                || halos[sample.member.floor as usize] == region.id
        };
        let mut strips = Vec::new();
        for part in walls.iter().filter(|_| radius > 0.0).flat_map(|wall| wall.parts(is_near)) {
            offset.add(part, &mut strips);
        }
        let heights = || Heights::new(&floors, &regions, region);
        Some(fill::region(&rings, &strips, heights, region.area, scene.settings.cell))
    };
    let patches: Vec<Option<Patch>> = regions.list().iter().map(fill).collect();

    let is_used = |(region, patch): (&Region, &Option<Patch>)| {
        patch.as_ref().is_some_and(|patch| !patch.faces.is_empty() || !region.exits.is_empty())
    };
    let are_used: Vec<bool> = regions.list().iter().zip(&patches).map(is_used).collect();
    let footing = |column, wanted: &Wanted| {
        floors.in_column(column).any(|floor| {
            wanted.is_met_by(floors.get(floor))
                && are_used.get(regions.of(floor) as usize) != Some(&false)
        })
    };
    let ground = Ground::new(scene, tile, &footing);
    let restrictions = restrictions::find(&ground, &ground.rims());
    let floor_edges = floor_edges(scene, tile, &walls);
    let links = jumps::find(&ground, &floor_edges);
    Baked { patches, surveys, floor_edges, restrictions, links }
}

/// The true outlines of the floors that are the tile's own.
fn floor_edges(scene: &Scene, tile: &Tile, walls: &[Polyline]) -> Vec<FloorEdge> {
    let is_own = |sample: &Sample| {
        let cell = [0, 1].map(|axis| tile.window.first[axis] + i64::from(sample.member.cell[axis]));
        (0..2).all(|axis| (tile.core.first[axis]..tile.core.end()[axis]).contains(&cell[axis]))
    };
    let point = |sample: Sample| {
        let [x, y] = [0, 1].map(|axis| tile.window.first[axis] as f64 + sample.at.0[axis]);
        scene.point([x, y, sample.height.into()])
    };
    let edges = walls.iter().flat_map(|wall| wall.edges(is_own, EDGE_RISE * scene.headroom));
    edges.map(|(ends, kind)| FloorEdge::new(ends.map(point), kind)).collect()
}
