//! Sending walkers round a jam, when that is quicker than its queue.
//!
//! Where walkers are held up, the narrowest place ahead is taken for a [`Bottleneck`]. All whose routes go through it form
//! its queue, whether they are there yet or not. Those who would wait longest look for a route with it closed, and take that
//! if it is quicker, its own queues included. Each that does leaves one queue and joins another at once, so a second door
//! gets its share and no more.

use super::agent::Agent;
use super::bottleneck::{Bottleneck, FORESIGHT, Passage};
use super::corridor::Corridor;
use super::errand::Errand;
use super::locomotion::Departure;
use super::path_queue::OVERHEAD;
use super::roster::{Member, Roster};
use super::spare::SpareSearcher;
use super::task::Task;
use crate::base::sort::Sort;
use crate::geometry::tolerance::GRAZE;
use crate::kinds::MapView;
use crate::searcher::Sliced;
use crate::{Error, Route, SlicedSearch, World};

/// The seconds between two counts of the queues.
const SURVEY_INTERVAL: f64 = 1.0;
/// A walker that has got no further for so many seconds is held up, by something within so many metres.
const HELD: f64 = 1.0;
const RANGE: f64 = 15.0;
/// One survey looks ahead of at most this many such walkers.
const MOST_LOOKS: usize = 4;
const MOST_BOTTLENECKS: usize = 32;
/// One is forgotten when it has held nobody up for this many seconds.
const MEMORY: f64 = 20.0;
/// Those within so many metres of one are trying to get by. If none has for so many seconds, it is at a standstill.
const FRONT: f64 = 3.0;
const STANDSTILL: f64 = 2.0;
/// Another way must save this many seconds, and a walker looks for one at most this often.
const LEAST_SAVING: f64 = 2.0;
const PATIENCE: f64 = 4.0;
/// The most bottlenecks that one search avoids.
const MOST_CLOSED: usize = 3;
/// What measuring the widths along a route, or closing a passage, is charged.
const STEPS_A_LOOK: u64 = 500;

#[derive(Default)]
pub(super) struct Jams {
    bottlenecks: Vec<Bottleneck>,
    surveys: usize,
    surveyed_at: f64,
    /// Those who may look for another way, and the passages that each is to avoid. The next is last.
    candidates: Vec<(usize, Vec<Passage>)>,
    pending: Option<(Detour, Sliced<Route>)>,
    /// The pending search has it, if there is one.
    pub(super) searcher: SpareSearcher,
    /// The last world that passages were closed in, those, and the result.
    closed: Option<(World, Vec<Passage>, World)>,
}

/// What a search is for.
struct Detour {
    agent: usize,
    errand: Errand,
    closed: Vec<Passage>,
    /// As it was when the search began, with those open.
    world: World,
}

impl Jams {
    pub(super) fn cancel(&mut self, number: usize) {
        self.pending.take_if(|it| it.0.agent == number);
    }

    /// This agent has gone, and those after it have moved up.
    pub(super) fn remove(&mut self, gone: usize) {
        self.candidates.retain(|it| it.0 != gone);
        let pending = self.pending.iter_mut().map(|it| &mut it.0.agent);
        for number in self.candidates.iter_mut().map(|it| &mut it.0).chain(pending) {
            *number -= usize::from(*number > gone);
        }
    }

    pub(super) fn update(
        &mut self,
        roster: &mut Roster,
        mut budget: u64,
        interval: f64,
        now: f64,
    ) -> Result<(), Error> {
        if now - self.surveyed_at >= SURVEY_INTERVAL {
            (self.surveyed_at, self.surveys) = (now, self.surveys + 1);
            self.bottlenecks.retain(|it| now - it.busy_at <= MEMORY);
            self.find_bottlenecks(roster, now);
            self.count_queues(roster, now);
        }
        while budget > 0 {
            if self.pending.is_none() {
                let Some((number, closed)) = self.candidates.pop() else { break };
                self.pending = self.begin(roster, number, closed, &mut budget, now)?;
            }
            if let Some((detour, search)) = self.pending.take_if(|it| it.1.spend(&mut budget))
                && let Some((searcher, route)) = search.finish()
            {
                self.searcher.put(searcher);
                self.weigh(roster, detour, &route?, &mut budget, (interval, now))?;
            }
        }
        Ok(())
    }

