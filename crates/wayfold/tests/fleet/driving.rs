//! Crowds on a graph, and their orders.

use wayfold::{
    AgentState, CrowdOptions, LoadRestriction, Location, MotionEvent, OrderState, Quarry, Sphere,
    Task, TransportOrder,
};

use crate::{fleet, lane, network, places, ring, settle, tee, world};

#[test]
fn two_that_reach_a_one_way_crossing_together_take_turns() {
    let nodes =
        [("w", -6.0, 0.0), ("e", 6.0, 0.0), ("n", 0.0, -6.0), ("s", 0.0, 6.0), ("x", 0.0, 0.0)];
    for edges in ["w>x x>e n>x x>s", "w>e n>s"] {
        let world = world(&network(&nodes, edges));
        let mut crowd = fleet(&world, CrowdOptions::default(), "w>e n>s");
        settle(&mut crowd, &world);
        assert!(
            places(&crowd) == [[6.0, 0.0], [0.0, 6.0]] && crowd.time() < 11.0,
            "{}",
            crowd.time()
        );
    }
}

#[test]
fn one_that_has_arrived_makes_way_and_goes_back_with_no_second_arrival() {
    let world = world(&tee());
    let mut crowd = fleet(&world, CrowdOptions::default(), "m>m w");
    settle(&mut crowd, &world);
    crowd.set_task("1", Task::GoTo("e".into())).unwrap();
    assert_eq!(settle(&mut crowd, &world), [MotionEvent::Arrived]);
    assert_eq!(places(&crowd), [[9.0, 0.0], [18.0, 0.0]]);
}

#[test]
fn a_breakdown_is_driven_round_or_else_reported_until_it_is_over() {
    let mut world = world(&ring());
    let mut crowd = fleet(&world, CrowdOptions::default(), "a>b");
    crowd.put_agent(&world, "wreck", [6.0, 0.0, 0.0], Default::default()).unwrap();
    crowd.hold_agent("wreck", f64::INFINITY).unwrap();
    settle(&mut crowd, &world);
    assert!(places(&crowd) == [[9.0, 0.0], [6.0, 0.0]] && crowd.time() > 14.0);

    world.put_obstacle("spill", lane("c", "d")).unwrap();
    crowd.set_task("0", Task::GoTo("a".into())).unwrap();
    settle(&mut crowd, &world);
    assert!(crowd.agents()[0].reason().unwrap().to_string().contains(r#""0", "wreck""#));
    let report = crowd.fleet_report().unwrap();
    let lost = report.vehicles[0].waiting;
    assert!(
        lost > 0.0 && (report.lanes.iter().map(|it| it.waited).sum::<f64>() - lost).abs() < 1e-9
    );
    crowd.hold_agent("wreck", 0.0).unwrap();
    settle(&mut crowd, &world);
    assert_eq!((crowd.agents()[0].state(), places(&crowd)[0]), (AgentState::Arrived, [0.0, 0.0]));
}

#[test]
fn patrols_wanderers_and_chasers_keep_going_among_each_other() {
    let world = world(&ring());
    let mut crowd = fleet(&world, CrowdOptions::default(), "a c d");
    crowd.set_task("0", Task::patrol(vec!["b".into(), "d".into()], 1.0)).unwrap();
    crowd.set_task("1", Task::wander(Sphere { center: [0.0; 3], radius: 20.0 }, 0.5)).unwrap();
    crowd.set_task("2", Task::chase(Quarry::Agent("0".into()), 2.0)).unwrap();
    let mut stops = 0;
    for _ in 0..240 {
        crowd.step(&world, 0.5).unwrap();
        stops += crowd.agents()[0].events().len();
    }
    let report = crowd.fleet_report().unwrap();
    assert!(
        stops >= 5 && report.vehicles.iter().all(|it| it.distance > 50.0),
        "{stops} {report:?}"
    );

    ["0", "1"].iter().for_each(|id| crowd.set_task(id, Task::Idle).unwrap());
    settle(&mut crowd, &world);
    assert_eq!(crowd.agents()[2].state(), AgentState::Arrived);
}

#[test]
fn an_order_goes_to_the_nearest_and_its_load_keeps_to_the_lanes_for_loads() {
    let mut ring = ring();
    ring.edges[0].load_restriction = LoadRestriction::OnlyUnloaded;
    ring.locations.push(Location::new("Press", vec![2, 0]));
    ring.locations.push(Location::new("Dock", vec![0]));
    let world = world(&ring);
    let mut crowd = fleet(&world, CrowdOptions::default(), "d");
    let mut order = TransportOrder::new("Dock", "b");
    order.dwell = 2.0;
    crowd.put_order("o", order.clone()).unwrap();
    crowd.put_order("o", order).unwrap();
    assert!(crowd.put_order("o", TransportOrder::new("a", "c")).is_err());
    crowd.step(&world, 1.0).unwrap();
    let eta = crowd.fleet_report().unwrap().orders[0].eta.unwrap();
    assert_eq!(
        settle(&mut crowd, &world),
        [MotionEvent::PickedUp("o".into()), MotionEvent::Delivered("o".into())]
    );
    let done = crowd.fleet_report().unwrap().orders.remove(0);
    // It drives 6 m empty and 21 m loaded, and stays 2 s at each end.
    assert!(
        (22.0..24.0).contains(&done.delivered.unwrap())
            && (eta - done.delivered.unwrap()).abs() < 1.5,
        "{eta} {done:?}"
    );

    let mut crowd = fleet(&world, CrowdOptions::default(), "a b");
    crowd.put_order("near", TransportOrder::new([9.0, 0.0, 2.0], "Press")).unwrap();
    settle(&mut crowd, &world);
    let done = crowd.fleet_report().unwrap().orders.remove(0);
    assert!(done.vehicle.as_deref() == Some("1") && done.delivered.unwrap() < 6.0, "{done:?}");
}

#[test]
fn orders_share_a_dead_end_wait_while_it_is_shut_and_move_to_a_new_map() {
    let mut old = world(&tee());
    old.put_obstacle("door", lane("m", "s")).unwrap();
    let mut crowd = fleet(&old, CrowdOptions::default(), "w e");
    for (id, pickup) in [("1", "w"), ("2", "e"), ("3", "w")] {
        crowd.put_order(id, TransportOrder::new(pickup, "s")).unwrap();
    }
    let states = |crowd: &wayfold::Crowd| {
        Vec::from_iter(crowd.fleet_report().unwrap().orders.iter().map(|it| it.state))
    };
    settle(&mut crowd, &old);
    assert_eq!(states(&crowd), [OrderState::Unreachable; 3]);
    old.remove_obstacle("door").unwrap();
    crowd.step(&old, 3.0).unwrap();
    let error = crowd.check_world(&world(&ring())).unwrap_err().to_string();
    assert!(error.contains(r#"the order "1" cannot use the new map"#), "{error}");
    settle(&mut crowd, &world(&tee()));
    assert_eq!(states(&crowd), [OrderState::Delivered; 3]);
}

#[test]
fn one_with_nothing_to_do_parks_off_the_lanes_that_orders_use() {
    let world = world(&tee());
    let mut crowd = fleet(&world, CrowdOptions::default(), "w");
    crowd.put_order("out", TransportOrder::new("w", "e")).unwrap();
    crowd.put_order("back", TransportOrder::new("e", "w")).unwrap();
    assert_eq!(settle(&mut crowd, &world).len(), 4);
    crowd.step(&world, 30.0).unwrap();
    let [x, z] = places(&crowd)[0];
    assert!(x == 9.0 && z >= 0.6, "{x}, {z}");
}
