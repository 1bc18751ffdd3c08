//! Grids through the public API.

#[path = "../common/mod.rs"]
mod common;
mod exactness;
mod index;
mod plain;
mod queries;

use wayfold::{Cells, Map, Point, Query, Route, Searcher, World};

/// `#` is blocked, a digit is that area, and anything else is free.
fn cells(rows: &[&str]) -> Cells {
    let letters = || rows.iter().flat_map(|row| row.chars());
    let mut cells = Cells::new(rows[0].len(), letters().map(|letter| letter == '#').collect());
    cells.areas = letters().map(|letter| letter.to_digit(10).unwrap_or(0) as u8).collect();
    cells
}

fn drawn(rows: &[&str]) -> Map {
    Map::from_cells(&cells(rows)).unwrap()
}

fn centre([column, row]: [usize; 2]) -> Point {
    [column as f64 + 0.5, 0.0, row as f64 + 0.5]
}

fn route(map: &Map, query: &Query) -> Route {
    Searcher::new().find_path(&World::new(map.clone()), query).unwrap()
}
