//! Agents that find their own routes, keep out of each other's way, and cope with a changing world.
//!
//! A step follows the world's [`changes`], does some [`planning`], and then moves everyone, by
//! [`walking`] on a surface or as [`traffic`] on a graph.

mod agent;
mod avoidance;
mod changes;
mod chasing;
mod course;
mod forecast;
mod kinds;
mod neighbours;
mod new_map;
mod planning;
mod settings;
mod steering;
mod traffic;
mod walking;
mod yielding;

use std::collections::BTreeMap;
use std::fmt;

use agent::Mind;
pub use agent::{Agent, AgentState};
use kinds::Kind;
pub use settings::{AgentOptions, CrowdOptions, Quarry, Task};

use super::check_settings;
use crate::geometry::Vec2;
use crate::limits::{self, MAX_AGENTS, MAX_ID_BYTES, MAX_TIME_STEP};
use crate::parallel::Workers;
use crate::probe::{Footing, Land};
use crate::query::Role;
use crate::random::Random;
use crate::{Error, MapKind, Place, Reason, Searcher, World};

/// A longer step is taken in parts, since agents mind only where the others were before it.
const LONGEST_PART: f64 = 0.1;

/// Agents in one world, stepped by the caller.
///
/// On a navmesh or a grid they avoid one another and never leave the surface. On a graph, which must
/// have positions, they keep to the lanes and queue. The same calls give the same bits, on any
/// number of threads.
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
    clock: f64,
    /// What rounding has lost from `clock`, so that 300 steps of 1/30 s read as 10 s.
    clock_error: f64,
    agents: Vec<Agent>,
    numbers: BTreeMap<String, usize>,
    /// False only if nobody is chasing.
    has_chasers: bool,
    kinds: Vec<Kind>,
    forecast: forecast::Forecast,
    search: Option<planning::Pending>,
    /// For routes. A search that is pending has it.
    planner: Searcher,
    /// For all other questions.
    searcher: Searcher,
    neighbours: neighbours::Neighbours,
    wishes: Vec<steering::Wish>,
    workers: Workers<walking::Workspace>,
}

