//! Directed graphs, through the public API.

mod exactness;
mod files;
mod index;
mod input;
mod queries;
mod support;
