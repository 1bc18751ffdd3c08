//! What is known of one agent however it moves, and what callers can read of that.

use super::body::Body;
use super::corridor::Corridor;
use super::options::AgentOptions;
use super::state::AgentState;
use super::task::Task;
use crate::base::random::Random;
use crate::contract::SurfacePoint;
use crate::geometry::{Spot, Vec2};
use crate::motion::event::MotionEvent;
use crate::motion::pace::Pace;
use crate::motion::track::Pose;
use crate::{Place, Point, Reason, Up};

/// One member of a [`Crowd`](crate::Crowd).
#[derive(Debug)]
pub struct Agent {
    pub(crate) body: Body,
    pub(crate) corridor: Option<Corridor>,
    /// The number of its filter among the crowd's.
    pub(crate) filter: usize,
    pub(super) state: AgentState,
    pub(super) has_arrived: bool,
    /// The time from which it wants a new route.
    pub(super) replans_at: Option<f64>,
    pub(super) events: Vec<MotionEvent>,
    pub(super) cold: Box<Cold>,
}

/// What is needed only now and then, kept apart so that a step of a large crowd reads less memory.
#[derive(Debug)]
pub(super) struct Cold {
    id: String,
    options: AgentOptions,
    pub(super) up: Up,
    pub(super) task: TaskState,
    pub(super) request: MoveRequest,
    #[cfg(feature = "graph")]
    pub(super) itinerary: Option<Box<super::itinerary::Itinerary>>,
}

/// A task, and how far it has got.
#[derive(Debug)]
pub(super) struct TaskState {
    pub(super) current: Task,
    /// The stop of a patrol that is next.
    pub(super) next_stop: usize,
    /// Where its quarry was when it came as near as it had to, or could.
    pub(super) met_at: Option<Spot>,
    /// For the goals of a wander.
    pub(super) random: Random,
}

/// Where the task sends the agent now, and how the search for a route there has fared.
#[derive(Debug, Default)]
pub(super) struct MoveRequest {
    pub(super) goal: Option<Place>,
    pub(super) planned_at: f64,
    /// When it first found no way round where a moving obstacle is going.
    pub(super) waits_since: Option<f64>,
    pub(super) reason: Option<Reason>,
}

impl Agent {
    /// Its id.
    pub fn id(&self) -> &str {
        &self.cold.id
    }

    /// Where it is, and the way that it faces.
    pub fn pose(&self) -> Pose {
        Pose::new(self.cold.up, self.body.at.spot, self.body.heading)
    }

    /// Its level velocity in the last step, in metres a second.
    pub fn velocity(&self) -> Point {
        self.cold.up.point(Spot { plan: self.body.velocity, height: 0.0 })
    }

    /// What it is doing.
    pub fn state(&self) -> AgentState {
        self.state
    }

    /// Why it cannot reach its goal, if it cannot. It may still be moving, as far as it can get.
    pub fn reason(&self) -> Option<&Reason> {
        self.cold.request.reason.as_ref()
    }

    /// What happened to it in the last step.
    pub fn events(&self) -> &[MotionEvent] {
        &self.events
    }

    /// Its task.
    pub fn task(&self) -> &Task {
        &self.cold.task.current
    }

    /// Its settings.
    pub fn options(&self) -> &AgentOptions {
        &self.cold.options
    }

    /// What is left of its route, from where it is. Empty if it has none.
    pub fn route(&self) -> Vec<Point> {
        #[cfg(feature = "graph")]
        if let Some(itinerary) = self.cold.itinerary.as_ref().filter(|it| !it.ahead.is_empty()) {
            let spots = [&self.body.at.spot].into_iter().chain(&itinerary.ahead);
            return spots.map(|&spot| self.cold.up.point(spot)).collect();
        }
        let ahead = self.corridor.iter().flat_map(|Corridor { track, progress, .. }| {
            let rest = &track.spots[track.line_at(*progress) + 1..];
            [self.body.at.spot].into_iter().chain(rest.iter().copied())
        });
        ahead.map(|spot| self.cold.up.point(spot)).collect()
    }
}

impl Agent {
    /// An idle one.
    pub(super) fn new(
        id: &str,
        options: AgentOptions,
        filter: usize,
        (at, heading): (SurfacePoint, Vec2),
        up: Up,
        random: Random,
    ) -> Self {
        let (radius, pace) = (options.body_radius(), options.pace);
        let task = TaskState { current: Task::Idle, next_stop: 0, met_at: None, random };
        let request = MoveRequest::default();
        Self {
            body: Body { at, is_on_map: true, velocity: Vec2::default(), heading, radius, pace },
            corridor: None,
            filter,
            state: AgentState::Idle,
            has_arrived: false,
            replans_at: None,
            events: Vec::new(),
            cold: Box::new(Cold {
                id: id.to_owned(),
                options,
                up,
                task,
                request,
                #[cfg(feature = "graph")]
                itinerary: None,
            }),
        }
    }

    pub(crate) fn set_pace(&mut self, pace: Pace) {
        (self.body.pace, self.cold.options.pace) = (pace, pace);
    }

    pub(crate) fn reason_mut(&mut self) -> &mut Option<Reason> {
        &mut self.cold.request.reason
    }

    pub(crate) fn has_arrived(&self) -> bool {
        self.has_arrived
    }

    #[inline]
    pub(crate) fn is_on_link(&self) -> bool {
        self.corridor.as_ref().is_some_and(Corridor::is_on_link)
    }

    /// Whether it stands on the map, and so can be given a route and go along it.
    #[inline]
    pub(crate) fn can_move(&self) -> bool {
        self.body.is_on_map && !self.is_on_link()
    }

    pub(crate) fn is_corridor_blocked(&self) -> bool {
        self.corridor.as_ref().is_some_and(Corridor::is_blocked)
    }

    /// Whether an edit to the world might let it get further than it now can.
    pub(super) fn falls_short(&self) -> bool {
        self.reason().is_some() || self.is_corridor_blocked()
    }

    /// Its goal, if that is a point.
    pub(super) fn goal_spot(&self) -> Option<Spot> {
        let Some(Place::Point(point)) = self.cold.request.goal else { return None };
        Some(self.cold.up.spot(point))
    }

    /// Where it will come off the link that it is on.
    pub(crate) fn link_exit(&self) -> Option<Spot> {
        #[cfg(feature = "graph")]
        if let Some(itinerary) = &self.cold.itinerary {
            return itinerary.link_exit;
        }
        let crossing = self.corridor.as_ref().filter(|it| it.is_on_link());
        crossing?.ahead().next().map(|(_, exit)| exit)
    }
}
