//! Ways that may take links.
//!
//! One search spreads from the start, with the entry of each link as a target. When it settles one,
//! it sets out afresh from that link's exit as well. That finds the chain of links; the legs between
//! them are then ordinary ones.

use rustc_hash::FxHashSet;

use super::errand::Hop;
use super::{Errand, LegEnd, Planner, Trip};
use crate::query::Role;
use crate::sort::Sort;
use crate::work::{Exhausted, Work};
use crate::{Error, LinkLeg, Place};

/// The tag of the start. Any other is the number of a [`Way`].
const START: u32 = u32::MAX;

/// One direction of a link that is open.
#[derive(Clone, Copy)]
struct Way<'a, S> {
    id: &'a str,
    entry: S,
    exit: S,
    cost: f64,
}

pub(super) struct Traveller<'a, P: Planner> {
    pub(super) planner: P,
    errand: &'a mut Errand,
    ways: Vec<Way<'a, P::Station>>,
    pub(super) links_taken: Vec<LinkLeg>,
    pub(super) links_cost: f64,
}

/// Which goals a search is after.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Wanted {
    Cheapest,
    All,
}

impl<'a, P: Planner> Traveller<'a, P> {
    #[inline]
    pub(super) fn new(mut planner: P, Trip { links, tariff, errand, .. }: Trip<'a>) -> Self {
        let mut ways = Vec::new();
        for placed in links.iter() {
            let (id, link) = (&*placed.id, &placed.value.link);
            let rate = link.area.map_or(1.0, |area| tariff.cost(area));
            let length = placed.value.spots.map_or(1.0, |[from, to]| from.distance(to));
            let cost = link.cost.unwrap_or(length * rate) + 0.0;
            let ends = placed.value.ends.each_ref().map(|end| planner.dock(end));
            if let ([Some(entry), Some(exit)], true) = (ends, rate.is_finite()) {
                ways.push(Way { id, entry, exit, cost });
                ways.extend(link.bidirectional.then_some(Way {
                    id,
                    entry: exit,
                    exit: entry,
                    cost,
                }));
            }
        }
        Self { planner, errand, ways, links_taken: Vec::new(), links_cost: 0.0 }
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
        if !self.ways.is_empty() {
            let Ok(chain) = self.chain(from, to, work).await else { return Ok(LegEnd::Stopped) };
            for way in chain {
                let end = self.planner.add_leg(from, way.entry, role, work).await?;
                if !matches!(end, LegEnd::Arrived) {
                    return Ok(end);
                }
                self.links_taken.push(LinkLeg {
                    id: way.id.to_owned(),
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
        if !self.ways.is_empty() {
            if self.explore(from, &[], Wanted::All, work).await.is_err() {
                return Ok(LegEnd::Stopped);
            }
            let taken = self.ways.iter().zip(&self.errand.arrivals).filter(|(_, it)| it.is_settled);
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
        if !self.ways.is_empty() || !self.planner.prefers_pairs() {
            let explored = self.explore(from, goals, wanted, work).await;
            let arrivals = self.errand.arrivals[..goals.len()].iter();
            return Ok(explored.map(|()| {
                arrivals.map(|it| if it.is_settled { it.cost } else { f64::INFINITY }).collect()
            }));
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
        let mut chain = Vec::new();
        if self.ways.iter().any(helps) {
            self.explore(from, &[Some(to)], Wanted::Cheapest, work).await?;
            let mut arrival = self.errand.arrivals[0];
            while arrival.is_settled && arrival.tag != START {
                chain.push(self.ways[arrival.tag as usize]);
                arrival = self.errand.arrivals[1 + arrival.tag as usize];
            }
        }
        chain.reverse();
        Ok(chain)
    }

    /// The islands that links lead to from that of `station`, or that lead back to it.
    fn islands_joined(&self, station: P::Station, is_backward: bool) -> FxHashSet<u32> {
        let islands = |way: &Way<P::Station>| {
            let ends = if is_backward { [way.exit, way.entry] } else { [way.entry, way.exit] };
            ends.map(|end| self.planner.island(end))
        };
        let mut crossings: Vec<[u32; 2]> =
            self.ways.iter().map(islands).filter(|[a, b]| a != b).collect();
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

    /// Leaves an arrival in the errand for each of `goals`, and then for each way's entry.
    async fn explore(
        &mut self,
        from: P::Station,
        goals: &[Option<P::Station>],
        wanted: Wanted,
        work: &mut Work,
    ) -> Result<(), Exhausted> {
        let islands = self.islands_joined(from, false);
        let Self { planner, errand, ways, .. } = self;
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
        errand.guide(guiding, planner.least_rate(), &mut Vec::from_iter(ways.iter().map(hop)));
        errand.await_targets(
            targets.iter().map(|it| it.map(|it| planner.plan(it)).unwrap_or_default()),
        );
        planner.aim(&targets);
        planner.seed(from, 0.0, START, errand);

        // With no goals at all, it is the links that are wanted.
        let counted = if goals.is_empty() { targets.len() } else { goals.len() };
        let mut missing = targets[..counted].iter().flatten().count();
        missing = if wanted == Wanted::Cheapest { missing.min(1) } else { missing };
        while missing > 0 {
            work.sliced(|work| planner.spread(errand, work)).await?;
            if errand.horizon().is_infinite() {
                break;
            }
            let Some(target) = errand.settle() else { continue };
            missing -= usize::from(target < counted);
            if let Some(number) = target.checked_sub(goals.len()) {
                let cost = errand.arrivals[target].cost + ways[number].cost;
                planner.seed(ways[number].exit, cost, number as u32, errand);
            }
        }
        Ok(())
    }
}
