//! Routes at any angle: the one place where a grid meets a navmesh.
//!
//! The space that an agent's centre can be in becomes a navmesh, and the navmesh search runs on it.

mod open_space;
mod planner;

use std::sync::{Arc, OnceLock};

use super::Grid;
use super::cache::Cache;
use super::occupancy::{Pool, footprints};
use crate::base::codec::{Reader, Writer};
use crate::base::registry::Entry;
use crate::contract::{Obstacles, PlacedObstacle};
use crate::geometry::{Profile, Section};
use crate::navmesh::{self, Cuts, NavIndex, NavMesh};
use crate::{Error, IndexInfo, Query};
pub(super) use planner::AnyAnglePlanner;

/// The memory that a navmesh takes for each of its polygons, as measured.
const POLYGON_BYTES: usize = 450;

/// `None` if the radius leaves no space.
type Prepared = Result<Option<Arc<NavMesh>>, Error>;

/// A bare grid's open space, for the radii in use.
#[derive(Default)]
pub(super) struct Meshes {
    own: OnceLock<Prepared>,
    /// By the bits of a radius.
    others: Cache<u64, Prepared>,
    /// The steps that making one counts as.
    effort: OnceLock<u64>,
}

#[derive(Default)]
pub(super) struct Scratch {
    navmesh: navmesh::Scratch,
    profile: Profile,
}

/// The space that an agent's centre can be in, counted in cells.
pub(super) struct OpenSpace<'a> {
    cuts: Arc<Cuts>,
    index: Option<&'a NavIndex>,
}

/// A grid's open space as obstacles leave it, for the radii in use.
#[derive(Clone, Default)]
pub(super) struct OpenSpaces {
    /// By the bits of a radius.
    cuts: Arc<Pool<u64, Cuts>>,
}

impl OpenSpaces {
    /// `None` if the radius leaves no space.
    pub(super) fn get<'a>(
        &self,
        grid: &Grid,
        index: Option<&'a AnyAngleIndex>,
        obstacles: &Arc<Obstacles>,
        radius: Option<f64>,
    ) -> Result<Option<OpenSpace<'a>>, Error> {
        let radius = radius.unwrap_or(grid.agent.radius) + 0.0;
        let index = index.filter(|_| radius == grid.agent.radius);
        let mesh =
            index.map_or_else(|| open_mesh(grid, radius), |it| Ok(Some(Arc::clone(&it.mesh))))?;
        let Some(mesh) = mesh else { return Ok(None) };
        let footprints = |entries: &[&Arc<Entry<PlacedObstacle>>]| -> Vec<Arc<navmesh::Footprint>> {
            let grown =
                |ring: [_; 4]| Section::Ring(ring.to_vec()).grown(radius / grid.frame.cell_size);
            let blocking = footprints(entries).filter(|(_, footprint)| footprint.area.is_none());
            blocking
                .map(|(id, footprint)| {
                    Arc::new(navmesh::Footprint::new(
                        id,
                        None,
                        footprint.rectangles().map(grown).collect(),
                        [-1.0, 1.0],
                    ))
                })
                .collect()
        };
        let cuts = if obstacles.is_empty() {
            Arc::new(Cuts::new(mesh))
        } else {
            self.cuts.get(
                radius.to_bits(),
                obstacles,
                |bits| f64::from_bits(*bits) == grid.agent.radius || grid.meshes.others.holds(bits),
                || Cuts::new(mesh),
                |cuts, changes| {
                    cuts.update(&footprints(&changes.removed), &footprints(&changes.added));
                },
            )
        };
        Ok(Some(OpenSpace { cuts, index: index.map(|it| &it.index) }))
    }
}

/// Whether the budget of `query` covers making the open space for its radius. That does not depend on
/// whether it has been made, or answers would depend on what was asked before. The grid's own radius is
/// free, as it is made once only.
pub(super) fn is_affordable(grid: &Grid, query: &Query) -> bool {
    query.radius.is_none_or(|radius| radius == grid.agent.radius)
        || query.budget.is_none_or(|budget| {
            budget >= *grid.meshes.effort.get_or_init(|| open_space::effort(grid))
        })
}

fn open_mesh(grid: &Grid, radius: f64) -> Prepared {
    let build = || Ok(open_space::build(grid, radius / grid.frame.cell_size)?.map(Arc::new));
    if radius == grid.agent.radius {
        return grid.meshes.own.get_or_init(build).clone();
    }
    grid.meshes.others.get(radius.to_bits(), || {
        let mesh: Prepared = build();
        let polygons = mesh.iter().flatten().map(|mesh| mesh.polygons().len()).sum::<usize>();
        (mesh, polygons * POLYGON_BYTES)
    })
}

/// The open space for the grid's own agent, indexed.
pub(super) struct AnyAngleIndex {
    mesh: Arc<NavMesh>,
    index: NavIndex,
}

impl AnyAngleIndex {
    /// `None` if no index would make its searches faster.
    pub(super) fn build(
        grid: &Grid,
        budget: u64,
        progress: &mut dyn FnMut(f64),
    ) -> Result<Option<Self>, Error> {
        let radius = grid.agent.radius;
        let mesh = open_mesh(grid, radius)?.ok_or_else(|| {
            Error::map(format!(
                "there is nothing to index: no place has room for a radius of {radius}"
            ))
        })?;
        Ok(NavIndex::build(&mesh, budget, progress)?.map(|index| Self { index, mesh }))
    }

    pub(crate) fn info(&self) -> IndexInfo {
        self.index.info()
    }

    pub(in crate::grid) fn write(&self, out: &mut Writer) {
        navmesh::write(&self.mesh, Some(&self.index), out);
    }

    pub(in crate::grid) fn read(input: &mut Reader) -> Result<Self, Error> {
        let (mesh, index) = navmesh::read(input)?;
        Ok(Self {
            mesh: Arc::new(mesh),
            index: index.ok_or_else(|| Error::damaged("its index is missing"))?,
        })
    }
}
