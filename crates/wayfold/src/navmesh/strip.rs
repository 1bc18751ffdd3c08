//! Snapping a point that does not stand on the navmesh: one in the strip that the agent's radius
//! trims off a floor, or under an obstacle. It stays on its own floor, and on its own side of a wall.
//!
//! A baked navmesh knows where its floors end. Any other is taken to have been trimmed evenly, so
//! that of two floors side by side, the point's own is the nearer in plan view.

use std::f64::consts::SQRT_2;

use super::MeshView;
use super::floor_edges::Met;
use super::locate::{Location, is_within_height};
use crate::SnapLimits;
use crate::base::sort::Sort;
use crate::geometry::tolerance::{LEVEL, UNDER_ABOVE, UNDER_ASIDE};
use crate::geometry::{Box3, Spot};

/// Floors that differ by less than this share of the agent's height are on one storey, and a point
/// that far above a floor may be some part of an agent that stands on it.
const STOREY_SHARE: f64 = 0.75;
/// The radius that a navmesh may have been trimmed by, if it does not say: Unity's default.
const USUAL_RADIUS: f64 = 0.5;

impl MeshView<'_> {
    /// Whether `point` can be on no other floor than `under`.
    #[inline]
    pub(super) fn stands_on(self, point: Spot, under: Location) -> bool {
        let (drop, height) = ((point.height - under.spot.height).abs(), self.navmesh.agent.height);
        if self.navmesh.floor_edges.is_empty() {
            drop <= (STOREY_SHARE * height).max(UNDER_ABOVE)
        } else {
            drop <= height / 2.0 && under.spot.plan == point.plan
        }
    }

    /// Where `point` lands, given any floor that is `under` it.
    pub(super) fn snap_from_strip(
        self,
        point: Spot,
        limits: &SnapLimits,
        under: Option<Location>,
    ) -> Option<Location> {
        let (edges, height) = (&self.navmesh.floor_edges, self.navmesh.agent.height);
        let storey = (STOREY_SHARE * height).max(if edges.is_empty() { UNDER_ABOVE } else { 0.0 });
        let own = self.own_floor(point, limits);
        let own = own.filter(|own| !edges.is_empty() || point.height - own <= storey);
        let feet = Spot { height: own.unwrap_or(point.height), ..point };
        let mut near = Vec::new();
        self.within(point, limits, |found, _| near.push(found));
        if !edges.is_empty() {
            // A polygon's nearest point can be behind a wall while one of its corners is in sight.
            let corners = |found: &Location| {
                let polygon = found.polygon;
                self.mesh.edges(polygon).iter().map(move |edge| self.location(polygon, edge.origin))
            };
            let is_within = |it: &Location| {
                it.spot.plan.distance(point.plan) <= limits.aside
                    && is_within_height(it.spot, point, limits)
            };
            near.extend(Vec::from_iter(near.iter().flat_map(corners).filter(is_within)));
        }
        let rank = |it: &Location| self.mesh.rank(it.polygon);
        let distance = |it: &Location| it.spot.distance_squared(feet);
        near.arrange_by(|a, b| distance(a).total_cmp(&distance(b)).then(rank(a).cmp(&rank(b))));
        let met = |it: &Location| {
            let start = Spot { height: own.unwrap_or(it.spot.height), ..point };
            edges.met_by([start, it.spot], height / 2.0)
        };
        // It may step off a stool, but does not climb out of a slot onto a crate.
        let is_above = |it: &Location| it.spot.height - feet.height > UNDER_ABOVE;
        let is_way_out = |it: &Location| !is_above(it) && met(it) == Met::Edge;

        if own.is_some() {
            let same_storey =
                || near.iter().copied().filter(|it| (it.spot.height - feet.height).abs() <= storey);
            let in_sight = same_storey().find(|it| met(it) == Met::Nothing);
            return in_sight.or_else(|| same_storey().find(is_way_out));
        }
        // It is in the air, or in something. If that is a desk, it gets out neither on
        // top nor by the wall behind.
        let beside =
            edges.is_empty().then(|| self.nearest_in_strip(point, &near, storey)).flatten();
        let any = || beside.into_iter().chain(under).chain(near.iter().copied());
        let first = |worst| any().find(|it| met(it) <= worst);
        match first(Met::Edge) {
            Some(top) if is_above(&top) => {
                // A slot can be too narrow for the voxels to find its floor.
                let is_in_slot = met(&top) == Met::Edge && !any().all(|it| is_above(&it));
                any().find(is_way_out).or((!is_in_slot).then_some(top))
            }
            found => found.or_else(|| first(Met::BackOfWall)),
        }
    }

    /// The height of the floor that `point` is over, whether or not the agent has room there.
    fn own_floor(self, point: Spot, limits: &SnapLimits) -> Option<f64> {
        let (navmesh, above) = (self.navmesh, limits.above.min(UNDER_ABOVE));
        let straight = SnapLimits { aside: 0.0, below: limits.below, above };
        let whole = navmesh.view().floor_under(point, &straight);
        // A floor's height is best known at its nearest edge, where it may have risen or fallen.
        let misfit = |height: f64, aside: f64| (height - point.height).abs() + aside / 4.0;
        let mut best = whole.map(|it| (misfit(it.spot.height, 0.0), it.spot.height));
        let reach = navmesh.agent.radius + UNDER_ASIDE;
        let region = Box3::at(point).grown(reach, limits.below + LEVEL, above + LEVEL);
        let half_storey = navmesh.agent.height / 2.0;
        navmesh.floor_edges.floors_at(point.plan, &region, reach, half_storey, |height, aside| {
            let found = (misfit(height, aside), height);
            if (region.min[2]..=region.max[2]).contains(&height) && best.is_none_or(|it| found < it)
            {
                best = Some(found);
            }
        });
        best.map(|(_, height)| height)
    }

    /// Of the floors that `point` could stand on if they had not been trimmed, the nearest in plan view.
    fn nearest_in_strip(self, point: Spot, near: &[Location], storey: f64) -> Option<Location> {
        let radius = Some(self.navmesh.agent.radius).filter(|&it| it > 0.0).unwrap_or(USUAL_RADIUS);
        let aside = |it: &Location| it.spot.plan.distance(point.plan);
        let could_stand = |it: &&Location| {
            aside(it) <= SQRT_2 * radius + UNDER_ASIDE
                && (-UNDER_ABOVE..=storey).contains(&(point.height - it.spot.height))
        };
        near.iter().filter(could_stand).min_by(|a, b| aside(a).total_cmp(&aside(b))).copied()
    }
}
