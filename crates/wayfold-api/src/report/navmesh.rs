//! The part of a report that only a navmesh has: its polygons and repairs.

use serde::Serialize;
use wayfold::{NavMesh, NearMiss, Repairs, Seam};

use super::ground::{AreaReport, GroundJson, Size};
use crate::number::{Number, Position, position};

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "NavMeshReport"))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(rename = "NavMeshReport"))]
pub(crate) struct NavMeshJson {
    polygons: usize,
    #[serde(flatten)]
    pub(super) ground: GroundJson,
    repairs: RepairsJson,
    seams: Vec<SeamJson>,
    near_misses: Vec<NearMissJson>,
}

impl From<&NavMesh> for NavMeshJson {
    fn from(navmesh: &NavMesh) -> Self {
        let repairs = navmesh.repairs();
        let areas =
            AreaReport::tally(navmesh.polygons().map(|polygon| (polygon.area(), polygon.ground())));
        Self {
            polygons: navmesh.polygons().len(),
            ground: GroundJson::new(navmesh.islands(), &areas, Size::Polygons),
            repairs: repairs.into(),
            seams: repairs.seams.iter().map(SeamJson::from).collect(),
            near_misses: repairs.near_misses.iter().map(NearMissJson::from).collect(),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "Repairs"))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(rename = "Repairs"))]
struct RepairsJson {
    source_vertices: usize,
    source_faces: usize,
    repeated_vertices: usize,
    welded_vertices: usize,
    flipped_triangles: usize,
    repeated_triangles: usize,
    zero_area_triangles: usize,
    t_junctions: usize,
    crowded_edges: usize,
    point_contacts: usize,
    dropped_islands: usize,
}

impl From<&Repairs> for RepairsJson {
    fn from(repairs: &Repairs) -> Self {
        Self {
            source_vertices: repairs.source_vertices,
            source_faces: repairs.source_faces,
            repeated_vertices: repairs.repeated_vertices,
            welded_vertices: repairs.welded_vertices,
            flipped_triangles: repairs.flipped_triangles,
            repeated_triangles: repairs.repeated_triangles,
            zero_area_triangles: repairs.zero_area_triangles,
            t_junctions: repairs.t_junctions,
            crowded_edges: repairs.crowded_edges,
            point_contacts: repairs.point_contacts,
            dropped_islands: repairs.dropped_islands,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "Seam"))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(rename = "Seam"))]
struct SeamJson {
    from: Position,
    to: Position,
    step: Number,
    island: u32,
}

impl From<&Seam> for SeamJson {
    fn from(seam: &Seam) -> Self {
        Self {
            from: position(seam.from),
            to: position(seam.to),
            step: Number(seam.step),
            island: seam.island,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "NearMiss"))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(rename = "NearMiss"))]
struct NearMissJson {
    point: Position,
    length: Number,
    gap: Number,
    step: Number,
    islands: [u32; 2],
}

impl From<&NearMiss> for NearMissJson {
    fn from(miss: &NearMiss) -> Self {
        Self {
            point: position(miss.point),
            length: Number(miss.length),
            gap: Number(miss.gap),
            step: Number(miss.step),
            islands: miss.islands,
        }
    }
}
