//! The targets of a search for many at once, and the estimate that guides it.
//!
//! The estimate is the straight line to the nearest *beacon*, plus what is left from there. Goals
//! are beacons. So are the entries of links that beat the straight line, such as teleporters, which
//! would otherwise make it too high.

use crate::base::open_list::OpenList;
use crate::base::sort::Sort;
use crate::geometry::Vec2;

/// Each beacon slows every step. Past this many, the estimate is weakened instead.
const MAX_BEACONS: usize = 8;

/// A link in plan view.
#[derive(Clone, Copy)]
pub(crate) struct Hop {
    pub(crate) ends: [Vec2; 2],
    pub(crate) cost: f64,
}

#[derive(Clone, Copy)]
pub(crate) struct Arrival {
    pub(crate) cost: f64,
    /// Of the source that it came from.
    pub(crate) tag: u32,
    pub(crate) is_settled: bool,
    estimate: f64,
}

#[derive(Default)]
pub(crate) struct TargetSet {
    rate: f64,
    beacons: Vec<(Vec2, f64)>,
    pub(crate) arrivals: Vec<Arrival>,
    open: OpenList,
}

impl TargetSet {
    /// Starts afresh with one target.
    pub(crate) fn toward(&mut self, goal: Vec2, rate: f64) {
        self.guide(&[goal], rate, &mut []);
        self.await_targets([goal].into_iter());
    }

    /// Aims at whichever of `goals` is nearest. With none, the search spreads evenly.
    pub(crate) fn guide(&mut self, goals: &[Vec2], rate: f64, hops: &mut [Hop]) {
        self.beacons.clear();
        self.rate = 0.0;
        if !(1..=MAX_BEACONS).contains(&goals.len()) {
            return;
        }
        let own_rate = |hop: &Hop| (hop.cost / hop.ends[0].distance(hop.ends[1])).min(rate);
        hops.arrange_by(|a, b| own_rate(a).total_cmp(&own_rate(b)));
        self.rate = hops.get(MAX_BEACONS).map_or(rate, own_rate);
        let shortcuts = &hops[..hops.partition_point(|hop| own_rate(hop) < self.rate)];
        self.beacons.extend(shortcuts.iter().map(|hop| (hop.ends[0], f64::INFINITY)));
        self.beacons.extend(goals.iter().map(|&goal| (goal, 0.0)));
        for _ in shortcuts {
            for (at, hop) in shortcuts.iter().enumerate() {
                self.beacons[at].1 = hop.cost + self.estimate(hop.ends[1]);
            }
        }
    }

    pub(crate) fn await_targets(&mut self, targets: impl Iterator<Item = Vec2>) {
        self.open.clear();
        self.arrivals.clear();
        for target in targets {
            let estimate = self.estimate(target);
            self.arrivals.push(Arrival {
                cost: f64::INFINITY,
                tag: 0,
                is_settled: false,
                estimate,
            });
        }
    }

    /// What the estimate charges for a unit of length.
    pub(crate) fn rate(&self) -> f64 {
        self.rate
    }

    #[inline]
    pub(crate) fn estimate(&self, from: Vec2) -> f64 {
        self.estimate_by(|beacon| from.distance(beacon))
    }

    /// The estimate for whatever is at least `distance` from each beacon.
    #[inline]
    pub(crate) fn estimate_by(&self, distance: impl Fn(Vec2) -> f64) -> f64 {
        let ways = self.beacons.iter().map(|&(beacon, rest)| self.rate * distance(beacon) + rest);
        ways.reduce(f64::min).unwrap_or(0.0)
    }

    /// The cost plus the estimate of the next arrival to be settled.
    #[inline]
    pub(crate) fn horizon(&self) -> f64 {
        self.open.least()
    }

    /// Records a way to `target`, and says whether it is the best so far.
    pub(crate) fn arrive(&mut self, target: usize, cost: f64, tag: u32) -> bool {
        let best = &mut self.arrivals[target];
        let is_better = cost < best.cost && !best.is_settled;
        if is_better {
            (best.cost, best.tag) = (cost, tag);
            // Among equals, the first target wins.
            self.open.push(cost + best.estimate, !(target as u32));
        }
        is_better
    }

    /// Records a way to `target` that the caller knows to be better. If that was settled, it will be again.
    pub(crate) fn replace(&mut self, target: usize, cost: f64, tag: u32) {
        let best = &mut self.arrivals[target];
        (best.cost, best.tag, best.is_settled) = (cost, tag, false);
        self.open.push(cost + best.estimate, !(target as u32));
    }

    /// Keeps the horizon from passing `limit`. `settled` is any target that is.
    pub(crate) fn lower_horizon(&mut self, limit: f64, settled: usize) {
        self.open.push(limit, !(settled as u32));
    }

    /// Settles the arrival at the horizon, and gives its target, unless that was settled before.
    pub(crate) fn settle(&mut self) -> Option<usize> {
        let target = !self.open.pop()?.1 as usize;
        (!std::mem::replace(&mut self.arrivals[target].is_settled, true)).then_some(target)
    }
}
