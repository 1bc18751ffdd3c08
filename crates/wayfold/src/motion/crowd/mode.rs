//! The one place that says whether a map's agents are walkers or vehicles.

use crate::motion::agents::{Locomotion, Placement};
#[cfg(feature = "graph")]
use crate::motion::vehicles::{OnLanes, Vehicles};
use crate::motion::walkers::{OnSurface, Walkers};
use crate::{Error, World};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Mode {
    Walking,
    #[cfg(feature = "graph")]
    Driving,
}

impl Mode {
    /// Refuses a map that can have no agents.
    pub(super) fn of(world: &World) -> Result<Self, Error> {
        #[cfg(feature = "graph")]
        match world.map().graph() {
            Some(graph) if graph.has_positions() => return Ok(Self::Driving),
            Some(_) => return Err(Error::query("agents need positions, and this graph has none")),
            None => {}
        }
        Ok(Self::Walking)
    }

    pub(super) fn placement(self) -> &'static dyn Placement {
        match self {
            Self::Walking => &OnSurface,
            #[cfg(feature = "graph")]
            Self::Driving => &OnLanes,
        }
    }

    /// With no agents yet.
    pub(super) fn locomotion(self) -> Box<dyn Locomotion> {
        match self {
            Self::Walking => Box::new(Walkers::default()),
            #[cfg(feature = "graph")]
            Self::Driving => Box::new(Vehicles::default()),
        }
    }
}
