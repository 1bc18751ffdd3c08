//! A file lists as its choices just those options that it takes.

use std::fs;
use std::path::Path;

use wayfold::Up;
use wayfold_formats::{Format, LoadOptions, MeshRole};

use crate::detect::samples;
use crate::support::*;

type Change = fn(&mut LoadOptions);

/// Each with a value that is not the default.
const OPTIONS: [(&str, Change); 12] = [
    ("as", |it| it.treat_as = Some(MeshRole::Scene)),
    ("up", |it| it.up = Some(if it.up == Some(Up::Y) { Up::Z } else { Up::Y })),
    ("mirror_x", |it| it.mirror_x = true),
    ("scale", |it| it.scale = Some(2.0)),
    ("weld", |it| it.weld = Some(0.01)),
    ("seam_height", |it| it.seam_height = Some(0.1)),
    ("cell_size", |it| it.cell_size = Some(0.7)),
    ("agent_radius", |it| it.agent_radius = Some(0.11)),
    ("agent_height", |it| it.agent_height = Some(1.1)),
    ("encoding", |it| it.encoding = Some("utf-8".into())),
    ("vehicle_type", |it| it.vehicle_type = Some("tug".into())),
    ("exact_heights", |it| it.exact_heights = true),
];

/// The seeds of the fuzzer have a file of each format of graph.
fn graphs() -> Vec<(Format, Vec<u8>)> {
    let seeds = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../fuzz/seeds");
    let names = [
        (Format::JsonGraph, "json-graph/plant"),
        (Format::RoadList, "road-list/1"),
        (Format::EdgeTable, "edge-table/1"),
        (Format::Dimacs, "dimacs/1"),
        (Format::OpenTcs, "opentcs/1"),
        (Format::Nav2, "nav2/1"),
        (Format::Lif, "lif/2"),
    ];
    names.map(|(format, name)| (format, fs::read(seeds.join(name)).unwrap())).to_vec()
}

#[test]
fn an_option_is_listed_unless_it_is_refused() {
    for (format, bytes) in [samples(), graphs()].concat() {
        let loaded = load_with(&bytes, &plain_options(format));
        // It accepts an option that only repeats what it records, but none can change it.
        if format == Format::Wayfold {
            assert!(loaded.choices().is_empty());
            continue;
        }
        for (key, change) in &OPTIONS {
            let mut options = plain_options(format);
            options.up = Some(loaded.map.up());
            change(&mut options);
            let outcome = wayfold_formats::read("map", &bytes, &options);
            let is_refused = outcome.is_err_and(|it| it.to_string().contains("does not apply"));
            assert_eq!(loaded.choices().contains(key), !is_refused, "{key} of {format}");
        }
    }
}

#[test]
fn a_scene_lists_the_options_of_its_bake() {
    let floor = "v 0 0 0\nv 0 0 9\nv 9 0 9\nv 9 0 0\nf 1 2 3 4";
    let choices = |grid| {
        let baking = options(|it| (it.scene.climb, it.scene.grid) = (Some(0.2), grid));
        load_with(floor, &baking).choices().join(" ")
    };
    let both = "as up mirror_x scale encoding radius height climb slope cell hollow_solids grid";
    assert_eq!(choices(false), format!("{both} drop jump editable"));
    assert_eq!(choices(true), format!("{both} floor"));
}
