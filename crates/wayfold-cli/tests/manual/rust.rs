//! The Rust examples. Each stands here too, where it is compiled and run.

mod first {
    include!("first_example.rs");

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
fn a_gap_in_a_wall_stops_a_wide_agent_and_passes_a_guard() -> Result<(), wayfold::Error> {
    use wayfold::{Cells, Map, Query, Searcher, Shape, World};

    let mut world = World::new(Map::from_cells(&Cells::new(9, vec![false; 81]))?);
    let before = world.clone();
    let wall = Shape::Box { center: [4.5, 1.0, 4.0], size: [1.0, 2.0, 8.0], yaw: 0.0 };
    world.put_obstacle("wall", wall)?;

    let mut query = Query::new([1.5, 0.0, 1.5], [7.5, 0.0, 1.5]);
    query.filter.radius = Some(1.0);
    let mut searcher = Searcher::new();
    assert!(searcher.find_path(&before, &query)?.path().is_some());
    assert!(searcher.find_path(&world, &query)?.path().is_none());

    let ray = searcher.raycast(&world, [1.5, 0.0, 1.5], [7.5, 0.0, 1.5], &Default::default())?;
    assert_eq!(ray.expect("on the map").normal, Some([-1.0, 0.0, 0.0]));

    use wayfold::{AgentState, Crowd, Task};

    let mut crowd = Crowd::new(&world, Default::default())?;
    crowd.put_agent(&world, "guard", [1.5, 0.0, 1.5], Default::default())?;
    crowd.set_task("guard", Task::GoTo([7.5, 0.0, 1.5].into()))?;
    for _ in 0..600 {
        crowd.step(&world, 1.0 / 30.0)?;
    }
    assert_eq!(crowd.agents()[0].state(), AgentState::Arrived);
    Ok(())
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
