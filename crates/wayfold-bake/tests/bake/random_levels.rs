//! Routes on seeded random levels, checked against the source triangles by plain ray casting. The
//! check shares no code with the baker.

use fastrand::Rng;
use wayfold::{Point, Query, Searcher, World};
use wayfold_bake::{BakeOptions, Target};

use crate::shapes::{Shapes, placing};
use crate::{baked, seeds};

const SIDE: u32 = 36;
const CELL: f64 = 0.1;
const WAIST: f64 = 0.9;

/// Hills or a plain, with crates, thin walls, stairs, ramps and bridges at all angles.
pub fn random_level(random: &mut Rng) -> Shapes {
    let hills = random.choice([0.0, 0.6, 1.2]).unwrap();
    let ground = move |x: f64, z: f64| hills * libm::sin(x / 3.1) * libm::cos(z / 4.3);
    let mut level = Shapes::terrain(SIDE, ground);
    for _ in 0..22 {
        level = level.and(random_prop(random, ground));
    }
    level
}

pub fn random_prop(random: &mut Rng, ground: impl Fn(f64, f64) -> f64) -> Shapes {
    let [a, b] = [(); 2].map(|()| 0.5 + 4.0 * random.f64());
    let none = Shapes::default();
    let prop = match random.u8(..6) {
        0 | 1 => none.block([0.0, -2.0, 0.0], [a, 0.2 + 3.0 * random.f64(), b]),
        2 => none.block([0.0, -2.0, 0.0], [0.02, 4.0, 3.0 * b]),
        3 => none.stairs([0.0; 3], 2.0, 0.18, 12).block([3.6, 1.96, 0.0], [4.0 + a, 2.16, 2.0 + b]),
        4 => none.sheet([0.0; 2], [6.0, 2.5], [-0.3, 3.0]).sheet(
            [6.0, 0.0],
            [9.0 + a, 2.5],
            [3.0; 2],
        ),
        _ => none.block([0.0, 1.0 + 1.5 * random.f64(), 0.0], [a, 3.0, b]),
    };
    let [x, z] = [(); 2].map(|()| f64::from(SIDE) * random.f64());
    let angle = if random.u8(..3) == 0 { 0.0 } else { 7.0 * random.f64() };
    prop.map(placing(angle, [x, ground(x, z), z]))
}

fn minus(a: Point, b: Point) -> Point {
    [a[0] - b[0], a[1] - b[1], a[2] - b[2]]
}

fn triple(a: Point, b: Point, c: Point) -> f64 {
    (0..3).map(|i| a[i] * (b[(i + 1) % 3] * c[(i + 2) % 3] - b[(i + 2) % 3] * c[(i + 1) % 3])).sum()
}

/// Whether the segment passes through any of the triangles.
pub fn hits(triangles: &[[Point; 3]], from: Point, to: Point) -> bool {
    triangles.iter().any(|&[a, b, c]| {
        let side = |point| triple(minus(b, a), minus(c, a), minus(point, a));
        let turn = |(p, q): (Point, Point)| triple(minus(to, from), minus(p, from), minus(q, from));
        side(from) * side(to) < 0.0 && {
            let turns = [(a, b), (b, c), (c, a)].map(turn);
            turns.iter().all(|&turn| turn >= 0.0) || turns.iter().all(|&turn| turn <= 0.0)
        }
    })
}

/// Whether there is ground within two voxels of `point`. A voxel beside the edge of a step counts.
fn is_on_ground(triangles: &[[Point; 3]], [x, y, z]: Point) -> bool {
    let reach = 2.0 * CELL;
    let offsets = [0.0, -1.0, 1.0, -2.0, 2.0].map(|cells| cells * CELL);
    let mut columns = offsets.into_iter().flat_map(|dx| offsets.map(|dz| [x + dx, z + dz]));
    columns.any(|[x, z]| hits(triangles, [x, y + reach, z], [x, y - reach, z]))
}

/// Whether nothing is within the radius, less a millimetre, of the waist of an agent at `point`.
fn has_room(triangles: &[[Point; 3]], [x, y, z]: Point) -> bool {
    (0..32).all(|spoke| {
        let (sin, cos) = libm::sincos(f64::from(spoke) * std::f64::consts::TAU / 32.0);
        !hits(triangles, [x, y + WAIST, z], [x + 0.299 * cos, y + WAIST, z + 0.299 * sin])
    })
}

