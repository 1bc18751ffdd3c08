//! Ways that may take links.
//!
//! One search spreads from the start, with the entry of each link as a target. When it settles one,
//! it sets out afresh from that link's exit as well. That finds the chain of links; the legs between
//! them are then ordinary ones.

use rustc_hash::FxHashSet;

use super::ways::{Way, Ways};
use super::{Context, SPACING};
use crate::base::sort::Sort;
use crate::base::work::{Exhausted, Work};
use crate::contract::{Hop, LegEnd, Planner, TargetSet};
use crate::geometry::tolerance::{SURFACE, TIE};
use crate::model::query::Role;
use crate::{Error, LinkLeg, Place};

/// The tag of the start. Any other is the number of a [`Way`].
const START: u32 = u32::MAX;

/// How many steps to each side a crossing of a wide link is tried at, in one round of sliding.
const STEPS: i32 = 4;
const MAX_ROUNDS: usize = 16;

pub(super) struct Router<'a, P: Planner> {
    pub(super) planner: P,
    target_set: &'a mut TargetSet,
    ways: Ways<'a, P::Station>,
    pub(super) links_taken: Vec<LinkLeg>,
    pub(super) links_cost: f64,
    /// Whether no wide link could have been crossed at a better place.
    is_proven: bool,
}

/// The links of a way, in turn, and the cost of all of it.
struct Chain<'a, S> {
    ways: Vec<Way<'a, S>>,
    cost: f64,
}

/// Which goals a search is after.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Wanted {
    Cheapest,
    All,
}

impl<'a, P: Planner> Router<'a, P> {
    #[inline]
    pub(super) fn new(mut planner: P, context: Context<'a>) -> Self {
        let (ways, target_set) = (Ways::new(&mut planner, &context), context.target_set);
        Self {
            planner,
            target_set,
            ways,
            links_taken: Vec::new(),
            links_cost: 0.0,
            is_proven: true,
        }
    }

    /// Whether every way so far is known to be the cheapest.
    pub(super) fn is_exact(&self) -> bool {
        self.is_proven && self.planner.is_exact()
    }

    /// As [`Planner::add_leg`], by way of any links that make it cheaper.
    #[inline]
    pub(super) async fn go(
        &mut self,
        mut from: P::Station,
        to: P::Station,
        role: Role,
        work: &mut Work,
    ) -> Result<LegEnd, Error> {
        if !self.ways.list.is_empty() {
            let Ok(chain) = self.chain(from, to, work).await else { return Ok(LegEnd::Stopped) };
            for way in chain {
                let end = self.planner.add_leg(from, way.entry, role, work).await?;
                if !matches!(end, LegEnd::Arrived) {
                    return Ok(end);
                }
                self.links_taken.push(LinkLeg {
                    id: way.link.id.to_string(),
                    point: self.planner.end_index(),
                    cost: way.cost,
                });
                self.planner.jump(way.exit);
                (self.links_cost, from) = (self.links_cost + way.cost, way.exit);
            }
        }
        self.planner.add_leg(from, to, role, work).await
    }

    /// Goes to the reachable point nearest to `aim`, which cannot itself be reached.
    pub(super) async fn approach(
        &mut self,
        from: P::Station,
        aim: &Place,
        work: &mut Work,
    ) -> Result<LegEnd, Error> {
        let mut sources = vec![from];
        if !self.ways.list.is_empty() {
            if self.explore(from, &[], Wanted::All, work).await.is_err() {
                return Ok(LegEnd::Stopped);
            }
            let taken = self
                .ways
                .list
                .iter()
                .zip(&self.target_set.arrivals)
                .filter(|(_, it)| it.is_settled);
            sources.extend(taken.map(|(way, _)| way.exit));
        }
        match self.planner.closest(&sources, aim, work).await {
            Ok(to) => self.go(from, to, Role::Goal, work).await,
            Err(Exhausted) => Ok(LegEnd::Stopped),
        }
    }

