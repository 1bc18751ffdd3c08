//! Moving AI's `.map`.

use super::*;

pub const MAP: &str = "type octile\nheight 3\nwidth 4\nmap\n..@.\nT...\n....\n";

#[test]
fn the_header_may_come_in_any_order_and_case() {
    assert_room(MAP);
    assert_room(MAP.to_uppercase().replace('\n', "\r\n\r\n"));
    assert_room(MAP.to_lowercase().replace("height 3\nwidth 4", "width\t4\nheight 3"));
    assert_room(MAP.replace('@', "O").replace('.', "G"));
}

#[test]
fn water_is_blocked_and_swamp_is_free_in_an_area_of_its_own() {
    let loaded = read(MAP.replace("T.", "WS"));
    assert_eq!(drawing(&loaded.map), ROOM);
    assert_eq!([[1, 1], [2, 1]].map(|cell| loaded.map.grid().unwrap().area(cell)), [1, 0]);
    assert_noted(&loaded, "water (W) is blocked");
    assert_noted(&loaded, "swamp (S) is free");
}

#[test]
fn faults_name_their_line() {
    let refused = |from, to, words| assert_refused(MAP.replace(from, to), words);
    refused("T...", "T..", "map:6: row 2 has 3 cells, but the width is 4");
    refused("T...", "T.é.", "map:6: row 2, column 3 is \"é\"");
    refused("height 3", "height 2", "map:7: the height is 2, but more rows follow");
    refused("height 3", "height 60000", "cut short, after 3 of its 60000 rows");
    refused("width 4", "width 4000000000", "past the limit");
    refused("width 4", "width four", "map:3: expected the width");
    refused("width 4", "", "the header needs");
}
