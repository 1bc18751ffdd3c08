//! Plain Unity exports of hills. Their triangles touch the ground only at the corners, while
//! characters, carts and links are on the ground itself.

use std::f64::consts::TAU;
use std::fmt::Write;

use fastrand::Rng;
use wayfold::{
    AgentOptions, AgentState, Crowd, CrowdOptions, Filter, IslandChoice, Link, Map, Point, Quarry,
    Query, Searcher, Shape, Task, World,
};

use crate::support::*;

const SIDE: f64 = 128.0;

struct Hills {
    height: f64,
    waves: [(f64, f64); 2],
}

impl Hills {
    fn new(height: f64, random: &mut Rng) -> Self {
        Self { height, waves: [(); 2].map(|()| (30.0 + 50.0 * random.f64(), TAU * random.f64())) }
    }

    fn at(&self, x: f64, z: f64) -> Point {
        let wave = |at: f64, (length, phase): (f64, f64)| libm::sin(TAU * at / length + phase);
        [x, self.height * wave(x, self.waves[0]) * wave(z, self.waves[1]), z]
    }

    fn anywhere(&self, random: &mut Rng) -> Point {
        self.at(4.0 + (SIDE - 8.0) * random.f64(), 4.0 + (SIDE - 8.0) * random.f64())
    }

    /// One polygon a tile, or two where something has split it. Then its neighbours have no vertex
    /// at the ends of the split.
    fn polygons(&self, tiles: u32, random: &mut Rng) -> Vec<[Point; 4]> {
        let (size, mut polygons) = (SIDE / f64::from(tiles), Vec::new());
        for tile in 0..tiles * tiles {
            let [x, z] = [tile % tiles, tile / tiles].map(|at| f64::from(at) * size);
            let split = (random.u8(..4) == 0).then(|| x + size * (0.2 + 0.6 * random.f64()));
            let borders = Vec::from_iter([x].into_iter().chain(split).chain([x + size]));
            polygons.extend(borders.windows(2).map(|it| {
                [(it[0], z), (it[0], z + size), (it[1], z + size), (it[1], z)]
                    .map(|(x, z)| self.at(x, z))
            }));
        }
        polygons
    }
}

