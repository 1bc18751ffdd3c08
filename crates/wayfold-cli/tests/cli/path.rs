//! `wayfold path`.

use serde_json::json;

use crate::support::{Folder, assert_has};

#[test]
fn with_no_arguments_it_goes_upstairs_in_the_sample() {
    let folder = Folder::new();
    let run = folder.run("path").exits(0);
    assert_has(&run.stdout, "Route on the built-in sample");
    assert_has(&run.stdout, "goal\n");
    assert_eq!(run.stderr, "");

    let answer = folder.run("path --json").json();
    let points = answer["points"].as_array().unwrap();
    assert_eq!(points.last().unwrap(), &json!([2.0, 3.0, 12.5]));
    assert!(points.contains(&json!([24.0, 0.0, 12.0])), "it must take the ramp");
}

#[test]
fn negative_and_pasted_points_work_as_typed() {
    let folder = Folder::new();
    for from in ["--from -3,0,-4", "--from=-3;0;-4", "--from -3, 0, -4", "--from (-3, 0, -4)"] {
        let run = folder.run(&format!("path {from} yard.obj --to 0,0,0 --json")).exits(0);
        assert_eq!(run.json()["cost"], 5.0);
    }
}

#[test]
fn stops_are_passed_in_order() {
    let arguments = "path yard.obj --from 0,0,0 --via -3,0,0 --via -3,0,4 --to 0,0,0 --json";
    let answer = Folder::new().run(arguments).exits(0).json();
    assert_eq!((&answer["cost"], &answer["stops"]), (&json!(12.0), &json!([1, 2])));
}

#[test]
fn no_route_exits_1_and_shows_where_the_islands_come_closest() {
    let folder = Folder::new();
    let arguments = "path yard.obj --from 0,0,0 --to 6,0.625,0";
    assert_has(&folder.run(arguments).exits(1).stdout, "they come closest, 0.637 m apart");
    let partial = folder.run(&format!("{arguments} --partial --json")).exits(1).json();
    assert_eq!((&partial["status"], &partial["cost"]), (&json!("partial"), &json!(5.0)));
}

#[test]
fn the_advice_for_an_end_off_the_map_works() {
    let folder = Folder::new();
    let arguments = "path yard.obj --from -8,4,0 --to 0,0,0";
    let flags = "--snap-aside 3.01 --snap-below 4.01";
    assert_has(&folder.run(arguments).exits(1).stdout, flags);
    assert_has(&folder.run(&format!("{arguments} {flags}")).exits(0).stdout, "moved 5 m");
}

#[test]
fn search_flags_reach_the_query() {
    let folder = Folder::new();
    assert_eq!(folder.run("path --budget 2 --json").exits(1).json()["reason"]["budget"], 2);
    assert_has(&folder.run("path --algorithm funnel --polygons").exits(0).stdout, "Polygons");
    let cost = |flags| folder.run(flags).exits(0).json()["cost"].as_f64().unwrap();
    assert!(cost("path --json --radius 0.5") > cost("path --json --radius 0.5 --agent-radius 0.5"));
}

#[test]
fn timings_go_to_standard_error_alone() {
    let folder = Folder::new();
    let run = folder.run("path --index --stats").exits(0);
    assert_eq!(run.stdout, folder.run("path").stdout);
    ["load", "index", "search"].iter().for_each(|name| assert_has(&run.stderr, name));
}

#[test]
fn bad_arguments_say_what_to_do() {
    let folder = Folder::new();
    folder.refuses("path yard.obj --from 0,0,0", "give --to X,Y,Z");
    folder.refuses("path yard.obj --from 1,2 --to 0,0,0", r#"--from "1,2" is not a point"#);
    folder.refuses("path missing.obj --from 0,0,0 --to 0,0,0", "missing.obj");
    folder.refuses("path --algorithm fast", "polyanya");
    folder.refuses("path --weld -1", "0 or more");
    folder.refuses("path --index-memory 80", "80MB");
}

#[test]
fn control_characters_never_reach_the_terminal() {
    let folder = Folder::new();
    for arguments in ["inspect a\x1b[2J\x07\u{9b}", "path --to \x1b[2J", "path --\x07\u{9b}"] {
        let run = folder.run(arguments).exits(2);
        assert!(run.stderr.chars().all(|c| c == '\n' || !c.is_control()), "{:?}", run.stderr);
    }
}

#[test]
fn every_command_has_examples_in_its_help() {
    for command in ["path", "batch", "compare", "inspect", "convert"] {
        let help = Folder::new().run(&format!("{command} --help")).exits(0).stdout;
        assert_has(help.split_once("Examples:").unwrap().1, &format!("wayfold {command} "));
    }
}

#[test]
fn directions_take_the_place_of_the_points() {
    let told = Folder::new().run("path --directions --speed 1").exits(0).stdout;
    assert_has(&told, "take the stairs up one storey");
    assert_has(&told, "Walking time: 51.9 s");
}
