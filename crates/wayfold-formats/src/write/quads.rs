//! A grid's free cells as few rectangles, for the model writers.

use std::collections::BTreeMap;

use wayfold::{Grid, Point, Up};

/// Free cells of one island, area and height.
pub(super) struct Quad {
    pub(super) island: u32,
    pub(super) area: u8,
    /// Anticlockwise in the plan axes.
    pub(super) corners: [Point; 4],
}

/// Neighbours in a row that are alike.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Run {
    start: usize,
    end: usize,
    island: u32,
    area: u8,
    height_bits: u64,
}

/// Each run of cells, joined with those that repeat it in the following rows.
pub(super) fn quads(grid: &Grid, up: Up) -> Vec<Quad> {
    let mut quads = Vec::new();
    let mut first_rows = BTreeMap::new();
    // The row past the last has no free cell, and so ends every run.
    for row in 0..=grid.rows() {
        let runs = runs(grid, up, row).into_iter();
        let going_on = runs.map(|run| (run, first_rows.remove(&run).unwrap_or(row))).collect();
        for (run, first) in std::mem::replace(&mut first_rows, going_on) {
            let corners = [[run.start, first], [run.end, first], [run.end, row], [run.start, row]];
            let corners = corners.map(|corner| {
                let mut point = grid.corner(corner);
                point[if up == Up::Y { 1 } else { 2 }] = f64::from_bits(run.height_bits);
                point
            });
            quads.push(Quad { island: run.island, area: run.area, corners });
        }
    }
    quads
}

fn runs(grid: &Grid, up: Up, row: usize) -> Vec<Run> {
    let mut runs: Vec<Run> = Vec::new();
    for column in 0..grid.columns() {
        let cell = [column, row];
        let Some(island) = grid.island(cell) else { continue };
        let (area, height_bits) = (grid.area(cell), up.height(grid.center(cell)).to_bits());
        match runs.last_mut() {
            Some(run) if (run.end, run.area, run.height_bits) == (column, area, height_bits) => {
                run.end += 1;
            }
            _ => runs.push(Run { start: column, end: column + 1, island, area, height_bits }),
        }
    }
    runs
}

/// The greatest difference in height between free cells that share a side.
pub(super) fn highest_step(grid: &Grid, up: Up) -> f64 {
    let height = |cell| grid.is_free(cell).then(|| up.height(grid.center(cell)));
    let cells =
        (0..grid.rows()).flat_map(|row| (0..grid.columns()).map(move |column| [column, row]));
    let pairs = cells.flat_map(|[x, y]| [([x, y], [x + 1, y]), ([x, y], [x, y + 1])]);
    pairs.filter_map(|(a, b)| Some((height(a)? - height(b)?).abs())).fold(0.0, f64::max)
}
