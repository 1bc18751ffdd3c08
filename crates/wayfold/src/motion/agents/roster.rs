//! A crowd's agents, by number and by id, kept in line with their filters and their locomotion.

use rustc_hash::FxHashMap;

use super::agent::Agent;
use super::body::Stance;
use super::filters::{FilteredWorld, Filters};
use super::locomotion::{Locomotion, Mover, Step};
use super::options::{AgentOptions, CrowdOptions};
use super::placement::Placement;
use crate::base::random::Random;
use crate::contract::SurfacePoint;
use crate::geometry::Vec2;
use crate::model::query::Role;
use crate::{Error, Place, Point, Searcher, World};

pub(crate) struct Roster {
    pub(super) agents: Vec<Agent>,
    numbers: FxHashMap<String, usize>,
    pub(super) filters: Filters,
    pub(super) locomotion: Box<dyn Locomotion>,
    /// For every question but a route.
    pub(super) searcher: Searcher,
}

/// One agent, with all that is needed to ask about the world for it.
pub(super) struct Member<'a> {
    pub(super) agent: &'a mut Agent,
    pub(super) mover: &'a mut dyn Mover,
    pub(super) filtered: &'a FilteredWorld,
    pub(super) searcher: &'a mut Searcher,
}

impl Roster {
    pub(crate) fn new(locomotion: Box<dyn Locomotion>) -> Self {
        let (agents, numbers, filters, searcher) = Default::default();
        Self { agents, numbers, filters, locomotion, searcher }
    }

    pub(crate) fn agents(&self) -> &[Agent] {
        &self.agents
    }

    pub(crate) fn number(&self, id: &str) -> Option<usize> {
        self.numbers.get(id).copied()
    }

    pub(crate) fn agent(&self, id: &str) -> Option<&Agent> {
        self.number(id).map(|number| &self.agents[number])
    }

    pub(crate) fn agent_mut(&mut self, number: usize) -> (&mut Agent, &mut dyn Mover) {
        (&mut self.agents[number], self.locomotion.mover(number))
    }

