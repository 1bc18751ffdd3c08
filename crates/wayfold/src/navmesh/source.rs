//! What a navmesh that was shrunk for a larger agent asks of the one that it was made from.
//!
//! That one knows where the floors truly are. So a point is first snapped there, and then moves in a
//! straight line, and never through a wall, to where the agent has room.

use std::sync::Arc;

use super::locate::is_within_height;
use super::mesh::PolygonId;
use super::{Location, MeshView, NavMesh};
use crate::SnapLimits;
use crate::base::features::HAS_ANY_AGENT;
use crate::base::sort::Sort;
use crate::contract::{Scratch, SurfacePoint, Walkable};
use crate::geometry::tolerance::{GRAZE, SURFACE};
use crate::geometry::{Box3, Spot, Vec2, bounds_of};

const RIGHT_UNDER: SnapLimits = SnapLimits { aside: 0.0, below: SURFACE, above: SURFACE };

pub(super) struct Source {
    pub(super) navmesh: Arc<NavMesh>,
    /// The furthest that the agent keeps from any ground that the other's can stand on.
    #[cfg_attr(not(feature = "any-agent"), expect(dead_code))]
    pub(super) kept_off: f64,
    /// How far rounding may have moved a wall from a route that runs along it.
    pub(super) grain: f64,
}

impl NavMesh {
    #[inline]
    pub(super) fn source(&self) -> Option<&Source> {
        self.source.as_ref().filter(|_| HAS_ANY_AGENT)
    }
}

impl Source {
    pub(super) fn snap(
        &self,
        view: MeshView,
        point: Spot,
        limits: &SnapLimits,
    ) -> Option<Location> {
        let under = |spot| {
            view.floor_under(spot, &RIGHT_UNDER)
                .filter(|it| is_within_height(it.spot, spot, limits))
        };
        if let Some(found) = under(point) {
            return Some(found);
        }
        let own = self.navmesh.view().snap(point, limits)?;
        if let Some(found) = under(own.spot) {
            return Some(found);
        }
        // Where polygons may hide a hill, their heights can be past the limits.
        let height =
            if is_within_height(own.spot, point, limits) { point.height } else { own.spot.height };
        let mut near = Vec::new();
        view.within(Spot { height, ..point }, limits, |found, aside| near.push((aside, found)));
        let rank = |it: &Location| view.mesh.rank(it.polygon);
        near.arrange_by(|a, b| a.0.total_cmp(&b.0).then(rank(&a.1).cmp(&rank(&b.1))));
        let (from, mut scratch) =
            (SurfacePoint { face: own.polygon.0, spot: own.spot }, Scratch::default());
        let mut is_in_sight =
            |to| self.navmesh.view().arrival(from, to, 2.0 * GRAZE, &mut scratch).is_some();
        near.iter()
            .find(|it| is_in_sight(it.1.spot))
            .map(|(_, it)| view.onto(it.polygon, it.spot.plan))
    }

    /// As [`NavMesh::floors_in_doubt`], for the polygons of `shrunk`.
    pub(super) fn floors_in_doubt(
        &self,
        shrunk: &NavMesh,
        ring: &[Vec2],
        bottom: f64,
        floors: [f64; 2],
    ) -> Vec<(PolygonId, [f64; 2])> {
        let (mut found, whole) =
            (Vec::new(), bounds_of(ring.iter().copied(), [f64::MIN, f64::MAX]));
        for (polygon, floors) in self.navmesh.floors_in_doubt(ring, bottom, floors) {
            let corners = self.navmesh.mesh.edges(polygon).iter().map(|edge| edge.origin);
            let own = bounds_of(corners, self.navmesh.surfaces.range(polygon));
            let common = Box3 {
                min: [0, 1, 2].map(|axis| own.min[axis].max(whole.min[axis])),
                max: [0, 1, 2].map(|axis| own.max[axis].min(whole.max[axis])),
            };
            shrunk.view().overlapping(&common, |it| found.push((it, floors)));
        }
        found.arrange_by_key(|&(polygon, _)| polygon);
        found
    }
}
