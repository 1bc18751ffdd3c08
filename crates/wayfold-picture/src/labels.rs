//! Putting labels beside their markers, where they cover least.

use crate::shapes::{Anchor, Position, Rectangle, SIDES, Shape, points_along};
use crate::style::{self, Colour};
use crate::text::Font;

const FONT: Font = Font::bold(12.0);
/// Page units. Longer text, such as a long node id, loses its middle.
const MAX_WIDTH: f64 = 260.0;
const HEIGHT: f64 = 20.0;
const CORNER_RADIUS: f64 = 4.0;

pub(crate) struct Label {
    pub(crate) at: Position,
    /// The radius of its marker.
    pub(crate) clearance: f64,
    pub(crate) text: String,
    pub(crate) colour: Colour,
}

/// What labels should keep clear of.
pub(crate) struct Labels {
    frame: Rectangle,
    /// Points along lines, closer together than a label is high.
    lines: Vec<Position>,
    /// Markers, and the labels placed so far.
    taken: Vec<Rectangle>,
}

impl Labels {
    pub(crate) fn new(frame: Rectangle) -> Self {
        Self { frame, lines: Vec::new(), taken: Vec::new() }
    }

    pub(crate) fn avoid(&mut self, line: &[Position]) {
        for ends in line.windows(2) {
            self.lines.extend(points_along(ends[0], ends[1], HEIGHT / 2.0));
        }
    }

    /// Earlier labels get the better places.
    pub(crate) fn place(&mut self, labels: Vec<Label>) -> Vec<Shape> {
        let marker = |label: &Label| {
            Rectangle::around(label.at, 2.0 * label.clearance, 2.0 * label.clearance)
        };
        self.taken.extend(labels.iter().map(marker));
        let mut shapes = Vec::new();
        for mut label in labels {
            label.text = FONT.fit(&label.text, MAX_WIDTH);
            let Some(tag) = tags(&label).into_iter().min_by_key(|tag| self.harm(*tag)) else {
                continue;
            };
            self.taken.push(tag);
            shapes.extend(set(label, tag));
        }
        shapes
    }

    /// The room that markers and labels take.
    pub(crate) fn into_taken(self) -> Vec<Rectangle> {
        self.taken
    }

    /// How bad a place is: outside the frame is worst, then over labels, then over lines.
    fn harm(&self, tag: Rectangle) -> (bool, usize, usize) {
        (
            !tag.outline().into_iter().all(|corner| self.frame.contains(corner)),
            self.taken.iter().filter(|other| other.overlaps(tag)).count(),
            self.lines.iter().filter(|point| tag.contains(**point)).count(),
        )
    }
}

fn tags(label: &Label) -> [Rectangle; 8] {
    let width = FONT.width(&label.text) + 13.0;
    SIDES.map(|side| Rectangle::beside(label.at, label.clearance + 3.0, side, [width, HEIGHT]))
}

fn set(label: Label, tag: Rectangle) -> [Shape; 2] {
    let [x, y] = tag.centre();
    // A thick pen round a smaller box rounds the corners.
    let pen = 2.0 * CORNER_RADIUS;
    let core = Rectangle::around([x, y], tag.right - tag.left - pen, HEIGHT - pen);
    let (at, text) = ([x, y + FONT.drop()], label.text);
    [
        Shape::filled(core.outline(), label.colour, Some(label.colour.pen(pen))),
        Shape::Text { at, text, font: FONT, colour: style::PAPER, anchor: Anchor::Middle },
    ]
}
