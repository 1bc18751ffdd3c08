//! Edges for loaded or unloaded vehicles alone.

use fastrand::Rng;
use wayfold::LoadRestriction::{OnlyLoaded, OnlyUnloaded};
use wayfold::{Filter, Link, Map, Place, Query, Reason, Route, Searcher, Shape, World};

use crate::support::*;

fn query(from: impl Into<Place>, to: impl Into<Place>, loaded: bool) -> Query {
    let mut query = Query::new(from, to);
    query.loaded = loaded;
    query
}

fn restricted_edge(route: &Route) -> Option<[&str; 2]> {
    let Reason::Disconnected(islands) = route.reason()? else { return None };
    islands.restricted_edge().map(|edge| [&*edge.from, &*edge.to])
}

/// The short way from a to b is for loaded vehicles, and so is the only way on to e.
fn plant() -> Map {
    let mut network = square("a>b b>e a>d d>c c>b");
    network.edges[..2].iter_mut().for_each(|edge| edge.load_restriction = OnlyLoaded);
    map(&network)
}

#[test]
fn a_vehicle_is_unloaded_unless_it_says_otherwise() {
    assert_eq!(path(&plant(), "a", "b").nodes, ["a", "d", "c", "b"]);
    assert_eq!(route(&plant(), &query("a", "b", true)).path().unwrap().nodes, ["a", "b"]);
}

#[test]
fn the_reason_names_an_edge_that_there_is_no_way_round() {
    let barred = route(&plant(), &Query::new("a", "e"));
    assert_eq!(
        barred.reason().unwrap().to_string(),
        "load restrictions bar every way to the goal: an unloaded vehicle may not take the edge \
         from \"b\" to \"e\""
    );
    let on_it = route(&plant(), &Query::new([5.0, 0.0, 0.0], "b"));
    assert_eq!(restricted_edge(&on_it), Some(["a", "b"]));
    assert_eq!(restricted_edge(&route(&plant(), &Query::new("e", "a"))), None);

    let mut world = World::new(plant());
    world.put_link("back", Link::new("e", "a")).unwrap();
    world.put_obstacle("cart", Shape::Node("d".into())).unwrap();
    let blocked = Searcher::new().find_path(&world, &Query::new("e", "b")).unwrap();
    assert_eq!(blocked.reason().unwrap().code(), "blocked");
}

#[test]
fn questions_heed_the_load() {
    let (world, mut searcher, mut filter) =
        (World::new(plant()), Searcher::new(), Filter::default());
    for loaded in [false, true] {
        filter.loaded = loaded;
        assert_eq!(searcher.is_reachable(&world, "a", "e", &filter), Ok(Ok(loaded)));
        assert_eq!(searcher.check_path(&world, ["a", "b"], &filter).unwrap().is_none(), loaded);
        let matrix = searcher.cost_matrix(&world, &["a".into()], &["b".into()], &filter);
        assert_eq!(matrix.unwrap().unwrap().costs, [[Some(if loaded { 10.0 } else { 30.0 })]]);
    }
}

#[test]
fn where_lanes_overlap_a_point_lands_on_the_one_that_its_load_allows() {
    let mut network = square("a>b a>e");
    (network.edges[0].load_restriction, network.edges[1].load_restriction) =
        (OnlyLoaded, OnlyUnloaded);
    for (goal, loaded) in [("b", true), ("e", false)] {
        assert_eq!(route(&map(&network), &query([5.0, 0.0, 0.0], goal, loaded)).reason(), None);
    }
}

#[test]
fn routes_are_the_best_that_the_load_allows_with_and_without_an_index() {
    let (mut searcher, mut barred) = (Searcher::new(), 0);
    for seed in seeds(100) {
        let random = &mut Rng::with_seed(seed);
        let mut network = random_network(random, 40);
        restrict_at_random(&mut network, random);
        let (plain, count) = (map(&network), network.nodes.len());
        let stored = Map::from_bytes(&indexed(&plain).to_bytes()).unwrap();
        let (shut, start) = (random.usize(..count), random.usize(..count));
        let all = arcs(&plain);
        let unrestricted = dijkstra(count, &all, start);
        for (map, loaded) in [(&plain, false), (&plain, true), (&stored, false), (&stored, true)] {
            let allowed =
                all.iter().zip(&network.edges).filter(|it| it.1.load_restriction.allows(loaded));
            let mut open: Arcs = allowed.map(|it| *it.0).collect();
            let bare = dijkstra(count, &open, start);
            open.retain(|arc| arc.0 != shut && arc.1 != shut);
            let mut world = World::new(map.clone());
            world.put_obstacle("shut", Shape::Node(shut.to_string())).unwrap();
            for (goal, cost) in
                dijkstra(count, &open, start).into_iter().enumerate().filter(|it| it.0 != start)
            {
                let query = query(&*start.to_string(), &*goal.to_string(), loaded);
                let route = searcher.find_path(&world, &query).unwrap();
                assert_costs(&route, cost, seed);
                let is_barred = bare[goal].is_infinite() && unrestricted[goal].is_finite();
                assert_eq!(restricted_edge(&route).is_some(), is_barred, "seed {seed}");
                barred += usize::from(is_barred);
            }
        }
    }
    assert!(barred > 100, "{barred}");
}
