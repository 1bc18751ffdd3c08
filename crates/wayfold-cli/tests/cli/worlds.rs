//! Edits, in a batch and in a file; and what a map stores of them.

use serde_json::json;

use crate::support::{Folder, QUERY, assert_has};

/// It cuts the yard in two, across the way of [`QUERY`].
const WALL: &str =
    r#"{"put_obstacle": {"id": "wall", "box": {"center": [0, 1, 2], "size": [30, 2, 1]}}}"#;
/// From the yard to the strip beside it.
const HOP: &str =
    r#"{"put_link": {"id": "hop", "from": [4, 0, 0], "to": [6, 0.625, 0], "cost": 1, "area": 3}}"#;

#[test]
fn a_query_sees_just_the_edits_before_it_on_any_number_of_threads() {
    let folder = Folder::new();
    let turn = [QUERY, QUERY, WALL, QUERY, "", r#"{"remove_obstacle": "wall"}"#].join("\n");
    folder.write("day.jsonl", format!("{turn}\n").repeat(500));
    let run = folder.run("batch yard.obj day.jsonl --threads 7").exits(0);
    let statuses: Vec<_> = run.json_lines().iter().map(|answer| answer["status"].clone()).collect();
    assert_eq!(statuses, ["complete", "complete", "ok", "unreachable", "ok"].repeat(500));
    assert_eq!(run.stdout, folder.run("batch yard.obj day.jsonl --threads 1").stdout);
}

#[test]
fn a_bad_edit_is_named_and_the_batch_goes_on() {
    let folder = Folder::new();
    folder.write(
        "bad.jsonl",
        [QUERY, r#"{"remove_link": "lift"}"#, r#"{"reset": 1}"#, QUERY].join("\n"),
    );
    let answers = folder.run("batch yard.obj bad.jsonl").exits(2).json_lines();
    for line in [2, 3] {
        let reason = &answers[line - 1]["reason"];
        assert_eq!(reason["code"], "invalid_edit");
        assert_has(reason["message"].as_str().unwrap(), &format!("bad.jsonl:{line}: "));
    }
    assert_eq!(answers[3]["cost"], 5.0);
}

#[test]
fn a_file_of_edits_is_applied_first() {
    let folder = Folder::new();
    folder.write("wall.jsonl", format!("\u{feff}{WALL}\r\n\r\n"));
    let across = "yard.obj --edits wall.jsonl --from 0,0,0 --to 3,0,4";
    assert_has(&folder.run(&format!("path {across}")).exits(1).stdout, "\"wall\"");
    assert_has(
        &folder.run(&format!("path {across} --ignore-obstacle wall")).stdout,
        "5 m, 2 points, exact",
    );
    assert_eq!(folder.run(&format!("compare {across} --json")).json()[0]["reason"], "blocked");
    assert_has(&folder.run("inspect yard.obj --edits wall.jsonl").stdout, "box at 0,1,2");

    folder.write("mixed.jsonl", format!("{WALL}\n\n{QUERY}"));
    folder.refuses("inspect missing.obj --edits mixed.jsonl", "mixed.jsonl:3: this is not an edit");
    folder.refuses("inspect plant.csv --edits wall.jsonl", "wall.jsonl:1: the obstacle");
}

#[test]
fn a_map_stores_links_obstacles_and_area_defaults() {
    let folder = Folder::new();
    folder.write("hop.jsonl", HOP);
    folder
        .run("convert yard.obj -o a.wayfold --edits hop.jsonl --area-cost 0=2 --area-name 0=sand")
        .exits(0);
    let report = folder.run("inspect a.wayfold --json").json();
    assert_eq!(
        report["area_defaults"],
        json!([{"area": 0, "name": "sand", "cost": 2.0, "excluded": false}])
    );
    let over = "path a.wayfold --from 0,0,0 --to 7,0.625,0";
    let text = folder.run(over).exits(0).stdout;
    assert_has(&text, "at a cost of 11,");
    assert_has(&text, "takes the link hop");
    let text = folder.run(&format!("{over} --exclude-area 3")).exits(1).stdout;
    assert_has(&text, "through area 3.\nTo allow that, leave out --exclude-area 3.");

    folder.write("wall.jsonl", WALL);
    let said = folder.run("convert a.wayfold -o b.wayfold --edits wall.jsonl").exits(0).stderr;
    assert_has(&said, "with 1 obstacle and 1 link");
    folder.run("convert b.wayfold -o c.wayfold --keep-island largest --index").exits(0);
    assert_has(&folder.run("path c.wayfold --from 0,0,0 --to 3,0,4").exits(1).stdout, "\"wall\"");
    assert_has(&folder.run("inspect c.wayfold").stdout, "box at 0,1,2");
    let said = folder.run("convert c.wayfold -o c.glb").exits(0).stderr;
    assert_has(&said, "only a .wayfold file can hold: 1 obstacle, 1 link, 1 area default");
    folder.refuses("convert yard.obj -o b.obj --edits hop.jsonl", "only a .wayfold file");
}

#[test]
fn the_order_of_stops_and_the_goal_reached_are_named() {
    let folder = Folder::new();
    let text = |flags| folder.run(&format!("path yard.obj --from -4,0,0 {flags}")).exits(0).stdout;
    assert_has(&text("--via 2,0,0 --via -2,0,0 --to 4,0,0 --order best"), "stops: via[1], via[0]");
    assert_has(&text("--via 2,0,0 --to 0,0,0 --order best-open"), "stops: goal, via[0]");
    assert_has(&text("--to 4,0,0 --other-goal -3,0,0"), "other_goals[0]");
}
