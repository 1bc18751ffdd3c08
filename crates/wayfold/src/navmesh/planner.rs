//! Answering a query on a navmesh: snap the ends, search each leg, lift the route.

use super::MeshView;
use super::clutter::Clutter;
use super::detour::Detour;
use super::index::{self, NavIndex};
use super::lift::{Lifter, Mark};
use super::locate::Location;
use super::mesh::{Edge, PolygonId};
use super::relief;
use super::search::{Funnel, Leg, Outcome, Polyanya, Waypoint};
use super::weighted::{Line, Slider, Spread};
use crate::base::features::{HAS_RELIEF, IS_BARE, if_relief, unless_bare};
use crate::base::stamped::Stamped;
use crate::base::work::{Exhausted, Work};
use crate::contract::{
    ClosestSearch, DOCKING, LegEnd, LegSearch, LinkEnds, Locator, Setting, TargetSet,
};
use crate::geometry::{Caster, Spot, Vec2};
use crate::model::areas::Rates;
use crate::model::query::Role;
use crate::{Algorithm, Error, Path, Place, Query, Reason};

/// One searcher's memory for navmeshes.
#[derive(Default)]
pub(crate) struct Scratch {
    pub(super) polyanya: Polyanya,
    pub(super) funnel: Funnel,
    pub(super) index: index::Scratch,
    pub(super) spread: Spread,
    pub(super) slider: Slider,
    /// Made when it is first needed.
    pub(super) relief: Option<Box<relief::Scratch>>,
    pub(super) detour: Detour,
    pub(super) target_set: TargetSet,
    pub(super) lifter: Lifter,
    pub(super) caster: Caster,
    pub(super) waypoints: Vec<Waypoint>,
    pub(super) lines: Vec<Line>,
    #[cfg(feature = "any-agent")]
    pub(super) disc: super::disc::Scratch,
    reached: Stamped<()>,
    waiting: Vec<PolygonId>,
}

/// Refuses what a navmesh cannot honour.
pub(crate) fn check_options(view: MeshView, query: &Query) -> Result<(), Error> {
    query.check_algorithm("a navmesh", &[Algorithm::Polyanya, Algorithm::Funnel])?;
    let fault = if !query.diagonal {
        "diagonal is for grids, and this map is a navmesh".to_owned()
    } else if query.any_angle {
        "any_angle is for grids; routes on a navmesh already take any angle".to_owned()
    } else if query.algorithm != Algorithm::Auto && !is_plain(view.rates()) {
        format!(
            "{} needs every area to cost the same, and none excluded; choose auto",
            query.algorithm
        )
    } else if query.algorithm != Algorithm::Auto && heeds_relief(view, query) {
        format!(
            "{} cannot honour measure or ascent_cost on uneven ground; choose auto",
            query.algorithm
        )
    } else {
        return Ok(());
    };
    Err(Error::query(fault))
}

pub(super) fn is_plain(rates: Rates) -> bool {
    IS_BARE || (rates.is_uniform() && !rates.excludes)
}

/// Whether heights can change what any way over the surface costs.
#[inline]
fn heeds_relief(view: MeshView, query: &Query) -> bool {
    query.relief().counts() && !view.navmesh.is_all_level()
}

pub(crate) struct MeshPlanner<'a> {
    pub(super) view: MeshView<'a>,
    pub(super) index: Option<&'a NavIndex>,
    pub(super) query: &'a Query,
    pub(super) links: Option<&'a dyn LinkEnds>,
    /// `None` if anywhere may have an obstacle.
    pub(super) clutter: Option<&'a Clutter>,
    pub(super) scratch: &'a mut Scratch,
    pub(super) rates: Rates,
    heeds_relief: bool,
    pub(super) cost: f64,
    pub(super) exact: bool,
    /// The path, its cost and its exactness, as they were last marked.
    pub(super) marked: (Mark, f64, bool),
    /// What the next search for many targets was told to expect.
    pub(super) expected: (usize, f64),
    /// The goal that the index's guide leads to, by way of links.
    pub(super) guided_to: Option<Spot>,
    /// An agent that is wider than the navmesh's own.
    #[cfg(feature = "any-agent")]
    disc: Option<super::disc::Disc<'a>>,
}

