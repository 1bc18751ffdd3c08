//! Edges that bend.

use fastrand::Rng;
use wayfold::{Filter, IslandChoice, Map, Network, Point, Query, Searcher, Shape, World};

use crate::support::*;

const DETOUR: [Point; 2] = [[0.0, 0.0, -4.0], [10.0, 0.0, -4.0]];

/// The first edge, from a to b, makes a detour 18 long. So does the second, if it runs back.
fn bent(edges: &str) -> Network {
    let mut network = square(edges);
    network.edges[0].bends = DETOUR.into();
    if let Some(back) = network.edges.get_mut(1).filter(|edge| edge.to == 0) {
        back.bends = [DETOUR[1], [5.0, 0.0, -4.002], DETOUR[0]].into();
    }
    network
}

fn obstruction(world: &World, points: &[Point]) -> Option<Vec<String>> {
    Some(Searcher::new().check_path(world, points, &Filter::default()).unwrap()?.obstacles)
}

#[test]
fn a_route_follows_the_bends_and_costs_their_length() {
    let map = map(&bent("a=b b>e"));
    let whole = path(&map, "a", "b");
    assert_eq!((whole.cost, whole.length, &whole.points[1..3]), (18.0, 18.0, &DETOUR[..]));
    assert_eq!(whole.nodes, ["a", "b"]);
    assert_eq!(map.bounds().min, [0.0, 0.0, -4.0]);
    assert_eq!(path(&map.keep_island(IslandChoice::Largest).unwrap(), "a", "b"), whole);
}

#[test]
fn a_point_snaps_onto_the_curve_and_goes_either_way_on_a_two_way_one() {
    let map = map(&bent("a=b"));
    assert_eq!(
        route(&map, &Query::new([5.0, 0.0, 0.0], "b")).reason().unwrap().code(),
        "start_off_map"
    );
    for (goal, bend) in [("a", DETOUR[0]), ("b", DETOUR[1])] {
        let half = path(&map, [5.0, 0.0, -4.5], goal);
        assert!((half.cost - 9.0).abs() < 1e-9 && half.points[1] == bend, "{half:?}");
    }
    let inside = path(&map, [10.0, 0.0, -1.0], DETOUR[0]);
    assert!((inside.cost - 13.0).abs() < 1e-9 && inside.points.len() == 3, "{inside:?}");
}

#[test]
fn edges_between_two_nodes_along_different_lines_are_different_lanes() {
    let mut network = square("a>b b>a");
    network.edges[0].bends = DETOUR.into();
    let map = map(&network);
    assert!(map.graph().unwrap().edges().all(|edge| !edge.bidirectional));
    assert!((path(&map, [5.0, 0.0, -4.0], "a").cost - 19.0).abs() < 1e-9);
}

#[test]
fn an_obstacle_closes_the_lane_that_it_stands_on() {
    let mut world = World::new(indexed(&map(&bent("a>b a>b"))));
    let cost = |world: &World| {
        Some(Searcher::new().find_path(world, &Query::new("a", "b")).unwrap().path()?.cost)
    };
    world.put_obstacle("chord", post(5.0, 0.0)).unwrap();
    assert_eq!(cost(&world), Some(18.0));
    assert_eq!(obstruction(&world, &[[0.0; 3], [10.0, 0.0, 0.0]]).unwrap(), ["chord"]);
    assert_eq!(Searcher::new().check_path(&world, ["a", "b"], &Filter::default()), Ok(None));
    world.put_obstacle("curve", post(5.0, -4.0)).unwrap();
    assert_eq!(cost(&world), None);
    world.remove_obstacle("chord").unwrap();
    assert_eq!(cost(&world), Some(10.0));
}

#[test]
fn a_curve_that_passes_twice_through_an_obstacle_is_open_in_between() {
    let mut world = World::new(map(&bent("a=b")));
    let wall = Shape::Box { center: [5.0, 0.5, -2.0], size: [20.0, 1.0, 1.0], yaw: 0.0 };
    world.put_obstacle("wall", wall).unwrap();
    let mut query = Query::new([2.0, 0.0, -4.0], [10.0, 0.0, -3.0]);
    assert_eq!(Searcher::new().find_path(&world, &query).unwrap().reason(), None);
    (query.to, query.partial) = ("b".into(), true);
    let route = Searcher::new().find_path(&world, &query).unwrap();
    assert_eq!(route.reason().unwrap().to_string(), "the way to the goal is blocked by \"wall\"");
    assert!((route.path().unwrap().points.last().unwrap()[2] + 2.501).abs() < 1e-9, "{route:?}");
}

