//! What straight lines say of the links that a route could take.

use rustc_hash::FxHashMap;

use super::links::{Disc, LinkEntry, Links, crossings};
use crate::base::open_list::OpenList;
use crate::base::sort::Sort;
use crate::geometry::Vec2;
use crate::model::areas::AreaCosts;

/// If more links than this lead out of a leg's neighbourhood, all links count as in reach.
const MOST_DETOURS: usize = 64;

/// Where routes from one start can get to, for no more than a limit.
pub(super) struct Reach<'a> {
    /// At least each link that they can take, in the order of their ids.
    pub(super) links: Vec<&'a LinkEntry>,
    /// The start, and the exits of the links that beat the straight line, with the least that it costs
    /// to get there. Empty if that is not known.
    exits: Vec<(Disc, f64)>,
    rate: f64,
}

impl<'a> Reach<'a> {
    /// With a `goal`, only the routes to that count. `rate` and `slack` are as [`link_bounds`](crate::contract::LinkSearch::link_bounds) gives them.
    pub(super) fn new(
        links: &'a Links,
        (start, goal, limit): (Vec2, Option<Vec2>, f64),
        (rate, slack): (f64, f64),
        area_costs: &AreaCosts,
    ) -> Self {
        let everything = || Self { links: links.sorted(), exits: Vec::new(), rate };
        if !links.have_places() || !(limit / rate).is_finite() {
            return everything();
        }
        let mut exits = vec![(Disc { centre: start, radius: 0.0 }, 0.0)];
        let (mut found, mut costs, mut open) =
            (Vec::new(), FxHashMap::default(), OpenList::default());
        // Where a route can stop paying for the straight line, and the least that it pays from there on.
        let mut outlets = Vec::from_iter(goal.map(|centre| (Disc { centre, radius: 0.0 }, 0.0)));
        open.push(0.0, 0);
        while let Some((cost, exit)) = open.pop() {
            let exit = exits[exit as usize].0;
            for end in
                links.near(Disc { radius: exit.radius + slack + (limit - cost) / rate, ..exit })
            {
                let (link, [own, other]) = (&end.link.value, [end.disc(), end.other_disc()]);
                let fare = link.cost(Some(end.shortest()), area_costs);
                let total = cost + rate * (exit.gap(own) - slack).max(0.0) + fare;
                if total > limit || (end.side == 1 && !link.link.bidirectional) {
                    continue;
                }
                found.push((&**end.link, Disc { radius: other.radius + slack, ..other }, total));
                let span = own.centre.distance(other.centre) + 2.0 * (other.radius + slack);
                if fare >= rate * span || (slack == 0.0 && !end.may_beat(rate, area_costs)) {
                    continue;
                }
                let least = costs
                    .entry(std::ptr::from_ref(link).addr() + end.side)
                    .or_insert(f64::INFINITY);
                if total < *least {
                    outlets.push((Disc { radius: own.radius + slack, ..own }, fare));
                    *least = total;
                    open.push(total, exits.len() as u32);
                    exits.push((Disc { radius: other.radius + slack, ..other }, total));
                }
            }
            if exits.len() > MOST_DETOURS {
                return everything();
            }
        }
        let arrives = |&(_, exit, cost): &(_, Disc, f64)| {
            let total =
                |&(outlet, rest): &(Disc, f64)| cost + rate * exit.gap(outlet).max(0.0) + rest;
            goal.is_none() || outlets.iter().any(|outlet| total(outlet) <= limit * (1.0 + 1e-9))
        };
        let mut found = Vec::from_iter(found.into_iter().filter(arrives).map(|it| it.0));
        found.arrange_by(|a, b| a.id.cmp(&b.id));
        found.dedup_by(|a, b| a.id == b.id);
        Self { links: found, exits, rate }
    }

    /// No route to `goal` within the limit costs less.
    pub(super) fn least_cost(&self, goal: Vec2) -> f64 {
        let goal = Disc { centre: goal, radius: 0.0 };
        let ways =
            self.exits.iter().map(|&(exit, cost)| cost + self.rate * exit.gap(goal).max(0.0));
        ways.reduce(f64::min).unwrap_or(0.0)
    }

    /// Whether no crossing of a wide link between those listed can lead from `from` to `to` for less
    /// than `cost`, which is the limit. Straight lines are the proof, so this errs toward no.
    pub(super) fn rules_out_better(
        &self,
        [from, to]: [Vec2; 2],
        cost: f64,
        area_costs: &AreaCosts,
    ) -> bool {
        /// Each end of any crossing is within half a metre of one that is listed, and ends two lines.
        const SLACK: f64 = 2.0;
        let (mut rate, mut shortest) = (self.rate, f64::INFINITY);
        for LinkEntry { value: link, .. } in &self.links {
            for spots @ [entry, exit] in crossings(link) {
                let (own, [a, b]) = (link.cost(Some(spots), area_costs), [entry.plan, exit.plan]);
                rate = rate.min(own / a.distance(b));
                let walks = [[a, b], [b, a]].map(|[a, b]| from.distance(a) + b.distance(to));
                let walk = if link.link.bidirectional { walks[0].min(walks[1]) } else { walks[0] };
                if link.span.is_some() && own.is_finite() {
                    shortest = shortest.min(walk + a.distance(b) - SLACK);
                }
            }
        }
        shortest.is_infinite() || cost <= rate * shortest.max(from.distance(to)) * (1.0 + 1e-12)
    }
}
