//! What stops a taller or less nimble agent on one tile: low ceilings, steps and slopes.
//!
//! Each is measured on the level's own triangles, cut into bands of nearly one value, and merged into
//! large convex shapes, which take the strictest value of their parts.
//!
//! Invariant: none stops the map's own agent.

mod headroom;
mod merge;
mod slopes;
mod steps;

use wayfold::{Limit, Restriction};

use crate::ground::{Ground, Rim};
use merge::Shape;

/// What a value may be off by in a model of `f32` coordinates, in thousandths.
const NOISE: f64 = 0.1;

pub(crate) fn find(ground: &Ground, rims: &[Rim]) -> Vec<Restriction> {
    let (own, mut found) = (ground.scene.settings, Vec::new());
    let mut add = |shapes: Vec<Shape>, limit: &dyn Fn(f64) -> Limit| {
        for Shape { outline, severity, .. } in merge::merged(shapes, own.height) {
            let outline = outline.into_iter().map(|at| ground.point(at)).collect();
            found.push(Restriction::new(outline, limit(severity)));
        }
    };
    let up = |value: f64, parts: f64| (value * parts - NOISE).ceil() / parts;
    add(headroom::find(ground), &|lack| Limit::Headroom((-up(lack, 1e3)).max(own.height)));
    add(steps::find(rims, own.climb), &|rise| Limit::Step(up(rise, 1e3).min(own.climb)));
    add(slopes::find(ground), &|degrees| Limit::Slope(up(degrees, 1e2).min(own.slope)));
    found
}