/// The text export, an OBJ, a JSON mesh, and the first version of the package's export.
fn exports(polygons: &[[Point; 4]]) -> [String; 4] {
    let vertices = polygons.as_flattened();
    let fans = (0..vertices.len())
        .step_by(4)
        .flat_map(|at| [[0, 1, 2], [0, 2, 3]].map(|it| it.map(|corner| at + corner)));
    let (indices, mut text, mut obj) = (Vec::from_iter(fans), String::new(), String::new());
    for [x, y, z] in vertices {
        writeln!(text, "x: {x},y: {y},z: {z}").unwrap();
        writeln!(obj, "v {x} {y} {z}").unwrap();
    }
    text += "indices:";
    for [a, b, c] in &indices {
        write!(text, "{a},{b},{c},").unwrap();
        writeln!(obj, "f {} {} {}", a + 1, b + 1, c + 1).unwrap();
    }
    write!(text, "\nareas:{}", "0,".repeat(indices.len())).unwrap();
    let areas = vec![0; indices.len()];
    let mesh = format!(r#""vertices": {vertices:?}, "indices": {indices:?}, "areas": {areas:?}"#);
    let agent = r#""wayfold_unity": 1, "agent": {"radius": 0.5, "height": 2, "climb": 0.75}"#;
    [text, obj, format!("{{{mesh}}}"), format!("{{{agent}, {mesh}}}")]
}

fn map_of(polygons: &[[Point; 4]]) -> Map {
    load(&exports(polygons)[0])
}

fn cart([x, y, z]: Point) -> Shape {
    Shape::Box { center: [x, y + 0.4, z], size: [1.0, 0.8, 2.0], yaw: 0.0 }
}

/// The ends of the route, and its length in plan view.
fn route(world: &World, from: Point, to: Point) -> Option<([Point; 2], f64)> {
    let route = Searcher::new().find_path(world, &Query::new(from, to)).unwrap();
    let points = &route.path()?.points;
    let length = points.windows(2).map(|it| aside(it[0], it[1])).sum();
    Some(([points[0], points[points.len() - 1]], length))
}

fn aside(one: Point, other: Point) -> f64 {
    libm::hypot(one[0] - other[0], one[2] - other[2])
}

fn landing(world: &World, point: Point) -> Option<f64> {
    route(world, point, point).map(|(ends, _)| ends[0][1])
}

/// How many of 40 routes are refused or bent, of 40 carts block nothing, and of 40 links are dropped.
fn failures(map: &Map, hills: &Hills, random: &mut Rng) -> [usize; 3] {
    let mut counts = [0; 3];
    for _ in 0..40 {
        let mut world = World::new(map.clone());
        let (from @ [x, _, z], to) = (hills.anywhere(random), hills.anywhere(random));
        let is_straight = route(&world, from, to).is_some_and(|(ends, length)| {
            aside(ends[0], from).max(aside(ends[1], to)) <= 0.05
                && (length - aside(ends[0], ends[1])).abs() < 1e-3
        });
        let is_docked = world.clone().put_link("hop", Link::new(from, to)).is_ok();
        world.put_obstacle("cart", cart(from)).unwrap();
        let past = route(&world, hills.at(x - 3.0, z), hills.at(x + 3.0, z));
        let results = [is_straight, past.is_some_and(|(_, length)| length > 6.3), is_docked];
        counts.iter_mut().zip(results).for_each(|(count, is_ok)| *count += usize::from(!is_ok));
    }
    counts
}

#[test]
fn no_route_is_refused_no_cart_is_ignored_and_no_link_is_dropped() {
    let mut random = Rng::with_seed(6);
    for (height, tiles) in [2.0, 4.0].into_iter().flat_map(|it| [3, 5, 8].map(|tiles| (it, tiles)))
    {
        for format in 0..4 {
            let hills = Hills::new(height, &mut random);
            let map = load(&exports(&hills.polygons(tiles, &mut random))[format]);
            let saved = Map::from_bytes(&map.to_bytes()).unwrap();
            let found = (islands(&saved), failures(&saved, &hills, &mut random));
            assert_eq!(found, (1, [0; 3]), "±{height} m, {tiles} tiles, format {format}");
        }
    }
}

#[test]
fn the_allowance_outlasts_keeping_an_island_and_an_export() {
    let mut random = Rng::with_seed(7);
    let hills = Hills::new(4.0, &mut random);
    let mut polygons = vec![level([-20.0, -10.0], [0.0, 10.0], 0.0)];
    polygons.extend(hills.polygons(3, &mut random));
    let kept = map_of(&polygons).keep_island(IslandChoice::Largest).unwrap();
    assert_eq!(failures(&kept, &hills, &mut random), [0; 3]);

    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("hills.obj");
    wayfold_formats::save(&kept, &path).unwrap();
    let exported = std::fs::read_to_string(path).unwrap();
    assert_eq!(failures(&load(&exported), &hills, &mut random), [0; 3]);
    let exact_heights = options(|it| it.exact_heights = true);
    assert_says(&refusal_with(kept.to_bytes(), &exact_heights), "`exact_heights` does not apply");
    let as_exact = load_with(exported, &exact_heights).map;
    assert!(failures(&as_exact, &hills, &mut random).iter().all(|&count| count > 10));
}

#[test]
fn a_stored_link_docks_on_a_hilltop() {
    let links = r#"{"links": [{"id": "Zip", "from": [20, 5, 12], "to": [70, 0, 20], "width": 2,
        "bidirectional": false}], "keep_island": [20, 5, 12],"#;
    let export = &exports(&[hillside(), level([60.0, 80.0], [0.0, 40.0], 0.0)])[3];
    let map = load(export.replacen('{', links, 1));
    assert_eq!((map.links().len(), islands(&map)), (1, 2));
    assert!(distance(&map, [15.0, 4.0, 12.0], [75.0, 0.0, 20.0]).is_some());
}

