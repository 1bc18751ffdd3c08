//! From a route to movement: curves, following, and crowds.

mod crowd;
mod follower;
mod report;
mod smooth;
mod track;

pub use crowd::{Agent, AgentOptions, AgentState, Crowd, CrowdOptions, Quarry, Task};
pub use follower::{Follower, MotionEvent, Pace};
pub use report::{Extreme, PathReport};
pub use smooth::Smoothing;
pub use track::{Pose, Track};

use crate::{Error, limits};

/// Refuses a named setting that is negative, too large or not a number.
fn check_settings(settings: &[(&str, f64)]) -> Result<(), Error> {
    let fault = settings.iter().find_map(|&(name, value)| limits::distance_fault(name, value));
    fault.map_or(Ok(()), |fault| Err(Error::query(fault)))
}
