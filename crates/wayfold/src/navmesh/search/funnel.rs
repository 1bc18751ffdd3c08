//! The classic method: A* over polygons, then string pulling through the corridor that it chose.
//!
//! The route is the shortest within that corridor (Lee and Preparata, 1984). A* measures between
//! the middles of edges, so the corridor itself can be the wrong one.

use super::{Leg, Outcome, Waypoint};
use crate::base::open_list::OpenList;
use crate::base::stamped::Stamped;
use crate::base::work::Work;
use crate::geometry::{Vec2, is_between, orient};
use crate::navmesh::mesh::{EdgeId, Mesh, PolygonId};

#[derive(Clone, Copy, Default)]
struct Visit {
    cost: f64,
    position: Vec2,
    /// The polygon's own side of the edge that it was entered by.
    entry: Option<EdgeId>,
    closed: bool,
}

#[derive(Default)]
pub(in crate::navmesh) struct Funnel {
    open: OpenList,
    visits: Stamped<Visit>,
    homes: Vec<PolygonId>,
    /// The polygons put on the open list, which names them by their place here.
    opened: Vec<PolygonId>,
    /// The left and right end of each edge of the corridor.
    portals: Vec<[Waypoint; 2]>,
}

impl Funnel {
    /// Appends the vertices at which the route bends to `waypoints`.
    pub(in crate::navmesh) async fn search(
        &mut self,
        mesh: &Mesh,
        leg: Leg,
        work: &mut Work,
        waypoints: &mut Vec<Waypoint>,
    ) -> Outcome {
        let (outcome, mut polygon) = self.find_corridor(mesh, leg, work).await;
        if outcome == Outcome::NoWay {
            return outcome;
        }
        let goal = leg.goal.spot.plan;
        let mut last = Waypoint { position: goal, edge: EdgeId(0) };
        if outcome == Outcome::Stopped {
            let vertices = mesh.edge_ids(polygon).map(|edge| Waypoint::at_origin(mesh, edge));
            let distance = |vertex: &Waypoint| vertex.position.distance(goal);
            last = vertices.min_by(|a, b| distance(a).total_cmp(&distance(b))).unwrap_or(last);
        }

        self.portals.clear();
        self.portals.push([last; 2]);
        while let Some(entry) = self.visits.get(polygon.index()).and_then(|visit| visit.entry) {
            self.portals
                .push([entry, mesh.next(entry)].map(|edge| Waypoint::at_origin(mesh, edge)));
            polygon = mesh.edge(entry).neighbour().unwrap_or(polygon);
        }
        self.portals.reverse();
        pull_string(leg.start.spot.plan, &self.portals, waypoints);
        if outcome == Outcome::Stopped {
            waypoints.push(last);
        }
        outcome
    }

    /// The last polygon of the corridor: the goal's, or else the nearest to it that was reached.
    async fn find_corridor(
        &mut self,
        mesh: &Mesh,
        leg: Leg,
        work: &mut Work,
    ) -> (Outcome, PolygonId) {
        let (start, goal) = (leg.start.spot.plan, leg.goal.spot.plan);
        self.open.clear();
        self.opened.clear();
        self.visits.reset(mesh.polygon_count());
        // Starting in every polygon that holds an end keeps both ends off the corridor's edges.
        leg.start.homes(mesh, &mut self.homes);
        for home in &self.homes {
            self.visits.set(home.index(), Visit { position: start, ..Visit::default() });
            self.open.push(0.0, self.opened.len() as u32);
            self.opened.push(*home);
        }
        leg.goal.homes(mesh, &mut self.homes);

        let mut nearest = (f64::INFINITY, leg.start.polygon);
        while let Some((_, polygon)) = self.open.pop() {
            let polygon = self.opened[polygon as usize];
            if work.is_due() {
                work.rest().await;
            }
            let Some(visit) = self.visits.get(polygon.index()).filter(|visit| !visit.closed) else {
                continue;
            };
            if work.close(polygon.index()).is_err() {
                return (Outcome::Stopped, nearest.1);
            }
            if self.homes.contains(&polygon) {
                return (Outcome::Found, polygon);
            }
            self.visits.set(polygon.index(), Visit { closed: true, ..visit });
            if visit.position.distance(goal) < nearest.0 {
                nearest = (visit.position.distance(goal), polygon);
            }
            for (edge, end) in mesh.sides(polygon) {
                let Some(next) = edge.neighbour() else { continue };
                let position = edge.origin.lerp(end, 0.5);
                let cost = visit.cost + visit.position.distance(position);
                if self.visits.get(next.index()).is_none_or(|old| !old.closed && cost < old.cost) {
                    let entry = edge.twin();
                    self.visits.set(next.index(), Visit { cost, position, entry, closed: false });
                    self.open.push(cost + position.distance(goal), self.opened.len() as u32);
                    self.opened.push(next);
                    work.open(next.index());
                }
            }
        }
        (Outcome::NoWay, nearest.1)
    }
}

/// Appends the bends of the taut string from `start` through `portals`, the last of which is a
/// single point.
fn pull_string(start: Vec2, portals: &[[Waypoint; 2]], waypoints: &mut Vec<Waypoint>) {
    let (mut apex, mut first) = (start, 0);
    while first + 1 < portals.len() {
        let [left, right] = portals[first];
        let bend = if orient(apex, right.position, left.position) > 0.0 {
            next_bend(apex, portals, first)
        } else {
            // The portal is seen end on, or starts at the apex: pass its near end.
            let is_left_near = is_between(apex, right.position, left.position);
            Some((first, if is_left_near { left } else { right }))
        };
        let Some((portal, vertex)) = bend else { return };
        if vertex.position != apex {
            waypoints.push(vertex);
        }
        (apex, first) = (vertex.position, portal + 1);
    }
}

/// Narrows the funnel from `apex` until one side crosses the other, and returns the vertex crossed
/// with its portal. `None` if the end is in sight.
fn next_bend(apex: Vec2, portals: &[[Waypoint; 2]], first: usize) -> Option<(usize, Waypoint)> {
    const LEFT: usize = 0;
    const RIGHT: usize = 1;
    let mut sides = [first; 2];
    for (at, portal) in portals.iter().enumerate().skip(first + 1) {
        for (own, other, inward) in [(RIGHT, LEFT, 1.0), (LEFT, RIGHT, -1.0)] {
            let past = |side: usize| {
                inward * orient(apex, portals[sides[side]][side].position, portal[own].position)
            };
            if past(own) < 0.0 {
                continue;
            }
            let is_end = at + 1 == portals.len();
            if past(other) > 0.0 || (past(other) == 0.0 && !is_end) {
                return Some((sides[other], portals[sides[other]][other]));
            }
            if !is_end {
                sides[own] = at;
            }
        }
    }
    None
}
