//! Answering a query on a grid: snap the ends, search each leg, and draw the cells as a line.

use super::any_angle::AnyAnglePlanner;
use super::lattice::CellId;
use super::layer::Layer;
use super::search::{self, Costs, Terrain};
use super::{Grid, GridIndex};
use crate::geometry::Profile;
use crate::journey::{self, LegEnd, Planner};
use crate::query::Role;
use crate::work::Work;
use crate::{
    Algorithm, Disconnected, Error, Path, Place, Query, Reason, Route, TooNarrow, navmesh,
};

/// One searcher's memory for grids.
#[derive(Default)]
pub(crate) struct Scratch {
    search: search::Scratch,
    bends: Vec<CellId>,
    profile: Profile,
}

pub(crate) fn find_path(
    grid: &Grid,
    index: Option<&GridIndex>,
    query: &Query,
    (scratch, mesh_scratch): (&mut Scratch, &mut navmesh::Scratch),
    work: &mut Work,
) -> Result<Route, Error> {
    if query.any_angle {
        let profile = &mut scratch.profile;
        let planner =
            AnyAnglePlanner { grid, index, query, profile, scratch: mesh_scratch, has_left: false };
        return journey::travel(planner, query, work);
    }
    let layer = grid.layer(grid.radius(query), query.diagonal);
    journey::travel(CellPlanner { grid, layer: &layer, query, scratch, cost: 0.0 }, query, work)
}

/// Refuses what a grid cannot honour.
pub(crate) fn check_options(grid: &Grid, query: &Query) -> Result<(), Error> {
    use Algorithm::{AStar, Bfs, Dfs, Dijkstra, Funnel, Jps, Polyanya};
    if query.any_angle {
        query.check_algorithm("any_angle", &[Polyanya, Funnel])?;
    } else {
        query.check_algorithm("a grid without any_angle", &[Jps, AStar, Dijkstra, Bfs, Dfs])?;
    }
    let [least, most] = grid.cost_range(query);
    let fault = if query.polygons {
        "polygons is for navmeshes, and this map is a grid"
    } else if query.any_angle && !query.diagonal {
        "any_angle cannot keep to four directions; leave diagonal on"
    } else if query.any_angle && least != most {
        "any_angle cannot honour area_costs that differ from cell to cell"
    } else if query.algorithm == Jps && least != most {
        "jps needs every cell to cost the same; with these area_costs, choose auto or astar"
    } else {
        return Ok(());
    };
    Err(Error::query(fault))
}

impl Grid {
    pub(super) fn radius(&self, query: &Query) -> f64 {
        query.radius.unwrap_or(self.agent.radius)
    }

    /// The least and the most that a metre costs in a free cell.
    pub(super) fn cost_range(&self, query: &Query) -> [f64; 2] {
        let costs =
            self.areas_used.iter().map(|area| query.area_costs.get(area).copied().unwrap_or(1.0));
        costs.fold([f64::INFINITY, 0.0], |[least, most], cost| [least.min(cost), most.max(cost)])
    }

    /// The reason, if not even a point could get from one of these free cells to the other.
    pub(super) fn disconnection(
        &self,
        cells: [CellId; 2],
        role: Role,
        query: &Query,
    ) -> Option<Reason> {
        let [from_island, to_island] = cells.map(|cell| self.base.labels.of(cell));
        (from_island != to_island).then(|| {
            let gap = query.explain.then(|| self.gap(from_island, to_island)).flatten();
            Reason::Disconnected(Disconnected {
                from_island,
                to_island,
                gap,
                stop: role.stop(),
                words: None,
            })
        })
    }

    pub(super) fn too_narrow(&self, role: Role, query: &Query) -> Reason {
        Reason::TooNarrow(TooNarrow { radius: self.radius(query), stop: role.stop() })
    }
}

#[derive(Clone, Copy)]
struct Station {
    /// The free cell that the place is in, or nearest to.
    cell: CellId,
    /// The nearest cell in sight of that one where the agent has room.
    stand: Option<CellId>,
}

struct CellPlanner<'a> {
    grid: &'a Grid,
    layer: &'a Layer,
    query: &'a Query,
    scratch: &'a mut Scratch,
    /// In cells.
    cost: f64,
}

