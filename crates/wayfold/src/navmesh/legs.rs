//! Finding one leg on a navmesh by the quickest means that is right for it, and adding it to the path.
//!
//! Obstacles and dear ground only make routes cost more. So the shortest route without them is tried
//! first, and is the best if it meets none.

use super::index::{Labels, NavIndex};
use super::mesh::Mesh;
use super::planner::{MeshPlanner, Scratch, is_plain};
use super::search::{Leg, Outcome, Waypoint};
use super::weighted::{Bend, Field, Line};
use super::{Location, MeshView, corners};
use crate::Algorithm;
use crate::base::work::{Exhausted, Work};
use crate::geometry::{is_between, orient};
use crate::model::areas::AreaCosts;

impl<'a> MeshPlanner<'a> {
    pub(super) fn labels(&self) -> Option<&'a Labels> {
        match self.index {
            Some(NavIndex::Labels(labels)) => Some(labels),
            _ => None,
        }
    }

    /// Adds the leg, or as much of it as was found. `None` if an index is unsound.
    pub(super) async fn search(&mut self, leg: Leg, work: &mut Work) -> Option<Outcome> {
        let (view, is_plain) = (self.view, is_plain(self.rates));
        let mut is_aimed = false;
        if is_plain || self.has_cheapest_ends(leg) {
            let mut is_known = false;
            if let Some(outcome) = self.look_up(leg, work) {
                if (is_plain && view.cuts.is_none())
                    || (outcome == Outcome::Found && self.is_clear(leg, true))
                {
                    return self.lift(leg, outcome);
                }
                is_known = outcome == Outcome::Found
                    && !is_plain
                    && (view.cuts.is_none() || self.is_walkable(leg));
            }
            if !is_known {
                let outcome = self.search_online(leg, work).await;
                is_aimed = true;
                if outcome == Outcome::NoWay {
                    return Some(outcome);
                } else if is_plain || (outcome == Outcome::Found && self.is_clear(leg, false)) {
                    return self.lift(leg, outcome);
                }
            }
        }
        if !is_aimed {
            self.aim_guide(leg.goal, work);
        }
        Some(self.refract(leg, work).await)
    }

    pub(super) fn has_cheapest_ends(&self, leg: Leg) -> bool {
        [leg.start, leg.goal].iter().all(|end| self.view.weight(end.polygon) == self.rates.least)
    }

    /// Leaves the bare navmesh's route in the waypoints, if hub labels have it.
    #[inline]
    pub(super) fn look_up(&mut self, leg: Leg, work: &mut Work) -> Option<Outcome> {
        let (labels, Scratch { index, waypoints, .. }) = (self.labels()?, &mut *self.scratch);
        let (mesh, bare_leg) = (&self.view.navmesh.mesh, self.view.uncut_leg(leg));
        Some(labels.search(mesh, bare_leg, &mut index.labels, work, waypoints))
    }

    fn aim_guide(&mut self, goal: Location, work: &mut Work) {
        self.guided_to = None;
        if let Some(labels) = self.labels() {
            let mut guide = labels.guide(&self.view.navmesh.mesh, &mut self.scratch.index.guide);
            // If that spends the budget, the search stops at its first step.
            let _ = work.spend(guide.aim(self.view.uncut_location(goal)));
        }
    }

    async fn search_online(&mut self, leg: Leg, work: &mut Work) -> Outcome {
        self.aim_guide(leg.goal, work);
        let Scratch { polyanya, funnel, index, waypoints, .. } = self.scratch;
        let (view, uncut) = (self.view, &self.view.navmesh.mesh);
        waypoints.clear();
        if self.query.algorithm == Algorithm::Funnel {
            return funnel.search(view.mesh, leg, work, waypoints).await;
        }
        let (mut guide, mut bounds) = (None, None);
        match self.index {
            Some(NavIndex::Labels(labels)) => guide = Some(labels.guide(uncut, &mut index.guide)),
            Some(NavIndex::Landmarks(marks)) => {
                let goal = view.uncut_location(leg.goal);
                bounds = marks.toward(uncut, goal, &mut index.landmarks, work).ok();
            }
            None => {}
        }
        let lower_bound = |turn| match &mut guide {
            Some(guide) => guide.at_turn(view.mesh, turn),
            None => bounds.as_ref().map_or(0.0, |bound| bound(turn.corner)),
        };
        polyanya.search(view.mesh, leg, lower_bound, work, waypoints).await
    }

    /// Whether the way by the waypoints keeps to open ground of the least cost. If so, they are
    /// moved onto the cut mesh, from the uncut one if they `are_bare`.
    pub(super) fn is_clear(&mut self, leg: Leg, are_bare: bool) -> bool {
        let (view, least) = (self.view, self.rates.least);
        let Scratch { lifter, waypoints, .. } = self.scratch;
        let mesh = if are_bare { &view.navmesh.mesh } else { view.mesh };
        drop_straight(mesh, leg, waypoints);
        lifter.retrace(view, (mesh, leg, waypoints), |polygon| view.weight(polygon) == least)
    }

    /// Whether no obstacle is in the way of the bare navmesh's route.
    fn is_walkable(&mut self, leg: Leg) -> bool {
        let Scratch { lifter, waypoints, .. } = self.scratch;
        let view = MeshView { area_costs: &AreaCosts::FLAT, ..self.view };
        lifter.retrace(view, (&view.navmesh.mesh, leg, waypoints), |_| true)
    }

    pub(super) fn lift(&mut self, mut leg: Leg, outcome: Outcome) -> Option<Outcome> {
        let (view, Scratch { lifter, waypoints, .. }) = (self.view, &mut *self.scratch);
        if outcome == Outcome::Stopped {
            let at =
                |last: Waypoint| view.location(view.mesh.edge(last.edge).polygon, last.position);
            leg.goal = waypoints.pop().map_or(leg.start, at);
        }
        drop_straight(view.mesh, leg, waypoints);
        self.cost += self.rates.least * lifter.add(view, leg, waypoints)?;
        Some(outcome)
    }

    async fn refract(&mut self, leg: Leg, work: &mut Work) -> Outcome {
        let (view, [start, goal]) = (self.view, [leg.start, leg.goal].map(|end| end.spot.plan));
        let (labels, rates, links) = (self.labels(), self.rates, self.links);
        let Scratch { spread, target_set, lines, index, .. } = self.scratch;
        target_set.toward(goal, rates.least);
        let guide = labels.map(|labels| labels.guide(&view.navmesh.mesh, &mut index.guide));
        let mut field = Field { view, rates, guide, links, target_set };
        spread.aim(view, &[Some(leg.goal)], 1, rates.least * start.distance(goal));
        spread.seed(&mut field, leg.start, 0.0, 0);
        let outcome = match work.sliced(|work| spread.advance(&mut field, work)).await {
            Ok(()) if target_set.horizon().is_infinite() => return Outcome::NoWay,
            Ok(()) => Outcome::Found,
            Err(Exhausted) => Outcome::Stopped,
        };
        match outcome {
            Outcome::Found => _ = spread.trace(view, 0, lines),
            _ => spread.trace_toward(view, goal, lines),
        }
        self.exact &= rates.is_uniform();
        if outcome == Outcome::Found {
            self.add_traced(leg);
        } else {
            self.add_lines(leg.start, None);
        }
        outcome
    }

    /// Adds the leg whose lines have just been traced. One that only goes from corner to corner is
    /// lifted as if another search had found it, so that it has the same bits.
    pub(super) fn add_traced(&mut self, leg: Leg) {
        let (least, Scratch { lines, waypoints, .. }) = (self.rates.least, &mut *self.scratch);
        let waypoint = |line: &Line| match line.bend {
            Bend::Vertex(edge) => Some(Waypoint { position: line.end, edge }),
            _ => None,
        };
        waypoints.clear();
        waypoints.extend(lines.iter().filter_map(waypoint));
        let is_taut =
            waypoints.len() + 1 == lines.len() && lines.iter().all(|it| it.weight == least);
        if !(is_taut && self.lift_if_sound(leg)) {
            self.add_lines(leg.start, Some(leg.goal));
        }
    }

    fn lift_if_sound(&mut self, leg: Leg) -> bool {
        let mark = self.scratch.lifter.mark();
        let is_sound = self.lift(leg, Outcome::Found).is_some();
        if !is_sound {
            self.scratch.lifter.rewind(mark);
        }
        is_sound
    }

    fn add_lines(&mut self, start: Location, goal: Option<Location>) {
        let Scratch { lines, lifter, caster, slider, .. } = self.scratch;
        slider.slide(self.view, start.spot.plan, lines, caster);
        self.cost += lifter.add_lines(self.view, start, lines, goal.map(|it| it.spot), caster);
    }
}

/// Searches differ on whether a route that goes straight past a corner stops there.
#[inline]
fn drop_straight(mesh: &Mesh, leg: Leg, waypoints: &mut Vec<Waypoint>) {
    let (mut before, mut kept) = (leg.start.spot.plan, 0);
    for at in 0..waypoints.len() {
        let (own, next) = (waypoints[at], waypoints.get(at + 1));
        let after = next.map_or(leg.goal.spot.plan, |it| it.position);
        let is_in_line =
            orient(before, own.position, after) == 0.0 && is_between(before, after, own.position);
        if !is_in_line || corners::is_pole(mesh, own.edge) {
            (waypoints[kept], before) = (own, own.position);
            kept += 1;
        }
    }
    waypoints.truncate(kept);
}
