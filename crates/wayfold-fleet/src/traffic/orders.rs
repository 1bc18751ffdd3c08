//! Orders, and giving each to the vehicle that can be at its pick-up soonest.
//!
//! That may be one that is about to finish another, and the order then waits for it. Time that an order
//! has waited counts in its favour, so none is passed over for ever.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, BinaryHeap};

use super::{Duty, Event, Traffic};
use crate::{Build, Work};

/// The seconds between two rounds of matching, if nothing has happened.
const INTERVAL: f64 = 1.0;
/// An order that no vehicle can serve is looked at again after this many seconds.
const SET_ASIDE: f64 = 10.0;
/// A round considers this many of the oldest orders, and one more for each free vehicle.
const WINDOW: usize = 24;
/// The seconds of driving that a second of an order's waiting is worth.
const AGEING: f64 = 0.25;

/// A load to be moved.
#[derive(Clone, Debug, PartialEq)]
pub struct Order {
    /// The stops at which it can be picked up, and those at which it can be set down.
    pub ends: [Vec<u32>; 2],
    /// The seconds spent at each end.
    pub dwell: f64,
}

/// How far an order has got.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    /// It has no vehicle.
    Waiting,
    /// It has none, and none could serve it when that was last tried.
    Unreachable,
    /// Its vehicle is on the way to the pick-up.
    Fetching,
    /// Its vehicle is at the pick-up.
    Loading,
    /// It is on its vehicle.
    Carrying,
    /// Its vehicle is at the drop-off.
    Unloading,
    /// It is done.
    Delivered,
    /// Its vehicle was removed with the load.
    Lost,
}

/// What has become of an order. Times are those of the fleet.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Progress {
    /// How far it has got.
    pub stage: Stage,
    /// When it was put.
    pub placed: f64,
    /// When loading was over.
    pub picked_up: Option<f64>,
    /// When unloading was.
    pub delivered: Option<f64>,
}

/// An order as its vehicle knows it.
#[derive(Clone, Copy)]
pub(super) struct Job {
    pub(super) order: usize,
    pub(super) stage: Stage,
    pub(super) stops: [u32; 2],
    pub(super) dwell: f64,
    /// The seconds from one stop to the other, with nobody in the way.
    haul: f64,
    /// When the vehicle took it.
    taken: f64,
}

struct Entry {
    order: Order,
    progress: Progress,
    retry_at: f64,
}

#[derive(Default)]
pub(super) struct Orders {
    /// By number, which rises with age.
    all: BTreeMap<usize, Entry>,
    waiting: BTreeSet<usize>,
    next_number: usize,
    /// The seconds that delivered orders have taken their vehicles, and how many those were.
    service: [f64; 2],
    due_at: f64,
}

/// A vehicle that is free, or soon will be.
struct Candidate {
    vehicle: usize,
    stop: u32,
    /// In how many seconds.
    free_in: f64,
}

impl Orders {
    /// Something has happened that may give a waiting order a vehicle.
    pub(super) fn wake(&mut self) {
        self.due_at = 0.0;
    }

    /// The lanes or the vehicles have changed, so orders that could not be served may be.
    pub(super) fn retry_all(&mut self) {
        self.wake();
        for number in &self.waiting {
            self.all.entry(*number).and_modify(|entry| entry.retry_at = 0.0);
        }
    }

    fn set_stage(&mut self, number: usize, stage: Stage, now: f64) {
        let Some(Entry { progress, retry_at, .. }) = self.all.get_mut(&number) else { return };
        progress.stage = stage;
        match stage {
            Stage::Unreachable => *retry_at = now + SET_ASIDE,
            Stage::Carrying => progress.picked_up = Some(now),
            Stage::Delivered => progress.delivered = Some(now),
            _ => {}
        }
        if matches!(stage, Stage::Waiting | Stage::Unreachable) {
            self.waiting.insert(number);
        } else {
            self.waiting.remove(&number);
        }
    }
}

