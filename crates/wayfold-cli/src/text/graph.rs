//! What a graph is made of, and where traffic on it gets stuck.

use wayfold::{Graph, Node};
use wayfold_api::EdgeCounts;

use super::report::{SHOWN, grouped, list, share};
use super::table::{headed, table};
use crate::terminal::printable;

pub(super) fn sections(graph: &Graph, counts: EdgeCounts) -> Vec<String> {
    let unreached = graph.nodes().filter(|node| !node.can_be_reached());
    let trapped = graph.nodes().filter(|node| !node.can_return());
    let mut sections = vec![
        edges(counts),
        islands(graph),
        stuck("Nodes that cannot be reached from island 0", unreached, Node::edges_in),
        stuck("Nodes that cannot be left for island 0", trapped, Node::edges_out),
    ];
    sections.extend((!graph.locations().is_empty()).then(|| locations(graph)));
    sections
}

fn locations(graph: &Graph) -> String {
    let rows = graph.locations().iter().take(SHOWN).map(|location| {
        let nodes = location.nodes.iter().filter_map(|&node| graph.node(node as usize));
        [printable(&location.id), printable(Vec::from_iter(nodes.map(|node| node.id())).join(", "))]
    });
    list("Locations", graph.locations().len(), &headed(["id", "nodes"], 0, rows))
}

fn edges(counts: EdgeCounts) -> String {
    let sorts = [
        (counts.one_way, "one-way"),
        (counts.loops, "loops"),
        (counts.parallel, "parallel to another"),
        (counts.zero_cost, "at zero cost"),
    ];
    let rows = sorts.map(|(count, sort)| {
        [grouped(count), share(count as f64, counts.total as f64), sort.to_owned()]
    });
    format!("Edges: {} (a two-way lane is two)\n{}", grouped(counts.total), table(2, rows))
}

fn islands(graph: &Graph) -> String {
    let rows = (0..).zip(graph.islands().iter().take(SHOWN)).map(|(number, island)| {
        let node = graph.nodes().find(|node| node.island() == number);
        [
            number.to_string(),
            grouped(island.size),
            share(island.size as f64, graph.nodes().len() as f64),
            node.map_or_else(String::new, |node| printable(node.id())),
        ]
    });
    let table = headed(["island", "nodes", "share", "a node on it"], 3, rows);
    list("Islands (strongly connected parts)", graph.islands().len(), &table)
}

/// Nodes with the fewest `edges` on the side at fault come first: they are where it starts.
fn stuck<'a>(
    heading: &str,
    nodes: impl Iterator<Item = Node<'a>>,
    edges: fn(&Node<'a>) -> usize,
) -> String {
    let mut nodes: Vec<_> = nodes.collect();
    if nodes.is_empty() {
        return format!("{heading}: none");
    }
    nodes.sort_by_key(edges);
    let rows = nodes.iter().take(SHOWN).map(|node| {
        let [edges_in, edges_out] = [node.edges_in(), node.edges_out()].map(grouped);
        [node.island().to_string(), edges_in, edges_out, printable(node.id())]
    });
    list(heading, nodes.len(), &headed(["island", "edges in", "edges out", "node"], 3, rows))
}
