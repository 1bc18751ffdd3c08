//! One distance field for all who wait for a route to the same goal.
//!
//! The path queue goes on serving them one by one meanwhile, so a field that is too large to pay never delays anyone.

use rustc_hash::FxHashMap;

use super::agent::Agent;
use super::chasing::STALE;
use super::filters::FilteredWorld;
use super::locomotion::Departure;
use super::roster::{Member, Roster};
use super::spare::SpareSearcher;
use super::task::Task;
use crate::base::features::HAS_MANY_GOALS;
use crate::base::sort::Sort;
use crate::base::work::Work;
use crate::geometry::Spot;
use crate::routing::{Descent, Descents};
use crate::searcher::Sliced;
use crate::smoothing::join_true_ends;
use crate::{Error, Place, Query, Searcher};

/// Fewer than this wait their turns.
const FEWEST: usize = 32;
/// A field may take one in this many steps of the budget for each agent that waits for it.
const AGENTS_A_BUDGET: u64 = 200;
/// A route still serves an agent that has moved this many metres since it was asked for.
const DRIFT: f64 = 2.0;
/// On a grid, straightening a route costs far more than its share of the search. So that is done for about this many cells in
/// all, and those with longer routes cut the bends as they come in sight.
const MOST_STRAIGHTENED: f64 = 100_000.0;

#[derive(Default)]
pub(super) struct SharedSearches {
    pending: Option<(Party, Sliced<Descents>)>,
    /// The pending search has it, if there is one.
    pub(super) searcher: SpareSearcher,
}

/// What agents must have in common, besides their filter.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
enum Aim {
    Point([u64; 3]),
    Goals(u64),
}

/// Those that one search is for.
struct Party {
    aim: Aim,
    /// As it was when the search began.
    filtered: FilteredWorld,
    goals: Vec<Place>,
    /// Which of the task's goals each of those is for, if it has a choice.
    owners: Vec<usize>,
    /// Each one's number, unless it has been removed; and how it sets out.
    members: Vec<(Option<usize>, Departure)>,
}

impl SharedSearches {
    /// This agent has gone, and those after it have moved up.
    pub(super) fn remove(&mut self, gone: usize) {
        for (number, _) in self.pending.iter_mut().flat_map(|it| &mut it.0.members) {
            *number = number.filter(|&it| it != gone).map(|it| it - usize::from(it > gone));
        }
    }

    /// Serves the largest parties among those who are `waiting`, until one's search does not finish.
    pub(super) fn update(
        &mut self,
        roster: &mut Roster,
        waiting: impl ExactSizeIterator<Item = usize>,
        budget: u64,
        interval: f64,
        now: f64,
    ) -> Result<(), Error> {
        if waiting.len() < FEWEST {
            self.pending = None;
            return Ok(());
        }
        let mut parties = parties(roster, waiting);
        while let Some((party, mut search)) =
            self.pending.take().or_else(|| self.begin(roster, parties.pop()?, now))
        {
            let count =
                party.members.iter().filter(|it| party.awaiting(it, roster, now).is_some()).count();
            let mut allowance = (count as u64).saturating_mul(budget).div_ceil(AGENTS_A_BUDGET);
            if count < FEWEST {
                continue;
            } else if !search.spend(&mut allowance) {
                self.pending = Some((party, search));
                break;
            } else if let Some((searcher, descents)) = search.finish() {
                self.searcher.put(searcher);
                party.answer(roster, descents?, interval, now)?;
            }
        }
        Ok(())
    }

    fn begin(
        &mut self,
        roster: &mut Roster,
        (aim, mut numbers): (Aim, Vec<usize>),
        now: f64,
    ) -> Option<(Party, Sliced<Descents>)> {
        let Member { agent, filtered, searcher, .. } = roster.member(*numbers.first()?);
        let (goals, owners) = match agent.task() {
            Task::GoToAny { goals, .. } if HAS_MANY_GOALS => {
                filtered.probe(&mut searcher.probe).places_of(goals)
            }
            _ => (Vec::from_iter(agent.cold.request.goal.clone()), Vec::new()),
        };
        let filtered = filtered.clone();
        numbers.retain(|&number| roster.agents[number].due_since(now).is_some());
        let members = Vec::from_iter(numbers.into_iter().map(|number| {
            let Member { agent, mover, filtered, searcher } = roster.member(number);
            (Some(number), mover.depart(agent, filtered, &mut searcher.probe))
        }));
        let up = filtered.world.map().up();
        let starts = Vec::from_iter(members.iter().map(|it| Place::from(up.point(it.1.start))));
        let (world, ends) = (filtered.world.clone(), [goals.clone(), starts]);
        let query = filtered.filter.query([0.0; 3], [0.0; 3]);
        let mut searcher = self.searcher.take();
        let search = Sliced::new(|slices| async move {
            let Searcher { scratch, work, .. } = &mut searcher;
            *work = Work::in_slices(None, slices);
            let found = scratch.flood(&world, &query, [&ends[0], &ends[1]], true, work).await;
            (searcher, found.map(Result::unwrap_or_default))
        });
        Some((Party { aim, filtered, goals, owners, members }, search))
    }
}

