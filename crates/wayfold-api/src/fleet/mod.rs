//! The JSON of fleets: the question `plan_fleet`, and what only a crowd on a graph is told and tells.

#[cfg(feature = "graph")]
mod command;
mod plan;
#[cfg(feature = "graph")]
mod report;

#[cfg(feature = "graph")]
pub(crate) use command::{FleetCommand, HoldJson, OrderJson, WhereaboutsJson};
pub(crate) use plan::{FleetQueryJson, PlanJson};
#[cfg(feature = "graph")]
pub(crate) use report::{FleetJson, WaypointJson};
