//! What a baked navmesh promises.

use wayfold::{IslandChoice, Map, Up};
use wayfold_bake::{BakeOptions, Target, bake};

use crate::shapes::{Shapes, placing};
use crate::{baked, navmesh, path, status};

#[test]
fn a_floor_of_many_tiles_is_one_polygon_at_its_exact_height() {
    let map = navmesh(&Shapes::default().sheet([-20.0; 2], [20.0; 2], [1.8; 2]));
    assert_eq!(map.navmesh().unwrap().polygons().len(), 1);
    assert_eq!(map.bounds().max, [19.7, 1.8, 19.7]);
    assert_eq!(path(&map, [-19.0, 1.8, -3.0], [17.0, 1.8, 18.0]).points.len(), 2);
}

#[test]
fn a_square_pillar_is_passed_at_the_radius() {
    let map = navmesh(&Shapes::ground(30.0, 30.0).block([14.0, 0.0, 14.0], [16.0, 3.0, 16.0]));
    let path = path(&map, [2.0, 0.0, 15.0], [28.0, 0.0, 15.0]);
    let aside = path.points.iter().map(|point| (point[2] - 15.0).abs()).fold(0.0, f64::max);
    assert!((aside - 1.3).abs() < 1e-6, "{path:?}");
    // Two tangents, two arcs and the pillar's side.
    assert!((26.1403..26.1423).contains(&path.cost), "{path:?}");
}

#[test]
fn tile_borders_put_no_bends_in_a_route_along_a_slanted_wall() {
    for degrees in [3.0, 7.0, 20.0, 33.0, 45.0, 61.0, 84.0, 130.0] {
        let place = placing(f64::to_radians(degrees), [3.3, 0.0, 1.7]);
        let level = Shapes::ground(70.0, 8.0).block([5.0, 0.0, -1.0], [65.0, 3.0, 5.0]).map(place);
        let path = path(&navmesh(&level), place([2.0, 0.0, 1.0]), place([68.0, 0.0, 1.0]));
        let [start, end] = [8.0, 62.0].map(|x| place([x, 0.0, 5.3]));
        let along = |at: [f64; 3]| {
            (at[0] - start[0]) * (end[0] - start[0]) + (at[2] - start[2]) * (end[2] - start[2])
        };
        let bends = path.points.iter().filter(|&&at| (0.0..along(end)).contains(&along(at)));
        assert_eq!(bends.count(), 0, "at {degrees}°: {:?}", path.points);
    }
}

#[test]
fn stairs_are_climbed_only_if_their_steps_are_low_enough() {
    for (rise, expected) in [(0.2, "complete"), (0.4, "complete"), (0.45, "disconnected")] {
        let top = 5.0 * rise;
        let level = Shapes::ground(12.0, 4.0)
            .stairs([4.0, 0.0, 0.0], 4.0, rise, 5)
            .block([5.5, 0.0, 0.0], [12.0, top, 4.0]);
        assert_eq!(status(&navmesh(&level), [1.0, 0.0, 2.0], [10.0, top, 2.0]), expected, "{rise}");
    }
}

#[test]
fn a_ramp_is_walked_only_within_the_slope() {
    let level = Shapes::ground(4.0, 4.0).sheet([4.0, 0.0], [8.0, 4.0], [0.0, 4.0]).sheet(
        [8.0, 0.0],
        [12.0, 4.0],
        [4.0; 2],
    );
    for (slope, expected) in [(45.0, "complete"), (40.0, "disconnected")] {
        let map = baked(&level, |options| options.slope = slope);
        assert_eq!(status(&map, [1.0, 0.0, 2.0], [10.0, 4.0, 2.0]), expected);
    }
}

#[test]
fn a_storey_above_the_start_is_reached_by_its_ramp() {
    let level = Shapes::ground(14.0, 8.0)
        .sheet([2.0, 0.0], [10.0, 2.0], [0.0, 3.0])
        .sheet([10.0, 0.0], [14.0, 8.0], [3.0; 2])
        .sheet([0.0, 4.0], [10.0, 8.0], [3.0; 2]);
    let map = navmesh(&level);
    assert_eq!(map.navmesh().unwrap().islands().len(), 1);
    assert!((19.0..22.0).contains(&path(&map, [5.0, 0.0, 6.0], [5.0, 3.0, 6.0]).cost));
    assert_eq!(path(&map, [1.0, 0.0, 6.0], [13.0, 0.0, 6.0]).points.len(), 2);
}

