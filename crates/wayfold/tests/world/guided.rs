//! An index only guides: it saves work in a furnished world, and changes no answer.

use fastrand::Rng;
use wayfold::{
    Cells, Filter, IndexOptions, Link, Map, Obstacle, Order, Place, Point, Query, Searcher, World,
};

use crate::common::seeds;
use crate::scene::{Scene, cuboid, find};
use crate::support::{self, drawn};

/// Square pillars in rows, round which a great many routes tie. Some are missing.
pub fn hall(random: &mut Rng, size: usize) -> (Map, Vec<Point>) {
    let cell = |x: usize, z: usize, random: &mut Rng| {
        if x % 3 == 1 && z % 3 == 1 && random.u8(..6) > 0 { '#' } else { '.' }
    };
    let rows =
        Vec::from_iter((0..size).map(|z| String::from_iter((0..size).map(|x| cell(x, z, random)))));
    let cells = (0..size).flat_map(|z| (0..size).map(move |x| (x, z)));
    let free = cells.filter(|&(x, z)| rows[z].as_bytes()[x] == b'.');
    let points = free.map(|(x, z)| [x as f64 + 0.5, 0.0, z as f64 + 0.5]).collect();
    (drawn(&Vec::from_iter(rows.iter().map(String::as_str))), points)
}

/// Asks every kind of question of each world, and expects the same bits from all.
fn assert_agree(worlds: &[World], points: &[Point], filter: &Filter, random: &mut Rng, seed: u64) {
    let mut searcher = Searcher::new();
    for round in 0..12 {
        let mut places = |count| {
            Vec::from_iter((0..count).map(|_| Place::from(*random.choice(points).unwrap())))
        };
        let (ends, others) = (places(2), places(3));
        let mut query = filter.query(ends[0].clone(), ends[1].clone());
        match round {
            0 => query.other_goals = others.clone(),
            1 => query.via = others.clone(),
            2 => (query.via, query.order) = (others.clone(), Order::Best),
            3 => query.partial = true,
            4 => query.polygons = true,
            _ => {}
        }
        let plain = searcher.find_path(&worlds[0], &query);
        let matrix = (round == 0).then(|| searcher.cost_matrix(&worlds[0], &ends, &others, filter));
        for world in &worlds[1..] {
            assert_eq!(searcher.find_path(world, &query), plain, "seed {seed}: {query:?}");
            if let Some(matrix) = &matrix {
                assert_eq!(
                    &searcher.cost_matrix(world, &ends, &others, filter),
                    matrix,
                    "seed {seed}"
                );
            }
        }
    }
}

#[test]
fn every_index_gives_the_bits_of_none_on_levels_with_storeys() {
    for seed in seeds(60) {
        let mut scene = Scene::navmesh(seed, seed % 3 == 2);
        if scene.points.is_empty() {
            continue;
        }
        let mut worlds = Vec::from_iter(scene.maps().iter().map(|map| scene.world_on(map)));
        for number in 0..[0, 3, 12][seed as usize / 3 % 3] {
            let link = scene.link();
            worlds
                .iter_mut()
                .for_each(|it| it.put_link(&number.to_string(), link.clone()).unwrap());
        }
        assert_agree(&worlds, &scene.points, &scene.filter, &mut scene.random, seed);
    }
}

#[test]
fn grids_and_graphs_with_links_give_the_same_bits_with_an_index() {
    let mut indexed = [0; 2];
    for seed in seeds(60) {
        for (kind, mut scene) in [Scene::grid(seed), Scene::graph(seed)].into_iter().enumerate() {
            let mut options = IndexOptions::default();
            options.any_angle = scene.filter.any_angle;
            let map = scene.map.with_index(&options).ok().filter(|it| it.index().is_some());
            let Some(map) = map.filter(|_| !scene.points.is_empty()) else { continue };
            let mut worlds = [&scene.map, &map].map(|map| match seed % 2 {
                0 => scene.world_on(map),
                _ => World::new(map.clone()),
            });
            for number in 0..[1, 4, 14][seed as usize / 2 % 3] {
                let link = scene.link();
                for world in &mut worlds {
                    world.put_link(&number.to_string(), link.clone()).unwrap();
                }
            }
            assert_agree(&worlds, &scene.points, &scene.filter, &mut scene.random, seed);
            indexed[kind] += 1;
        }
    }
    assert!(indexed.iter().all(|&count| count >= 30), "{indexed:?}");
}

#[test]
fn every_index_makes_the_same_choice_among_routes_that_tie() {
    for seed in seeds(32) {
        let mut random = Rng::with_seed(seed);
        let (map, points) = hall(&mut random, 12);
        let mut worlds =
            Vec::from_iter([map.clone()].into_iter().chain(support::indexed(&map)).map(World::new));
        let mut filter = Filter::default();
        filter.area_costs.insert(1, 3.0);
        for number in 0..12 {
            let (id, [from, to]) =
                (number.to_string(), [(); 2].map(|()| *random.choice(&points).unwrap()));
            let (mut link, mut obstacle) =
                (Link::new(from, to), Obstacle::from(cuboid(from, [1.0; 3])));
            (link.bidirectional, link.cost) =
                (random.bool(), random.choice([None, Some(0.0), Some(2.0)]).unwrap());
            link.width = if seed & 8 != 0 && number == 0 { 1.5 } else { 0.0 };
            obstacle.area = (number % 3 == 2).then_some(1);
            for world in worlds.iter_mut().filter(|_| seed >> (number % 3) & 1 == 1) {
                match number % 3 {
                    0 => world.put_link(&id, link.clone()).unwrap(),
                    _ => world.put_obstacle(&id, obstacle.clone()).unwrap(),
                }
            }
        }
        assert_agree(&worlds, &points, &filter, &mut random, seed);
    }
}

