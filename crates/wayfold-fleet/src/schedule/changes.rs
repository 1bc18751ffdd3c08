//! Changes that are forced on a schedule from outside, and what they mean for the other vehicles.
//!
//! A timetable can always be cut short, down to its released steps. The vehicle then rests earlier, so
//! whoever was to pass there later is cut short in turn. A released step waits for nobody, so this
//! never reaches one.

use super::{Schedule, Step, Timetable};
use crate::roadmap::{Move, Roadmap, Room, Split};

/// A vehicle that has done less than this share of a step has not started on it.
const NOT_STARTED: f64 = 1e-9;

impl Schedule {
    /// Leaves a vehicle its first `keep` steps.
    pub(crate) fn cut(&mut self, roadmap: &Roadmap, vehicle: usize, keep: usize) {
        self.cut_all(roadmap, vec![(vehicle, keep)]);
    }

    /// Cuts others short of all that a vehicle holds, as if it would never move again.
    pub(crate) fn make_room(&mut self, roadmap: &Roadmap, vehicle: usize) {
        let own = &self.timetables[vehicle];
        let mut cuts = vec![(vehicle, own.released)];
        for room in own.held_rooms() {
            cuts.extend(self.passers(roadmap, vehicle, room, f64::NEG_INFINITY));
        }
        self.cut_all(roadmap, cuts);
    }

    fn cut_all(&mut self, roadmap: &Roadmap, mut cuts: Vec<(usize, usize)>) {
        while let Some((vehicle, keep)) = cuts.pop() {
            if keep >= self.timetables[vehicle].steps.len() {
                continue;
            }
            self.rewrite(roadmap, vehicle, |own| {
                own.steps.truncate(keep);
                own.visit.take_if(|visit| visit.after > keep);
            });
            let own = &self.timetables[vehicle];
            let since = own.steps[own.released..].last().map_or(f64::NEG_INFINITY, |it| it.start);
            cuts.extend(self.passers(roadmap, vehicle, Room::of_stop(own.rest(roadmap)), since));
        }
    }

    /// Each other vehicle that is to pass `room` after `since`, and the number of its steps before that.
    fn passers(
        &self,
        roadmap: &Roadmap,
        vehicle: usize,
        room: Room,
        since: f64,
    ) -> Vec<(usize, usize)> {
        let later = self.clashes(vehicle, roadmap.pieces_near(room)).filter(|it| it.from > since);
        let steps = later.filter_map(|booking| {
            let Timetable { steps, released, .. } = &self.timetables[booking.vehicle];
            let at = steps[*released..].iter().position(|step| step.start == booking.from)?;
            Some((booking.vehicle, released + at))
        });
        steps.collect()
    }

    /// Those after it move up.
    pub(crate) fn remove(&mut self, roadmap: &Roadmap, vehicle: usize) {
        self.unbook(roadmap, vehicle);
        self.untangle(vehicle);
        self.timetables.remove(vehicle);
        let tangled = self.timetables.iter_mut().flat_map(|it| &mut it.tangles).map(|it| &mut it.0);
        let booked = self.bookings.iter_mut().flatten().map(|it| &mut it.vehicle);
        tangled.chain(booked).filter(|it| **it > vehicle).for_each(|it| *it -= 1);
    }

    /// Ends all of a vehicle's tangles, as it is about to be taken away.
    pub(crate) fn untangle(&mut self, vehicle: usize) {
        for (other, _) in std::mem::take(&mut self.timetables[vehicle].tangles) {
            self.timetables[other].tangles.retain(|tangle| tangle.0 != vehicle);
        }
    }

    /// Makes two steps of each along a piece that has been split. No more than one may be released.
    pub(crate) fn follow_split(&mut self, roadmap: &Roadmap, split: &Split) {
        let [old, new] = split.pieces;
        let mut users =
            Vec::from_iter(self.bookings(Room::of_piece(old)).iter().map(|it| it.vehicle));
        users.sort_unstable();
        users.dedup();
        self.bookings.resize_with(self.bookings.len().max(roadmap.room_count()), Vec::new);
        for vehicle in users {
            // The old steps no longer lead to this stop, but it may have the vehicle's bookings.
            let far = Room::of_stop(roadmap.end(Move::new(new, false)));
            self.bookings[far.index()].retain(|it| it.vehicle != vehicle);
            self.rewrite(roadmap, vehicle, |own| own.follow_split(roadmap, split));
        }
    }
}

impl Timetable {
    fn follow_split(&mut self, roadmap: &Roadmap, &Split { pieces: [old, new], share }: &Split) {
        for at in (0..self.steps.len()).rev() {
            let Step { along, start, end } = self.steps[at];
            if along.piece() != old {
                continue;
            }
            let is_backward = along.is_backward();
            let (pieces, share) =
                if is_backward { ([new, old], 1.0 - share) } else { ([old, new], share) };
            let ([first, second], middle) =
                (pieces.map(|it| Move::new(it, is_backward)), start + (end - start) * share);
            self.steps[at] = Step { along: second, start: middle, end };
            if at == 0 && self.released > 0 && self.progress + NOT_STARTED >= share {
                (self.origin, self.heading) = (roadmap.end(first), roadmap.headings(second)[0]);
                let is_past = self.progress > share + NOT_STARTED;
                self.progress = if is_past { (self.progress - share) / (1.0 - share) } else { 0.0 };
                self.released = usize::from(is_past);
                continue;
            }
            self.steps.insert(at, Step { along: first, start, end: middle });
            self.visit
                .iter_mut()
                .filter(|visit| visit.after > at)
                .for_each(|visit| visit.after += 1);
            if at == 0 {
                self.progress /= share;
            }
        }
    }
}
