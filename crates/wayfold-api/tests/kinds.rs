//! What answers and reports hold for grids and graphs.

use serde_json::{Value, json};
use wayfold::{Cells, Map, Network, Searcher, SourceEdge, SourceNode, World};
use wayfold_api::{Answer, Report, Request};

/// Two-way between a and b, with a spur in, a spur out, a loop and a second edge from a to b.
fn plant() -> Map {
    let nodes = ["a", "b", "gate", "pit"].map(|id| SourceNode::new(id.to_owned(), None));
    let edges = [(0, 1, 1.0), (1, 0, 1.0), (0, 1, 5.0), (2, 0, 0.0), (1, 3, 2.0), (3, 3, 1.0)];
    let edges = edges.map(|(from, to, cost)| SourceEdge::new(from, to, Some(cost)));
    Map::from_network(&Network::new(nodes.into(), edges.into())).unwrap()
}

/// One row: three free cells, a wall and one more.
fn corridor() -> Map {
    Map::from_cells(&Cells::new(5, vec![false, false, false, true, false])).unwrap()
}

fn ask(map: Map, request: &Value) -> Value {
    let answer = Request::from_json(request.to_string().as_bytes())
        .and_then(|request| request.answer(&World::new(map), &mut Searcher::new()))
        .unwrap_or_else(Answer::from);
    serde_json::from_str(&answer.to_json()).unwrap()
}

fn report(map: &Map) -> Value {
    serde_json::from_str(&Report::of_map(map).to_json()).unwrap()
}

#[test]
fn a_route_on_a_graph_has_nodes_even_without_points() {
    let answer = ask(plant(), &json!({"from": "gate", "to": "pit"}));
    assert_eq!(answer["nodes"], json!(["gate", "a", "b", "pit"]));
    assert_eq!((&answer["points"], answer.get("steps")), (&json!([]), None));
}

#[test]
fn an_id_written_as_a_number_is_refused_with_advice() {
    for id in [json!(7), json!(1.10), json!(-2)] {
        let answer = ask(plant(), &json!({"from": "a", "to": "b", "via": [id]}));
        let message = answer["reason"]["message"].as_str().unwrap();
        assert!(message.starts_with(r#""via[0]" is the number"#) && message.contains("in quotes"));
    }
}

#[test]
fn steps_name_cells_by_number_and_nodes_by_id() {
    let closed = |map, from: Value, to: Value| {
        let answer =
            ask(map, &json!({"from": from, "to": to, "algorithm": "dijkstra", "steps": true}));
        let events = answer["steps"]["events"].as_str().unwrap();
        let nodes = answer["steps"]["nodes"].as_array().unwrap();
        assert_eq!(events.len(), nodes.len());
        let closed = events.chars().zip(nodes).filter(|(event, _)| *event == 'c');
        closed.map(|(_, node)| node.clone()).take(2).collect::<Value>()
    };
    assert_eq!(closed(corridor(), json!([2.5, 0, 0.5]), json!([0.5, 0, 0.5])), json!([2, 1]));
    assert_eq!(closed(plant(), json!("gate"), json!("pit")), json!(["gate", "a"]));
}

#[test]
fn a_grid_report_counts_cells() {
    let report = report(&corridor());
    assert_eq!([&report["columns"], &report["rows"], &report["free_cells"]], [5, 1, 4]);
    assert_eq!([&report["islands"][0]["cells"], &report["islands"][1]["cells"]], [3, 1]);
}

#[test]
fn a_graph_report_counts_each_sort_of_edge_and_names_the_dead_ends() {
    let report = report(&plant());
    let sorts = ["edges", "one_way_edges", "loops", "parallel_edges", "zero_cost_edges"];
    assert_eq!(sorts.map(|key| &report[key]), [6, 2, 1, 1, 1]);
    assert_eq!(report["islands"][0], json!({"nodes": 2, "node": "a", "bounds": null}));
    assert_eq!([&report["cannot_be_reached"], &report["no_edge_in"]], [&json!(["gate"]); 2]);
    assert_eq!([&report["cannot_be_left"], &report["no_edge_out"]], [&json!(["pit"]); 2]);
}
