//! A page with named rows along a time axis.

use super::{Heading, Layer, MARGIN, Paper, axes};
use crate::numbers::{self, decimal};
use crate::shapes::{Anchor, Drawing, Rectangle, Shape};
use crate::style;

/// A row and the gap under it take the first of these, or less if there are many, down to the second.
const PITCH: [f64; 2] = [30.0, 14.0];
const BAR: f64 = 0.8;
const MAX_NAME_WIDTH: f64 = 150.0;
const MIN_TICK_SPACING: f64 = 70.0;
/// Under the frame, for the times.
const FOOT: f64 = 30.0;

pub(crate) struct Chart {
    paper: Paper,
    frame: Rectangle,
    pitch: f64,
}

impl Chart {
    /// With a row for each of `names`, from time 0 to `seconds`.
    pub(crate) fn new(heading: &Heading<'_>, names: &[&str], seconds: f64, size: u32) -> Self {
        let (width, rows) = (super::longer_side(size), names.len().max(1) as f64);
        let (paper, top) = Paper::new(heading, width, size);
        let names = Vec::from_iter(names.iter().map(|name| axes::LABEL.fit(name, MAX_NAME_WIDTH)));
        let left =
            MARGIN + names.iter().map(|name| axes::LABEL.width(name) + 8.0).fold(0.0, f64::max);
        let pitch = (0.6 * width / rows).clamp(PITCH[1], PITCH[0]);
        let frame = Rectangle { left, top, right: width - MARGIN, bottom: top + pitch * rows };
        let mut this = Self { paper, frame, pitch };
        for (row, name) in names.into_iter().enumerate() {
            let at = [left - 8.0, this.row(row).centre()[1]];
            this.paper.shapes.push(axes::label(at, name, Anchor::End));
        }
        this.set_times(seconds);
        this
    }

    pub(crate) fn row(&self, row: usize) -> Rectangle {
        let top = self.frame.top + self.pitch * (row as f64 + (1.0 - BAR) / 2.0);
        Rectangle { top, bottom: top + self.pitch * BAR, ..self.frame }
    }

    pub(crate) fn finish(self, layer: Layer) -> Drawing {
        self.paper.finish(layer, self.frame.bottom + FOOT)
    }

    fn set_times(&mut self, seconds: f64) {
        let Rectangle { left, top, right, bottom } = self.frame;
        let (unit, end) = match seconds {
            14_400.0.. => ("h", seconds / 3600.0),
            600.0.. => ("min", seconds / 60.0),
            _ => ("s", seconds),
        };
        let step = numbers::round_step(end * MIN_TICK_SPACING / (right - left));
        for time in axes::multiples(step, 0.0, end) {
            let x = left + (right - left) * time / end;
            self.paper.shapes.extend([
                Shape::stroked(vec![vec![[x, top], [x, bottom + 4.0]]], style::FRAME.pen(1.0)),
                axes::label(
                    [x, bottom + 14.0],
                    format!("{} {unit}", decimal(time, 3)),
                    Anchor::Middle,
                ),
            ]);
        }
    }
}
