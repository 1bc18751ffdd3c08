//! Precomputed distances that make exact searches fast.

mod graph;
mod labelling;
mod labels;
mod landmarks;
mod order;
mod survey;
mod taut;

use super::NavMesh;
use super::mesh::Mesh;
use crate::{Error, IndexInfo, IndexKind};
pub(super) use labels::{Guide, Labels, Study};
pub(super) use landmarks::Landmarks;
use survey::Survey;

/// The share of the progress bar for each stage of building hub labels, as measured on large maps.
const GRAPH_SHARE: f64 = 0.1;
const ORDER_SHARE: f64 = 0.4;

/// A search of so few steps takes no time to speak of.
const FEW_STEPS: u64 = 200;
/// The steps of looking round that a build may take: some seconds' worth, and more for each corner.
const MOST_LOOKING: u64 = 100_000_000;
const LOOKING_A_CORNER: u64 = 600;
/// Each landmark takes a round of looks from all corners, and fewer than this are of little use.
const FEWEST_ROUNDS: u64 = 4;
/// Labelling a corner takes about the square of its label's length. These bound that in the same way.
const MOST_LABELLING: u64 = 300_000_000;
const LABELLING_A_CORNER: u64 = 20_000;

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
    /// The one that the sifter goes by.
    pub(super) study: Option<std::sync::Arc<Study>>,
    pub(super) landmarks: landmarks::Scratch,
}

impl NavIndex {
    /// The fastest index that fits in `budget` bytes and is quick to build. `None` if searches are
    /// faster with none.
    pub(crate) fn build(
        navmesh: &NavMesh,
        budget: u64,
        progress: &mut dyn FnMut(f64),
    ) -> Result<Option<Self>, Error> {
        let survey = Survey::new(navmesh);
        let (look, route) = (survey.look(), survey.route(None));
        // A query on either kind first finds all that one of its ends sees. Among scattered trees
        // that is more than the whole of a search with none, which keeps near the straight line.
        let index = if look > route.max(FEW_STEPS) {
            None
        } else {
            Self::fastest(navmesh, look, budget, progress)?.filter(|index| {
                matches!(index, Self::Labels(_))
                    || survey.route(Some(index)) <= route.max(FEW_STEPS)
            })
        };
        progress(1.0);
        Ok(index)
    }

    /// `look` is the steps of finding all that a point sees. Either kind does that from every corner.
    fn fastest(
        navmesh: &NavMesh,
        look: u64,
        budget: u64,
        progress: &mut dyn FnMut(f64),
    ) -> Result<Option<Self>, Error> {
        let corners = navmesh.mesh.corners.len() as u64;
        let rounds = (MOST_LOOKING / corners.max(1) + LOOKING_A_CORNER) / look.max(1);
        if rounds < FEWEST_ROUNDS {
            return Ok(None);
        }
        let mut reached = 0.0;
        let labels = build_labels(&navmesh.mesh, budget, &mut |share| {
            reached = share;
            progress(share);
        });
        if let Some(labels) = labels {
            return Ok(Some(Self::Labels(labels)));
        }
        let progress = &mut |share| progress(reached + (1.0 - reached) * share);
        Ok(Some(Self::Landmarks(Landmarks::build(navmesh, [budget, rounds], progress)?)))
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

/// `None` as soon as it is clear that the labels will not fit, or will take too long.
fn build_labels(mesh: &Mesh, budget: u64, progress: &mut dyn FnMut(f64)) -> Option<Labels> {
    let corners = mesh.corners.len() as u64;
    let longest = (MOST_LABELLING / corners.max(1) + LABELLING_A_CORNER).isqrt();
    let most_entries = Labels::entries_within(mesh.corners.len(), budget)?.min(corners * longest);
    // Nearly every arc, taken one way or the other, ends up as an entry.
    let most_arcs = most_entries.saturating_mul(2);
    let graph = graph::Graph::build(mesh, most_arcs, &mut |share| progress(GRAPH_SHARE * share))?;
    let hubs = order::rank(&graph, &mut |share| progress(GRAPH_SHARE + ORDER_SHARE * share));
    let before = GRAPH_SHARE + ORDER_SHARE;
    let lists = labelling::label(&graph, &hubs, most_entries, &mut |share| {
        progress(before + (0.99 - before) * share);
    })?;
    Labels::pack(&hubs, lists).and_then(|labels| labels.fitted(mesh, budget))
}
