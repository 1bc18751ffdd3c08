//! The Rust examples. Each stands here too, where it is compiled and run.

mod readme {
    include!("readme_example.rs");

    #[test]
    fn the_example_opens_a_map_and_asks_for_a_route() {
        let folder = tempfile::tempdir().unwrap();
        let map = wayfold::Map::from_cells(&wayfold::Cells::new(10, vec![false; 100])).unwrap();
        wayfold_formats::save(&map, folder.path().join("ground.wayfold")).unwrap();
        // No other test here depends on the working folder.
        std::env::set_current_dir(&folder).unwrap();
        let outcome = main();
        std::env::set_current_dir(crate::pages::root()).unwrap();
        outcome.unwrap();
    }
}

#[test]
fn the_graph_takes_its_other_edge_once_one_is_closed() -> Result<(), wayfold::Error> {
    use wayfold::{Map, Network, Query, Searcher, SourceEdge, SourceNode, World};

    let nodes = ["dock", "aisle", "store"].map(|id| SourceNode::new(id, None));
    let edges = [(0, 1, 2.0), (1, 2, 3.0), (0, 2, 9.0)]
        .map(|(from, to, cost)| SourceEdge::new(from, to, Some(cost)));
    let world = World::new(Map::from_network(&Network::new(nodes.into(), edges.into()))?);

    let route = Searcher::new().find_path(&world, &Query::new("dock", "store"))?;
    assert_eq!(route.path().unwrap().nodes, ["dock", "aisle", "store"]);

    let closed = world.map().with_edge_costs(&[(0, f64::INFINITY), (2, 42.0)])?;

    let route = Searcher::new().find_path(&World::new(closed), &Query::new("dock", "store"))?;
    assert_eq!(route.path().unwrap().cost, 42.0);
    Ok(())
}
