//! Answering a query on a grid: snap the ends, search each leg, and draw the cells as a line.

use super::Grid;
use super::grid_view::GridView;
use super::index::{self, JumpIndex};
use super::lattice::{At, CellId};
use super::locate::Site;
use super::search::{self, CellGraph, Costs, Hills};
use crate::base::work::{Exhausted, Work};
use crate::contract::{
    ClosestSearch, LegEnd, LegSearch, LinkSearch, Locator, MultiSearch, TargetSet,
};
use crate::geometry::{Profile, Spot, Vec2};
use crate::model::areas::Rates;
use crate::model::query::Role;
use crate::{Algorithm, Error, Path, Place, Query, Reason};

/// One searcher's memory for grids.
#[derive(Default)]
pub(crate) struct Scratch {
    search: search::Scratch,
    index: index::Scratch,
    bends: Vec<At>,
    pub(super) profile: Profile,
}

/// Refuses what a grid cannot honour.
pub(crate) fn check_options(grid: &Grid, rates: Rates, query: &Query) -> Result<(), Error> {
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
    } else if query.any_angle && hills(grid, query).is_some() {
        "any_angle cannot honour measure or ascent_cost on a grid with heights; use smooth"
    } else if query.algorithm == Jps && hills(grid, query).is_some() {
        "jps cannot honour measure or ascent_cost on a grid with heights; choose auto or astar"
    } else {
        return Ok(());
    };
    Err(Error::query(fault))
}

#[inline]
fn hills<'a>(grid: &'a Grid, query: &Query) -> Option<Hills<'a>> {
    let (heights, relief, cell_size) = (&grid.heights[..], query.relief(), grid.cell_size());
    (relief.counts() && !grid.is_level).then_some(Hills { heights, relief, cell_size })
}

#[derive(Clone, Copy)]
pub(crate) struct Station {
    /// The free cell that the place is in, or nearest to.
    cell: CellId,
    /// The nearest cell in sight of that one where the agent has room.
    stand: Option<CellId>,
}

pub(crate) struct CellPlanner<'a> {
    grid_view: &'a GridView<'a>,
    graph: CellGraph<'a>,
    index: Option<&'a JumpIndex>,
    query: &'a Query,
    scratch: &'a mut Scratch,
    /// In cells.
    cost: f64,
    /// Whether it stands in for an `any_angle` search that the budget does not cover. Then it only
    /// shows the way, and no leg arrives.
    pub(super) is_stand_in: bool,
}

impl Locator for CellPlanner<'_> {
    type Station = Station;

    fn locate(&mut self, role: Role, place: &Place) -> Result<Result<Station, Reason>, Error> {
        let found =
            self.grid_view.grid.locate(self.grid_view.base(), role, place, &self.query.snap)?;
        Ok(found.map(|(site, point)| self.station(site, point)))
    }

    fn dock(&mut self, end: &Place) -> Option<Station> {
        let (site, point) = self.grid_view.dock(end)?;
        Some(self.station(site, point)).filter(|station| station.stand.is_some())
    }

    fn island(&self, station: Station) -> u32 {
        station.stand.map_or(u32::MAX, |cell| self.graph.layer.labels.of(cell))
    }

    fn plan(&self, station: Station) -> Vec2 {
        self.graph.lattice.centre(station.stand.unwrap_or(station.cell))
    }

    fn least_rate(&self) -> f64 {
        self.grid_view.rates.least * self.grid_view.grid.cell_size()
    }

    fn is_continuous(&self) -> bool {
        false
    }

    fn in_map_plan(&self, station: Station) -> Vec2 {
        self.grid_view.grid.frame.to_world(self.plan(station))
    }
}

