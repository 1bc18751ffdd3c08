//! Obstacles that lie wholly inside others.
//!
//! When one that shows is taken away, all in its patch are looked at again. So each remembers the
//! earliest that was found to enclose it. In a shuffled order that is among the last to go, and a
//! nest of `n` is taken apart with about `n log n` tests.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::REACH;
use super::exposure::MOST_LINES;
use super::footprint::Occupant;
use crate::base::serial::Serial;
use crate::geometry::{Vec2, sides};
use crate::navmesh::mesh::PolygonId;

/// An occupant's note, which changes no result.
#[derive(Default)]
pub(super) struct Nesting {
    own: Serial,
    /// The serial of one that encloses it.
    outer: AtomicU64,
}

impl Occupant {
    /// Whether one of `others`, which are on the same polygon, covers all that it does with room to
    /// spare. Never so for an outline that is too long to be hidden in any other way.
    pub(super) fn is_nested<'a>(
        &self,
        mut others: impl Iterator<Item = &'a Self> + Clone,
        polygon: PolygonId,
    ) -> bool {
        let known = self.nesting.outer.load(Relaxed);
        others.clone().any(|other| other.nesting.own.0 == known)
            || others
                .find(|other| self.line_count() <= MOST_LINES && other.encloses(self, polygon))
                .inspect(|other| self.nesting.outer.store(other.nesting.own.0, Relaxed))
                .is_some()
    }

    fn encloses(&self, inner: &Self, polygon: PolygonId) -> bool {
        let (own, inner) = (&*self.footprint, &*inner.footprint);
        // What is left of every side is inside, whether or not the ring is convex.
        let holds = |ring: &Vec<Vec2>| {
            sides(ring).all(|[a, b]| {
                let least = REACH * a.distance(b);
                inner.rings.iter().flatten().all(|&point| (b - a).cross(point - a) > least)
            })
        };
        let spans = |[low, high]: [f64; 2], [from, to]: [f64; 2]| low <= from && to <= high;
        (0..2).all(|axis| own.bounds.min[axis] < inner.bounds.min[axis])
            && (0..2).all(|axis| inner.bounds.max[axis] < own.bounds.max[axis])
            && own.area.is_none_or(|area| inner.area.is_some_and(|inner| inner <= area))
            && spans(own.floors_on(polygon), inner.floors_on(polygon))
            && own.rings.iter().any(holds)
    }
}
