//! The few shapes that every picture is made of, and that every back end draws.

use crate::style::{Colour, Stroke};
use crate::text::Font;

/// A place on the page, right and down from its corner, in units that the back end scales.
pub(crate) type Position = [f64; 2];

/// Positions joined by straight lines. It is closed if it ends where it starts.
pub(crate) type Line = Vec<Position>;

/// The sides of a marker that a label can be on, best first.
pub(crate) const SIDES: [Position; 8] = [
    [0.0, -1.0],
    [1.0, 0.0],
    [0.0, 1.0],
    [-1.0, 0.0],
    [1.0, -1.0],
    [-1.0, -1.0],
    [1.0, 1.0],
    [-1.0, 1.0],
];

/// Something to draw.
pub(crate) enum Shape {
    /// Lines, and what they wind round.
    Path { lines: Vec<Line>, fill: Option<Colour>, stroke: Option<Stroke> },
    /// A circle.
    Disc { centre: Position, radius: f64, fill: Option<Colour>, stroke: Option<Stroke> },
    /// Opaque pixels.
    Image(Image),
    /// One line of text, with `at` on its baseline.
    Text { at: Position, text: String, font: Font, colour: Colour, anchor: Anchor },
}

/// Rows of pixels, laid on the page at any angle.
pub(crate) struct Image {
    /// Columns and rows.
    pub(crate) size: [u32; 2],
    pub(crate) pixels: Vec<Colour>,
    /// Where the outer corner of the first pixel goes.
    pub(crate) corner: Position,
    /// The way on the page from one column to the next, and from one row to the next.
    pub(crate) steps: [Position; 2],
    /// Whether its pixels are about as small as the picture's. A viewer that shrinks such an image
    /// must blend them, or it drops whole rows.
    pub(crate) is_fine: bool,
}

/// Which part of a text is at its position.
#[derive(Clone, Copy)]
pub(crate) enum Anchor {
    Start,
    Middle,
    End,
}

/// A finished picture.
pub(crate) struct Drawing {
    pub(crate) title: String,
    /// Width and height in pixels.
    pub(crate) pixels: [u32; 2],
    /// Pixels to a page unit.
    pub(crate) zoom: f64,
    /// Later shapes cover earlier ones.
    pub(crate) shapes: Vec<Shape>,
}

/// An upright box on the page.
#[derive(Clone, Copy)]
pub(crate) struct Rectangle {
    pub(crate) left: f64,
    pub(crate) top: f64,
    pub(crate) right: f64,
    pub(crate) bottom: f64,
}

impl Shape {
    pub(crate) fn stroked(lines: Vec<Line>, stroke: Stroke) -> Self {
        Self::Path { lines, fill: None, stroke: Some(stroke) }
    }

    pub(crate) fn filled(outline: Line, fill: Colour, stroke: Option<Stroke>) -> Self {
        Self::Path { lines: vec![outline], fill: Some(fill), stroke }
    }

    pub(crate) fn text(at: Position, text: &str, font: Font, colour: Colour) -> Self {
        Self::Text { at, text: text.to_owned(), font, colour, anchor: Anchor::Start }
    }
}

impl Image {
    /// From its pixels to the page, in the order that SVG gives a matrix.
    pub(crate) fn matrix(&self) -> [f64; 6] {
        let ([[a, b], [c, d]], [x, y]) = (self.steps, self.corner);
        [a, b, c, d, x, y]
    }
}

impl Rectangle {
    /// A box of `size` on one of the [`SIDES`] of `at`, and `clearance` away from it.
    pub(crate) fn beside(at: Position, clearance: f64, side: Position, size: [f64; 2]) -> Self {
        let centre = [0, 1].map(|axis| at[axis] + side[axis] * (size[axis] / 2.0 + clearance));
        Self::around(centre, size[0], size[1])
    }

    pub(crate) fn around([x, y]: Position, width: f64, height: f64) -> Self {
        let (across, down) = (width / 2.0, height / 2.0);
        Self { left: x - across, top: y - down, right: x + across, bottom: y + down }
    }

    pub(crate) fn centre(self) -> Position {
        [(self.left + self.right) / 2.0, (self.top + self.bottom) / 2.0]
    }

    pub(crate) fn outline(self) -> Line {
        let Self { left, top, right, bottom } = self;
        vec![[left, top], [right, top], [right, bottom], [left, bottom], [left, top]]
    }

    pub(crate) fn contains(self, [x, y]: Position) -> bool {
        (self.left..=self.right).contains(&x) && (self.top..=self.bottom).contains(&y)
    }

    pub(crate) fn overlaps(self, other: Self) -> bool {
        self.left < other.right
            && other.left < self.right
            && self.top < other.bottom
            && other.top < self.bottom
    }
}

pub(crate) fn distance(from: Position, to: Position) -> f64 {
    let (across, down) = (to[0] - from[0], to[1] - from[1]);
    (across * across + down * down).sqrt()
}

/// The unit vector from one position to another; zero if they are the same.
pub(crate) fn direction(from: Position, to: Position) -> Position {
    let length = distance(from, to).max(f64::MIN_POSITIVE);
    [(to[0] - from[0]) / length, (to[1] - from[1]) / length]
}

/// Positions at most `spacing` apart on the way from one position to another, without the last.
pub(crate) fn points_along(
    from: Position,
    to: Position,
    spacing: f64,
) -> impl Iterator<Item = Position> {
    let steps = (distance(from, to) / spacing).ceil().max(1.0);
    let along = move |share: f64| [0, 1].map(|axis| from[axis] + (to[axis] - from[axis]) * share);
    (0..steps as usize).map(move |step| along(step as f64 / steps))
}

/// Twice the signed area of a triangle.
pub(crate) fn cross(a: Position, b: Position, c: Position) -> f64 {
    (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])
}

/// The outline of an arrowhead with its point at `tip`, along the unit vector given.
pub(crate) fn arrowhead(tip: Position, [x, y]: Position, length: f64) -> Line {
    let wing = |side: f64| [tip[0] - (x + side * y) * length, tip[1] - (y - side * x) * length];
    vec![tip, wing(0.45), wing(-0.45), tip]
}

/// The place `share` of the way along `line`, and the line's direction there.
pub(crate) fn along(line: &[Position], share: f64) -> (Position, Position) {
    let mut left = length(line) * share;
    for [from, to] in segments(line) {
        let (step, heading) = (distance(from, to), direction(from, to));
        if left <= step {
            return ([0, 1].map(|axis| from[axis] + heading[axis] * left), heading);
        }
        left -= step;
    }
    (line[line.len() - 1], direction(line[0], line[line.len() - 1]))
}

pub(crate) fn length(line: &[Position]) -> f64 {
    segments(line).map(|[from, to]| distance(from, to)).sum()
}

pub(crate) fn segments(line: &[Position]) -> impl Iterator<Item = [Position; 2]> {
    line.windows(2).map(|pair| [pair[0], pair[1]])
}
