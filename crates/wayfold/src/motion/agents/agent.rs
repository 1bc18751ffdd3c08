//! What is known of one agent however it moves, and what callers can read of that.

use std::sync::Arc;

use super::body::{Body, Stance};
use super::corridor::Corridor;
use super::options::AgentOptions;
use super::state::AgentState;
use super::task::Task;
use crate::base::random::Random;
use crate::contract::SurfacePoint;
use crate::geometry::{Prism, Spot, Vec2};
use crate::model::track::Pose;
use crate::motion::event::MotionEvent;
use crate::motion::pace::Pace;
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
    /// Whether it has a `holdup`.
    is_held_up: bool,
    /// A fingerprint of what it showed after the last step, and whether that was new.
    shown: (u64, bool),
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
    /// Why others keep it from getting on.
    holdup: Option<Reason>,
    #[cfg(feature = "graph")]
    pub(super) itinerary: Option<Box<super::itinerary::Itinerary>>,
}

/// A task, and how far it has got.
#[derive(Debug)]
pub(super) struct TaskState {
    pub(super) current: Task,
    /// Which of its stops is next.
    pub(super) next_stop: usize,
    /// The same for equal lists of goals.
    pub(super) goals_key: u64,
    /// The same for all who are to end at one goal, and so gather there.
    pub(super) gathering: Option<u64>,
    /// That goal, if it is a region.
    pub(super) region: Option<Arc<Prism>>,
    /// Where its quarry was when it came as near as it had to, or could.
    pub(super) met_at: Option<Spot>,
    /// How often it has set out again, after others had pushed it from where it arrived.
    pub(super) returns: u8,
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
    /// A shared search had no route for it, so it waits for its own, which will say why.
    pub(super) is_alone: bool,
    /// The time before which it looks for no way round a jam.
    pub(super) reconsiders_at: f64,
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

    /// Why it cannot reach its goal, or is getting no nearer. It may still be moving, as far as it can get.
    pub fn reason(&self) -> Option<&Reason> {
        self.failure().or(self.cold.holdup.as_ref())
    }

    /// Whether the last step had an event for it, or left it with another pose, velocity, state or kind of reason than
    /// the step before did. So it has if it is new. Steps of no time do not count as the one before.
    pub fn has_changed(&self) -> bool {
        self.shown.1
    }

    /// What happened to it in the last step.
    pub fn events(&self) -> &[MotionEvent] {
        &self.events
    }

    /// Its task.
    pub fn task(&self) -> &Task {
        &self.cold.task.current
    }

    /// Which of its task's [`stops`](Task::stops) is next.
    pub fn next_stop(&self) -> usize {
        self.cold.task.next_stop + self.corridor.as_ref().map_or(0, Corridor::stops_passed)
    }

    /// Where it stands, or where it will come off the link that it is on. It can be put there again.
    pub fn footing(&self) -> Point {
        self.cold.up.point(self.next_stand())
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
        let (radius, AgentOptions { pace, priority, .. }) =
            (options.body_radius(), options.clone());
        let (current, next_stop, goals_key, gathering, region, met_at, returns, request, velocity) =
            Default::default();
        let task =
            TaskState { current, next_stop, goals_key, gathering, region, met_at, returns, random };
        let stance = options.stance();
        Self {
            body: Body {
                at,
                is_on_map: true,
                keeps_side: 0.0,
                velocity,
                heading,
                radius,
                priority,
                stance,
                pace,
            },
            corridor: None,
            filter,
            state: AgentState::Idle,
            has_arrived: false,
            replans_at: None,
            events: Vec::new(),
            is_held_up: false,
            shown: (0, true),
            cold: Box::new(Cold {
                id: id.to_owned(),
                options,
                up,
                task,
                request,
                holdup: None,
                #[cfg(feature = "graph")]
                itinerary: None,
            }),
        }
    }

    pub(crate) fn set_pace(&mut self, pace: Pace) {
        (self.body.pace, self.cold.options.pace) = (pace, pace);
    }

    /// Why it has no route to its goal.
    pub(crate) fn failure(&self) -> Option<&Reason> {
        self.cold.request.reason.as_ref()
    }

    #[inline]
    pub(crate) fn is_held_up(&self) -> bool {
        self.is_held_up
    }

    pub(crate) fn set_holdup(&mut self, reason: Option<Reason>) {
        (self.is_held_up, self.cold.holdup) = (reason.is_some(), reason);
    }

    /// Works out whether it [has changed](Self::has_changed). With `accumulates`, an earlier change still counts.
    #[inline]
    pub(super) fn note_changes(&mut self, accumulates: bool) {
        let Body { at: SurfacePoint { spot, .. }, velocity, heading, .. } = self.body;
        let numbers = [spot.plan, velocity, heading].into_iter().flat_map(|it| [it.x, it.y]);
        let reason = if self.state == AgentState::Blocked { self.failure() } else { None };
        let words = [self.state as u64, self.is_held_up.into()].into_iter();
        let words = words.chain(reason.iter().flat_map(|it| it.code().bytes()).map(u64::from));
        let print = words
            .chain(numbers.chain([spot.height]).map(f64::to_bits))
            .fold(1, |sum: u64, it| (sum ^ it).wrapping_mul(0x9E37_79B9_7F4A_7C15).rotate_left(29));
        let is_new = print != self.shown.0 || !self.events.is_empty();
        self.shown = (print, is_new || (accumulates && self.shown.1));
    }

    /// The same for all who are to end at one goal.
    pub(crate) fn gathering(&self) -> Option<u64> {
        self.cold.task.gathering
    }

    /// The region that it is bound for, or has come to.
    pub(crate) fn region(&self) -> Option<&Prism> {
        self.cold.task.region.as_deref()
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

    #[inline]
    pub(crate) fn is_player(&self) -> bool {
        self.body.stance == Stance::Player
    }

    /// Whether it needs no floor, as the game moves it or it has left.
    #[inline]
    pub(crate) fn is_aloof(&self) -> bool {
        matches!(self.body.stance, Stance::Player | Stance::Away)
    }

    /// Whether it stands on the map, and so can be given a route and go along it.
    #[inline]
    pub(crate) fn can_move(&self) -> bool {
        self.body.is_on_map && !self.is_on_link() && !self.is_aloof()
    }

    pub(crate) fn is_corridor_blocked(&self) -> bool {
        self.corridor.as_ref().is_some_and(Corridor::is_blocked)
    }

    /// Whether an edit to the world might let it get further than it now can.
    pub(super) fn falls_short(&self) -> bool {
        self.failure().is_some() || self.is_corridor_blocked()
    }

    /// Its goal, if that is a point.
    pub(super) fn goal_spot(&self) -> Option<Spot> {
        let Some(Place::Point(point)) = self.cold.request.goal else { return None };
        Some(self.cold.up.spot(point))
    }

    /// Where it stands, or where it will come off its link.
    pub(crate) fn next_stand(&self) -> Spot {
        self.link_exit().unwrap_or(self.body.at.spot)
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
