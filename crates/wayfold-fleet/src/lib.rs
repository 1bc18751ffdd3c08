//! Plans and traffic control for many vehicles, which neither collide nor deadlock.
//!
//! These are the plain algorithms behind `Searcher::plan_fleet` and crowds on graphs in the `wayfold`
//! crate, which is the one to use. They know cells, nodes and vehicles by number alone, and trust their
//! caller to have checked its input.
//!
//! | Module | Does |
//! |---|---|
//! | [`grid`] | Plans on a grid |
//! | [`lanes`] | Plans on a [`Roadmap`], in continuous time |
//! | [`traffic`] | Drives vehicles on a roadmap for as long as they have work |
//!
//! The last two share a schedule, whose invariant is what keeps vehicles safe, and a planner that
//! changes it. Work is counted and never timed, so the same calls give the same bits.

mod dice;
pub mod grid;
pub mod lanes;
mod party;
mod planner;
mod plant;
mod refusal;
mod roadmap;
mod schedule;
pub mod traffic;
mod work;

pub use planner::Trouble;
pub use plant::{Access, Build, Way};
pub use refusal::{Cause, Jam, Refusal};
pub use roadmap::{Block, Heading, Layout, Place, Point, Roadmap};
pub use work::Work;
