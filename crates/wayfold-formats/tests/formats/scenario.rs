//! Moving AI's `.scen`.

use wayfold::Query;
use wayfold_formats::is_scenario;
use wayfold_formats::read_scenario;

use crate::support::*;

pub const SCENARIO: &str =
    "version 1\n0\ta.map\t9\t9\t0.5\t-1\t2\t3\t4.27\n\n1\ta.map\t9\t9\t1\t1\t0\t0\t-1\n";

fn read(text: &str) -> Result<Vec<Query>, String> {
    read_scenario("a.scen", text.as_bytes(), &load(crate::obj::SQUARE), &Default::default())
        .map_err(|error| error.to_string())
}

#[test]
fn each_row_is_a_query_however_it_is_separated() {
    let queries =
        vec![Query::new([0.5, 0.0, -1.0], [2.0, 0.0, 3.0]), Query::new([1.0, 0.0, 1.0], [0.0; 3])];
    let variants = [
        SCENARIO.to_owned(),
        SCENARIO.replace('\t', " ").replace("version 1", "Version 1.0"),
        SCENARIO.replace('\t', ","),
        SCENARIO.replace('\t', ";").replace('.', ","),
        SCENARIO.replace("a.map", "my maps/a.map"),
        format!("\u{feff}Arena\r\n{}", SCENARIO.replace('\n', "\r\n")),
    ];
    for variant in variants {
        assert!(is_scenario(&variant), "{variant:?}");
        assert_eq!(read(&variant).as_ref(), Ok(&queries), "{variant:?}");
    }
}

#[test]
fn json_lines_are_not_a_scenario() {
    assert!(!is_scenario("{\"from\": [0,0,0]}\nversion 1\n"));
    assert!(!is_scenario("version https://git-lfs.github.com/spec/v1\n"));
}

#[test]
fn faults_name_their_line() {
    let refusal = |from, to| read(&SCENARIO.replace(from, to)).unwrap_err();
    assert_says(&refusal("\t4.27", ""), "a.scen:2: expected bucket, map");
    assert_says(&refusal("4.27", "4.27\t8"), "a.scen:2: expected bucket, map");
    assert_says(&refusal("0.5", "half"), "a.scen:2: the coordinate \"half\" is not a number");
    assert_says(&refusal("version 1", ""), "starts with the line `version 1`");
}