    fn find_bottlenecks(&mut self, roster: &mut Roster, now: f64) {
        let count = roster.agents.len();
        let mut held = Vec::from_iter(
            (0..count).filter(|&at| roster.agent_mut(at).1.seconds_in_vain() >= HELD),
        );
        // Those that lead to nothing must not be the only ones ever tried.
        let turn = (self.surveys * MOST_LOOKS * 31) % held.len().max(1);
        held.rotate_left(turn);
        let mut looks = 0;
        for number in held {
            let Member { agent, filtered, searcher, .. } = roster.member(number);
            let Some(corridor) = open_corridor(agent) else { continue };
            if looks == MOST_LOOKS || self.bottlenecks.len() >= MOST_BOTTLENECKS {
                break;
            } else if self
                .bottlenecks
                .iter()
                .all(|it| it.passage.distance_along(corridor, RANGE).is_none())
            {
                looks += 1;
                let mut probe = filtered.probe(&mut searcher.probe);
                self.bottlenecks.extend(Bottleneck::on(corridor, RANGE, agent, &mut probe, now));
            }
        }
    }

    /// Also lists the candidates.
    fn count_queues(&mut self, roster: &mut Roster, now: f64) {
        let mut delayed = Vec::new();
        for (at, bottleneck) in self.bottlenecks.iter_mut().enumerate() {
            let members = count(bottleneck, roster);
            bottleneck.detour *= 0.9;
            for (seconds, number) in members {
                let delay = bottleneck.delay(seconds);
                if delay > LEAST_SAVING {
                    bottleneck.busy_at = now;
                    delayed.push((delay, number, at));
                }
            }
        }
        delayed.arrange_by(|a, b| a.0.total_cmp(&b.0));
        let candidate = |(_, number, at): (f64, usize, usize)| {
            (number, vec![self.bottlenecks[at].passage.clone()])
        };
        let ready =
            delayed.into_iter().filter(|it| roster.agents[it.1].cold.request.reconsiders_at <= now);
        self.candidates = ready.map(candidate).collect();
    }

    /// The longest that `corridor` would hold `agent` up, and where.
    fn worst_delay(&self, corridor: &Corridor, agent: &Agent) -> Option<(f64, usize)> {
        let delays = self.bottlenecks.iter().enumerate();
        let delays =
            delays.filter_map(|(at, it)| Some((it.delay(seconds_to(it, corridor, agent)?), at)));
        delays.max_by(|a, b| a.0.total_cmp(&b.0))
    }

    /// `None` if the agent has no need to look, or nothing to gain.
    fn begin(
        &mut self,
        roster: &mut Roster,
        number: usize,
        closed: Vec<Passage>,
        budget: &mut u64,
        now: f64,
    ) -> Result<Option<(Detour, Sliced<Route>)>, Error> {
        *budget -= 1;
        let Member { agent, mover, filtered, searcher } = roster.member(number);
        let is_free = agent.replans_at.is_none()
            && !agent.task().is_moving()
            && !matches!(agent.task(), Task::Along(_));
        let worst =
            open_corridor(agent).filter(|_| is_free).and_then(|it| self.worst_delay(it, agent));
        let is_worth =
            |(delay, at): (f64, usize)| delay > LEAST_SAVING + self.bottlenecks[at].detour / 2.0;
        if !worst.is_some_and(is_worth) {
            return Ok(None);
        }
        agent.cold.request.reconsiders_at = now + PATIENCE;
        let Departure { mut start, smooth } = mover.depart(agent, filtered, &mut searcher.probe);
        let mut probe = filtered.probe(&mut searcher.probe);
        let (Some(mut errand), MapView::Surface(surface)) = (agent.errand(&mut probe), &probe.view)
        else {
            return Ok(None);
        };
        if let Some(back) = closed[0].retreat(start, filtered.margin + 0.1) {
            start = surface
                .cast(agent.body.at, [start.plan, start.plan + back], GRAZE, probe.scratch)
                .end
                .spot;
        }
        (errand.query.from, errand.query.smooth) = (agent.cold.up.point(start).into(), smooth);
        let world =
            match self.closed.take().filter(|it| it.0.is_same(&filtered.world) && it.1 == closed) {
                Some((.., world)) => world,
                None => {
                    let (mut world, mut passages) =
                        (filtered.world.clone(), closed.iter().enumerate());
                    passages.try_for_each(|(at, it)| it.close(&mut world, at, surface.margin()))?;
                    *budget = budget.saturating_sub(STEPS_A_LOOK);
                    world
                }
            };
        *budget = budget.saturating_sub(OVERHEAD + errand.query.other_goals.len() as u64);
        let search = SlicedSearch::new(self.searcher.take(), &world, &errand.query);
        self.closed = Some((filtered.world.clone(), closed.clone(), world));
        Ok(Some((
            Detour { agent: number, errand, closed, world: filtered.world.clone() },
            search.0,
        )))
    }

