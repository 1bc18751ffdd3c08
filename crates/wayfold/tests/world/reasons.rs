//! Why a route fails, and how far it gets.

use std::collections::BTreeMap;

use wayfold::{Area, Cells, Filter, Link, Map, Query, Reason, Route, Searcher, World};

use crate::networks;
use crate::scene::{cost, cuboid, each_scene, find, navmesh};
use crate::solids::{distance, plan};
use crate::support::{self, assert_points, drawn};

fn culprits(route: &Route) -> Vec<&str> {
    match route.reason() {
        Some(Reason::Blocked(blocked)) => blocked.obstacles.iter().map(String::as_str).collect(),
        other => panic!("not blocked: {other:?}"),
    }
}

#[test]
fn blocked_names_just_enough_obstacles_and_other_reasons_stay() {
    let mut blocked = 0;
    each_scene(50, |scene| {
        let world = scene.linked_world();
        let mut bare = world.clone();
        world.obstacles().for_each(|(id, _)| bare.remove_obstacle(id).unwrap());
        for seed in 0..10 {
            // Anywhere on the bare map, so often deep inside an obstacle.
            let mut query = scene.query();
            if let Ok(Ok(Some(point))) =
                Searcher::new().random_point(&bare, seed, None, &scene.filter)
            {
                *(if seed % 2 == 0 { &mut query.to } else { &mut query.from }) = point.into();
            }
            let route = find(&world, &query);
            let Some(reason) = route.reason() else { continue };
            if let Some(own) = find(&bare, &query).reason() {
                assert_eq!(reason, own, "{scene}: {query:?}");
                continue;
            }
            blocked += 1;
            let named = culprits(&route);
            for stays in named.iter().map(Some).chain([None]) {
                query.ignore =
                    named.iter().filter(|&id| Some(id) != stays).map(|&id| id.into()).collect();
                assert_eq!(
                    cost(&world, &query).is_finite(),
                    stays.is_none(),
                    "{scene}: {named:?} {query:?}"
                );
            }
        }
    });
    assert!(blocked > 100);
}

#[test]
fn no_reachable_point_is_nearer_the_goal_than_the_end_of_a_partial_route() {
    let mut partial = 0;
    each_scene(40, |scene| {
        let world = scene.linked_world();
        for _ in 0..4 {
            let (from, to) = (scene.point(), scene.point());
            let mut query = scene.filter.query(from, to);
            query.partial = true;
            let Route::Partial(path, _) = find(&world, &query) else { continue };
            partial += 1;
            // Grids measure in plan view, and to the nearest part of a cell.
            let slack = scene.map.grid().map_or(2e-3, |grid| 0.71 * grid.cell_size());
            let gap = |route: &wayfold::Path| {
                let end = *route.points.last().unwrap();
                if scene.map.grid().is_some() {
                    distance(plan(end), plan(to))
                } else {
                    distance(end, to)
                }
            };
            // On a slope, the nearest point of a polygon or a lane is taken in plan view.
            let stretch = if scene.map.grid().is_none() { 1.8 } else { 1.0 };
            let is_level = scene.map.bounds().max[1] == scene.map.bounds().min[1];
            for &other in &scene.points {
                if let Route::Complete(rival) = find(&world, &scene.filter.query(from, other)) {
                    let most = gap(&rival) * if is_level { 1.0 } else { stretch } + slack;
                    assert!(gap(&path) <= most, "{scene}: {path:?} is beaten by {rival:?}");
                }
            }
            if path.points.len() > 1 {
                let barred = Searcher::new().check_path(&world, &path.points, &scene.filter);
                assert_eq!(barred, Ok(None), "{scene}: {path:?}");
            }
        }
    });
    assert!(partial > 50);
}

#[test]
fn a_partial_route_takes_a_link_and_stops_at_the_obstacle() {
    let mut world = World::new(drawn(&["...#........"]));
    world.put_link("jump", Link::new([2.5, 0.0, 0.5], [4.5, 0.0, 0.5])).unwrap();
    world.put_obstacle("door", cuboid([8.0, 1.0, 0.5], [1.0, 2.0, 1.0])).unwrap();
    let mut query = Query::new([0.5, 0.0, 0.5], [11.5, 0.0, 0.5]);
    query.partial = true;
    let route = find(&world, &query);
    assert_eq!(culprits(&route), ["door"]);
    assert_points(&route.path().unwrap().points, &[0.5, 2.5, 4.5, 7.5].map(|x| [x, 0.0, 0.5]));
}

