//! What one agent does: its tasks, and how it takes edits.

use wayfold::{
    AgentOptions, AgentState, Crowd, CrowdOptions, Link, Map, MeshOptions, MotionEvent, Quarry,
    Reason, Sphere, Task, Triangles, World,
};

use crate::support::{DT, Yard, cart, crowd, distance, position, roads, run, run_to_arrival};

fn state(crowd: &Crowd) -> AgentState {
    crowd.agents()[0].state()
}

fn events(crowd: &mut Crowd, world: &World, seconds: f64) -> Vec<MotionEvent> {
    let step = |_| {
        run(crowd, world, DT);
        crowd.agents()[0].events().to_vec()
    };
    (0..(seconds / DT) as u32).flat_map(step).collect()
}

#[test]
fn it_stops_short_of_a_shut_door_says_why_and_resumes_when_that_opens() {
    for mut world in Yard::open(12, 2).both() {
        let mut crowd = crowd(&world, &[[[1.0, 0.0, 1.0], [11.0, 0.0, 1.0]]]);
        run(&mut crowd, &world, 1.0);
        assert_eq!(state(&crowd), AgentState::Moving);
        world.put_obstacle("door", cart([6.5, 1.0], [0.5, 1.0])).unwrap();
        run(&mut crowd, &world, 5.0);
        assert_eq!(state(&crowd), AgentState::Blocked);
        assert!(
            matches!(crowd.agents()[0].reason(), Some(Reason::Blocked(it)) if it.obstacles == ["door"])
        );
        assert!((5.0..5.7).contains(&position(&crowd, 0)[0]));
        world.remove_obstacle("door").unwrap();
        run(&mut crowd, &world, DT);
        assert_eq!((state(&crowd), crowd.agents()[0].reason()), (AgentState::Moving, None));
        assert_eq!(events(&mut crowd, &world, 5.0), [MotionEvent::Arrived]);
    }
}

#[test]
fn it_replans_twice_a_second_at_most() {
    let mut world = Yard::open(60, 20).navmesh();
    let mut crowd = crowd(&world, &[[[1.0, 0.0, 10.0], [59.0, 0.0, 10.0]]]);
    let (mut last, mut routes) = (Vec::new(), 0);
    for step in 0..150 {
        // A wall that grows cuts every new route at once.
        world
            .put_obstacle("wall", cart([40.0, 10.0], [0.5, 1.0 + f64::from(step) / 50.0]))
            .unwrap();
        run(&mut crowd, &world, DT);
        let corners = crowd.agents()[0].route().split_off(1);
        routes += usize::from(std::mem::replace(&mut last, corners) != last);
    }
    assert!((9..=11).contains(&routes), "{routes}");
}

#[test]
fn routes_wait_their_turn_within_the_work_budget() {
    let world = Yard::open(30, 30).grid();
    let mut options = CrowdOptions::default();
    options.work_budget = 100;
    let mut crowd = Crowd::new(&world, options).unwrap();
    for at in 0..20 {
        crowd
            .put_agent(
                &world,
                &at.to_string(),
                [1.0, 0.0, f64::from(at + 1)],
                AgentOptions::default(),
            )
            .unwrap();
        crowd.set_task(&at.to_string(), Task::GoTo([28.0, 0.0, f64::from(at + 1)].into())).unwrap();
    }
    run(&mut crowd, &world, DT);
    assert!(crowd.agents().iter().filter(|it| it.state() == AgentState::Waiting).count() >= 18);
    run_to_arrival(&mut crowd, &world, 25.0);
}

#[test]
fn it_steps_out_of_an_obstacle_but_not_through_a_wall() {
    let mut yard = Yard::open(12, 6);
    (0..6).for_each(|row| yard.blocked[row * 12 + 4] = true);
    for mut world in yard.both() {
        let mut crowd = crowd(&world, &[[[5.4, 0.0, 3.0]; 2]]);
        world.put_obstacle("crate", cart([7.0, 3.0], [2.0, 3.0])).unwrap();
        run(&mut crowd, &world, DT);
        assert!((8.99..9.5).contains(&position(&crowd, 0)[0]), "{:?}", position(&crowd, 0));
    }
}

#[test]
fn a_patrol_goes_round_and_round() {
    let world = Yard::open(9, 9).navmesh();
    let mut crowd = crowd(&world, &[[[1.0, 0.0, 1.0]; 2]]);
    let stops = [[4.0, 0.0, 1.0], [4.0, 0.0, 4.0], [1.0, 0.0, 1.0]].map(Into::into).to_vec();
    crowd.set_task("0", Task::patrol(stops, 0.5)).unwrap();
    assert_eq!(events(&mut crowd, &world, 13.5), [0, 1, 2, 0, 1].map(MotionEvent::Stop));
}

