//! From polygons that know their neighbours to a draft. Nothing is welded; every claim is checked.

use rustc_hash::FxHashMap;

use super::draft::{Draft, HalfEdge, Triangle, facets_of};
use crate::geometry::{Spot, Vec2, orient, tolerance, triangulate};
use crate::model::reason::Position;
use crate::navmesh::surface::Plane;
use crate::{Error, PolygonMesh, Repairs, Side, SourcePolygon, Up};

/// A polygon, the neighbour that it names, and the vertices of the edge between them.
type Claim = (u32, u32, [u32; 2]);

pub(super) fn draft(input: &PolygonMesh, up: Up, repairs: &mut Repairs) -> Result<Draft, Error> {
    let spots: Vec<Spot> = input.vertices.iter().map(|&vertex| up.spot(vertex)).collect();
    let mut draft =
        Draft { points: spots.iter().map(|spot| spot.plan).collect(), ..Draft::default() };
    let mut claims = Vec::new();
    let mut is_flat = vec![false; input.polygons.len()];
    for (polygon, source) in input.polygons.iter().zip(0..) {
        let corners = anticlockwise(polygon, &draft.points);
        let outline: Vec<Vec2> = corners.iter().map(|&(at, _)| draft.points[at as usize]).collect();
        let Some(ears) = triangulate(&outline) else {
            if doubled_area(&outline).abs() > tolerance::SLIVER || !is_line(&outline) {
                let place = Position(input.vertices[corners[0].0 as usize]);
                return Err(Error::map(format!("polygon {source}, at {place}, crosses itself")));
            }
            is_flat[source as usize] = true;
            repairs.zero_area_triangles += 1;
            continue;
        };
        let first = draft.triangles.len();
        for ear in &ears {
            let vertices = ear.map(|corner| corners[corner].0);
            let heights = vertices.map(|vertex| spots[vertex as usize].height);
            let twins = [HalfEdge::WALL; 3];
            draft.triangles.push(Triangle { vertices, heights, twins, source, area: polygon.area });
        }
        link_within(&mut draft, first, &ears, &corners, &mut claims);
        add_detail(&mut draft, first, polygon, up);
    }
    link_neighbours(&mut draft, &claims, &is_flat).map_err(|(polygon, neighbour, ends)| {
        let [from, to] = ends.map(|vertex| Position(input.vertices[vertex as usize]));
        Error::map(format!(
            "polygon {polygon} has polygon {neighbour} as its neighbour from {from} to {to}, but \
             that one does not lie across this edge and name it in return"
        ))
    })?;
    Ok(draft)
}

/// The polygon's corners going anticlockwise, without edges of no length.
fn anticlockwise(polygon: &SourcePolygon, points: &[Vec2]) -> Vec<(u32, Side)> {
    let count = polygon.corners.len();
    let outline: Vec<Vec2> = polygon.corners.iter().map(|&(at, _)| points[at as usize]).collect();
    let reversed = doubled_area(&outline) < 0.0;
    let edges = (0..count).filter(|&at| outline[at] != outline[(at + 1) % count]);
    let mut corners: Vec<(u32, Side)> = edges
        .map(|at| (polygon.corners[(at + usize::from(reversed)) % count].0, polygon.corners[at].1))
        .collect();
    if reversed {
        corners.reverse();
    }
    // A polygon that is all one point stays as it is, to be dropped as flat.
    if corners.len() < 3 { polygon.corners.clone() } else { corners }
}

fn doubled_area(outline: &[Vec2]) -> f64 {
    outline.windows(2).map(|pair| orient(outline[0], pair[0], pair[1])).sum()
}

fn is_line(outline: &[Vec2]) -> bool {
    outline.windows(2).all(|pair| orient(outline[0], pair[0], pair[1]).abs() <= tolerance::SLIVER)
}

/// Links the triangles of one polygon to one another, and notes what it says of its outer edges.
fn link_within(
    draft: &mut Draft,
    first: usize,
    ears: &[[usize; 3]],
    corners: &[(u32, Side)],
    claims: &mut Vec<(Claim, HalfEdge)>,
) {
    // Clipping an ear leaves a new edge from its first corner, which a later ear picks up.
    let mut cut_from: Vec<Option<HalfEdge>> = vec![None; corners.len()];
    for (number, ear) in ears.iter().enumerate() {
        let is_last = number + 1 == ears.len();
        for (side, &corner) in ear.iter().enumerate().take(if is_last { 3 } else { 2 }) {
            let edge = HalfEdge::new(first + number, side);
            match (cut_from[corner], corners[corner].1) {
                (Some(cut), _) => draft.link(edge, cut),
                (None, Side::Wall) => {}
                (None, Side::Seam) => draft.link(edge, HalfEdge::OPEN),
                (None, Side::Neighbour(neighbour)) => {
                    let source = draft.triangles[first].source;
                    claims.push(((source, neighbour, draft.vertices(edge)), edge));
                }
            }
        }
        cut_from[ear[0]] = Some(HalfEdge::new(first + number, 2));
    }
}

/// Keeps the polygon's detail, unless it says no more than the corners do.
fn add_detail(draft: &mut Draft, first: usize, polygon: &SourcePolygon, up: Up) {
    let facets = facets_of(&polygon.detail, up);
    let plane = Plane::through(draft.facet(first));
    let corners = (first..draft.triangles.len()).flat_map(|triangle| draft.facet(triangle));
    let mut spots = corners.chain(facets.as_flattened().iter().copied());
    if !facets.is_empty()
        && spots.any(|spot| (plane.height(spot.plan) - spot.height).abs() > tolerance::LEVEL)
    {
        draft.details.insert(draft.triangles[first].source, facets);
    }
}

/// Returns the first claim that is not answered, as the error.
fn link_neighbours(
    draft: &mut Draft,
    claims: &[(Claim, HalfEdge)],
    is_flat: &[bool],
) -> Result<(), Claim> {
    let edges: FxHashMap<Claim, HalfEdge> = claims.iter().copied().collect();
    for &(claim @ (polygon, neighbour, [from, to]), edge) in claims {
        let twin = if is_flat[neighbour as usize] {
            // Those on either side of a dropped polygon overlap, and are joined as a seam.
            HalfEdge::OPEN
        } else {
            *edges.get(&(neighbour, polygon, [to, from])).ok_or(claim)?
        };
        draft.link(edge, twin);
    }
    Ok(())
}
