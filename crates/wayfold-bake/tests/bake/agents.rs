//! One baked map, asked for other agents than its own.

use fastrand::Rng;
use wayfold::{Algorithm, Filter, Map, Point, Query, Searcher, World};

use crate::jumps::{banks, terrace, with_links};
use crate::random_levels::random_level;
use crate::shapes::Shapes;
use crate::{baked, navmesh, seeds};

/// From its radius, height, climb and slope.
pub fn agent(shape: [f64; 4]) -> Filter {
    let mut filter = Filter::default();
    [filter.radius, filter.height, filter.climb, filter.slope] = shape.map(Some);
    filter
}

pub fn query([from, to]: [Point; 2], filter: &Filter) -> Query {
    let mut query = Query::new(from, to);
    query.filter = filter.clone();
    query
}

fn cost(map: &Map, ends: [Point; 2], shape: [f64; 4]) -> Option<f64> {
    let route = Searcher::new().find_path(&World::new(map.clone()), &query(ends, &agent(shape)));
    route.unwrap().path().map(|path| path.cost)
}

#[test]
fn routes_are_those_of_a_bake_for_that_agent() {
    let (mut compared, mut differing) = (0, Vec::new());
    for seed in seeds(3) {
        let level = random_level(&mut Rng::with_seed(seed));
        let shared = navmesh(&level);
        for shape in [
            [0.8, 1.8, 0.4, 45.0],
            [0.5, 2.6, 0.4, 45.0],
            [0.45, 1.8, 0.12, 45.0],
            [0.3, 2.2, 0.25, 45.0],
        ] {
            let fresh = baked(&level, |it| {
                [it.radius, it.height, it.climb, it.slope] = shape;
                it.cell = shared.bake_settings().map(|own| own.cell);
            });
            let world = World::new(fresh.clone());
            for number in 0..40 {
                let ends = [2 * number, 2 * number + 1].map(|seed| {
                    let point = Searcher::new().random_point(&world, seed, None, &agent(shape));
                    point.unwrap().unwrap().unwrap()
                });
                let [a, b] = [&shared, &fresh].map(|map| cost(map, ends, shape));
                compared += usize::from(a.is_some());
                let agree = a.zip(b).map_or(a == b, |(a, b)| (a - b).abs() <= 0.05 + 0.01 * b);
                differing.extend((!agree).then_some((seed, shape, ends, a, b)));
            }
        }
    }
    // Two bakes can judge differently a gap or a step that is within a cell of the agent's limit.
    assert!(compared > 250 && differing.len() * 50 <= compared, "{compared}: {differing:?}");
}

#[test]
fn an_agent_that_is_wider_by_a_hair_meets_no_wall_that_is_not_there() {
    for seed in [16, 35].into_iter().chain(seeds(2)) {
        let (world, mut searcher) =
            (World::new(navmesh(&random_level(&mut Rng::with_seed(seed)))), Searcher::new());
        let filter = agent([0.300_001, 1.8, 0.4, 45.0]);
        for number in 0..100 {
            let ends = [2 * number, 2 * number + 1].map(|seed| {
                searcher.random_point(&world, seed, None, &filter).unwrap().unwrap().unwrap()
            });
            let mut wider = query(ends, &filter);
            wider.algorithm = Algorithm::Polyanya;
            let [a, b] = [query(ends, &Filter::default()), wider].map(|query| {
                searcher.find_path(&world, &query).unwrap().path().map_or(0.0, |path| path.cost)
            });
            assert!((a - b).abs() < 0.01, "seed {seed}: {a} and {b} for {ends:?}");
        }
    }
}

#[test]
fn the_low_room_under_a_ramp_or_a_landing_does_not_close_it() {
    let ramp = Shapes::default().sheet([4.0, 4.0], [10.0, 6.5], [-0.3, 3.0]);
    let stairs = Shapes::default().stairs([4.0, 0.0, 4.0], 2.0, 0.18, 12);
    let ways = [
        (ramp.sheet([10.0, 4.0], [14.0, 6.5], [3.0; 2]), [12.0, 3.0, 5.0]),
        (stairs.block([7.6, 1.96, 4.0], [12.0, 2.16, 8.0]), [11.0, 2.16, 5.0]),
    ];
    for (way, top) in ways {
        let (map, foot) = (navmesh(&Shapes::ground(15.0, 12.0).and(way)), [1.0, 0.0, 5.0]);
        assert_eq!(cost(&map, [foot, top], [0.5, 2.6, 0.4, 45.0]), Some(top[0] - foot[0]));
    }
}

#[test]
fn an_agent_that_climbs_less_than_the_maps_own_takes_no_drop() {
    let (map, ends) = (with_links(&terrace(), 3.0, 0.0), [[4.0, 2.0, 5.0], [14.0, 0.0, 5.0]]);
    assert!(cost(&map, ends, [0.9, 2.5, 0.4, 45.0]).is_some());
    assert_eq!(cost(&map, ends, [0.45, 1.8, 0.03, 6.0]), None);
}

#[test]
fn a_jump_is_only_for_those_who_fit_its_flight() {
    let ends = [[4.0, 0.0, 5.0], [13.0, 0.0, 5.0]];
    let crosses = |level: &Shapes, radius, height| {
        cost(&with_links(level, 0.0, 2.0), ends, [radius, height, 0.4, 45.0]).is_some()
    };
    let beam = banks(1.5, 0.0).block([8.6, 2.4, -1.0], [8.9, 2.5, 11.0]);
    assert_eq!([2.0, 2.6].map(|height| crosses(&beam, 0.3, height)), [true, false]);
    let slot = banks(1.5, 0.0).screen(8.75, [-1.0, 4.0], 9.0).screen(8.75, [6.0, 11.0], 9.0);
    assert_eq!([0.7, 1.1].map(|radius| crosses(&slot, radius, 1.8)), [true, false]);
}
