//! The commands on a graph.

use serde_json::json;

use crate::support::{Folder, assert_has};

#[test]
fn ids_that_look_like_numbers_or_points_are_ids() {
    let answer = Folder::new().run("path plant.csv --from 1.10 --via 1,2,3 --to 1.1 --json").json();
    assert_eq!(answer["nodes"], json!(["1.10", "1,2,3", "1.1"]));
    assert_eq!((&answer["points"], &answer["cost"]), (&json!([]), &json!(7.0)));
}

#[test]
fn a_route_lists_its_nodes() {
    let folder = Folder::new();
    let text = folder.run("path plant.csv --from gate --to pit").exits(0).stdout;
    assert_has(&text, "cost 3, 4 nodes");
    assert!(text.ends_with("  gate  start\n  1.1\n  1.10\n  pit   goal\n"), "{text}");

    folder.write("roads.json", r#"[{"begin":"0.0","end":"4.0"},{"begin":"4.0","end":"4.3"}]"#);
    let text = folder.run("path roads.json --from 1,0,0 --to 4.3").exits(0).stdout;
    assert_has(&text, "6.000  4.3   goal");
}

#[test]
fn an_unknown_id_is_bad_input_and_a_dead_end_is_not() {
    let folder = Folder::new();
    folder.refuses("path plant.csv --from gait --to pit", "gate");
    let text = folder.run("path plant.csv --from pit --to 1.1").exits(1).stdout;
    assert!(!text.contains("--partial"), "there is no nearest point without positions");
}

#[test]
fn the_report_names_nodes_that_cannot_be_reached_or_left() {
    let text = Folder::new().run("inspect plant.csv").exits(0).stdout;
    let (unreached, trapped) = text.split_once("cannot be left").unwrap();
    assert_has(unreached.split_once("cannot be reached").unwrap().1, "  gate\n");
    assert!(trapped.ends_with("  pit\n"), "{text}");
}

#[test]
fn control_characters_in_ids_never_reach_the_terminal() {
    let folder = Folder::new();
    let roads = r#"[{"begin":"a","end":"\u001b[2J"},{"begin":"\u001b[2J","end":"b"}]"#;
    folder.write("odd.json", roads);
    for arguments in ["inspect odd.json", "path odd.json --from a --to b"] {
        assert_has(&folder.run(arguments).exits(0).stdout, r"\u{1b}[2J");
    }
}

#[test]
fn a_load_opens_a_curved_lane_whose_bends_are_left_to_json() {
    let folder = Folder::new();
    folder.write(
        "hall.lif",
        r#"{"layouts": [{"nodes": [
        {"nodeId": "A", "nodePosition": {"x": 0, "y": 0}, "vehicleTypeNodeProperties": [{"vehicleTypeId": "t"}]},
        {"nodeId": "B", "nodePosition": {"x": 3, "y": 4}, "vehicleTypeNodeProperties": [{"vehicleTypeId": "t"}]}],
        "edges": [{"startNodeId": "A", "endNodeId": "B", "vehicleTypeEdgeProperties": [{"vehicleTypeId": "t",
        "loadRestriction": {"unloaded": false, "loaded": true}, "trajectory": {"knotVector": [0, 0, 0.5, 1, 1],
        "controlPoints": [{"x": 0, "y": 0}, {"x": 3, "y": 0}, {"x": 3, "y": 4}]}}]}]}]}"#,
    );
    assert_has(&folder.run("path hall.lif --from A --to B").exits(1).stdout, "Add --loaded");
    let barred = folder.run("path hall.lif --from A --to B --json").json();
    assert_eq!(barred["reason"]["restricted_edge"], json!(["A", "B"]));
    let text = folder.run("path hall.lif --from A --to B --loaded").exits(0).stdout;
    assert_has(&text, "7.000  B     goal\n\n--json also lists the 1 bend");

    folder.write("asks", r#"{"from": "A", "to": "B", "loaded": true}"#);
    assert_eq!(folder.run("batch hall.lif asks").json()["points"][1], json!([3.0, 0.0, 0.0]));
}

#[test]
fn a_code_page_is_named_by_a_flag_which_is_for_the_map_alone() {
    let folder = Folder::new();
    folder.write("hall.csv", b"from,to,x1,y1,x2,y2\nDock,B\xfcro,0,0,3,4\n");
    folder.refuses("inspect hall.csv", "hall.csv:2: this line is not valid UTF-8. Name");
    let route = folder.run("path hall.csv --encoding cp1252 --from Dock --to Bu\u{308}ro --json");
    assert_eq!(route.json()["nodes"], json!(["Dock", "Büro"]));
    folder.write("agents.json", b"{\n\"agents\": [{\"id\": \"\xfc\"}]}");
    folder.refuses("simulate hall.csv agents.json --encoding cp1252", "agents.json:2: this line");
}
