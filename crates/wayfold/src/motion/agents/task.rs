//! What an agent can be told to do.

use crate::limits::check_settings;
use crate::model::query::Role;
use crate::{Error, Place, Point, Sphere, limits};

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
    pub(crate) fn check(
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
