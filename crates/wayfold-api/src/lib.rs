//! Wayfold's JSON: requests, answers and the report on a map, defined once for every front end.
//!
//! ```
//! use wayfold::{Map, MeshOptions, Searcher, Triangles, World};
//! use wayfold_api::{Answer, Request, Status};
//!
//! let floor = Triangles::new(
//!     vec![[0.0, 0.0, 0.0], [0.0, 0.0, 9.0], [9.0, 0.0, 9.0], [9.0, 0.0, 0.0]],
//!     vec![[0, 1, 2], [0, 2, 3]],
//! );
//! let world = World::new(Map::from_triangles(&floor, &MeshOptions::default())?);
//!
//! let answer = Request::from_json(br#"{"from": [1, 0, 1], "to": [4, 0, 5]}"#)
//!     .and_then(|request| request.answer(&world, &mut Searcher::new()))
//!     .unwrap_or_else(Answer::from);
//! assert_eq!(answer.status(), Status::Complete);
//! assert!(answer.to_json().contains(r#""length":5.0"#));
//! # Ok::<(), wayfold::Error>(())
//! ```
//!
//! The crate does no I/O, and nothing that it writes varies between runs.

mod answer;
mod error;
mod json;
mod number;
mod query;
mod report;
mod request;
mod steps;

pub use answer::{Answer, Status};
pub use error::Error;
pub use report::{Area, EdgeCounts, Report};
pub use request::Request;
