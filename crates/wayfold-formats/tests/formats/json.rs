//! JSON with vertices and indices.

use crate::support::*;

pub const FLAT: &str = r#"{"vertices": [0,0,0, 0,0,2, 3,0,2, 3,0,0],
"indices": [0,1,2, 0,2,3], "areas": [0, 4]}"#;

#[test]
fn flat_lists_triples_and_objects_read_alike() {
    assert_eq!((ground(&load(FLAT)), areas(&load(FLAT))), (6.0, vec![0, 4]));
    let triples = r#"{"areas": [0,4], "triangles": [[0,1,2], [0.0,2.0,3.0]],
        "Vertices": [[0,0,0], [0,0,2], [3,0,2], [3,0,0]]}"#;
    let objects = r#"{"mapID": 1, "blockTriangles": [7], "pathTriangles": [0,1,2,0,2,3],
        "pathVertices": [{"x":0,"y":0,"z":0}, {"z":2,"y":0,"x":0},
        {"X":3,"Y":0,"Z":2}, {"x":3,"y":0,"z":0,"normalized":{"x":1}}], "areas": [0,4]}"#;
    assert_same(triples, FLAT);
    assert_same(objects, FLAT);
    assert_same(utf16(&format!("\u{feff}{FLAT}"), u16::to_le_bytes), FLAT);
}

#[test]
fn comments_trailing_commas_and_quoted_numbers_are_accepted() {
    let loose = r#"```json
        // exported from "Level 1
        {"url": "a\"//b,]", "vertices": [["0",0,0], {"x":0,"y":0,"z":"2"}, [3,0,2], [3,0,0],],
        "indices": [0,1,2, /* [9], */ 0,2,"3", // last
        ], "areas": [0,4],}
        ```"#;
    assert_same(loose, FLAT);
}

#[test]
fn coordinates_keep_every_digit() {
    let map = load(FLAT.replace("3,0,", "3.0000000000000013,0,"));
    assert_eq!(map.bounds().max[0], 3.0000000000000013);
}

#[test]
fn faults_name_the_list_or_the_line() {
    let faults = [
        ("0,2,3]", "0,2]", "\"indices\" has 5 numbers, not a multiple of 3"),
        ("0,2,3]", "0,2,-1]", "\"indices\" holds -1.0, which is not a vertex number"),
        ("0,2,3]", "0,2,2.5]", "\"indices\" holds 2.5"),
        ("0,2,3]", "0,2,9]", "uses vertex 9"),
        ("0,2,3]", "[0,2,3]]", "mixes single numbers and triples"),
        ("0,2,3]", "0,2,,3]", "map:2: invalid JSON at column 24"),
        ("[0,0,0,", "[\"NaN\",0,0,", "map:1: at column 19: \"NaN\" is not a finite number"),
        ("[0, 4]", "[0]", "1 area"),
        ("[0, 4]", "[0, 256]", "not an area from 0 to 255"),
        ("[0, 4]}", "[0,", "map:2: the file is cut short"),
        ("[0,0,0,", "[[0,0],", "an inner list must have three numbers"),
        ("[0,0,0,", "[{\"x\":0,\"z\":0},", "a point needs all of x, y and z"),
        ("indices", "faces", "no \"indices\" or \"pathTriangles\" list"),
        ("areas", "triangles", "\"triangles\" repeats \"indices\""),
    ];
    for (from, to, cause) in faults {
        assert_refused(FLAT.replace(from, to), cause);
    }
}
