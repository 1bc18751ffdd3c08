//! How an agent goes from one state to the next: it begins a task, is blocked, crosses a link, arrives.

use super::agent::{Agent, Cold};
use super::corridor::LegEnd;
use super::filters::FilteredWorld;
use super::locomotion::Mover;
use super::state::AgentState;
use super::task::Task;
use crate::geometry::Spot;
use crate::motion::event::MotionEvent;
use crate::probe::Probe;
use crate::{Error, Filter, Place, Searcher};

impl Agent {
    /// Takes up a task. A chase that follows a chase keeps its route.
    pub(crate) fn begin(&mut self, new: Task, now: f64, mover: &mut dyn Mover) {
        let Cold { task, request, .. } = &mut *self.cold;
        let old = std::mem::replace(&mut task.current, new);
        if let (Task::Chase { distance: old, .. }, Task::Chase { distance, .. }) =
            (&old, &task.current)
        {
            task.met_at.take_if(|_| distance < old);
            return;
        }
        request.goal = match &task.current {
            Task::GoTo(goal) => Some(goal.clone()),
            Task::Patrol { stops, .. } => stops.first().cloned(),
            _ => None,
        };
        let wants_route = request.goal.is_some() || matches!(task.current, Task::Wander { .. });
        (self.replans_at, self.has_arrived) = (wants_route.then_some(now), false);
        (task.next_stop, task.met_at) = (0, None);
        (request.planned_at, request.waits_since) = (f64::NEG_INFINITY, None);
        // An obstacle that is on it stays its reason, whatever the task.
        request.reason.take_if(|_| self.body.is_on_map);
        match self.corridor.as_mut().filter(|it| it.is_on_link()) {
            Some(corridor) => corridor.end_after_link(),
            None => self.halt(mover),
        }
        self.update_state(false);
    }

    /// Goes on with the task of `old`, whose place it takes.
    pub(super) fn take_over(&mut self, old: Self, now: f64, mover: &mut dyn Mover) {
        if self.options().heading.is_none() {
            self.body.heading = old.body.heading;
        }
        let old = old.cold.task;
        self.begin(old.current, now, mover);
        let Cold { task, request, .. } = &mut *self.cold;
        if let Task::Patrol { stops, .. } = &task.current {
            (request.goal, task.next_stop) = (stops.get(old.next_stop).cloned(), old.next_stop);
        }
        task.random = old.random;
    }

    /// Asks for a new route as soon as it may have one.
    pub(crate) fn replan(&mut self, interval: f64) {
        if self.cold.request.goal.is_some() && self.replans_at.is_none() {
            self.replans_at = Some(self.cold.request.planned_at + interval);
        }
    }

    /// The goal to find a route to now. A wanderer that has none draws one.
    pub(crate) fn take_goal(
        &mut self,
        filtered: &FilteredWorld,
        searcher: &mut Searcher,
        now: f64,
    ) -> Result<Option<Place>, Error> {
        let Cold { task, request, .. } = &mut *self.cold;
        (self.replans_at, request.planned_at) = (None, now);
        if let (Task::Wander { within, .. }, None) = (&task.current, &request.goal) {
            let point = searcher.draw(
                &filtered.world,
                Some(*within),
                &filtered.filter,
                &mut task.random,
            )?;
            request.goal = Some(point.unwrap_or(within.center).into());
        }
        Ok(request.goal.clone())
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
        self.corridor = None;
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

    /// It is at the end of its leg: arrives, or enters the link there.
    pub(crate) fn end_leg(&mut self, now: f64, mover: &mut dyn Mover) {
        match self.corridor.as_mut().and_then(|it| it.end_leg()) {
            Some(LegEnd::Link(id)) => self.events.push(MotionEvent::LinkEntered(id)),
            Some(LegEnd::Abandoned) => self.halt(mover),
            Some(LegEnd::Goal(reached)) => {
                self.halt(mover);
                self.arrive(reached, now);
            }
            None => {}
        }
    }

    /// Goes on along its link, and says whether it has come off it. It stays on for as long as
    /// `is_taken` says that the exit is.
    pub(crate) fn cross(&mut self, seconds: f64, is_taken: impl FnOnce(Spot) -> bool) -> bool {
        let left =
            self.corridor.as_mut().and_then(|it| it.cross(&mut self.body, seconds, is_taken));
        let has_left = left.is_some();
        self.events.extend(left.map(MotionEvent::LinkLeft));
        has_left
    }

    pub(super) fn arrive(&mut self, reached: Option<Spot>, now: f64) {
        let Cold { task, request, .. } = &mut *self.cold;
        match &task.current {
            _ if request.reason.is_some() => {}
            Task::Patrol { stops, pause } => {
                self.events.push(MotionEvent::Stop(task.next_stop));
                task.next_stop = (task.next_stop + 1) % stops.len();
                request.goal = Some(stops[task.next_stop].clone());
                self.replans_at = Some(now + pause);
            }
            Task::Wander { pause, .. } => {
                (request.goal, self.replans_at) = (None, Some(now + pause))
            }
            Task::GoTo(_) => {
                self.events.push(MotionEvent::Arrived);
                (self.has_arrived, request.goal, self.replans_at) = (true, None, None);
            }
            Task::Chase { .. } => task.met_at = reached,
            Task::Idle => {}
        }
    }

    /// Works out its state, once it has moved or stood for a step.
    #[inline]
    pub(crate) fn update_state(&mut self, is_moving: bool) {
        self.state = if self.is_on_link() {
            AgentState::OnLink
        } else if self.has_arrived && self.body.is_on_map {
            AgentState::Arrived
        } else if is_moving && self.corridor.is_some() {
            AgentState::Moving
        } else if self.reason().is_some() {
            AgentState::Blocked
        } else if *self.task() == Task::Idle {
            AgentState::Idle
        } else {
            AgentState::Waiting
        };
    }
}
