//! Everyone who has a route arrives, and nobody says so from elsewhere.

use fastrand::Rng;
use wayfold::{AgentState, Link, Point, Query, Searcher};

use crate::support::{DT, Yard, arrival, assert_apart, crowd, distance, position, rooms, run};

fn block([x, z]: [f64; 2], count: u32) -> impl Iterator<Item = Point> {
    (0..count).map(move |at| [x + 1.2 * f64::from(at % 5), 0.0, z + 1.3 * f64::from(at / 5)])
}

#[test]
fn those_put_at_one_point_part_and_arrive() {
    for (world, count) in Yard::open(30, 20).both().iter().zip([8, 40]) {
        let trips = Vec::from_iter(block([20.0, 5.0], count).map(|goal| [[8.5, 0.0, 10.5], goal]));
        let mut crowd = crowd(world, &trips);
        arrival(&mut crowd, world, DT, 40.0);
        assert_apart(&crowd);
    }
}

#[test]
fn those_with_one_goal_gather_round_it_and_then_stand_still() {
    let (world, goal) = (rooms(15, 1).navmesh(), [19.0, 0.0, 7.5]);
    let mut crowd = crowd(&world, &Vec::from_iter(block([2.0, 2.0], 40).map(|from| [from, goal])));
    arrival(&mut crowd, &world, DT, 60.0);
    run(&mut crowd, &world, 8.0);
    for (at, agent) in crowd.agents().iter().enumerate() {
        let place = position(&crowd, at);
        assert!(place[0] >= 16.0 && distance(place, goal) < 4.0, "{place:?}");
        assert_eq!(agent.velocity(), [0.0; 3]);
    }
}

#[test]
fn two_streams_take_turns_in_a_corridor_at_any_rate() {
    let world = rooms(20, 15).navmesh();
    let there_and_back = |[x, y, z]: Point| {
        [[x, 55.0 - x], [55.0 - x, x]].map(|[a, b]| [[a, y, z], [b, y, z + 0.6]])
    };
    let trips = Vec::from_iter(block([2.0, 4.0], 50).flat_map(there_and_back));
    for rate in [10.0, 30.0, 31.0, 60.0] {
        arrival(&mut crowd(&world, &trips), &world, 1.0 / rate, 300.0);
    }
}

#[test]
fn one_that_stands_on_the_exit_of_a_link_makes_room() {
    let (mut world, exit) = (Yard::drawn(&["...#...."; 3]).navmesh(), [5.5, 0.0, 1.5]);
    world.put_link("hop", Link::new([2.0, 0.0, 1.5], exit)).unwrap();
    let mut crowd = crowd(&world, &[[exit; 2], [[0.5, 0.0, 1.5], [7.5, 0.0, 1.5]]]);
    for _ in 0..450 {
        crowd.step(&world, DT).unwrap();
        if crowd.agents()[1].state() != AgentState::OnLink {
            assert_apart(&crowd);
        }
    }
    assert_eq!(crowd.agents()[1].state(), AgentState::Arrived);
    assert!(distance(position(&crowd, 0), exit) < 0.01);
}

#[test]
fn in_seeded_yards_everyone_who_has_a_route_arrives() {
    for seed in 0..20 {
        let mut random = Rng::with_seed(seed);
        let yard = Yard::random(&mut random);
        let world = yard.navmesh();
        let has_route = |&[from, to]: &[Point; 2]| {
            Searcher::new().find_path(&world, &Query::new(from, to)).unwrap().reason().is_none()
        };
        let trips = (0..30).map(|_| [(); 2].map(|()| yard.random_point(&mut random)));
        arrival(&mut crowd(&world, &Vec::from_iter(trips.filter(has_route))), &world, DT, 180.0);
    }
}

#[test]
fn one_that_is_pushed_down_a_passage_from_its_goal_comes_back() {
    let world = rooms(9, 12).grid();
    let (goal, mut trips) = ([10.5, 0.0, 4.5], vec![[[10.0, 0.0, 4.5], [10.5, 0.0, 4.5]]]);
    trips.extend((0..4).map(|at| [2.0, 28.0].map(|x| [x, 0.0, 1.5 + 2.0 * f64::from(at)])));
    let (mut crowd, mut furthest) = (crowd(&world, &trips), 0.0_f64);
    for _ in 0..2400 {
        crowd.step(&world, DT).unwrap();
        let away = distance(position(&crowd, 0), goal);
        assert!(away < 3.2 || crowd.agents()[0].state() != AgentState::Arrived, "{away}");
        furthest = furthest.max(away);
    }
    assert!(furthest > 5.0 && distance(position(&crowd, 0), goal) < 0.1, "{furthest}");
    arrival(&mut crowd, &world, DT, 80.1);
}
