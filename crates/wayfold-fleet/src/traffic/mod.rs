//! Vehicles that drive for as long as they have work, by a schedule that is mended as they go.
//!
//! A step gives out `orders`, plans for those that need it (`replanning`, `gathering`), and then moves each
//! vehicle as far as the order of passage allows (`driving`). Real vehicles are not moved, but have
//! steps released to them, and report how far they have got (`release`).

mod driver;
mod driving;
mod gathering;
mod orders;
mod parking;
mod release;
mod replanning;
mod upsets;
mod view;

pub use driver::{Activity, Duty, Event, Tally};
pub use orders::{Order, Progress, Stage};
pub use release::Waypoint;
pub use upsets::Crowded;
pub use view::LaneTally;

use driver::Driver;
use gathering::Gathering;
use orders::Orders;
use parking::Heat;

use crate::planner::Scratch;
use crate::plant::Plant;
use crate::schedule::Schedule;
use crate::{Place, Roadmap};

/// How a fleet is driven.
#[derive(Clone, Copy, Debug)]
pub struct Settings {
    /// The least metres between vehicles that queue in a lane.
    pub gap: f64,
    /// For real vehicles, which wait only at nodes: the metres to release ahead of each.
    pub release: Option<f64>,
}

/// A fleet on a roadmap. Vehicles are numbered from 0, and those after one that is removed move up.
pub struct Traffic {
    settings: Settings,
    plant: Plant,
    schedule: Schedule,
    scratch: Scratch,
    /// By vehicle.
    drivers: Vec<Driver>,
    orders: Orders,
    gathering: Gathering,
    heat: Heat,
    lane_tallies: Vec<LaneTally>,
    now: f64,
    /// Search steps that were taken beyond the budget, and are paid off by later steps.
    debt: u64,
    /// When the schedule's times were last brought in line with the vehicles.
    retimed_at: f64,
    /// How many stops there were once the lanes had been subdivided.
    regular_stops: Option<usize>,
}

impl Traffic {
    /// With no vehicles, at the time `now`. Each class needs [`set_access`](Self::set_access) before it is used.
    pub fn new(roadmap: Roadmap, settings: Settings, now: f64) -> Self {
        let (schedule, scratch, drivers, orders, gathering, heat, lane_tallies) =
            Default::default();
        Self {
            settings,
            plant: Plant::new(roadmap, true),
            schedule,
            scratch,
            drivers,
            orders,
            gathering,
            heat,
            lane_tallies,
            now,
            debt: 0,
            retimed_at: now,
            regular_stops: None,
        }
    }

    /// Starts afresh on another roadmap. Classes and links must then be given again, every vehicle
    /// [`put`](Self::put) in turn, and every open order [moved](Self::move_order).
    pub fn replace_roadmap(&mut self, roadmap: Roadmap) {
        let new = Self::new(roadmap, self.settings, self.now);
        let old = std::mem::replace(self, new);
        (self.drivers, self.orders) = (old.drivers, old.orders);
    }

    /// The roadmap, with the stops that have been added to it.
    pub fn roadmap(&self) -> &Roadmap {
        &self.plant.roadmap
    }

    /// Whether so many stops have been made for single places that a fresh roadmap would pay.
    pub fn is_cluttered(&self) -> bool {
        self.regular_stops.is_some_and(|regular| self.roadmap().stop_count() > 2 * regular + 5000)
    }

    /// The stop at `place`, which is made if there is none. Real vehicles get the nearest node.
    pub fn stop_at(&mut self, place: Place) -> u32 {
        if let (Place::Lane(lane, share), Some(_)) = (place, self.settings.release) {
            return self.roadmap().nearest_stop(lane, share).0;
        }
        let (stop, split) = self.plant.stop_at(place);
        split.inspect(|split| self.schedule.follow_split(&self.plant.roadmap, split));
        stop
    }

    /// The stop nearest to `place` that there is already.
    pub fn stop_near(&mut self, place: Place) -> u32 {
        self.subdivide();
        match place {
            Place::Lane(lane, share) => self.roadmap().nearest_stop(lane, share).0,
            _ => self.stop_at(place),
        }
    }

    /// Adds a lift or the like, as the next lane.
    pub fn add_link(&mut self, ends: [Place; 2]) {
        let ends = ends.map(|end| self.stop_at(end));
        self.plant.note_change();
        self.plant.roadmap.add_lane(ends, &[], true);
    }

    /// Moves time on. Searches take about `budget` steps; what one takes beyond that is made up later.
    pub fn step(&mut self, seconds: f64, budget: u64) {
        self.subdivide();
        self.part_tangles();
        self.plan(budget);
        self.lane_tallies.resize(self.roadmap().lane_count(), LaneTally::default());
        for vehicle in 0..self.drivers.len() {
            self.drive(vehicle, seconds);
        }
        self.now += seconds;
    }

    /// It is put off until the vehicles are known, since the largest sets the spacing.
    fn subdivide(&mut self) {
        if self.regular_stops.is_some()
            || self.drivers.is_empty()
            || self.settings.release.is_some()
        {
            return;
        }
        let radius = self.schedule.timetables.iter().map(|it| it.build.radius).fold(0.0, f64::max);
        self.plant.roadmap.subdivide(2.0 * radius + self.settings.gap);
        self.plant.note_change();
        self.regular_stops = Some(self.roadmap().stop_count());
    }
}