#[test]
fn questions_and_chases_take_points_on_the_real_ground() {
    let (world, filter) = (World::new(map_of(&[hillside()])), Filter::default());
    let (mut searcher, route) = (Searcher::new(), [[10.0, -3.0, 12.0], [20.0, 6.0, 12.0]]);
    let report = searcher.judge_path(&world, &route, &filter).unwrap();
    assert_eq!(report.obstruction, None);
    assert_near(report.clearance.unwrap().value, 10.0, 1e-9);
    let nearest = searcher.nearest_point(&world, route[1], &filter).unwrap();
    assert_eq!(nearest, Some([20.0, 1.0, 12.0]));

    let mut crowd = Crowd::new(&world, CrowdOptions::default()).unwrap();
    crowd.put_agent(&world, "wolf", route[0], AgentOptions::default()).unwrap();
    crowd.set_task("wolf", Task::chase(Quarry::Point(route[1]), 3.0)).unwrap();
    (0..200).for_each(|_| crowd.step(&world, 0.05).unwrap());
    assert_eq!(crowd.agents()[0].state(), AgentState::Arrived);
    assert_near(aside(crowd.agents()[0].pose().position, route[1]), 3.0, 0.5);
}

fn level([x0, x1]: [f64; 2], [z0, z1]: [f64; 2], y: f64) -> [Point; 4] {
    [[x0, y, z0], [x0, y, z1], [x1, y, z1], [x1, y, z0]]
}

/// Its height is 1 where x is 20.
fn hillside() -> [Point; 4] {
    [[0.0, 0.0, 0.0], [0.0, 0.0, 40.0], [40.0, 2.0, 40.0], [40.0, 2.0, 0.0]]
}

/// Whether a cart at `place` is in the way along x, at the height `y`.
fn blocks(map: &Map, place @ [x, _, z]: Point, y: f64) -> bool {
    let mut world = World::new(map.clone());
    world.put_obstacle("cart", cart(place)).unwrap();
    route(&world, [x - 2.0, y, z], [x + 2.0, y, z]).is_none_or(|(_, length)| length > 4.01)
}

#[test]
fn a_bridge_and_a_cave_keep_their_own_points_and_carts() {
    let [bridge, cave] = [7.0, -5.0].map(|y| level([0.0, 40.0], [18.0, 22.0], y));
    let map = map_of(&[hillside(), bridge, cave]);
    // The real hillside is anywhere between the two.
    for (y, floor) in [(7.0, 7.0), (4.5, 1.0), (1.0, 1.0), (-2.0, 1.0), (-5.0, -5.0)] {
        let place = [20.0, y, 20.0];
        assert_eq!(landing(&World::new(map.clone()), place), Some(floor));
        for storey in [7.0, 1.0, -5.0] {
            assert_eq!(blocks(&map, place, storey), storey == floor, "{y} and {storey}");
        }
    }
    let mut world = World::new(map.clone());
    assert_eq!(landing(&world, [20.0, 7.0, 22.5]), Some(7.0), "the strip that is trimmed off");
    assert!(!blocks(&map, [20.0, 7.0, 22.5], 1.0), "a cart that overhangs the bridge");
    assert_eq!(landing(&world, [20.0, 9.5, 20.0]), None, "high above the bridge");
    let gate = Shape::Box { center: [20.0, 8.0, 20.0], size: [6.0, 2.0, 6.0], yaw: 0.0 };
    world.put_obstacle("gate", gate).unwrap();
    assert_eq!(landing(&world, [20.0, 7.0, 20.0]), None, "covered, with a hillside below");
}

#[test]
fn level_floors_ramps_and_corners_are_taken_at_their_word() {
    let ramp = [[40.0, 0.0, 0.0], [40.0, 0.0, 4.0], [50.0, 3.0, 4.0], [50.0, 3.0, 0.0]];
    let hall = map_of(&[level([0.0, 40.0], [0.0, 40.0], 0.0), ramp]);
    assert!(hall.navmesh().unwrap().has_exact_heights());
    let loaded = load_with(&exports(&[hillside()])[0], &as_navmesh());
    assert_says(&loaded.notes[0], "the file has no height detail");
    let world = World::new(loaded.map);
    let found =
        [[20.0, 5.0, 12.0], [0.5, 5.0, 0.5], [20.0, 30.0, 12.0]].map(|it| landing(&world, it));
    assert_eq!(found, [Some(1.0), None, None]);
}

#[test]
fn a_ledge_beside_a_hillside_is_not_joined_to_it() {
    let ledges = [[0.0, 15.0], [15.0, 25.0]].map(|x| level(x, [40.0, 50.0], 3.0));
    assert_eq!(islands(&map_of(&[hillside(), ledges[0], ledges[1]])), 2);
}
