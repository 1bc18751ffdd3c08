//! VDMA LIF layouts.

use std::f64::consts::{FRAC_1_SQRT_2, PI};

use serde_json::{Value, json};
use wayfold::{LoadRestriction, Query, Searcher, Shape, Up, World};

use super::*;

pub const ONE_TYPE: &str = r#"{"metaInformation": {"lifVersion": "1.0.0"}, "layouts": [
{"layoutLevelId": "ground", "nodes": [
  {"nodeId": "A", "nodePosition": {"x": 0, "y": 0},
   "vehicleTypeNodeProperties": [{"vehicleTypeId": "tug"}]},
  {"nodeId": "B", "nodePosition": {"x": 3, "y": 4},
   "vehicleTypeNodeProperties": [{"vehicleTypeId": "tug", "actions": []}]}],
 "edges": [
  {"startNodeId": "A", "endNodeId": "B", "vehicleTypeEdgeProperties": [{"vehicleTypeId": "tug",
   "rotationAllowed": true, "maxSpeed": 1, "loadRestriction": {"loaded": false}}]},
  {"startNodeId": "B", "endNodeId": "Up", "vehicleTypeEdgeProperties": [{"vehicleTypeId": "tug"}]}],
 "stations": [{"stationId": "Press", "interactionNodeIds": ["A", "B"]}]},
{"layoutLevelId": "first", "nodes": [{"nodeId": "Up", "nodePosition": {"x": 3, "y": 6},
   "vehicleTypeNodeProperties": [{"vehicleTypeId": "tug", "theta": 0}]}], "edges": []}]}"#;

/// The lift may use A and B, and the edges from them, but not the node upstairs.
fn two_types() -> String {
    let both =
        ONE_TYPE.replace("Properties\": [", "Properties\": [{\"vehicleTypeId\": \"lift\"}, ");
    both.replace(
        "{\"vehicleTypeId\": \"lift\"}, {\"vehicleTypeId\": \"tug\", \"theta",
        "{\"vehicleTypeId\": \"tug\", \"theta",
    )
}

fn for_type(name: &str) -> LoadOptions {
    options(|options| options.vehicle_type = Some(name.into()))
}

#[test]
fn the_only_vehicle_type_is_taken_and_layouts_are_joined() {
    let map = read(ONE_TYPE).map;
    assert_eq!(edges_of(&map), "A>B:5 B>Up:2");
    assert_eq!((position(&map, "Up"), map.up()), (Some([3.0, 6.0, 10.0]), Up::Z));
}

