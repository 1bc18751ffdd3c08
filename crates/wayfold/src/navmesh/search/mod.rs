//! Searches in plan view. Each gives the vertices at which the route bends.

pub(super) mod estimate;
mod funnel;
mod polyanya;
mod sight;
pub(super) mod ties;
mod turn_costs;

pub(super) use funnel::Funnel;
pub(super) use polyanya::Polyanya;
pub(super) use sight::{Cone, Sight, Sightings, Spin, Turn};
pub(super) use ties::Score;
pub(super) use turn_costs::TurnCosts;

use super::locate::Location;
use super::mesh::{CornerId, EdgeId, Mesh};
use super::pockets::Pocket;
use crate::geometry::tolerance::TAUT;
use crate::geometry::{Vec2, orient};

/// The two ends of one search. They are on the same island.
#[derive(Clone, Copy)]
pub(super) struct Leg {
    pub(super) start: Location,
    pub(super) goal: Location,
}

impl Leg {
    #[inline]
    pub(super) fn pockets(&self, mesh: &Mesh) -> [Pocket; 2] {
        [self.start, self.goal].map(|end| mesh.pocket(end.polygon))
    }
}

/// A vertex that a route passes.
#[derive(Clone, Copy)]
pub(super) struct Waypoint {
    pub(super) position: Vec2,
    /// Any edge that starts there.
    pub(super) edge: EdgeId,
}

impl Waypoint {
    pub(super) fn at_origin(mesh: &Mesh, edge: EdgeId) -> Self {
        Self { position: mesh.seat(edge).0, edge }
    }

    /// Whether a route that is all but straight here, between two points, bends away from the walls.
    pub(super) fn is_slack(self, mesh: &Mesh, [before, after]: [Vec2; 2]) -> bool {
        let (at, bend) = (self.position, orient(before, self.position, after));
        if bend == 0.0 || bend.abs() > 4.0 * f64::from(TAUT) * (at - before).dot(after - at) {
            return false;
        }
        let spokes = mesh.fan(self.edge).map(|it| [it; 2]).reduce(|all, it| [all[0], it[1]]);
        let [first, last] = spokes.unwrap_or([self.edge; 2]);
        let walls = [mesh.ends(first)[1], mesh.seat(mesh.previous(last)).0];
        walls.into_iter().any(|wall| bend * orient(before, at, wall) < 0.0)
    }

    #[inline(always)]
    pub(super) fn at_corner(mesh: &Mesh, corner: CornerId) -> Self {
        Self { position: mesh.corners.position(corner), edge: mesh.corners.wall(corner) }
    }
}

/// Where a route from `before` joins `tail`, which leads on to `goal`, if it does at the origin of `edge`.
#[inline]
pub(super) fn joins_tail(
    mesh: &Mesh,
    (tail, goal): (&[Waypoint], Vec2),
    before: Vec2,
    edge: EdgeId,
) -> Option<usize> {
    let position = mesh.seat(edge).0;
    let at = tail.iter().position(|it| it.position == position)?;
    let after = tail.get(at + 1).map_or(goal, |it| it.position);
    let is_same = mesh.edge(edge).corner() == mesh.edge(tail[at].edge).corner();
    (is_same && !tail[at].is_slack(mesh, [before, after])).then_some(at)
}

/// How a search ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Outcome {
    /// The waypoints lead from the start to the goal.
    Found,
    /// Obstacles, or excluded areas, cut the start off from the goal.
    NoWay,
    /// The budget ran out, or an index is unsound. The waypoints lead to the vertex nearest the
    /// goal that was reached.
    Stopped,
}
