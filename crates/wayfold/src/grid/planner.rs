//! Answering a query on a grid: snap the ends, search each leg, and draw the cells as a line.

use super::floor::Floor;
use super::lattice::CellId;
use super::locate::Site;
use super::search::{self, Costs, Terrain};
use crate::base::work::{Exhausted, Work};
use crate::contract::{ClosestSearch, LegEnd, LegSearch, Locator, MultiSearch, TargetSet};
use crate::geometry::{Profile, Spot, Vec2};
use crate::model::areas::Rates;
use crate::model::query::Role;
use crate::{Algorithm, Error, Path, Place, Query, Reason};

/// One searcher's memory for grids.
#[derive(Default)]
pub(crate) struct Scratch {
    search: search::Scratch,
    bends: Vec<CellId>,
    pub(super) profile: Profile,
}

/// Refuses what a grid cannot honour.
pub(crate) fn check_options(rates: Rates, query: &Query) -> Result<(), Error> {
    use Algorithm::{AStar, Bfs, Dfs, Dijkstra, Funnel, Jps, Polyanya};
    if query.any_angle {
        query.check_algorithm("any_angle", &[Polyanya, Funnel])?;
    } else {
        query.check_algorithm("a grid without any_angle", &[Jps, AStar, Dijkstra, Bfs, Dfs])?;
    }
    let fault = if query.polygons {
        "polygons is for navmeshes, and this map is a grid"
    } else if query.any_angle && !query.diagonal {
        "any_angle cannot keep to four directions; leave diagonal on"
    } else if query.any_angle && (!rates.is_uniform() || rates.excludes) {
        "any_angle cannot honour area_costs that differ from cell to cell, or excluded areas"
    } else if query.algorithm == Jps && !rates.is_uniform() {
        "jps needs every cell to cost the same; with these area_costs, choose auto or astar"
    } else {
        return Ok(());
    };
    Err(Error::query(fault))
}

#[derive(Clone, Copy)]
pub(crate) struct Station {
    /// The free cell that the place is in, or nearest to.
    cell: CellId,
    /// The nearest cell in sight of that one where the agent has room.
    stand: Option<CellId>,
}

pub(crate) struct CellPlanner<'a> {
    floor: &'a Floor<'a>,
    terrain: Terrain<'a>,
    query: &'a Query,
    scratch: &'a mut Scratch,
    /// In cells.
    cost: f64,
}

impl Locator for CellPlanner<'_> {
    type Station = Station;

    fn locate(&mut self, role: Role, place: &Place) -> Result<Result<Station, Reason>, Error> {
        let found = self.floor.grid.locate(self.floor.base(), role, place, &self.query.snap)?;
        Ok(found.map(|(site, point)| self.station(site, point)))
    }

    fn dock(&mut self, end: &Place) -> Option<Station> {
        let (site, point) = self.floor.dock(end)?;
        Some(self.station(site, point)).filter(|station| station.stand.is_some())
    }

    fn island(&self, station: Station) -> u32 {
        station.stand.map_or(u32::MAX, |cell| self.terrain.layer.labels.of(cell))
    }

    fn plan(&self, station: Station) -> Vec2 {
        self.terrain.lattice.centre(station.stand.unwrap_or(station.cell))
    }

    fn least_rate(&self) -> f64 {
        self.floor.rates.least * self.floor.grid.cell_size()
    }

    fn is_continuous(&self) -> bool {
        false
    }

    fn in_map_plan(&self, station: Station) -> Vec2 {
        self.floor.grid.frame.to_world(self.plan(station))
    }
}

impl LegSearch for CellPlanner<'_> {
    fn begin(&mut self, start: Station) {
        self.scratch.profile.begin(self.floor.grid.centre_of(start.stand.unwrap_or(start.cell)));
        self.cost = 0.0;
    }

    async fn add_leg(
        &mut self,
        from: Station,
        to: Station,
        role: Role,
        work: &mut Work,
    ) -> Result<LegEnd, Error> {
        let (floor, query) = (self.floor, self.query);
        let Some(ends) = from.stand.zip(to.stand).filter(|_| self.island(from) == self.island(to))
        else {
            return Ok(LegEnd::Barred(floor.barrier(
                [from.cell, to.cell],
                floor.radius,
                role,
                query.explain,
            )));
        };
        let Scratch { search, bends, .. } = self.scratch;
        let found = search.run(query.algorithm, &self.terrain, ends.into(), work, bends).await;
        for at in 1..self.scratch.bends.len() {
            self.add_line([self.scratch.bends[at - 1], self.scratch.bends[at]]);
        }
        Ok(match found {
            Ok(true) => LegEnd::Arrived,
            Ok(false) => {
                LegEnd::Barred(Reason::cut_off(floor.grid.base.labels.of(from.cell), role))
            }
            Err(Exhausted) => LegEnd::Stopped,
        })
    }

    fn jump(&mut self, to: Station) {
        self.scratch.profile.jump(self.floor.grid.centre_of(to.stand.unwrap_or(to.cell)));
    }

    fn cost(&self) -> f64 {
        self.cost * self.floor.grid.cell_size()
    }

    fn is_exact(&self) -> bool {
        !matches!(self.query.algorithm, Algorithm::Bfs | Algorithm::Dfs)
    }

    fn end_index(&self) -> usize {
        self.scratch.profile.points().len() - 1
    }

    fn finish(self, ends: [&Place; 2]) -> Path {
        Path::along(self.scratch.profile.points(), self.cost(), self.floor.grid.frame.up, ends)
    }
}

