//! The ground-and-boxes JSON.

use fastrand::Rng;
use serde_json::json;

use super::*;

pub const SCENE: &str =
    r#"{"groundSize": 4, "gridSize": 1, "obstacles": [{"x": 1, "z": -1.5, "w": 2, "d": 1}]}"#;

#[test]
fn the_ground_is_centred_on_the_origin_and_each_box_on_its_place() {
    let map = read(SCENE).map;
    assert_eq!(drawing(&map), "..##/..../..../....");
    assert_centre(&map, [0, 0], [-1.5, 0.0, -1.5]);
}

#[test]
fn a_box_blocks_the_cells_whose_interior_it_overlaps_despite_rounding() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..200 {
        // In centimetres, where the overlap with cells of 10 is exact.
        let mut span = || (5 * rng.i32(-16..=16), 5 * rng.i32(0..5));
        let boxes = [(); 4].map(|()| [span(), span()]);
        let metres = |centimetres: i32| f64::from(centimetres) / 100.0;
        let obstacles = boxes.map(|[(x, half_w), (z, half_d)]| {
            json!({"x": metres(x), "z": metres(z), "w": metres(2 * half_w), "d": metres(2 * half_d)})
        });
        let scene = json!({"groundSize": 1.4, "gridSize": 0.1, "obstacles": obstacles});
        let map = read(scene.to_string()).map;
        let overlaps = |(middle, half): (i32, i32), cell: usize| {
            let low = 10 * cell as i32 - 70;
            middle - half < low + 10 && middle + half > low
        };
        for [column, row] in (0..14 * 14).map(|cell| [cell % 14, cell / 14]) {
            let is_blocked = boxes.iter().any(|&[x, z]| overlaps(x, column) && overlaps(z, row));
            assert_eq!(map.grid().unwrap().is_free([column, row]), !is_blocked, "{scene}");
        }
    }
}

#[test]
fn what_is_left_out_is_noted() {
    let loaded = read(SCENE.replace("\"groundSize\": 4", "\"groundSize\": 4.5"));
    assert_eq!(loaded.map.grid().unwrap().columns(), 4);
    assert_noted(&loaded, "do not divide the ground's 4.5");
    assert_noted(&read(SCENE.replace("\"d\"", "\"h\": 1, \"depth\"")), "not read: \"h\"");
}

#[test]
fn a_turned_box_is_refused() {
    let with = |turn: &str| SCENE.replace("\"d\"", &format!("{turn}, \"d\""));
    assert_refused(with(r#""yaw": 1"#), "obstacle 1: \"yaw\" turns it");
    assert_refused(with(r#""rotation": [0, 0.5, 0, "XYZ"]"#), "\"rotation\" turns it");
    let upright = read(with(r#""rotation": {"x": 0, "y": 0, "z": 0}"#));
    assert_eq!(drawing(&upright.map), drawing(&read(SCENE).map));
}

#[test]
fn faults_name_their_key_and_obstacle() {
    let refused = |from, to, words| assert_refused(SCENE.replace(from, to), words);
    refused("\"z\"", "\"y\"", "obstacle 1: \"z\" is missing");
    refused("2", "-2", "obstacle 1: \"w\" is -2, but cannot be negative");
    refused("2", "\"wide\"", "\"w\" is \"wide\", but must be a number");
    refused("obstacles", "boxes", "needs a list of \"obstacles\"");
    refused("\"gridSize\": 1,", "", "\"gridSize\" is missing");
    refused("4", "4e9", "past the limit of 65536 cells a side");
    refused("4", "60000", "past the limit of 268435456 cells");
    refused("4", "0.5", "has no cells");
}
