//! Telling a navmesh from a scene, where walls are too few to tell by their share.

use wayfold::{Map, Point, Query, Searcher, World};
use wayfold_formats::{LoadOptions, Loaded};

use crate::support::assert_says;

type Quad = [Point; 4];

/// Tiles of 2 m, over 60 by 60, wherever `has` takes their middle.
fn ground(height: impl Fn(f64, f64) -> f64, has: impl Fn(f64, f64) -> bool) -> Vec<Quad> {
    let tiles = (0..30).flat_map(|x| (0..30).map(move |z| [x, z].map(|at| 2.0 * f64::from(at))));
    let quad = |[x, z]: [f64; 2]| {
        [[x, z], [x, z + 2.0], [x + 2.0, z + 2.0], [x + 2.0, z]].map(|[x, z]| [x, height(x, z), z])
    };
    tiles.filter(|[x, z]| has(x + 1.0, z + 1.0)).map(quad).collect()
}

fn field() -> Vec<Quad> {
    ground(|_, _| 0.0, |_, _| true)
}

/// The top and sides of a box that narrows upward by `taper`.
fn prop([bottom, top]: [f64; 2], taper: f64) -> Vec<Quad> {
    let ring = |by: f64, y| {
        [[-1.0, -1.0], [-1.0, 1.0], [1.0, 1.0], [1.0, -1.0]]
            .map(|[x, z]| [31.0 + x * by, y, 31.0 + z * by])
    };
    let (low, high) = (ring(1.0, bottom), ring(1.0 - taper, top));
    let side = |at: usize| [low[at], low[(at + 1) % 4], high[(at + 1) % 4], high[at]];
    (0..4).map(side).chain([high]).collect()
}

fn read(quads: &[Quad]) -> Result<Loaded, wayfold_formats::Error> {
    let face =
        |quad: &Quad| quad.map(|[x, y, z]| format!("v {x} {y} {z}\n")).concat() + "f -4 -3 -2 -1\n";
    let text: String = quads.iter().map(face).collect();
    wayfold_formats::read("level.obj", text.as_bytes(), &LoadOptions::default())
}

fn cost_across(map: Map) -> f64 {
    let query = Query::new([27.0, 0.0, 31.0], [35.0, 0.0, 31.0]);
    Searcher::new().find_path(&World::new(map), &query).unwrap().path().unwrap().cost
}

#[test]
fn anything_that_stands_on_a_floor_makes_a_scene() {
    let fence = vec![[[31.0, 0.0, 29.0], [31.0, 0.0, 33.0], [31.0, 1.0, 33.0], [31.0, 1.0, 29.0]]];
    let round_a_hole = [ground(|_, _| 0.0, |x, z| (x, z) != (31.0, 31.0)), prop([0.0, 2.0], 0.0)];
    let levels = [
        [field(), fence].concat(),
        [field(), prop([0.0, 0.45], 0.0)].concat(),
        [field(), prop([1.0, 1.05], 0.0)].concat(),
        [field(), prop([-0.2, 0.9], 0.6)].concat(),
        round_a_hole.concat(),
    ];
    for (number, level) in levels.iter().enumerate() {
        let loaded = read(level).unwrap();
        assert_says(&loaded.notes[0], "taken as a scene");
        assert!(cost_across(loaded.map) > 8.2, "level {number}");
    }
}

