//! Wayfold's own JSON graphs, and road lists.

use super::*;

pub const WAYPOINTS: &str = r#"{
"nodes": [{"id": "dock", "position": [0, 0, 0]}, {"id": "lift", "position": [3, 0, 4]},
          {"id": "loft", "position": {"x": 3, "y": 6, "z": 4}}],
"edges": [{"from": "dock", "to": "lift", "bidirectional": true},
          {"from": "lift", "to": "loft", "cost": 2.5}]}"#;

pub const ROADS: &str =
    r#"{"roadList": [{"begin": "1.1", "end": "1.10"}, {"begin": "1.10", "end": "-2.10"}]}"#;

#[test]
fn an_edge_costs_what_it_says_or_else_its_length_or_else_one() {
    assert_eq!(edges(WAYPOINTS), "dock>lift:5 lift>dock:5 lift>loft:2.5");
    assert_eq!(notes(WAYPOINTS), "");
    let bare = r#"[{"from": "a", "to": "b"}, {"from": "b", "to": "c", "cost": "4"}]"#;
    assert_eq!(edges(bare), "a>b:1 b>c:4");
    assert_says(&notes(bare), "no cost is given for 1 of 2 edges");
}

#[test]
fn a_whole_file_can_be_two_way() {
    let list = r#""edges": [{"source": 1, "target": 2}, {"from": 2, "to": 3, "twoWay": false}]"#;
    for flag in [r#""bidirectional": true"#, r#""directed": false"#] {
        assert_eq!(edges(format!("{{{flag}, {list}}}")), "1>2:1 2>1:1 2>3:1");
    }
}

#[test]
fn mistakes_in_a_graph_are_refused_with_their_place() {
    let mistakes = [
        ("bidirectional", "bidirektional", "map:4: at column 59: \"bidirektional\" is not a key"),
        ("2.5", "-2.5", "map:5: at column 50: the cost \"-2.5\" is negative"),
        ("2.5", "1e999", "expected a finite number, but found \"1e999\""),
        ("2.5", "1e16", "past the limit of 1e15"),
        ("2.5", "2.5, \"cost\": 3", "\"cost\" repeats \"cost\""),
        ("true", "\"maybe\"", "expected true or false"),
        ("\"to\": \"loft\"", "\"to\": \"roof\"", "the node \"roof\", which is not listed"),
        ("\"to\": \"loft\",", "", "has no \"to\""),
        ("\"id\": \"lift\"", "\"id\": \"dock\"", "the node \"dock\" is listed twice"),
        (", \"position\": [3, 0, 4]", "", "\"lift\" has no position"),
        ("[3, 0, 4]", "[3]", "expected two or three coordinates"),
    ];
    for (right, wrong, cause) in mistakes {
        assert_refused(WAYPOINTS.replace(right, wrong), cause);
    }
    assert_refused(r#"{"edges": []}"#, "no nodes and no edges");
}

#[test]
fn a_road_lies_where_its_ids_say() {
    assert_eq!(edges(ROADS), "1.10>-2.10:3 1.1>1.10:9");
    assert_eq!(position(&read(ROADS).map, "1.10"), Some([1.0, 0.0, 10.0]));
}

#[test]
fn bare_numbers_keep_their_spelling() {
    let bare = r#"[{"Begin": 1.1, "End": 1.10}, {"begin": 1.10, "end": -2.10},]"#;
    assert_eq!(read(bare).format, Format::RoadList);
    assert_eq!(edges(bare), edges(ROADS));
}

#[test]
fn listed_nodes_or_other_ids_turn_the_placing_off() {
    let listed = r#"{"nodes": [{"id": "0.0", "x": 0, "z": 0}, {"id": "1.0", "x": 6, "z": 8}],
        "roadList": [{"begin": "0.0", "end": "1.0", "lane": 2}]}"#;
    assert_eq!(edges(listed), "0.0>1.0:10");
    assert_says(&notes(listed), "ignored: \"lane\" on 1 edge");
    let mixed = ROADS.replace("-2.10", "gate");
    assert_eq!(position(&read(&mixed).map, "1.1"), None);
    assert_says(&notes(mixed), "the id \"gate\" is not of the shape");
}

#[test]
fn a_plant_has_speed_limits_locations_and_blocks() {
    let plant = r#"{"edges": [{"from": "a", "to": "b", "speed": 0.5, "bidirectional": true}],
        "locations": [{"id": "Dock", "nodes": ["b"]}], "blocks": [{"nodes": ["a"], "lanes": [["b", "a"]]}]}"#;
    let map = read(plant).map;
    let graph = map.graph().unwrap();
    assert!(graph.edges().all(|edge| edge.speed_limit == Some(0.5)));
    assert_eq!(graph.find("Dock").unwrap().id(), "b");
    assert_eq!(graph.blocks(), [wayfold::Block::new(vec![0], vec![[1, 0]])]);
    for (right, wrong, cause) in [
        ("0.5", "0", "must be above 0"),
        (r#"["b"]"#, r#"["c"]"#, r#"there is no node "c""#),
        (r#"["b", "a"]"#, r#"["b"]"#, "a list of two nodes"),
        ("lanes", "lane", r#""lane" is not a key of a block"#),
    ] {
        assert_refused(plant.replace(right, wrong), cause);
    }
}
