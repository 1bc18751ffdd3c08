//! How graphs fulfil the contract.

use std::sync::Arc;

use super::{Closures, Graph, GraphIndex, Scratch, Stretch, islands, marks, planner, storage};
use crate::base::codec::{Reader, Writer};
use crate::base::registry::Changes;
use crate::base::work::Work;
use crate::contract::{Cover, Docking, Job, LiveMap, MapData, PlacedObstacle, Setting, Sides};
use crate::geometry::{Prism, Spot};
use crate::model::query::Role;
use crate::{
    Bounds, Error, IndexInfo, IndexOptions, IslandChoice, Obstacle, Place, Reason, RestrictedEdge,
    SnapLimits, Up,
};

#[derive(Clone)]
pub(crate) struct Data {
    pub(crate) graph: Arc<Graph>,
    index: Option<Arc<GraphIndex>>,
}

#[derive(Clone)]
pub(crate) struct Live {
    data: Data,
    closures: Closures,
}

impl From<Graph> for Data {
    fn from(graph: Graph) -> Self {
        Self { graph: Arc::new(graph), index: None }
    }
}

impl Data {
    pub(crate) fn with_edge_costs(&self, costs: &[(usize, f64)]) -> Result<Self, Error> {
        let graph = self.graph.with_costs(costs)?;
        let edges = costs.iter().map(|&(edge, _)| edge);
        let index = self.index.as_ref().map(|index| Arc::new(index.reweighed(&graph, edges)));
        Ok(Self { graph: Arc::new(graph), index })
    }
}

impl MapData for Data {
    fn up(&self) -> Up {
        self.graph.up()
    }

    fn bounds(&self) -> Bounds {
        self.graph.bounds()
    }

    fn index(&self) -> Option<IndexInfo> {
        self.index.as_ref().map(|index| index.info())
    }

    fn cover(
        &self,
        _: &Arc<str>,
        obstacle: &Obstacle,
        prism: Option<&Prism>,
    ) -> Result<Cover, String> {
        if obstacle.area.is_some() {
            return Err("marks an area, but a graph has none".to_owned());
        }
        let stretches = self.graph.stretches(&obstacle.shape, prism)?;
        if obstacle.marks_lane() {
            marks::check(obstacle)?;
            return Ok(Box::new(marks::Marked(stretches.iter().map(|it| it.slot).collect())));
        }
        Ok(Box::new(stretches))
    }

    fn write(&self, out: &mut Writer) {
        storage::write(&self.graph, self.index.as_deref(), out);
    }

    fn read(input: &mut Reader) -> Result<Self, Error> {
        let (graph, index) = storage::read(input)?;
        Ok(Self { graph: Arc::new(graph), index: index.map(Arc::new) })
    }

    fn with_index(
        &self,
        options: &IndexOptions,
        progress: &mut dyn FnMut(f64),
    ) -> Result<Self, Error> {
        let index = GraphIndex::build(&self.graph, options.memory_budget, progress)?;
        Ok(Self { index: index.map(Arc::new), ..self.clone() })
    }

    fn without_index(&self) -> Self {
        Self { index: None, ..self.clone() }
    }

    fn keep_island(
        &self,
        choice: IslandChoice,
        joins: &[[Place; 2]],
    ) -> Result<(Self, Vec<bool>), Error> {
        islands::keep_island(&self.graph, choice, joins).map(|(kept, joins)| (kept.into(), joins))
    }
}

impl Docking for Data {
    fn has_surface(&self) -> bool {
        false
    }

    fn locate_spot(
        &self,
        role: Role,
        place: &Place,
        limits: &SnapLimits,
    ) -> Result<Result<Option<Spot>, Reason>, Error> {
        self.graph.locate_spot(role, place, limits)
    }
}

#[cfg(feature = "any-agent")]
impl crate::contract::Fit for Data {}

impl Sides for Data {}

impl Sides for Live {}

impl Live {
    #[inline]
    pub(crate) fn view(&self, loaded: bool) -> &Graph {
        self.closures.graph(loaded)
    }
}

impl LiveMap for Live {
    type Data = Data;
    type Scratch = Scratch;

    fn new(data: &Data) -> Self {
        let closures = Closures::new(Arc::clone(&data.graph), data.index.clone());
        Self { data: data.clone(), closures }
    }

    fn cleared(&self) -> Self {
        Self::new(&self.data)
    }

    fn without_index(&self) -> Self {
        Self { data: self.data.without_index(), closures: self.closures.without_index() }
    }

    fn update(&mut self, changes: &Changes<PlacedObstacle>) {
        self.closures.update(changes);
    }

    #[inline]
    fn check(
        &self,
        Setting { query, .. }: Setting,
        is_on_a_link: &dyn Fn(u8) -> bool,
    ) -> Result<(), Error> {
        planner::check_options(self.view(query.loaded), is_on_a_link, query)
    }

    #[inline]
    async fn run<J: Job>(
        &self,
        setting: Setting<'_>,
        scratch: &mut Scratch,
        job: J,
        work: &mut Work,
    ) -> Result<J::Output, Error> {
        let query = setting.query;
        let climbing = self.view(query.loaded).with_ascent_cost(query.ascent_cost).map(Box::new);
        job.run(
            planner::GraphPlanner::new(&self.closures, climbing.as_deref(), query, scratch),
            work,
        )
        .await
    }

    fn meets(&self, cover: &Cover, spots: &[Spot], nodes: &[usize], _: Option<f64>) -> bool {
        let mut stretches = cover.downcast_ref::<Vec<Stretch>>().into_iter().flatten();
        stretches.any(|stretch| self.closures.may_meet(stretch, nodes, spots))
    }

    #[cfg(feature = "check-invariants")]
    fn check_invariants(&self, obstacles: &crate::contract::Obstacles) {
        self.closures.check_invariants(obstacles);
    }

    fn restricts_loads(&self) -> bool {
        self.data.graph.has_load_restrictions()
    }

    fn lenient(&self, loaded: bool) -> Option<Self> {
        let closures =
            self.restricts_loads().then(|| Closures::lenient(&self.data.graph, loaded))?;
        Some(Self { data: self.data.clone(), closures })
    }

    fn restricted_edge(&self, scratch: &Scratch, loaded: bool) -> Option<RestrictedEdge> {
        scratch.barred_edge(&self.data.graph).map(|[from, to]| RestrictedEdge { from, to, loaded })
    }
}
