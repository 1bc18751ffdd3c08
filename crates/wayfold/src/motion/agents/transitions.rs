//! How an agent goes from one state to the next: it begins a task, is blocked, crosses a link, arrives.

use super::agent::{Agent, Cold};
use super::body::Stance;
use super::corridor::{Corridor, LegEnd};
use super::locomotion::Mover;
use super::state::AgentState;
use super::task::Task;
use crate::geometry::Spot;
use crate::model::goal;
use crate::motion::event::MotionEvent;
use crate::probe::Probe;
use crate::{Error, Filter, Goal, Link, Place};

/// Two whose places are in each other's way, as in a dead end, must not push each other out for ever.
const MOST_RETURNS: u8 = 3;
/// Those are counted afresh when its last route is this many seconds old.
const SETTLED: f64 = 60.0;

impl Agent {
    /// Takes up a task. One that only moves a quarry or a threat keeps its route.
    pub(crate) fn begin(&mut self, new: Task, now: f64, mover: &mut dyn Mover) {
        let Cold { task, .. } = &mut *self.cold;
        let old = std::mem::replace(&mut task.current, new);
        if old.goes_on_as(&task.current) {
            if let (Task::Chase { distance: old, .. }, Task::Chase { distance, .. }) =
                (&old, &task.current)
            {
                task.met_at.take_if(|_| distance < old);
            }
            return;
        }
        let last = match &task.current {
            Task::GoTo(goal) => Some(goal),
            Task::Visit { stops, .. } | Task::Along(stops) => stops.last(),
            _ => None,
        };
        task.gathering = last.map(|it| goal::key(&[Goal::At(it.clone())]));
        (task.region, task.returns) = (None, 0);
        if let Task::GoToAny { goals, .. } = &task.current {
            task.goals_key = goal::key(goals);
        }
        self.go_on_from(0, now, mover);
    }

    /// Starts its task afresh, at the stop with this index if it has stops.
    pub(crate) fn go_on_from(&mut self, stop: usize, now: f64, mover: &mut dyn Mover) {
        match self.corridor.as_mut().filter(|it| it.is_on_link()) {
            Some(corridor) => corridor.end_after_link(),
            None => self.halt(mover),
        }
        let Cold { task, request, .. } = &mut *self.cold;
        request.goal = match &task.current {
            Task::GoTo(goal) => Some(goal.clone()),
            other => other.stops().get(stop).cloned(),
        };
        let wants_route = request.goal.is_some()
            || matches!(task.current, Task::Wander { .. } | Task::GoToAny { .. });
        (self.replans_at, self.has_arrived) = (wants_route.then_some(now), false);
        (task.next_stop, task.met_at) = (stop, None);
        (request.planned_at, request.waits_since) = (f64::NEG_INFINITY, None);
        request.is_alone = false;
        // An obstacle that is on it stays its reason, whatever the task.
        request.reason.take_if(|_| self.body.is_on_map);
        self.update_state(false);
    }

    /// Goes on with the task of `old`, whose place it takes.
    pub(super) fn take_over(&mut self, old: Self, now: f64, mover: &mut dyn Mover) {
        if self.options().heading.is_none() {
            self.body.heading = old.body.heading;
        }
        let (stop, old) = (old.next_stop(), old.cold.task);
        self.begin(if self.is_player() { Task::Idle } else { old.current }, now, mover);
        self.go_on_from(stop, now, mover);
        self.cold.task.random = old.random;
    }

    /// Asks for a new route as soon as it may have one.
    pub(crate) fn replan(&mut self, interval: f64) {
        let has_goal = self.cold.request.goal.is_some()
            || (matches!(self.task(), Task::GoToAny { .. }) && !self.has_arrived);
        if has_goal && self.replans_at.is_none() {
            self.replans_at = Some(self.cold.request.planned_at + interval);
        }
    }

    /// Takes the stops that its corridor has passed off those that are still to come.
    pub(super) fn count_stops_passed(&mut self) {
        let passed = self.corridor.as_mut().map_or(0, Corridor::take_stops_passed);
        self.cold.task.next_stop += passed;
    }

    /// If it is on a patrol, it gives up the stop that it has no way to, and tries the next at `time`.
    pub(super) fn skip_stop(&mut self, time: f64, mover: &mut dyn Mover) {
        let Cold { task, request, .. } = &mut *self.cold;
        let Task::Patrol { stops, .. } = &task.current else { return };
        task.next_stop = (task.next_stop + 1) % stops.len();
        (request.goal, self.replans_at) = (Some(stops[task.next_stop].clone()), Some(time));
        self.halt(mover);
    }

    /// Drops its route where it stands.
    pub(crate) fn halt(&mut self, mover: &mut dyn Mover) {
        self.count_stops_passed();
        self.corridor = None;
        self.set_holdup(None);
        mover.halt(self.body.at.spot);
    }

    /// The world has moved it, so it may no longer be with its quarry.
    pub(crate) fn forget_meeting(&mut self) {
        self.cold.task.met_at = None;
    }

    /// Sets out again if it had arrived, and is now too far from its goal for that to hold.
    pub(super) fn return_to_goal(&mut self, filter: &Filter, now: f64, mover: &mut dyn Mover) {
        let Task::GoTo(Place::Point(goal)) = *self.task() else { return };
        let away = self.cold.up.spot(goal).plan.distance(self.body.at.spot.plan);
        if self.has_arrived && away > filter.snap.aside {
            self.begin(self.task().clone(), now, mover);
        }
    }

