//! The best routes from many starts to whichever goal is cheapest, by one search back from the goals.
//!
//! It spreads evenly from all goals at once, and from the entry of each link whose exit it comes to, until it has
//! every start. Where climbing costs more than going down, no search can run backward, and each start gets its own.

use rustc_hash::FxHashSet;

use super::Context;
use super::explore::Wanted;
use super::router::Router;
use crate::base::features::if_many_goals;
use crate::base::work::{Exhausted, Work};
use crate::contract::{Job, Planner};
use crate::model::query::Role;
use crate::{Error, Path, Place};

/// Borders between costs are divided finely enough for routes of this many metres. Fixing that keeps one start's
/// route the same, whichever others there are.
const SCALE: f64 = 10.0;
/// Following this many bends of a route back counts as a step.
const POINTS_A_STEP: u64 = 4;

pub(crate) struct Flood<'a> {
    pub(crate) context: Context<'a>,
    pub(crate) goals: &'a [Place],
    pub(crate) starts: &'a [Place],
    pub(crate) wants_paths: bool,
}

/// The best route from one start.
pub(crate) struct Descent {
    /// The index of the goal that it leads to.
    pub(crate) goal: usize,
    pub(crate) cost: f64,
    /// If paths were wanted, and the map gives them. It has only its points, links and cost.
    pub(crate) path: Option<Box<Path>>,
}

/// One for each start that has a route.
pub(crate) type Descents = Vec<Option<Descent>>;

impl Job for Flood<'_> {
    type Output = Result<Descents, Exhausted>;

    async fn run<P: Planner>(self, mut planner: P, work: &mut Work) -> Result<Self::Output, Error> {
        let mut locate = |list, places: &[Place]| {
            let found = places.iter().enumerate();
            let found = found.map(|(at, it)| Ok(planner.locate(Role::Listed(list, at), it)?.ok()));
            found.collect::<Result<Vec<_>, Error>>()
        };
        let (goals, starts) = (locate("goals", self.goals)?, locate("points", self.starts)?);
        let mut router = Router::new(planner, self.context);
        if !router.planner.turn_round() {
            return if_many_goals(router.descend_singly(&goals, &starts, work)).await;
        }
        if router.flood(&goals, &starts, work).await.is_err() {
            return Ok(Err(Exhausted));
        }
        let mut descents = Vec::with_capacity(starts.len());
        for (at, (&start, place)) in starts.iter().zip(self.starts).enumerate() {
            let descent =
                start.and_then(|it| router.descend((at, it, place), &goals, self.wants_paths));
            let points = descent.iter().flat_map(|it| &it.path).map(|it| it.points.len() as u64);
            if work.spend(1 + points.sum::<u64>() / POINTS_A_STEP).is_err() {
                return Ok(Err(Exhausted));
            }
            work.rest().await;
            descents.push(descent);
        }
        Ok(Ok(descents))
    }
}

impl<P: Planner> Router<'_, P> {
    /// Leaves an arrival in the target set for each way's exit, and then for each start. A source's tag is the number
    /// of its way; or that of its goal, counted on from the last target.
    async fn flood(
        &mut self,
        goals: &[Option<P::Station>],
        starts: &[Option<P::Station>],
        work: &mut Work,
    ) -> Result<(), Exhausted> {
        work.save_up(self.links.len() as u64).await?;
        self.ways.offer(&mut self.planner, &self.links.sorted());
        let (mut islands, mut seen) = (FxHashSet::default(), FxHashSet::default());
        for &goal in goals.iter().flatten().filter(|&&it| seen.insert(self.planner.island(it))) {
            islands.extend(self.islands_joined(goal, true));
        }
        let (planner, target_set, ways) =
            (&mut self.planner, &mut *self.target_set, &self.ways.list);
        let stations = ways.iter().map(|way| Some(way.exit)).chain(starts.iter().copied());
        let targets = Vec::from_iter(
            stations.map(|it| it.filter(|&it| islands.contains(&planner.island(it)))),
        );
        target_set.guide(&[], 0.0, &mut []);
        target_set.await_targets(targets.iter().map(|_| Default::default()));
        planner.expect(0, SCALE * planner.least_rate());
        planner.aim(&targets);
        for (&goal, tag) in goals.iter().zip(targets.len() as u32..) {
            goal.inspect(|&goal| planner.seed(goal, 0.0, tag, target_set));
        }

        let mut is_awaited = Vec::from_iter(targets[ways.len()..].iter().map(Option::is_some));
        let mut missing = is_awaited.iter().filter(|&&it| it).count();
        while missing > 0 {
            work.sliced(|work| planner.spread(target_set, work)).await?;
            if target_set.horizon() == f64::INFINITY {
                break;
            }
            let Some(target) = target_set.settle() else { continue };
            match ways.get(target) {
                Some(way) => {
                    let cost = target_set.arrivals[target].cost + way.cost;
                    planner.seed(way.entry, cost, target as u32, target_set);
                }
                None => {
                    missing -= usize::from(std::mem::take(&mut is_awaited[target - ways.len()]))
                }
            }
        }
        Ok(())
    }

    /// Follows the last flood from the start with a number, a leg at a time. Each is traced from its far end.
    fn descend(
        &mut self,
        (number, mut from, place): (usize, P::Station, &Place),
        goals: &[Option<P::Station>],
        wants_path: bool,
    ) -> Option<Descent> {
        let (arrivals, ways, planner) =
            (&self.target_set.arrivals, &self.ways.list, &mut self.planner);
        let mut target = ways.len() + number;
        let found = arrivals[target].is_settled.then_some(arrivals[target].cost)?;
        // Tracing also moves each crossing of a border to where it costs least.
        let mut path = (wants_path || !planner.spreads_exactly()).then(Box::<Path>::default);
        for _ in 0..=ways.len() {
            let tag = arrivals[target].tag as usize;
            let (way, goal) = (ways.get(tag), tag.wrapping_sub(arrivals.len()));
            let to = way.map(|way| way.entry).or_else(|| *goals.get(goal)?)?;
            path.take_if(|path| {
                planner.begin(to);
                let is_traced = planner.add_spread(to, target, from);
                if is_traced {
                    let leg = planner.finish([place; 2]);
                    path.points.extend(leg.points.into_iter().rev());
                    path.links.extend(way.map(|way| way.leg(path.points.len() - 1)));
                    path.cost += leg.cost + way.map_or(0.0, |way| way.cost);
                }
                !is_traced
            });
            let Some(way) = way else {
                let cost = path.as_ref().map_or(found, |path| path.cost);
                return Some(Descent { goal, cost, path: path.filter(|_| wants_path) });
            };
            (target, from) = (tag, way.exit);
        }
        None
    }

    async fn descend_singly(
        &mut self,
        goals: &[Option<P::Station>],
        starts: &[Option<P::Station>],
        work: &mut Work,
    ) -> Result<Result<Descents, Exhausted>, Error> {
        let mut descents = Vec::new();
        for start in starts {
            let costs = match *start {
                Some(start) => self.costs(start, goals, Wanted::Cheapest, work).await?,
                None => Ok(Vec::new()),
            };
            let Ok(costs) = costs else { return Ok(Err(Exhausted)) };
            let reached = costs.into_iter().enumerate().filter(|it| it.1.is_finite());
            let best = reached.min_by(|a, b| a.1.total_cmp(&b.1));
            descents.push(best.map(|(goal, cost)| Descent { goal, cost, path: None }));
        }
        Ok(Ok(descents))
    }
}
