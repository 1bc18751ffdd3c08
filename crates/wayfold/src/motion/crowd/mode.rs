//! The one place that says whether a map's agents are walkers or vehicles.

use crate::motion::agents::{Locomotion, Placement};
use crate::motion::vehicles::{OnLanes, Vehicles};
use crate::motion::walkers::{OnSurface, Walkers};
use crate::{Error, World};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Mode {
    Walking,
    Driving,
}

impl Mode {
    /// Refuses a map that can have no agents.
    pub(super) fn of(world: &World) -> Result<Self, Error> {
        match world.map().graph() {
            None => Ok(Self::Walking),
            Some(graph) if graph.has_positions() => Ok(Self::Driving),
            Some(_) => Err(Error::query("agents need positions, and this graph has none")),
        }
    }

    pub(super) fn placement(self) -> &'static dyn Placement {
        match self {
            Self::Walking => &OnSurface,
            Self::Driving => &OnLanes,
        }
    }

    /// With no agents yet.
    pub(super) fn locomotion(self) -> Box<dyn Locomotion> {
        match self {
            Self::Walking => Box::new(Walkers::default()),
            Self::Driving => Box::new(Vehicles::default()),
        }
    }
}
