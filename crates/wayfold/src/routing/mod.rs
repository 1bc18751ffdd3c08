//! All of a query that means the same on every kind of map: stops and their order, links, a choice
//! of goals, partial routes and budgets. It knows a map only by the contract.

mod costs;
mod explore;
mod field;
mod find_route;
mod links;
mod matrix;
mod network;
pub(crate) mod placing;
mod reach;
#[cfg(feature = "any-agent")]
pub(crate) mod refitting;
mod round;
mod router;
mod span;
mod ways;

pub(crate) use field::{Descent, Descents, Flood};
pub(crate) use find_route::{FindRoute, Routed};
pub(crate) use links::Links;
pub use matrix::CostMatrix;
pub(crate) use matrix::Tabulate;
pub(crate) use placing::PlacedLink;
use span::{Crossing, SPACING, Span};

use crate::Query;
use crate::contract::{MapData, Sides, Sieve, TargetSet};
use crate::model::areas::AreaCosts;

/// What a job works with, beside its planner.
pub(crate) struct Context<'a> {
    pub(crate) query: &'a Query,
    pub(crate) map: &'a dyn MapData,
    pub(crate) links: &'a Links,
    /// The map's polygons as obstacles leave them, if there are any obstacles.
    pub(crate) obstacle_sides: Option<&'a dyn Sides>,
    pub(crate) area_costs: &'a AreaCosts,
    pub(crate) target_set: &'a mut TargetSet,
    pub(crate) sieve: &'a mut Sieve,
}
