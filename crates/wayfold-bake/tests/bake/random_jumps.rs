//! Drops and jumps on seeded random levels. Flights are checked by casting rays at the source triangles,
//! and ledges are known from how the levels are made, so neither check shares code with the baker.

use fastrand::Rng;
use wayfold::{LinkKind, Point, Query, Searcher, Up, World};

use crate::jumps::with_links;
use crate::random_levels::{hits, random_level};
use crate::seeds;
use crate::shapes::{Shapes, placing};

const DROP: f64 = 3.0;
const JUMP: f64 = 2.0;
/// What is lower than this may be a step, or a slope under the agent's rim.
const KNEE: f64 = 0.9;

fn between(random: &mut Rng, low: f64, high: f64) -> f64 {
    low + (high - low) * random.f64()
}

fn lerp([from, to]: [Point; 2], share: f64) -> Point {
    [0, 1, 2].map(|axis| from[axis] + (to[axis] - from[axis]) * share)
}

/// Whether an upright cylinder can go out level from `from`, and then straight down to `to`.
fn flies_clear(level: &Shapes, [from, to]: [Point; 2], [radius, height]: [f64; 2]) -> bool {
    let is_near = |triangle: &&[Point; 3]| {
        [0, 2].into_iter().all(|axis| {
            triangle.iter().any(|at| at[axis] > from[axis].min(to[axis]) - radius)
                && triangle.iter().any(|at| at[axis] < from[axis].max(to[axis]) + radius)
        })
    };
    let near = Vec::from_iter(level.triangles.iter().filter(is_near).copied());
    let spokes = (0..16).map(|at| libm::sincos(f64::from(at) * std::f64::consts::TAU / 16.0));
    let mut offsets = spokes.flat_map(|it| [0.1, 0.6, 0.98].map(|share| (it, share * radius)));
    offsets.all(|((sin, cos), out)| {
        let at = |[x, _, z]: Point, y| [x + out * cos, y, z + out * sin];
        let [low, high] =
            [from[1].max(to[1]) + KNEE, from[1].min(to[1].max(from[1])) + height - 0.1];
        let mut levels = (0..=6).map(|step| low + (high - low) * f64::from(step) / 6.0);
        levels.all(|y| !hits(&near, at(from, y), at(to, y)))
            && !hits(&near, at(to, high), at(to, to[1] + KNEE))
    })
}

/// The usual random level, with beams, panes and slabs in the air.
fn cluttered_level(random: &mut Rng) -> Shapes {
    (0..40).fold(random_level(random), |level, _| {
        let size = random.choice([[0.05, 0.05, 6.0], [0.01, 2.0, 2.0], [3.0, 0.2, 3.0]]).unwrap();
        let at = [36.0, 4.5, 36.0].map(|most| between(random, 0.0, most));
        level.and(Shapes::default().block([0.0; 3], size).map(placing(7.0 * random.f64(), at)))
    })
}

#[test]
fn no_flight_passes_through_anything() {
    let (mut flights, mut jumps) = (0, 0);
    for seed in seeds(8) {
        let mut random = Rng::with_seed(seed);
        let level = cluttered_level(&mut random);
        let (world, mut searcher) = (World::new(with_links(&level, DROP, JUMP)), Searcher::new());
        for (id, link) in world.links() {
            let segments = link.segments(Up::Y).unwrap();
            for share in [0.0, random.f64(), 1.0] {
                let [from, to] = segments.map(|end| lerp(end, share));
                let route = searcher.find_path(&world, &Query::new(from, to)).unwrap();
                let Some(path) = route.path() else { continue };
                for leg in &path.links {
                    let ends = [0, 1].map(|end| path.points[leg.point + end]);
                    assert!(flies_clear(&level, ends, [0.3, 1.8]), "seed {seed}: {id}: {ends:?}");
                    flights += 1;
                    jumps += usize::from(leg.kind == Some(LinkKind::Jump));
                }
            }
        }
    }
    assert!(flights > 1000 && jumps > 20, "{flights} {jumps}");
}

#[test]
fn no_plain_ledge_is_missed_and_none_too_high_is_taken() {
    for seed in seeds(12) {
        let mut random = Rng::with_seed(seed);
        let (mut level, mut blocks) = (Shapes::ground(45.0, 45.0), Vec::new());
        for lot in 0..9 {
            let [a, b] = [(); 2].map(|()| between(&mut random, 0.7, 4.0));
            let height = between(&mut random, 0.45, 4.0);
            let [x, z] = [lot % 3, lot / 3].map(|at| 7.5 + 15.0 * f64::from(at));
            let place = placing(7.0 * random.f64(), [x, 0.0, z]);
            // Some are slabs in the air.
            let bottom = if random.bool() { 0.0 } else { height - 0.1 };
            level = level.and(Shapes::default().block([-a, bottom, -b], [a, height, b]).map(place));
            blocks.push((place, [a, b], height));
        }
        let (world, mut searcher) = (World::new(with_links(&level, DROP, JUMP)), Searcher::new());
        assert!(world.links().len() <= 9 * 4 * 2, "seed {seed}: {}", world.links().len());
        for (place, halves, height) in blocks {
            for (axis, sign) in [(0, 1.0), (0, -1.0), (1, 1.0), (1, -1.0)] {
                let along = (halves[1 - axis] - 0.5) * between(&mut random, -1.0, 1.0);
                let [from, to] = [(-0.4, height), (0.4, 0.0)].map(|(past, y)| {
                    let out = sign * (halves[axis] + past);
                    place(if axis == 0 { [out, y, along] } else { [along, y, out] })
                });
                let route = searcher.find_path(&world, &Query::new(from, to)).unwrap();
                let cost = route.path().map(|path| path.cost);
                let is_right = match cost {
                    Some(cost) => height <= DROP + 0.002 && cost < libm::hypot(0.8, height) + 0.25,
                    None => height > DROP,
                };
                assert!(is_right, "seed {seed}: {cost:?} from {from:?} to {to:?}");
            }
        }
    }
}

#[test]
fn no_plain_gap_is_missed_either_way_and_none_too_wide_is_jumped() {
    for seed in seeds(60) {
        let mut random = Rng::with_seed(seed);
        let (gap, rise) = (between(&mut random, 0.7, 2.6), between(&mut random, -0.35, 0.35));
        let slant = if random.bool() { 0.0 } else { between(&mut random, -0.08, 0.08) };
        let place = placing(7.0 * random.f64(), [16.0 * random.f64(), 0.0, 16.0 * random.f64()]);
        let bank = |x: f64| Shapes::default().block([x, -1.0, -4.0], [x + 3.0, 0.0, 4.0]);
        let level = bank(-3.0).and(bank(0.0).map(placing(slant, [gap, rise, 0.0]))).map(place);
        let (world, mut searcher) = (World::new(with_links(&level, 0.0, JUMP)), Searcher::new());
        let z = between(&mut random, -3.0, 3.0);
        let ends = [[-1.0, 0.0, z], [gap + 1.5, rise, z]].map(place);
        for [from, to] in [ends, [ends[1], ends[0]]] {
            let route = searcher.find_path(&world, &Query::new(from, to)).unwrap();
            let (cost, play) = (route.path().map(|path| path.cost), 4.0 * slant.abs() + 0.01);
            if gap + play < JUMP {
                assert!(cost.is_some_and(|cost| cost < gap + 2.75), "seed {seed}: {cost:?}");
            } else if gap - play > JUMP {
                assert_eq!(cost, None, "seed {seed}");
            }
        }
    }
}
