//! Vehicles on a graph.

use wayfold::{
    AgentOptions, AgentState, LoadRestriction, Map, Network, Point, Reason, Shape, SourceEdge,
    SourceNode, Task, World,
};

use crate::support::{DT, cart, crowd, distance, position, roads, run, run_to_arrival};

#[test]
fn a_fast_vehicle_queues_behind_a_slow_one() {
    let world = roads(&[("a", 0.0, 0.0), ("b", 10.0, 0.0), ("c", 10.0, 10.0)], "a>b b>c");
    let mut crowd =
        crowd(&world, &[[[3.0, 0.0, 0.0], [10.0, 0.0, 10.0]], [[0.0; 3], [10.0, 0.0, 9.0]]]);
    let mut fast = crowd.agents()[1].options().pace;
    fast.speed = 5.0;
    crowd.set_pace("1", fast).unwrap();
    run(&mut crowd, &world, 3.0);
    // Stops are 0.9 m apart. Each vehicle holds the piece between two, and one piece stays free.
    assert!((0.85..2.8).contains(&distance(position(&crowd, 0), position(&crowd, 1))));
    run_to_arrival(&mut crowd, &world, 12.0);
}

#[test]
fn vehicles_take_turns_at_crossings_and_merges() {
    for side in [10.0, 5.0, 2.5] {
        let nodes = [
            ("a", 0.0, 0.0),
            ("b", 10.0 - (100.0_f64 - side * side).sqrt(), side),
            ("m", 10.0, 0.0),
            ("c", 30.0, 0.0),
            ("d", 10.0, -20.0),
        ];
        let world = roads(&nodes, "a>m b>m m>c m>d");
        let along = |from: (&str, f64, f64), share: f64| {
            [from.1 + (10.0 - from.1) * share, 0.0, from.2 * (1.0 - share)]
        };
        let trips: Vec<_> = (0..8)
            .map(|at| {
                let back = f64::from(at);
                let goal = if at % 3 == 0 {
                    [10.0, 0.0, back - 20.0]
                } else {
                    [30.0 - back * 2.0, 0.0, 0.0]
                };
                [along(nodes[at as usize % 2], 0.4 - 0.1 * f64::from(at / 2)), goal]
            })
            .collect();
        let mut crowd = crowd(&world, &trips);
        run_to_arrival(&mut crowd, &world, 40.0);
    }
}

#[test]
fn head_on_in_one_lane_is_a_deadlock_until_one_leaves() {
    let world = roads(&[("a", 0.0, 0.0), ("b", 10.0, 0.0)], "a=b");
    let mut crowd = crowd(&world, &[[[0.0; 3], [10.0, 0.0, 0.0]], [[10.0, 0.0, 0.0], [0.0; 3]]]);
    run(&mut crowd, &world, 5.0);
    for agent in crowd.agents() {
        assert_eq!(agent.state(), AgentState::Blocked);
        assert!(matches!(agent.reason(), Some(Reason::Deadlock(it)) if it.agents == ["0", "1"]));
    }
    crowd.remove_agent("1").unwrap();
    run_to_arrival(&mut crowd, &world, 12.0);
}

#[test]
fn a_vehicle_turns_back_from_a_cart_and_drives_out_of_a_lane_that_closes_under_it() {
    let nodes = [("a", 0.0, 0.0), ("b", 10.0, 0.0), ("c", 10.0, 5.0), ("d", 0.0, 5.0)];
    let mut world = roads(&nodes, "a=b b=c c=d d=a");
    let mut crowd = crowd(&world, &[[[0.0; 3], [10.0, 0.0, 0.0]]]);
    run(&mut crowd, &world, 2.0);
    world.put_obstacle("cart", cart([6.0, 0.0], [0.5, 0.5])).unwrap();
    while position(&crowd, 0)[2] < 5.0 || position(&crowd, 0)[0] < 2.0 {
        run(&mut crowd, &world, DT);
        assert!(position(&crowd, 0)[0] < 5.5 && crowd.time() < 15.0);
    }
    world
        .put_obstacle("spill", Shape::Edge { from: "c".into(), to: "d".into(), one_way: false })
        .unwrap();
    run_to_arrival(&mut crowd, &world, 20.0);
}

fn plant(places: &[Point], edges: Vec<SourceEdge>) -> World {
    let nodes =
        places.iter().enumerate().map(|(id, &at)| SourceNode::new(id.to_string(), Some(at)));
    World::new(Map::from_network(&Network::new(nodes.collect(), edges)).unwrap())
}

#[test]
fn a_vehicle_keeps_to_a_curve_and_stops_for_what_is_on_it() {
    let mut arc = SourceEdge::new(0, 1, None);
    let angles = (1..60).map(|step| libm::sincos(f64::from(step) * std::f64::consts::PI / 60.0));
    arc.bends = angles.map(|(sin, cos)| [-5.0 * cos, 0.0, 5.0 * sin]).collect();
    let ends = [[-5.0, 0.0, 0.0], [5.0, 0.0, 0.0]];
    let mut world = plant(&ends, vec![arc]);
    let mut crowd = crowd(&world, &[ends]);
    run(&mut crowd, &world, 1.0);
    world.put_obstacle("chord", cart([0.0, 0.0], [1.0, 1.0])).unwrap();
    world.put_obstacle("cart", cart([0.0, 5.0], [0.5, 0.5])).unwrap();
    for _ in 0..20 {
        run(&mut crowd, &world, 0.5);
        assert!((distance(position(&crowd, 0), [0.0; 3]) - 5.0).abs() < 0.01);
    }
    assert!((-1.0..-0.8).contains(&position(&crowd, 0)[0]), "{:?}", position(&crowd, 0));
    world.remove_obstacle("cart").unwrap();
    run_to_arrival(&mut crowd, &world, 20.0);
}

#[test]
fn a_vehicle_keeps_to_the_lanes_for_its_load() {
    let mut edges = Vec::from([[0, 1], [0, 2], [2, 1]].map(|[a, b]| SourceEdge::new(a, b, None)));
    edges[0].load_restriction = LoadRestriction::OnlyUnloaded;
    let world = plant(&[[0.0; 3], [10.0, 0.0, 0.0], [5.0, 0.0, 5.0]], edges);
    for loaded in [false, true] {
        let (mut crowd, mut options) = (crowd(&world, &[]), AgentOptions::default());
        options.filter.loaded = loaded;
        crowd.put_agent(&world, "0", "0", options).unwrap();
        crowd.set_task("0", Task::GoTo("1".into())).unwrap();
        run(&mut crowd, &world, 3.0);
        assert_eq!(position(&crowd, 0)[2] > 1.0, loaded);
        run_to_arrival(&mut crowd, &world, 10.0);
    }
}

#[test]
fn vehicles_on_other_levels_are_not_in_the_way() {
    // A steep climb to the next level passes over a vehicle that is parked below.
    let places = [[0.0; 3], [4.0, 10.0, 0.0], [1.6, 0.0, 0.0]];
    let world = plant(&places, vec![SourceEdge::new(0, 1, None)]);
    let mut crowd = crowd(&world, &[[places[0], places[1]], [places[2]; 2]]);
    run(&mut crowd, &world, 2.0);
    assert!(distance(position(&crowd, 0), places[0]) > 2.8, "{:?}", position(&crowd, 0));
    run_to_arrival(&mut crowd, &world, 10.0);
}