impl LegSearch for CellPlanner<'_> {
    fn begin(&mut self, start: Station) {
        self.scratch
            .profile
            .begin(self.grid_view.grid.centre_of(start.stand.unwrap_or(start.cell)));
        self.cost = 0.0;
    }

    async fn add_leg(
        &mut self,
        from: Station,
        to: Station,
        role: Role,
        work: &mut Work,
    ) -> Result<LegEnd, Error> {
        let (grid_view, query) = (self.grid_view, self.query);
        let Some(ends) = from.stand.zip(to.stand).filter(|_| self.island(from) == self.island(to))
        else {
            let cells = [from.cell, to.cell];
            let barrier = grid_view.barrier(cells, grid_view.radius, role, query.explain, work);
            return Ok(match Box::pin(barrier).await {
                Reason::TooNarrow(_) if self.is_stand_in => LegEnd::Stopped,
                reason => LegEnd::Barred(reason),
            });
        };
        let found = self.search(ends.into(), work).await;
        self.add_bends();
        Ok(match found {
            _ if self.is_stand_in => LegEnd::Stopped,
            Ok(true) => LegEnd::Arrived,
            Ok(false) => {
                LegEnd::Barred(Reason::cut_off(grid_view.grid.base.labels.of(from.cell), role))
            }
            Err(Exhausted) => LegEnd::Stopped,
        })
    }

    fn jump(&mut self, to: Station) {
        self.scratch.profile.jump(self.grid_view.grid.centre_of(to.stand.unwrap_or(to.cell)));
    }

    fn cost(&self) -> f64 {
        self.cost * self.grid_view.grid.cell_size()
    }

    fn is_exact(&self) -> bool {
        !matches!(self.query.algorithm, Algorithm::Bfs | Algorithm::Dfs)
    }

    fn end_index(&self) -> usize {
        self.scratch.profile.points().len() - 1
    }

    fn finish(&self, ends: [&Place; 2]) -> Path {
        Path::along(self.scratch.profile.points(), self.cost(), self.grid_view.grid.frame.up, ends)
    }
}

impl ClosestSearch for CellPlanner<'_> {
    async fn closest(
        &mut self,
        sources: &[Station],
        aim: &Place,
        work: &mut Work,
    ) -> Result<Station, Exhausted> {
        let (grid, layer, Place::Point(aim)) = (self.grid_view.grid, self.graph.layer, aim) else {
            return Ok(sources[0]);
        };
        let aim = grid.frame.to_local(grid.frame.up.spot(*aim).plan);
        let cells: Vec<CellId> = sources.iter().filter_map(|source| source.stand).collect();
        let nearest = match cells[..] {
            [] => None,
            [only] if self.grid_view.view.is_none() => {
                grid.nearest(layer, aim, f64::INFINITY, Some(layer.labels.of(only)), |_| true)
            }
            _ => {
                self.scratch.search.flood(&self.graph, &cells, work).await?;
                grid.nearest(layer, aim, f64::INFINITY, None, |cell| {
                    self.scratch.search.has_visited(cell)
                })
            }
        };
        Ok(nearest.map_or(sources[0], |Site { cell, .. }| Station { cell, stand: Some(cell) }))
    }
}

impl LinkSearch for CellPlanner<'_> {
    fn link_bounds(&self) -> (f64, f64) {
        self.grid_view.link_bounds(&self.query.snap)
    }
}

impl MultiSearch for CellPlanner<'_> {
    fn prefers_pairs(&self) -> bool {
        matches!(self.query.algorithm, Algorithm::Auto | Algorithm::Jps)
            && self.graph.costs.is_none()
    }

    fn aim(&mut self, targets: &[Option<Station>]) {
        self.scratch.search.aim(&self.graph, targets.iter().map(|&target| target?.stand));
    }

    fn turn_round(&mut self) -> bool {
        self.graph.hills.is_none() || self.query.ascent_cost == 0.0
    }

    fn add_spread(&mut self, from: Station, _: usize, to: Station) -> bool {
        let Some(ends) = from.stand.zip(to.stand) else { return false };
        let Scratch { search, bends, .. } = &mut *self.scratch;
        let is_found = search.trace_spread(&self.graph, ends.into(), bends);
        if is_found {
            self.add_bends();
        }
        is_found
    }

    fn seed(&mut self, at: Station, cost: f64, tag: u32, target_set: &mut TargetSet) {
        if let Some(cell) = at.stand {
            self.scratch.search.seed(&self.graph, cell, (cost, tag), target_set);
        }
    }

    fn spread(
        &mut self,
        target_set: &mut TargetSet,
        work: &mut Work,
    ) -> Option<Result<(), Exhausted>> {
        if self.is_stand_in {
            return Some(Err(Exhausted));
        }
        let unit = if self.graph.costs.is_some() {
            self.grid_view.grid.cell_size()
        } else {
            self.least_rate()
        };
        self.scratch.search.spread(&self.graph, unit, target_set, work)
    }
}

