//! Grids. Most fixtures hold the same small room, and are compared as drawings.

mod ground;
mod image;
mod moving_ai;
mod options;
mod ros;
mod rows;
mod save;
mod scenario;

use wayfold::Map;
use wayfold_formats::{Format, LoadOptions, Loaded};

use crate::support::*;

/// Rows from the first, with `#` for a blocked cell. No flip or turn leaves it the same.
const ROOM: &str = "..#./#.../....";

const CSV: &str = "0,0,1,0\n1,0,0,0\n0,0,0,0\n";

pub fn samples() -> Vec<(Format, Vec<u8>)> {
    vec![
        (Format::CsvGrid, CSV.into()),
        (Format::JsonGrid, rows::BARE.into()),
        (Format::JsonGrid, rows::PLACED.into()),
        (Format::GroundAndBoxes, ground::SCENE.into()),
        (Format::MovingAi, moving_ai::MAP.into()),
        (Format::Png, image::png(png::ColorType::Rgb, 8, &[0; 3], &[255; 3], |_| {})),
        (Format::Pgm, image::pgm(0, 254)),
    ]
}

#[track_caller]
fn read(content: impl AsRef<[u8]>) -> Loaded {
    load_with(content, &LoadOptions::default())
}

fn drawing(map: &Map) -> String {
    let grid = map.grid().unwrap();
    let mark = |cell| if grid.is_free(cell) { '.' } else { '#' };
    let row = |row| String::from_iter((0..grid.columns()).map(|column| mark([column, row])));
    Vec::from_iter((0..grid.rows()).map(row)).join("/")
}

#[track_caller]
fn assert_room(content: impl AsRef<[u8]>) {
    let shown = String::from_utf8_lossy(content.as_ref());
    let loaded = wayfold_formats::read("map", content.as_ref(), &LoadOptions::default());
    assert_eq!(loaded.map(|loaded| drawing(&loaded.map)), Ok(ROOM.into()), "{shown:?}");
}

#[track_caller]
fn assert_noted(loaded: &Loaded, words: &str) {
    assert_says(&joined(&loaded.notes), words);
}

#[track_caller]
fn assert_centre(map: &Map, cell: [usize; 2], expected: [f64; 3]) {
    let centre = map.grid().unwrap().center(cell);
    (0..3).for_each(|axis| assert_near(centre[axis], expected[axis], 1e-9));
}
