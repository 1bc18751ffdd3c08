//! Wavefront OBJ, and the guess between navmesh and scene.

use wayfold::Up;
use wayfold_formats::LoadOptions;

use crate::support::*;

pub const SQUARE: &str = "v 0 0 0\nv 0 0 2.5\nv 2.5 0 2.5\nv 2.5 0 0\nf 1 2 3\nf 1 3 4\n";

#[test]
fn every_way_to_write_a_square_reads_alike() {
    let faces = |faces| SQUARE.replace("f 1 2 3\nf 1 3 4\n", faces);
    let variants = [
        faces("f 1/1/1 2/2/2 3/3/3\nf 1//9 3//9 4/9"),
        faces("f -4 -3 -2 -1"),
        faces("f 1 2 \\\r\n 3 \\\n4 # the floor"),
        format!("f 1 2 3 4\n{}", faces("")),
        SQUARE.replace('.', ","),
        SQUARE.replace(' ', "\t ").to_uppercase(),
        SQUARE.replace("v 0 0 0", "v 0 0 0 0.5 0.25 1"),
        SQUARE.replace("v 0 0 0", "v 0, 0, 0, 1.0"),
        format!("Ground floor\n2024-01-05\nmtllib none.mtl\ng art\\\n{SQUARE}l 1 2\ns off\n"),
    ];
    for variant in variants {
        assert_same(variant, SQUARE);
    }
}

#[test]
fn coordinates_keep_every_digit() {
    let map = load("v 6378137.123456789 0.1 0\nv 6378140 0.1 0\nv 6378140 0.1 3\nf 1 2 3");
    assert_eq!(map.bounds().min, [6378137.123456789, 0.1, 0.0]);
}

#[test]
fn a_concave_face_covers_its_outline_from_any_first_corner() {
    let outline = [(0, 0), (0, 6), (2, 6), (2, 2), (4, 2), (4, 6), (6, 6), (6, 0), (3, 0)];
    let vertices: String = outline.iter().map(|(x, z)| format!("v {x} 1 {z}\n")).collect();
    for (first, step) in (0..9).flat_map(|first| [(first, 1), (first, 8)]) {
        let face: String = (0..9).map(|n| format!(" {}", (first + n * step) % 9 + 1)).collect();
        let map = load(format!("{vertices}f{face}"));
        assert_eq!((ground(&map), map.navmesh().unwrap().repairs().flipped_triangles), (28.0, 0));
        let round_the_bay = distance(&map, [2.0, 1.0, 5.0], [4.0, 1.0, 5.0]).unwrap();
        assert_near(round_the_bay, 8.0, 1e-9);
    }
}

#[test]
fn a_material_can_name_an_area() {
    let text =
        SQUARE.replace("f 1 2", "usemtl grass\nf 1 2").replace("f 1 3", "usemtl Area_7.001\nf 1 3");
    assert_eq!(areas(&load(text)), [0, 7]);
}

#[test]
fn faults_name_their_line() {
    let faults = [
        ("f 1 2 999", "face uses vertex 999, but the file has 4"),
        ("f 1 2 -5", "face uses vertex -5, but only 4 come before it"),
        ("f 0 1 2", "face uses vertex 0, but OBJ numbers vertices from 1"),
        ("f 1 2", "face has 2 corners"),
        ("f 1 2 x", "expected a vertex number, but found \"x\""),
        ("v 1 2", "a vertex needs three coordinates"),
        ("v 1 234.5 0 7", "a vertex needs three coordinates"),
        ("v 1 inf 2", "the coordinate \"inf\" is not a finite number"),
        ("v1 2 3", "expected a statement"),
        ("1 2 3", "expected a statement"),
    ];
    for (line, cause) in faults {
        assert_refused(format!("{SQUARE}{line}\n"), &format!("map:7: {cause}"));
    }
    assert_refused("v 0 0 0\n", "no triangles");
}

#[test]
fn unknown_statements_are_noted() {
    let loaded = load_with(format!("{SQUARE}surf 0 1 0 1 1 2 3 4\nend\n"), &as_navmesh());
    assert_says(&loaded.notes[0], "skipped 2 lines of unknown meaning");
}

#[test]
fn a_model_without_walls_is_taken_as_a_navmesh_with_a_note() {
    assert_says(
        &load_with(SQUARE, &LoadOptions::default()).notes[0],
        "taken as a finished navmesh",
    );
    assert!(load_with(SQUARE, &as_navmesh()).notes.is_empty());
}

#[test]
fn a_model_with_walls_is_a_scene_unless_the_user_says_otherwise() {
    let level = format!("{SQUARE}o Fence\nv 0 2.5 0\nv 0 2.5 2.5\nf 1 2 6 5\n");
    let loaded = load_with(&level, &LoadOptions::default());
    assert_says(&loaded.notes[0], "2 of its 4 triangles and 50.0% of its surface, as in \"Fence\"");
    assert_says(&loaded.notes[1], "baked for radius 0.3 m, height 1.8 m");
    assert!(ground(&loaded.map) < 4.0);
    let welded = options(|options| options.weld = Some(0.1));
    let refusal = refusal_with(level.replace("v 2.5 ", "v 9000 "), &welded);
    assert_says(&refusal, "`weld` does not apply");
    assert_says(&refusal, "2 of its 4 triangles and 0.0%");
    assert_eq!(ground(&load(&level)), 6.25);
}

#[test]
fn a_navmesh_on_its_side_is_told_which_way_is_up() {
    let plan = "v 0 0 1\nv 4 0 1\nv 0 3 1\nf 1 2 3";
    assert_refused(plan, "try `up: Up::Z`");
    assert_eq!(ground(&load_with(plan, &options(|options| options.up = Some(Up::Z))).map), 6.0);
}

#[test]
fn a_file_that_ends_within_a_face_is_pointed_out() {
    let with = |face| SQUARE.replace("f 1 2 3\nf 1 3 4\n", face);
    assert_refused(with("f 1/1/1 2/2/1 3/3/"), ":5: the file is cut short");
    assert_refused(with("f 1//1 2//1 3"), ":5: the file is cut short");
    let notes = |face| joined(&load_with(with(face), &as_navmesh()).notes);
    assert_says(&notes("f 1 2 3"), "may be cut short");
    assert_eq!(notes("f 1 2 3 4"), "");
}

#[test]
fn a_copy_of_a_material_has_its_area() {
    for name in ["area_3.001", "area_3 (Instance)"] {
        assert_eq!(areas(&load(format!("usemtl {name}\n{SQUARE}"))), [3]);
    }
}

#[test]
fn a_material_that_names_an_impossible_area_is_pointed_out() {
    let notes = |name| joined(&load_with(format!("usemtl {name}\n{SQUARE}"), &as_navmesh()).notes);
    assert_says(&notes("area_300"), "\"area_300\" gives no area, since areas go from 0 to 255");
    assert_eq!(notes("area_255") + &notes("area_rug"), "");
}
