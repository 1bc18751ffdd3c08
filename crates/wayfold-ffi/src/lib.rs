//! Wayfold's C interface. `include/wayfold.h` is generated from it, and states the rules that
//! every function follows.
//!
//! This is the only crate with `unsafe` code, and all of that turns a caller's pointer into a
//! reference, in `pointers`. Objects are named by handles, which `table` checks.

#![expect(clippy::missing_safety_doc, reason = "the header has one contract for all pointers")]

mod crowd;
mod error;
mod map;
mod path;
mod pieces;
mod pointers;
mod probes;
mod request;
mod searcher;
mod table;
mod types;
mod world;

pub use crowd::*;
pub use error::{WayfoldError, wayfold_last_error};
pub use map::*;
pub use path::*;
pub use pieces::*;
pub use probes::*;
pub use request::*;
pub use searcher::*;
pub use table::wayfold_live_handles;
pub use types::*;
pub use world::*;
