//! Rests that vehicles could never leave again.
//!
//! Two that stand just short of a crossing of one-way lanes may each be in the other's way, with no way
//! back, and so may a whole ring. The schedule would still be sound, so the planner has to keep out of that.
//!
//! The test is the banker's: strike off each vehicle that could drive clear of those that are left. Holds
//! and obstacles will end, so they do not count.

use crate::plant::Plant;
use crate::roadmap::{Move, Room, line};
use crate::schedule::Schedule;

/// A vehicle is clear once it is this many times its berth from its rest, and in the way on no lane but its own.
const CLEAR: f64 = 2.0;
/// So is one that could get to this many stops.
const MANY_STOPS: usize = 48;
/// After a turn of this many radians, a vehicle comes back past those that follow it.
const HAIRPIN: f64 = 2.0;

/// The rests of a schedule, but for one vehicle, which is thought of at `stop`.
pub(crate) struct Rests<'a> {
    pub(crate) plant: &'a Plant,
    pub(crate) schedule: &'a Schedule,
    pub(crate) vehicle: usize,
    pub(crate) stop: u32,
}

/// To follow any cutting short of timetables, after which one may be on its way into a crossing that another
/// was to have left first. Cuts such ones shorter still.
pub(crate) fn back_off(plant: &Plant, schedule: &mut Schedule) {
    let has_steps = |schedule: &Schedule, vehicle: usize| {
        schedule.timetables[vehicle].steps.len() > schedule.timetables[vehicle].released
    };
    while let Some(vehicle) = (0..schedule.timetables.len())
        .find(|&it| has_steps(schedule, it) && Rests::of(plant, schedule, it).gridlock().is_some())
    {
        schedule.cut(&plant.roadmap, vehicle, schedule.timetables[vehicle].steps.len() - 1);
    }
}

/// Whether cutting others short of `vehicle` would leave any in a gridlock that is in none now.
pub(crate) fn comes_of_making_room(plant: &Plant, schedule: &Schedule, vehicle: usize) -> bool {
    let mut cut = schedule.clone();
    cut.make_room(&plant.roadmap, vehicle);
    back_off(plant, &mut cut);
    let is_locked = |schedule, vehicle| Rests::of(plant, schedule, vehicle).gridlock().is_some();
    (0..cut.timetables.len()).any(|it| is_locked(&cut, it) && !is_locked(schedule, it))
}

impl<'a> Rests<'a> {
    /// With `vehicle` where its timetable ends.
    pub(crate) fn of(plant: &'a Plant, schedule: &'a Schedule, vehicle: usize) -> Self {
        Self { plant, schedule, vehicle, stop: schedule.timetables[vehicle].rest(&plant.roadmap) }
    }

    /// Whether the vehicle would stand in a crossing or the like, with no way back.
    pub(super) fn blocks_crossing(&self) -> bool {
        !self.can_turn_back() && !self.is_plain(self.vehicle, self.stop)
    }

    /// The vehicles that could never move on, if the vehicle is among them.
    pub(crate) fn gridlock(&self) -> Option<Vec<usize>> {
        if self.can_turn_back() {
            return None;
        }
        let (mut left, mut struck) = (vec![self.vehicle], Vec::new());
        loop {
            let before = (left.len(), struck.len());
            for at in (0..left.len()).rev() {
                let blockers = self.blockers(left[at], |other| !struck.contains(&other));
                if blockers.is_empty() && at == 0 {
                    return None;
                } else if blockers.is_empty() {
                    struck.push(left.remove(at));
                }
                for other in blockers {
                    left.extend((!left.contains(&other)).then_some(other));
                }
            }
            if (left.len(), struck.len()) == before {
                return Some(left);
            }
        }
    }

    /// How far the widest vehicle has to keep from this one.
    fn berth(&self, vehicle: usize) -> f64 {
        self.schedule.timetables[vehicle].build.radius + self.plant.roadmap.reach() / 2.0
    }

    fn is_permitted(&self, vehicle: usize, along: Move) -> bool {
        let own = &self.schedule.timetables[vehicle];
        self.plant.terms(own.build_after(own.steps.len()).class)[along.index()].is_permitted
    }

    fn can_turn_back(&self) -> bool {
        self.plant
            .roadmap
            .exits(self.stop)
            .iter()
            .all(|&exit| self.is_permitted(self.vehicle, exit))
    }

    /// Those that keep `one` from driving clear, of the vehicles that count. None if it can.
    fn blockers(&self, one: usize, counts: impl Fn(usize) -> bool) -> Vec<usize> {
        let (roadmap, own) = (&self.plant.roadmap, &self.schedule.timetables[one]);
        let start = if one == self.vehicle { self.stop } else { own.rest(roadmap) };
        let (mut reached, mut next, mut met) = (vec![start], 0, Vec::new());
        while let Some(&stop) = reached.get(next) {
            let away = line::distance(roadmap.point(start), roadmap.point(stop));
            if next >= MANY_STOPS || (away > CLEAR * self.berth(one) && self.is_plain(one, stop)) {
                return Vec::new();
            }
            for &exit in roadmap.exits(stop).iter().filter(|&&it| self.is_permitted(one, it)) {
                let before = met.len();
                met.extend(self.in_the_way(one, exit).filter(|&other| counts(other)));
                let end = roadmap.end(exit);
                reached.extend((met.len() == before && !reached.contains(&end)).then_some(end));
            }
            next += 1;
        }
        met
    }

    fn in_the_way(&self, one: usize, along: Move) -> impl Iterator<Item = usize> {
        let Self { plant, schedule, vehicle, stop } = *self;
        let mut near = plant.roadmap.stops_near(along.into()).iter();
        let is_met =
            near.any(|it| it.room == Room::of_stop(stop) && schedule.clash(one, vehicle, it));
        let others =
            schedule.rests_near(&plant.roadmap, one, along.into()).map(|rest| rest.vehicle);
        others.filter(move |&other| other != vehicle).chain(is_met.then_some(vehicle))
    }

    /// Whether all that one like `vehicle` would cover at `stop` lies along one line with no fork or hairpin.
    fn is_plain(&self, vehicle: usize, stop: u32) -> bool {
        let (roadmap, berth) = (&self.plant.roadmap, self.berth(vehicle));
        let near = roadmap.pieces_near(Room::of_stop(stop)).iter();
        let covered = near.filter(|it| it.is_within(berth));
        let onward = |&along: &Move| {
            let &[one, other] = roadmap.exits(roadmap.end(along)) else { return None };
            let next = if one == along.reversed() { other } else { one };
            (line::turn(roadmap.headings(along)[1], roadmap.headings(next)[0]) < HAIRPIN)
                .then_some(next)
        };
        if matches!(*roadmap.exits(stop), [one, _] if onward(&one.reversed()).is_none()) {
            return false;
        }
        let count = covered.clone().count();
        let in_line = roadmap.exits(stop).iter().take(2).flat_map(|&exit| {
            let moves = std::iter::successors(Some(exit), onward).take(count);
            moves.take_while(|&along| covered.clone().any(|it| it.room == along.into()))
        });
        in_line.count() >= count
    }
}
