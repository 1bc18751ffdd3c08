//! Precomputed distances that make exact searches fast.

mod graph;
mod labelling;
mod labels;
mod landmarks;
mod order;
mod taut;

use super::NavMesh;
use super::mesh::Mesh;
use crate::{Error, IndexInfo, IndexKind};
pub(super) use labels::{Guide, Labels, PortTable};
pub(super) use landmarks::Landmarks;

/// The share of the progress bar for each stage of building hub labels, as measured on large maps.
const GRAPH_SHARE: f64 = 0.1;
const ORDER_SHARE: f64 = 0.4;

pub(crate) enum NavIndex {
    Labels(Labels),
    Landmarks(Landmarks),
}

/// One searcher's memory for either kind.
#[derive(Default)]
pub(super) struct Scratch {
    pub(super) labels: labels::Scratch,
    pub(super) guide: labels::GuideScratch,
    pub(super) sifter: labels::Sifter,
    pub(super) landmarks: landmarks::Scratch,
}

impl NavIndex {
    /// The fastest index that fits in `budget` bytes.
    pub(crate) fn build(
        navmesh: &NavMesh,
        budget: u64,
        progress: &mut dyn FnMut(f64),
    ) -> Result<Self, Error> {
        let mut reached = 0.0;
        let labels = build_labels(&navmesh.mesh, budget, &mut |share| {
            reached = share;
            progress(share);
        });
        let index = match labels {
            Some(labels) => Self::Labels(labels),
            None => Self::Landmarks(Landmarks::build(navmesh, budget, &mut |share| {
                progress(reached + (1.0 - reached) * share);
            })?),
        };
        progress(1.0);
        Ok(index)
    }

    pub(crate) fn info(&self) -> IndexInfo {
        match self {
            Self::Labels(labels) => IndexInfo { kind: IndexKind::HubLabels, bytes: labels.bytes() },
            Self::Landmarks(marks) => {
                IndexInfo { kind: IndexKind::Landmarks, bytes: marks.bytes() }
            }
        }
    }
}

/// `None` as soon as it is clear that the labels will not fit.
fn build_labels(mesh: &Mesh, budget: u64, progress: &mut dyn FnMut(f64)) -> Option<Labels> {
    let most_entries = Labels::entries_within(mesh.corners.len(), budget)?;
    // Nearly every arc, taken one way or the other, ends up as an entry.
    let most_arcs = most_entries.saturating_mul(2);
    let graph = graph::Graph::build(mesh, most_arcs, &mut |share| progress(GRAPH_SHARE * share))?;
    let hubs = order::rank(&graph, &mut |share| progress(GRAPH_SHARE + ORDER_SHARE * share));
    let before = GRAPH_SHARE + ORDER_SHARE;
    let lists = labelling::label(&graph, &hubs, most_entries, &mut |share| {
        progress(before + (0.99 - before) * share);
    })?;
    Labels::pack(&hubs, lists).filter(|labels| labels.bytes() <= budget)
}
