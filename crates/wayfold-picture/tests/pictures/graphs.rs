//! Graphs: lanes, ids, dead ends and layouts.

use wayfold::Query;
use wayfold_picture::{ImageFormat, PictureOptions, draw};

use crate::reading::{Picture, ROUTE};
use crate::scenes::graph;

const IDS: [&str; 4] = ["Dock", "<b>&\u{7}</b>", "gate", "pit"];
const PLACES: [[f64; 2]; 4] = [[0.0, 0.0], [10.0, 0.0], [0.0, 6.0], [10.0, 6.0]];
const EDGES: [[u32; 2]; 4] = [[0, 1], [1, 0], [2, 0], [1, 3]];

#[test]
fn dead_ends_are_marked_and_ids_stay_text() {
    let picture = Picture::of(&graph(&IDS, &PLACES, &EDGES));
    assert_eq!(picture.at(0.0, 6.0), picture.swatch("cannot be reached (1)"));
    assert_eq!(picture.at(10.0, 6.0), picture.swatch("cannot be left (1)"));
    assert!(["Dock", "<b>& </b>", "one-way", "two-way"].iter().all(|text| picture.says(text)));
}

#[test]
fn a_route_between_ids_has_its_ends_named() {
    let world = graph(&IDS, &PLACES, &EDGES);
    let picture = Picture::of_route(&world, &Query::new("gate", "pit"));
    assert_eq!(picture.at(3.0, 0.0), ROUTE);
    assert!(picture.says("start: gate") && picture.says("goal: pit"));
    assert!(Picture::of_route(&world, &Query::new("pit", "gate")).says("start: pit"));
}

#[test]
fn nodes_without_positions_are_laid_out_with_no_scale() {
    let picture = Picture::of_route(&graph(&IDS, &[], &EDGES), &Query::new("gate", "pit"));
    assert!(picture.says("Route of 4 nodes at a cost of 3") && picture.says("Dock"));
    assert!(picture.count(ROUTE) > 1000);
    assert!(!picture.says("y is height"));
    assert!(Picture::of(&graph(&["alone"], &[], &[])).says("alone"));
}

#[test]
fn too_many_nodes_without_positions_are_refused() {
    let ids: Vec<_> = (0..501).map(|id| id.to_string()).collect();
    let world = graph(&ids.iter().map(String::as_str).collect::<Vec<_>>(), &[], &EDGES);
    let error = draw(&world, None, &PictureOptions::default(), ImageFormat::Png).unwrap_err();
    assert!(error.to_string().contains("501 nodes have no positions, and at most 500"));
}
