//! Crowds that spread to another way, and streams that form lanes.

use fastrand::Rng;
use wayfold::{AgentState, Crowd, CrowdOptions, Goal, Link, Point, Task, World};

use crate::support::{DT, Yard, arrival, cart, crowd, distance, position, put};

/// A hall of 30 by 30 m with doors of 1 m at these rows, and as much again outside.
fn hall(doors: &[usize]) -> Yard {
    let mut yard = Yard::open(60, 30);
    (0..30).filter(|row| !doors.contains(row)).for_each(|row| yard.blocked[60 * row + 30] = true);
    yard
}

fn seats(count: u32) -> impl Iterator<Item = Point> {
    (0..count).map(|at| [8.0 + 0.9 * f64::from(at % 22), 0.0, 1.0 + 0.75 * f64::from(at / 22)])
}

fn seconds_to_empty(
    world: &World,
    count: u32,
    avoid_jams: bool,
    task: impl Fn(u32) -> Task,
) -> f64 {
    let mut options = CrowdOptions::default();
    options.avoid_jams = avoid_jams;
    let mut crowd = Crowd::new(world, options).unwrap();
    for (seat, at) in seats(count).zip(0..) {
        put(&mut crowd, world, (&at.to_string(), seat), task(at), |it| it.radius = Some(0.25));
    }
    while crowd.agents().iter().any(|it| it.pose().position[0] < 31.0) {
        crowd.step(world, 0.1).unwrap();
        assert!(crowd.time() < 400.0);
    }
    crowd.time()
}

#[test]
fn five_hundred_leave_by_two_doors_a_third_sooner_than_by_the_near_one() {
    let outside = |_| Task::go_to_any(vec![cart([50.0, 9.0], [5.0, 8.0]).into()], true);
    for (near, both) in hall(&[8]).both().iter().zip(&hall(&[8, 25]).both()) {
        let [alone, shared] = [near, both].map(|world| seconds_to_empty(world, 500, true, outside));
        assert!(shared < 0.67 * alone, "{shared} s against {alone} s");
    }
}

#[test]
fn those_with_goals_of_their_own_spread_too_and_find_a_third_door() {
    let own =
        |at: u32| Task::go_to_any(vec![Goal::from([58.0 - 0.05 * f64::from(at), 0.0, 3.0])], true);
    let times = [(&[3, 14, 25][..], false), (&[3, 14], true), (&[3, 14, 25], true)]
        .map(|(doors, avoid_jams)| seconds_to_empty(&hall(doors).navmesh(), 300, avoid_jams, own));
    assert!(times[1] < 0.7 * times[0] && times[2] < 0.9 * times[1], "{times:?}");
}

#[test]
fn a_few_keep_to_the_near_door() {
    let world = hall(&[8, 25]).navmesh();
    let trips = Vec::from_iter(seats(6).map(|seat| [seat, [seat[0] + 32.0, 0.0, 5.0]]));
    let mut crowd = crowd(&world, &trips);
    while crowd.agents().iter().any(|it| it.state() != AgentState::Arrived) {
        crowd.step(&world, DT).unwrap();
        assert!(crowd.time() < 60.0 && (0..6).all(|at| position(&crowd, at)[2] < 12.0));
    }
}

#[test]
fn a_queue_for_a_small_lift_spills_over_to_the_long_way() {
    let mut world = hall(&[28]).navmesh();
    let mut lift = Link::new([28.0, 0.0, 3.0], [33.0, 0.0, 3.0]);
    (lift.duration, lift.capacity) = (Some(10.0), Some(2));
    world.put_link("lift", lift).unwrap();
    let trips = Vec::from_iter(seats(60).map(|seat| [seat, [seat[0] + 28.0, 0.0, seat[2] + 6.0]]));
    // By the lift alone they would take over 300 s.
    arrival(&mut crowd(&world, &trips), &world, 0.1, 120.0);
}

#[test]
fn opposite_streams_keep_to_their_own_halves_of_a_passage() {
    let (world, mut random) = (Yard::open(160, 5).navmesh(), Rng::with_seed(1));
    let mut crowd = crowd(&world, &[]);
    for at in 0..300 {
        let (along, across) = (75.0 - 2.0 * f64::from(at / 10), 0.5 + f64::from(at / 2 % 5));
        let [from, to] = if at % 2 == 0 { [along, 158.0] } else { [160.0 - along, 2.0] };
        let task = Task::go_to_any(vec![[to, 0.0, 0.4 + 4.2 * random.f64()].into()], true);
        put(
            &mut crowd,
            &world,
            (&at.to_string(), [from + 0.3 * random.f64(), 0.0, across]),
            task,
            |_| (),
        );
    }
    crowd.step(&world, 25.0).unwrap();
    let middle = Vec::from_iter(
        crowd.agents().iter().filter(|it| (it.pose().position[0] - 80.0).abs() < 10.0),
    );
    let sorted =
        middle.iter().filter(|it| (it.pose().heading[0] > 0.0) == (it.pose().position[2] < 2.5));
    let speed = middle.iter().map(|it| it.velocity()[0].abs()).sum::<f64>() / middle.len() as f64;
    let sorted = sorted.count();
    assert!(
        middle.len() > 60 && sorted * 10 > middle.len() * 9 && speed > 1.0,
        "{sorted} of {}, at {speed}",
        middle.len()
    );
}

#[test]
fn those_who_cross_a_square_between_kiosks_lose_little_to_each_other() {
    let (mut yard, mut random) = (Yard::open(48, 48), Rng::with_seed(1));
    let is_kiosk = |at: usize| [at % 48, at / 48].iter().all(|it| (2..5).contains(&(it % 8)));
    yard.blocked = (0..48 * 48).map(is_kiosk).collect();
    let free = (0..48 * 48).filter(|&at| !is_kiosk(at));
    let mut places =
        Vec::from_iter(free.map(|at| [(at % 48) as f64 + 0.5, 0.0, (at / 48) as f64 + 0.5]));
    random.shuffle(&mut places);
    let trips = places.chunks_exact(2).map(|it| [it[0], it[1]]);
    let trips = Vec::from_iter(trips.filter(|&[a, b]| distance(a, b) > 20.0).take(300));
    let world = yard.navmesh();
    let mut crowd = crowd(&world, &trips);
    (0..100).for_each(|_| crowd.step(&world, 0.1).unwrap());
    let gains = trips
        .iter()
        .zip(0..)
        .map(|(&[a, b], at)| distance(a, b) - distance(position(&crowd, at), b));
    let mean = gains.sum::<f64>() / 300.0;
    // Alone, each would walk 15 m.
    assert!(mean > 12.5, "{mean}");
}
