//! The places where a route can bend, and the best way known to each.

use super::{Bend, Line};
use crate::geometry::Vec2;
use crate::navmesh::MeshView;
use crate::navmesh::mesh::{Mesh, NONE, PolygonId};
use crate::navmesh::search::{Score, Spin, ties};

/// What a way from a source comes to.
#[derive(Clone, Copy)]
pub(super) struct Way {
    pub(super) score: Score,
    /// How many links it has taken, and then its source's tag. Among ways that tie, the least wins.
    pub(super) order: (u32, u32),
    /// How many lines it has, and where the last begins. These tell apart ways that are all but one.
    pub(super) lines: u32,
    pub(super) from: Vec2,
}

impl Way {
    #[inline]
    pub(super) fn beats(self, other: Self) -> bool {
        if self.order == other.order {
            self.score.beats(other.score)
                || (!other.score.beats(self.score)
                    && (self.lines, self.from.x, self.from.y)
                        < (other.lines, other.from.x, other.from.y))
        } else if self.order < other.order {
            !ties::is_cheaper(other.score.cost, self.score.cost)
        } else {
            ties::is_cheaper(self.score.cost, other.score.cost)
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Node {
    pub(super) position: Vec2,
    pub(super) way: Way,
    /// No way on from it to a goal costs less, even on the bare map.
    pub(super) rest: f64,
    /// `NONE` for a source, and until it is reached.
    pub(super) parent: u32,
    /// Those of the line from its parent.
    pub(super) polygons: [PolygonId; 2],
    pub(super) bend: Bend,
    /// At a vertex: the way that the line grazes it, if its edge is past where the line comes in.
    pub(super) spin: Spin,
    /// Whether its present way has yet to be followed.
    pub(super) is_open: bool,
    /// On a border: how far apart the points are there, if that is too far for thin ground.
    pub(super) gap: f32,
}

impl Node {
    pub(super) fn unreached(position: Vec2, rest: f64) -> Self {
        Self {
            position,
            way: Way { score: f64::INFINITY.into(), order: (NONE, NONE), lines: 0, from: position },
            rest,
            parent: NONE,
            polygons: [PolygonId(NONE); 2],
            bend: Bend::End,
            spin: Spin::Left,
            is_open: false,
            gap: 0.0,
        }
    }
}

/// The light that leaves a node into ground of one cost.
#[derive(Clone, Copy)]
pub(super) struct Beam {
    pub(super) node: u32,
    pub(super) polygon: PolygonId,
    pub(super) weight: f64,
    /// As the node's were when it was expanded.
    pub(super) root: Vec2,
    pub(super) way: Way,
    pub(super) rest: f64,
}

impl Beam {
    /// The way on to `end`, at `cost`.
    #[inline]
    pub(super) fn way_to(&self, mesh: &Mesh, end: Vec2, cost: f64) -> Way {
        let Way { score, order, lines, .. } = self.way;
        Way {
            score: score.plus(mesh, [self.root, end], cost),
            order,
            lines: lines + 1,
            from: self.root,
        }
    }
}

/// Fills `lines` with the way to `last`, and gives the source that it starts from.
pub(super) fn trace(view: MeshView, nodes: &[Node], last: &Node, lines: &mut Vec<Line>) -> Vec2 {
    lines.clear();
    let mut at = last;
    while let Some(parent) = nodes.get(at.parent as usize) {
        let Node { polygons, position: end, bend, .. } = *at;
        lines.push(Line { polygons, weight: view.weight(polygons[0]), end, bend });
        at = parent;
    }
    lines.reverse();
    at.position
}
