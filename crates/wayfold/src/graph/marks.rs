//! Obstacles that give a lane another cost or speed limit, and do not close it.

use std::sync::Arc;

use super::{Graph, input, plant};
use crate::Obstacle;
use crate::base::registry::{Changes, Entry};
use crate::base::sparse::Sparse;
use crate::contract::PlacedObstacle;

/// The edges that such an obstacle is on.
pub(super) struct Marked(pub(super) Vec<usize>);

#[derive(Clone)]
pub(super) struct Marks {
    /// With no obstacles at all.
    bare: Arc<Graph>,
    /// By edge.
    entries: Sparse<Arc<Vec<Arc<Entry<PlacedObstacle>>>>>,
}

/// The error is the end of a sentence about the obstacle.
pub(super) fn check(obstacle: &Obstacle) -> Result<(), String> {
    let cost = obstacle.cost.and_then(input::cost_fault).map(|fault| format!("has {fault}"));
    cost.or(obstacle.speed.and_then(plant::speed_fault)).map_or(Ok(()), Err)
}

impl Marks {
    pub(super) fn new(bare: Arc<Graph>) -> Self {
        Self { bare, entries: Sparse::default() }
    }

    /// Gives each edge whose marks have changed, with the cost that it now has while it is open.
    pub(super) fn update(&mut self, changes: &Changes<PlacedObstacle>) -> Vec<(usize, f64)> {
        let mut edges = Vec::new();
        for (entries, is_added) in [(&changes.removed, false), (&changes.added, true)] {
            for &entry in entries {
                for &edge in
                    entry.value.cover.downcast_ref::<Marked>().into_iter().flat_map(|it| &it.0)
                {
                    self.entries.update_list(edge, |list| {
                        list.retain(|other| other.id != entry.id);
                        list.extend(is_added.then(|| Arc::clone(entry)));
                    });
                    edges.push(edge);
                }
            }
        }
        edges.into_iter().map(|edge| (edge, self.cost(edge))).collect()
    }

    /// The highest counts. An edge that the map or the load closes stays closed.
    fn cost(&self, edge: usize) -> f64 {
        let (own, marks) = (self.bare.costs.get(edge), self.entries.list(edge).iter());
        let marked = marks.filter_map(|it| it.value.obstacle.cost).reduce(f64::max);
        marked.filter(|_| own.is_finite()).map_or(own, |cost| cost + 0.0)
    }

    /// The lowest counts.
    pub(super) fn speed_limit(&self, edge: u32) -> Option<f64> {
        let marks = self.entries.list(edge as usize).iter();
        marks.filter_map(|it| it.value.obstacle.speed).reduce(f64::min)
    }
}