impl Crowd {
    /// A crowd with nobody in it.
    ///
    /// # Errors
    /// If a setting is out of range, or the map is a graph without positions.
    pub fn new(world: &World, options: CrowdOptions) -> Result<Self, Error> {
        check_settings(&[("replan_interval", options.replan_interval), ("gap", options.gap)])?;
        if options.work_budget == 0 {
            return Err(Error::query("work_budget is 0, so no agent would ever get a route"));
        }
        check_map(world)?;
        let (agents, numbers, kinds, planner, searcher, neighbours, wishes, workers) =
            Default::default();
        let world = world.clone();
        Ok(Self {
            options,
            world,
            clock: 0.0,
            clock_error: 0.0,
            agents,
            numbers,
            has_chasers: false,
            kinds,
            forecast: forecast::Forecast::default(),
            search: None,
            planner,
            searcher,
            neighbours,
            wishes,
            workers,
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
        let known = self.numbers.get(id).copied();
        limits::check_count(
            "agents",
            self.agents.len() + usize::from(known.is_none()),
            MAX_AGENTS,
        )?;
        self.follow(world)?;
        options.check().map_err(about)?;
        let heading = options.level_heading(world.map().up()).map_err(about)?;
        let heading = heading.or(known.map(|number| self.agents[number].heading));
        let kind =
            kinds::enrol(&mut self.kinds, world, &options, &mut self.searcher).map_err(about)?;
        let at = self.land_on(kind, &place.into()).map_err(about)?;

        let seed = self.options.seed ^ crate::world::hash(id.as_bytes());
        let (up, task, random) = (world.map().up(), Task::Idle, Random::new(seed));
        let (radius, pace) = (options.radius, options.pace);
        let mind = Mind {
            id: id.to_owned(),
            options,
            up,
            task,
            stop: 0,
            goal: None,
            planned_at: 0.0,
            waits_since: None,
            met_at: None,
            reason: None,
            random,
        };
        let mut agent = Agent {
            at,
            is_grounded: true,
            velocity: Vec2::default(),
            heading: heading.unwrap_or(Vec2::new(1.0, 0.0)),
            state: AgentState::Idle,
            kind,
            course: None,
            home: at.spot,
            has_arrived: false,
            patience: agent::Patience::default(),
            radius,
            pace,
            plans_at: None,
            events: Vec::new(),
            mind: Box::new(mind),
        };
        self.kinds[kind].members += 1;
        let Some(number) = known else {
            self.numbers.insert(id.to_owned(), self.agents.len());
            self.agents.push(agent);
            return Ok(());
        };
        self.search.take_if(|pending| pending.agent == number);
        let old = &mut self.agents[number];
        self.kinds[old.kind].members -= 1;
        agent.begin(std::mem::take(&mut old.mind.task), self.clock);
        if let Task::Patrol { stops, .. } = &agent.mind.task {
            (agent.mind.goal, agent.mind.stop) = (stops.get(old.mind.stop).cloned(), old.mind.stop);
        }
        agent.mind.random = old.mind.random.clone();
        *old = agent;
        Ok(())
    }

    /// Takes an agent out. The others keep their order.
    ///
    /// # Errors
    /// If there is no such agent.
    pub fn remove_agent(&mut self, id: &str) -> Result<(), Error> {
        let number = self.number(id)?;
        self.numbers.remove(id);
        self.kinds[self.agents.remove(number).kind].members -= 1;
        self.search.take_if(|pending| pending.agent == number);
        let numbers =
            self.numbers.values_mut().chain(self.search.as_mut().map(|pending| &mut pending.agent));
        numbers.filter(|other| **other > number).for_each(|other| *other -= 1);
        Ok(())
    }

    /// Gives an agent a new task. A goal that cannot be reached is no error: the agent will be
    /// [`Blocked`](AgentState::Blocked), and say why. Giving it the task that it has changes
    /// nothing, even once it has arrived, so that is safe in every frame.
    ///
    /// # Errors
    /// If there is no such agent or quarry, or the task is malformed.
    pub fn set_task(&mut self, id: &str, task: Task) -> Result<(), Error> {
        let number = self.number(id)?;
        self.check_task(id, &task)?;
        let agent = &mut self.agents[number];
        if task == agent.mind.task {
            return Ok(());
        }
        if !matches!((&task, &agent.mind.task), (Task::Chase { .. }, Task::Chase { .. })) {
            self.search.take_if(|pending| pending.agent == number);
        }
        self.has_chasers |= matches!(task, Task::Chase { .. });
        agent.begin(task, self.clock);
        Ok(())
    }

    /// The error, if any, that [`set_task`](Self::set_task) would give for the task itself. The
    /// agent need not exist yet.
    #[doc(hidden)]
    pub fn check_task(&self, id: &str, task: &Task) -> Result<(), Error> {
        check_places(&self.world, task)?;
        match task {
            Task::Chase { quarry: Quarry::Agent(quarry), .. } if quarry == id => {
                Err(Error::query(format!("the agent {id:?} cannot chase itself")))
            }
            Task::Chase { quarry: Quarry::Agent(quarry), .. } => self.number(quarry).map(drop),
            _ => Ok(()),
        }
    }

    /// Changes how an agent moves, and nothing else about it.
    ///
    /// # Errors
    /// If there is no such agent, or a setting is out of range.
    pub fn set_pace(&mut self, id: &str, pace: super::Pace) -> Result<(), Error> {
        let number = self.number(id)?;
        pace.check()?;
        let agent = &mut self.agents[number];
        (agent.pace, agent.mind.options.pace) = (pace, pace);
        Ok(())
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
        self.follow(world)?;
        self.agents.iter_mut().for_each(|agent| agent.events.clear());
        let parts = (seconds / LONGEST_PART - 1e-9).ceil();
        for _ in 0..parts as u32 {
            self.aim_chasers();
            self.plan(self.options.work_budget.div_ceil(parts as u64))?;
            match world.map().kind() {
                MapKind::Graph => self.watch_covered().map(|()| self.drive(seconds / parts))?,
                _ => self.walk(seconds / parts),
            }
            let before = self.clock;
            self.clock += seconds / parts;
            self.clock_error += seconds / parts - (self.clock - before);
        }
        Ok(())
    }

    /// Every agent, in the order in which they were added.
    pub fn agents(&self) -> &[Agent] {
        &self.agents
    }

    /// The agent with this id.
    pub fn agent(&self, id: &str) -> Option<&Agent> {
        self.numbers.get(id).map(|&number| &self.agents[number])
    }

    /// The seconds that have been stepped.
    pub fn time(&self) -> f64 {
        self.clock + self.clock_error
    }

    fn number(&self, id: &str) -> Result<usize, Error> {
        self.numbers
            .get(id)
            .copied()
            .ok_or_else(|| Error::query(format!("there is no agent {id:?}")))
    }

    fn land_on(&mut self, kind: usize, place: &Place) -> Result<Footing, Error> {
        place.check(Role::Start)?;
        let (kind, scratch) = (&self.kinds[kind], &mut self.searcher.probe);
        let found = match kind.land() {
            Land::Lanes(graph) => {
                let found = graph.locate_spot(Role::Start, place, &kind.filter.snap)?;
                found.map(|spot| Footing { tile: 0, spot: spot.unwrap_or_default() })
            }
            Land::Surface(surface) => {
                let up = kind.world.map().up();
                let spot = up.spot(place.point(Role::Start, "this map")?);
                let found = surface.footing(spot, &kind.filter.snap, scratch);
                found.ok_or_else(|| {
                    Reason::off_map(
                        Role::Start,
                        spot,
                        surface.nearest(spot, scratch).unwrap_or(spot),
                        up,
                    )
                })
            }
        };
        found.map_err(|reason| Error::query(reason.to_string()))
    }
}

fn check_places(world: &World, task: &Task) -> Result<(), Error> {
    task.check(|role, place| {
        place.check(role)?;
        match world.map().graph() {
            Some(graph) => graph.locate(role, place, &crate::SnapLimits::default()).map(drop),
            None => place.point(role, "this map").map(drop),
        }
    })
}

fn check_map(world: &World) -> Result<(), Error> {
    match world.map().graph() {
        Some(graph) if !graph.has_positions() => {
            Err(Error::query("agents need positions, and this graph has none"))
        }
        _ => Ok(()),
    }
}

impl fmt::Debug for Crowd {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Crowd")
            .field("agents", &self.agents.len())
            .field("time", &self.clock)
            .finish_non_exhaustive()
    }
}
