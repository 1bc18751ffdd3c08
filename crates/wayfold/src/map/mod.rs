//! The immutable map, whatever its kind, and the ways to make one.

mod index;
mod islands;
mod stored;

use std::collections::BTreeMap;
use std::fmt;
use std::sync::{Arc, OnceLock};

pub use index::{IndexInfo, IndexKind, IndexOptions};

use crate::graph::{self, Graph, GraphIndex, Network};
use crate::grid::GridIndex;
use crate::navmesh::{self, NavIndex};
use crate::world::{self, Stored, Terrain};
use crate::{
    Algorithm, Area, BakeSettings, Bounds, Cells, Error, Grid, MeshOptions, NavMesh, PolygonMesh,
    Query, Searcher, Triangles, Up, World, areas, file, limits,
};

/// Walkable space, with or without an index. It never changes, and clones share their data.
///
/// Build and index it once, and keep its bytes as a `.wayfold` file:
///
/// ```
/// use wayfold::{IndexOptions, Map, MeshOptions, Triangles};
///
/// let corners = vec![[0.0, 0.0, 0.0], [0.0, 0.0, 9.0], [9.0, 0.0, 0.0]];
/// let map = Map::from_triangles(&Triangles::new(corners, vec![[0, 1, 2]]), &MeshOptions::default())?;
/// let bytes = map.with_index(&IndexOptions::default())?.to_bytes();
///
/// assert!(Map::from_bytes(&bytes)?.index().is_some());
/// # Ok::<(), wayfold::Error>(())
/// ```
#[derive(Clone)]
pub struct Map {
    content: Content,
    bake_settings: Option<BakeSettings>,
    areas: Arc<BTreeMap<u8, Area>>,
    stored: Stored,
    /// As the stored obstacles leave it, once a world has needed that.
    terrain: Arc<OnceLock<Arc<Terrain>>>,
    /// Of its file without an index.
    hash: Arc<OnceLock<u64>>,
}

#[derive(Clone)]
pub(crate) enum Content {
    NavMesh(Arc<NavMesh>, Option<Arc<NavIndex>>),
    Grid(Arc<Grid>, Option<Arc<GridIndex>>),
    Graph(Arc<Graph>, Option<Arc<GraphIndex>>),
}

/// What a map is made of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum MapKind {
    /// Convex polygons.
    NavMesh,
    /// Square cells.
    Grid,
    /// Nodes and one-way edges.
    Graph,
}

impl MapKind {
    /// The kind as front ends spell it, such as `navmesh`.
    pub fn name(self) -> &'static str {
        match self {
            Self::NavMesh => "navmesh",
            Self::Grid => "grid",
            Self::Graph => "graph",
        }
    }
}

/// The agent that a map was made for, in metres.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct AgentSize {
    /// How far a navmesh has already been shrunk from walls; on a grid, the default radius of
    /// queries. The default is 0.
    pub radius: f64,
    /// The headroom that the agent needs. The default is 2.
    pub height: f64,
}

impl AgentSize {
    pub(crate) fn fault(&self) -> Option<String> {
        limits::distance_fault("the agent's radius", self.radius)
            .or_else(|| limits::distance_fault("the agent's height", self.height))
    }
}

impl Default for AgentSize {
    fn default() -> Self {
        Self { radius: 0.0, height: 2.0 }
    }
}

impl Map {
    /// The bytes that every `.wayfold` file starts with.
    pub const MAGIC: [u8; 8] = file::MAGIC;

    /// Makes a navmesh of loose triangles, repairing them as [`MeshOptions`] describes.
    ///
    /// # Errors
    /// If an index or a coordinate is bad, or no triangle has any ground in plan view.
    pub fn from_triangles(triangles: &Triangles, options: &MeshOptions) -> Result<Self, Error> {
        navmesh::from_triangles(triangles, options).map(Self::from_navmesh)
    }

    /// Makes a navmesh of polygons that know their neighbours. They are checked, then trusted:
    /// nothing is welded, and only the edges marked [`Side::Seam`](crate::Side::Seam) are joined.
    ///
    /// # Errors
    /// If an index or a coordinate is bad, an outline crosses itself, or neighbours disagree.
    pub fn from_polygons(polygons: &PolygonMesh, options: &MeshOptions) -> Result<Self, Error> {
        navmesh::from_polygons(polygons, options).map(Self::from_navmesh)
    }

    /// Makes a grid.
    ///
    /// # Errors
    /// If the cells do not make whole rows, none is free, or their placement is bad.
    pub fn from_cells(cells: &Cells) -> Result<Self, Error> {
        Grid::new(cells).map(Self::from_grid)
    }

    /// Makes a directed graph.
    ///
    /// # Errors
    /// If there are no nodes, an id is repeated, only some nodes have positions, or an index, a
    /// coordinate or a cost is bad.
    pub fn from_network(network: &Network) -> Result<Self, Error> {
        graph::from_network(network).map(Self::from_graph)
    }

