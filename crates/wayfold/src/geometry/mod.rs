//! Geometry that no one kind of map owns.

mod bvh;
mod caster;
#[cfg(feature = "any-agent")]
mod convex;
mod frame;
mod predicates;
mod prism;
mod profile;
mod segment;
pub(crate) mod tolerance;
mod triangulate;
mod vec2;

pub(crate) use bvh::{Box3, Bvh};
pub(crate) use caster::{Caster, Faces, Piece};
#[cfg(feature = "any-agent")]
pub(crate) use convex::{Outline, clipped, within};
pub(crate) use frame::Spot;
pub use frame::{Bounds, Point, Up};
pub(crate) use predicates::{is_between, orient};
pub(crate) use prism::{
    Prism, Section, arc, are_near, bounds_of, crosses_itself, crossing, sides, winding,
};
pub(crate) use profile::Profile;
pub(crate) use segment::{closest_points, disc_meets, turns};
pub(crate) use triangulate::triangulate;
pub(crate) use vec2::Vec2;
