//! The JSON description of a map: what every kind has, and then what its own kind adds.

#[cfg(feature = "graph")]
mod graph;
#[cfg(feature = "grid")]
mod grid;
mod ground;
mod navmesh;

use serde::Serialize;
use wayfold::{BakeSettings, Bounds, Map, Up, World};

#[cfg(feature = "graph")]
pub use self::graph::EdgeCounts;
#[cfg(feature = "graph")]
pub(crate) use self::graph::GraphJson;
#[cfg(feature = "grid")]
pub(crate) use self::grid::GridJson;
pub use self::ground::AreaReport;
pub(crate) use self::navmesh::NavMeshJson;
use crate::edit::{LinkJson, ListedAreaJson, ObstacleJson};
use crate::number::{Number, Position, position};

/// All that is worth knowing about a map, ready to serialise.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "CommonReport"))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Report {
    kind: &'static str,
    #[cfg_attr(feature = "typescript", ts(type = "Up"))]
    up: &'static str,
    bounds: Option<BoundsJson>,
    agent: AgentJson,
    bake: Option<BakeJson>,
    index: Option<IndexJson>,
    area_defaults: Vec<ListedAreaJson>,
    obstacles: Vec<ObstacleJson>,
    links: Vec<LinkJson>,
    /// Only if the map takes pieces.
    #[cfg(feature = "navmesh")]
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "typescript", ts(optional))]
    pieces: Option<Vec<crate::edit::ListedPieceJson>>,
    #[serde(flatten)]
    #[cfg_attr(feature = "typescript", ts(skip))]
    #[cfg_attr(feature = "schema", schemars(skip))]
    navmesh: Option<NavMeshJson>,
    #[serde(flatten)]
    #[cfg_attr(feature = "typescript", ts(skip))]
    #[cfg_attr(feature = "schema", schemars(skip))]
    #[cfg(feature = "grid")]
    grid: Option<GridJson>,
    #[serde(flatten)]
    #[cfg_attr(feature = "typescript", ts(skip))]
    #[cfg_attr(feature = "schema", schemars(skip))]
    #[cfg(feature = "graph")]
    graph: Option<GraphJson>,
}

impl Report {
    /// Describes `map`.
    ///
    /// ```
    /// let map = wayfold::Map::from_cells(&wayfold::Cells::new(2, vec![false, true]))?;
    /// assert!(wayfold_api::Report::of_map(&map).to_json().contains(r#""free_cells":1"#));
    /// # Ok::<(), wayfold::Error>(())
    /// ```
    pub fn of_map(map: &Map) -> Self {
        let agent = map.agent();
        Self {
            kind: map.kind().name(),
            up: match map.up() {
                Up::Y => "y",
                Up::Z => "z",
            },
            bounds: has_positions(map).then(|| map.bounds().into()),
            agent: AgentJson { radius: Number(agent.radius), height: Number(agent.height) },
            bake: map.bake_settings().map(BakeJson::from),
            index: map
                .index()
                .map(|index| IndexJson { kind: index.kind.name(), bytes: index.bytes }),
            area_defaults: ListedAreaJson::list(map.areas()),
            obstacles: map.obstacles().map(ObstacleJson::from).collect(),
            links: map.links().map(LinkJson::from).collect(),
            #[cfg(feature = "navmesh")]
            pieces: crate::edit::ListedPieceJson::of_map(map),
            navmesh: map.navmesh().map(NavMeshJson::from),
            #[cfg(feature = "grid")]
            grid: map.grid().map(GridJson::from),
            #[cfg(feature = "graph")]
            graph: map.graph().map(GraphJson::from),
        }
    }

    /// Describes the map of `world`, with the obstacles and links that are on it now.
    pub fn of_world(world: &World) -> Self {
        Self {
            obstacles: world.obstacles().map(ObstacleJson::from).collect(),
            links: world.links().map(LinkJson::from).collect(),
            area_defaults: ListedAreaJson::list(world.areas()),
            ..Self::of_map(world.map())
        }
    }

    /// The areas that a navmesh or a grid uses, in the order of their numbers.
    pub fn areas(&self) -> Vec<AreaReport> {
        let ground = self.navmesh.as_ref().map(|navmesh| &navmesh.ground);
        #[cfg(feature = "grid")]
        let ground = ground.or(self.grid.as_ref().map(|grid| &grid.ground));
        ground.map_or_else(Vec::new, |ground| ground.areas())
    }

    /// How many edges of each sort a graph has.
    #[cfg(feature = "graph")]
    pub fn edges(&self) -> Option<EdgeCounts> {
        self.graph.as_ref().map(|graph| graph.edges)
    }

    /// The report as one line of JSON, without a line end.
    pub fn to_json(&self) -> String {
        serde_json::to_string(self).expect("a report has only string keys")
    }
}

fn has_positions(map: &Map) -> bool {
    #[cfg(feature = "graph")]
    if let Some(graph) = map.graph() {
        return graph.has_positions();
    }
    true
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "AgentSize"))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(rename = "AgentSize"))]
struct AgentJson {
    radius: Number,
    height: Number,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "BakeSettings", optional_fields))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(rename = "BakeSettings"))]
struct BakeJson {
    radius: Number,
    height: Number,
    climb: Number,
    slope: Number,
    cell: Number,
    #[serde(skip_serializing_if = "Option::is_none")]
    drop: Option<Number>,
    #[serde(skip_serializing_if = "Option::is_none")]
    jump: Option<Number>,
}

impl From<BakeSettings> for BakeJson {
    fn from(settings: BakeSettings) -> Self {
        Self {
            radius: Number(settings.radius),
            height: Number(settings.height),
            climb: Number(settings.climb),
            slope: Number(settings.slope),
            cell: Number(settings.cell),
            drop: (settings.drop > 0.0).then_some(Number(settings.drop)),
            jump: (settings.jump > 0.0).then_some(Number(settings.jump)),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "IndexReport"))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(rename = "IndexReport"))]
struct IndexJson {
    kind: &'static str,
    bytes: u64,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "Bounds"))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(rename = "Bounds"))]
struct BoundsJson {
    min: Position,
    max: Position,
}

impl From<Bounds> for BoundsJson {
    fn from(bounds: Bounds) -> Self {
        Self { min: position(bounds.min), max: position(bounds.max) }
    }
}
