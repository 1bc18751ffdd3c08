//! DIMACS graphs and their coordinates.

use std::fs;

use super::*;

pub const TRIANGLE: &str =
    "c three roads\np sp 4 3\nc and a lone node\na 1 2 7\na 2 3 0\na 3 1 9\n";
const COORDINATES: &str = "c\np aux sp co 4\nv 1 0 0\nv 2 -75000000 39000000\nv 3 5 5\nv 4 6 6\n";

#[test]
fn a_header_adds_the_nodes_that_no_arc_uses() {
    assert_eq!(edges(TRIANGLE), "1>2:7 2>3:0 3>1:9");
    assert_eq!(read(TRIANGLE).map.graph().unwrap().nodes().len(), 4);
    assert_eq!(edges("p sp 2 1\na 0 1 3"), "0>1:3");
}

#[test]
fn without_a_header_the_numbers_may_have_gaps() {
    let text = "A road\na 0 9000000000 2.5\nA\t7\t0\t1\n";
    assert_eq!(edges(text), "0>9000000000:2.5 7>0:1");
    assert_eq!(read(text).map.graph().unwrap().nodes().len(), 3);
}

#[test]
fn a_header_that_claims_much_allocates_little() {
    assert_refused("p sp 9000000000 1\na 1 2 3", "map:1: 9000000000 nodes are past the limit");
    assert_refused("p sp 2 9000000000\na 1 2 3", "arcs are past the limit");
    let loaded = read("p sp 20000000 1\na 1 2 3");
    assert_eq!(loaded.map.graph().unwrap().nodes().len(), 2);
    assert_says(&loaded.notes[0], "only those with an arc were kept");
}

#[test]
fn mistakes_in_arcs_are_refused_with_their_line() {
    let mistakes = [
        ("", "map:2: the file is cut short: the header states 3 arcs, but 2 follow"),
        ("a 3 1 9\na 1 3 9", "map:2: the header states 3 arcs, but 4 follow"),
        ("a 3 5 9", "map:6: the arc uses node 5, but the header states 4 nodes"),
        ("a 0 4 9", "arcs use 0 to 4"),
        ("a 3 1 -9", "map:6: the cost \"-9\" is negative"),
        ("a 3 1", "map:6: an arc has two nodes and a cost"),
        ("e 3 1 9", "map:6: expected an arc"),
    ];
    for (line, cause) in mistakes {
        assert_refused(TRIANGLE.replace("a 3 1 9", line), cause);
    }
    assert_refused(COORDINATES, "name its .gr file instead");
}

#[test]
fn coordinates_come_from_the_named_file_or_the_one_beside() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name| folder.path().join(name);
    fs::write(path("town.gr"), TRIANGLE).unwrap();
    fs::write(path("town.co"), COORDINATES).unwrap();
    fs::write(path("short.co"), COORDINATES.replace("v 4 6 6", "")).unwrap();

    let beside = wayfold_formats::open(path("town.gr"), &LoadOptions::default()).unwrap();
    assert_eq!(position(&beside.map, "2"), Some([-75e6, 0.0, 39e6]));
    assert_says(&beside.notes[0], "town.co");

    let named = options(|options| options.coordinates = Some(path("short.co")));
    let refusal = wayfold_formats::open(path("town.gr"), &named).unwrap_err().to_string();
    assert_says(&refusal, "short.co: node 4 has no position");
    assert_says(&refusal_with(TRIANGLE, &named), "not read from a file");
}
