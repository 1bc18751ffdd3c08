//! Why there is no complete route, as data and in words.

mod sentences;

pub(crate) use sentences::Position;

use crate::geometry::Spot;
use crate::model::query::Role;
use crate::{Limit, Point, Up};

/// Why the goal was not reached. Its `Display` is a sentence for people.
///
/// ```
/// # use wayfold::*;
/// # let mut world = World::new(Map::from_cells(&Cells::new(9, vec![false; 81]))?);
/// world.put_obstacle("gate", Shape::Box { center: [4.5, 1.0, 4.5], size: [1.0, 2.0, 9.0], yaw: 0.0 })?;
/// let route = Searcher::new().find_path(&world, &Query::new([0.5, 0.0, 0.5], [8.5, 0.0, 0.5]))?;
/// assert!(matches!(route.reason(), Some(Reason::Blocked(it)) if it.obstacles == ["gate"]));
/// # Ok::<(), wayfold::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Reason {
    /// No walkable point is within the snap limits of the start.
    StartOffMap(OffMap),
    /// No walkable point is within the snap limits of the goal, or of a stop.
    GoalOffMap(OffMap),
    /// Nothing joins the two ends.
    Disconnected(Disconnected),
    /// There would be a way, but for some obstacles.
    Blocked(Blocked),
    /// There is a way, but the agent is too wide for it.
    TooNarrow(TooNarrow),
    /// There is a way, but the agent is too tall for it.
    TooLow(TooLow),
    /// There is a way, but it has a step or a slope that the agent cannot take.
    TooSteep(TooSteep),
    /// The query's budget ran out.
    Budget(OverBudget),
    /// Vehicles are in each other's way. Only a fleet's plan or an [`Agent`](crate::Agent) says this.
    Deadlock(Deadlock),
    /// Others keep a walker from getting on. Only an [`Agent`](crate::Agent) says this, and it keeps trying.
    Crowded(Crowded),
}

/// What holds a walker up.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Crowded {
    /// The ids of the agents that are right in its way, in order.
    pub agents: Vec<String>,
    /// The id of the link that it waits for, if that is full.
    pub link: Option<String>,
    /// Where it is.
    pub point: Point,
}

/// Vehicles that cannot all get to their goals.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Deadlock {
    /// Their ids, in order.
    pub agents: Vec<String>,
    /// Where they meet.
    pub point: Point,
    /// On a graph: the id of the node that is there, or at the nearer end of the lane.
    pub node: Option<String>,
    /// False if the search gave up before it had tried everything, so that there may yet be a plan.
    pub is_proven: bool,
    /// What the sentence says of them.
    pub(crate) plight: &'static str,
}

/// Where an end is, compared with the map.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct OffMap {
    /// The nearest walkable point.
    pub nearest: Point,
    /// The 3D distance to `nearest`.
    pub distance: f64,
    /// The distance to `nearest` in plan view.
    pub aside: f64,
    /// How far the end is above `nearest`; negative if it is below.
    pub rise: f64,
    /// The excluded areas that it would be on, if they were open.
    pub areas: Box<[ExcludedArea]>,
    /// The index in `via`, if this is about a stop.
    pub stop: Option<usize>,
}

/// The islands that two ends are on.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Disconnected {
    /// The start's island.
    pub from_island: u32,
    /// The island of the goal or stop.
    pub to_island: u32,
    /// Where the two come closest, if the query asked to `explain`. Never on a graph.
    pub gap: Option<Gap>,
    /// Excluded areas, of ground or of links, that there would be a way through. All of them are
    /// needed for it, unless the budget ran out while they were sifted.
    pub areas: Box<[ExcludedArea]>,
    /// The index in `via`, if this is about a stop.
    pub stop: Option<usize>,
    pub(crate) cause: Option<Cause>,
}

impl Disconnected {
    /// On a graph: an edge in the way, if there would be a way but for load restrictions.
    pub fn restricted_edge(&self) -> Option<&RestrictedEdge> {
        match &self.cause {
            Some(Cause::Load(edge)) => Some(edge),
            _ => None,
        }
    }
}

/// An edge whose [`LoadRestriction`](crate::LoadRestriction) bars the vehicle.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct RestrictedEdge {
    /// The id of the node that it leaves.
    pub from: String,
    /// The id of the node that it enters.
    pub to: String,
    /// Whether the vehicle is loaded.
    pub loaded: bool,
}

/// An area that the query or the map excludes.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ExcludedArea {
    /// Its number.
    pub area: u8,
    /// What the map calls it. It may be empty.
    pub name: String,
}

/// More about a missing way than the islands say.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Cause {
    Excluded,
    /// The stop can be reached, but the rest of the round cannot be reached from it.
    NoWayOn,
    /// What a graph calls the start and the end, and what is wrong between them.
    Network(Box<[String; 3]>),
    Load(Box<RestrictedEdge>),
}

/// The place where two islands come closest.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Gap {
    /// The point on the start's island.
    pub from: Point,
    /// The point on the other island.
    pub to: Point,
    /// The 3D distance between them.
    pub distance: f64,
}

