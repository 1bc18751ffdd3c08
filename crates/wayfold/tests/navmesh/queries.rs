//! What a query promises: snapping, the shape of routes, stops, partial routes and reasons.

use wayfold::{
    Algorithm, ErrorCode, IslandChoice, Map, MeshOptions, Query, Reason, Route, Searcher, Up, World,
};

use crate::support::{
    assert_near, assert_points, drawn, floor, indexed, map, path, quad, route, soup,
};

fn two_islands() -> Map {
    map([floor([0.0, 0.0], [4.0, 4.0], 0.0), floor([6.0, 3.0], [9.0, 6.0], 0.0)].concat())
}

fn maze() -> Map {
    drawn(&[".#...#...", ".#.#.#.#.", ".#.#.#.#.", "...#...#."])
}

#[test]
fn an_empty_floor_is_one_polygon_and_is_crossed_in_a_straight_line() {
    let map = drawn(&["........"; 8]);
    assert_eq!(map.navmesh().unwrap().polygons().len(), 1);
    assert_points(&path(&map, [0.0; 3], [8.0, 0.0, 8.0]).points, &[[0.0; 3], [8.0, 0.0, 8.0]]);
    assert_points(&path(&map, [5.0, 0.0, 5.0], [5.0, 0.0, 5.0]).points, &[[5.0, 0.0, 5.0]]);
}

#[test]
fn a_line_threaded_between_walls_on_both_sides_has_two_points() {
    let map = drawn(&[".#...#.", "...#..."]);
    for map in indexed(&map).iter().chain([&map]) {
        let ends = [[0.0, 0.0, 1.0], [7.0, 0.0, 1.0]];
        assert_points(&path(map, ends[0], ends[1]).points, &ends);
    }
}

#[test]
fn no_route_passes_where_floors_only_touch() {
    let map = drawn(&["....", ".#..", "..#.", "...."]);
    assert_eq!(map.navmesh().unwrap().repairs().point_contacts, 1);
    assert_near(path(&map, [1.0, 0.0, 3.0], [3.0, 0.0, 1.0]).cost, 4.0, 1e-12);
}

#[test]
fn an_end_where_floors_touch_belongs_to_the_one_with_greater_coordinates() {
    let map = drawn(&[".#", "#."]);
    assert_near(path(&map, [1.0, 0.0, 1.0], [2.0, 0.0, 1.0]).cost, 1.0, 0.0);
}

#[test]
fn a_route_has_a_point_at_each_change_of_slope_and_two_at_a_step() {
    let ramp = quad([[2.0, 0.0, 0.0], [2.0, 0.0, 2.0], [6.0, 1.0, 2.0], [6.0, 1.0, 0.0]]);
    let map =
        map([floor([0.0; 2], [2.0; 2], 0.0), ramp, floor([6.0, 0.0], [9.0, 2.0], 1.25)].concat());
    let path = path(&map, [1.0, 0.0, 1.0], [8.0, 1.25, 1.0]);
    let expected = [[1.0, 0.0], [2.0, 0.0], [6.0, 1.0], [6.0, 1.25], [8.0, 1.25]];
    assert_points(&path.points, &expected.map(|[x, y]| [x, y, 1.0]));
    assert_near(path.cost, 7.0, 1e-12);
    assert_near(path.length, 3.25 + 17.0_f64.sqrt(), 1e-12);
}

#[test]
fn a_route_stays_close_to_ground_that_curves_very_gently() {
    let height = |x: f64| x * x * 5e-5;
    let strips = (0..400).map(f64::from).flat_map(|x| {
        let (low, high) = (height(x), height(x + 1.0));
        quad([[x, low, 0.0], [x, low, 1.0], [x + 1.0, high, 1.0], [x + 1.0, high, 0.0]])
    });
    let path = path(&map(strips), [0.0, 0.0, 0.5], [400.0, 8.0, 0.5]);
    assert!(path.points.len() < 100);
    for pair in path.points.windows(2) {
        assert_near((pair[0][1] + pair[1][1]) / 2.0, height((pair[0][0] + pair[1][0]) / 2.0), 2e-3);
    }
}

#[test]
fn a_route_up_a_spiral_stair_hugs_its_pole() {
    let rim = [[2.0, 0.0], [0.0, 2.0], [-2.0, 0.0], [0.0, -2.0]];
    let steps = (0..12).map(|step| {
        let [a, b] = [rim[step % 4], rim[(step + 1) % 4]];
        let y = 0.4 * step as f64;
        [[0.0, y, 0.0], [a[0], y, a[1]], [b[0], y, b[1]]]
    });
    let map = map(steps);
    for map in indexed(&map).iter().chain([&map]) {
        let path = path(map, [0.6, 0.0, 0.8], [0.6, 3.2, 0.8]);
        assert_points(&path.points, &[[0.6, 0.0, 0.8], [0.0; 3], [0.0, 3.2, 0.0], [0.6, 3.2, 0.8]]);
    }
}

