//! Every search against a plain Dijkstra, on random graphs.

use std::collections::BTreeSet;

use fastrand::Rng;
use wayfold::{Algorithm, Map, Path, Point, Query, Searcher, World};

use crate::support::*;

/// The path must follow edges from `from` to `to`, cost what they do, and pass no node twice.
fn assert_valid(path: &Path, arcs: &Arcs, [from, to]: [usize; 2], seed: u64) {
    let nodes: Vec<usize> = path.nodes.indices().collect();
    assert_eq!([nodes[0], nodes[nodes.len() - 1]], [from, to], "seed {seed}");
    assert_eq!(BTreeSet::from_iter(&nodes).len(), nodes.len(), "seed {seed}: {nodes:?}");
    let cheapest = |pair: &[usize]| {
        let parallel = arcs.iter().filter(|arc| [arc.0, arc.1] == pair);
        parallel.map(|arc| arc.2).fold(f64::INFINITY, f64::min)
    };
    assert_eq!(nodes.windows(2).map(cheapest).sum::<f64>(), path.cost, "seed {seed}");
}

/// Holds each algorithm that `map` has to the twin, from one random node to several.
fn check_routes(map: &Map, searcher: &mut Searcher, random: &mut Rng, seed: u64) {
    let (world, arcs, count) = (World::new(map.clone()), arcs(map), node_count(map));
    let from = random.usize(..count);
    let costs = dijkstra(count, &arcs, from);
    let open = arcs.iter().filter(|arc| arc.2.is_finite());
    let hops = dijkstra(count, &open.map(|arc| (arc.0, arc.1, 1.0)).collect(), from);
    for to in std::iter::repeat_with(|| random.usize(..count)).take(12) {
        let mut query = Query::new(&*from.to_string(), &*to.to_string());
        for algorithm in map.algorithms(&query) {
            query.algorithm = algorithm;
            let route = searcher.find_path(&world, &query).unwrap();
            assert_eq!(route.path().is_some(), costs[to].is_finite(), "seed {seed}, {algorithm}");
            let Some(path) = route.path() else { continue };
            assert_valid(path, &arcs, [from, to], seed);
            match algorithm {
                Algorithm::Bfs => assert_eq!(path.nodes.len() as f64, hops[to] + 1.0),
                Algorithm::Dfs => {}
                _ => assert_costs(&route, costs[to], seed),
            }
        }
    }
}

fn node_count(map: &Map) -> usize {
    map.graph().unwrap().nodes().len()
}

fn position(map: &Map, node: usize) -> Point {
    map.graph().unwrap().node(node).unwrap().position().unwrap()
}

fn along(map: &Map, (a, b, share): (usize, usize, f64)) -> Point {
    let (a, b) = (position(map, a), position(map, b));
    [0, 1, 2].map(|axis| a[axis] + (b[axis] - a[axis]) * share)
}

#[test]
fn every_algorithm_finds_a_valid_route_and_the_exact_ones_the_cheapest() {
    let mut searcher = Searcher::new();
    for seed in seeds(150) {
        let random = &mut Rng::with_seed(seed);
        let network = random_network(random, 120);
        let plain = map(&if seed % 4 == 0 { without_positions(network) } else { network });
        check_routes(&plain, &mut searcher, random, seed);
        check_routes(&indexed(&plain), &mut searcher, random, seed);
    }
}

#[test]
fn a_reweighted_index_is_exact_and_answers_as_a_fresh_one_does() {
    let mut searcher = Searcher::new();
    for seed in seeds(40) {
        let random = &mut Rng::with_seed(seed);
        let network = random_network(random, 100);
        let mut current = indexed(&map(&network));
        for _ in 0..network.edges.len().min(5) {
            let change = |random: &mut Rng| {
                let cost = if random.bool() { f64::INFINITY } else { random_cost(random) };
                (random.usize(..network.edges.len()), cost)
            };
            let changes: Vec<_> = (0..random.usize(1..12)).map(|_| change(random)).collect();
            current = current.with_edge_costs(&changes).unwrap();
            check_routes(&current, &mut searcher, random, seed);

            let fresh = Map::from_bytes(&current.to_bytes()).unwrap();
            for _ in 0..30 {
                let [from, to] = [(); 2].map(|()| &*random.choice(&network.nodes).unwrap().id);
                let query = Query::new(from, to);
                assert_eq!(route(&current, &query), route(&fresh, &query), "seed {seed}");
            }
        }
    }
}