impl<'a> CellPlanner<'a> {
    pub(crate) fn new(
        grid_view: &'a GridView<'a>,
        index: Option<&'a JumpIndex>,
        query: &'a Query,
        scratch: &'a mut Scratch,
    ) -> Self {
        let costs = Costs {
            areas: grid_view.areas(),
            area_costs: grid_view.area_costs,
            least: grid_view.rates.least,
        };
        let hills = hills(grid_view.grid, query);
        let costs = Some(costs).filter(|_| !grid_view.rates.is_uniform() || hills.is_some());
        let graph = CellGraph {
            lattice: grid_view.grid.lattice,
            layer: grid_view.layer(),
            diagonal: query.diagonal,
            costs,
            hills,
        };
        let index = index.filter(|index| {
            query.algorithm == Algorithm::Auto
                && query.diagonal
                && index.suits(grid_view.grid, grid_view.radius)
        });
        Self { grid_view, graph, index, query, scratch, cost: 0.0, is_stand_in: false }
    }

    /// Leaves the route in `bends`, and says whether there is one.
    ///
    /// Obstacles and dear cells only make routes cost more. So the route without them is tried first,
    /// and is the best if it meets none. An index only finds that same route sooner.
    async fn search(&mut self, ends: [CellId; 2], work: &mut Work) -> Result<bool, Exhausted> {
        let (graph, Scratch { search, index: memory, bends, .. }) =
            (&self.graph, &mut *self.scratch);
        let algorithm = self.query.algorithm;
        let may_jump = matches!(algorithm, Algorithm::Auto | Algorithm::Jps) || self.is_stand_in;
        if may_jump && graph.hills.is_none() && ends.iter().all(|&end| graph.is_cheapest(end)) {
            let is_known = match self.index {
                Some(index) => {
                    index.search(ends, memory, work, bends)?
                        && (self.grid_view.view.is_none() || graph.is_open(bends))
                }
                None => false,
            };
            if !is_known && !search.jump(graph, ends, work, bends).await? {
                return Ok(false);
            }
            let mut cells = bends.windows(2).flat_map(|it| graph.lattice.line(it[0], it[1]).0);
            if graph.costs.is_none() || cells.all(|cell| graph.is_cheapest(cell)) {
                return Ok(true);
            }
        }
        search.run(algorithm, graph, ends, work, bends).await
    }

    fn station(&self, site: Site, point: Spot) -> Station {
        Station { cell: site.cell, stand: self.grid_view.stand(site, point, &self.query.snap) }
    }

    fn add_bends(&mut self) {
        for at in 1..self.scratch.bends.len() {
            self.add_line([self.scratch.bends[at - 1], self.scratch.bends[at]]);
        }
    }

    /// Adds the straight or diagonal line between two cells.
    fn add_line(&mut self, [from, to]: [At; 2]) {
        let (grid, profile) = (self.grid_view.grid, &mut self.scratch.profile);
        let is_straight = from[0] == to[0] || from[1] == to[1];
        let step_length = if is_straight { 1.0 } else { std::f64::consts::SQRT_2 };
        let (cells, stride) = grid.lattice.line(from, to);
        let steps = cells.clone().map(|cell| [cell, cell.wrapping_add_signed(stride)]);
        self.cost += match (self.graph.costs, self.graph.hills) {
            (None, _) => step_length * (cells.len() as f64 * self.grid_view.rates.least),
            (Some(costs), None) => {
                step_length * steps.map(|[a, b]| costs.between(a, b)).sum::<f64>()
            }
            (Some(costs), Some(hills)) => {
                steps.map(|[a, b]| hills.cost([a, b], step_length, costs.between(a, b))).sum()
            }
        };
        let centre = Vec2::new(f64::from(to[0]) + 0.5, f64::from(to[1]) + 0.5);
        let end = grid.spot(grid.lattice.id_at(to), centre);
        if grid.heights.is_empty() {
            return profile.jump(end);
        }
        cells.skip(1).for_each(|cell| profile.add(grid.centre_of(cell)));
        profile.end_at(end);
    }
}
