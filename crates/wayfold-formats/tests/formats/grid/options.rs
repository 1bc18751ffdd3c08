//! Load options on grids.

use wayfold::{IslandChoice, Up};
use wayfold_formats::MeshRole;

use super::*;

fn with(content: &str, change: impl FnOnce(&mut LoadOptions)) -> Map {
    load_with(content, &options(change)).map
}

#[test]
fn rows_take_any_scale_and_up_axis() {
    let map = with(CSV, |options| (options.cell_size, options.up) = (Some(2.0), Some(Up::Z)));
    assert_centre(&map, [3, 1], [7.0, 3.0, 0.0]);
}

#[test]
fn the_cell_size_cuts_the_ground_anew_and_leaves_it_as_large() {
    let map = with(ground::SCENE, |options| options.cell_size = Some(2.0));
    assert_eq!(drawing(&map), ".#/..");
    assert_centre(&map, [1, 1], [1.0, 0.0, 1.0]);
}

#[test]
fn mirroring_moves_cells_and_their_areas() {
    let map = with(rows::PLACED, |options| options.mirror_x = true);
    assert_eq!(drawing(&map), "#./..");
    assert_centre(&map, [1, 1], [-10.25, 2.0, -3.25]);
    assert_eq!(map.grid().unwrap().area([1, 1]), 7);
}

#[test]
fn the_agent_radius_is_the_default_of_queries() {
    let door = "00100\n00100\n00000\n00100\n00100";
    let through = |radius| {
        let map = with(door, |options| options.agent_radius = Some(radius));
        distance(&map, [0.5, 0.0, 2.5], [4.5, 0.0, 2.5])
    };
    assert_eq!([through(0.4), through(0.6)], [Some(4.0), None]);
}

#[test]
fn other_islands_can_be_dropped() {
    let map = with("0100\n0100", |options| options.keep_island = Some(IslandChoice::Largest));
    assert_eq!(drawing(&map), "##../##..");
}

#[test]
fn an_option_that_cannot_apply_is_refused() {
    let refused = |content: &[u8], change: fn(&mut LoadOptions), words| {
        assert_says(&refusal_with(content, &options(change)), words);
    };
    let (csv, built) = (CSV.as_bytes(), read(CSV).map.to_bytes());
    refused(csv, |options| options.weld = Some(0.1), "`weld` does not apply");
    refused(csv, |options| options.seam_height = Some(0.1), "`seam_height` does not apply");
    refused(csv, |options| options.treat_as = Some(MeshRole::NavMesh), "`treat_as` does not apply");
    refused(csv, |options| options.cell_size = Some(f64::NAN), "the cell size is NaN");
    refused(ground::SCENE.as_bytes(), |options| options.up = Some(Up::Z), "`up: Up::Z` does not");
    for content in [crate::obj::SQUARE.as_bytes(), &built] {
        refused(content, |options| options.cell_size = Some(2.0), "`cell_size` does not apply");
    }
}
