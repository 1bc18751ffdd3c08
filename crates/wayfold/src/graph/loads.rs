//! Edges that only loaded vehicles, or only unloaded ones, may take.
//!
//! Each of the two kinds of vehicle gets a graph of its own, in which the edges that are barred to
//! it cost infinity. So searches and the index need know nothing of loads.

use std::sync::Arc;

use super::lane::{Lane, Station};
use super::{Graph, Layout};
use crate::limits::MAX_COST;

/// Which vehicles may take an edge, by [`Filter::loaded`](crate::Filter::loaded).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum LoadRestriction {
    /// All of them.
    #[default]
    Unrestricted,
    /// Those that carry nothing.
    OnlyUnloaded,
    /// Those that carry a load.
    OnlyLoaded,
}

impl LoadRestriction {
    /// In the order of their numbers in a file.
    pub(super) const ALL: [Self; 3] = [Self::Unrestricted, Self::OnlyUnloaded, Self::OnlyLoaded];

    /// Whether a vehicle that is `loaded`, or not, may take the edge.
    pub fn allows(self, loaded: bool) -> bool {
        self != if loaded { Self::OnlyUnloaded } else { Self::OnlyLoaded }
    }
}

impl Layout {
    pub(super) fn restriction(&self, edge: u32) -> LoadRestriction {
        self.restrictions.get(edge as usize).copied().unwrap_or_default()
    }

    pub(super) fn barred_edges(&self, loaded: bool) -> Vec<usize> {
        (0..self.restrictions.len()).filter(|&it| !self.restrictions[it].allows(loaded)).collect()
    }
}

impl Graph {
    /// Whether any edge has a [`LoadRestriction`].
    pub fn has_load_restrictions(&self) -> bool {
        !self.layout.restrictions.is_empty()
    }

    /// As unloaded vehicles find it, and as loaded ones do.
    pub(super) fn by_load(&self) -> &[Arc<Self>; 2] {
        let view = |loaded| Arc::new(self.with_surcharge(loaded, f64::INFINITY));
        self.by_load.get_or_init(|| [false, true].map(view))
    }

    /// The graph in which the best way takes as few barred edges as can be.
    pub(super) fn lenient(&self, loaded: bool) -> Arc<Self> {
        let view = |loaded| Arc::new(self.with_surcharge(loaded, MAX_COST));
        Arc::clone(&self.lenient.get_or_init(|| [false, true].map(view))[usize::from(loaded)])
    }

    fn with_surcharge(&self, loaded: bool, surcharge: f64) -> Self {
        let mut costs = self.costs.clone();
        for edge in self.layout.barred_edges(loaded) {
            costs.set(edge, self.costs.get(edge) + surcharge);
        }
        Self { loaded: Some(loaded), ..Self::new(Arc::clone(&self.layout), costs) }
    }

    pub(super) fn is_barred(&self, edge: u32) -> bool {
        self.loaded.is_some_and(|loaded| !self.layout.restriction(edge).allows(loaded))
    }

    /// Whether the load bars every edge along `lane` in its direction, if there are any.
    pub(super) fn is_barred_along(&self, lane: Lane) -> bool {
        self.loaded.is_some() && self.layout.edges_on(lane).all(|edge| self.is_barred(edge))
    }

    /// Whether `station` is inside a lane that the load bars in both directions.
    pub(super) fn is_barred_at(&self, station: Station) -> bool {
        matches!(station, Station::Lane { lane, .. }
            if self.is_barred_along(lane) && self.is_barred_along(lane.reversed()))
    }
}
