//! Filling a region's simplified borders with triangles.

use i_triangle::i_overlay::core::fill_rule::FillRule;
use i_triangle::i_overlay::core::overlay::IntOverlayOptions;
use i_triangle::i_overlay::i_float::int::point::IntPoint;
use i_triangle::int::custom::IntCustomTriangulatable;
use i_triangle::int::validation::Validation;
use rustc_hash::FxHashMap;
use wayfold::Side;

use super::heights::Heights;
use super::simplify::Corner;
use super::{Face, Patch, Vertex, detail};

/// Borders are cut in whole numbers, fine enough for the rare place where two of them cross.
const UNITS_PER_HALF_CELL: i32 = 1024;

pub(super) fn region(rings: &[Vec<Corner>], heights: &Heights, area: u8, cell: f64) -> Patch {
    let units = |corner: &Corner| corner.at.map(|at| at * UNITS_PER_HALF_CELL);
    let contour =
        |ring: &Vec<Corner>| ring.iter().map(units).map(|[x, y]| IntPoint::new(x, y)).collect();
    let shape: Vec<Vec<IntPoint<i32>>> =
        rings.iter().filter(|ring| ring.len() >= 3).map(contour).collect();
    // Neighbours meet at corners that lie on a straight line, so those have to stay.
    let validation =
        Validation { fill_rule: FillRule::Positive, options: IntOverlayOptions::keep_all_points() };
    let triangulation = shape.custom_triangulate(validation).into_delaunay().into_raw();
    let points: Vec<[i32; 2]> =
        triangulation.points().iter().map(|point| [point.x, point.y]).collect();
    let indices = triangulation.triangle_indices::<u32>();
    let triangles = indices.as_chunks::<3>().0;

    let sides = |&[a, b, c]: &[u32; 3]| [[a, b], [b, c], [c, a]];
    let faces_by_side: FxHashMap<[u32; 2], u32> = triangles
        .iter()
        .zip(0..)
        .flat_map(|(triangle, face)| sides(triangle).map(|side| (side, face)))
        .collect();
    let (mut walls, mut movable) = (FxHashMap::default(), FxHashMap::default());
    for (corner, next) in rings.iter().flat_map(|ring| ring.iter().zip(ring.iter().cycle().skip(1)))
    {
        walls.insert([units(corner), units(next)], corner.is_wall);
        movable.insert(units(corner), corner.is_movable);
    }

    let in_cells =
        |point: &[i32; 2]| point.map(|at| f64::from(at) / f64::from(2 * UNITS_PER_HALF_CELL));
    let local: Vec<[f64; 3]> =
        points.iter().map(in_cells).map(|at| [at[0], at[1], heights.at(at)]).collect();
    let across = |side @ [from, to]: [u32; 2]| match faces_by_side.get(&[to, from]) {
        Some(&face) => Side::Neighbour(face),
        None if walls.get(&side.map(|vertex| points[vertex as usize])) == Some(&true) => Side::Wall,
        None => Side::Seam,
    };
    let face = |triangle: &[u32; 3]| Face {
        corners: sides(triangle).map(|side| (side[0], across(side))),
        area,
        detail: detail::facets(triangle.map(|vertex| local[vertex as usize]), heights, cell),
    };
    let vertex = |(&[x, y, height], point): (&[f64; 3], &[i32; 2])| Vertex {
        position: [heights.origin[0] as f64 + x, heights.origin[1] as f64 + y, height],
        is_movable: movable.get(point) == Some(&true),
    };
    Patch {
        vertices: local.iter().zip(&points).map(vertex).collect(),
        faces: triangles.iter().map(face).collect(),
    }
}
