//! A wider agent on seeded random navmeshes with storeys, against the slow twin.

use fastrand::Rng;
use wayfold::{Filter, IndexOptions, Point, Query, Reason, Route, Searcher, World};

use crate::common::seeds;
use crate::disc::{Floors, Place};
use crate::levels::{Level, Vertex};

/// How far outside their circles the engine's arcs lie, at most, as a share of the radius.
const BULGE: f64 = 1.021;

pub fn wide(radius: f64) -> Filter {
    let mut filter = Filter::default();
    filter.radius = Some(radius);
    filter
}

/// One in which no floor touches another that it lies over. Nobody could stand there.
fn random_level(random: &mut Rng, cells: i64) -> Level {
    let mut level = Level::random(random, cells);
    for own in std::mem::take(&mut level.triangles) {
        let is_over =
            |other: &[Vertex; 3]| other.iter().all(|a| own.iter().any(|b| a.plan == b.plan));
        if !level
            .triangles
            .iter()
            .any(|other| is_over(other) && other.iter().any(|it| own.contains(it)))
        {
            level.triangles.push(own);
        }
    }
    level
}

/// Points, on one floor alone, where a disc has room and a little more.
fn roomy_points(
    level: &Level,
    floors: &Floors,
    radius: f64,
    random: &mut Rng,
) -> Vec<(Point, Place)> {
    let faces = Vec::from_iter(level.faces());
    let tries = (0..200).map(|_| {
        let (triangle, weights) =
            (random.usize(..faces.len()), [(); 3].map(|()| 0.05 + random.f64()));
        let mix =
            |axis: usize| (0..3).map(|at| weights[at] * faces[triangle][at][axis]).sum::<f64>();
        let point = [0, 1, 2].map(|axis| mix(axis) / weights.iter().sum::<f64>());
        (point, (floors.plan(point), triangle))
    });
    let is_roomy = |&(point, place): &(Point, Place)| {
        level.triangles_at(point, 0.3).len() == 1
            && floors.sweep(place, place.0, BULGE * radius).is_some()
    };
    tries.filter(is_roomy).take(9).collect()
}

#[test]
fn routes_keep_the_radius_and_are_the_shortest_for_the_disc() {
    let (mut searcher, mut compared, mut refused) = (Searcher::new(), 0, 0);
    for seed in seeds(60) {
        let mut random = Rng::with_seed(seed);
        let level = random_level(&mut random, 4);
        let radius = random.choice([0.05, 0.3, 0.6, 1.0, 1.3, 1.5, 1.6]).unwrap()
            * (1.0 + 0.1 * random.f64());
        let (floors, world) = (Floors::new(&level), World::new(level.map()));
        let points = roomy_points(&level, &floors, radius, &mut random);
        let Some((&(from, start), goals)) = points.split_first() else { continue };
        let places = Vec::from_iter(goals.iter().map(|it| it.1));
        let [best, with_arcs] =
            [1.0, BULGE].map(|share| floors.distances(start, &places, share * radius));

        for (at, &(to, _)) in goals.iter().enumerate() {
            let route = searcher.find_path(&world, &wide(radius).query(from, to)).unwrap();
            let about =
                format!("seed {seed}, goal {at}: {} or {}, but {route:?}", best[at], with_arcs[at]);
            let Route::Complete(path) = &route else {
                assert!(with_arcs[at].is_infinite(), "{about}");
                let is_joined =
                    searcher.is_reachable(&world, from, to, &Filter::default()).unwrap().unwrap();
                assert_eq!(
                    matches!(route.reason(), Some(Reason::TooNarrow(_))),
                    is_joined,
                    "{about}"
                );
                refused += usize::from(is_joined);
                continue;
            };
            assert!(path.cost >= 0.998 * best[at] && path.cost <= 1.003 * with_arcs[at], "{about}");
            assert!(path.cost <= 1.01 * best[at] || with_arcs[at] > 1.01 * best[at], "{about}");
            let mut plans = path.points.iter().map(|&point| floors.plan(point));
            assert!(
                plans.try_fold(start, |at, to| floors.sweep(at, to, radius - 1e-4)).is_some(),
                "{about}"
            );
            assert_eq!(
                searcher.check_path(&world, path.points.clone(), &wide(radius)).unwrap(),
                None,
                "{about}"
            );
            compared += 1;
        }
    }
    assert!(compared > 100 && refused > 3, "{compared} routes, and {refused} too narrow");
}

