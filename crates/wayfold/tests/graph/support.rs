//! Small graphs from text, random ones, and a plain Dijkstra to hold the engine to.

use fastrand::Rng;
use wayfold::{
    IndexOptions, LoadRestriction, Map, Network, Path, Place, Point, Query, Route, Searcher, Shape,
    SourceEdge, SourceNode, World,
};

pub use crate::common::{seeds, with_checksum};

/// `edges` are such as `a>b a=c:5`: one way, or both, with an optional cost. Nodes are at (x, 0, z).
pub fn network(nodes: &[(&str, f64, f64)], edges: &str) -> Network {
    let index = |id: &str| nodes.iter().position(|node| node.0 == id).unwrap() as u32;
    let mut list = Vec::new();
    for edge in edges.split_whitespace() {
        let parts: Vec<&str> = edge.split(['>', '=', ':']).collect();
        let (from, to) = (index(parts[0]), index(parts[1]));
        let cost = parts.get(2).map(|cost| cost.parse().unwrap());
        list.push(SourceEdge::new(from, to, cost));
        list.extend(edge.contains('=').then(|| SourceEdge::new(to, from, cost)));
    }
    let nodes = nodes.iter().map(|&(id, x, z)| SourceNode::new(id, Some([x, 0.0, z])));
    Network::new(nodes.collect(), list)
}

/// `edges` between the corners a, b, c and d of a square with sides of 10, and e beyond b.
pub fn square(edges: &str) -> Network {
    let corners = [("a", 0.0, 0.0), ("b", 10.0, 0.0), ("c", 10.0, 10.0), ("d", 0.0, 10.0)];
    network(&[&corners[..], &[("e", 20.0, 0.0)]].concat(), edges)
}

pub fn without_positions(mut network: Network) -> Network {
    network.nodes.iter_mut().for_each(|node| node.position = None);
    network
}

pub fn map(network: &Network) -> Map {
    Map::from_network(network).unwrap()
}

pub fn indexed(map: &Map) -> Map {
    map.with_index(&IndexOptions::default()).unwrap()
}

pub fn route(map: &Map, query: &Query) -> Route {
    Searcher::new().find_path(&World::new(map.clone()), query).unwrap()
}

pub fn refusal(map: &Map, query: &Query) -> String {
    Searcher::new().find_path(&World::new(map.clone()), query).unwrap_err().to_string()
}

pub fn path(map: &Map, from: impl Into<Place>, to: impl Into<Place>) -> Path {
    route(map, &Query::new(from, to)).path().unwrap().clone()
}

pub fn random_cost(random: &mut Rng) -> f64 {
    match random.u8(..8) {
        0 | 1 => 0.0,
        2 | 3 => random.u8(1..4).into(),
        _ => random.f64() * 30.0,
    }
}

/// Mostly short edges, with one-way and parallel ones, loops, and costs far below the distance.
pub fn random_network(random: &mut Rng, most_nodes: u32) -> Network {
    let count = random.u32(1..=most_nodes);
    let (columns, style) = (count.isqrt(), random.u8(..4));
    let mut position = |node: u32| -> Point {
        [node % columns, 0, node / columns].map(|at| f64::from(at) * 10.0 + random.f64() * 4.0)
    };
    let nodes = (0..count).map(|node| SourceNode::new(node.to_string(), Some(position(node))));
    let mut network = Network::new(nodes.collect(), Vec::new());
    for _ in 0..random.u32(..count * 4) {
        let from = random.u32(..count);
        let step = [0, 1, 1, 1, columns, columns, columns, random.u32(..count)][random.usize(..8)];
        let mut ends = [from, (from + step) % count];
        random.shuffle(&mut ends);
        let cost = match style {
            0 => None,
            1 => random.bool().then(|| 5.0 + random.f64() * 20.0),
            _ => Some(random_cost(random)),
        };
        network.edges.push(SourceEdge::new(ends[0], ends[1], cost));
        network.edges.extend(random.bool().then(|| SourceEdge::new(ends[1], ends[0], cost)));
    }
    network
}

pub type Arcs = Vec<(usize, usize, f64)>;

pub fn arcs(map: &Map) -> Arcs {
    map.graph().unwrap().edges().map(|edge| (edge.from, edge.to, edge.cost)).collect()
}

/// The least cost from `start` to each node.
pub fn dijkstra(nodes: usize, arcs: &Arcs, start: usize) -> Vec<f64> {
    let (mut costs, mut open) = (vec![f64::INFINITY; nodes], Vec::from_iter(0..nodes));
    costs[start] = 0.0;
    while let Some(at) = (0..open.len()).min_by(|&a, &b| costs[open[a]].total_cmp(&costs[open[b]]))
    {
        let node = open.swap_remove(at);
        for &(_, to, cost) in arcs.iter().filter(|arc| arc.0 == node) {
            costs[to] = costs[to].min(costs[node] + cost);
        }
    }
    costs
}

#[track_caller]
pub fn assert_costs(route: &Route, expected: f64, seed: u64) {
    let cost = route.path().map_or(f64::INFINITY, |path| path.cost);
    let agrees = cost == expected || (cost - expected).abs() < 1e-8;
    assert!(agrees, "seed {seed}: expected {expected}, found {route:?}");
}

/// Bends about half of the edges, and an edge that runs back with half of those.
pub fn bend_at_random(network: &mut Network, random: &mut Rng) {
    for at in 0..network.edges.len() {
        let SourceEdge { from, to, .. } = network.edges[at];
        let last = network.edges[..at].last().filter(|it| [it.to, it.from] == [from, to]);
        let [x, _, z] = network.nodes[from as usize].position.unwrap();
        network.edges[at].bends = match (random.bool(), last) {
            (true, Some(back)) => back.bends.iter().rev().copied().collect(),
            (true, None) => continue,
            (false, _) => (0..random.usize(1..4))
                .map(|_| [x + 16.0 * random.f64() - 8.0, 0.0, z + 16.0 * random.f64() - 8.0])
                .collect(),
        };
    }
}

pub fn restrict_at_random(network: &mut Network, random: &mut Rng) {
    for edge in &mut network.edges {
        edge.load_restriction = match random.u8(..6) {
            0 => LoadRestriction::OnlyLoaded,
            1 => LoadRestriction::OnlyUnloaded,
            _ => LoadRestriction::Unrestricted,
        };
    }
}

pub fn post(x: f64, z: f64) -> Shape {
    Shape::Box { center: [x, 0.5, z], size: [1.0; 3], yaw: 0.0 }
}
