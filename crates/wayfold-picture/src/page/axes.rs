//! The frame, and what lets a reader measure in it: grid, coordinates, directions and scale bar.

use wayfold::Up;

use crate::numbers::{self, decimal};
use crate::shapes::{Anchor, Position, Rectangle, Shape, arrowhead};
use crate::style;
use crate::text::Font;
use crate::view::{Extent, View};

/// The height under the frame that coordinates and the scale bar take.
pub(super) const FOOT: f64 = 58.0;

pub(super) const LABEL: Font = Font::regular(11.5);
const AXIS_NAME: Font = Font::bold(12.0);
/// The least distance between grid lines.
const MIN_SPACING: f64 = 64.0;

/// The width left of the frame that the coordinates of a view round `extent` can need.
pub(super) fn gutter(extent: Extent) -> f64 {
    let longer = extent.size()[0].max(extent.size()[1]);
    let step = numbers::round_step(longer / 20.0);
    let decimals = decimal(step, 3).len().saturating_sub(1) * usize::from(step < 1.0);
    let ends = [extent.min[1] - longer / 10.0, extent.max[1] + longer / 10.0];
    let [low, high] = ends.map(|end| LABEL.width(&decimal(end, 0)));
    low.max(high) + LABEL.width("0") * decimals as f64 + 6.0
}

/// A frame with nothing to measure by.
pub(super) fn blank(frame: Rectangle) -> Shape {
    Shape::filled(frame.outline(), style::VOID, Some(style::FRAME.pen(1.0)))
}

pub(super) fn set(view: &View) -> Vec<Shape> {
    let frame = view.frame;
    let extent = view.extent();
    let widest = LABEL.width(&decimal(extent.min[0].abs().max(extent.max[0].abs()), 0));
    let step = numbers::round_step(MIN_SPACING.max(widest + 44.0) / view.scale);

    let mut grid = Vec::new();
    let mut labels = Vec::new();
    for value in multiples(step, extent.min[0], extent.max[0]) {
        let [x, _] = view.position([value, 0.0]);
        grid.push(vec![[x, frame.top], [x, frame.bottom]]);
        if x + widest / 2.0 < frame.right + 12.0 {
            labels.push(label([x, frame.bottom + 13.0], decimal(value, 3), Anchor::Middle));
        }
    }
    // A low frame could fall between two lines, and have no coordinate at all.
    let low_step = step.min(numbers::round_step(extent.size()[1] / 2.5));
    for value in multiples(low_step, extent.min[1], extent.max[1]) {
        let [_, y] = view.position([0.0, value]);
        grid.push(vec![[frame.left, y], [frame.right, y]]);
        labels.push(label([frame.left - 7.0, y], decimal(value, 3), Anchor::End));
    }

    let mut shapes = vec![
        Shape::filled(frame.outline(), style::VOID, None),
        Shape::stroked(grid, style::GRID.pen(1.0)),
        Shape::stroked(vec![frame.outline()], style::FRAME.pen(1.0)),
    ];
    shapes.extend(labels);
    shapes.extend(directions([frame.left, frame.bottom + 38.0], view.up));
    shapes.extend(scale_bar([frame.right, frame.bottom + 38.0], step, view.scale));
    shapes
}

pub(super) fn multiples(step: f64, least: f64, most: f64) -> impl Iterator<Item = f64> {
    ((least / step).ceil() as i64..=(most / step).floor() as i64).map(move |n| n as f64 * step)
}

pub(super) fn label([x, y]: Position, text: String, anchor: Anchor) -> Shape {
    Shape::Text { at: [x, y + LABEL.drop()], text, font: LABEL, colour: style::MUTED, anchor }
}

/// An arrow for each plan axis, and the name of the axis that points at the reader.
fn directions([x, y]: Position, up: Up) -> Vec<Shape> {
    let (second, third) = match up {
        Up::Y => ("z", "y"),
        Up::Z => ("y", "z"),
    };
    let mut shapes = Vec::new();
    for (name, left, [across, down]) in [("x", x, [1.0, 0.0]), (second, x + 44.0, [0.0, -1.0])] {
        let middle = left + 16.0 + 5.0 * across;
        let [tail, tip] = [-7.0, 8.0].map(|along| [middle + across * along, y + down * along]);
        shapes.extend([
            Shape::text([left, y + AXIS_NAME.drop()], name, AXIS_NAME, style::MUTED),
            Shape::stroked(vec![vec![tail, [middle + across, y + down]]], style::MUTED.pen(1.3)),
            Shape::filled(arrowhead(tip, [across, down], 7.5), style::MUTED, None),
        ]);
    }
    shapes.push(label([x + 78.0, y], format!("{third} is height"), Anchor::Start));
    shapes
}

/// A bar of `metres` that ends at the position given.
fn scale_bar([right, y]: Position, metres: f64, scale: f64) -> [Shape; 2] {
    let left = right - metres * scale;
    let bar = vec![[left, y - 3.0], [left, y + 3.0], [right, y + 3.0], [right, y - 3.0]];
    [
        Shape::stroked(vec![bar], style::MUTED.pen(1.3)),
        label([left - 8.0, y], numbers::distance(metres), Anchor::End),
    ]
}
