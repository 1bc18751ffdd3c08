//! Going by stops, along a route and to any of several goals; following, fleeing and chasing.

use wayfold::{AgentState, Crowd, Goal, MotionEvent, Place, Point, Quarry, Task, World};

use crate::support::{DT, Yard, arrival, cart, crowd, distance, map, position, put, roads, run};

fn places<const N: usize>(points: [[f64; 2]; N]) -> Vec<Place> {
    points.map(|[x, z]| Place::from([x, 0.0, z])).to_vec()
}

/// The first agent's events until it arrives, and where it was in each step.
fn walk(crowd: &mut Crowd, world: &World) -> (Vec<MotionEvent>, Vec<Point>) {
    let (mut events, mut trail) = (Vec::new(), Vec::new());
    while crowd.agents()[0].state() != AgentState::Arrived {
        run(crowd, world, DT);
        events.extend_from_slice(crowd.agents()[0].events());
        trail.push(position(crowd, 0));
        assert!(crowd.time() < 90.0, "{:#?}", crowd.agents()[0]);
    }
    (events, trail)
}

fn passes(trail: &[Point], [x, z]: [f64; 2]) -> bool {
    trail.iter().any(|&it| distance(it, [x, 0.0, z]) < 0.35)
}

#[test]
fn a_visit_calls_at_each_stop_and_stays_at_the_last() {
    let lanes = roads(
        &[("a", 1.5, 1.5), ("b", 8.5, 1.5), ("c", 8.5, 8.5), ("d", 1.5, 8.5)],
        "a=b b=c c=d d=a",
    );
    for world in Yard::open(10, 10).both().into_iter().chain([lanes]) {
        let (mut crowd, stops) = (crowd(&world, &[]), [[8.5, 1.5], [8.5, 8.5], [1.5, 8.5]]);
        put(&mut crowd, &world, ("a", [1.5, 0.0, 1.5]), Task::visit(places(stops), 1.0), |_| ());
        let (events, trail) = walk(&mut crowd, &world);
        assert_eq!(events, [MotionEvent::Stop(0), MotionEvent::Stop(1), MotionEvent::Arrived]);
        assert!(stops.iter().all(|&stop| passes(&trail, stop)) && crowd.time() > 15.9);
    }
}

#[test]
fn a_given_route_is_kept_to_without_a_stop_and_taken_up_again_past_an_obstacle() {
    for mut world in Yard::open(12, 12).both() {
        let (mut crowd, route) =
            (crowd(&world, &[]), [[10.5, 1.5], [10.5, 10.5], [1.5, 10.5], [1.5, 1.5]]);
        put(&mut crowd, &world, ("a", [1.5, 0.0, 1.5]), Task::Along(places(route)), |_| ());
        for _ in 0..210 {
            run(&mut crowd, &world, DT);
            assert_eq!(crowd.agents()[0].state(), AgentState::Moving);
        }
        assert_eq!(crowd.agents()[0].next_stop(), 1);
        world.put_obstacle("crate", cart([10.5, 7.0], [1.0, 0.5])).unwrap();
        let (events, trail) = walk(&mut crowd, &world);
        assert_eq!(events, [MotionEvent::Arrived]);
        assert!(!passes(&trail, route[0]) && route[1..].iter().all(|&point| passes(&trail, point)));
    }
}

#[test]
fn any_exit_is_the_nearest_by_route_and_those_who_leave_block_nobody() {
    let yard = Yard::drawn(&["....#.....", "....#.....", "....#.....", "....#.....", ".........."]);
    let lanes =
        roads(&[("a", 3.5, 0.5), ("b", 0.5, 3.5), ("c", 5.5, 0.5), ("d", 4.5, 4.5)], "a=b a=d d=c");
    let exits = vec![Goal::from([5.5, 0.0, 0.5]), cart([0.5, 3.5], [0.5, 0.5]).into()];
    for world in yard.both().into_iter().chain([lanes]) {
        let mut crowd = crowd(&world, &[]);
        put(
            &mut crowd,
            &world,
            ("a", [3.5, 0.0, 0.5]),
            Task::go_to_any(exits.clone(), false),
            |_| (),
        );
        walk(&mut crowd, &world);
        assert!(distance(position(&crowd, 0), [0.5, 0.0, 3.5]) < 0.71);
    }
    let world = Yard::open(20, 20).navmesh();
    let mut crowd = crowd(&world, &[]);
    for at in 0..50 {
        let place = [5.0 + f64::from(at % 10), 0.0, 9.0 + f64::from(at / 10)];
        put(
            &mut crowd,
            &world,
            (&at.to_string(), place),
            Task::go_to_any(exits[..1].to_vec(), true),
            |_| (),
        );
    }
    arrival(&mut crowd, &world, DT, 40.0);
    assert!((0..50).all(|at| distance(position(&crowd, at), [5.5, 0.0, 0.5]) < 0.31));
    crowd.set_task("7", Task::GoTo([9.0, 0.0, 9.0].into())).unwrap();
    arrival(&mut crowd, &world, DT, 60.0);
    assert_eq!(position(&crowd, 7), [9.0, 0.0, 9.0]);
}

