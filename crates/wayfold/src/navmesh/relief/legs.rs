//! Finding one leg over uneven ground, and adding it to the path.
//!
//! The best route in plan view comes first. It says at once if there is no way, and it bounds the
//! cost from below, so where it climbs no more than it must, it stands.

use super::{Ground, Scratch};
use crate::base::work::Work;
use crate::geometry::Spot;
use crate::model::query::Relief;
use crate::navmesh::planner::MeshPlanner;
use crate::navmesh::search::{Leg, Outcome};

/// The route in plan view stands if no other can save this share of its cost.
const NEAR_ENOUGH: f64 = 1e-3;

impl<'a> MeshPlanner<'a> {
    pub(in crate::navmesh) fn ground(&self) -> Ground<'a> {
        Ground { view: self.view, relief: self.query.relief() }
    }

    /// As [`search`](Self::search). If the budget runs out, the route in plan view shows the way.
    pub(in crate::navmesh) async fn search_relief(
        &mut self,
        leg: Leg,
        work: &mut Work,
    ) -> Option<Outcome> {
        let (relief, least, is_uniform) =
            (self.query.relief(), self.rates.least, self.rates.is_uniform());
        let (mark, first) = (self.scratch.lifter.mark(), self.points().len() - 1);
        let before = std::mem::take(&mut self.cost);
        let outcome = self.search(leg, work).await;

        let (in_plan, points) = (self.cost, &self.points()[first..]);
        let lengths = [Relief::default(), relief].map(|it| it.length_along(points));
        let rate = if is_uniform || lengths[0] == 0.0 { least } else { in_plan / lengths[0] };
        let cost = relief.cost_along(rate, points);
        self.cost = before + cost;
        if outcome != Some(Outcome::Found) {
            return outcome;
        }
        let [from, to] = [leg.start, leg.goal].map(|end| end.spot.height);
        let rise = least * relief.stretch * (to - from);
        let bound = (in_plan * in_plan + rise * rise).sqrt() + relief.climb(from, to);
        // Otherwise it is not known which ground the heights lengthen it on.
        let is_priced = is_uniform || lengths[1] <= lengths[0] * (1.0 + 1e-9);
        self.exact &= cost <= bound * (1.0 + 1e-12);
        if is_priced && cost <= bound * (1.0 + NEAR_ENOUGH) {
            return outcome;
        }
        self.exact = false;

        let ground = self.ground();
        let spread = &mut self.scratch.relief.get_or_insert_default().spread;
        let target_set = &mut self.scratch.target_set;
        target_set.toward(leg.goal.spot.plan, least);
        spread.aim(ground.view, &[Some(leg.goal)], bound);
        spread.seed(ground, leg.start, (0.0, 0), target_set);
        if work.sliced(|work| spread.advance(ground, target_set, work)).await.is_err() {
            return Some(Outcome::Stopped);
        }
        let is_reached = target_set.horizon().is_finite();
        let found = is_reached.then(|| self.trace_relief(leg.start.spot, 0)).flatten();
        if let Some(found) = found.filter(|&found| found < cost || !is_priced) {
            self.scratch.lifter.rewind(mark);
            self.cost = before;
            self.add_relief(leg, found);
        }
        outcome
    }

    /// Leaves the way that the last spread found to `target` in the lines, and gives its cost. `None`
    /// if that is not from `start`.
    pub(in crate::navmesh) fn trace_relief(&mut self, start: Spot, target: usize) -> Option<f64> {
        let ground = self.ground();
        let Scratch { spread, crossings, slider, puller } = self.scratch.relief.as_deref_mut()?;
        let goal = spread.trace(ground.relief, target, crossings);
        crossings.first().filter(|it| it.sides[0][0].plan == start.plan)?;
        slider.slide(ground.relief, crossings, goal);
        Some(puller.pull(ground, crossings, [start, goal], &mut self.scratch.lines))
    }

    /// Adds the leg whose lines have just been traced.
    pub(in crate::navmesh) fn add_relief(&mut self, leg: Leg, cost: f64) {
        let (first, scratch) = (self.points().len() - 1, &mut *self.scratch);
        let end = Some(leg.goal.spot);
        scratch.lifter.add_lines(self.view, leg.start, &scratch.lines, end, &mut scratch.caster);
        // Where it can be, the cost is that of the very points that are given.
        self.cost += if self.rates.is_uniform() {
            self.query.relief().cost_along(self.rates.least, &self.points()[first..])
        } else {
            cost
        };
    }
}