impl Traffic {
    /// Gives the order's number, which no other ever has.
    pub fn put_order(&mut self, order: Order) -> usize {
        let (orders, placed) = (&mut self.orders, self.now);
        let progress = Progress { stage: Stage::Waiting, placed, picked_up: None, delivered: None };
        orders.all.insert(orders.next_number, Entry { order, progress, retry_at: 0.0 });
        orders.waiting.insert(orders.next_number);
        orders.wake();
        orders.next_number += 1;
        orders.next_number - 1
    }

    /// Forgets an order. A vehicle that has its load is taken to be rid of it.
    pub fn remove_order(&mut self, number: usize) {
        self.orders.all.remove(&number);
        self.orders.waiting.remove(&number);
        if let Some(vehicle) = self.vehicle_of(number) {
            self.drivers[vehicle].dwell =
                if self.drivers[vehicle].is_handling() { 0.0 } else { self.drivers[vehicle].dwell };
            self.end_job(vehicle);
        }
    }

    /// Gives an order its ends on a new roadmap.
    pub fn move_order(&mut self, number: usize, ends: [Vec<u32>; 2]) {
        if let Some(job) = self.vehicle_of(number).and_then(|it| self.drivers[it].job.as_mut()) {
            job.stops = [0, 1].map(|end| ends[end][0]);
        }
        self.orders.all.entry(number).and_modify(|entry| entry.order.ends = ends);
    }

    /// Puts the load of an order that is waiting on a vehicle that has none, as when a fleet is restored. It
    /// makes for the drop-off that is nearest now.
    pub fn load(&mut self, vehicle: usize, order: usize) {
        let Order { ends: [pickups, dropoffs], dwell } = &self.orders.all[&order].order;
        let (own, work) = (&self.schedule.timetables[vehicle], &mut Work::unlimited());
        let build = Build { class: self.drivers[vehicle].classes[1], ..own.build };
        let timed = dropoffs
            .iter()
            .map(|&it| (self.plant.distances(&build, it, work).from(own.origin), it));
        let Some((haul, dropoff)) = timed.min_by(|a, b| a.0.total_cmp(&b.0)) else { return };
        let (stage, stops) = (Stage::Carrying, [pickups[0], dropoff]);
        self.drivers[vehicle].job =
            Some(Job { order, stage, stops, dwell: *dwell, haul, taken: self.now });
        self.set_stage(vehicle, stage, self.now);
        self.set_class(vehicle, build.class);
        self.drop_goal(vehicle);
    }

    /// What has become of an order.
    pub fn progress(&self, number: usize) -> Option<Progress> {
        self.orders.all.get(&number).map(|entry| entry.progress)
    }

    /// A vehicle's order, and when it should be delivered, unless the vehicle cannot now get on with it.
    pub fn order_of(&self, vehicle: usize) -> Option<(usize, Option<f64>)> {
        let (own, driver) = (&self.schedule.timetables[vehicle], &self.drivers[vehicle]);
        let Job { order, stage, dwell, haul, .. } = driver.job?;
        let ready = self.now + driver.hold + driver.dwell;
        let arrival = own.arrival().filter(|_| driver.duty == Duty::Free).map(|it| it.max(ready));
        let delivery = match stage {
            Stage::Fetching => arrival.map(|time| time + dwell + haul + dwell),
            Stage::Loading => Some(arrival.unwrap_or(ready + haul) + dwell),
            Stage::Unloading => Some(ready),
            _ => arrival.map(|time| time + dwell),
        };
        Some((order, delivery.filter(|time| time.is_finite())))
    }

