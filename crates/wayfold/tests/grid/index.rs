//! The index changes no answer, and preparing for `any_angle` keeps to the budget.

use fastrand::Rng;
use wayfold::{Algorithm, Cells, IndexKind, Map, Query, Route, Searcher, Shape, World};

use crate::common::seeds;
use crate::exactness::{random_cells, standing_room};
use crate::plain::Plain;
use crate::{centre, drawn};

/// As a file gives it back.
fn indexed(map: &Map) -> Map {
    let indexed = Map::from_bytes(&map.with_suitable_index(|_| {}).to_bytes()).unwrap();
    assert_eq!(indexed.index().unwrap().kind, IndexKind::ContractionHierarchy);
    indexed
}

/// Square posts in rows, round which very many routes tie.
fn posts(side: usize, gap: usize) -> Cells {
    Cells::new(
        side,
        (0..side * side).map(|at| at % side % gap == 1 && at / side % gap == 1).collect(),
    )
}

fn specks(side: usize, share: f64, random: &mut Rng) -> Cells {
    Cells::new(side, (0..side * side).map(|at| at > 0 && random.f64() < share).collect())
}

#[test]
fn routes_have_the_same_bits_with_an_index_and_without() {
    let (mut searcher, mut found) = (Searcher::new(), 0);
    for seed in seeds(150) {
        let random = &mut Rng::with_seed(seed);
        let mut cells = match seed % 12 {
            0 => posts(random.usize(10..30), random.usize(3..7)),
            1 => specks(48, 0.3 * random.f64(), random),
            _ => random_cells(random),
        };
        cells.agent.radius = random.choice([0.0, 0.0, 0.0, 0.6, 1.0, 1.4]).unwrap();
        cells.areas = cells.blocked.iter().map(|_| u8::from(random.u8(..40) == 0)).collect();
        let (plain, map) = (Plain(&cells), Map::from_cells(&cells).unwrap());
        let mut worlds = [indexed(&map), map].map(World::new);
        let ends = standing_room(&plain, cells.agent.radius, random, 60);
        for (pair, number) in ends.windows(2).zip(0..) {
            if number > 30 && number % 5 == 0 {
                let center = centre(plain.size().map(|count| random.usize(..count)));
                let cart = Shape::Box { center, size: [0.9, 2.0, 1.9], yaw: 0.0 };
                for world in &mut worlds {
                    world.put_obstacle(&number.to_string(), cart.clone()).unwrap();
                }
            }
            let mut query = Query::new(centre(pair[0]), centre(pair[1]));
            match random.u8(..12) {
                0 => query.diagonal = false,
                1 => query.radius = Some(2.0 * random.f64()),
                2 | 3 => query.area_costs = [(1, random.choice([0.5, 3.0]).unwrap())].into(),
                4 => query.excluded_areas = [1].into(),
                _ => {}
            }
            let [with, without] =
                worlds.each_ref().map(|it| searcher.find_path(it, &query).unwrap());
            assert_eq!(with, without, "seed {seed}, {query:?}");
            let Route::Complete(path) = with else { continue };
            query.algorithm = Algorithm::Dijkstra;
            let best = searcher.find_path(&worlds[1], &query).unwrap().path().unwrap().cost;
            assert!((path.cost - best).abs() < 1e-7, "seed {seed}, {query:?}");
            found += 1;
        }
    }
    assert!(found > 2500, "{found}");
}

#[test]
fn the_index_answers_by_itself_in_few_steps() {
    let cells = specks(150, 0.3, &mut Rng::with_seed(3));
    let map = Map::from_cells(&cells).unwrap();
    let ends = standing_room(&Plain(&cells), 0.0, &mut Rng::with_seed(4), 100);
    let mut searcher = Searcher::new();
    let [with, without] = [indexed(&map), map].map(World::new).map(|world| {
        let steps = |pair: &[_]| {
            let query = Query::new(centre(pair[0]), centre(pair[1]));
            assert!(searcher.find_path(&world, &query).is_ok());
            searcher.work()
        };
        ends.windows(2).map(steps).max().unwrap()
    });
    assert!(with < 300 && without > 2000, "{with}, {without}");
}

#[test]
fn an_adopted_index_leaves_the_edits_and_the_digest() {
    let mut world = World::new(drawn(&["......", ".#..#.", "......"]));
    let indexed = world.map().with_suitable_index(|_| {});
    let cart = Shape::Box { center: centre([2, 0]), size: [0.9; 3], yaw: 0.0 };
    world.put_obstacle("cart", cart).unwrap();
    let before = world.clone();
    assert!(!world.adopt_index(&drawn(&["..."]).with_suitable_index(|_| {})));
    assert!(world.adopt_index(&indexed) && world.map().index().is_some());
    assert_eq!(world.digest(), before.digest());

    let trace = |world: &World| {
        Searcher::new().trace_path(world, &Query::new(centre([0, 0]), centre([5, 0]))).unwrap()
    };
    assert_eq!(trace(&world).0, trace(&before).0);
    assert_eq!(trace(&world.as_loaded()), trace(&before));
    world.remove_obstacle("cart").unwrap();
    assert_eq!(trace(&world.as_loaded()), trace(&World::new(before.map().clone())));
}

#[test]
fn a_small_budget_prepares_no_new_radius_whatever_is_cached() {
    let (world, mut searcher) =
        (World::new(Map::from_cells(&posts(40, 4)).unwrap()), Searcher::new());
    let mut query = Query::new(centre([3, 3]), centre([7, 11]));
    (query.any_angle, query.radius, query.partial) = (true, Some(0.3), true);
    let mut ask = |budget| {
        query.budget = budget;
        let mut route = None;
        let heap = allocation_counter::measure(|| route = searcher.find_path(&world, &query).ok());
        (route.unwrap(), heap.bytes_total)
    };
    let ((cold, few_bytes), (whole, many_bytes)) = (ask(Some(500)), ask(None));
    assert!(10 * few_bytes < many_bytes, "{few_bytes}, {many_bytes}");
    assert_eq!(cold.reason().unwrap().code(), "budget");
    assert_eq!(cold.path().unwrap().points.last(), Some(&centre([7, 11])), "it shows the way");
    assert_eq!(ask(Some(500)).0, cold);
    assert!(whole.reason().is_none() && ask(Some(20_000)).0 == whole);
}