#[test]
fn a_chaser_catches_up_stops_beside_its_quarry_and_sets_off_again() {
    for world in
        Yard::drawn(&["............", ".....#......", ".....#......", ".....#......"]).both()
    {
        let mut crowd = crowd(&world, &[[[1.0, 0.0, 3.0]; 2], [[7.0, 0.0, 3.0], [11.0, 0.0, 3.0]]]);
        crowd.set_task("0", Task::chase(Quarry::Agent("1".into()), 1.0)).unwrap();
        for goal in [[1.0, 0.0, 1.0], [11.0, 0.0, 1.0]] {
            run(&mut crowd, &world, 20.0);
            assert_eq!(state(&crowd), AgentState::Arrived);
            assert!(distance(position(&crowd, 0), position(&crowd, 1)) <= 1.1);
            crowd.set_task("1", Task::GoTo(goal.into())).unwrap();
        }
        crowd.remove_agent("1").unwrap();
        assert_eq!(events(&mut crowd, &world, 1.0), [MotionEvent::QuarryLost]);
        assert_eq!(state(&crowd), AgentState::Idle);
    }
}

#[test]
fn a_patrol_leaves_out_a_stop_for_as_long_as_that_is_covered() {
    for mut world in Yard::open(14, 14).both() {
        let stops = [[1.5, 0.0, 1.5], [10.5, 0.0, 10.5], [1.5, 0.0, 6.5]];
        let mut crowd = crowd(&world, &[[[3.5, 0.0, 1.5]; 2]]);
        crowd.set_task("0", Task::patrol(stops.map(Into::into).into(), 0.0)).unwrap();
        assert_eq!(events(&mut crowd, &world, 2.0), [MotionEvent::Stop(0)]);
        world.put_obstacle("crate", cart([10.5, 10.5], [2.4, 2.4])).unwrap();
        assert_eq!(events(&mut crowd, &world, 15.0)[..3], [2, 0, 2].map(MotionEvent::Stop));
        world.remove_obstacle("crate").unwrap();
        assert!(events(&mut crowd, &world, 25.0).contains(&MotionEvent::Stop(1)));
    }
}

#[test]
fn a_wanderer_roams_its_sphere() {
    let world = Yard::drawn(&["........#..."; 12]).grid();
    let within = Sphere { center: [6.0, 0.0, 6.0], radius: 4.0 };
    let mut crowd = crowd(&world, &[[within.center; 2]]);
    crowd.set_task("0", Task::wander(within, 0.2)).unwrap();
    let mut visited = std::collections::BTreeSet::new();
    for _ in 0..600 {
        run(&mut crowd, &world, 0.2);
        let at = position(&crowd, 0);
        assert!(distance(at, within.center) <= 4.0 && at[0] < 8.0);
        visited.insert(at.map(|it| it as i32));
    }
    assert!(visited.len() > 25, "{}", visited.len());
}

#[test]
fn agents_take_a_lift_in_turn_and_do_not_mind_the_other_storey() {
    let corners = |y: f64| [[0.0, y, 0.0], [0.0, y, 4.0], [9.0, y, 4.0], [9.0, y, 0.0]];
    let floors = Triangles::new(
        [corners(0.0), corners(3.0)].concat(),
        vec![[0, 1, 2], [0, 2, 3], [4, 5, 6], [4, 6, 7]],
    );
    let mut world = World::new(Map::from_triangles(&floors, &MeshOptions::default()).unwrap());
    let mut apart =
        crowd(&world, &[[[1.0, 0.0, 2.0], [8.0, 0.0, 2.0]], [[8.0, 3.0, 2.0], [1.0, 3.0, 2.0]]]);
    run(&mut apart, &world, 2.5);
    assert_eq!([0, 1].map(|at| position(&apart, at)[2]), [2.0; 2]);

    world.put_link("lift", Link::new([8.0, 0.0, 2.0], [8.0, 3.0, 2.0])).unwrap();
    let trips: Vec<_> =
        (1..4).map(|z| [[1.0, 0.0, f64::from(z)], [1.0, 3.0, f64::from(z)]]).collect();
    let mut crowd = crowd(&world, &trips);
    let seen = events(&mut crowd, &world, 25.0);
    assert_eq!(
        seen,
        [
            MotionEvent::LinkEntered("lift".into()),
            MotionEvent::LinkLeft("lift".into()),
            MotionEvent::Arrived
        ]
    );
    assert!((0..3).all(|at| position(&crowd, at) == trips[at][1]));
}

