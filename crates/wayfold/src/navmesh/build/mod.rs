//! From raw input to a navmesh, in near-linear time.
//!
//! Both kinds of input become a [`Draft`] of linked triangles. Its open edges are then joined, and
//! its triangles merged into large convex polygons.

mod backs;
mod chords;
mod draft;
mod gapes;
mod merge;
mod overlap;
mod rings;
mod seams;
#[cfg(feature = "any-agent")]
mod shrink;
mod soup;
mod stitch;
mod tile;
mod trusted;
mod weld;

use super::floor_edges::FloorEdges;
use super::leeway::Chord;
use super::mesh::NONE;
use super::{MeshOptions, NavMesh, NearMiss, PolygonMesh, Repairs, Seam, Triangles};
use crate::Error;
use crate::base::sort::Sort;
use draft::{Draft, HalfEdge};
#[cfg(feature = "any-agent")]
pub(super) use shrink::shrink;
pub(super) use tile::tile;

pub(crate) fn from_triangles(input: &Triangles, options: &MeshOptions) -> Result<NavMesh, Error> {
    options.validate()?;
    input.validate()?;
    let mut repairs = report_for(input.vertices.len(), input.indices.len());
    let draft = soup::draft(input, options, &mut repairs);
    let chords =
        if options.exact_heights { Vec::new() } else { chords::find(&draft, input.indices.len()) };
    finish(draft, &chords, options, repairs)
}

pub(crate) fn from_polygons(input: &PolygonMesh, options: &MeshOptions) -> Result<NavMesh, Error> {
    options.validate()?;
    input.validate()?;
    let mut repairs = report_for(input.vertices.len(), input.polygons.len());
    let draft = trusted::draft(input, options.up, &mut repairs)?;
    let mut navmesh = finish(draft, &[], options, repairs)?;
    // These seams were declared, as the borders of tiles are, so joining them mended nothing.
    (navmesh.repairs.seams, navmesh.repairs.t_junctions) = (Vec::new(), 0);
    navmesh.floor_edges = FloorEdges::new(&input.floor_edges, options.up).into();
    Ok(navmesh)
}

fn report_for(source_vertices: usize, source_faces: usize) -> Repairs {
    Repairs { source_vertices, source_faces, ..Repairs::default() }
}

fn finish(
    mut draft: Draft,
    chords: &[Option<Chord>],
    options: &MeshOptions,
    mut repairs: Repairs,
) -> Result<NavMesh, Error> {
    if draft.triangles.is_empty() {
        return Err(Error::map(format!(
            "none of the {} faces covers any ground seen from above; check which axis is up, and \
             that they are larger than the weld distance, {}",
            repairs.source_faces, options.weld
        )));
    }
    let joined = seams::join(&mut draft, chords, options);
    repairs.t_junctions = joined.t_junctions;
    repairs.point_contacts = draft.point_contacts();

    let (parts, polygons) = merge::polygons(&draft);
    let mut navmesh = NavMesh::assemble(parts, options.up, options.agent)?;
    navmesh.leeway = chords::leeway(chords, &draft, &polygons);
    let island = |edge: HalfEdge| navmesh.island_of(polygons[edge.triangle()]);

    let point = |spot| options.up.point(spot);
    repairs.seams.extend(joined.seams.iter().map(|seam| Seam {
        from: point(seam.ends[0]),
        to: point(seam.ends[1]),
        step: seam.step,
        island: island(seam.edge),
    }));
    repairs.near_misses.extend(joined.near_misses.iter().map(|miss| NearMiss {
        point: point(miss.middle),
        length: miss.length,
        gap: miss.gap,
        step: miss.step,
        islands: miss.edges.map(island),
    }));
    repairs.near_misses.arrange_by(|a, b| {
        let is_inner = |miss: &NearMiss| miss.islands[0] == miss.islands[1];
        is_inner(a).cmp(&is_inner(b)).then((a.gap + a.step).total_cmp(&(b.gap + b.step)))
    });

    let mut source_islands = vec![NONE; repairs.source_faces];
    for (triangle, &polygon) in draft.triangles.iter().zip(&polygons) {
        source_islands[triangle.source as usize] = navmesh.island_of(polygon);
    }
    (navmesh.source_islands, navmesh.repairs) = (source_islands, repairs);
    Ok(navmesh)
}