#[test]
fn an_end_snaps_to_the_floor_under_it_that_is_nearest_in_height() {
    let map = map([floor([0.0; 2], [9.0; 2], 0.0), floor([0.0; 2], [4.0; 2], 1.4)].concat());
    let landing = |point| path(&map, point, point).points[0];
    assert_eq!(landing([1.0, 0.8, 1.0]), [1.0, 0.0, 1.0], "0.6 above the point is not under it");
    assert_eq!(landing([1.0, 1.0, 1.0]), [1.0, 1.4, 1.0]);
    assert_eq!(landing([4.04, 1.4, 1.0]), [4.0, 1.4, 1.0], "0.04 aside still counts");
    assert_eq!(landing([4.1, 1.4, 1.0]), [4.1, 0.0, 1.0]);
    assert_eq!(landing([9.5, -0.9, 1.0]), [9.0, 0.0, 1.0]);

    let path = path(&map, [6.0, 1.5, 6.0], [9.25, 0.0, 6.0]);
    assert_eq!((path.start_moved, path.goal_moved), (1.5, 0.25));
}

#[test]
fn an_end_above_a_slope_drops_straight_down() {
    let strips = (0..4).map(f64::from).flat_map(|x| {
        let (low, high) = (x * x / 8.0, (x + 1.0) * (x + 1.0) / 8.0);
        quad([[x, low, 0.0], [x, low, 1.0], [x + 1.0, high, 1.0], [x + 1.0, high, 0.0]])
    });
    let mut triangles = soup(strips);
    triangles.areas = vec![0, 0, 1, 1, 2, 2, 3, 3];
    let map = Map::from_triangles(&triangles, &MeshOptions::default()).unwrap();
    assert_eq!(path(&map, [1.98, 1.5, 0.5], [0.0; 3]).points[0][0], 1.98);
}

#[test]
fn an_end_past_the_snap_limits_is_told_how_far_off_it_is() {
    let mut query = Query::new([1.0, 0.0, 1.0], [-3.0, 4.0, 1.0]);
    let Route::Unreachable(reason @ Reason::GoalOffMap(_)) = route(&two_islands(), &query) else {
        panic!()
    };
    assert_eq!(
        reason.to_string(),
        "the goal is 5 m off the map: 3 m to the side of and 4 m above the nearest walkable point, (0, 0, 1)"
    );
    (query.snap.aside, query.snap.below) = (3.0, 4.0);
    assert_eq!(route(&two_islands(), &query).path().unwrap().goal_moved, 5.0);
}

#[test]
fn islands_are_named_and_their_gap_is_found_on_request() {
    let mut query = Query::new([8.0, 0.0, 5.0], [1.0, 0.0, 1.0]);
    let islands = |query: &Query| match route(&two_islands(), query) {
        Route::Unreachable(Reason::Disconnected(islands)) => islands,
        other => panic!("{other:?}"),
    };
    let found = islands(&query);
    assert_eq!((found.from_island, found.to_island, found.gap), (1, 0, None));
    query.explain = true;
    let gap = islands(&query).gap.unwrap();
    assert_eq!((gap.distance, gap.from[0], gap.to[0]), (2.0, 6.0, 4.0));
}

#[test]
fn a_partial_route_ends_at_the_reachable_point_nearest_the_goal() {
    for (goal, code) in [([8.0, 0.0, 3.5], "disconnected"), ([40.0, 0.0, 3.5], "goal_off_map")] {
        let mut query = Query::new([1.0, 0.0, 3.5], goal);
        query.partial = true;
        let Route::Partial(path, reason) = route(&two_islands(), &query) else { panic!() };
        assert_points(&path.points, &[[1.0, 0.0, 3.5], [4.0, 0.0, 3.5]]);
        assert_eq!((reason.code(), path.goal_moved), (code, goal[0] - 4.0));
    }
}

