//! How the time to load a grid grows with its cells, and the memory that searching all of it takes.

use std::hint::black_box;

use anyhow::{Result, ensure};
use wayfold::{Algorithm, Query, Searcher, World};

use crate::heap;
use crate::table::{Table, bytes, duration};
use crate::timing::Rounds;

const SIDES: [usize; 3] = [1024, 2048, 4096];
const BLOCKED_SHARE: f64 = 0.2;

pub struct Growth {
    /// On the largest grid, over that on the smallest.
    pub time_per_cell: f64,
    /// On the largest grid.
    pub bytes_per_cell: f64,
}

pub fn run(rounds: Rounds) -> Result<Growth> {
    eprintln!("loading: timing");
    let files = SIDES.map(map_file);
    let load = |size: usize| wayfold_formats::read("specks.map", &files[size], &Default::default());
    let times = rounds.time(SIDES.len(), 1, |size, _| drop(black_box(load(size))));

    let mut table =
        Table::new(&["Side", "Load", "Load a cell", "Map a cell", "Peak a cell, with a searcher"]);
    let mut per_cell = Vec::new();
    for (size, side) in SIDES.into_iter().enumerate() {
        let cells = (side * side) as f64;
        let kept = heap::measure(|| load(size)).1.kept as f64;
        let (searched, heap) = heap::measure(|| search_all(World::new(load(size)?.map), side));
        searched?;
        let (time, peak) = (times[size].mean / cells, heap.peak as f64 / cells);
        table.row([
            side.to_string(),
            duration(times[size].mean),
            duration(time),
            bytes(kept / cells),
            bytes(peak),
        ]);
        per_cell.push((time, peak));
    }
    println!("### Loading\n\n{table}");
    Ok(Growth { time_per_cell: per_cell[2].0 / per_cell[0].0, bytes_per_cell: per_cell[2].1 })
}

/// Crosses the grid from corner to corner with one searcher. Dijkstra's search visits every cell.
fn search_all(world: World, side: usize) -> Result<()> {
    let mut searcher = Searcher::new();
    let mut query = Query::new([0.5, 0.0, 0.5], [side as f64 - 0.5, 0.0, side as f64 - 0.5]);
    for algorithm in [Algorithm::Dijkstra, Algorithm::AStar, Algorithm::Auto] {
        query.algorithm = algorithm;
        ensure!(
            searcher.find_path(&world, &query)?.reason().is_none(),
            "the corners are not joined"
        );
    }
    Ok(())
}

/// A Moving AI map of scattered blocked cells, with its two corners kept clear.
fn map_file(side: usize) -> Vec<u8> {
    let mut random = fastrand::Rng::with_seed(1);
    let mut file = format!("type octile\nheight {side}\nwidth {side}\nmap\n").into_bytes();
    for row in 0..side {
        let is_corner = |column: usize| (row + column).min(2 * side - row - column) < 16;
        file.extend((0..side).map(|column| {
            if !is_corner(column) && random.f64() < BLOCKED_SHARE { b'@' } else { b'.' }
        }));
        file.push(b'\n');
    }
    file
}
