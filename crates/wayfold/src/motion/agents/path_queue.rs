//! Finding agents' routes, in turn, within a budget for each step.

use super::agent::Agent;
use super::errand::Errand;
use super::forecast::{Forecast, HORIZON};
use super::jams::Jams;
use super::locomotion::Departure;
use super::options::CrowdOptions;
use super::roster::{Member, Roster};
use super::shared_search::SharedSearches;
use super::spare::SpareSearcher;
use super::task::Task;
use crate::base::sort::Sort;
use crate::geometry::Spot;
use crate::searcher::Sliced;
use crate::{Error, Route, SlicedSearch, World};

/// What a route is charged besides its search steps, for snapping, lifting and checking.
pub(super) const OVERHEAD: u64 = 50;
/// Ways round jams get at most one in this many steps of the budget.
const SHARE_OF_DETOURS: u64 = 4;

#[derive(Default)]
pub(crate) struct PathQueue {
    /// The search that has not finished.
    pending: Option<(PathRequest, Sliced<Route>)>,
    /// The pending search has it, if there is one.
    searcher: SpareSearcher,
    forecast: Forecast,
    shared: SharedSearches,
    jams: Jams,
}

/// What a search is for.
struct PathRequest {
    agent: usize,
    errand: Errand,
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
        self.jams.cancel(number);
    }

    /// A search that has not finished keeps its own.
    pub(crate) fn free_scratch(&mut self) {
        (self.searcher, self.shared.searcher, self.jams.searcher) = Default::default();
    }

    pub(crate) fn cancel_all(&mut self) {
        (self.pending, self.shared, self.jams) = Default::default();
    }

    /// This agent has gone, and those after it have moved up.
    pub(crate) fn remove(&mut self, number: usize) {
        self.cancel(number);
        if let Some((request, _)) = &mut self.pending {
            request.agent -= usize::from(request.agent > number);
        }
        self.shared.remove(number);
        self.jams.remove(number);
    }

    pub(crate) fn note_edits(&mut self, before: &World, after: &World, now: f64) {
        self.forecast.note(before, after, now);
    }

    /// Spends up to `budget` steps, serving first whoever has wanted a route for longest. If many with one goal are
    /// left waiting, they share a search. If nobody is, the rest goes to ways round jams.
    pub(crate) fn update(
        &mut self,
        roster: &mut Roster,
        budget: u64,
        options: &CrowdOptions,
        now: f64,
    ) -> Result<(), Error> {
        let (mut queue, mut left, interval) =
            (waiting(&roster.agents, now), budget, options.replan_interval);
        while left > 0 {
            let (request, mut search) = match self.pending.take() {
                Some(pending) => pending,
                None => {
                    let Some((_, number)) = queue.pop() else { break };
                    let pending = self.begin(roster, number, now)?;
                    let goals =
                        pending.as_ref().map_or(0, |it| it.0.errand.query.other_goals.len());
                    left = left.saturating_sub(OVERHEAD + goals as u64);
                    let Some(pending) = pending else { continue };
                    pending
                }
            };
            if !search.spend(&mut left) {
                self.pending = Some((request, search));
            } else if let Some((searcher, route)) = search.finish() {
                self.searcher.put(searcher);
                request.answer(roster, &route?, interval, now)?;
            }
        }
        // The one whose search is under way waits like the rest, and may be served with them.
        let searching = self.pending.as_ref().map(|it| it.0.agent);
        let searching =
            searching.filter(|&it| !queue.is_empty() && roster.agents[it].replans_at.is_none());
        if let Some(number) = searching {
            roster.agents[number].replans_at = Some(now);
            queue.push((now, number));
        }
        self.shared.update(roster, queue.iter().map(|it| it.1), budget, interval, now)?;
        if searching
            .is_some_and(|it| roster.agents[it].replans_at.take_if(|time| *time == now).is_none())
        {
            self.pending = None;
        }
        if options.avoid_jams {
            self.jams.update(roster, left.min(budget.div_ceil(SHARE_OF_DETOURS)), interval, now)?;
        }
        Ok(())
    }

    fn begin(
        &mut self,
        roster: &mut Roster,
        number: usize,
        now: f64,
    ) -> Result<Option<(PathRequest, Sliced<Route>)>, Error> {
        self.jams.cancel(number);
        let Member { agent, mover, filtered, searcher } = roster.member(number);
        let Some(mut errand) = agent.take_errand(filtered, searcher, now)? else { return Ok(None) };
        // An obstacle that is still in the way after that long only creeps, or shakes.
        let has_waited = agent.cold.request.waits_since.is_some_and(|time| now - time >= HORIZON);

        let Departure { start, smooth } = mover.depart(agent, filtered, &mut searcher.probe);
        (errand.query.from, errand.query.smooth) = (agent.cold.up.point(start).into(), smooth);
        let corridor = agent.corridor.as_mut().filter(|_| !has_waited);
        let predicted = corridor.and_then(|it| {
            let end = (it.track.spot(it.track.length()), filtered.margin);
            self.forecast.apply(&filtered.world, &it.take_blockers(), end, now)
        });
        let world = predicted.as_ref().unwrap_or(&filtered.world);
        let search = SlicedSearch::new(self.searcher.take(), world, &errand.query);
        let request = PathRequest {
            agent: number,
            errand,
            goal: agent.goal_spot(),
            world: filtered.world.clone(),
            uses_forecast: predicted.is_some(),
        };
        Ok(Some((request, search.0)))
    }
}

impl Agent {
    /// The time since which it has wanted a route, if it can use one `now`.
    #[inline]
    pub(super) fn due_since(&self, now: f64) -> Option<f64> {
        let is_done = self.has_arrived && self.corridor.is_none();
        self.replans_at.filter(|&time| time <= now && self.can_move() && !is_done)
    }
}

/// Since when each agent that is due a route has been, and its number. The first to serve is last.
fn waiting(agents: &[Agent], now: f64) -> Vec<(f64, usize)> {
    let due = agents.iter().enumerate().filter_map(|(at, it)| Some((it.due_since(now)?, at)));
    let mut queue = Vec::from_iter(due);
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
            let is_complete = route.reason().is_none();
            let (choice, goal) = (self.errand.choice(path), self.goal.filter(|_| is_complete));
            let corridor = agent.corridor_along(path, (choice, goal), &self.world)?;
            agent.adopt(corridor, choice, mover);
        } else if matches!(agent.task(), Task::Wander { .. }) {
            agent.halt(mover);
            (agent.cold.request.goal, agent.replans_at) = (None, Some(now + interval));
        } else {
            agent.skip_stop(now + interval, mover);
        }
        agent.catch_up((&self.world, interval), &mut filtered.probe(&mut searcher.probe), mover)
    }
}
