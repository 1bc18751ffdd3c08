//! VDMA LIF layouts.

use wayfold::Up;

use super::*;

pub const ONE_TYPE: &str = r#"{"metaInformation": {"lifVersion": "1.0.0"}, "layouts": [
{"nodes": [
  {"nodeId": "A", "nodePosition": {"x": 0, "y": 0},
   "vehicleTypeNodeProperties": [{"vehicleTypeId": "tug"}]},
  {"nodeId": "B", "nodePosition": {"x": 3, "y": 4},
   "vehicleTypeNodeProperties": [{"vehicleTypeId": "tug", "actions": []}]}],
 "edges": [
  {"startNodeId": "A", "endNodeId": "B", "vehicleTypeEdgeProperties": [{"vehicleTypeId": "tug",
   "rotationAllowed": true, "maxSpeed": 1, "loadRestriction": {"loaded": false}}]},
  {"startNodeId": "B", "endNodeId": "Up", "vehicleTypeEdgeProperties": [{"vehicleTypeId": "tug"}]}],
 "stations": [{"stationId": "Press", "interactionNodeIds": ["A", "B"]}]},
{"nodes": [{"nodeId": "Up", "nodePosition": {"x": 3, "y": 6},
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
    assert_eq!((position(&map, "Up"), map.up()), (Some([3.0, 6.0, 0.0]), Up::Z));
}

#[test]
fn restrictions_stations_and_levels_are_named() {
    let notes = notes(ONE_TYPE);
    assert_says(&notes, "all 2 layouts lie at height 0");
    assert_says(&notes, r#""Press" ("A", "B")"#);
    let named = r#"honour: "loadRestriction" on 1 edge, "maxSpeed" on 1 edge, "theta" on 1 node"#;
    assert!(notes.ends_with(named), "{notes}");
}

#[test]
fn several_vehicle_types_need_a_choice() {
    assert_refused(two_types(), "--vehicle-type: \"lift\", \"tug\"");
    let refusal = refusal_with(two_types(), &for_type("cart"));
    assert_says(&refusal, "no vehicle type \"cart\"; the file has \"lift\", \"tug\"");
    assert_eq!(edges_of(&load_with(two_types(), &for_type("tug")).map), "A>B:5 B>Up:2");
}

#[test]
fn what_a_type_may_not_use_is_left_out() {
    let loaded = load_with(two_types(), &for_type("lift"));
    assert_eq!(edges_of(&loaded.map), "A>B:5");
    assert_eq!(
        loaded.notes.last().unwrap(),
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
