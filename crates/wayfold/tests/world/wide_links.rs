//! Links with a width, against known lengths and against very many thin links.

use wayfold::{
    AgentOptions, Cells, Crowd, CrowdOptions, Filter, IslandChoice, Link, Map, MapKind, Path,
    Place, Point, Query, Reason, Searcher, Smoothing, Task, World,
};

use crate::networks;
use crate::scene::{Faces, Scene, cost, cuboid, each_scene, find, navmesh};
use crate::solids::{distance, lerp};
use crate::support::{assert_near, assert_points};

fn wide(from: Point, to: Point, width: f64) -> Link {
    let mut link = Link::new(from, to);
    link.width = width;
    link
}

/// Floors from x, z to x, z, each at a height.
fn floors(floors: &[([f64; 4], f64)], radius: f64) -> Map {
    let face = |&([x0, z0, x1, z1], y): &([f64; 4], f64)| {
        (vec![[x0, y, z0], [x0, y, z1], [x1, y, z1], [x1, y, z0]], 0)
    };
    navmesh(&Faces::from_iter(floors.iter().map(face)), radius).unwrap()
}

const BANKS: [([f64; 4], f64); 2] = [([0.0, 0.0, 40.0, 4.0], 0.0), ([0.0, 5.0, 40.0, 9.0], 0.0)];

fn linked(map: Map, link: Link) -> World {
    World::new(
        Map::from_bytes(&map.with_links([("jump".into(), link)]).unwrap().to_bytes()).unwrap(),
    )
}

fn ditch() -> World {
    linked(floors(&BANKS, 0.0), wide([20.0, 0.0, 3.5], [20.0, 0.0, 5.5], 40.0))
}

fn across(x: f64) -> Query {
    Query::new([x, 0.0, 3.0], [x, 0.0, 6.0])
}

fn path(world: &World, query: &Query) -> Path {
    let route = find(world, query);
    assert_eq!(route.reason(), None);
    route.path().unwrap().clone()
}

#[test]
fn a_route_crosses_where_it_is_and_says_so() {
    let (world, mut query) = (ditch(), across(1.3));
    let straight = path(&world, &query);
    assert_points(&straight.points, &[3.0, 3.5, 5.5, 6.0].map(|z| [1.3, 0.0, z]));
    assert_eq!((straight.links[0].point, straight.links[0].cost, straight.exact), (1, 2.0, true));
    let [from, to] = [&query.from, &query.to].map(|it| [it.clone()]);
    let matrix = Searcher::new().cost_matrix(&world, &from, &to, &Filter::default());
    assert_near(matrix.unwrap().unwrap().costs[0][0].unwrap(), 3.0, 1e-9);

    query.smooth = Some(Smoothing::default());
    assert_near(path(&world, &query).length, 3.0, 1e-6);
    assert_eq!(cost(&world, &Query::new([1.3, 0.0, 6.0], [1.3, 0.0, 3.0])), f64::INFINITY);

    // Without the link's own two metres, the best route is a straight line of 3 by 4.
    let slanted = path(&world, &Query::new([1.1, 0.0, 2.2], [5.1, 0.0, 7.2]));
    assert_near(slanted.cost, 7.0, 1e-5);
    assert!(!slanted.exact);
}

#[test]
fn what_obstacles_leave_of_an_end_is_used_however_narrow() {
    let mut world = ditch();
    world.put_obstacle("west", cuboid([3.55, 0.0, 5.5], [7.1, 1.0, 0.2])).unwrap();
    world.put_obstacle("east", cuboid([27.12, 0.0, 5.5], [40.0, 1.0, 0.2])).unwrap();
    assert_near(path(&world, &across(20.0)).points[1][0], 7.12, 2e-3);
    world.put_obstacle("plug", cuboid([7.11, 0.0, 3.5], [0.1, 1.0, 0.2])).unwrap();
    let route = find(&world, &across(7.11));
    assert!(matches!(route.reason(), Some(Reason::Blocked(_))), "{route:?}");
}

