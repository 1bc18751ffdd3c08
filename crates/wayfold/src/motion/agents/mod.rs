//! What walkers and vehicles share: tasks, routes, events, and coping with a changing world.
//!
//! Nothing here knows which kind of map there is, or how an agent moves. For that it calls the
//! traits in [`locomotion`] and [`placement`].

mod agent;
mod body;
mod bottleneck;
mod changes;
mod chasing;
mod corridor;
mod crossing;
mod errand;
mod filters;
mod forecast;
#[cfg(feature = "graph")]
mod itinerary;
mod jams;
mod locomotion;
mod new_map;
mod options;
mod path_queue;
mod placement;
mod players;
mod proximity;
mod roster;
mod shared_search;
mod spare;
mod state;
mod task;
mod transitions;

pub use agent::Agent;
pub(super) use body::{Body, Stance, TOUCHING};
pub(super) use changes::Changes;
pub(super) use chasing::Chasers;
pub(super) use corridor::Corridor;
pub(super) use filters::{FilteredWorld, Filters};
#[cfg(feature = "graph")]
pub use itinerary::{Activity, Waypoint};
pub(super) use locomotion::{Departure, Locomotion, Mover, Step};
pub(super) use new_map::{Transfer, resettle};
pub use options::{AgentOptions, CrowdOptions};
pub(super) use path_queue::PathQueue;
pub(super) use placement::{Placement, exact_margin};
pub(super) use players::Players;
pub(super) use proximity::{Neighbour, ProximityGrid};
pub(super) use roster::Roster;
pub use state::AgentState;
pub use task::{Quarry, Task};
