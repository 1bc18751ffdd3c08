//! A navmesh in a `.wayfold` file: its settings, polygons, repair report, index, leeway and
//! floor edges. One that takes pieces has instead its tiles, its pieces and its index.
//!
//! Only what defines the mesh is stored. The rest is derived, and all is checked, on loading.

use super::floor_edges::FloorEdges;
use super::index::{Labels, Landmarks};
use super::leeway::Leeway;
use super::mesh::NONE;
use super::surface::Plane;
use super::{NavIndex, NavMesh, NearMiss, Parts, Repairs, Seam};
use crate::base::codec::{self, Reader, Writer};
use crate::base::features::HAS_PIECES;
use crate::geometry::{Spot, Vec2};
use crate::{AgentSize, Error, Up};

/// In place of the up axis, from version 3.
const TILED: u8 = 2;

const NO_INDEX: u8 = 0;
const HUB_LABELS: u8 = 1;
const LANDMARKS: u8 = 2;

pub(crate) fn write(navmesh: &NavMesh, index: Option<&NavIndex>, out: &mut Writer) {
    if let Some(tiling) = navmesh.tiling() {
        out.u8(TILED);
        tiling.write(out);
        return write_index(index, out);
    }
    out.u8(u8::from(navmesh.up == Up::Z));
    out.f64s([navmesh.agent.radius, navmesh.agent.height]);
    write_polygons(navmesh, out);
    out.list(&navmesh.source_islands, |out, &island| out.u32s([island]));
    write_repairs(&navmesh.repairs, out);
    write_index(index, out);
    navmesh.leeway.write(out);
    navmesh.floor_edges.write(out);
}

fn write_index(index: Option<&NavIndex>, out: &mut Writer) {
    match index {
        None => out.u8(NO_INDEX),
        Some(NavIndex::Labels(labels)) => {
            out.u8(HUB_LABELS);
            labels.write(out);
        }
        Some(NavIndex::Landmarks(landmarks)) => {
            out.u8(LANDMARKS);
            landmarks.write(out);
        }
    }
}

pub(crate) fn read(input: &mut Reader) -> Result<(NavMesh, Option<NavIndex>), Error> {
    let up = match input.u8()? {
        TILED if !HAS_PIECES => return Err(Error::left_out("the map takes pieces", "navmesh")),
        TILED if input.version >= 3 => {
            let navmesh = NavMesh::read_tiles(input)?;
            return read_index(input, &navmesh).map(|index| (navmesh, index));
        }
        0 => Up::Y,
        _ => Up::Z,
    };
    let [radius, height] = input.coordinates()?.map(f64::abs);
    let parts = read_polygons(input)?;
    if parts.areas.is_empty() {
        return Err(Error::damaged("it has no polygons"));
    }
    let mut navmesh =
        NavMesh::assemble(parts, up, AgentSize { radius, height }).map_err(Error::damaged)?;
    navmesh.source_islands = input.list(4, |input| input.u32s().map(|[island]| island))?;
    navmesh.repairs = read_repairs(input)?;
    check_islands(&navmesh)?;
    let index = read_index(input, &navmesh)?;
    if input.version >= 2 {
        navmesh.leeway = Leeway::read(input, navmesh.areas.len())?;
        navmesh.floor_edges = FloorEdges::read(input)?.into();
    }
    Ok((navmesh, index))
}

fn read_index(input: &mut Reader, navmesh: &NavMesh) -> Result<Option<NavIndex>, Error> {
    let corners = navmesh.mesh.corners.len();
    Ok(match input.u8()? {
        NO_INDEX => None,
        HUB_LABELS => Some(NavIndex::Labels(Labels::read(input, &navmesh.mesh)?)),
        LANDMARKS => Some(NavIndex::Landmarks(Landmarks::read(input, corners)?)),
        kind => return Err(codec::newer(format_args!("has an index of kind {kind}"))),
    })
}