#[test]
fn only_the_parts_of_an_end_that_are_on_its_floor_are_used() {
    let pier = [([0.0, 0.0, 0.2, 4.0], 1.5), ([1.0, 0.0, 40.0, 4.0], 0.0), BANKS[1]];
    let world = linked(floors(&pier, 0.4), wide([20.0, 1.5, 3.5], [20.0, 0.0, 5.5], 50.0));
    let found = path(&world, &Query::new([0.1, 1.5, 3.0], [9.0, 0.0, 6.0]));
    assert_points(&found.points[1..3], &[[0.2, 1.5, 3.5], [0.2, 0.0, 5.5]]);
    assert_eq!(cost(&world, &across(9.0)), f64::INFINITY);
    let kept = world.map().keep_island(IslandChoice::At([9.0, 0.0, 6.0])).unwrap();
    assert_eq!((kept.navmesh().unwrap().islands().len(), kept.links().len()), (2, 1));
}

#[test]
fn ends_in_the_strip_that_the_radius_trims_off_reach_the_floor() {
    let world = linked(floors(&BANKS, 0.4), wide([20.0, 0.1, 4.3], [20.2, 0.1, 4.7], 4.0));
    assert!(path(&world, &across(19.5)).length < 3.2);
    let world = linked(floors(&BANKS, 0.4), wide([20.0, 0.1, 4.3], [20.0, 0.1, 4.7], 40.0));
    let found = path(&world, &across(1.3));
    assert_points(&found.points, &[3.0, 4.0, 5.0, 6.0].map(|z| [1.3, 0.0, z]));
    assert_eq!(Searcher::new().check_path(&world, &found.points, &Filter::default()), Ok(None));
}

#[test]
fn check_path_takes_only_a_straight_crossing_within_the_width() {
    let world = linked(floors(&BANKS, 0.0), wide([20.0, 0.0, 3.5], [20.0, 0.0, 5.5], 10.0));
    let is_open = |route: [Point; 2]| {
        Searcher::new().check_path(&world, route, &Filter::default()).unwrap().is_none()
    };
    assert!(is_open([[16.0, 0.0, 3.5], [16.0, 0.0, 5.5]]));
    assert!(!is_open([[16.0, 0.0, 5.5], [16.0, 0.0, 3.5]]));
    assert!(!is_open([[16.0, 0.0, 3.5], [17.0, 0.0, 5.5]]));
    assert!(!is_open([[14.0, 0.0, 3.5], [14.0, 0.0, 5.5]]));
    assert!(!is_open([[16.0, 0.0, 3.0], [16.0, 0.0, 5.5]]));
}

#[test]
fn a_grid_is_crossed_from_cell_to_cell_or_at_any_angle() {
    let map = Map::from_cells(&Cells::new(40, (0..360).map(|at| at / 40 == 4).collect())).unwrap();
    let world = linked(map, wide([20.0, 0.0, 3.5], [20.0, 0.0, 5.5], 40.0));
    let mut query = Query::new([1.5, 0.0, 2.5], [2.5, 0.0, 5.5]);
    let found = path(&world, &query);
    assert_eq!((found.cost, found.exact), (2.0 + 2f64.sqrt(), true));
    query = Query::new([1.1, 0.0, 2.2], [5.1, 0.0, 7.2]);
    query.any_angle = true;
    assert_near(path(&world, &query).cost, 7.0, 1e-5);
}

#[test]
fn agents_cross_side_by_side() {
    let world = ditch();
    let mut crowd = Crowd::new(&world, CrowdOptions::default()).unwrap();
    for (id, x) in [("a", 1.3), ("b", 33.0)] {
        crowd.put_agent(&world, id, [x, 0.0, 3.0], AgentOptions::default()).unwrap();
        crowd.set_task(id, Task::GoTo([x, 0.0, 6.0].into())).unwrap();
    }
    (0..40).for_each(|_| crowd.step(&world, 0.1).unwrap());
    for (id, x) in [("a", 1.3), ("b", 33.0)] {
        assert!(distance(crowd.agent(id).unwrap().pose().position, [x, 0.0, 6.0]) < 0.2);
    }
}

