//! What the shortest route says of the search for a better one, when something is in its way.
//!
//! A guided search strays as widely as the detours still ahead of it allow. So it sets out from the
//! end that is nearer to the trouble. And once it is back on the shortest route, past the last of the
//! trouble, the rest of that route is the best way on.

use super::MeshView;
use super::clutter::Clutter;
use super::search::{Leg, Waypoint};

#[derive(Default)]
pub(super) struct Detour {
    /// Whether the search goes from the goal to the start.
    pub(super) is_backward: bool,
    /// The corners of the shortest route that nothing lies beyond, as the search will pass them.
    pub(super) tail: Vec<Waypoint>,
    /// Those that nothing lies before, from the start.
    pub(super) head: Vec<Waypoint>,
}

impl Detour {
    pub(super) fn clear(&mut self) {
        self.is_backward = false;
        self.tail.clear();
        self.head.clear();
    }

    /// `waypoints` are the shortest route's. A corner of a polygon that has been cut ends the head or
    /// the tail if they `are_bare`, since the cut mesh has other edges there.
    pub(super) fn plan(
        &mut self,
        (view, clutter): (MeshView, &Clutter),
        (leg, waypoints, are_bare): (Leg, &[Waypoint], bool),
        may_go_backward: bool,
    ) {
        let (mut from, mut gone) = (leg.start.spot.plan, 0.0);
        let (mut weight, mut moment) = (0.0, 0.0);
        let (mut head, mut tail) = (waypoints.len(), 0);
        for at in 0..=waypoints.len() {
            let to = waypoints.get(at).map_or(leg.goal.spot.plan, |it| it.position);
            let (length, cells) = (from.distance(to), clutter.along([from, to]) as f64);
            (weight, moment) = (weight + cells, moment + cells * (gone + length / 2.0));
            if cells > 0.0 {
                (head, tail) = (head.min(at), at);
            }
            if are_bare && waypoints.get(at).is_some_and(|it| view.is_cut_at(it.edge)) {
                (head, tail) = (head.min(at), at + 1);
            }
            (from, gone) = (to, gone + length);
        }
        self.clear();
        self.is_backward = may_go_backward && moment > weight * gone / 2.0;
        self.head.extend(&waypoints[..head]);
        if self.is_backward {
            self.tail.extend(self.head.iter().rev());
        } else {
            self.tail.extend(&waypoints[tail..]);
        }
    }

    /// `leg` as the search takes it.
    pub(super) fn leg(&self, leg: Leg) -> Leg {
        if self.is_backward { Leg { start: leg.goal, goal: leg.start } } else { leg }
    }
}
