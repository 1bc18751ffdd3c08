//! Low ceilings, steps and slopes, against known shapes and against the source triangles.

use fastrand::Rng;
use wayfold::{Filter, Limit, Map, Point, Restriction, Searcher, World};
use wayfold_bake::Target;

use crate::random_levels::random_level;
use crate::shapes::{Shapes, placing};
use crate::{baked, navmesh, seeds};

fn ground() -> Shapes {
    Shapes::ground(12.0, 12.0)
}

fn limits(map: &Map) -> Vec<Limit> {
    assert!(map.knows_restrictions());
    map.restrictions().iter().map(|it| it.limit).collect()
}

/// The distance in plan view from a restriction, which is 0 within it.
fn distance(restriction: &Restriction, [x, _, z]: Point) -> f64 {
    let points = &restriction.outline;
    let (mut nearest, mut lefts) = (f64::MAX, 0);
    for (a, b) in points.iter().zip(points.iter().cycle().skip(1)) {
        let ([u, v], [p, q]) = ([b[0] - a[0], b[2] - a[2]], [x - a[0], z - a[2]]);
        let share = ((p * u + q * v) / (u * u + v * v).max(1e-18)).clamp(0.0, 1.0);
        nearest = nearest.min(libm::hypot(p - u * share, q - v * share));
        lefts += usize::from(u * q - v * p > 0.0);
    }
    if points.len() > 2 && lefts % points.len() == 0 { 0.0 } else { nearest }
}

/// The limits within `reach` of a point on a floor.
fn limits_at(map: &Map, point: Point, reach: f64) -> Vec<Limit> {
    let is_level = |it: &&Restriction| {
        let fan = it.outline[1..].windows(2).map(|side| [it.outline[0], side[0], side[1]]);
        let heights = match surfaces(&Vec::from_iter(fan), point)[..] {
            [[height, _], ..] => vec![height],
            [] => it.outline.iter().map(|at| at[1]).collect(),
        };
        heights.iter().any(|&y| y < point[1] + 0.5) && heights.iter().any(|&y| y > point[1] - 0.5)
    };
    let near = map.restrictions().iter().filter(is_level).filter(|it| distance(it, point) <= reach);
    near.map(|it| it.limit).collect()
}

fn greatest(limits: &[Limit], kind: fn(f64) -> Limit) -> f64 {
    limits.iter().filter(|it| kind(it.value()) == **it).map(|it| it.value()).fold(0.0, f64::max)
}

#[test]
fn level_ground_with_walls_and_crates_has_none() {
    let level = ground().block([2.0, 0.0, 2.0], [5.0, 3.0, 5.0]).screen(8.0, [1.0, 9.0], 4.0);
    let level = level.block([9.0, 0.0, 9.0], [11.0, 1.0, 11.0]);
    for angle in [0.0, 0.4] {
        assert_eq!(limits(&navmesh(&level.clone().map(placing(angle, [0.0; 3])))), []);
    }
}

#[test]
fn a_duct_is_one_shape_of_its_own_size_on_navmeshes_and_grids() {
    let level = ground().block([4.03, 2.1, 1.0], [6.0, 2.5, 7.0]);
    for target in [Target::NavMesh, Target::grid(None)] {
        let map = baked(&level, |options| options.target = target);
        let [duct] = map.restrictions() else { panic!("{:?}", map.restrictions()) };
        let corners = [[4.03, 0.0, 1.0], [6.0, 0.0, 1.0], [6.0, 0.0, 7.0], [4.03, 0.0, 7.0]];
        assert_eq!((duct.limit, &duct.outline[..]), (Limit::Headroom(2.1), &corners[..]));
    }
}

