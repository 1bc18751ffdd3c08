//! The cheapest known way to each corner.
//!
//! Of two ways that cost the same, the one that [wins the tie](super::ties) is nearly always enough: a way on that is taut after one
//! and not after the other is not shortest. But where floors stack, a corner can cast shadows on
//! both sides, and ties can come in on different floors. So a tie is followed if its shadow starts
//! sooner than any other on its side.

use super::ties::is_cheaper;
use super::{Score, Spin, Turn};
use crate::base::stamped::Stamped;
use crate::navmesh::mesh::{EdgeId, Mesh};

#[derive(Clone, Copy, Default)]
struct Arrival {
    score: Score,
    /// For each spin, the edge at which the widest shadow starts.
    shadows: [Option<EdgeId>; 2],
}

#[derive(Default)]
pub(in crate::navmesh) struct TurnCosts {
    corners: Stamped<Arrival>,
}

impl TurnCosts {
    pub(in crate::navmesh) fn reset(&mut self, mesh: &Mesh) {
        self.corners.reset(mesh.corner_count());
    }

    /// Records a way to `turn`, and says whether it is worth following.
    #[inline]
    pub(in crate::navmesh) fn offer(&mut self, mesh: &Mesh, turn: Turn, score: Score) -> bool {
        let mut best = match self.corners.get(turn.corner.index()) {
            Some(best) if is_cheaper(best.score.cost, score.cost) => return false,
            Some(best) if !score.beats(best.score) => best,
            _ => Arrival { score, shadows: [None; 2] },
        };
        let is_wider = best.shadows[turn.spin as usize].replace(turn.edge).is_none_or(|widest| {
            let [own, widest] = [turn.edge, widest].map(|edge| mesh.edge_bearing(edge));
            if turn.spin == Spin::Left { own < widest } else { own > widest }
        });
        if is_wider {
            self.corners.set(turn.corner.index(), best);
        }
        is_wider
    }

    /// Whether a cheaper way to `turn` has been offered since this one.
    #[inline]
    pub(in crate::navmesh) fn is_beaten(&self, turn: Turn, cost: f64) -> bool {
        self.corners.get(turn.corner.index()).is_some_and(|best| is_cheaper(best.score.cost, cost))
    }
}
