//! Answering a query on a navmesh: snap the ends, search each leg, lift the route.

use super::NavMesh;
use super::index::{self, NavIndex};
use super::lift::Lifter;
use super::locate::Location;
use super::search::{Funnel, Leg, Outcome, Polyanya, Waypoint};
use crate::journey::{self, LegEnd, Planner};
use crate::query::Role;
use crate::work::Work;
use crate::{Algorithm, Disconnected, Error, Path, Place, Query, Reason, Route};

/// One searcher's memory for navmeshes.
#[derive(Default)]
pub(crate) struct Scratch {
    polyanya: Polyanya,
    funnel: Funnel,
    index: index::Scratch,
    lifter: Lifter,
    waypoints: Vec<Waypoint>,
}

pub(crate) fn find_path(
    navmesh: &NavMesh,
    index: Option<&NavIndex>,
    query: &Query,
    scratch: &mut Scratch,
    work: &mut Work,
) -> Result<Route, Error> {
    journey::travel(MeshPlanner { navmesh, index, query, scratch }, query, work)
}

/// Refuses what a navmesh cannot honour.
pub(crate) fn check_options(navmesh: &NavMesh, query: &Query) -> Result<(), Error> {
    query.check_algorithm("a navmesh", &[Algorithm::Polyanya, Algorithm::Funnel])?;
    let fault = if !query.diagonal {
        "diagonal is for grids, and this map is a navmesh".to_owned()
    } else if query.any_angle {
        "any_angle is for grids; routes on a navmesh already take any angle".to_owned()
    } else if query.area_costs.values().any(|&cost| cost != 1.0) {
        "area_costs other than 1 cannot be honoured on a navmesh".to_owned()
    } else if let Some(radius) = query.radius.filter(|&radius| radius > navmesh.agent.radius) {
        format!(
            "radius is {radius}, but this navmesh is for agents of radius {} at most; if it was \
             baked for a larger one, give the agent's radius when loading it",
            navmesh.agent.radius
        )
    } else {
        return Ok(());
    };
    Err(Error::query(fault))
}

struct MeshPlanner<'a> {
    navmesh: &'a NavMesh,
    index: Option<&'a NavIndex>,
    query: &'a Query,
    scratch: &'a mut Scratch,
}

impl Planner for MeshPlanner<'_> {
    type Station = Location;

    fn locate(&mut self, role: Role, place: &Place) -> Result<Result<Location, Reason>, Error> {
        let navmesh = self.navmesh;
        let spot = navmesh.up.spot(place.point(role, "a navmesh")?);
        let off_map = || Reason::off_map(role, spot, navmesh.nearest(spot, None).spot, navmesh.up);
        Ok(navmesh.snap(spot, &self.query.snap).ok_or_else(off_map))
    }

    fn begin(&mut self, start: Location) {
        self.scratch.lifter.begin(start, self.query.polygons);
    }

    fn add_leg(
        &mut self,
        from: Location,
        to: Location,
        role: Role,
        work: &mut Work,
    ) -> Result<LegEnd, Error> {
        let [from_island, to_island] = [from, to].map(|end| self.navmesh.island_of(end.polygon));
        if from_island == to_island {
            return self.search(Leg { start: from, goal: to }, work);
        }
        let gap = self.query.explain.then(|| self.navmesh.gap(from_island, to_island)).flatten();
        let islands = Disconnected { from_island, to_island, gap, stop: role.stop(), words: None };
        Ok(LegEnd::Barred(Reason::Disconnected(islands)))
    }

    fn approach(
        &mut self,
        from: Location,
        place: &Place,
        work: &mut Work,
    ) -> Result<LegEnd, Error> {
        let spot = self.navmesh.up.spot(place.point(Role::Goal, "a navmesh")?);
        let goal = self.navmesh.nearest(spot, Some(self.navmesh.island_of(from.polygon)));
        self.search(Leg { start: from, goal }, work)
    }

    fn end_index(&self) -> usize {
        self.scratch.lifter.points().len() - 1
    }

    fn finish(self) -> Path {
        let lifter = &self.scratch.lifter;
        let path = Path::along(lifter.points(), self.navmesh.up, self.query);
        Path { polygons: lifter.corridor().to_vec(), ..path }
    }
}

impl MeshPlanner<'_> {
    fn search(&mut self, mut leg: Leg, work: &mut Work) -> Result<LegEnd, Error> {
        let Scratch { polyanya, funnel, index, lifter, waypoints } = self.scratch;
        let mesh = &self.navmesh.mesh;
        waypoints.clear();
        let outcome = match (self.query.algorithm, self.index) {
            (Algorithm::Funnel, _) => funnel.search(mesh, leg, work, waypoints),
            (Algorithm::Auto, Some(with)) => {
                with.search(mesh, leg, index, polyanya, work, waypoints)
            }
            _ => polyanya.search(mesh, leg, |_| 0.0, work, waypoints),
        };
        if outcome == Outcome::Stopped {
            leg.goal = waypoints.pop().map_or(leg.start, |last| {
                self.navmesh.location(mesh.edge(last.edge).polygon, last.position)
            });
        }
        // Loading checks an index's numbers, but not that it has every route, nor that they are
        // walkable.
        match (lifter.add(self.navmesh, leg, waypoints), outcome) {
            (Some(()), Outcome::Found) => Ok(LegEnd::Arrived),
            (Some(()), Outcome::Stopped) if work.is_spent() => Ok(LegEnd::Stopped),
            _ => Err(Error::damaged("its index does not fit its polygons")),
        }
    }
}
