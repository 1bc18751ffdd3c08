//! The shadows that ceilings cast on the floors straight below them.

use super::merge::{self, Shape};
use crate::boxes::{self, Boxes};
use crate::convex::{self, Outline};
use crate::geometry::{self, Position};
use crate::ground::{Ground, Wanted};

/// The range of headroom in one band, in metres, and so the most by which it errs.
const BAND: f64 = 0.2;
/// What a height may be off by in `f32`.
const ROUNDING: f64 = 1e-3;
/// A headroom this far short of a band is in it.
const NOISE: f64 = 5e-5;

/// A shape's severity is its headroom, negated.
pub(super) fn find(ground: &Ground) -> Vec<Shape> {
    let (least, most) = (f64::from(ground.scene.headroom), ground.scene.settings.tallest());
    let lowest =
        ground.facets.iter().flat_map(|it| &it.outline).fold(f64::MAX, |low, at| low.min(at[2]));
    let ceiling = |&triangle: &u32| {
        let corners = ground.corners(triangle);
        corners.iter().find(|at| at[2] >= lowest + least)?;
        let normal = geometry::normal(corners);
        let faces_down = normal[2] < -ROUNDING * geometry::dot(normal, normal).sqrt();
        // Under every other face of a solid is one that faces down.
        if !faces_down && ground.scene.shells.faces_out(triangle as usize) {
            return None;
        }
        let outline = ground.within_tile(corners.to_vec(), 0);
        let floors = boxes::around(&outline, 0.0, [most, -least]).map(|corner| corner[2]);
        is_ceiling(ground, &outline, faces_down, floors).then_some((outline, faces_down))
    };
    let ceilings = Vec::from_iter(ground.tile.triangles.iter().filter_map(ceiling));
    let mut shapes = Vec::new();
    if ceilings.is_empty() {
        return shapes;
    }
    let floors = floors(ground);
    let extents = floors.iter().map(|floor| boxes::around(&floor.outline, 0.0, [0.0; 2]));
    let boxes = Boxes::new(&Vec::from_iter(extents));
    for (ceiling, faces_down) in &ceilings {
        for at in boxes.overlapping(&boxes::around(ceiling, 0.0, [most, -least])) {
            add_shadow(ground, ceiling.clone(), *faces_down, &floors[at], &mut shapes);
        }
    }
    shapes
}

/// Level facets are merged first, or each would cut up the shadows on it.
fn floors(ground: &Ground) -> Vec<Shape> {
    let shapes = ground.facets.iter().filter(|it| !it.is_bevel).zip(0..).filter_map(|(it, at)| {
        let is_level = it.plane.slope.length() < 1e-5;
        let band = if is_level { 2 * (it.outline[0][2] * 1e4).round() as i32 } else { 2 * at + 1 };
        Shape::new(it.outline.clone(), it.plane, band, 0.0)
    });
    merge::merged(shapes.collect(), 0.0)
}

/// Whether any of `outline` is the first thing over a floor that is between two heights. What faces
/// down also counts from the next cell, since it may jut out of a wall by less than one.
fn is_ceiling(ground: &Ground, outline: &[Position], faces_down: bool, floor: [f64; 2]) -> bool {
    let [low, high] = boxes::around(outline, 0.0, [ROUNDING; 2]).map(|corner| corner[2]);
    let (reach, high) = if faces_down { (1.0, f64::INFINITY) } else { (0.01, high) };
    !outline.is_empty() && ground.has_floor(outline, reach, &Wanted { floor, ceiling: [low, high] })
}

fn add_shadow(
    ground: &Ground,
    mut ceiling: Outline,
    faces_down: bool,
    floor: &Shape,
    shapes: &mut Vec<Shape>,
) {
    let (scene, plane) = (ground.scene, floor.plane);
    let (least, most) = (f64::from(scene.headroom), scene.settings.tallest());
    let is_upright = convex::area(&ceiling).abs() < 1e-9;
    convex::clip_to(&mut ceiling, &floor.outline);
    convex::clip(&mut ceiling, &|at| plane.gap(at) - least);
    convex::clip(&mut ceiling, &|at| most - NOISE - plane.gap(at));
    // Of a ceiling that only touches the floor's outline, the floor beyond gets the shadow.
    while !ceiling.is_empty() && (is_upright || convex::area(&ceiling).abs() > 1e-9) {
        let headroom = ceiling.iter().map(|&at| plane.gap(at)).fold(f64::MAX, f64::min);
        let band = ((headroom + 2.0 * NOISE) / BAND).floor();
        let (top, mut part) = ((band + 1.0) * BAND - NOISE, ceiling.clone());
        convex::clip(&mut part, &|at| top - plane.gap(at));
        convex::clip(&mut ceiling, &|at| plane.gap(at) - top);
        let shadow = Vec::from_iter(part.iter().map(|&at| [at[0], at[1], at[2] - plane.gap(at)]));
        let reach = [f64::from(scene.rise) + 0.02, least / 2.0];
        let floors = boxes::around(&shadow, 0.0, reach).map(|corner| corner[2]);
        if is_ceiling(ground, &part, faces_down, floors) {
            shapes.extend(Shape::new(shadow, plane, band as i32, -headroom));
        }
    }
}
