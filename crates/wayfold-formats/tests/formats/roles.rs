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
