//! From voxels to a navmesh.
//!
//! In each tile: link the floors, shrink them by the radius, and divide what is left into regions
//! that do not overlap in plan view. Each region is outlined, filled with triangles, and given
//! heights. Then the walls that tile borders broke are made straight again, and the engine joins
//! the pieces and merges them into large polygons.

mod detail;
mod fill;
mod floors;
mod heights;
mod outline;
mod regions;
mod simplify;
mod straighten;

use wayfold::{Map, MeshOptions, PolygonMesh, Side, SourcePolygon};

use crate::Error;
use crate::scene::{Position, Scene};
use crate::tiles::{self, Tile};
use crate::voxels;
use floors::Floors;
use regions::Regions;

/// What a tile must see beyond the radius: a ledge, its neighbours, and the heights past the border.
const EXTRA_MARGIN: i64 = 4;
/// The share of the progress bar that tiles take. The rest is for joining them.
const TILES_SHARE: f64 = 0.9;
/// Pieces meet exactly, but for rounding: this is in cells.
const WELD: f64 = 1e-3;

#[derive(Clone, Copy)]
struct Vertex {
    position: Position,
    /// Whether it is there only because the border of a tile or region crosses or nears a wall.
    is_movable: bool,
}

struct Face {
    /// Anticlockwise, each with what lies across the edge to the next.
    corners: [(u32, Side); 3],
    area: u8,
    /// Triangles that give its heights, if its corners do not: each corner as its shares of the
    /// way to the face's second and third corners, and its height.
    detail: Vec<[Position; 3]>,
}

/// Part of a navmesh, or all of it.
#[derive(Default)]
struct Patch {
    vertices: Vec<Vertex>,
    faces: Vec<Face>,
}

impl Patch {
    fn append(&mut self, mut other: Self) {
        let (vertices, faces) = (self.vertices.len() as u32, self.faces.len() as u32);
        for (vertex, side) in other.faces.iter_mut().flat_map(|face| &mut face.corners) {
            *vertex += vertices;
            if let Side::Neighbour(face) = side {
                *face += faces;
            }
        }
        self.vertices.append(&mut other.vertices);
        self.faces.append(&mut other.faces);
    }

    /// What was across an edge of a face that has gone now has a wall there.
    fn remove_faces(&mut self, is_gone: &[bool]) {
        let mut left = 0..;
        let numbers: Vec<Option<u32>> =
            is_gone.iter().map(|&is_gone| if is_gone { None } else { left.next() }).collect();
        let mut are_gone = is_gone.iter();
        self.faces.retain(|_| are_gone.next() == Some(&false));
        for (_, side) in self.faces.iter_mut().flat_map(|face| &mut face.corners) {
            if let Side::Neighbour(face) = *side {
                *side = numbers[face as usize].map_or(Side::Wall, Side::Neighbour);
            }
        }
    }

    fn into_polygons(self, scene: &Scene) -> PolygonMesh {
        let Self { vertices, faces } = self;
        let polygon = |face: Face| {
            let [a, b, c] = face.corners.map(|(vertex, _)| vertices[vertex as usize].position);
            let place = |[u, v, height]: Position| {
                let [x, y] =
                    [0, 1].map(|axis| a[axis] + (b[axis] - a[axis]) * u + (c[axis] - a[axis]) * v);
                scene.point([x, y, height])
            };
            let mut polygon = SourcePolygon::new(face.corners.to_vec());
            polygon.area = face.area;
            polygon.detail = face.detail.into_iter().map(|facet| facet.map(place)).collect();
            polygon
        };
        let polygons = faces.into_iter().map(polygon).collect();
        PolygonMesh::new(
            vertices.iter().map(|vertex| scene.point(vertex.position)).collect(),
            polygons,
        )
    }
}

pub(crate) fn bake(scene: &Scene, progress: &mut dyn FnMut(f64)) -> Result<Map, Error> {
    let radius = scene.settings.radius / scene.settings.cell;
    let tiles = tiles::cut(scene, radius.ceil() as i64 + EXTRA_MARGIN)?;
    let mut whole = Patch::default();
    let mut report = |share| progress(TILES_SHARE * share);
    tiles::for_each(
        &tiles,
        |tile| bake_tile(scene, tile, radius),
        |_, patch| whole.append(patch),
        &mut report,
    );
    if whole.faces.is_empty() {
        return Err(Error::nothing_walkable());
    }
    straighten::walls(&mut whole, scene.step.into(), simplify::outward_allowance(radius));

    let mut options = MeshOptions::default();
    (options.up, options.agent) = (scene.up, scene.agent());
    (options.weld, options.seam_height) = (WELD * scene.settings.cell, scene.step.into());
    Ok(Map::from_polygons(&whole.into_polygons(scene), &options)?)
}

/// `radius` is in cells.
fn bake_tile(scene: &Scene, tile: &Tile, radius: f64) -> Patch {
    let floors = Floors::new(scene, &voxels::voxelise(scene, tile), radius);
    let regions = Regions::new(&floors, tile.core);
    let mut traced = vec![0; floors.len()];
    let mut patch = Patch::default();
    for region in regions.list() {
        let outlines = outline::trace(&floors, &regions, region, &mut traced);
        if !outline::is_speck(region, &outlines) {
            let rings: Vec<_> =
                outlines.iter().map(|outline| simplify::ring(outline, region.id, radius)).collect();
            let heights = heights::Heights::new(&floors, &regions, region);
            patch.append(fill::region(&rings, &heights, region.area, scene.settings.cell));
        }
    }
    patch
}
