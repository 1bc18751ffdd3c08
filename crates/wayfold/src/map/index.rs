//! A map's index, whatever its kind.

use std::sync::Arc;

use super::{Content, Map};
use crate::Error;
use crate::graph::GraphIndex;
use crate::grid::GridIndex;
use crate::navmesh::NavIndex;

/// Settings for [`Map::with_index`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct IndexOptions {
    /// The most bytes that the finished index may take; 256 MB by default. If the fastest kind of
    /// index does not fit, a smaller one is built.
    pub memory_budget: u64,
}

impl Default for IndexOptions {
    fn default() -> Self {
        Self { memory_budget: 256_000_000 }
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
    /// Graphs: shortcuts between nodes, which can be re-weighted.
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

impl Map {
    /// This map with a new index, which makes searches several times faster. On a grid, it serves
    /// `any_angle` searches at the grid's own radius; the others need none.
    ///
    /// # Errors
    /// If no index fits the memory budget.
    pub fn with_index(&self, options: &IndexOptions) -> Result<Self, Error> {
        self.with_index_reporting(options, |_| {})
    }

    /// As [`with_index`](Self::with_index), calling `progress` with the share done, from 0 to 1.
    pub fn with_index_reporting(
        &self,
        options: &IndexOptions,
        mut progress: impl FnMut(f64),
    ) -> Result<Self, Error> {
        let budget = options.memory_budget;
        let content = match &self.content {
            Content::NavMesh(mesh, _) => {
                let index = NavIndex::build(mesh, budget, &mut progress)?;
                Content::NavMesh(Arc::clone(mesh), Some(Arc::new(index)))
            }
            Content::Grid(grid, _) => {
                let index = GridIndex::build(grid, budget, &mut progress)?;
                Content::Grid(Arc::clone(grid), Some(Arc::new(index)))
            }
            Content::Graph(graph, _) => {
                let index = GraphIndex::build(graph, budget, &mut progress)?;
                Content::Graph(Arc::clone(graph), Some(Arc::new(index)))
            }
        };
        Ok(Self { content, terrain: Arc::default(), ..self.clone() })
    }

    /// The map's index, if it has one.
    pub fn index(&self) -> Option<IndexInfo> {
        match &self.content {
            Content::NavMesh(_, index) => index.as_ref().map(|index| index.info()),
            Content::Grid(_, index) => index.as_ref().map(|index| index.info()),
            Content::Graph(_, index) => index.as_ref().map(|index| index.info()),
        }
    }
}
