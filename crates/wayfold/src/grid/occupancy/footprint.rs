//! The cells that an obstacle takes.

use std::ops::Range;

use crate::base::sort::Sort;
use crate::geometry::tolerance::FLUSH;
use crate::geometry::{Prism, Section, Vec2, are_near, sides, winding};
use crate::grid::Grid;

pub(crate) struct Footprint {
    pub(in crate::grid) area: Option<u8>,
    /// Rows and their columns, in order.
    runs: Vec<(usize, Range<usize>)>,
    /// The columns and the rows that it lies within.
    pub(in crate::grid) window: Window,
}

/// Some columns and some rows.
pub(in crate::grid) type Window = [Range<usize>; 2];

impl Grid {
    /// The cells whose inside `prism` overlaps, and whose floor it covers.
    pub(crate) fn footprint(&self, prism: &Prism, area: Option<u8>) -> Footprint {
        let (frame, lattice) = (&self.frame, &self.lattice);
        let section = match &prism.section {
            Section::Ring(ring) => {
                Section::Ring(ring.iter().map(|&it| frame.to_local(it)).collect())
            }
            Section::Disc { centre, radius } => {
                Section::Disc { centre: frame.to_local(*centre), radius: radius / frame.cell_size }
            }
        };
        let margin = (FLUSH / frame.cell_size).min(0.01);
        let cells = |[low, high]: [f64; 2], count: usize| {
            (low + margin) as usize..((high - margin).ceil() as usize).min(count)
        };
        let rows =
            section.grown(0.0).into_iter().map(|it| [it.y; 2]).reduce(hull).unwrap_or_default();

        let mut runs: Vec<(usize, Range<usize>)> = Vec::new();
        for row in cells(rows, lattice.rows) {
            let mut spans = spans(&section, [row as f64 + margin, (row + 1) as f64 - margin]);
            spans.arrange_by(|a, b| a[0].total_cmp(&b[0]));
            let mut done = 0;
            for span in spans.into_iter().map(|span| cells(span, lattice.columns)) {
                let columns = span.start.max(done)..span.end;
                done = done.max(span.end);
                for column in
                    columns.filter(|&it| prism.covers_floor(self.height_of(lattice.id([it, row]))))
                {
                    match runs.last_mut() {
                        Some((last_row, run)) if (*last_row, run.end) == (row, column) => {
                            run.end += 1
                        }
                        _ => runs.push((row, column..column + 1)),
                    }
                }
            }
        }
        let windows = runs.iter().map(|(row, run)| [run.clone(), *row..row + 1]);
        let union = |a: Window, b: Window| {
            [0, 1].map(|axis| a[axis].start.min(b[axis].start)..a[axis].end.max(b[axis].end))
        };
        Footprint { area, window: windows.reduce(union).unwrap_or_default(), runs }
    }
}

impl Footprint {
    /// Its runs in some rows.
    pub(in crate::grid) fn runs(&self, rows: &Range<usize>) -> &[(usize, Range<usize>)] {
        let [first, end] =
            [rows.start, rows.end].map(|row| self.runs.partition_point(|run| run.0 < row));
        &self.runs[first..end]
    }

    /// Rectangles that make it up, anticlockwise.
    pub(in crate::grid) fn rectangles(&self) -> impl Iterator<Item = [Vec2; 4]> {
        self.runs.chunk_by(|a, b| a.0 + 1 == b.0 && a.1 == b.1).map(|stack| {
            let (row, Range { start, end }) = stack[0];
            let corners =
                [(start, row), (end, row), (end, row + stack.len()), (start, row + stack.len())];
            corners.map(|(x, y)| Vec2::new(x as f64, y as f64))
        })
    }

    pub(in crate::grid) fn is_near(&self, line: [Vec2; 2], reach: f64) -> bool {
        let touches = |ring: [Vec2; 4]| {
            winding(&ring, line[0]) > 0 || sides(&ring).any(|side| are_near(side, line, reach))
        };
        self.rectangles().any(touches)
    }
}

fn hull(one: [f64; 2], other: [f64; 2]) -> [f64; 2] {
    [one[0].min(other[0]), one[1].max(other[1])]
}

/// Ranges of x that together are where `section` is between two values of y.
fn spans(section: &Section, [low, high]: [f64; 2]) -> Vec<[f64; 2]> {
    let ring = match section {
        Section::Ring(ring) => ring,
        Section::Disc { centre, radius } => {
            let off = centre.y.clamp(low, high) - centre.y;
            let half = (radius * radius - off * off).sqrt();
            return Vec::from_iter((half > 0.0).then_some([centre.x - half, centre.x + half]));
        }
    };
    let x_at = |[a, b]: [Vec2; 2], y: f64| a.x + (b.x - a.x) * ((y - a.y) / (b.y - a.y));
    let mut crossings: Vec<f64> = sides(ring)
        .filter(|[a, b]| (a.y <= low) != (b.y <= low))
        .map(|side| x_at(side, low))
        .collect();
    crossings.arrange_by(f64::total_cmp);
    let within =
        sides(ring).filter(|[a, b]| a.y.min(b.y) <= high && a.y.max(b.y) >= low).map(|side| {
            let clipped = side.map(|end| {
                if (low..=high).contains(&end.y) {
                    end.x
                } else {
                    x_at(side, end.y.clamp(low, high))
                }
            });
            hull([clipped[0]; 2], [clipped[1]; 2])
        });
    within.chain(crossings.as_chunks().0.iter().copied()).collect()
}
