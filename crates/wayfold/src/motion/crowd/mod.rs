//! The public [`Crowd`]: it checks what callers give it, and runs the parts of a step in turn.

mod clock;
mod controls;
#[cfg(feature = "graph")]
mod fleet;
mod mode;
#[cfg(feature = "graph")]
mod saving;

use std::fmt;

use clock::Clock;
use mode::Mode;
#[cfg(feature = "graph")]
pub use saving::{OpenOrder, SavedAgent};

use super::agents::{
    Agent, AgentOptions, Changes, Chasers, CrowdOptions, PathQueue, Players, Roster, Task,
    Transfer, resettle,
};
use super::pace::Pace;
use crate::limits::{self, MAX_AGENTS, MAX_ID_BYTES, MAX_TIME_STEP};
use crate::{Error, Place, World};

/// A longer step is taken in parts, since agents heed only where the others were before it.
const LONGEST_PART: f64 = 0.1;

/// Agents in one world, stepped by the caller.
///
/// On a navmesh or a grid they avoid one another and never leave the surface. On a graph, which must
/// have positions, they are a fleet that drives by one schedule, and no delay can make them collide or
/// deadlock. The same calls give the same bits, on any number of threads.
///
/// ```
/// use wayfold::{AgentOptions, AgentState, Cells, Crowd, CrowdOptions, Map, Task, World};
///
/// let world = World::new(Map::from_cells(&Cells::new(9, vec![false; 81]))?);
/// let mut crowd = Crowd::new(&world, CrowdOptions::default())?;
/// crowd.put_agent(&world, "guard", [1.0, 0.0, 1.0], AgentOptions::default())?;
/// crowd.set_task("guard", Task::GoTo([7.0, 0.0, 4.0].into()))?;
/// while crowd.agents()[0].state() != AgentState::Arrived {
///     crowd.step(&world, 1.0 / 30.0)?;
/// }
/// assert_eq!(crowd.agents()[0].pose().position, [7.0, 0.0, 4.0]);
/// # Ok::<(), wayfold::Error>(())
/// ```
pub struct Crowd {
    options: CrowdOptions,
    /// As the agents last saw it.
    world: World,
    mode: Mode,
    clock: Clock,
    roster: Roster,
    chasers: Chasers,
    players: Players,
    paths: PathQueue,
    /// Whether the last step took no time.
    was_still: bool,
}

impl Crowd {
    /// A crowd with nobody in it.
    ///
    /// # Errors
    /// If a setting is out of range, or the map is a graph without positions.
    pub fn new(world: &World, options: CrowdOptions) -> Result<Self, Error> {
        options.check()?;
        let mode = Mode::of(world, &options, 0)?;
        let (clock, chasers, players, paths, was_still) = Default::default();
        let roster = Roster::new(mode.locomotion(world, &options, 0.0)?);
        Ok(Self {
            options,
            world: world.clone(),
            mode,
            clock,
            roster,
            chasers,
            players,
            paths,
            was_still,
        })
    }

    /// Adds an idle agent at `place`, which is snapped onto the map. Putting an id again moves that
    /// agent and gives it the new options; it keeps its task, and its place among the agents.
    ///
    /// # Errors
    /// If the place is off the map, or an option is bad or does not suit the map.
    pub fn put_agent(
        &mut self,
        world: &World,
        id: &str,
        place: impl Into<Place>,
        options: AgentOptions,
    ) -> Result<(), Error> {
        if !(1..=MAX_ID_BYTES).contains(&id.len()) {
            return Err(Error::query(format!("an agent's id must have 1 to {MAX_ID_BYTES} bytes")));
        }
        let about = |error: Error| {
            Error::new(error.code(), format!("the agent {id:?} cannot be placed: {error}"))
        };
        let known = self.roster.number(id);
        let count = self.agents().len() + usize::from(known.is_none());
        limits::check_count("agents", count, MAX_AGENTS)?;
        self.sync(world)?;
        let (placement, place) = (self.mode.placement(), place.into());
        let agent = self.roster.spawn(placement, world, id, &place, options, self.options.seed);
        #[cfg(feature = "graph")]
        let agent = agent.and_then(|agent| self.roster.admit(agent, &place));
        let agent = agent.map_err(about)?;
        match known {
            Some(number) => {
                self.paths.cancel(number);
                self.roster.replace(number, agent, self.clock.now());
            }
            None => self.roster.add(agent),
        }
        Ok(())
    }

    /// Takes an agent out. The others keep their order.
    ///
    /// # Errors
    /// If there is no such agent.
    pub fn remove_agent(&mut self, id: &str) -> Result<(), Error> {
        let number = self.number(id)?;
        self.roster.remove(number);
        self.paths.remove(number);
        Ok(())
    }

    /// Gives an agent a new task. A goal that cannot be reached is no error: the agent will be
    /// [`Blocked`](super::AgentState::Blocked), and say why. Giving it the task that it has changes
    /// nothing, even once it has arrived, so that is safe in every frame.
    ///
    /// # Errors
    /// If there is no such agent or quarry, or the task is malformed.
    pub fn set_task(&mut self, id: &str, task: Task) -> Result<(), Error> {
        let number = self.number(id)?;
        self.check_task(id, &task)?;
        let (agent, _) = self.roster.agent_mut(number);
        if task == *agent.task() {
            return Ok(());
        } else if agent.is_player() {
            return Err(Error::query(format!("the agent {id:?} is a player, which takes no task")));
        }
        self.roster.bring_back(number);
        let (agent, mover) = self.roster.agent_mut(number);
        if !agent.task().goes_on_as(&task) {
            self.paths.cancel(number);
        }
        self.chasers.note(&task);
        agent.begin(task, self.clock.now(), mover);
        Ok(())
    }

