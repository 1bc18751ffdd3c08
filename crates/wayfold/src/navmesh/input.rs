//! Raw meshes, as callers hand them in.

use std::collections::BTreeMap;

use crate::limits::{self, MAX_POLYGON_CORNERS, MAX_TRIANGLES, MAX_VERTICES};
use crate::{AgentSize, Error, FloorEdge, Point, Up};

/// Loose triangles, such as Unity's `NavMesh.CalculateTriangulation` gives. They need not share
/// vertices, nor agree on a winding.
///
/// ```
/// use wayfold::{Map, MeshOptions, Triangles};
///
/// let [a, b, c, d] = [[0.0, 0.0, 0.0], [0.0, 0.0, 9.0], [9.0, 0.0, 9.0], [9.0, 0.0, 0.0]];
/// let soup = Triangles::new(vec![a, b, c, a, c, d], vec![[0, 1, 2], [3, 4, 5]]);
/// let map = Map::from_triangles(&soup, &MeshOptions::default())?;
///
/// let navmesh = map.navmesh().unwrap();
/// assert_eq!((navmesh.islands().len(), navmesh.repairs().repeated_vertices), (1, 2));
/// # Ok::<(), wayfold::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Triangles {
    /// The positions.
    pub vertices: Vec<Point>,
    /// Three indices into `vertices` for each triangle.
    pub indices: Vec<[u32; 3]>,
    /// An area for each triangle, or none at all, which puts them all in area 0.
    pub areas: Vec<u8>,
    /// A group for each triangle, or none at all. Triangles of two groups are never welded or
    /// joined, as Unity's surfaces are not.
    pub groups: Vec<u32>,
    /// By a triangle's index, smaller ones that cover it and give its heights.
    pub detail: BTreeMap<u32, Vec<[Point; 3]>>,
}

/// Polygons that know their neighbours.
///
/// ```
/// use wayfold::Side::{Neighbour, Wall};
/// use wayfold::{Map, MeshOptions, PolygonMesh, SourcePolygon};
///
/// let vertices = vec![[0.0, 0.0, 0.0], [0.0, 0.0, 9.0], [9.0, 0.0, 9.0], [9.0, 0.0, 0.0]];
/// let polygons = vec![
///     SourcePolygon::new(vec![(0, Wall), (1, Wall), (2, Neighbour(1))]),
///     SourcePolygon::new(vec![(0, Neighbour(0)), (2, Wall), (3, Wall)]),
/// ];
/// let map = Map::from_polygons(&PolygonMesh::new(vertices, polygons), &MeshOptions::default())?;
/// assert_eq!(map.navmesh().unwrap().islands()[0].ground, 81.0);
/// # Ok::<(), wayfold::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct PolygonMesh {
    /// The positions.
    pub vertices: Vec<Point>,
    /// The walkable polygons.
    pub polygons: Vec<SourcePolygon>,
    /// Where the floors end, if the polygons stop short of that. With them, a point beside the
    /// polygons is snapped to its own floor, and never through a wall.
    pub floor_edges: Vec<FloorEdge>,
}

/// One polygon of a [`PolygonMesh`], wound either way.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct SourcePolygon {
    /// For each corner in turn: its vertex, and what lies across the edge to the next corner.
    pub corners: Vec<(u32, Side)>,
    /// Its area.
    pub area: u8,
    /// Triangles that cover the polygon and give its heights, if its corners do not.
    pub detail: Vec<[Point; 3]>,
}

/// What lies across an edge of a [`SourcePolygon`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Side {
    /// Nothing walkable.
    Wall,
    /// The polygon with this index, which has the same two vertices and names this one in return.
    Neighbour(u32),
    /// Whichever other `Seam` edges overlap this one, as on the border of a tile.
    Seam,
}

/// How a mesh becomes a map. Distances are in metres.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct MeshOptions {
    /// Which axis points up.
    pub up: Up,
    /// Vertices within this distance are one, and open edges within it in plan view are joined
    /// where they overlap. The default is 0.05.
    pub weld: f64,
    /// Open edges are joined only if their heights differ by at most this, at both ends of their
    /// overlap. The default is 0.5.
    pub seam_height: f64,
    /// Also join those that are that close anywhere along their overlap, as Detour joins its
    /// tiles. Off by default: it would join the side of a ramp to the floor.
    pub loose_seams: bool,
    /// The agent that the mesh was made for.
    pub agent: AgentSize,
    /// Whether loose triangles lie on the ground everywhere. By default only their corners are
    /// known to, as in Unity's triangulation: points, obstacles and links then also find a large
    /// sloping triangle from as far above or below it as the real ground can be.
    pub exact_heights: bool,
}

impl Default for MeshOptions {
    fn default() -> Self {
        Self {
            up: Up::Y,
            weld: 0.05,
            seam_height: 0.5,
            loose_seams: false,
            agent: AgentSize::default(),
            exact_heights: false,
        }
    }
}

impl MeshOptions {
    pub(crate) fn validate(&self) -> Result<(), Error> {
        let fault = limits::distance_fault("the weld distance", self.weld)
            .or_else(|| limits::distance_fault("the seam height", self.seam_height))
            .or_else(|| self.agent.fault());
        fault.map_or(Ok(()), |fault| Err(Error::map(fault)))
    }
}

