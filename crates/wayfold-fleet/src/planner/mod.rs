//! Getting one vehicle to its goal in a schedule that stays sound, by ever more thorough means.
//!
//! 1. A [`search`] among the others' timetables, after [`clearing`] its route of those that rest on it.
//! 2. The same a stretch at a time, where there is no room to clear the whole route at once.
//! 3. A [`joint`] search over it and those round it, which is complete.
//!
//! None of them leaves vehicles in a [`gridlock`].

mod clearing;
mod gaps;
pub(crate) mod gridlock;
pub(crate) mod joint;
mod search;

pub(crate) use search::Target;

use clearing::{Claim, Undo};
use joint::Member;

use crate::plant::Plant;
use crate::refusal::{MOST_SUSPECTS, Verdict};
use crate::schedule::Schedule;
use crate::{Cause, Jam, Work};

/// Each of the three means may take this many steps, and some for each stop of the roadmap.
const STEPS: u64 = 60_000;
const STEPS_A_STOP: u64 = 20;
/// How often the group of a joint search is enlarged, and by how many.
const ENLARGEMENTS: u64 = 4;
const RECRUITS: usize = 2;

/// The memory that searches reuse.
#[derive(Default)]
pub(crate) struct Scratch(search::Search);

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Policy {
    /// No other timetable may change.
    Alone,
    /// Steps that are neither released nor on the way to a goal may be replaced.
    Replace,
    /// Steps may only be added.
    Append,
}

/// Why a vehicle could not be brought to its goal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Trouble {
    /// No open way leads there.
    NoWay,
    /// Others are in the way.
    Jam(Jam),
}

pub(crate) struct Planner<'a, 'w> {
    pub(crate) plant: &'a mut Plant,
    pub(crate) schedule: &'a mut Schedule,
    scratch: &'a mut Scratch,
    work: &'a mut Work<'w>,
    deadline: u64,
    pub(crate) policy: Policy,
    /// The vehicle that is being sent wants no route that weighs more.
    pub(crate) bound: f64,
    /// What it costs to be left at a stop.
    pub(crate) parking: Option<&'a dyn Fn(u32) -> f64>,
    /// Those that may not be moved.
    pub(crate) barred: Vec<usize>,
    /// Whether those that make way in a joint search must end at their aims.
    pub(crate) restores_aims: bool,
    /// Whether every vehicle is being brought to a goal, so that none can be left in a gridlock.
    pub(crate) moves_all: bool,
    /// Those that cannot be moved now, but soon can. No long search is made for a way round them.
    pub(crate) awaited: Vec<usize>,
    claims: Vec<Claim>,
    journal: Vec<Undo>,
    /// Those that have been on the routes of the vehicle that is being sent.
    met: Vec<usize>,
}

impl<'a, 'w> Planner<'a, 'w> {
    pub(crate) fn new(
        plant: &'a mut Plant,
        schedule: &'a mut Schedule,
        scratch: &'a mut Scratch,
        work: &'a mut Work<'w>,
    ) -> Self {
        let (barred, awaited, claims, journal, met) = Default::default();
        let mut this = Self {
            plant,
            schedule,
            scratch,
            work,
            deadline: 0,
            policy: Policy::Replace,
            bound: f64::INFINITY,
            parking: None,
            barred,
            restores_aims: false,
            moves_all: false,
            awaited,
            claims,
            journal,
            met,
        };
        this.extend_deadline();
        this
    }

    /// Brings a vehicle that has no visit to `goal`, the stop of `target`. An error changes nothing.
    pub(crate) fn bring(
        &mut self,
        vehicle: usize,
        goal: u32,
        target: Target,
    ) -> Result<(), Trouble> {
        let own = &self.schedule.timetables[vehicle];
        let start = own.stop_after(own.released, &self.plant.roadmap);
        if self.plant.distances(&own.build, goal, self.work).from(start).is_infinite() {
            return Err(Trouble::NoWay);
        }
        if self.send(vehicle, target) {
            return Ok(());
        }
        // If no route was found at all, it is not for want of moving others.
        let (mut cause, is_hopeless) =
            (Cause::NoRoom, self.met.is_empty() && !self.work.is_past(self.deadline));
        let (place, mut group) = self.obstruction(vehicle, goal);
        self.policy = Policy::Append;
        if group.iter().any(|it| self.awaited.contains(it)) {
            cause = Cause::NoneFound;
        } else if !is_hopeless {
            if self.creep(vehicle, goal, target) {
                return Ok(());
            }
            self.roll_back(0);
            match self.shuffle(&mut group, goal) {
                Verdict::Found(()) if self.send(vehicle, target) => return Ok(()),
                Verdict::Impossible => {}
                _ => cause = Cause::NoneFound,
            }
            self.roll_back(0);
        }
        Err(Trouble::Jam(Jam::new(group, place, cause)))
    }

