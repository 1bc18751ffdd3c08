//! The engines that race, behind one face, and what each costs to set up.

use std::hint::black_box;

use anyhow::{Context, Result};
use wayfold::{Algorithm, IndexInfo, IndexOptions, Map, Query, Route, Searcher, World};

use super::queries::Ends;
use super::sources::Source;
use crate::detour::{Detour, MOST_NODES, TileSource};
use crate::polygons::plan_length;
use crate::{heap, table, timing};

/// A memory budget, in bytes, that aurora's fastest index does not fit.
pub const SMALL_BUDGET: u64 = 8_000_000;

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Kind {
    /// With the default index
    WayfoldIndexed,
    /// The same, also listing the polygons crossed
    WayfoldCorridor,
    /// With an index of at most 8 MB
    WayfoldSmall,
    /// Exact, with no index
    WayfoldOnline,
    /// A* over polygons, then string pulling
    WayfoldFunnel,
    /// With 65,535 nodes
    Detour,
    /// With a node pool sized to the map, which is quicker to clear
    DetourFitted,
    /// The polyanya crate
    Polyanya,
}

/// Something that finds routes.
pub trait Engine {
    /// Finds a route and throws it away. This is what is timed.
    fn search(&mut self, ends: &Ends);
    /// Finds a route and gives its length in plan view, if it is complete.
    fn length(&mut self, ends: &Ends) -> Option<f64>;
}

/// What it took to get an engine ready.
#[derive(Clone, Copy)]
pub struct Setup {
    pub polygons: usize,
    pub seconds: f64,
    /// The heap that the map and its index hold.
    pub map_bytes: usize,
    /// Search memory that the counting allocator cannot see.
    pub foreign_bytes: usize,
    pub index: Option<IndexBuild>,
}

/// An index, and the time that it alone took to build.
#[derive(Clone, Copy)]
pub struct IndexBuild {
    pub info: IndexInfo,
    pub seconds: f64,
}

/// Makes the engines for one map, building each index once.
pub struct Workshop<'a> {
    source: &'a Source,
    plain: (Map, Setup),
    indexed: Option<(Map, Setup)>,
}

impl Kind {
    pub fn label(self) -> String {
        match self {
            Self::WayfoldIndexed => "Wayfold, indexed".into(),
            Self::WayfoldCorridor => "Wayfold, indexed, with corridor".into(),
            Self::WayfoldSmall => format!("Wayfold, {} budget", table::bytes(SMALL_BUDGET as f64)),
            Self::WayfoldOnline => "Wayfold, no index".into(),
            Self::WayfoldFunnel => "Wayfold, funnel".into(),
            Self::Detour => "Detour".into(),
            Self::DetourFitted => "Detour, fitted node pool".into(),
            Self::Polyanya => "polyanya crate".into(),
        }
    }

    /// Whether it promises the shortest route.
    pub fn is_exact(self) -> bool {
        !matches!(self, Self::WayfoldFunnel | Self::Detour | Self::DetourFitted)
    }

    /// The engine that this is a setting of, where the setting changes no route.
    pub fn family(self) -> Self {
        if self == Self::DetourFitted { Self::Detour } else { self }
    }
}

impl<'a> Workshop<'a> {
    pub fn new(source: &'a Source) -> Result<Self> {
        let (map, mut setup) = build(|| source.wayfold())?;
        setup.polygons = map.navmesh().context("the map is not a navmesh")?.polygons().len();
        Ok(Self { source, plain: (map, setup), indexed: None })
    }

    pub fn engine(&mut self, kind: Kind) -> Result<(Box<dyn Engine>, Setup)> {
        let mut query = Query::new([0.0; 3], [0.0; 3]);
        query.polygons = kind == Kind::WayfoldCorridor;
        if kind == Kind::WayfoldFunnel {
            query.algorithm = Algorithm::Funnel;
        }
        let (map, setup) = match kind {
            Kind::WayfoldOnline | Kind::WayfoldFunnel => self.plain.clone(),
            Kind::WayfoldSmall => self.with_index(SMALL_BUDGET)?,
            Kind::WayfoldIndexed | Kind::WayfoldCorridor => self.with_default_index()?,
            Kind::Detour => return self.detour(|_| MOST_NODES),
            // Detour makes a hash bucket for every four nodes, and clears them all for each search.
            Kind::DetourFitted => return self.detour(|polygons| 4 * polygons),
            Kind::Polyanya => return self.polyanya(),
        };
        Ok((Box::new(Wayfold { world: World::new(map), searcher: Searcher::new(), query }), setup))
    }

