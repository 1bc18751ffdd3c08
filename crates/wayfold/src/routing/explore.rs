//! The search that finds a chain of links.
//!
//! It spreads from the start, with the entry of each link as a target. When it settles one, it sets
//! out afresh from that link's exit as well. It is offered only the links of routes that could cost
//! less than a limit; if it finds nothing within that, it is offered more.

use rustc_hash::FxHashSet;

use super::SPACING;
use super::links::LinkEntry;
use super::router::Router;
use super::ways::{Way, Ways};
use crate::base::sort::Sort;
use crate::base::work::{Exhausted, Work};
use crate::contract::{Hop, Planner};
use crate::geometry::tolerance::{SURFACE, TIE};

/// The tag of the start. Any other is the number of a [`Way`].
const START: u32 = u32::MAX;

/// How many steps to each side a crossing of a wide link is tried at, in one round of sliding.
const STEPS: i32 = 4;
const MAX_ROUNDS: usize = 16;

/// Docking this many links costs less than finding out which of them are in reach.
const FEW_LINKS: usize = 8;

/// Goals whose costs are within this share of one another may tie, once their routes are measured.
const CLOSE: f64 = 1e-9;

/// The links of a way, in turn, and the cost of all of it.
pub(super) struct Chain<'a, S> {
    pub(super) ways: Vec<Way<'a, S>>,
    /// What the last search called the end of each leg. Empty if that search did not find this chain.
    pub(super) targets: Vec<usize>,
    pub(super) cost: f64,
}

/// Which goals a search is after.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Wanted {
    Cheapest,
    All,
}

