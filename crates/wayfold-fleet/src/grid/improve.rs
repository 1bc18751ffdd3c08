//! Large neighbourhood search (Li et al., 2021): plan a few vehicles again, and keep what is no worse.
//!
//! The few are one that is late, and those that it would meet on a quicker way.

use super::search::Search;
use super::table::Table;
use super::{Floor, Trip};
use crate::Work;
use crate::dice::Dice;

/// The steps that one unit of effort buys for each vehicle, and at most for all.
const STEPS_A_VEHICLE: f64 = 60_000.0;
const MOST_STEPS: f64 = 20_000_000.0;
/// One unit of effort is content within this share of the lower bound.
const NEAR_ENOUGH: f64 = 0.004;
/// One unit of effort gives up after this many tries for each vehicle have gained nothing.
const PATIENCE: f64 = 50.0;
const LARGEST_GROUP: usize = 8;

struct Improver<'a> {
    floor: &'a Floor,
    trips: &'a [Trip],
    table: &'a mut Table,
    search: Search,
    dice: Dice,
}

pub(super) fn improve(
    floor: &Floor,
    trips: &[Trip],
    table: &mut Table,
    effort: f64,
    work: &mut Work,
) {
    let count = trips.len() as f64;
    let deadline = work.after((effort * MOST_STEPS.min(STEPS_A_VEHICLE * count)) as u64);
    let bound: f64 = trips.iter().map(|trip| f64::from(trip.length)).sum();
    let mut this =
        Improver { floor, trips, table, search: Search::new(floor), dice: Dice::default() };
    let mut delay: f64 = (0..trips.len()).map(|it| f64::from(this.delay(it))).sum();
    let mut idle_tries = 0.0;
    while delay * effort > NEAR_ENOUGH * bound
        && idle_tries < effort * PATIENCE * count
        && !work.is_past(deadline)
    {
        let group = this.choose_group();
        let gain = this.replan(&group, work);
        delay -= f64::from(gain);
        idle_tries = if gain > 0 { 0.0 } else { idle_tries + 1.0 };
    }
}

impl Improver<'_> {
    fn delay(&self, vehicle: usize) -> u32 {
        self.table.arrival(vehicle) - self.trips[vehicle].length
    }

    /// In the order in which to plan them. Some vehicle must be late.
    fn choose_group(&mut self) -> Vec<usize> {
        let count = self.trips.len();
        let first = self.dice.below(count);
        let late = (first..count).chain(0..first).find(|&it| self.delay(it) > 0).unwrap_or(first);
        let (mut group, size) = (vec![late], 2 + self.dice.below(LARGEST_GROUP - 1));
        for round in 0..size {
            let member = if round == 0 { late } else { group[self.dice.below(group.len())] };
            let mut met = self.met_by(member);
            self.dice.shuffle(&mut met);
            for other in met {
                if group.len() < size && !group.contains(&other) {
                    group.push(other);
                }
            }
            if group.len() == size {
                break;
            }
        }
        let kept = self.dice.below(2);
        self.dice.shuffle(&mut group[kept..]);
        group
    }

    /// Those in the way, if a vehicle left its walk somewhere and went straight to its goal.
    fn met_by(&mut self, vehicle: usize) -> Vec<usize> {
        let (walk, trip) = (self.table.walk(vehicle), &self.trips[vehicle]);
        let can_gain =
            |&(time, &cell): &(usize, &u32)| time + (trip.distance(cell) as usize) + 1 < walk.len();
        let turnings = walk.iter().enumerate().take_while(can_gain).count();
        let mut time = (self.dice.below(turnings) * self.dice.below(2)) as u32;
        let (mut cell, mut met) = (walk[time as usize], Vec::new());
        loop {
            let nearer =
                self.floor.neighbours(cell).filter(|&it| trip.distance(it) < trip.distance(cell));
            let Some(next) = nearer.min_by_key(|_| self.dice.bits()) else { break };
            let facing = self.table.occupant(next, time);
            met.extend(facing.filter(|_| facing == self.table.occupant(cell, time + 1)));
            (cell, time) = (next, time + 1);
            met.extend(self.table.occupant(cell, time));
        }
        let later = self.table.stays(trip.goal).iter().filter(|stay| stay.until > time);
        met.extend(later.map(|stay| stay.vehicle as usize));
        met
    }

    /// Gives the steps that it saved.
    fn replan(&mut self, group: &[usize], work: &mut Work) -> u32 {
        let mut slack: u32 = group.iter().map(|&it| self.delay(it)).sum();
        let old = Vec::from_iter(group.iter().map(|&it| self.table.take(it)));
        work.spend(old.iter().map(Vec::len).sum());
        for &vehicle in group {
            let trip = &self.trips[vehicle];
            let found = self.search.run(self.floor, self.table, trip, trip.length + slack, work);
            let Some(walk) = found else {
                group.iter().for_each(|&it| drop(self.table.take(it)));
                group.iter().zip(old).for_each(|(&it, walk)| self.table.put(it, walk));
                return 0;
            };
            self.table.put(vehicle, walk);
            slack -= self.delay(vehicle);
        }
        slack
    }
}
