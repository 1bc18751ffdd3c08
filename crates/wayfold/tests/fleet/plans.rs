//! `plan_fleet`.

use wayfold::{
    AgentOptions, Block, Cells, Crowd, FleetPlan, FleetQuery, Link, LoadRestriction, Map, Network,
    NoPlan, Reason, Searcher, Shape, SourceEdge, SourceNode, Trip, World,
};

use crate::{lane, network, ring, tee, world};

#[expect(clippy::result_large_err, reason = "a test has few answers")]
fn plan(world: &World, query: &FleetQuery) -> Result<FleetPlan, NoPlan> {
    Searcher::new().plan_fleet(world, query).unwrap()
}

fn swap(from: &str, to: &str) -> FleetQuery {
    FleetQuery::new(vec![Trip::new("there", from, to), Trip::new("back", to, from)])
}

#[track_caller]
fn assert_near(value: f64, wanted: f64) {
    assert!((value - wanted).abs() < 1e-6, "{value} is not {wanted}");
}

#[test]
fn two_pass_at_a_siding_and_are_named_once_it_is_closed() {
    let mut world = world(&tee());
    let found = plan(&world, &swap("w", "e")).unwrap();
    assert_near(found.lower_bound, 24.0);
    assert!(
        found.cost < 29.0
            && found.timetables.iter().any(|it| it.points.iter().any(|point| point[2] > 0.6))
    );
    assert_eq!(found.timetables[0].nodes.last().unwrap().as_deref(), Some("e"));

    world.put_obstacle("works", lane("m", "s")).unwrap();
    let none = plan(&world, &swap("w", "e")).unwrap_err();
    assert!(matches!(&none.reason, Reason::Deadlock(it) if it.is_proven));
    let sentence =
        r#"the vehicles "back", "there" cannot get past each other at (9, 0, 0), by the node "m""#;
    assert_eq!(none.to_string(), sentence);
    let none = plan(&world, &swap("w", "s")).unwrap_err();
    assert_eq!((none.reason.code(), none.vehicle.as_deref()), ("blocked", Some("there")));
}

#[test]
fn limits_loads_and_links_decide_the_quickest_way() {
    let (mut ring, mut query) = (ring(), FleetQuery::new(vec![Trip::new("v", "a", "b")]));
    ring.edges[0].load_restriction = LoadRestriction::OnlyUnloaded;
    ring.edges[0].speed_limit = Some(1.0);
    let mut world = world(&ring);
    assert_near(plan(&world, &query).unwrap().cost, 9.0);
    query.trips[0].loaded = Some(true);
    assert_near(plan(&world, &query).unwrap().cost, 14.0);
    let mut lift = Link::new([0.0, 0.0, 3.0], "b");
    lift.cost = Some(6.0);
    world.put_link("lift", lift).unwrap();
    assert_near(plan(&world, &query).unwrap().cost, 6.0);
}

#[test]
fn a_block_holds_one_vehicle_and_outlasts_saving() {
    let mut apart =
        network(&[("a", 0.0, 0.0), ("b", 9.0, 0.0), ("c", 0.0, 6.0), ("d", 9.0, 6.0)], "a>b c>d");
    apart.blocks.push(Block::new(Vec::new(), vec![[1, 0], [2, 3]]));
    let saved = World::new(Map::from_bytes(&world(&apart).map().to_bytes()).unwrap());
    let query = FleetQuery::new(vec![Trip::new("1", "a", "b"), Trip::new("2", "c", "d")]);
    assert_near(plan(&saved, &query).unwrap().cost, 18.0);
}

#[test]
fn on_a_grid_it_heeds_obstacles_and_the_budget() {
    let mut world = World::new(Map::from_cells(&Cells::new(5, vec![false; 10])).unwrap());
    let (west, east) = ([0.5, 0.0, 0.5], [4.5, 0.0, 0.5]);
    let mut query = FleetQuery::new(vec![Trip::new("a", west, east), Trip::new("b", east, west)]);
    assert_eq!(plan(&world, &query).unwrap().cost, 10.0);
    query.filter.budget = Some(1);
    assert_eq!(plan(&world, &query).unwrap_err().reason.code(), "budget");
    query.filter.budget = None;
    world
        .put_obstacle(
            "shelf",
            Shape::Box { center: [2.5, 1.0, 1.5], size: [4.8, 2.0, 0.8], yaw: 0.0 },
        )
        .unwrap();
    assert_eq!(plan(&world, &query).unwrap_err().reason.code(), "deadlock");
    query.trips[1].to = [40.0, 0.0, 0.5].into();
    assert_eq!(plan(&world, &query).unwrap_err().reason.code(), "goal_off_map");
}

#[test]
fn bad_queries_are_refused_with_the_vehicle_at_fault() {
    type Spoil = fn(&mut FleetQuery);
    let faults: [(Spoil, &str); 4] = [
        (|it| it.trips[1].id = "there".into(), r#"two vehicles have the id "there""#),
        (|it| it.trips[1].speed = Some(0.0), r#""back" cannot be planned for: speed is 0"#),
        (|it| it.trips[0].to = "x".into(), r#""there" cannot be planned for: the goal is "x""#),
        (|it| it.effort = f64::NAN, "effort is NaN"),
    ];
    for (spoil, words) in faults {
        let mut query = swap("w", "e");
        spoil(&mut query);
        let error = Searcher::new().plan_fleet(&world(&tee()), &query).unwrap_err().to_string();
        assert!(error.contains(words), "{error}");
    }
    assert_eq!(plan(&world(&tee()), &FleetQuery::new(Vec::new())).unwrap().cost, 0.0);
}

#[test]
fn a_radius_in_millimetres_is_refused_on_a_large_plant() {
    let node = |at: u32| {
        SourceNode::new(at.to_string(), Some([f64::from(at % 60), 0.0, f64::from(at / 60)]))
    };
    let world =
        world(&Network::new((0..3600).map(node).collect(), vec![SourceEdge::new(0, 1, None)]));
    let (mut query, mut options) =
        (FleetQuery::new(vec![Trip::new("v", "0", "1")]), AgentOptions::default());
    (query.trips[0].radius, options.radius) = (Some(300.0), Some(300.0));
    let mut crowd = Crowd::new(&world, Default::default()).unwrap();
    let errors = [
        Searcher::new().plan_fleet(&world, &query).err(),
        crowd.put_agent(&world, "v", "0", options).err(),
    ];
    for error in errors.map(|error| error.unwrap().to_string()) {
        assert!(error.contains("covers up to 3600 nodes"), "{error}");
    }
}