    /// The cost from `from` to each of `goals`; infinity if there is no way, or if it is not
    /// `wanted`. This must come before the path is begun.
    pub(super) async fn costs(
        &mut self,
        from: P::Station,
        goals: &[Option<P::Station>],
        wanted: Wanted,
        work: &mut Work,
    ) -> Result<Result<Vec<f64>, Exhausted>, Error> {
        if !self.ways.list.is_empty() || !self.planner.prefers_pairs() {
            return Ok(self.spread_costs(from, goals, wanted, work).await);
        }
        let (rate, start) = (self.planner.least_rate(), self.planner.plan(from));
        let bound = |goal| rate * start.distance(self.planner.plan(goal));
        let mut queue: Vec<_> = goals
            .iter()
            .zip(0..)
            .filter_map(|(&goal, at)| Some((bound(goal?), goal?, at)))
            .collect();
        queue.arrange_by(|a, b| a.0.total_cmp(&b.0));
        let (mut costs, mut least) = (vec![f64::INFINITY; goals.len()], f64::INFINITY);
        for (bound, goal, at) in queue {
            if wanted == Wanted::Cheapest && bound > least {
                break;
            }
            work.rest().await;
            self.planner.begin(from);
            match self.planner.add_leg(from, goal, Role::Goal, work).await? {
                LegEnd::Arrived => costs[at] = self.planner.cost(),
                LegEnd::Stopped => return Ok(Err(Exhausted)),
                LegEnd::Barred(_) => {}
            }
            least = least.min(costs[at]);
        }
        Ok(Ok(costs))
    }

    /// As [`costs`](Self::costs), by one search.
    async fn spread_costs(
        &mut self,
        from: P::Station,
        goals: &[Option<P::Station>],
        wanted: Wanted,
        work: &mut Work,
    ) -> Result<Vec<f64>, Exhausted> {
        self.ways.align(&mut self.planner, goals.iter().flatten().copied().chain([from]));
        self.explore(from, goals, wanted, work).await?;
        let arrivals = self.target_set.arrivals[..goals.len()].iter();
        let costs: Vec<f64> =
            arrivals.map(|it| if it.is_settled { it.cost } else { f64::INFINITY }).collect();
        let least = costs.iter().copied().fold(f64::INFINITY, f64::min);
        self.is_proven = self.is_proven
            && goals.iter().zip(&costs).all(|(&goal, &own)| {
                let cost = if wanted == Wanted::All { own } else { least };
                goal.is_none_or(|to| self.ways.rules_out_better(&self.planner, [from, to], cost))
            });
        Ok(costs)
    }