    /// Checks a task without giving it, so that a batch of changes can be refused whole. The agent
    /// need not exist yet.
    ///
    /// # Errors
    /// That which [`set_task`](Self::set_task) would give for the task itself.
    pub fn check_task(&self, id: &str, task: &Task) -> Result<(), Error> {
        self.mode.placement().check_task(&self.world, task)?;
        match task.other_agent() {
            Some(other) if other == id => {
                Err(Error::query(format!("the agent {id:?} cannot chase, follow or flee itself")))
            }
            other => other.map_or(Ok(()), |other| self.number(other).map(drop)),
        }
    }

    /// Changes how an agent moves, and nothing else about it.
    ///
    /// # Errors
    /// If there is no such agent, or a setting is out of range.
    pub fn set_pace(&mut self, id: &str, pace: Pace) -> Result<(), Error> {
        let number = self.number(id)?;
        pace.check()?;
        self.roster.agent_mut(number).0.set_pace(pace);
        Ok(())
    }

    /// Checks that every agent could go on in `world`, which may have another map.
    ///
    /// # Errors
    /// That of a [`step`](Self::step), or if the map has no place for an agent.
    pub fn check_world(&self, world: &World) -> Result<(), Error> {
        Transfer::plan(&self.roster, self.mode_for(world)?.placement(), world)?.check(&self.roster)
    }

    /// Moves everyone on by `seconds` in `world`, which is the crowd's own as it now is.
    ///
    /// # Errors
    /// If `seconds` is out of range, or the world has another map that the agents cannot use.
    pub fn step(&mut self, world: &World, seconds: f64) -> Result<(), Error> {
        if !(0.0..=MAX_TIME_STEP).contains(&seconds) {
            return Err(Error::query(format!(
                "the time step is {seconds}, but must be from 0 to {MAX_TIME_STEP} seconds"
            )));
        }
        self.sync(world)?;
        self.roster.clear_events();
        if seconds > 0.0 {
            self.players.update(&mut self.roster, seconds);
        }
        let Self { options, clock, roster, chasers, paths, mode, .. } = self;
        // Real vehicles have routes released to them even in no time.
        let parts =
            (seconds / LONGEST_PART - 1e-9).ceil().max(f64::from(options.release.is_some()));
        for _ in 0..parts as u32 {
            let (now, budget) = (clock.now(), options.work_budget.div_ceil(parts as u64));
            chasers.update(roster, options, now);
            if *mode == Mode::Walking {
                paths.update(roster, budget, options, now)?;
            }
            roster.step(world, options, now, seconds / parts)?;
            clock.advance(seconds / parts);
        }
        self.roster.note_changes(std::mem::replace(&mut self.was_still, seconds == 0.0));
        Ok(())
    }

    /// Every agent, in the order in which they were added.
    pub fn agents(&self) -> &[Agent] {
        self.roster.agents()
    }

    /// The agent with this id.
    pub fn agent(&self, id: &str) -> Option<&Agent> {
        self.roster.agent(id)
    }

    /// Its settings.
    pub fn options(&self) -> &CrowdOptions {
        &self.options
    }

    /// The seconds that have been stepped.
    pub fn time(&self) -> f64 {
        self.clock.elapsed()
    }

    fn number(&self, id: &str) -> Result<usize, Error> {
        self.roster.number(id).ok_or_else(|| Error::query(format!("there is no agent {id:?}")))
    }

    /// That on the map of `world`, unless the crowd cannot go on there.
    fn mode_for(&self, world: &World) -> Result<Mode, Error> {
        #[cfg(feature = "graph")]
        if !self.world.has_same_map(world) {
            let radii = self.agents().iter().map(|agent| agent.options().body_radius());
            crate::fleet::check_radius(world.map(), radii.fold(0.0, f64::max))?;
            self.roster.check_map(world)?;
        }
        Mode::of(world, &self.options, self.agents().len())
    }

    /// Brings every agent in line with `world`, if that is not the one that they know.
    fn sync(&mut self, world: &World) -> Result<(), Error> {
        if self.world.is_same(world) {
            return Ok(());
        }
        let (changes, now) = (Changes::between(&self.world, world), self.clock.now());
        if changes.is_new_map {
            let mode = self.mode_for(world)?;
            let transfer = Transfer::plan(&self.roster, mode.placement(), world)?;
            if std::mem::replace(&mut self.mode, mode) != mode {
                self.roster.set_locomotion(mode.locomotion(world, &self.options, now)?);
            }
            transfer.apply(&mut self.roster, now);
            #[cfg(feature = "graph")]
            self.roster.change_map(world)?;
            self.paths.cancel_all();
        } else if !changes.rebuilt.is_empty() {
            let placement = self.mode.placement();
            let interval = self.options.replan_interval;
            let regions = [&changes.rebuilt[..], &self.world.put_regions(world)];
            let moved = resettle(&mut self.roster, placement, world, regions, interval, now)?;
            moved.into_iter().for_each(|number| self.paths.cancel(number));
        }
        self.paths.note_edits(&self.world, world, now);
        self.world = world.clone();
        changes.apply(&mut self.roster, world, self.options.replan_interval, now)
    }
}

impl fmt::Debug for Crowd {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Crowd")
            .field("agents", &self.agents().len())
            .field("time", &self.clock.now())
            .finish_non_exhaustive()
    }
}
