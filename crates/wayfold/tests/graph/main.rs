//! Directed graphs, through the public API.

#[path = "../common/mod.rs"]
mod common;
mod exactness;
mod files;
mod index;
mod input;
mod queries;
mod support;