impl Planner for CellPlanner<'_> {
    type Station = Station;

    fn locate(&mut self, role: Role, place: &Place) -> Result<Result<Station, Reason>, Error> {
        let Self { grid, layer, query, .. } = *self;
        Ok(grid.locate(role, place, &query.snap)?.map(|(site, point)| {
            let is_in_sight = |other| grid.sees(site.cell, grid.lattice.centre(other));
            let elsewhere = || grid.snap_onto(layer, point, &query.snap, is_in_sight);
            let stand = Some(site).filter(|site| layer.is_free(site.cell)).or_else(elsewhere);
            Station { cell: site.cell, stand: stand.map(|site| site.cell) }
        }))
    }

    fn begin(&mut self, start: Station) {
        self.scratch.profile.begin(self.grid.centre_of(start.stand.unwrap_or(start.cell)));
    }

    fn add_leg(
        &mut self,
        from: Station,
        to: Station,
        role: Role,
        work: &mut Work,
    ) -> Result<LegEnd, Error> {
        let labels = &self.layer.labels;
        Ok(match (from.stand, to.stand) {
            (Some(start), Some(goal)) if labels.of(start) == labels.of(goal) => {
                self.search(start, goal, work)
            }
            _ => LegEnd::Barred(
                self.grid
                    .disconnection([from.cell, to.cell], role, self.query)
                    .unwrap_or_else(|| self.grid.too_narrow(role, self.query)),
            ),
        })
    }

    fn approach(&mut self, from: Station, place: &Place, work: &mut Work) -> Result<LegEnd, Error> {
        let (grid, frame) = (self.grid, &self.grid.frame);
        let target = frame.to_local(frame.up.spot(place.point(Role::Goal, "a grid")?).plan);
        let Some(start) = from.stand else { return Ok(LegEnd::Arrived) };
        let island = Some(self.layer.labels.of(start));
        let goal = grid.nearest(self.layer, target, f64::INFINITY, island, |_| true);
        Ok(self.search(start, goal.map_or(start, |site| site.cell), work))
    }

    fn end_index(&self) -> usize {
        self.scratch.profile.points().len() - 1
    }

    fn finish(self) -> Path {
        let path = Path::along(self.scratch.profile.points(), self.grid.frame.up, self.query);
        Path { cost: self.cost * self.grid.frame.cell_size, ..path }
    }
}

impl CellPlanner<'_> {
    fn search(&mut self, start: CellId, goal: CellId, work: &mut Work) -> LegEnd {
        let Self { grid, layer, query, .. } = *self;
        let [least, most] = grid.cost_range(query);
        let weights = (least != most).then(|| Costs::new(&grid.areas, &query.area_costs, least));
        let terrain = Terrain {
            lattice: grid.lattice,
            layer,
            diagonal: query.diagonal,
            costs: weights.as_ref(),
        };
        let Scratch { search, bends, .. } = self.scratch;
        let found = search.run(query.algorithm, &terrain, [start, goal], work, bends);
        for at in 1..self.scratch.bends.len() {
            let ends = [self.scratch.bends[at - 1], self.scratch.bends[at]];
            self.add_line(ends, weights.as_ref(), least);
        }
        if found { LegEnd::Arrived } else { LegEnd::Stopped }
    }

    /// Adds the straight or diagonal line between two cells.
    fn add_line(&mut self, [from, to]: [CellId; 2], weights: Option<&Costs>, uniform_cost: f64) {
        let (grid, profile) = (self.grid, &mut self.scratch.profile);
        let ([x0, y0], [x1, y1]) = (grid.lattice.cell(from), grid.lattice.cell(to));
        let steps = x0.abs_diff(x1).max(y0.abs_diff(y1));
        let step_length = if x0 != x1 && y0 != y1 { std::f64::consts::SQRT_2 } else { 1.0 };
        let stride = (to as isize - from as isize) / steps as isize;
        let cells = (0..steps as isize).map(|step| from.wrapping_add_signed(step * stride));
        self.cost += step_length
            * weights.map_or(steps as f64 * uniform_cost, |costs| {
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
