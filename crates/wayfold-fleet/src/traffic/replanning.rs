//! Choosing whom to plan for in a step, within its budget.
//!
//! First come those that have a goal and no route. Then those that are running late, which keep a new
//! route only if it is quicker, and those with nothing to do, which are parked.

use std::cmp::Reverse;

use super::{Duty, Stage, Traffic};
use crate::planner::{Planner, Policy, Target};
use crate::roadmap::Room;
use crate::{Cause, Trouble, Work};

/// The seconds between tries for one vehicle double from the first of these to the second.
const RETRIES: [f64; 2] = [0.5, 8.0];
const REVIEWS: [f64; 2] = [3.0, 12.0];
/// Times are brought in line at least this often, in seconds, for the estimates that callers read.
const RETIMING: f64 = 2.0;
/// A vehicle is late by this many seconds before a quicker route is sought, which must save the second.
const LATE: f64 = 2.0;
const WORTHWHILE: f64 = 0.5;
/// What a quicker route may spend on getting out of the way afterwards.
const ALLOWANCE: f64 = 5.0;
/// A hold that ends within this many seconds is waited for, unless a way round it is easily found.
const SOON: f64 = 120.0;
/// How often a vehicle has others moved to get home. Two could otherwise move each other for ever.
const MOST_RETURNS: u32 = 4;

impl Traffic {
    pub(super) fn target(&self, vehicle: usize) -> Option<Target> {
        let own = &self.schedule.timetables[vehicle];
        self.drivers[vehicle].target(own.build.class, own.rest(self.roadmap()))
    }

    fn needs_route(&self, vehicle: usize) -> bool {
        self.schedule.timetables[vehicle].visit.is_none() && self.target(vehicle).is_some()
    }

    pub(super) fn plan(&mut self, budget: u64) {
        let mut work = Work::unlimited();
        if self.debt < budget {
            self.dispatch(&mut work);
            let due = self.due();
            if due.iter().any(|&it| self.may_change(it)) || self.now >= self.retimed_at + RETIMING {
                self.retime(&mut work);
            }
            let deadline = work.after(budget - self.debt);
            for vehicle in due {
                if !work.is_past(deadline) && self.schedule.can_move(vehicle) {
                    self.serve(vehicle, &mut work);
                }
            }
        }
        self.debt = (self.debt + work.done()).saturating_sub(budget);
    }

    /// False if serving it would certainly plan nothing.
    fn may_change(&self, vehicle: usize) -> bool {
        let own = &self.schedule.timetables[vehicle];
        !own.steps.is_empty() || self.target(vehicle).is_some() || self.heat.cost(own.origin) > 0.0
    }

    fn due(&self) -> Vec<usize> {
        let is_due = |&vehicle: &usize| {
            let driver = &self.drivers[vehicle];
            // One that has just lost its route need not wait for the time of its next review.
            let has_lost_route = !driver.has_failed && self.needs_route(vehicle);
            (driver.due_at <= self.now || has_lost_route) && self.schedule.can_move(vehicle)
        };
        let mut due = Vec::from_iter((0..self.drivers.len()).filter(is_due));
        due.sort_by_cached_key(|&vehicle| {
            let (driver, needs_route) = (&self.drivers[vehicle], self.needs_route(vehicle));
            // One that stays in a lane with no way back could never make way for those that go further.
            let depth = match driver.duty {
                Duty::Go(goal) if !driver.has_failed => self.plant.depth(driver.class(), goal),
                _ => u32::MAX,
            };
            (!needs_route, Reverse(depth), driver.due_at.to_bits())
        });
        due
    }

