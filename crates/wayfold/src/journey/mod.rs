//! All of a query that means the same on every kind of map: stops and their order, links, a choice
//! of goals, partial routes, budgets, and the obstacles or areas to blame.

mod blame;
mod errand;
mod loads;
mod matrix;
mod planner;
mod round;
mod travel;
mod traveller;
mod ways;

pub(crate) use errand::Errand;
pub use matrix::CostMatrix;
pub(crate) use matrix::Tabulate;
pub(crate) use planner::{DOCKING, LegEnd, Planner};
use travel::{Travel, Travelled};

use crate::areas::Tariff;
use crate::graph::GraphPlanner;
use crate::grid::{AnyAnglePlanner, CellPlanner};
use crate::navmesh::MeshPlanner;
use crate::work::Work;
use crate::world::Terrain;
use crate::{Error, Query, Reason, Route, World, graph, grid, navmesh};

/// Something to do with the planner of whatever kind of map there is.
pub(crate) trait Job {
    type Output;

    async fn run<P: Planner>(
        self,
        planner: P,
        trip: Trip<'_>,
        work: &mut Work,
    ) -> Result<Self::Output, Error>;
}

pub(crate) struct Trip<'a> {
    query: &'a Query,
    world: &'a World,
    tariff: &'a Tariff,
    errand: &'a mut Errand,
}

/// One searcher's memory for every kind of map.
#[derive(Default)]
pub(crate) struct Scratch {
    navmesh: navmesh::Scratch,
    grid: grid::Scratch,
    graph: graph::Scratch,
    errand: Errand,
    pub(crate) tariff: Tariff,
}

impl Scratch {
    pub(crate) async fn find_path(
        &mut self,
        world: &World,
        query: &Query,
        work: &mut Work,
    ) -> Result<Route, Error> {
        let world = world.for_query(&query.ignore)?;
        self.prepare(&world, query)?;
        let travelled = self.run(&world, query, Travel, work).await?;
        if matches!(travelled.route.reason(), None | Some(Reason::Budget(_)))
            || (world.placed().is_empty()
                && self.tariff.excluded().next().is_none()
                && !world.map().graph().is_some_and(graph::Graph::has_load_restrictions))
        {
            return Ok(travelled.route);
        }
        Box::pin(blame::explain(self, &world, query, travelled, work)).await
    }

    /// Whether the route is complete, without the work of saying why not.
    pub(crate) async fn is_reachable(
        &mut self,
        world: &World,
        query: &Query,
        work: &mut Work,
    ) -> Result<Result<bool, Reason>, Error> {
        let world = world.for_query(&query.ignore)?;
        self.prepare(&world, query)?;
        Ok(match self.run(&world, query, Travel, work).await?.route.reason() {
            Some(reason @ Reason::Budget(_)) => Err(reason.clone()),
            reason => Ok(reason.is_none()),
        })
    }

    /// Refuses what `world` cannot honour, and prices its areas for [`run`](Self::run).
    #[inline]
    pub(crate) fn prepare(&mut self, world: &World, query: &Query) -> Result<(), Error> {
        query.validate()?;
        self.tariff.set(world.map().areas(), &query.area_costs, &query.excluded_areas);
        match world.terrain() {
            Terrain::NavMesh(cuts, _) => navmesh::check_options(cuts.ground(&self.tariff), query),
            Terrain::Grid(occupancy) => grid::check_options(occupancy.rates(&self.tariff), query),
            Terrain::Graph(closures) => {
                graph::check_options(closures.graph(query.loaded), world.placed_links(), query)
            }
        }
    }

    pub(crate) async fn run<J: Job>(
        &mut self,
        world: &World,
        query: &Query,
        job: J,
        work: &mut Work,
    ) -> Result<J::Output, Error> {
        let Self { navmesh, grid, graph, errand, tariff } = self;
        let trip = Trip { query, world, tariff, errand };
        match world.terrain() {
            Terrain::NavMesh(cuts, index) => {
                job.run(
                    MeshPlanner::new(cuts.ground(tariff), index.as_deref(), query, navmesh),
                    trip,
                    work,
                )
                .await
            }
            Terrain::Grid(occupancy) if query.any_angle => {
                let floor = occupancy.floor(world.placed(), tariff, Some(0.0), true);
                let space = occupancy.open_space(world.placed(), query.radius)?;
                job.run(
                    AnyAnglePlanner::new(&floor, space.as_ref(), query, (grid, navmesh)),
                    trip,
                    work,
                )
                .await
            }
            Terrain::Grid(occupancy) => {
                let floor = occupancy.floor(world.placed(), tariff, query.radius, query.diagonal);
                job.run(CellPlanner::new(&floor, query, grid), trip, work).await
            }
            Terrain::Graph(closures) => {
                job.run(GraphPlanner::new(closures, query, graph), trip, work).await
            }
        }
    }
}