#[test]
fn a_hanging_sheet_a_cornice_and_a_high_roof_are_found() {
    let banner = [[3.0, 2.3, 1.0], [3.0, 2.3, 5.0], [3.0, 4.0, 5.0], [3.0, 4.0, 1.0]];
    let level = ground().quad(banner).sheet([9.0, 0.0], [12.0, 4.0], [7.9; 2]);
    let level =
        level.block([6.08, 0.0, 6.0], [7.0, 4.0, 9.0]).block([6.02, 2.5, 6.0], [6.08, 2.6, 9.0]);
    let map = navmesh(&level);
    for (point, metres) in
        [([3.0, 0.0, 4.9], 2.3), ([10.0, 0.0, 2.0], 7.9), ([6.03, 0.0, 7.0], 2.5)]
    {
        assert_eq!(limits_at(&map, point, 1e-3), [Limit::Headroom(metres)]);
    }
}

#[test]
fn stairs_are_steps_however_short_or_rounded_their_treads() {
    for (tread, bevel) in [(0.3, 0.0), (0.06, 0.0), (0.3, 0.02)] {
        let mut level = ground();
        for step in (0..8).map(f64::from) {
            let (x, y) = (3.0 + tread * step, 0.15 * (step + 1.0));
            let end = if step == 7.0 { 9.0 } else { x + tread };
            let riser =
                [[x, y - 0.15, 3.0], [x, y - 0.15, 6.0], [x, y - bevel, 6.0], [x, y - bevel, 3.0]];
            level = level.quad(riser).sheet([x + bevel, 3.0], [end, 6.0], [y; 2]);
            level = level.sheet([x, 3.0], [x + bevel, 6.0], [y - bevel, y]);
        }
        let place = placing(0.3, [0.0; 3]);
        let map = navmesh(&level.map(place));
        assert!(limits(&map).iter().all(|it| matches!(it, Limit::Step(_))), "{tread} {bevel}");
        assert!(map.restrictions().iter().all(|it| it.outline.len() == 2));
        for step in (0..8).map(f64::from) {
            let nose = place([3.0 + tread * step + bevel, 0.15 * (step + 1.0), 4.5]);
            assert_eq!(limits_at(&map, nose, 2e-3), [Limit::Step(0.15)], "{tread} {bevel} {step}");
        }
    }
}

#[test]
fn the_thin_end_of_a_steep_sliver_is_a_step_and_the_rest_a_slope() {
    // It rises by 0.8 for a metre, and is from nothing to 0.3 m long.
    let sliver = [[4.0, 0.0, 0.0], [4.0, 0.0, 12.0], [4.3, 0.24, 12.0], [4.0, 0.0, 0.0]];
    let above = [[4.0, 0.0, 0.0], [4.3, 0.24, 12.0], [9.0, 0.24, 12.0], [8.7, 0.0, 0.0]];
    for [x, z] in [[1.0, 1.0], [1.0, -1.0], [-1.0, 1.0]] {
        let place = |point: Point| [point[0] * x, point[1], point[2] * z];
        let level = Shapes::ground(4.0, 12.0).quad(sliver).quad(above).map(place);
        let world = World::new(navmesh(&level));
        let crossing = |climb, slope| {
            let mut query = wayfold::Query::new(place([2.0, 0.0, 9.0]), place([7.0, 0.2, 9.0]));
            (query.climb, query.slope) = (Some(climb), Some(slope));
            let route = Searcher::new().find_path(&world, &query).unwrap();
            let nearest = |points: &[Point]| points.iter().map(|it| it[2] * z).fold(9.0, f64::min);
            route.path().map(|path| nearest(&path.points))
        };
        assert_eq!(crossing(0.2, 40.0), Some(9.0));
        assert!((3.0..4.1).contains(&crossing(0.2, 20.0).unwrap()));
        assert!((1.0..2.1).contains(&crossing(0.04, 20.0).unwrap()));
    }
}

