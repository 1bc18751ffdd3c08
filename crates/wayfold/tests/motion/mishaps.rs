//! Agents in awkward spots: links that go, obstacles that shake or pin them, and quarries out of reach.

use wayfold::{
    AgentOptions, AgentState, Crowd, Link, MotionEvent, Point, Quarry, Shape, Task, World,
};

use crate::support::{DT, Yard, cart, crowd, distance, position, roads, run, run_to_arrival};

const ACROSS: [Point; 2] = [[1.5, 0.0, 1.5], [18.5, 0.0, 1.5]];

fn line() -> World {
    roads(&[("a", 1.5, 1.5), ("b", 5.5, 1.5), ("c", 15.5, 1.5), ("d", 18.5, 1.5)], "a=b b=c c=d")
}

fn put_idle(crowd: &mut Crowd, world: &World, id: &str, place: Point) {
    crowd.put_agent(world, id, place, AgentOptions::default()).unwrap();
}

fn states(crowd: &Crowd) -> Vec<AgentState> {
    crowd.agents().iter().map(|agent| agent.state()).collect()
}

#[test]
fn a_link_that_has_gone_is_not_taken_where_one_could_walk_as_well() {
    for mut world in Yard::open(20, 3).both().into_iter().chain([line()]) {
        let mut link = Link::new([5.5, 0.0, 1.5], [15.5, 0.0, 1.5]);
        link.cost = Some(0.0);
        world.put_link("jump", link).unwrap();
        let mut crowd = crowd(&world, &[ACROSS]);
        run(&mut crowd, &world, 1.0);
        world.remove_link("jump").unwrap();
        run(&mut crowd, &world, 4.0);
        assert!(distance(position(&crowd, 0), ACROSS[0]) < 8.0);
        run_to_arrival(&mut crowd, &world, 20.0);
    }
}

#[test]
fn it_does_not_step_out_of_one_obstacle_through_another() {
    for mut world in Yard::open(20, 20).both() {
        world.put_obstacle("wall", cart([11.5, 10.0], [0.1, 15.0])).unwrap();
        let mut crowd = crowd(&world, &[]);
        put_idle(&mut crowd, &world, "a", [10.5, 0.0, 10.5]);
        world.put_obstacle("crate", cart([8.4, 10.5], [3.0, 3.0])).unwrap();
        run(&mut crowd, &world, 0.1);
        let [x, _, z] = position(&crowd, 0);
        assert!(x < 11.5 && (z - 10.5).abs() >= 2.9, "{x}, {z}");
    }
}

#[test]
fn agents_behind_a_shut_door_come_to_rest_and_go_on_when_it_opens() {
    for mut world in Yard::open(20, 10).both() {
        let starts = [[1.5, 0.0, 5.0], [0.5, 0.0, 5.7], [2.5, 0.0, 5.1]];
        let mut crowd = crowd(&world, &starts.map(|start| [start, [18.5, 0.0, 5.5]]));
        run(&mut crowd, &world, 0.5);
        world.put_obstacle("door", cart([10.5, 5.0], [0.4, 9.0])).unwrap();
        run(&mut crowd, &world, 25.0);
        for _ in 0..10 {
            run(&mut crowd, &world, 0.3);
            assert_eq!(states(&crowd), [AgentState::Blocked; 3]);
        }
        world.remove_obstacle("door").unwrap();
        run_to_arrival(&mut crowd, &world, 50.0);
    }
}

#[test]
fn a_barrier_that_shakes_blocks_it_or_is_passed_like_one_at_rest() {
    for (half_length, outcome) in [(15.0, AgentState::Blocked), (4.6, AgentState::Arrived)] {
        let mut world = Yard::open(20, 5).navmesh();
        let mut crowd = crowd(&world, &[ACROSS]);
        run(&mut crowd, &world, 0.1);
        for tick in 0..750 {
            let shake = 0.01 * f64::from(tick % 2);
            world.put_obstacle("barrier", cart([5.0, shake], [0.5, half_length])).unwrap();
            run(&mut crowd, &world, DT);
        }
        assert_eq!(states(&crowd), [outcome]);
    }
}

#[test]
fn a_chaser_arrives_under_a_point_in_the_air_or_beside_one_in_a_wall() {
    for world in Yard::open(20, 3).both() {
        for point in [[10.5, 1.1, 1.5], [10.5, 0.0, -0.6]] {
            let mut crowd = crowd(&world, &[ACROSS]);
            crowd.set_task("0", Task::chase(Quarry::Point(point), 0.0)).unwrap();
            run_to_arrival(&mut crowd, &world, 10.0);
            run(&mut crowd, &world, 2.0);
            assert_eq!(states(&crowd), [AgentState::Arrived]);
        }
    }
}

#[test]
fn a_chaser_walks_round_a_wall_that_its_quarry_has_got_behind() {
    for world in Yard::drawn(&[".#.", ".#.", ".#.", ".#.", ".#.", ".#.", "..."]).both() {
        let mut crowd = crowd(&world, &[]);
        put_idle(&mut crowd, &world, "dog", [0.5, 0.0, 0.5]);
        put_idle(&mut crowd, &world, "cat", [0.5, 0.0, 2.5]);
        crowd.set_task("dog", Task::chase(Quarry::Agent("cat".into()), 2.2)).unwrap();
        run(&mut crowd, &world, 1.0);
        assert_eq!(states(&crowd)[0], AgentState::Arrived);
        put_idle(&mut crowd, &world, "cat", [2.5, 0.0, 0.5]);
        run(&mut crowd, &world, 15.0);
        assert!(states(&crowd)[0] == AgentState::Arrived && position(&crowd, 0)[0] >= 2.0);
    }
}