impl ClosestSearch for CellPlanner<'_> {
    async fn closest(
        &mut self,
        sources: &[Station],
        aim: &Place,
        work: &mut Work,
    ) -> Result<Station, Exhausted> {
        let (grid, layer, Place::Point(aim)) = (self.floor.grid, self.terrain.layer, aim) else {
            return Ok(sources[0]);
        };
        let aim = grid.frame.to_local(grid.frame.up.spot(*aim).plan);
        let cells: Vec<CellId> = sources.iter().filter_map(|source| source.stand).collect();
        let nearest = match cells[..] {
            [] => None,
            [only] if self.floor.view.is_none() => {
                grid.nearest(layer, aim, f64::INFINITY, Some(layer.labels.of(only)), |_| true)
            }
            _ => {
                self.scratch.search.flood(&self.terrain, &cells, work).await?;
                grid.nearest(layer, aim, f64::INFINITY, None, |cell| {
                    self.scratch.search.has_visited(cell)
                })
            }
        };
        Ok(nearest.map_or(sources[0], |Site { cell, .. }| Station { cell, stand: Some(cell) }))
    }
}

impl MultiSearch for CellPlanner<'_> {
    fn prefers_pairs(&self) -> bool {
        matches!(self.query.algorithm, Algorithm::Auto | Algorithm::Jps)
            && self.terrain.costs.is_none()
    }

    fn aim(&mut self, targets: &[Option<Station>]) {
        self.scratch.search.aim(&self.terrain, targets.iter().map(|&target| target?.stand));
    }

    fn seed(&mut self, at: Station, cost: f64, tag: u32, errand: &mut TargetSet) {
        if let Some(cell) = at.stand {
            self.scratch.search.seed(&self.terrain, cell, (cost, tag), errand);
        }
    }

    fn spread(&mut self, errand: &mut TargetSet, work: &mut Work) -> Option<Result<(), Exhausted>> {
        let unit = if self.terrain.costs.is_some() {
            self.floor.grid.cell_size()
        } else {
            self.least_rate()
        };
        self.scratch.search.spread(&self.terrain, unit, errand, work)
    }
}

impl<'a> CellPlanner<'a> {
    pub(crate) fn new(floor: &'a Floor<'a>, query: &'a Query, scratch: &'a mut Scratch) -> Self {
        let costs = Costs { areas: floor.areas(), tariff: floor.tariff, least: floor.rates.least };
        let costs = Some(costs).filter(|_| !floor.rates.is_uniform());
        let terrain = Terrain {
            lattice: floor.grid.lattice,
            layer: floor.layer(),
            diagonal: query.diagonal,
            costs,
        };
        Self { floor, terrain, query, scratch, cost: 0.0 }
    }

    fn station(&self, site: Site, point: Spot) -> Station {
        Station { cell: site.cell, stand: self.floor.stand(site, point, &self.query.snap) }
    }

    /// Adds the straight or diagonal line between two cells.
    fn add_line(&mut self, [from, to]: [CellId; 2]) {
        let (grid, profile) = (self.floor.grid, &mut self.scratch.profile);
        let ([x0, y0], [x1, y1]) = (grid.lattice.cell(from), grid.lattice.cell(to));
        let steps = x0.abs_diff(x1).max(y0.abs_diff(y1));
        let step_length = if x0 != x1 && y0 != y1 { std::f64::consts::SQRT_2 } else { 1.0 };
        let stride = (to as isize - from as isize) / steps as isize;
        let cells = (0..steps as isize).map(|step| from.wrapping_add_signed(step * stride));
        self.cost += step_length
            * self.terrain.costs.map_or(steps as f64 * self.floor.rates.least, |costs| {
                cells
                    .clone()
                    .map(|cell| costs.between(cell, cell.wrapping_add_signed(stride)))
                    .sum()
            });
        if !grid.heights.is_empty() {
            cells.skip(1).for_each(|cell| profile.add(grid.centre_of(cell)));
        }
        profile.end_at(grid.centre_of(to));
    }
}