#[test]
fn a_json_mesh_with_a_wall_is_a_scene_too() {
    let level = [field(), prop([0.0, 2.0], 0.0)].concat();
    let indices = (0..level.len()).flat_map(|quad| [0, 1, 2, 0, 2, 3].map(|at| 4 * quad + at));
    let (positions, indices) = (level.as_flattened().as_flattened(), Vec::from_iter(indices));
    let text = format!(r#"{{"vertices": {positions:?}, "indices": {indices:?}}}"#);
    let loaded = wayfold_formats::read("level.json", text.as_bytes(), &LoadOptions::default());
    assert!(cost_across(loaded.unwrap().map) > 8.2);
}

#[test]
fn terrain_that_is_too_steep_to_walk_is_a_scene() {
    let loaded =
        read(&ground(|x, z| if (x, z) == (30.0, 30.0) { 3.0 } else { 0.0 }, |_, _| true)).unwrap();
    assert_says(&loaded.notes[0], "too steep to walk");
    assert!(loaded.map.bake_settings().is_some());
}

#[test]
fn a_steep_bank_in_a_sheet_with_holes_is_asked_about() {
    let bank = ground(|x, _| if x > 30.0 { 2.6 } else { 0.0 }, |x, z| x + z > 20.0 && x - z != 0.0);
    assert_says(
        &read(&bank).unwrap_err().to_string(),
        "give `treat_as: MeshRole::NavMesh` or `treat_as: MeshRole::Scene`",
    );
}

#[test]
fn storeys_ramps_risers_and_a_stray_steep_triangle_leave_a_navmesh_one() {
    let holed = |height: fn(f64, f64) -> f64| ground(height, |x, z| x != z || x > 20.0);
    let deck = ground(|x, _| 2.2 + x / 20.0, |x, _| x < 20.0);
    let step = [
        [[60.0, 0.0, 0.0], [60.0, 0.0, 2.0], [60.0, 0.2, 2.0], [60.0, 0.2, 0.0]],
        [[60.0, 0.2, 0.0], [60.0, 0.2, 2.0], [62.0, 0.2, 2.0], [62.0, 0.2, 0.0]],
    ];
    let levels = [
        [holed(|_, _| 0.0), deck, step.to_vec()].concat(),
        holed(|x, z| if (x, z) == (0.0, 30.0) { 4.0 } else { 0.0 }),
        ground(|x, z| 0.3 * x + 0.2 * z, |_, _| true),
    ];
    for level in levels {
        assert_says(&read(&level).unwrap().notes[0], "taken as a finished navmesh");
    }
}

#[test]
fn a_navmesh_that_is_drawn_on_both_sides_is_one_island() {
    let front = ground(|x, z| 0.1 * ((x * z) % 3.0), |x, z| x < 10.0 || z < 10.0);
    let back = front.iter().map(|&[a, b, c, d]| [d, c, b, a]).collect();
    for level in [[front.clone(), Vec::clone(&back)].concat(), [back, front].concat()] {
        let map = read(&level).unwrap().map;
        let islands = map.navmesh().unwrap().islands();
        assert_eq!((islands.len(), islands[0].ground), (1, 1100.0));
    }
}

/// With back faces `drop` lower, which are cut along the other diagonal.
fn on_both_sides(front: &[Quad], drop: f64) -> Vec<Quad> {
    let back = front.iter().map(|&[a, b, c, d]| [d, c, b, a].map(|[x, y, z]| [x, y - drop, z]));
    front.iter().copied().chain(back).collect()
}

fn level_quad([left, right]: [f64; 2], [near, far]: [f64; 2], y: f64) -> Vec<Quad> {
    vec![[[left, y, near], [left, y, far], [right, y, far], [right, y, near]]]
}

/// A ridge of 52°, across the way that `cost_across` takes.
fn ridge(x: f64, z: f64) -> f64 {
    if x == 30.0 && (z - 31.0).abs() <= 3.0 { 2.6 } else { 0.0 }
}

#[test]
fn the_back_of_an_uneven_navmesh_does_not_stand_on_its_front() {
    let front = ground(|x, z| 0.15 * ((x + z) % 4.0), |x, z| x > 10.0 || z > 10.0);
    for drop in [0.0, 0.01] {
        let loaded = read(&on_both_sides(&front, drop)).unwrap();
        assert_says(&loaded.notes[0], "taken as a finished navmesh");
        assert!((cost_across(loaded.map) - 8.0).abs() < 1e-9);
    }
}

#[test]
fn a_prop_is_found_whichever_way_it_and_the_floor_face() {
    let level = [field(), prop([0.0, 0.9], 0.6)].concat();
    let flipped = field().iter().map(|&[a, b, c, d]| [d, c, b, a]).collect();
    for level in [on_both_sides(&level, 0.0), [flipped, prop([0.0, 0.9], 0.6)].concat()] {
        assert_says(&read(&level).unwrap().notes[0], "stands on its floor");
    }
}

#[test]
fn upright_walls_on_a_slope_are_not_a_navmesh_on_its_side() {
    for (degrees, height) in [(20.0_f64, 2.8), (20.0, 30.0), (35.0, 2.8)] {
        let at = |x, y, z: f64| [x, y + (z - 31.0) * degrees.to_radians().tan(), z];
        let quad = |[y, z]: [f64; 2], [far_y, far_z]: [f64; 2]| {
            [at(26.0, y, z), at(26.0, far_y, far_z), at(36.0, far_y, far_z), at(36.0, y, z)]
        };
        let wall = |z| quad([0.0, z], [height, z]);
        let loaded = read(&[quad([0.0, 28.0], [0.0, 34.0]), wall(29.0), wall(33.0)]).unwrap();
        assert_says(&loaded.notes[0], "taken as a scene");
        assert!((cost_across(loaded.map) - 8.0).abs() < 1e-6);
    }
}

#[test]
fn flat_or_mountainous_ground_on_its_side_is_refused() {
    let mountains = ground(|x, z| 4.5 * ((x / 4.0).sin() + (z / 5.0).sin()), |_, _| true);
    for level in [field(), ground(ridge, |_, _| true), mountains] {
        let turned = Vec::from_iter(level.iter().map(|quad| quad.map(|[x, y, z]| [x, -z, y])));
        assert_says(&read(&turned).unwrap_err().to_string(), "on its side");
    }
}

#[test]
fn steep_terrain_is_a_scene_whatever_else_the_file_holds() {
    let terrain = ground(ridge, |_, _| true);
    let alone = cost_across(read(&terrain).unwrap().map);
    assert!(alone > 10.0);
    let levels = [
        [terrain.clone(), level_quad([-30.0, 90.0], [-30.0, 90.0], -3.0)].concat(),
        [terrain.clone(), level_quad([70.0, 75.0], [0.0, 5.0], 0.0)].concat(),
        on_both_sides(&terrain, 0.0),
    ];
    for (number, level) in levels.iter().enumerate() {
        let loaded = read(level).unwrap();
        assert_says(&loaded.notes[0], "taken as a scene");
        assert!((cost_across(loaded.map) - alone).abs() < 0.5, "level {number}");
    }
}

#[test]
fn a_low_ridge_far_from_the_outline_of_a_cut_sheet_is_asked_about() {
    let small = |quad: &Quad| quad.map(|corner| corner.map(|at| at / 2.0));
    let level = Vec::from_iter(ground(ridge, |x, z| x > 20.0 || z > 20.0).iter().map(small));
    assert_says(&read(&level).unwrap_err().to_string(), "steeper than 45°");
}

#[test]
fn a_small_steep_island_leaves_a_navmesh_one() {
    let roof = vec![[[70.0, 3.0, 0.0], [70.0, 3.0, 4.0], [71.0, 4.2, 4.0], [71.0, 4.2, 0.0]]];
    assert_says(&read(&[field(), roof].concat()).unwrap().notes[0], "taken as a finished navmesh");
}

#[test]
fn a_sheet_over_a_floor_is_a_table_or_a_storey_by_its_height() {
    let read_with = |y| read(&[field(), level_quad([30.0, 32.0], [30.0, 32.0], y)].concat());
    assert!(cost_across(read_with(0.75).unwrap().map) > 8.2);
    assert_says(&read_with(1.2).unwrap_err().to_string(), "little headroom");
    assert_says(&read_with(1.9).unwrap().notes[0], "taken as a finished navmesh");
}
