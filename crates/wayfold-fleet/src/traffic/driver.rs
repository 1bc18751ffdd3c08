//! What one vehicle has been told to do, and how that is going.

use super::orders::{Job, Stage};
use crate::Trouble;
use crate::planner::Target;

/// A hold of more seconds than this is planned round, as if the vehicle had broken down.
const LONG_HOLD: f64 = 20.0;

/// What a vehicle is to do.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Duty {
    /// Serve orders.
    #[default]
    Free,
    /// Stand by for the next duty.
    Wait,
    /// Go to a stop. From then on it is at `Home` there.
    Go(u32),
    /// Stay at a stop, and go back to it after making way.
    Home(u32),
    /// Spend some seconds at a stop, and then `Wait`.
    Call(u32, f64),
}

/// Something that happened to a vehicle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    /// It reached the stop of its duty.
    Arrived,
    /// It has the load of the order with this number.
    PickedUp(usize),
    /// It has set that down.
    Delivered(usize),
    /// It entered the link that has this number among the lanes.
    LinkEntered(u32),
    /// It left that.
    LinkLeft(u32),
}

/// What a vehicle did in the last step.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Activity {
    /// It had nothing to do.
    #[default]
    Idle,
    /// It drove or turned.
    Driving,
    /// It stood for another vehicle, or for want of a route.
    Waiting,
    /// It loaded, unloaded or paused.
    Dwelling,
    /// It was held.
    Held,
}

/// How a vehicle has spent its time.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Tally {
    /// By [`Activity`].
    pub seconds: [f64; 5],
    /// The seconds in which it had an order.
    pub on_orders: f64,
    /// How far it has driven.
    pub metres: f64,
    /// How many orders it has delivered.
    pub deliveries: u64,
}

#[derive(Default)]
pub(super) struct Driver {
    pub(super) duty: Duty,
    pub(super) job: Option<Job>,
    /// Its class without the load of an order, and with one.
    pub(super) classes: [u32; 2],
    /// The seconds that are left of each.
    pub(super) hold: f64,
    pub(super) dwell: f64,
    /// A real vehicle: the seconds since it was last known to get further along what is released.
    pub(super) silence: f64,
    /// When it is next planned for, and the seconds before that.
    pub(super) due_at: f64,
    pub(super) interval: f64,
    /// The lanes have changed, so its route may no longer be the cheapest.
    pub(super) is_outdated: bool,
    /// The last search for its route found none.
    pub(super) has_failed: bool,
    /// Its steps may lead to a goal that it no longer has.
    pub(super) is_astray: bool,
    /// How often it has had others moved so as to get home.
    pub(super) returns: u32,
    pub(super) trouble: Option<Trouble>,
    pub(super) events: Vec<Event>,
    pub(super) activity: Activity,
    pub(super) tally: Tally,
    /// The lane of the last step that it did.
    pub(super) lane: Option<u32>,
    /// How many steps it has done.
    pub(super) sequence: u64,
}

impl Driver {
    /// Where it is to go, if it is of `class` and would otherwise end at `rest`.
    pub(super) fn target(&self, class: u32, rest: u32) -> Option<Target> {
        match self.duty {
            Duty::Go(stop) => Some(Target::Stay(stop)),
            Duty::Home(stop) => (stop != rest).then_some(Target::Stay(stop)),
            Duty::Call(stop, dwell) => Some(Target::Call { stop, dwell, class }),
            Duty::Wait => None,
            Duty::Free => self.job.and_then(|Job { stops, dwell, stage, .. }| match stage {
                Stage::Fetching => {
                    Some(Target::Call { stop: stops[0], dwell, class: self.classes[1] })
                }
                Stage::Loading | Stage::Carrying => {
                    Some(Target::Call { stop: stops[1], dwell, class: self.classes[0] })
                }
                _ => None,
            }),
        }
    }

    pub(super) fn is_loaded(&self) -> bool {
        self.job.is_some_and(|job| matches!(job.stage, Stage::Loading | Stage::Carrying))
    }

    pub(super) fn class(&self) -> u32 {
        self.classes[usize::from(self.is_loaded())]
    }

    pub(super) fn is_handling(&self) -> bool {
        self.job.is_some_and(|job| matches!(job.stage, Stage::Loading | Stage::Unloading))
    }

    pub(super) fn is_held_long(&self) -> bool {
        self.hold > LONG_HOLD
    }

    /// Has it planned for as soon as can be.
    pub(super) fn wake(&mut self, now: f64) {
        (self.due_at, self.interval) = (self.due_at.min(now), 0.0);
    }
}
