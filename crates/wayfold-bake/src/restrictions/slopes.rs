//! Sloping ground, but for what other floors bury.

use super::merge::Shape;
use crate::convex::{self, Outline};
use crate::ground::{Facet, Ground, LEVEL};

/// A floor must be this many metres over another to bury it.
const BURIED: f64 = 0.002;
/// Scraps of fewer square metres are rounding.
const SCRAP: f64 = 1e-6;

/// Bands are whole degrees.
pub(super) fn find(ground: &Ground) -> Vec<Shape> {
    let mut shapes = Vec::new();
    for facet in ground.facets.iter().filter(|it| !it.is_bevel && it.plane.slope.length() > LEVEL) {
        let degrees = libm::atan(facet.plane.slope.length()).to_degrees();
        let shape = |part| Shape::new(part, facet.plane, (degrees - 1e-3) as i32, degrees);
        shapes.extend(exposed(ground, facet).into_iter().filter_map(shape));
    }
    shapes
}

/// The parts of `facet` that are in the tile, and have no floor close above them.
fn exposed(ground: &Ground, facet: &Facet) -> Vec<Outline> {
    let headroom = f64::from(ground.scene.headroom);
    let mut parts = vec![ground.within_tile(facet.outline.clone(), 0)];
    for other in ground.near(&parts[0], -convex::ON_LINE, [0.0, headroom]) {
        let is_above = other.outline.iter().any(|&at| facet.plane.gap(at) > BURIED);
        if !is_above || convex::are_apart(&facet.outline, &other.outline) {
            continue;
        }
        let mut cover = other.outline.clone();
        convex::clip(&mut cover, &|at| facet.plane.gap(at) - BURIED);
        convex::clip(&mut cover, &|at| headroom - facet.plane.gap(at));
        if convex::area(&cover) > SCRAP {
            parts = without(parts, &convex::hull(cover));
        }
    }
    parts.retain(|part| convex::area(part) > SCRAP);
    parts
}

fn without(parts: Vec<Outline>, cover: &Outline) -> Vec<Outline> {
    let mut left = Vec::new();
    for mut part in parts {
        if convex::are_apart(&part, cover) {
            left.push(part);
            continue;
        }
        for side in convex::sides(cover) {
            let mut outside = part.clone();
            convex::clip(&mut outside, &|at| -convex::leftness(side, at));
            convex::clip(&mut part, &|at| convex::leftness(side, at));
            if convex::area(&outside) > SCRAP {
                left.push(convex::hull(outside));
            }
        }
    }
    left
}
