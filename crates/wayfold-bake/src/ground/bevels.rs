//! Telling a slope from a bevel, which is too short for a foot and only rounds off a step.
//!
//! A long thin triangle can be both. Where it tapers, as half of a twisted quad does, its tip is a bevel.

use super::{Facet, Ground, LEVEL};
use crate::convex::{self, Outline};
use crate::geometry::{self, Position};
use crate::plan::{Vec2, lerp};
use crate::sort::sort_by;

/// A slope is the bevel of a step if it is shorter than the first of these, or shorter than the
/// second and rises by more than the third for a metre.
const BEVEL: [f64; 3] = [0.05, 0.101, 0.36];
/// A tip that is fewer metres wide opens no way, and stays a slope.
const LEAST_TIP: f64 = 0.3;

/// The end of a triangle in which its slope is shorter than a bevel.
struct Tip {
    /// Where it is cut off. The rest of the triangle is on the left.
    cut: [Position; 2],
    /// Its upper edge. The floor above is on the left.
    brink: [Position; 2],
}

impl Ground<'_> {
    pub(super) fn find_bevels(&mut self) {
        let mut tips = Vec::new();
        for at in 0..self.facets.len() {
            let facet = &self.facets[at];
            let steepness = facet.plane.slope.length();
            if steepness <= LEVEL {
                continue;
            }
            let [low, high] = geometry::extent(self.corners(facet.triangle));
            if high[2] - low[2] < longest_bevel(facet) * steepness {
                self.facets[at].is_bevel = !self.goes_on(facet, &facet.outline);
            } else {
                tips.extend(self.tips(facet).map(|tip| (at, tip)));
            }
        }
        for (at, Tip { cut, brink }) in tips {
            let facet = &mut self.facets[at];
            let mut rest = facet.outline.clone();
            convex::clip(&mut rest, &|at| convex::leftness(cut, at));
            if convex::area(&rest) > 1e-9 {
                facet.outline = rest;
            } else {
                facet.is_bevel = true;
            }
            self.brinks.push(brink);
        }
    }

    /// Those of which the tile has some part.
    fn tips(&self, facet: &Facet) -> impl Iterator<Item = Tip> {
        let (slope, mut corners) = (facet.plane.slope, self.corners(facet.triangle));
        let level = slope.left();
        let aside = move |at: Position| level.dot(Vec2::of(at));
        sort_by(&mut corners, |a, b| aside(*a).total_cmp(&aside(*b)));
        let [first, middle, last] = corners;
        let opposite =
            lerp(first, last, (aside(middle) - aside(first)) / (aside(last) - aside(first)));
        let [low, high] =
            if middle[2] < opposite[2] { [middle, opposite] } else { [opposite, middle] };
        let share = (longest_bevel(facet) * slope.length() / (high[2] - low[2])).min(1.0);
        let is_wide = move |apex| share * (aside(middle) - aside(apex)).abs() >= LEAST_TIP;
        let tip = move |(apex, is_last): (Position, bool)| {
            let [low, high] = [low, high].map(|end| lerp(apex, end, share));
            let (cut, brink) =
                if is_last { ([high, low], [apex, high]) } else { ([low, high], [high, apex]) };
            let mut part = facet.outline.clone();
            convex::clip(&mut part, &|at| -convex::leftness(cut, at));
            (convex::area(&part) > 1e-9 && !self.goes_on(facet, &part))
                .then_some(Tip { cut, brink })
        };
        [(first, false), (last, true)].into_iter().filter(move |it| is_wide(it.0)).filter_map(tip)
    }

    /// Whether the slope of `facet` goes on, uphill or downhill, from the middle of `part`.
    fn goes_on(&self, facet: &Facet, part: &Outline) -> bool {
        let (slope, longest) = (facet.plane.slope, longest_bevel(facet));
        let sum = part.iter().fold(Vec2([0.0; 2]), |sum, &at| sum + Vec2::of(at));
        [longest, -longest].into_iter().any(|by| {
            let at = sum * (1.0 / part.len() as f64) + slope * (by / slope.length());
            let at = [at.0[0], at.0[1], facet.plane.height(at)];
            self.near(&[at], 0.0, [longest; 2]).any(|other| {
                other.plane.slope.dot(slope) >= slope.dot(slope) / 2.0
                    && convex::holds(&other.outline, at)
            })
        })
    }
}

fn longest_bevel(facet: &Facet) -> f64 {
    if facet.plane.slope.length() > BEVEL[2] { BEVEL[1] } else { BEVEL[0] }
}
