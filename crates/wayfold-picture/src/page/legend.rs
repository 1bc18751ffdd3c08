//! The legend: swatches and their meanings, flowed into rows.

use crate::shapes::{Position, Rectangle, Shape, arrowhead};
use crate::style::{self, Colour, Stroke};
use crate::text::Font;

const FONT: Font = Font::regular(12.5);
const ROW_HEIGHT: f64 = 23.0;
const SWATCH_HEIGHT: f64 = 13.0;
const LABEL_GAP: f64 = 7.0;
const ENTRY_GAP: f64 = 20.0;

/// One thing that the picture shows.
pub(crate) struct Entry {
    pub(crate) swatch: Swatch,
    pub(crate) label: String,
}

/// A sample of how something is drawn.
#[derive(Clone, Copy)]
pub(crate) enum Swatch {
    Fill(Colour),
    /// Steps of a scale, from left to right.
    Shades([Colour; 8]),
    Line(Stroke),
    Arrow(Stroke),
    Ring(Stroke),
    Dot(Colour),
}

/// The entries, from `corner` down and as far as `right`, and the foot of their last row.
pub(super) fn set(entries: &[Entry], corner: Position, right: f64) -> (Vec<Shape>, f64) {
    let mut shapes = Vec::new();
    let [mut x, mut y] = [corner[0], corner[1] + ROW_HEIGHT / 2.0];
    for Entry { swatch, label } in entries {
        let width = swatch.width() + LABEL_GAP + FONT.width(label);
        if x > corner[0] && x + width > right {
            (x, y) = (corner[0], y + ROW_HEIGHT);
        }
        shapes.extend(swatch.shapes([x, y]));
        let at = [x + swatch.width() + LABEL_GAP, y + FONT.drop()];
        shapes.push(Shape::text(at, label, FONT, style::INK));
        x += width + ENTRY_GAP;
    }
    (shapes, y + ROW_HEIGHT / 2.0)
}

impl Swatch {
    fn width(self) -> f64 {
        match self {
            Self::Fill(_) | Self::Ring(_) | Self::Dot(_) => SWATCH_HEIGHT,
            Self::Line(_) | Self::Arrow(_) => 21.0,
            Self::Shades(_) => 48.0,
        }
    }

    /// The swatch, with the middle of its left side at the position given.
    fn shapes(self, [x, y]: Position) -> Vec<Shape> {
        let centre = [x + self.width() / 2.0, y];
        let patch = Rectangle::around(centre, self.width(), SWATCH_HEIGHT);
        match self {
            Self::Fill(colour) => {
                vec![Shape::filled(patch.outline(), colour, Some(style::INK.faded(50).pen(0.8)))]
            }
            Self::Shades(colours) => (0..)
                .zip(colours)
                .map(|(step, colour)| {
                    let left = x + self.width() * f64::from(step) / colours.len() as f64;
                    Shape::filled(Rectangle { left, ..patch }.outline(), colour, None)
                })
                .collect(),
            Self::Line(pen) => vec![Shape::stroked(vec![vec![[x, y], [patch.right, y]]], pen)],
            Self::Arrow(pen) => {
                let head = arrowhead([centre[0] + 5.0, y], [1.0, 0.0], 9.0);
                let mut shapes = Self::Line(pen).shapes([x, y]);
                shapes.push(Shape::filled(head, pen.colour, None));
                shapes
            }
            Self::Dot(colour) => {
                vec![Shape::Disc { centre, radius: 5.0, fill: Some(colour), stroke: None }]
            }
            Self::Ring(pen) => {
                vec![Shape::Disc { centre, radius: 5.0, fill: None, stroke: Some(pen) }]
            }
        }
    }
}
