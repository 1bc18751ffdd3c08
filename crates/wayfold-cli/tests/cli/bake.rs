//! `wayfold bake`, and scenes given to the other commands.

use serde_json::json;

use crate::support::{Folder, assert_has};

/// A floor of 6 m by 4 m, cut in two by a door at x = 2, with a loft 3 m over its far end.
const HALL: &str = "\
v 0 0 0\nv 0 0 4\nv 6 0 4\nv 6 0 0\nv 2 0 0\nv 2 0 4\nv 2 3 4\nv 2 3 0
v 4 3 0\nv 4 3 4\nv 6 3 4\nv 6 3 0
o Floor\nf 1 2 3 4\no Door.001\nf 5 6 7 8\no Loft\nf 9 10 11 12\n";

fn folder() -> Folder {
    let folder = Folder::new();
    folder.write("hall.obj", HALL);
    folder
}

/// Bakes the hall with `flags`, and reports on the saved map.
fn baked(folder: &Folder, flags: &str) -> serde_json::Value {
    folder.run(&format!("bake hall.obj -o hall.wayfold {flags}")).exits(0);
    folder.run("inspect hall.wayfold --json").exits(0).json()
}

#[test]
fn a_baked_map_remembers_its_settings() {
    let folder = folder();
    let report = baked(&folder, "--radius 0.6 --height 2 --climb 0,25 --slope 30 --index");
    let settings = json!({"radius": 0.6, "height": 2.0, "climb": 0.25, "slope": 30.0, "cell": 0.2});
    assert_eq!(report["bake"], settings);
    assert!(report["index"].is_object());
    let text = folder.run("inspect hall.wayfold").stdout;
    assert_has(&text, "radius 0.6 m, height 2 m, climb 0.25 m, slope 30°, cell 0.2 m");
    assert!(folder.run("inspect yard.obj --json").json()["bake"].is_null());
}

#[test]
fn drops_are_saved_listed_and_named_in_routes() {
    let folder = folder();
    let report = baked(&folder, "--drop 3 --jump 1");
    assert_eq!([&report["bake"]["drop"], &report["bake"]["jump"]], [3.0, 1.0]);
    assert_has(&folder.run("inspect hall.wayfold").stdout, "one-way drop");
    let path = "path hall.wayfold --from 5,3,2 --to 3,0,2";
    assert_has(&folder.run(path).exits(0).stdout, "takes the drop");
    assert_eq!(folder.run(&format!("{path} --json")).json()["links"][0]["kind"], "drop");
    folder.refuses("bake hall.obj -o x.wayfold --grid --jump 1", "--jump needs a navmesh");
}

#[test]
fn path_bakes_a_scene_for_its_radius() {
    let folder = folder();
    let path = "path hall.obj --from 1,0,2 --to 5,0,2 --json";
    let run = folder.run(&format!("{path} --radius 0.45")).exits(1);
    assert_has(&run.stderr, "taken as a scene");
    assert_has(&run.stderr, "radius 0.45 m");
    assert_eq!(run.json()["reason"]["code"], "disconnected");
    assert_eq!(folder.run(&format!("{path} --ignore door*")).exits(0).json()["cost"], 4.0);
}

#[test]
fn the_last_rule_typed_decides_whatever_its_flag() {
    let folder = folder();
    let report = baked(&folder, "--obstacle * --area loft=3");
    assert_eq!(report["areas"][0]["area"], 3);
    assert_eq!(report["islands"].as_array().unwrap().len(), 1);
    folder.refuses("bake hall.obj -o x.wayfold --area loft=3 --obstacle *", "nothing is walkable");
    folder.refuses("bake hall.obj -o x.wayfold --area loft", "such as Mud=3");
    folder.refuses("bake hall.obj -o x.wayfold --ignore door", "\"Door.001\"");
}

#[test]
fn the_floor_is_the_grids_or_else_the_pictures() {
    let folder = folder();
    let grid = baked(&folder, "--grid --floor 3 --picture loft.png");
    assert_eq!(grid["kind"], "grid");
    assert!((grid["ground"].as_f64().unwrap() - 8.0).abs() < 1.3, "{grid}");
    assert!(folder.read("loft.png").starts_with(b"\x89PNG"));
    let navmesh = baked(&folder, "--floor 3 --picture loft.svg");
    assert_eq!(navmesh["islands"].as_array().unwrap().len(), 3);
    folder.refuses("bake hall.obj -o x.wayfold --floor 3", "--grid");
}

#[test]
fn the_bytes_do_not_depend_on_the_threads() {
    let folder = folder();
    let bytes = |threads| {
        baked(&folder, &format!("--scale 10 --threads {threads}"));
        folder.read("hall.wayfold")
    };
    assert_eq!(bytes(1), bytes(3));
}

#[test]
fn a_plan_in_millimetres_with_z_up_gets_advice_that_works() {
    let folder = folder();
    folder.write("hall.obj", "v 0 0 0\nv 90000 0 0\nv 90000 60000 0\nv 0 60000 0\nf 1 2 3 4\n");
    folder.refuses("bake hall.obj -o x.wayfold --scale 0.001", "try --up z");
    folder.refuses("bake hall.obj -o x.wayfold --up z", "try --scale 0.001");
    let ground = baked(&folder, "--up z --scale 0.001")["ground"].as_f64().unwrap();
    assert!((ground - 89.4 * 59.4).abs() < 50.0, "{ground}");
}

#[test]
fn a_room_in_centimetres_gets_its_advice_before_a_long_bake() {
    let folder = folder();
    folder.write("hall.obj", "v 0 0 0\nv 0 0 1500\nv 2000 0 1500\nv 2000 0 0\nf 1 2 3 4\n");
    folder.refuses("bake hall.obj -o x.wayfold", "--scale 0.01; to bake it as it is, give --cell");
    assert!(baked(&folder, "--cell 5")["ground"].as_f64().unwrap() > 2.9e6);
}

#[test]
fn a_failed_bake_leaves_the_old_files() {
    let folder = folder();
    folder.write("old.wayfold", "old");
    folder.refuses("bake hall.obj -o old.wayfold --radius 5", "room for --radius 5");
    folder.refuses("bake rooms.map -o old.wayfold", "finished map");
    folder.refuses("bake hall.obj -o hall.obj", "would replace the source");
    assert_eq!((folder.read("old.wayfold"), folder.read("hall.obj")), ("old".into(), HALL.into()));
}
