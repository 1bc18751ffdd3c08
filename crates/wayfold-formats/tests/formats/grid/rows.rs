//! Rows of 0 and 1, as delimited text and as JSON.

use super::*;

pub const BARE: &str = "[[0,0,1,0],[1,0,0,0],[0,0,0,0]]";
pub const PLACED: &str = r#"{"cells": [[0, 1], [0, 0]], "areas": [[0, 0], [7, 0]],
    "cell_size": 0.5, "origin": [10, 2, -4]}"#;

#[test]
fn a_cell_has_its_centre_half_a_unit_past_its_column_and_row() {
    for content in [CSV, BARE] {
        let loaded = read(content);
        assert_centre(&loaded.map, [3, 1], [3.5, 0.0, 1.5]);
        assert_eq!(loaded.notes, []);
    }
}

#[test]
fn a_table_reads_the_same_however_it_was_saved() {
    for separator in [",", ";", "\t", "|", " ", ", ", ""] {
        let table = CSV.replace(',', separator);
        assert_room(&table);
        assert_room(format!("\u{feff}Hall 1, east\r\n\r\n{}", table.replace('\n', "\r\n\r\n")));
        assert_room(utf16(&format!("\u{feff}{table}"), u16::to_le_bytes));
    }
    assert_room(CSV.replace('\n', ",,\n,,,,,\n"));
    assert_room(CSV.replace('0', "0.0").replace('1', "1.000000e+00"));
    assert_room(CSV.replace(',', ";").replace('0', "0,0").replace('1', "1,0"));
    assert_room(CSV.replace('0', "FALSE").replace('1', "True"));
    assert_room(CSV.replace('0', "\"0\""));
    assert_room(format!("sep=,\nA,B,C,D\n{CSV}# the end\n"));
    assert_room(format!("```csv\n{CSV}```"));
    assert_room(",,0,0,1,0\n,,1,0,0,0\n,,0,0,0,0");
}

#[test]
fn the_numbering_of_a_data_frame_is_not_taken_for_cells() {
    assert_room(format!("0,1,2,3\n{CSV}"));
    let numbered = ",0,1,2,3\n0,0,0,1,0\n1,1,0,0,0\n2,0,0,0,0\n";
    assert_room(numbered);
    assert_noted(&read(numbered), "skipped 1 row of titles");
}

#[test]
fn a_faulty_table_is_refused_at_its_place() {
    assert_refused("Plan\n0,0,0\n\n0,0\n0,0,0", "map:4: row 2 has 2 cells, but row 1 has 3");
    assert_refused("0010\n10\n", "map:2: row 2 has 2 cells, but row 1 has 4");
    assert_refused(
        CSV.replace("1,0,0,0", "1,0,2,0"),
        "map:2: row 2, column 3 is \"2\", but a cell",
    );
    assert_refused(CSV.replace("1,0,0,0", "1,,0,0"), "map:2: row 2, column 2 is empty");
    assert_refused(CSV.replacen('0', "O", 1), "map:1: row 1, column 1 is \"O\"");
    assert_refused(CSV.replace("\n1", "\n#N/A"), "map:2: row 2, column 1 is \"#N/A\"");
    assert_refused("x010\n1000\n", "map:1: row 1, column 1 is \"x\"");
}

#[test]
fn json_rows_may_be_spelt_in_several_ways() {
    assert_room(BARE.replace('0', "false").replace('1', "true"));
    assert_room(BARE.replace('1', "1.0"));
    assert_room(BARE.replace('0', "\"0\""));
    assert_room(r#"["0010", "1000", "0000"]"#);
    assert_room(format!("// the hall\n{}", BARE.replace(']', ",]").replace("],,", "],")));
    assert_room(format!(r#"{{"Cells": {BARE}, "areas": null}}"#));
}

#[test]
fn json_places_its_cells_and_gives_them_areas() {
    let map = read(PLACED).map;
    assert_eq!(drawing(&map), ".#/..");
    assert_centre(&map, [0, 1], [10.25, 2.0, -3.25]);
    assert_eq!([[0, 1], [1, 1]].map(|cell| map.grid().unwrap().area(cell)), [7, 0]);
    assert_noted(&read(PLACED.replace("origin", "orign")), "not read: \"orign\"");
}

#[test]
fn faulty_json_is_refused_at_its_place() {
    assert_refused("[[0,0,0],[0,0],[0,0,0]]", "row 2 has 2 cells, but row 1 has 3");
    assert_refused("[[0,0],[0,0.5]]", "row 2, column 2 is 0.5, but a cell is 0 (free) or 1");
    assert_refused("[[0,null]]", "row 1, column 2 is null");
    assert_refused("[[]]", "has no cells");
    assert_refused("[[0]] [[1]]", "invalid JSON");
    assert_refused(r#"{"cells": []}"#, "\"cells\" has no rows");
    assert_refused(r#"{"cells": [0, 1]}"#, "expected a row");
    assert_refused(PLACED.replace('7', "256"), "row 2, column 1 is 256, but an area is");
    assert_refused(PLACED.replace(", [7, 0]", ""), "\"areas\" is 2 by 1, but \"cells\" is 2 by 2");
    assert_refused(PLACED.replace("areas", "Cells").replace('7', "0"), "\"Cells\" is repeated");
    assert_refused(PLACED.replace("0.5", "0"), "the cell size is 0");
}
