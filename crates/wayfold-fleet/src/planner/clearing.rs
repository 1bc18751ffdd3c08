//! Sending a vehicle somewhere, once those that rest on its route have been sent off it.
//!
//! They go furthest first, and may send others aside in turn, even the first vehicle: that is how one
//! backs out of a dead end to let another by. The schedule is sound after each single change.

use rustc_hash::FxHashMap;

use super::gridlock::Rests;
use super::search::{Errand, Route, Target};
use super::{Planner, Policy};
use crate::roadmap::{Near, Room};
use crate::schedule::{Step, Visit};

/// How often a route is sought again after clearing one.
const ROUNDS: usize = 6;
/// The longest chain of vehicles that each make way for the one before.
const DEEPEST: usize = 48;
/// In seconds: the reluctance of the vehicle that is being sent, to back off for another.
const BACKING_OFF: f64 = 10.0;
/// What it costs to rest on a route that is being cleared further up the chain.
const IN_THE_WAY: f64 = 30.0;
/// What it costs to rest where there is no way back from.
const NO_RETURN: f64 = 600.0;
/// What it costs to rest in a crossing of one-way lanes.
const IN_A_CROSSING: f64 = 1.0;
/// What a second further from its own goal costs a vehicle that makes way.
const DETOUR: f64 = 0.5;

/// A vehicle that waits for its route to be cleared.
pub(super) struct Claim {
    vehicle: usize,
    radius: f64,
    /// Each stop near the route, at its nearest.
    stops: FxHashMap<u32, Near>,
}

/// A timetable as it was before a change.
pub(super) struct Undo {
    vehicle: usize,
    steps: Vec<Step>,
    visit: Option<Visit>,
}

impl Claim {
    fn covers(&self, stop: u32, radius: f64) -> bool {
        self.stops.get(&stop).is_some_and(|near| near.clashes(self.radius + radius))
    }
}

impl Planner<'_, '_> {
    /// Says whether it could. If not, nothing has changed.
    pub(crate) fn send(&mut self, vehicle: usize, target: Target) -> bool {
        let (changes, barred) = (self.journal.len(), self.barred.len());
        let is_sent = self.try_to_send(vehicle, target);
        self.barred.truncate(barred);
        if !is_sent {
            self.roll_back(changes);
        }
        is_sent
    }

    /// Sends `other` off the stop that `vehicle` is at.
    pub(crate) fn evict(&mut self, vehicle: usize, other: usize) -> bool {
        let origin = Room::of_stop(self.schedule.timetables[vehicle].origin);
        self.claims.push(self.claim(vehicle, [origin].into_iter()));
        self.barred.push(vehicle);
        let is_sent = self.send(other, Target::Aside);
        self.barred.pop();
        self.claims.pop();
        is_sent
    }

    fn try_to_send(&mut self, vehicle: usize, target: Target) -> bool {
        for _ in 0..ROUNDS {
            let keep = self.steps_to_keep(vehicle, target);
            let Some(route) = self.find(vehicle, keep, target) else { return false };
            let blockers = self.blockers(vehicle, &route);
            if blockers.is_empty() {
                self.adopt(vehicle, keep, route);
                return true;
            }
            if self.claims.is_empty() {
                self.met.extend(&blockers);
            }
            self.claims.push(self.claim(vehicle, route.rooms(self.plant).map(|it| it.0)));
            let stuck = blockers.into_iter().rev().find(|&other| !self.clear(other));
            self.claims.pop();
            self.barred.extend(stuck);
        }
        false
    }

    /// Gets a vehicle off the route of the last claim, unless another's clearing already has.
    fn clear(&mut self, vehicle: usize) -> bool {
        let own = &self.schedule.timetables[vehicle];
        let covers = |claim: &Claim| claim.covers(own.rest(&self.plant.roadmap), own.build.radius);
        !self.claims.last().is_some_and(covers) || self.send(vehicle, Target::Aside)
    }

    fn steps_to_keep(&self, vehicle: usize, target: Target) -> usize {
        let own = &self.schedule.timetables[vehicle];
        match own.visit {
            _ if self.policy == Policy::Append => own.steps.len(),
            Some(visit) if target == Target::Aside => visit.after.max(own.released),
            _ => own.released,
        }
    }

