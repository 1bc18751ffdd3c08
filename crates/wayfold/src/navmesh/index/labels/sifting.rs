//! The bare navmesh's best way through links.
//!
//! It is Dijkstra's search over the [ports](super::ports), from the goal. That goes on only from links
//! that beat walking, which are few.

use super::guide::{Guide, SAFE_SHARE, least};
use super::ports::{PortTable, lower};
use super::query::Gate;
use crate::contract::Sieve;
use crate::navmesh::locate::Location;
use crate::navmesh::pockets::Pocket;
use crate::navmesh::search::Leg;

/// One leg's costs from its start to each port, and from each port to its goal.
#[derive(Default)]
pub(in crate::navmesh) struct Sifter {
    from_start: Vec<f32>,
    to_goal: Vec<f32>,
    /// The same as `to_goal`, with no links.
    walks: Vec<f32>,
    /// What each link would lower its port's cost to.
    offers: Vec<f32>,
    /// The cost at which the search has gone on from each.
    settled: Vec<f32>,
    /// The ports whose links are the best way on from there, and what that costs.
    useful: Vec<(usize, f32)>,
    rate: f32,
    pockets: Vec<Pocket>,
    ends: Option<[Location; 2]>,
    gates: [Vec<Gate>; 2],
    /// Those of the best chain: the ports that each is between, or `None` for an end; and its length.
    legs: Vec<([Option<usize>; 2], f32)>,
}

impl Sifter {
    /// As [`LinkSearch::sift`](crate::contract::LinkSearch::sift), where a metre costs `rate`. Gives
    /// the work that it took.
    pub(in crate::navmesh) fn sift(
        &mut self,
        (table, guide): (&PortTable, &mut Guide),
        ends: [Location; 2],
        rate: f64,
        sieve: &mut Sieve,
    ) -> u64 {
        self.rate = rate as f32;
        let (walk, work) = self.measure(table, guide, ends);
        self.useful.clear();
        self.unsettle();
        let mut best = walk;
        while let Some((port, cost)) = self.next_useful(table, false, &sieve.costs)
            && cost <= best * (1.0 + 1e-3)
        {
            self.settle(table, guide, false, (port, cost));
            best = least(best, self.from_start[port] + cost);
        }
        sieve.least = f64::from(best) * SAFE_SHARE;
        sieve.chain = self.only_chain((table, guide), walk, &sieve.costs);
        work + self.useful.len() as u64
    }

    /// Finds the costs of walking, and gives that from end to end and the work that it took.
    fn measure(&mut self, table: &PortTable, guide: &mut Guide, ends: [Location; 2]) -> (f32, u64) {
        let ([start, goal], mut work, mut walk) = (ends, 0, f32::INFINITY);
        self.ends = Some(ends);
        self.pockets.clone_from(&table.pockets);
        for pocket in (Leg { start, goal }).pockets(guide.mesh) {
            self.pockets.insert(self.pockets.partition_point(|&it| it < pocket), pocket);
        }
        table.measure(guide, (goal, &self.pockets), &mut self.to_goal, |_, _| work += 1);
        let goal_homes = guide.scratch.seen.homes.clone();
        std::mem::swap(&mut self.gates[1], &mut guide.scratch.gates);
        guide.aim_at_other();
        table.measure(guide, (start, &self.pockets), &mut self.from_start, |polygon, is_lit| {
            work += 1;
            if goal_homes.iter().any(|&it| it == polygon && is_lit(goal.spot.plan)) {
                walk = start.spot.plan.distance(goal.spot.plan) as f32;
            }
        });
        std::mem::swap(&mut self.gates[0], &mut guide.scratch.gates);
        for costs in [&mut self.from_start, &mut self.to_goal] {
            costs.iter_mut().for_each(|cost| *cost *= self.rate);
        }
        self.walks.clone_from(&self.to_goal);
        (least(walk, guide.scratch.goal.meet(&guide.scratch.other)) * self.rate, work)
    }

    /// The ports of the best chain, unless another is near to tying with it.
    fn only_chain(
        &mut self,
        (table, guide): (&PortTable, &mut Guide),
        mut walk: f32,
        links: &[f32],
    ) -> Option<Vec<usize>> {
        let (mut chain, mut from, mut margin) = (Vec::new(), None, None);
        self.legs.clear();
        while chain.len() <= self.useful.len() {
            let (row, rate) = match from {
                Some(port) => (table.row(guide, port), self.rate),
                None => (&self.from_start[..], 1.0),
            };
            let (mut best, mut next) = ((walk, None), f32::INFINITY);
            for (port, distance) in row.iter().enumerate() {
                let cost = distance * rate + links[port] + self.to_goal[port ^ 1];
                if cost < next {
                    (best, next) =
                        if cost < best.0 { ((cost, Some(port)), best.0) } else { (best, cost) };
                }
            }
            // Each link may add its rounding to a sum.
            let rounding = f32::EPSILON * (16 + self.useful.len()) as f32;
            if next <= best.0 + *margin.get_or_insert(best.0 * rounding) {
                return None;
            }
            self.legs
                .push(([from, best.1], best.1.map_or(walk, |port| row[port] * rate) / self.rate));
            let Some(port) = best.1 else { return Some(chain) };
            chain.push(port);
            (from, walk) = (Some(port ^ 1), self.walks[port ^ 1]);
        }
        None
    }

