//! The Unity package's export.

use wayfold::{Map, Place, Query, Searcher, Up, World};

use crate::support::*;

/// A floor, a balcony that a lift leads to, and a roof that nothing leads to.
pub const EXPORT: &str = r#"{
"wayfold_unity": 1,
"agent": {"name": "Ogre", "radius": 0.75, "height": 3, "climb": 0.4},
"area_defaults": [{"area": 0, "name": "Walkable", "cost": 1}, {"area": 2, "name": "Jump", "cost": 2},
  {"area": 3, "name": "Mud", "cost": 4}],
"keep_island": [1, 0, 1],
"links": [{"id": "Lift", "from": [9, 0, 1], "to": [9, 5, 1], "bidirectional": false, "area": 2}],
"vertices": [[0,0,0], [0,0,2], [10,0,2], [10,0,0], [0,5,0], [0,5,2], [10,5,2], [10,5,0],
  [0,9,0], [0,9,2], [10,9,2]],
"indices": [[0,1,2], [0,2,3], [4,5,6], [4,6,7], [8,9,10]],
"areas": [0, 0, 3, 3, 0]
}"#;

fn changed(from: &str, to: &str) -> String {
    assert!(EXPORT.contains(from));
    EXPORT.replacen(from, to, 1)
}

fn cost_to_the_balcony(map: Map, x: f64) -> f64 {
    let query = Query::new([x, 0.0, x.abs()], [x, 5.0 * x.abs(), x.abs()]);
    Searcher::new().find_path(&World::new(map), &query).unwrap().path().unwrap().cost
}

#[test]
fn the_agent_the_areas_and_the_links_are_read() {
    let map = load(EXPORT);
    assert_eq!((map.agent().radius, map.agent().height), (0.75, 3.0));
    assert_eq!((map.areas()[&3].name.as_str(), map.areas()[&3].cost), ("Mud", 4.0));
    assert_eq!(distance(&map, [1.0, 5.0, 1.0], [1.0, 0.0, 1.0]), None);
    assert_near(cost_to_the_balcony(map, 1.0), 8.0 + 5.0 * 2.0 + 8.0 * 4.0, 1e-9);
}

#[test]
fn the_marked_island_is_kept_with_all_that_links_join_to_it() {
    for marker in ["[1, 0, 1]", "[1, 5, 1]"] {
        let loaded = load_with(changed("[1, 0, 1]", marker), &as_navmesh());
        assert_eq!((islands(&loaded.map), ground(&loaded.map)), (2, 40.0));
        assert_says(&loaded.notes[0], "dropped 1 island that no link joins");
    }
    let roof = load(changed("[1, 0, 1]", "[1, 9, 1]"));
    assert_eq!((ground(&roof), roof.links().len()), (10.0, 0));
    assert_eq!(islands(&load(changed("[1, 0, 1]", "null"))), 3);
}

#[test]
fn a_link_in_the_air_is_left_out_with_a_note() {
    let loaded = load_with(changed("[9, 5, 1]", "[19, 5, 1]"), &as_navmesh());
    assert_eq!((loaded.map.links().len(), islands(&loaded.map)), (0, 1));
    assert_says(&loaded.notes[0], "left out the link \"Lift\": its end ");
}

#[test]
fn links_and_the_marker_are_mirrored_and_scaled_with_the_mesh() {
    let export = changed("\"area\": 2}", "\"cost\": 7}");
    let map = load_with(export, &options(|it| (it.mirror_x, it.scale) = (true, Some(2.0)))).map;
    assert_eq!(map.links().next().unwrap().1.to, Place::Point([-18.0, 10.0, 2.0]));
    assert_eq!(map.agent().radius, 1.5);
    assert_near(cost_to_the_balcony(map, -2.0), 2.0 * (8.0 + 7.0 + 8.0 * 4.0), 1e-9);
    assert_says(&refusal_with(EXPORT, &options(|it| it.up = Some(Up::Z))), "Y is always up");
}

#[test]
fn faults_name_their_place() {
    let faults = [
        ("unity\": 1", "unity\": 2", "map:2: at column 18: this export has version 2"),
        ("0.75", "-1", "map:3: at column 37: expected a number from 0"),
        ("\"area\": 3", "\"area\": 2", "map:5: at column 3: \"2\" is listed twice"),
        ("\"area\": 3", "\"area\": 300", "expected an area from 0 to 255, but found 300"),
        ("\"cost\": 4", "\"cost\": 0", "area 3 has the cost 0"),
        ("\"keep_island\"", "\"kept\"", "map:6: at column 9: \"kept\" is not a known key"),
        ("[1, 0, 1]", "[1, 0]", "a point needs three coordinates"),
        ("[1, 0, 1]", "[1, 0, 50]", "\"keep_island\" marks no island: it "),
        ("[9, 0, 1]", "[9e20, 0, 1]", "the link \"Lift\": "),
        ("\"areas\"", "\"areaz\"", "has no \"areas\""),
    ];
    for (from, to, words) in faults {
        assert_refused(changed(from, to), words);
    }
}
