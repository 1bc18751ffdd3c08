//! Scenes are baked on loading, as the options and name rules say.

use wayfold::{IslandChoice, Up};
use wayfold_formats::{LoadOptions, MeshRole, NameRule, Treatment, read_level, read_with_files};

use crate::support::*;

/// A floor of 6 m by 4 m, cut in two by a door at x = 2.
const HALL: &str = "\
v 0 0 0\nv 0 0 4\nv 6 0 4\nv 6 0 0\nv 2 0 0\nv 2 0 4\nv 2 3 4\nv 2 3 0
o Hall\ng Floor\nusemtl area_2\nf 1 2 3 4\ng Door.001\nusemtl Oak\nf 5 6 7 8\n";

fn ruled(rules: &[(&str, Treatment)]) -> LoadOptions {
    let rules = rules.iter().map(|&(pattern, treatment)| NameRule::new(pattern, treatment));
    options(|options| options.scene.rules = rules.collect())
}

#[test]
fn a_setting_makes_a_scene_of_any_triangles_and_is_remembered() {
    let floor = r#"{"vertices": [0,0,0, 0,0,6, 6,0,0], "indices": [0,1,2]}"#;
    let mut steep = options(|options| options.scene.slope = Some(30.0));
    (steep.agent_height, steep.query_radius) = (Some(1.0), Some(0.6));
    let settings = load_with(floor, &steep).map.bake_settings().unwrap();
    assert_eq!([settings.slope, settings.height, settings.radius], [30.0, 1.0, 0.6]);
    let as_it_is = options(|options| options.query_radius = Some(0.6));
    assert_eq!(ground(&load_with(floor, &as_it_is).map), 18.0);
}

#[test]
fn an_ignored_door_lets_a_route_through() {
    let route = |options| distance(&load_with(HALL, &options).map, [1., 0., 2.], [5., 0., 2.]);
    assert_eq!(route(LoadOptions::default()), None);
    assert_near(route(ruled(&[("door*", Treatment::Ignore)])).unwrap(), 4.0, 1e-6);
}

#[test]
fn the_last_rule_that_matches_decides() {
    let level = |rules: &[_]| read_level("map", HALL.as_bytes(), &ruled(rules)).unwrap();
    assert_eq!(level(&[]).triangles.areas, [2, 2, 0, 0]);
    assert_eq!(level(&[("oak", Treatment::Ignore)]).triangles.vertices.len(), 4);
    let (all, floor) = (("hall", Treatment::Obstacle), ("F*o*r", Treatment::Area(5)));
    assert_eq!(level(&[all, floor]).obstacle_only, [false, false, true, true]);
    assert_eq!(level(&[all, floor]).triangles.areas, [5, 5, 0, 0]);
    assert_eq!(level(&[floor, all]).obstacle_only, [true; 4]);
}

#[test]
fn a_rule_that_matches_nothing_offers_the_nearest_names() {
    for pattern in ["door", "Dor.001", "door*1*1"] {
        let message = refusal_with(HALL, &ruled(&[(pattern, Treatment::Ignore)]));
        assert_says(&message, "the nearest names are \"Door.001\"");
    }
    assert_says(&refusal_with(HALL, &ruled(&[("*", Treatment::Ignore)])), "every triangle");
}

#[test]
fn a_scene_is_mirrored_scaled_and_cut_down_to_one_island() {
    let changes = options(|options| {
        (options.mirror_x, options.scale) = (true, Some(2.0));
        options.keep_island = Some(IslandChoice::At([-2.0, 0.0, 2.0]));
    });
    let map = load_with(HALL, &changes).map;
    assert_near(map.bounds().min[0], -3.7, 0.15);
    assert_near(map.bounds().max[2], 7.7, 0.15);
    assert_eq!((islands(&map), areas(&map)), (1, vec![2]));
}

#[test]
fn a_z_up_scene_becomes_a_grid_with_progress() {
    let plan = "v 0 0 1\nv 4 0 1\nv 4 3 1\nv 0 3 1\nf 1 2 3 4";
    let grid = options(|options| (options.up, options.scene.grid) = (Some(Up::Z), true));
    let mut done = 0.0;
    let map =
        read_with_files("map", plan.as_bytes(), &[], &grid, |share| done = share).unwrap().map;
    assert_eq!((map.grid().is_some(), map.up(), done), (true, Up::Z, 1.0));
    assert_near(ground(&map), 12.0, 1.5);
}

#[test]
fn options_that_contradict_a_bake_are_refused() {
    let refused = [
        ("`floor` does not", options(|options| options.scene.floor = Some(0.0))),
        ("`cell_size` does not", options(|options| options.cell_size = Some(0.5))),
        ("a point or", options(|options| options.keep_island = Some(IslandChoice::Triangle(0)))),
        ("give one", options(|set| (set.scene.radius, set.agent_radius) = (Some(0.2), Some(0.3)))),
        (
            "`grid` does not",
            options(|set| (set.scene.grid, set.treat_as) = (true, Some(MeshRole::NavMesh))),
        ),
    ];
    for (words, options) in refused {
        assert_says(&refusal_with(HALL, &options), words);
    }
}
