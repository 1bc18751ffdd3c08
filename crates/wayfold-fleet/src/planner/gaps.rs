//! When each room is free for one vehicle, worked out as its search gets there.

use std::ops::Range;

use crate::roadmap::{Roadmap, Room};
use crate::schedule::Schedule;

#[derive(Clone, Copy, Default)]
pub(super) struct Outlook {
    round: u32,
    first: u32,
    count: u32,
    /// From this time a vehicle rests in the way, and would have to be moved.
    pub(super) rest_from: f64,
    pub(super) reluctance: f64,
}

#[derive(Default)]
pub(super) struct Gaps {
    /// By room.
    outlooks: Vec<Outlook>,
    /// The start and end of each gap.
    pub(super) spans: Vec<[f64; 2]>,
    busy: Vec<[f64; 2]>,
    round: u32,
}

impl Outlook {
    /// Its gaps among all `spans`, in order of time.
    pub(super) fn gaps(&self) -> Range<usize> {
        self.first as usize..(self.first + self.count) as usize
    }

    /// What it costs to be in the room until `time`.
    pub(super) fn penalty(&self, time: f64) -> f64 {
        if time > self.rest_from { self.reluctance } else { 0.0 }
    }
}

impl Gaps {
    pub(super) fn restart(&mut self, roadmap: &Roadmap) {
        self.outlooks.resize(roadmap.room_count(), Outlook::default());
        self.spans.clear();
        self.round = self.round.checked_add(1).unwrap_or_else(|| {
            self.outlooks.fill(Outlook::default());
            1
        });
    }

    /// `reluctance` gives that of a vehicle which may be moved from its rest.
    pub(super) fn outlook(
        &mut self,
        (roadmap, schedule): (&Roadmap, &Schedule),
        vehicle: usize,
        room: Room,
        reluctance: impl Fn(usize) -> Option<f64>,
    ) -> Outlook {
        if self.outlooks[room.index()].round == self.round {
            return self.outlooks[room.index()];
        }
        let (round, first) = (self.round, self.spans.len() as u32);
        let mut outlook =
            Outlook { round, first, count: 0, rest_from: f64::INFINITY, reluctance: 0.0 };
        self.busy.clear();
        for booking in schedule.clashes(vehicle, roadmap.near(room)) {
            match (booking.until == f64::INFINITY).then(|| reluctance(booking.vehicle)).flatten() {
                Some(reluctance) => {
                    outlook.rest_from = outlook.rest_from.min(booking.from);
                    outlook.reluctance = outlook.reluctance.max(reluctance);
                }
                None => self.busy.push([booking.from, booking.until]),
            }
        }
        self.busy.sort_unstable_by(|a, b| a[0].total_cmp(&b[0]));
        let mut free_from = f64::NEG_INFINITY;
        for &[from, until] in self.busy.iter().chain([&[f64::INFINITY; 2]]) {
            if from > free_from {
                self.spans.push([free_from, from]);
            }
            free_from = free_from.max(until);
        }
        outlook.count = self.spans.len() as u32 - first;
        self.outlooks[room.index()] = outlook;
        outlook
    }
}
