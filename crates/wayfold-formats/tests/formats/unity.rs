//! Unity's text export.

use crate::support::*;

pub const EXPORT: &str = "\
x: -1.5,y: 1.192093E-07,z: 0
x: -1.5,y: 1.192093E-07,z: 2.25
x: 4,y: 1.192093E-07,z: 2.25
x: 4,y: 1.192093E-07,z: 0

indices:0,1,2,0,2,3,
areas:0,3,";

#[test]
fn vertices_and_areas_are_read_in_full() {
    let map = load(EXPORT);
    assert_eq!(corners(&map), [[-1.5, 1.192093e-7, 0.0], [4.0, 1.192093e-7, 2.25]]);
    assert_eq!(areas(&map), [0, 3]);
}

#[test]
fn every_locale_reads_alike() {
    let locales =
        [(",", "-"), (",", "\u{2212}"), ("\u{66b}", "\u{61c}-"), (".", "\u{200e}-"), ("/", "-")];
    for (mark, minus) in locales {
        assert_same(EXPORT.replace('.', mark).replace('-', minus), EXPORT);
    }
}

#[test]
fn the_way_that_it_was_saved_does_not_matter() {
    let variants = [
        format!("\u{feff}{}\r\n", EXPORT.replace('\n', "\r\n")),
        EXPORT.replace('\n', "\r"),
        EXPORT.to_uppercase(),
        EXPORT.replace(',', "; "),
        EXPORT.replace(',', "\t"),
        EXPORT.replace("0,2,3,", "\n0,2,3"),
        format!("Level 3: ground\n\n{}\n\u{1a}", EXPORT.replace('\n', " \n\n")),
    ];
    for variant in variants {
        assert_same(variant, EXPORT);
    }
    assert_same(utf16(&format!("\u{feff}{EXPORT}"), u16::to_le_bytes), EXPORT);
    assert_same(utf16(&format!("\u{feff}{EXPORT}"), u16::to_be_bytes), EXPORT);
}

#[test]
fn a_file_cut_short_names_what_is_missing() {
    let before = |text| &EXPORT[..EXPORT.rfind(text).unwrap()];
    assert_refused(
        before("indices"),
        "map:4: the file is cut short: it ends here, before the `indices:`",
    );
    assert_refused(
        before("0,2,3"),
        "map:6: the file is cut short: it ends here, before the `areas:`",
    );
    assert_refused(before("3,"), "map:7: `areas:` lists 1 area for 2 triangles");
    for length in 0..EXPORT.len() - 1 {
        assert_refused(&EXPORT[..length], "map");
    }
}

#[test]
fn faults_name_their_line() {
    let broken = |from, to| EXPORT.replacen(from, to, 1);
    assert_refused(broken("2,3,", "2,9,"), "map:6: triangle 1 uses vertex 9, but the file has 4");
    assert_refused(broken("2,3,", "2,"), "map:6: 5 indices do not make whole triangles");
    assert_refused(broken("2.25", "NaN"), "map:2: the coordinate \"NaN\" is not a finite number");
    assert_refused(broken("2.25", "2e30"), "map:2: the coordinate \"2e30\" is past the limit");
    assert_refused(broken("2.25", "1,250"), "map:2: the coordinate \"1,250\" has ',' where line 1");
    assert_refused(broken("0,3,", "0,300,"), "map:7: expected an area from 0 to 255");
    assert_refused(broken("x: ", ""), "map:1: expected a vertex");
}
