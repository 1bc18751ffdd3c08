//! What a vehicle has in place of a corridor, since its fleet finds its routes and moves it.

use super::agent::Agent;
use super::state::AgentState;
use super::task::Task;
use crate::geometry::Spot;
use crate::motion::event::MotionEvent;
use crate::{Point, Reason};

/// What a vehicle did in the last step.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Activity {
    /// It had nothing to do.
    #[default]
    Idle,
    /// It drove or turned, with no order on board.
    Driving,
    /// It drove or turned with one.
    Carrying,
    /// It stood for another vehicle, or for want of a route.
    Waiting,
    /// It loaded, unloaded or paused.
    Dwelling,
    /// It was [held](crate::Crowd::hold_agent).
    Held,
}

/// A node on a real vehicle's route. See [`CrowdOptions::release`](crate::CrowdOptions::release).
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Waypoint {
    /// It rises by one with each node that the vehicle comes to. Once released, it never names another.
    pub sequence: u64,
    /// The node's id.
    pub node: String,
    /// Where that is.
    pub position: Point,
    /// The points that the lane to it passes, if that is curved.
    pub bends: Vec<Point>,
    /// That of the lane to it, in metres a second.
    pub speed_limit: Option<f64>,
    /// Whether the vehicle may drive there.
    pub is_released: bool,
    /// Whether it is the goal of the vehicle's task, or an end of its order.
    pub is_goal: bool,
}

#[derive(Debug, Default)]
pub(crate) struct Itinerary {
    /// The points that it is still to pass.
    pub(crate) ahead: Vec<Spot>,
    pub(crate) waypoints: Vec<Waypoint>,
    pub(crate) link_exit: Option<Spot>,
    pub(crate) activity: Activity,
    pub(crate) order: Option<String>,
}

impl Agent {
    /// What a vehicle did in the last step. `None` for a walker.
    pub fn activity(&self) -> Option<Activity> {
        self.cold.itinerary.as_ref().map(|it| it.activity)
    }

    /// The id of the order that a vehicle is fetching or carrying.
    pub fn order(&self) -> Option<&str> {
        self.cold.itinerary.as_ref()?.order.as_deref()
    }

    /// A real vehicle's route, from the node that it last came to. The released ones come first: they are
    /// VDA 5050's base, and the rest its horizon.
    pub fn waypoints(&self) -> &[Waypoint] {
        self.cold.itinerary.as_ref().map_or(&[], |it| &it.waypoints)
    }

    pub(crate) fn itinerary_mut(&mut self) -> &mut Itinerary {
        self.cold.itinerary.get_or_insert_default()
    }

    /// Whether it has a new goal to be taken. A pause before that is the fleet's to keep.
    pub(crate) fn has_new_goal(&self, now: f64) -> bool {
        let is_due = |time| time <= now || !self.task().is_moving();
        self.replans_at.is_some_and(is_due) && self.body.is_on_map && !self.has_arrived
    }

    /// Its fleet has brought it to its goal.
    pub(crate) fn reach_goal(&mut self, now: f64) {
        self.cold.request.reason = None;
        self.arrive(self.goal_spot(), now);
    }

    /// It cannot get to its goal, for `reason`. A wanderer looks for another.
    pub(crate) fn fail(&mut self, reason: Option<Reason>, now: f64) {
        if matches!(self.task(), Task::Wander { .. }) && reason.is_some() {
            (self.cold.request.goal, self.replans_at) = (None, Some(now));
        }
        self.cold.request.reason = reason;
    }

    pub(crate) fn note(&mut self, event: MotionEvent) {
        self.events.push(event);
    }

    pub(crate) fn set_state(&mut self, state: AgentState) {
        self.state = state;
    }
}