    /// When each order that waits for a vehicle may be delivered, if they are served in turn and each
    /// takes the mean time so far.
    pub fn forecast(&self) -> Vec<(usize, f64)> {
        let ([mut seconds, mut count], mut free_at) = (self.orders.service, BinaryHeap::new());
        for Candidate { vehicle, free_in, .. } in
            (0..self.drivers.len()).filter_map(|it| self.candidate(it))
        {
            // The bits of floats that are not negative sort as they do.
            free_at.push(Reverse((self.now + free_in).to_bits()));
            if let Some(job) = self.drivers[vehicle].job {
                (seconds, count) = (seconds + self.now + free_in - job.taken, count + 1.0);
            }
        }
        let is_served =
            |it: &&usize| count > 0.0 && self.orders.all[*it].progress.stage == Stage::Waiting;
        let etas = self.orders.waiting.iter().filter(is_served).map_while(|&number| {
            let mut first = free_at.peek_mut()?;
            let delivery = f64::from_bits(first.0) + seconds / count;
            first.0 = delivery.to_bits();
            Some((number, delivery))
        });
        etas.collect()
    }

    /// Whether any order has yet to be offered to the vehicles.
    pub fn has_fresh_orders(&self) -> bool {
        self.orders.due_at == 0.0 && !self.orders.waiting.is_empty()
    }

    fn vehicle_of(&self, order: usize) -> Option<usize> {
        self.drivers.iter().position(|driver| driver.job.is_some_and(|job| job.order == order))
    }

    fn set_stage(&mut self, vehicle: usize, stage: Stage, now: f64) {
        if let Some(job) = &mut self.drivers[vehicle].job {
            job.stage = stage;
            self.orders.set_stage(job.order, stage, now);
        }
    }

    fn stage(&self, vehicle: usize) -> Option<Stage> {
        self.drivers[vehicle].job.map(|job| job.stage)
    }

    pub(super) fn start_handling(&mut self, vehicle: usize) {
        let is_first = self.stage(vehicle) == Some(Stage::Fetching);
        self.set_stage(vehicle, if is_first { Stage::Loading } else { Stage::Unloading }, self.now);
    }

    pub(super) fn finish_handling(&mut self, vehicle: usize, now: f64) {
        let driver = &mut self.drivers[vehicle];
        let Some(Job { order, stage, taken, .. }) = driver.job else { return };
        if stage == Stage::Loading {
            driver.events.push(Event::PickedUp(order));
            return self.set_stage(vehicle, Stage::Carrying, now);
        }
        driver.events.push(Event::Delivered(order));
        driver.tally.deliveries += 1;
        self.orders.service = [self.orders.service[0] + now - taken, self.orders.service[1] + 1.0];
        self.set_stage(vehicle, Stage::Delivered, now);
        self.end_job(vehicle);
    }

    /// Leaves an order that it has not yet reached to the other vehicles.
    pub(super) fn hand_back_order(&mut self, vehicle: usize, stage: Stage) -> bool {
        let is_fetching = self.stage(vehicle) == Some(Stage::Fetching);
        if is_fetching {
            self.set_stage(vehicle, stage, self.now);
            self.end_job(vehicle);
        }
        is_fetching
    }

    /// The vehicle is about to be removed.
    pub(super) fn abandon_order(&mut self, vehicle: usize) {
        let has_load = matches!(self.stage(vehicle), Some(Stage::Carrying | Stage::Unloading));
        self.set_stage(vehicle, if has_load { Stage::Lost } else { Stage::Waiting }, self.now);
        self.orders.wake();
    }

    fn end_job(&mut self, vehicle: usize) {
        self.drivers[vehicle].job = None;
        if self.drivers[vehicle].duty == Duty::Free {
            self.drop_goal(vehicle);
        }
        self.set_class(vehicle, self.drivers[vehicle].class());
        self.orders.wake();
    }