#[test]
fn a_ramp_is_one_slope_and_its_open_side_a_step_that_grows() {
    // Its foot is buried in the ground.
    let level = ground()
        .sheet([1.0, 3.0], [8.0, 6.0], [-0.1, 0.6])
        .block([8.0, 0.0, 0.0], [12.0, 0.6, 12.0]);
    let map = navmesh(&level);
    assert_eq!(limits(&map).iter().filter(|it| matches!(it, Limit::Slope(_))).count(), 1);
    assert_eq!(limits_at(&map, [1.5, 0.0, 4.5], 0.4), []);
    for x in [2.1, 5.0, 8.0] {
        assert_eq!(limits_at(&map, [x, 0.1 * (x - 2.0), 4.5], 1.0), [Limit::Slope(5.71)]);
    }
    for rise in [0.015, 0.055, 0.16, 0.39] {
        let found = greatest(&limits_at(&map, [2.0 + 10.0 * rise, rise, 3.0], 1e-3), Limit::Step);
        assert!((rise..rise + 0.025).contains(&found), "{rise}: {found}");
    }
}

#[test]
fn a_low_kerb_and_a_rail_are_steps_but_a_groove_and_a_moulding_are_not() {
    let map = navmesh(&ground().block([6.0, 0.0, 0.0], [12.0, 0.02, 12.0]));
    assert_eq!(limits(&map), [Limit::Step(0.02)]);
    assert_eq!(limits(&navmesh(&ground().screen(6.03, [0.0, 12.0], 0.05)))[0], Limit::Step(0.05));

    let planks =
        ground().block([0.0; 3], [6.0, 0.05, 12.0]).block([6.02, 0.0, 0.0], [12.0, 0.05, 12.0]);
    assert_eq!(limits(&navmesh(&planks)), []);
    let moulded = ground()
        .block([6.0, 0.0, 0.0], [12.0, 0.2, 12.0])
        .block([5.99, 0.0, 0.0], [6.0, 0.1, 12.0]);
    assert_eq!(greatest(&limits(&navmesh(&moulded)), Limit::Step), 0.2);
}

#[test]
fn a_hillside_of_many_triangles_is_one_shape_and_none_under_a_deck() {
    let hill = Shapes::terrain(12, |x, z| 0.1 * x + 0.05 * z);
    assert_eq!(limits(&navmesh(&hill)), [Limit::Slope(6.38)]);
    let map = navmesh(&hill.sheet([3.0, 3.0], [6.0, 6.0], [1.0; 2]));
    assert_eq!(limits_at(&map, [5.0, 1.0, 5.0], 0.9), []);
}

/// The height and the slope in degrees of each triangle over or under a point, from the lowest.
fn surfaces(triangles: &[[Point; 3]], [x, _, z]: Point) -> Vec<[f64; 2]> {
    let surface = |&[a, b, c]: &[Point; 3]| {
        let weight = |p: Point, q: Point| (p[0] - x) * (q[2] - z) - (p[2] - z) * (q[0] - x);
        let weights = [weight(b, c), weight(c, a), weight(a, b)];
        let total: f64 = weights.iter().sum();
        (total.abs() > 1e-9 && weights.iter().all(|it| it * total >= 0.0)).then(|| {
            let rise = |k: usize| (b[1] - a[1]) * (c[k] - a[k]) - (c[1] - a[1]) * (b[k] - a[k]);
            let degrees = libm::atan(libm::hypot(rise(0), rise(2)) / total.abs()).to_degrees();
            [(weights[0] * a[1] + weights[1] * b[1] + weights[2] * c[1]) / total, degrees]
        })
    };
    let mut found: Vec<[f64; 2]> = triangles.iter().filter_map(surface).collect();
    found.sort_by(|a, b| a[0].total_cmp(&b[0]));
    found
}

/// The floor that is about at `point`, with its slope and its headroom up to 8 m.
fn measure(triangles: &[[Point; 3]], point: Point) -> Option<[f64; 3]> {
    let all = surfaces(triangles, point);
    let at = all.iter().rposition(|it| (it[0] - point[1]).abs() < 0.7)?;
    Some([all[at][0], all[at][1], all.get(at + 1).map_or(8.0, |it| (it[0] - all[at][0]).min(8.0))])
}

