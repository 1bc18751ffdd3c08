//! Crowds in which every agent must arrive, and no two may overlap.

use fastrand::Rng;
use wayfold::{AgentState, Filter, Point, Searcher};

use crate::common::seeds;
use crate::support::{self, DT, Yard, cart, crowd, distance, position, run, run_to_arrival};

fn circle(count: u32, radius: f64) -> Vec<[Point; 2]> {
    let ends = |at: u32| {
        let (sin, cos) = libm::sincos(std::f64::consts::TAU * f64::from(at) / f64::from(count));
        [radius, -radius].map(|reach| [25.0 + reach * cos, 0.0, 25.0 + reach * sin])
    };
    (0..count).map(ends).collect()
}

#[test]
fn two_pass_head_on_in_a_corridor() {
    for world in Yard::open(20, 2).both() {
        let [west, east] = [[1.0, 0.0, 1.0], [19.0, 0.0, 1.0]];
        let mut crowd = crowd(&world, &[[west, east], [east, west]]);
        run_to_arrival(&mut crowd, &world, 13.0);
        assert_eq!([position(&crowd, 0), position(&crowd, 1)], [east, west]);
    }
}

#[test]
fn one_backs_out_of_a_corridor_that_is_too_narrow_for_two() {
    let world = Yard::drawn(&["...####...", "..........", "...####..."]).grid();
    let [west, east] = [[0.5, 0.0, 1.5], [9.5, 0.0, 1.5]];
    run_to_arrival(&mut crowd(&world, &[[west, east], [east, west]]), &world, 30.0);
}

#[test]
fn a_hundred_swap_places_across_a_circle() {
    for world in Yard::open(50, 50).both() {
        let trips = circle(100, 20.0);
        let mut crowd = crowd(&world, &trips);
        let ends = run_to_arrival(&mut crowd, &world, 70.0);
        assert!(ends.iter().zip(&trips).all(|(end, trip)| *end == trip[1]));
    }
}

#[test]
fn twenty_from_each_side_get_through_a_door() {
    let mut yard = Yard::open(25, 14);
    (0..14).filter(|row| !(6..8).contains(row)).for_each(|row| yard.blocked[row * 25 + 12] = true);
    for seed in seeds(4) {
        let mut random = Rng::with_seed(seed);
        let mut jitter = || if seed == 0 { 0.0 } else { 0.3 * random.f64() };
        let west: Vec<Point> = (0..20)
            .map(|at| [4.0 + f64::from(at / 5) + jitter(), 0.0, 5.0 + f64::from(at % 5) + jitter()])
            .collect();
        let trips: Vec<_> = west
            .into_iter()
            .flat_map(|it| {
                let east = [25.0 - it[0], 0.0, it[2]];
                [[it, east], [east, it]]
            })
            .collect();
        for world in yard.both() {
            let mut crowd = crowd(&world, &trips);
            let ends = run_to_arrival(&mut crowd, &world, 90.0);
            assert!(
                ends.iter().zip(&trips).all(|(&end, trip)| distance(end, trip[1]) < 1.3),
                "seed {seed}"
            );
        }
    }
}

#[test]
fn a_walker_gets_round_a_cart_that_crosses_its_route() {
    for start in 0..12 {
        let mut yard = Yard::open(20, 14);
        for mut world in yard.both() {
            let mut crowd = crowd(&world, &[[[1.0, 0.0, 7.0], [19.0, 0.0, 7.0]]]);
            while crowd.agents()[0].state() != AgentState::Arrived {
                yard.boxes =
                    vec![([10.0, f64::from(start) / 2.0 - 2.0 + crowd.time()], [0.6, 1.0])];
                world.put_obstacle("cart", cart(yard.boxes[0].0, yard.boxes[0].1)).unwrap();
                run(&mut crowd, &world, DT);
                assert!(
                    yard.clearance(position(&crowd, 0)) > -1e-4 && crowd.time() < 17.0,
                    "start {start}: {:?} at {} s, {:?}",
                    position(&crowd, 0),
                    crowd.time(),
                    world.map()
                );
            }
        }
    }
}

#[test]
fn many_with_one_goal_gather_round_it() {
    for world in Yard::open(50, 50).both() {
        let goal = [25.0, 0.0, 25.0];
        let mut crowd = crowd(
            &world,
            &Vec::from_iter(circle(30, 8.0).into_iter().map(|[from, _]| [from, goal])),
        );
        run_to_arrival(&mut crowd, &world, 40.0);
        assert!((0..30).all(|at| distance(position(&crowd, at), goal) < 3.5));
    }
}

#[test]
fn on_random_maps_with_moving_boxes_every_step_is_on_free_ground_and_all_end_well() {
    for seed in seeds(40) {
        let mut random = Rng::with_seed(seed);
        let mut yard = Yard::random(&mut random);
        let (mut world, radius) =
            if seed % 2 == 0 { (yard.navmesh(), 0.0) } else { (yard.grid(), 0.3) };
        let mut filter = Filter::default();
        filter.radius = Some(radius * 1.25);
        let mut places: Vec<Point> = Vec::new();
        while places.len() < 16 {
            let drawn = Searcher::new().random_point(&world, random.u64(..), None, &filter);
            let point = drawn.unwrap().unwrap().unwrap();
            places
                .extend(places.iter().all(|&other| distance(point, other) > 1.3).then_some(point));
        }
        let mut crowd = crowd(&world, places.as_chunks().0);
        for step in 0..3000 {
            if step < 200 && step % 20 == 0 && !yard.boxes.is_empty() {
                let at = random.usize(..yard.boxes.len());
                yard.boxes[at] = support::random_box(&mut random);
                world
                    .put_obstacle(&format!("box{at}"), cart(yard.boxes[at].0, yard.boxes[at].1))
                    .unwrap();
            }
            crowd.step(&world, DT).unwrap();
            for agent in crowd
                .agents()
                .iter()
                .filter(|it| it.reason().is_none_or(|it| it.code() != "blocked"))
            {
                assert!(
                    yard.clearance(agent.pose().position) >= radius - 1e-4,
                    "seed {seed}, step {step}: {agent:#?}"
                );
            }
            let late = crowd
                .agents()
                .iter()
                .find(|it| !matches!(it.state(), AgentState::Arrived | AgentState::Blocked));
            match late {
                None if step > 200 => break,
                _ => assert!(step < 2999, "seed {seed}: {late:#?}"),
            }
        }
    }
}

#[test]
fn the_number_of_threads_changes_no_bit() {
    let world = Yard::open(50, 50).navmesh();
    let trips = [circle(200, 24.0), circle(180, 21.0), circle(160, 18.0)].concat();
    let poses = [1, 3].map(|threads| {
        rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(|| {
            let mut crowd = crowd(&world, &trips);
            crowd.step(&world, 12.0).unwrap();
            crowd.agents().iter().map(|agent| (agent.pose(), agent.state())).collect::<Vec<_>>()
        })
    });
    assert_eq!(poses[0], poses[1]);
    assert!(distance(poses[0][0].0.position, trips[0][0]) > 1.0);
}
