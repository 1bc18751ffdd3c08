//! Locations, and lanes that are given another cost or speed.

use wayfold::{
    AgentOptions, CrowdOptions, IndexOptions, IslandChoice, Location, Map, Obstacle, Query,
    Searcher, World,
};

use crate::{fleet, lane, network, ring, settle, world};

fn mark(cost: Option<f64>, speed: Option<f64>) -> Obstacle {
    let mut mark = Obstacle::from(lane("a", "b"));
    (mark.cost, mark.speed) = (cost, speed);
    mark
}

fn cost(world: &World, from: &str, to: &str) -> Option<f64> {
    Searcher::new().find_path(world, &Query::new(from, to)).unwrap().path().map(|path| path.cost)
}

#[test]
fn a_lane_costs_what_its_dearest_mark_says_with_an_index_or_without() {
    let plain = world(&ring()).map().clone();
    for mut world in [plain.with_index(&IndexOptions::default()).unwrap(), plain].map(World::new) {
        world.put_obstacle("cheap", mark(Some(0.001), None)).unwrap();
        assert_eq!(cost(&world, "b", "a"), Some(0.001));
        world.put_obstacle("dear", mark(Some(50.0), Some(1.0))).unwrap();
        assert_eq!(cost(&world, "a", "b"), Some(21.0));
        world.put_obstacle("shut", lane("c", "d")).unwrap();
        let saved = World::new(Map::from_bytes(&world.to_map().to_bytes()).unwrap());
        assert_eq!(
            (cost(&saved, "a", "b"), saved.obstacle("dear")),
            (Some(50.0), world.obstacle("dear"))
        );

        world.put_obstacle("spill", lane("a", "b")).unwrap();
        let route = Searcher::new().find_path(&world, &Query::new("a", "b")).unwrap();
        assert!(route.reason().unwrap().to_string().ends_with(r#"blocked by "spill""#));
        ["spill", "dear", "cheap"].iter().for_each(|id| world.remove_obstacle(id).unwrap());
        assert_eq!(cost(&world, "a", "b"), Some(9.0));
        assert!(world.put_obstacle("bad", mark(Some(-1.0), None)).is_err());
        assert!(world.put_obstacle("bad", mark(None, Some(0.0))).is_err());
    }
}

#[test]
fn vehicles_keep_to_a_new_limit_and_avoid_a_dear_lane() {
    for (mark, distance, seconds) in
        [(mark(None, Some(0.9)), 9.0, 10.0), (mark(Some(50.0), None), 21.0, 14.0)]
    {
        let mut world = world(&ring());
        world.put_obstacle("mark", mark).unwrap();
        let mut crowd = fleet(&world, CrowdOptions::default(), "a>b");
        settle(&mut crowd, &world);
        assert!((crowd.fleet_report().unwrap().vehicles[0].distance - distance).abs() < 1e-9);
        assert!((seconds - 0.01..seconds + 1.0).contains(&crowd.time()), "{}", crowd.time());
    }
}

#[test]
fn a_location_names_its_first_node_in_a_saved_map_and_on_a_kept_island() {
    let mut plant = network(&[("lost", 0.0, 9.0), ("a", 0.0, 0.0), ("b", 4.0, 0.0)], "a=b");
    plant.locations = vec![Location::new("Store", vec![2, 1]), Location::new("Nowhere", vec![0])];
    plant.edges[1].speed_limit = Some(0.5);
    let kept = world(&plant).map().keep_island(IslandChoice::Largest).unwrap();
    let world = World::new(Map::from_bytes(&kept.to_bytes()).unwrap());
    let graph = world.map().graph().unwrap();
    assert_eq!(
        (cost(&world, "a", "Store"), graph.locations()),
        (Some(4.0), &[Location::new("Store", vec![1, 0])][..])
    );
    assert_eq!(Vec::from_iter(graph.edges().map(|edge| edge.speed_limit)), [None, Some(0.5)]);
    let error =
        Searcher::new().find_path(&world, &Query::new("a", "Stor")).unwrap_err().to_string();
    assert!(error.ends_with(r#"the nearest locations "Store""#), "{error}");
}

#[test]
fn a_vehicle_that_pays_for_ascent_drives_round_a_ramp() {
    let nodes = [("a", 0.0, 0.0), ("top", 4.0, 0.0), ("b", 8.0, 0.0), ("side", 4.0, 6.0)];
    let mut ramp = network(&nodes, "a>top top>b a>side side>b");
    ramp.nodes[1].position = Some([4.0, 3.0, 0.0]);
    let world = world(&ramp);
    for (ascent_cost, metres) in [(0.0, 10.0), (8.0, 14.0)] {
        let (mut crowd, mut options) =
            (fleet(&world, CrowdOptions::default(), "a>b"), AgentOptions::default());
        options.filter.ascent_cost = ascent_cost;
        crowd.put_agent(&world, "0", "a", options).unwrap();
        settle(&mut crowd, &world);
        assert_eq!(crowd.fleet_report().unwrap().vehicles[0].distance.round(), metres);
    }
}