impl<'a> MeshPlanner<'a> {
    pub(crate) fn new(
        view: MeshView<'a>,
        index: Option<&'a NavIndex>,
        query: &'a Query,
        scratch: &'a mut Scratch,
    ) -> Self {
        let index = index.filter(|_| query.algorithm == Algorithm::Auto);
        let exact = query.algorithm != Algorithm::Funnel;
        let (rates, (links, clutter, cost, marked, expected, guided_to)) =
            (view.rates(), Default::default());
        Self {
            view,
            index,
            query,
            links,
            clutter,
            scratch,
            rates,
            heeds_relief: heeds_relief(view, query),
            cost,
            exact,
            marked,
            expected,
            guided_to,
            #[cfg(feature = "any-agent")]
            disc: None,
        }
    }

    /// Tells it where the world's links and obstacles are, and how wide the agent is.
    #[inline]
    pub(super) fn within(self, setting: Setting<'a>, clutter: &'a Clutter) -> Self {
        Self {
            links: Some(setting.links),
            clutter: Some(clutter),
            #[cfg(feature = "any-agent")]
            disc: self.query.radius.filter(|&it| it > self.view.navmesh.agent.radius).map(
                |radius| {
                    super::disc::Disc::new(
                        self.view.navmesh,
                        radius,
                        setting.fitted.and_then(|it| it.downcast_ref()),
                    )
                },
            ),
            ..self
        }
    }

    #[inline]
    pub(super) fn heeds_relief(&self) -> bool {
        HAS_RELIEF && self.heeds_relief
    }

    pub(crate) fn view(&self) -> MeshView<'a> {
        self.view
    }

    pub(crate) fn points(&self) -> &[Spot] {
        self.scratch.lifter.points()
    }
}

impl Locator for MeshPlanner<'_> {
    type Station = Location;

    fn locate(&mut self, role: Role, place: &Place) -> Result<Result<Location, Reason>, Error> {
        let own = self.view.locate(role, place, &self.query.snap)?;
        #[cfg(feature = "any-agent")]
        if let (Some(disc), Ok(own)) = (self.disc, &own) {
            return self.find_room(disc, (role, place), *own);
        }
        Ok(own)
    }

    fn dock(&mut self, end: &Place) -> Option<Location> {
        let Place::Point(point) = end else { return None };
        self.view.snap(self.view.navmesh.up.spot(*point), &DOCKING)
    }

    fn island(&self, station: Location) -> u32 {
        self.view.island_of(station.polygon)
    }

    fn plan(&self, station: Location) -> Vec2 {
        station.spot.plan
    }

    fn least_rate(&self) -> f64 {
        self.rates.least
    }
}

