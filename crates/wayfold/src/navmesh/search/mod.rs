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
use crate::geometry::Vec2;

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

    pub(super) fn at_corner(mesh: &Mesh, corner: CornerId) -> Self {
        Self { position: mesh.corners.position(corner), edge: mesh.corners.wall(corner) }
    }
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
