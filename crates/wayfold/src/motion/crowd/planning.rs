//! Finding agents' routes, in turn, within a budget for each step.

use super::course::Course;
use super::forecast::FORESIGHT;
use super::{Agent, Crowd, Task};
use crate::geometry::Spot;
use crate::motion::{Smoothing, Track};
use crate::probe::Land;
use crate::sort::Sort;
use crate::{Error, MapKind, Query, Route, SlicedSearch, World};

/// What a route is charged besides its search steps, for snapping, lifting and checking.
const OVERHEAD: u64 = 50;
/// Agents this far apart count as touching.
pub(super) const TOUCHING: f64 = 0.1;

/// A search that has not finished.
pub(super) struct Pending {
    pub(super) agent: usize,
    search: SlicedSearch,
    /// The point that it is for.
    goal: Option<Spot>,
    /// As it was when the search began.
    world: World,
    /// Whether it keeps clear of where obstacles are going, too.
    is_wary: bool,
}

impl Crowd {
    /// Spends up to `budget` steps, serving first whoever has wanted a route for longest.
    pub(super) fn plan(&mut self, mut budget: u64) -> Result<(), Error> {
        let wants = |agent: &Agent| {
            agent
                .plans_at
                .filter(|&time| time <= self.clock && agent.is_grounded && !agent.is_on_link())
        };
        let needy =
            self.agents.iter().enumerate().filter(|(_, it)| it.course.is_some() || !it.has_arrived);
        let mut queue: Vec<(f64, usize)> =
            needy.filter_map(|(at, it)| Some((wants(it)?, at))).collect();
        queue.arrange_by(|a, b| b.0.total_cmp(&a.0).then(b.1.cmp(&a.1)));
        while budget > 0 {
            let mut pending = match self.search.take() {
                Some(pending) => pending,
                None => {
                    let Some((_, agent)) = queue.pop() else { break };
                    budget = budget.saturating_sub(OVERHEAD);
                    let Some(pending) = self.begin_search(agent)? else { continue };
                    pending
                }
            };
            let before = pending.search.work();
            let route = pending.search.advance(budget)?;
            budget = budget.saturating_sub(pending.search.work() - before);
            match route {
                Some(route) => self.accept(pending, route)?,
                None => (self.search, budget) = (Some(pending), 0),
            }
        }
        Ok(())
    }

    fn begin_search(&mut self, number: usize) -> Result<Option<Pending>, Error> {
        let agent = &mut self.agents[number];
        let (kind, mind) = (&self.kinds[agent.kind], &mut *agent.mind);
        (agent.plans_at, mind.planned_at) = (None, self.clock);
        if let (Task::Wander { within, .. }, None) = (&mind.task, &mind.goal) {
            let point =
                self.searcher.draw(&kind.world, Some(*within), &kind.filter, &mut mind.random)?;
            mind.goal = Some(point.unwrap_or(within.center).into());
        }
        let Some(goal) = mind.goal.clone() else { return Ok(None) };
        let straight = Smoothing::Rounded { turn_radius: 0.0, lane_offset: 0.0 };
        let smooth = match kind.world.map().kind() {
            MapKind::NavMesh => mind.options.smooth,
            MapKind::Grid => mind.options.smooth.or(Some(straight)),
            MapKind::Graph => None,
        };
        let (start, ignore) = match kind.land() {
            Land::Lanes(graph) => (agent.at.spot, graph.obstacles_under(agent.at.spot)),
            Land::Surface(surface) => {
                let scratch = &mut self.searcher.probe;
                (surface.unambiguous(agent.at, &kind.filter.snap, scratch), Vec::new())
            }
        };
        let partial = matches!(mind.task, Task::Chase { .. });
        let query =
            Query { smooth, ignore, partial, ..kind.filter.query(mind.up.point(start), goal) };
        // An obstacle that is still in the way after that long only creeps, or shakes.
        let has_waited = mind.waits_since.is_some_and(|time| self.clock - time >= FORESIGHT);
        let barred = agent
            .course
            .as_mut()
            .filter(|_| !has_waited && kind.world.map().kind() != MapKind::Graph);
        let foreseen = barred.and_then(|course| {
            let goal = (course.track.spot(course.track.length()), kind.margin());
            self.forecast.apply(
                &kind.world,
                &std::mem::take(&mut course.barred_by),
                goal,
                self.clock,
            )
        });
        let world = foreseen.as_ref().unwrap_or(&kind.world);
        let search = SlicedSearch::new(std::mem::take(&mut self.planner), world, &query);
        Ok(Some(Pending {
            agent: number,
            search,
            goal: mind.aim(),
            world: kind.world.clone(),
            is_wary: foreseen.is_some(),
        }))
    }

