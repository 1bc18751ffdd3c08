//! From a shape as callers give it to the prism that it fills.

use crate::geometry::tolerance::{FOOTING, SURFACE, THINNEST};
use crate::geometry::{Prism, Section, Vec2, crosses_itself};
use crate::limits::{self, MAX_OUTLINE_POINTS};
use crate::{Shape, Up};

/// `None` for the shapes that only graphs have. The error is the end of a sentence about the
/// obstacle.
pub(crate) fn prism(shape: &Shape, up: Up, agent_height: f64) -> Result<Option<Prism>, String> {
    let (section, [bottom, top]) = match shape {
        Shape::Box { center, size, yaw } => {
            check(center, &[("the size", size)])?;
            if !yaw.is_finite() {
                return Err(format!("has the yaw {yaw}, which is not a finite number"));
            }
            let (middle, size) = (up.spot(*center), up.spot(*size));
            let (sin, cos) = libm::sincos(if up == Up::Y { -yaw } else { *yaw });
            let across = Vec2::new(cos, sin) * (size.plan.x.max(THINNEST) / 2.0);
            let along = Vec2::new(-sin, cos) * (size.plan.y.max(THINNEST) / 2.0);
            let signs = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)];
            let corners = signs.map(|(a, b)| middle.plan + (across * a + along * b));
            (Section::Ring(corners.to_vec()), around(middle.height, size.height))
        }
        Shape::Cylinder { center, radius, height } => {
            check(center, &[("the radius", &[*radius]), ("the height", &[*height])])?;
            let middle = up.spot(*center);
            let disc = Section::Disc { centre: middle.plan, radius: radius.max(THINNEST / 2.0) };
            (disc, around(middle.height, *height))
        }
        Shape::Polygon { points, bottom, top } => {
            check(&[*bottom, *top], &[])?;
            if top < bottom {
                return Err(format!("has its top, {top}, below its bottom, {bottom}"));
            }
            (Section::Ring(ring(points)?), [*bottom, *top])
        }
        Shape::Edge { .. } | Shape::Node(_) => return Ok(None),
    };
    let lowest = (bottom - agent_height + SURFACE).min(bottom - SURFACE);
    Ok(Some(Prism {
        section,
        heights: [bottom, top],
        floors: [lowest, (top - SURFACE).max(bottom + FOOTING)],
    }))
}

fn around(middle: f64, size: f64) -> [f64; 2] {
    [middle - size / 2.0, middle + size / 2.0]
}

fn check(coordinates: &[f64], lengths: &[(&str, &[f64])]) -> Result<(), String> {
    let mut values = lengths.iter().flat_map(|&(name, all)| all.iter().map(move |&it| (name, it)));
    let bad_length = values.find_map(|(name, value)| limits::distance_fault(name, value));
    let fault = limits::coordinate_fault(coordinates)
        .or(bad_length.map(|fault| format!("cannot be placed: {fault}")));
    fault.map_or(Ok(()), Err)
}

/// The outline, anticlockwise and without repeated points.
fn ring(points: &[[f64; 2]]) -> Result<Vec<Vec2>, String> {
    if points.len() > MAX_OUTLINE_POINTS {
        return Err(format!("has {} points, past the limit of {MAX_OUTLINE_POINTS}", points.len()));
    }
    check(points.as_flattened(), &[])?;
    let mut ring: Vec<Vec2> = points.iter().map(|&[x, y]| Up::Z.spot([x, y, 0.0]).plan).collect();
    ring.dedup();
    if ring.len() > 1 && ring.first() == ring.last() {
        ring.pop();
    }
    if ring.len() < 3 {
        return Err(format!("has {} different points, but an outline needs 3", ring.len()));
    }
    if let Some(Vec2 { x, y }) = crosses_itself(&ring) {
        return Err(format!("has an outline that meets itself, on the side from ({x}, {y})"));
    }
    let area: f64 = ring.windows(2).map(|it| (it[0] - ring[0]).cross(it[1] - ring[0])).sum();
    if area < 0.0 {
        ring.reverse();
    }
    Ok(ring)
}
