//! A graph as a vehicle finds it that pays for each metre climbed.
//!
//! The climbs are added as edges are met, so a new cost of ascent needs no pass over the graph.

use std::sync::{Arc, OnceLock};

use super::lane::{Run, Station};
use super::{Graph, Layout, NONE};

impl Graph {
    /// `None` if that makes no difference.
    #[inline]
    pub(super) fn with_ascent_cost(&self, ascent: f64) -> Option<Self> {
        let most = Some(ascent).filter(|&it| it > 0.0)? * self.layout.most_climb();
        (most > 0.0).then(|| Self {
            ascent,
            scale: OnceLock::from(self.scale().raised_by(most)),
            least_cost_of_a_metre: OnceLock::from(self.least_cost_of_a_metre()),
            closed: self.closed.clone(),
            loaded: self.loaded,
            ..Self::new(Arc::clone(&self.layout), self.costs.clone())
        })
    }

    /// The cost of an edge, with its climb.
    #[inline]
    pub(super) fn fare(&self, edge: u32) -> f64 {
        let cost = self.cost(edge);
        if self.ascent == 0.0 {
            cost
        } else {
            cost + self.climb_cost(Run::whole(self.layout.lane_of(edge)))
        }
    }

    pub(super) fn climb_cost(&self, run: Run) -> f64 {
        if self.ascent == 0.0 { 0.0 } else { self.ascent * self.layout.climb(run) }
    }
}

impl Layout {
    /// The most metres that any edge climbs.
    fn most_climb(&self) -> f64 {
        *self.most_climb.get_or_init(|| {
            let placed = if self.spots.is_empty() { 0 } else { self.ends.len() as u32 };
            (0..placed).map(|edge| self.climb(Run::whole(self.lane_of(edge)))).fold(0.0, f64::max)
        })
    }

    pub(super) fn climb(&self, Run { lane, shares }: Run) -> f64 {
        let [from, to] = shares.map(|share| self.spot(Station::along(lane, share)).height);
        if lane.curve == NONE {
            return (to - from).max(0.0);
        }
        // Backward along a curve, its climbs are the descents.
        let (sign, heights, [first, last]) = if lane == lane.rising() {
            (1.0, [from, to], shares)
        } else {
            (-1.0, [to, from], [1.0 - shares[1], 1.0 - shares[0]])
        };
        let bends = self.curves.vertices(lane.curve).iter();
        let bends = bends.filter(|it| first < it.share && it.share < last).map(|it| it.spot.height);
        let add =
            |(sum, last): (f64, f64), next: f64| (sum + (sign * (next - last)).max(0.0), next);
        bends.chain([heights[1]]).fold((0.0, heights[0]), add).0
    }
}
