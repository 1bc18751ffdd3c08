//! Exact shortest routes through 3D scenes.
//!
//! Build a [`Map`], put it in a [`World`], and give a [`Searcher`] a [`Query`]. The [`Route`] that
//! comes back is complete, partial or unreachable, and says why. `Err` is for bad input alone.
//!
//! ```
//! use wayfold::{Map, MeshOptions, Query, Route, Searcher, Triangles, World};
//!
//! let floor = Triangles::new(
//!     vec![[0.0, 0.0, 0.0], [0.0, 0.0, 9.0], [9.0, 0.0, 9.0], [9.0, 0.0, 0.0]],
//!     vec![[0, 1, 2], [0, 2, 3]],
//! );
//! let world = World::new(Map::from_triangles(&floor, &MeshOptions::default())?);
//!
//! let query = Query::new([1.0, 0.0, 1.0], [4.0, 0.0, 5.0]);
//! match Searcher::new().find_path(&world, &query)? {
//!     Route::Complete(path) => assert_eq!(path.length, 5.0),
//!     Route::Partial(_, reason) | Route::Unreachable(reason) => panic!("{reason}"),
//! }
//! # Ok::<(), wayfold::Error>(())
//! ```
//!
//! The engine does no I/O and reads no clock, and the same input gives the same bits on every
//! platform. The `wayfold-formats` crate reads maps from files.

// What the kinds of map share is not marked item by item with those that use it.
#![cfg_attr(
    not(all(feature = "grid", feature = "graph")),
    allow(unused, irrefutable_let_patterns, clippy::infallible_destructuring_match)
)]

#[cfg(not(any(feature = "bare-navmesh", feature = "graph")))]
compile_error!("turn on at least one of the features `navmesh`, `grid` and `graph`");

mod base;
mod contract;
mod directions;
#[cfg(feature = "fleet")]
mod fleet;
mod geometry;
#[cfg(feature = "graph")]
mod graph;
#[cfg(feature = "grid")]
mod grid;
mod kinds;
mod map;
mod model;
mod motion;
#[cfg(feature = "bare-navmesh")]
mod navmesh;
mod probe;
mod routing;
mod searcher;
mod smoothing;
mod world;

pub use base::error::{Error, ErrorCode};
#[doc(hidden)]
pub use base::features::IS_BARE;
pub use base::limits;
pub use base::work::{Step, StepEvent};
#[cfg(feature = "fleet")]
pub use fleet::{FleetPlan, FleetQuery, NoPlan, Timetable, Trip};
pub use geometry::{Bounds, Point, Up};
#[cfg(feature = "graph")]
pub use graph::{
    Block, Edge, Graph, LoadRestriction, Location, Network, Node, SourceEdge, SourceNode,
};
#[cfg(feature = "grid")]
pub use grid::{Cells, Grid};
pub use kinds::MapKind;
#[cfg(feature = "navmesh")]
pub use map::Baker;
pub use map::Map;
pub use model::areas::Area;
pub use model::bake_settings::BakeSettings;
pub use model::directions::{Direction, Directions, DirectionsOptions, Manoeuvre};
pub use model::edit::{Edit, Link, Obstacle, Shape};
pub use model::flight::{Clearance, LinkKind};
pub use model::goal::Goal;
pub use model::island::{Island, IslandChoice};
pub use model::map_info::{AgentSize, IndexInfo, IndexKind, IndexOptions};
pub use model::node_ids::NodeIds;
pub use model::piece::{Piece, Pieces};
pub use model::query::{Algorithm, Filter, Measure, Order, Place, Query, SnapLimits};
pub use model::reason::{
    Blocked, Crowded, Deadlock, Disconnected, ExcludedArea, Gap, OffMap, OverBudget, Reason,
    RestrictedEdge, TooLow, TooNarrow, TooSteep,
};
pub use model::restriction::{Limit, Restriction};
pub use model::route::{LinkLeg, Path, PolygonId, Route};
pub use model::smoothing::Smoothing;
pub use model::track::{Pose, Track};
pub use model::unicode::set_id_normalizer;
#[cfg(feature = "graph")]
pub use motion::{
    Activity, FleetReport, LaneReport, OpenOrder, OrderReport, OrderState, SavedAgent,
    TransportOrder, VehicleReport, Waypoint, Whereabouts,
};
pub use motion::{
    Agent, AgentOptions, AgentState, Crowd, CrowdOptions, Extreme, Follower, MotionEvent, Pace,
    PathReport, Quarry, Task,
};
#[cfg(feature = "bare-navmesh")]
pub use navmesh::{
    EdgeKind, FloorEdge, MeshOptions, NavMesh, NearMiss, Polygon, PolygonMesh, Repairs, Seam, Side,
    SourcePolygon, Triangles,
};
#[cfg(feature = "navmesh")]
pub use navmesh::{Rebake, Tile, TileParts, TileSettings};
pub use probe::Obstruction;
pub use routing::CostMatrix;
pub use searcher::{DistanceField, Ray, Samples, Searcher, SlicedSearch, Sphere, Wall};
pub use world::{Digest, World};