    /// Brings the schedule's times in line with where the vehicles are.
    fn retime(&mut self, work: &mut Work) {
        for vehicle in 0..self.drivers.len() {
            let aim = self.aim(vehicle);
            let (own, driver) = (&mut self.schedule.timetables[vehicle], &self.drivers[vehicle]);
            // A real vehicle that is overdue is reckoned to be as late again.
            let expected =
                own.steps.first().map_or(0.0, |it| self.plant.duration(&own.build, it.along));
            let delay = driver.hold + driver.dwell + (driver.silence - expected).max(0.0);
            (own.ready, own.aim) =
                (if own.is_frozen { f64::INFINITY } else { self.now + delay }, aim);
        }
        work.spend(self.schedule.retime(&self.plant) / 2);
        self.retimed_at = self.now;
    }

    /// Where a vehicle must be able to get to from the end of its timetable.
    fn aim(&self, vehicle: usize) -> Option<u32> {
        let driver = &self.drivers[vehicle];
        match (driver.duty, driver.job) {
            (Duty::Home(_), _) => None,
            _ if self.needs_route(vehicle) => self.target(vehicle)?.stop(),
            (Duty::Free, Some(job)) if job.stage == Stage::Fetching => Some(job.stops[1]),
            _ => None,
        }
    }

    fn serve(&mut self, vehicle: usize, work: &mut Work) {
        let (has_visit, mut pace) = (self.schedule.timetables[vehicle].visit.is_some(), REVIEWS);
        match self.target(vehicle) {
            Some(target) if has_visit => self.review(vehicle, target, work),
            Some(target) => {
                let outcome = self.find_route(vehicle, target, work);
                pace = if outcome.is_ok() { REVIEWS } else { RETRIES };
                self.note_outcome(vehicle, outcome, work);
            }
            None if has_visit || matches!(self.drivers[vehicle].duty, Duty::Home(_)) => {}
            None => self.park(vehicle, work),
        }
        self.schedule.timetables[vehicle].aim = self.aim(vehicle);
        let driver = &mut self.drivers[vehicle];
        driver.interval = (2.0 * driver.interval).clamp(pace[0], pace[1]);
        (driver.due_at, driver.is_outdated) = (self.now + driver.interval, false);
    }

    fn with_planner<T>(&mut self, work: &mut Work, plan: impl FnOnce(&mut Planner) -> T) -> T {
        let parking = |stop| self.heat.cost(stop);
        let mut planner =
            Planner::new(&mut self.plant, &mut self.schedule, &mut self.scratch, work);
        planner.parking = Some(&parking);
        plan(&mut planner)
    }

    fn find_route(
        &mut self,
        vehicle: usize,
        target: Target,
        work: &mut Work,
    ) -> Result<(), Trouble> {
        let goal = target.stop().ok_or(Trouble::NoWay)?;
        if let Duty::Home(_) = self.drivers[vehicle].duty {
            return self.go_home(vehicle, goal, work);
        }
        if self.should_gather_first(vehicle) && self.gather(vehicle, work) {
            return Ok(());
        }
        let is_awaited = |&it: &usize| {
            self.schedule.timetables[it].is_frozen
                && (f64::MIN_POSITIVE..SOON).contains(&self.drivers[it].hold)
        };
        let awaited = (0..self.drivers.len()).filter(is_awaited).collect();
        let outcome = self.with_planner(work, |planner| {
            planner.awaited = awaited;
            planner.bring(vehicle, goal, target)
        });
        if let Err(Trouble::Jam(jam)) = &outcome {
            let are_free = jam.vehicles.iter().all(|&it| self.schedule.timetables[it].is_free());
            if are_free && self.gather(vehicle, work) {
                return Ok(());
            }
            let tangles = self.schedule.timetables[vehicle].tangles.clone();
            self.with_planner(work, |planner| {
                tangles.iter().any(|it| planner.evict(vehicle, it.0))
            });
        }
        outcome
    }

