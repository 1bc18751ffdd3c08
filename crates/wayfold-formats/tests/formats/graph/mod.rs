//! The graph formats, and short ways to show what was read from them.

mod damage;
mod dimacs;
mod edge_table;
mod encodings;
mod lif;
mod lists;
mod nav2;
mod opentcs;
mod options;
mod save;

use wayfold::{Map, Point};
use wayfold_formats::{Format, LoadOptions, Loaded};

use crate::support::*;

/// A small valid file of each graph format.
fn samples() -> Vec<(Format, Vec<u8>)> {
    vec![
        (Format::JsonGraph, lists::WAYPOINTS.into()),
        (Format::RoadList, lists::ROADS.into()),
        (Format::EdgeTable, edge_table::AISLES.into()),
        (Format::Dimacs, dimacs::TRIANGLE.into()),
        (Format::OpenTcs, opentcs::PLANT.into()),
        (Format::Nav2, nav2::ROUTES.into()),
        (Format::Lif, lif::ONE_TYPE.into()),
    ]
}

#[track_caller]
fn read(content: impl AsRef<[u8]>) -> Loaded {
    load_with(content, &LoadOptions::default())
}

/// Every edge as `from>to:cost`, sorted.
fn edges_of(map: &Map) -> String {
    let graph = map.graph().unwrap();
    let id = |index| graph.node(index).unwrap().id().to_owned();
    let shown =
        graph.edges().map(|edge| format!("{}>{}:{}", id(edge.from), id(edge.to), edge.cost));
    let mut shown = Vec::from_iter(shown);
    shown.sort();
    shown.join(" ")
}

#[track_caller]
fn edges(content: impl AsRef<[u8]>) -> String {
    edges_of(&read(content).map)
}

#[track_caller]
fn notes(content: impl AsRef<[u8]>) -> String {
    joined(&read(content).notes)
}

#[track_caller]
fn position(map: &Map, id: &str) -> Option<Point> {
    map.graph().unwrap().find(id).unwrap().position()
}

#[track_caller]
fn bends(map: &Map, edge: usize) -> Vec<Point> {
    map.graph().unwrap().bends(edge)
}

#[track_caller]
fn cost(map: &Map, edge: usize) -> f64 {
    map.graph().unwrap().edges().nth(edge).unwrap().cost
}

#[test]
fn the_content_decides_whatever_the_extension() {
    for (format, bytes) in samples() {
        for name in ["map", "map.obj", "map.csv", "map.gr"] {
            let loaded = wayfold_formats::read(name, &bytes, &LoadOptions::default());
            assert_eq!(loaded.unwrap().format, format);
        }
    }
}

#[test]
fn encodings_line_ends_and_blank_lines_change_nothing() {
    for (format, bytes) in samples() {
        let text = String::from_utf8(bytes).unwrap();
        let variants = [
            format!("\u{feff}{}", text.replace('\n', "\r\n")).into_bytes(),
            format!("\n\n{}\n\n", text.replace('\n', "\r")).into_bytes(),
            utf16(&format!("\u{feff}{text}"), u16::to_le_bytes),
        ];
        for variant in variants {
            assert!(read(variant).map.to_bytes() == read(&text).map.to_bytes(), "{format}");
        }
    }
}