impl<'a, P: Planner> Router<'a, P> {
    /// The links of the cheapest way. There are none if there is no way.
    pub(super) async fn chain(
        &mut self,
        ends @ [from, to]: [P::Station; 2],
        limit: f64,
        is_sifted: bool,
        work: &mut Work,
    ) -> Result<Chain<'a, P::Station>, Exhausted> {
        if !self.widen(from, &[Some(to)], Wanted::Cheapest, (limit, is_sifted), true, work).await? {
            return Ok(Chain { ways: Vec::new(), targets: Vec::new(), cost: f64::INFINITY });
        }
        let best = self.chain_to(0, 1);
        if best.ways.iter().any(|way| way.offset.is_some()) {
            return Box::pin(self.slide(best, ends, work)).await;
        }
        Ok(best)
    }

    /// Explores with more and more links, until no other can help. Says whether it did: for one
    /// goal that no link leads to, the caller `may_walk` there by an ordinary leg.
    pub(super) async fn widen(
        &mut self,
        from: P::Station,
        goals: &[Option<P::Station>],
        wanted: Wanted,
        (mut limit, is_sifted): (f64, bool),
        may_walk: bool,
        work: &mut Work,
    ) -> Result<bool, Exhausted> {
        let straight = goals.iter().flatten().map(|&to| self.straight_cost([from, to]));
        let (mut scale, mut offered) = (straight.fold(f64::INFINITY, f64::min), None);
        loop {
            let links = self.links_within((from, goals), limit, is_sifted);
            let is_all = limit.is_infinite() || links.len() == self.links.len();
            if offered.replace(links.len()) != Some(links.len()) {
                work.spend(links.len() as u64)?;
                self.ways.offer(&mut self.planner, &links);
                work.spend(self.ways.list.len().saturating_sub(2 * links.len()) as u64)?;
                if let [Some(to)] = *goals
                    && may_walk
                    && self.planner.spreads_exactly()
                    && is_all
                    && !self.has_helpful_way([from, to])
                {
                    return Ok(false);
                }
                self.ways.align(&mut self.planner, goals.iter().flatten().copied().chain([from]));
                self.explore(from, goals, wanted, scale, work).await?;
            }
            let costs = self.target_set.arrivals.iter().zip(goals).filter(|it| it.1.is_some());
            let costs = costs.map(|(it, _)| if it.is_settled { it.cost } else { f64::INFINITY });
            let least = costs.clone().fold(f64::INFINITY, f64::min);
            let cost = if wanted == Wanted::All { costs.fold(0.0, f64::max) } else { least };
            if cost > limit && !is_all {
                // The margin keeps the links of routes that tie.
                limit = cost * (1.0 + 1e3 * CLOSE);
            } else if least < scale / 2.0 && !self.planner.spreads_exactly() {
                // Links have made it a shorter route than it was searched finely enough for.
                (scale, offered) = (least, None);
            } else {
                return Ok(true);
            }
        }
    }

    /// At least the links of every route from `from` to one of `goals` that costs `limit` or less.
    fn links_within(
        &self,
        (from, goals): (P::Station, &[Option<P::Station>]),
        limit: f64,
        is_sifted: bool,
    ) -> Vec<&'a LinkEntry> {
        if is_sifted {
            let (links, through) =
                (&self.links.network().links, self.sieve.through.as_chunks::<2>().0);
            let is_within = |cost: f32| cost.is_finite() && f64::from(cost) <= limit;
            let near = links
                .iter()
                .zip(through)
                .filter(|(_, costs)| costs.iter().any(|&it| is_within(it)));
            let mut near = Vec::from_iter(near.map(|(link, _)| &**link));
            near.dedup_by(|a, b| std::ptr::eq(*a, *b));
            near
        } else if self.links.len() <= FEW_LINKS {
            self.links.sorted()
        } else {
            self.reach(from, if let [only] = *goals { only } else { None }, limit).links
        }
    }

    /// The exit of each link that can be taken from `from`.
    pub(super) async fn exits_reached(
        &mut self,
        from: P::Station,
        work: &mut Work,
    ) -> Result<Vec<P::Station>, Exhausted> {
        work.spend(self.links.len() as u64)?;
        self.ways.offer(&mut self.planner, &self.links.sorted());
        // Only whether each is reached matters, so any lattice will do.
        self.explore(from, &[], Wanted::All, f64::MAX, work).await?;
        let ways = self.ways.list.iter().zip(&self.target_set.arrivals);
        Ok(ways.filter(|(_, it)| it.is_settled).map(|(way, _)| way.exit).collect())
    }

    /// The chain by which the last search came to one of its `goals`.
    pub(super) fn chain_to(&self, goal: usize, goals: usize) -> Chain<'a, P::Station> {
        let mut arrival = self.target_set.arrivals[goal];
        let targets = Vec::from_iter(arrival.is_settled.then_some(goal));
        let mut chain = Chain { ways: Vec::new(), targets, cost: arrival.cost };
        while arrival.is_settled && arrival.tag != START && chain.ways.len() < self.ways.list.len()
        {
            chain.ways.push(self.ways.list[arrival.tag as usize]);
            chain.targets.push(goals + arrival.tag as usize);
            arrival = self.target_set.arrivals[goals + arrival.tag as usize];
        }
        chain.ways.reverse();
        chain.targets.reverse();
        chain
    }

    /// Moves the crossings of wide links to where they cost least, by searching again with only the
    /// chain's own links, crossed at ever finer steps.
    async fn slide(
        &mut self,
        mut best: Chain<'a, P::Station>,
        [from, to]: [P::Station; 2],
        work: &mut Work,
    ) -> Result<Chain<'a, P::Station>, Exhausted> {
        let (mut step, scale) = (SPACING / f64::from(STEPS), best.cost);
        for _ in 0..MAX_ROUNDS {
            self.ways.list.clone_from(&best.ways);
            for (link, offset) in best.ways.iter().filter_map(|it| Some((it.link, it.offset?))) {
                self.ways.add_in_line(&mut self.planner, link, from, f64::INFINITY);
                for steps in (-STEPS..=STEPS).filter(|&steps| steps != 0) {
                    self.ways.add_at(&mut self.planner, link, offset + f64::from(steps) * step);
                }
            }
            self.explore(from, &[Some(to)], Wanted::Cheapest, scale, work).await?;
            let (found, reach) = (self.chain_to(0, 1), step * (f64::from(STEPS) - 0.5));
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
        Ok(Chain { targets: Vec::new(), ..best })
    }

    fn has_helpful_way(&self, [from, to]: [P::Station; 2]) -> bool {
        let (onward, back) = (self.islands_joined(from, false), self.islands_joined(to, true));
        self.ways.list.iter().any(|way| {
            onward.contains(&self.planner.island(way.entry))
                && back.contains(&self.planner.island(way.exit))
        })
    }

    /// The islands that links lead to from that of `station`, or that lead back to it.
    pub(super) fn islands_joined(&self, station: P::Station, is_backward: bool) -> FxHashSet<u32> {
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

    /// Leaves an arrival in the target set for each of `goals`, and then for each way's entry. No
    /// route is expected to cost less than `scale`.
    async fn explore(
        &mut self,
        from: P::Station,
        goals: &[Option<P::Station>],
        wanted: Wanted,
        scale: f64,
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
        planner.expect(goals.len(), scale);
        planner.aim(&targets);
        planner.seed(from, 0.0, START, target_set);

        // With no goals at all, it is the links that are wanted.
        let counted = if goals.is_empty() { targets.len() } else { goals.len() };
        let mut is_awaited = Vec::from_iter(targets[..counted].iter().map(Option::is_some));
        let mut missing = is_awaited.iter().filter(|&&it| it).count();
        missing = if wanted == Wanted::Cheapest { missing.min(1) } else { missing };
        let mut limit = f64::INFINITY;
        while missing > 0 || limit.is_finite() {
            work.sliced(|work| planner.spread(target_set, work)).await?;
            if target_set.horizon() >= limit {
                break;
            }
            let Some(target) = target_set.settle() else { continue };
            let cost = target_set.arrivals[target].cost;
            if let Some(number) = target.checked_sub(goals.len()) {
                planner.seed(
                    ways[number].exit,
                    cost + ways[number].cost,
                    number as u32,
                    target_set,
                );
            }
            if missing > 0 && is_awaited.get_mut(target).is_some_and(std::mem::take) {
                missing -= 1;
                if missing == 0 && !goals.is_empty() {
                    // Another goal, or another chain to this one, may yet tie.
                    limit = cost * (1.0 + CLOSE) + CLOSE;
                    target_set.lower_horizon(limit, target);
                }
            }
        }
        Ok(())
    }
}