    /// Gives the agent `route` if that is quicker than its own.
    fn weigh(
        &mut self,
        roster: &mut Roster,
        Detour { agent: number, errand, mut closed, world }: Detour,
        route: &Route,
        budget: &mut u64,
        (interval, now): (f64, f64),
    ) -> Result<(), Error> {
        let Member { agent, mover, filtered, searcher } = roster.member(number);
        let Some(own) = open_corridor(agent) else { return Ok(()) };
        let Some((wait, at)) = self.worst_delay(own, agent) else { return Ok(()) };
        let Route::Complete(path) = route else {
            if closed.len() == 1 {
                self.bottlenecks[at].detour = 4.0 * wait;
            }
            return Ok(());
        };
        let choice = errand.choice(path);
        let other = agent.corridor_along(path, (choice, agent.goal_spot()), &world)?;
        let extra = (other.cost_left() - own.cost_left()) / agent.body.pace.speed;
        if closed.len() == 1 {
            self.bottlenecks[at].detour = extra.max(0.0);
        }
        let next = self.worst_delay(&other, agent);
        if extra + next.map_or(0.0, |it| it.0) + LEAST_SAVING > wait {
            let passage =
                next.map(|it| &self.bottlenecks[it.1].passage).filter(|it| !closed.contains(it));
            if let Some(passage) =
                passage.filter(|_| extra + LEAST_SAVING < wait && closed.len() < MOST_CLOSED)
            {
                closed.push(passage.clone());
                self.candidates.push((number, closed));
            }
            return Ok(());
        }
        for bottleneck in &mut self.bottlenecks {
            seconds_to(bottleneck, own, agent).inspect(|&it| bottleneck.leave(it));
            if let Some(seconds) = seconds_to(bottleneck, &other, agent) {
                bottleneck.join(seconds);
                bottleneck.busy_at = now;
            }
        }
        let mut probe = filtered.probe(&mut searcher.probe);
        // The other way has no queue yet, but it must not be taken to have room for everyone.
        let is_unknown = next.is_none() && self.bottlenecks.len() < MOST_BOTTLENECKS;
        let found = is_unknown.then(|| Bottleneck::on(&other, FORESIGHT, agent, &mut probe, now));
        agent.adopt(other, choice, mover);
        agent.catch_up((&world, interval), &mut probe, mover)?;
        *budget = budget.saturating_sub(found.as_ref().map_or(0, |_| STEPS_A_LOOK));
        if let Some(mut bottleneck) = found.flatten() {
            count(&mut bottleneck, roster);
            self.bottlenecks.push(bottleneck);
        }
        Ok(())
    }
}

/// Its corridor, if it is walking along that to its goal.
fn open_corridor(agent: &Agent) -> Option<&Corridor> {
    agent.corridor.as_ref().filter(|it| agent.can_move() && !it.is_blocked())
}

/// How soon `agent` would be at `bottleneck` by `corridor`, if it were alone.
fn seconds_to(bottleneck: &Bottleneck, corridor: &Corridor, agent: &Agent) -> Option<f64> {
    let along = bottleneck.passage.distance_along(corridor, FORESIGHT)?;
    let aside = corridor.track.spot(corridor.progress).distance(agent.body.at.spot);
    Some((along + aside) / agent.body.pace.speed).filter(|it| it.is_finite())
}

/// Counts the queue of `bottleneck` afresh. Gives each member's seconds to it, and its number.
fn count(bottleneck: &mut Bottleneck, roster: &mut Roster) -> Vec<(f64, usize)> {
    let (mut members, mut standstill) = (Vec::new(), f64::INFINITY);
    for number in 0..roster.agents.len() {
        let (agent, mover) = roster.agent_mut(number);
        let Some(seconds) = open_corridor(agent).and_then(|it| seconds_to(bottleneck, it, agent))
        else {
            continue;
        };
        members.push((seconds, number));
        if seconds * agent.body.pace.speed <= FRONT {
            standstill = standstill.min(mover.seconds_in_vain());
        }
    }
    members.arrange_by(|a, b| a.0.total_cmp(&b.0));
    bottleneck.queue = members.iter().map(|it| it.0).collect();
    // A link's queue stands for as long as each crossing takes, which its interval already counts.
    let is_stuck = matches!(bottleneck.passage, Passage::Gap(..))
        && (STANDSTILL..f64::INFINITY).contains(&standstill);
    bottleneck.standstill = if is_stuck { standstill } else { 0.0 };
    members
}
