//! What callers tell a crowd.

use crate::geometry::Vec2;
use crate::motion::{Pace, Smoothing, check_settings};
use crate::query::Role;
use crate::{Error, Filter, Place, Point, Sphere, Up, limits};

/// Settings for a whole [`Crowd`](super::Crowd).
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct CrowdOptions {
    /// About the most search steps to spend on routes in one step, for all agents together. A
    /// search that needs more goes on in the next. The default is 20,000.
    pub work_budget: u64,
    /// The least seconds between two routes for one agent and one task. The default is 0.5.
    pub replan_interval: f64,
    /// Graphs: the metres that a vehicle leaves to the one in front. The default is 0.25.
    pub gap: f64,
    /// Wandering agents draw their goals from this and their ids.
    pub seed: u64,
}

impl Default for CrowdOptions {
    fn default() -> Self {
        Self { work_budget: 20_000, replan_interval: 0.5, gap: 0.25, seed: 0 }
    }
}

/// Settings for one [`Agent`](super::Agent).
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct AgentOptions {
    /// What it keeps from other agents, and on a grid from walls too, rounded up to an eighth of a
    /// cell. A navmesh keeps it from walls by the radius that it was baked for. The default is 0.3.
    pub radius: f64,
    /// How it moves.
    pub pace: Pace,
    /// Where it may go. With a radius here, that is what it keeps from walls. Obstacles to ignore
    /// need not exist yet.
    pub filter: Filter,
    /// Whether its routes are curves.
    pub smooth: Option<Smoothing>,
    /// The direction to face at once. Without it, a new agent faces +X, and one that is put again
    /// keeps its heading.
    pub heading: Option<Point>,
}

impl Default for AgentOptions {
    fn default() -> Self {
        let (pace, filter) = Default::default();
        Self { radius: 0.3, pace, filter, smooth: None, heading: None }
    }
}

impl AgentOptions {
    pub(super) fn check(&self) -> Result<(), Error> {
        check_settings(&[("radius", self.radius)])?;
        self.pace.check()?;
        self.smooth.map_or(Ok(()), Smoothing::check)
    }

    /// The heading in plan view, as a unit vector.
    pub(super) fn level_heading(&self, up: Up) -> Result<Option<Vec2>, Error> {
        let Some(heading) = self.heading else { return Ok(None) };
        if let Some(fault) = limits::coordinate_fault(&heading) {
            return Err(Error::query(format!("heading {fault}")));
        }
        match up.spot(heading).plan {
            plan if plan.length() > 0.0 => Ok(Some(plan.unit())),
            _ => Err(Error::query("heading is zero or upright, so it gives no way to face")),
        }
    }
}

/// What an agent is to do.
///
/// ```
/// # use wayfold::*;
/// # let world = World::new(Map::from_cells(&Cells::new(9, vec![false; 81]))?);
/// let mut crowd = Crowd::new(&world, CrowdOptions::default())?;
/// crowd.put_agent(&world, "guard", [1.0, 0.0, 1.0], AgentOptions::default())?;
/// crowd.put_agent(&world, "dog", [1.0, 0.0, 7.0], AgentOptions::default())?;
///
/// let stops = vec![[7.0, 0.0, 1.0].into(), [1.0, 0.0, 1.0].into()];
/// crowd.set_task("guard", Task::patrol(stops, 2.0))?;
/// crowd.set_task("dog", Task::chase(Quarry::Agent("guard".into()), 1.0))?;
/// crowd.step(&world, 0.5)?;
/// assert_eq!(crowd.agent("dog").unwrap().state(), AgentState::Moving);
/// # Ok::<(), wayfold::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum Task {
    /// Stand. It steps aside for an agent that cannot get by, and then goes back.
    #[default]
    Idle,
    /// Go there and stop. If agents that have arrived fill the place, it stops beside them.
    GoTo(Place),
    /// Go to each stop in turn, round and round.
    #[non_exhaustive]
    Patrol {
        /// At least one.
        stops: Vec<Place>,
        /// The seconds to wait at each.
        pause: f64,
    },
    /// Keep near something that moves, or as near as can be reached. To move a point, set the task
    /// again: that keeps the route, and replans no more often than usual.
    #[non_exhaustive]
    Chase {
        /// What to chase.
        quarry: Quarry,
        /// How near, in metres between centres. Touching is always near enough.
        distance: f64,
    },
    /// Go to one random reachable point after another.
    #[non_exhaustive]
    Wander {
        /// Where the points are.
        within: Sphere,
        /// The seconds to wait at each.
        pause: f64,
    },
}

/// What is chased.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Quarry {
    /// The agent with this id. If it is removed, the chaser falls idle.
    Agent(String),
    /// A point, such as a player's position.
    Point(Point),
}

impl Task {
    /// A [`Patrol`](Self::Patrol).
    pub fn patrol(stops: Vec<Place>, pause: f64) -> Self {
        Self::Patrol { stops, pause }
    }

    /// A [`Chase`](Self::Chase).
    pub fn chase(quarry: Quarry, distance: f64) -> Self {
        Self::Chase { quarry, distance }
    }

    /// A [`Wander`](Self::Wander).
    pub fn wander(within: Sphere, pause: f64) -> Self {
        Self::Wander { within, pause }
    }

    /// `check` refuses a place that the map cannot have.
    pub(super) fn check(
        &self,
        mut check: impl FnMut(Role, &Place) -> Result<(), Error>,
    ) -> Result<(), Error> {
        match self {
            Self::Idle => Ok(()),
            Self::GoTo(goal) => check(Role::Goal, goal),
            Self::Patrol { stops, .. } if stops.is_empty() => {
                Err(Error::query("a patrol needs a stop"))
            }
            Self::Patrol { stops, pause } => {
                limits::check_count("stops", stops.len(), limits::MAX_STOPS)?;
                check_settings(&[("pause", *pause)])?;
                stops
                    .iter()
                    .enumerate()
                    .try_for_each(|(at, stop)| check(Role::Listed("stops", at), stop))
            }
            Self::Chase { quarry, distance } => {
                check_settings(&[("distance", *distance)])?;
                if let Quarry::Point(point) = quarry {
                    check(Role::Goal, &point.into())
                } else {
                    Ok(())
                }
            }
            Self::Wander { within, pause } => {
                check_settings(&[("radius", within.radius), ("pause", *pause)])?;
                check(Role::Goal, &within.center.into())
            }
        }
    }
}
