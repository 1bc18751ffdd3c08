//! The edges at which the ground breaks off, and how far below them it goes on.
//!
//! Floor is looked for a foot's length and a cell past each edge, so a groove or a moulding is no
//! step. Its plane is carried back to the edge, so a slope is none either.

use rustc_hash::FxHashSet;

use super::{Facet, Ground, Wanted};
use crate::convex;
use crate::geometry::{self, Position};
use crate::plan::{Vec2, lerp, where_positive};
use crate::scene::Part;
use crate::sort::sort_by;

/// A lower step than this, in metres, is only a flaw in the model.
const LEAST_RISE: f64 = 0.003;
/// The most metres that a tread needs for a foot. It is half a cell if that is less.
const LONGEST_FOOT: f64 = 0.1;

/// A stretch of an edge.
pub(crate) struct Rim {
    /// The upper floor is on the left.
    pub(crate) ends: [Position; 2],
    /// How far below each end the floor goes on. `None` at a ledge.
    pub(crate) rises: Option<[f64; 2]>,
}

/// A floor beside part of an edge.
#[derive(Clone, Copy)]
struct Beside {
    /// In shares of the edge.
    range: [f64; 2],
    /// How far its plane is below each end of the whole edge.
    rises: [f64; 2],
    /// Whether it counts only where there is no other.
    is_far: bool,
}

impl Beside {
    fn rise(&self, share: f64) -> f64 {
        self.rises[0] + (self.rises[1] - self.rises[0]) * share
    }
}

