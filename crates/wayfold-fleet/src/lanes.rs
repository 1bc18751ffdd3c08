//! Timetables on lanes, for vehicles that all start at once and stay at their goals.
//!
//! A party finds the first plan. Large neighbourhood search (Li et al., 2021) then spends the effort.

use crate::dice::Dice;
use crate::party::Party;
use crate::planner::joint::Member;
use crate::planner::{Planner, Policy, Scratch, Target};
use crate::plant::Plant;
use crate::roadmap::Room;
use crate::schedule::{Schedule, Timetable};
use crate::{Access, Build, Cause, Jam, Place, Point, Refusal, Roadmap, Work};

/// The metres between vehicles that queue in a lane, at least.
const GAP: f64 = 0.25;
/// The steps that a joint search for the whole fleet may take.
const STEPS_FOR_ALL: u64 = 8_000_000;
/// The steps that one unit of effort buys for each vehicle, and at most for all.
const STEPS_A_VEHICLE: f64 = 30_000.0;
const MOST_STEPS: f64 = 4_000_000.0;
/// One unit of effort gives up after this many tries for each vehicle have gained nothing.
const PATIENCE: f64 = 20.0;
const LARGEST_GROUP: usize = 6;
/// Fewer seconds than this are no delay.
const PUNCTUAL: f64 = 1e-5;

/// What one vehicle is to do.
#[derive(Clone, Copy, Debug)]
pub struct Trip {
    /// The vehicle. It may start off in any direction.
    pub build: Build,
    /// Its start and goal.
    pub ends: [Place; 2],
}

/// A vehicle is at `point` at `time`, and moves straight and steadily to its next mark.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Mark {
    /// In seconds.
    pub time: f64,
    /// Where.
    pub point: Point,
    /// The node there, if there is one.
    pub node: Option<u32>,
}

/// A timetable for each trip.
#[derive(Clone, Debug, PartialEq)]
pub struct Plan {
    /// In the order of the trips.
    pub marks: Vec<Vec<Mark>>,
    /// The sum of the times of arrival, if each were alone.
    pub lower_bound: f64,
}

/// A plant, to be planned on once.
pub struct Problem {
    plant: Plant,
    schedule: Schedule,
    scratch: Scratch,
    /// By vehicle.
    members: Vec<Member>,
    goals: Vec<u32>,
    /// Its time of arrival, if it were alone.
    best_times: Vec<f64>,
    dice: Dice,
}

impl Problem {
    /// `links` join two places each, and are numbered on from the roadmap's lanes in each of `classes`.
    pub fn new(
        roadmap: Roadmap,
        links: &[[Place; 2]],
        classes: Vec<Access>,
        trips: &[Trip],
    ) -> Self {
        let mut plant = Plant::new(roadmap, false);
        let roadmap = &mut plant.roadmap;
        for ends in links {
            let ends = ends.map(|end| roadmap.stop_at(end).0);
            roadmap.add_lane(ends, &[], true);
        }
        let ends =
            Vec::from_iter(trips.iter().map(|trip| trip.ends.map(|end| roadmap.stop_at(end).0)));
        let reach = 2.0 * trips.iter().map(|trip| trip.build.radius).fold(0.0, f64::max);
        roadmap.subdivide(reach + GAP);
        roadmap.extend_reach(reach);
        for (access, class) in classes.into_iter().zip(0..) {
            plant.set_access(class, access);
        }
        let member = |(vehicle, (trip, &[start, goal])): (usize, (&Trip, &[u32; 2]))| Member {
            vehicle,
            build: trip.build,
            start,
            goal: Some(goal),
        };
        let members = trips.iter().zip(&ends).enumerate().map(member).collect();
        let (schedule, scratch, best_times, dice) = Default::default();
        let goals = ends.iter().map(|ends| ends[1]).collect();
        Self { plant, schedule, scratch, members, goals, best_times, dice }
    }

    /// For the place of a [`Jam`].
    pub fn roadmap(&self) -> &Roadmap {
        &self.plant.roadmap
    }

