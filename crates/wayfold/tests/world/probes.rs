//! Questions about the ground, against the walls of a map built afresh.

use std::collections::BTreeMap;

use wayfold::{Cells, Filter, Map, MapKind, Point, Query, Route, Searcher, Sphere, World};

use crate::networks;
use crate::scene::{Scene, cost, cuboid, each_scene, find};
use crate::solids::{Plan, cross, distance, distance_to_segment, lerp, plan, sides};
use crate::support::{self, assert_near, assert_points, drawn};

/// Every wall of a twin on which no floors stack, and the distance that the agent keeps from them.
fn walls(scene: &Scene) -> Option<(Vec<[Plan; 2]>, f64)> {
    let (twin, mut walls) = (scene.twin.as_ref()?, Vec::new());
    if let Some(grid) = twin.grid() {
        let cells = (0..grid.columns()).flat_map(|x| (0..grid.rows()).map(move |y| [x, y]));
        for [x, y] in cells.filter(|&cell| grid.is_free(cell)) {
            let ring =
                [[x, y], [x + 1, y], [x + 1, y + 1], [x, y + 1]].map(|it| plan(grid.corner(it)));
            let beyond = [[x, y.wrapping_sub(1)], [x + 1, y], [x, y + 1], [x.wrapping_sub(1), y]];
            walls.extend(sides(&ring).zip(beyond).filter(|it| !grid.is_free(it.1)).map(|it| it.0));
        }
        return Some((walls, twin.agent().radius));
    }
    for polygon in twin.navmesh().filter(|_| twin.bounds().max[1] == 0.0)?.polygons() {
        let corners = Vec::from_iter(polygon.corners());
        walls.extend(
            sides(&corners).filter(|[a, _]| a.1.is_none()).map(|it| it.map(|it| plan(it.0))),
        );
    }
    Some((walls, 0.0))
}

fn clearance(walls: &[[Plan; 2]], point: Plan) -> f64 {
    walls.iter().map(|&wall| distance_to_segment(point, wall)).fold(f64::INFINITY, f64::min)
}

/// Whether a disc that follows `line` cuts into a wall by more than rounding.
fn collides(walls: &[[Plan; 2]], line: [Plan; 2], radius: f64) -> bool {
    let straddles = |[a, b]: [Plan; 2], ends: [Plan; 2]| {
        let [one, other] = ends.map(|end| cross(a, b, end) / distance(a, b));
        one.min(other) < -1e-4 && one.max(other) > 1e-4
    };
    let is_near = |side, ends: [Plan; 2]| {
        ends.iter().any(|&end| distance_to_segment(end, side) < radius - 1e-4)
    };
    walls.iter().any(|&wall| {
        (straddles(wall, line) && straddles(line, wall))
            || is_near(wall, line)
            || is_near(line, wall)
    })
}

#[test]
fn rays_walls_and_nearest_points_agree_with_every_wall_tried_in_turn() {
    let mut hits = 0;
    each_scene(80, |scene| {
        let Some((walls, radius)) = walls(scene) else { return };
        let (world, mut searcher, filter) = (scene.world(), Searcher::new(), scene.filter.clone());
        for _ in 0..15 {
            let (from, to) = (scene.point(), scene.point());
            let room = clearance(&walls, plan(from)) - radius;
            if room < 1e-3 {
                continue;
            }
            let wall = searcher
                .nearest_wall(&world, from, f64::INFINITY, &filter)
                .unwrap()
                .unwrap()
                .unwrap();
            assert_near(wall.distance, room, 1e-4);
            assert_near(distance(plan(wall.point), plan(from)), room, 1e-4);
            assert_eq!(
                searcher.nearest_wall(&world, from, 0.9 * room, &filter),
                Ok(Ok(None)),
                "{scene}"
            );
            assert_near(
                searcher
                    .ground_height(&world, [from[0], from[1] + 0.5, from[2]], &filter)
                    .unwrap()
                    .unwrap(),
                from[1],
                1e-6,
            );
            let nearest = searcher.nearest_point(&world, from, &filter).unwrap().unwrap();
            assert!(distance(nearest, from) < 1e-6, "{scene}: {from:?} became {nearest:?}");

            let ray = searcher.raycast(&world, from, to, &filter).unwrap().unwrap();
            let end = plan(ray.point);
            assert!(distance(end, plan(lerp(from, to, ray.share))) < 1e-4, "{scene}: {ray:?}");
            assert!(!collides(&walls, [plan(from), end], radius), "{scene}: {from:?} {ray:?}");
            let Some(normal) = ray.normal else {
                assert_eq!(ray.share, 1.0);
                continue;
            };
            hits += 1;
            assert!((clearance(&walls, end) - radius).abs() < 1e-4, "{scene}: {from:?} {ray:?}");
            assert_near(distance(normal, [0.0; 3]), 1.0, 1e-9);
            assert!(
                normal[0] * (to[0] - from[0]) + normal[2] * (to[2] - from[2]) <= 0.0,
                "{scene}"
            );

            // Just past the wall.
            let beyond = [end[0] - 0.01 * normal[0], ray.point[1], end[1] - 0.01 * normal[2]];
            let nearest = searcher.nearest_point(&world, beyond, &filter).unwrap().unwrap();
            assert!(clearance(&walls, plan(nearest)) >= radius - 1e-4, "{scene}");
            let slack =
                if radius > 0.0 { scene.map.grid().unwrap().cell_size() + radius } else { 1e-4 };
            assert!(
                distance(plan(nearest), plan(beyond)) <= 0.01 + slack,
                "{scene}: {beyond:?} {nearest:?}"
            );
        }
    });
    assert!(hits > 300);
}