/// The largest is last.
fn parties(roster: &Roster, waiting: impl Iterator<Item = usize>) -> Vec<(Aim, Vec<usize>)> {
    let mut by_aim = FxHashMap::<_, Vec<usize>>::default();
    for number in waiting {
        let agent = &roster.agents[number];
        let filter = &roster.filters[agent.filter].filter;
        // A search cannot run backward over a cost of climbing, nor keep to each agent's own budget.
        let can_share = filter.ascent_cost == 0.0 && filter.budget.is_none();
        if let Some(aim) = aim_of(agent).filter(|_| can_share && !agent.cold.request.is_alone) {
            by_aim.entry((agent.filter, aim)).or_default().push(number);
        }
    }
    let mut parties = Vec::from_iter(by_aim.into_iter().filter(|it| it.1.len() >= FEWEST));
    parties.arrange_by_key(|(key, numbers)| (numbers.len(), *key));
    parties.into_iter().map(|((_, aim), numbers)| (aim, numbers)).collect()
}

fn aim_of(agent: &Agent) -> Option<Aim> {
    match (agent.task(), &agent.cold.request.goal) {
        (Task::GoToAny { .. }, _) => Some(Aim::Goals(agent.cold.task.goals_key)),
        (Task::Along(_) | Task::Flee { .. }, _) => None,
        (_, Some(Place::Point(goal))) => Some(Aim::Point(goal.map(f64::to_bits))),
        _ => None,
    }
}

impl Party {
    /// The one goal, if there is no choice.
    fn goal(&self) -> Option<Spot> {
        let Aim::Point(bits) = self.aim else { return None };
        Some(self.filtered.world.map().up().spot(bits.map(f64::from_bits)))
    }

    /// The number of a member who still wants that route.
    fn awaiting(
        &self,
        (number, departure): &(Option<usize>, Departure),
        roster: &Roster,
        now: f64,
    ) -> Option<usize> {
        let agent = &roster.agents[(*number)?];
        let spot = agent.body.at.spot;
        let is_close = |(then, now): (Spot, Spot)| then.distance(now) <= STALE * now.distance(spot);
        let is_chase = matches!(agent.task(), Task::Chase { .. });
        let has_same_aim = aim_of(agent) == Some(self.aim)
            || (is_chase && self.goal().zip(agent.goal_spot()).is_some_and(is_close));
        agent.due_since(now).and(*number).filter(|_| {
            has_same_aim
                && departure.start.distance(spot) <= DRIFT
                && roster.filters[agent.filter].has_same_filter(&self.filtered)
        })
    }

    fn answer(
        &self,
        roster: &mut Roster,
        descents: Descents,
        interval: f64,
        now: f64,
    ) -> Result<(), Error> {
        let (world, filter) = (&self.filtered.world, &self.filtered.filter);
        let longest_straightened = world
            .map()
            .cell_size()
            .map_or(f64::INFINITY, |size| MOST_STRAIGHTENED * size / self.members.len() as f64);
        for (member, descent) in self.members.iter().zip(descents) {
            let Some(number) = self.awaiting(member, roster, now) else { continue };
            let Member { agent, mover, filtered, searcher } = roster.member(number);
            let mut probe = self.filtered.probe(&mut searcher.probe);
            let is_there = agent.region_around(&probe).is_some();
            let Some(Descent { goal, path: Some(mut path), .. }) = descent.filter(|_| !is_there)
            else {
                agent.cold.request.is_alone = true;
                continue;
            };
            let is_rough = agent.options().smooth.is_none() && path.cost > longest_straightened;
            if let Some(style) = member.1.smooth {
                let query: Query =
                    filter.query(probe.up().point(member.1.start), self.goals[goal].clone());
                if is_rough {
                    join_true_ends(&mut probe, &query, &mut path);
                } else {
                    style.apply(&mut probe, &query, &mut path, true);
                }
            }
            let choice = self.owners.get(goal).copied();
            let mut corridor = agent.corridor_along(&path, (choice, self.goal()), world)?;
            corridor.is_rough = is_rough;
            agent.note_planned(now);
            agent.cold.request.reason = None;
            agent.adopt(corridor, choice, mover);
            agent.catch_up((world, interval), &mut filtered.probe(&mut searcher.probe), mover)?;
        }
        Ok(())
    }
}