    fn extend_deadline(&mut self) {
        self.deadline =
            self.work.after(STEPS + STEPS_A_STOP * self.plant.roadmap.stop_count() as u64);
    }

    /// Where a vehicle's best way first meets a rest; and the vehicle, followed by the first that rest on it.
    pub(crate) fn obstruction(&mut self, vehicle: usize, goal: u32) -> (u32, Vec<usize>) {
        let own = &self.schedule.timetables[vehicle];
        let distances = self.plant.distances(&own.build, goal, self.work);
        let (roadmap, mut place, mut group) = (&self.plant.roadmap, None, vec![vehicle]);
        for along in self.plant.best_way(&own.build, own.rest(roadmap), &distances) {
            for rest in self.schedule.rests_near(roadmap, vehicle, along.into()) {
                place.get_or_insert(roadmap.end(along));
                let is_wanted =
                    group.len() < MOST_SUSPECTS || !self.schedule.can_move(rest.vehicle);
                if is_wanted && !group.contains(&rest.vehicle) {
                    group.push(rest.vehicle);
                }
            }
        }
        (place.unwrap_or(goal), group)
    }

    /// Goes along a best way in stretches, which are halved whenever one cannot be cleared.
    fn creep(&mut self, vehicle: usize, goal: u32, target: Target) -> bool {
        self.extend_deadline();
        let build = self.schedule.timetables[vehicle].build;
        let (distances, mut stride) = (self.plant.distances(&build, goal, self.work), usize::MAX);
        while !self.work.is_past(self.deadline) {
            let rest = self.schedule.timetables[vehicle].rest(&self.plant.roadmap);
            let way = self.plant.best_way(&build, rest, &distances);
            if way.len() <= stride && self.send(vehicle, target) {
                return true;
            }
            stride = if way.len() <= stride { way.len() / 2 } else { stride };
            if stride == 0 {
                return false;
            }
            if self.send(vehicle, Target::Stay(self.plant.roadmap.end(way[stride - 1]))) {
                self.schedule.timetables[vehicle].visit = None;
            } else {
                stride /= 2;
            }
        }
        false
    }

    /// Appends moves that bring the first of `group` to `goal`. Those who are in the way join the group.
    fn shuffle(&mut self, group: &mut Vec<usize>, goal: u32) -> Verdict<()> {
        self.extend_deadline();
        let steps = (self.deadline - self.work.done()) / 2;
        for _ in 0..ENLARGEMENTS {
            let members =
                Vec::from_iter(group.iter().filter_map(|&it| self.member(it, group[0], goal)));
            if members.first().is_none_or(|first| first.vehicle != group[0]) {
                break;
            }
            let mut bumped = Vec::new();
            let verdict = joint::search(
                self.plant,
                &members,
                (Some(self.schedule), &mut bumped),
                steps,
                self.work,
            );
            bumped.retain(|it| !group.contains(it));
            match verdict {
                Verdict::Found(turns) => {
                    members.iter().for_each(|member| self.note_change(member.vehicle));
                    let is_safe = joint::append(self.plant, self.schedule, &members, &turns);
                    self.extend_deadline();
                    return if is_safe || self.moves_all {
                        Verdict::Found(())
                    } else {
                        Verdict::GaveUp
                    };
                }
                Verdict::Impossible if bumped.is_empty() => return Verdict::Impossible,
                _ if bumped.is_empty() => break,
                _ => group.extend(bumped.into_iter().take(RECRUITS)),
            }
        }
        Verdict::GaveUp
    }

    fn member(&self, vehicle: usize, leader: usize, goal: u32) -> Option<Member> {
        let own = &self.schedule.timetables[vehicle];
        let goal =
            if vehicle == leader { Some(goal) } else { own.aim.filter(|_| self.restores_aims) };
        let is_free = own.is_free() && !self.barred.contains(&vehicle);
        is_free.then(|| Member::at_rest(&self.plant.roadmap, vehicle, own, goal))
    }
}
