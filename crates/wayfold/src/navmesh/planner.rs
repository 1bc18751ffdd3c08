//! Answering a query on a navmesh: snap the ends, search each leg, lift the route.

use super::MeshView;
use super::index::{self, NavIndex};
use super::lift::Lifter;
use super::locate::Location;
use super::mesh::{Edge, Mesh, PolygonId};
use super::search::{Funnel, Leg, Outcome, Polyanya, Waypoint};
use super::weighted::{self, Line, Spread};
use crate::base::stamped::Stamped;
use crate::base::work::{Exhausted, Work};
use crate::contract::{ClosestSearch, DOCKING, LegEnd, LegSearch, Locator, MultiSearch, TargetSet};
use crate::geometry::tolerance::GRAZE;
use crate::geometry::{Caster, Spot, Vec2};
use crate::model::areas::Rates;
use crate::model::query::Role;
use crate::{Algorithm, Error, Path, Place, Query, Reason};

/// One searcher's memory for navmeshes.
#[derive(Default)]
pub(crate) struct Scratch {
    polyanya: Polyanya,
    funnel: Funnel,
    index: index::Scratch,
    spread: Spread,
    target_set: TargetSet,
    lifter: Lifter,
    caster: Caster,
    waypoints: Vec<Waypoint>,
    lines: Vec<Line>,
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
    } else {
        return view.navmesh.check_radius(query.radius);
    };
    Err(Error::query(fault))
}

fn is_plain(rates: Rates) -> bool {
    rates.is_uniform() && !rates.excludes
}

pub(crate) struct MeshPlanner<'a> {
    view: MeshView<'a>,
    index: Option<&'a NavIndex>,
    query: &'a Query,
    scratch: &'a mut Scratch,
    rates: Rates,
    cost: f64,
    exact: bool,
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
        Self { view, index, query, scratch, rates: view.rates(), cost: 0.0, exact }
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
        self.view.locate(role, place, &self.query.snap)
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
            let gap =
                self.query.explain.then(|| self.view.navmesh.gap(from_island, to_island)).flatten();
            let reason = Reason::disconnected([from_island, to_island], gap, role, None);
            return Ok(LegEnd::Barred(reason));
        }
        let recorded = work.steps().len();
        let outcome = self.search(Leg { start: from, goal: to }, work).await;
        self.name_steps(recorded, work);
        // Loading checks an index's numbers, but not that it has every route, nor that they are
        // walkable.
        match outcome {
            Some(Outcome::Found) => Ok(LegEnd::Arrived),
            Some(Outcome::NoWay) => Ok(LegEnd::Barred(Reason::cut_off(from_island, role))),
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

    fn finish(self, ends: [&Place; 2]) -> Path {
        let path = Path::along(self.points(), self.cost, self.view.navmesh.up, ends);
        Path { polygons: self.scratch.lifter.corridor().to_vec(), ..path }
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
            self.flood(sources, work).await?;
            view.nearest(aim, |polygon| self.scratch.reached.get(polygon.index()).is_some())
        };
        Ok(nearest.unwrap_or(sources[0]))
    }
}

impl MultiSearch for MeshPlanner<'_> {
    fn prefers_pairs(&self) -> bool {
        matches!(self.index, Some(NavIndex::Labels(_))) && is_plain(self.rates)
    }

    fn aim(&mut self, targets: &[Option<Location>]) {
        self.exact &= self.rates.is_uniform();
        self.scratch.spread.aim(self.view, targets.iter().copied());
    }

    fn seed(&mut self, at: Location, cost: f64, tag: u32, target_set: &mut TargetSet) {
        self.scratch.spread.seed(at, cost, tag, target_set);
    }

    fn spread(
        &mut self,
        target_set: &mut TargetSet,
        work: &mut Work,
    ) -> Option<Result<(), Exhausted>> {
        let recorded = work.steps().len();
        let outcome = self.scratch.spread.advance(self.view, target_set, work);
        self.name_steps(recorded, work);
        outcome
    }
}

