//! `--picture` and its flags.

use crate::support::{Folder, assert_has};

#[test]
fn a_picture_has_the_size_asked_for_and_leaves_the_result_alone() {
    let folder = Folder::new();
    let run = folder.run("path --json --picture route.png --size 600").exits(0);
    assert_eq!(run.stdout, folder.run("path --json").stdout);
    let png = folder.read("route.png");
    let side = |at: usize| u32::from_be_bytes(png[at..at + 4].try_into().unwrap());
    assert_eq!((&png[1..4], side(16).max(side(20))), (&b"PNG"[..], 600));
}

#[test]
fn the_storey_and_the_colours_change_the_picture() {
    let folder = Folder::new();
    let draw = |flags: &str| {
        folder.run(&format!("inspect sample --picture map.svg {flags}")).exits(0);
        folder.read("map.svg")
    };
    assert_ne!(draw("--floor 0"), draw("--floor 3"));
    assert_ne!(draw("--colour-by areas"), draw("--color-by islands"));
}

#[test]
fn bad_picture_flags_are_refused_before_the_map_is_read() {
    let folder = Folder::new();
    folder.refuses("inspect missing.obj --picture map.jpg", "map.jpg");
    folder.refuses("inspect missing.obj --picture nowhere/map.png", "no folder nowhere");
    folder.refuses("inspect missing.obj --floor 3", "--picture");
    folder.refuses("inspect missing.obj --picture map.png --size 1", "--size");
}

#[test]
fn a_picture_never_replaces_what_the_map_came_from() {
    let folder = Folder::new();
    folder.run("inspect yard.obj --picture plan.png --size 300").exits(0);
    let plan = folder.read("plan.png");
    let yaml = "image: plan.png\nresolution: 0.1\norigin: [0, 0, 0]\nnegate: 0\n\
                occupied_thresh: 0.9\nfree_thresh: 0.8\n";
    folder.write("plan.yaml", yaml);
    for map in ["plan.png", "plan.yaml"] {
        let run = folder.run(&format!("inspect {map} --picture plan.png")).exits(2);
        assert!(run.stderr.contains("would replace the source"), "{}", run.stderr);
    }
    assert_eq!(folder.read("plan.png"), plan);
}

#[test]
fn distances_are_summed_up_by_goal_and_drawn() {
    let folder = Folder::new();
    let run =
        folder.run("distances sample --goal 1.5,0,6.5 --goal 19,0,7 --picture exits.svg").exits(0);
    assert_has(&run.stdout, "Goals: 2");
    assert_has(&run.stdout, "There is no way from 144 points");
    let picture = String::from_utf8(folder.read("exits.svg")).unwrap();
    ["goal 1", "0 to 5", "no way"].into_iter().for_each(|words| assert_has(&picture, words));
    let listed = folder.run("distances sample --goal 1.5,0,6.5 --spacing 1 --json").exits(0).json();
    assert_eq!((&listed["points"][0][0], &listed["spacing"]), (&0.5.into(), &1.0.into()));
    assert_has(&folder.run("distances sample --goal 99,0,0").exits(1).stdout, "off the map");
    folder.refuses("distances sample --goal {}", "exactly one of the keys box");
}
