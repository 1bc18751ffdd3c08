//! The cases: each one's map, queries and engines.

use anyhow::{Context, Result};

use super::engines::Kind;
use super::queries::{self, Ends};
use super::sources::Source;
use crate::data::{DataFile, DataFolder};

const POLYANYA: (&str, &str) = ("vleue/polyanya", "ad45583878242323f4a9a5ad85abea165f9eadde");

const AURORA: DataFile =
    from_polyanya("anyangle/aurora-merged.mesh", "meshes/v2/aurora-merged.mesh");
const AURORA_QUERIES: DataFile = from_polyanya("anyangle/aurora.scen", "scenarios/aurora.scen");
const ARENA: DataFile = from_polyanya("anyangle/arena-merged.mesh", "meshes/v2/arena-merged.mesh");
const ARENA_QUERIES: DataFile = from_polyanya("anyangle/arena.scen", "scenarios/arena.scen");
const IRON_HARVEST: DataFile =
    from_polyanya("anyangle/scene_mp_2p_01.mesh", "meshes/v3/scene_mp_2p_01.mesh");
const IRON_HARVEST_QUERIES: DataFile =
    from_polyanya("anyangle/scene_mp_2p_01.mesh.scen", "meshes/v3/scene_mp_2p_01.mesh.scen");
const LAYA: DataFile = DataFile {
    name: "unity/laya.obj",
    repository: ("lear315/NevMesh.Js", "814102699a8fb013741a96492fde5c0a066adffc"),
    source: "python/LayaNavMesh.obj",
};

const fn from_polyanya(name: &'static str, source: &'static str) -> DataFile {
    DataFile { name, repository: POLYANYA, source }
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Case {
    /// A large StarCraft map
    Aurora,
    /// The same map, with every goal on another island
    Islands,
    /// A level of Iron Harvest
    IronHarvest,
    /// A navmesh exported from Unity
    Laya,
    /// A tiny Dragon Age map
    Arena,
    /// Repair of 100,000 and 1,000,000 generated triangles
    Repair,
}

/// A map and what is asked of it.
pub struct Workload {
    pub case: Case,
    pub title: &'static str,
    pub source: Source,
    pub queries: Vec<Ends>,
}

impl Case {
    /// Reads this case's files and keeps every `every`th query. `None` if it has no queries.
    pub fn workload(self, data: &DataFolder, every: usize) -> Result<Option<Workload>> {
        let (title, map) = match self {
            Self::Aurora => ("aurora", AURORA),
            Self::Islands => ("aurora, goal on another island", AURORA),
            Self::IronHarvest => ("Iron Harvest", IRON_HARVEST),
            Self::Laya => ("laya.obj", LAYA),
            Self::Arena => ("arena", ARENA),
            Self::Repair => return Ok(None),
        };
        let source = Source::new(map.name, data.read(map)?)?;
        let scenario = |file: DataFile| {
            queries::scenario(file.name, &String::from_utf8_lossy(&data.read(file)?))
        };
        let queries = match self {
            Self::Aurora => queries::off_cell_corners(scenario(AURORA_QUERIES)?),
            Self::Arena => queries::off_cell_corners(scenario(ARENA_QUERIES)?),
            Self::IronHarvest => scenario(IRON_HARVEST_QUERIES)?,
            Self::Islands => queries::between_islands(&source.polygons, 300)
                .with_context(|| format!("{} has only one island", map.name))?,
            Self::Laya | Self::Repair => queries::connected(&source.polygons, 2000),
        };
        let queries = queries.into_iter().step_by(every).collect();
        Ok(Some(Workload { case: self, title, source, queries }))
    }

    /// Whether a row for `kind` tells anything in this case.
    pub fn suits(self, kind: Kind) -> bool {
        match kind {
            Kind::WayfoldOnline | Kind::Detour | Kind::Polyanya => true,
            // The other maps' fastest indexes are small already.
            Kind::WayfoldSmall => self == Self::Aurora,
            // Aurora has enough polygons to need the whole pool.
            Kind::DetourFitted => !matches!(self, Self::Aurora | Self::Islands),
            // Islands are told apart before an algorithm or an index comes into it.
            Kind::WayfoldIndexed | Kind::WayfoldCorridor | Kind::WayfoldFunnel => {
                self != Self::Islands
            }
        }
    }
}
