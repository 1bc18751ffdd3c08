//! A kind of map as a larger or less nimble agent than its own finds it.

use std::any::Any;

use crate::geometry::Spot;
use crate::model::areas::AreaCosts;
use crate::{AgentSize, Error, Path};

/// The defaults are for a kind that has no surface, and so is the same for every agent.
pub(crate) trait Fit {
    /// For `agent`, who keeps off the convex outlines of `barriers`, which lie on its floors.
    fn fitted(&self, _agent: AgentSize, _barriers: &[Vec<Spot>]) -> Result<Self, Error>
    where
        Self: Sized,
    {
        Err(Error::query("this map has no surface, so it knows no headroom, steps or slopes"))
    }

    /// The search steps that making that counts as.
    fn effort(&self) -> u64 {
        0
    }

    /// About the memory that it takes.
    fn bytes(&self) -> usize {
        0
    }

    /// How far an agent of `radius` may have to move to have room, from where a smaller one stands.
    fn reach(&self, _radius: f64) -> f64 {
        0.0
    }

    /// Whether it can find the route of an agent of `radius` as it is, if there are no obstacles or links.
    /// The route's ends may move by `aside`.
    fn takes_unfitted(&self, _radius: f64, _aside: f64, _area_costs: &AreaCosts) -> bool {
        false
    }

    /// Itself, to be the [`fitted`](super::Setting::fitted) map of such a search.
    fn as_any(&self) -> Option<&(dyn Any + Send + Sync)> {
        None
    }

    /// As [`Map::ground_for`](crate::Map::ground_for).
    fn ground(&self, _radius: Option<f64>) -> Vec<[Spot; 3]> {
        Vec::new()
    }

    /// Callers know only the faces of the map that this was fitted from. This gives the one under `face`.
    fn source_face(&self, face: usize) -> usize {
        face
    }

    /// Lists those faces in [`Path::polygons`], in place of its own.
    fn list_source_faces(&self, _path: &mut Path) {}
}
