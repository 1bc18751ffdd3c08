//! Links, many goals, rounds and slices, against sums of plain legs.

use wayfold::{
    Area, Cells, Link, Map, Order, Place, Point, Query, Reason, Route, Searcher, SlicedSearch,
    World,
};

use crate::networks;
use crate::scene::{Scene, cost, cuboid, each_scene, find};
use crate::solids::distance;
use crate::support::{assert_near, drawn};

fn table(scene: &Scene, world: &World, points: &[Point]) -> Vec<Vec<f64>> {
    let row = |from| points.iter().map(|to| cost(world, &scene.filter.query(from, to))).collect();
    points.iter().map(row).collect()
}

fn places(points: &[Point]) -> Vec<Place> {
    points.iter().map(Place::from).collect()
}

#[test]
fn routes_with_links_cost_what_floyd_and_warshall_say() {
    let mut taken = 0;
    each_scene(24, |scene| {
        let (mut world, mut searcher) = (scene.world(), Searcher::new());
        let points: Vec<Point> = (0..9).map(|_| scene.point()).collect();
        let mut costs = table(scene, &world, &points);
        let is_open = Vec::from_iter((0..9).map(|at| costs[at][at] == 0.0));
        for id in 0..scene.random.choice([1, 3, 14]).unwrap() {
            let ([a, b], mut link) = ([(); 2].map(|()| scene.random.usize(..9)), scene.link());
            (link.from, link.to) = (points[a].into(), points[b].into());
            let price = link.cost.unwrap_or(distance(points[a], points[b]));
            for (a, b) in [(a, b), (b, a)].into_iter().take(1 + usize::from(link.bidirectional)) {
                if is_open[a] && is_open[b] {
                    costs[a][b] = costs[a][b].min(price);
                }
            }
            world.put_link(&id.to_string(), link).unwrap();
        }
        for (by, a, b) in (0..9 * 9 * 9).map(|at| (at / 81, at / 9 % 9, at % 9)) {
            costs[a][b] = costs[a][b].min(costs[a][by] + costs[by][b]);
        }
        for (a, b) in (0..81).step_by(4).map(|at| (at / 9, at % 9)) {
            let query = scene.filter.query(points[a], points[b]);
            scene.assert_cost(cost(&world, &query), costs[a][b], &query);
            let Route::Complete(path) = find(&world, &query) else { continue };
            assert_eq!(
                searcher.check_path(&world, &path.points, &scene.filter),
                Ok(None),
                "{scene}: {path:?}"
            );
            for leg in &path.links {
                let (_, link) = world.links().find(|(id, _)| *id == leg.id).unwrap();
                let landing = |end: &Place| {
                    find(&world, &scene.filter.query(end.clone(), end.clone()))
                        .path()
                        .unwrap()
                        .points[0]
                };
                let joins = |ends: [&Place; 2]| {
                    (0..2).all(|at| distance(landing(ends[at]), path.points[leg.point + at]) < 1e-6)
                };
                let is_right = joins([&link.from, &link.to])
                    || (link.bidirectional && joins([&link.to, &link.from]));
                assert!(is_right, "{scene}: {link:?} in {path:?}");
                taken += 1;
            }
        }
    });
    assert!(taken > 200);
}

#[test]
fn stored_links_and_areas_survive_a_file_and_a_covered_link_is_closed() {
    let ends = [[0.5, 0.0, 0.5], [2.5, 0.0, 0.5]];
    let lone = networks::network(&[("a", 0.5, 0.5), ("b", 2.5, 0.5)], "");
    let grid = Map::from_cells(&Cells::new(3, vec![false, true, false])).unwrap();
    for map in [drawn(&[".#."]), grid, networks::map(&lone)] {
        let (mut link, mut area) = (Link::new(ends[0], ends[1]), Area::default());
        (link.area, area.cost, area.name) = (Some(7), 3.0, "ladder".into());
        let map =
            map.with_links([("up".into(), link)]).unwrap().with_areas([(7, area)].into()).unwrap();
        let mut world = World::new(Map::from_bytes(&map.to_bytes()).unwrap());
        assert_eq!(
            (world.digest(), world.map().areas()),
            (World::new(map.clone()).digest(), map.areas())
        );
        let mut query = Query::new(ends[0], ends[1]);
        assert_eq!(cost(&world, &query), 6.0);
        assert_eq!(cost(&world, &Query::new(ends[1], ends[0])), f64::INFINITY);
        query.excluded_areas.push(7);
        assert_eq!(cost(&world, &query), f64::INFINITY);
        world.put_obstacle("crate", cuboid(ends[1], [0.2; 3])).unwrap();
        let route = find(&world, &Query::new(ends[0], ends[1]));
        assert!(
            matches!(route.reason(), Some(Reason::Blocked(it)) if it.obstacles == ["crate"]),
            "{route:?}"
        );
    }
}