    /// An `effort` of 0 gives the first plan found.
    ///
    /// # Errors
    /// If there is no plan, or none was found.
    pub fn plan(&mut self, effort: f64, work: &mut Work) -> Result<Plan, Refusal> {
        self.check_apart(Cause::Goals)?;
        self.check_apart(Cause::Starts)?;
        self.best_times =
            (0..self.goals.len()).map(|it| self.best_time(it, work)).collect::<Result<_, _>>()?;
        self.find_first(work)
            .map_err(|jam| if work.is_halted() { Refusal::Halted } else { Refusal::Jam(jam) })?;
        self.schedule.retime(&self.plant);
        self.improve(effort, work);
        self.schedule.retime(&self.plant);
        let vehicles = 0..self.goals.len();
        let best = |vehicle: usize| rounded(self.best_times[vehicle].min(self.arrival(vehicle)));
        let lower_bound = vehicles.clone().map(best).sum();
        Ok(Plan { marks: vehicles.map(|vehicle| self.marks(vehicle)).collect(), lower_bound })
    }

    /// Puts every vehicle at rest at the stop that `choose` gives for its start and goal.
    fn reset(&mut self, choose: impl Fn([u32; 2]) -> u32) {
        self.schedule = Schedule::default();
        for (member, &goal) in self.members.iter().zip(&self.goals) {
            let own = Timetable::at_rest(member.build, choose([member.start, goal]), [0.0; 2]);
            self.schedule.add(&self.plant.roadmap, own);
        }
    }

    fn check_apart(&mut self, cause: Cause) -> Result<(), Refusal> {
        self.reset(|ends| ends[usize::from(cause == Cause::Goals)]);
        for (vehicle, &Timetable { origin, .. }) in self.schedule.timetables.iter().enumerate() {
            let mut others =
                self.schedule.rests_near(&self.plant.roadmap, vehicle, Room::of_stop(origin));
            if let Some(other) = others.next() {
                return Err(Refusal::Jam(Jam::new(vec![vehicle, other.vehicle], origin, cause)));
            }
        }
        Ok(())
    }

    fn best_time(&mut self, vehicle: usize, work: &mut Work) -> Result<f64, Refusal> {
        let mut alone = Schedule::default();
        let Member { build, start, .. } = self.members[vehicle];
        alone.add(&self.plant.roadmap, Timetable::at_rest(build, start, [0.0; 2]));
        Planner::new(&mut self.plant, &mut alone, &mut self.scratch, work)
            .send(0, Target::Stay(self.goals[vehicle]));
        let refusal = if work.is_halted() { Refusal::Halted } else { Refusal::NoWay(vehicle) };
        alone.timetables[0].arrival().ok_or(refusal)
    }

    fn arrival(&self, vehicle: usize) -> f64 {
        self.schedule.timetables[vehicle].steps.last().map_or(0.0, |step| step.end)
    }

    fn find_first(&mut self, work: &mut Work) -> Result<(), Jam> {
        let mut order = Vec::from_iter(0..self.goals.len());
        order.sort_by(|&a, &b| self.best_times[a].total_cmp(&self.best_times[b]));
        let goals = Vec::from_iter(self.members.iter().map(|member| member.goal));
        let parts = (&mut self.plant, &mut self.schedule, &mut self.scratch);
        Party::new(parts, &goals, STEPS_FOR_ALL).bring(order, work)
    }

    fn delay(&self, vehicle: usize) -> f64 {
        (self.arrival(vehicle) - self.best_times[vehicle]).max(0.0)
    }

    fn improve(&mut self, effort: f64, work: &mut Work) {
        let count = self.goals.len();
        let deadline = work.after((effort * MOST_STEPS.min(STEPS_A_VEHICLE * count as f64)) as u64);
        let mut idle_tries = 0.0;
        while idle_tries < effort * PATIENCE * count as f64 && !work.is_past(deadline) {
            let first = self.dice.below(count);
            let Some(late) = (first..count).chain(0..first).find(|&it| self.delay(it) > PUNCTUAL)
            else {
                return;
            };
            let group = self.choose_group(late, work);
            idle_tries = if self.replan(&group, work) > PUNCTUAL { 0.0 } else { idle_tries + 1.0 };
        }
    }

