//! Curves, followers and crowds through the public API.

mod agents;
mod arriving;
#[path = "../common/mod.rs"]
#[expect(dead_code, reason = "no file is read here")]
mod common;
mod controls;
mod curves;
mod directions;
mod fields;
mod following;
mod ground;
mod jams;
#[path = "../navmesh/levels.rs"]
#[expect(dead_code, reason = "shared with the navmesh suite")]
mod levels;
mod links;
mod mishaps;
mod new_maps;
mod scenes;
mod storeys;
mod support;
mod tasks;
mod traffic;
