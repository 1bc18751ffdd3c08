//! The report of what was done to a mesh to make it a map.

use crate::Point;

/// Every repair made to a mesh, and the places that may need another look.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Repairs {
    /// Vertices in the source.
    pub source_vertices: usize,
    /// Triangles, or polygons, in the source.
    pub source_faces: usize,
    /// Vertices that repeated another exactly.
    pub repeated_vertices: usize,
    /// Vertices that were moved onto another within the weld distance.
    pub welded_vertices: usize,
    /// Triangles that were wound against the majority, and were turned.
    pub flipped_triangles: usize,
    /// Triangles that repeated another, and were dropped.
    pub repeated_triangles: usize,
    /// Faces that cover no ground of their own in plan view, and were dropped.
    pub zero_area_triangles: usize,
    /// Edges that were split at a neighbour's vertex.
    pub t_junctions: usize,
    /// Edges with more than two triangles. The two that continue each other best are neighbours.
    pub crowded_edges: usize,
    /// Points where polygons touch and are not neighbours. No route passes through one.
    pub point_contacts: usize,
    /// Islands that [`Map::keep_island`](crate::Map::keep_island) dropped.
    pub dropped_islands: usize,
    /// The stretches over which open edges were joined.
    pub seams: Vec<Seam>,
    /// Open edges that were nearly joined: those between islands first, then the nearest.
    pub near_misses: Vec<NearMiss>,
}

/// A stretch over which two open edges were joined.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Seam {
    /// One end.
    pub from: Point,
    /// The other end.
    pub to: Point,
    /// The greatest difference in height across it.
    pub step: f64,
    /// The island that it is on.
    pub island: u32,
}

/// Two open edges that face each other within four times the weld distance and twice the seam
/// height, and were not joined.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct NearMiss {
    /// The middle of their overlap.
    pub point: Point,
    /// The length of their overlap.
    pub length: f64,
    /// Their greatest distance in plan view: the weld distance that would reach across.
    pub gap: f64,
    /// Their greatest difference in height: the seam height that would reach across.
    pub step: f64,
    /// The islands on the two sides.
    pub islands: [u32; 2],
}
