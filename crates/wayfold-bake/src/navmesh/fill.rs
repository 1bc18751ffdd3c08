//! Taking the strips along walls out of a region, and filling what is left with triangles.
//!
//! `i_triangle` does both. Round 10,000 holes it took 0.08 s, and `earcut`, which cannot cut, 0.34 s.

use i_triangle::i_overlay::core::fill_rule::FillRule;
use i_triangle::i_overlay::core::overlay::{IntOverlayOptions, Overlay, ShapeType};
use i_triangle::i_overlay::core::overlay_rule::OverlayRule;
use i_triangle::i_overlay::core::solver::Solver;
use i_triangle::i_overlay::i_float::int::point::IntPoint;
use i_triangle::int::unchecked::IntUncheckedTriangulatable;
use rustc_hash::FxHashMap;
use wayfold::Side;

use super::heights::Heights;
use super::simplify::Corner;
use super::{Face, Patch, detail};
use crate::plan::Vec2;

/// Borders are cut in whole numbers: fine enough to leave no kink in a wall that crosses a tile's
/// border, and coarse enough for the largest window to stay within the library's range.
const UNITS_PER_CELL: f64 = (1 << 20) as f64;
/// How many cells cutting can move a point off a seam.
const ON_SEAM: f64 = 1e-4;
/// An island of this many cells or fewer, such as the middle of a stool, is not worth having.
const SPECK_CELLS: f64 = 9.0;

type Contour = Vec<IntPoint<i32>>;

fn in_units(at: Vec2) -> IntPoint<i32> {
    let [x, y] = at.0.map(|cells| (cells * UNITS_PER_CELL).round() as i32);
    IntPoint::new(x, y)
}

fn in_cells(at: &IntPoint<i32>) -> Vec2 {
    Vec2([at.x, at.y].map(|units| f64::from(units) / UNITS_PER_CELL))
}

/// Each of a ring's items with the next.
fn pairs<T>(ring: &[T]) -> impl Iterator<Item = [&T; 2]> {
    ring.iter().zip(ring.iter().cycle().skip(1)).map(<[&T; 2]>::from)
}

pub(super) fn region(
    rings: &[Vec<Corner>],
    strips: &[Vec<Vec2>],
    heights: impl FnOnce() -> Heights,
    area: u8,
    cell: f64,
) -> Patch {
    let place = |corner: &Corner| Vec2(corner.at.map(|halves| f64::from(halves) / 2.0));
    let borders = rings.iter().flat_map(|ring| pairs(ring));
    let seams: Vec<[Vec2; 2]> =
        borders.filter(|it| !it[0].is_wall).map(|it| it.map(place)).collect();
    let is_seam = |ends: [&IntPoint<i32>; 2]| {
        seams.iter().any(|&seam| ends.iter().all(|end| in_cells(end).distance_to(seam) <= ON_SEAM))
    };

    // Neighbours meet at corners that lie on a straight line, so those have to stay.
    let mut overlay = Overlay::new_custom(0, IntOverlayOptions::keep_all_points(), Solver::FRAG);
    for ring in rings.iter().filter(|ring| ring.len() >= 3) {
        overlay.add_path_iter(ring.iter().map(place).map(in_units), ShapeType::Subject);
    }
    for strip in strips {
        overlay.add_path_iter(strip.iter().copied().map(in_units), ShapeType::Clip);
    }
    let mut shapes = overlay.overlay(OverlayRule::Difference, FillRule::Positive);
    shapes.retain(|shape| {
        ground(&shape[0]) > SPECK_CELLS || shape.iter().flat_map(|it| pairs(it)).any(is_seam)
    });
    if shapes.is_empty() {
        return Patch::default();
    }

    let triangulation = shapes.uncheck_triangulate().into_delaunay().into_raw();
    let (points, indices) = (triangulation.points(), triangulation.triangle_indices::<u32>());
    let triangles = indices.as_chunks::<3>().0;
    let sides = |&[a, b, c]: &[u32; 3]| [[a, b], [b, c], [c, a]];
    let faces_by_side: FxHashMap<[u32; 2], u32> = triangles
        .iter()
        .zip(0..)
        .flat_map(|(triangle, face)| sides(triangle).map(|side| (side, face)))
        .collect();
    let across = |side @ [from, to]: [u32; 2]| match faces_by_side.get(&[to, from]) {
        Some(&face) => Side::Neighbour(face),
        None if is_seam(side.map(|vertex| &points[vertex as usize])) => Side::Seam,
        None => Side::Wall,
    };
    let heights = heights();
    let local: Vec<[f64; 3]> =
        points.iter().map(in_cells).map(|Vec2(at)| [at[0], at[1], heights.at(at)]).collect();
    let face = |triangle: &[u32; 3]| Face {
        corners: sides(triangle).map(|side| (side[0], across(side))),
        area,
        detail: detail::facets(triangle.map(|vertex| local[vertex as usize]), &heights, cell),
    };
    let [left, bottom] = heights.origin.map(|at| at as f64);
    Patch {
        vertices: local.iter().map(|&[x, y, height]| [left + x, bottom + y, height]).collect(),
        faces: triangles.iter().map(face).collect(),
    }
}

/// In cells.
fn ground(contour: &Contour) -> f64 {
    pairs(contour).map(|[from, to]| in_cells(from).cross(in_cells(to))).sum::<f64>() / 2.0
}
