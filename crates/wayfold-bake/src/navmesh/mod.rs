//! From voxels to a navmesh.
//!
//! In each tile: link the floors, fit their outlines to the level's triangles, and divide them into
//! regions that do not overlap in plan view. From each region the ground within the radius of those
//! outlines is taken away, and the rest is filled with triangles and given heights. The engine then
//! joins the pieces and merges them into large polygons.

mod barriers;
mod ceilings;
mod detail;
mod fill;
mod floors;
mod heights;
mod ledges;
mod offset;
mod outline;
mod polyline;
mod regions;
mod simplify;
mod square;
mod tile;
mod treads;
mod walls;

use wayfold::{BakeSettings, FloorEdge, Map, MeshOptions, PolygonMesh, Side, SourcePolygon};

use crate::geometry::Position;
use crate::scene::{Part, Scene};
use crate::tiles::{self, Tile};
use crate::{Error, Message, jumps};
pub(crate) use ceilings::{Survey, find as find_ceilings, may_be_any as may_have_ceilings};
pub(crate) use square::{Square, bake as bake_square};
use tile::Baked;

/// What a tile must see beyond the radius: a ledge, and the cells that tell where it truly is.
const EXTRA_MARGIN: i64 = 4;
/// The share of the progress bar that tiles take. The rest is for joining them.
const TILES_SHARE: f64 = 0.9;
/// Pieces meet exactly, but for rounding: this is in cells.
const WELD: f64 = 1e-3;

pub(crate) const CEILING_NOTE: &str = "what faces down over the level, with no way up to it, was taken \
                                       for its ceiling; if it is a floor, turn its faces up";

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
    vertices: Vec<Position>,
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

    fn into_polygons(self, scene: &Scene) -> PolygonMesh {
        let Self { vertices, faces } = self;
        let polygon = |face: Face| {
            let [a, b, c] = face.corners.map(|(vertex, _)| vertices[vertex as usize]);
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
        PolygonMesh::new(vertices.iter().map(|&vertex| scene.point(vertex)).collect(), polygons)
    }
}

/// How many cells past its own a tile must see.
pub(crate) fn margin(settings: &BakeSettings) -> i64 {
    (settings.radius / settings.cell).ceil() as i64 + EXTRA_MARGIN
}

pub(crate) fn bake(
    scene: &Scene,
    notes: &mut Vec<Message>,
    progress: &mut dyn FnMut(f64),
) -> Result<Map, Error> {
    let tiles = tiles::cut(scene, margin(&scene.settings), jumps::reach(&scene.settings))?;
    let faces_down =
        scene.parts.iter().any(|it| matches!(it, Part::Floor { faces_down: true, .. }));
    let (mut baked, mut surveys) = (Vec::new(), Vec::new());
    let first_try = |tile: &Tile| tile::bake(scene, tile, faces_down);
    let take = |_: &Tile, mut tile: Baked| {
        surveys.append(&mut tile.surveys);
        baked.push(tile);
    };
    tiles::for_each(&tiles, first_try, take, &mut |share| progress(TILES_SHARE * share));

    let mut are_ceilings = ceilings::find(&Vec::from_iter(&surveys)).into_iter();
    drop(surveys);
    let are_kept =
        |tile: &Baked| tile.patches.iter().map(|_| are_ceilings.next() != Some(true)).collect();
    let are_kept: Vec<Vec<bool>> = baked.iter().map(are_kept).collect();
    if are_kept.iter().flatten().any(|is_kept| !is_kept) {
        notes.push(CEILING_NOTE.into());
    }
    let lacks_floor = |&at: &usize| {
        baked[at]
            .patches
            .iter()
            .zip(&are_kept[at])
            .any(|(patch, &is_kept)| is_kept && patch.is_none())
    };
    let unfinished: Vec<usize> = (0..tiles.len()).filter(lacks_floor).collect();
    let second_try = |&at: &usize| tile::bake(scene, &tiles[at], false);
    tiles::for_each(&unfinished, second_try, |&at, tile| baked[at] = tile, &mut |_| {});

    let (mut whole, mut floor_edges) = (Patch::default(), Vec::new());
    let (mut restrictions, mut links) = (Vec::new(), Vec::new());
    for (mut tile, are_kept) in baked.into_iter().zip(are_kept) {
        let kept = tile.patches.into_iter().zip(are_kept).filter(|(_, is_kept)| *is_kept);
        kept.filter_map(|(patch, _)| patch).for_each(|patch| whole.append(patch));
        floor_edges.append(&mut tile.floor_edges);
        restrictions.append(&mut tile.restrictions);
        links.append(&mut tile.links);
    }
    let map = join(scene, whole, floor_edges)?.with_restrictions(restrictions)?;
    Ok(jumps::name_area(map, &scene.settings)?.with_links_that_land(&links)?)
}

fn join(scene: &Scene, whole: Patch, floor_edges: Vec<FloorEdge>) -> Result<Map, Error> {
    if whole.faces.is_empty() {
        return Err(Error::nothing_walkable());
    }
    let mut polygons = whole.into_polygons(scene);
    polygons.floor_edges = floor_edges;
    Ok(Map::from_polygons(&polygons, &mesh_options(scene))?)
}

pub(crate) fn mesh_options(scene: &Scene) -> MeshOptions {
    let mut options = MeshOptions::default();
    (options.up, options.agent) = (scene.up, scene.agent());
    // Cells that short treads join are further apart than a step.
    let seam_height = scene.step.max(scene.headroom / 2.0);
    (options.weld, options.seam_height) = (WELD * scene.settings.cell, seam_height.into());
    options
}
