//! `wayfold convert`.

use crate::support::{Folder, YARD, assert_has};

#[test]
fn a_saved_map_keeps_its_index_and_its_routes() {
    let folder = Folder::new();
    let run = folder.run("convert sample -o house.wayfold --index-memory 5MB").exits(0);
    assert_has(&run.stderr, "Wrote house.wayfold");
    assert_eq!(run.stdout, "");
    assert_eq!(folder.run("inspect house.wayfold --json").json()["index"]["kind"], "hub_labels");
    let saved = folder.run("path house.wayfold --from 1.5,0,6.5 --to 2,3,12.5 --json");
    assert_eq!(saved.stdout, folder.run("path --index --json").stdout);
}

#[test]
fn meshes_for_viewing_hold_the_same_ground() {
    let folder = Folder::new();
    for name in ["copy.obj", "copy.glb"] {
        folder.run(&format!("convert yard.obj -o {name}")).exits(0);
        assert_eq!(folder.run(&format!("inspect {name} --json")).json()["ground"], 120.0);
    }
}

#[test]
fn a_saved_map_has_an_index_unless_it_is_refused() {
    let folder = Folder::new();
    let is_indexed =
        |name: &str| folder.run(&format!("inspect {name} --json")).json()["index"].is_object();
    folder.run("convert sample -o with.wayfold").exits(0);
    folder.run("convert with.wayfold -o without.wayfold --no-index").exits(0);
    assert!(is_indexed("with.wayfold") && !is_indexed("without.wayfold"));
    folder.refuses("convert sample -o both.wayfold --index --no-index", "cannot be used with");
}

#[test]
fn a_bad_output_is_refused_before_the_map_is_read() {
    let folder = Folder::new();
    folder.refuses("convert missing.obj -o out.fbx", "out.fbx");
    folder.refuses("convert missing.obj -o nowhere/out.wayfold", "nowhere");
    folder.refuses("convert missing.obj -o out.obj --index", "only a .wayfold file");
}

#[test]
fn the_source_is_not_replaced() {
    let folder = Folder::new();
    folder.refuses("convert yard.obj -o ./yard.obj", "would replace the source");
    assert_eq!(folder.read("yard.obj"), YARD.as_bytes());
}

#[test]
fn a_graph_takes_no_area_defaults() {
    Folder::new().refuses("convert plant.csv -o a.wayfold --area-cost 0=4", "a graph has no areas");
}