    fn accept(
        &mut self,
        Pending { agent, search, goal, world, is_wary }: Pending,
        route: Route,
    ) -> Result<(), Error> {
        self.planner = search.into_searcher();
        let (agent, interval) = (&mut self.agents[agent], self.options.replan_interval);
        let kind = &self.kinds[agent.kind];
        if agent.is_on_link() || agent.has_arrived || !agent.is_grounded {
            agent.replan(interval);
            return Ok(());
        }
        if is_wary && route.reason().is_some() {
            // The obstacle is about to fill the way, so it is best waited for.
            agent.mind.waits_since.get_or_insert(self.clock);
            agent.replan(interval);
            return Ok(());
        }
        agent.mind.reason = route.reason().cloned();
        if let Some(path) = route.path() {
            let mut course = Course::new(Track::new(path, agent.mind.up)?, agent.at.spot, &world);
            course.goal = goal.filter(|_| route.reason().is_none());
            course.is_covered = world.map().kind() == MapKind::Graph;
            agent.mind.waits_since = None;
            if !course.is_on_track {
                course.project(agent.at.spot, 2.0 * agent.at.spot.distance(course.track.spots[0]));
            }
            // A vehicle that has moved on since the search began must be on the new route's lane.
            let is_lost = world.map().kind() == MapKind::Graph
                && course.track.spot(course.progress).distance(agent.at.spot) > 0.01;
            agent.course = Some(course).filter(|_| !is_lost);
            if is_lost {
                agent.plans_at = Some(self.clock);
            }
        } else if matches!(agent.mind.task, Task::Wander { .. }) {
            agent.halt();
            (agent.mind.goal, agent.plans_at) = (None, Some(self.clock + interval));
        }
        if !world.is_same(&kind.world) {
            agent.check_course(&mut kind.probe(&mut self.searcher.probe))?;
            if agent.mind.reason.is_some()
                || agent.course.as_ref().is_some_and(|it| it.limit.is_some())
            {
                agent.replan(interval);
            }
        }
        Ok(())
    }
}

impl Agent {
    pub(super) fn begin(&mut self, task: Task, now: f64) {
        let old = std::mem::replace(&mut self.mind.task, task);
        if let (Task::Chase { distance: old, .. }, Task::Chase { distance, .. }) =
            (&old, &self.mind.task)
        {
            self.mind.met_at.take_if(|_| distance < old);
            return;
        }
        let mind = &mut *self.mind;
        mind.goal = match &mind.task {
            Task::GoTo(goal) => Some(goal.clone()),
            Task::Patrol { stops, .. } => stops.first().cloned(),
            _ => None,
        };
        self.plans_at =
            (mind.goal.is_some() || matches!(mind.task, Task::Wander { .. })).then_some(now);
        (mind.stop, mind.planned_at, self.has_arrived) = (0, f64::NEG_INFINITY, false);
        (mind.waits_since, mind.met_at) = (None, None);
        // An obstacle that is on it stays its reason, whatever the task.
        mind.reason.take_if(|_| self.is_grounded);
        match self.course.as_mut().filter(|course| course.crossing.is_some()) {
            Some(course) => course.end_after_link(),
            None => self.halt(),
        }
        self.settle_state(false);
    }
}
