//! Curves, followers and crowds through the public API.

mod agents;
#[path = "../common/mod.rs"]
#[expect(dead_code, reason = "no file is read here")]
mod common;
mod curves;
mod following;
mod scenes;
mod support;
mod traffic;