    fn with_default_index(&mut self) -> Result<(Map, Setup)> {
        let indexed = match self.indexed.take() {
            Some(indexed) => indexed,
            None => self.with_index(IndexOptions::default().memory_budget)?,
        };
        Ok(self.indexed.insert(indexed).clone())
    }

    fn with_index(&self, memory_budget: u64) -> Result<(Map, Setup)> {
        let (plain, mut setup) = self.plain.clone();
        let mut options = IndexOptions::default();
        options.memory_budget = memory_budget;
        let (map, added) = build(|| Ok(plain.with_index(&options)?))?;
        setup.seconds += added.seconds;
        setup.map_bytes += added.map_bytes;
        setup.index = map.index().map(|info| IndexBuild { info, seconds: added.seconds });
        Ok((map, setup))
    }

    fn detour(&self, nodes: impl Fn(usize) -> usize) -> Result<(Box<dyn Engine>, Setup)> {
        let tile = TileSource::new(&self.source.polygons)?;
        let polygons = tile.polygons();
        let (detour, setup) = build(|| Detour::new(&tile, nodes(polygons)))?;
        let (map_bytes, foreign_bytes) = (detour.mesh_bytes, detour.query_bytes);
        Ok((Box::new(detour), Setup { polygons, map_bytes, foreign_bytes, ..setup }))
    }

    fn polyanya(&self) -> Result<(Box<dyn Engine>, Setup)> {
        let (mesh, mut setup) = build(|| self.source.polyanya())?;
        setup.polygons = mesh.layers[0].polygons.len();
        Ok((Box::new(mesh), setup))
    }
}

/// Runs `work` once, and notes its time and the heap that it keeps.
fn build<T>(work: impl FnOnce() -> Result<T>) -> Result<(T, Setup)> {
    let ((built, seconds), heap) = heap::measure(|| timing::seconds(work));
    Ok((
        built?,
        Setup { polygons: 0, seconds, map_bytes: heap.kept, foreign_bytes: 0, index: None },
    ))
}

struct Wayfold {
    world: World,
    searcher: Searcher,
    query: Query,
}

impl Wayfold {
    fn route(&mut self, ends: &Ends) -> Result<Route, wayfold::Error> {
        self.query.from = ends.from.map(f64::from).into();
        self.query.to = ends.to.map(f64::from).into();
        self.searcher.find_path(&self.world, &self.query)
    }
}

impl Engine for Wayfold {
    fn search(&mut self, ends: &Ends) {
        black_box(&self.route(ends));
    }

    fn length(&mut self, ends: &Ends) -> Option<f64> {
        match self.route(ends) {
            Ok(Route::Complete(path)) => length_between(ends, path.points),
            _ => None,
        }
    }
}

impl Engine for Detour {
    fn search(&mut self, ends: &Ends) {
        black_box(self.route(ends.from, ends.to));
    }

    fn length(&mut self, ends: &Ends) -> Option<f64> {
        let points = self.route(ends.from, ends.to)?;
        length_between(ends, points.iter().map(|point| point.map(f64::from)).collect())
    }
}

impl Engine for polyanya::Mesh {
    fn search(&mut self, ends: &Ends) {
        black_box(&polyanya_route(self, ends));
    }

    fn length(&mut self, ends: &Ends) -> Option<f64> {
        let corners = polyanya_route(self, ends)?.path.into_iter().map(|at| [at.x, 0.0, at.y]);
        // The crate leaves out the start.
        let points = std::iter::once(ends.from).chain(corners);
        length_between(ends, points.map(|point| point.map(f64::from)).collect())
    }
}

fn polyanya_route(mesh: &polyanya::Mesh, ends: &Ends) -> Option<polyanya::Path> {
    mesh.path(glam::Vec3::from(ends.from), glam::Vec3::from(ends.to))
}

/// Measures every engine's points in the same way, if they really run from one end to the other.
fn length_between(ends: &Ends, points: Vec<[f64; 3]>) -> Option<f64> {
    let is_at = |point: [f64; 3], end: [f32; 3]| plan_length([point, end.map(f64::from)]) < 1e-3;
    let is_whole = is_at(*points.first()?, ends.from) && is_at(*points.last()?, ends.to);
    is_whole.then(|| plan_length(points))
}
