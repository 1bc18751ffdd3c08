//! Navmeshes: convex polygons in plan view, with heights on the side.
//!
//! Searches see only the plan-view [`Mesh`], in which stacked floors simply overlap. Heights come
//! in at the two ends: to snap a point onto a floor, and to lift the finished route.

mod build;
mod clutter;
mod corners;
mod cuts;
mod detour;
#[cfg(feature = "any-agent")]
mod disc;
#[cfg(feature = "any-agent")]
mod fitted;
mod floor_edges;
mod gap;
mod index;
mod input;
mod islands;
mod kind;
mod leeway;
mod legs;
mod lift;
mod locate;
mod many;
mod mesh;
mod mesh_view;
mod overlay;
mod planner;
mod pockets;
mod probe;
mod relief;
mod repairs;
mod search;
mod source;
mod storage;
mod strip;
mod surface;
mod tiles;
mod view;
mod weighted;

use std::fmt;
use std::sync::{Arc, OnceLock};

pub(crate) use build::{from_polygons, from_triangles};
pub(crate) use cuts::{Cuts, Footprint};
pub use floor_edges::{EdgeKind, FloorEdge};
pub(crate) use index::NavIndex;
pub use input::{MeshOptions, PolygonMesh, Side, SourcePolygon, Triangles};
pub(crate) use kind::{Data, Live};
pub(crate) use locate::Location;
pub(crate) use mesh_view::MeshView;
pub(crate) use planner::{MeshPlanner, Scratch};
pub use repairs::{NearMiss, Repairs, Seam};
pub(crate) use storage::{read, write};
pub use tiles::{Rebake, Tile, TileParts, TileSettings};
pub(crate) use tiles::{Retiled, Tiling};
pub use view::Polygon;

use crate::base::features::ForPieces;
use crate::geometry::{Box3, Vec2};
use crate::{AgentSize, Bounds, Error, Island, PolygonId, Up};
use floor_edges::FloorEdges;
use leeway::Leeway;
use mesh::{Mesh, Outlines};
use surface::Surfaces;
use tiles::PolygonBoxes;

/// The polygons of a navmesh, with its islands and the report of its repair.
pub struct NavMesh {
    up: Up,
    agent: AgentSize,
    mesh: Mesh,
    surfaces: Surfaces,
    leeway: Leeway,
    areas: Vec<u8>,
    areas_used: Vec<u8>,
    floor_edges: Arc<FloorEdges>,
    polygon_boxes: PolygonBoxes,
    polygon_islands: Vec<u32>,
    islands: Vec<Island>,
    /// The island of each face of the source, or `NONE` if the face was dropped.
    source_islands: Vec<u32>,
    repairs: Repairs,
    /// The ground of each polygon and all before it, once a random point has been asked for.
    running_ground: OnceLock<Vec<f64>>,
    tiling: ForPieces<Box<Tiling>>,
    /// What it was shrunk from, if it was.
    source: Option<source::Source>,
    /// Once a wider agent has been asked for.
    #[cfg(feature = "any-agent")]
    whiskers: OnceLock<disc::Whiskers>,
}

/// What defines the polygons of a navmesh. The rest is derived from it.
#[derive(Default)]
struct Parts {
    outlines: Outlines,
    surfaces: Surfaces,
    areas: Vec<u8>,
}

impl NavMesh {
    /// The one way to make a navmesh, or a tile of one. It checks every invariant that searches rely on.
    fn assemble(parts: Parts, up: Up, agent: AgentSize) -> Result<Self, Error> {
        let Parts { outlines, mut surfaces, areas } = parts;
        let mesh = Mesh::new(outlines)?;
        let boxes: Vec<Box3> = mesh.polygon_ids().map(|id| surfaces.fit(&mesh, id)).collect();
        let mut navmesh = Self {
            up,
            agent,
            mesh,
            surfaces,
            leeway: Leeway::default(),
            areas_used: crate::model::areas::distinct(areas.iter().copied()),
            areas,
            floor_edges: Arc::default(),
            polygon_boxes: PolygonBoxes::new(&boxes),
            polygon_islands: Vec::new(),
            islands: Vec::new(),
            source_islands: Vec::new(),
            repairs: Repairs::default(),
            running_ground: OnceLock::new(),
            tiling: ForPieces::default(),
            source: None,
            #[cfg(feature = "any-agent")]
            whiskers: OnceLock::new(),
        };
        navmesh.label_islands(&boxes);
        Ok(navmesh)
    }

    /// The middle, in plan view, of the polygon with this index.
    pub(crate) fn middle_of(&self, polygon: usize) -> Vec2 {
        self.mesh.middle(PolygonId(polygon as u32))
    }

    /// That of a polygon of the uncut mesh.
    #[inline]
    fn area_of(&self, polygon: PolygonId) -> u8 {
        match self.mesh.homes.get() {
            Some(homes) if polygon.index() >= self.areas.len() => {
                let (tile, own) = homes.of(polygon);
                tile.navmesh.areas[own.index()]
            }
            _ => self.areas[polygon.index()],
        }
    }

    fn polygon_box(&self, polygon: PolygonId) -> Box3 {
        let corners = self.mesh.edges(polygon).iter().map(|edge| edge.origin);
        crate::geometry::bounds_of(corners, self.surfaces.range(polygon))
    }

    pub(crate) fn bounds(&self) -> Bounds {
        if self.tiling().is_some() {
            return self.polygon_boxes.bounds().bounds(self.up);
        }
        let corners = self.islands.iter().flat_map(|island| [island.bounds.min, island.bounds.max]);
        Box3::around(corners.map(|point| self.up.spot(point))).bounds(self.up)
    }
}

impl fmt::Debug for NavMesh {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("NavMesh")
            .field("polygons", &self.size())
            .field("islands", &self.whole().islands.len())
            .finish_non_exhaustive()
    }
}
