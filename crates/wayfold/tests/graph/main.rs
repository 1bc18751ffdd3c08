//! Directed graphs, through the public API.

#[path = "../common/mod.rs"]
mod common;
mod curves;
mod exactness;
mod files;
mod index;
mod input;
mod loads;
mod queries;
mod support;
mod ties;