#[test]
fn no_chain_of_slides_gets_through_a_wall() {
    each_scene(50, |scene| {
        if scene.map.kind() == MapKind::Graph {
            return;
        }
        let (world, mut searcher, walls) = (scene.world(), Searcher::new(), walls(scene));
        // Whatever is reached must be on the start's island, even for an agent of no size.
        let mut anyone = scene.filter.clone();
        anyone.radius = Some(0.0);
        let start = scene.point();
        let mut at = start;
        for _ in 0..25 {
            let length = scene.random.choice([0.3, 3.0, 30.0, 1e8]).unwrap();
            let [dx, dz] = [(); 2].map(|()| match scene.random.u8(..3) {
                0 => length * f64::from(scene.random.i8(-1..=1)),
                _ => length * (scene.random.f64() - 0.5),
            });
            let Ok(end) =
                searcher.slide(&world, at, [at[0] + dx, 0.0, at[2] + dz], &scene.filter).unwrap()
            else {
                assert_eq!(at, start, "{scene}: a slide ended off the map");
                return;
            };
            let stays = searcher.is_reachable(&world, start, end, &anyone).unwrap().unwrap();
            assert!(stays, "{scene}: from {at:?} by {dx}, {dz} to {end:?}");
            if let Some((walls, radius)) = &walls {
                assert!(clearance(walls, plan(end)) >= radius - 1e-4, "{scene}: {end:?}");
            }
            at = end;
        }
    });
}

#[test]
fn a_move_slides_along_a_wall_into_the_corner() {
    let grid = Map::from_cells(&Cells::new(6, vec![false; 36])).unwrap();
    for (map, radius) in [(drawn(&["......"; 6]), 0.0), (grid.clone(), 0.0), (grid, 0.75)] {
        let (mut world, mut filter) = (World::new(map), Filter::default());
        filter.radius = Some(radius);
        world.put_obstacle("wall", cuboid([4.5, 1.0, 3.0], [1.0, 2.0, 6.0])).unwrap();
        let slide =
            |to| Searcher::new().slide(&world, [1.0, 0.0, 1.0], to, &filter).unwrap().unwrap();
        assert_points(&[slide([9.0, 0.0, 3.0])], &[[4.0 - radius, 0.0, 3.0]]);
        assert_points(&[slide([90.0, 0.0, 30.0])], &[[4.0 - radius, 0.0, 6.0 - radius]]);
    }
}

#[test]
fn a_route_that_an_obstacle_lands_on_is_caught() {
    let mut caught = 0;
    each_scene(40, |scene| {
        let world = scene.linked_world();
        for _ in 0..5 {
            let Route::Complete(path) = find(&world, &scene.query()) else { continue };
            let walked =
                (1..path.points.len()).filter(|at| path.links.iter().all(|it| it.point != at - 1));
            let Some(leg) = scene.random.choice(Vec::from_iter(walked)) else { continue };
            let center =
                lerp(path.points[leg - 1], path.points[leg], 0.1 + 0.8 * scene.random.f64());
            let mut later = world.clone();
            later.put_obstacle("new", cuboid(center, [0.02, 1.0, 0.02])).unwrap();
            let Some(barred) =
                Searcher::new().check_path(&later, &path.points, &scene.filter).unwrap()
            else {
                assert!(world.links().len() > 0, "{scene}: {center:?} is missed on {path:?}");
                continue;
            };
            assert!(
                barred.index < leg && barred.obstacles.contains(&"new".into()),
                "{scene}: {barred:?} {center:?} {path:?}"
            );
            caught += 1;
        }
    });
    assert!(caught > 100);
}

#[test]
fn a_box_flush_against_a_wall_bars_the_route_that_hugs_it() {
    let map = drawn(&[".......", ".......", ".#####.", ".#####."]);
    let query = Query::new([0.5, 0.0, 3.5], [6.5, 0.0, 3.5]);
    for map in support::indexed(&map).into_iter().chain([map]) {
        let mut world = World::new(map);
        let path = find(&world, &query).path().unwrap().clone();
        world.put_obstacle("box", cuboid([3.5, 0.5, 1.5], [1.0; 3])).unwrap();
        let barred =
            Searcher::new().check_path(&world, &path.points, &Filter::default()).unwrap().unwrap();
        assert_eq!(
            (barred.index, barred.point, barred.obstacles),
            (1, Some([3.0, 0.0, 2.0]), vec!["box".into()])
        );
        assert!(cost(&world, &query) > path.cost + 0.4);
    }
}