fn check_routes(seed: u64, target: Target) -> usize {
    let mut random = Rng::with_seed(seed);
    let level = random_level(&mut random);
    let world = World::new(baked(&level, |options: &mut BakeOptions| options.target = target));
    if let Some(navmesh) = world.map().navmesh() {
        let cracks = navmesh
            .repairs()
            .near_misses
            .iter()
            .filter(|miss| miss.step <= 0.4)
            .collect::<Vec<_>>();
        assert!(cracks.is_empty(), "seed {seed}: {cracks:?}");
    }
    let (mut searcher, mut routes) = (Searcher::new(), 0);
    for _ in 0..40 {
        let [from, to] = [(); 2]
            .map(|()| [f64::from(SIDE), 3.5, f64::from(SIDE)].map(|most| most * random.f64()));
        let route = searcher.find_path(&world, &Query::new(from, to)).unwrap();
        routes += usize::from(route.reason().is_none());
        for pair in route.path().iter().flat_map(|path| path.points.windows(2)) {
            let is_near = |triangle: &&[Point; 3]| {
                [0, 2].into_iter().all(|axis| {
                    triangle.iter().any(|at| at[axis] > pair[0][axis].min(pair[1][axis]) - 0.5)
                        && triangle
                            .iter()
                            .any(|at| at[axis] < pair[0][axis].max(pair[1][axis]) + 0.5)
                })
            };
            let near: Vec<[Point; 3]> = level.triangles.iter().filter(is_near).copied().collect();
            let [a, b] = [pair[0], pair[1]].map(|[x, y, z]| [x, y + WAIST, z]);
            assert!(!hits(&near, a, b), "seed {seed}: the waist hits something along {pair:?}");
            for share in [0.0, 0.2, 0.5, 0.7, 1.0] {
                let point =
                    [0, 1, 2].map(|axis| pair[0][axis] + (pair[1][axis] - pair[0][axis]) * share);
                assert!(is_on_ground(&near, point), "seed {seed}: no ground under {point:?}");
                if target == Target::NavMesh {
                    assert!(has_room(&near, point), "seed {seed}: no room at {point:?}");
                }
            }
        }
    }
    routes
}

#[test]
fn routes_on_navmeshes_hit_nothing_and_have_ground_under_them() {
    assert!(seeds(20).map(|seed| check_routes(seed, Target::NavMesh)).sum::<usize>() > 130);
}

#[test]
fn routes_on_grids_hit_nothing_and_have_ground_under_them() {
    assert!(seeds(5).map(|seed| check_routes(seed, Target::grid(None))).sum::<usize>() > 30);
}

#[test]
fn patches_of_other_areas_put_no_walls_on_an_open_floor() {
    for seed in seeds(40) {
        let mut random = Rng::with_seed(seed);
        let mut shapes = Shapes::ground(20.0, 20.0);
        let mut areas = vec![0; 2];
        for _ in 0..20 {
            let [width, depth] = [(); 2].map(|()| 0.2 + 3.0 * random.f64());
            let [x, z] = [(); 2].map(|()| 5.0 + 10.0 * random.f64());
            let place = placing(7.0 * random.f64(), [x, 0.0, z]);
            shapes = shapes.and(Shapes::ground(width, depth).map(place));
            areas.extend([random.u8(1..4); 2]);
        }
        let mut level = shapes.level();
        level.triangles.areas = areas;
        let world = World::new(wayfold_bake::bake(&level, &BakeOptions::default()).unwrap().map);
        let mut searcher = Searcher::new();
        for at in (10..190).map(|tenths| f64::from(tenths) / 10.0 + 0.013) {
            for [from, to] in [[[at, 0.0, 1.0], [at, 0.0, 19.0]], [[1.0, 0.0, at], [19.0, 0.0, at]]]
            {
                let route = searcher.find_path(&world, &Query::new(from, to)).unwrap();
                let length = route.path().unwrap().length;
                assert!((length - 18.0).abs() < 1e-9, "seed {seed}: {length} m from {from:?}");
            }
        }
    }
}

#[test]
fn the_bytes_do_not_depend_on_the_number_of_threads() {
    let level = random_level(&mut Rng::with_seed(1));
    for target in [Target::NavMesh, Target::grid(None)] {
        let [one, five] = [1, 5].map(|threads| {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            pool.install(|| baked(&level, |options| options.target = target).to_bytes())
        });
        assert!(one == five);
    }
}

#[test]
fn any_heap_of_triangles_bakes_or_is_refused_with_any_settings() {
    let mut maps = 0;
    for seed in seeds(60) {
        let mut random = Rng::with_seed(seed);
        let (size, snap) =
            (random.choice([3.0, 20.0]).unwrap(), random.choice([1e-9, 0.1, 1.0]).unwrap());
        let mut point = || {
            [size, 3.0, size].map(|most: f64| ((random.f64() - 0.5) * most / snap).round() * snap)
        };
        let level =
            Shapes { triangles: (0..40).map(|_| [point(), point(), point()]).collect() }.level();
        let mut options = BakeOptions::default();
        options.radius = random.choice([0.0, 0.0, 0.1, 0.3]).unwrap();
        (options.height, options.climb) =
            random.choice([(0.2, 0.0), (0.3, 0.25), (1.0, 0.4)]).unwrap();
        (options.slope, options.cell) = (random.choice([30.0, 60.0, 89.0]).unwrap(), Some(0.1));
        match wayfold_bake::bake(&level, &options) {
            Ok(baked) => {
                maps += usize::from(wayfold::Map::from_bytes(&baked.map.to_bytes()).is_ok())
            }
            Err(error) => assert!(
                error.to_string().starts_with("nothing is walkable"),
                "seed {seed}: {error}"
            ),
        }
    }
    assert!(maps > 30);
}