    /// The links of the cheapest way. There are none if there is no way.
    async fn chain(
        &mut self,
        from: P::Station,
        to: P::Station,
        work: &mut Work,
    ) -> Result<Vec<Way<'a, P::Station>>, Exhausted> {
        let (onward, back) = (self.islands_joined(from, false), self.islands_joined(to, true));
        let helps = |way: &Way<P::Station>| {
            onward.contains(&self.planner.island(way.entry))
                && back.contains(&self.planner.island(way.exit))
        };
        if !self.ways.list.iter().any(helps) {
            return Ok(Vec::new());
        }
        self.ways.align(&mut self.planner, [from, to].into_iter());
        let mut best = self.cheapest(from, to, work).await?;
        if best.ways.iter().any(|way| way.offset.is_some()) {
            best = Box::pin(self.slide(best, [from, to], work)).await?;
        }
        self.is_proven &= self.ways.rules_out_better(&self.planner, [from, to], best.cost);
        Ok(best.ways)
    }

    async fn cheapest(
        &mut self,
        from: P::Station,
        to: P::Station,
        work: &mut Work,
    ) -> Result<Chain<'a, P::Station>, Exhausted> {
        self.explore(from, &[Some(to)], Wanted::Cheapest, work).await?;
        let mut arrival = self.target_set.arrivals[0];
        let mut chain = Chain { ways: Vec::new(), cost: arrival.cost };
        while arrival.is_settled && arrival.tag != START {
            chain.ways.push(self.ways.list[arrival.tag as usize]);
            arrival = self.target_set.arrivals[1 + arrival.tag as usize];
        }
        chain.ways.reverse();
        Ok(chain)
    }

    /// Moves the crossings of wide links to where they cost least, by searching again with only the
    /// chain's own links, crossed at ever finer steps.
    async fn slide(
        &mut self,
        mut best: Chain<'a, P::Station>,
        [from, to]: [P::Station; 2],
        work: &mut Work,
    ) -> Result<Chain<'a, P::Station>, Exhausted> {
        let mut step = SPACING / f64::from(STEPS);
        for _ in 0..MAX_ROUNDS {
            let mut ways = self.ways.emptied();
            ways.list.extend(&best.ways);
            for (link, offset) in best.ways.iter().filter_map(|it| Some((it.link, it.offset?))) {
                ways.add_in_line(&mut self.planner, link, from, f64::INFINITY);
                for steps in (-STEPS..=STEPS).filter(|&steps| steps != 0) {
                    ways.add_at(&mut self.planner, link, offset + f64::from(steps) * step);
                }
            }
            let all = std::mem::replace(&mut self.ways, ways);
            let found = self.cheapest(from, to, work).await;
            self.ways = all;
            let (found, reach) = (found?, step * (f64::from(STEPS) - 0.5));
            let is_better = found.cost < best.cost * (1.0 - TIE);
            let may_go_further = is_better
                && found.ways.iter().zip(&best.ways).any(|(new, old)| {
                    new.offset.zip(old.offset).is_some_and(|(new, old)| (new - old).abs() > reach)
                });
            if is_better {
                best = found;
            }
            if !may_go_further {
                step /= f64::from(STEPS);
            }
            if step < SURFACE {
                break;
            }
        }
        Ok(best)
    }

    /// The islands that links lead to from that of `station`, or that lead back to it.
    fn islands_joined(&self, station: P::Station, is_backward: bool) -> FxHashSet<u32> {
        let islands = |way: &Way<P::Station>| {
            let ends = if is_backward { [way.exit, way.entry] } else { [way.entry, way.exit] };
            ends.map(|end| self.planner.island(end))
        };
        let mut crossings: Vec<[u32; 2]> =
            self.ways.list.iter().map(islands).filter(|[a, b]| a != b).collect();
        crossings.arrange();
        let mut waiting = vec![self.planner.island(station)];
        let mut joined = FxHashSet::from_iter(waiting.iter().copied());
        while let Some(island) = waiting.pop() {
            let onward = crossings[crossings.partition_point(|it| it[0] < island)..].iter();
            waiting.extend(
                onward
                    .take_while(|it| it[0] == island)
                    .map(|it| it[1])
                    .filter(|&it| joined.insert(it)),
            );
        }
        joined
    }

    /// Leaves an arrival in the target set for each of `goals`, and then for each way's entry.
    async fn explore(
        &mut self,
        from: P::Station,
        goals: &[Option<P::Station>],
        wanted: Wanted,
        work: &mut Work,
    ) -> Result<(), Exhausted> {
        let islands = self.islands_joined(from, false);
        let Self { planner, target_set, ways: Ways { list: ways, .. }, .. } = self;
        let stations = goals.iter().copied().chain(ways.iter().map(|way| Some(way.entry)));
        let targets: Vec<_> =
            stations.map(|it| it.filter(|&it| islands.contains(&planner.island(it)))).collect();
        let beacons: Vec<_> =
            targets[..goals.len()].iter().flatten().map(|&it| planner.plan(it)).collect();
        let hop = |way: &Way<P::Station>| Hop {
            ends: [way.entry, way.exit].map(|it| planner.plan(it)),
            cost: way.cost,
        };
        let guiding = if wanted == Wanted::Cheapest { &beacons[..] } else { &[] };
        target_set.guide(guiding, planner.least_rate(), &mut Vec::from_iter(ways.iter().map(hop)));
        target_set.await_targets(
            targets.iter().map(|it| it.map(|it| planner.plan(it)).unwrap_or_default()),
        );
        planner.aim(&targets);
        planner.seed(from, 0.0, START, target_set);

        // With no goals at all, it is the links that are wanted.
        let counted = if goals.is_empty() { targets.len() } else { goals.len() };
        let mut missing = targets[..counted].iter().flatten().count();
        missing = if wanted == Wanted::Cheapest { missing.min(1) } else { missing };
        while missing > 0 {
            work.sliced(|work| planner.spread(target_set, work)).await?;
            if target_set.horizon().is_infinite() {
                break;
            }
            let Some(target) = target_set.settle() else { continue };
            missing -= usize::from(target < counted);
            if let Some(number) = target.checked_sub(goals.len()) {
                let cost = target_set.arrivals[target].cost + ways[number].cost;
                planner.seed(ways[number].exit, cost, number as u32, target_set);
            }
        }
        Ok(())
    }
}
