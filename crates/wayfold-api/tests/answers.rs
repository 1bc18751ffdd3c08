//! The JSON that answers and reports are written as.

use serde_json::{Value, json};
use wayfold::{Map, MeshOptions, Searcher, Triangles, World};
use wayfold_api::{Answer, Report, Request};

/// A 10 m square in area 0 and, 0.125 m to its side, a strip in area 3.
fn two_floors() -> Map {
    let corners =
        |x0: f64, x1: f64| [[x0, -0.0, 0.0], [x0, 0.0, 10.0], [x1, 0.0, 10.0], [x1, 0.0, 0.0]];
    let mut triangles = Triangles::new(
        [corners(0.0, 10.0), corners(10.125, 12.125)].concat(),
        vec![[0, 1, 2], [0, 2, 3], [4, 5, 6], [4, 6, 7]],
    );
    triangles.areas = vec![0, 0, 3, 3];
    Map::from_triangles(&triangles, &MeshOptions::default()).unwrap()
}

fn ask_text(request: &Value) -> String {
    Request::from_json(request.to_string().as_bytes())
        .and_then(|request| request.answer(&World::new(two_floors()), &mut Searcher::new()))
        .unwrap_or_else(Answer::from)
        .to_json()
}

fn ask(request: &Value) -> Value {
    serde_json::from_str(&ask_text(request)).unwrap()
}

#[test]
fn a_complete_route_is_one_line_without_negative_zero() {
    assert_eq!(
        ask_text(&json!({"from": [-0.0, -0.0, 1], "to": [3, 0.5, 5]})),
        r#"{"status":"complete","points":[[0.0,0.0,1.0],[3.0,0.0,5.0]],"length":5.0,"cost":5.0,"exact":true,"start_moved":0.0,"goal_moved":0.5}"#
    );
}

#[test]
fn stops_and_polygons_come_when_asked_for() {
    let answer = ask(&json!({"from": [1,0,1], "via": [[1,0,5]], "to": [5,0,5], "polygons": true}));
    assert_eq!(answer["stops"], json!([1]));
    assert!(answer["polygons"][0].is_u64());
}

#[test]
fn an_end_off_the_map_comes_with_the_nearest_point() {
    let mut answer = ask(&json!({"from": [1, 0, 1], "via": [[-3, -4, 5]], "to": [2, 0, 2]}));
    let message = answer["reason"].as_object_mut().unwrap().remove("message").unwrap();
    assert!(message.as_str().unwrap().contains("5 m off the map"));
    let reason = json!({"code": "goal_off_map", "stop": 0, "nearest": [0.0, 0.0, 5.0],
        "distance": 5.0, "aside": 3.0, "rise": -4.0});
    assert_eq!(answer, json!({"status": "unreachable", "reason": reason}));
}

#[test]
fn a_partial_route_has_both_a_path_and_a_reason() {
    let answer = ask(&json!({"from": [1,0,5], "to": [11,0,5], "partial": true, "explain": true}));
    assert_eq!((&answer["status"], &answer["cost"]), (&json!("partial"), &json!(9.0)));
    let reason = &answer["reason"];
    assert_eq!((&reason["from_island"], &reason["to_island"]), (&json!(0), &json!(1)));
    assert_eq!(reason["gap"]["distance"], 0.125);
}

#[test]
fn what_the_engine_refuses_is_an_invalid_answer() {
    let answer = ask(&json!({"from": [1, 0, 1], "to": [2, 0, 2], "radius": -1}));
    assert_eq!(answer["status"], "invalid");
    assert_eq!(answer["reason"]["code"], "invalid_query");
    assert!(answer["reason"]["message"].as_str().unwrap().contains("radius is -1"));
}

#[test]
fn a_report_lists_islands_areas_and_near_misses() {
    let report: Value = serde_json::from_str(&Report::of_map(&two_floors()).to_json()).unwrap();
    assert_eq!(report["kind"], "navmesh");
    assert_eq!(report["index"], Value::Null);
    assert_eq!(report["bounds"], json!({"min": [0.0, 0.0, 0.0], "max": [12.125, 0.0, 10.0]}));
    assert_eq!(report["ground"], 120.0);
    assert_eq!(report["islands"][1]["ground"], 20.0);
    assert_eq!(report["areas"][1], json!({"area": 3, "polygons": 1, "ground": 20.0}));
    assert_eq!(report["repairs"]["source_faces"], 4);
    assert_eq!(report["near_misses"][0]["gap"], 0.125);
}
