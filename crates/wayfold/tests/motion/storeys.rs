//! Curves and agents on ramps and stacked floors, some of which touch only at a point.

use fastrand::Rng;
use wayfold::{AgentState, Point, Query, Route, Searcher, Smoothing, World};

use crate::common::seeds;
use crate::levels::Level;
use crate::support::{DT, crowd, distance, position};

fn trip(level: &Level, random: &mut Rng) -> [Point; 2] {
    [(); 2].map(|()| level.point(level.random_site(random)))
}

#[track_caller]
fn assert_on(level: &Level, point: Point, seed: u64) {
    assert!(!level.triangles_at(point, 1e-3).is_empty(), "seed {seed}: {point:?} is off the level");
}

#[test]
fn curves_keep_to_the_surface_and_end_on_the_right_storey() {
    let (mut searcher, mut count) = (Searcher::new(), 0);
    for seed in seeds(60) {
        let mut random = Rng::with_seed(seed);
        let level = Level::random(&mut random, 5);
        let world = World::new(level.map());
        let spline = Smoothing::catmull_rom(0.5, 0.0);
        for style in [Smoothing::default(), spline].repeat(4) {
            let [from, to] = trip(&level, &mut random);
            let mut query = Query::new(from, to);
            query.smooth = Some(style);
            let Route::Complete(path) = searcher.find_path(&world, &query).unwrap() else {
                continue;
            };
            assert!(distance(*path.points.last().unwrap(), to) < 1e-3, "seed {seed}: {path:?}");
            for line in path.points.windows(2) {
                for share in [0.25, 0.5, 0.75, 1.0] {
                    let along =
                        |axis: usize| line[0][axis] + share * (line[1][axis] - line[0][axis]);
                    assert_on(&level, [0, 1, 2].map(along), seed);
                }
            }
            count += 1;
        }
    }
    assert!(count > 150, "{count}");
}

#[test]
fn a_lone_agent_walks_every_route_to_its_end() {
    let (mut searcher, mut count) = (Searcher::new(), 0);
    for seed in seeds(80) {
        let mut random = Rng::with_seed(seed);
        let level = Level::random(&mut random, 5);
        let world = World::new(level.map());
        for _ in 0..4 {
            let [from, to] = trip(&level, &mut random);
            let route = searcher.find_path(&world, &Query::new(from, to)).unwrap();
            let Route::Complete(path) = route else { continue };
            let mut crowd = crowd(&world, &[[from, to]]);
            let speed = crowd.agents()[0].options().pace.speed;
            while crowd.agents()[0].state() != AgentState::Arrived {
                assert!(crowd.time() < 1.0 + path.length / speed, "seed {seed}: it is late");
                let before = position(&crowd, 0);
                crowd.step(&world, 0.1).unwrap();
                assert_on(&level, position(&crowd, 0), seed);
                assert!(
                    distance(before, position(&crowd, 0)) < 0.101 * speed,
                    "seed {seed}: a jump"
                );
            }
            assert!(distance(position(&crowd, 0), to) < 1e-3, "seed {seed}: it ended elsewhere");
            count += 1;
        }
    }
    assert!(count > 100, "{count}");
}

#[test]
fn a_crowd_stays_on_the_surface_and_nobody_changes_storey_by_a_jump() {
    for seed in seeds(25) {
        let mut random = Rng::with_seed(seed);
        let level = Level::random(&mut random, 4);
        let world = World::new(level.map());
        let trips: Vec<_> = (0..8).map(|_| trip(&level, &mut random)).collect();
        let mut crowd = crowd(&world, &trips);
        for _ in 0..400 {
            let before: Vec<_> = (0..trips.len()).map(|at| position(&crowd, at)).collect();
            crowd.step(&world, DT).unwrap();
            for (at, before) in before.into_iter().enumerate() {
                assert_on(&level, position(&crowd, at), seed);
                assert!(distance(before, position(&crowd, at)) < 0.5, "seed {seed}: a jump");
            }
        }
    }
}
