//! What a query on a grid promises.

use wayfold::{
    Algorithm, Cells, ErrorCode, IslandChoice, Map, Query, Reason, Route, Searcher, StepEvent, Up,
    World,
};

use crate::{cells, centre, drawn, route};

const DOOR: [&str; 5] = ["...#...", "...#...", ".......", "...#...", "...#..."];

#[test]
fn a_route_runs_between_centres_and_cuts_no_corner() {
    let route =
        route(&drawn(&["..#", "#..", "#.."]), &Query::new([0.25, 0.0, 0.5], [2.9, 0.0, 2.9]));
    let path = route.path().unwrap();
    assert_eq!(path.points, [[0, 0], [1, 0], [1, 1], [2, 2]].map(centre));
    assert_eq!((path.cost, path.start_moved), (2.0 + std::f64::consts::SQRT_2, 0.25));
}

#[test]
fn a_door_lets_through_exactly_the_radius_that_fits() {
    let mut fine = cells(&DOOR);
    fine.cell_size = 0.1;
    let map = Map::from_cells(&fine).unwrap();
    for any_angle in [false, true] {
        let mut query = Query::new([0.15, 0.0, 0.25], [0.55, 0.0, 0.25]);
        (query.any_angle, query.radius) = (any_angle, Some(if any_angle { 0.0499 } else { 0.05 }));
        assert!((route(&map, &query).path().unwrap().cost - 0.4).abs() < 1e-12);
        for radius in [0.051, 1e9] {
            query.radius = Some(radius);
            assert_eq!(route(&map, &query).reason().unwrap().code(), "too_narrow");
        }
        (query.radius, query.partial) = (Some(0.06), true);
        let Route::Partial(path, Reason::TooNarrow(_)) = route(&map, &query) else { panic!() };
        assert!((0.24..0.3).contains(&path.points.last().unwrap()[0]), "{path:?}");
    }
}

#[test]
fn the_grids_own_agent_gives_the_default_radius() {
    let mut cells = cells(&DOOR);
    cells.agent.radius = 0.6;
    let map = Map::from_cells(&cells).unwrap();
    let mut query = Query::new(centre([1, 2]), centre([5, 2]));
    assert_eq!(
        route(&map, &query).reason().unwrap().to_string(),
        "there is a way to the goal, but it is too narrow for a radius of 0.6 m at (3.5, 0, 2.5)"
    );
    query.radius = Some(0.0);
    assert_eq!(route(&map, &query).path().unwrap().cost, 4.0);
}

#[test]
fn making_room_for_the_radius_never_moves_an_end_through_a_wall() {
    let map = drawn(&[
        ".#.....", ".#.....", ".#.....", ".#.....", ".#.....", ".#.....", ".#.....", ".......",
    ]);
    for any_angle in [false, true] {
        let mut query = Query::new(centre([0, 1]), centre([4, 3]));
        (query.radius, query.any_angle, query.snap.aside) = (Some(0.9), any_angle, 3.0);
        assert_eq!(route(&map, &query).reason().unwrap().code(), "too_narrow");
        query.from = centre([2, 3]).into();
        assert!(route(&map, &query).path().unwrap().points[0][0] >= 2.9);
    }
}

#[test]
fn an_end_snaps_by_a_metre_or_by_one_cell() {
    let mut coarse = cells(&["..#"]);
    coarse.cell_size = 5.0;
    let map = Map::from_cells(&coarse).unwrap();
    let code = |goal| route(&map, &Query::new([1.0; 3], goal)).reason().map(Reason::code);
    assert_eq!([code([14.0, 0.0, 1.0]), code([15.1, 0.0, 1.0])], [None, Some("goal_off_map")]);
    assert_eq!([code([6.0, 2.0, 1.0]), code([6.0, 2.1, 1.0])], [None, Some("goal_off_map")]);
}

#[test]
fn islands_are_numbered_by_size_and_their_gap_is_found_on_request() {
    let map = drawn(&[".###...", "####..."]);
    let sizes: Vec<usize> =
        map.grid().unwrap().islands().iter().map(|island| island.size).collect();
    assert_eq!(sizes, [6, 1]);
    let mut query = Query::new(centre([0, 0]), centre([6, 1]));
    query.explain = true;
    let Route::Unreachable(Reason::Disconnected(found)) = route(&map, &query) else { panic!() };
    let gap = found.gap.unwrap();
    assert_eq!((found.from_island, gap.distance, gap.from[0], gap.to[0]), (1, 3.0, 1.0, 4.0));

    let kept = map.keep_island(IslandChoice::At(centre([0, 0]))).unwrap();
    assert_eq!(kept.bounds().max, [1.0, 0.0, 1.0]);
}

#[test]
fn stops_keep_their_points() {
    for any_angle in [false, true] {
        let mut query = Query::new(centre([0, 2]), centre([4, 2]));
        (query.via, query.any_angle) =
            (vec![centre([2, 2]).into(), centre([6, 2]).into()], any_angle);
        let Route::Complete(path) = route(&drawn(&DOOR), &query) else { panic!() };
        assert_eq!(
            (path.points, path.stops, path.cost),
            ([0, 2, 6, 4].map(|x| centre([x, 2])).to_vec(), vec![1, 2], 8.0)
        );
    }
}