#[test]
fn on_random_levels_they_agree_with_the_triangles() {
    let mut seen = [0; 3];
    for seed in seeds(8) {
        let mut random = Rng::with_seed(seed);
        let level = random_level(&mut random);
        let (world, mut searcher) = (World::new(navmesh(&level)), Searcher::new());
        let mut filter = Filter::default();
        (filter.snap.aside, filter.snap.below, filter.snap.above) = (0.0, 2.0, 2.0);
        for _ in 0..3000 {
            let point = [36.0 * random.f64(), 3.0 * random.f64(), 36.0 * random.f64()];
            let Ok(y) = searcher.ground_height(&world, point, &filter).unwrap() else { continue };
            let [x, _, z] = point;
            let [y, slope, headroom] = measure(&level.triangles, [x, y, z]).unwrap();
            let (place, turn) = (format!("seed {seed} at {x}, {y}, {z}"), 7.0 * random.f64());
            let here = limits_at(world.map(), [x, y, z], 2e-3);
            let lowest = here.iter().filter(|it| matches!(it, Limit::Headroom(_)));
            let found =
                [greatest(&here, Limit::Slope), lowest.map(|it| it.value()).fold(8.0, f64::min)];
            assert!(found[0] >= slope - 1e-3 || slope < 0.5, "{place}: {slope}° in {here:?}");
            assert!(found[1] <= headroom + 2e-3, "{place}: {headroom} m in {here:?}");

            let around = (0..8).map(|at| placing(turn + f64::from(at) * 0.785, [x, y, z]));
            let near = Vec::from_iter(
                around
                    .clone()
                    .filter_map(|place| measure(&level.triangles, place([0.01, 0.0, 0.0]))),
            );
            assert!(
                near.iter().any(|it| found[0] <= it[1] + 1.01),
                "{place}: {slope}° in {here:?}"
            );
            assert!(
                near.iter().any(|it| found[1] >= it[2] - 0.25),
                "{place}: {headroom} m in {here:?}"
            );

            // The greatest jumps in height, on short walks from the point.
            let mut rise = 0.0_f64;
            for place in around.step_by(2) {
                let at = |metres: f64| measure(&level.triangles, place([metres, 0.0, 0.0]));
                let (mut walk, Some(far)) = ([0.0, 0.15], at(0.15)) else { continue };
                let mut heights = [y, far[0]];
                if (far[0] - y).abs() < 0.1 {
                    continue;
                }
                for _ in 0..12 {
                    let middle = f64::midpoint(walk[0], walk[1]);
                    let height = at(middle).map_or(y, |it| it[0]);
                    let end =
                        usize::from((height - heights[0]).abs() > (height - heights[1]).abs());
                    (walk[end], heights[end]) = (middle, height);
                }
                // A gap of less than a cell is stepped over.
                let is_wide = |way: f64| {
                    let beyond = (0..8)
                        .map(|turn| placing(f64::from(turn) * 0.785, place([walk[0], 0.0, 0.0])));
                    beyond
                        .filter_map(|it| measure(&level.triangles, it([0.11, 0.0, 0.0])))
                        .filter(|it| (it[0] - way).abs() < 0.05)
                        .count()
                        >= 3
                };
                if heights.into_iter().all(is_wide) {
                    rise = rise.max((heights[1] - heights[0]).abs());
                }
            }
            let steps = greatest(&limits_at(world.map(), [x, y, z], 0.16), Limit::Step);
            assert!(steps >= rise.min(0.4) - 4e-3, "{place}: a step of {rise} m, and not {steps}");
            for (count, is_seen) in seen.iter_mut().zip([slope > 1.0, headroom < 8.0, rise > 0.05])
            {
                *count += usize::from(is_seen);
            }
        }
    }
    assert!(seen.iter().all(|&count| count > 30), "{seen:?}");
}
