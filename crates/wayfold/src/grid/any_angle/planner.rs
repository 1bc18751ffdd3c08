//! The true shortest route across the free cells, by the navmesh search on their open space.

use super::{OpenSpace, Scratch};
use crate::base::work::{Exhausted, Work};
use crate::contract::{
    ClosestSearch, LegEnd, LegSearch, LinkSearch, Locator, MultiSearch, TargetSet,
};
use crate::geometry::{Profile, Spot, Vec2};
use crate::grid::grid_view::GridView;
use crate::grid::locate::Site;
use crate::model::areas::AreaCosts;
use crate::model::query::Role;
use crate::navmesh::{Location, MeshPlanner};
use crate::{Error, Path, Place, Query, Reason, SnapLimits};

#[derive(Clone, Copy)]
pub(crate) struct Station {
    site: Site,
    /// The nearest point in sight of that where the agent has room.
    stand: Option<Location>,
}

pub(crate) struct AnyAnglePlanner<'a> {
    /// For an agent with no size.
    grid_view: &'a GridView<'a>,
    /// `None` if the agent has no room anywhere.
    inner: Option<MeshPlanner<'a>>,
    query: &'a Query,
    profile: &'a mut Profile,
    cost: f64,
}

impl Locator for AnyAnglePlanner<'_> {
    type Station = Station;

    fn locate(&mut self, role: Role, place: &Place) -> Result<Result<Station, Reason>, Error> {
        let found =
            self.grid_view.grid.locate(self.grid_view.base(), role, place, &self.query.snap)?;
        Ok(found.map(|(site, _)| self.station(site)))
    }

    fn dock(&mut self, end: &Place) -> Option<Station> {
        Some(self.station(self.grid_view.dock(end)?.0)).filter(|station| station.stand.is_some())
    }

    fn island(&self, station: Station) -> u32 {
        self.inner
            .as_ref()
            .zip(station.stand)
            .map_or(u32::MAX, |(inner, stand)| inner.island(stand))
    }

    fn plan(&self, station: Station) -> Vec2 {
        station.stand.map_or(station.site.local, |stand| stand.spot.plan)
    }

    fn least_rate(&self) -> f64 {
        self.grid_view.rates.least * self.grid_view.grid.cell_size()
    }

    fn in_map_plan(&self, station: Station) -> Vec2 {
        self.grid_view.grid.frame.to_world(self.plan(station))
    }
}

impl LegSearch for AnyAnglePlanner<'_> {
    fn begin(&mut self, start: Station) {
        self.profile.begin(self.grid_view.grid.spot(start.site.cell, self.plan(start)));
        self.cost = 0.0;
    }

    async fn add_leg(
        &mut self,
        from: Station,
        to: Station,
        role: Role,
        work: &mut Work,
    ) -> Result<LegEnd, Error> {
        let ends = from.stand.zip(to.stand).filter(|_| self.island(from) == self.island(to));
        let Some((inner, (start, goal))) = self.inner.as_mut().zip(ends) else {
            let cells = [from.site.cell, to.site.cell];
            let barrier =
                self.grid_view.barrier(cells, self.radius(), role, self.query.explain, work);
            return Ok(LegEnd::Barred(Box::pin(barrier).await));
        };
        let recorded = work.steps().len();
        inner.begin(start);
        let end = inner.add_leg(start, goal, role, work).await?;
        self.cost += inner.cost();
        follow(self.grid_view, from.site, inner.points(), self.profile);
        self.name_steps(recorded, work);
        Ok(end)
    }

    fn jump(&mut self, to: Station) {
        self.profile.jump(self.grid_view.grid.spot(to.site.cell, self.plan(to)));
    }

    fn cost(&self) -> f64 {
        self.cost
    }

    fn is_exact(&self) -> bool {
        self.inner.as_ref().is_none_or(MeshPlanner::is_exact)
    }

    fn end_index(&self) -> usize {
        self.profile.points().len() - 1
    }

    fn finish(&self, ends: [&Place; 2]) -> Path {
        Path::along(self.profile.points(), self.cost, self.grid_view.grid.frame.up, ends)
    }
}

impl ClosestSearch for AnyAnglePlanner<'_> {
    async fn closest(
        &mut self,
        sources: &[Station],
        aim: &Place,
        work: &mut Work,
    ) -> Result<Station, Exhausted> {
        let (grid, stands) =
            (self.grid_view.grid, Vec::from_iter(sources.iter().filter_map(|it| it.stand)));
        let (Some(inner), Place::Point(aim), false) = (&mut self.inner, aim, stands.is_empty())
        else {
            return Ok(sources[0]);
        };
        let (aim, recorded) =
            (grid.frame.to_local(grid.frame.up.spot(*aim).plan), work.steps().len());
        let stand = inner.closest(&stands, &Place::Point([aim.x, aim.y, 0.0]), work).await;
        self.name_steps(recorded, work);
        let site = grid.nearest(
            self.grid_view.base(),
            stand.as_ref().map_or(aim, |it| it.spot.plan),
            f64::INFINITY,
            None,
            |_| true,
        );
        Ok(Station { stand: Some(stand?), site: site.unwrap_or(sources[0].site) })
    }
}