#[test]
fn followers_keep_their_places_at_the_leaders_pace_and_stop_with_it() {
    for world in Yard::open(40, 10).both() {
        let mut crowd = crowd(&world, &[[[8.0, 0.0, 5.0], [35.0, 0.0, 5.0]]]);
        for (id, aside) in [("left", 1.0), ("right", -1.0)] {
            put(
                &mut crowd,
                &world,
                (id, [1.0, 0.0, 5.0 - aside]),
                Task::follow("0", 2.0, aside),
                |it| it.pace.speed = 3.0,
            );
        }
        run(&mut crowd, &world, 8.0);
        for _ in 0..150 {
            run(&mut crowd, &world, DT);
            for (at, z) in [(1, 4.0), (2, 6.0)] {
                let (follower, place) =
                    (&crowd.agents()[at], [position(&crowd, 0)[0] - 2.0, 0.0, z]);
                assert!(
                    distance(follower.pose().position, place) < 0.1
                        && (follower.velocity()[0] - 1.5).abs() < 0.01
                );
                assert_eq!((follower.state(), follower.events()), (AgentState::Moving, &[][..]));
            }
        }
        arrival(&mut crowd, &world, DT, 20.0);
    }
}

#[test]
fn one_that_flees_keeps_its_distance_gets_out_of_a_room_and_says_when_it_is_cornered() {
    let yard = Yard::drawn(&[
        "....#...............",
        "....#...............",
        "....#...............",
        "....................",
    ]);
    for world in yard.both() {
        let (mut crowd, threat) = (crowd(&world, &[]), [1.0, 0.0, 1.0]);
        put(
            &mut crowd,
            &world,
            ("hare", [3.0, 0.0, 1.0]),
            Task::flee(Quarry::Point(threat), 8.0),
            |_| (),
        );
        put(&mut crowd, &world, ("fox", threat), Task::Idle, |it| it.pace.speed = 0.8);
        walk(&mut crowd, &world);
        assert!((8.0..10.6).contains(&distance(position(&crowd, 0), threat)));
        crowd.set_task("hare", Task::flee(Quarry::Agent("fox".into()), 5.0)).unwrap();
        crowd.set_task("fox", Task::GoTo([11.0, 0.0, 3.5].into())).unwrap();
        for _ in 0..600 {
            run(&mut crowd, &world, DT);
            assert!(distance(position(&crowd, 0), position(&crowd, 1)) > 4.0);
        }
        crowd.set_task("hare", Task::flee(Quarry::Agent("fox".into()), 50.0)).unwrap();
        run(&mut crowd, &world, 10.0);
        assert_eq!(crowd.agents()[0].state(), AgentState::Blocked);
        assert!(position(&crowd, 0)[0] > 19.0);
    }
}

#[test]
fn a_chase_ends_at_its_distance_however_wide_the_quarry_or_steep_the_ground() {
    let [a, b, c, d] = [[0.0, 0.0, 0.0], [0.0, 0.0, 4.0], [10.0, 19.0, 4.0], [10.0, 19.0, 0.0]];
    let (steep, level) = (World::new(map([[a, b, c], [a, c, d]])), Yard::open(20, 4).navmesh());
    for (world, quarry, radius) in
        [(&steep, [8.0, 15.2, 2.0], 0.1), (&level, [15.0, 0.0, 2.0], 0.6)]
    {
        let mut crowd = crowd(world, &[]);
        put(&mut crowd, world, ("dog", [0.4, 0.7, 2.0]), Task::Idle, |it| it.radius = Some(0.2));
        put(&mut crowd, world, ("cat", quarry), Task::Idle, |it| it.radius = Some(radius));
        crowd.set_task("dog", Task::chase(Quarry::Agent("cat".into()), 1.0)).unwrap();
        walk(&mut crowd, world);
        assert!((0.94..=1.0).contains(&distance(position(&crowd, 0), position(&crowd, 1))));
    }
}
