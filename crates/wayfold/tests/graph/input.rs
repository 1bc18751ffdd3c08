//! Making a graph, and naming its nodes.

use wayfold::{IslandChoice, Map, Network, Query, SourceEdge, SourceNode};

use crate::support::*;

fn named(ids: impl IntoIterator<Item = impl Into<String>>) -> Network {
    Network::new(ids.into_iter().map(|id| SourceNode::new(id, None)).collect(), Vec::new())
}

#[test]
fn bad_input_is_refused_by_name() {
    let (mut half_placed, mut stray) = (square(""), square("a>b"));
    half_placed.nodes[2].position = None;
    stray.edges.push(SourceEdge::new(0, 9, None));
    for (network, expected) in [
        (square("a>b:-4"), r#"the edge from "a" to "b" has the negative cost -4"#),
        (square("a>b:NaN"), "the cost NaN, which is not a finite number"),
        (square("a>b:inf"), "the cost inf, which is not a finite number"),
        (square("a>b:1e16"), "past the limit of 1e15"),
        (named(["1.1", "1.10", "1.1"]), r#"nodes 0 and 2 both have the id "1.1""#),
        (named(["x".repeat(2000)]), "has 2000 bytes"),
        (Network::default(), "no nodes"),
        (half_placed, r#"node "c" has no position"#),
        (network(&[("a", f64::NAN, 0.0)], ""), r#"node "a" has the coordinate NaN"#),
        (stray, "edge 1 uses node 9, but there are 5"),
    ] {
        let message = Map::from_network(&network).unwrap_err().to_string();
        assert!(message.contains(expected), "{message}");
    }
}

#[test]
fn an_unknown_id_gets_the_nearest_ones() {
    let map = map(&named(["Store", "Dock 12", "Dock 1", "仓库", "Dock 2"]));
    assert_eq!(
        refusal(&map, &Query::new("Store", "dock1")),
        r#"the goal is "dock1", but no node has that id; the nearest ids are "Dock 1", "Dock 12", "Dock 2""#
    );
    assert!(refusal(&map, &Query::new("仓", "Store")).contains(r#"are "仓库""#));
    assert!(refusal(&map, &Query::new(&*"x".repeat(100_000), "Store")).len() < 300);
}

#[test]
fn a_slip_is_recognised_at_the_far_end_of_a_large_graph() {
    let map = map(&named((0..60_000).map(|number| format!("Point-{number}"))));
    assert!(refusal(&map, &Query::new("Piont-59999", "Point-1")).contains(r#""Point-59999""#));
}

#[test]
fn nodes_and_edges_show_how_they_are_joined() {
    let map = map(&square("b>e a=b b>b"));
    let graph = map.graph().unwrap();
    let b = graph.find("b").unwrap();
    assert_eq!((b.index(), b.edges_in(), b.edges_out()), (1, 1, 2));
    let two_way: Vec<bool> = graph.edges().map(|edge| edge.bidirectional).collect();
    assert_eq!(two_way, [false, true, true, false]);
    assert_eq!(map.bounds().max, [20.0, 0.0, 10.0]);
}

#[test]
fn keeping_an_island_keeps_a_strongly_connected_part() {
    let map = map(&square("a=b b=e:7 b>c c=d"));
    let ids = |map: &Map| String::from_iter(map.graph().unwrap().nodes().map(|node| node.id()));
    let largest = map.keep_island(IslandChoice::Largest).unwrap();
    assert_eq!((&*ids(&largest), path(&largest, "a", "e").cost), ("abe", 17.0));
    assert_eq!(ids(&map.keep_island(IslandChoice::At([5.0, 0.0, 10.0])).unwrap()), "cd");
    assert!(map.keep_island(IslandChoice::At([5.0, 0.0, 5.0])).is_err());
}