    /// One that is late, and some that use its best way before it has arrived.
    fn choose_group(&mut self, late: usize, work: &mut Work) -> Vec<usize> {
        let Member { build, start, .. } = self.members[late];
        let distances = self.plant.distances(&build, self.goals[late], work);
        let (mut met, mut time) = (Vec::new(), 0.0);
        for along in self.plant.best_way(&build, start, &distances) {
            let (from, until) =
                (time, time + self.plant.duration(&build, along) + self.delay(late));
            let others = self.schedule.clashes(late, self.plant.roadmap.near(along.into()));
            met.extend(others.filter(|it| it.from < until && from < it.until).map(|it| it.vehicle));
            time += self.plant.duration(&build, along);
        }
        work.spend(met.len() / 4);
        self.dice.shuffle(&mut met);
        let (mut group, size) = (vec![late], 1 + self.dice.below(LARGEST_GROUP));
        for other in met {
            if group.len() < size && !group.contains(&other) {
                group.push(other);
            }
        }
        let kept = self.dice.below(2);
        self.dice.shuffle(&mut group[kept..]);
        group
    }

    /// Plans a group again, one after another, unless that is worse. Gives the seconds saved.
    fn replan(&mut self, group: &[usize], work: &mut Work) -> f64 {
        let mut slack: f64 = group.iter().map(|&it| self.delay(it)).sum();
        let old = Vec::from_iter(group.iter().map(|&it| self.schedule.timetables[it].clone()));
        for &vehicle in group {
            self.schedule.unbook(&self.plant.roadmap, vehicle);
            let own = &mut self.schedule.timetables[vehicle];
            (own.steps, own.visit) = (Vec::new(), None);
        }
        for &vehicle in group {
            let mut planner =
                Planner::new(&mut self.plant, &mut self.schedule, &mut self.scratch, work);
            (planner.policy, planner.bound) =
                (Policy::Alone, self.best_times[vehicle] + slack + 1e-9);
            if !planner.send(vehicle, Target::Stay(self.goals[vehicle])) {
                for (&vehicle, old) in group.iter().zip(old) {
                    self.schedule.rewrite(&self.plant.roadmap, vehicle, |own| *own = old);
                }
                return 0.0;
            }
            slack -= self.delay(vehicle);
        }
        slack
    }

    /// Stops between nodes are left out where the vehicle drives straight through them.
    fn marks(&self, vehicle: usize) -> Vec<Mark> {
        let (roadmap, own) = (&self.plant.roadmap, &self.schedule.timetables[vehicle]);
        let at = |stop, time| Mark { time, point: roadmap.point(stop), node: roadmap.node(stop) };
        let mut marks = vec![at(own.origin, 0.0)];
        for (number, step) in own.steps.iter().enumerate() {
            let stop = own.stop_after(number, roadmap);
            if step.start > own.time_after(number) {
                marks.push(at(stop, step.start));
            } else if number > 0
                && roadmap.node(stop).is_none()
                && roadmap.piece(step.along).lane == roadmap.piece(own.steps[number - 1].along).lane
                && roadmap.headings(step.along)[0] == own.heading_after(number, roadmap)
                && roadmap.headings(step.along)[0] != [0.0; 2]
            {
                marks.pop();
            }
            let time = |progress: f64| step.start + (step.end - step.start) * progress;
            let bends = roadmap.bends(step.along).into_iter();
            marks.extend(bends.map(|(progress, point)| Mark {
                time: time(progress),
                point,
                node: None,
            }));
            marks.push(at(roadmap.end(step.along), step.end));
        }
        marks.iter_mut().for_each(|mark| mark.time = rounded(mark.time));
        marks.dedup_by(|later, earlier| later.time == earlier.time && later.node.is_none());
        marks.dedup();
        marks
    }
}

/// To the nanosecond, so that adding up the pieces of a lane leaves no trace.
fn rounded(seconds: f64) -> f64 {
    (seconds * 1e9).round() / 1e9
}