    /// The gates at each end of a leg of that chain, unless its ends may see each other or have moved.
    pub(in crate::navmesh) fn gates<'a>(
        &'a self,
        table: &'a PortTable,
        number: usize,
        leg: Leg,
    ) -> Option<[&'a [Gate]; 2]> {
        let (ports, length) = *self.legs.get(number)?;
        let end = |side: usize, asked: Location| {
            let port = ports[side].map(|port| &table.ports[port]);
            let (place, gates) =
                port.map_or((self.ends?[side], &self.gates[side]), |it| (it.place, &it.gates));
            (place.spot.plan == asked.spot.plan).then_some(&gates[..])
        };
        let is_bent =
            f64::from(length) * SAFE_SHARE > leg.start.spot.plan.distance(leg.goal.spot.plan);
        is_bent.then_some([end(0, leg.start)?, end(1, leg.goal)?])
    }

    /// As [`LinkSearch::narrow`](crate::contract::LinkSearch::narrow). Gives the work that it took.
    pub(in crate::navmesh) fn narrow(
        &mut self,
        (table, guide): (&PortTable, &mut Guide),
        sieve: &mut Sieve,
    ) -> u64 {
        while let Some(useful) = self.next_useful(table, false, &sieve.costs) {
            self.settle(table, guide, false, useful);
        }
        let work = self.ends.map_or(0, |[_, goal]| guide.aim(goal, None));
        for &(port, cost) in &self.useful {
            table.lead_to(guide, port, cost / self.rate);
        }
        self.unsettle();
        while let Some(useful) = self.next_useful(table, true, &sieve.costs) {
            self.settle(table, guide, true, useful);
        }
        let through =
            |port: usize| self.from_start[port] + sieve.costs[port] + self.to_goal[port ^ 1];
        sieve.through.clear();
        sieve.through.extend((0..self.to_goal.len()).map(|port| through(port) * SAFE_SHARE as f32));
        work + self.useful.len() as u64
    }

    fn unsettle(&mut self) {
        self.settled.clear();
        self.settled.resize(self.to_goal.len(), f32::INFINITY);
    }

    /// The cheapest port whose link would lower its cost to the goal, or from the start; and that cost.
    /// One with slack counts sooner, since a walk that passes it gets no such discount.
    fn next_useful(
        &mut self,
        table: &PortTable,
        is_forward: bool,
        links: &[f32],
    ) -> Option<(usize, f32)> {
        let costs = if is_forward { &self.from_start } else { &self.to_goal };
        self.offers.resize(costs.len(), 0.0);
        let pairs = costs.as_chunks().0.iter().zip(links.as_chunks().0);
        for (offers, (&[one, other], &[there, back])) in
            self.offers.as_chunks_mut().0.iter_mut().zip(pairs)
        {
            *offers =
                if is_forward { [back + other, there + one] } else { [there + other, back + one] };
        }
        let bars = costs.iter().zip(&table.slacks).zip(&self.settled);
        for (offer, ((own, slack), &settled)) in self.offers.iter_mut().zip(bars) {
            let bar = least(own + 2.0 * self.rate * slack, settled);
            *offer = if *offer < bar { *offer } else { f32::INFINITY };
        }
        // Costs are not negative, so their bits are in order; and those are quicker to compare.
        let cost = self
            .offers
            .iter()
            .map(|it| it.to_bits() as i32)
            .min()
            .map(|bits| f32::from_bits(bits as u32))?;
        let port = cost.is_finite().then(|| self.offers.iter().position(|&it| it == cost))??;
        Some((port, cost))
    }

    fn settle(
        &mut self,
        table: &PortTable,
        guide: &mut Guide,
        is_forward: bool,
        (port, cost): (usize, f32),
    ) {
        let costs = if is_forward { &mut self.from_start } else { &mut self.to_goal };
        lower(costs, table.row(guide, port), self.rate, cost);
        self.settled[port] = cost;
        self.useful.push((port, cost));
    }
}
