//! The part of a report that only a graph has: its sorts of edges, and where traffic gets stuck.

use serde::Serialize;
use wayfold::{Graph, Node};

use super::BoundsJson;

/// How many edges of each sort a graph has. An edge has one direction, so a two-way lane is two.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "EdgeCounts"))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct EdgeCounts {
    /// All of them.
    #[serde(rename = "edges")]
    pub total: usize,
    /// Those between two nodes with no edge that runs back.
    #[serde(rename = "one_way_edges")]
    pub one_way: usize,
    /// Those that end where they start.
    pub loops: usize,
    /// Those that repeat the start and the end of another.
    #[serde(rename = "parallel_edges")]
    pub parallel: usize,
    /// Those that cost nothing.
    #[serde(rename = "zero_cost_edges")]
    pub zero_cost: usize,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "GraphReport", optional_fields))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(rename = "GraphReport"))]
pub(crate) struct GraphJson {
    nodes: usize,
    #[serde(flatten)]
    pub(super) edges: EdgeCounts,
    islands: Vec<IslandJson>,
    cannot_be_reached: Vec<String>,
    cannot_be_left: Vec<String>,
    no_edge_in: Vec<String>,
    no_edge_out: Vec<String>,
    /// The ids of the stations, which can be named wherever a node can.
    #[serde(skip_serializing_if = "Option::is_none")]
    locations: Option<Vec<String>>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "GraphIsland"))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(rename = "GraphIsland"))]
struct IslandJson {
    nodes: usize,
    /// The id of its first node.
    node: Option<String>,
    bounds: Option<BoundsJson>,
}

impl From<&Graph> for GraphJson {
    fn from(graph: &Graph) -> Self {
        let ids = |listed: fn(&Node<'_>) -> bool| {
            graph.nodes().filter(listed).map(|node| node.id().to_owned()).collect()
        };
        Self {
            nodes: graph.nodes().len(),
            edges: count_edges(graph),
            islands: islands(graph),
            cannot_be_reached: ids(|node| !node.can_be_reached()),
            cannot_be_left: ids(|node| !node.can_return()),
            no_edge_in: ids(|node| node.edges_in() == 0),
            no_edge_out: ids(|node| node.edges_out() == 0),
            locations: Some(graph.locations())
                .filter(|all| !all.is_empty())
                .map(|all| all.iter().map(|it| it.id.clone()).collect()),
        }
    }
}

fn count_edges(graph: &Graph) -> EdgeCounts {
    let mut counts = EdgeCounts { total: graph.edges().len(), ..EdgeCounts::default() };
    let mut ends = Vec::with_capacity(counts.total);
    for edge in graph.edges() {
        counts.one_way += usize::from(!edge.bidirectional && edge.from != edge.to);
        counts.loops += usize::from(edge.from == edge.to);
        counts.zero_cost += usize::from(edge.cost == 0.0);
        ends.push([edge.from, edge.to]);
    }
    ends.sort_unstable();
    counts.parallel = ends.windows(2).filter(|pair| pair[0] == pair[1]).count();
    counts
}

fn islands(graph: &Graph) -> Vec<IslandJson> {
    let unnamed = graph.islands().iter().map(|island| IslandJson {
        nodes: island.size,
        node: None,
        bounds: graph.has_positions().then(|| island.bounds.into()),
    });
    let mut islands: Vec<_> = unnamed.collect();
    for node in graph.nodes() {
        islands[node.island() as usize].node.get_or_insert_with(|| node.id().to_owned());
    }
    islands
}
