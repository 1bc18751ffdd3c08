//! The JSON form of a [`Task`], as it is given and as it is read back.

use serde::de::Error as _;
use serde::{Deserialize, Serialize};
use wayfold::{Agent, Crowd, ErrorCode, Place, Point, Quarry, Sphere, Task};

use crate::error::Error;
use crate::filter::unless;
use crate::goal::{self, GoalJson};
use crate::json::Fault;
use crate::place::{self, PlaceJson, places};

/// How far a follower keeps behind, unless it is told.
const WAKE: f64 = 1.5;

/// Each kind of task, and the other keys that it takes.
const KINDS: [(&str, &[&str]); 8] = [
    ("goal", &["via", "pause", "next", "leave"]),
    ("goals", &["leave"]),
    ("route", &["next"]),
    ("patrol", &["pause", "next"]),
    ("wander", &["pause"]),
    ("chase", &["distance"]),
    ("follow", &["distance", "aside"]),
    ("flee", &["distance"]),
];

/// It has one of the first eight; or none, to stand idle.
#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize)]
#[serde(expecting = r#"an object such as {"patrol": [[1,0,1], [9,0,9]]}, or {} to stand idle"#)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "Task", optional_fields))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(rename = "Task"))]
pub(crate) struct TaskJson {
    #[serde(skip_serializing_if = "Option::is_none")]
    goal: Option<PlaceJson>,
    /// It goes to whichever costs least to reach.
    #[serde(skip_serializing_if = "Option::is_none")]
    goals: Option<Vec<GoalJson>>,
    /// Points to go along.
    #[serde(skip_serializing_if = "Option::is_none")]
    route: Option<Vec<PlaceJson>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    patrol: Option<Vec<PlaceJson>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    wander: Option<WanderJson>,
    /// An agent's id, or a point.
    #[serde(skip_serializing_if = "Option::is_none")]
    chase: Option<PlaceJson>,
    /// An agent's id.
    #[serde(skip_serializing_if = "Option::is_none")]
    follow: Option<String>,
    /// An agent's id, or a point.
    #[serde(skip_serializing_if = "Option::is_none")]
    flee: Option<PlaceJson>,
    /// Stops on the way to `goal`.
    #[serde(skip_serializing_if = "Option::is_none")]
    via: Option<Vec<PlaceJson>>,
    /// Whether it leaves the floor at its goal, and is then in nobody's way.
    #[serde(skip_serializing_if = "Option::is_none")]
    leave: Option<bool>,
    /// The seconds to wait at each stop of `via`, `patrol` or `wander`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pause: Option<f64>,
    /// The index of the stop to go on from, in `via`, `route` or `patrol`.
    #[serde(skip_serializing_if = "Option::is_none")]
    next: Option<usize>,
    /// How near to keep in a `chase`, how far behind to `follow`, or how far to `flee`.
    #[serde(skip_serializing_if = "Option::is_none")]
    distance: Option<f64>,
    /// How far to the leader's left to `follow`.
    #[serde(skip_serializing_if = "Option::is_none")]
    aside: Option<f64>,
}

#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[serde(expecting = r#"an object such as {"center": [1,0,1], "radius": 5}"#)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "Sphere"))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(rename = "Sphere"))]
struct WanderJson {
    center: Point,
    radius: f64,
}

/// A task, and the stop to go on from.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Assignment {
    pub(crate) task: Task,
    pub(crate) next: Option<usize>,
}

impl Assignment {
    /// Refuses what [`give`](Self::give) would, so that a bad task leaves no part of a request done.
    pub(crate) fn check(&self, crowd: &Crowd, id: &str, is_player: bool) -> Result<(), Error> {
        if is_player && self.task != Task::Idle {
            return Err(Error::new(
                ErrorCode::InvalidQuery,
                format!("the agent {id:?} is a player, which takes no task"),
            ));
        }
        Ok(crowd.check_task(id, &self.task)?)
    }

    pub(crate) fn give(&self, crowd: &mut Crowd, id: &str) -> Result<(), wayfold::Error> {
        crowd.set_task(id, self.task.clone())?;
        self.next.map_or(Ok(()), |stop| crowd.set_next_stop(id, stop))
    }
}

