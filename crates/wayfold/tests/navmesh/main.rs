//! Navmeshes through the public API.

mod brute_force;
#[path = "../common/mod.rs"]
mod common;
mod exactness;
mod files;
mod index_choice;
mod levels;
mod queries;
mod repair;
mod strips;
mod support;
