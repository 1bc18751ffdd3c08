//! Moving a route's crossings along their seams to where it costs least.
//!
//! Each round tries every crossing a step to either side, and a step higher and lower, all at once, by
//! dynamic programming. So a stretch that follows a contour can move to another as a whole.

use super::beam::step_cost;
use crate::geometry::Spot;
use crate::model::query::Relief;
use crate::navmesh::mesh::PolygonId;

/// The first step and the last, as shares of a seam of the mean length.
const FIRST_STEP: f64 = 1.0 / 8.0;
const LAST_STEP: f64 = 1.0 / 4096.0;
const MAX_ROUNDS: usize = 64;
/// A round that saves less than this share of the route leads to a finer step.
const SMALL_SAVING: f64 = 1e-5;

/// Where a route enters a cell.
#[derive(Clone, Copy)]
pub(super) struct Crossing {
    /// The seam, as the cell before has it and as this one does. It may be a single point.
    pub(super) sides: [[Spot; 2]; 2],
    pub(super) share: f64,
    pub(super) polygon: PolygonId,
    pub(super) weight: f64,
}

impl Crossing {
    /// On both sides.
    #[inline]
    pub(super) fn spots(&self, share: f64) -> [Spot; 2] {
        self.sides.map(|[a, b]| if share >= 1.0 { b } else { a.lerp(b, share) })
    }
}

/// A place for a crossing, and the cheapest way to it.
#[derive(Clone, Copy)]
struct Choice {
    share: f64,
    spot: Spot,
    cost: f64,
    before: usize,
}

#[derive(Default)]
pub(super) struct Slider {
    choices: Vec<Choice>,
}

impl Slider {
    /// The first of `crossings` is the start.
    pub(super) fn slide(&mut self, relief: Relief, crossings: &mut [Crossing], goal: Spot) {
        let (mut sizes, mut count) = ([0.0; 2], 0.0);
        for [a, b] in crossings.iter().map(|it| it.sides[0]).filter(|[a, b]| a.plan != b.plan) {
            sizes = [sizes[0] + a.plan.distance(b.plan), sizes[1] + (b.height - a.height).abs()];
            count += 1.0;
        }
        let (mut step, mut cost) = (FIRST_STEP, f64::INFINITY);
        for _ in 0..MAX_ROUNDS {
            if step < LAST_STEP || count == 0.0 {
                break;
            }
            let found = self.move_best(relief, crossings, goal, sizes.map(|it| it * step / count));
            if found >= cost * (1.0 - SMALL_SAVING) {
                step /= 3.0;
            }
            cost = found;
        }
    }

    /// Moves each crossing by a step in plan view or in height, or not at all. Gives the new cost.
    fn move_best(
        &mut self,
        relief: Relief,
        crossings: &mut [Crossing],
        goal: Spot,
        [aside, up]: [f64; 2],
    ) -> f64 {
        let choices = &mut self.choices;
        choices.clear();
        choices.push(Choice { share: 0.0, spot: crossings[0].sides[1][0], cost: 0.0, before: 0 });
        let (mut last, mut weight) = (0..1, crossings[0].weight);
        let best = |choices: &[Choice], from: std::ops::Range<usize>, weight, to| {
            let ways =
                from.map(|at| (choices[at].cost + relief.cost(weight, choices[at].spot, to), at));
            ways.reduce(|best, it| if it.0 < best.0 * (1.0 - 1e-14) { it } else { best })
                .unwrap_or_default()
        };
        for crossing in &crossings[1..] {
            let ([a, b], first) = (crossing.sides[0], choices.len());
            let (along, higher) =
                (aside / a.plan.distance(b.plan), up / (b.height - a.height).abs());
            let count = if a.plan == b.plan {
                1
            } else if relief.ascent > 0.0 && higher < 1.0 {
                5
            } else {
                3
            };
            for step in &[0.0, -along, along, -higher, higher][..count] {
                let share = (crossing.share + step).clamp(0.0, 1.0);
                let [near, spot] = crossing.spots(share);
                let (cost, before) = best(choices, last.clone(), weight, near);
                let cost = cost + step_cost(relief, crossing.weight, spot.height - near.height);
                choices.push(Choice { share, spot, cost, before });
            }
            (last, weight) = (first..choices.len(), crossing.weight);
        }
        let (cost, mut picked) = best(choices, last, weight, goal);
        for crossing in crossings[1..].iter_mut().rev() {
            (crossing.share, picked) = (choices[picked].share, choices[picked].before);
        }
        cost
    }
}
