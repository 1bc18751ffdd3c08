//! `wayfold compare`.

use serde_json::Value;

use crate::support::{Folder, assert_has};

const ACROSS: &str = "compare rooms.map --from 0.5,0,0.5 --to 6.5,0,0.5";

fn rows(arguments: &str) -> Vec<Value> {
    Folder::new().run(&format!("{arguments} --json")).exits(0).json().as_array().unwrap().clone()
}

fn names(rows: &[Value]) -> Vec<&str> {
    let mut names: Vec<_> = rows.iter().map(|row| row["algorithm"].as_str().unwrap()).collect();
    names.sort_unstable();
    names
}

#[test]
fn each_kind_of_map_gets_its_own_algorithms() {
    assert_eq!(names(&rows("compare")), ["auto", "funnel", "polyanya"]);
    let on_graph = rows("compare plant.csv --from gate --to pit");
    assert_eq!(names(&on_graph), ["astar", "auto", "bfs", "dfs", "dijkstra"]);
}

#[test]
fn exact_searches_have_no_excess_and_any_angle_is_shorter() {
    let rows = rows(ACROSS);
    let named = |name: &str| rows.iter().find(|row| row["algorithm"] == name).unwrap();
    for exact in ["auto", "astar", "dijkstra", "jps"] {
        assert_eq!(named(exact)["excess"], 0.0);
    }
    assert!(named("jps")["expanded"].as_u64() < named("dijkstra")["expanded"].as_u64());
    let last = rows.last().unwrap();
    assert!(last["any_angle"] == true && last["excess"].as_f64().unwrap() < 0.0);
}

#[test]
fn the_table_and_the_picture_name_the_same_searches() {
    let folder = Folder::new();
    let run = folder.run(&format!("{ACROSS} --picture all.svg")).exits(0);
    let svg = String::from_utf8(folder.read("all.svg")).unwrap();
    for name in ["dijkstra", "dfs", "any-angle"] {
        assert_has(&run.stdout, &format!("\n  {name} "));
        assert_has(&svg, &format!(">{name}</text>"));
    }
}

#[test]
fn no_route_is_explained_once_and_an_option_that_nothing_honours_is_refused() {
    let folder = Folder::new();
    let text = folder.run("compare --to 21.5,3,5").exits(0).stdout;
    assert_eq!((text.matches("no route").count(), text.matches("no way leads").count()), (3, 1));
    folder.refuses("compare --no-diagonal", "diagonal");
}