#[test]
fn a_vertical_link_has_no_sides_and_bad_widths_are_refused() {
    let storeys = floors(&[BANKS[0], (BANKS[0].0, 3.0)], 0.0);
    let mut world = linked(storeys, wide([20.0, 0.0, 2.0], [20.0, 3.0, 2.0], 10.0));
    assert_eq!(cost(&world, &Query::new([17.0, 0.0, 2.0], [17.0, 3.0, 2.0])), 9.0);
    for width in [-1.0, f64::NAN, 1001.0] {
        let error = world.put_link("bad", wide([1.0, 0.0, 1.0], [2.0, 0.0, 1.0], width));
        assert!(error.unwrap_err().to_string().contains("must be from 0 to 1000"));
    }
    let lanes = networks::map(&networks::network(&[("a", 0.0, 0.0), ("b", 2.0, 0.0)], ""));
    let error = World::new(lanes).put_link("bad", wide([0.0; 3], [2.0, 0.0, 0.0], 1.0));
    assert!(error.unwrap_err().to_string().contains("the lanes of a graph have none"));
}

/// Thin links along `link`, `spacing` apart, wherever both ends are right on a floor.
fn thin_links(scene: &Scene, link: &Link, spacing: f64) -> Vec<Link> {
    let (bare, mut filter) = (World::new(scene.map.clone()), Filter::default());
    (filter.snap.aside, filter.snap.below, filter.snap.above) = (0.0, 0.4, 0.4);
    let is_on = |point| Searcher::new().ground_height(&bare, point, &filter).unwrap().is_ok();
    let (segments, count) = (link.segments(scene.map.up()).unwrap(), link.width / spacing);
    let shares = (0..count as u32).map(|at| (f64::from(at) + 0.5) / count);
    let ends = shares.map(|share| segments.map(|[a, b]| lerp(a, b, share)));
    let thin = |[from, to]: [Point; 2]| {
        let mut thin = link.clone();
        (thin.from, thin.to, thin.width) = (from.into(), to.into(), 0.0);
        thin
    };
    ends.filter(|ends| ends.iter().all(|&end| is_on(end))).map(thin).collect()
}

#[test]
fn very_many_thin_links_are_no_better_and_hardly_worse() {
    const SPACING: f64 = 0.04;
    let (mut taken, mut close, mut proven) = (0, 0, 0);
    each_scene(24, |scene| {
        if scene.map.kind() == MapKind::Graph {
            return;
        }
        let (mut world, mut searcher) = (scene.world(), Searcher::new());
        let mut twin = world.clone();
        for id in 0..2 {
            let mut link = scene.link();
            link.width = 1.0 + 4.0 * scene.random.f64();
            if link.segments(scene.map.up()).is_some() {
                for (at, thin) in thin_links(scene, &link, SPACING).into_iter().enumerate() {
                    twin.put_link(&format!("{id}.{at}"), thin).unwrap();
                }
                world.put_link(&id.to_string(), link).unwrap();
            }
        }
        for _ in 0..6 {
            let query = scene.query();
            let (route, best) = (find(&world, &query), cost(&twin, &query));
            let Some(path) = route.path() else {
                assert_eq!(best, f64::INFINITY, "{scene}: {query:?}");
                continue;
            };
            let slack = if path.exact { 1e-9 } else { 0.02 + 0.01 * best };
            assert!(path.cost <= best + slack, "{scene}: {best} beats {path:?}");
            let barred = searcher.check_path(&world, &path.points, &scene.filter);
            assert_eq!(barred, Ok(None), "{scene}: {path:?}");
            let [from, to]: [[Place; 1]; 2] = [[query.from.clone()], [query.to.clone()]];
            let matrix = searcher.cost_matrix(&world, &from, &to, &scene.filter).unwrap().unwrap();
            let excess = matrix.costs[0][0].unwrap() - path.cost;
            assert!(
                excess.abs() <= if matrix.exact { 1e-9 } else { 0.5 + slack },
                "{scene}: {excess}"
            );
            taken += usize::from(!path.links.is_empty());
            close += usize::from(!path.links.is_empty() && best - path.cost < 4.0 * SPACING);
            proven += usize::from(path.exact);
        }
    });
    // The twin lacks the crossings whose ends are just off the floor.
    assert!(taken > 30 && close * 10 > taken * 9 && proven > 30, "{taken} {close} {proven}");
}