#[test]
fn a_bridge_is_crossed_and_passed_under_at_any_angle() {
    for degrees in [0.0, 12.0, 45.0, 71.0] {
        let place = placing(f64::to_radians(degrees), [1.3, 0.0, 2.1]);
        let level = Shapes::ground(24.0, 12.0)
            .sheet([2.0, 5.0], [8.0, 7.0], [0.0, 3.0])
            .block([8.0, 2.8, 5.0], [16.0, 3.0, 7.0])
            .sheet([16.0, 5.0], [22.0, 7.0], [3.0, 0.0]);
        let map = navmesh(&level.map(place));
        let top = |from, to| {
            let path = path(&map, place(from), place(to));
            (path.cost, path.points.iter().map(|point| point[1]).fold(0.0, f64::max))
        };
        let (over, under) =
            (top([1.0, 0.0, 6.0], [23.0, 0.0, 6.0]), top([12.0, 0.0, 1.0], [12.0, 0.0, 11.0]));
        assert!((over.0 - 22.0).abs() < 1e-6 && (over.1 - 3.0).abs() < 0.1, "{degrees}°: {over:?}");
        assert!((under.0 - 10.0).abs() < 1e-6 && under.1 == 0.0, "{degrees}°: {under:?}");
    }
}

#[test]
fn a_beam_is_passed_under_only_with_headroom() {
    for (underside, expected) in [(1.8, "complete"), (1.7, "disconnected")] {
        let map =
            navmesh(&Shapes::ground(10.0, 4.0).block([4.0, underside, -1.0], [5.0, 2.5, 5.0]));
        assert_eq!(status(&map, [1.0, 0.0, 2.0], [9.0, 0.0, 2.0]), expected);
    }
}

#[test]
fn routes_keep_within_two_voxels_of_rolling_ground() {
    let height = |x: f64, z: f64| 1.5 * libm::sin(x / 4.0) * libm::cos(z / 5.0);
    let map = navmesh(&Shapes::terrain(40, height));
    for [from, to] in
        [[[1.0, 1.0], [38.0, 37.0]], [[2.0, 16.0], [38.0, 16.0]], [[35.0, 2.0], [3.0, 31.0]]]
    {
        let path = path(
            &map,
            [from[0], height(from[0], from[1]), from[1]],
            [to[0], height(to[0], to[1]), to[1]],
        );
        assert!((path.cost - libm::hypot(to[0] - from[0], to[1] - from[1])).abs() < 1e-9);
        for pair in path.points.windows(2) {
            let [x, y, z] = [0, 1, 2].map(|axis| (pair[0][axis] + pair[1][axis]) / 2.0);
            assert!((y - height(x, z)).abs() < 0.15, "{pair:?}");
            assert!(pair[0][0] != pair[1][0], "a step at {pair:?}");
        }
    }
}

#[test]
fn the_inside_of_a_solid_is_not_floor_unless_asked() {
    // The crate's base is welded to the ground round it.
    let welded = Shapes::terrain(12, |_, _| 0.0).block([4.0, 0.0, 4.0], [8.0, 5.0, 8.0]);
    let sunk = Shapes::ground(12.0, 12.0).block([4.0, -1.0, 4.0], [8.0, 5.0, 8.0]);
    for level in [welded, sunk.clone().and(sunk)] {
        let inside = |map: Map| status(&map, [6.0, 0.0, 6.0], [6.1, 0.0, 6.0]);
        assert_eq!(inside(navmesh(&level)), "start_off_map");
        assert_eq!(inside(baked(&level, |options| options.hollow_solids = true)), "complete");
    }
}

#[test]
fn a_room_in_a_solid_is_floor_and_a_crate_in_that_room_is_not() {
    let room = Shapes::default()
        .room([1.0, 0.0, 1.0], [15.0, 6.0, 15.0])
        .block([8.0, 0.0, 8.0], [13.0, 3.0, 13.0]);
    for level in [room.clone(), room.block([0.0, -1.0, 0.0], [16.0, 7.0, 16.0])] {
        let map = navmesh(&level);
        assert_eq!(status(&map, [2.0, 0.0, 2.0], [14.0, 0.0, 14.0]), "complete");
        assert_eq!(status(&map, [2.0, 0.0, 2.0], [10.5, 0.0, 10.5]), "goal_off_map");
    }
}

#[test]
fn an_obstacle_is_never_stood_on_and_an_area_marks_the_ground() {
    let mut level = Shapes::ground(12.0, 6.0)
        .sheet([2.0, 0.0], [4.0, 6.0], [0.0; 2])
        .sheet([7.0, 0.0], [8.0, 4.0], [0.0; 2])
        .level();
    level.triangles.areas = vec![0, 0, 3, 3, 0, 0];
    level.obstacle_only = vec![false, false, false, false, true, true];
    let map = bake(&level, &BakeOptions::default()).unwrap().map;
    let marked = map.navmesh().unwrap().polygons().filter(|polygon| polygon.area() == 3);
    assert!((marked.map(|polygon| polygon.ground()).sum::<f64>() - 2.0 * 5.4).abs() < 1e-5);
    assert!(
        path(&map, [1.0, 0.0, 1.0], [11.0, 0.0, 1.0]).points.iter().any(|point| point[2] > 4.29)
    );
}