#[test]
fn a_vehicle_may_leave_one_arm_of_an_obstacle_but_not_enter_the_other() {
    for (goal, state) in [(8.0, AgentState::Arrived), (18.5, AgentState::Blocked)] {
        let mut world = line();
        let mut crowd = crowd(&world, &[[ACROSS[0], [goal, 0.0, 1.5]]]);
        let arms = [[1, 0], [2, 0], [2, 4], [10, 4], [10, 0], [11, 0], [11, 5], [1, 5]];
        let points = arms.map(|point| point.map(f64::from)).to_vec();
        world.put_obstacle("fence", Shape::Polygon { points, bottom: 0.0, top: 2.0 }).unwrap();
        run(&mut crowd, &world, 20.0);
        assert_eq!(states(&crowd), [state]);
        assert!(position(&crowd, 0)[0] < 10.0);
    }
}

#[test]
fn a_vehicle_does_not_take_a_link_whose_exit_cannot_be_cleared() {
    let nodes = [("a", 0.0, 0.0), ("b", 3.0, 0.0), ("c", 3.0, 5.0), ("d", 9.0, 5.0)];
    let mut world = roads(&nodes, "a=b c=d");
    world.put_link("lift", Link::new("b", "c")).unwrap();
    let mut crowd = crowd(&world, &[[[0.0; 3], [9.0, 0.0, 5.0]]]);
    put_idle(&mut crowd, &world, "parked", [3.0, 0.0, 5.0]);
    run(&mut crowd, &world, 10.0);
    assert_eq!((states(&crowd)[0], position(&crowd, 0)[2]), (AgentState::Blocked, 0.0));
    crowd.remove_agent("parked").unwrap();
    run_to_arrival(&mut crowd, &world, 25.0);
}

#[test]
fn one_who_stands_in_a_lift_does_not_keep_others_from_it() {
    let mut world = Yard::drawn(&[".....", "##.##", "#####", "....."]).grid();
    world.put_link("lift", Link::new([2.5, 0.0, 1.5], [2.5, 0.0, 3.5])).unwrap();
    let mut crowd = crowd(&world, &[[[0.5, 0.0, 0.5], [4.5, 0.0, 3.5]]]);
    put_idle(&mut crowd, &world, "idler", [2.5, 0.0, 1.5]);
    run(&mut crowd, &world, 20.0);
    assert_eq!(states(&crowd)[0], AgentState::Arrived);
}

#[test]
fn one_that_is_pushed_off_its_goal_or_buried_says_so_and_goes_back() {
    for half_side in [4.0, 30.0] {
        let (mut world, goal) = (Yard::open(20, 20).navmesh(), [9.0, 0.0, 9.0]);
        let mut crowd = crowd(&world, &[[goal, goal]]);
        run(&mut crowd, &world, 1.0);
        world.put_obstacle("heap", cart([9.0, 9.0], [half_side; 2])).unwrap();
        run(&mut crowd, &world, 1.0);
        assert_eq!(states(&crowd), [AgentState::Blocked]);
        crowd.set_task("0", Task::GoTo([9.5, 0.0, 9.0].into())).unwrap();
        run(&mut crowd, &world, 1.0);
        assert_eq!(states(&crowd), [AgentState::Blocked]);
        world.remove_obstacle("heap").unwrap();
        run_to_arrival(&mut crowd, &world, 10.0);
    }
}

#[test]
fn a_patrol_goes_on_to_its_next_stop_after_a_teleport() {
    let world = Yard::open(20, 3).navmesh();
    let mut crowd = crowd(&world, &[ACROSS]);
    crowd.set_task("0", Task::patrol(ACROSS.map(Into::into).to_vec(), 0.0)).unwrap();
    run(&mut crowd, &world, 1.0);
    put_idle(&mut crowd, &world, "0", [18.0, 0.0, 1.5]);
    crowd.step(&world, 1.0).unwrap();
    assert_eq!(crowd.agents()[0].events(), [MotionEvent::Stop(1)]);
}

#[test]
fn the_end_of_an_old_route_is_no_arrival() {
    let world = Yard::open(20, 3).navmesh();
    let chase = |x| Task::chase(Quarry::Point([x, 0.0, 1.5]), 0.0);
    for steps in 5..25 {
        let mut crowd = crowd(&world, &[ACROSS]);
        crowd.set_task("0", chase(2.5)).unwrap();
        run(&mut crowd, &world, f64::from(steps) * DT);
        crowd.set_task("0", chase(12.5)).unwrap();
        run(&mut crowd, &world, 10.0);
        assert!(position(&crowd, 0)[0] > 12.0, "after {steps} steps");
    }
}

#[test]
fn it_arrives_once_though_its_orders_come_in_every_frame() {
    let mut world = Yard::open(20, 3).navmesh();
    world.put_obstacle("pillar", cart([5.0, 1.5], [0.2, 0.2])).unwrap();
    let shuffling = |tick: u32| [6.0 + 0.15 * f64::from(tick / 20 % 2), 0.0, 1.5];
    let tasks: [&dyn Fn(u32) -> Task; 3] = [
        &|_| Task::GoTo([6.0, 0.0, 1.5].into()),
        &|tick| Task::chase(Quarry::Point(shuffling(tick)), 3.0),
        &|tick| Task::chase(Quarry::Point([5.0, 0.0, shuffling(tick)[0] - 4.6]), 2.0),
    ];
    for task in tasks {
        let mut crowd = crowd(&world, &[ACROSS]);
        let events = (0..600).map(|tick| {
            crowd.set_task("0", task(tick)).unwrap();
            run(&mut crowd, &world, DT);
            crowd.agents()[0].events().len()
        });
        assert!((1..=2).contains(&events.sum::<usize>()));
    }
}