    pub(super) fn member(&mut self, number: usize) -> Member<'_> {
        let (agent, mover) = (&mut self.agents[number], self.locomotion.mover(number));
        Member { filtered: &self.filters[agent.filter], agent, mover, searcher: &mut self.searcher }
    }

    /// An idle agent at `place`, to be [added](Self::add) or to [replace](Self::replace) another.
    pub(crate) fn spawn(
        &mut self,
        placement: &'static dyn Placement,
        world: &World,
        id: &str,
        place: &Place,
        options: AgentOptions,
        seed: u64,
    ) -> Result<Agent, Error> {
        let mut agent = self.spawn_unplaced(placement, world, id, [0.0; 3], options, seed)?;
        place.check(Role::Start)?;
        let at = placement.locate(place, &self.filters[agent.filter], &mut self.searcher.probe)?;
        agent.body.at = at.map_err(|reason| Error::query(reason.to_string()))?;
        Ok(agent)
    }

    /// As [`spawn`](Self::spawn), but right at `point`, with the face under it yet to be found.
    pub(crate) fn spawn_unplaced(
        &mut self,
        placement: &'static dyn Placement,
        world: &World,
        id: &str,
        point: Point,
        options: AgentOptions,
        seed: u64,
    ) -> Result<Agent, Error> {
        options.check()?;
        let up = world.map().up();
        let heading = options.level_heading(up)?.unwrap_or(Vec2::new(1.0, 0.0));
        let filter =
            placement.find_filter(&mut self.filters, world, &options, &mut self.searcher)?;
        let at = SurfacePoint { face: 0, spot: up.spot(point) };
        let random = Random::new(seed ^ crate::base::hash::hash(id.as_bytes()));
        Ok(Agent::new(id, options, filter, (at, heading), up, random))
    }

    pub(crate) fn add(&mut self, agent: Agent) {
        self.filters.acquire(agent.filter);
        self.locomotion.add(agent.body.at.spot);
        self.numbers.insert(agent.id().to_owned(), self.agents.len());
        self.agents.push(agent);
    }

    /// Puts `agent` in the place of the one with its id, whose task it goes on with.
    pub(crate) fn replace(&mut self, number: usize, agent: Agent, now: f64) {
        self.filters.acquire(agent.filter);
        let old = std::mem::replace(&mut self.agents[number], agent);
        self.filters.release(old.filter);
        self.agents[number].take_over(old, now, self.locomotion.mover(number));
    }

    /// Puts an agent that has left the floor back on it. The world may have changed under it meanwhile.
    pub(crate) fn bring_back(&mut self, number: usize) {
        let Member { agent, mover, filtered, searcher } = self.member(number);
        if agent.body.stance == Stance::Away {
            agent.body.stance = agent.options().stance();
            mover.recover(agent, filtered, &mut filtered.probe(&mut searcher.probe));
        }
    }

    pub(crate) fn remove(&mut self, number: usize) {
        let agent = self.agents.remove(number);
        self.filters.release(agent.filter);
        self.locomotion.remove(number);
        self.numbers.remove(agent.id());
        self.numbers.values_mut().filter(|other| **other > number).for_each(|other| *other -= 1);
    }

    /// Hands everyone over to `locomotion`, which has no agents yet.
    pub(crate) fn set_locomotion(&mut self, mut locomotion: Box<dyn Locomotion>) {
        self.agents.iter().for_each(|agent| locomotion.add(agent.body.at.spot));
        self.locomotion = locomotion;
    }

    pub(crate) fn free_scratch(&mut self) {
        self.searcher = Searcher::new();
    }

    pub(crate) fn clear_events(&mut self) {
        self.agents.iter_mut().for_each(|agent| agent.events.clear());
    }

    /// As [`Agent::note_changes`].
    pub(crate) fn note_changes(&mut self, accumulates: bool) {
        self.agents.iter_mut().for_each(|agent| agent.note_changes(accumulates));
    }

    pub(crate) fn step(
        &mut self,
        world: &World,
        options: &CrowdOptions,
        now: f64,
        seconds: f64,
    ) -> Result<(), Error> {
        let step = Step { now, seconds, world, filters: &self.filters, options };
        self.locomotion.step(&mut self.agents, &step, &mut self.searcher.probe)
    }
}

/// The hooks of a [`Locomotion`] that keeps a map of its own.
#[cfg(feature = "graph")]
impl Roster {
    /// The locomotion, if it is an `L`.
    pub(crate) fn locomotion<L: Locomotion>(&self) -> Option<&L> {
        (&*self.locomotion as &dyn std::any::Any).downcast_ref()
    }

    /// The same, to change, and its agents.
    pub(crate) fn moved_by<L: Locomotion>(&mut self) -> Option<(&mut L, &mut [Agent])> {
        let locomotion = (&mut *self.locomotion as &mut dyn std::any::Any).downcast_mut()?;
        Some((locomotion, &mut self.agents))
    }

    pub(crate) fn admit(&mut self, mut agent: Agent, place: &Place) -> Result<Agent, Error> {
        let number = self.number(agent.id()).unwrap_or(self.agents.len());
        if let Some(old) = self.agents.get(number).filter(|_| agent.options().heading.is_none()) {
            agent.body.heading = old.body.heading;
        }
        self.locomotion.admit(number, &mut agent, place, &self.filters).map(|()| agent)
    }

    pub(crate) fn check_map(&self, world: &World) -> Result<(), Error> {
        self.locomotion.check_map(&self.agents, world)
    }

    pub(crate) fn change_map(&mut self, world: &World) -> Result<(), Error> {
        self.agents.iter_mut().for_each(|agent| agent.cold.itinerary = None);
        self.locomotion.change_map(&mut self.agents, world, &self.filters)
    }
}
