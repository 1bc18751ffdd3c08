//! The one place that says whether a map's agents are walkers or vehicles.

use crate::motion::agents::{Locomotion, Placement};
#[cfg(feature = "graph")]
use crate::motion::vehicles::{OnLanes, Vehicles};
use crate::motion::walkers::{OnSurface, Walkers};
use crate::{CrowdOptions, Error, World};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Mode {
    Walking,
    #[cfg(feature = "graph")]
    Driving,
}

impl Mode {
    /// Refuses a map that cannot have a crowd with these options and this many agents.
    pub(super) fn of(world: &World, options: &CrowdOptions, agents: usize) -> Result<Self, Error> {
        #[cfg(feature = "graph")]
        match world.map().graph() {
            Some(graph) if graph.has_positions() => {
                crate::limits::check_count("vehicles", agents, crate::limits::MAX_VEHICLES)?;
                return crate::fleet::check_size(world.map()).map(|()| Self::Driving);
            }
            Some(_) => return Err(Error::query("agents need positions, and this graph has none")),
            None => {}
        }
        if options.release.is_some() {
            return Err(Error::query("release is for vehicles on a graph"));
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
    pub(super) fn locomotion(
        self,
        world: &World,
        options: &CrowdOptions,
        now: f64,
    ) -> Result<Box<dyn Locomotion>, Error> {
        Ok(match self {
            Self::Walking => Box::new(Walkers::default()),
            #[cfg(feature = "graph")]
            Self::Driving => Box::new(Vehicles::new(world, options, now)?),
        })
    }
}