#[test]
fn restrictions_and_levels_are_named() {
    let notes = notes(ONE_TYPE);
    assert_says(&notes, r#""ground" at z = 0, "first" at z = 10"#);
    let named = r#"honour: "theta" on 1 node"#;
    assert!(notes.ends_with(named), "{notes}");
}

#[test]
fn stations_become_locations_and_speeds_become_limits() {
    let map = read(ONE_TYPE).map;
    let graph = map.graph().unwrap();
    assert_eq!(graph.locations(), [wayfold::Location::new("Press", vec![0, 1])]);
    assert_eq!(Vec::from_iter(graph.edges().map(|edge| edge.speed_limit)), [Some(1.0), None]);
    assert_refused(
        ONE_TYPE.replace("\"maxSpeed\": 1", "\"maxSpeed\": -1"),
        "the speed limit is -1",
    );
}

#[test]
fn several_vehicle_types_need_a_choice() {
    assert_refused(two_types(), "`vehicle_type`: \"lift\", \"tug\"");
    let refusal = refusal_with(two_types(), &for_type("cart"));
    assert_says(&refusal, "no vehicle type \"cart\"; the file has \"lift\", \"tug\"");
    assert_eq!(edges_of(&load_with(two_types(), &for_type("tug")).map), "A>B:5 B>Up:2");
}

#[test]
fn a_vehicle_type_is_one_in_either_unicode_form() {
    let mixed = ONE_TYPE.replacen("tug", "t\u{fc}g", 2).replace("tug", "tu\u{308}g");
    assert_eq!(edges_of(&load_with(mixed, &for_type("tu\u{308}g")).map), "A>B:5 B>Up:2");
}

#[test]
fn what_a_type_may_not_use_is_left_out() {
    let loaded = load_with(two_types(), &for_type("lift"));
    assert_eq!(edges_of(&loaded.map), "A>B:5");
    assert_eq!(
        loaded.notes.last().unwrap().to_string(),
        "left out 1 node and 1 edge that \"lift\" may not use"
    );

    let other_edge = ONE_TYPE.replace("\"tug\"}]}],\n \"stations", "\"lift\"}]}],\n \"stations");
    assert_eq!(edges_of(&load_with(other_edge, &for_type("tug")).map), "A>B:5");
}

#[test]
fn an_unknown_or_repeated_node_is_refused() {
    assert_refused(ONE_TYPE.replace("\"endNodeId\": \"Up\"", "\"endNodeId\": \"C\""), "map:10:");
    assert_refused(ONE_TYPE.replace("\"nodeId\": \"Up\"", "\"nodeId\": \"A\""), "listed twice");
}

fn node(id: &str, [x, y]: [f64; 2]) -> Value {
    let users = json!([{"vehicleTypeId": "tug"}]);
    json!({"nodeId": id, "nodePosition": {"x": x, "y": y}, "vehicleTypeNodeProperties": users})
}

fn edge(from: &str, to: &str, mut properties: Value) -> Value {
    properties["vehicleTypeId"] = "tug".into();
    json!({"startNodeId": from, "endNodeId": to, "vehicleTypeEdgeProperties": [properties]})
}

/// One edge from (0, 0) to (10, 0).
fn lane(properties: Value) -> String {
    let nodes = [node("A", [0.0; 2]), node("B", [10.0, 0.0])];
    json!({"layouts": [{"nodes": nodes, "edges": [edge("A", "B", properties)]}]}).to_string()
}

/// Each control point is x, y and a weight.
fn curve(degree: usize, knots: &[f64], controls: &[[f64; 3]]) -> String {
    let controls =
        Vec::from_iter(controls.iter().map(|[x, y, w]| json!({"x": x, "y": y, "weight": w})));
    lane(json!({"trajectory": {"degree": degree, "knotVector": knots, "controlPoints": controls}}))
}

fn polyline(points: &[[f64; 2]]) -> String {
    let last = points.len() - 1;
    let knots = [0].into_iter().chain(0..=last).chain([last]).map(|it| it as f64 / last as f64);
    curve(1, &Vec::from_iter(knots), &Vec::from_iter(points.iter().map(|&[x, y]| [x, y, 1.0])))
}

#[test]
fn a_lane_follows_its_trajectory_and_is_as_long() {
    let w = FRAC_1_SQRT_2;
    let controls =
        [[0.0, 0.0, 1.0], [0.0, 5.0, w], [5.0, 5.0, 1.0], [10.0, 5.0, w], [10.0, 0.0, 1.0]];
    let half_circle = curve(2, &[0.0, 0.0, 0.0, 0.5, 0.5, 1.0, 1.0, 1.0], &controls);
    let Loaded { map, notes, .. } = read(&half_circle);
    assert_near(cost(&map, 0), 5.0 * PI, 1e-3);
    assert!(notes.is_empty() && bends(&map, 0).len() > 50);
    for [x, y, _] in bends(&map, 0) {
        assert_near((x - 5.0).hypot(y), 5.0, 1e-9);
    }
    let mirrored = load_with(half_circle, &options(|options| options.mirror_x = true)).map;
    assert!(bends(&mirrored, 0).iter().all(|point| point[0] < 0.0));
}

/// By the Cox and de Boor recursion, which defines a B-spline.
fn basis(knots: &[f64], degree: usize, at: f64) -> f64 {
    if degree == 0 {
        return f64::from(knots[0] <= at && at < knots[1]);
    }
    let ratio = |part: f64, whole: f64| if whole > 0.0 { part / whole } else { 0.0 };
    ratio(at - knots[0], knots[degree] - knots[0]) * basis(knots, degree - 1, at)
        + ratio(knots[degree + 1] - at, knots[degree + 1] - knots[1])
            * basis(&knots[1..], degree - 1, at)
}

#[test]
fn random_trajectories_are_as_long_as_their_definition_says() {
    let mut random = fastrand::Rng::with_seed(5);
    for _ in 0..20 {
        let (degree, spans) = (random.usize(1..5), random.usize(1..4));
        let mut controls = vec![[0.0, 0.0, 1.0]];
        controls.extend(
            (2..degree + spans).map(|_| [10.0, 8.0, 2.0].map(|most| 0.2 + most * random.f64())),
        );
        controls.push([10.0, 0.0, 1.0]);
        let inner = (1..spans).map(|at| (at as f64 + 0.5 * random.f64()) / spans as f64);
        let knots = [vec![0.0; degree + 1], inner.collect(), vec![1.0; degree + 1]].concat();
        let place = |at: f64| {
            let weights =
                (0..controls.len()).map(|it| controls[it][2] * basis(&knots[it..], degree, at));
            let weights = Vec::from_iter(weights);
            let sum = |axis: usize| {
                controls.iter().zip(&weights).map(|(it, w)| it[axis] * w).sum::<f64>()
            };
            [0, 1].map(|axis| sum(axis) / weights.iter().sum::<f64>())
        };
        let mut at = Vec::from_iter((0..2000).map(|step| f64::from(step) / 2000.0));
        at.extend(knots.iter().map(|knot| knot.min(1.0 - 1e-12)));
        at.sort_by(f64::total_cmp);
        let line = Vec::from_iter(at.into_iter().map(place));
        let length =
            line.windows(2).map(|it| (it[1][0] - it[0][0]).hypot(it[1][1] - it[0][1])).sum();
        assert_near(cost(&read(curve(degree, &knots, &controls)).map, 0), length, 4e-3);
    }
}

#[test]
fn a_trajectory_that_misses_its_nodes_is_joined_to_them_turned_round_or_set_aside() {
    let short = read(polyline(&[[0.0, 0.5], [0.0, 4.0], [10.0, 4.0], [10.0, 0.5]])).map;
    assert_eq!((cost(&short, 0), bends(&short, 0).len()), (18.0, 4));
    let backward = read(polyline(&[[10.0, 0.0], [10.0, 4.0], [0.0, 4.0], [0.0, 0.0]])).map;
    assert_eq!(bends(&backward, 0), [[0.0, 4.0, 0.0], [10.0, 4.0, 0.0]]);

    let astray = read(polyline(&[[-5.0, 0.0], [-5.0, 1.8], [-1.4, 1.8], [-1.4, 0.0]]));
    assert_eq!((cost(&astray.map, 0), bends(&astray.map, 0).len()), (10.0, 0));
    assert_says(&astray.notes[0], "lie far from their nodes: \"A\" → \"B\"");
}

#[test]
fn a_trajectory_that_is_no_curve_is_refused() {
    let ends = [[0.0, 0.0, 1.0], [10.0, 0.0, 1.0]];
    let knots = [0.0, 0.0, 1.0, 1.0];
    assert_refused(curve(3, &[0.0, 1.0, 2.0], &ends), "a degree of 3 needs 4 or more");
    assert_refused(curve(0, &knots, &ends), "its degree is 0");
    assert_refused(curve(1, &knots[1..], &ends), "it has 3 knots, but 2 control points");
    assert_refused(curve(1, &[0.0, 1.0, 0.0, 1.0], &ends), "must not decrease");
    assert_refused(curve(1, &[1.0; 4], &ends), "no span");
    assert_refused(curve(1, &knots, &[ends[0], [10.0, 0.0, 0.0]]), "undefined");
    assert_refused(curve(1, &knots, &[ends[0], [10.0, 0.0, -1.0]]), "is negative");
    assert_refused(curve(1, &knots, &[ends[0], [1e300, 0.0, 1.0]]), "past the limit");
}

#[test]
fn load_restrictions_are_kept() {
    let restricted = |unloaded, loaded| {
        let sets = json!({"unloaded": unloaded, "loaded": loaded, "loadSetNames": ["EUR"]});
        let Loaded { map, notes, .. } = read(lane(json!({"loadRestriction": sets})));
        assert_eq!(joined(&notes).contains("loadSetNames"), loaded);
        map.graph().unwrap().edges().next().map(|edge| edge.load_restriction)
    };
    assert_eq!(restricted(true, true), Some(LoadRestriction::Unrestricted));
    assert_eq!(restricted(true, false), Some(LoadRestriction::OnlyUnloaded));
    assert_eq!(restricted(false, true), Some(LoadRestriction::OnlyLoaded));
    assert_eq!(restricted(false, false), None);
}

/// A lane of 10 m along x in each layout, which has a level's id, a map's id and where it starts.
fn storeys(layouts: &[(&str, &str, f64)]) -> Map {
    let layouts = layouts.iter().enumerate().map(|(number, &(level, map, x))| {
        let [a, b] = ["a", "b"].map(|end| format!("{end}{number}"));
        let mut nodes = [node(&a, [x, 0.0]), node(&b, [x + 10.0, 0.0])];
        nodes.iter_mut().for_each(|node| node["mapId"] = map.into());
        json!({"layoutLevelId": level, "nodes": nodes, "edges": [edge(&a, &b, json!({}))]})
    });
    read(json!({"layouts": Vec::from_iter(layouts)}).to_string()).map
}

#[test]
fn each_level_has_a_height_of_its_own() {
    let heights = |layouts: &[_]| {
        let map = storeys(layouts);
        Vec::from_iter((0..layouts.len()).map(|it| position(&map, &format!("a{it}")).unwrap()[2]))
    };
    assert_eq!(heights(&[("3", "", 0.0)]), [0.0]);
    assert_eq!(heights(&[("2", "", 0.0), ("-1", "", 0.0), ("0", "", 50.0)]), [10.0, -10.0, 0.0]);
    assert_eq!(heights(&[("EG", "m", 0.0), ("OG", "m", 0.0), ("EG", "n", 5.0)]), [0.0, 10.0, 0.0]);
    assert_eq!(heights(&[("", "m", 0.0), ("", "n", 50.0), ("", "m", 5.0)]), [0.0, 10.0, 0.0]);
    assert_eq!(heights(&[("", "m", 0.0), ("0", "m", 5.0)]), [0.0, 0.0]);
    assert_eq!(heights(&[("", "", 0.0), ("", "", 10.0), ("", "", 5.0)]), [0.0, 0.0, 10.0]);
}

#[test]
fn an_obstacle_or_a_point_is_on_one_level() {
    let mut world = World::new(storeys(&[("0", "", 0.0), ("1", "", 0.0)]));
    let rack = Shape::Box { center: [5.0, 0.0, 4.0], size: [1.0, 1.0, 8.0], yaw: 0.0 };
    world.put_obstacle("rack", rack).unwrap();
    let route = |query| Searcher::new().find_path(&world, &query).unwrap();
    assert_eq!(route(Query::new("a0", "b0")).reason().unwrap().code(), "blocked");
    assert_eq!(route(Query::new([2.0, 0.0, 10.0], "b1")).path().unwrap().cost, 8.0);
}
