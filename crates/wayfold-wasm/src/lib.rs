//! The engine as the `wayfold` npm package calls it. That package is the only caller.
//!
//! Each of five features makes a module, so that a page downloads only what it uses:
//!
//! | Module | Has |
//! |---|---|
//! | `lite` | Routes and probes on a navmesh as it was built |
//! | `navmesh` | And edits, area costs, agents of any shape, curves and crowds |
//! | `level` | And every other call on a world, and the baking and indexing of navmeshes. One download serves the page and its Worker. Every world that takes pieces lives here |
//! | `engine` | Every call on worlds of all three kinds, but for edits of pieces |
//! | `bake` | No worlds, but every way to make a map: baking, indexing, and other programs' files |
//!
//! Maps pass between them as the bytes of a `.wayfold` file.

#[cfg(any(feature = "whole", feature = "baker"))]
mod arrays;
#[cfg(feature = "baker")]
mod bake;
#[cfg(feature = "lite")]
mod engine;
mod failure;
#[cfg(all(test, feature = "bake"))]
mod generated;
mod wire;