#[test]
fn a_route_is_open_where_its_bends_lie_on_other_lanes() {
    let mut network = square("a>c b>d");
    network.edges[0].bends = [[5.0, 0.0, 0.0], [5.0, 0.0, 5.0], [5.0, 0.0, 10.0]].into();
    network.edges[1].bends = [[10.0, 0.0, 5.0], [5.0, 0.0, 5.0], [0.0, 0.0, 5.0]].into();
    let world = World::new(map(&network));
    let [one, other] = [["a", "c"], ["b", "d"]].map(|[a, b]| path(world.map(), a, b).points);
    assert_eq!([obstruction(&world, &one), obstruction(&world, &other)], [None, None]);
    assert!(obstruction(&world, &[&one[..3], &other[3..]].concat()).is_some());
}

#[test]
fn bends_need_positions_and_sound_coordinates() {
    let refusal = |network: &Network| Map::from_network(network).unwrap_err().to_string();
    let mut network = bent("a>b");
    assert!(refusal(&without_positions(network.clone())).contains("has bends, but the nodes"));
    network.edges[0].bends[0][0] = f64::NAN;
    assert!(refusal(&network).contains("from \"a\" to \"b\" has the coordinate NaN"));
}

/// The same network with a node at each bend, and so with straight edges alone.
fn with_nodes_at_bends(map: &Map) -> Network {
    let (graph, mut plain) = (map.graph().unwrap(), network(&[], ""));
    let mut numbers = Vec::new();
    plain.nodes.extend(graph.nodes().map(|it| wayfold::SourceNode::new(it.id(), it.position())));
    for (number, edge) in graph.edges().enumerate().filter(|(_, edge)| edge.from != edge.to) {
        let mut chain = vec![edge.from as u32];
        for bend in graph.bends(number) {
            let at = numbers.iter().position(|&it| it == bend).unwrap_or_else(|| {
                plain.nodes.push(wayfold::SourceNode::new(format!("{bend:?}"), Some(bend)));
                numbers.push(bend);
                numbers.len() - 1
            });
            chain.push((graph.nodes().len() + at) as u32);
        }
        chain.push(edge.to as u32);
        plain.edges.extend(chain.windows(2).map(|it| wayfold::SourceEdge::new(it[0], it[1], None)));
    }
    plain
}

#[test]
fn routes_cost_what_they_do_with_a_node_at_each_bend() {
    let (mut searcher, mut complete) = (Searcher::new(), 0);
    for seed in seeds(100) {
        let random = &mut Rng::with_seed(seed);
        let mut network = random_network(random, 16);
        network.edges.iter_mut().for_each(|edge| edge.cost = None);
        bend_at_random(&mut network, random);
        let curved = Map::from_bytes(&map(&network).to_bytes()).unwrap();
        let mut worlds =
            [map(&with_nodes_at_bends(&curved)), indexed(&curved), curved].map(World::new);
        let place = |random: &mut Rng| [40.0 * random.f64(), 0.0, 40.0 * random.f64()];
        for id in ["x", "y", "z"] {
            let [x, _, z] = place(random);
            worlds.iter_mut().for_each(|world| world.put_obstacle(id, post(x, z)).unwrap());
        }
        for _ in 0..10 {
            let mut query = Query::new(place(random), place(random));
            query.snap.aside = 50.0;
            let expected = searcher.find_path(&worlds[0], &query).unwrap();
            for world in &worlds[1..] {
                let route = searcher.find_path(world, &query).unwrap();
                // A node draws an end that is all but as near to it, and a bend does not.
                let [found, best] =
                    [&route, &expected].map(|it| it.path().map_or(0.0, |it| it.cost));
                assert!((found - best).abs() < 0.01, "seed {seed}: {route:?} for {expected:?}");
                assert_eq!(
                    route.reason().map(|it| it.code()),
                    expected.reason().map(|it| it.code())
                );
                if let Some(path) = route.path() {
                    assert!((path.length - path.cost).abs() < 1e-8, "seed {seed}");
                    assert_eq!(obstruction(world, &path.points), None, "seed {seed}");
                    complete += 1;
                }
            }
        }
    }
    assert!(complete > 300, "{complete}");
}
