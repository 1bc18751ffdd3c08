//! What callers do to a fleet while it drives: vehicles come and go or are held, and lanes close.

use super::{Driver, Duty, Stage, Traffic};
use crate::planner::gridlock;
use crate::roadmap::Room;
use crate::schedule::Timetable;
use crate::{Access, Build, Heading, Place};

/// The most vehicles that one may be put on top of.
const MOST_TANGLES: usize = 100;

/// Why a vehicle cannot be put at a stop.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Crowded {
    /// It would overlap this many others.
    Heap(usize),
    /// It would be on what has been released to this real vehicle.
    Released(usize),
}

impl Traffic {
    /// Checks that `vehicle`, which may be new, can be [`put`](Self::put) at `stop`.
    ///
    /// # Errors
    /// If it cannot.
    pub fn check_room(&mut self, vehicle: usize, stop: u32, radius: f64) -> Result<(), Crowded> {
        self.plant.roadmap.extend_reach(2.0 * radius);
        let overlaps = self.overlaps(vehicle, stop, radius);
        let has_base = |other: &usize| {
            self.settings.release.is_some() && self.schedule.timetables[*other].released > 0
        };
        match overlaps.iter().map(|it| it.0).find(has_base) {
            Some(other) => Err(Crowded::Released(other)),
            None if overlaps.len() > MOST_TANGLES => Err(Crowded::Heap(overlaps.len())),
            None => Ok(()),
        }
    }

    /// Adds the next vehicle, or moves one. It is then free, and keeps any order and hold. `loaded` is
    /// its class with a load. If it overlaps others, they drive apart one at a time.
    pub fn put(&mut self, vehicle: usize, stop: u32, build: Build, loaded: u32, heading: Heading) {
        self.plant.roadmap.extend_reach(2.0 * build.radius);
        self.drivers.resize_with(self.drivers.len().max(vehicle + 1), Driver::default);
        for (other, _) in self.overlaps(vehicle, stop, build.radius) {
            self.halt(other);
        }
        let (tangles, driver) =
            (self.overlaps(vehicle, stop, build.radius), &mut self.drivers[vehicle]);
        (driver.classes, driver.duty, driver.silence) = ([build.class, loaded], Duty::Free, 0.0);
        driver.lane = None;
        let own = Timetable::at_rest(Build { class: driver.class(), ..build }, stop, heading);
        if vehicle == self.schedule.timetables.len() {
            self.schedule.add(&self.plant.roadmap, own);
        } else {
            self.schedule.untangle(vehicle);
            self.schedule.rewrite(&self.plant.roadmap, vehicle, |old| *old = own);
            self.wake_all();
        }
        for &(other, allowance) in &tangles {
            self.schedule.timetables[other].tangles.push((vehicle, allowance));
        }
        self.schedule.timetables[vehicle].tangles = tangles;
        self.make_room(vehicle);
        self.drop_goal(vehicle);
        self.review_freezing(vehicle);
        self.orders.retry_all();
    }

    /// Each other vehicle that holds room which clashes with `stop`, and how near it is.
    fn overlaps(&self, vehicle: usize, stop: u32, radius: f64) -> Vec<(usize, f64)> {
        let near = self.roadmap().near(Room::of_stop(stop));
        let overlap = |(other, theirs): (usize, &Timetable)| {
            let radii = radius + theirs.build.radius;
            let held =
                theirs.held_rooms().filter_map(|room| near.iter().find(|it| it.room == room));
            let distances =
                held.filter(|near| near.clashes(radii)).map(|near| near.distance.min(radii));
            Some((other, distances.reduce(f64::min).filter(|_| other != vehicle)?))
        };
        self.schedule.timetables.iter().enumerate().filter_map(overlap).collect()
    }

    /// Takes a vehicle away. An order that it carried is lost.
    pub fn remove(&mut self, vehicle: usize) {
        self.abandon_order(vehicle);
        self.schedule.remove(&self.plant.roadmap, vehicle);
        self.drivers.remove(vehicle);
        self.drivers.iter_mut().for_each(|driver| driver.trouble = None);
        self.wake_all();
    }

    /// Giving a vehicle the duty that it has changes nothing.
    pub fn set_duty(&mut self, vehicle: usize, duty: Duty) {
        let driver = &mut self.drivers[vehicle];
        if std::mem::replace(&mut driver.duty, duty) != duty {
            driver.returns = 0;
            self.gathering.has_news = true;
            self.hand_back_order(vehicle, Stage::Waiting);
            self.drop_goal(vehicle);
            self.orders.retry_all();
        }
    }

    /// Ends the pause of a [`Duty::Call`].
    pub fn end_pause(&mut self, vehicle: usize) {
        if !self.drivers[vehicle].is_handling() {
            self.drivers[vehicle].dwell = 0.0;
        }
    }

    /// A speed of 0 holds the vehicle.
    pub fn set_pace(&mut self, vehicle: usize, speed: f64, turn_rate: f64) {
        let build = &mut self.schedule.timetables[vehicle].build;
        if std::mem::replace(build, Build { speed, turn_rate, ..*build }) != *build {
            self.review_freezing(vehicle);
        }
    }

    /// Stops a vehicle where it is for `seconds`, which may be infinite, in place of any earlier hold.
    pub fn hold(&mut self, vehicle: usize, seconds: f64) {
        self.drivers[vehicle].hold = seconds;
        self.review_freezing(vehicle);
    }

    /// The seconds that are left of a vehicle's [`hold`](Self::hold).
    pub fn hold_of(&self, vehicle: usize) -> f64 {
        self.drivers[vehicle].hold
    }

