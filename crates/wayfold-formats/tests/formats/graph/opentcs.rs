//! Plant models of openTCS.

use wayfold::{Block, Location, Up};

use super::*;

pub const PLANT: &str = r#"<?xml version="1.0" encoding="UTF-8"?>
<model version="7.0.0" name="Hall">
  <point name="A" positionX="0" positionY="0" positionZ="0" vehicleOrientationAngle="NaN"/>
  <point name="B" positionX="3000" positionY="4000" positionZ="0"/>
  <point name="C&amp;D" positionX="3000" positionY="-1500" positionZ="250"/>
  <path name="AB" sourcePoint="A" destinationPoint="B" length="4200"
        maxVelocity="900" maxReverseVelocity="0" locked="false"><peripheralOperation/></path>
  <path name="BC" sourcePoint="B" destinationPoint="C&amp;D" length="6000"
        maxVelocity="500" maxReverseVelocity="250" locked="false"/>
  <path name="Gate" sourcePoint="C&amp;D" destinationPoint="A" length="1"
        maxVelocity="500" maxReverseVelocity="0" locked="true"/>
  <location name="Charger" positionX="1" positionY="1"><link point="A"/></location>
  <location name="Door"/>
  <block name="Crossing" type="SAME_DIRECTION_ONLY">
    <member name="BC"/><member name="Charger"/><member name="B"/></block>
</model>"#;

#[test]
fn millimetres_become_metres_and_z_is_up() {
    let map = read(PLANT).map;
    assert_eq!(edges_of(&map), "A>B:4.2 B>C&D:6 C&D>B:6");
    assert_eq!((position(&map, "C&D"), map.up()), (Some([3.0, -1.5, 0.25]), Up::Z));
}

#[test]
fn speed_limits_blocks_and_locations_are_kept() {
    let map = read(PLANT).map;
    let graph = map.graph().unwrap();
    assert_eq!(Vec::from_iter(graph.edges().filter_map(|edge| edge.speed_limit)), [0.9, 0.5, 0.25]);
    assert_eq!(graph.blocks(), [Block::new(vec![0, 1], vec![[1, 2]])]);
    assert_eq!(graph.locations(), [Location::new("Charger", vec![0])]);
}

#[test]
fn a_top_speed_of_zero_closes_that_direction() {
    assert_eq!(edges(PLANT.replace("\"500\"", "\"0\"").replace("\"900\"", "\"0\"")), "C&D>B:6");
}

#[test]
fn older_models_name_their_coordinates_differently() {
    let old = PLANT.replace("positionX", "xPosition").replace("positionY", "yPosition");
    let old = old.replace("positionZ", "zPosition").replace("length=\"4200\"", "");
    assert_eq!(edges(&old), "A>B:5 B>C&D:6 C&D>B:6");
    assert_eq!(position(&read(old).map, "C&D"), Some([3.0, -1.5, 0.25]));
}

#[test]
fn what_the_graph_does_not_hold_is_noted() {
    for words in
        ["1 locked path: \"Gate\"", "no node: \"Door\"", "SAME_DIRECTION_ONLY", "peripheral"]
    {
        assert_says(&notes(PLANT), words);
    }
}

#[test]
fn mistakes_in_a_model_are_refused_with_their_line() {
    let mistakes = [
        ("4200", "-4200", "map:6: the cost \"-4200\" is negative"),
        ("4200", "NaN", "map:6: length is \"NaN\", not a finite number"),
        ("sourcePoint=\"B\"", "sourcePoint=\"E\"", "map:8: an edge uses the node \"E\""),
        ("positionY=\"4000\"", "", "map:4: this <point> has no positionY"),
        ("\"true\"", "\"soon\"", "map:10: locked is \"soon\""),
        ("link point=\"A", "link point=\"E", "map:12: a link leads to the point \"E\""),
        ("\"Door", "\"Charger", "map:13: the location \"Charger\" is listed twice"),
        ("member name=\"BC", "member name=\"CB", "map:15: the block's member \"CB\" is no point"),
        ("</path>", "</road>", "map:7: invalid XML"),
        ("</model>", "", "cut short"),
    ];
    for (right, wrong, cause) in mistakes {
        assert_refused(PLANT.replace(right, wrong), cause);
    }
    assert_refused("<svg><g/></svg>", "not an openTCS plant model");
    assert_refused("<a b='/>'><!-- </a> -->".repeat(100_000), "nested more than 64 deep");
}

#[test]
fn the_declared_encoding_is_used() {
    let plant = r#"<?xml version="1.0" encoding="GBK"?><model name="m"><point name="仓" positionX="0" positionY="0"/></model>"#;
    assert_eq!(position(&read(encoding_rs::GBK.encode(plant).0).map, "仓"), Some([0.0; 3]));
}

/// From (0, 0) to (4, 0) and back. A unit of the drawing is 0.1 m.
pub fn drawn(kind: &str, controls: &[[i32; 2]]) -> String {
    let controls = controls.iter().map(|[x, y]| format!(r#"<controlPoint x="{x}" y="{y}"/>"#));
    format!(
        r#"<model><point name="A" positionX="0" positionY="0"/>
        <point name="B" positionX="4000" positionY="0"><pointLayout positionX="4000"/></point>
        <path sourcePoint="A" destinationPoint="B" length="7000" maxReverseVelocity="1">
        <pathLayout connectionType="{kind}">{}</pathLayout></path>
        <visualLayout scaleX="100" scaleY="100"/></model>"#,
        String::from_iter(controls)
    )
}

#[test]
fn a_path_follows_its_drawn_curve_and_costs_its_length() {
    let map = read(drawn("POLYPATH", &[[0, -20], [40, -20]])).map;
    assert_eq!(edges_of(&map), "A>B:7 B>A:7");
    assert_eq!(bends(&map, 0), [[0.0, 2.0, 0.0], [4.0, 2.0, 0.0]]);
    assert_eq!(bends(&map, 1), [[4.0, 2.0, 0.0], [0.0, 2.0, 0.0]]);

    let arch = bends(&read(drawn("BEZIER", &[[0, -20], [40, -20]])).map, 0);
    assert!(arch.len() > 10 && arch.contains(&[2.0, 1.5, 0.0]), "{arch:?}");
    let wave = read(drawn("BEZIER_3", &[[0, -20], [20, -20], [20, 0], [20, 20], [40, 20]])).map;
    for point in [[1.0, 1.5, 0.0], [2.0, 0.0, 0.0], [3.0, -1.5, 0.0]] {
        assert!(bends(&wave, 0).contains(&point), "{point:?}");
    }
    assert!(bends(&read(drawn("ELBOW", &[])).map, 0).is_empty());
}

#[test]
fn a_curve_in_a_drawing_that_is_not_to_scale_is_straight() {
    let moved = drawn("BEZIER", &[[0, -20], [40, -20]])
        .replace("t positionX=\"4000\"/", "t positionX=\"9\"/");
    let loaded = read(moved);
    assert!(bends(&loaded.map, 0).is_empty());
    assert_says(&joined(&loaded.notes), "took 1 curved path as straight");
}
