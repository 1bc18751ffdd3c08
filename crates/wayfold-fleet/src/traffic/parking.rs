//! Where an idle vehicle is least in the way: off the routes that orders have lately taken.

use crate::roadmap::Roadmap;
use crate::schedule::Timetable;

/// The seconds that are worth driving to get off a stop that every route passes.
const WORTH: f64 = 400.0;
/// The counts are halved when they cover this many routes, so that they follow the work.
const MEMORY: u32 = 512;

#[derive(Default)]
pub(super) struct Heat {
    /// By stop: the routes that passed near it.
    passes: Vec<u32>,
    routes: u32,
}

impl Heat {
    pub(super) fn cost(&self, stop: u32) -> f64 {
        let passes = self.passes.get(stop as usize).copied().unwrap_or(0);
        // Counting from 16 keeps the first few routes from seeming to be all that there are.
        WORTH * f64::from(passes) / f64::from(self.routes + 16)
    }

    pub(super) fn add_route(&mut self, roadmap: &Roadmap, own: &Timetable) {
        let steps = &own.steps[..own.visit.map_or(0, |visit| visit.after)];
        let near = steps.iter().flat_map(|step| roadmap.stops_near(step.along.into()));
        let mut stops = Vec::from_iter(near.map(|near| near.room.number()));
        stops.sort_unstable();
        stops.dedup();
        self.passes.resize(roadmap.stop_count(), 0);
        stops.into_iter().for_each(|stop| self.passes[stop as usize] += 1);
        self.routes += 1;
        if self.routes == MEMORY {
            self.passes.iter_mut().chain([&mut self.routes]).for_each(|count| *count /= 2);
        }
    }
}
