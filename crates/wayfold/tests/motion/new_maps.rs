//! Agents whose map is replaced under them.

use wayfold::{AgentOptions, AgentState, Crowd, Link, MotionEvent, Point, Task, World};

use crate::support::{DT, Yard, crowd, distance, map, position, roads, run, run_to_arrival};

fn standing(world: &World, place: Point) -> Crowd {
    let mut crowd = crowd(world, &[]);
    crowd.put_agent(world, "a", place, AgentOptions::default()).unwrap();
    crowd
}

fn square([x, z]: [f64; 2], [across, along]: [f64; 2], height: f64) -> [[Point; 3]; 2] {
    let [a, b, c, d] = [[x, z], [x, z + along], [x + across, z + along], [x + across, z]]
        .map(|[x, z]| [x, height, z]);
    [[a, b, c], [a, c, d]]
}

fn reason(crowd: &Crowd) -> Option<&'static str> {
    crowd.agents()[0].reason().map(|it| it.code())
}

#[test]
fn it_steps_out_of_a_thick_new_wall_on_its_own_side_of_an_old_one() {
    let old = Yard::drawn(&["...........#.."; 3]);
    let new = Yard::drawn(&["....########.."; 3]);
    for (old, new) in old.both().into_iter().zip(new.both()) {
        let mut crowd = standing(&old, [10.5, 0.0, 1.5]);
        crowd.check_world(&new).unwrap();
        run(&mut crowd, &new, DT);
        let [x, ..] = position(&crowd, 0);
        assert!((3.5..=4.0).contains(&x), "{x}");
        assert_eq!((crowd.agents()[0].state(), reason(&crowd)), (AgentState::Idle, None));
        crowd.set_task("a", Task::GoTo([0.5, 0.0, 1.5].into())).unwrap();
        run_to_arrival(&mut crowd, &new, 10.0);
    }
}

#[test]
fn it_steps_off_a_new_crate_and_stays_on_a_floor_that_is_raised() {
    let old = World::new(map(square([0.0; 2], [10.0; 2], 0.0)));
    let with_platform = |height| {
        let parts = [square([0.0; 2], [4.0, 10.0], 0.0), square([4.0, 0.0], [6.0, 10.0], height)];
        World::new(map(parts.into_iter().flatten()))
    };
    let lifted = World::new(map(square([0.0; 2], [10.0; 2], 0.9)));
    let cases = [
        (with_platform(0.9), [4.0, 0.0, 5.0]),
        (with_platform(0.3), [7.0, 0.3, 5.0]),
        (lifted, [7.0, 0.9, 5.0]),
    ];
    for (new, expected) in cases {
        let mut crowd = standing(&old, [7.0, 0.0, 5.0]);
        run(&mut crowd, &new, DT);
        let found = position(&crowd, 0);
        assert!(distance(found, expected) < 0.01, "{found:?} is not {expected:?}");
    }
}

#[test]
fn with_no_place_on_the_new_map_it_says_so_and_goes_on_when_there_is_one() {
    let lane = |z| roads(&[("a", 0.5, z), ("b", 9.5, z)], "a=b");
    let far = World::new(map(square([50.0; 2], [10.0; 2], 0.0)));
    for (old, new) in [(Yard::open(10, 3).navmesh(), far), (lane(1.5), lane(20.0))] {
        let mut crowd = crowd(&old, &[[[0.5, 0.0, 1.5], [9.5, 0.0, 1.5]]]);
        run(&mut crowd, &old, 1.0);
        let error = crowd.check_world(&new).unwrap_err().to_string();
        assert!(error.contains(r#"agent "0""#) && error.contains("off the map"), "{error}");
        run(&mut crowd, &new, 1.0);
        let state = crowd.agents()[0].state();
        assert_eq!((state, reason(&crowd)), (AgentState::Blocked, Some("start_off_map")));
        run_to_arrival(&mut crowd, &old, 15.0);
    }
}

#[test]
fn a_vehicle_follows_a_lane_that_has_shifted() {
    let lane = |z| roads(&[("a", 0.5, z), ("b", 9.5, z)], "a=b");
    let mut crowd = crowd(&lane(1.5), &[[[0.5, 0.0, 1.5], [9.5, 0.0, 1.5]]]);
    run(&mut crowd, &lane(1.5), 1.0);
    assert_eq!(run_to_arrival(&mut crowd, &lane(2.0), 15.0), [[9.5, 0.0, 2.0]]);
}

#[test]
fn it_crosses_the_link_that_it_is_on() {
    let worlds = [0.0, 0.1].map(|rise| {
        let floors = [square([0.0; 2], [10.0; 2], 0.0), square([0.0; 2], [10.0; 2], 9.0 + rise)];
        let mut world = World::new(map(floors.into_iter().flatten()));
        world.put_link("lift", Link::new([1.0, 0.0, 1.0], [1.0, 9.0, 1.0])).unwrap();
        world
    });
    let mut crowd = crowd(&worlds[0], &[[[1.0, 0.0, 2.0], [8.0, 9.0, 8.0]]]);
    run(&mut crowd, &worlds[0], 4.0);
    crowd.check_world(&worlds[1]).unwrap();
    while !crowd.agents()[0].events().contains(&MotionEvent::LinkLeft("lift".into())) {
        assert_eq!(crowd.agents()[0].state(), AgentState::OnLink);
        run(&mut crowd, &worlds[1], DT);
    }
    assert!(distance(run_to_arrival(&mut crowd, &worlds[1], 20.0)[0], [8.0, 9.1, 8.0]) < 1e-9);
}

#[test]
fn walkers_become_vehicles_on_a_graph_and_walkers_again_off_it() {
    let (yard, lane) =
        (Yard::open(10, 3).navmesh(), roads(&[("a", 0.5, 1.5), ("b", 9.5, 1.5)], "a=b"));
    let [west, east] = [[0.5, 0.0, 1.5], [9.5, 0.0, 1.5]];
    let mut crowd = crowd(&yard, &[[west, east], [east, west]]);
    run(&mut crowd, &yard, 0.5);
    run(&mut crowd, &lane, 4.0);
    assert_eq!(reason(&crowd), Some("deadlock"));
    assert_eq!(run_to_arrival(&mut crowd, &yard, 15.0), [east, west]);
}
