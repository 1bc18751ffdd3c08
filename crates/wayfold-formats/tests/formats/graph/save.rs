//! Saving graphs.

use std::fs;

use serde_json::{Value, json};

use super::*;

fn saved(content: &str, name: &str) -> Result<Vec<u8>, String> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(name);
    wayfold_formats::save(&read(content).map, &path).map_err(|error| error.to_string())?;
    Ok(fs::read(path).unwrap())
}

#[test]
fn a_saved_graph_has_the_same_edges() {
    assert_eq!(edges(saved(opentcs::PLANT, "a.wayfold").unwrap()), edges(opentcs::PLANT));
}

#[test]
fn an_obj_has_a_line_for_each_lane() {
    let obj = String::from_utf8(saved(lists::WAYPOINTS, "a.obj").unwrap()).unwrap();
    assert!(obj.starts_with("v 0 0 0\nv 3 0 4\nv 3 6 4\n"), "{obj}");
    assert!(obj.ends_with("o one_way\nl 2 3\no two_way\nl 1 2\n"), "{obj}");
}

#[test]
fn a_glb_has_points_and_lines() {
    let glb = saved(lists::WAYPOINTS, "a.glb").unwrap();
    let document: Value =
        serde_json::Deserializer::from_slice(&glb[20..]).into_iter().next().unwrap().unwrap();
    let shown = document["meshes"].as_array().unwrap().iter().map(|mesh| {
        let primitive = &mesh["primitives"][0];
        let indices = &document["accessors"][primitive["indices"].as_u64().unwrap() as usize];
        json!([primitive["mode"], indices["count"]])
    });
    assert_eq!(Value::from_iter(shown), json!([[0, 3], [1, 2], [1, 2]]));
}

#[test]
fn a_graph_without_positions_cannot_be_drawn() {
    for name in ["a.obj", "a.glb"] {
        assert_says(&saved(dimacs::TRIANGLE, name).unwrap_err(), "no positions to draw");
    }
}

#[test]
fn an_obj_follows_the_bends() {
    let plant = opentcs::drawn("POLYPATH", &[[0, -20]]);
    let obj = String::from_utf8(saved(&plant, "a.obj").unwrap()).unwrap();
    assert!(obj.ends_with("v 0 2 0\no nodes\np 1\np 2\no two_way\nl 1 3\nl 3 2\n"), "{obj}");
}