    fn find(&mut self, vehicle: usize, keep: usize, target: Target) -> Option<Route> {
        if self.work.is_past(self.deadline) || !self.schedule.can_move(vehicle) {
            return None;
        }
        let own = &self.schedule.timetables[vehicle];
        let (build, start) = (own.build_after(keep), own.stop_after(keep, &self.plant.roadmap));
        let mut distances_to = |stop| self.plant.distances(&build, stop, self.work);
        let distances = target.stop().map(&mut distances_to);
        let to_aim = own.aim.filter(|_| target == Target::Aside).map(distances_to);
        let to_aim = to_aim.filter(|it| it.from(start).is_finite());

        let Self { plant, schedule, claims, barred, policy, parking, moves_all, .. } = self;
        let reluctance = |other: usize| {
            let may_push = *policy != Policy::Alone && claims.len() < DEEPEST;
            let is_free = may_push && schedule.can_move(other) && !barred.contains(&other);
            match claims.iter().rposition(|claim| claim.vehicle == other) {
                None if is_free => Some(schedule.timetables[other].reluctance),
                Some(0) if is_free => Some(BACKING_OFF),
                _ => None,
            }
        };
        let rests = |stop| Rests { plant, schedule, vehicle, stop };
        let rest_cost = |stop: u32| {
            let covers =
                |claim: &Claim| claim.vehicle != vehicle && claim.covers(stop, build.radius);
            let crossing = if rests(stop).blocks_crossing() { IN_A_CROSSING } else { 0.0 };
            if target != Target::Aside {
                return crossing;
            } else if claims.last().is_some_and(covers) {
                return f64::INFINITY;
            }
            let detour = to_aim.as_ref().map(|it| DETOUR * it.from(stop));
            let is_trap = || !plant.are_joined(build.class, [start, stop]);
            let idling =
                || parking.map_or(0.0, |cost| cost(stop)) + if is_trap() { NO_RETURN } else { 0.0 };
            let in_the_way = if claims.iter().any(covers) { IN_THE_WAY } else { 0.0 };
            detour.unwrap_or_else(idling) + in_the_way + crossing
        };
        // Vehicles may lock each other in at their goals, and one that is locked in already loses nothing.
        let may_rest = |stop: u32| {
            let is_bound_elsewhere = |&other: &usize| {
                let theirs = &schedule.timetables[other];
                other != vehicle && theirs.aim.is_some_and(|aim| aim != theirs.rest(&plant.roadmap))
            };
            *moves_all
                || rests(stop).gridlock().is_none_or(|locked| {
                    (target == Target::Stay(stop) && !locked.iter().any(is_bound_elsewhere))
                        || Rests::of(plant, schedule, vehicle).gridlock().is_some()
                })
        };
        let bound = if claims.is_empty() { self.bound } else { f64::INFINITY };
        let (reluctance, rest_cost, may_rest) = (&reluctance, &rest_cost, &may_rest);
        let errand =
            Errand { vehicle, keep, target, distances, bound, reluctance, rest_cost, may_rest };
        self.scratch.0.run((plant, schedule), &errand, self.deadline, self.work)
    }

    /// Those whose rests a route runs through, in the order in which it meets them.
    fn blockers(&self, vehicle: usize, route: &Route) -> Vec<usize> {
        let mut blockers = Vec::new();
        for (room, until) in route.rooms(self.plant) {
            for rest in self.schedule.rests_near(&self.plant.roadmap, vehicle, room) {
                if rest.from < until && !blockers.contains(&rest.vehicle) {
                    blockers.push(rest.vehicle);
                }
            }
        }
        blockers
    }

    fn claim(&self, vehicle: usize, rooms: impl Iterator<Item = Room>) -> Claim {
        let mut stops = FxHashMap::default();
        for near in rooms.flat_map(|room| self.plant.roadmap.stops_near(room)) {
            let nearest: &mut Near = stops.entry(near.room.number()).or_insert(*near);
            nearest.distance = nearest.distance.min(near.distance);
            nearest.shares_block |= near.shares_block;
        }
        Claim { vehicle, radius: self.schedule.timetables[vehicle].build.radius, stops }
    }

    fn adopt(&mut self, vehicle: usize, keep: usize, route: Route) {
        self.note_change(vehicle);
        self.schedule.rewrite(&self.plant.roadmap, vehicle, |own| {
            own.steps.truncate(keep);
            own.steps.extend(route.steps);
            own.visit = route.visit.map(|it| Visit { after: keep + it.after, ..it }).or(own.visit);
        });
    }

    pub(super) fn note_change(&mut self, vehicle: usize) {
        let own = &self.schedule.timetables[vehicle];
        self.work.spend(own.steps.len() / 4);
        self.journal.push(Undo { vehicle, steps: own.steps.clone(), visit: own.visit });
    }

    /// Takes back all but the first `changes` that this planner made.
    pub(crate) fn roll_back(&mut self, changes: usize) {
        for Undo { vehicle, steps, visit } in self.journal.drain(changes..).rev() {
            self.schedule.rewrite(&self.plant.roadmap, vehicle, |own| {
                (own.steps, own.visit) = (steps, visit)
            });
        }
    }
}
