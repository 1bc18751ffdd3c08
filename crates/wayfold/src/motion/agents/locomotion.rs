//! What a way of moving, such as walking or driving, does for a crowd.
//!
//! It keeps its own state for each agent, by the agent's number, and shows that only as a [`Mover`].

use super::agent::Agent;
use super::corridor::Corridor;
use super::filters::{FilteredWorld, Filters};
use super::options::CrowdOptions;
use crate::Smoothing;
use crate::contract::Scratch;
use crate::geometry::Spot;
use crate::probe::Probe;
use crate::{Error, Obstruction, World};

/// Moves all of a crowd's agents.
pub(crate) trait Locomotion: std::any::Any + Send + Sync {
    /// An agent that was put at a place is about to be added with this number, or to replace the one
    /// that has it. An error refuses that.
    #[cfg(feature = "graph")]
    fn admit(
        &mut self,
        _: usize,
        _: &mut Agent,
        _: &crate::Place,
        _: &Filters,
    ) -> Result<(), Error> {
        Ok(())
    }

    /// Refuses a world with another map, if the agents cannot leave theirs for it.
    #[cfg(feature = "graph")]
    fn check_map(&self, _: &[Agent], _: &World) -> Result<(), Error> {
        Ok(())
    }

    /// The agents have been given places on the map of this world.
    #[cfg(feature = "graph")]
    fn change_map(&mut self, _: &mut [Agent], _: &World, _: &Filters) -> Result<(), Error> {
        Ok(())
    }

    /// There is a new agent, which stands at `spot`, after all the others.
    fn add(&mut self, spot: Spot);

    /// The agents after this one move up.
    fn remove(&mut self, number: usize);

    fn mover(&mut self, number: usize) -> &mut dyn Mover;

    /// Moves each agent, and updates its state.
    fn step(
        &mut self,
        agents: &mut [Agent],
        step: &Step,
        scratch: &mut Scratch,
    ) -> Result<(), Error>;
}

/// A [`Locomotion`]'s own side of one agent. One whose agents have no corridors needs only `halt`.
pub(crate) trait Mover {
    /// The agent has no corridor now, and stands at `spot`.
    fn halt(&mut self, spot: Spot);

    /// How to search for the agent's next route.
    fn depart(&self, agent: &Agent, _: &FilteredWorld, _: &mut Scratch) -> Departure {
        Departure { start: agent.body.at.spot, smooth: None }
    }

    /// Starts on a new corridor from a spot.
    fn adopt(&mut self, _: &Corridor, _: Spot) {}

    /// The agent, which has no corridor, is to go straight to a spot that it can see.
    fn make_for(&mut self, _: Spot) {}

    /// For how many seconds others have kept the agent from getting further.
    fn seconds_in_vain(&self) -> f64 {
        0.0
    }

    /// What first blocks some spots, which are the rest of the agent's corridor.
    fn find_obstruction(
        &mut self,
        _: &[Spot],
        _: &mut Probe,
    ) -> Result<Option<Obstruction>, Error> {
        Ok(None)
    }

    /// Finds the agent's place in a world that has been edited. Says whether it was displaced, or
    /// was off the map.
    fn recover(&mut self, _: &mut Agent, _: &FilteredWorld, _: &mut Probe) -> bool {
        false
    }
}

/// One step, short enough for agents to heed only where the others were before it.
pub(crate) struct Step<'a> {
    /// When it starts.
    pub(crate) now: f64,
    pub(crate) seconds: f64,
    pub(crate) world: &'a World,
    pub(crate) filters: &'a Filters,
    pub(crate) options: &'a CrowdOptions,
}

/// The part of an agent's query that depends on how it moves.
pub(crate) struct Departure {
    pub(crate) start: Spot,
    pub(crate) smooth: Option<Smoothing>,
}
