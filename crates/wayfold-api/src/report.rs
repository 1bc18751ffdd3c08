//! The JSON description of a map: its size, islands, areas and repairs.

use std::collections::BTreeMap;

use serde::Serialize;
use wayfold::{Bounds, Island, Map, NavMesh, NearMiss, Repairs, Seam, Up};

use crate::number::{Number, Position, position};

/// All that is worth knowing about a map, ready to serialise.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Report {
    kind: &'static str,
    up: &'static str,
    bounds: BoundsJson,
    agent: AgentJson,
    index: Option<IndexJson>,
    #[serde(flatten)]
    navmesh: Option<NavMeshJson>,
}

/// How much of a map is in one area.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Area {
    /// The area's number, such as Unity's area index.
    pub area: u8,
    /// How many polygons it has.
    pub polygons: usize,
    /// Its ground in plan view, in square metres.
    pub ground: f64,
}

impl Report {
    /// Describes `map`.
    pub fn new(map: &Map) -> Self {
        let agent = map.agent();
        Self {
            kind: map.kind().name(),
            up: match map.up() {
                Up::Y => "y",
                Up::Z => "z",
            },
            bounds: map.bounds().into(),
            agent: AgentJson { radius: Number(agent.radius), height: Number(agent.height) },
            index: map
                .index()
                .map(|index| IndexJson { kind: index.kind.name(), bytes: index.bytes }),
            navmesh: map.navmesh().map(NavMeshJson::from),
        }
    }

    /// The areas that the map uses, in the order of their numbers.
    pub fn areas(&self) -> &[Area] {
        self.navmesh.as_ref().map_or(&[], |navmesh| &navmesh.areas)
    }

    /// The report as one line of JSON, without a line end.
    pub fn to_json(&self) -> String {
        serde_json::to_string(self).expect("a report has only string keys")
    }
}

#[derive(Clone, Debug, PartialEq, Serialize)]
struct AgentJson {
    radius: Number,
    height: Number,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
struct IndexJson {
    kind: &'static str,
    bytes: u64,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
struct BoundsJson {
    min: Position,
    max: Position,
}

impl From<Bounds> for BoundsJson {
    fn from(bounds: Bounds) -> Self {
        Self { min: position(bounds.min), max: position(bounds.max) }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize)]
struct NavMeshJson {
    polygons: usize,
    ground: Number,
    islands: Vec<IslandJson>,
    areas: Vec<Area>,
    repairs: RepairsJson,
    seams: Vec<SeamJson>,
    near_misses: Vec<NearMissJson>,
}

impl From<&NavMesh> for NavMeshJson {
    fn from(navmesh: &NavMesh) -> Self {
        let repairs = navmesh.repairs();
        Self {
            polygons: navmesh.polygons().len(),
            ground: Number(navmesh.islands().iter().map(|island| island.ground).sum()),
            islands: navmesh.islands().iter().map(IslandJson::from).collect(),
            areas: areas(navmesh),
            repairs: repairs.into(),
            seams: repairs.seams.iter().map(SeamJson::from).collect(),
            near_misses: repairs.near_misses.iter().map(NearMissJson::from).collect(),
        }
    }
}

fn areas(navmesh: &NavMesh) -> Vec<Area> {
    let mut areas = BTreeMap::new();
    for polygon in navmesh.polygons() {
        let area = polygon.area();
        let total = areas.entry(area).or_insert(Area { area, polygons: 0, ground: 0.0 });
        total.polygons += 1;
        total.ground += polygon.ground();
    }
    areas.into_values().collect()
}

#[derive(Clone, Debug, PartialEq, Serialize)]
struct IslandJson {
    polygons: usize,
    ground: Number,
    bounds: BoundsJson,
    point: Position,
}

impl From<&Island> for IslandJson {
    fn from(island: &Island) -> Self {
        Self {
            polygons: island.size,
            ground: Number(island.ground),
            bounds: island.bounds.into(),
            point: position(island.point),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize)]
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
struct NearMissJson {
    position: Position,
    length: Number,
    gap: Number,
    step: Number,
    islands: [u32; 2],
}

impl From<&NearMiss> for NearMissJson {
    fn from(miss: &NearMiss) -> Self {
        Self {
            position: position(miss.position),
            length: Number(miss.length),
            gap: Number(miss.gap),
            step: Number(miss.step),
            islands: miss.islands,
        }
    }
}