#[test]
fn links_elsewhere_add_no_work_to_a_short_walk() {
    let floor = support::map(support::floor([0.0; 2], [200.0; 2], 0.0));
    let grid = Map::from_cells(&Cells::new(200, vec![false; 40_000])).unwrap();
    for map in [floor.with_index(&IndexOptions::default()).unwrap(), floor, grid] {
        let (mut world, mut searcher, mut random) =
            (World::new(map), Searcher::new(), Rng::with_seed(1));
        let query = Query::new([1.5, 0.0, 1.5], [4.5, 0.0, 1.5]);
        let alone = (searcher.find_path(&world, &query), searcher.work());
        for number in 0..1500 {
            let [from, to] =
                [(); 2].map(|()| [20.0 + 170.0 * random.f64(), 0.0, 190.0 * random.f64()]);
            let mut link = Link::new(from, to);
            link.cost = random.bool().then_some(0.0);
            world.put_link(&number.to_string(), link).unwrap();
        }
        assert_eq!((searcher.find_path(&world, &query), searcher.work()), alone);

        // Two teleporters, by way of a place far off, beat the walk.
        for (id, ends) in [
            ("out", [[1.5, 0.0, 1.5], [9.5, 0.0, 199.5]]),
            ("back", [[10.5, 0.0, 199.5], [4.5, 0.0, 1.5]]),
        ] {
            let mut link = Link::new(ends[0], ends[1]);
            link.cost = Some(0.5);
            world.put_link(id, link).unwrap();
        }
        assert_eq!(searcher.find_path(&world, &query).unwrap().path().unwrap().cost, 2.0);
        assert!(searcher.work() < 400, "{}", searcher.work());
    }
}

#[test]
fn wide_links_off_the_way_add_no_work_to_a_long_route() {
    let floor = support::map(support::floor([0.0; 2], [400.0; 2], 0.0));
    let (mut world, mut searcher) = (World::new(floor), Searcher::new());
    let query = Query::new([200.0, 0.0, 200.0], [280.0, 0.0, 200.0]);
    let put = |world: &mut World, x: f64, z: f64| {
        let mut link = Link::new([x, 0.0, z], [x, 0.0, z + 2.0]);
        link.width = 4.0;
        world.put_link(&format!("{x} {z}"), link).unwrap();
    };
    (0..10).for_each(|at| put(&mut world, 195.0 + 10.0 * f64::from(at), 203.0));
    let alone = (searcher.find_path(&world, &query).unwrap().path().unwrap().cost, searcher.work());
    // Those behind the start are as near to it as the goal is.
    for at in 0..1200 {
        put(&mut world, 5.0 * f64::from(1 + at % 30), 5.0 + 9.0 * f64::from(at / 30));
    }
    let cost = searcher.find_path(&world, &query).unwrap().path().unwrap().cost;
    assert_eq!((cost, searcher.work()), alone);
}

#[test]
fn a_near_goal_among_many_far_ones_takes_little_work_with_links_and_swamps() {
    let mut random = Rng::with_seed(1);
    let (map, points) = hall(&mut random, 45);
    let (mut world, mut searcher) = (World::new(map), Searcher::new());
    let mut swamp = Obstacle::from(cuboid([20.0, 0.0, 20.0], [6.0; 3]));
    swamp.area = Some(1);
    world.put_obstacle("swamp", swamp).unwrap();
    world.put_link("lift", Link::new([30.5, 0.0, 0.5], [0.5, 0.0, 30.5])).unwrap();
    let mut query = Query::new([0.2, 0.0, 0.5], [44.5, 0.0, 44.5]);
    query.area_costs.insert(1, 3.0);
    query.other_goals = points.iter().step_by(20).map(|&it| it.into()).collect();
    assert_eq!(searcher.find_path(&world, &query).unwrap().path().unwrap().other_goal, Some(0));
    assert!(searcher.work() < 20, "{}", searcher.work());
}

#[test]
fn an_index_saves_most_of_the_work_of_a_long_furnished_route() {
    // Walls from alternate sides, with pillars between them.
    let row = |z: usize| {
        let cell = |x: usize| match z % 6 {
            5 if (z % 12 == 5 && x < 56) || (z % 12 == 11 && x > 3) => '#',
            1 | 3 if (x * 7 + z * 3).is_multiple_of(5) => '#',
            _ => '.',
        };
        String::from_iter((0..60).map(cell))
    };
    let rows = Vec::from_iter((0..35).map(row));
    let map = drawn(&Vec::from_iter(rows.iter().map(String::as_str)));
    let mut query = Query::new([0.5, 0.0, 0.5], [2.5, 0.0, 34.5]);
    query.area_costs.insert(1, 1.2);
    let work = |map: Map| {
        let (mut world, mut searcher) = (World::new(map), Searcher::new());
        let mut mud = Obstacle::from(cuboid([30.0, 0.0, 2.5], [1.0, 1.0, 5.0]));
        mud.area = Some(1);
        world.put_obstacle("mud", mud).unwrap();
        world.put_obstacle("crate", cuboid([30.0, 0.0, 16.5], [1.0; 3])).unwrap();
        world.put_link("hatch", Link::new([20.5, 0.0, 22.5], [20.5, 0.0, 24.5])).unwrap();
        assert_eq!(find(&world, &query).path().unwrap().links.len(), 1);
        assert!(searcher.find_path(&world, &query).is_ok());
        searcher.work()
    };
    let (guided, blind) = (work(map.with_index(&IndexOptions::default()).unwrap()), work(map));
    assert!(3 * guided < blind, "{guided} against {blind}");
}
