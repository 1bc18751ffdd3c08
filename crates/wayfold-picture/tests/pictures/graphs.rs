//! Graphs: lanes, ids, dead ends and layouts.

use wayfold::{LoadRestriction, Map, Network, Query, Shape, SourceEdge, SourceNode, World};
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

#[test]
fn a_lane_is_drawn_along_its_bends_with_its_restriction_or_its_closure() {
    let nodes = [("a", 0.0), ("b", 10.0)].map(|(id, x)| SourceNode::new(id, Some([x, 0.0, 0.0])));
    let mut edges = [(); 2].map(|()| SourceEdge::new(0, 1, None));
    edges[0].bends = [[0.0, 0.0, 6.0], [10.0, 0.0, 6.0]].into();
    edges[0].load_restriction = LoadRestriction::OnlyLoaded;
    let mut world =
        World::new(Map::from_network(&Network::new(nodes.into(), edges.into())).unwrap());
    let open = Picture::of(&world);
    assert!(open.says("only loaded") && !open.says("only unloaded"));
    assert_ne!(open.at(2.0, 6.0), open.at(2.0, 3.0));

    let cart = Shape::Box { center: [10.0, 0.5, 3.0], size: [1.0; 3], yaw: 0.0 };
    world.put_obstacle("cart", cart).unwrap();
    let closed = Picture::of(&world);
    assert_eq!(closed.at(2.0, 6.0), closed.swatch("closed lane"));
    assert_ne!(closed.at(2.0, 0.0), closed.swatch("closed lane"));
}