#[test]
fn stops_keep_their_points_and_an_unreachable_one_is_named() {
    let mut query = Query::new([0.0, 0.0, 1.0], [3.0, 0.0, 1.0]);
    query.via = vec![[1.0, 0.0, 1.0].into(), [1.0, 0.0, 1.0].into(), [4.0, 0.0, 1.0].into()];
    let Route::Complete(path) = route(&two_islands(), &query) else { panic!() };
    assert_points(&path.points, &[0.0, 1.0, 4.0, 3.0].map(|x| [x, 0.0, 1.0]));
    assert_eq!((path.stops, path.cost), (vec![1, 1, 2], 5.0));

    (query.via[1], query.partial) = ([8.0, 0.0, 4.0].into(), true);
    let Route::Partial(path, reason) = route(&two_islands(), &query) else { panic!() };
    assert_eq!((path.stops, reason.stop()), (vec![1], Some(1)));
    assert!(reason.to_string().contains("the stop via[1] is on island 1"), "{reason}");
}

#[test]
fn a_budget_is_never_overspent_and_is_enough_at_exactly_the_work_needed() {
    let mut searcher = Searcher::new();
    let maps = indexed(&maze());
    let cases = [
        (0, Algorithm::Auto),
        (1, Algorithm::Auto),
        (0, Algorithm::Polyanya),
        (0, Algorithm::Funnel),
    ];
    for (map, algorithm) in cases {
        let world = World::new(maps[map].clone());
        let mut query = Query::new([0.5, 0.0, 0.5], [8.5, 0.0, 3.5]);
        (query.algorithm, query.partial) = (algorithm, true);
        let whole = searcher.find_path(&world, &query).unwrap();
        let needed = searcher.work();
        for budget in 0..needed {
            query.budget = Some(budget);
            let Route::Partial(path, reason) = searcher.find_path(&world, &query).unwrap() else {
                panic!()
            };
            assert_eq!(
                (reason.code(), searcher.work(), path.points[0]),
                ("budget", budget, [0.5, 0.0, 0.5])
            );
        }
        query.budget = Some(needed);
        assert_eq!(searcher.find_path(&world, &query).unwrap(), whole);
        (query.budget, query.partial) = (Some(1), false);
        assert!(matches!(
            searcher.find_path(&world, &query),
            Ok(Route::Unreachable(Reason::Budget(_)))
        ));
    }
}

#[test]
fn an_option_that_a_navmesh_cannot_honour_is_an_error() {
    type Change = fn(&mut Query);
    let changes: [(Change, &str); 7] = [
        (|query| query.diagonal = false, "diagonal"),
        (|query| query.any_angle = true, "any_angle"),
        (|query| query.height = Some(2.5), "knows no headroom"),
        (|query| query.snap.aside = -1.0, "snap.aside"),
        (|query| query.to = "dock".into(), "no named nodes"),
        (|query| query.via.push([f64::NAN; 3].into()), "via[0] has the coordinate NaN"),
        (|query| query.from = [1e300; 3].into(), "past the limit"),
    ];
    for (change, words) in changes {
        let mut query = Query::new([1.0; 3], [2.0, 0.0, 2.0]);
        change(&mut query);
        let error = Searcher::new().find_path(&World::new(two_islands()), &query).unwrap_err();
        assert!(
            error.code() == ErrorCode::InvalidQuery && error.to_string().contains(words),
            "{error}"
        );
    }
}

#[test]
fn a_z_up_map_answers_in_its_own_axes() {
    let mut options = MeshOptions::default();
    options.up = Up::Z;
    let ramp = quad([[0.0, 0.0, 0.0], [4.0, 0.0, 3.0], [4.0, 2.0, 3.0], [0.0, 2.0, 0.0]]);
    let path = path(
        &Map::from_triangles(&soup(ramp), &options).unwrap(),
        [0.0, 1.0, 0.5],
        [4.0, 1.0, 3.0],
    );
    assert_points(&path.points, &[[0.0, 1.0, 0.0], [4.0, 1.0, 3.0]]);
    assert_eq!((path.cost, path.length), (4.0, 5.0));
}

#[test]
fn one_island_can_be_kept_by_size_point_or_triangle() {
    let ground = |choice| {
        let kept = two_islands().keep_island(choice)?;
        let navmesh = kept.navmesh().unwrap();
        assert_eq!((navmesh.islands().len(), navmesh.repairs().dropped_islands), (1, 1));
        Ok::<_, wayfold::Error>(navmesh.islands()[0].ground)
    };
    assert_eq!(ground(IslandChoice::Largest), Ok(16.0));
    assert_eq!(ground(IslandChoice::At([7.0, 1.0, 4.0])), Ok(9.0));
    assert_eq!(ground(IslandChoice::Triangle(3)), Ok(9.0));
    assert!(ground(IslandChoice::Triangle(4)).unwrap_err().to_string().contains("the mesh has 4"));
    assert!(
        ground(IslandChoice::At([0.0, 9.0, 0.0])).unwrap_err().to_string().contains("(0, 0, 0)")
    );
}