/// The obstacles in the way.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Blocked {
    /// Their ids, in order. Taking them all away opens a way, and none of them can stay; but
    /// if the budget runs out while they are sifted, some that could stay are left in.
    pub obstacles: Vec<String>,
    /// The index in `via`, if they are on the way to a stop.
    pub stop: Option<usize>,
}

/// An agent that is too wide.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct TooNarrow {
    /// The agent's radius.
    pub radius: f64,
    /// Where it is stopped, on the route that a narrower agent takes.
    pub point: Point,
    /// The index in `via`, if the agent was on its way to a stop.
    pub stop: Option<usize>,
}

/// An agent that is too tall.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct TooLow {
    /// The agent's height.
    pub height: f64,
    /// The headroom at `point`.
    pub headroom: f64,
    /// Where it is stopped, on the floor.
    pub point: Point,
    /// The index in `via`, if the agent was on its way to a stop.
    pub stop: Option<usize>,
}

/// An agent that is not nimble enough.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct TooSteep {
    /// The step or the slope at `point`.
    pub limit: Limit,
    /// Where it is stopped.
    pub point: Point,
    /// The index in `via`, if the agent was on its way to a stop.
    pub stop: Option<usize>,
}

/// A search that was cut short.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct OverBudget {
    /// The query's budget.
    pub budget: u64,
    /// The index in `via`, if the search was on its way to a stop.
    pub stop: Option<usize>,
}

impl Reason {
    /// The place at `spot` is off the map, whose nearest walkable point is `nearest`.
    pub(crate) fn off_map(role: Role, spot: Spot, nearest: Spot, up: Up) -> Self {
        let off = OffMap {
            nearest: up.point(nearest),
            distance: spot.distance(nearest),
            aside: spot.plan.distance(nearest.plan),
            rise: spot.height - nearest.height + 0.0,
            areas: Box::default(),
            stop: role.stop(),
        };
        if role == Role::Start { Self::StartOffMap(off) } else { Self::GoalOffMap(off) }
    }

    /// The reason as front ends spell it, such as `start_off_map`.
    pub fn code(&self) -> &'static str {
        match self {
            Self::StartOffMap(_) => "start_off_map",
            Self::GoalOffMap(_) => "goal_off_map",
            Self::Disconnected(_) => "disconnected",
            Self::Blocked(_) => "blocked",
            Self::TooNarrow(_) => "too_narrow",
            Self::TooLow(_) => "too_low",
            Self::TooSteep(_) => "too_steep",
            Self::Budget(_) => "budget",
            Self::Deadlock(_) => "deadlock",
            Self::Crowded(_) => "crowded",
        }
    }

    /// The index in `via` of the stop that was not reached, if it was a stop.
    pub fn stop(&self) -> Option<usize> {
        match self {
            Self::StartOffMap(off) | Self::GoalOffMap(off) => off.stop,
            Self::Disconnected(islands) => islands.stop,
            Self::TooNarrow(narrow) => narrow.stop,
            Self::TooLow(low) => low.stop,
            Self::TooSteep(steep) => steep.stop,
            Self::Blocked(blocked) => blocked.stop,
            Self::Budget(over) => over.stop,
            Self::Deadlock(_) | Self::Crowded(_) => None,
        }
    }

    /// Where an agent is stopped, if its shape is the reason.
    pub fn point(&self) -> Option<Point> {
        match self {
            Self::TooNarrow(TooNarrow { point, .. })
            | Self::TooLow(TooLow { point, .. })
            | Self::TooSteep(TooSteep { point, .. }) => Some(*point),
            _ => None,
        }
    }

    /// The same reason, told of another stop.
    pub(crate) fn for_stop(mut self, stop: Option<usize>) -> Self {
        *match &mut self {
            Self::StartOffMap(_) | Self::Deadlock(_) | Self::Crowded(_) => return self,
            Self::GoalOffMap(off) => &mut off.stop,
            Self::Disconnected(islands) => &mut islands.stop,
            Self::TooNarrow(narrow) => &mut narrow.stop,
            Self::TooLow(low) => &mut low.stop,
            Self::TooSteep(steep) => &mut steep.stop,
            Self::Blocked(blocked) => &mut blocked.stop,
            Self::Budget(over) => &mut over.stop,
        } = stop;
        self
    }

    /// A search found no way on one island. Unless obstacles explain that, excluded areas do.
    pub(crate) fn cut_off(island: u32, role: Role) -> Self {
        Self::disconnected([island; 2], None, role, Some(Cause::Excluded))
    }

    pub(crate) fn disconnected(
        [from_island, to_island]: [u32; 2],
        gap: Option<Gap>,
        role: Role,
        cause: Option<Cause>,
    ) -> Self {
        let (areas, stop) = (Box::default(), role.stop());
        Self::Disconnected(Disconnected { from_island, to_island, gap, areas, stop, cause })
    }
}