#[test]
fn bad_input_is_refused_by_name() {
    let world = Yard::open(4, 4).navmesh();
    let mut crowd = crowd(&world, &[[[1.0, 0.0, 1.0]; 2]]);
    let mut hasty = AgentOptions::default();
    hasty.pace.speed = f64::NAN;
    let refusals = [
        (crowd.put_agent(&world, "far", [9.0, 0.0, 9.0], AgentOptions::default()), "off the map"),
        (crowd.put_agent(&world, "hasty", [1.0, 0.0, 1.0], hasty), "speed"),
        (crowd.set_task("nobody", Task::Idle), "no agent \"nobody\""),
        (crowd.set_task("0", Task::GoTo("dock".into())), "no named nodes"),
        (crowd.set_task("0", Task::patrol(Vec::new(), 0.0)), "needs a stop"),
        (crowd.set_task("0", Task::chase(Quarry::Agent("0".into()), 1.0)), "itself"),
        (crowd.step(&world, -1.0), "time step"),
    ];
    for (outcome, words) in refusals {
        assert!(outcome.as_ref().unwrap_err().to_string().contains(words), "{outcome:?}");
    }
    assert_eq!(crowd.agents().len(), 1);
}

#[test]
fn the_same_goal_in_every_frame_is_no_hindrance() {
    let world = Yard::open(12, 12).navmesh();
    let mut options = CrowdOptions::default();
    options.work_budget = 1;
    let mut crowd = Crowd::new(&world, options).unwrap();
    let rows = [("a", 2.0), ("b", 6.0), ("c", 10.0)];
    for (id, z) in rows {
        crowd.put_agent(&world, id, [1.0, 0.0, z], AgentOptions::default()).unwrap();
    }
    for _ in 0..120 {
        for (id, z) in rows {
            crowd.set_task(id, Task::GoTo([11.0, 0.0, z].into())).unwrap();
        }
        run(&mut crowd, &world, DT);
    }
    assert!((0..3).all(|at| position(&crowd, at)[0] > 4.0));
}

#[test]
fn it_keeps_the_heading_that_it_is_put_with() {
    let world = Yard::open(4, 4).navmesh();
    let mut crowd = crowd(&world, &[]);
    let mut put = |heading| {
        let mut options = AgentOptions::default();
        options.heading = heading;
        crowd.put_agent(&world, "a", [1.0, 0.0, 1.0], options)?;
        crowd.step(&world, 1.0).map(|()| crowd.agents()[0].pose().heading)
    };
    assert_eq!(put(Some([0.0, 5.0, -2.0])).unwrap(), [0.0, 0.0, -1.0]);
    assert_eq!(put(None).unwrap(), [0.0, 0.0, -1.0]);
    assert!(put(Some([0.0, 1.0, 0.0])).unwrap_err().to_string().contains("upright"));
    assert!(put(Some([f64::NAN, 0.0, 1.0])).unwrap_err().to_string().contains("NaN"));
}

#[test]
fn it_walks_on_when_the_map_becomes_one_of_another_kind() {
    let [first, second] = Yard::open(12, 2).both();
    for [old, new] in [[&first, &second], [&second, &first]] {
        let mut crowd = crowd(old, &[[[1.0, 0.0, 1.0], [11.0, 0.0, 1.0]]]);
        run(&mut crowd, old, 1.0);
        run_to_arrival(&mut crowd, new, 10.0);
        assert!(distance(position(&crowd, 0), [11.0, 0.0, 1.0]) < 0.75);
    }
}

#[test]
fn a_map_without_its_goal_is_refused_before_anything_moves() {
    let old = roads(&[("a", 0.0, 0.0), ("b", 9.0, 0.0)], "a>b");
    let new = roads(&[("a", 0.0, 0.0), ("c", 9.0, 0.0)], "a>c");
    let mut crowd = crowd(&old, &[]);
    crowd.put_agent(&old, "truck", "a", AgentOptions::default()).unwrap();
    crowd.set_task("truck", Task::GoTo("b".into())).unwrap();
    let error = crowd.step(&new, 1.0).unwrap_err().to_string();
    assert!(error.contains(r#"the agent "truck" cannot use the new map"#), "{error}");
    assert_eq!(crowd.check_world(&new).unwrap_err().to_string(), error);
    run_to_arrival(&mut crowd, &old, 10.0);
}

#[test]
fn an_idle_walker_stays_put_when_one_before_it_is_removed() {
    let world = Yard::open(10, 3).navmesh();
    let mut crowd = crowd(&world, &[]);
    crowd.put_agent(&world, "a", [1.0, 0.0, 1.0], AgentOptions::default()).unwrap();
    crowd.put_agent(&world, "b", [8.0, 0.0, 2.0], AgentOptions::default()).unwrap();
    crowd.remove_agent("a").unwrap();
    run(&mut crowd, &world, 1.0);
    assert_eq!(position(&crowd, 0), [8.0, 0.0, 2.0]);
}
