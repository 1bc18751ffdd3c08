//! Agents of other shapes than a map's own, through the public API.

#[path = "../common/mod.rs"]
#[expect(dead_code, reason = "shared with the other suites")]
mod common;
#[path = "../navmesh/levels.rs"]
#[expect(dead_code, reason = "shared with the navmesh suite")]
mod levels;
#[path = "../navmesh/support.rs"]
#[expect(dead_code, reason = "shared with the navmesh suite")]
mod support;

mod crowds;
mod disc;
mod radius;
mod restrictions;
mod rooms;