impl LegSearch for MeshPlanner<'_> {
    fn begin(&mut self, start: Location) {
        self.scratch.lifter.begin(start, self.query.polygons);
        self.cost = 0.0;
    }

    async fn add_leg(
        &mut self,
        from: Location,
        to: Location,
        role: Role,
        work: &mut Work,
    ) -> Result<LegEnd, Error> {
        let [from_island, to_island] = [from, to].map(|end| self.island(end));
        if from_island != to_island {
            let gap = self
                .query
                .explain
                .then(|| self.view.navmesh.gap(from_island, to_island, work))
                .flatten();
            let islands = [from_island, to_island].map(|it| self.view.navmesh.island_number(it));
            let reason = Reason::disconnected(islands, gap, role, None);
            return Ok(LegEnd::Barred(reason));
        }
        let recorded = work.steps().len();
        let leg = Leg { start: from, goal: to };
        let outcome = self.search_as_asked(leg, from_island, work).await;
        self.name_steps(recorded, work);
        // Loading checks an index's numbers, but not that it has every route, nor that they are
        // walkable.
        match outcome {
            Some(Outcome::Found) => Ok(LegEnd::Arrived),
            Some(Outcome::NoWay) => {
                let island = self.view.navmesh.island_number(from_island);
                Ok(LegEnd::Barred(Reason::cut_off(island, role)))
            }
            Some(Outcome::Stopped) if work.is_spent() => Ok(LegEnd::Stopped),
            _ => Err(Error::damaged("its index does not fit its polygons")),
        }
    }

    fn jump(&mut self, to: Location) {
        self.scratch.lifter.jump(to);
    }

    fn cost(&self) -> f64 {
        self.cost
    }

    fn is_exact(&self) -> bool {
        self.exact
    }

    fn end_index(&self) -> usize {
        self.points().len() - 1
    }

    fn finish(&self, ends: [&Place; 2]) -> Path {
        let path = Path::along(self.points(), self.cost, self.view.navmesh.up, ends);
        let corridor = self.scratch.lifter.corridor().iter();
        Path { polygons: corridor.map(|&it| self.view.navmesh.number_of(it)).collect(), ..path }
    }
}

impl ClosestSearch for MeshPlanner<'_> {
    async fn closest(
        &mut self,
        sources: &[Location],
        aim: &Place,
        work: &mut Work,
    ) -> Result<Location, Exhausted> {
        let (view, Place::Point(aim)) = (self.view, aim) else { return Ok(sources[0]) };
        let aim = view.navmesh.up.spot(*aim);
        let nearest = if view.cuts.is_none() && !self.rates.excludes {
            let is_reached = |island| sources.iter().any(|&source| self.island(source) == island);
            view.nearest(aim, |polygon| is_reached(view.island_of(polygon)))
        } else {
            let recorded = work.steps().len();
            let outcome = unless_bare(self.flood(sources, work)).await;
            self.name_steps(recorded, work);
            outcome?;
            view.nearest(aim, |polygon| self.scratch.reached.get(polygon.index()).is_some())
        };
        Ok(nearest.unwrap_or(sources[0]))
    }
}

impl MeshPlanner<'_> {
    #[inline]
    async fn search_as_asked(&mut self, leg: Leg, island: u32, work: &mut Work) -> Option<Outcome> {
        #[cfg(feature = "any-agent")]
        if let Some(disc) = self.disc {
            return Some(self.search_for(disc, leg, work).await);
        }
        if self.heeds_relief() && !self.view.navmesh.is_level(island) {
            return Box::pin(if_relief(self.search_relief(leg, work))).await;
        }
        self.search(leg, work).await
    }

    /// Marks every polygon that can be walked to from one of `sources`.
    async fn flood(&mut self, sources: &[Location], work: &mut Work) -> Result<(), Exhausted> {
        let (view, Scratch { reached, waiting, .. }) = (self.view, &mut *self.scratch);
        reached.reset(view.mesh.polygon_count());
        waiting.clear();
        waiting.extend(sources.iter().map(|it| it.polygon).filter(|it| reached.mark(it.index())));
        while let Some(polygon) = waiting.pop() {
            work.rest().await;
            work.close(polygon.index())?;
            let neighbours = view.mesh.edges(polygon).iter().filter_map(Edge::neighbour);
            waiting.extend(neighbours.filter(|&it| view.is_open(it) && reached.mark(it.index())));
        }
        Ok(())
    }

    /// Callers know only the polygons of the uncut navmesh.
    pub(super) fn name_steps(&self, recorded: usize, work: &mut Work) {
        for step in &mut work.steps()[recorded..] {
            let polygon = self.view.mesh.uncut(PolygonId(step.node as u32));
            step.node = self.view.navmesh.number_of(polygon).index();
        }
    }
}
