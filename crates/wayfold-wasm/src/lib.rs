//! The engine as the `wayfold` npm package calls it. That package is the only caller.
//!
//! The feature `engine` makes the module that searches, and `bake` the one that makes maps, which
//! is loaded only when it is used. Maps pass between them as the bytes of a `.wayfold` file.

mod arrays;
#[cfg(feature = "bake")]
mod bake;
#[cfg(feature = "engine")]
mod engine;
mod failure;
#[cfg(all(test, feature = "bake"))]
mod generated;
