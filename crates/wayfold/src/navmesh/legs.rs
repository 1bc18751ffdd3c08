//! Finding one leg on a navmesh by the quickest means that is right for it, and adding it to the path.
//!
//! Obstacles and dear ground only make routes cost more. So the shortest route without them is tried
//! first, and is the best if it meets none.

use super::clutter::Clutter;
use super::index::{Labels, NavIndex};
use super::mesh::Mesh;
use super::planner::{MeshPlanner, Scratch, is_plain};
use super::pockets::Pocket;
use super::search::{Leg, Outcome, Turn, Waypoint};
use super::weighted::{Bend, Field, Line};
use super::{Location, MeshView, corners};
use crate::Algorithm;
use crate::base::features::{IS_BARE, unless_bare};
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
    #[inline]
    pub(super) async fn search(&mut self, leg: Leg, work: &mut Work) -> Option<Outcome> {
        let (view, is_plain) = (self.view, is_plain(self.rates));
        let looked_up = self.look_up(leg, work);
        let is_found = looked_up == Some(Outcome::Found);
        if let Some(outcome) = looked_up
            && (IS_BARE
                || (is_plain && view.cuts.is_none())
                || (is_found && self.is_clear(leg, true)))
        {
            return self.lift(leg, outcome);
        }
        if IS_BARE || is_plain || !is_found || (view.cuts.is_some() && !self.is_walkable(leg)) {
            // A search that is cut short must have come from the start.
            self.plan_detour(leg, is_found.then_some(true), self.query.budget.is_none());
            let outcome = self.search_online(leg, work).await;
            if outcome == Outcome::NoWay {
                return Some(outcome);
            } else if outcome == Outcome::Stopped && !is_plain {
                return self.add_clear_part(leg);
            } else if IS_BARE || is_plain || self.is_clear(leg, false) {
                return self.lift(leg, outcome);
            }
        }
        self.plan_detour(leg, Some(false), true);
        Some(unless_bare(self.refract(leg, work)).await)
    }

    /// Adds as much of the way by the waypoints as keeps to the cheapest ground, for a search that was
    /// cut short.
    fn add_clear_part(&mut self, mut leg: Leg) -> Option<Outcome> {
        while let Some(last) = self.scratch.waypoints.pop() {
            leg.goal = self.view.location(self.view.mesh.seat(last.edge).1, last.position);
            if self.is_clear(leg, false) {
                return self.lift(leg, Outcome::Found).and(Some(Outcome::Stopped));
            }
        }
        self.lift(leg, Outcome::Stopped)
    }

    /// Where obstacles are, if nothing else can be in a route's way.
    fn sole_clutter(&self) -> Option<&'a Clutter> {
        let MeshView { navmesh, area_costs, .. } = self.view;
        let is_cheapest = |&area: &u8| area_costs.cost(area) == self.rates.least;
        self.clutter.filter(|_| navmesh.areas_used.iter().all(is_cheapest))
    }

    /// The same, if the leg needs no walk to be lifted. A walk is exact, and cutting can put a kink
    /// in a wall far from any obstacle.
    fn trusted_clutter(&self, leg: Leg) -> Option<&'a Clutter> {
        let is_level = self.view.navmesh.is_level(self.view.island_of(leg.start.polygon));
        self.sole_clutter().filter(|_| is_level && !self.query.polygons)
    }

    /// Goes by the waypoints, if it is known whether they `are_bare`.
    fn plan_detour(&mut self, leg: Leg, are_bare: Option<bool>, may_go_backward: bool) {
        let (known, is_trusted) = (
            self.sole_clutter().zip(are_bare).filter(|_| !IS_BARE),
            self.trusted_clutter(leg).is_some(),
        );
        let Scratch { detour, waypoints, .. } = self.scratch;
        let Some((clutter, are_bare)) = known else { return detour.clear() };
        detour.plan((self.view, clutter), (leg, waypoints, are_bare), may_go_backward);
        if are_bare && !is_trusted {
            detour.tail.clear();
        }
    }

    /// Leaves the bare navmesh's route in the waypoints, if hub labels have it.
    #[inline]
    pub(super) fn look_up(&mut self, leg: Leg, work: &mut Work) -> Option<Outcome> {
        let (labels, Scratch { index, waypoints, .. }) = (self.labels()?, &mut *self.scratch);
        let (mesh, bare_leg) = (&self.view.navmesh.mesh, self.view.uncut_leg(leg));
        Some(labels.search(mesh, bare_leg, &mut index.labels, work, waypoints))
    }

    pub(super) fn aim_guide(
        &mut self,
        goal: Location,
        pockets: Option<&[Pocket]>,
        work: &mut Work,
    ) {
        self.guided_to = None;
        if let Some(labels) = self.labels().filter(|_| !IS_BARE) {
            let mut guide = labels.guide(&self.view.navmesh.mesh, &mut self.scratch.index.guide);
            // If that spends the budget, the search stops at its first step.
            let _ = work.spend(guide.aim(self.view.uncut_location(goal), pockets));
        }
    }

    pub(super) async fn search_online(&mut self, leg: Leg, work: &mut Work) -> Outcome {
        let leg = self.scratch.detour.leg(leg);
        let pockets = leg.pockets(self.view.mesh);
        self.aim_guide(leg.goal, Some(&pockets), work);
        let Scratch { polyanya, funnel, index, waypoints, detour, .. } = self.scratch;
        let (view, uncut) = (self.view, &self.view.navmesh.mesh);
        waypoints.clear();
        if self.query.algorithm == Algorithm::Funnel {
            return funnel.search(view.mesh, leg, work, waypoints).await;
        }
        let (mut guide, mut bounds) = (None, None);
        match self.index {
            Some(NavIndex::Labels(labels)) if !IS_BARE => {
                guide = Some(labels.guide(uncut, &mut index.guide))
            }
            Some(NavIndex::Landmarks(marks)) => {
                let goal = view.uncut_location(leg.goal);
                bounds = marks.toward(uncut, goal, &mut index.landmarks, work).ok();
            }
            _ => {}
        }
        let lower_bound = |turn: Turn| match &mut guide {
            // An obstacle at the mouth of a pocket can make a route dip into it.
            Some(_) if !view.mesh.pocket(view.mesh.seat(turn.edge).1).holds_any(&pockets) => 0.0,
            Some(guide) => guide.at_turn(view.mesh, turn),
            None => bounds.as_ref().map_or(0.0, |bound| bound(turn.corner)),
        };
        let outcome =
            polyanya.search(view.mesh, (leg, &detour.tail), lower_bound, work, waypoints).await;
        if detour.is_backward {
            waypoints.truncate(if outcome == Outcome::Found { usize::MAX } else { 0 });
            waypoints.reverse();
        }
        outcome
    }

    /// Whether the way by the waypoints keeps to open ground of the least cost. If so, they are
    /// moved onto the cut mesh, from the uncut one if they `are_bare`.
    pub(super) fn is_clear(&mut self, leg: Leg, are_bare: bool) -> bool {
        let (view, least, clutter) = (self.view, self.rates.least, self.trusted_clutter(leg));
        let Scratch { lifter, waypoints, .. } = self.scratch;
        let mesh = if are_bare { &view.navmesh.mesh } else { view.mesh };
        drop_straight(mesh, leg, waypoints);
        let is_cheapest = |polygon| view.weight(polygon) == least;
        is_cheapest(leg.start.polygon)
            && is_cheapest(leg.goal.polygon)
            && lifter.retrace(view, (mesh, leg, waypoints), clutter, is_cheapest)
    }

    /// Whether no obstacle is in the way of the bare navmesh's route.
    fn is_walkable(&mut self, leg: Leg) -> bool {
        let (clutter, Scratch { lifter, waypoints, .. }) =
            (self.trusted_clutter(leg), &mut *self.scratch);
        let view = MeshView { area_costs: &AreaCosts::FLAT, ..self.view };
        lifter.retrace(view, (&view.navmesh.mesh, leg, waypoints), clutter, |_| true)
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

    async fn refract(&mut self, asked: Leg, work: &mut Work) -> Outcome {
        let leg = self.scratch.detour.leg(asked);
        self.aim_guide(leg.goal, None, work);
        let (view, [start, goal]) = (self.view, [leg.start, leg.goal].map(|end| end.spot.plan));
        let (labels, rates, links) = (self.labels(), self.rates, self.links);
        let Scratch { spread, target_set, lines, index, detour, waypoints, .. } = self.scratch;
        target_set.toward(goal, rates.least);
        let guide = labels.map(|labels| labels.guide(&view.navmesh.mesh, &mut index.guide));
        let mut field = Field { view, rates, guide, links, tail: &detour.tail, target_set };
        spread.aim(view, &[Some(leg.goal)], 1, rates.least * start.distance(goal));
        spread.seed(&mut field, leg.start, 0.0, 0);
        let (outcome, is_backward) =
            (work.sliced(|work| spread.advance(&mut field, work)).await, detour.is_backward);
        self.exact &= rates.is_uniform();
        match outcome {
            Ok(()) if target_set.horizon().is_infinite() => return Outcome::NoWay,
            Ok(()) => {
                spread.trace(view, 0, lines);
                self.add_traced(asked, is_backward);
                return Outcome::Found;
            }
            Err(Exhausted) if is_backward => {
                waypoints.clone_from(&detour.head);
                self.lift(asked, Outcome::Stopped);
            }
            Err(Exhausted) => {
                spread.trace_toward(view, goal, lines);
                self.add_lines(leg.start, None, false);
            }
        }
        Outcome::Stopped
    }

    /// Adds the leg whose lines have just been traced, maybe from its goal. One that only goes from
    /// corner to corner is lifted as if another search had found it, so that it has the same bits.
    pub(super) fn add_traced(&mut self, leg: Leg, is_backward: bool) {
        let (least, Scratch { lines, waypoints, .. }) = (self.rates.least, &mut *self.scratch);
        let waypoint = |line: &Line| match line.bend {
            Bend::Vertex(edge) => Some(Waypoint { position: line.end, edge }),
            _ => None,
        };
        waypoints.clear();
        waypoints.extend(lines.iter().filter_map(waypoint));
        if is_backward {
            waypoints.reverse();
        }
        let is_taut =
            waypoints.len() + 1 == lines.len() && lines.iter().all(|it| it.weight == least);
        if !(is_taut && self.lift_if_sound(leg)) {
            self.add_lines(leg.start, Some(leg.goal), is_backward);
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

    fn add_lines(&mut self, start: Location, goal: Option<Location>, is_backward: bool) {
        let Scratch { lines, lifter, caster, slider, .. } = self.scratch;
        let first = goal.filter(|_| is_backward).unwrap_or(start).spot.plan;
        slider.slide(self.view, first, lines, caster);
        if is_backward {
            lines.iter_mut().fold(first, |from, line| {
                line.polygons.reverse();
                std::mem::replace(&mut line.end, from)
            });
            lines.reverse();
        }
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
