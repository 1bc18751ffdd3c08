//! How one world differs from another, for those who follow it from step to step.

use std::sync::Arc;

use super::World;
use crate::contract::PlacedObstacle;
use crate::geometry::{Box3, Prism, Vec2};
use crate::model::solid;

const EVERYWHERE: Box3 = Box3 { min: [f64::NEG_INFINITY; 3], max: [f64::INFINITY; 3] };

impl World {
    /// Whether `other` is a clone of this that has not been edited since.
    pub(crate) fn is_same(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.live, &other.live)
            && Arc::ptr_eq(&self.stored.links, &other.stored.links)
            && self.has_same_areas(other)
    }

    fn has_same_areas(&self, other: &Self) -> bool {
        std::ptr::eq(self.areas(), other.areas())
    }

    /// Whether both began with one map, whatever pieces have done to it since.
    pub(crate) fn has_same_map(&self, other: &Self) -> bool {
        let [own, other] = [self, other].map(|it| it.first.as_deref().unwrap_or(&it.map));
        own.is_same(other)
    }

    /// Boxes round the ground that pieces have changed in `other`.
    pub(crate) fn rebuilt_regions(&self, other: &Self) -> Vec<Box3> {
        #[cfg(feature = "navmesh")]
        if let Some((own, other)) = self.map.tiling().zip(other.map.tiling()) {
            return own.differences(other);
        }
        Vec::new()
    }

    /// Boxes round the pieces that `newer` has put.
    pub(crate) fn put_regions(&self, newer: &Self) -> Vec<Box3> {
        #[cfg(feature = "navmesh")]
        if let Some((own, other)) = self.map.pieces().zip(newer.map.pieces()) {
            let ([_, ids], up) = (own.changes_to(other), newer.map.up());
            let pieces = ids.into_iter().filter_map(|id| other.get(id));
            return pieces
                .map(|it| Box3::around(it.vertices.iter().map(|&at| up.spot(at))))
                .collect();
        }
        Vec::new()
    }

    /// Boxes round all that is open here and may not be in `newer`, before a query's radius.
    pub(crate) fn closed_regions(&self, newer: &Self) -> Vec<Box3> {
        if !self.has_same_areas(newer)
            || !self.stored.links.changes_to(&newer.stored.links).removed.is_empty()
        {
            return vec![EVERYWHERE];
        }
        let changes = self.stored.obstacles.changes_to(&newer.stored.obstacles);
        // Taking a mark away can bare ground that is excluded.
        let marks = changes.removed.into_iter().filter(|entry| entry.value.obstacle.area.is_some());
        changes.added.into_iter().chain(marks).map(|entry| self.region_of(&entry.value)).collect()
    }

    /// Boxes round the ground that may cost more in `newer`.
    pub(crate) fn repriced_regions(&self, newer: &Self) -> Vec<Box3> {
        if !self.has_same_areas(newer) {
            return vec![EVERYWHERE];
        }
        let changes = self.stored.obstacles.changes_to(&newer.stored.obstacles);
        let changed = changes.added.into_iter().chain(changes.removed).map(|entry| &entry.value);
        changed.filter(|it| it.obstacle.area.is_some()).map(|it| self.region_of(it)).collect()
    }

    fn region_of(&self, placed: &PlacedObstacle) -> Box3 {
        let solid = || self.solid(placed).map(|prism| prism.bounds());
        self.live.bounds_of(&placed.cover).or_else(solid).unwrap_or(EVERYWHERE)
    }

    /// Each solid obstacle that is elsewhere in `newer`, and the step of its middle in plan view.
    pub(crate) fn moves_to(&self, newer: &Self) -> Vec<(Arc<str>, Vec2)> {
        let middle = |world: &Self, id: &str| {
            let Box3 { min, max } = world.solid_of(id)?.bounds();
            Some(Vec2::new(min[0].midpoint(max[0]), min[1].midpoint(max[1])))
        };
        let added = self.stored.obstacles.changes_to(&newer.stored.obstacles).added.into_iter();
        added
            .filter_map(|it| {
                Some((Arc::clone(&it.id), middle(newer, &it.id)? - middle(self, &it.id)?))
            })
            .collect()
    }

    pub(crate) fn solid_of(&self, id: &str) -> Option<Prism> {
        self.solid(&self.stored.obstacles.get(id)?.value)
    }

    /// The obstacles that have a shape in space.
    pub(crate) fn solids(&self) -> Vec<Prism> {
        self.stored.obstacles.iter().filter_map(|entry| self.solid(&entry.value)).collect()
    }

    fn solid(&self, placed: &PlacedObstacle) -> Option<Prism> {
        solid::prism(&placed.obstacle.shape, self.map.up(), self.map.agent().height).ok().flatten()
    }
}
