//! The plain data that crosses the boundary. A released layout never changes.

use wayfold::{Point, Reason};

/// The handle of a map: walkable space, which never changes.
pub type WayfoldMap = u64;
/// The handle of a world: a map in play, with its own obstacles, links and crowd.
pub type WayfoldWorld = u64;
/// The handle of a searcher: one thread's search options, scratch memory and last answer.
pub type WayfoldSearcher = u64;

/// A position or a vector, in metres and in the map's own axes.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[expect(missing_docs)]
pub struct WayfoldPoint {
    pub x: f64,
    pub y: f64,
    pub z: f64,
}

impl From<Point> for WayfoldPoint {
    fn from([x, y, z]: Point) -> Self {
        Self { x, y, z }
    }
}

impl From<WayfoldPoint> for Point {
    fn from(WayfoldPoint { x, y, z }: WayfoldPoint) -> Self {
        [x, y, z]
    }
}

/// How far a route gets.
#[repr(i32)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum WayfoldStatus {
    /// There is no route.
    #[default]
    Unreachable = 0,
    /// It ends as near the goal as it can. This comes only with the option "partial".
    Partial = 1,
    /// It reaches the goal.
    Complete = 2,
}

/// Why a goal was not reached. Later releases may add reasons.
#[repr(i32)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum WayfoldReason {
    /// Nothing went wrong.
    #[default]
    None = 0,
    /// The start is too far from walkable ground.
    StartOffMap = 1,
    /// The goal, or a stop, is too far from walkable ground.
    GoalOffMap = 2,
    /// The ends are on different islands.
    Disconnected = 3,
    /// There would be a route but for obstacles.
    Blocked = 4,
    /// There would be a route for a smaller radius.
    TooNarrow = 5,
    /// The search used up its budget.
    Budget = 6,
    /// Vehicles on a graph wait for one another in a ring.
    Deadlock = 7,
    /// Another reason, which only the JSON answer names.
    Other = 8,
    /// There would be a route for a smaller height.
    TooLow = 9,
    /// There would be a route for a greater climb or slope.
    TooSteep = 10,
    /// Other agents, or a full link, hold an agent up.
    Crowded = 11,
}

impl From<&Reason> for WayfoldReason {
    fn from(reason: &Reason) -> Self {
        match reason {
            Reason::StartOffMap(_) => Self::StartOffMap,
            Reason::GoalOffMap(_) => Self::GoalOffMap,
            Reason::Disconnected(_) => Self::Disconnected,
            Reason::Blocked(_) => Self::Blocked,
            Reason::TooNarrow(_) => Self::TooNarrow,
            Reason::TooLow(_) => Self::TooLow,
            Reason::TooSteep(_) => Self::TooSteep,
            Reason::Budget(_) => Self::Budget,
            Reason::Deadlock(_) => Self::Deadlock,
            Reason::Crowded(_) => Self::Crowded,
            _ => Self::Other,
        }
    }
}
