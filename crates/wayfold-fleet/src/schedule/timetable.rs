//! What one vehicle is going to do, and when.

use crate::Build;
use crate::roadmap::{Heading, Move, Roadmap, Room};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Step {
    pub(crate) along: Move,
    pub(crate) start: f64,
    pub(crate) end: f64,
}

/// The vehicle's arrival at its goal. Any later steps only get it out of the way.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Visit {
    /// The number of steps before it.
    pub(crate) after: usize,
    pub(crate) dwell: f64,
    /// The vehicle's class from then on.
    pub(crate) class: u32,
}

#[derive(Clone, Debug)]
pub(crate) struct Timetable {
    pub(crate) build: Build,
    /// The stop before its first step, and its heading there.
    pub(crate) origin: u32,
    pub(crate) heading: Heading,
    /// It cannot move before this time.
    pub(crate) ready: f64,
    /// It rests for ever after the last.
    pub(crate) steps: Vec<Step>,
    /// This many steps are released. They wait for nobody, and are never taken back.
    pub(crate) released: usize,
    /// The share of its first step that is done.
    pub(crate) progress: f64,
    pub(crate) visit: Option<Visit>,
    /// It cannot be counted on to move at all.
    pub(crate) is_frozen: bool,
    /// A goal that must stay within its reach, wherever it is sent aside.
    pub(crate) aim: Option<u32>,
    /// What others reckon for each piece on which it would have to make way, in seconds.
    pub(crate) reluctance: f64,
    /// Vehicles that it was put on top of, each with how near the two may stay until they part.
    pub(crate) tangles: Vec<(usize, f64)>,
    /// It changes whenever its steps do.
    pub(crate) revision: u64,
}

impl Timetable {
    pub(crate) fn at_rest(build: Build, origin: u32, heading: Heading) -> Self {
        Self {
            build,
            origin,
            heading,
            ready: 0.0,
            steps: Vec::new(),
            released: 0,
            progress: 0.0,
            visit: None,
            is_frozen: false,
            aim: None,
            reluctance: 1.0,
            tangles: Vec::new(),
            revision: 0,
        }
    }

    pub(crate) fn stop_after(&self, steps: usize, roadmap: &Roadmap) -> u32 {
        self.steps[..steps].last().map_or(self.origin, |step| roadmap.end(step.along))
    }

    pub(crate) fn heading_after(&self, steps: usize, roadmap: &Roadmap) -> Heading {
        self.steps[..steps].last().map_or(self.heading, |step| roadmap.headings(step.along)[1])
    }

    pub(crate) fn time_after(&self, steps: usize) -> f64 {
        self.steps[..steps].last().map_or(self.ready, |step| step.end)
    }

    /// When it may start to turn for the next step.
    pub(crate) fn ready_after(&self, steps: usize) -> f64 {
        let dwell = self.visit.filter(|visit| visit.after == steps).map_or(0.0, |it| it.dwell);
        self.time_after(steps) + dwell
    }

    pub(crate) fn build_after(&self, steps: usize) -> Build {
        let visit = self.visit.filter(|visit| visit.after <= steps);
        Build { class: visit.map_or(self.build.class, |it| it.class), ..self.build }
    }

    /// Whether it can be counted on to move, and overlaps nobody.
    pub(crate) fn is_free(&self) -> bool {
        !self.is_frozen && self.tangles.is_empty()
    }

    /// Where it ends.
    pub(crate) fn rest(&self, roadmap: &Roadmap) -> u32 {
        self.stop_after(self.steps.len(), roadmap)
    }

    pub(crate) fn arrival(&self) -> Option<f64> {
        self.visit.map(|visit| self.time_after(visit.after))
    }

    /// The number among the lanes of the link that it is on.
    pub(crate) fn link(&self, roadmap: &Roadmap) -> Option<u32> {
        let along = self.steps[..self.released].first()?.along;
        roadmap.lane_of(along).is_link.then(|| roadmap.piece(along).lane)
    }

    /// What it may be on now, whatever is planned.
    pub(crate) fn held_rooms(&self) -> impl Iterator<Item = Room> {
        let pieces = self.steps[..self.released].iter().map(|step| step.along.into());
        [Room::of_stop(self.origin)].into_iter().chain(pieces)
    }
}
