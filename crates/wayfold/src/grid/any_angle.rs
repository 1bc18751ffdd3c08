//! The true shortest route across the free cells, by the navmesh search on their open space.

use std::sync::Arc;

use super::locate::Site;
use super::{Grid, open_space};
use crate::file::{Reader, Writer};
use crate::geometry::{Profile, Vec2};
use crate::journey::{LegEnd, Planner};
use crate::navmesh::{self, NavIndex};
use crate::query::Role;
use crate::work::Work;
use crate::{Error, IndexInfo, NavMesh, Path, Place, Query, Reason, Route, SnapLimits};

/// The open space for the grid's own agent, indexed. Searches from cell to cell need no index.
pub(crate) struct GridIndex {
    mesh: NavMesh,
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
        Ok(Self { index: NavIndex::build(&mesh, budget, progress)?, mesh })
    }

    pub(crate) fn info(&self) -> IndexInfo {
        self.index.info()
    }

    pub(super) fn write(&self, out: &mut Writer) {
        navmesh::write(&self.mesh, Some(&self.index), out);
    }

    pub(super) fn read(input: &mut Reader) -> Result<Self, Error> {
        let (mesh, index) = navmesh::read(input)?;
        Ok(Self { mesh, index: index.ok_or_else(|| Error::damaged("its index is missing"))? })
    }
}

pub(super) struct AnyAnglePlanner<'a> {
    pub(super) grid: &'a Grid,
    pub(super) index: Option<&'a GridIndex>,
    pub(super) query: &'a Query,
    pub(super) profile: &'a mut Profile,
    pub(super) scratch: &'a mut navmesh::Scratch,
    /// Whether a leg has been added. Until then, it is not known where the start has room.
    pub(super) has_left: bool,
}

impl Planner for AnyAnglePlanner<'_> {
    type Station = Site;

    fn locate(&mut self, role: Role, place: &Place) -> Result<Result<Site, Reason>, Error> {
        Ok(self.grid.locate(role, place, &self.query.snap)?.map(|(site, _)| site))
    }

    fn begin(&mut self, start: Site) {
        self.profile.begin(self.grid.spot(start.cell, start.local));
    }

    fn add_leg(
        &mut self,
        from: Site,
        to: Site,
        role: Role,
        work: &mut Work,
    ) -> Result<LegEnd, Error> {
        if let Some(reason) = self.grid.disconnection([from.cell, to.cell], role, self.query) {
            return Ok(LegEnd::Barred(reason));
        }
        match self.search(from, to.local, work)? {
            Some(Route::Complete(path)) if self.is_in_sight(to, path.points.last()) => {
                self.follow(from, &path);
                Ok(LegEnd::Arrived)
            }
            Some(Route::Partial(path, Reason::Budget(_))) => {
                self.follow(from, &path);
                Ok(LegEnd::Stopped)
            }
            _ => Ok(LegEnd::Barred(self.grid.too_narrow(role, self.query))),
        }
    }

    fn approach(&mut self, from: Site, place: &Place, work: &mut Work) -> Result<LegEnd, Error> {
        let frame = &self.grid.frame;
        let target = frame.to_local(frame.up.spot(place.point(Role::Goal, "a grid")?).plan);
        let route = self.search(from, target, work)?;
        if let Some(path) = route.as_ref().and_then(Route::path) {
            self.follow(from, path);
        }
        let is_stopped = matches!(route, Some(Route::Partial(_, Reason::Budget(_))));
        Ok(if is_stopped { LegEnd::Stopped } else { LegEnd::Arrived })
    }

    fn end_index(&self) -> usize {
        self.profile.points().len() - 1
    }

    fn finish(self) -> Path {
        let path = Path::along(self.profile.points(), self.grid.frame.up, self.query);
        Path { cost: path.cost * self.grid.cost_range(self.query)[0], ..path }
    }
}

impl AnyAnglePlanner<'_> {
    /// The route in cells, as far toward `to` as it gets. `None` if the start has no room.
    fn search(&mut self, from: Site, to: Vec2, work: &mut Work) -> Result<Option<Route>, Error> {
        let (grid, radius) = (self.grid, self.grid.radius(self.query));
        let built;
        let (mesh, index) = match self.index.filter(|_| radius == grid.agent.radius) {
            Some(stored) => (&stored.mesh, Some(&stored.index)),
            None => {
                let build =
                    || Ok(open_space::build(grid, radius / grid.frame.cell_size)?.map(Arc::new));
                built = grid.meshes.get((radius + 0.0).to_bits(), build)?;
                let Some(mesh) = &built else { return Ok(None) };
                (&**mesh, None)
            }
        };
        let aside = if radius == 0.0 { 0.0 } else { grid.reach(&self.query.snap) };
        let query = Query {
            algorithm: self.query.algorithm,
            budget: self.query.budget,
            partial: true,
            snap: SnapLimits { aside, ..SnapLimits::default() },
            ..Query::new([from.local.x, from.local.y, 0.0], [to.x, to.y, 0.0])
        };
        let recorded = work.steps().len();
        let route = navmesh::find_path(mesh, index, &query, self.scratch, work)?;
        for step in &mut work.steps()[recorded..] {
            step.node = grid.lattice.number(grid.lattice.clamped_cell(mesh.middle_of(step.node)));
        }
        Ok(Some(route)
            .filter(|route| self.is_in_sight(from, route.path().map(|path| &path.points[0]))))
    }

    /// Whether `site` has been moved to `point`, to make room for the radius, without passing a wall.
    fn is_in_sight(&self, site: Site, point: Option<&[f64; 3]>) -> bool {
        point
            .map(|&[x, y, _]| Vec2::new(x, y))
            .is_some_and(|to| to == site.local || self.grid.sees(site.cell, to))
    }

    /// Adds a route in cells to the path, at the height of the cells that it crosses.
    fn follow(&mut self, start: Site, path: &Path) {
        let grid = self.grid;
        let mut points = path.points.iter().map(|&[x, y, _]| Vec2::new(x, y));
        let (mut cell, mut from) = (start.cell, points.next().unwrap_or(start.local));
        if !std::mem::replace(&mut self.has_left, true) {
            self.profile.begin(grid.spot(cell, from));
        }
        for to in points {
            for (crossed, [enters, leaves]) in
                grid.cells_along(from, to).take_while(|_| !grid.heights.is_empty())
            {
                if enters < leaves && grid.base.is_free(crossed) {
                    cell = crossed;
                    self.profile.add(grid.spot(cell, from.lerp(to, (enters + leaves) / 2.0)));
                }
            }
            self.profile.end_at(grid.spot(cell, to));
            from = to;
        }
    }
}