#[test]
fn a_matrix_and_a_choice_of_goals_agree_with_single_routes() {
    each_scene(30, |scene| {
        let (world, mut searcher) = (scene.linked_world(), Searcher::new());
        let points: Vec<Point> =
            (0..scene.random.choice([4, 4, 11]).unwrap()).map(|_| scene.point()).collect();
        let (costs, all) = (table(scene, &world, &points), places(&points));
        let matrix = searcher.cost_matrix(&world, &all, &all, &scene.filter).unwrap().unwrap();
        assert!(matrix.exact || scene.is_approximate());
        for (a, b) in (0..all.len()).flat_map(|a| (0..points.len()).map(move |b| (a, b))) {
            let query = scene.filter.query(points[a], points[b]);
            scene.assert_cost(matrix.costs[a][b].unwrap_or(f64::INFINITY), costs[a][b], &query);
        }
        let reaches = searcher.is_reachable(&world, points[0], points[1], &scene.filter);
        assert_eq!(reaches, Ok(Ok(costs[0][1].is_finite())));
        let mut query = scene.filter.query(points[0], points[1]);
        query.other_goals = all[2..].to_vec();
        let least = costs[0][1..].iter().copied().fold(f64::INFINITY, f64::min);
        scene.assert_cost(cost(&world, &query), least, &query);
        if let Route::Complete(path) = find(&world, &query) {
            scene.assert_cost(costs[0][path.other_goal.map_or(1, |at| at + 2)], least, &query);
        }
    });
}

/// The least cost of passing all of `left` in any order, and then going to `end`.
fn cheapest(costs: &[Vec<f64>], from: usize, left: &[usize], end: Option<usize>) -> f64 {
    let by = |at: usize| {
        costs[from][left[at]]
            + cheapest(costs, left[at], &[&left[..at], &left[at + 1..]].concat(), end)
    };
    (0..left.len()).map(by).reduce(f64::min).unwrap_or(end.map_or(0.0, |end| costs[from][end]))
}

#[test]
fn no_order_of_stops_beats_a_round() {
    let mut rounds = 0;
    each_scene(30, |scene| {
        let world = scene.linked_world();
        let mut points: Vec<Point> = (0..12).map(|_| scene.point()).collect();
        let start = points[0];
        points
            .retain(|&it| it == start || cost(&world, &scene.filter.query(start, it)).is_finite());
        points.truncate(6);
        points.push(if scene.random.bool() {
            start
        } else {
            *scene.random.choice(&points).unwrap()
        });
        let (costs, goal) = (table(scene, &world, &points), points.len() - 1);
        let mut query = scene.filter.query(start, points[goal]);
        query.via = places(&points[1..goal]);
        for (order, end) in [(Order::Best, Some(goal)), (Order::BestOpen, None)] {
            query.order = order;
            let stops = Vec::from_iter(1..goal + usize::from(end.is_none()));
            scene.assert_cost(cost(&world, &query), cheapest(&costs, 0, &stops, end), &query);
            let Route::Complete(path) = find(&world, &query) else { continue };
            let passed = Vec::from_iter(
                [0].into_iter().chain(path.order.iter().map(|at| at + 1)).chain(end),
            );
            scene.assert_cost(
                passed.windows(2).map(|it| costs[it[0]][it[1]]).sum(),
                path.cost,
                &query,
            );
            assert_eq!((path.order.len(), path.stops.len()), (stops.len(), stops.len()));
            rounds += usize::from(stops.len() > 3);
        }
    });
    assert!(rounds > 30);
}

#[test]
fn a_round_of_two_hundred_stops_beats_always_taking_the_nearest() {
    let mut random = fastrand::Rng::with_seed(1);
    let world = World::new(drawn(&["........."; 9]));
    let mut left: Vec<Point> =
        (0..200).map(|_| [9.0 * random.f64(), 0.0, 9.0 * random.f64()]).collect();
    let mut query = Query::new([0.0; 3], [0.0; 3]);
    (query.via, query.order) = (places(&left), Order::Best);
    let path = find(&world, &query).path().unwrap().clone();
    for (&stop, &point) in path.order.iter().zip(&path.stops) {
        assert_near(distance(left[stop], path.points[point]), 0.0, 1e-9);
    }
    assert_eq!(std::collections::BTreeSet::from_iter(&path.order).len(), 200);
    let (mut at, mut greedy) = ([0.0; 3], 0.0);
    while !left.is_empty() {
        left.sort_by(|&a, &b| distance(at, b).total_cmp(&distance(at, a)));
        let next = left.pop().unwrap();
        (greedy, at) = (greedy + distance(at, next), next);
    }
    assert!(!path.exact && path.cost < 0.92 * (greedy + distance(at, [0.0; 3])));
}

