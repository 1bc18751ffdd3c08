//! The costs from one place to many: leg by leg, or by one search.
//!
//! Which is quicker depends on the index, and the answer must not. So both ways measure the same
//! routes in the same way; and where the two would find different routes, the index has no say.

use super::explore::Wanted;
use super::router::{Router, STRAIGHT_ROOM};
use crate::Error;
use crate::base::sort::Sort;
use crate::base::work::{Exhausted, Work};
use crate::contract::{LegEnd, Planner};
use crate::model::query::Role;

/// Where routes are not exact, up to this many goals get a leg each.
const MOST_LEGS: usize = 128;

impl<P: Planner> Router<'_, P> {
    /// The cost from `from` to each of `goals`; infinity if there is no way, or if it is not
    /// `wanted`. This must come before the path is begun.
    pub(super) async fn costs(
        &mut self,
        from: P::Station,
        goals: &[Option<P::Station>],
        wanted: Wanted,
        work: &mut Work,
    ) -> Result<Result<Vec<f64>, Exhausted>, Error> {
        let (planner, links) = (&self.planner, self.links);
        let is_by_legs =
            if !planner.spreads_exactly() || (links.has_wide() && planner.is_continuous()) {
                goals.len() <= MOST_LEGS
            } else {
                planner.prefers_pairs()
                    && (links.is_empty() || (planner.sifts() && links.are_few(work)))
            };
        if is_by_legs {
            // Which goals get a leg depends on the index, so the legs have no say in this.
            self.is_proven &= wanted == Wanted::All || self.planner.spreads_exactly();
            self.costs_by_legs(from, goals, wanted, work).await
        } else {
            Ok(self.costs_by_spread(from, goals, wanted, work).await)
        }
    }

    async fn costs_by_legs(
        &mut self,
        from: P::Station,
        goals: &[Option<P::Station>],
        wanted: Wanted,
        work: &mut Work,
    ) -> Result<Result<Vec<f64>, Exhausted>, Error> {
        let mut queue = Vec::new();
        for (at, goal) in goals.iter().enumerate().filter_map(|(at, &goal)| Some((at, goal?))) {
            queue.push((self.straight_cost([from, goal]), goal, at));
        }
        queue.arrange_by(|a, b| a.0.total_cmp(&b.0));
        let (mut costs, mut least) = (vec![f64::INFINITY; goals.len()], f64::INFINITY);
        let was_proven = self.is_proven;
        let mut reach = None;
        for (straight, goal, at) in queue {
            if wanted == Wanted::Cheapest && least.is_finite() {
                let is_beaten = |bound: f64| bound * (1.0 - 1e-12) > least;
                if self.links.is_empty() && is_beaten(straight) {
                    break;
                } else if !self.links.is_empty() {
                    let reach =
                        reach.get_or_insert_with(|| self.reach(from, None, least * (1.0 + 1e-9)));
                    if is_beaten(reach.least_cost(self.planner.in_map_plan(goal))) {
                        continue;
                    }
                    match self.sift([from, goal], work).await {
                        Ok(true) if is_beaten(self.sieve.least) => continue,
                        Ok(_) => {}
                        Err(Exhausted) => return Ok(Err(Exhausted)),
                    }
                }
            }
            work.rest().await;
            self.begin(from);
            match self.go(from, goal, Role::Goal, work).await? {
                LegEnd::Arrived => costs[at] = self.cost(),
                LegEnd::Stopped => return Ok(Err(Exhausted)),
                LegEnd::Barred(_) => {}
            }
            if costs[at] < least {
                (least, reach) = (costs[at], None);
            }
        }
        if wanted == Wanted::Cheapest {
            self.is_proven = was_proven;
            goals.iter().flatten().for_each(|&goal| self.prove([from, goal], least));
        }
        Ok(Ok(costs))
    }

    async fn costs_by_spread(
        &mut self,
        from: P::Station,
        goals: &[Option<P::Station>],
        wanted: Wanted,
        work: &mut Work,
    ) -> Result<Vec<f64>, Exhausted> {
        let straight = goals.iter().flatten().map(|&goal| self.straight_cost([from, goal]));
        let needed = straight.reduce(if wanted == Wanted::All { f64::max } else { f64::min });
        let limit = (STRAIGHT_ROOM * needed.unwrap_or(0.0), false);
        self.widen(from, goals, wanted, limit, false, work).await?;

        let measure = |(at, goal): (usize, &Option<P::Station>)| {
            let (chain, Some(goal)) = (self.chain_to(at, goals.len()), *goal) else {
                return f64::INFINITY;
            };
            if chain.targets.is_empty() {
                return f64::INFINITY;
            }
            self.begin(from);
            let mut start = from;
            for (leg, &target) in chain.targets.iter().enumerate() {
                let way = chain.ways.get(leg);
                if !self.planner.add_found(start, target, way.map_or(goal, |way| way.entry)) {
                    return chain.cost;
                }
                if let Some(way) = way {
                    self.jump(way);
                    start = way.exit;
                }
            }
            self.cost()
        };
        let costs: Vec<f64> = goals.iter().enumerate().map(measure).collect();
        let least = costs.iter().copied().fold(f64::INFINITY, f64::min);
        for (goal, &own) in goals.iter().zip(&costs).filter_map(|(goal, own)| Some(((*goal)?, own)))
        {
            self.prove([from, goal], if wanted == Wanted::All { own } else { least });
        }
        Ok(costs)
    }
}
