//! Wayfold's JSON: requests, answers and the report on a map, defined once for every front end.
//! A [`Session`] carries the requests out. They also have the traits of `serde` 1, so that they
//! can be parts of larger messages.
//!
//! ```
//! use wayfold::{Map, MeshOptions, Triangles};
//! use wayfold_api::{Answer, Session, Status};
//!
//! let floor = Triangles::new(
//!     vec![[0.0, 0.0, 0.0], [0.0, 0.0, 9.0], [9.0, 0.0, 9.0], [9.0, 0.0, 0.0]],
//!     vec![[0, 1, 2], [0, 2, 3]],
//! );
//! let mut session = Session::from(Map::from_triangles(&floor, &MeshOptions::default())?);
//! let mut send = |json: &str| session.perform_json(json.as_bytes()).unwrap_or_else(Answer::from);
//!
//! let query = r#"{"from": [1, 0, 1], "to": [4, 0, 5]}"#;
//! assert!(send(query).to_json().contains(r#""length":5.0"#));
//! send(r#"{"put_obstacle": {"id": "wall", "box": {"center": [5, 1, 3], "size": [20, 2, 1]}}}"#);
//! assert_eq!(send(query).status(), Status::Unreachable);
//! # Ok::<(), wayfold::Error>(())
//! ```
//!
//! The crate does no I/O, and nothing that it writes varies between runs.

#![cfg_attr(not(all(feature = "grid", feature = "graph")), allow(unused))]

mod answer;
mod crowd;
mod edit;
mod error;
mod filter;
#[cfg(feature = "fleet")]
mod fleet;
mod flight;
mod goal;
#[cfg(all(feature = "grid", feature = "graph"))]
mod indexing;
mod json;
mod number;
mod place;
mod query;
mod question;
#[cfg(all(feature = "navmesh", feature = "graph"))]
pub mod replay;
mod report;
mod request;
#[cfg(feature = "schema")]
mod schema;
mod session;
mod settings;
mod smooth;
mod solid;
#[cfg(feature = "typescript")]
mod typescript;

pub use answer::{Answer, Status};
pub use error::Error;
#[cfg(all(feature = "grid", feature = "graph"))]
pub use indexing::index_effort;
#[cfg(feature = "graph")]
pub use report::EdgeCounts;
pub use report::{AreaReport, Report};
pub use request::Request;
#[cfg(feature = "schema")]
pub use schema::schemas;
pub use session::Session;
#[cfg(feature = "typescript")]
pub use typescript::typescript;
