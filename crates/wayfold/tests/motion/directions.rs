//! A route as steps for a person, and its walking time.

use fastrand::Rng;
use wayfold::{
    Area, Direction, Directions, DirectionsOptions, Link, Manoeuvre, Point, Query, Searcher, World,
};

use crate::common::seeds;
use crate::levels::Level;
use crate::support::{DT, Yard, arrival, crowd, map, mark};

fn told(
    world: &World,
    [from, to]: [Point; 2],
    options: DirectionsOptions,
) -> Option<(f64, Directions)> {
    let mut query = Query::new(from, to);
    query.directions = Some(options);
    let route = Searcher::new().find_path(world, &query).unwrap();
    route.path().map(|path| (path.length, *path.directions.clone().unwrap()))
}

fn words(world: &World, trip: [Point; 2], options: DirectionsOptions) -> Vec<String> {
    told(world, trip, options).unwrap().1.steps.iter().map(Direction::to_string).collect()
}

#[test]
fn a_corner_is_one_turn_whose_side_depends_on_the_axes() {
    let mut rows = vec!["#########."; 10];
    rows[0] = "..........";
    let (trip, mut options) = ([[0.5, 0.0, 0.5], [9.5, 0.0, 9.5]], DirectionsOptions::default());
    for world in Yard::drawn(&rows).both() {
        options.left_handed = None;
        // Facing +X with Y up, +Z is to the right.
        assert_eq!(words(&world, trip, options), ["go 9 m", "turn right", "go 9 m", "arrive"]);
        let saved = world.map().with_left_handed_axes(true).to_bytes();
        let mirrored = World::new(wayfold::Map::from_bytes(&saved).unwrap());
        assert_eq!(words(&mirrored, trip, options)[1], "turn left");
        options.left_handed = Some(true);
        assert_eq!(words(&world, trip, options)[1], "turn left");
    }
}

#[test]
fn stairs_ramps_and_lifts_say_how_many_storeys_they_pass() {
    let sheet = |[x0, x1]: [f64; 2], [y0, y1]: [f64; 2]| {
        let [a, b, c, d] = [[x0, y0, 0.0], [x0, y0, 6.0], [x1, y1, 6.0], [x1, y1, 0.0]];
        [[a, b, c], [a, c, d]]
    };
    let parts = [
        ([0.0, 10.0], [0.0; 2]),
        ([10.0, 16.0], [0.0, 4.5]),
        ([16.0, 26.0], [4.5; 2]),
        ([26.0, 36.0], [4.5, 4.0]),
    ];
    let tower = [4.5, 9.0].map(|height| ([0.0, 9.0], [height; 2]));
    let mut world = World::new(map(parts.into_iter().chain(tower).flat_map(|(x, y)| sheet(x, y))));
    world.put_link("lift", Link::new([4.0, 0.0, 3.0], [4.0, 9.0, 3.0])).unwrap();
    let to = |goal| words(&world, [[1.0, 0.0, 3.0], goal], DirectionsOptions::default());
    assert_eq!(
        to([36.0, 4.0, 3.0]),
        ["go 9 m", "take the stairs up one storey", "go 10 m", "take the ramp down", "arrive"]
    );
    assert_eq!(
        to([2.0, 9.0, 3.0]),
        ["go 3 m", r#"take the link "lift" up 2 storeys"#, "go 2 m", "arrive"]
    );
    for (kind, told) in [
        (wayfold::LinkKind::Jump, "jump across 2 storeys"),
        (wayfold::LinkKind::Drop, "jump down 2 storeys"),
    ] {
        let mut leap = Link::new([6.0, 9.0, 3.0], [6.0, 0.0, 3.0]);
        leap.kind = Some(kind);
        world.put_link("made-up-id", leap).unwrap();
        let ends = [[3.0, 9.0, 3.0], [8.0, 0.0, 3.0]];
        assert_eq!(words(&world, ends, DirectionsOptions::default())[1], told);
    }
}

#[test]
fn the_time_is_that_of_a_lone_walker() {
    let mut world = Yard::drawn(&["..........#.........."; 5]).navmesh();
    let (mut lift, mut swamp) = (Link::new([9.0, 0.0, 2.0], [12.0, 0.0, 2.0]), Area::default());
    (lift.duration, swamp.speed) = (Some(7.0), 0.4);
    world.put_link("lift", lift).unwrap();
    world.put_area(3, swamp).unwrap();
    world.put_obstacle("swamp", mark([5.0, 2.0], [1.5, 9.0])).unwrap();
    let trip = [[1.0, 0.0, 2.0], [20.0, 0.0, 2.0]];
    let time = told(&world, trip, DirectionsOptions::default()).unwrap().1.time;
    assert!((time - (7.0 + (13.0 + 3.0 / 0.4) / 1.5)).abs() < 0.1, "{time}");
    assert!((time - arrival(&mut crowd(&world, &[trip]), &world, DT, 30.0)).abs() < 0.2);
}

#[test]
fn the_steps_of_any_route_add_up_to_it() {
    let mut count = 0;
    for seed in seeds(100) {
        let mut random = Rng::with_seed(seed);
        let level = Level::random(&mut random, 5);
        let trip = [(); 2].map(|()| level.point(level.random_site(&mut random)));
        let Some((length, Directions { time, steps, .. })) =
            told(&World::new(level.map()), trip, DirectionsOptions::default())
        else {
            continue;
        };
        assert!(
            (steps.iter().map(|it| it.length).sum::<f64>() - length).abs() < 1e-9,
            "seed {seed}"
        );
        assert!((steps.iter().map(|it| it.time).sum::<f64>() - time).abs() < 1e-9);
        assert!(
            steps.is_sorted_by_key(|it| it.point)
                && steps.last().unwrap().manoeuvre == Manoeuvre::Arrive
        );
        count += 1;
    }
    assert!(count > 30, "{count}");
}
