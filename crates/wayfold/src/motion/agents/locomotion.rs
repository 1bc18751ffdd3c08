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
pub(crate) trait Locomotion: Send + Sync {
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

/// A [`Locomotion`]'s own side of one agent.
pub(crate) trait Mover {
    /// The agent has no corridor now, and stands at `spot`.
    fn halt(&mut self, spot: Spot);

    /// How to search for the agent's next route.
    fn depart(&self, agent: &Agent, filtered: &FilteredWorld, scratch: &mut Scratch) -> Departure;

    /// Starts on a new corridor from `spot`, or says that it cannot.
    fn adopt(&mut self, corridor: &Corridor, spot: Spot) -> bool;

    /// What first blocks `ahead`, which is the rest of the agent's corridor.
    fn find_obstruction(
        &mut self,
        ahead: &[Spot],
        probe: &mut Probe,
    ) -> Result<Option<Obstruction>, Error>;

    /// Finds the agent's place in a world that has been edited. Says whether it was displaced, or
    /// was off the map.
    fn recover(&mut self, agent: &mut Agent, filtered: &FilteredWorld, probe: &mut Probe) -> bool;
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
    pub(crate) ignore: Vec<String>,
    /// Whether to keep clear of where the obstacles that block it are going, too.
    pub(crate) uses_forecast: bool,
}
