//! Choosing among the routes that a join of labels cannot tell apart.

use crate::navmesh::mesh::Mesh;
use crate::navmesh::search::{Leg, Score, Waypoint};

/// How a route compares with others between the same ends.
#[derive(Clone, Copy)]
pub(super) struct Merit {
    /// Whether it touches a corner that it could pass by a hair. Labels allow for that much rounding.
    is_slack: bool,
    score: Score,
}

impl Merit {
    pub(super) fn of(mesh: &Mesh, leg: Leg, waypoints: &[Waypoint]) -> Self {
        let [start, goal] = [leg.start, leg.goal].map(|end| end.spot.plan);
        let position = |at: usize| waypoints.get(at).map_or(goal, |it| it.position);
        let before = |at: usize| at.checked_sub(1).map_or(start, position);
        let is_slack = |at: usize| waypoints[at].is_slack(mesh, [before(at), position(at + 1)]);
        Self {
            is_slack: (0..waypoints.len()).any(is_slack),
            score: Score::default().along(mesh, (0..=waypoints.len() + 1).map(before)),
        }
    }

    pub(super) fn beats(self, other: Self) -> bool {
        if self.is_slack == other.is_slack { self.score.beats(other.score) } else { other.is_slack }
    }
}
