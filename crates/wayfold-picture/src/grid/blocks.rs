//! A grid as an image that has no more pixels than the picture can show.
//!
//! Small cells are merged into square blocks. A block that is partly blocked is drawn well short of
//! both extremes, so that neither a wall nor a passage one cell thick can vanish.

use std::ops::Range;

use wayfold::Grid;

use crate::shapes::Image;
use crate::style::{self, Colour};
use crate::view::View;

/// How far toward the colour of walls a block goes that has one blocked cell, and all but one.
const PARTLY_BLOCKED: [f64; 2] = [0.5, 0.8];
/// Pixels. Cells this large outlast a viewer that shows the picture at a third of its size.
const MIN_SHARP: f64 = 3.0;

/// The image, with free cells in the colours that `floor` gives, and whether any cell is blocked.
pub(super) fn image(
    grid: &Grid,
    view: View,
    floor: impl Fn([usize; 2]) -> Colour,
) -> (Image, bool) {
    let side = (view.pixel / (grid.cell_size() * view.scale)).ceil().max(1.0) as usize;
    let cells = [grid.columns(), grid.rows()];
    let size = cells.map(|count| count.div_ceil(side));
    // The blocks share the cells out evenly, so that the last ones do not overhang the grid.
    let span = |axis: usize, block: usize| {
        let edge = |block: usize| (block as u64 * cells[axis] as u64 / size[axis] as u64) as usize;
        edge(block)..edge(block + 1)
    };
    let mut pixels = Vec::with_capacity(size[0] * size[1]);
    for row in 0..size[1] {
        pixels
            .extend((0..size[0]).map(|column| block(grid, span(0, column), span(1, row), &floor)));
    }
    let [corner, along, across] =
        [[0, 0], [cells[0], 0], [0, cells[1]]].map(|corner| view.spot(grid.corner(corner)).at);
    let step = |end: [f64; 2], count: usize| [0, 1].map(|i| (end[i] - corner[i]) / count as f64);
    let steps = [step(along, size[0]), step(across, size[1])];
    let is_fine = grid.cell_size() * view.scale < MIN_SHARP * view.pixel;
    let free: usize = grid.islands().iter().map(|island| island.size).sum();
    (
        Image { size: size.map(|side| side as u32), pixels, corner, steps, is_fine },
        free < cells[0] * cells[1],
    )
}

fn block(
    grid: &Grid,
    columns: Range<usize>,
    rows: Range<usize>,
    floor: &impl Fn([usize; 2]) -> Colour,
) -> Colour {
    let all = (columns.len() * rows.len()) as u64;
    let (mut sums, mut free) = ([0_u64; 4], 0);
    for row in rows {
        for cell in columns.clone().map(|column| [column, row]).filter(|cell| grid.is_free(*cell)) {
            let Colour(channels) = floor(cell);
            sums = std::array::from_fn(|channel| sums[channel] + u64::from(channels[channel]));
            free += 1;
        }
    }
    if free == 0 {
        return style::BLOCKED;
    }
    let mean = Colour(sums.map(|sum| (sum / free) as u8));
    if free == all {
        return mean;
    }
    let [least, most] = PARTLY_BLOCKED;
    mean.towards(style::BLOCKED, most - (most - least) * free as f64 / all as f64)
}