impl Ground<'_> {
    /// Those in the tile's own cells.
    pub(crate) fn rims(&self) -> Vec<Rim> {
        let key = |at: Position| at.map(|it| (it * 1e4).round() as i32);
        let bevels = self.facets.iter().filter(|facet| facet.is_bevel);
        let on_bevels: FxHashSet<[i32; 3]> =
            bevels.clone().flat_map(|facet| self.corners(facet.triangle)).map(key).collect();
        let mut rims = Vec::new();
        for facet in self.facets.iter().filter(|facet| !facet.is_bevel) {
            let (corners, inner) =
                (self.corners(facet.triangle), self.scene.inner_sides[facet.triangle as usize]);
            for (side, mut edge) in convex::sides(&corners).enumerate() {
                if inner >> side & 1 == 0 || edge.iter().all(|&at| on_bevels.contains(&key(at))) {
                    if geometry::normal(corners)[2] < 0.0 {
                        edge.reverse();
                    }
                    self.add_rims(edge, &[1.0], &mut rims);
                }
            }
        }
        let is_solid = |&triangle: &u32| self.scene.parts[triangle as usize] == Part::Solid;
        let solids = self.tile.triangles.iter().copied().filter(is_solid);
        for triangle in solids.chain(bevels.map(|facet| facet.triangle)) {
            self.add_ridge(triangle, &mut rims);
        }
        self.brinks.iter().for_each(|&edge| self.add_rims(edge, &[1.0], &mut rims));
        rims
    }

    /// What has no floor on top can still be stepped over, such as a pipe or a rail.
    fn add_ridge(&self, triangle: u32, rims: &mut Vec<Rim>) {
        let mut corners = self.corners(triangle);
        sort_by(&mut corners, |a, b| b[2].total_cmp(&a[2]));
        let (edge, step) = ([corners[0], corners[1]], f64::from(self.scene.step));
        let (top, fall) = (edge[0][2], edge[0][2] - edge[1][2]);
        if fall <= step.min(convex::length(edge))
            && self.has_floor(&edge, 0.0, &Wanted::floor([top - fall - step, top + LEAST_RISE]))
        {
            self.add_rims(edge, &[1.0, -1.0], rims);
        }
    }

    /// Looks for floor to the right of `edge` for a 1 in `sides`, and to the left for a -1.
    fn add_rims(&self, [from, to]: [Position; 2], sides: &[f64], rims: &mut Vec<Rim>) {
        let [start, end] = (0..2).fold([0.0, 1.0], |range, axis| {
            let size = self.tile.core.size[axis] as f64 * self.scene.settings.cell + 1e-9;
            let range = where_positive(range, from[axis] + 1e-9, to[axis] + 1e-9);
            where_positive(range, size - from[axis], size - to[axis])
        });
        let edge = [start, end].map(|share| lerp(from, to, share));
        let length = convex::length(edge);
        if start >= end || length < convex::ON_LINE {
            return;
        }
        let beside = self.floors_beside(edge, sides);
        let mut cuts = Vec::from_iter(beside.iter().flat_map(|it| it.range).chain([0.0, 1.0]));
        sort_by(&mut cuts, f64::total_cmp);
        cuts.dedup_by(|next, kept| (*next - *kept) * length < convex::ON_LINE);
        let mut add = |range: [f64; 2], rises: Option<[f64; 2]>| {
            if range[0] < range[1] && (rises.is_some() || sides.len() == 1) {
                rims.push(Rim { ends: range.map(|share| lerp(edge[0], edge[1], share)), rises });
            }
        };
        for pair in cuts.windows(2) {
            let (mut start, end, middle) = (pair[0], pair[1], pair[0].midpoint(pair[1]));
            let there = beside.iter().filter(|it| it.range[0] <= middle && middle <= it.range[1]);
            let has_near = there.clone().any(|it| !it.is_far);
            let there = there.filter(|it| it.is_far != has_near);
            let mut highest = there.clone().min_by(|a, b| a.rise(start).total_cmp(&b.rise(start)));
            if highest.is_none() {
                add([start, end], None);
            }
            while let Some(floor) = highest {
                // Where another floor comes up through it.
                let gain = |other: &Beside, share| floor.rise(share) - other.rise(share);
                let rivals = there.clone().filter(|other| gain(other, end) > 1e-9);
                let crossing =
                    |it| (where_positive([start, end], gain(it, 0.0), gain(it, 1.0))[0], it);
                let next = rivals.map(crossing).min_by(|a, b| a.0.total_cmp(&b.0));
                let until = next.map_or(end, |(share, _)| share.min(end));
                let [at_0, at_1] = floor.rises.map(|rise| rise - LEAST_RISE);
                let range = where_positive([start, until], at_0, at_1);
                add(range, Some(range.map(|share| floor.rise(share))));
                (start, highest) = (until, next.map(|(_, it)| it));
            }
        }
    }

    /// Floor that is above the edge counts too: then the edge is buried, or at the foot of a step.
    fn floors_beside(&self, edge: [Position; 2], sides: &[f64]) -> Vec<Beside> {
        let (scene, cell) = (self.scene, self.scene.settings.cell);
        // The most that voxels can take for a step.
        let deepest = f64::from(scene.step.max(2.0 * scene.rise) + scene.rise);
        let (foot, headroom) = (0.98 * LONGEST_FOOT.min(cell / 2.0), f64::from(scene.headroom));
        let probes =
            [(1e-3 * cell, LEAST_RISE), (foot, deepest), (cell, deepest), (2.0 * cell, deepest)];
        let (right, mut found) = ((Vec2::of(edge[0]) - Vec2::of(edge[1])).left(), Vec::new());
        for facet in self.near(&edge, 2.0 * cell, [deepest, headroom]).filter(|it| !it.is_bevel) {
            let rises = edge.map(|end| facet.plane.gap(end));
            let in_reach = where_positive([0.0, 1.0], rises[0] + headroom, rises[1] + headroom);
            for (distance, most) in probes {
                let range = where_positive(in_reach, most - rises[0], most - rises[1]);
                for side in sides.iter().filter(|_| range[0] < range[1]) {
                    let range = facet.under(edge, right * (side * distance), range);
                    let is_far = distance > cell;
                    found.extend((range[0] < range[1]).then_some(Beside { range, rises, is_far }));
                }
            }
        }
        found
    }
}

impl Facet {
    /// The part of `range` in which `edge`, moved by `shift`, is over or under it.
    fn under(&self, edge: [Position; 2], Vec2([x, y]): Vec2, range: [f64; 2]) -> [f64; 2] {
        convex::sides(&self.outline).fold(range, |range, side| {
            let [at_0, at_1] = edge.map(|at| convex::leftness(side, [at[0] + x, at[1] + y, 0.0]));
            where_positive(range, at_0 + 1e-12, at_1 + 1e-12)
        })
    }
}
