//! How navmeshes fulfil the contract.

use std::sync::Arc;

use super::clutter::Clutter;
use super::{
    Cuts, Footprint, MeshPlanner, MeshView, NavIndex, NavMesh, Retiled, Scratch, islands, planner,
    storage,
};
use crate::base::codec::{Reader, Writer};
use crate::base::features::{HAS_ANY_AGENT, IS_BARE};
use crate::base::registry::{Changes, Entry};
use crate::base::work::Work;
use crate::contract::{
    self, Cover, Docking, Job, LiveMap, MapData, PlacedObstacle, Setting, Sides,
};
use crate::geometry::tolerance::SURFACE;
use crate::geometry::{Box3, Prism, Spot, Vec2};
use crate::model::areas::AreaCosts;
use crate::model::query::Role;
use crate::{
    AgentSize, Bounds, Error, IndexInfo, IndexOptions, IslandChoice, Obstacle, Place, Reason,
    SnapLimits, Up,
};

#[derive(Clone)]
pub(crate) struct Data {
    pub(crate) navmesh: Arc<NavMesh>,
    pub(super) index: Option<Arc<NavIndex>>,
}

#[derive(Clone)]
pub(crate) struct Live {
    data: Data,
    cuts: Cuts,
    clutter: Clutter,
}

impl From<NavMesh> for Data {
    fn from(navmesh: NavMesh) -> Self {
        Self { navmesh: Arc::new(navmesh), index: None }
    }
}

impl Data {
    /// As [`NavMesh::whole`].
    pub(super) fn whole(&self) -> &Arc<NavMesh> {
        self.navmesh.made_whole().unwrap_or(&self.navmesh)
    }
}

impl MapData for Data {
    fn up(&self) -> Up {
        self.navmesh.up
    }

    fn bounds(&self) -> Bounds {
        self.navmesh.bounds()
    }

    fn agent(&self) -> AgentSize {
        self.navmesh.agent
    }

    fn index(&self) -> Option<IndexInfo> {
        self.index.as_ref().map(|index| index.info())
    }

    fn cover(
        &self,
        id: &Arc<str>,
        obstacle: &Obstacle,
        prism: Option<&Prism>,
    ) -> Result<Cover, String> {
        if IS_BARE {
            unreachable!("this build refuses obstacles");
        }
        let prism = prism.ok_or_else(|| contract::needs_a_solid("navmesh"))?;
        Ok(Box::new(Arc::new(Footprint::of(id, obstacle.area, prism, &self.navmesh))))
    }

    fn write(&self, out: &mut Writer) {
        storage::write(&self.navmesh, self.index.as_deref(), out);
    }

    fn read(input: &mut Reader) -> Result<Self, Error> {
        let (navmesh, index) = storage::read(input)?;
        Ok(Self { navmesh: Arc::new(navmesh), index: index.map(Arc::new) })
    }

    fn with_index(
        &self,
        options: &IndexOptions,
        progress: &mut dyn FnMut(f64),
    ) -> Result<Self, Error> {
        let navmesh = Arc::clone(self.whole());
        let index = NavIndex::build(&navmesh, options.memory_budget, progress)?;
        Ok(Self { navmesh, index: index.map(Arc::new) })
    }

    fn without_index(&self) -> Self {
        Self { index: None, ..self.clone() }
    }

    fn keep_island(
        &self,
        choice: IslandChoice,
        joins: &[[Place; 2]],
    ) -> Result<(Self, Vec<bool>), Error> {
        islands::keep_island(self.navmesh.whole(), choice, joins)
            .map(|(kept, joins)| (kept.into(), joins))
    }
}

impl Docking for Data {
    fn locate_spot(
        &self,
        role: Role,
        place: &Place,
        limits: &SnapLimits,
    ) -> Result<Result<Option<Spot>, Reason>, Error> {
        Ok(self.navmesh.view().locate(role, place, limits)?.map(|found| Some(found.spot)))
    }

    fn snap(&self, point: Spot, limits: &SnapLimits) -> Option<Spot> {
        self.navmesh.view().snap(point, limits).map(|found| found.spot)
    }

    fn trimmed(&self) -> f64 {
        self.navmesh.agent.radius
    }
}