/// A level, and queries for one radius between points that are often on its walls and corners.
fn awkward_queries(seed: u64) -> (Level, Vec<Query>) {
    let mut random = Rng::with_seed(seed);
    let level = random_level(&mut random, 7);
    let mut filter = wide(random.choice([0.1, 0.375, 0.5, 0.75, 1.0, 1.5]).unwrap());
    filter.snap.aside = random.choice([1.0, 3.0]).unwrap();
    let queries = Vec::from_iter((0..30).map(|_| {
        let [from, to] = [(); 2].map(|()| level.point(level.random_site(&mut random)));
        filter.query(from, to)
    }));
    (level, queries)
}

#[test]
fn a_route_found_with_no_shrinking_is_as_long_as_on_the_shrunk_mesh() {
    let (mut searcher, mut compared) = (Searcher::new(), 0);
    for seed in seeds(60) {
        let (level, queries) = awkward_queries(seed);
        let world = World::new(level.map());
        for query in queries {
            let Route::Complete(path) = searcher.find_path(&world, &query).unwrap() else {
                continue;
            };
            let about = format!("seed {seed}: {query:?} {path:?}");
            let ends = [path.points[0], path.points[path.points.len() - 1]].map(|it| [it.into()]);
            let matrix =
                searcher.cost_matrix(&world, &ends[0], &ends[1], &query.filter).unwrap().unwrap();
            assert!(
                matrix.costs[0][0].is_some_and(|it| (it - path.cost).abs() < 1e-5),
                "{matrix:?} {about}"
            );
            assert_eq!(
                searcher.check_path(&world, path.points, &query.filter).unwrap(),
                None,
                "{about}"
            );
            compared += 1;
        }
    }
    assert!(compared > 400, "{compared}");
}

#[test]
fn a_route_does_not_depend_on_what_was_asked_before_or_on_an_index() {
    let (mut searcher, mut compared) = (Searcher::new(), 0);
    for seed in seeds(40) {
        let (level, queries) = awkward_queries(seed);
        let (plain, indexed) =
            (level.map(), level.map().with_index(&IndexOptions::default()).unwrap());
        let (plain, guided, steady) =
            (World::new(plain), World::new(indexed.clone()), World::new(indexed));
        let firsts =
            Vec::from_iter(queries.iter().map(|it| searcher.find_path(&plain, it).unwrap()));
        for world in [guided, steady] {
            for (query, first) in queries.iter().zip(&firsts) {
                assert_eq!(searcher.find_path(&world, query).unwrap(), *first, "seed {seed}");
            }
            world.map().prepare_for(&queries[0].filter).unwrap();
        }
        compared += firsts.iter().filter(|it| it.reason().is_none()).count();
    }
    assert!(compared > 200, "{compared}");
}

#[test]
fn the_polygons_of_a_route_are_the_maps_own() {
    let (mut searcher, mut listed) = (Searcher::new(), 0);
    for seed in seeds(20) {
        let mut random = Rng::with_seed(seed);
        let level = random_level(&mut random, 5);
        let (map, [from, to]) =
            (level.map(), [(); 2].map(|()| level.point(level.random_site(&mut random))));
        let mut query = wide(0.4).query(from, to);
        query.polygons = true;
        let (route, steps) = searcher.trace_path(&World::new(map.clone()), &query).unwrap();
        let navmesh = map.navmesh().unwrap();
        assert!(steps.iter().all(|step| step.node < navmesh.polygons().len()));
        for pair in route.path().iter().flat_map(|path| path.polygons.windows(2)) {
            let mut neighbours = navmesh.polygon(pair[0]).unwrap().corners().map(|it| it.1);
            assert!(neighbours.any(|it| it == Some(pair[1])), "seed {seed}: {route:?}");
            listed += 1;
        }
    }
    assert!(listed > 20, "{listed}");
}
