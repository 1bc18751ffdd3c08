//! Routes at any angle: the one place where a grid meets a navmesh.
//!
//! The space that an agent's centre can be in becomes a navmesh, and the navmesh search runs on it.

mod open_space;
mod planner;

use std::sync::Arc;

use super::Grid;
use super::cache::Cache;
use super::occupancy::{Pool, footprints};
use crate::base::codec::{Reader, Writer};
use crate::base::registry::Entry;
use crate::contract::{Obstacles, PlacedObstacle};
use crate::geometry::{Profile, Section};
use crate::navmesh::{self, Cuts, NavIndex, NavMesh};
use crate::{Error, IndexInfo};
pub(super) use planner::AnyAnglePlanner;

/// A bare grid's open space, by the bits of a radius. `None` if that leaves no space.
pub(super) type Meshes = Cache<u64, Result<Option<Arc<NavMesh>>, Error>>;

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
#[derive(Clone)]
pub(super) struct OpenSpaces {
    index: Option<Arc<GridIndex>>,
    /// By the bits of a radius.
    cuts: Arc<Pool<u64, Cuts>>,
}

impl OpenSpaces {
    pub(super) fn new(index: Option<Arc<GridIndex>>) -> Self {
        Self { index, cuts: Arc::default() }
    }

    /// `None` if the radius leaves no space.
    pub(super) fn get(
        &self,
        grid: &Grid,
        obstacles: &Arc<Obstacles>,
        radius: Option<f64>,
    ) -> Result<Option<OpenSpace<'_>>, Error> {
        let radius = radius.unwrap_or(grid.agent.radius) + 0.0;
        let index = self.index.as_deref().filter(|_| radius == grid.agent.radius);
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
                || Cuts::new(mesh),
                |cuts, changes| {
                    cuts.update(&footprints(&changes.removed), &footprints(&changes.added));
                },
            )
        };
        Ok(Some(OpenSpace { cuts, index: index.map(|it| &it.index) }))
    }
}

fn open_mesh(grid: &Grid, radius: f64) -> Result<Option<Arc<NavMesh>>, Error> {
    let build = || Ok(open_space::build(grid, radius / grid.frame.cell_size)?.map(Arc::new));
    grid.meshes.get(radius.to_bits(), build)
}

/// The open space for the grid's own agent, indexed. Searches from cell to cell need no index.
pub(crate) struct GridIndex {
    mesh: Arc<NavMesh>,
    index: NavIndex,
}

impl GridIndex {
    pub(crate) fn build(
        grid: &Grid,
        budget: u64,
        progress: &mut dyn FnMut(f64),
    ) -> Result<Self, Error> {
        let radius = grid.agent.radius;
        let mesh = open_space::build(grid, radius / grid.frame.cell_size)?.ok_or_else(|| {
            Error::map(format!(
                "there is nothing to index: no place has room for a radius of {radius}"
            ))
        })?;
        Ok(Self { index: NavIndex::build(&mesh, budget, progress)?, mesh: Arc::new(mesh) })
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
