//! Boxes, cylinders and prisms, as their outlines from above.

use std::f64::consts::TAU;

use wayfold::{MapKind, Up};

use super::Changes;
use crate::labels::Label;
use crate::page::{Layer, Swatch};
use crate::shapes::{Line, Position, Rectangle, Shape, cross, distance};
use crate::sight::{Sample, Sight};
use crate::style::{self, Colour, Stroke};
use crate::view::Spot;

const CIRCLE_SIDES: u32 = 64;
const OUT_OF_SIGHT: Stroke = style::OBSTACLE.pen(1.3).dashed(3.0, 3.5);
const MARGIN: Colour = style::OBSTACLE.faded(55);
/// Page units. A label stands this far at most from the middle of its obstacle.
const MAX_CLEARANCE: f64 = 16.0;

struct Solid<'a> {
    id: &'a str,
    area: Option<u8>,
    /// Closed, anticlockwise on the page, and cut to the frame.
    outline: Line,
    heights: [f64; 2],
}

impl Changes<'_> {
    pub(super) fn draw_solids(&self, sight: &impl Sight, layer: &mut Layer) -> Vec<Label> {
        let solids = self.solids();
        let (hidden, seen): (Vec<_>, Vec<_>) =
            solids.iter().zip(self.hidden(&solids, sight)).partition(|(_, is_hidden)| *is_hidden);
        let outlines = |solids: &[(&Solid, bool)], colour| -> Vec<Line> {
            let like = solids.iter().filter(|(it, _)| self.colour(it.id, it.area) == colour);
            like.map(|(it, _)| it.outline.clone()).collect()
        };
        let kinds = [
            (style::MARK, 110, "marked with an area"),
            (style::OBSTACLE, 215, "obstacle"),
            (style::FAULT, 215, "obstacle in the way"),
        ];
        self.draw_margins(seen.iter().map(|(it, _)| *it), layer);
        for (colour, opacity, name) in kinds {
            let lines = outlines(&seen, colour);
            if !lines.is_empty() {
                let fill = colour.faded(opacity);
                layer.shapes.push(Shape::Path {
                    lines,
                    fill: Some(fill),
                    stroke: Some(colour.pen(1.5)),
                });
                layer.explain(Swatch::Fill(fill), name);
            }
            let lines = outlines(&hidden, colour);
            if !lines.is_empty() {
                let pen = Stroke { colour, ..OUT_OF_SIGHT };
                layer.shapes.push(Shape::stroked(lines, pen));
                layer.explain(Swatch::Line(pen), format!("{name}, {}", sight.hidden_means()));
            }
        }
        let label = |solid: &Solid| {
            let at = solid.middle();
            let reach =
                solid.outline.iter().map(|corner| distance(at, *corner)).fold(0.0, f64::max);
            self.obstacle_label(solid.id, solid.area, at, reach.min(MAX_CLEARANCE))
        };
        solids.iter().filter_map(label).collect()
    }

    fn solids(&self) -> Vec<Solid<'_>> {
        let solids = self.obstacles().filter_map(|(id, obstacle)| {
            let (plan, heights) = prism(&obstacle.shape, self.view.up)?;
            let corners = plan.into_iter().map(|corner| self.view.position(corner)).collect();
            Some(Solid {
                id,
                area: obstacle.area,
                outline: outline(corners, self.view.frame)?,
                heights,
            })
        });
        solids.collect()
    }

    /// An obstacle may hang over its floor or be sunk into it, so it is tried at three heights.
    fn hidden(&self, solids: &[Solid<'_>], sight: &impl Sight) -> Vec<bool> {
        let samples = solids.iter().flat_map(|solid| {
            let ([bottom, top], at) = (solid.heights, solid.middle());
            let heights =
                [bottom - self.world.map().agent().height / 2.0, bottom, bottom.midpoint(top)];
            heights.map(|height| Sample { spot: Spot { at, height }, along: [1.0, 0.0] })
        });
        let verdicts = sight.hidden(&samples.collect::<Vec<_>>());
        verdicts.chunks(3).map(|tries| tries.iter().all(|is_hidden| *is_hidden)).collect()
    }

    /// On a navmesh, an obstacle is grown by the agent's radius.
    fn draw_margins<'s>(&self, solids: impl Iterator<Item = &'s Solid<'s>>, layer: &mut Layer) {
        let (map, frame) = (self.world.map(), self.view.frame);
        let margin = map.agent().radius * self.view.scale;
        if map.kind() != MapKind::NavMesh || margin < self.view.pixel {
            return;
        }
        let [width, height] = [frame.right - frame.left, frame.bottom - frame.top];
        let room = Rectangle::around(frame.centre(), width - 2.0 * margin, height - 2.0 * margin);
        let lines: Vec<Line> = solids.filter_map(|it| outline(it.outline.clone(), room)).collect();
        if !lines.is_empty() {
            layer.shapes.push(Shape::stroked(lines, MARGIN.pen(2.0 * margin)));
            layer.explain(Swatch::Fill(MARGIN), "within the agent's radius of an obstacle");
        }
    }
}

