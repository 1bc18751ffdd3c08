//! The JSON form of an agent, as it is put, directed and listed.

use serde::de::Error as _;
use serde::{Deserialize, Serialize};
use wayfold::{Agent, AgentOptions, Pace, Place, Point, Task};

use super::task::{Assignment, TaskJson};
use crate::filter::{FilterJson, set, unless};
use crate::json::Fault;
use crate::place::PlaceJson;
use crate::smooth::SmoothJson;

/// `goal` is short for a `task` with only that.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[serde(expecting = r#"an object such as {"id": "guard", "position": [1,0,1], "goal": [9,0,9]}"#)]
#[cfg_attr(
    feature = "typescript",
    derive(ts_rs::TS),
    ts(rename = "AgentSettings", optional_fields)
)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(rename = "AgentSettings"))]
pub(crate) struct AgentJson {
    id: String,
    position: PlaceJson,
    /// The direction to face at once. A new agent faces +X without it.
    #[serde(skip_serializing_if = "Option::is_none")]
    heading: Option<Point>,
    #[serde(skip_serializing_if = "Option::is_none")]
    goal: Option<PlaceJson>,
    #[serde(skip_serializing_if = "Option::is_none")]
    task: Option<TaskJson>,
    /// What it keeps from other agents and from walls. With none it keeps 0.3 from others, and goes
    /// wherever a navmesh's own agent can.
    #[serde(skip_serializing_if = "Option::is_none")]
    radius: Option<f64>,
    /// Metres a second. The default is 1.5.
    #[serde(skip_serializing_if = "Option::is_none")]
    speed: Option<f64>,
    /// The most radians a second that it turns. The default is a full turn.
    #[serde(skip_serializing_if = "Option::is_none")]
    turn_rate: Option<f64>,
    /// It faces the point this many metres further on. The default is 0.5.
    #[serde(skip_serializing_if = "Option::is_none")]
    look_ahead: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    smooth: Option<SmoothJson>,
    #[serde(skip_serializing_if = "Option::is_none")]
    filter: Option<FilterJson>,
    /// Walkers: where two meet, the one with less gives way. The default is 0.
    #[serde(skip_serializing_if = "Option::is_none")]
    priority: Option<i16>,
    /// Walkers: whether it steps aside for one that cannot get by. The default is true.
    #[serde(skip_serializing_if = "Option::is_none")]
    pushable: Option<bool>,
    /// Walkers: whether the game moves it, by `move_agent`.
    #[serde(skip_serializing_if = "Option::is_none")]
    player: Option<bool>,
}

/// What is left out stays as it is.
#[derive(Deserialize)]
#[serde(expecting = r#"an object such as {"id": "guard", "goal": [9,0,9]}"#)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "AgentOrders", optional_fields))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(rename = "AgentOrders"))]
pub(crate) struct OrdersJson {
    id: String,
    goal: Option<PlaceJson>,
    task: Option<TaskJson>,
    speed: Option<f64>,
    turn_rate: Option<f64>,
    look_ahead: Option<f64>,
}

#[derive(Deserialize)]
#[serde(expecting = r#"an object such as {"id": "hero", "position": [1,0,1]}"#)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "AgentMove"))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(rename = "AgentMove"))]
pub(crate) struct MoveJson {
    pub(crate) id: String,
    pub(crate) position: Point,
}

/// An agent that is to be put.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Newcomer {
    pub(crate) id: String,
    pub(crate) place: Place,
    pub(crate) options: AgentOptions,
    pub(crate) task: Option<Assignment>,
}

/// What is to change about one.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Orders {
    pub(crate) id: String,
    pub(crate) task: Option<Assignment>,
    pub(crate) pace: PaceChange,
}

/// A new speed, turn rate and look-ahead, where given.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct PaceChange([Option<f64>; 3]);

impl PaceChange {
    pub(crate) fn applied_to(self, pace: Pace) -> Pace {
        let [speed, turn_rate, look_ahead] = self.0;
        pace.with(speed, turn_rate, look_ahead)
    }
}

impl AgentJson {
    pub(crate) fn into_newcomer(self) -> Result<Newcomer, Fault> {
        let mut options = AgentOptions::default();
        options.radius = self.radius;
        set(&mut options.filter, self.filter.map(Into::into));
        options.pace = options.pace.with(self.speed, self.turn_rate, self.look_ahead);
        options.heading = self.heading;
        set(&mut options.priority, self.priority);
        set(&mut options.pushable, self.pushable);
        set(&mut options.player, self.player);
        options.smooth = self.smooth.and_then(|smooth| smooth.0);
        Ok(Newcomer {
            id: self.id,
            place: self.position.0,
            options,
            task: task(self.goal, self.task)?,
        })
    }
}

impl OrdersJson {
    pub(crate) fn into_orders(self) -> Result<Orders, Fault> {
        let pace = PaceChange([self.speed, self.turn_rate, self.look_ahead]);
        Ok(Orders { id: self.id, task: task(self.goal, self.task)?, pace })
    }
}

impl From<&Agent> for AgentJson {
    fn from(agent: &Agent) -> Self {
        let (options, usual) = (agent.options(), AgentOptions::default());
        Self {
            id: agent.id().to_owned(),
            position: PlaceJson(agent.footing().into()),
            heading: Some(agent.pose().heading),
            goal: None,
            task: Some(agent.into()),
            radius: options.radius,
            speed: Some(options.pace.speed),
            turn_rate: unless(&options.pace.turn_rate, &usual.pace.turn_rate),
            look_ahead: unless(&options.pace.look_ahead, &usual.pace.look_ahead),
            smooth: options.smooth.map(|it| SmoothJson(Some(it))),
            filter: (options.filter != usual.filter).then(|| (&options.filter).into()),
            priority: unless(&options.priority, &usual.priority),
            pushable: unless(&options.pushable, &usual.pushable),
            player: unless(&options.player, &usual.player),
        }
    }
}

fn task(goal: Option<PlaceJson>, task: Option<TaskJson>) -> Result<Option<Assignment>, Fault> {
    match (goal, task) {
        (Some(_), Some(_)) => Err(Fault::custom(r#"has both "goal" and "task"; give one"#)),
        (goal, None) => Ok(goal.map(|goal| Assignment { task: Task::GoTo(goal.0), next: None })),
        (None, Some(task)) => {
            task.into_assignment().map(Some).map_err(|fault| fault.within("task"))
        }
    }
}