pub(super) fn write_polygons(navmesh: &NavMesh, out: &mut Writer) {
    let write_spot =
        |out: &mut Writer, spot: Spot| out.f64s([spot.plan.x, spot.plan.y, spot.height]);
    out.list(navmesh.mesh.all_edges(), |out, edge| {
        out.f64s([edge.origin.x, edge.origin.y]);
        out.u32s([edge.twin().map_or(NONE, |twin| twin.0)]);
    });
    out.list(navmesh.mesh.polygon_ids(), |out, polygon| {
        out.u32s([navmesh.mesh.span(polygon).len() as u32]);
        out.u8(navmesh.areas[polygon.index()]);
        let (plane, facets) = navmesh.surfaces.get(polygon);
        out.list(facets, |out, facet| facet.iter().for_each(|&spot| write_spot(out, spot)));
        if facets.is_empty() {
            write_spot(out, plane.anchor);
            out.f64s([plane.slope.x, plane.slope.y]);
        }
    });
}

pub(super) fn read_polygons(input: &mut Reader) -> Result<Parts, Error> {
    let read_spot =
        |input: &mut Reader| input.coordinates().map(|[x, y, height]| Up::Z.spot([x, y, height]));
    let mut parts = Parts::default();
    parts.outlines.edges = input.list(20, |input| {
        let ([x, y], [twin]) = (input.coordinates()?, input.u32s()?);
        Ok((Up::Z.spot([x, y, 0.0]).plan, twin))
    })?;
    parts.outlines.sizes = input.list(49, |input| {
        let [size] = input.u32s()?;
        parts.areas.push(input.u8()?);
        let facets = input.list(72, |input| input.array(read_spot))?;
        let mut plane = Plane::default();
        if facets.is_empty() {
            let (anchor, [x, y]) = (read_spot(input)?, input.coordinates()?);
            plane = Plane { anchor, slope: Vec2::new(x, y) };
        }
        parts.surfaces.push(plane, &facets);
        Ok(size)
    })?;
    Ok(parts)
}

/// The report's counts, in the order in which they are stored.
fn counts(repairs: &mut Repairs) -> [&mut usize; 11] {
    [
        &mut repairs.source_vertices,
        &mut repairs.source_faces,
        &mut repairs.repeated_vertices,
        &mut repairs.welded_vertices,
        &mut repairs.flipped_triangles,
        &mut repairs.repeated_triangles,
        &mut repairs.zero_area_triangles,
        &mut repairs.t_junctions,
        &mut repairs.crowded_edges,
        &mut repairs.point_contacts,
        &mut repairs.dropped_islands,
    ]
}

fn write_repairs(repairs: &Repairs, out: &mut Writer) {
    let mut tally = Repairs { seams: Vec::new(), near_misses: Vec::new(), ..*repairs };
    out.u32s(counts(&mut tally).map(|count| *count as u32));
    out.list(&repairs.seams, |out, seam| {
        out.f64s(seam.from);
        out.f64s(seam.to);
        out.f64s([seam.step]);
        out.u32s([seam.island]);
    });
    out.list(&repairs.near_misses, |out, miss| {
        out.f64s(miss.point);
        out.f64s([miss.length, miss.gap, miss.step]);
        out.u32s(miss.islands);
    });
}

fn read_repairs(input: &mut Reader) -> Result<Repairs, Error> {
    let mut repairs = Repairs::default();
    for count in counts(&mut repairs) {
        [*count] = input.u32s()?.map(|count| count as usize);
    }
    repairs.seams = input.list(60, |input| {
        let (from, to) = (input.coordinates()?, input.coordinates()?);
        let ([step], [island]) = (input.f64s()?, input.u32s()?);
        Ok(Seam { from, to, step, island })
    })?;
    repairs.near_misses = input.list(56, |input| {
        let (point, [length, gap, step]) = (input.coordinates()?, input.f64s()?);
        Ok(NearMiss { point, length, gap, step, islands: input.u32s()? })
    })?;
    Ok(repairs)
}

fn check_islands(navmesh: &NavMesh) -> Result<(), Error> {
    let sources = navmesh.source_islands.iter().copied().filter(|&island| island != NONE);
    let seams = navmesh.repairs.seams.iter().map(|seam| seam.island);
    let misses = navmesh.repairs.near_misses.iter().flat_map(|miss| miss.islands);
    if sources.chain(seams).chain(misses).all(|island| (island as usize) < navmesh.islands.len()) {
        return Ok(());
    }
    Err(Error::damaged("its report names an island that it does not have"))
}
