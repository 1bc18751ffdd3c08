//! Answering a query on a navmesh: snap the ends, search each leg, lift the route.

use super::NavMesh;
use super::index::{self, NavIndex};
use super::lift::Lifter;
use super::locate::Location;
use super::search::{Funnel, Leg, Outcome, Polyanya, Waypoint};
use crate::geometry::Spot;
use crate::query::Role;
use crate::searcher::Work;
use crate::{
    Algorithm, Disconnected, Error, OffMap, OverBudget, Path, Place, Query, Reason, Route,
};

/// One searcher's memory for navmeshes.
#[derive(Default)]
pub(crate) struct Scratch {
    polyanya: Polyanya,
    funnel: Funnel,
    index: index::Scratch,
    lifter: Lifter,
    /// The start, and then where each leg ends.
    stations: Vec<Location>,
    waypoints: Vec<Waypoint>,
}

pub(crate) fn find_path(
    navmesh: &NavMesh,
    index: Option<&NavIndex>,
    query: &Query,
    scratch: &mut Scratch,
    work: &mut Work,
) -> Result<Route, Error> {
    check_options(navmesh, query)?;
    let planner = Planner { navmesh, index, query };
    let (start, goal) =
        (planner.spot(Role::Start, &query.from)?, planner.spot(Role::Goal, &query.to)?);
    let mut reason = planner.find_stations(start, &mut scratch.stations)?;
    if let Some(reason) = reason.take_if(|_| !query.partial || scratch.stations.is_empty()) {
        return Ok(Route::Unreachable(reason));
    }

    let mut path = Path::default();
    scratch.lifter.begin(scratch.stations[0], query.polygons);
    for at in 1..scratch.stations.len() {
        let stop = Some(at - 1).filter(|&stop| stop < query.via.len());
        let leg = Leg { start: scratch.stations[at - 1], goal: scratch.stations[at] };
        if planner.add_leg(leg, scratch, work)? == Outcome::Stopped {
            let over =
                Reason::Budget(OverBudget { budget: query.budget.unwrap_or(u64::MAX), stop });
            if !query.partial {
                return Ok(Route::Unreachable(over));
            }
            reason = Some(over);
            break;
        }
        if stop.is_some() && reason.as_ref().and_then(Reason::stop) != stop {
            path.stops.push(scratch.lifter.points().len() - 1);
        }
    }
    planner.fill(&mut path, &scratch.lifter, [start, goal]);
    Ok(match reason {
        None => Route::Complete(path),
        Some(reason) => Route::Partial(path, reason),
    })
}

fn check_options(navmesh: &NavMesh, query: &Query) -> Result<(), Error> {
    let fault = if !query.diagonal {
        "diagonal is for grids, and this map is a navmesh".to_owned()
    } else if query.any_angle {
        "any_angle is for grids; routes on a navmesh already take any angle".to_owned()
    } else if query.area_costs.values().any(|&cost| cost != 1.0) {
        "area_costs other than 1 cannot be honoured on a navmesh".to_owned()
    } else if query.radius > navmesh.agent.radius {
        format!(
            "radius is {}, but this navmesh is for agents of radius {} at most; if it was baked \
             for a larger one, give the agent's radius when loading it",
            query.radius, navmesh.agent.radius
        )
    } else {
        return Ok(());
    };
    Err(Error::query(fault))
}

struct Planner<'a> {
    navmesh: &'a NavMesh,
    index: Option<&'a NavIndex>,
    query: &'a Query,
}

impl Planner<'_> {
    fn spot(&self, role: Role, place: &Place) -> Result<Spot, Error> {
        match place {
            Place::Point(point) => Ok(self.navmesh.up.spot(*point)),
            Place::Node(id) => Err(Error::query(format!(
                "{role} is {id:?}, but a navmesh has no named nodes; give a point, as x, y, z"
            ))),
        }
    }

    /// Snaps each place in turn, up to the first that cannot be reached, and says why it cannot.
    /// For a partial route, the reachable point nearest to that one stands in for it.
    fn find_stations(
        &self,
        start: Spot,
        stations: &mut Vec<Location>,
    ) -> Result<Option<Reason>, Error> {
        let Self { navmesh, query, .. } = *self;
        query.targets().try_for_each(|(role, place)| self.spot(role, place).map(drop))?;
        stations.clear();
        let Some(first) = navmesh.snap(start, &query.snap) else {
            return Ok(Some(Reason::StartOffMap(self.off_map(start, Role::Start))));
        };
        stations.push(first);
        let from_island = navmesh.island_of(first.polygon);
        for (role, place) in query.targets() {
            let spot = self.spot(role, place)?;
            let reason = match navmesh.snap(spot, &query.snap) {
                None => Reason::GoalOffMap(self.off_map(spot, role)),
                Some(found) if navmesh.island_of(found.polygon) == from_island => {
                    stations.push(found);
                    continue;
                }
                Some(found) => {
                    let to_island = navmesh.island_of(found.polygon);
                    let gap = query.explain.then(|| navmesh.gap(from_island, to_island)).flatten();
                    Reason::Disconnected(Disconnected {
                        from_island,
                        to_island,
                        gap,
                        stop: role.stop(),
                    })
                }
            };
            if query.partial {
                stations.push(navmesh.nearest(spot, Some(from_island)));
            }
            return Ok(Some(reason));
        }
        Ok(None)
    }

    fn off_map(&self, spot: Spot, role: Role) -> OffMap {
        let nearest = self.navmesh.nearest(spot, None).spot;
        OffMap {
            nearest: self.navmesh.up.point(nearest),
            distance: spot.distance(nearest),
            aside: spot.plan.distance(nearest.plan),
            rise: spot.height - nearest.height + 0.0,
            stop: role.stop(),
        }
    }

    fn add_leg(
        &self,
        mut leg: Leg,
        scratch: &mut Scratch,
        work: &mut Work,
    ) -> Result<Outcome, Error> {
        let Scratch { polyanya, funnel, index, lifter, waypoints, .. } = scratch;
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
                let polygon = mesh.edge(last.edge).polygon;
                self.navmesh.location(polygon, last.position)
            });
        }
        // Loading checks an index's numbers, but not that it has every route, nor that they are
        // walkable.
        let is_explained = outcome == Outcome::Found || work.is_spent();
        let lifted = lifter.add(self.navmesh, leg, waypoints).filter(|()| is_explained);
        lifted
            .map(|()| outcome)
            .ok_or_else(|| Error::damaged("its index does not fit its polygons"))
    }

    fn fill(&self, path: &mut Path, lifter: &Lifter, [start, goal]: [Spot; 2]) {
        let spots = lifter.points();
        path.points = spots.iter().map(|&spot| self.navmesh.up.point(spot)).collect();
        for pair in spots.windows(2) {
            path.cost += pair[0].plan.distance(pair[1].plan);
            path.length += pair[0].distance(pair[1]);
        }
        path.polygons = lifter.corridor().to_vec();
        path.start_moved = start.distance(spots[0]);
        path.goal_moved = goal.distance(spots[spots.len() - 1]);
    }
}
