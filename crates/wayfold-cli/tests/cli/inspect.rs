//! `wayfold inspect`, and the flags for loading.

use serde_json::json;

use crate::support::{Folder, YARD, assert_has};

#[test]
fn the_sample_is_tidy_and_has_a_lawn_and_a_roof() {
    let run = Folder::new().run("inspect sample").exits(0);
    for part in ["Islands: 2", "Areas: 2", "none needed", "Near misses: none"] {
        assert_has(&run.stdout, part);
    }
}

#[test]
fn the_flags_beside_a_near_miss_join_it() {
    let folder = Folder::new();
    let flags = "--weld 0.13 --seam-height 0.63";
    assert_has(&folder.run("inspect yard.obj").exits(0).stdout, flags);
    let joined = folder.run(&format!("inspect yard.obj --json {flags}")).json();
    assert_eq!(joined["islands"].as_array().unwrap().len(), 1);
}

#[test]
fn an_island_is_kept_by_point_triangle_or_size() {
    let folder = Folder::new();
    for (choice, ground) in [("largest", 100.0), ("-1,0,-1", 100.0), ("6,1,0", 20.0), ("2", 20.0)] {
        let run = folder.run(&format!("inspect yard.obj --json --keep-island {choice}"));
        assert_eq!(run.exits(0).json()["ground"], ground, "{choice}");
    }
    folder.refuses("inspect yard.obj --keep-island biggest", "`largest`");
}

#[test]
fn axes_and_the_agent_are_as_the_flags_say() {
    let folder = Folder::new();
    let report = folder.run("inspect yard.obj --json --mirror-x --agent-height 1,5").json();
    assert_eq!(report["bounds"]["min"][0], -7.125);
    assert_eq!(report["agent"], json!({"radius": 0.0, "height": 1.5}));

    folder.write("flat.obj", "v 0 0 1\nv 4 0 1\nv 0 4 1\nf 1 2 3\n");
    let report = folder.run("inspect flat.obj --json --up Z --as navmesh").exits(0).json();
    assert_eq!((&report["up"], &report["ground"]), (&json!("z"), &json!(8.0)));
}

#[test]
fn a_file_named_sample_comes_before_the_built_in_one() {
    let folder = Folder::new();
    folder.write("sample", YARD);
    assert_eq!(folder.run("inspect sample --json").exits(0).json()["ground"], 120.0);
}

#[test]
fn a_broken_map_is_refused_with_its_line() {
    let folder = Folder::new();
    folder.write("broken.obj", format!("{YARD}f 1 2 999\n"));
    folder.refuses("inspect broken.obj", "broken.obj:13");
}

#[test]
fn errors_and_notes_call_options_by_their_flags() {
    let folder = Folder::new();
    folder.write("`up`.obj", "v 0 0 1\nv 4 0 1\nv 0 4 1\nf 1 2 3\n");
    folder.refuses("inspect `up`.obj", "`up`.obj: 100.0% of the surface is wall");
    folder.refuses("inspect `up`.obj", "on its side; try `--up z`");

    folder.run("convert yard.obj -o yard.wayfold --index").exits(0);
    folder.refuses("inspect yard.wayfold --agent-radius 1", ": --agent-radius does not apply");
    assert_has(
        &folder.run("inspect yard.wayfold --keep-island largest").exits(0).stderr,
        "note: --keep-island dropped the map's index; `convert --index` builds one",
    );
}
