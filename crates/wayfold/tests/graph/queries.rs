//! Ends, stops, options and reasons, on graphs small enough to read.

use wayfold::{Algorithm, Point, Query, Route, Searcher, StepEvent, Up, World};

use crate::support::*;

const RING: &str = "a>b b>c c>d d>a";

fn at(x: f64, z: f64) -> Point {
    [x, 0.0, z]
}

fn why(edges: &str, query: &Query) -> String {
    route(&map(&square(edges)), query).reason().unwrap().to_string()
}

#[test]
fn ends_on_one_one_way_edge_go_straight_or_right_round() {
    let ring = map(&square(RING));
    let ahead = path(&ring, at(2.5, 0.5), at(7.5, 0.0));
    assert_eq!((ahead.cost, ahead.start_moved, ahead.nodes.len()), (5.0, 0.5, 0));
    assert_eq!(ahead.points, [at(2.5, 0.0), at(7.5, 0.0)]);
    let behind = path(&ring, at(7.5, 0.0), at(2.5, 0.0));
    assert_eq!(behind.nodes, ["b", "c", "d", "a"]);
    assert_eq!((behind.cost, behind.length, behind.points.len()), (35.0, 35.0, 6));
    assert_eq!(path(&ring, at(2.5, 0.0), at(2.5, 0.0)).points, [at(2.5, 0.0)]);
}

#[test]
fn a_part_of_a_lane_costs_its_share_of_the_cheapest_edge_that_way() {
    let lane = map(&square("a>b:8 a>b:4 b>a:100"));
    assert_eq!(path(&lane, at(2.5, 0.0), "b").cost, 3.0);
    assert_eq!(path(&lane, at(2.5, 0.0), "a").cost, 25.0);
}

#[test]
fn a_point_at_a_node_is_that_node() {
    let map = map(&square("a>b a>d c>a"));
    assert_eq!(path(&map, at(0.0, 0.0), at(-0.5, 10.5)).nodes, ["a", "d"]);
    assert_eq!(path(&map, at(20.0, 0.3), "e").nodes, ["e"]);
}

#[test]
fn a_stop_on_a_lane_allows_no_turn_that_the_lanes_do_not() {
    let mut query = Query::new("a", "a");
    query.via = vec![at(5.0, 0.0).into()];
    let round = route(&map(&square(RING)), &query).path().unwrap().clone();
    assert_eq!((round.cost, round.points[round.stops[0]]), (40.0, at(5.0, 0.0)));

    let mut crossing = Query::new("a", "d");
    crossing.via = vec![at(5.0, 5.0).into()];
    assert_eq!(route(&map(&square("a>c b>d")), &crossing).reason().unwrap().code(), "disconnected");
}

#[test]
fn a_point_lands_on_the_storey_under_it_and_on_a_lift() {
    let mut network = square("a>b c>d b>d");
    network.up = Up::Z;
    network.nodes[2].position = Some([0.0, 0.0, 2.5]);
    network.nodes[3].position = Some([10.0, 0.0, 2.5]);
    let map = map(&network);
    assert_eq!(path(&map, [5.0, 0.0, 1.8], "d").points[0], [5.0, 0.0, 0.0]);
    assert_eq!(path(&map, [5.0, 0.0, 2.2], "d").points[0], [5.0, 0.0, 2.5]);
    assert_eq!(path(&map, [10.0, 0.0, 1.25], "d").cost, 1.25);
}

#[test]
fn a_point_past_the_snap_limits_is_off_the_map() {
    let mut query = Query::new(at(5.0, 3.0), "b");
    assert!(why(RING, &query).starts_with("the start is 3 m off the map"));
    query.snap.aside = 3.0;
    assert_eq!(route(&map(&square(RING)), &query).path().unwrap().cost, 5.0);
}

