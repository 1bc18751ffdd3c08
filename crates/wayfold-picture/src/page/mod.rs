//! The page round a map: heading, frame and legend. It knows nothing of what the frame shows.

mod axes;
mod chart;
mod legend;
mod sheet;

pub(crate) use chart::Chart;
pub(crate) use legend::{Entry, Swatch};
pub(crate) use sheet::Sheet;
use wayfold::Up;

use crate::shapes::{Drawing, Rectangle, Shape};
use crate::style::{self, Colour};
use crate::text::Font;
use crate::view::{Extent, View};

const MARGIN: f64 = 26.0;
/// Between the frame and what it shows, which leaves room for markers on the map's edge.
const PADDING: f64 = 26.0;
/// The height that the heading, the axes and the legend usually take.
const FURNITURE_HEIGHT: f64 = 200.0;
/// Four rows, and the margin under them.
const MAX_LEGEND_HEIGHT: f64 = 112.0;
const MIN_FRAME_HEIGHT: f64 = 150.0;
/// Metres. A map smaller than this is not enlarged to fill the frame.
const MIN_SIDE: f64 = 0.01;

const TITLE: Font = Font::bold(20.0);
const SUMMARY: Font = Font::regular(13.0);
const CAPTION: Font = Font::regular(14.0);

/// What a subject draws in the frame, and what the legend says of it.
#[derive(Default)]
pub(crate) struct Layer {
    pub(crate) shapes: Vec<Shape>,
    pub(crate) legend: Vec<Entry>,
}

/// The words above the frame.
pub(crate) struct Heading<'a> {
    pub(crate) title: &'a str,
    pub(crate) summary: String,
    pub(crate) caption: Option<(String, Colour)>,
}

/// A page with one frame, laid out down to the foot of that.
pub(crate) struct Page {
    paper: Paper,
    view: View,
}

/// What every picture has, however many frames: a heading at the top and a legend at the foot.
struct Paper {
    title: String,
    shapes: Vec<Shape>,
    width: f64,
    size: u32,
}

impl Layer {
    pub(crate) fn explain(&mut self, swatch: Swatch, label: impl Into<String>) {
        self.legend.push(Entry { swatch, label: label.into() });
    }

    /// Puts `other` on top. What both explain is explained once.
    pub(crate) fn merge(&mut self, other: Self) {
        self.shapes.extend(other.shapes);
        for entry in other.legend {
            if self.legend.iter().all(|known| known.label != entry.label) {
                self.legend.push(entry);
            }
        }
    }
}

impl Page {
    /// A page shaped to show `extent`, whose longer side will have `size` pixels.
    pub(crate) fn new(heading: &Heading<'_>, extent: Extent, up: Up, size: u32) -> Self {
        let longer = longer_side(size);
        let left = MARGIN + axes::gutter(extent);
        let sides = extent.size().map(|side| side.max(MIN_SIDE));
        let around = [left + MARGIN, FURNITURE_HEIGHT].map(|taken| taken + 2.0 * PADDING);
        let scale = ((longer - around[0]) / sides[0]).min((longer - around[1]) / sides[1]);
        let width = (sides[0] * scale + around[0]).max(longer * 0.6).max(440.0);

        let (paper, top) = Paper::new(heading, width, size);
        let bottom = top + (sides[1] * scale + 2.0 * PADDING).max(MIN_FRAME_HEIGHT);
        let frame = Rectangle { left, top, right: width - MARGIN, bottom };
        let pixel = paper.pixel(bottom + axes::FOOT);
        Self { paper, view: View { frame, centre: extent.centre(), scale, pixel, up } }
    }

    pub(crate) fn view(&self) -> View {
        self.view
    }

    /// The whole picture, with `layer` in the frame, and coordinates round that if it is `to_scale`.
    pub(crate) fn finish(mut self, layer: Layer, to_scale: bool) -> Drawing {
        let frame = self.view.frame;
        if to_scale {
            self.paper.shapes.extend(axes::set(&self.view));
            self.paper.finish(layer, frame.bottom + axes::FOOT)
        } else {
            let (left, right) = (MARGIN, frame.right);
            self.paper.shapes.push(axes::blank(Rectangle { left, right, ..frame }));
            self.paper.finish(layer, frame.bottom + MARGIN / 2.0)
        }
    }
}

impl Paper {
    /// Paper with its heading set, and where the room under that starts.
    fn new(heading: &Heading<'_>, width: f64, size: u32) -> (Self, f64) {
        let title = TITLE.fit(heading.title, width - 2.0 * MARGIN);
        let (shapes, top) = set_heading(heading, &title, width - 2.0 * MARGIN);
        (Self { title, shapes, width, size }, top)
    }

    /// The most page units that a pixel will have, if the legend starts at `legend_top`.
    fn pixel(&self, legend_top: f64) -> f64 {
        self.width.max(legend_top + MAX_LEGEND_HEIGHT) / f64::from(self.size)
    }

    fn finish(self, layer: Layer, legend_top: f64) -> Drawing {
        let (legend, foot) = legend::set(&layer.legend, [MARGIN, legend_top], self.width - MARGIN);
        let height = foot + MARGIN * 0.7;
        let zoom = f64::from(self.size) / self.width.max(height);
        let pixels = [self.width, height].map(|side| (side * zoom).round() as u32);

        // The paper runs past the page, so that the last row of pixels is opaque too.
        let paper =
            Rectangle { left: 0.0, top: 0.0, right: self.width + 9.0, bottom: height + 9.0 };
        let mut shapes = vec![Shape::filled(paper.outline(), style::PAPER, None)];
        shapes.extend(self.shapes);
        shapes.extend(layer.shapes);
        shapes.extend(legend);
        Drawing { title: self.title, pixels, zoom, shapes }
    }
}

/// The page units in the longer side of a picture of `size` pixels. A larger picture spends half of
/// its growth on detail, and half on larger text and lines.
fn longer_side(size: u32) -> f64 {
    (f64::from(size) * 800.0).sqrt()
}

/// The heading's lines, and where the frame can start.
fn set_heading(heading: &Heading<'_>, title: &str, width: f64) -> (Vec<Shape>, f64) {
    let paragraphs = [(title, TITLE, style::INK), (&heading.summary, SUMMARY, style::MUTED)];
    let caption = heading.caption.iter().map(|(text, colour)| (text.as_str(), CAPTION, *colour));
    let mut shapes = Vec::new();
    let mut baseline = MARGIN - 12.0;
    for (text, font, colour) in paragraphs.into_iter().chain(caption) {
        for line in font.wrap(text, width).iter().filter(|line| !line.is_empty()) {
            baseline += font.size * 1.4;
            shapes.push(Shape::text([MARGIN, baseline], line, font, colour));
        }
        baseline += 4.0;
    }
    (shapes, baseline + 12.0)
}