    /// Sets what is open to a class. Those whose routes that closes stop short.
    pub fn set_access(&mut self, class: u32, access: Access) {
        if !self.plant.set_access(class, access) {
            return;
        }
        for vehicle in 0..self.schedule.timetables.len() {
            if self.drivers[vehicle].classes.contains(&class) {
                self.drivers[vehicle].is_outdated = true;
                self.stop_short(vehicle);
            }
        }
        self.wake_all();
    }

    /// Cuts a timetable before the first step that is closed, with room for the vehicle's body.
    fn stop_short(&mut self, vehicle: usize) {
        let is_closed = |this: &Self, at: usize| {
            let own = &this.schedule.timetables[vehicle];
            !this.plant.terms(own.build_after(at).class)[own.steps[at].along.index()].is_open()
        };
        if self.schedule.timetables[vehicle].released > 0 && is_closed(self, 0) {
            self.halt(vehicle);
        }
        let own = &self.schedule.timetables[vehicle];
        let Some(mut keep) = (own.released..own.steps.len()).find(|&at| is_closed(self, at)) else {
            return;
        };
        let mut room =
            self.plant.room_before_barrier(own.build_after(keep).class, own.steps[keep].along);
        while room < own.build.radius && keep > own.released {
            keep -= 1;
            room += self.roadmap().length(own.steps[keep].along);
        }
        self.schedule.cut(&self.plant.roadmap, vehicle, keep);
        gridlock::back_off(&self.plant, &mut self.schedule);
    }

    /// Stops a vehicle after its released steps, and the others short of it.
    fn make_room(&mut self, vehicle: usize) {
        self.schedule.make_room(&self.plant.roadmap, vehicle);
        gridlock::back_off(&self.plant, &mut self.schedule);
    }

    /// Makes a stop under a vehicle that is between two, so that it holds nothing else.
    fn halt(&mut self, vehicle: usize) {
        let (roadmap, own) = (self.roadmap(), &self.schedule.timetables[vehicle]);
        if self.settings.release.is_some() || own.released == 0 || own.link(roadmap).is_some() {
            return;
        }
        let along = own.steps[0].along;
        let stop = self.stop_at(Place::Lane(
            roadmap.piece(along).lane,
            roadmap.share_after(along, own.progress),
        ));
        let own = &self.schedule.timetables[vehicle];
        if own.released > 0 && stop == own.origin {
            self.schedule.rewrite(&self.plant.roadmap, vehicle, |own| {
                (own.released, own.progress) = (0, 0.0)
            });
        } else if own.released > 0 {
            self.finish_step(vehicle);
        }
    }

    /// Has the others plan round a vehicle that will not move for long, until it does. If they would lock each
    /// other in by that, and its hold will end, they keep to the schedule instead, which is known to work out.
    pub(super) fn review_freezing(&mut self, vehicle: usize) {
        let (own, driver) = (&mut self.schedule.timetables[vehicle], &self.drivers[vehicle]);
        let is_frozen = driver.is_held_long() || own.build.speed == 0.0;
        if std::mem::replace(&mut own.is_frozen, is_frozen) == is_frozen {
            return;
        }
        if is_frozen {
            let will_end = driver.hold.is_finite() && own.build.speed > 0.0;
            self.halt(vehicle);
            if will_end && gridlock::comes_of_making_room(&self.plant, &self.schedule, vehicle) {
                self.schedule.timetables[vehicle].is_frozen = false;
                return;
            }
            self.make_room(vehicle);
            self.hand_back_order(vehicle, Stage::Waiting);
        }
        self.wake_all();
    }

    /// Forgets the route to a goal that the vehicle no longer has.
    pub(super) fn drop_goal(&mut self, vehicle: usize) {
        let (own, driver) = (&mut self.schedule.timetables[vehicle], &mut self.drivers[vehicle]);
        (driver.trouble, driver.has_failed, driver.is_astray) = (None, false, true);
        driver.wake(self.now);
        if own.visit.take().is_some_and(|visit| visit.class != own.build.class) {
            self.stop_short(vehicle);
        }
    }

    pub(super) fn set_class(&mut self, vehicle: usize, class: u32) {
        let own = &mut self.schedule.timetables[vehicle];
        if std::mem::replace(&mut own.build.class, class) != class {
            own.visit.iter_mut().for_each(|visit| visit.class = class);
            self.stop_short(vehicle);
        }
    }

    fn wake_all(&mut self) {
        self.drivers.iter_mut().for_each(|driver| driver.wake(self.now));
        self.gathering.has_news = true;
        self.orders.retry_all();
    }

    /// Lets vehicles that overlapped, and have driven apart, be like any others.
    pub(super) fn part_tangles(&mut self) {
        for vehicle in 0..self.drivers.len() {
            for (other, _) in self.schedule.timetables[vehicle].tangles.clone() {
                let [own, theirs] = [vehicle, other].map(|it| &self.schedule.timetables[it]);
                let radii = own.build.radius + theirs.build.radius;
                let mut near = self
                    .roadmap()
                    .near(Room::of_stop(own.origin))
                    .iter()
                    .filter(|it| it.clashes(radii));
                if own.steps.is_empty()
                    && near.all(|near| theirs.held_rooms().all(|it| it != near.room))
                {
                    for [one, another] in [[vehicle, other], [other, vehicle]] {
                        self.schedule.timetables[one].tangles.retain(|tangle| tangle.0 != another);
                    }
                    self.make_room(vehicle);
                    self.drivers[vehicle].wake(self.now);
                }
            }
        }
    }
}
