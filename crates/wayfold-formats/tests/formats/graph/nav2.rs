//! Nav2's route graphs.

use wayfold::Up;

use super::*;

pub const ROUTES: &str = r#"{"type": "FeatureCollection", "features": [
{"properties": {"id": 7, "startid": 0, "endid": 1, "metadata": {"speed_limit": 50}},
 "geometry": {"type": "MultiLineString", "coordinates": [[[0, 0], [90, 90], [3, 4]]]}},
{"properties": {"id": 0, "frame": "map"}, "geometry": {"type": "Point", "coordinates": [0, 0]}},
{"properties": {"id": 1}, "geometry": {"type": "Point", "coordinates": [3, 4]}},
{"properties": {"id": 8, "startid": 1, "endid": 0, "cost": 2}, "geometry": {"type": "LineString"}}
]}"#;

#[test]
fn the_drawn_line_is_ignored_and_z_is_up() {
    let map = read(ROUTES).map;
    assert_eq!(edges_of(&map), "0>1:5 1>0:2");
    assert_eq!((position(&map, "1"), map.up()), (Some([3.0, 4.0, 0.0]), Up::Z));
    assert_says(&notes(ROUTES), "do not honour: \"speed_limit\" on 1 edge");
}

#[test]
fn a_cost_of_zero_is_unset_unless_it_is_fixed() {
    let with = |cost| ROUTES.replace("\"cost\": 2", cost);
    assert_eq!(edges(with("\"cost\": 0.0, \"overridable\": true")), "0>1:5 1>0:5");
    assert_eq!(edges(with("\"cost\": 0.0, \"overridable\": false")), "0>1:5 1>0:0");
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
