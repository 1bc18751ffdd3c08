//! Smoothing, and the report on a route.

use fastrand::Rng;
use wayfold::{
    Cells, Filter, Link, Map, Path, Point, Query, Searcher, Smoothing, Track, Up, World,
};

use crate::common::seeds;
use crate::support::{Yard, angle, cart, distance, roads};

fn smoothed(world: &World, mut query: Query, style: Smoothing) -> Path {
    query.smooth = Some(style);
    Searcher::new().find_path(world, &query).unwrap().path().unwrap().clone()
}

/// The turn at each inner point, in degrees.
fn turns(points: &[Point]) -> impl Iterator<Item = (usize, f64)> {
    let step = |from: Point, to: Point| [0, 1, 2].map(|axis| to[axis] - from[axis]);
    (1..).zip(
        points.windows(3).map(move |it| angle(step(it[0], it[1]), step(it[1], it[2])).to_degrees()),
    )
}

fn samples(path: &Path) -> Vec<Point> {
    let track = Track::new(path, Up::Y).unwrap();
    (0..=(track.length() * 50.0) as u32)
        .map(|at| track.sample(f64::from(at) / 50.0).position)
        .collect()
}

#[test]
fn curves_keep_the_radius_pass_the_stops_and_turn_gently() {
    let (mut corners, mut pivots) = (0, 0);
    for seed in seeds(150) {
        let mut random = Rng::with_seed(seed);
        let yard = Yard::random(&mut random);
        for (world, radius) in
            yard.both().iter().zip([0.0, random.choice([0.0, 0.2, 0.3]).unwrap()])
        {
            let [from, stop, to] = [(); 3].map(|()| yard.random_point(&mut random));
            let mut query = Query::new(from, to);
            query.radius = Some(radius);
            query.via.extend(random.bool().then_some(stop.into()));
            query.any_angle = world.map().grid().is_some() && random.bool();
            let mut searcher = Searcher::new();
            let Some(plain) = searcher.find_path(world, &query).unwrap().path().cloned() else {
                continue;
            };
            let style = match random.bool() {
                true => Smoothing::rounded(0.2 + 2.0 * random.f64(), 0.5),
                false => Smoothing::catmull_rom(0.2 + 0.6 * random.f64(), 0.5),
            };
            let path = smoothed(world, query.clone(), style);

            for point in samples(&path) {
                assert!(yard.clearance(point) >= radius - 1e-4, "seed {seed}: {point:?}");
            }
            assert_eq!(
                searcher.check_path(world, &path.points, &Filter::from(&query)).unwrap(),
                None,
                "seed {seed}"
            );
            assert!(path.points.windows(2).all(|pair| pair[0] != pair[1]), "seed {seed}");
            for (at, turn) in turns(&path.points) {
                assert!(turn <= 10.0 || path.pivots.contains(&at), "seed {seed}: {turn}° at {at}");
            }
            if yard.boxes.is_empty() {
                assert!(
                    distance(path.points[0], from)
                        + distance(path.points[path.points.len() - 1], to)
                        < 1e-9,
                    "seed {seed}"
                );
                assert!(
                    path.stops.iter().all(|&at| distance(path.points[at], stop) < 1e-9),
                    "seed {seed}"
                );
            }
            assert_eq!(path.stops.len(), query.via.len());
            assert!((path.cost - path.length).abs() < 1e-6 && !path.exact, "seed {seed}");
            (corners, pivots) =
                (corners + plain.points.len().saturating_sub(2), pivots + path.pivots.len());
        }
    }
    assert!(corners > 500 && pivots * 30 < corners, "{pivots} pivots for {corners} corners");
}

#[test]
fn a_corner_that_the_route_hugs_is_swung_round_at_the_asked_radius() {
    let mut yard = Yard::open(20, 20);
    yard.boxes.push(([10.0, 5.0], [0.001, 5.0]));
    let path = smoothed(
        &yard.navmesh(),
        Query::new([5.0, 0.0, 2.0], [15.0, 0.0, 2.0]),
        Smoothing::default(),
    );
    assert_eq!(path.pivots, []);
    let mut yard = Yard::open(20, 20);
    yard.boxes.push(([15.0, 5.0], [5.0, 5.0]));
    let path = smoothed(
        &yard.navmesh(),
        Query::new([8.0, 0.0, 1.0], [19.0, 0.0, 12.0]),
        Smoothing::default(),
    );
    let radii = turns(&path.points).filter(|&(at, _)| at > 1 && at + 2 < path.points.len());
    for (at, turn) in radii {
        let radius = distance(path.points[at - 1], path.points[at]) / turn.to_radians();
        assert!((radius - 1.0).abs() < 0.01, "{radius}");
    }
    assert!(path.points.contains(&[10.0, 0.0, 10.0]));
}

