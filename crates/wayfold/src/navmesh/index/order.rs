//! Ranking corners by how many shortest routes run through them.
//!
//! Labels are small when the first hubs cover most routes. Routes are sampled as trees, and the
//! corner on most of those not yet covered is taken again and again (Delling, Goldberg, Pajor and
//! Werneck, "Robust Distance Queries on Massive Networks", 2014).

use std::collections::BinaryHeap;

use super::graph::Graph;
use super::taut::{Reached, TautSearch};
use crate::base::parallel::Workers;
use crate::base::sort::Sort;
use crate::navmesh::mesh::{CornerId, NONE};

/// Sampling stops at this many tree nodes, which bounds its time and memory.
const SAMPLE_NODES: usize = 6_000_000;
const BATCH: usize = 16;

/// One corner in one tree. A subtree is a run of nodes that starts with its root.
#[derive(Clone, Copy, Default)]
struct Node {
    corner: u32,
    parent: u32,
    span: u32,
    /// How many routes from the tree's root through this node have no hub yet.
    uncovered: u32,
}

/// All corners, the most important first.
pub(super) fn rank(graph: &Graph, progress: &mut dyn FnMut(f64)) -> Vec<CornerId> {
    let mut nodes = sample(graph, &mut |share| progress(0.8 * share));
    let (starts, places) = places_by_corner(&nodes, graph.len());
    let mut scores = vec![0_u64; graph.len()];
    nodes.iter().filter(|node| node.parent != NONE).for_each(|node| {
        scores[node.corner as usize] += u64::from(node.uncovered);
    });

    // Scores only fall, so an entry that is still right when it is popped is the greatest.
    let entry = |corner: u32, score: u64| {
        (score, graph.arcs(CornerId(corner)).len(), scramble(corner), corner)
    };
    let mut queue: BinaryHeap<_> =
        scores.iter().zip(0..).map(|(&score, at)| entry(at, score)).collect();
    let mut hubs = Vec::with_capacity(graph.len());
    while let Some((score, _, _, corner)) = queue.pop() {
        let at = corner as usize;
        if score != scores[at] {
            queue.push(entry(corner, scores[at]));
            continue;
        }
        hubs.push(CornerId(corner));
        for &place in &places[starts[at] as usize..starts[at + 1] as usize] {
            cover(&mut nodes, place as usize, &mut scores);
        }
    }
    hubs
}

/// A fixed shuffle of the corners' numbers. Their own order follows the map, which would bunch the
/// samples and rank the corners of a long wall from one end to the other.
pub(super) fn scramble(corner: u32) -> u32 {
    corner.wrapping_mul(0x9E37_79B1)
}

fn sample(graph: &Graph, progress: &mut dyn FnMut(f64)) -> Vec<Node> {
    let mut roots: Vec<u32> = (0..graph.len() as u32).collect();
    roots.arrange_by_unique_key(|&corner| scramble(corner));
    let workers = Workers::<TautSearch>::default();
    // Where corners see very many others, the time goes on arcs and not on nodes.
    let degree = graph.arc_count() / graph.len().max(1);
    let most_nodes = SAMPLE_NODES / (1 + degree / 64);
    let mut nodes = Vec::new();
    for (number, batch) in roots.chunks(BATCH).enumerate() {
        let trees = workers.map(0..batch.len(), |search, at| {
            search.grow(graph, CornerId(batch[at]), |_| true, |_, _| true)
        });
        trees.iter().for_each(|tree| add_tree(&mut nodes, tree));
        if nodes.len() >= most_nodes {
            break;
        }
        progress(
            (nodes.len() as f64 / most_nodes as f64)
                .max((number * BATCH) as f64 / roots.len() as f64),
        );
    }
    nodes
}

/// Appends `tree` in depth-first order.
fn add_tree(nodes: &mut Vec<Node>, tree: &[Reached]) {
    let mut spans = vec![1_u32; tree.len()];
    for (at, reached) in tree.iter().enumerate().skip(1).rev() {
        spans[reached.parent as usize] += spans[at];
    }
    let first = nodes.len() as u32;
    nodes.resize(nodes.len() + tree.len(), Node::default());
    // Each node's own place, and the first free one in its run.
    let mut places: Vec<(u32, u32)> = Vec::with_capacity(tree.len());
    for (reached, span) in tree.iter().zip(spans) {
        let (parent, place) = match places.get_mut(reached.parent as usize) {
            Some((parent, free)) => (*parent, std::mem::replace(free, *free + span)),
            None => (NONE, first),
        };
        places.push((place, place + 1));
        nodes[place as usize] = Node { corner: reached.corner.0, parent, span, uncovered: span };
    }
}

/// For each corner, a run of the nodes that stand for it.
fn places_by_corner(nodes: &[Node], corners: usize) -> (Vec<u32>, Vec<u32>) {
    let mut starts = vec![0_u32; corners + 1];
    nodes.iter().for_each(|node| starts[node.corner as usize] += 1);
    (1..=corners).for_each(|corner| starts[corner] += starts[corner - 1]);
    let mut places = vec![0; nodes.len()];
    for (place, node) in nodes.iter().enumerate() {
        let start = &mut starts[node.corner as usize];
        *start -= 1;
        places[*start as usize] = place as u32;
    }
    (starts, places)
}

/// Takes the routes through the node at `place` out of all counts. A tree's root is never counted
/// for its own tree, or being sampled would make a corner important.
fn cover(nodes: &mut [Node], place: usize, scores: &mut [u64]) {
    let Node { mut parent, span, uncovered, .. } = nodes[place];
    if uncovered == 0 {
        return;
    }
    while parent != NONE {
        let node = &mut nodes[parent as usize];
        node.uncovered -= uncovered;
        if node.parent != NONE {
            scores[node.corner as usize] -= u64::from(uncovered);
        }
        parent = node.parent;
    }
    let mut at = place;
    while at < place + span as usize {
        let node = &mut nodes[at];
        at += if node.uncovered == 0 { node.span as usize } else { 1 };
        let routes = std::mem::take(&mut node.uncovered);
        if node.parent != NONE {
            scores[node.corner as usize] -= u64::from(routes);
        }
    }
}