impl Triangles {
    /// Triangles that are all in area 0.
    pub fn new(vertices: Vec<Point>, indices: Vec<[u32; 3]>) -> Self {
        Self { vertices, indices, ..Self::default() }
    }

    /// Checks the counts, the indices and the coordinates.
    ///
    /// # Errors
    /// Naming the first triangle or vertex at fault.
    pub fn validate(&self) -> Result<(), Error> {
        let count = self.indices.len();
        limits::check_count("triangles", count, MAX_TRIANGLES)?;
        if count == 0 {
            return Err(Error::map("the mesh has no triangles"));
        }
        for (what, given) in [("area", self.areas.len()), ("group", self.groups.len())] {
            if given != 0 && given != count {
                return Err(Error::map(format!(
                    "there are {given} {what}s for {count} triangles; give one {what} a triangle"
                )));
            }
        }
        check_vertices(&self.vertices)?;
        for (number, triangle) in self.indices.iter().enumerate() {
            for &vertex in triangle {
                check_vertex_index("triangle", number, vertex, &self.vertices)?;
            }
        }
        self.check_detail()
    }

    fn check_detail(&self) -> Result<(), Error> {
        let (count, facets) = (self.indices.len(), self.detail.values().map(Vec::len).sum());
        limits::check_count("triangles of detail", facets, MAX_TRIANGLES)?;
        for (&number, detail) in &self.detail {
            if number as usize >= count {
                return Err(Error::map(format!(
                    "there is detail for triangle {number}, but the mesh has {count}, numbered from 0"
                )));
            }
            if let Some(fault) = limits::coordinate_fault(detail.as_flattened().as_flattened()) {
                return Err(Error::map(format!("the detail of triangle {number} {fault}")));
            }
        }
        Ok(())
    }

    pub(super) fn group(&self, triangle: u32) -> u32 {
        self.groups.get(triangle as usize).copied().unwrap_or(0)
    }
}

impl SourcePolygon {
    /// A polygon in area 0 whose corners give its heights.
    pub fn new(corners: Vec<(u32, Side)>) -> Self {
        Self { corners, area: 0, detail: Vec::new() }
    }
}

impl PolygonMesh {
    /// A mesh of these vertices and polygons.
    pub fn new(vertices: Vec<Point>, polygons: Vec<SourcePolygon>) -> Self {
        Self { vertices, polygons, floor_edges: Vec::new() }
    }

    pub(crate) fn validate(&self) -> Result<(), Error> {
        if self.polygons.is_empty() {
            return Err(Error::map("the mesh has no walkable polygons"));
        }
        self.check_contents()
    }

    pub(super) fn check_contents(&self) -> Result<(), Error> {
        let triangles = self.polygons.iter().map(|polygon| {
            polygon.corners.len().saturating_sub(2).max(polygon.detail.len()).max(1)
        });
        limits::check_count("triangles", triangles.sum(), MAX_TRIANGLES)?;
        check_vertices(&self.vertices)?;
        for (number, edge) in self.floor_edges.iter().enumerate() {
            if let Some(fault) = limits::coordinate_fault(edge.ends.as_flattened()) {
                return Err(Error::map(format!("floor edge {number} {fault}")));
            }
        }
        (0..self.polygons.len()).try_for_each(|number| self.check_polygon(number))
    }

    fn check_polygon(&self, number: usize) -> Result<(), Error> {
        let SourcePolygon { corners, detail, .. } = &self.polygons[number];
        if !(3..=MAX_POLYGON_CORNERS).contains(&corners.len()) {
            return Err(Error::map(format!(
                "polygon {number} has {} corners, but must have from 3 to {MAX_POLYGON_CORNERS}",
                corners.len()
            )));
        }
        for &(vertex, side) in corners {
            check_vertex_index("polygon", number, vertex, &self.vertices)?;
            if let Side::Neighbour(other) = side
                && other as usize >= self.polygons.len()
            {
                return Err(Error::map(format!(
                    "polygon {number} has the neighbour {other}, but the mesh has {} polygons",
                    self.polygons.len()
                )));
            }
        }
        match limits::coordinate_fault(detail.as_flattened().as_flattened()) {
            Some(fault) => Err(Error::map(format!("the detail of polygon {number} {fault}"))),
            None => Ok(()),
        }
    }
}

fn check_vertices(vertices: &[Point]) -> Result<(), Error> {
    limits::check_count("vertices", vertices.len(), MAX_VERTICES)?;
    for (number, vertex) in vertices.iter().enumerate() {
        if let Some(fault) = limits::coordinate_fault(vertex) {
            return Err(Error::map(format!("vertex {number} {fault}")));
        }
    }
    Ok(())
}

fn check_vertex_index(
    owner: &str,
    number: usize,
    vertex: u32,
    vertices: &[Point],
) -> Result<(), Error> {
    if (vertex as usize) < vertices.len() {
        return Ok(());
    }
    Err(Error::map(format!(
        "{owner} {number} uses vertex {vertex}, but the mesh has {}, numbered from 0",
        vertices.len()
    )))
}
