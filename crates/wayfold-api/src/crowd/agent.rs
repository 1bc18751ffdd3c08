//! The JSON form of an agent, and of its task.

use serde::Deserialize;
use serde::de::Error as _;
use wayfold::{AgentOptions, Pace, Place, Point, Quarry, Sphere, Task};

use super::Command;
use crate::filter::{FilterJson, set};
use crate::json::Fault;
use crate::place::{PlaceJson, places};
use crate::smooth::SmoothJson;

/// `goal` is short for a `task` with only that.
#[derive(Deserialize)]
#[serde(expecting = r#"an object such as {"id": "guard", "position": [1,0,1], "goal": [9,0,9]}"#)]
#[cfg_attr(
    feature = "typescript",
    derive(ts_rs::TS),
    ts(rename = "AgentSettings", optional_fields)
)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(rename = "AgentSettings"))]
pub(super) struct AgentJson {
    id: String,
    position: PlaceJson,
    /// The direction to face at once. A new agent faces +X without it.
    heading: Option<Point>,
    goal: Option<PlaceJson>,
    task: Option<TaskJson>,
    /// What it keeps from other agents and from walls. With none it keeps 0.3 from others, and goes
    /// wherever a navmesh's own agent can.
    radius: Option<f64>,
    /// Metres a second. The default is 1.5.
    speed: Option<f64>,
    /// The most radians a second that it turns. The default is a full turn.
    turn_rate: Option<f64>,
    /// It faces the point this many metres further on. The default is 0.5.
    look_ahead: Option<f64>,
    smooth: Option<SmoothJson>,
    filter: Option<FilterJson>,
}

/// What is left out stays as it is.
#[derive(Deserialize)]
#[serde(expecting = r#"an object such as {"id": "guard", "goal": [9,0,9]}"#)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "AgentOrders", optional_fields))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(rename = "AgentOrders"))]
pub(super) struct OrdersJson {
    id: String,
    goal: Option<PlaceJson>,
    task: Option<TaskJson>,
    speed: Option<f64>,
    turn_rate: Option<f64>,
    look_ahead: Option<f64>,
}

/// It has one of the first four; or none, to stand idle.
#[derive(Deserialize)]
#[serde(expecting = r#"an object such as {"patrol": [[1,0,1], [9,0,9]]}, or {} to stand idle"#)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "Task", optional_fields))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(rename = "Task"))]
struct TaskJson {
    goal: Option<PlaceJson>,
    patrol: Option<Vec<PlaceJson>>,
    /// An agent's id, or a point.
    chase: Option<PlaceJson>,
    wander: Option<WanderJson>,
    /// The seconds to wait at each stop of `patrol` or `wander`.
    pause: Option<f64>,
    /// How near to keep in a `chase`.
    distance: Option<f64>,
}

#[derive(Deserialize)]
#[serde(expecting = r#"an object such as {"center": [1,0,1], "radius": 5}"#)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "Sphere"))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(rename = "Sphere"))]
struct WanderJson {
    center: Point,
    radius: f64,
}

/// A new speed, turn rate and look-ahead, where given.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct PaceChange([Option<f64>; 3]);

impl PaceChange {
    pub(super) fn applied_to(self, mut pace: Pace) -> Pace {
        let [speed, turn_rate, look_ahead] = self.0;
        set(&mut pace.speed, speed);
        set(&mut pace.turn_rate, turn_rate);
        set(&mut pace.look_ahead, look_ahead);
        pace
    }
}

impl AgentJson {
    pub(super) fn into_command(self) -> Result<Command, Fault> {
        let mut options = Box::<AgentOptions>::default();
        options.radius = self.radius;
        set(&mut options.filter, self.filter.map(Into::into));
        options.pace =
            PaceChange([self.speed, self.turn_rate, self.look_ahead]).applied_to(options.pace);
        options.heading = self.heading;
        options.smooth = self.smooth.and_then(|smooth| smooth.0);
        Ok(Command::Put {
            id: self.id,
            place: self.position.0,
            options,
            task: task(self.goal, self.task)?,
        })
    }
}

impl OrdersJson {
    pub(super) fn into_command(self) -> Result<Command, Fault> {
        let pace = PaceChange([self.speed, self.turn_rate, self.look_ahead]);
        Ok(Command::Direct { id: self.id, task: task(self.goal, self.task)?, pace })
    }
}

fn task(goal: Option<PlaceJson>, task: Option<TaskJson>) -> Result<Option<Task>, Fault> {
    match (goal, task) {
        (Some(_), Some(_)) => Err(Fault::custom(r#"has both "goal" and "task"; give one"#)),
        (goal, None) => Ok(goal.map(|goal| Task::GoTo(goal.0))),
        (None, Some(task)) => task.into_task().map(Some).map_err(|fault| fault.within("task")),
    }
}

impl TaskJson {
    fn into_task(self) -> Result<Task, Fault> {
        let Self { goal, patrol, chase, wander, pause, distance } = self;
        Ok(match (goal, patrol, chase, wander, pause, distance) {
            (None, None, None, None, None, None) => Task::Idle,
            (Some(goal), None, None, None, None, None) => Task::GoTo(goal.0),
            (None, Some(stops), None, None, _, None) => {
                Task::patrol(places(stops), pause.unwrap_or(0.0))
            }
            (None, None, Some(PlaceJson(Place::Node(id))), None, None, _) => {
                Task::chase(Quarry::Agent(id), distance.unwrap_or(0.0))
            }
            (None, None, Some(PlaceJson(Place::Point(point))), None, None, _) => {
                Task::chase(Quarry::Point(point), distance.unwrap_or(0.0))
            }
            (None, None, None, Some(WanderJson { center, radius }), _, None) => {
                Task::wander(Sphere { center, radius }, pause.unwrap_or(0.0))
            }
            _ => {
                return Err(Fault::custom(
                    r#"must have one of "goal", "patrol" or "wander" (those two with a "pause"), or "chase" (with a "distance")"#,
                ));
            }
        })
    }
}
