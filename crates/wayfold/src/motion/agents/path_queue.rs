//! Finding agents' routes, in turn, within a budget for each step.

use super::agent::Agent;
use super::corridor::Corridor;
use super::forecast::{Forecast, HORIZON};
use super::locomotion::Departure;
use super::roster::{Member, Roster};
use super::task::Task;
use crate::base::sort::Sort;
use crate::geometry::Spot;
use crate::motion::track::Track;
use crate::{Error, Query, Route, Searcher, SlicedSearch, World};

/// What a route is charged besides its search steps, for snapping, lifting and checking.
const OVERHEAD: u64 = 50;

#[derive(Default)]
pub(crate) struct PathQueue {
    /// The search that has not finished.
    pending: Option<(PathRequest, SlicedSearch)>,
    /// The pending search has it, if there is one.
    searcher: Searcher,
    forecast: Forecast,
}

/// What a search is for.
struct PathRequest {
    agent: usize,
    /// Its goal, if that is a point.
    goal: Option<Spot>,
    /// As it was when the search began.
    world: World,
    /// Whether it keeps clear of where obstacles are going, too.
    uses_forecast: bool,
}

impl PathQueue {
    /// Drops the search for this agent, if there is one.
    pub(crate) fn cancel(&mut self, number: usize) {
        self.pending.take_if(|(request, _)| request.agent == number);
    }

    pub(crate) fn cancel_all(&mut self) {
        self.pending = None;
    }

    /// This agent has gone, and those after it have moved up.
    pub(crate) fn remove(&mut self, number: usize) {
        self.cancel(number);
        if let Some((request, _)) = &mut self.pending {
            request.agent -= usize::from(request.agent > number);
        }
    }

    pub(crate) fn note_edits(&mut self, before: &World, after: &World, now: f64) {
        self.forecast.note(before, after, now);
    }

    /// Spends up to `budget` steps, serving first whoever has wanted a route for longest.
    pub(crate) fn update(
        &mut self,
        roster: &mut Roster,
        mut budget: u64,
        replan_interval: f64,
        now: f64,
    ) -> Result<(), Error> {
        let mut queue = waiting(&roster.agents, now);
        while budget > 0 {
            let (request, mut search) = match self.pending.take() {
                Some(pending) => pending,
                None => {
                    let Some((_, number)) = queue.pop() else { break };
                    budget = budget.saturating_sub(OVERHEAD);
                    let Some(pending) = self.begin(roster, number, now)? else { continue };
                    pending
                }
            };
            let before = search.work();
            let route = search.advance_repeatably(budget)?;
            budget = budget.saturating_sub(search.work() - before);
            match route {
                Some(route) => {
                    self.searcher = search.into_searcher();
                    request.answer(roster, &route, replan_interval, now)?;
                }
                None => (self.pending, budget) = (Some((request, search)), 0),
            }
        }
        Ok(())
    }

    fn begin(
        &mut self,
        roster: &mut Roster,
        number: usize,
        now: f64,
    ) -> Result<Option<(PathRequest, SlicedSearch)>, Error> {
        let Member { agent, mover, filtered, searcher } = roster.member(number);
        let Some(goal) = agent.take_goal(filtered, searcher, now)? else { return Ok(None) };
        // An obstacle that is still in the way after that long only creeps, or shakes.
        let has_waited = agent.cold.request.waits_since.is_some_and(|time| now - time >= HORIZON);

        let Departure { start, smooth } = mover.depart(agent, filtered, &mut searcher.probe);
        let (start, partial) =
            (agent.cold.up.point(start), matches!(agent.task(), Task::Chase { .. }));
        let query = Query { smooth, partial, ..filtered.filter.query(start, goal) };
        let corridor = agent.corridor.as_mut().filter(|_| !has_waited);
        let predicted = corridor.and_then(|it| {
            let end = (it.track.spot(it.track.length()), filtered.margin);
            self.forecast.apply(&filtered.world, &it.take_blockers(), end, now)
        });
        let world = predicted.as_ref().unwrap_or(&filtered.world);
        let search = SlicedSearch::new(std::mem::take(&mut self.searcher), world, &query);
        let request = PathRequest {
            agent: number,
            goal: agent.goal_spot(),
            world: filtered.world.clone(),
            uses_forecast: predicted.is_some(),
        };
        Ok(Some((request, search)))
    }
}

/// Since when each agent that is due a route has been, and its number. The first to serve is last.
fn waiting(agents: &[Agent], now: f64) -> Vec<(f64, usize)> {
    let due = |agent: &Agent| {
        let is_done = agent.has_arrived && agent.corridor.is_none();
        agent.replans_at.filter(|&time| time <= now && agent.can_move() && !is_done)
    };
    let mut queue =
        Vec::from_iter(agents.iter().enumerate().filter_map(|(at, it)| Some((due(it)?, at))));
    queue.arrange_by(|a, b| b.0.total_cmp(&a.0).then(b.1.cmp(&a.1)));
    queue
}

impl PathRequest {
    /// Gives the agent its route, if it can still use that.
    fn answer(
        self,
        roster: &mut Roster,
        route: &Route,
        interval: f64,
        now: f64,
    ) -> Result<(), Error> {
        let Member { agent, mover, filtered, searcher } = roster.member(self.agent);
        if !agent.can_move() || agent.has_arrived {
            agent.replan(interval);
            return Ok(());
        }
        if self.uses_forecast && route.reason().is_some() {
            // The obstacle is about to fill the way, so it is best waited for.
            agent.cold.request.waits_since.get_or_insert(now);
            agent.replan(interval);
            return Ok(());
        }
        agent.cold.request.reason = route.reason().cloned();
        if let Some(path) = route.path() {
            let (from, goal) = (agent.body.at.spot, self.goal.filter(|_| route.reason().is_none()));
            let corridor = Corridor::new(Track::new(path, agent.cold.up)?, from, goal, &self.world);
            agent.cold.request.waits_since = None;
            mover.adopt(&corridor, from);
            agent.corridor = Some(corridor);
        } else if matches!(agent.task(), Task::Wander { .. }) {
            agent.halt(mover);
            (agent.cold.request.goal, agent.replans_at) = (None, Some(now + interval));
        } else {
            agent.skip_stop(now + interval, mover);
        }
        if !self.world.is_same(&filtered.world) {
            agent.check_corridor(&mut filtered.probe(&mut searcher.probe), mover)?;
            if agent.falls_short() {
                agent.replan(interval);
            }
        }
        Ok(())
    }
}
