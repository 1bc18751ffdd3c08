//! Where the edges of floor triangles have no floor beyond them.

use std::ops::Range;

use crate::geometry::{self, Position};
use crate::plan::{Vec2, lerp, where_positive};
use crate::sort::{sort, sort_by};
use crate::voxels::Touches;

/// How far past an edge floor is looked for, in cells. So a crack or a bevel is no ledge.
const PROBES: [f64; 3] = [1e-3, 0.5, 1.0];
/// A ledge in the middle of an edge is this many cells long, or it is a crack that ends there.
const SHORTEST: f64 = 1.0;
/// At the end of an edge it may go on along the next, so only rounding is left out.
const SHORTEST_AT_END: f64 = 0.01;

/// The ledges of a tile's triangles, worked out when they are first asked for.
pub(super) struct Ledges {
    of_triangles: Vec<Option<Range<u32>>>,
    ledges: Vec<[Position; 2]>,
    near: Vec<u32>,
    covered: Vec<[f64; 2]>,
}

impl Ledges {
    pub(super) fn new(touches: &Touches) -> Self {
        let (ledges, near, covered) = Default::default();
        Self { of_triangles: vec![None; touches.len()], ledges, near, covered }
    }

    /// The ledges of a triangle of floor, as far as they are in the window.
    pub(super) fn of(&mut self, touches: &Touches, triangle: u32) -> &[[Position; 2]] {
        let range = self.of_triangles[triangle as usize].clone().unwrap_or_else(|| {
            let (first, corners) = (self.ledges.len() as u32, touches.corners(triangle));
            for side in (0..3).filter(|side| touches.inner_sides(triangle) >> side & 1 == 0) {
                let mut edge = [corners[side], corners[(side + 1) % 3]];
                if geometry::normal(corners)[2] > 0.0 {
                    edge.reverse();
                }
                self.add_ledges(touches, edge);
            }
            self.of_triangles[triangle as usize].insert(first..self.ledges.len() as u32).clone()
        });
        &self.ledges[range.start as usize..range.end as usize]
    }

    /// The edge has its triangle on the right.
    fn add_ledges(&mut self, touches: &Touches, [from, to]: [Position; 2]) {
        let [start, end] = (0..2).fold([0.0, 1.0], |range, axis| {
            let size = touches.window.size[axis] as f64;
            let range = where_positive(range, from[axis] + 1.0, to[axis] + 1.0);
            where_positive(range, size + 1.0 - from[axis], size + 1.0 - to[axis])
        });
        let edge @ [from, to] = [start, end].map(|share| lerp(from, to, share));
        let along = Vec2::of(to) - Vec2::of(from);
        let length = along.length();
        if start >= end || length < SHORTEST_AT_END {
            return;
        }
        let scene = touches.scene;
        let [low, high] =
            [from[2].min(to[2]) as f32 - scene.step, from[2].max(to[2]) as f32 + scene.headroom];
        self.gather(touches, Vec2::of(from) + along.left() * 0.5, along, [low, high]);
        self.covered.clear();
        for &triangle in &self.near {
            let cover = |probe| cover(touches, triangle, edge, along.left() * probe);
            self.covered.extend(PROBES.map(cover).into_iter().filter(|[start, end]| start < end));
        }
        sort_by(&mut self.covered, |a, b| a[0].total_cmp(&b[0]));
        let mut reached = 0.0;
        for [start, end] in self.covered.iter().copied().chain([[1.0; 2]]) {
            let shortest = if reached == 0.0 || start == 1.0 { SHORTEST_AT_END } else { SHORTEST };
            if (start - reached) * length >= shortest {
                self.ledges.push([reached, start].map(|share| lerp(from, to, share)));
            }
            reached = end.max(reached);
        }
    }

    /// Lists the triangles of floor that may come within half a cell of a segment.
    fn gather(&mut self, touches: &Touches, from: Vec2, along: Vec2, heights: [f32; 2]) {
        self.near.clear();
        let count = (along.length() / 2.0).ceil();
        for step in 0..count as u32 {
            let at = from + along * ((f64::from(step) + 0.5) / count);
            for block in touches.blocks_round(at, 1.15) {
                for triangle in touches.in_block(block, heights) {
                    // Most are those of the block before, which are cheap to leave out at once.
                    let recent = &self.near[self.near.len().saturating_sub(4)..];
                    if !recent.contains(&triangle) && touches.part(triangle).is_floor() {
                        self.near.push(triangle);
                    }
                }
            }
        }
        sort(&mut self.near);
        self.near.dedup();
    }
}

/// The part of `edge`, moved by `shift`, that has `triangle` at most a step below it. What is above
/// counts too: then the edge is hidden, or meets a wall.
fn cover(touches: &Touches, triangle: u32, edge: [Position; 2], shift: Vec2) -> [f64; 2] {
    let corners = touches.corners(triangle);
    let (normal, ends) = (geometry::normal(corners), edge.map(|end| Vec2::of(end) + shift));
    let inside = (0..3).fold([0.0, 1.0], |range, side| {
        let [a, b] = [side, (side + 1) % 3].map(|corner| Vec2::of(corners[corner]));
        let [at_0, at_1] = ends.map(|end| (b - a).cross(end - a) * normal[2].signum());
        where_positive(range, at_0, at_1)
    });
    let [at_0, at_1] = [0, 1].map(|end| {
        let fall = Vec2::of(normal).dot(ends[end] - Vec2::of(corners[0])) / normal[2];
        corners[0][2] - fall - edge[end][2]
    });
    let [step, headroom] = [touches.scene.step, touches.scene.headroom].map(f64::from);
    let range = where_positive(inside, at_0 + step, at_1 + step);
    where_positive(range, headroom - at_0, headroom - at_1)
}