    pub(super) fn dispatch(&mut self, work: &mut Work) {
        if self.orders.waiting.is_empty() || self.now < self.orders.due_at {
            return;
        }
        self.orders.due_at = self.now + INTERVAL;
        // Those that have yet to load are too far from being free to be worth waiting for.
        let (fetchers, candidates): (Vec<_>, Vec<_>) = (0..self.drivers.len())
            .filter_map(|it| self.candidate(it))
            .partition(|it| self.stage(it.vehicle) == Some(Stage::Fetching));
        let free = candidates.iter().filter(|it| self.drivers[it.vehicle].job.is_none()).count();
        if free == 0 {
            return;
        }
        let is_due = |number: &usize| self.orders.all[number].retry_at <= self.now;
        let window =
            Vec::from_iter(self.orders.waiting.iter().copied().filter(is_due).take(WINDOW + free));
        let mut offers = Vec::new();
        for number in window {
            let before = offers.len();
            offers.extend(candidates.iter().filter_map(|it| self.offer(it, number, work)));
            work.spend(candidates.len() / 4);
            let is_served = offers.len() > before
                || fetchers.iter().any(|it| self.offer(it, number, work).is_some());
            let stage = if is_served { Stage::Waiting } else { Stage::Unreachable };
            self.orders.set_stage(number, stage, self.now);
            // Those that were behind it in the queue have not had their turn.
            if stage == Stage::Unreachable {
                self.orders.wake();
            }
        }
        offers.sort_by(|a, b| a.0.total_cmp(&b.0));
        let (mut vehicles, mut orders) = (BTreeSet::new(), BTreeSet::new());
        for (_, vehicle, job) in offers {
            if !vehicles.contains(&vehicle) && orders.insert(job.order) {
                vehicles.insert(vehicle);
                self.assign(vehicle, job);
            }
        }
    }

    /// A vehicle that is still busy keeps the order from others, but does not take it yet.
    fn assign(&mut self, vehicle: usize, job: Job) {
        if self.drivers[vehicle].job.is_none() {
            self.drivers[vehicle].job = Some(job);
            self.set_stage(vehicle, Stage::Fetching, self.now);
            self.drop_goal(vehicle);
        }
    }

    fn candidate(&self, vehicle: usize) -> Option<Candidate> {
        let (own, driver) = (&self.schedule.timetables[vehicle], &self.drivers[vehicle]);
        let (stop, free_in) = match driver.job {
            _ if driver.duty != Duty::Free || own.is_frozen || driver.trouble.is_some() => {
                return None;
            }
            None => (own.stop_after(own.released, self.roadmap()), driver.hold),
            Some(job) => (job.stops[1], self.order_of(vehicle)?.1? - self.now),
        };
        Some(Candidate { vehicle, stop, free_in })
    }

    /// The lower its score, the better a vehicle serves an order. It uses the ends that are best for it.
    fn offer(
        &mut self,
        candidate: &Candidate,
        order: usize,
        work: &mut Work,
    ) -> Option<(f64, usize, Job)> {
        let &Candidate { vehicle, stop, free_in } = candidate;
        let Entry { order: Order { ends: [pickups, dropoffs], dwell }, progress, .. } =
            &self.orders.all[&order];
        let own = self.schedule.timetables[vehicle].build;
        let [empty, loaded] = self.drivers[vehicle].classes.map(|class| Build { class, ..own });
        let ways = pickups
            .iter()
            .flat_map(|&pickup| dropoffs.iter().map(move |&dropoff| [pickup, dropoff]));
        let timed = ways.map(|stops| {
            let approach = self.plant.distances(&empty, stops[0], work).from(stop);
            (approach, self.plant.distances(&loaded, stops[1], work).from(stops[0]), stops)
        });
        let (approach, haul, stops) = timed.min_by(|a, b| (a.0 + a.1).total_cmp(&(b.0 + b.1)))?;
        let score = free_in + approach - AGEING * (self.now - progress.placed);
        let job =
            Job { order, stage: Stage::Fetching, stops, dwell: *dwell, haul, taken: self.now };
        (approach + haul).is_finite().then_some((score, vehicle, job))
    }
}
