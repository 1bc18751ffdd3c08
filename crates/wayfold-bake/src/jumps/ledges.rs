//! A tile's ledges as few straight lines (Douglas and Peucker, 1973), each with a frame of its own.

use wayfold::{EdgeKind, FloorEdge};

use super::body::Body;
use crate::convex;
use crate::geometry::{self, Position};
use crate::ground::Ground;
use crate::plan::{Vec2, lerp};

/// How far an outline's height may be from that of its line, as a share of the agent's height.
pub(super) const SAG: f64 = 0.1;

/// In its frame, a position is metres along it, metres out over the edge, and a height.
pub(super) struct Ledge {
    origin: Vec2,
    along: Vec2,
    pub(super) outward: Vec2,
    pub(super) length: f64,
    /// Its rise for a metre.
    pub(super) tilt: f64,
    /// The true edge, in the frame.
    pub(super) outline: Vec<Position>,
    /// The box round that.
    pub(super) extent: [Position; 2],
}

pub(super) fn find(ground: &Ground, edges: &[FloorEdge], body: &Body) -> Vec<Ledge> {
    let mut ledges = Vec::new();
    let chains = edges.chunk_by(|a, b| a.kind == b.kind && a.ends[1] == b.ends[0]);
    for chain in chains.filter(|chain| chain[0].kind == EdgeKind::Ledge) {
        let points = [chain[0].ends[0]].into_iter().chain(chain.iter().map(|edge| edge.ends[1]));
        let outline = Vec::from_iter(points.map(|point| ground.position(point)));
        let mut waiting = vec![&outline[..]];
        while let Some(part) = waiting.pop() {
            if let Some(corner) = sharpest_corner(part, body) {
                waiting.extend([&part[corner..], &part[..=corner]]);
            } else if convex::length([part[0], part[part.len() - 1]]) > body.spacing {
                ledges.push(Ledge::new(part));
            }
        }
    }
    ledges
}

/// The corner that strays most from the line between the ends, if any strays too far.
fn sharpest_corner(outline: &[Position], body: &Body) -> Option<usize> {
    let (from, to) = (outline[0], outline[outline.len() - 1]);
    let straying = |at: Position| {
        let nearest = lerp(from, to, Vec2::of(at).share_along([from, to].map(Vec2::of)));
        let sag = (at[2] - nearest[2]).abs() / (SAG * body.height);
        sag.max(convex::length([at, nearest]) / body.straying)
    };
    let corners = (1..outline.len() - 1).map(|corner| (straying(outline[corner]), corner));
    corners.max_by(|a, b| a.0.total_cmp(&b.0)).filter(|it| it.0 > 1.0).map(|it| it.1)
}

impl Ledge {
    /// The floor is on the left of `outline`.
    fn new(outline: &[Position]) -> Self {
        let ends @ [from, to] = [outline[0], outline[outline.len() - 1]];
        let (origin, length) = (Vec2::of(from), convex::length(ends));
        let along = (Vec2::of(to) - origin) * (1.0 / length);
        let (outward, tilt) = (along.left() * -1.0, ((to[2] - from[2]) / length).clamp(-2.0, 2.0));
        let mut ledge =
            Self { origin, along, outward, length, tilt, outline: Vec::new(), extent: ends };
        ledge.outline = outline.iter().map(|&at| ledge.in_frame(at)).collect();
        ledge.extent = geometry::extent(ledge.outline.iter().copied());
        ledge
    }

    #[inline]
    pub(super) fn in_frame(&self, at: Position) -> Position {
        let offset = Vec2::of(at) - self.origin;
        [offset.dot(self.along), offset.dot(self.outward), at[2]]
    }

    /// The opposite of [`in_frame`](Self::in_frame).
    pub(super) fn position(&self, [along, out, height]: Position) -> Position {
        let Vec2([x, y]) = self.origin + self.along * along + self.outward * out;
        [x, y, height]
    }

    /// That of its straight line.
    pub(super) fn height(&self, along: f64) -> f64 {
        self.outline[0][2] + self.tilt * along
    }
}