#[test]
fn obstacles_that_touch_at_a_corner_leave_no_way_between() {
    let map = drawn(&["....", "....", "....", "...."]);
    for map in support::indexed(&map).into_iter().chain([map]) {
        let mut world = World::new(map);
        world.put_obstacle("a", cuboid([1.0, 1.0, 1.0], [2.0; 3])).unwrap();
        world.put_obstacle("b", cuboid([3.0, 1.0, 3.0], [2.0; 3])).unwrap();
        let (from, to) = ([3.0, 0.0, 1.0], [1.0, 0.0, 3.0]);
        assert_eq!(culprits(&find(&world, &Query::new(from, to))).len(), 1);
        let ray = Searcher::new().raycast(&world, from, to, &Filter::default()).unwrap().unwrap();
        assert_points(&[ray.point], &[[2.0, 0.0, 2.0]]);
    }
}

fn areas(route: &Route) -> Vec<(u8, &str)> {
    let areas = match route.reason() {
        Some(Reason::Disconnected(it)) => &it.areas,
        Some(Reason::StartOffMap(it) | Reason::GoalOffMap(it)) => &it.areas,
        other => panic!("no areas in {other:?}"),
    };
    areas.iter().map(|it| (it.area, it.name.as_str())).collect()
}

fn stairs() -> BTreeMap<u8, Area> {
    let mut area = Area::default();
    (area.name, area.excluded) = ("stairs".into(), true);
    [(3, area)].into()
}

#[test]
fn the_excluded_ground_that_is_in_the_way_is_named() {
    let row = [0, 0, 3, 3, 3, 3, 3, 0, 4, 0, 5];
    let mut cells = Cells::new(row.len(), vec![false; row.len()]);
    cells.areas = row.to_vec();
    let square =
        |x: f64| vec![[x, 0.0, 0.0], [x, 0.0, 1.0], [x + 1.0, 0.0, 1.0], [x + 1.0, 0.0, 0.0]];
    let faces = (0..).zip(row).map(|(x, area)| (square(f64::from(x)), area)).collect();
    for map in [navmesh(&faces, 0.0).unwrap(), Map::from_cells(&cells).unwrap()] {
        let mut world = World::new(map.with_areas(stairs()).unwrap());
        for has_obstacle in [false, true] {
            if has_obstacle {
                world.put_obstacle("box", cuboid([1.5, 0.0, 0.5], [0.5, 1.0, 2.0])).unwrap();
            }
            let route = |from: f64, to: f64| {
                let mut query = Query::new([from, 0.0, 0.5], [to, 0.0, 0.5]);
                query.excluded_areas = vec![4, 5];
                find(&world, &query)
            };
            assert_eq!(
                route(0.5, 7.5).reason().unwrap().to_string(),
                "every way to the goal crosses an excluded area; there is one through area 3 (\"stairs\")"
            );
            assert_eq!(areas(&route(0.5, 9.5)), [(3, "stairs"), (4, "")]);
            assert_eq!(areas(&route(0.5, 4.5)), [(3, "stairs")]);
            assert_eq!(areas(&route(4.5, 0.5)), [(3, "stairs")]);
            assert_eq!(areas(&route(0.5, 40.0)), []);
        }
    }
}

#[test]
fn the_area_of_an_excluded_link_is_named_only_if_that_link_would_help() {
    let ends = [[0.5, 0.0, 0.5], [2.5, 0.0, 0.5]];
    let lone = networks::network(&[("a", 0.5, 0.5), ("b", 2.5, 0.5)], "");
    let grid = Map::from_cells(&Cells::new(3, vec![false, true, false])).unwrap();
    for map in [drawn(&[".#."]), grid, networks::map(&lone)] {
        let (mut world, mut link) =
            (World::new(map.with_areas(stairs()).unwrap()), Link::new(ends[0], ends[1]));
        link.area = Some(3);
        world.put_link("up", link).unwrap();
        assert_eq!(areas(&find(&world, &Query::new(ends[0], ends[1]))), [(3, "stairs")]);
        assert_eq!(areas(&find(&world, &Query::new(ends[1], ends[0]))), []);
    }
}
