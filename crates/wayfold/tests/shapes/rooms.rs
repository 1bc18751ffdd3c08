//! A wider agent in small rooms that are drawn as text: reasons, questions, obstacles and links.

use wayfold::{Filter, Link, Obstacle, Point, Reason, Route, Searcher, Shape, Smoothing, World};

use crate::radius::wide;
use crate::support::{assert_near, drawn, floor, map};

pub const WEST: Point = [2.5, 0.0, 2.5];
pub const EAST: Point = [9.5, 0.0, 2.5];

/// A door of 1 m on the straight way, and one of 3 m further on.
pub fn two_doors() -> World {
    let (wall, open) = (".....##.....", "............");
    World::new(drawn(&[wall, wall, open, wall, wall, wall, open, open, open, wall]))
}

fn find(world: &World, radius: f64) -> Route {
    Searcher::new().find_path(world, &wide(radius).query(WEST, EAST)).unwrap()
}

fn cost(world: &World, radius: f64) -> f64 {
    find(world, radius).path().map_or(f64::INFINITY, |path| path.cost)
}

fn block(center: Point, size: Point) -> Shape {
    Shape::Box { center, size, yaw: 0.0 }
}

#[test]
fn an_agent_passes_a_door_of_just_its_own_width_and_none_narrower() {
    let world = two_doors();
    assert_eq!(find(&world, 0.5).path().unwrap().points, [WEST, EAST]);
    assert!(cost(&world, 0.501) > 11.0);
    assert!(cost(&world, 1.5).is_finite());
    assert!(cost(&world, 1.501).is_infinite());
}

#[test]
fn too_narrow_names_the_place_that_stops_the_agent_and_not_one_that_it_can_pass() {
    let (wall, pillars) = ("...........#.....", "...#.......#.....");
    let rows = [wall, pillars, ".................", pillars, wall, wall, wall, wall];
    let query = wide(0.8).query([1.5, 0.0, 2.5], [15.0, 0.0, 2.5]);
    let route = Searcher::new().find_path(&World::new(drawn(&rows)), &query).unwrap();
    let Some(Reason::TooNarrow(narrow)) = route.reason() else { panic!("{route:?}") };
    assert_near(narrow.point[0], 11.5, 0.6);
    assert_near(narrow.point[2], 2.5, 0.5);
}

#[test]
fn an_agent_with_no_room_anywhere_is_too_narrow_and_finds_no_point() {
    let (world, mut searcher) = (two_doors(), Searcher::new());
    for radius in [4.0, 1e3, 1e6] {
        assert_eq!(find(&world, radius).reason().and_then(Reason::point), Some(WEST));
        assert_eq!(searcher.nearest_point(&world, WEST, &wide(radius)).unwrap(), None);
        assert_eq!(searcher.random_point(&world, 1, None, &wide(radius)).unwrap(), Ok(None));
        assert!(world.map().ground_for(&wide(radius)).unwrap().is_empty());
    }
}

#[test]
fn a_reason_that_holds_for_any_agent_is_given_as_for_any() {
    let world = World::new(drawn(&["...#......", "...#......", "...#......"]));
    for to in [[7.0, 0.0, 1.5], [70.0, 0.0, 1.5]] {
        let [own, wider] = [0.0, 1.0].map(|it| wide(it).query([1.5, 0.0, 1.5], to));
        let mut searcher = Searcher::new();
        assert_eq!(
            searcher.find_path(&world, &wider).unwrap(),
            searcher.find_path(&world, &own).unwrap()
        );
    }
}

#[test]
fn an_end_moves_to_where_there_is_room_but_never_through_a_wall() {
    let (hall, closet) = (floor([0.0, 0.0], [6.0, 6.0], 0.0), floor([6.2, 0.0], [7.0, 6.0], 0.0));
    let (world, mut filter) = (World::new(map(hall.into_iter().chain(closet))), wide(0.6));
    filter.snap.aside = 3.0;
    let start = |x: f64| {
        let route =
            Searcher::new().find_path(&world, &filter.query([x, 0.0, 3.0], [x, 0.0, 4.0])).unwrap();
        route.path().map(|path| path.points[0][0]).ok_or_else(|| route.reason().unwrap().code())
    };
    assert_near(start(5.9).unwrap(), 5.4, 1e-4);
    assert_eq!(start(6.3), Err("too_narrow"));
}

#[test]
fn the_edges_of_another_storey_and_the_border_of_a_cost_are_no_walls() {
    let (ground, deck) = (floor([0.0, 0.0], [12.0, 5.0], 0.0), floor([4.0, 2.0], [7.0, 3.0], 2.5));
    let mut world = World::new(map(ground.into_iter().chain(deck)));
    let mut mud = Obstacle::from(block([6.0, 0.0, 4.0], [2.0, 0.2, 2.8]));
    mud.area = Some(3);
    world.put_obstacle("mud", mud).unwrap();
    let mut filter = wide(2.0);
    filter.excluded_areas.push(3);
    let route = Searcher::new().find_path(&world, &filter.query(WEST, EAST)).unwrap();
    assert_eq!(route.path().unwrap().points, [WEST, EAST]);
}

