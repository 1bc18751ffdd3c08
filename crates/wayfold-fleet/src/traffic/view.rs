//! What callers can read of a fleet.

use super::{Activity, Duty, Event, Tally, Traffic};
use crate::roadmap::{Room, line};
use crate::{Build, Heading, Point, Trouble, Work};

/// How a lane has been used.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct LaneTally {
    /// How often a vehicle has left it at either end.
    pub passes: u64,
    /// The seconds that vehicles have waited on it, or to enter it.
    pub waited: f64,
}

impl Traffic {
    /// Where a vehicle is.
    pub fn position(&self, vehicle: usize) -> Point {
        let (roadmap, own) = (self.roadmap(), &self.schedule.timetables[vehicle]);
        match own.steps[..own.released].first() {
            Some(step) => roadmap
                .lane_of(step.along)
                .line
                .point(roadmap.share_after(step.along, own.progress)),
            None => roadmap.point(own.origin),
        }
    }

    /// The way that it faces: that of its lane `look_ahead` metres on, or at the next stop if that is nearer.
    pub fn heading(&self, vehicle: usize, look_ahead: f64) -> Heading {
        let (roadmap, own) = (self.roadmap(), &self.schedule.timetables[vehicle]);
        let Some(step) = own.steps[..own.released].first() else { return own.heading };
        let further = (own.progress + look_ahead.max(0.01) / roadmap.length(step.along)).min(1.0);
        let there =
            roadmap.lane_of(step.along).line.point(roadmap.share_after(step.along, further));
        let here = self.position(vehicle);
        let length = line::distance(here, [there[0], there[1], here[2]]);
        if length > 1e-6 {
            [0, 1].map(|axis| (there[axis] - here[axis]) / length)
        } else {
            roadmap.headings(step.along)[1]
        }
    }

    /// The points that it is still to pass.
    pub fn route(&self, vehicle: usize) -> impl Iterator<Item = Point> {
        let (roadmap, own) = (self.roadmap(), &self.schedule.timetables[vehicle]);
        own.steps.iter().enumerate().flat_map(move |(at, step)| {
            let bends = roadmap
                .bends(step.along)
                .into_iter()
                .filter(move |it| at > 0 || it.0 > own.progress);
            bends.map(|bend| bend.1).chain([roadmap.point(roadmap.end(step.along))])
        })
    }

    /// It changes whenever the vehicle's [`route`](Self::route) does.
    pub fn revision(&self, vehicle: usize) -> (u64, usize) {
        let own = &self.schedule.timetables[vehicle];
        let bends = own.steps.first().into_iter().flat_map(|step| self.roadmap().bends(step.along));
        (own.revision, bends.filter(|bend| bend.0 > own.progress).count())
    }

    /// Where the link that it is on lets out.
    pub fn link_exit(&self, vehicle: usize) -> Option<Point> {
        let (roadmap, own) = (self.roadmap(), &self.schedule.timetables[vehicle]);
        own.link(roadmap).map(|_| roadmap.point(own.stop_after(1, roadmap)))
    }

    /// Whether any step has been released to it.
    pub fn is_under_way(&self, vehicle: usize) -> bool {
        self.schedule.timetables[vehicle].released > 0
    }

    /// Whether it has steps or an order to do, or is about to be sent home.
    pub fn is_busy(&self, vehicle: usize) -> bool {
        let driver = &self.drivers[vehicle];
        let is_going_home = matches!(driver.duty, Duty::Home(_))
            && !driver.has_failed
            && self.target(vehicle).is_some();
        let has_job = driver.job.is_some() && (driver.duty == Duty::Free || driver.is_handling());
        !self.schedule.timetables[vehicle].steps.is_empty() || has_job || is_going_home
    }

    /// Whether it has the load of an order.
    pub fn is_loaded(&self, vehicle: usize) -> bool {
        self.drivers[vehicle].is_loaded()
    }

    /// What it did in the last step.
    pub fn activity(&self, vehicle: usize) -> Activity {
        self.drivers[vehicle].activity
    }

    /// Why it has no route, if that will not pass by itself.
    pub fn trouble(&self, vehicle: usize) -> Option<&Trouble> {
        self.drivers[vehicle].trouble.as_ref()
    }

    /// The stop at which its timetable ends, and that of its goal.
    pub fn trip(&self, vehicle: usize) -> Option<[u32; 2]> {
        Some([
            self.schedule.timetables[vehicle].rest(self.roadmap()),
            self.target(vehicle)?.stop()?,
        ])
    }

    /// What has happened to it since this was last called.
    pub fn take_events(&mut self, vehicle: usize) -> Vec<Event> {
        std::mem::take(&mut self.drivers[vehicle].events)
    }

    /// How it has spent its time.
    pub fn tally(&self, vehicle: usize) -> Tally {
        self.drivers[vehicle].tally
    }

    /// By lane.
    pub fn lane_tallies(&self) -> &[LaneTally] {
        &self.lane_tallies
    }

    /// The first stop on a vehicle's best way to `goal` that is within `distance` of that. It is never
    /// so near as to be in the way of a vehicle there.
    pub fn approach(&mut self, vehicle: usize, goal: u32, distance: f64) -> u32 {
        let own = &self.schedule.timetables[vehicle];
        let build = Build { speed: own.build.speed.max(f64::EPSILON), ..own.build };
        let distances = self.plant.distances(&build, goal, &mut Work::unlimited());
        let (roadmap, mut stop) = (self.roadmap(), own.stop_after(own.released, self.roadmap()));
        if distances.from(stop).is_infinite() {
            return goal;
        }
        let way = self.plant.best_way(&build, stop, &distances);
        let mut left: f64 = way.iter().map(|&along| roadmap.length(along)).sum();
        for along in way {
            let mut near = roadmap.stops_near(Room::of_stop(roadmap.end(along))).iter();
            let is_taken = distance > 0.0 && near.any(|it| it.room == Room::of_stop(goal));
            if left <= distance || is_taken {
                break;
            }
            (stop, left) = (roadmap.end(along), left - roadmap.length(along));
        }
        stop
    }
}
