//! An opening 5 cm wider than the agent lets it through, and a narrower one than the agent does not,
//! however the level lies on the voxels.

use std::f64::consts::TAU;

use fastrand::Rng;
use wayfold::Point;

use crate::shapes::{Shapes, placing};
use crate::{baked, seeds, status};

/// Whether the agent gets from one end of `trip` to the other, with the level put down at random.
fn passes(level: Shapes, trip: [Point; 2], radius: f64, random: &mut Rng) -> bool {
    let angle = random.choice([0.0, TAU / 8.0, TAU * random.clone().f64(), random.clone().f64()]);
    // Near a corner where four tiles meet.
    let [x, z] = [(); 2].map(|()| radius * (8.0 * random.f64() - 4.0));
    let place = placing(angle.unwrap(), [x, 0.0, z]);
    let map = baked(&level.map(place), |options| options.radius = radius);
    match status(&map, place(trip[0]), place(trip[1])) {
        "complete" => true,
        "disconnected" => false,
        other => panic!("an end is lost: {other}"),
    }
}

/// `level` is given the opening's width.
#[track_caller]
fn check(radius: f64, trip: [Point; 2], level: impl Fn(f64, &mut Rng) -> Shapes) {
    for seed in seeds(12) {
        let mut random = Rng::with_seed(seed);
        for (spare, expected) in [(0.05, true), (-0.002, false)] {
            let level = level(2.0 * radius + spare, &mut random);
            assert_eq!(passes(level, trip, radius, &mut random), expected, "seed {seed}");
        }
    }
}

const ACROSS: [Point; 2] = [[-2.0, 0.0, 1.0], [2.0, 0.0, -1.0]];

fn yard() -> Shapes {
    Shapes::default().sheet([-4.0; 2], [4.0; 2], [0.0; 2])
}

fn door(width: f64, random: &mut Rng) -> Shapes {
    let (half, thickness) = (width / 2.0, random.choice([0.0, 0.02, 0.12, 0.5]).unwrap());
    [[-5.0, -half], [half, 5.0]].into_iter().fold(yard(), |level, [from, to]| match thickness {
        0.0 => level.screen(0.0, [from, to], 2.5),
        _ => level.block([0.0, 0.0, from], [thickness, 2.5, to]),
    })
}

#[test]
fn a_door_in_a_wall_of_any_thickness() {
    for radius in [0.12, 0.3, 0.45, 1.2] {
        check(radius, ACROSS, door);
    }
}

#[test]
fn a_door_with_a_lintel_a_sill_and_stops_on_its_jambs() {
    check(0.3, ACROSS, |width, _| {
        let half = width / 2.0;
        let frame = |level: Shapes, side: f64| {
            let span = |a: f64, b: f64| [(side * a).min(side * b), (side * a).max(side * b)];
            let ([wall, wall_end], [stop, stop_end]) =
                (span(half + 0.02, 5.0), span(half, half + 0.02));
            level
                .block([0.0, 0.0, wall], [0.3, 2.5, wall_end])
                .block([0.14, 0.0, stop], [0.15, 2.0, stop_end])
        };
        let level = yard()
            .block([0.0, 2.0, -1.0], [0.3, 2.5, 1.0])
            .block([0.0, 0.0, -1.0], [0.3, 0.03, 1.0]);
        [-1.0, 1.0].into_iter().fold(level, frame)
    });
}

#[test]
fn the_gap_between_two_corners() {
    check(0.3, ACROSS, |width, _| {
        let half = width / 8.0_f64.sqrt();
        yard()
            .block([-0.8, 0.0, half], [-half, 2.5, 5.0])
            .block([half, 0.0, -5.0], [0.8, 2.5, -half])
    });
}

#[test]
fn the_gap_between_two_round_posts() {
    check(0.3, ACROSS, |width, random| {
        let radius = random.choice([0.01, 0.1, 0.6]).unwrap();
        let middle = width / 2.0 + radius;
        // A corner of each post points at the other.
        [-1.0, 1.0].into_iter().fold(yard(), |level, side| {
            level.post([0.0, side * middle], radius, [0.0, 2.5]).screen(
                0.0,
                [side * middle, side * 5.0],
                2.5,
            )
        })
    });
}

#[test]
fn a_plank_between_two_decks() {
    check(0.3, ACROSS, |width, random| {
        let (overlap, height) = random.choice([(0.0, 0.0), (0.3, 0.0), (0.3, 0.05)]).unwrap();
        Shapes::default()
            .sheet([-4.0; 2], [-1.0, 4.0], [0.0; 2])
            .sheet([1.0, -4.0], [4.0; 2], [0.0; 2])
            .sheet([-1.0 - overlap, -width / 2.0], [1.0 + overlap, width / 2.0], [height; 2])
    });
}

#[test]
fn the_neck_between_two_floors_that_overlap_at_their_corners() {
    check(0.3, ACROSS, |width, _| {
        let half = width / 8.0_f64.sqrt();
        Shapes::default().sheet([-4.0, -half], [half, 4.0], [0.0; 2]).sheet(
            [-half, -4.0],
            [4.0, half],
            [0.0; 2],
        )
    });
}