#[test]
fn disconnected_names_the_dead_end_without_a_search() {
    let mut searcher = Searcher::new();
    for (edges, from, to, cause) in [
        ("a=b b=c e>b", "a", "e", r#"nothing leads into "e""#),
        ("a=b b=c b>e", "e", "a", r#"nothing leaves "e""#),
        ("a=b b=e c=d b>c", "d", "a", r#"nothing leaves the 2 nodes round "d" (island 1)"#),
        ("a=b e>c c>b", "a", "c", r#""c" cannot be reached from the main network"#),
        ("a=b b>c c>e", "c", "a", r#"nothing leads from "c" back to the main network"#),
    ] {
        let route = searcher.find_path(&World::new(map(&square(edges))), &Query::new(from, to));
        let expected = format!("no way leads from {from:?} to the goal, {to:?}: {cause}");
        assert_eq!((route.unwrap().reason().unwrap().to_string(), searcher.work()), (expected, 0));
    }
    assert!(why("a=d a>b", &Query::new(at(5.0, 0.0), "a")).contains(r#"one-way lane "a" → "b""#));
}

#[test]
fn a_partial_route_ends_at_the_reachable_point_nearest_the_goal() {
    let mut query = Query::new("a", "b");
    (query.partial, query.explain) = (true, true);
    let Route::Partial(path, _) = route(&map(&square("a>c b>e")), &query) else { panic!() };
    assert_eq!((path.points, path.goal_moved), (vec![at(0.0, 0.0), at(5.0, 5.0)], 50f64.sqrt()));
}

#[test]
fn a_budget_stops_every_search() {
    let map = indexed(&map(&square(RING)));
    let mut query = Query::new("a", "d");
    (query.budget, query.partial) = (Some(1), true);
    for algorithm in map.algorithms(&query) {
        query.algorithm = algorithm;
        let Route::Partial(path, reason) = route(&map, &query) else { panic!("{algorithm}") };
        assert_eq!((reason.code(), path.nodes.get(0)), ("budget", Some("a")));
    }
}

#[test]
fn a_star_expands_less_than_dijkstra_and_both_can_be_traced() {
    let world = World::new(map(&square("a=b b=c a=d b=e")));
    let closed = [Algorithm::AStar, Algorithm::Dijkstra].map(|algorithm| {
        let mut query = Query::new("a", "e");
        query.algorithm = algorithm;
        let (_, steps) = Searcher::new().trace_path(&world, &query).unwrap();
        Vec::from_iter(
            steps.iter().filter(|step| step.event == StepEvent::Closed).map(|step| step.node),
        )
    });
    // c is as far as the goal, and might have a free edge to it.
    assert_eq!(closed, [vec![0, 1, 4], vec![0, 1, 3, 4, 2]]);
}

#[test]
fn without_positions_there_are_nodes_but_no_points() {
    let map = map(&without_positions(square(RING)));
    let mut query = Query::new("a", "d");
    query.via = vec!["c".into()];
    let path = route(&map, &query).path().unwrap().clone();
    assert_eq!((path.cost, path.points.len(), path.stops), (3.0, 0, vec![2]));
    assert!(refusal(&map, &Query::new(at(0.0, 0.0), "d")).contains("has no positions"));
    query.partial = true;
    assert!(refusal(&map, &query).contains("has no positions"));
}

#[test]
fn options_for_other_maps_are_refused_but_their_defaults_are_not() {
    let map = map(&square(RING));
    let with = |change: fn(&mut Query)| {
        let mut query = Query::new("a", "b");
        change(&mut query);
        query
    };
    for (name, query) in [
        ("jps", with(|query| query.algorithm = Algorithm::Jps)),
        ("diagonal", with(|query| query.diagonal = false)),
        ("any_angle", with(|query| query.any_angle = true)),
        ("polygons", with(|query| query.polygons = true)),
        ("radius", with(|query| query.radius = Some(0.5))),
        ("area_costs", with(|query| query.area_costs = [(1, 2.0)].into())),
    ] {
        assert!(refusal(&map, &query).contains(name));
    }
    let defaults = with(|query| (query.radius, query.area_costs) = (Some(0.0), [(1, 1.0)].into()));
    assert!(route(&map, &defaults).path().is_some());
}

#[cfg(feature = "unicode")]
#[test]
fn an_id_is_found_in_either_unicode_form_and_keeps_its_spelling() {
    let (whole, parted) = ("B\u{fc}ro", "Bu\u{308}ro");
    for (own, other) in [(whole, parted), (parted, whole)] {
        let saved =
            map(&network(&[("a", 0.0, 0.0), (own, 1.0, 0.0)], &format!("a>{own}"))).to_bytes();
        let mut world = wayfold::World::new(wayfold::Map::from_bytes(&saved).unwrap());
        assert_eq!(path(world.map(), "a", other).nodes, ["a", own]);
        world.put_obstacle("shut", wayfold::Shape::Node(other.into())).unwrap();
        let route = wayfold::Searcher::new().find_path(&world, &Query::new("a", own)).unwrap();
        assert_eq!(route.reason().unwrap().code(), "blocked");

        let twins = network(&[(own, 0.0, 0.0), (other, 1.0, 0.0)], "");
        let error = wayfold::Map::from_network(&twins).unwrap_err().to_string();
        assert!(error.contains("nodes 0 and 1 both have the id"), "{error}");
    }
}