    /// Others have pushed it away from where it arrived, so it has not arrived any more, and finds a route back.
    pub(crate) fn set_out_again(&mut self, now: f64, mover: &mut dyn Mover) {
        let is_within = self.region().is_some_and(|it| it.covers(self.body.at.spot));
        let Cold { task, request, .. } = &mut *self.cold;
        if now - request.planned_at > SETTLED {
            task.returns = 0;
        }
        if !is_within && !task.current.is_moving() && task.returns < MOST_RETURNS {
            task.returns += 1;
            self.go_on_from(self.task().stops().len().saturating_sub(1), now, mover);
        }
    }

    /// Whether it is on its way back to where it had arrived.
    pub(crate) fn is_returning(&self) -> bool {
        self.cold.task.returns > 0
    }

    /// Finds how far its corridor is open.
    pub(crate) fn check_corridor(
        &mut self,
        probe: &mut Probe,
        mover: &mut dyn Mover,
    ) -> Result<(), Error> {
        let Some(corridor) = &mut self.corridor else { return Ok(()) };
        let ahead = Vec::from_iter(corridor.ahead().map(|(_, spot)| spot));
        let was_blocked = corridor.is_blocked();
        corridor.close_at(mover.find_obstruction(&ahead, probe)?, probe.world, self.body.radius);
        if was_blocked && !corridor.is_blocked() && self.body.is_on_map {
            (self.cold.request.reason, self.replans_at) = (None, None);
        }
        Ok(())
    }

    /// It is at the end of its leg, and arrives if that is the last. Says whether there is a link to enter.
    pub(crate) fn end_leg(&mut self, now: f64, mover: &mut dyn Mover) -> bool {
        match self.corridor.as_mut().and_then(|it| it.end_leg()) {
            Some(LegEnd::Link) => return true,
            Some(LegEnd::Abandoned) => self.halt(mover),
            Some(LegEnd::Goal(reached)) => {
                self.halt(mover);
                self.arrive(reached, now);
            }
            None => {}
        }
        false
    }

    /// Enters the link at the end of its leg, which the world now has as `link`.
    pub(crate) fn enter_link(&mut self, link: Option<&Link>) {
        let Some(corridor) = &mut self.corridor else { return };
        self.events.extend(corridor.link().map(|leg| MotionEvent::LinkEntered(leg.id.clone())));
        corridor.enter_link(self.body.at.spot, link);
    }

    /// Goes on along its link for `seconds` of a step of `whole`, and says whether it has come off it. It stays on for as
    /// long as `is_taken` says that the exit is.
    pub(crate) fn cross(
        &mut self,
        [seconds, whole]: [f64; 2],
        is_taken: impl FnOnce(Spot) -> bool,
    ) -> bool {
        let (speed, before) = (self.options().pace.speed, self.body.at.spot.plan);
        let Some(corridor) = &mut self.corridor else { return false };
        let is_instant = corridor.crossing_mut().is_some_and(|it| it.is_instant());
        let left = corridor.cross((&mut self.body, speed), seconds, is_taken);
        if !is_instant {
            self.body.velocity =
                self.body.velocity + (self.body.at.spot.plan - before) * (1.0 / whole);
        }
        let has_left = left.is_some();
        self.events.extend(left.map(MotionEvent::LinkLeft));
        has_left
    }

    /// Whether it is on a link that the game is playing.
    pub(crate) fn is_played(&mut self) -> bool {
        self.corridor.as_mut().and_then(Corridor::crossing_mut).is_some_and(|it| it.is_manual)
    }

    /// The game has played its link.
    pub(crate) fn finish_link(&mut self) {
        self.corridor.iter_mut().filter_map(Corridor::crossing_mut).for_each(|it| it.finish());
    }

    pub(super) fn arrive(&mut self, reached: Option<Spot>, now: f64) {
        let Cold { task, request, .. } = &mut *self.cold;
        let (stops, stop) = (task.current.stops(), task.next_stop);
        let mut go_on = |pause: f64| {
            task.next_stop = (stop + 1) % stops.len();
            (Some(stops[task.next_stop].clone()), Some(now + pause))
        };
        (request.goal, self.replans_at) = match task.current {
            _ if request.reason.is_some() => return,
            Task::Idle | Task::Flee { .. } => return,
            Task::Chase { .. } | Task::Follow { .. } => return task.met_at = reached,
            Task::Wander { pause, .. } => (None, Some(now + pause)),
            Task::Along(_) if stop + 1 < stops.len() => go_on(0.0),
            Task::Patrol { pause, .. } | Task::Visit { pause, .. }
                if stop + 1 < stops.len() || matches!(task.current, Task::Patrol { .. }) =>
            {
                self.events.push(MotionEvent::Stop(stop));
                go_on(pause)
            }
            _ => {
                self.events.push(MotionEvent::Arrived);
                self.has_arrived = true;
                if let Task::GoToAny { leaves: true, .. } = task.current {
                    self.body.stance = Stance::Away;
                }
                (None, None)
            }
        };
    }

    /// It had arrived when it was saved, so there is no news of that.
    pub(crate) fn resume_arrived(&mut self, now: f64) {
        self.arrive(None, now);
        self.events.clear();
        self.update_state(false);
    }

    /// Works out its state, once it has moved or stood for a step.
    #[inline]
    pub(crate) fn update_state(&mut self, is_moving: bool) {
        self.state = if self.is_on_link() {
            AgentState::OnLink
        } else if self.has_arrived && self.body.is_on_map {
            AgentState::Arrived
        } else if is_moving && !self.is_held_up() && self.is_going_somewhere() {
            AgentState::Moving
        } else if self.failure().is_some() {
            AgentState::Blocked
        } else if *self.task() == Task::Idle {
            AgentState::Idle
        } else {
            AgentState::Waiting
        };
    }

    /// Whether it moves of its own accord, and not only to make way.
    #[inline]
    fn is_going_somewhere(&self) -> bool {
        self.corridor.is_some() || self.is_player() || matches!(self.task(), Task::Follow { .. })
    }
}
