//! From a route to movement: curves, followers, and crowds.
//!
//! Imports go down this list, and never between two parts on one line:
//!
//! - [`crowd`]: the public face, which picks walkers or vehicles by the kind of map
//! - [`walkers`], on a navmesh or a grid; [`vehicles`], on a graph
//! - [`agents`]: the tasks, routes and events that those two share
//! - [`follower`]
//! - [`pace`]; [`event`]; [`report`]

mod agents;
mod crowd;
mod event;
mod follower;
mod pace;
mod report;
#[cfg(feature = "graph")]
mod vehicles;
mod walkers;

#[cfg(feature = "graph")]
pub use agents::{Activity, Waypoint};
pub use agents::{Agent, AgentOptions, AgentState, CrowdOptions, Quarry, Task};
pub use crowd::Crowd;
#[cfg(feature = "graph")]
pub use crowd::{OpenOrder, SavedAgent};
pub use event::MotionEvent;
pub use follower::Follower;
pub use pace::Pace;
pub use report::{Extreme, PathReport};
#[cfg(feature = "graph")]
pub use vehicles::{
    FleetReport, LaneReport, OrderReport, OrderState, TransportOrder, VehicleReport, Whereabouts,
};
