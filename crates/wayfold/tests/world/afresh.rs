//! After any edits, answers are those of a map built afresh with the same holes.

use wayfold::{Algorithm, Route, Searcher, World};

use crate::common::seeds;
use crate::scene::{Scene, cost, cuboid, find};
use crate::support::{self, assert_near, floor, quad};

fn compare(mut scene: Scene) {
    let (Some(twin), false) = (scene.twin.clone(), scene.points.is_empty()) else { return };
    // Area costs take long on a twin whose borders are in thousands of parts.
    if scene.is_approximate() && twin.navmesh().unwrap().polygons().len() > 300 {
        return;
    }
    let (twin, mut searcher) = (World::new(twin), Searcher::new());
    let worlds: Vec<World> = scene.maps().iter().map(|map| scene.world_on(map)).collect();
    for _ in 0..12 {
        let mut query = scene.query();
        if query.from == query.to && scene.map.graph().is_some() {
            // The twin still has the nodes that are covered.
            continue;
        }
        let best = cost(&twin, &query);
        for world in &worlds {
            scene.assert_cost(cost(world, &query), best, &query);
        }
        for algorithm in scene.map.algorithms(&query) {
            query.algorithm = algorithm;
            // Marks can rule out an algorithm that the bare map allows.
            let Ok(route) = searcher.find_path(&worlds[0], &query) else { continue };
            assert_eq!(route.path().is_some(), best.is_finite(), "{scene}: {query:?}");
            let Route::Complete(path) = route else { continue };
            if matches!(algorithm, Algorithm::Funnel | Algorithm::Bfs | Algorithm::Dfs) {
                assert!(!path.exact && path.cost >= best - 1e-4, "{scene}: {query:?}");
            } else {
                assert!(path.exact || scene.is_approximate(), "{scene}: {query:?}");
                scene.assert_cost(path.cost, best, &query);
            }
            let barred = searcher.check_path(&worlds[0], &path.points, &scene.filter).unwrap();
            assert_eq!(barred, None, "{scene}: {algorithm}, {path:?}");
        }
    }
}

#[test]
fn navmeshes_answer_as_if_built_with_the_holes() {
    seeds(100).for_each(|seed| compare(Scene::navmesh(seed, seed % 5 == 4)));
}

#[test]
fn grids_answer_as_if_built_with_the_holes() {
    seeds(60).for_each(|seed| compare(Scene::grid(seed)));
}

#[test]
fn graphs_answer_as_if_built_without_the_closed_lanes() {
    seeds(150).for_each(|seed| compare(Scene::graph(seed)));
}

#[test]
fn an_obstacle_covers_its_own_storey_and_the_headroom_under_it() {
    let storeys = [0.0, 3.0, 6.0];
    let map = support::map(storeys.into_iter().flat_map(|y| floor([0.0; 2], [10.0, 2.0], y)));
    for (bottom, top, open) in [
        (3.0, 4.0, [true, false, true]),
        (0.0, 3.0, [false, true, true]),
        (1.9, 2.5, [false, true, true]),
        (2.0, 2.5, [true, true, true]),
        (0.0, 6.1, [false, false, false]),
    ] {
        let mut world = World::new(map.clone());
        let wall = cuboid([5.0, f64::midpoint(bottom, top), 1.0], [1.0, top - bottom, 2.0]);
        world.put_obstacle("wall", wall).unwrap();
        let crosses = |y| cost(&world, &wayfold::Query::new([1.0, y, 1.0], [9.0, y, 1.0])) == 8.0;
        assert_eq!(storeys.map(crosses), open, "from {bottom} to {top}");
    }
}

#[test]
fn an_obstacle_covers_only_the_part_of_a_ramp_within_its_reach() {
    let ramp = quad([[0.0, 0.0, 0.0], [0.0, 0.0, 2.0], [20.0, 10.0, 2.0], [20.0, 10.0, 0.0]]);
    let mut world = World::new(support::map(ramp));
    world.put_obstacle("slab", cuboid([10.0, 5.5, 1.0], [30.0, 1.0, 4.0])).unwrap();
    let (low, high) = ([1.0, 0.5, 1.0], [19.0, 9.5, 1.0]);
    for (from, to, stop) in [(low, high, 6.0), (high, low, 12.0)] {
        let mut query = wayfold::Query::new(from, to);
        query.partial = true;
        assert_near(find(&world, &query).path().unwrap().points.last().unwrap()[0], stop, 0.01);
    }
}
