//! How grids fulfil the contract.

use std::sync::Arc;

use super::{
    CellPlanner, Footprint, Grid, GridView, Indexes, Occupancy, any_angle, planner, storage,
};
use crate::base::codec::{Reader, Writer};
use crate::base::registry::Changes;
use crate::base::work::Work;
use crate::contract::{
    self, Cover, Docking, Job, LiveMap, MapData, Obstacles, PlacedObstacle, Setting, Sides,
};
use crate::geometry::{Prism, Spot, Vec2};
use crate::model::areas::AreaCosts;
use crate::model::query::Role;
use crate::{
    AgentSize, Bounds, Error, IndexInfo, IndexOptions, IslandChoice, Obstacle, Place, Reason,
    SnapLimits, Up,
};

#[derive(Clone)]
pub(crate) struct Data {
    pub(crate) grid: Arc<Grid>,
    indexes: Indexes,
}

#[derive(Clone)]
pub(crate) struct Live {
    occupancy: Occupancy,
    open_spaces: any_angle::OpenSpaces,
    indexes: Indexes,
}

#[derive(Default)]
pub(crate) struct Scratch {
    cells: planner::Scratch,
    any_angle: any_angle::Scratch,
}

impl From<Grid> for Data {
    fn from(grid: Grid) -> Self {
        Self { grid: Arc::new(grid), indexes: Indexes::default() }
    }
}

impl MapData for Data {
    fn up(&self) -> Up {
        self.grid.up()
    }

    fn bounds(&self) -> Bounds {
        self.grid.bounds()
    }

    fn agent(&self) -> AgentSize {
        self.grid.agent
    }

    fn index(&self) -> Option<IndexInfo> {
        self.indexes.info()
    }

    fn cover(
        &self,
        _: &Arc<str>,
        obstacle: &Obstacle,
        prism: Option<&Prism>,
    ) -> Result<Cover, String> {
        let prism = prism.ok_or_else(|| contract::needs_a_solid("grid"))?;
        Ok(Box::new(Arc::new(self.grid.footprint(prism, obstacle.area))))
    }

    fn write(&self, out: &mut Writer) {
        storage::write(&self.grid, &self.indexes, out);
    }

    fn read(input: &mut Reader) -> Result<Self, Error> {
        let (grid, indexes) = storage::read(input)?;
        Ok(Self { grid: Arc::new(grid), indexes })
    }

    fn with_index(
        &self,
        options: &IndexOptions,
        progress: &mut dyn FnMut(f64),
    ) -> Result<Self, Error> {
        Ok(Self { indexes: Indexes::build(&self.grid, options, progress)?, ..self.clone() })
    }

    fn without_index(&self) -> Self {
        Self { indexes: Indexes::default(), ..self.clone() }
    }

    fn keep_island(
        &self,
        choice: IslandChoice,
        joins: &[[Place; 2]],
    ) -> Result<(Self, Vec<bool>), Error> {
        self.grid.keep_island(choice, joins).map(|(kept, joins)| (kept.into(), joins))
    }
}

impl Docking for Data {
    fn locate_spot(
        &self,
        role: Role,
        place: &Place,
        limits: &SnapLimits,
    ) -> Result<Result<Option<Spot>, Reason>, Error> {
        Ok(self.grid.locate_spot(role, place, limits)?.map(Some))
    }

    fn snap(&self, point: Spot, limits: &SnapLimits) -> Option<Spot> {
        self.grid.snap_spot(point, limits)
    }

    fn cell_borders(&self, line: [Vec2; 2]) -> Option<Vec<f64>> {
        Some(self.grid.borders_along(line).collect())
    }
}

impl Sides for Data {}

impl Sides for Live {}

impl Live {
    #[inline]
    pub(crate) fn view<'a>(
        &'a self,
        obstacles: &Arc<Obstacles>,
        area_costs: &'a AreaCosts,
        radius: Option<f64>,
    ) -> GridView<'a> {
        self.occupancy.grid_view(obstacles, area_costs, radius, true)
    }
}

impl LiveMap for Live {
    type Data = Data;
    type Scratch = Scratch;

    fn new(data: &Data) -> Self {
        let occupancy = Occupancy::new(Arc::clone(&data.grid));
        Self { occupancy, open_spaces: Default::default(), indexes: data.indexes.clone() }
    }

    fn cleared(&self) -> Self {
        Self {
            occupancy: self.occupancy.cleared(),
            open_spaces: self.open_spaces.clone(),
            indexes: self.indexes.clone(),
        }
    }

    fn without_index(&self) -> Self {
        Self { indexes: Indexes::default(), ..self.clone() }
    }

    fn update(&mut self, changes: &Changes<PlacedObstacle>) {
        self.occupancy.update(changes);
    }

    #[inline]
    fn check(&self, setting: Setting, _: &dyn Fn(u8) -> bool) -> Result<(), Error> {
        let rates = self.occupancy.rates(setting.area_costs);
        planner::check_options(self.occupancy.grid(), rates, setting.query)
    }

    #[inline]
    async fn run<J: Job>(
        &self,
        Setting { query, area_costs, obstacles, .. }: Setting<'_>,
        scratch: &mut Scratch,
        job: J,
        work: &mut Work,
    ) -> Result<J::Output, Error> {
        let mut space = None;
        if query.any_angle {
            let (grid, index) = (self.occupancy.grid(), self.indexes.any_angle.as_deref());
            space = self.open_spaces.get(grid, index, obstacles, query.radius, work).await?;
        }
        let Some(space) = space else {
            let grid_view =
                self.occupancy.grid_view(obstacles, area_costs, query.radius, query.diagonal);
            let index = self.indexes.jumps.as_deref();
            let mut planner = CellPlanner::new(&grid_view, index, query, &mut scratch.cells);
            planner.is_stand_in = query.any_angle;
            return job.run(planner, work).await;
        };
        let grid_view = self.view(obstacles, area_costs, Some(0.0));
        let scratch = &mut scratch.any_angle;
        job.run(any_angle::AnyAnglePlanner::new(&grid_view, space.as_ref(), query, scratch), work)
            .await
    }

    #[cfg(feature = "check-invariants")]
    fn check_invariants(&self, obstacles: &Obstacles) {
        self.occupancy.check_invariants(obstacles);
    }

    fn meets(&self, cover: &Cover, spots: &[Spot], _: &[usize], radius: Option<f64>) -> bool {
        let meets = |footprint: &Arc<Footprint>| {
            contract::lines(spots).any(|line| self.occupancy.meets(footprint, line, radius))
        };
        cover.downcast_ref().is_some_and(meets)
    }
}
