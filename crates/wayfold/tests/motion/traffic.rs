//! Vehicles on a graph.

use wayfold::{AgentState, Reason, Shape};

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
    assert!((distance(position(&crowd, 0), position(&crowd, 1)) - 0.85).abs() < 0.06);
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
    run_to_arrival(&mut crowd, &world, 10.0);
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
