//! What an agent can be told to do.

use crate::base::features::HAS_MANY_GOALS;
use crate::limits::check_settings;
use crate::model::goal;
use crate::model::query::Role;
use crate::{Error, Goal, Place, Point, Sphere, limits};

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
    /// Go to whichever goal costs least to reach, such as any exit.
    #[non_exhaustive]
    GoToAny {
        /// At least one.
        goals: Vec<Goal>,
        /// Walkers: whether it leaves the floor there, so that it is in nobody's way until it gets another task.
        leaves: bool,
    },
    /// Go to each stop in turn, and stay at the last.
    #[non_exhaustive]
    Visit {
        /// At least one.
        stops: Vec<Place>,
        /// The seconds to wait at each but the last.
        pause: f64,
    },
    /// Go along these points without stopping, and round whatever is put between them. A vehicle calls at each.
    Along(Vec<Place>),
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
    /// Keep a place in an agent's wake, at its pace. A vehicle only keeps the distance.
    #[non_exhaustive]
    Follow {
        /// That agent's id. If it is removed, the follower falls idle.
        leader: String,
        /// How far behind it, in metres between centres.
        distance: f64,
        /// How far to its left; negative for its right.
        aside: f64,
    },
    /// Go to the nearest place that is far enough from something, whenever that comes near.
    #[non_exhaustive]
    Flee {
        /// What to keep from.
        threat: Quarry,
        /// How far, in a straight line.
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

/// What is chased, or fled from.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Quarry {
    /// The agent with this id. If it is removed, the task ends.
    Agent(String),
    /// A point, such as a player's position.
    Point(Point),
}

impl Task {
    /// A [`GoToAny`](Self::GoToAny).
    pub fn go_to_any(goals: Vec<Goal>, leaves: bool) -> Self {
        Self::GoToAny { goals, leaves }
    }

    /// A [`Visit`](Self::Visit).
    pub fn visit(stops: Vec<Place>, pause: f64) -> Self {
        Self::Visit { stops, pause }
    }

    /// A [`Follow`](Self::Follow).
    pub fn follow(leader: impl Into<String>, distance: f64, aside: f64) -> Self {
        Self::Follow { leader: leader.into(), distance, aside }
    }

    /// A [`Flee`](Self::Flee).
    pub fn flee(threat: Quarry, distance: f64) -> Self {
        Self::Flee { threat, distance }
    }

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

    /// The places that it goes to one after another, if it has a list of them.
    pub fn stops(&self) -> &[Place] {
        match self {
            Self::Visit { stops, .. } | Self::Along(stops) | Self::Patrol { stops, .. } => stops,
            _ => &[],
        }
    }

    /// Whether its goal depends on where something else is.
    pub(crate) fn is_moving(&self) -> bool {
        matches!(self, Self::Chase { .. } | Self::Follow { .. } | Self::Flee { .. })
    }

    /// Whether `next` only moves what this keeps near, or away from, so that the route can stay.
    pub(crate) fn goes_on_as(&self, next: &Self) -> bool {
        self.is_moving() && std::mem::discriminant(self) == std::mem::discriminant(next)
    }

    /// The id of the agent that it keeps near, or away from.
    pub(crate) fn other_agent(&self) -> Option<&str> {
        match self {
            Self::Chase { quarry: Quarry::Agent(id), .. }
            | Self::Flee { threat: Quarry::Agent(id), .. }
            | Self::Follow { leader: id, .. } => Some(id),
            _ => None,
        }
    }

    /// `check` refuses a place that the map cannot have.
    pub(crate) fn check(
        &self,
        mut check: impl FnMut(Role, &Place) -> Result<(), Error>,
    ) -> Result<(), Error> {
        limits::check_count("stops", self.stops().len(), limits::MAX_STOPS)?;
        if !HAS_MANY_GOALS && matches!(self, Self::GoToAny { .. } | Self::Flee { .. }) {
            return Err(Error::left_out("the task has a choice of goals", "navmesh"));
        }
        let list = if matches!(self, Self::Along(_)) { "route" } else { "stops" };
        let mut stops = self.stops().iter().enumerate();
        stops.try_for_each(|(at, stop)| check(Role::Listed(list, at), stop))?;
        match self {
            Self::Idle => Ok(()),
            Self::GoTo(goal) => check(Role::Goal, goal),
            Self::GoToAny { goals, .. } => goal::check(goals, check),
            Self::Patrol { stops, .. } if stops.is_empty() => {
                Err(Error::query("a patrol needs a stop"))
            }
            Self::Visit { stops, .. } | Self::Along(stops) if stops.is_empty() => {
                Err(Error::query("a route needs a point"))
            }
            Self::Along(_) => Ok(()),
            Self::Visit { pause, .. } | Self::Patrol { pause, .. } => {
                check_settings(&[("pause", *pause)])
            }
            Self::Chase { quarry, distance } | Self::Flee { threat: quarry, distance } => {
                check_settings(&[("distance", *distance)])?;
                if let Quarry::Point(point) = quarry {
                    check(Role::Goal, &point.into())
                } else {
                    Ok(())
                }
            }
            Self::Follow { distance, aside, .. } => {
                check_settings(&[("distance", *distance), ("the size of aside", aside.abs())])
            }
            Self::Wander { within, pause } => {
                check_settings(&[("radius", within.radius), ("pause", *pause)])?;
                check(Role::Goal, &within.center.into())
            }
        }
    }
}