impl MeshPlanner<'_> {
    /// Adds the leg, or as much of it as was found. `None` if an index is unsound.
    ///
    /// Obstacles and dear ground only make routes cost more. So the shortest route without them is
    /// tried first, and is the best if it meets none.
    async fn search(&mut self, leg: Leg, work: &mut Work) -> Option<Outcome> {
        let (view, is_plain) = (self.view, is_plain(self.rates));
        let is_cheapest = |end: Location| view.weight(end.polygon) == self.rates.least;
        let may_be_straight = is_plain || (is_cheapest(leg.start) && is_cheapest(leg.goal));
        let mut has_tried = false;
        if let Some(NavIndex::Labels(labels)) = self.index.filter(|_| may_be_straight) {
            let (uncut, bare_leg) = (view.navmesh.view(), view.uncut_leg(leg));
            let Scratch { index, waypoints, .. } = self.scratch;
            waypoints.clear();
            let outcome = labels.search(uncut.mesh, bare_leg, &mut index.labels, work, waypoints);
            if (is_plain && view.cuts.is_none())
                || (outcome == Outcome::Found && self.is_clear(uncut.mesh, leg))
            {
                return self.lift(uncut, bare_leg, outcome);
            }
            has_tried = true;
        }
        if is_plain || (may_be_straight && !has_tried) {
            let outcome = self.search_online(leg, work).await;
            if outcome == Outcome::NoWay {
                return Some(outcome);
            } else if is_plain || (outcome == Outcome::Found && self.is_clear(view.mesh, leg)) {
                return self.lift(view, leg, outcome);
            }
        }
        Some(self.refract(leg, work).await)
    }

    async fn search_online(&mut self, leg: Leg, work: &mut Work) -> Outcome {
        let Scratch { polyanya, funnel, index, waypoints, .. } = self.scratch;
        let view = self.view;
        waypoints.clear();
        if self.query.algorithm == Algorithm::Funnel {
            return funnel.search(view.mesh, leg, work, waypoints).await;
        }
        let mut bounds = None;
        if let Some(NavIndex::Landmarks(marks)) = self.index {
            let goal = view.uncut_leg(leg).goal;
            bounds = marks.toward(&view.navmesh.mesh, goal, &mut index.landmarks, work).ok();
        }
        let lower_bound = |corner| bounds.as_ref().map_or(0.0, |bound| bound(corner));
        polyanya.search(view.mesh, leg, lower_bound, work, waypoints).await
    }

    /// Whether the way by the waypoints, which are on `mesh`, keeps to open ground of the least cost.
    fn is_clear(&mut self, mesh: &Mesh, leg: Leg) -> bool {
        let (view, Scratch { caster, waypoints, waiting, .. }) = (self.view, &mut *self.scratch);
        let (faces, tolerance) = (view.costing(self.rates.least), GRAZE / 8.0);
        let (mut from, mut face) = (leg.start.spot.plan, leg.start.polygon.0);
        for &Waypoint { position, edge } in waypoints.iter() {
            let is_at_vertex = |face| {
                let uncut = view.mesh.uncut(PolygonId(face));
                mesh.fan(edge).any(|spoke| mesh.uncut(mesh.edge(spoke).polygon) == uncut)
            };
            if caster.cast_to(&faces, face, [from, position], tolerance, is_at_vertex).is_some() {
                return false;
            }
            (from, face) = (position, caster.last().face);
        }
        view.homes(leg.goal, waiting);
        let is_home = |face| waiting.contains(&PolygonId(face));
        caster.cast_to(&faces, face, [from, leg.goal.spot.plan], tolerance, is_home).is_none()
    }

    fn lift(&mut self, view: MeshView, mut leg: Leg, outcome: Outcome) -> Option<Outcome> {
        let Scratch { lifter, waypoints, .. } = self.scratch;
        if outcome == Outcome::Stopped {
            let at =
                |last: Waypoint| view.location(view.mesh.edge(last.edge).polygon, last.position);
            leg.goal = waypoints.pop().map_or(leg.start, at);
        }
        self.cost += self.rates.least * lifter.add(view, leg, waypoints)?;
        Some(outcome)
    }

    async fn refract(&mut self, leg: Leg, work: &mut Work) -> Outcome {
        let (view, goal) = (self.view, leg.goal.spot.plan);
        let Scratch { spread, target_set, lines, lifter, caster, .. } = self.scratch;
        target_set.toward(goal, self.rates.least);
        spread.aim(view, [Some(leg.goal)].into_iter());
        spread.seed(leg.start, 0.0, 0, target_set);
        let outcome = match work.sliced(|work| spread.advance(view, target_set, work)).await {
            Ok(()) if target_set.horizon().is_infinite() => return Outcome::NoWay,
            Ok(()) => Outcome::Found,
            Err(Exhausted) => Outcome::Stopped,
        };
        match outcome {
            Outcome::Found => spread.trace(view, 0, lines),
            _ => spread.trace_toward(view, goal, lines),
        }
        weighted::slide(view, leg.start.spot.plan, lines, caster);
        let end = (outcome == Outcome::Found).then_some(leg.goal.spot);
        self.cost += lifter.add_lines(view, leg.start, lines, end, caster);
        self.exact &= self.rates.is_uniform();
        outcome
    }

    /// Marks every polygon that can be walked to from one of `sources`.
    async fn flood(&mut self, sources: &[Location], work: &mut Work) -> Result<(), Exhausted> {
        let (view, Scratch { reached, waiting, .. }) = (self.view, &mut *self.scratch);
        reached.reset(view.mesh.polygon_count());
        waiting.clear();
        waiting.extend(sources.iter().map(|it| it.polygon).filter(|it| reached.mark(it.index())));
        while let Some(polygon) = waiting.pop() {
            work.rest().await;
            work.close(view.mesh.uncut(polygon).index())?;
            let neighbours = view.mesh.edges(polygon).iter().filter_map(Edge::neighbour);
            waiting.extend(neighbours.filter(|&it| view.is_open(it) && reached.mark(it.index())));
        }
        Ok(())
    }

    /// Callers know only the polygons of the uncut navmesh.
    fn name_steps(&self, recorded: usize, work: &mut Work) {
        for step in &mut work.steps()[recorded..] {
            step.node = self.view.mesh.uncut(PolygonId(step.node as u32)).index();
        }
    }
}
