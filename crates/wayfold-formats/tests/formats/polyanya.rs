//! Polyanya's `.mesh`.

use crate::support::*;

/// Two unit squares side by side.
pub const VERSION_2: &str = "\
mesh
2
6 2
0 0  2 0 -1
1 0  3 0 1 -1
2 0  2 1 -1
2 1  2 1 -1
1 1  3 1 0 -1
0 1  2 0 -1
4  0 1 4 5  -1 -1 1 -1
4  1 2 3 4  0 -1 -1 -1
";

/// The same, after an obstacle to their left.
pub const VERSION_3: &str = "\
mesh
3
7 3
0 0\n1 0\n2 0\n2 1\n1 1\n0 1\n-1 0
0 3  7 1 6  0 0 -2
1 4  1 2 5 6  -1 0 3 0
1 4  2 3 4 5  2 0 0 0
";

#[test]
fn both_versions_lie_in_the_plane_of_x_and_z() {
    for text in [VERSION_2, VERSION_3] {
        let map = load(text);
        assert_eq!(corners(&map), [[0.0; 3], [2.0, 0.0, 1.0]]);
        assert_eq!(distance(&map, [0.5, 0.0, 0.5], [1.5, 0.0, 0.5]), Some(1.0));
    }
}

#[test]
fn layout_and_case_do_not_matter() {
    assert_same(VERSION_2.replace('\n', " "), VERSION_2);
    assert_same(
        format!("Two rooms\r\n{}", VERSION_3.to_uppercase().replace('\n', "\r\n")),
        VERSION_3,
    );
}

#[test]
fn a_closed_edge_is_a_wall() {
    let one_side = VERSION_3.replace("-1 0 3 0", "-1 0 -3 0");
    assert_eq!(islands(&load(&one_side)), 2);
    assert_eq!(islands(&load(one_side.replace("2 0 0 0", "-2 0 0 0"))), 2);
}

#[test]
fn an_open_edge_to_an_obstacle_is_a_wall() {
    assert_same(VERSION_3.replace("-1 0 3 0", "1 0 3 0"), VERSION_3);
}

#[test]
fn faults_use_the_numbering_of_the_file() {
    let faults = [
        ("mesh\n3", "mesh\n4", "map:2: the version is 4, but must be from 2 to 3"),
        ("2 3 4 5", "2 3 4 8", "map:13: a polygon's vertex is 8, but must be from 1 to 7"),
        ("2 0 0 0", "4 0 0 0", "map:13: a polygon's neighbour is 4"),
        (
            "2 0 0 0",
            "1 0 0 0",
            "map:12: polygon 2 has polygon 3 across the edge between vertices 2 and 5",
        ),
        ("2 0 0 0", "2 0", "map:13: the file is cut short"),
        ("7 3\n", "7 2\n", "a polygon's neighbour is 3"),
        ("2 0 0 0", "2 0 0 0\n1", "map:14: the header's 3 polygons have ended"),
    ];
    for (from, to, cause) in faults {
        assert_refused(VERSION_3.replace(from, to), cause);
    }
}

#[test]
fn counts_in_the_header_are_not_believed() {
    assert_refused("mesh 2 9000000000 1", "the number of vertices is 9000000000");
    assert_refused("mesh 2 50000000 19000000", "cut short");
}
