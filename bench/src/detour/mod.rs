//! Detour, through `shim.cpp`.

#![allow(unsafe_code)]

mod crowd;

use std::ffi::{c_int, c_void};
use std::ptr::NonNull;

use anyhow::{Context, Result, ensure};

use crate::polygons::Polygons;
pub use crowd::{DetourCrowd, Quality};

/// The most corners that a Detour polygon can have.
pub const MOST_CORNERS: usize = 6;
/// The largest node pool that Detour allows.
pub const MOST_NODES: usize = 65_535;

/// Marks an unused corner, or an edge with no neighbour.
const NONE: u16 = 0xffff;
/// A neighbour's number has 15 bits, and Detour adds one to it.
const MOST_POLYGONS: usize = 0x7fff;
/// Half the box in which Detour looks for an end. Every end is on the mesh, so it can be tight,
/// which leaves Detour few polygons to test. It is still several cells of the tree of boxes.
const EXTENTS: [f32; 3] = [0.1, 1.0, 0.1];

/// A polygon's vertices, then its neighbours.
type Record = [[u16; MOST_CORNERS]; 2];

unsafe extern "C" {
    safe fn shim_permanent_bytes() -> usize;
    fn shim_new(
        vertices: *const [f32; 3],
        vertex_count: c_int,
        polygons: *const Record,
        polygon_count: c_int,
    ) -> Option<NonNull<c_void>>;
    fn shim_init_query(shim: NonNull<c_void>, nodes: c_int) -> bool;
    fn shim_route(
        shim: NonNull<c_void>,
        from: &[f32; 3],
        to: &[f32; 3],
        extents: &[f32; 3],
        points: *mut [f32; 3],
        most_points: c_int,
    ) -> c_int;
    fn shim_free(shim: NonNull<c_void>);
}

/// A mesh in the form that Recast hands to Detour.
pub struct TileSource {
    vertices: Vec<[f32; 3]>,
    records: Vec<Record>,
}

impl TileSource {
    /// Cuts and merges `mesh` to Detour's limit on corners. Fails if one tile cannot hold it.
    pub fn new(mesh: &Polygons) -> Result<Self> {
        let mut mesh = mesh.clone().limited(MOST_CORNERS).welded();
        let (vertices, polygons) = (mesh.vertices.len(), mesh.faces.len());
        ensure!(
            vertices < usize::from(NONE) && polygons <= MOST_POLYGONS,
            "{polygons} polygons with {vertices} vertices are too many for one Detour tile"
        );
        // Detour's polygons are clockwise in (x, z).
        mesh.faces.iter_mut().for_each(|face| face.reverse());
        let mut records = vec![[[NONE; MOST_CORNERS]; 2]; polygons];
        for ((record, face), neighbours) in
            records.iter_mut().zip(&mesh.faces).zip(mesh.neighbours())
        {
            for (corner, (&vertex, neighbour)) in face.iter().zip(neighbours).enumerate() {
                record[0][corner] = vertex as u16;
                record[1][corner] = neighbour.map_or(NONE, |face| face as u16);
            }
        }
        Ok(Self { vertices: mesh.vertices, records })
    }

    pub fn polygons(&self) -> usize {
        self.records.len()
    }
}

/// A navmesh of one tile, with its query object and buffers.
pub struct Detour {
    shim: NonNull<c_void>,
    points: Vec<[f32; 3]>,
    /// What Detour allocated for the navmesh.
    pub mesh_bytes: usize,
    /// What Detour allocated for the query object.
    pub query_bytes: usize,
}

impl Detour {
    /// Builds the tile, and a query object with a pool of `nodes`, or of the most allowed.
    pub fn new(source: &TileSource, nodes: usize) -> Result<Self> {
        let TileSource { vertices, records } = source;
        let before = shim_permanent_bytes();
        // SAFETY: each pointer comes with its length, and `TileSource::new` made every index in
        // the records from those same lists.
        let shim = unsafe {
            let (vertex_count, polygon_count) = (vertices.len() as c_int, records.len() as c_int);
            shim_new(vertices.as_ptr(), vertex_count, records.as_ptr(), polygon_count)
        };
        let mut detour = Self {
            shim: shim.context("Detour refused the mesh")?,
            // Each polygon of a corridor adds one corner at most, and Detour wants room to spare.
            points: vec![[0.0; 3]; records.len() + 2],
            mesh_bytes: shim_permanent_bytes() - before,
            query_bytes: 0,
        };
        // SAFETY: the shim lives until `detour` is dropped.
        let is_ready = unsafe { shim_init_query(detour.shim, nodes.clamp(4, MOST_NODES) as c_int) };
        ensure!(is_ready, "Detour refused a pool of {nodes} nodes");
        detour.query_bytes = shim_permanent_bytes() - before - detour.mesh_bytes;
        Ok(detour)
    }

    /// Locates both ends, searches and straightens. `None` unless the route is complete.
    pub fn route(&mut self, from: [f32; 3], to: [f32; 3]) -> Option<&[[f32; 3]]> {
        let (points, room) = (self.points.as_mut_ptr(), self.points.len() as c_int);
        // SAFETY: the shim lives until `self` is dropped, and writes no more than `room` points.
        let count = unsafe { shim_route(self.shim, &from, &to, &EXTENTS, points, room) };
        (count > 0).then(|| &self.points[..count as usize])
    }
}

impl Drop for Detour {
    fn drop(&mut self) {
        // SAFETY: the pointer came from `shim_new`, and nothing else holds it.
        unsafe { shim_free(self.shim) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::polygons::tests::drawn;

    fn detour(rows: &[&str]) -> Detour {
        Detour::new(&TileSource::new(&drawn(rows)).unwrap(), MOST_NODES).unwrap()
    }

    #[test]
    fn a_route_turns_at_the_exact_corners() {
        let (from, to) = ([0.5, 0.0, 0.5], [0.5, 0.0, 2.5]);
        let expected = [from, [2.0, 0.0, 1.0], [2.0, 0.0, 2.0], to];
        assert_eq!(detour(&["...", "##.", "..."]).route(from, to), Some(&expected[..]));
    }

    #[test]
    fn a_partial_route_or_an_end_off_the_mesh_is_no_route() {
        let mut detour = detour(&["..#.."]);
        assert_eq!(detour.route([0.5, 0.0, 0.5], [4.5, 0.0, 0.5]), None);
        assert_eq!(detour.route([0.5, 0.0, 0.5], [2.5, 0.0, 0.5]), None);
    }
}