#[test]
fn routes_follow_the_floors_of_cells() {
    let mut cells = cells(&["......"]);
    (cells.heights, cells.origin) = (vec![0.0, 0.0, 0.25, 0.5, 0.5, 0.5], [0.0, 1.0, 0.0]);
    let map = Map::from_cells(&cells).unwrap();
    for any_angle in [false, true] {
        let mut query = Query::new([0.5, 1.0, 0.5], [5.5, 1.5, 0.5]);
        query.any_angle = any_angle;
        let expected = [[0.5, 1.0], [1.5, 1.0], [3.5, 1.5], [5.5, 1.5]].map(|[x, y]| [x, y, 0.5]);
        assert_eq!(route(&map, &query).path().unwrap().points, expected);
    }
}

#[test]
fn yaw_turns_x_toward_minus_z_or_toward_y() {
    for (up, expected) in [(Up::Y, [0.5, 0.0, -2.5]), (Up::Z, [-0.5, 2.5, 0.0])] {
        let mut cells = cells(&["..."]);
        (cells.up, cells.yaw) = (up, std::f64::consts::FRAC_PI_2);
        let found = Map::from_cells(&cells).unwrap().grid().unwrap().center([2, 0]);
        assert!((0..3).all(|axis| (found[axis] - expected[axis]).abs() < 1e-12), "{found:?}");
    }
}

#[test]
fn every_search_keeps_to_its_budget_and_can_record_its_steps() {
    let world = World::new(drawn(&[".#...#...", ".#.#.#.#.", ".#.#.#.#.", "...#...#."]));
    let mut searcher = Searcher::new();
    for any_angle in [false, true] {
        let mut query = Query::new(centre([0, 0]), centre([8, 3]));
        (query.any_angle, query.partial) = (any_angle, true);
        for algorithm in world.map().algorithms(&query) {
            (query.algorithm, query.budget) = (algorithm, None);
            let (whole, steps) = searcher.trace_path(&world, &query).unwrap();
            let closed = steps.iter().filter(|step| step.event == StepEvent::Closed).count() as u64;
            assert_eq!(closed, searcher.work());
            assert!(
                steps.iter().all(|step| world
                    .map()
                    .grid()
                    .unwrap()
                    .is_free([step.node % 9, step.node / 9]))
            );
            for budget in 0..closed {
                query.budget = Some(budget);
                let Route::Partial(path, reason) = searcher.find_path(&world, &query).unwrap()
                else {
                    panic!()
                };
                assert_eq!(
                    (reason.code(), searcher.work(), path.points[0]),
                    ("budget", budget, centre([0, 0]))
                );
            }
            query.budget = Some(closed);
            assert_eq!(searcher.find_path(&world, &query).unwrap(), whole);
        }
    }
}

#[test]
fn an_option_that_a_grid_cannot_honour_is_an_error() {
    type Change = fn(&mut Query);
    let changes: [(Change, &str); 6] = [
        (|query| query.polygons = true, "polygons"),
        (|query| query.algorithm = Algorithm::Funnel, "choose one of auto, jps"),
        (|query| (query.any_angle, query.diagonal) = (true, false), "four directions"),
        (|query| (query.any_angle, query.area_costs) = (true, [(3, 2.0)].into()), "area_costs"),
        (|query| (query.algorithm, query.area_costs) = (Algorithm::Jps, [(3, 2.0)].into()), "jps"),
        (|query| query.area_costs = [(3, -1.0)].into(), "area 3 has the cost -1"),
    ];
    for (change, words) in changes {
        let mut query = Query::new(centre([0, 0]), centre([2, 0]));
        change(&mut query);
        let error = Searcher::new().find_path(&World::new(drawn(&[".3."])), &query).unwrap_err();
        assert!(
            error.code() == ErrorCode::InvalidQuery && error.to_string().contains(words),
            "{error}"
        );
    }
}

#[test]
fn bad_cells_are_refused_with_the_cause() {
    type Change = fn(&mut Cells);
    let changes: [(Change, &str); 7] = [
        (|cells| cells.columns = 3, "4 cells do not make whole rows of 3"),
        (|cells| cells.columns = 0, "no cells"),
        (|cells| cells.blocked.fill(true), "all 4 cells are blocked"),
        (|cells| cells.areas.push(1), "5 areas for 4 cells"),
        (|cells| cells.heights = vec![0.0, 0.0, 0.0, f32::NAN], "column 1, row 1"),
        (|cells| cells.cell_size = 0.0, "the cell size is 0"),
        (|cells| cells.cell_size = 1e9, "past the limit"),
    ];
    for (change, words) in changes {
        let mut cells = cells(&["..", ".."]);
        change(&mut cells);
        let error = Map::from_cells(&cells).unwrap_err();
        assert!(error.to_string().contains(words), "{error}");
    }
}

#[test]
fn nonsense_under_a_good_checksum_never_panics() {
    let mut cells = cells(&DOOR);
    cells.heights = vec![0.5; 35];
    let file = Map::from_cells(&cells).unwrap().with_index(&Default::default()).unwrap().to_bytes();
    let (mut random, mut searcher, mut refused) = (fastrand::Rng::with_seed(1), Searcher::new(), 0);
    for _ in 0..3000 {
        let mut bytes = file.clone();
        let at = random.usize(20..bytes.len() - 4);
        bytes[at] = random.u8(..);
        let bytes = crate::common::with_checksum(bytes);
        let Ok(world) = Map::from_bytes(&bytes).map(World::new).inspect_err(|_| refused += 1)
        else {
            continue;
        };
        let mut query = Query::new(centre([0, 0]), centre([6, 4]));
        (query.any_angle, query.partial) = (random.bool(), true);
        if let Err(error) = searcher.find_path(&world, &query) {
            assert_eq!(error.code(), ErrorCode::DamagedFile);
        }
    }
    assert!(refused > 500);
}