#[test]
fn a_cad_export_bakes_as_the_same_level_in_its_own_axes() {
    let level = Shapes::ground(12.0, 9.0).block([5.0, 0.0, 0.0], [6.0, 3.0, 6.0]);
    let expected = path(&navmesh(&level), [1.0, 0.0, 1.0], [11.0, 0.0, 1.0]).cost;
    let export = level.map(|[x, y, z]| [x, -z, y].map(|metres| 1000.0 * metres));
    let map = baked(&export, |options| (options.up, options.scale) = (Up::Z, 0.001));
    assert!((path(&map, [1.0, -1.0, 0.0], [11.0, -1.0, 0.0]).cost - expected).abs() < 1e-9);
}

#[test]
fn empty_space_and_stray_scenery_cost_nothing() {
    let far = Shapes::ground(5.0, 5.0).map(placing(0.0, [4e6, 3000.0, -2e6]));
    let mut level = Shapes::ground(5.0, 5.0).and(far);
    level.triangles.push([[-1e8, 0.0, -50.0], [1e8, 0.0, 1e8], [1e8, 1e8, 1e8]]);
    let map = navmesh(&level);
    assert_eq!(map.navmesh().unwrap().islands().len(), 2);
    assert_eq!(
        path(&map, [4e6 + 1.0, 3000.0, -2e6 + 1.0], [4e6 + 4.0, 3000.0, -2e6 + 1.0]).cost,
        3.0
    );
}

#[test]
fn a_level_that_is_wound_backwards_is_turned_over_with_a_note() {
    let baked =
        bake(&Shapes::ground(5.0, 5.0).turned_over().level(), &BakeOptions::default()).unwrap();
    assert!(baked.notes[0].to_string().contains("faces down"), "{:?}", baked.notes);
}

#[test]
fn a_map_remembers_its_settings_through_every_change() {
    let map =
        baked(&Shapes::ground(9.0, 9.0), |options| (options.radius, options.slope) = (0.6, 30.0));
    let map =
        map.keep_island(IslandChoice::Largest).unwrap().with_index(&Default::default()).unwrap();
    let map = Map::from_bytes(&map.to_bytes()).unwrap();
    let settings = map.bake_settings().unwrap();
    assert_eq!(
        [settings.radius, settings.height, settings.climb, settings.slope, settings.cell],
        [0.6, 1.8, 0.4, 30.0, 0.2]
    );
    assert_eq!((map.agent().radius, map.agent().height), (0.6, 1.8));
}

#[test]
fn a_ramp_along_the_border_of_two_tiles_leaves_the_floor_open() {
    for middle in [0.0, 0.2, -0.45, 16.0] {
        let level = Shapes::default()
            .sheet([0.0, -6.0], [14.0, 6.0], [0.0; 2])
            .sheet([6.0, -0.6], [11.0, 0.6], [0.0, 3.0])
            .map(|[x, y, z]| [x, y, z + middle]);
        let map = baked(&level, |_| {});
        for x in [1.0, 3.0, 5.0, 12.5] {
            let path = path(&map, [x, 0.0, middle - 1.5], [x, 0.0, middle + 1.5]);
            assert!(
                (path.cost - 3.0).abs() < 1e-9 && path.points.iter().all(|at| at[1] < 0.075),
                "{path:?}"
            );
        }
    }
}

#[test]
fn a_step_is_told_from_a_slope_that_rises_more_across_a_cell() {
    let up_a_step = |rise| Shapes::ground(12.0, 6.0).block([6.0, 0.0, 0.0], [12.0, rise, 6.0]);
    let ramp = Shapes::ground(5.0, 6.0).sheet([5.0, 0.0], [7.0, 6.0], [0.0, 1.9]).sheet(
        [7.0, 0.0],
        [12.0, 6.0],
        [1.9; 2],
    );
    for (target, (climb, cell)) in [Target::NavMesh, Target::grid(None)]
        .into_iter()
        .flat_map(|it| [(it, (0.02, 0.1)), (it, (0.4, 1.0))])
    {
        let goes_up = |level: &Shapes, top| {
            let place = placing(0.3, [0.0; 3]);
            let map = baked(&level.clone().map(place), |options| {
                (options.target, options.climb, options.cell) = (target, climb, Some(cell));
            });
            status(&map, place([2.5, 0.0, 3.0]), place([9.5, top, 3.0]))
        };
        assert_eq!(goes_up(&up_a_step(climb), climb), "complete", "{target:?}, {climb}");
        assert_eq!(
            goes_up(&up_a_step(2.0 * climb), 2.0 * climb),
            "disconnected",
            "{target:?}, {climb}"
        );
        assert_eq!(goes_up(&ramp, 1.9), "complete", "{target:?}, {climb}");
    }
}
