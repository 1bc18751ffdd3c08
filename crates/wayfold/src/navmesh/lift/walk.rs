//! The polygons that a straight line crosses.
//!
//! Where the line passes exactly through a vertex, more than one floor can continue it. So this is
//! a depth-first search over the edges that the line touches, though it hardly ever backs up.

use crate::base::stamped::Stamped;
use crate::geometry::{Piece, Vec2, orient};
use crate::navmesh::mesh::{Mesh, NONE, PolygonId};

#[derive(Clone, Copy)]
struct Step {
    polygon: PolygonId,
    previous: u32,
    enters: f64,
}

#[derive(Default)]
pub(super) struct Walker {
    reached: Stamped<()>,
    steps: Vec<Step>,
    waiting: Vec<u32>,
    pieces: Vec<Piece>,
}

impl Walker {
    /// The pieces of the last line walked, in order. There is at least one.
    pub(super) fn pieces(&self) -> &[Piece] {
        &self.pieces
    }

    /// Walks `line` from the polygons that hold its start to one that `holds_end`, over those that
    /// are `open`. `None` if a wall is in the way.
    pub(super) fn walk(
        &mut self,
        mesh: &Mesh,
        line: [Vec2; 2],
        starts: &[PolygonId],
        holds_end: impl Fn(PolygonId) -> bool,
        is_open: impl Fn(PolygonId) -> bool,
    ) -> Option<()> {
        self.reached.reset(mesh.polygon_count());
        self.steps.clear();
        self.waiting.clear();
        if let Some(&polygon) = starts.iter().find(|&&it| holds_end(it) && is_open(it)) {
            self.reach(Step { polygon, previous: NONE, enters: 0.0 });
        } else {
            starts
                .iter()
                .for_each(|&polygon| self.reach(Step { polygon, previous: NONE, enters: 0.0 }));
        }
        loop {
            let step = self.waiting.pop()?;
            let polygon = self.steps[step as usize].polygon;
            if !is_open(polygon) {
                continue;
            } else if holds_end(polygon) {
                self.collect_pieces(step);
                return Some(());
            }
            self.leave(mesh, line, polygon, step);
        }
    }

    fn reach(&mut self, step: Step) {
        if self.reached.mark(step.polygon.index()) {
            self.waiting.push(self.steps.len() as u32);
            self.steps.push(step);
        }
    }

    /// Reaches the neighbours across the edges that the line leaves `polygon` by, or runs along.
    fn leave(&mut self, mesh: &Mesh, [from, to]: [Vec2; 2], polygon: PolygonId, previous: u32) {
        let mut next_side =
            orient(from, to, mesh.edges(polygon)[mesh.edges(polygon).len() - 1].origin);
        for (edge, end) in mesh.sides(polygon) {
            let right = std::mem::replace(&mut next_side, orient(from, to, end));
            let left = next_side;
            if right > 0.0 || left < 0.0 {
                continue;
            }
            let Some(polygon) = edge.neighbour() else { continue };
            let enters = if right == left {
                let [a, b] = [edge.origin, end].map(|point| point.share_along(from, to));
                if a.max(b) < 0.0 || a.min(b) > 1.0 {
                    continue;
                }
                a.min(b)
            } else {
                edge.origin.lerp(end, right / (right - left)).share_along(from, to)
            };
            self.reach(Step { polygon, previous, enters: enters.clamp(0.0, 1.0) });
        }
    }

    fn collect_pieces(&mut self, mut at: u32) {
        self.pieces.clear();
        let mut leaves = 1.0_f64;
        while let Some(step) = self.steps.get(at as usize) {
            // Along an edge the search may have doubled back; such a detour gets no length.
            let enters = step.enters.min(leaves);
            self.pieces.push(Piece { face: step.polygon.0, enters, leaves });
            (at, leaves) = (step.previous, enters);
        }
        self.pieces.reverse();
    }
}