impl LinkSearch for AnyAnglePlanner<'_> {
    fn link_bounds(&self) -> (f64, f64) {
        self.grid_view.link_bounds(&self.query.snap)
    }

    fn expect(&mut self, goals: usize, scale: f64) {
        if let Some(inner) = &mut self.inner {
            inner.expect(goals, scale);
        }
    }

    fn add_found(&mut self, from: Station, target: usize, to: Station) -> bool {
        let Some((inner, (start, goal))) = self.inner.as_mut().zip(from.stand.zip(to.stand)) else {
            return false;
        };
        inner.begin(start);
        let is_added = inner.add_found(start, target, goal);
        if is_added {
            self.cost += inner.cost();
            follow(self.grid_view, from.site, inner.points(), self.profile);
        }
        is_added
    }
}

impl MultiSearch for AnyAnglePlanner<'_> {
    fn prefers_pairs(&self) -> bool {
        self.inner.as_ref().is_some_and(MeshPlanner::prefers_pairs)
    }

    fn aim(&mut self, targets: &[Option<Station>]) {
        if let Some(inner) = &mut self.inner {
            inner.aim(&Vec::from_iter(targets.iter().map(|&target| target?.stand)));
        }
    }

    fn turn_round(&mut self) -> bool {
        true
    }

    fn add_spread(&mut self, from: Station, target: usize, to: Station) -> bool {
        self.add_found(from, target, to)
    }

    fn seed(&mut self, at: Station, cost: f64, tag: u32, target_set: &mut TargetSet) {
        if let Some((inner, stand)) = self.inner.as_mut().zip(at.stand) {
            inner.seed(stand, cost, tag, target_set);
        }
    }

    fn spread(
        &mut self,
        target_set: &mut TargetSet,
        work: &mut Work,
    ) -> Option<Result<(), Exhausted>> {
        let recorded = work.steps().len();
        let outcome =
            self.inner.as_mut().map_or(Some(Ok(())), |inner| inner.spread(target_set, work));
        self.name_steps(recorded, work);
        outcome
    }
}

impl<'a> AnyAnglePlanner<'a> {
    pub(in crate::grid) fn new(
        grid_view: &'a GridView<'a>,
        space: Option<&'a OpenSpace<'a>>,
        query: &'a Query,
        scratch: &'a mut Scratch,
    ) -> Self {
        let scale = grid_view.rates.least * grid_view.grid.cell_size();
        let inner = space.map(|it| {
            MeshPlanner::new(
                it.cuts.view(&AreaCosts::FLAT).scaled(scale),
                it.index,
                query,
                &mut scratch.navmesh,
            )
        });
        Self { grid_view, inner, query, profile: &mut scratch.profile, cost: 0.0 }
    }

    fn radius(&self) -> f64 {
        self.query.radius.unwrap_or(self.grid_view.grid.agent.radius)
    }

    fn station(&self, site: Site) -> Station {
        let grid = self.grid_view.grid;
        let aside = if self.radius() == 0.0 { 0.0 } else { grid.reach(&self.query.snap) };
        let (point, limits) =
            (Spot { plan: site.local, height: 0.0 }, SnapLimits { aside, ..SnapLimits::default() });
        let stand = self.inner.as_ref().and_then(|inner| inner.view().snap(point, &limits));
        let is_in_sight = |it: &Location| {
            it.spot.plan == site.local || grid.sees(self.grid_view.base(), site.cell, it.spot.plan)
        };
        let stand = stand.filter(is_in_sight);
        // The agent is at the height of the cell that it has moved to.
        let moved = stand.map(|it| it.spot.plan).filter(|&plan| plan != site.local);
        let under =
            moved.and_then(|plan| grid.nearest(self.grid_view.base(), plan, 1.0, None, |_| true));
        Station { site: under.unwrap_or(site), stand }
    }

    /// Callers know cells, and not the polygons of the open space.
    fn name_steps(&self, recorded: usize, work: &mut Work) {
        let (lattice, Some(inner)) = (&self.grid_view.grid.lattice, &self.inner) else { return };
        for step in &mut work.steps()[recorded..] {
            step.node =
                lattice.number(lattice.clamped_cell(inner.view().navmesh().middle_of(step.node)));
        }
    }
}

/// Adds a route in cells to the path, at the height of the cells that it crosses.
fn follow(grid_view: &GridView, start: Site, points: &[Spot], profile: &mut Profile) {
    let (grid, mut cell) = (grid_view.grid, start.cell);
    for [from, to] in points.windows(2).map(|pair| [pair[0].plan, pair[1].plan]) {
        for (crossed, [enters, leaves]) in
            grid.cells_along(from, to).take_while(|_| !grid.heights.is_empty())
        {
            if enters < leaves && grid_view.base().is_free(crossed) {
                cell = crossed;
                profile.add(grid.spot(cell, from.lerp(to, (enters + leaves) / 2.0)));
            }
        }
        profile.end_at(grid.spot(cell, to));
    }
}
