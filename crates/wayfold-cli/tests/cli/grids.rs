//! The commands on a grid.

use serde_json::json;

use crate::support::{Folder, assert_has};

const ACROSS: &str = "path rooms.map --from 0.5,0,0.5 --to 6.5,0,0.5 --json";

fn cost(answer: &serde_json::Value) -> f64 {
    (answer["cost"].as_f64().unwrap() * 1000.0).round() / 1000.0
}

#[test]
fn grid_flags_change_the_route() {
    let folder = Folder::new();
    let with = |flags: &str| cost(&folder.run(&format!("{ACROSS} {flags}")).exits(0).json());
    assert_eq!(with("--algorithm jps"), 7.657);
    assert_eq!(with("--no-diagonal"), 10.0);
    assert_eq!(with("--any-angle"), 6.831);
    assert_eq!(with("--no-diagonal --area-cost 0=2,5"), 25.0);
    folder.refuses(&format!("{ACROSS} --area-cost 3"), "such as 3=10");
    folder.refuses(&format!("{ACROSS} --area-cost 3=1 --area-cost 3=2"), "the area 3 twice");
}

#[test]
fn an_agent_too_wide_for_the_door_is_told_so() {
    let folder = Folder::new();
    let arguments = "path rooms.map --from 1.5,0,2.5 --to 5.5,0,2.5 --radius 0.8";
    assert_has(&folder.run(arguments).exits(1).stdout, "Lower --radius");
    let reason = &folder.run(&format!("{arguments} --json")).json()["reason"];
    assert_eq!((&reason["code"], &reason["radius"]), (&json!("too_narrow"), &json!(0.8)));
}

#[test]
fn the_report_has_the_size_and_the_free_cells() {
    let folder = Folder::new();
    let text = folder.run("inspect rooms.map").exits(0).stdout;
    assert_has(&text, "grid of 7 by 5 cells in 1 island");
    assert_has(&text, "31 are free (88.6%)");
    let report = folder.run("inspect rooms.map --cell-size 0.5 --json").json();
    assert_eq!(report["areas"], json!([{"area": 0, "cells": 31, "ground": 7.75}]));
}

#[test]
fn search_flags_apply_to_a_scenario_and_are_refused_for_json_lines() {
    let folder = Folder::new();
    folder.write("rooms.scen", "version 1\n0\trooms.map\t7\t5\t0\t0\t6\t0\t7.657\n");
    let with =
        |flag: &str| folder.run(&format!("batch rooms.map rooms.scen {flag}")).exits(0).json();
    assert_eq!(cost(&with("--no-diagonal")), 10.0);
    assert_eq!(with("--any-angle")["points"][0], json!([0.0, 0.0, 0.0]));
    folder.write("queries.jsonl", r#"{"from": [1, 0, 1], "to": [2, 0, 2]}"#);
    folder.refuses("batch rooms.map queries.jsonl --algorithm astar", "are for a .scen file");
}
