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

mod areas;
mod bake_settings;
mod error;
mod file;
mod filter;
mod geometry;
mod graph;
mod grid;
mod island;
mod journey;
pub mod limits;
mod map;
mod motion;
mod navmesh;
mod open_list;
mod parallel;
mod probe;
mod query;
mod random;
mod reason;
mod route;
mod searcher;
mod sliced;
mod sort;
mod sparse;
mod stamped;
mod work;
mod world;

pub use areas::Area;
pub use bake_settings::BakeSettings;
pub use error::{Error, ErrorCode};
pub use filter::Filter;
pub use geometry::{Bounds, Point, Up};
pub use graph::{
    Edge, Graph, LoadRestriction, Network, Node, NodeIds, SourceEdge, SourceNode, set_id_normalizer,
};
pub use grid::{Cells, Grid};
pub use island::{Island, IslandChoice};
pub use journey::CostMatrix;
pub use map::{AgentSize, IndexInfo, IndexKind, IndexOptions, Map, MapKind};
pub use motion::{
    Agent, AgentOptions, AgentState, Crowd, CrowdOptions, Extreme, Follower, MotionEvent, Pace,
    PathReport, Pose, Quarry, Smoothing, Task, Track,
};
pub use navmesh::{
    EdgeKind, FloorEdge, MeshOptions, NavMesh, NearMiss, Polygon, PolygonId, PolygonMesh, Repairs,
    Seam, Side, SourcePolygon, Triangles,
};
pub use probe::{Obstruction, Ray, Sphere, Wall};
pub use query::{Algorithm, Order, Place, Query, SnapLimits};
pub use reason::{
    Blocked, Deadlock, Disconnected, ExcludedArea, Gap, OffMap, OverBudget, Reason, RestrictedEdge,
    TooNarrow,
};
pub use route::{LinkLeg, Path, Route};
pub use searcher::Searcher;
pub use sliced::SlicedSearch;
pub use work::{Step, StepEvent};
pub use world::{Digest, Edit, Link, Obstacle, Shape, World};
