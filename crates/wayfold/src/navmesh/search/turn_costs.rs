//! The cheapest known way to each corner, for each way of bending round it.

use super::Turn;
use crate::geometry::tolerance::TIE;
use crate::navmesh::mesh::Mesh;
use crate::stamped::Stamped;

#[derive(Default)]
pub(in crate::navmesh) struct TurnCosts {
    corners: Stamped<[f64; 2]>,
}

impl TurnCosts {
    pub(in crate::navmesh) fn reset(&mut self, mesh: &Mesh) {
        self.corners.reset(mesh.corners.len());
    }

    /// Records a way to `turn`, and says whether it is worth following.
    #[inline]
    pub(in crate::navmesh) fn offer(&mut self, turn: Turn, cost: f64) -> bool {
        let mut costs = self.corners.get(turn.corner.index()).unwrap_or([f64::INFINITY; 2]);
        let is_worth_it = cost < costs[turn.spin as usize] && !is_beaten(costs, turn, cost);
        if is_worth_it {
            costs[turn.spin as usize] = cost;
            self.corners.set(turn.corner.index(), costs);
        }
        is_worth_it
    }

    /// Whether a cheaper way to `turn` has been offered since this one.
    #[inline]
    pub(in crate::navmesh) fn is_beaten(&self, turn: Turn, cost: f64) -> bool {
        self.corners.get(turn.corner.index()).is_some_and(|costs| is_beaten(costs, turn, cost))
    }
}

/// A way that bends to the other side must win by more than rounding: where floors stack, a corner
/// can cast a shadow on both sides of one line, and both have to be followed.
#[inline]
fn is_beaten(costs: [f64; 2], turn: Turn, cost: f64) -> bool {
    let spin = turn.spin as usize;
    costs[spin] < cost || costs[1 - spin] * (1.0 + TIE) < cost
}
