//! A customizable contraction hierarchy (Dibbelt, Strasser and Wagner, 2016).
//!
//! Nodes are ranked so that those which separate large parts of the graph come last. Shortcuts are
//! added until any two higher neighbours of a node are joined. None of that looks at costs, so it
//! is shared by every weighting. Whatever the costs, some best route then only climbs and descends.

mod cut;
mod hierarchy;
mod order;
mod part;
mod query;
mod weights;

use std::sync::{Arc, OnceLock};

use super::Graph;
use crate::base::codec::{Reader, Writer};
use crate::{Error, ErrorCode, IndexInfo, IndexKind};
use hierarchy::Hierarchy;
pub(super) use query::Climb;
use weights::Weights;

/// The memory that the hierarchy and its weights take.
const NODE_BYTES: u64 = 20;
const ARC_BYTES: u64 = 64;
/// Each direction of an arc has a 32-bit number.
const MAX_ARCS: u64 = (1 << 31) - 1;
/// When more than one edge in this many changes, it is quicker to weigh everything afresh.
const FRESH_START: usize = 10;
/// A search with no index looks at half the edges, each as slowly as at several arcs. A graph with no
/// small separators, such as a random one, has more than this many arcs an edge above each node.
const ARCS_AN_EDGE: usize = 2;
/// So few arcs take no time, whatever the graph.
const SHORT_CLIMB: usize = 10_000;
/// The share of the progress bar for ranking the nodes, as measured on road networks.
const ORDER_SHARE: f64 = 0.9;

pub(crate) struct GraphIndex {
    hierarchy: Arc<Hierarchy>,
    weights: Weights,
    by_load: OnceLock<[Arc<GraphIndex>; 2]>,
}

impl GraphIndex {
    /// `None` if searches would be slower with it.
    pub(crate) fn build(
        graph: &Graph,
        budget: u64,
        progress: &mut dyn FnMut(f64),
    ) -> Result<Option<Self>, Error> {
        let layout = &*graph.layout;
        let hierarchy =
            budget.checked_sub(layout.node_count() as u64 * NODE_BYTES).and_then(|rest| {
                let most_arcs = (rest / ARC_BYTES).min(MAX_ARCS) as usize;
                let order =
                    order::rank(layout, most_arcs, &mut |share| progress(ORDER_SHARE * share))?;
                Hierarchy::contract(layout, order, most_arcs)
            });
        let Some(hierarchy) = hierarchy else {
            let message = format!(
                "an index of this graph does not fit in the memory budget of {budget} bytes; raise \
                 the budget, or do without an index"
            );
            return Err(Error::new(ErrorCode::TooLarge, message));
        };
        let pays = hierarchy.mean_climb() <= (ARCS_AN_EDGE * layout.ends.len()).max(SHORT_CLIMB);
        let index = pays.then(|| Self::weighed(hierarchy, graph));
        progress(1.0);
        Ok(index)
    }

    /// The index for `graph`, which differs from this index's graph only in the costs of `edges`.
    pub(crate) fn reweighed(
        &self,
        graph: &Graph,
        edges: impl ExactSizeIterator<Item = usize>,
    ) -> Self {
        let is_much = edges.len() > graph.layout.ends.len() / FRESH_START;
        let weights = if is_much || graph.scale() != self.weights.scale {
            Weights::new(&self.hierarchy, graph)
        } else {
            self.weights.updated(&self.hierarchy, graph, edges)
        };
        Self { hierarchy: Arc::clone(&self.hierarchy), weights, by_load: OnceLock::new() }
    }

    /// The index of each of [`Graph::by_load`], where `graph` is this index's own.
    pub(super) fn by_load(&self, graph: &Graph) -> &[Arc<Self>; 2] {
        self.by_load.get_or_init(|| {
            [false, true].map(|loaded| {
                let barred = graph.layout.barred_edges(loaded).into_iter();
                Arc::new(self.reweighed(&graph.by_load()[usize::from(loaded)], barred))
            })
        })
    }

    pub(crate) fn info(&self) -> IndexInfo {
        let (nodes, arcs) = (self.hierarchy.order.len(), self.hierarchy.arc_count());
        let bytes = nodes as u64 * NODE_BYTES + arcs as u64 * ARC_BYTES;
        IndexInfo { kind: IndexKind::ContractionHierarchy, bytes }
    }

    /// Weights are not stored: they are quick to find, and so cannot disagree with the costs.
    pub(super) fn write(&self, out: &mut Writer) {
        self.hierarchy.write(out);
    }

    pub(super) fn read(input: &mut Reader, graph: &Graph) -> Result<Self, Error> {
        Hierarchy::read(input, &graph.layout).map(|hierarchy| Self::weighed(hierarchy, graph))
    }

    fn weighed(hierarchy: Hierarchy, graph: &Graph) -> Self {
        let weights = Weights::new(&hierarchy, graph);
        Self { weights, hierarchy: Arc::new(hierarchy), by_load: OnceLock::new() }
    }
}
