//! A point in the strip that the radius trims off stays on its own floor and its own side.

use fastrand::Rng;
use wayfold::{IslandChoice, Map, Point};

use crate::shapes::{Shapes, placing};
use crate::{navmesh, route, seeds};

/// Checks where each point lands, with the level put down at random, and saved and opened again.
#[track_caller]
fn check(level: &Shapes, cases: &[(Point, Option<Point>)]) {
    for seed in seeds(8) {
        let mut random = Rng::with_seed(seed);
        let place = placing(7.0 * random.f64(), [random.f64(), 0.0, random.f64()]);
        let map = Map::from_bytes(&navmesh(&level.clone().map(place)).to_bytes()).unwrap();
        for &(point, expected) in cases {
            let found = route(&map, place(point), place(point)).path().map(|path| path.points[0]);
            let is_right = match (found, expected.map(place)) {
                (Some(found), Some(at)) => (0..3).all(|axis| (found[axis] - at[axis]).abs() < 0.08),
                (found, expected) => found == expected,
            };
            assert!(
                is_right,
                "seed {seed}: {point:?} lands at {found:?}, not {:?}",
                expected.map(place)
            );
        }
    }
}

#[test]
fn on_a_ramp_over_a_floor() {
    let level = Shapes::ground(12.0, 8.0).sheet([1.0, 3.0], [9.0, 5.0], [0.0, 4.0]);
    let on_ramp = |z, above: f64| ([5.2, 2.1 + above, z], Some([5.2, 2.1, 4.7]));
    let beside = ([5.2, 1.9, 5.1], Some([5.2, 0.0, 5.1]));
    let below = ([5.2, 0.9, 4.9], Some([5.2, 0.0, 4.9]));
    check(&level, &[on_ramp(4.9, -0.2), on_ramp(4.9, 0.0), on_ramp(5.0, 0.9), beside, below]);
}

#[test]
fn behind_a_thin_wall_and_in_the_corner_of_a_room() {
    let level = Shapes::ground(8.0, 8.0)
        .screen(4.0, [0.0, 8.0], 2.5)
        .block([4.0, 0.0, 4.0], [8.0, 2.5, 4.1]);
    let cases = [
        ([4.01, 0.0, 2.0], Some([4.3, 0.0, 2.0])),
        ([3.99, 0.9, 2.0], Some([3.7, 0.0, 2.0])),
        ([4.01, 0.0, 3.99], Some([4.3, 0.0, 3.7])),
        ([4.02, 0.9, 4.11], Some([4.3, 0.0, 4.4])),
        ([6.0, 0.0, 4.02], Some([6.0, 0.0, 3.7])),
    ];
    check(&level, &cases);
}

#[test]
fn at_hip_height_beside_a_table_and_on_it() {
    let level = Shapes::ground(8.0, 8.0).block([3.0, 0.7, 3.0], [5.0, 0.8, 5.0]);
    let cases = [
        ([2.97, 0.9, 4.0], Some([2.7, 0.0, 4.0])),
        ([2.95, 0.9, 2.95], Some([2.79, 0.0, 2.79])),
        ([3.05, 0.8, 4.0], Some([3.3, 0.8, 4.0])),
    ];
    check(&level, &cases);
}

#[test]
fn under_a_desk_that_stands_against_a_wall() {
    let level = Shapes::ground(8.0, 8.0)
        .block([4.0, 0.0, 0.0], [4.05, 2.5, 8.0])
        .block([3.25, 0.7, 2.0], [3.95, 0.75, 6.0]);
    check(&level, &[([3.9, 0.0, 4.0], Some([2.95, 0.0, 4.0]))]);
}

#[test]
fn in_a_slot_too_narrow_for_the_agent() {
    let slot = |z| Shapes::ground(8.0, 8.0).screen(4.0, [z, 8.0], 2.5).screen(4.5, [z, 8.0], 2.5);
    check(&slot(2.0), &[([4.25, 0.0, 2.3], Some([4.25, 0.0, 1.82])), ([4.25, 0.0, 6.0], None)]);
}

#[test]
fn in_a_slot_between_a_wall_and_a_crate() {
    for gap in [0.15, 0.2, 0.3] {
        let level = Shapes::ground(14.0, 14.0)
            .block([3.8, 0.0, 0.0], [4.0, 2.5, 14.0])
            .block([4.0 + gap, 0.0, 1.0], [10.0, 1.0, 13.0]);
        check(&level, &[([4.0 + gap / 2.0, 0.0, 7.0], None)]);
    }
}

#[test]
fn on_a_stool_and_on_a_catwalk_too_narrow_for_the_agent() {
    let level = Shapes::ground(8.0, 8.0).block([1.0, 0.0, 1.0], [1.4, 0.5, 1.4]).sheet(
        [0.0, 5.0],
        [8.0, 5.5],
        [1.9; 2],
    );
    check(&level, &[([1.1, 0.5, 1.2], Some([0.7, 0.0, 1.2])), ([4.0, 1.9, 5.2], None)]);
}

#[test]
fn keeping_one_island_keeps_the_walls() {
    let map = navmesh(&Shapes::ground(8.0, 8.0).screen(6.0, [0.0, 8.0], 2.5));
    let map = map.keep_island(IslandChoice::Largest).unwrap();
    assert_eq!(crate::status(&map, [1.0, 0.0, 1.0], [6.05, 0.0, 1.0]), "goal_off_map");
}
