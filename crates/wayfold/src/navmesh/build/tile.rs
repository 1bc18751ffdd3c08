//! From polygons to one tile of a navmesh, whose open edges lie exactly on its border.

use rustc_hash::FxHashMap;

use super::draft::{Draft, HalfEdge};
use super::{merge, seams, trusted};
use crate::base::sort::Sort;
use crate::geometry::{Vec2, orient};
use crate::navmesh::floor_edges::FloorEdges;
use crate::navmesh::mesh::PolygonId;
use crate::navmesh::tiles::{Seam, side_along};
use crate::navmesh::{NavMesh, Parts};
use crate::{Error, MeshOptions, PolygonMesh, Repairs};

/// Vertices on the border are put at this many places a metre. Two tiles then mostly agree on where a
/// wall crosses it, and otherwise leave no edge shorter than cutting can tell from a point.
const PLACES: f64 = 1e4;

pub(in crate::navmesh) fn tile(
    input: &PolygonMesh,
    square: [[f64; 2]; 2],
    options: &MeshOptions,
) -> Result<(NavMesh, Vec<Seam>), Error> {
    options.validate()?;
    input.check_contents()?;
    let mut draft = trusted::draft(input, options.up, &mut Repairs::default())?;
    let (mut parts, mut polygons) = (Parts::default(), Vec::new());
    if !draft.triangles.is_empty() {
        seams::join(&mut draft, &[], options);
        settle_on_border(&mut draft, square, 2.0 * options.weld);
        (parts, polygons) = merge::polygons(&draft);
    }
    let mut navmesh = NavMesh::assemble(parts, options.up, options.agent)?;
    navmesh.floor_edges = FloorEdges::new(&input.floor_edges, options.up).into();
    let seams = seams_of(&draft, &polygons, &navmesh, square);
    Ok((navmesh, seams))
}

/// Moves the ends of open edges that are within `reach` of the border onto it, unless that would fold a
/// triangle over.
fn settle_on_border(draft: &mut Draft, square: [[f64; 2]; 2], reach: f64) {
    let line_at = |point: Vec2, axis: usize| {
        square.iter().map(|it| it[axis]).find(|line| (point.along(axis) - line).abs() <= reach)
    };
    let mut vertices = Vec::from_iter(draft.open_edges().flat_map(|edge| draft.vertices(edge)));
    vertices.retain(|&at| (0..2).any(|axis| line_at(draft.points[at as usize], axis).is_some()));
    vertices.arrange();
    vertices.dedup();
    let mut around: FxHashMap<u32, Vec<[u32; 3]>> =
        vertices.iter().map(|&vertex| (vertex, Vec::new())).collect();
    for corners in draft.triangles.iter().map(|triangle| triangle.vertices) {
        corners.iter().for_each(|at| _ = around.get_mut(at).map(|list| list.push(corners)));
    }
    for vertex in vertices {
        let point = draft.points[vertex as usize];
        let onto = |along: fn(f64) -> f64| {
            let [x, y] =
                [0, 1].map(|axis| line_at(point, axis).unwrap_or(along(point.along(axis))));
            Vec2::new(x, y)
        };
        let fits = |&to: &Vec2| {
            around[&vertex].iter().all(|corners| {
                let [a, b, c] =
                    corners.map(|at| if at == vertex { to } else { draft.points[at as usize] });
                orient(a, b, c) > 0.0
            })
        };
        let places = [onto(|at| (at * PLACES).round() / PLACES), onto(|at| at)];
        draft.points[vertex as usize] = places.into_iter().find(fits).unwrap_or(point);
    }
}

/// The stretches of the merged polygons' edges that were open edges on the border.
fn seams_of(
    draft: &Draft,
    polygons: &[PolygonId],
    navmesh: &NavMesh,
    square: [[f64; 2]; 2],
) -> Vec<Seam> {
    let on_border = |ends: [Vec2; 2]| {
        let side = side_along(ends, square)?;
        let [a, b] = ends.map(|end| end.along(1 - side % 2));
        Some((side, [a.min(b), a.max(b)]))
    };
    let (mesh, mut seams) = (&navmesh.mesh, Vec::new());
    let with_place = |open: HalfEdge| Some((open, on_border(draft.ends(open).map(|it| it.plan))?));
    for (open, (side, [from, to])) in draft.open_edges().filter_map(with_place) {
        seams.extend(mesh.edge_ids(polygons[open.triangle()]).filter_map(|edge| {
            let (_, [low, high]) = on_border(mesh.ends(edge)).filter(|it| it.0 == side)?;
            let span = [from.max(low), to.min(high)];
            (span[0] < span[1]).then_some(Seam { edge, span })
        }));
    }
    seams.arrange_by(|a, b| a.edge.cmp(&b.edge).then(a.span[0].total_cmp(&b.span[0])));
    seams.dedup_by(|next, kept| {
        let goes_on = next.edge == kept.edge && next.span[0] <= kept.span[1];
        kept.span[1] = if goes_on { kept.span[1].max(next.span[1]) } else { kept.span[1] };
        goes_on
    });
    seams
}