#[test]
fn a_point_on_a_lane_costs_what_a_node_there_would() {
    for seed in seeds(300) {
        let random = &mut Rng::with_seed(seed);
        let plain = map(&random_network(random, 12));
        let (count, mut arcs) = (node_count(&plain), arcs(&plain));
        arcs.retain(|arc| arc.0 != arc.1);
        if arcs.is_empty() {
            continue;
        }
        let spots = [(); 2].map(|()| {
            let (a, b, _) = *random.choice(&arcs).unwrap();
            (a, b, 0.05 + 0.9 * random.f64())
        });
        for (from, to, cost) in arcs.clone() {
            let mut cuts = vec![(from, 0.0), (to, 1.0)];
            for (node, (a, b, share)) in (count..).zip(spots) {
                cuts.extend(((from, to) == (a, b)).then_some((node, share)));
                cuts.extend(((from, to) == (b, a)).then_some((node, 1.0 - share)));
            }
            cuts.sort_by(|a, b| a.1.total_cmp(&b.1));
            arcs.extend(
                cuts.windows(2).map(|cut| (cut[0].0, cut[1].0, cost * (cut[1].1 - cut[0].1))),
            );
        }
        let expected = dijkstra(count + 2, &arcs, count)[count + 1];
        let mut query = Query::new(along(&plain, spots[0]), along(&plain, spots[1]));
        for algorithm in [Algorithm::Auto, Algorithm::AStar, Algorithm::Dijkstra] {
            query.algorithm = algorithm;
            assert_costs(&route(&indexed(&plain), &query), expected, seed);
        }
    }
}

#[test]
fn no_reachable_point_is_nearer_the_goal_than_a_partial_route_ends() {
    for seed in seeds(200) {
        let random = &mut Rng::with_seed(seed);
        let map = map(&random_network(random, 20));
        let (count, arcs) = (node_count(&map), arcs(&map));
        let [from, to] = [(); 2].map(|()| random.usize(..count));
        let mut query = Query::new(&*from.to_string(), &*to.to_string());
        query.partial = true;
        let short = route(&map, &query).path().unwrap().goal_moved;
        let costs = dijkstra(count, &arcs, from);
        for &(a, b, _) in arcs.iter().filter(|arc| costs[arc.0].is_finite()) {
            for step in 0..=10 {
                let (point, goal) =
                    (along(&map, (a, b, f64::from(step) / 10.0)), position(&map, to));
                let squares = point.iter().zip(goal).map(|(a, b)| (a - b) * (a - b));
                // The end is the nearest in plan view on its lane, and these lanes slope a little.
                assert!(short <= squares.sum::<f64>().sqrt() + 0.5, "seed {seed}");
            }
        }
    }
}

#[test]
fn islands_are_the_nodes_that_reach_each_other() {
    for seed in seeds(100) {
        let map = map(&random_network(&mut Rng::with_seed(seed), 25));
        let (graph, arcs) = (map.graph().unwrap(), arcs(&map));
        let count = graph.nodes().len();
        let costs: Vec<_> = (0..count).map(|from| dijkstra(count, &arcs, from)).collect();
        let leads = |from: usize, to: usize| costs[from][to].is_finite();
        let main = graph.nodes().position(|node| node.island() == 0).unwrap();
        for (at, node) in graph.nodes().enumerate() {
            assert_eq!(
                [node.can_be_reached(), node.can_return()],
                [leads(main, at), leads(at, main)]
            );
            for (other, same) in graph.nodes().map(|n| n.island() == node.island()).enumerate() {
                assert_eq!(same, leads(at, other) && leads(other, at), "seed {seed}");
            }
        }
        assert!(graph.islands().is_sorted_by(|a, b| a.size >= b.size));
    }
}