impl TaskJson {
    pub(crate) fn into_assignment(self) -> Result<Assignment, Fault> {
        self.check_keys()?;
        let (pause, leaves) = (self.pause.unwrap_or(0.0), self.leave == Some(true));
        let task = match self {
            Self { via: Some(_), leave: Some(true), .. } => {
                return Err(Fault::custom(r#"has both "via" and "leave"; give one"#));
            }
            Self { goal: Some(goal), via: Some(mut stops), .. } => {
                stops.push(goal);
                Task::visit(places(stops), pause)
            }
            Self { goal: Some(_), pause: Some(_), .. } => {
                return Err(Fault::at("pause", format_args!(r#"needs stops, such as "via""#)));
            }
            Self { goal: Some(goal), .. } if leaves => Task::go_to_any(vec![goal.0.into()], true),
            Self { goal: Some(goal), .. } => Task::GoTo(goal.0),
            Self { goals: Some(goals), .. } => Task::go_to_any(goal::goals(goals), leaves),
            Self { route: Some(points), .. } => Task::Along(places(points)),
            Self { patrol: Some(stops), .. } => Task::patrol(places(stops), pause),
            Self { wander: Some(WanderJson { center, radius }), .. } => {
                Task::wander(Sphere { center, radius }, pause)
            }
            Self { chase: Some(it), distance, .. } => {
                Task::chase(quarry(it), distance.unwrap_or(0.0))
            }
            Self { follow: Some(id), distance, aside, .. } => {
                Task::follow(id, distance.unwrap_or(WAKE), aside.unwrap_or(0.0))
            }
            Self { flee: Some(it), distance: Some(distance), .. } => {
                Task::flee(quarry(it), distance)
            }
            Self { flee: Some(_), .. } => {
                return Err(Fault::at("flee", format_args!(r#"needs a "distance""#)));
            }
            _ => Task::Idle,
        };
        match (self.next, task.stops().len()) {
            (Some(next), count) if next >= count => {
                Err(Fault::at("next", format_args!("is {next}, but there are {count} stops")))
            }
            (next, _) => Ok(Assignment { task, next }),
        }
    }

    fn check_keys(&self) -> Result<(), Fault> {
        let keys = [
            ("goal", self.goal.is_some()),
            ("goals", self.goals.is_some()),
            ("route", self.route.is_some()),
            ("patrol", self.patrol.is_some()),
            ("wander", self.wander.is_some()),
            ("chase", self.chase.is_some()),
            ("follow", self.follow.is_some()),
            ("flee", self.flee.is_some()),
            ("via", self.via.is_some()),
            ("leave", self.leave.is_some()),
            ("pause", self.pause.is_some()),
            ("next", self.next.is_some()),
            ("distance", self.distance.is_some()),
            ("aside", self.aside.is_some()),
        ];
        let mut given = keys.into_iter().filter(|it| it.1).map(|it| it.0);
        let Some(first) = given.next() else { return Ok(()) };
        let Some((kind, others)) = KINDS.into_iter().find(|it| it.0 == first) else {
            return Err(Fault::custom(format_args!(
                "must have one of {}",
                KINDS.map(|it| it.0).join(", ")
            )));
        };
        given.find(|key| !others.contains(key)).map_or(Ok(()), |key| {
            Err(Fault::custom(format_args!(
                r#"has "{key}" beside "{kind}", which takes only {}"#,
                others.join(", ")
            )))
        })
    }
}

fn quarry(place: PlaceJson) -> Quarry {
    match place.0 {
        Place::Point(point) => Quarry::Point(point),
        other => Quarry::Agent(if let Place::Node(id) = other { id } else { String::new() }),
    }
}

impl From<&Agent> for TaskJson {
    fn from(agent: &Agent) -> Self {
        let place = |quarry: &Quarry| match quarry {
            Quarry::Agent(id) => Some(PlaceJson(id.as_str().into())),
            Quarry::Point(point) => Some(PlaceJson(point.into())),
            _ => None,
        };
        let (stops, none) = (
            agent.task().stops(),
            Self { next: unless(&agent.next_stop(), &0), ..Self::default() },
        );
        match agent.task() {
            Task::GoTo(goal) => Self { goal: Some(PlaceJson(goal.clone())), ..none },
            Task::GoToAny { goals, leaves, .. } => {
                Self { goals: Some(goal::listed(goals)), leave: leaves.then_some(true), ..none }
            }
            Task::Visit { pause, .. } => {
                let mut via = place::listed(stops);
                Self { goal: via.pop(), via: Some(via), pause: unless(pause, &0.0), ..none }
            }
            Task::Along(_) => Self { route: Some(place::listed(stops)), ..none },
            Task::Patrol { pause, .. } => {
                Self { patrol: Some(place::listed(stops)), pause: unless(pause, &0.0), ..none }
            }
            &Task::Wander { within: Sphere { center, radius }, pause, .. } => Self {
                wander: Some(WanderJson { center, radius }),
                pause: unless(&pause, &0.0),
                ..none
            },
            Task::Chase { quarry, distance, .. } => {
                Self { chase: place(quarry), distance: Some(*distance), ..none }
            }
            Task::Follow { leader, distance, aside, .. } => Self {
                follow: Some(leader.clone()),
                distance: Some(*distance),
                aside: unless(aside, &0.0),
                ..none
            },
            Task::Flee { threat, distance, .. } => {
                Self { flee: place(threat), distance: Some(*distance), ..none }
            }
            _ => none,
        }
    }
}