#[test]
fn random_points_are_even_over_what_is_open() {
    let grid = Map::from_cells(&Cells::new(12, vec![false; 12])).unwrap();
    let lane = networks::network(&[("a", 0.0, 0.5), ("b", 1.0, 0.5), ("c", 12.0, 0.5)], "a=b b=c");
    for mut world in [drawn(&["............"]), grid, networks::map(&lane)].map(World::new) {
        world.put_obstacle("wall", cuboid([8.0, 1.0, 0.5], [2.0; 3])).unwrap();
        let sphere = Sphere { center: [1.5, 0.0, 0.5], radius: 20.0 };
        for (within, metres) in [(None, 10), (Some(sphere), 7)] {
            let (mut counts, mut searcher) = (BTreeMap::<u32, f64>::new(), Searcher::new());
            for seed in 0..100 * metres {
                let point = searcher.random_point(&world, seed, within, &Filter::default());
                *counts.entry(point.unwrap().unwrap().unwrap()[0] as u32).or_default() += 1.0;
            }
            assert!(
                counts.keys().eq([0, 1, 2, 3, 4, 5, 6, 9, 10, 11][..metres as usize].iter()),
                "{counts:?}"
            );
            // Chance passes this once in a thousand times.
            let chi_square: f64 =
                counts.values().map(|it| (it - 100.0) * (it - 100.0) / 100.0).sum();
            assert!(chi_square < 27.9, "{world:?}: {counts:?}");
        }
    }
}

#[test]
fn a_random_point_in_a_sphere_is_in_it_and_can_be_reached() {
    let mut found = 0;
    each_scene(20, |scene| {
        let world = scene.linked_world();
        for seed in 0..3 {
            let (center, radius): (Point, f64) = (scene.point(), 0.5 + 10.0 * scene.random.f64());
            let drawn = Searcher::new().random_point(
                &world,
                seed,
                Some(Sphere { center, radius }),
                &scene.filter,
            );
            let Some(point) = drawn.unwrap().unwrap() else { continue };
            assert!(distance(center, point) <= radius + 1e-6, "{scene}");
            assert!(cost(&world, &scene.filter.query(center, point)).is_finite(), "{scene}");
            assert_eq!(
                Searcher::new().check_path(&world, [point], &scene.filter),
                Ok(None),
                "{scene}"
            );
            found += 1;
        }
    });
    assert!(found > 80);
}

#[test]
fn a_route_from_the_corner_of_an_excluded_mark_can_be_walked() {
    let mut checked = 0;
    for seed in crate::common::seeds(150) {
        let mut random = fastrand::Rng::with_seed(seed);
        let (mut world, mut searcher) =
            (World::new(crate::guided::hall(&mut random, 7).0), Searcher::new());
        let mut filter = Filter::default();
        filter.excluded_areas.push(1);
        for id in 0..7 {
            let [x, z] = [(); 2].map(|()| f64::from(random.u8(..7)) + 0.5);
            let mut mark = wayfold::Obstacle::from(cuboid([x, 0.0, z], [1.0; 3]));
            mark.area = Some(1);
            world.put_obstacle(&id.to_string(), mark).unwrap();
        }
        for _ in 0..40 {
            let [a, b, c, d] = [(); 4].map(|()| f64::from(random.u8(..15)) / 2.0);
            let route = find(&world, &filter.query([a, 0.0, b], [c, 0.0, d]));
            let Some(path) = route.path() else { continue };
            // What is left of it starts at a corner, and so may the way back.
            let back = Vec::from_iter(path.points.iter().rev().copied());
            for rest in (0..back.len()).flat_map(|at| [&path.points[at..], &back[at..]]) {
                assert_eq!(
                    searcher.check_path(&world, rest, &filter),
                    Ok(None),
                    "seed {seed}: {rest:?}"
                );
            }
            checked += 1;
        }
    }
    assert!(checked > 3000, "{checked}");
}

#[test]
fn a_route_may_start_where_excluded_marks_touch_but_not_pass_there() {
    let (mut world, mut filter) = (World::new(drawn(&["..", ".."])), Filter::default());
    filter.excluded_areas.push(1);
    for (id, at) in [("a", 0.5), ("b", 1.5)] {
        let mut mark = wayfold::Obstacle::from(cuboid([at, 0.0, at], [1.0; 3]));
        mark.area = Some(1);
        world.put_obstacle(id, mark).unwrap();
    }
    let is_open = |route: &[Point]| Searcher::new().check_path(&world, route, &filter) == Ok(None);
    let [corner, one, other] = [[1.0, 0.0, 1.0], [0.4, 0.0, 1.5], [1.5, 0.0, 0.4]];
    assert!(is_open(&[corner, one]) && is_open(&[corner, other]));
    assert!(!is_open(&[one, corner, other]) && !is_open(&[other, corner, corner, one]));
    assert!(!is_open(&[corner, [0.5, 0.0, 0.5]]));
}
