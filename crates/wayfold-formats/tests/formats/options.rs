//! Each load option is honoured or refused, never ignored.

use wayfold::{IndexOptions, IslandChoice, Up};
use wayfold_formats::{Format, LoadOptions, MeshRole, NamedOption};

use crate::detect::samples;
use crate::support::*;

/// A large triangle and a small one, 0.1 m apart.
const APART: &str = "v 0 0 0\nv 0 0 4\nv -4 0 0\nv 0.1 0 0\nv 0.1 0 4\nv 1 0 0\nf 1 3 2\nf 4 5 6";

#[test]
fn mirroring_and_the_agent_apply_to_every_source_format() {
    let changes = options(|options| {
        options.mirror_x = true;
        (options.agent_radius, options.agent_height) = (Some(0.25), Some(1.5));
    });
    for (format, bytes) in samples().into_iter().filter(|(format, _)| *format != Format::Wayfold) {
        let (plain, map) =
            (load_with(&bytes, &plain_options(format)).map, load_with(&bytes, &changes).map);
        assert_eq!(map.bounds().min[0], -plain.bounds().max[0]);
        assert_eq!((map.agent().radius, map.agent().height), (0.25, 1.5));
        assert_near(ground(&map), ground(&plain), 1e-9);
    }
}

#[test]
fn scaling_applies_to_every_mesh_format_and_is_refused_by_the_rest() {
    let doubled = options(|options| options.scale = Some(2.0));
    for (format, bytes) in samples().into_iter().filter(|(format, _)| *format != Format::Wayfold) {
        let plain = load_with(&bytes, &plain_options(format)).map;
        if plain.navmesh().is_some() {
            assert_near(ground(&load_with(&bytes, &doubled).map), 4.0 * ground(&plain), 1e-9);
        } else {
            assert_says(&refusal_with(&bytes, &doubled), "`scale` does not apply");
        }
    }
    let flattened = options(|options| options.scale = Some(0.0));
    assert_says(&refusal_with(APART, &flattened), "`scale` is 0, but must be");
}

#[test]
fn the_weld_distance_reaches_the_repair() {
    assert_eq!(islands(&load(APART)), 2);
    assert_eq!(islands(&load_with(APART, &options(|options| options.weld = Some(0.2))).map), 1);
}

#[test]
fn an_option_that_cannot_apply_is_refused() {
    use Format::{Detour, Polyanya, Wayfold};
    let as_scene = options(|options| options.treat_as = Some(MeshRole::Scene));
    let refused: [(&str, LoadOptions, &[Format]); 9] = [
        ("`weld`", options(|options| options.weld = Some(0.1)), &[Wayfold, Polyanya]),
        ("`seam_height`", options(|options| options.seam_height = Some(1.0)), &[Wayfold, Polyanya]),
        ("`up", options(|options| options.up = Some(Up::Z)), &[Wayfold, Polyanya, Detour]),
        ("`mirror_x`", options(|options| options.mirror_x = true), &[Wayfold]),
        ("`agent_radius`", options(|options| options.agent_radius = Some(1.0)), &[Wayfold]),
        ("`agent_height`", options(|options| options.agent_height = Some(1.0)), &[Wayfold]),
        ("`scale`", options(|options| options.scale = Some(2.0)), &[Wayfold]),
        ("`grid`", options(|options| options.scene.grid = true), &[Wayfold, Polyanya, Detour]),
        ("`treat_as: MeshRole::Scene`", as_scene, &[Wayfold, Polyanya, Detour]),
    ];
    for (name, options, formats) in refused {
        for (_, bytes) in samples().into_iter().filter(|(format, _)| formats.contains(format)) {
            let message = refusal_with(bytes, &options);
            assert_says(&message, name);
            assert_says(&message, "does not apply");
        }
    }
}

#[test]
fn an_option_that_repeats_what_a_built_map_records_is_accepted() {
    let same = options(|options| (options.up, options.agent_height) = (Some(Up::Y), Some(2.0)));
    assert_eq!(islands(&load_with(load(APART).to_bytes(), &same).map), 2);
}

#[test]
fn keeping_an_island_of_an_indexed_map_says_that_the_index_went() {
    let largest = options(|options| options.keep_island = Some(IslandChoice::Largest));
    assert_eq!(ground(&load_with(APART, &largest).map), 8.0);
    let indexed = load(APART).with_index(&IndexOptions::default()).unwrap();
    let loaded = load_with(indexed.to_bytes(), &largest);
    assert_eq!((ground(&loaded.map), loaded.map.index()), (8.0, None));
    assert_says(&loaded.notes[0], "dropped the map's index");
}

#[test]
fn only_the_options_in_a_message_are_respelt() {
    // The wall makes it a scene, and the note that says so is quoted in the error.
    let level = "o --as `up`\nv 0 0 0\nv 0 0 9\nv 9 0 0\nv 0 9 0\nf 1 2 3\nf 1 2 4\n";
    let welded = options(|options| options.weld = Some(0.1));
    let error = wayfold_formats::read("--weld `weld`", level.as_bytes(), &welded).unwrap_err();
    assert_eq!(
        error.message().spell(|option| option.key().to_uppercase()),
        "--weld `weld`: WELD does not apply: a scene is baked, not repaired; CLIMB sets the highest \
         step. The file was taken as a scene to bake, since walls make up 1 of its 2 triangles and \
         50.0% of its surface, as in \"--as `up`\"; AS takes the triangles as they are"
    );
    assert_says(&error, "; `treat_as: MeshRole::NavMesh` takes");
    assert_says(&error.message().spell(NamedOption::as_key), "; `as: \"navmesh\"` takes");
    assert_says(&error.message().spell(NamedOption::as_flag), "repaired; --climb sets");
    assert_says(&error.message().spell(NamedOption::as_flag), "; `--as navmesh` takes");
}
