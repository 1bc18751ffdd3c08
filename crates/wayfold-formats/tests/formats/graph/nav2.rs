//! Nav2's route graphs.

use wayfold::Up;

use super::*;

pub const ROUTES: &str = r#"{"type": "FeatureCollection", "features": [
{"properties": {"id": 7, "startid": 0, "endid": 1, "metadata": {"speed_limit": 0.25}},
 "geometry": {"type": "MultiLineString", "coordinates": [[[0, 0], [90, 90], [3, 4]]]}},
{"properties": {"id": 0, "frame": "map"}, "geometry": {"type": "Point", "coordinates": [0, 0]}},
{"properties": {"id": 1}, "geometry": {"type": "Point", "coordinates": [3, 4]}},
{"properties": {"id": 8, "startid": 1, "endid": 0, "cost": 2}, "geometry": {"type": "LineString"}}
]}"#;

#[test]
fn the_drawn_line_is_ignored_and_z_is_up() {
    let map = read(ROUTES).map;
    assert!(bends(&map, 0).is_empty());
    assert_eq!((position(&map, "1"), map.up()), (Some([3.0, 4.0, 0.0]), Up::Z));
}

#[test]
fn an_edge_costs_its_plan_distance_over_its_speed_limit() {
    assert_eq!(edges(ROUTES), "0>1:20 1>0:5");
    assert_eq!(edges(ROUTES.replace("[3, 4]}", "[3, 4, 12]}")), "0>1:20 1>0:5");
    assert_eq!(edges(ROUTES.replace("0.25", "50")), "0>1:0.1 1>0:5");
    assert_eq!(edges(ROUTES.replace("0.25", "0.0")), "1>0:5");
    assert_refused(ROUTES.replace("0.25", "-1"), "map:2: at column 80: the speed limit -1 is");
    for key in ["abs_speed_limit", "penalty", "speedLimit"] {
        let other = ROUTES.replace("speed_limit", key);
        assert_eq!(edges(&other), "0>1:5 1>0:5");
        assert_says(&notes(other), &format!("{key:?} on 1 edge"));
    }
}

#[test]
fn a_cost_counts_only_where_it_is_not_overridable() {
    assert_says(&notes(ROUTES), "the \"cost\" of 1 edge is not used");
    let with = |keys: &str| ROUTES.replace("\"id\": 7", keys);
    assert_eq!(edges(with(r#""cost": 3, "overridable": true"#)), "0>1:20 1>0:5");
    assert_eq!(edges(with(r#""cost": 3, "overridable": false"#)), "0>1:3 1>0:5");
    for keys in [r#""cost": 0, "overridable": false"#, r#""overridable": false"#] {
        assert_refused(with(keys), "not overridable needs a \"cost\" above 0");
    }
}

#[test]
fn nodes_in_two_frames_are_refused() {
    let with =
        |frame| ROUTES.replace("{\"id\": 1}", &format!(r#"{{"id": 1, "frame": "{frame}"}}"#));
    assert_eq!(edges(with("/map")), edges(ROUTES));
    assert_refused(with("dock"), "in the frame \"dock\" and others are in \"map\"");
}

#[test]
fn an_id_written_as_a_real_is_the_whole_number() {
    assert_eq!(edges(ROUTES.replace("\"id\": 1", "\"id\": 1.0")), edges(ROUTES));
}

#[test]
fn other_geojson_and_missing_nodes_are_refused() {
    assert_refused(ROUTES.replace("startid", "name"), "has no \"startid\"; in a Nav2 route graph");
    assert_refused(ROUTES.replace("\"endid\": 0", "\"endid\": 9"), "map:6: at column 49: an edge");
}

#[test]
fn an_unknown_property_is_named() {
    let two_way = ROUTES.replace("\"cost\": 2", "\"bidirectional\": true");
    assert_says(&notes(two_way), "\"bidirectional\" on 1 edge");
}
