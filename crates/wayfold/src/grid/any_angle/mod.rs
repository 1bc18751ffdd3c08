//! Routes at any angle: the one place where a grid meets a navmesh.
//!
//! The space that an agent's centre can be in becomes a navmesh, and the navmesh search runs on it.

mod open_space;
mod planner;

use std::sync::{Arc, OnceLock};

use super::Grid;
use super::occupancy::{Pool, footprints};
use super::workshop::Workshop;
use crate::base::cache::Cache;
use crate::base::codec::{Reader, Writer};
use crate::base::registry::Entry;
use crate::base::work::{self, Work};
use crate::contract::{Obstacles, PlacedObstacle};
use crate::geometry::{Profile, Section};
use crate::navmesh::{self, Cuts, NavIndex, NavMesh};
use crate::{Error, IndexInfo};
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
    workshop: Workshop<f64, open_space::Draft>,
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
    /// `None` if the budget does not [cover](Work::covers) making it, or the search is stopped
    /// meanwhile. The inner one is `None` if the radius leaves no space.
    pub(super) async fn get<'a>(
        &self,
        grid: &Grid,
        index: Option<&'a AnyAngleIndex>,
        obstacles: &Arc<Obstacles>,
        radius: Option<f64>,
        work: &mut Work,
    ) -> Result<Option<Option<OpenSpace<'a>>>, Error> {
        let radius = radius.unwrap_or(grid.agent.radius) + 0.0;
        let index = index.filter(|_| radius == grid.agent.radius);
        let mesh = match index {
            Some(index) => Some(Ok(Some(Arc::clone(&index.mesh)))),
            None => open_mesh(grid, radius, work).await,
        };
        let Some(mesh) = mesh.transpose()? else { return Ok(None) };
        let index = index.map(|it| &it.index);
        Ok(Some(
            mesh.map(|mesh| OpenSpace { cuts: self.cut(grid, mesh, obstacles, radius), index }),
        ))
    }

    fn cut(
        &self,
        grid: &Grid,
        mesh: Arc<NavMesh>,
        obstacles: &Arc<Obstacles>,
        radius: f64,
    ) -> Arc<Cuts> {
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
        if obstacles.is_empty() {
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
        }
    }
}

/// `None` if `work` does not allow it.
async fn open_mesh(grid: &Grid, radius: f64, work: &mut Work) -> Option<Prepared> {
    let Meshes { own, others, effort, workshop } = &grid.meshes;
    let is_own = |radius: f64| radius == grid.agent.radius;
    let find = || if is_own(radius) { own.get().cloned() } else { others.find(&radius.to_bits()) };
    let begin = || {
        find().is_none().then(|| {
            if !is_own(radius) {
                others.make_room();
            }
            (radius, open_space::draw(grid, radius / grid.frame.cell_size))
        })
    };
    let deliver = |radius: f64, mesh: Result<Option<NavMesh>, Error>| {
        let polygons = mesh.iter().flatten().map(|mesh| mesh.polygons().len()).sum::<usize>();
        let mesh = mesh.map(|mesh| mesh.map(Arc::new));
        if is_own(radius) {
            own.get_or_init(|| mesh);
        } else {
            others.put(radius.to_bits(), mesh, polygons * POLYGON_BYTES);
        }
    };
    if !work.covers(*effort.get_or_init(|| open_space::effort(grid))) {
        return None;
    }
    let mut found = find();
    while found.is_none() {
        work.breathe().await.ok()?;
        workshop.advance(begin, deliver);
        found = find();
    }
    found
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
        let mesh = work::finish(open_mesh(grid, radius, &mut Work::unlimited()));
        let mesh = mesh.transpose()?.flatten().ok_or_else(|| {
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
