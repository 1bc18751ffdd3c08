//! The timetables of all vehicles, and who has booked each stop and piece for when.
//!
//! The invariant: each timetable ends in a rest that lasts for ever, and no two vehicles have bookings
//! that clash at one time. Every change keeps it.
//!
//! Times serve only to plan. What binds is the order that they put on clashing steps: one may start once
//! all that come before it are done. That is an action dependency graph (Hönig et al., 2019). It has no
//! cycle, since starts rise along it, so no delay can cause a collision or a deadlock.

mod changes;
mod timetable;

pub(crate) use timetable::{Step, Timetable, Visit};

use crate::plant::Plant;
use crate::roadmap::{Move, Near, Roadmap, Room};

#[derive(Clone, Copy)]
pub(crate) struct Booking {
    pub(crate) vehicle: usize,
    /// Minus infinity for a released step, which nobody may slip in ahead of.
    pub(crate) from: f64,
    pub(crate) until: f64,
}

#[derive(Clone, Default)]
pub(crate) struct Schedule {
    /// By vehicle. Its origin, steps and visit may only be changed from this module.
    pub(crate) timetables: Vec<Timetable>,
    /// By room.
    bookings: Vec<Vec<Booking>>,
    /// How many changes to steps there have been.
    changes: u64,
}

impl Schedule {
    pub(crate) fn add(&mut self, roadmap: &Roadmap, timetable: Timetable) {
        self.timetables.push(timetable);
        self.book(roadmap, self.timetables.len() - 1);
    }

    #[inline]
    pub(crate) fn bookings(&self, room: Room) -> &[Booking] {
        self.bookings.get(room.index()).map_or(&[], Vec::as_slice)
    }

    /// Whether two vehicles cannot at once hold two rooms that are this near.
    #[inline]
    pub(crate) fn clash(&self, vehicle: usize, other: usize, near: &Near) -> bool {
        let [own, theirs] = [vehicle, other].map(|it| &self.timetables[it]);
        match own.tangles.iter().find(|tangle| tangle.0 == other) {
            Some(&(_, allowance)) => near.is_within(allowance),
            None => vehicle != other && near.clashes(own.build.radius + theirs.build.radius),
        }
    }

