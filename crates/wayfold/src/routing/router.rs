//! Legs that may take links.
//!
//! Three things keep that cheap. A leg with no link near it is found as if there were none. An index
//! may know the best chain of links on the bare map, which stands if nothing is in its way.
//! Otherwise one search spreads over just the links that could help: see [`explore`](super::explore).

use super::Context;
use super::explore::Chain;
use super::links::{LinkEntry, Links};
use super::reach::Reach;
use super::ways::{Way, Ways};
use crate::base::features::unless_bare;
use crate::base::work::{Exhausted, Work};
use crate::contract::{LegEnd, Planner, Sieve, TargetSet};
use crate::model::areas::AreaCosts;
use crate::model::query::Role;
use crate::{Error, LinkLeg, Place};

/// A search is first offered the links of routes that cost this many times the bare map's best.
const SIFTED_ROOM: f64 = 1.25;
/// With no index, of those that cost this many times the straight line.
pub(super) const STRAIGHT_ROOM: f64 = 2.0;

pub(super) struct Router<'a, P: Planner> {
    pub(super) planner: P,
    pub(super) target_set: &'a mut TargetSet,
    pub(super) sieve: &'a mut Sieve,
    pub(super) links: &'a Links,
    pub(super) area_costs: &'a AreaCosts,
    pub(super) ways: Ways<'a, P::Station>,
    pub(super) links_taken: Vec<LinkLeg>,
    pub(super) links_cost: f64,
    /// Whether no better chain of links can have been missed.
    pub(super) is_proven: bool,
    /// Whether the path has no leg yet.
    is_fresh: bool,
}

impl<'a, P: Planner> Router<'a, P> {
    #[inline]
    pub(super) fn new(planner: P, context: Context<'a>) -> Self {
        let ways = Ways::new(&planner, &context);
        let Context { links, area_costs, target_set, sieve, .. } = context;
        Self {
            planner,
            target_set,
            sieve,
            links,
            area_costs,
            ways,
            links_taken: Vec::new(),
            links_cost: 0.0,
            is_proven: true,
            is_fresh: true,
        }
    }

    /// Starts the path afresh.
    #[inline]
    pub(super) fn begin(&mut self, start: P::Station) {
        self.planner.begin(start);
        self.links_taken.clear();
        (self.links_cost, self.is_fresh) = (0.0, true);
    }

    /// That of the path so far.
    pub(super) fn cost(&self) -> f64 {
        self.planner.cost() + self.links_cost
    }

    /// Whether every way so far is known to be the cheapest.
    pub(super) fn is_exact(&self) -> bool {
        self.is_proven && self.planner.is_exact()
    }

    /// As [`LegSearch::add_leg`](crate::contract::LegSearch::add_leg), by way of any links that make
    /// it cheaper.
    #[inline]
    pub(super) async fn go(
        &mut self,
        from: P::Station,
        to: P::Station,
        role: Role,
        work: &mut Work,
    ) -> Result<LegEnd, Error> {
        if self.links.is_empty() {
            return self.planner.add_leg(from, to, role, work).await;
        }
        let end = Box::pin(unless_bare(self.go_among_links([from, to], role, work))).await;
        self.is_fresh = false;
        end
    }

    async fn go_among_links(
        &mut self,
        ends @ [from, to]: [P::Station; 2],
        role: Role,
        work: &mut Work,
    ) -> Result<LegEnd, Error> {
        let mut limit = self.straight_cost(ends);
        if self.is_far_from_links(ends, limit) && (self.planner.mark() || self.is_fresh) {
            let before = self.planner.cost();
            let end = self.planner.add_leg(from, to, role, work).await?;
            limit = if let LegEnd::Arrived = end {
                self.planner.cost() - before
            } else {
                f64::INFINITY
            };
            if matches!(end, LegEnd::Stopped) || self.is_far_from_links(ends, limit) {
                return Ok(end);
            }
            self.planner.rewind();
            if self.is_fresh {
                self.planner.begin(from);
            }
        } else {
            limit *= STRAIGHT_ROOM;
        }
        self.is_proven &= self.planner.spreads_exactly();

        let before = self.cost();
        let Ok(is_sifted) = self.sift(ends, work).await else { return Ok(LegEnd::Stopped) };
        let end = if is_sifted && self.add_bare_chain(ends, work) {
            LegEnd::Arrived
        } else {
            if is_sifted {
                // If that spends the budget, the search stops at its first step.
                let _ = work.spend(self.planner.narrow(to, self.sieve));
                limit = SIFTED_ROOM * self.sieve.least;
            }
            let Ok(chain) = self.chain(ends, limit, is_sifted, work).await else {
                return Ok(LegEnd::Stopped);
            };
            self.add_chain(ends, chain, role, work).await?
        };
        if matches!(end, LegEnd::Arrived) {
            self.prove(ends, self.cost() - before);
        }
        Ok(end)
    }

