//! Real vehicles: what each may drive, and what it says that it has driven.
//!
//! A step is released only once all that must come before it is reported done. So a vehicle may drive
//! all that it has been given at any pace, and none of it ever needs taking back.

use super::Traffic;
use crate::Point;
use crate::roadmap::line;

/// A vehicle that reports a point within this many metres of a node is at that node.
const AT_NODE: f64 = 0.1;

/// A stop on a vehicle's route.
#[derive(Clone, Debug, PartialEq)]
pub struct Waypoint {
    /// It counts the stops that the vehicle has come to since it was first put.
    pub sequence: u64,
    /// Which it is.
    pub stop: u32,
    /// The points that the lane to it passes.
    pub bends: Vec<Point>,
    /// That of the lane to it, or infinity.
    pub speed_limit: f64,
    /// Whether the vehicle may drive there.
    pub is_released: bool,
    /// Whether it is the vehicle's goal.
    pub is_goal: bool,
}

impl Traffic {
    /// Releases steps until they cover `metres`, or reach the goal. Says whether the vehicle has any.
    pub(super) fn release(&mut self, vehicle: usize, metres: f64, seconds: f64) -> bool {
        loop {
            let own = &self.schedule.timetables[vehicle];
            let lengths =
                own.steps[..own.released].iter().map(|step| self.roadmap().length(step.along));
            let ahead: f64 = lengths
                .enumerate()
                .map(|(at, it)| if at == 0 { it * (1.0 - own.progress) } else { it })
                .sum();
            // One that overlaps another gets a lane at a time, or it might be released back into that one.
            let has_enough = own.released > 0 && (ahead >= metres || !own.tangles.is_empty());
            if has_enough
                || own.visit.is_some_and(|it| it.after == own.released)
                || !self.release_next(vehicle)
            {
                break;
            }
        }
        let has_base = self.schedule.timetables[vehicle].released > 0;
        self.drivers[vehicle].silence += if has_base { seconds } else { 0.0 };
        has_base
    }

    /// The stop that a vehicle last came to, and each that it is to come to.
    pub fn waypoints(&self, vehicle: usize) -> Vec<Waypoint> {
        let (roadmap, own) = (self.roadmap(), &self.schedule.timetables[vehicle]);
        let waypoint = |at: usize| {
            let along = own.steps[..at].last().map(|step| step.along);
            let terms = self.plant.terms(own.build_after(at.saturating_sub(1)).class);
            Waypoint {
                sequence: self.drivers[vehicle].sequence + at as u64,
                stop: own.stop_after(at, roadmap),
                bends: along.into_iter().flat_map(|it| roadmap.bends(it)).map(|it| it.1).collect(),
                speed_limit: along.map_or(f64::INFINITY, |it| terms[it.index()].speed_limit),
                is_released: at <= own.released,
                is_goal: own.visit.is_some_and(|visit| visit.after == at),
            }
        };
        (0..=own.steps.len()).map(waypoint).collect()
    }

    /// A vehicle has come to the waypoint with this number. Says whether that has been released. One
    /// that it had passed already changes nothing.
    pub fn report_sequence(&mut self, vehicle: usize, sequence: u64) -> bool {
        let steps = sequence.saturating_sub(self.drivers[vehicle].sequence);
        let is_released = steps <= self.schedule.timetables[vehicle].released as u64;
        if is_released {
            self.advance_to(vehicle, steps as usize, 0.0);
        }
        is_released
    }

    /// A vehicle is at `stop`, for the first time on what is released. Says whether that is on it.
    pub fn report_stop(&mut self, vehicle: usize, stop: u32) -> bool {
        let own = &self.schedule.timetables[vehicle];
        let steps = (0..=own.released).find(|&at| own.stop_after(at, &self.plant.roadmap) == stop);
        steps.inspect(|&steps| self.advance_to(vehicle, steps, 0.0)).is_some()
    }

    /// A vehicle is at `point`. Says whether that is within `reach` of what is released. Where that
    /// passes the point more than once, the first counts, which is the safe side.
    pub fn report_point(&mut self, vehicle: usize, point: Point, reach: f64) -> bool {
        let (roadmap, own) = (self.roadmap(), &self.schedule.timetables[vehicle]);
        let mut places = vec![(line::distance(point, roadmap.point(own.origin)), 0, 0.0)];
        for (at, step) in own.steps[..own.released].iter().enumerate() {
            let (line, [first, last]) =
                (&roadmap.lane_of(step.along).line, roadmap.shares(step.along));
            let (off, share) = line.project(point);
            let progress = (share - first) / (last - first);
            let is_there = line::distance(point, roadmap.point(roadmap.end(step.along))) <= AT_NODE;
            places.push(if is_there { (off, at + 1, 0.0) } else { (off, at, progress) });
        }
        let least = places.iter().map(|place| place.0).fold(f64::INFINITY, f64::min);
        let place = places.into_iter().find(|place| place.0 <= (least + AT_NODE).min(reach));
        place.inspect(|&(_, steps, progress)| self.advance_to(vehicle, steps, progress)).is_some()
    }

    fn advance_to(&mut self, vehicle: usize, steps: usize, progress: f64) {
        (0..steps).for_each(|_| self.finish_step(vehicle));
        let own = &mut self.schedule.timetables[vehicle];
        if steps > 0 || progress > own.progress {
            (own.progress, self.drivers[vehicle].silence) = (progress, 0.0);
        }
    }
}
