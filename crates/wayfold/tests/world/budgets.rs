//! All work is paid for, can be paused and stopped, and leaves answers alone when it is cached.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use fastrand::Rng;
use wayfold::{
    Cells, Edit, IndexOptions, Link, Map, Place, Query, Reason, Route, Searcher, SlicedSearch,
    Sphere, World,
};

use crate::guided::hall;
use crate::scene::{cuboid, find};
use crate::support::{self, floor};

/// The route within `budget`, and the bytes that finding it allocated.
fn measured(world: &World, query: &Query, budget: Option<u64>) -> (Route, u64) {
    let (mut query, mut searcher, mut route) = (query.clone(), Searcher::new(), None);
    query.budget = budget;
    let heap = allocation_counter::measure(|| route = searcher.find_path(world, &query).ok());
    assert!(searcher.work() <= budget.unwrap_or(u64::MAX));
    (route.unwrap(), heap.bytes_total)
}

fn is_over_budget(route: &Route) -> bool {
    matches!(route.reason(), Some(Reason::Budget(_)))
}

/// The route, and the number of slices that it took.
fn in_slices(world: &World, query: &Query, steps: u64) -> (Route, u64) {
    let mut search = SlicedSearch::new(Searcher::new(), world, query);
    (1..).find_map(|count| Some((search.advance(steps).unwrap()?, count))).unwrap()
}

/// The route of a search whose checkpoint breaks after so many `calls`.
fn stopped_after(world: &World, query: &Query, calls: u32) -> Route {
    let (mut searcher, count) = (Searcher::new(), Arc::new(AtomicU32::new(0)));
    searcher.set_checkpoint(move || match count.fetch_add(1, Relaxed) < calls {
        true => ControlFlow::Continue(()),
        false => ControlFlow::Break(()),
    });
    searcher.find_path(world, query).unwrap()
}

fn posts() -> Map {
    let blocked = (0..3600).map(|at| at % 4 == 1 && at / 60 % 4 == 1).collect();
    Map::from_cells(&Cells::new(60, blocked)).unwrap()
}

fn at_any_angle() -> Query {
    let mut query = Query::new([0.5, 0.0, 0.5], [7.5, 0.0, 10.5]);
    query.any_angle = true;
    query
}

#[test]
fn a_small_budget_does_not_prepare_a_grid_for_its_own_radius() {
    let (world, query) = (World::new(posts()), at_any_angle());
    let (cold, few_bytes) = measured(&world, &query, Some(500));
    let (whole, many_bytes) = measured(&world, &query, None);
    assert!(is_over_budget(&cold) && whole.reason().is_none());
    assert!(5 * few_bytes < many_bytes, "{few_bytes}, {many_bytes}");
    assert_eq!(measured(&world, &query, Some(500)).0, cold);
    assert_eq!(measured(&world, &query, Some(30_000)).0, whole);
}

#[test]
fn preparing_a_grid_pauses_and_stops_and_is_not_begun_again() {
    let (whole, mut query) = (find(&World::new(posts()), &at_any_angle()), at_any_angle());
    let world = World::new(posts());
    assert_eq!(in_slices(&world, &query, u64::MAX), (whole.clone(), 5));
    assert_eq!(in_slices(&world, &query, u64::MAX), (whole.clone(), 1));

    let world = World::new(posts());
    let tries = (1..9).find(|_| !is_over_budget(&stopped_after(&world, &query, 1)));
    assert_eq!((tries, find(&world, &query)), (Some(4), whole));

    // One that is left half done holds up no other radius, and is not mistaken for it.
    query.radius = Some(0.4);
    assert!(is_over_budget(&stopped_after(&world, &query, 2)));
    for radius in [0.2, 0.4] {
        query.radius = Some(radius);
        assert_eq!(find(&world, &query), find(&World::new(posts()), &query));
    }
}

#[test]
fn the_gap_on_a_grid_is_paid_for() {
    let map = Map::from_cells(&Cells::new(201, (0..40_200).map(|at| at % 201 == 100).collect()));
    let (world, mut searcher) = (World::new(map.unwrap()), Searcher::new());
    for any_angle in [false, true] {
        let mut query = Query::new([0.5, 0.0, 0.5], [200.5, 0.0, 0.5]);
        (query.any_angle, query.explain) = (any_angle, true);
        let gap = |route: Route| match route.reason() {
            Some(Reason::Disconnected(islands)) => islands.gap.as_ref().map(|it| it.distance),
            other => panic!("{other:?}"),
        };
        assert_eq!(gap(searcher.find_path(&world, &query).unwrap()), Some(1.0));
        let work = searcher.work();
        assert!(work > 1200, "a step at least for each corner along the shore, not {work}");
        assert_eq!(gap(measured(&world, &query, Some(work)).0), Some(1.0));
        assert_eq!(gap(measured(&world, &query, Some(work - 1)).0), None);
        assert_eq!(gap(stopped_after(&world, &query, 0)), None);
        assert!(in_slices(&world, &query, 100).1 >= work / 100);
    }
}

