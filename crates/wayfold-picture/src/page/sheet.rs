//! A page with several frames that show the same place.

use wayfold::Up;

use super::{Heading, Layer, MARGIN, MIN_SIDE, Paper, axes};
use crate::shapes::{Drawing, Rectangle, Shape};
use crate::style;
use crate::text::Font;
use crate::view::{Extent, View};

const NAME: Font = Font::bold(14.0);
const FIGURES: Font = Font::regular(12.0);
/// Above each frame, for its name and figures.
const HEAD: f64 = 42.0;
const GAP: f64 = 14.0;
const PADDING: f64 = 16.0;
/// Room for a line of figures.
const MIN_FRAME: [f64; 2] = [320.0, 90.0];
/// The height that the heading and the legend usually take.
const FURNITURE_HEIGHT: f64 = 130.0;
/// Frames are small, so a sheet has this much more room than a page, and so smaller text.
const ROOM: f64 = 1.15;

/// Frames in rows, filled in reading order.
pub(crate) struct Sheet {
    paper: Paper,
    /// The view of the first frame.
    first: View,
    columns: usize,
    frames: usize,
    foot: f64,
}

impl Sheet {
    /// A sheet with room for `count` frames, in as many columns as shows `extent` largest.
    pub(crate) fn new(
        heading: &Heading<'_>,
        count: usize,
        extent: Extent,
        up: Up,
        size: u32,
    ) -> Self {
        let longer = super::longer_side(size).max(700.0) * ROOM;
        let sides = extent.size().map(|side| side.max(MIN_SIDE));
        let scale_with = |columns: &usize| {
            let across = (longer - 2.0 * MARGIN + GAP) / *columns as f64 - GAP;
            let down = (longer - FURNITURE_HEIGHT) / count.div_ceil(*columns) as f64 - HEAD - GAP;
            let [across, down] = [across, down].map(|room| (room - 2.0 * PADDING).max(PADDING));
            (across / sides[0]).min(down / sides[1])
        };
        let most = ((longer - 2.0 * MARGIN + GAP) / (MIN_FRAME[0] + GAP)) as usize;
        let choices = (1..=count.min(most)).rev();
        let columns = choices.max_by(|a, b| scale_with(a).total_cmp(&scale_with(b))).unwrap_or(1);
        let scale = scale_with(&columns);
        let [width, height] =
            [0, 1].map(|axis| (sides[axis] * scale + 2.0 * PADDING).max(MIN_FRAME[axis]));

        let all_across = (width + GAP) * columns as f64 - GAP + 2.0 * MARGIN;
        let (paper, top) = Paper::new(heading, all_across, size);
        let top = top + HEAD;
        let frame = Rectangle { left: MARGIN, top, right: MARGIN + width, bottom: top + height };
        let all_down = top + (height + HEAD + GAP) * count.div_ceil(columns) as f64;
        let pixel = paper.pixel(all_down);
        let first = View { frame, centre: extent.centre(), scale, pixel, up };
        Self { paper, first, columns, frames: 0, foot: top }
    }

    /// Sets the next frame, and gives the view in it.
    pub(crate) fn add_frame(&mut self, name: &str, figures: &str) -> View {
        let Rectangle { left, top, right, bottom } = self.first.frame;
        let (width, height) = (right - left, bottom - top);
        let left = left + (width + GAP) * (self.frames % self.columns) as f64;
        let top = top + (height + HEAD + GAP) * (self.frames / self.columns) as f64;
        let frame = Rectangle { left, top, right: left + width, bottom: top + height };
        // Figures that are a little too long are set smaller, since any that were cut would mislead.
        let shrink = (0.99 * width / FIGURES.width(figures)).clamp(0.7, 1.0);
        let font = Font::regular(FIGURES.size * shrink);
        self.paper.shapes.extend([
            Shape::text([left, top - 25.0], &NAME.fit(name, width), NAME, style::INK),
            Shape::text([left, top - 8.0], &font.fit(figures, width), font, style::MUTED),
            axes::blank(frame),
        ]);
        self.frames += 1;
        self.foot = frame.bottom;
        View { frame, ..self.first }
    }

    /// The whole picture, with `layer` over the frames.
    pub(crate) fn finish(self, layer: Layer) -> Drawing {
        self.paper.finish(layer, self.foot + GAP)
    }
}