#[test]
fn catmull_rom_in_the_open_is_the_usual_spline() {
    let [a, b, c, d] = [[2.0, 0.0, 2.0], [8.0, 0.0, 3.0], [10.0, 0.0, 9.0], [16.0, 0.0, 12.0]];
    let mut query = Query::new(a, d);
    query.via = vec![b.into(), c.into()];
    let path = smoothed(&Yard::open(20, 20).navmesh(), query, Smoothing::catmull_rom(0.5, 0.0));
    let halfway = [0, 1, 2].map(|axis| (9.0 * (b[axis] + c[axis]) - a[axis] - d[axis]) / 16.0);
    assert!(path.points.iter().any(|&point| distance(point, halfway) < 1e-9));
}

#[test]
fn a_grid_route_is_straightened_between_its_true_ends_but_not_across_mud() {
    let (from, to) = ([0.3, 0.0, 0.2], [8.9, 0.0, 3.4]);
    assert_eq!(
        smoothed(&Yard::open(9, 5).grid(), Query::new(from, to), Smoothing::default()).points,
        [from, to]
    );

    let mut cells = Cells::new(9, vec![false; 45]);
    cells.areas = (0..45).map(|at| u8::from((3..6).contains(&(at % 9)) && at / 9 < 4)).collect();
    let mut query = Query::new(from, [8.5, 0.0, 0.5]);
    query.area_costs.insert(1, 50.0);
    let path = smoothed(
        &World::new(Map::from_cells(&cells).unwrap()),
        query,
        Smoothing::rounded(0.3, 0.0),
    );
    assert!(path.cost < 14.0 && path.points.iter().any(|point| point[2] > 4.0), "{path:?}");
}

#[test]
fn a_link_stays_one_straight_leg() {
    let mut world = Yard::drawn(&["...#...", ".#.#.#.", "...#..."]).navmesh();
    world.put_link("jump", Link::new([2.5, 0.0, 2.5], [4.5, 0.0, 2.5])).unwrap();
    let path = smoothed(&world, Query::new([0.5, 0.0, 0.2], [6.5, 0.0, 0.2]), Smoothing::default());
    let at = path.links[0].point;
    assert_eq!(path.points[at..at + 2], [[2.5, 0.0, 2.5], [4.5, 0.0, 2.5]]);
    assert!(at > 3);
}

#[test]
fn on_roads_a_curve_stays_near_the_lane_and_a_reversal_is_a_pivot() {
    let mut world = roads(&[("a", 0.0, 0.0), ("b", 10.0, 0.0), ("c", 10.0, 10.0)], "a=b b=c");
    let off_lane = |[x, _, z]: Point| z.abs().min((x - 10.0).abs());
    for style in [Smoothing::rounded(4.0, 0.3), Smoothing::catmull_rom(0.5, 0.3)] {
        let path = smoothed(&world, Query::new("a", "c"), style);
        let furthest = samples(&path).into_iter().map(off_lane).fold(0.0, f64::max);
        assert!(0.1 < furthest && furthest <= 0.3001 && path.pivots.is_empty(), "{furthest}");
        assert_eq!((path.cost, path.nodes.len()), (20.0, 3));

        let mut there_and_back = Query::new("a", "a");
        there_and_back.via.push("b".into());
        let path = smoothed(&world, there_and_back, style);
        assert_eq!((path.points.len(), path.pivots, path.stops), (3, vec![1], vec![1]));
    }
    world.put_obstacle("post", cart([9.6, 0.4], [0.25, 0.25])).unwrap();
    let path = smoothed(&world, Query::new("a", "c"), Smoothing::default());
    assert!(samples(&path).iter().all(|point| point[0] > 9.85 || point[2] < 0.15));
}

#[test]
fn a_report_has_the_clearance_the_detour_and_the_sharpest_turn() {
    let yard = Yard::drawn(&["......", "......", "..#...", "......", "......"]);
    let points = [[1.0, 0.0, 1.0], [3.4, 0.0, 1.0], [3.4, 0.0, 4.2]];
    let mut filter = Filter::default();
    for world in yard.both() {
        filter.diagonal = world.map().grid().is_none();
        let report = Searcher::new().judge_path(&world, &points, &filter).unwrap();
        assert_eq!(report.obstruction, None);
        assert!((report.clearance.unwrap().value - 0.4).abs() < 1e-9);
        assert!((report.over_straight.unwrap() - 1.4).abs() < 1e-9);
        assert_eq!(
            report.over_manhattan.map(|it| (it * 1e6).round()),
            (!filter.diagonal).then_some(1e6)
        );
        let turn = report.sharpest_turn.unwrap();
        assert_eq!((turn.value, turn.point), (std::f64::consts::FRAC_PI_2, points[1]));

        let report = Searcher::new()
            .judge_path(&world, &[[0.5, 0.0, 2.5], [5.0, 0.0, 2.5]], &filter)
            .unwrap();
        assert_eq!(
            (report.obstruction.unwrap().point, report.clearance),
            (Some([2.0, 0.0, 2.5]), None)
        );
    }
}
