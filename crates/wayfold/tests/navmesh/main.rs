//! Navmeshes through the public API.

mod brute_force;
mod exactness;
mod files;
mod levels;
mod queries;
mod repair;
mod support;