#[test]
fn obstacles_are_kept_off_blamed_and_ignored_as_they_come_and_go() {
    let mut world = two_doors();
    let free = cost(&world, 0.6);
    world.put_obstacle("gate", block([6.0, 1.0, 7.5], [0.4, 2.0, 1.0])).unwrap();
    assert_eq!(cost(&world, 0.45), 7.0);
    assert!(
        matches!(find(&world, 0.6).reason(), Some(Reason::Blocked(it)) if it.obstacles == ["gate"])
    );
    let mut query = wide(0.6).query(WEST, EAST);
    query.ignore.push("gate".into());
    assert_eq!(Searcher::new().find_path(&world, &query).unwrap().path().unwrap().cost, free);

    let before = world.clone();
    world.put_obstacle("gate", block([6.0, 1.0, 6.5], [0.4, 2.0, 1.0])).unwrap();
    assert!((free + 0.9..free + 1.0).contains(&cost(&world, 0.6)));
    assert!(cost(&before, 0.6).is_infinite());
    world.remove_obstacle("gate").unwrap();
    assert_eq!(cost(&world, 0.6), free);
}

#[test]
fn a_link_at_a_ledge_serves_every_agent_that_has_room_at_both_ends() {
    for width in [0.0, 2.0] {
        let (west, east) =
            (floor([0.0, 0.0], [5.0, 5.0], 0.0), floor([7.0, 0.0], [12.0, 5.0], 0.0));
        let mut world = World::new(map(west.into_iter().chain(east)));
        let mut link = Link::new([5.0, 0.0, 2.5], [7.0, 0.0, 2.5]);
        link.width = width;
        world.put_link("leap", link).unwrap();
        let path = find(&world, 1.8).path().cloned().unwrap();
        assert_near(path.cost, 7.0, 1e-6);
        assert_near(path.points[path.links[0].point][0], 3.2, 1e-3);
        assert_eq!(Searcher::new().check_path(&world, path.points, &wide(1.8)).unwrap(), None);
        world.remove_link("leap").unwrap();
        assert_eq!(find(&world, 1.8).reason().unwrap().code(), "disconnected");
    }
    let hall = [
        ".....#.....",
        ".....#.....",
        ".....#.....",
        ".....#.....",
        "#.####.....",
        "#.####.....",
        "#.####.....",
    ];
    let mut world = World::new(drawn(&hall));
    world.put_link("hatch", Link::new([1.5, 0.0, 6.5], [8.5, 0.0, 5.0])).unwrap();
    assert!(cost(&world, 0.4).is_finite());
    assert_eq!(find(&world, 0.7).reason().unwrap().code(), "too_narrow");
}

#[test]
fn every_question_keeps_the_radius() {
    let (world, mut searcher, filter) = (two_doors(), Searcher::new(), wide(0.8));
    let ray = searcher.raycast(&world, WEST, EAST, &filter).unwrap().unwrap();
    assert_near(ray.point[0], 5.0 - (0.8_f64 * 0.8 - 0.25).sqrt(), 0.03);
    assert_near(
        searcher.slide(&world, WEST, [-5.0, 0.0, 3.0], &filter).unwrap().unwrap()[0],
        0.8,
        1e-4,
    );
    assert_near(
        searcher
            .nearest_wall(&world, [1.0, 0.0, 5.0], 9.0, &filter)
            .unwrap()
            .unwrap()
            .unwrap()
            .distance,
        0.2,
        1e-4,
    );
    assert_near(
        searcher.nearest_point(&world, [-9.0, 0.0, 5.0], &filter).unwrap().unwrap()[0],
        0.8,
        1e-4,
    );
    assert!(searcher.check_path(&world, [WEST, EAST], &filter).unwrap().is_some());
    assert_eq!(searcher.is_reachable(&world, WEST, EAST, &wide(1.6)).unwrap(), Ok(false));
    let matrix =
        searcher.cost_matrix(&world, &[WEST.into()], &[EAST.into()], &filter).unwrap().unwrap();
    assert_near(matrix.costs[0][0].unwrap(), cost(&world, 0.8), 1e-9);
    for seed in 0..50 {
        let point = searcher.random_point(&world, seed, None, &filter).unwrap().unwrap().unwrap();
        assert!(
            searcher
                .nearest_wall(&world, point, 0.799, &Filter::default())
                .unwrap()
                .unwrap()
                .is_none()
        );
    }

    let mut query = filter.query(WEST, EAST);
    query.smooth = Some(Smoothing::rounded(2.0, 0.0));
    let curve = searcher.find_path(&world, &query).unwrap().path().cloned().unwrap();
    for judge in [Filter::default(), filter] {
        let report = searcher.judge_path(&world, &curve.points, &judge).unwrap();
        assert!((0.799..1.0).contains(&report.clearance.unwrap().value), "{report:?}");
    }
}

#[test]
fn a_budget_that_cannot_pay_for_the_shrinking_is_told_so_whatever_is_cached() {
    let rows = Vec::from_iter(
        (0..40).map(|row| if row % 4 == 3 { "...#".repeat(10) } else { ".".repeat(40) }),
    );
    let world = World::new(drawn(&Vec::from_iter(rows.iter().map(String::as_str))));
    let (mut searcher, mut filter) = (Searcher::new(), wide(0.4));
    filter.budget = Some(1000);
    let ask = |searcher: &mut Searcher| {
        searcher.cost_matrix(&world, &[WEST.into()], &[EAST.into()], &filter).unwrap()
    };
    assert_eq!(ask(&mut searcher).unwrap_err().code(), "budget");
    assert!(
        searcher.cost_matrix(&world, &[WEST.into()], &[EAST.into()], &wide(0.4)).unwrap().is_ok()
    );
    assert_eq!(ask(&mut searcher).unwrap_err().code(), "budget");
}