impl Sides for Data {
    fn sides_within(&self, region: &Box3, visit: &mut dyn FnMut([Vec2; 2])) {
        self.navmesh.view().sides_within(region, visit);
    }
}

impl Live {
    #[inline]
    pub(crate) fn view<'a>(&'a self, area_costs: &'a AreaCosts) -> MeshView<'a> {
        self.cuts.view(area_costs)
    }

    /// A wider agent gets here only if there are no obstacles, and its search needs the lists of a whole mesh.
    #[inline]
    fn view_for<'a>(&'a self, Setting { query, area_costs, .. }: Setting<'a>) -> MeshView<'a> {
        let navmesh = &self.data.navmesh;
        if HAS_ANY_AGENT && query.radius.is_some_and(|radius| radius > navmesh.agent.radius) {
            return MeshView { area_costs, ..navmesh.whole().view() };
        }
        self.view(area_costs)
    }

    /// The same obstacles on `data`, which is this map with other tiles.
    pub(crate) fn retiled(&self, data: &Data, retiled: &Retiled) -> Self {
        let mut live = Self { data: data.clone(), ..self.clone() };
        live.cuts.retile(Arc::clone(&data.navmesh), retiled, |region| self.clutter.near(region));
        live
    }
}

impl LiveMap for Live {
    type Data = Data;
    type Scratch = Scratch;

    fn new(data: &Data) -> Self {
        let clutter = Clutter::new(data.navmesh.polygon_boxes.bounds());
        Self { data: data.clone(), cuts: Cuts::new(Arc::clone(&data.navmesh)), clutter }
    }

    fn cleared(&self) -> Self {
        Self::new(&self.data)
    }

    fn without_index(&self) -> Self {
        Self { data: self.data.without_index(), ..self.clone() }
    }

    fn update(&mut self, changes: &Changes<PlacedObstacle>) {
        let footprints = |entries: &[&Arc<Entry<PlacedObstacle>>]| -> Vec<Arc<Footprint>> {
            entries.iter().filter_map(|entry| footprint(&entry.value.cover).cloned()).collect()
        };
        let (removed, added) = (footprints(&changes.removed), footprints(&changes.added));
        removed.iter().for_each(|it| self.clutter.note(it, false));
        added.iter().for_each(|it| self.clutter.note(it, true));
        self.cuts.update(&removed, &added);
    }

    #[inline]
    fn check(&self, setting: Setting, _: &dyn Fn(u8) -> bool) -> Result<(), Error> {
        let is_priced = |&area: &u8| setting.area_costs.cost(area) != 1.0;
        if IS_BARE && self.data.navmesh.areas_used.iter().any(is_priced) {
            return Err(Error::left_out("an area is excluded or has a cost", "live-navmesh"));
        }
        planner::check_options(self.view(setting.area_costs), setting.query)
    }

    #[inline]
    async fn run<J: Job>(
        &self,
        setting: Setting<'_>,
        scratch: &mut Scratch,
        job: J,
        work: &mut Work,
    ) -> Result<J::Output, Error> {
        let (view, index) = (self.view_for(setting), self.data.index.as_deref());
        let planner = MeshPlanner::new(view, index, setting.query, scratch);
        job.run(planner.within(setting, &self.clutter), work).await
    }

    fn meets(&self, cover: &Cover, spots: &[Spot], _: &[usize], _: Option<f64>) -> bool {
        footprint(cover)
            .is_some_and(|it| contract::lines(spots).any(|line| it.meets(line, SURFACE)))
    }

    #[cfg(feature = "check-invariants")]
    fn check_invariants(&self, obstacles: &contract::Obstacles) {
        self.cuts.check_invariants(|it| {
            let own = obstacles.get(&it.id).and_then(|entry| footprint(&entry.value.cover));
            own.is_some_and(|own| Arc::ptr_eq(own, it))
        });
    }

    fn bounds_of(&self, cover: &Cover) -> Option<Box3> {
        footprint(cover).map(|footprint| footprint.bounds())
    }
}

impl Sides for Live {
    fn sides_within(&self, region: &Box3, visit: &mut dyn FnMut([Vec2; 2])) {
        self.view(&AreaCosts::FLAT).sides_within(region, visit);
    }
}

fn footprint(cover: &Cover) -> Option<&Arc<Footprint>> {
    cover.downcast_ref()
}
