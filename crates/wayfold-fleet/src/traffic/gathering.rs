//! Planning for all the vehicles that are to stay at goals at once, as a plan on lanes does.
//!
//! Sending one at a time spreads the work over steps, and mostly does as well. It is not enough where a
//! lane with no way back makes the order matter, or where each has to move another off its goal.

use rustc_hash::FxHashMap;

use super::{Duty, Traffic};
use crate::Work;
use crate::party::Party;
use crate::roadmap::Room;
use crate::schedule::Timetable;

/// A fleet of this many is planned for within one step.
const FEW: usize = 8;
/// One try may take this many steps, of which half are for a joint search.
const STEPS: u64 = 2_000_000;
/// The seconds after a try that found nothing until the next, so that others get their turns.
const RESPITE: f64 = 30.0;

#[derive(Default)]
pub(super) struct Gathering {
    /// Something has happened since the last try.
    pub(super) has_news: bool,
    due_at: f64,
}

impl Traffic {
    /// Whether it pays to plan for all before a vehicle sets off for a goal: they are few, or it could not come back.
    pub(super) fn should_gather_first(&self, vehicle: usize) -> bool {
        let Duty::Go(goal) = self.drivers[vehicle].duty else { return false };
        let (all, own) = (&self.schedule.timetables, &self.schedule.timetables[vehicle]);
        let start = own.stop_after(own.released, self.roadmap());
        (all.len() <= FEW && all.iter().all(Timetable::is_free))
            || !self.plant.are_joined(own.build.class, [start, goal])
    }

    /// Says whether `vehicle` and the others now all end at their goals. If not, nothing has changed.
    pub(super) fn gather(&mut self, vehicle: usize, work: &mut Work) -> bool {
        if !self.gathering.has_news || self.now < self.gathering.due_at {
            return false;
        }
        let goals = self.goals_apart(work);
        let order = Vec::from_iter((0..goals.len()).filter(|&it| goals[it].is_some()));
        if goals[vehicle].is_none() || order.len() < 2 {
            return false;
        }
        let mut spent = 0;
        let mut pay = |steps| {
            spent += steps;
            spent < STEPS
        };
        let parts = (&mut self.plant, &mut self.schedule, &mut self.scratch);
        let outcome = Party::new(parts, &goals, STEPS / 2).bring(order, &mut Work::new(&mut pay));
        work.spend(spent as usize);
        if outcome.is_err() {
            self.gathering = Gathering { has_news: false, due_at: self.now + RESPITE };
            return false;
        }
        self.gathering.has_news = false;
        for (driver, _) in self.drivers.iter_mut().zip(goals).filter(|it| it.1.is_some()) {
            (driver.trouble, driver.has_failed, driver.is_astray) = (None, false, false);
        }
        true
    }

    /// By vehicle: a goal that it could reach alone. Of goals that overlap, that of a vehicle which is yet
    /// to arrive counts, or else that of one which is there.
    fn goals_apart(&mut self, work: &mut Work) -> Vec<Option<u32>> {
        let mut wishes = Vec::new();
        for (vehicle, own) in
            self.schedule.timetables.iter().enumerate().filter(|it| it.1.is_free())
        {
            let (Duty::Go(goal) | Duty::Home(goal)) = self.drivers[vehicle].duty else { continue };
            let start = own.stop_after(own.released, &self.plant.roadmap);
            if self.plant.distances(&own.build, goal, work).from(start).is_finite() {
                let has_arrived = self.drivers[vehicle].duty == Duty::Home(goal);
                wishes.push((has_arrived, own.rest(&self.plant.roadmap) != goal, vehicle, goal));
            }
        }
        wishes.sort_unstable();
        let (mut goals, mut owners) = (vec![None; self.drivers.len()], FxHashMap::default());
        for (.., vehicle, goal) in wishes {
            let mut near = self.roadmap().stops_near(Room::of_stop(goal)).iter();
            let is_taken = near.any(|near| {
                owners
                    .get(&near.room)
                    .is_some_and(|&other| self.schedule.clash(vehicle, other, near))
            });
            if !is_taken {
                goals[vehicle] = Some(goal);
                owners.insert(Room::of_stop(goal), vehicle);
            }
        }
        goals
    }
}
