//! `--picture` and its flags.

use crate::support::Folder;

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