#[test]
fn ignoring_obstacles_is_paid_for() {
    let mut world = World::new(support::map(floor([0.0; 2], [60.0; 2], 0.0)));
    let place = |at: u32| [f64::from(at % 10 * 5 + 5), 0.0, f64::from(at / 10 * 5 + 5)];
    let put = |at: u32| Edit::PutObstacle(at.to_string(), cuboid(place(at), [1.0; 3]).into());
    world.edit(&Vec::from_iter((0..100).map(put))).unwrap();
    let mut query = Query::new([1.0, 0.0, 1.0], [2.0, 0.0, 1.0]);
    query.ignore = (1..100).chain(1..100).map(|at| at.to_string()).collect();

    let (refused, few_bytes) = measured(&world, &query, Some(1000));
    let (whole, many_bytes) = measured(&world, &query, Some(99 * 64 + 20));
    assert!(is_over_budget(&refused) && whole.reason().is_none());
    assert!(10 * few_bytes < many_bytes, "{few_bytes}, {many_bytes}");
    assert!(is_over_budget(&stopped_after(&world, &query, 1)));
    let (route, slices) = in_slices(&world, &query, 64);
    assert!(route == whole && slices >= 99, "{slices}");

    query.budget = Some(1000);
    let (mut searcher, ends) = (Searcher::new(), [Place::from([1.0, 0.0, 1.0])]);
    let within = Some(Sphere { center: [1.0, 0.0, 1.0], radius: 1.0 });
    let reasons = [
        searcher.is_reachable(&world, [1.0; 3], [1.0; 3], &query.filter).unwrap().err(),
        searcher.cost_matrix(&world, &ends, &ends, &query.filter).unwrap().err(),
        searcher.random_point(&world, 1, within, &query.filter).unwrap().err(),
    ];
    assert_eq!(reasons.map(|it| it.map(|it| it.code())), [Some("budget"); 3]);
    query.ignore.push("none".into());
    assert!(searcher.find_path(&world, &query).unwrap_err().to_string().contains("\"none\""));
}

/// An indexed hall with 200 links, and a route among them.
fn linked_hall() -> (World, Query) {
    let mut random = Rng::with_seed(1);
    let (map, points) = hall(&mut random, 24);
    let mut world = World::new(map.with_index(&IndexOptions::default()).unwrap());
    for id in 0..200 {
        let [from, to] = [(); 2].map(|()| *random.choice(&points).unwrap());
        world.put_link(&id.to_string(), Link::new(from, to)).unwrap();
    }
    (world, Query::new([0.5, 0.0, 0.5], [5.5, 0.0, 3.5]))
}

#[test]
fn a_small_budget_makes_no_table_of_links_whatever_is_cached() {
    let (world, query) = linked_hall();
    let ask = |budget| {
        let (mut query, mut searcher) = (query.clone(), Searcher::new());
        query.budget = budget;
        (searcher.find_path(&world, &query).unwrap(), searcher.work())
    };
    let cold = [ask(Some(1)), ask(Some(20_000))];
    assert!(is_over_budget(&cold[0].0) && cold[1].0.reason().is_none());
    // Nothing has been studied yet: all 25 stages are left.
    assert_eq!(in_slices(&world, &query, u64::MAX), (cold[1].0.clone(), 25));
    assert_eq!([ask(Some(1)), ask(Some(20_000))], cold);
}

#[test]
fn the_table_of_links_can_be_stopped_and_an_edit_redoes_only_its_own_part() {
    let (mut world, query) = linked_hall();
    assert!(is_over_budget(&stopped_after(&world, &query, 9)));
    assert_eq!(in_slices(&world, &query, u64::MAX).1, 15);

    let mut door = Link::new([0.7, 0.0, 0.5], [5.5, 0.0, 3.2]);
    door.cost = Some(0.0);
    let (mut afresh, _) = linked_hall();
    for world in [&mut world, &mut afresh] {
        world.put_link("100", door.clone()).unwrap();
        world.remove_link("7").unwrap();
    }
    let route = find(&afresh, &query);
    assert_eq!(route.path().unwrap().links[0].id, "100");
    assert_eq!(in_slices(&world, &query, u64::MAX), (route, 1));
}