    /// What the straight line between two stations costs at least.
    pub(super) fn straight_cost(&self, ends: [P::Station; 2]) -> f64 {
        let [from, to] = ends.map(|end| self.planner.plan(end));
        self.planner.least_rate() * from.distance(to)
    }

    /// Whether it costs more than `limit` just to get to a link, or from one.
    fn is_far_from_links(&self, ends: [P::Station; 2], limit: f64) -> bool {
        let (rate, slack) = self.planner.link_bounds();
        let reach = limit / rate + slack;
        reach.is_finite()
            && ends
                .iter()
                .any(|&end| !self.links.has_end_near(self.planner.in_map_plan(end), reach))
    }

    /// Asks the planner's index about the links, and says whether it knows.
    pub(super) async fn sift(
        &mut self,
        ends: [P::Station; 2],
        work: &mut Work,
    ) -> Result<bool, Exhausted> {
        if !self.planner.sifts() || !self.links.are_few(work) {
            return Ok(false);
        }
        let network = self.links.network();
        work.spend(network.ports.spots.len() as u64)?;
        while self.planner.study(&network.ports) {
            work.breathe().await?;
        }
        network.price(self.area_costs, self.ways.relief, &mut self.sieve.costs);
        self.planner.sift(ends, self.sieve, work)
    }

    /// Adds the bare map's best route, if there is just one and nothing is in its way.
    fn add_bare_chain(&mut self, [mut from, to]: [P::Station; 2], work: &mut Work) -> bool {
        let (Some(ports), true) = (self.sieve.chain.take(), self.planner.mark()) else {
            return false;
        };
        let (network, before) = (self.links.network(), (self.links_taken.len(), self.links_cost));
        let mut take = |(number, &port): (usize, &usize)| {
            let link: &LinkEntry = &network.links[port / 2];
            let way = self.ways.thin(&mut self.planner, link, port % 2 == 1)?;
            self.planner.add_bare_leg(number, [from, way.entry], work).then(|| self.jump(&way))?;
            from = way.exit;
            Some(())
        };
        let is_clear = ports.iter().enumerate().all(|leg| take(leg).is_some())
            && self.planner.add_bare_leg(ports.len(), [from, to], work);
        if !is_clear {
            self.planner.rewind();
            self.links_taken.truncate(before.0);
            self.links_cost = before.1;
        }
        is_clear
    }

    pub(super) async fn add_chain(
        &mut self,
        [mut from, to]: [P::Station; 2],
        chain: Chain<'a, P::Station>,
        role: Role,
        work: &mut Work,
    ) -> Result<LegEnd, Error> {
        for at in 0..=chain.ways.len() {
            let (way, target) = (chain.ways.get(at), chain.targets.get(at));
            let end = way.map_or(to, |way| way.entry);
            if !target.is_some_and(|&target| self.planner.add_found(from, target, end)) {
                let end = self.planner.add_leg(from, end, role, work).await?;
                if !matches!(end, LegEnd::Arrived) {
                    return Ok(end);
                }
            }
            if let Some(way) = way {
                self.jump(way);
                from = way.exit;
            }
        }
        Ok(LegEnd::Arrived)
    }

    pub(super) fn jump(&mut self, way: &Way<P::Station>) {
        self.links_taken.push(way.leg(self.planner.end_index()));
        self.planner.jump(way.exit);
        self.links_cost += way.cost;
    }

    /// Notes if a crossing of a wide link between those offered might lead between `ends` for less
    /// than `cost`.
    pub(super) fn prove(&mut self, ends: [P::Station; 2], cost: f64) {
        if self.is_proven
            && self.links.has_wide()
            && self.planner.is_continuous()
            && cost.is_finite()
        {
            let plans = ends.map(|end| self.planner.in_map_plan(end));
            self.is_proven = self.reach(ends[0], Some(ends[1]), cost).rules_out_better(
                plans,
                cost,
                self.area_costs,
            );
        }
    }

    pub(super) fn reach(&self, from: P::Station, to: Option<P::Station>, limit: f64) -> Reach<'a> {
        let (start, bounds) = (self.planner.in_map_plan(from), self.planner.link_bounds());
        let goal = to.map(|to| self.planner.in_map_plan(to));
        Reach::new(self.links, (start, goal, limit), bounds, self.area_costs)
    }

    /// Goes to the reachable point nearest to `aim`, which cannot itself be reached.
    pub(super) async fn approach(
        &mut self,
        from: P::Station,
        aim: &Place,
        work: &mut Work,
    ) -> Result<LegEnd, Error> {
        let mut sources = vec![from];
        if !self.links.is_empty() {
            match unless_bare(self.exits_reached(from, work)).await {
                Ok(exits) => sources.extend(exits),
                Err(Exhausted) => return Ok(LegEnd::Stopped),
            }
        }
        match self.planner.closest(&sources, aim, work).await {
            Ok(to) => self.go(from, to, Role::Goal, work).await,
            Err(Exhausted) => Ok(LegEnd::Stopped),
        }
    }
}
