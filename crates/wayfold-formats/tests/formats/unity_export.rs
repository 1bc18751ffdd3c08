//! The Unity package's export.

use wayfold::{Map, Place, Query, Searcher, Shape, Up, World};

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
    assert_says(&loaded.notes[0], "left out a link: the link \"Lift\" cannot be placed: the end ");
}

#[test]
fn its_axes_are_left_handed_until_they_are_mirrored() {
    let triangle = "v 0 0 0\nv 0 0 9\nv 9 0 0\nf 1 2 3\n";
    let hands = [EXPORT, triangle].map(|text| {
        [false, true]
            .map(|mirror| load_with(text, &options(|it| it.mirror_x = mirror)).map.is_left_handed())
    });
    assert_eq!(hands, [[true, false], [false, true]]);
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

/// Two surfaces that meet along x = 10. The first has a mound, and a wide link leads to the second.
const SURFACES: &str = r#"{
"wayfold_unity": 2,
"agent": {"radius": 0.5, "height": 2},
"links": [{"id": "Gate", "from": [9, 0, 20], "to": [11, 0, 20], "width": 38, "bidirectional": true}],
"unread_links": 3,
"obstacles": [{"id": "Crate", "box": {"center": [15, 1, 5], "size": [4, 2, 1], "yaw": 0.5}},
  {"id": "Post", "cylinder": {"center": [15, 1, 15], "radius": 1, "height": 2}},
  {"id": "Log", "polygon": {"points": [[14, 24], [16, 24], [15, 26]], "bottom": 0, "top": 1}}],
"vertices": [[0,0,0], [0,0,40], [10,0,40], [10,0,0], [20,0,40], [20,0,0]],
"indices": [[0,1,2], [0,2,3], [3,2,4], [3,4,5]],
"areas": [0, 0, 0, 0],
"surfaces": [0, 0, 1, 1],
"detail": [{"triangle": 0, "vertices": [[0,0,0], [0,0,40], [10,0,40], [3,4,30]],
  "indices": [[0,1,3], [1,2,3], [2,0,3]]}]
}"#;

fn height_at(map: &Map, point: [f64; 3]) -> Option<f64> {
    let route = Searcher::new().find_path(&World::new(map.clone()), &Query::new(point, point));
    route.unwrap().path().map(|path| path.points[0][1])
}

#[test]
fn surfaces_are_joined_by_links_alone_and_those_have_their_width() {
    let map = load(SURFACES);
    assert_eq!((islands(&map), map.navmesh().unwrap().repairs().near_misses.len()), (2, 0));
    assert_near(distance(&map, [8.5, 0.0, 2.0], [11.5, 0.0, 2.0]).unwrap(), 3.0, 1e-6);
    assert_eq!(islands(&load(SURFACES.replace("[0, 0, 1, 1]", "[0, 0, 0, 0]"))), 1);
}

#[test]
fn detail_and_obstacles_are_kept_and_saved() {
    let loaded = load_with(SURFACES, &as_navmesh());
    assert_says(&loaded.notes[0], "left out 3 links that Unity generated");
    let map = Map::from_bytes(&loaded.map.to_bytes()).unwrap();
    assert_eq!(height_at(&map, [3.0, 4.0, 30.0]), Some(4.0));
    assert_eq!(Vec::from_iter(map.obstacles().map(|(id, _)| id)), ["Crate", "Log", "Post"]);
    for z in [5.0, 15.0, 25.0] {
        assert!(distance(&map, [15.0, 0.0, z - 3.0], [15.0, 0.0, z + 3.0]).unwrap() > 6.5);
    }
}

#[test]
fn detail_obstacles_and_widths_are_mirrored_and_scaled_with_the_mesh() {
    let map = load_with(SURFACES, &options(|it| (it.mirror_x, it.scale) = (true, Some(2.0)))).map;
    assert_eq!(height_at(&map, [-6.0, 8.0, 60.0]), Some(8.0));
    assert_eq!(map.links().next().unwrap().1.width, 76.0);
    let points = vec![[-28.0, 48.0], [-32.0, 48.0], [-30.0, 52.0]];
    let shapes = [
        Shape::Box { center: [-30.0, 2.0, 10.0], size: [8.0, 4.0, 2.0], yaw: -0.5 },
        Shape::Polygon { points, bottom: 0.0, top: 2.0 },
        Shape::Cylinder { center: [-30.0, 2.0, 30.0], radius: 2.0, height: 4.0 },
    ];
    assert_eq!(Vec::from_iter(map.obstacles().map(|(_, it)| it.shape.clone())), shapes);
}

#[test]
fn faults_in_surfaces_detail_and_obstacles_name_their_place() {
    let faults = [
        ("\"width\": 38", "\"width\": -1", "map:4: at column 74: expected a number from 0"),
        ("\"Gate\"", "\"\"", "map:4: at column 18: an id must have from 1 to 1024 bytes"),
        ("\"box\"", "\"cube\"", "map:6: at column 15: an obstacle needs one \"box\""),
        ("\"yaw\"", "\"turn\"", "\"turn\" is not a known key"),
        ("\"Post\"", "\"Crate\"", "map:7: at column 3: \"Crate\" is listed twice"),
        ("[16, 24]", "[16, 0, 24]", "map:8: at column 50: a point of an outline needs two"),
        ("\"top\": 1", "\"top\": -1", "the obstacle \"Log\" has its top, -1, below its bottom"),
        ("[0, 0, 1, 1]", "[0, 1]", "map:12: at column 13: this lists 2 surfaces for 4 triangles"),
        (
            "\"triangle\": 0",
            "\"triangle\": 4",
            "there is detail for triangle 4, but the mesh has 4",
        ),
        ("[2,0,3]", "[2,0,4]", "map:14: at column 38: this is vertex 4, but the detail has 4"),
    ];
    for (from, to, words) in faults {
        assert_refused(SURFACES.replacen(from, to, 1), words);
    }
}

#[test]
fn faults_name_their_place() {
    let faults = [
        ("unity\": 1", "unity\": 3", "map:2: at column 18: this export has version 3"),
        ("0.75", "-1", "map:3: at column 37: expected a number from 0"),
        ("\"area\": 3", "\"area\": 2", "map:5: at column 3: \"2\" is listed twice"),
        ("\"area\": 3", "\"area\": 300", "expected an area from 0 to 255, but found 300"),
        ("\"cost\": 4", "\"cost\": 0", "area 3 has the cost 0"),
        ("\"keep_island\"", "\"kept\"", "map:6: at column 9: \"kept\" is not a known key"),
        ("[1, 0, 1]", "[1, 0]", "a point needs three coordinates"),
        (
            "[1, 0, 1]",
            "[1, 0, 50]",
            "\"keep_island\" marks no island: there is no island to keep at",
        ),
        ("[9, 0, 1]", "[9e20, 0, 1]", "map:7: at column 35: the coordinate 9e20 is past the limit"),
        ("\"areas\"", "\"areaz\"", "has no \"areas\""),
    ];
    for (from, to, words) in faults {
        assert_refused(changed(from, to), words);
    }
}
