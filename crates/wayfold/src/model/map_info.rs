//! What can be said of a map of any kind.

use crate::limits;

/// The agent that a map was made for, in metres.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct AgentSize {
    /// How far a navmesh has already been shrunk from walls; on a grid, the default radius of
    /// queries. The default is 0.
    pub radius: f64,
    /// The headroom that the agent needs. The default is 2.
    pub height: f64,
}

impl AgentSize {
    pub(crate) fn fault(&self) -> Option<String> {
        limits::distance_fault("the agent's radius", self.radius)
            .or_else(|| limits::distance_fault("the agent's height", self.height))
    }
}

impl Default for AgentSize {
    fn default() -> Self {
        Self { radius: 0.0, height: 2.0 }
    }
}

/// Settings for [`Map::with_index`](crate::Map::with_index).
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct IndexOptions {
    /// The most bytes that the finished index may take; 256 MB by default. If the fastest kind of
    /// index does not fit, a smaller one is built.
    pub memory_budget: u64,
    /// Whether a grid's index serves `any_angle` routes too, which takes several times the room in a
    /// file. It does by default.
    pub any_angle: bool,
}

impl Default for IndexOptions {
    fn default() -> Self {
        Self { memory_budget: 256_000_000, any_angle: true }
    }
}

/// The kinds of index. Routes are exact with all of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum IndexKind {
    /// Navmeshes: distances from each corner to its hubs. The fastest.
    HubLabels,
    /// Navmeshes: distances from each corner to a few landmarks, which guide the search. Small.
    Landmarks,
    /// Graphs and grids: shortcuts between nodes, or between jump points. A graph's can be re-weighted.
    ContractionHierarchy,
}

impl IndexKind {
    /// The kind as front ends spell it, such as `hub_labels`.
    pub fn name(self) -> &'static str {
        match self {
            Self::HubLabels => "hub_labels",
            Self::Landmarks => "landmarks",
            Self::ContractionHierarchy => "contraction_hierarchy",
        }
    }
}

/// What index a map has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct IndexInfo {
    /// Its kind.
    pub kind: IndexKind,
    /// Its size in memory.
    pub bytes: u64,
}