    /// Reads the content of a `.wayfold` file.
    ///
    /// # Errors
    /// If the bytes are damaged, or were written by a later release.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        file::read(bytes)
    }

    /// The content of a `.wayfold` file of this map and its index. Equal maps give equal bytes.
    pub fn to_bytes(&self) -> Vec<u8> {
        file::write(self)
    }

    /// This graph with new costs for some edges, each named by its place in [`Graph::edges`]. A cost
    /// of infinity closes an edge. If one is named twice, the last cost counts.
    ///
    /// An index is kept, and only its shortcuts that depend on those edges are weighed again. The
    /// two maps share all that stays the same.
    ///
    /// # Errors
    /// If this is not a graph, there is no such edge, or a cost is bad.
    pub fn with_edge_costs(&self, costs: &[(usize, f64)]) -> Result<Self, Error> {
        let Content::Graph(graph, index) = &self.content else {
            let kind = self.kind().name();
            return Err(Error::map(format!("edge costs are for graphs, and this map is a {kind}")));
        };
        let graph = graph.with_costs(costs)?;
        let edges = costs.iter().map(|&(edge, _)| edge);
        let index = index.as_ref().map(|index| Arc::new(index.reweighed(&graph, edges)));
        Ok(Self { content: Content::Graph(Arc::new(graph), index), ..self.altered() })
    }

    /// This map, remembering that it was baked with `settings`. They change nothing about it.
    ///
    /// # Errors
    /// If a setting is negative or not finite.
    #[doc(hidden)]
    pub fn with_bake_settings(&self, settings: BakeSettings) -> Result<Self, Error> {
        settings.validate()?;
        Ok(Self { bake_settings: Some(settings), ..self.altered() })
    }

    /// This map with these defaults for its areas, in place of any that it had.
    ///
    /// # Errors
    /// If a cost is out of range.
    pub fn with_areas(&self, areas: BTreeMap<u8, Area>) -> Result<Self, Error> {
        match areas.iter().find_map(|(&number, area)| areas::cost_fault(number, area.cost)) {
            Some(fault) => Err(Error::map(fault)),
            None => Ok(Self { areas: Arc::new(areas), ..self.altered() }),
        }
    }

    /// The defaults for its areas. An area that is not listed costs 1.
    pub fn areas(&self) -> &BTreeMap<u8, Area> {
        &self.areas
    }

    /// What the map is made of.
    pub fn kind(&self) -> MapKind {
        match self.content {
            Content::NavMesh(..) => MapKind::NavMesh,
            Content::Grid(..) => MapKind::Grid,
            Content::Graph(..) => MapKind::Graph,
        }
    }

    /// Which axis points up.
    pub fn up(&self) -> Up {
        match &self.content {
            Content::NavMesh(mesh, _) => mesh.up(),
            Content::Grid(grid, _) => grid.up(),
            Content::Graph(graph, _) => graph.up(),
        }
    }

    /// The box round all walkable space.
    pub fn bounds(&self) -> Bounds {
        match &self.content {
            Content::NavMesh(mesh, _) => mesh.bounds(),
            Content::Grid(grid, _) => grid.bounds(),
            Content::Graph(graph, _) => graph.bounds(),
        }
    }

    /// The agent that the map was made for.
    pub fn agent(&self) -> AgentSize {
        match &self.content {
            Content::NavMesh(mesh, _) => mesh.agent(),
            Content::Grid(grid, _) => grid.agent(),
            Content::Graph(..) => AgentSize::default(),
        }
    }

    /// The settings that the map was baked with, if it was baked.
    pub fn bake_settings(&self) -> Option<BakeSettings> {
        self.bake_settings
    }

    /// The polygons, islands and repairs, if this is a navmesh.
    pub fn navmesh(&self) -> Option<&NavMesh> {
        match &self.content {
            Content::NavMesh(mesh, _) => Some(mesh),
            _ => None,
        }
    }

    /// The cells and islands, if this is a grid.
    pub fn grid(&self) -> Option<&Grid> {
        match &self.content {
            Content::Grid(grid, _) => Some(grid),
            _ => None,
        }
    }

    /// The nodes, edges and islands, if this is a graph.
    pub fn graph(&self) -> Option<&Graph> {
        match &self.content {
            Content::Graph(graph, _) => Some(graph),
            _ => None,
        }
    }

    /// The algorithms that can answer `query` on this map, `Auto` first. There are none if the map
    /// cannot honour the query's other options.
    pub fn algorithms(&self, query: &Query) -> Vec<Algorithm> {
        let (world, mut searcher) = (World::new(self.clone()), Searcher::new());
        let fits = |&algorithm: &Algorithm| {
            searcher.check(&world, &Query { algorithm, ..query.clone() }).is_ok()
        };
        Algorithm::NAMES.into_iter().map(|(algorithm, _)| algorithm).filter(fits).collect()
    }

    pub(crate) fn new(content: Content, bake_settings: Option<BakeSettings>) -> Self {
        let (areas, stored, terrain, hash) = Default::default();
        Self { content, bake_settings, areas, stored, terrain, hash }
    }

    /// Whether `other` is this map, but for its index.
    pub(crate) fn is_same(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.hash, &other.hash)
    }

    /// A clone that is about to differ in more than its index.
    fn altered(&self) -> Self {
        Self { hash: Arc::default(), terrain: Arc::default(), ..self.clone() }
    }

    pub(crate) fn hash(&self) -> u64 {
        *self.hash.get_or_init(|| {
            let content = match self.content.clone() {
                Content::NavMesh(mesh, _) => Content::NavMesh(mesh, None),
                Content::Grid(grid, _) => Content::Grid(grid, None),
                Content::Graph(graph, _) => Content::Graph(graph, None),
            };
            world::hash(&Self { content, ..self.clone() }.to_bytes())
        })
    }

    pub(crate) fn content(&self) -> &Content {
        &self.content
    }

    fn from_grid(grid: Grid) -> Self {
        Self::new(Content::Grid(Arc::new(grid), None), None)
    }

    fn from_graph(graph: Graph) -> Self {
        Self::new(Content::Graph(Arc::new(graph), None), None)
    }

    fn from_navmesh(mesh: NavMesh) -> Self {
        Self::new(Content::NavMesh(Arc::new(mesh), None), None)
    }
}

impl fmt::Debug for Map {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut map = f.debug_struct("Map");
        map.field("kind", &self.kind()).field("index", &self.index()).finish_non_exhaustive()
    }
}