/// Steps along x from the origin, up to a landing whose middle is returned.
fn flight(width: f64, [tread, rise]: [f64; 2], random: &mut Rng) -> (Shapes, Point) {
    let (half, kind) = (width / 2.0, random.u8(..3));
    let (end, top) = (12.0 * tread, 13.0 * rise);
    let level = (0..12).map(f64::from).fold(yard(), |level, step| {
        let (front, back, top) = (step * tread, (step + 1.0) * tread, (step + 1.0) * rise);
        match kind {
            0 => level.block([front, 0.0, -half], [back, top, half]),
            1 => level.block([front, top - rise, -half], [end, top, half]),
            _ => level.block([front - 0.02, top - 0.04, -half], [back, top, half]),
        }
    });
    (level.block([end, 0.0, -1.0], [end + 2.0, top, 1.0]), [end + 1.0, top, 0.0])
}

#[test]
fn a_stair_with_open_sides_or_between_walls() {
    for steps in [[0.28, 0.18], [0.19, 0.22], [0.12, 0.24], [0.15, 0.38]] {
        let top = flight(1.0, steps, &mut Rng::with_seed(0)).1;
        check(0.3, [ACROSS[0], top], |width, random| {
            let (half, level) = (width / 2.0, flight(width, steps, random).0);
            match random.bool() {
                true => level,
                false => level.block([0.0, 0.0, half], [top[0], 8.0, half + 0.1]),
            }
        });
    }
}

#[test]
fn stairs_hold_together_under_cells_that_are_longer_than_their_treads() {
    for seed in seeds(8) {
        let mut random = Rng::with_seed(seed);
        let (level, top) = flight(2.0, [0.2, 0.22], &mut random);
        assert!(passes(level, [ACROSS[0], top], 0.75, &mut random), "seed {seed}");
    }
}

#[test]
fn a_spiral_stair_round_a_post() {
    for (steps_a_turn, rise) in [(12.0, 0.25), (16.0, 0.19)] {
        let at = |step: f64, radius: f64| {
            let (sin, cos) = libm::sincos(step / steps_a_turn * TAU);
            [radius * cos, -radius * sin]
        };
        let steps = 2.0 * steps_a_turn;
        let top = (steps + 1.0) * rise;
        for seed in seeds(8) {
            let mut random = Rng::with_seed(seed);
            let outer = random.choice([1.0, 0.78]).unwrap();
            let level = (0..steps as u32).map(f64::from).fold(yard(), |level, step| {
                let wedge =
                    [[0.0; 2], at(step, outer), at(step + 0.55, outer), at(step + 1.1, outer)];
                level.prism(&wedge, [(step + 1.0) * rise - 0.05, (step + 1.0) * rise])
            });
            let landing = [[0.0; 2], at(0.0, 3.0), at(0.21 * steps_a_turn, 3.0)];
            let level = level.post([0.0; 2], 0.1, [0.0, top]).prism(&landing, [top - 0.05, top]);
            let [x, z] = at(0.105 * steps_a_turn, 1.6);
            let trip = [[2.0, 0.0, 2.0], [x, top, z]];
            assert!(passes(level, trip, 0.3, &mut random), "{steps_a_turn} steps, seed {seed}");
        }
    }
}

#[test]
fn a_plinth_or_a_course_of_blocks_is_no_stair() {
    for seed in seeds(24) {
        let mut random = Rng::with_seed(seed);
        let ledge = random.choice([0.0, 0.01, 0.03]).unwrap();
        let level = yard()
            .block([-ledge, 0.0, -5.0], [4.0, 0.35, 5.0])
            .block([0.0, 0.35, -5.0], [4.0, 0.7, 5.0]);
        assert!(!passes(level, [ACROSS[0], [2.0, 0.7, 0.0]], 0.3, &mut random), "seed {seed}");
    }
}

#[test]
fn a_crack_between_two_floors_does_not_narrow_the_door_over_it() {
    check(0.3, ACROSS, |width, _| {
        Shapes::default()
            .sheet([-4.0; 2], [0.03, 4.0], [0.0; 2])
            .sheet([0.09, -4.0], [4.0; 2], [0.0; 2])
            .block([0.0, 0.0, -5.0], [0.12, 2.5, -width / 2.0])
            .block([0.0, 0.0, width / 2.0], [0.12, 2.5, 5.0])
    });
}

#[test]
fn the_walls_of_one_storey_do_not_narrow_a_door_on_another() {
    check(0.3, ACROSS, |width, random| {
        // The ramp makes the two storeys one floor. The deck has a wall right over the door.
        let ramp = Shapes::default().sheet([-4.0, 2.5], [-0.5, 4.0], [0.0, 2.6]);
        let deck = Shapes::default().block([-0.5, 2.5, -4.0], [4.0, 2.6, 4.0]);
        door(width, random).and(ramp).and(deck).block([-0.2, 2.6, -0.1], [0.6, 5.0, 0.1])
    });
}
