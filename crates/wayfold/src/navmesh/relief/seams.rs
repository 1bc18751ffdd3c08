//! The points of a seam that a search visits.
//!
//! On a sharp seam they are at round heights, or else at round coordinates. So those of neighbouring
//! seams line up, and a route can keep to a contour, or cross a sliver with no step to the side.

use crate::geometry::tolerance::{STRAIGHT, SURFACE};
use crate::geometry::{Spot, Vec2};
use crate::model::query::Relief;

/// Into how many parts a seam is cut at least, and how many make up the way to the nearest end of
/// the route.
const PARTS: f64 = 2.0;
const PARTS_TO_AN_END: f64 = 6.0;
/// The same, on a sharp seam.
const SHARP_PARTS: f64 = 6.0;
const SHARP_PARTS_TO_AN_END: f64 = 16.0;
/// There, a route that misses the right contour climbs the difference. So a part climbs for no more than
/// this share of the route's cost, unless that would make more parts than the next number.
const CLIMB_SHARE: f64 = 1.0 / 64.0;
const MOST_CLIMB_PARTS: f64 = 24.0;
/// No part is a smaller share of its seam.
const FINEST: f64 = 1.0 / 1024.0;
/// Points go by height on a seam whose climb costs more than this share of its length.
const STEEP: f64 = 1.0 / 16.0;

#[derive(Default)]
pub(super) struct Spacing {
    /// No route is expected to cost less.
    pub(super) scale: f64,
    /// The start's height, which is the roundest of all.
    pub(super) datum: f64,
    pub(super) ends: Vec<Vec2>,
    near: Vec<Vec2>,
}

/// One seam, while it is divided.
struct Cutter<'a> {
    line: [Vec2; 2],
    length: f64,
    /// The longest that a part may be, as a share of the seam, and of its way to any of `near`.
    shares: [f64; 2],
    near: &'a [Vec2],
    /// How far a route could go on this ground.
    route: f64,
}

impl Spacing {
    /// Calls `point`, in order, with the share of the seam at which each point is, and the share that
    /// it stands for to either side.
    pub(super) fn divide(
        &mut self,
        [a, b]: [Spot; 2],
        is_sharp: bool,
        (relief, weight): (Relief, f64),
        point: &mut impl FnMut(f64, f64),
    ) {
        let (length, route) = (a.plan.distance(b.plan), self.scale / weight);
        // Its ends are points already, and it has no direction to unfold by.
        if length <= STRAIGHT {
            return;
        }
        let parts =
            if is_sharp { [SHARP_PARTS, SHARP_PARTS_TO_AN_END] } else { [PARTS, PARTS_TO_AN_END] };
        let (rise, run) = ((b.height - a.height).abs(), b.plan - a.plan);
        let for_ascent = (relief.ascent * rise / (CLIMB_SHARE * self.scale)).min(MOST_CLIMB_PARTS);
        let shares =
            [parts[0].max(if is_sharp { for_ascent } else { 0.0 }), parts[1]].map(f64::recip);
        let reach = length * shares[0] / shares[1];
        self.near.clear();
        if reach > route {
            let is_near = |end: &&Vec2| end.distance_to_segment(a.plan, b.plan) < reach;
            self.near.extend(self.ends.iter().filter(is_near));
        }
        let cutter = Cutter { line: [a.plan, b.plan], length, shares, near: &self.near, route };
        if !is_sharp {
            return cutter.halve([0.0, 1.0], point);
        }
        let values = if rise > SURFACE && relief.ascent * rise > STEEP * weight * length {
            [a, b].map(|end| end.height - self.datum)
        } else {
            [a, b].map(|end| end.plan.along(usize::from(run.y.abs() > run.x.abs())))
        };
        cutter.cut(values, values, point);
    }
}

impl Cutter<'_> {
    fn is_coarse(&self, part: [f64; 2]) -> bool {
        let (share, [from, to]) = (part[1] - part[0], self.line);
        let is_coarse_for = |end: &Vec2| {
            let away = end.distance_to_segment(from.lerp(to, part[0]), from.lerp(to, part[1]));
            share * self.length > self.shares[1] * away.max(self.route)
        };
        share * self.length > 4.0 * SURFACE
            && (share > self.shares[0] || (share > FINEST && self.near.iter().any(is_coarse_for)))
    }

    /// Gives the middle of each part.
    fn halve(&self, [low, high]: [f64; 2], point: &mut impl FnMut(f64, f64)) {
        let middle = low.midpoint(high);
        if self.is_coarse([low, high]) {
            self.halve([low, middle], point);
            self.halve([middle, high], point);
        } else {
            point(middle, high - middle);
        }
    }

    /// Gives the cuts between parts, which are named by a value that runs through `whole` on the seam.
    fn cut(&self, whole: [f64; 2], part: [f64; 2], point: &mut impl FnMut(f64, f64)) {
        let share = |value: f64| (value - whole[0]) / (whole[1] - whole[0]);
        if self.is_coarse(part.map(share))
            && let Some(value) = roundest(part[0].min(part[1]), part[0].max(part[1]))
        {
            self.cut(whole, [part[0], value], point);
            point(share(value), 0.0);
            self.cut(whole, [value, part[1]], point);
        }
    }
}

/// The multiple of the highest power of two that is strictly between two numbers.
fn roundest(low: f64, high: f64) -> Option<f64> {
    let power = f64::from_bits((high - low).to_bits() >> 52 << 52);
    let multiples = [2.0, 1.0, 0.5].map(|it| ((low / (it * power)).floor() + 1.0) * (it * power));
    multiples.into_iter().find(|&it| low < it && it < high)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_roundest_number_is_strictly_inside() {
        let found = [(-0.1, 9.0), (7.9, 8.3), (4.0, 6.0), (-3.0, -2.0), (1.0, 1.0)];
        let found = found.map(|(low, high)| roundest(low, high));
        assert_eq!(found, [Some(0.0), Some(8.0), Some(5.0), Some(-2.5), None]);
    }
}
