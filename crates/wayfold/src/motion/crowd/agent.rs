//! One member of a crowd: what it is doing, and what callers can read of that.

use super::course::Course;
use super::{AgentOptions, Task};
use crate::geometry::{Spot, Vec2};
use crate::motion::{MotionEvent, Pace, Pose};
use crate::probe::Footing;
use crate::random::Random;
use crate::{Place, Point, Reason, Up};

/// What an [`Agent`] is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum AgentState {
    /// It has no task.
    Idle,
    /// It is on its way.
    Moving,
    /// It stands for now: for a route, behind an obstacle or another agent, or in a pause.
    Waiting,
    /// It is between the ends of a link.
    OnLink,
    /// It is at its goal, or as near to its quarry as it was asked to be.
    Arrived,
    /// It cannot go on, and has a [`reason`](Agent::reason). It tries again when the world changes.
    Blocked,
}

impl AgentState {
    /// The state as front ends spell it, such as `on_link`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Idle => "idle",
            Self::Moving => "moving",
            Self::Waiting => "waiting",
            Self::OnLink => "on_link",
            Self::Arrived => "arrived",
            Self::Blocked => "blocked",
        }
    }
}

/// One member of a [`Crowd`](super::Crowd).
#[derive(Debug)]
pub struct Agent {
    pub(super) at: Footing,
    /// False while an obstacle that it could not step out of is on it, or the map has no place for it.
    pub(super) is_grounded: bool,
    pub(super) velocity: Vec2,
    pub(super) heading: Vec2,
    pub(super) state: AgentState,
    pub(super) kind: usize,
    pub(super) course: Option<Course>,
    /// Where it stands when it has no course, and goes back to after stepping aside.
    pub(super) home: Spot,
    pub(super) has_arrived: bool,
    pub(super) patience: Patience,
    /// Copies of the two options that each step reads.
    pub(super) radius: f64,
    pub(super) pace: Pace,
    /// The time from which it wants a new route.
    pub(super) plans_at: Option<f64>,
    pub(super) events: Vec<MotionEvent>,
    pub(super) mind: Box<Mind>,
}

/// What is needed only now and then, kept apart so that a step of a large crowd reads less memory.
#[derive(Debug)]
pub(super) struct Mind {
    pub(super) id: String,
    pub(super) options: AgentOptions,
    pub(super) up: Up,
    pub(super) task: Task,
    /// The stop of a patrol that is next.
    pub(super) stop: usize,
    /// Where it is going.
    pub(super) goal: Option<Place>,
    pub(super) planned_at: f64,
    /// When it first found no way round where a moving obstacle is going.
    pub(super) waits_since: Option<f64>,
    /// Where its quarry was when it came as near as it had to, or could.
    pub(super) met_at: Option<Spot>,
    pub(super) reason: Option<Reason>,
    pub(super) random: Random,
}

impl Mind {
    /// Its goal, if that is a point.
    pub(super) fn aim(&self) -> Option<Spot> {
        if let Some(Place::Point(point)) = self.goal { Some(self.up.spot(point)) } else { None }
    }
}

/// How long an agent has been held up by others.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Patience {
    /// Seconds of getting nowhere, less those of getting on.
    pub(super) lost: f64,
    /// When it ran out. Whoever has waited longest has the right of way.
    pub(super) ended_at: Option<f64>,
    /// The seconds since then, or since it last got any further.
    pub(super) fruitless: f64,
}

impl Agent {
    /// Its id.
    pub fn id(&self) -> &str {
        &self.mind.id
    }

    /// Where it is, and the way that it faces.
    pub fn pose(&self) -> Pose {
        Pose::new(self.mind.up, self.at.spot, self.heading)
    }

    /// Its level velocity in the last step, in metres a second.
    pub fn velocity(&self) -> Point {
        self.mind.up.point(Spot { plan: self.velocity, height: 0.0 })
    }

    /// What it is doing.
    pub fn state(&self) -> AgentState {
        self.state
    }

    /// Why it cannot reach its goal, if it cannot. It may still be moving, as far as it can get.
    pub fn reason(&self) -> Option<&Reason> {
        self.mind.reason.as_ref()
    }

    /// What happened to it in the last step.
    pub fn events(&self) -> &[MotionEvent] {
        &self.events
    }

    /// Its task.
    pub fn task(&self) -> &Task {
        &self.mind.task
    }

    /// Its settings.
    pub fn options(&self) -> &AgentOptions {
        &self.mind.options
    }

    /// What is left of its route, from where it is. Empty if it has none.
    pub fn route(&self) -> Vec<Point> {
        let ahead = self.course.iter().flat_map(|course| {
            let passed = course.track.line_at(course.progress);
            [self.at.spot].into_iter().chain(course.track.spots[passed + 1..].iter().copied())
        });
        ahead.map(|spot| self.mind.up.point(spot)).collect()
    }

    pub(super) fn is_on_link(&self) -> bool {
        self.course.as_ref().is_some_and(|course| course.crossing.is_some())
    }

    /// Asks for a new route as soon as it may have one.
    pub(super) fn replan(&mut self, interval: f64) {
        if self.mind.goal.is_some() && self.plans_at.is_none() {
            self.plans_at = Some(self.mind.planned_at + interval);
        }
    }

    /// Ends its course where it stands.
    pub(super) fn halt(&mut self) {
        (self.course, self.home, self.patience) = (None, self.at.spot, Patience::default());
    }

    /// It is at the end of its course.
    pub(super) fn arrive(&mut self, now: f64) {
        let reached = self.course.as_ref().and_then(|course| course.goal);
        self.halt();
        let mind = &mut *self.mind;
        match &mind.task {
            _ if mind.reason.is_some() => {}
            Task::Patrol { stops, pause } => {
                self.events.push(MotionEvent::Stop(mind.stop));
                mind.stop = (mind.stop + 1) % stops.len();
                (mind.goal, self.plans_at) = (Some(stops[mind.stop].clone()), Some(now + pause));
            }
            Task::Wander { pause, .. } => (mind.goal, self.plans_at) = (None, Some(now + pause)),
            Task::GoTo(_) => {
                self.events.push(MotionEvent::Arrived);
                (self.has_arrived, mind.goal, self.plans_at) = (true, None, None);
            }
            Task::Chase { .. } => mind.met_at = reached,
            Task::Idle => {}
        }
    }

    /// Works out its state, once it has moved at `velocity` or not at all.
    pub(super) fn settle_state(&mut self, is_moving: bool) {
        self.state = if self.is_on_link() {
            AgentState::OnLink
        } else if self.has_arrived && self.is_grounded {
            AgentState::Arrived
        } else if is_moving && self.course.is_some() {
            AgentState::Moving
        } else if self.mind.reason.is_some() {
            AgentState::Blocked
        } else if self.mind.task == Task::Idle {
            AgentState::Idle
        } else {
            AgentState::Waiting
        };
    }
}