    /// One that is at home on top of this one's home is left in peace.
    fn go_home(&mut self, vehicle: usize, home: u32, work: &mut Work) -> Result<(), Trouble> {
        let rests = self.schedule.rests_near(self.roadmap(), vehicle, Room::of_stop(home));
        let is_at_home = |&other: &usize| {
            self.drivers[other].duty
                == Duty::Home(self.schedule.timetables[other].rest(self.roadmap()))
        };
        let rivals = Vec::from_iter(rests.map(|rest| rest.vehicle).filter(is_at_home));
        let may_push = self.drivers[vehicle].returns < MOST_RETURNS && rivals.is_empty();
        let is_sent = self.with_planner(work, |planner| {
            planner.policy = Policy::Alone;
            planner.send(vehicle, Target::Stay(home))
        });
        if is_sent || (rivals.is_empty() && self.gather(vehicle, work)) {
            return Ok(());
        } else if !may_push {
            return Err(Trouble::NoWay);
        }
        self.drivers[vehicle].returns += 1;
        self.with_planner(work, |planner| planner.bring(vehicle, home, Target::Stay(home)))
    }

    fn note_outcome(&mut self, vehicle: usize, outcome: Result<(), Trouble>, work: &mut Work) {
        let is_lasting = |trouble: &Trouble| match trouble {
            Trouble::NoWay => true,
            Trouble::Jam(jam) => jam.vehicles.iter().all(|&other| {
                let (own, hold) = (&self.schedule.timetables[other], self.drivers[other].hold);
                let is_busy = !own.steps.is_empty()
                    && (jam.cause != Cause::NoRoom || !own.tangles.is_empty());
                hold == f64::INFINITY || (hold == 0.0 && !is_busy)
            }),
        };
        let (has_failed, trouble) = (outcome.is_err(), outcome.err().filter(is_lasting));
        let driver = &mut self.drivers[vehicle];
        driver.trouble = trouble.filter(|_| !matches!(driver.duty, Duty::Home(_)));
        driver.has_failed = has_failed;
        if !has_failed {
            driver.interval = 0.0;
            if driver.job.is_some() {
                self.heat.add_route(&self.plant.roadmap, &self.schedule.timetables[vehicle]);
            }
        } else if driver.trouble.is_some() && self.hand_back_order(vehicle, Stage::Unreachable)
            || self.drivers[vehicle].is_astray
        {
            self.park(vehicle, work);
        }
        self.drivers[vehicle].is_astray = false;
    }

    fn review(&mut self, vehicle: usize, target: Target, work: &mut Work) {
        let own = &self.schedule.timetables[vehicle];
        let (Some(goal), Some(arrival)) = (target.stop(), own.arrival()) else { return };
        if own.visit.is_some_and(|visit| visit.after <= own.released) {
            return;
        }
        let (start, left) = (
            own.stop_after(own.released, &self.plant.roadmap),
            arrival - own.time_after(own.released),
        );
        let delay = left - self.plant.distances(&own.build, goal, work).from(start);
        if self.drivers[vehicle].is_outdated {
            self.with_planner(work, |planner| planner.send(vehicle, target));
        } else if delay > LATE {
            self.with_planner(work, |planner| {
                // Moving others off their goals for a few seconds' gain could undo a plan for all.
                if let Target::Stay(_) = target {
                    planner.policy = Policy::Alone;
                }
                planner.bound = left + ALLOWANCE;
                planner.send(vehicle, target);
                if planner.schedule.timetables[vehicle].arrival() > Some(arrival - WORTHWHILE) {
                    planner.roll_back(0);
                }
            });
        }
    }

    /// Stops a vehicle as soon as nobody needs the room, or sends it where it is less in the way.
    fn park(&mut self, vehicle: usize, work: &mut Work) {
        let (own, driver) = (&self.schedule.timetables[vehicle], &self.drivers[vehicle]);
        let is_free = driver.duty == Duty::Free && driver.job.is_none();
        if own.steps.len() > own.released
            || (is_free && self.heat.cost(own.rest(self.roadmap())) > 0.0)
        {
            self.schedule.timetables[vehicle].aim = None;
            self.with_planner(work, |planner| {
                (planner.policy, planner.parking) =
                    (Policy::Alone, planner.parking.filter(|_| is_free));
                planner.send(vehicle, Target::Aside)
            });
        }
    }
}