#[test]
fn a_stop_that_cannot_be_reached_or_left_is_named() {
    let world = World::new(networks::map(&networks::square("a=b b=c b>e d>a")));
    for (stop, words) in [("d", "no way leads from"), ("e", "no way leads on from it")] {
        let mut query = Query::new("a", "a");
        (query.via, query.order) = (vec!["c".into(), stop.into(), "b".into()], Order::Best);
        let reason = find(&world, &query).reason().unwrap().clone();
        assert!(reason.stop() == Some(1) && reason.to_string().contains(words), "{reason}");
    }
}

/// A query with any of the options that change how it is searched.
fn varied_query(scene: &mut Scene, world: &World) -> Query {
    let mut query = scene.query();
    query.partial = scene.random.bool();
    match scene.random.u8(..5) {
        0 => query.other_goals = places(&[scene.point(), scene.point()]),
        1 => (query.via, query.order) = (places(&[scene.point(), scene.point()]), Order::Best),
        2 => query.via = places(&[scene.point()]),
        _ => {}
    }
    query.algorithm = scene.random.choice(world.map().algorithms(&query)).unwrap();
    query
}

#[test]
fn slices_give_the_bits_of_a_whole_search_and_overshoot_little() {
    each_scene(30, |scene| {
        let (world, mut searcher) = (scene.linked_world(), Searcher::new());
        for _ in 0..8 {
            let (query, steps) = (varied_query(scene, &world), scene.random.u64(..20));
            let (whole, work) = (searcher.find_path(&world, &query), searcher.work());
            let mut search = SlicedSearch::new(searcher, &world, &query);
            let answer = loop {
                let before = search.work();
                let answer = search.advance(steps).transpose();
                // One look-up in an index is not divided.
                let spare = if world.map().index().is_some() { 300 } else { 40 };
                assert!(
                    search.work() - before <= steps + spare,
                    "{scene}: {} for {query:?}",
                    search.work() - before
                );
                if let Some(answer) = answer {
                    break answer;
                }
            };
            assert_eq!(
                (&answer, search.work()),
                (&whole, if whole.is_ok() { work } else { 0 }),
                "{scene}"
            );
            searcher = search.into_searcher();
        }
    });
}

fn jutting_corners(map: &wayfold::Map) -> usize {
    let grid = map.grid().unwrap();
    let corners = (1..grid.columns()).flat_map(|x| (1..grid.rows()).map(move |y| (x, y)));
    let juts = |&(x, y): &(usize, usize)| {
        let [a, b, c, d] =
            [[x, y], [x - 1, y], [x - 1, y - 1], [x, y - 1]].map(|it| grid.is_free(it));
        (a && c && !(b && d)) || (b && d && !(a && c))
    };
    corners.filter(juts).count()
}

#[test]
fn any_budget_is_kept_and_gives_the_true_answer_or_says_that_it_ran_out() {
    each_scene(30, |scene| {
        let (world, mut searcher) = (scene.linked_world(), Searcher::new());
        for _ in 0..4 {
            let mut query = varied_query(scene, &world);
            let Ok(whole) = searcher.find_path(&world, &query) else { continue };
            let work = searcher.work();
            for budget in [0, 1, 2, work / 3, work / 2, work.saturating_sub(1), work] {
                query.budget = Some(budget);
                let route = searcher.find_path(&world, &query).unwrap();
                assert!(searcher.work() <= budget);
                // That of a grid at any angle must also cover preparing it, if it has many corners.
                let is_rough = query.any_angle && jutting_corners(world.map()) * 24 > 4096;
                let ran_out = (budget < work || is_rough)
                    && match (route.reason(), whole.reason()) {
                        (Some(Reason::Blocked(_)), Some(Reason::Blocked(_))) => {
                            route.path() == whole.path()
                        }
                        (reason, _) => matches!(reason, Some(Reason::Budget(_))),
                    };
                assert!(
                    ran_out || route == whole,
                    "{scene}: {route:?} is not {whole:?} for {query:?}"
                );
                if let Some(path) = route.path().filter(|it| it.points.len() > 1) {
                    let barred = Searcher::new().check_path(&world, &path.points, &scene.filter);
                    assert_eq!(barred, Ok(None), "{scene}: {path:?}");
                }
            }
        }
    });
}
