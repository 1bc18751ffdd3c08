//! Routes across ground whose cost varies.
//!
//! Within ground of one cost a route is taut, as in Polyanya, and light crosses it in the same
//! cones. Where a cone meets other ground, points along the lit border become new roots. A*
//! over those finds the borders that the best route crosses, and [`slide`] then moves each
//! crossing to where it should be. With one cost everywhere there are no borders, and the search
//! is exact; so it also serves links and many goals, which plain Polyanya does not.

mod fronts;
mod lattice;
mod slide;
mod spread;

pub(super) use slide::slide;
pub(super) use spread::Spread;

use super::MeshView;
use super::mesh::PolygonId;
use crate::geometry::{Caster, Vec2};

/// A straight part of a route, within ground of one cost. It starts where the one before it ends.
#[derive(Clone, Copy)]
pub(super) struct Line {
    /// A polygon of that ground that holds its start, and one that holds its end.
    pub(super) polygons: [PolygonId; 2],
    pub(super) weight: f64,
    pub(super) end: Vec2,
    /// The border that its end is on, if it can slide.
    pub(super) border: Option<[Vec2; 2]>,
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
