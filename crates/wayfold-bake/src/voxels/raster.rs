//! Drawing a triangle into every column that it touches, however thin or tall it is.

use super::columns::{Columns, Span};
use crate::geometry::{self, Position, clip_to_band};
use crate::order::{max, min};
use crate::plan::cell_of;
use crate::scene::Scene;

/// What reaches less than this far into a cell, in cells, is not in it. Otherwise a floor that ends
/// on a cell's border would spill into the next cell by rounding alone.
const SLACK: f64 = 1e-3;

/// The first and the last cell that a stretch is in.
#[inline]
fn cells_over(low: f64, high: f64) -> [i64; 2] {
    let first = cell_of(low + SLACK);
    [first, cell_of(high - SLACK).max(first)]
}

/// Calls `touch` with each cell drawn in, and the heights that are filled there. `heights` is scratch memory.
pub(super) fn draw(
    scene: &Scene,
    triangle: usize,
    columns: &mut Columns,
    heights: &mut Vec<[f64; 2]>,
    mut touch: impl FnMut([i64; 2], [f32; 2]),
) {
    let (mut corners, part) = (scene.mesh.corners(triangle), scene.parts[triangle]);
    let [x, y, up] = geometry::normal(corners);
    let slope = scene.is_gentle(scene.mesh.normal(triangle)).then(|| [-x / up, -y / up]);
    if slope.is_none() && (x, y) != (0.0, 0.0) {
        // A wall right on the border of two cells belongs to the one behind it.
        let back = -2.0 * SLACK / x.abs().max(y.abs());
        corners = corners.map(|at| [at[0] + x * back, at[1] + y * back, at[2]]);
    }
    let ([low, high], window) = (geometry::extent(corners), columns.window);
    for row in window.clamp(1, cells_over(low[1], high[1])) {
        let [from, to] = [row, row + 1].map(|y| (y as f64).clamp(low[1], high[1]));
        let band = clip_to_band(corners, from, to);
        let [low, high] = geometry::extent(band.iter().copied());
        let cells = window.clamp(0, cells_over(low[0], high[0]));
        if cells.is_empty() {
            continue;
        }
        let numbered = cells.clone().zip(window.column([cells.start, row])..);
        if slope == Some([0.0; 2]) {
            let level = Span::new([low[2] as f32; 2], low[2] as f32, 0.0, part);
            for (x, column) in numbered {
                columns.add(column, level);
                touch([x, row], [low[2] as f32; 2]);
            }
        } else if let Some([along, across]) = slope {
            let at_origin = corners[0][2] + across * (row as f64 + 0.5 - corners[0][1]);
            let spread = (along.abs() + across.abs()) / 2.0;
            for (x, column) in numbered {
                let middle = at_origin + along * (x as f64 + 0.5 - corners[0][0]);
                let [bottom, middle, top] =
                    [-spread, 0.0, spread].map(|by| min(max(middle + by, low[2]), high[2]) as f32);
                columns.add(column, Span::new([bottom, top], middle, 2.0 * spread as f32, part));
                touch([x, row], [bottom, top]);
            }
        } else {
            if cells.start as f64 <= low[0] && high[0] <= cells.start as f64 + 1.0 {
                heights.clear();
                heights.push([low[2], high[2]]);
            } else {
                heights_by_cell(&band, cells, heights);
            }
            for ((x, column), &[bottom, top]) in numbered.zip(&*heights) {
                columns.add(column, Span::new([bottom as f32, top as f32], top as f32, 0.0, part));
                touch([x, row], [bottom as f32, top as f32]);
            }
        }
    }
}

/// The least and the greatest height of `band` in each of `cells`. Both are on its outline.
fn heights_by_cell(band: &[Position], cells: std::ops::Range<i64>, heights: &mut Vec<[f64; 2]>) {
    heights.clear();
    heights.extend(cells.clone().map(|_| [f64::INFINITY, f64::NEG_INFINITY]));
    for (&one, &other) in band.iter().zip(band.iter().cycle().skip(1)) {
        let [from, to] = if one[0] <= other[0] { [one, other] } else { [other, one] };
        let [first, last] = [from[0] - 2.0 * SLACK, to[0] + 2.0 * SLACK].map(cell_of);
        let gradient = (to[2] - from[2]) / (to[0] - from[0]);
        let height = |x: f64, upright: f64| match x {
            _ if from[0] == to[0] => upright,
            _ if x >= to[0] => to[2],
            _ => from[2] + max(x - from[0], 0.0) * gradient,
        };
        for cell in first.max(cells.start)..(last + 1).min(cells.end) {
            let (enters, leaves) = (height(cell as f64, from[2]), height(cell as f64 + 1.0, to[2]));
            let [least, most] = &mut heights[(cell - cells.start) as usize];
            (*least, *most) = (min(*least, min(enters, leaves)), max(*most, max(enters, leaves)));
        }
    }
}