impl Solid<'_> {
    fn middle(&self) -> Position {
        let corners = &self.outline[1..];
        [0, 1].map(|axis| corners.iter().map(|it| it[axis]).sum::<f64>() / corners.len() as f64)
    }
}

/// The outline in the plan axes, and the heights of the bottom and the top.
pub(crate) fn prism(shape: &wayfold::Shape, up: Up) -> Option<(Vec<[f64; 2]>, [f64; 2])> {
    let around = |middle: f64, size: f64| [middle - size / 2.0, middle + size / 2.0];
    match *shape {
        wayfold::Shape::Box { center, size, yaw } => {
            let ([x, y], [width, depth]) = (up.plan(center), up.plan(size));
            let (sin, cos) = if up == Up::Y { -yaw } else { yaw }.sin_cos();
            let corners = [[-0.5, -0.5], [0.5, -0.5], [0.5, 0.5], [-0.5, 0.5]]
                .map(|[a, b]| [a * width, b * depth])
                .map(|[a, b]| [x + a * cos - b * sin, y + a * sin + b * cos]);
            Some((corners.to_vec(), around(up.height(center), up.height(size))))
        }
        wayfold::Shape::Cylinder { center, radius, height } => {
            let [x, y] = up.plan(center);
            let turns =
                (0..CIRCLE_SIDES).map(|side| TAU * f64::from(side) / f64::from(CIRCLE_SIDES));
            let corners =
                turns.map(f64::sin_cos).map(|(sin, cos)| [x + radius * cos, y + radius * sin]);
            Some((corners.collect(), around(up.height(center), height)))
        }
        wayfold::Shape::Polygon { ref points, bottom, top } => {
            Some((points.clone(), [bottom, top]))
        }
        _ => None,
    }
}

/// The part of a polygon that is in `frame`, if any is. All wind one way, so that where two
/// overlap they do not cancel.
pub(super) fn outline(mut corners: Line, frame: Rectangle) -> Option<Line> {
    let sides = [
        (0, frame.left, 1.0),
        (0, frame.right, -1.0),
        (1, frame.top, 1.0),
        (1, frame.bottom, -1.0),
    ];
    for (axis, limit, inward) in sides {
        let depth = |corner: Position| (corner[axis] - limit) * inward;
        let mut kept = Vec::new();
        for (&from, &to) in corners.iter().zip(corners.iter().cycle().skip(1)) {
            kept.extend((depth(from) >= 0.0).then_some(from));
            if (depth(from) >= 0.0) != (depth(to) >= 0.0) {
                let share = depth(from) / (depth(from) - depth(to));
                kept.push([0, 1].map(|axis| from[axis] + (to[axis] - from[axis]) * share));
            }
        }
        corners = kept;
    }
    let first = *corners.first()?;
    corners.push(first);
    if corners.windows(2).map(|side| cross(first, side[0], side[1])).sum::<f64>() > 0.0 {
        corners.reverse();
    }
    Some(corners)
}
