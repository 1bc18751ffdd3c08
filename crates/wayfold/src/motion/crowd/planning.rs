//! Finding agents' routes, in turn, within a budget for each step.

use super::course::Course;
use super::{Agent, Crowd, Quarry, Task};
use crate::geometry::Spot;
use crate::motion::{MotionEvent, Smoothing, Track};
use crate::probe::Land;
use crate::sort::Sort;
use crate::{Error, MapKind, Place, Query, Route, SlicedSearch, World};

/// What a route is charged besides its search steps, for snapping, lifting and checking.
const OVERHEAD: u64 = 50;
/// A chaser replans when its quarry has moved this share of the way between them.
const STALE: f64 = 0.1;
/// Agents this far apart count as touching.
pub(super) const TOUCHING: f64 = 0.1;

/// A search that has not finished.
pub(super) struct Pending {
    pub(super) agent: usize,
    search: SlicedSearch,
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
        let barred = agent.course.as_mut().filter(|_| kind.world.map().kind() != MapKind::Graph);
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
            world: kind.world.clone(),
            is_wary: foreseen.is_some(),
        }))
    }

    fn accept(
        &mut self,
        Pending { agent, search, world, is_wary }: Pending,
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
            agent.replan(interval);
            return Ok(());
        }
        agent.mind.reason = route.reason().cloned();
        if let Some(path) = route.path() {
            let mut course = Course::new(Track::new(path, agent.mind.up)?, agent.at.spot);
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

    /// Points each chaser at where its quarry now is.
    pub(super) fn aim_chasers(&mut self) {
        if !std::mem::take(&mut self.has_chasers) {
            return;
        }
        for at in 0..self.agents.len() {
            let Task::Chase { quarry, distance } = &self.agents[at].mind.task else { continue };
            self.has_chasers = true;
            let (distance, up) = (*distance, self.world.map().up());
            let quarry = match quarry {
                Quarry::Point(point) => Some((up.spot(*point), 0.0)),
                Quarry::Agent(id) => {
                    self.agent(id).map(|it| (it.at.spot, it.radius + self.options.gap))
                }
            };
            let agent = &mut self.agents[at];
            match quarry {
                _ if agent.is_on_link() => {}
                Some((spot, radius)) => {
                    let near = distance.max(radius + agent.radius + TOUCHING);
                    agent.chase(spot, near, self.options.replan_interval);
                }
                None => agent.begin(Task::Idle, self.clock),
            }
        }
    }
}

impl Agent {
    pub(super) fn begin(&mut self, task: Task, now: f64) {
        let is_same_chase =
            matches!((&task, &self.mind.task), (Task::Chase { .. }, Task::Chase { .. }));
        self.mind.task = task;
        if is_same_chase {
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
        (mind.stop, mind.reason, mind.planned_at, self.has_arrived) =
            (0, None, f64::NEG_INFINITY, false);
        match self.course.as_mut().filter(|course| course.crossing.is_some()) {
            Some(course) => course.end_after_link(),
            None => self.halt(),
        }
        self.settle_state(false);
    }

    fn chase(&mut self, quarry: Spot, near: f64, interval: f64) {
        let (up, away) = (self.mind.up, quarry.distance(self.at.spot));
        let aimed_at = if let Some(Place::Point(point)) = self.mind.goal {
            Some(up.spot(point))
        } else {
            None
        };
        // Near in a straight line is not near if a wall is between.
        let is_in_reach = self.has_arrived
            || self.course.as_ref().is_some_and(|it| it.track.length() - it.progress <= 2.0 * near);
        // Once there, it lets the quarry get a little way off, or it would start and stop each step.
        let is_near = is_in_reach && away <= near + if self.has_arrived { TOUCHING } else { 0.0 };
        if is_near && !self.has_arrived {
            self.events.push(MotionEvent::Arrived);
            self.halt();
            (self.mind.goal, self.plans_at, self.mind.reason) = (None, None, None);
        } else if !is_near {
            let is_stale =
                aimed_at.is_none_or(|aim| aim.distance(quarry) > TOUCHING.max(STALE * away));
            if is_stale
                || self.plans_at.is_some()
                || (self.course.is_none() && self.mind.reason.is_none())
            {
                self.mind.goal = Some(up.point(quarry).into());
                self.replan(interval);
            }
        }
        self.has_arrived = is_near;
    }
}
