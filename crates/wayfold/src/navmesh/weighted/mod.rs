//! Routes across ground whose cost varies.
//!
//! Within ground of one cost a route is taut, as in Polyanya, and light crosses it in the same
//! cones. Where a cone meets other ground, points along the lit border become new roots. A*
//! over those finds the borders that the best route crosses, and [`slide`] then moves each
//! crossing to where it should be. With one cost everywhere there are no borders, and the search
//! is exact; so it also serves links and many goals, which plain Polyanya does not.
//!
//! Invariant: the points depend on the world and the query alone, and the search finds the one best
//! route through them. So an index, which only guides it, cannot change the answer.

mod bends;
mod lattice;
mod light;
mod nodes;
mod slide;
mod spread;

pub(super) use slide::Slider;
pub(super) use spread::{Field, Spread};

use super::MeshView;
use super::mesh::{EdgeId, PolygonId};
use crate::geometry::{Caster, Vec2};

/// A straight part of a route, within ground of one cost. It starts where the one before it ends.
#[derive(Clone, Copy)]
pub(super) struct Line {
    /// A polygon of that ground that holds its start, and one that holds its end.
    pub(super) polygons: [PolygonId; 2],
    pub(super) weight: f64,
    pub(super) end: Vec2,
    pub(super) bend: Bend,
}

/// What a line ends at. An edge is on the line's own side.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Bend {
    /// A source or a target.
    End,
    /// The origin of this edge.
    Vertex(EdgeId),
    /// A point of this edge, where the cost changes.
    Border(EdgeId),
}

impl Line {
    /// Follows it from `from`, and says whether it keeps to its own ground and storey.
    pub(super) fn cast(
        &self,
        view: MeshView,
        from: Vec2,
        tolerance: f64,
        caster: &mut Caster,
    ) -> bool {
        let (faces, [first, last]) = (view.costing(self.weight), self.polygons);
        caster
            .cast_to(&faces, first.0, [from, self.end], tolerance, |face| face == last.0)
            .is_none()
    }
}
