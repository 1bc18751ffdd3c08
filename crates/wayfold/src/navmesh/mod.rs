//! Navmeshes: convex polygons in plan view, with heights on the side.
//!
//! Searches see only the plan-view [`Mesh`], in which stacked floors simply overlap. Heights come
//! in at the two ends: to snap a point onto a floor, and to lift the finished route.

mod build;
mod corners;
mod gap;
mod index;
mod input;
mod islands;
mod lift;
mod locate;
mod mesh;
mod planner;
mod pockets;
mod repairs;
mod search;
mod storage;
mod surface;
mod view;

use std::fmt;

pub(crate) use build::{from_polygons, from_triangles};
pub(crate) use index::NavIndex;
pub use input::{MeshOptions, PolygonMesh, Side, SourcePolygon, Triangles};
pub(crate) use islands::keep_island;
pub use mesh::PolygonId;
pub(crate) use planner::{Scratch, check_options, find_path};
pub use repairs::{NearMiss, Repairs, Seam};
pub(crate) use storage::{read, write};
pub use view::Polygon;

use crate::geometry::{Box3, Bvh, Vec2};
use crate::{AgentSize, Bounds, Error, Island, Up};
use mesh::{Mesh, Outlines};
use surface::Surfaces;

/// The polygons of a navmesh, with its islands and the report of its repair.
pub struct NavMesh {
    up: Up,
    agent: AgentSize,
    mesh: Mesh,
    surfaces: Surfaces,
    areas: Vec<u8>,
    polygon_boxes: Bvh,
    polygon_islands: Vec<u32>,
    islands: Vec<Island>,
    /// The island of each face of the source, or `NONE` if the face was dropped.
    source_islands: Vec<u32>,
    repairs: Repairs,
}

/// What defines the polygons of a navmesh. The rest is derived from it.
#[derive(Default)]
struct Parts {
    outlines: Outlines,
    surfaces: Surfaces,
    areas: Vec<u8>,
}

impl NavMesh {
    /// The one way to make a navmesh. It checks every invariant that searches rely on.
    fn assemble(parts: Parts, up: Up, agent: AgentSize) -> Result<Self, Error> {
        let Parts { outlines, mut surfaces, areas } = parts;
        let mesh = Mesh::new(outlines)?;
        let boxes: Vec<Box3> = mesh.polygon_ids().map(|id| surfaces.fit(&mesh, id)).collect();
        let mut navmesh = Self {
            up,
            agent,
            mesh,
            surfaces,
            areas,
            polygon_boxes: Bvh::new(&boxes),
            polygon_islands: Vec::new(),
            islands: Vec::new(),
            source_islands: Vec::new(),
            repairs: Repairs::default(),
        };
        navmesh.label_islands(&boxes);
        Ok(navmesh)
    }

    pub(crate) fn up(&self) -> Up {
        self.up
    }

    pub(crate) fn agent(&self) -> AgentSize {
        self.agent
    }

    /// The middle, in plan view, of the polygon with this index.
    pub(crate) fn middle_of(&self, polygon: usize) -> Vec2 {
        self.mesh.middle(PolygonId(polygon as u32))
    }

    pub(crate) fn bounds(&self) -> Bounds {
        let corners = self.islands.iter().flat_map(|island| [island.bounds.min, island.bounds.max]);
        Box3::around(corners.map(|point| self.up.spot(point))).bounds(self.up)
    }
}

impl fmt::Debug for NavMesh {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("NavMesh")
            .field("polygons", &self.areas.len())
            .field("islands", &self.islands.len())
            .finish_non_exhaustive()
    }
}
