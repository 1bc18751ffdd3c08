//! Properties of routes on seeded random levels.

use fastrand::Rng;
use wayfold::{Algorithm, Map, Path, Query, Route, Searcher, World};

use crate::brute_force::BruteForce;
use crate::common::seeds;
use crate::levels::{Level, Site};
use crate::support::{assert_near, indexed};

/// Sites whose position says which floor is meant: not where two floors touch or cross.
fn clear_sites(level: &Level, random: &mut Rng, count: usize) -> Vec<Site> {
    let oracle = BruteForce::new(level);
    let is_clear = |&site: &Site| {
        level.triangles_at(level.point(site), 0.2).len() == oracle.same_place(site).len()
    };
    std::iter::repeat_with(|| level.random_site(random)).filter(is_clear).take(count).collect()
}

fn worlds(map: Map) -> Vec<World> {
    let mut maps = indexed(&map);
    maps.insert(0, map);
    maps.into_iter().map(World::new).collect()
}

#[test]
fn every_exact_search_matches_the_visibility_graph() {
    let mut searcher = Searcher::new();
    let (mut bent, mut cut_off) = (0, 0);
    for seed in seeds(150) {
        let mut random = Rng::with_seed(seed);
        let cells = random.i64(2..=8);
        let level = Level::random(&mut random, cells);
        let (worlds, sites) = (worlds(level.map()), clear_sites(&level, &mut random, 24));
        for &start in &sites[..2] {
            let distances = BruteForce::new(&level).distances(start, &sites);
            for (goal, world) in
                sites.iter().flat_map(|goal| worlds.iter().map(move |world| (goal, world)))
            {
                let [a, b] = [start, *goal].map(|site| level.point(site));
                for query in [Query::new(a, b), Query::new(b, a)] {
                    let route = searcher.find_path(world, &query).unwrap();
                    let agrees = match (&route, distances.get(goal)) {
                        (Route::Complete(path), Some(best)) => (path.cost - best).abs() < 1e-7,
                        (Route::Unreachable(reason), None) => reason.code() == "disconnected",
                        _ => false,
                    };
                    let best = distances.get(goal);
                    assert!(agrees, "seed {seed}, {world:?}, {query:?}: {route:?}, not {best:?}");
                    bent += usize::from(route.path().is_some_and(|path| path.points.len() > 3));
                    cut_off += usize::from(best.is_none());
                }
            }
        }
    }
    assert!(bent > 3000 && cut_off > 3000, "the levels are too easy: {bent}, {cut_off}");
}

#[test]
fn indexed_and_online_costs_agree_on_larger_levels() {
    let (mut searcher, mut indexed) = (Searcher::new(), 0);
    for seed in seeds(16) {
        let mut random = Rng::with_seed(seed);
        let level = Level::random(&mut random, 24);
        let worlds = worlds(level.map());
        indexed += worlds.iter().filter(|it| it.map().index().is_some()).count();
        for _ in 0..300 {
            let [from, to] = [(); 2].map(|()| level.point(level.random_site(&mut random)));
            let mut cost = |world| {
                let route = searcher.find_path(world, &Query::new(from, to)).unwrap();
                route.path().map_or(-1.0, |path| path.cost)
            };
            let online = cost(&worlds[0]);
            for world in &worlds[1..] {
                let found = cost(world);
                assert!(
                    (found - online).abs() <= 1e-9,
                    "seed {seed}, {world:?}: {found}, not {online}"
                );
            }
        }
    }
    assert!(indexed >= 30, "{indexed}");
}

#[test]
fn routes_of_every_algorithm_lie_on_the_surface_and_in_their_corridors() {
    let mut searcher = Searcher::new();
    for seed in seeds(120) {
        let mut random = Rng::with_seed(seed);
        let level = Level::random(&mut random, 7);
        let worlds = worlds(level.map());
        for ends in clear_sites(&level, &mut random, 24).chunks(2) {
            let mut query = Query::new(level.point(ends[0]), level.point(ends[1]));
            let Route::Complete(best) = searcher.find_path(&worlds[0], &query).unwrap() else {
                continue;
            };
            query.polygons = true;
            for algorithm in [Algorithm::Polyanya, Algorithm::Auto, Algorithm::Funnel] {
                query.algorithm = algorithm;
                let route = searcher.find_path(&worlds[1], &query).unwrap();
                let path = route.path().unwrap();
                assert!(path.cost > best.cost - 1e-9, "seed {seed}: {algorithm} beat the best");
                assert!(is_on_surface(&level, path), "seed {seed}, {query:?}: {path:?}");
                assert!(has_no_spare_point(path), "seed {seed}, {query:?}: {path:?}");
                assert!(is_corridor(worlds[1].map(), path), "seed {seed}, {query:?}: {path:?}");
                if algorithm == Algorithm::Polyanya {
                    assert_eq!(path.points, best.points);
                }
            }
        }
    }
}

#[test]
fn a_stop_on_the_best_route_adds_nothing_to_it() {
    let mut searcher = Searcher::new();
    for seed in seeds(40) {
        let mut random = Rng::with_seed(seed);
        let level = Level::random(&mut random, 10);
        let world = World::new(level.map());
        for ends in clear_sites(&level, &mut random, 16).chunks(2) {
            let mut query = Query::new(level.point(ends[0]), level.point(ends[1]));
            let Route::Complete(best) = searcher.find_path(&world, &query).unwrap() else {
                continue;
            };
            let stop =
                best.points.windows(2).map(|pair| between(pair, 0.37)).nth(best.points.len() / 3);
            let Some(stop) = stop.filter(|&stop| level.triangles_at(stop, 0.2).len() == 1) else {
                continue;
            };
            query.via.push(stop.into());
            assert_near(
                searcher.find_path(&world, &query).unwrap().path().unwrap().cost,
                best.cost,
                1e-6,
            );
        }
    }
}

fn between(pair: &[[f64; 3]], share: f64) -> [f64; 3] {
    [0, 1, 2].map(|axis| pair[0][axis] + (pair[1][axis] - pair[0][axis]) * share)
}

fn is_on_surface(level: &Level, path: &Path) -> bool {
    let samples = |pair| (0..=8).map(move |step| between(pair, f64::from(step) / 8.0));
    path.points
        .windows(2)
        .flat_map(samples)
        .all(|point| !level.triangles_at(point, 2e-3).is_empty())
}

fn has_no_spare_point(path: &Path) -> bool {
    let distance = |a: [f64; 3], b: [f64; 3]| {
        (0..3).map(|i| (a[i] - b[i]) * (a[i] - b[i])).sum::<f64>().sqrt()
    };
    path.points.windows(3).all(|three| {
        let (before, after) = (distance(three[0], three[1]), distance(three[1], three[2]));
        distance(three[1], between(&[three[0], three[2]], before / (before + after))) > 1e-7
    })
}

fn is_corridor(map: &Map, path: &Path) -> bool {
    let navmesh = map.navmesh().unwrap();
    let are_neighbours = |pair: &[wayfold::PolygonId]| {
        navmesh.polygon(pair[0]).unwrap().corners().any(|(_, across)| across == Some(pair[1]))
    };
    !path.polygons.is_empty() && path.polygons.windows(2).all(are_neighbours)
}