    /// The bookings of others, among the rooms of `list`, that `vehicle` must keep clear of.
    #[inline]
    pub(crate) fn clashes<'a>(
        &'a self,
        vehicle: usize,
        list: &'a [Near],
    ) -> impl Iterator<Item = &'a Booking> {
        list.iter().flat_map(move |near| {
            self.bookings(near.room).iter().filter(move |it| self.clash(vehicle, it.vehicle, near))
        })
    }

    /// The rests that keep `vehicle` out of `room` for ever.
    pub(crate) fn rests_near<'a>(
        &'a self,
        roadmap: &'a Roadmap,
        vehicle: usize,
        room: Room,
    ) -> impl Iterator<Item = &'a Booking> {
        self.clashes(vehicle, roadmap.near(room)).filter(|it| it.until == f64::INFINITY)
    }

    /// Whether it may be given new steps. Of vehicles that overlap, only one moves at a time.
    pub(crate) fn can_move(&self, vehicle: usize) -> bool {
        let Timetable { is_frozen, tangles, .. } = &self.timetables[vehicle];
        !is_frozen && tangles.iter().all(|tangle| self.timetables[tangle.0].steps.is_empty())
    }

    /// Whether all that must come before a vehicle's next unreleased step is done.
    pub(crate) fn is_clear(&self, roadmap: &Roadmap, vehicle: usize) -> bool {
        let own = &self.timetables[vehicle];
        own.steps.get(own.released).is_some_and(|step| {
            let mut others = self.clashes(vehicle, roadmap.pieces_near(step.along.into()));
            others.all(|it| (it.from, it.vehicle) > (step.start, vehicle))
        })
    }

    /// Lets `change` do anything to a timetable. The invariant is the caller's to keep.
    pub(crate) fn rewrite(
        &mut self,
        roadmap: &Roadmap,
        vehicle: usize,
        change: impl FnOnce(&mut Timetable),
    ) {
        self.unbook(roadmap, vehicle);
        change(&mut self.timetables[vehicle]);
        self.book(roadmap, vehicle);
        self.note_change(vehicle);
    }

    fn note_change(&mut self, vehicle: usize) {
        self.changes += 1;
        self.timetables[vehicle].revision = self.changes;
    }

    /// Adds moves after all that is planned near them. No rest may be in their way.
    pub(crate) fn append(&mut self, plant: &Plant, vehicle: usize, moves: &[Move]) {
        let (roadmap, own) = (&plant.roadmap, &self.timetables[vehicle]);
        let (count, mut steps) = (own.steps.len(), Vec::new());
        let (build, mut time) = (own.build_after(count), own.ready_after(count));
        let mut heading = own.heading_after(count, roadmap);
        for &along in moves {
            let [first, last] = roadmap.headings(along);
            let others = self.clashes(vehicle, roadmap.pieces_near(along.into()));
            let start =
                others.map(|it| it.until).fold(time + build.turn_time(heading, first), f64::max);
            (time, heading) = (start + plant.duration(&build, along), last);
            steps.push(Step { along, start, end: time });
        }
        self.rewrite(roadmap, vehicle, |timetable| timetable.steps.extend(steps));
    }

    /// A vehicle has done its first step.
    pub(crate) fn finish_step(&mut self, roadmap: &Roadmap, vehicle: usize) {
        self.note_change(vehicle);
        let own = &mut self.timetables[vehicle];
        let step = own.steps.remove(0);
        for (room, until) in
            [(Room::of_stop(own.origin), step.start), (step.along.into(), step.end)]
        {
            let bookings = &mut self.bookings[room.index()];
            let booked = bookings.iter().position(|it| it.vehicle == vehicle && it.until == until);
            booked.map(|at| bookings.remove(at));
        }
        own.origin = roadmap.end(step.along);
        own.heading = Some(roadmap.headings(step.along)[1])
            .filter(|&it| it != [0.0; 2])
            .unwrap_or(own.heading);
        (own.released, own.progress) = (own.released - 1, 0.0);
        own.visit.iter_mut().for_each(|visit| visit.after = visit.after.saturating_sub(1));
    }

    /// Makes every step as early as the order of passage and each vehicle's `ready` allow.
    /// Gives the number of steps.
    pub(crate) fn retime(&mut self, plant: &Plant) -> usize {
        let (roadmap, mut order) = (&plant.roadmap, Vec::new());
        for vehicle in 0..self.timetables.len() {
            self.unbook(roadmap, vehicle);
            let own = &self.timetables[vehicle];
            let rank = |(at, step): (usize, &Step)| {
                (if at < own.released { f64::NEG_INFINITY } else { step.start }, vehicle, at)
            };
            order.extend(own.steps.iter().enumerate().map(rank));
        }
        order.sort_by(|a, b| a.0.total_cmp(&b.0));
        for &(_, vehicle, at) in &order {
            let step = self.earliest(plant, vehicle, at);
            self.timetables[vehicle].steps[at] = step;
            self.book_step(vehicle, at);
        }
        (0..self.timetables.len()).for_each(|vehicle| self.book_waits(roadmap, vehicle));
        order.len()
    }

    /// A step with its earliest times, when just those before it are booked.
    fn earliest(&self, plant: &Plant, vehicle: usize, at: usize) -> Step {
        let (roadmap, own) = (&plant.roadmap, &self.timetables[vehicle]);
        let (along, build) = (own.steps[at].along, own.build_after(at));
        let turn = build.turn_time(own.heading_after(at, roadmap), roadmap.headings(along)[0]);
        let mut start = own.ready_after(at) + turn;
        for near in roadmap.pieces_near(along.into()).iter().filter(|_| at >= own.released) {
            // The bookings of one piece follow each other, so only the last that clashes counts.
            let mut latest = self.bookings(near.room).iter().rev();
            let last =
                latest.find(|it| it.vehicle == vehicle || self.clash(vehicle, it.vehicle, near));
            start = last.map_or(start, |it| start.max(it.until));
        }
        let left = if at == 0 { 1.0 - own.progress } else { 1.0 };
        Step { along, start, end: start + left * plant.duration(&build, along) }
    }

    fn book(&mut self, roadmap: &Roadmap, vehicle: usize) {
        self.book_waits(roadmap, vehicle);
        (0..self.timetables[vehicle].steps.len()).for_each(|at| self.book_step(vehicle, at));
    }

    /// Takes a vehicle off the plant for a moment.
    pub(crate) fn unbook(&mut self, roadmap: &Roadmap, vehicle: usize) {
        let own = &self.timetables[vehicle];
        let ahead =
            own.steps.iter().flat_map(|it| [it.along.into(), Room::of_stop(roadmap.end(it.along))]);
        for room in ahead.chain([Room::of_stop(own.origin)]) {
            self.bookings[room.index()].retain(|it| it.vehicle != vehicle);
        }
    }

    fn book_step(&mut self, vehicle: usize, at: usize) {
        let own = &self.timetables[vehicle];
        let Step { along, start, end: until } = own.steps[at];
        let from = if at < own.released { f64::NEG_INFINITY } else { start };
        self.bookings[Room::from(along).index()].push(Booking { vehicle, from, until });
    }

    /// A stop that is only passed needs no booking, as the pieces on either side cover it.
    fn book_waits(&mut self, roadmap: &Roadmap, vehicle: usize) {
        self.bookings.resize_with(self.bookings.len().max(roadmap.room_count()), Vec::new);
        let own = &self.timetables[vehicle];
        for at in 0..=own.steps.len() {
            let from = if at == 0 { f64::NEG_INFINITY } else { own.time_after(at) };
            let until = own.steps.get(at).map_or(f64::INFINITY, |step| step.start);
            if from < until {
                let room = Room::of_stop(own.stop_after(at, roadmap));
                self.bookings[room.index()].push(Booking { vehicle, from, until });
            }
        }
    }
}
