//! The `wayfold` binary, run as its users run it.

mod bake;
mod batch;
mod compare;
mod convert;
mod fleets;
mod graphs;
mod grids;
mod inspect;
mod path;
mod pictures;
mod pieces;
mod pipes;
mod simulate;
mod support;
mod worlds;
