//! The JSON form of a [`Route`], or of the error that stands in for one.

use serde::Serialize;
use wayfold::{Path, Reason, Route};

use crate::Error;
use crate::number::{Number, Position, position};

/// How a request turned out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Status {
    /// The route reaches the goal.
    Complete,
    /// The route gets as near as it can.
    Partial,
    /// There is no route.
    Unreachable,
    /// The request was bad.
    Invalid,
}

/// The result of one [`Request`](crate::Request), ready to serialise.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Answer {
    status: Status,
    #[serde(flatten)]
    path: Option<PathJson>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<ReasonJson>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
struct PathJson {
    points: Vec<Position>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    nodes: Vec<String>,
    length: Number,
    cost: Number,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    stops: Vec<usize>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    polygons: Vec<usize>,
    start_moved: Number,
    goal_moved: Number,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
struct ReasonJson {
    code: &'static str,
    message: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    stop: Option<usize>,
    #[serde(flatten)]
    details: Option<Details>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
enum Details {
    OffMap {
        nearest: Position,
        distance: Number,
        aside: Number,
        rise: Number,
    },
    Disconnected {
        from_island: u32,
        to_island: u32,
        #[serde(skip_serializing_if = "Option::is_none")]
        gap: Option<GapJson>,
    },
    TooNarrow {
        radius: Number,
    },
    Budget {
        budget: u64,
    },
}

#[derive(Clone, Debug, PartialEq, Serialize)]
struct GapJson {
    from: Position,
    to: Position,
    distance: Number,
}

impl Answer {
    /// How the request turned out.
    pub fn status(&self) -> Status {
        self.status
    }

    /// The answer as one line of JSON, without a line end.
    pub fn to_json(&self) -> String {
        serde_json::to_string(self).expect("an answer has only string keys")
    }
}

impl From<&Route> for Answer {
    fn from(route: &Route) -> Self {
        let status = match route {
            Route::Complete(_) => Status::Complete,
            Route::Partial(..) => Status::Partial,
            Route::Unreachable(_) => Status::Unreachable,
        };
        Self { status, path: route.path().map(path_json), reason: route.reason().map(reason_json) }
    }
}

impl From<Error> for Answer {
    fn from(error: Error) -> Self {
        let reason = ReasonJson {
            code: error.code(),
            message: error.to_string(),
            stop: None,
            details: None,
        };
        Self { status: Status::Invalid, path: None, reason: Some(reason) }
    }
}

fn path_json(path: &Path) -> PathJson {
    PathJson {
        points: path.points.iter().copied().map(position).collect(),
        nodes: path.nodes.iter().map(String::from).collect(),
        length: Number(path.length),
        cost: Number(path.cost),
        stops: path.stops.clone(),
        polygons: path.polygons.iter().map(|polygon| polygon.index()).collect(),
        start_moved: Number(path.start_moved),
        goal_moved: Number(path.goal_moved),
    }
}

fn reason_json(reason: &Reason) -> ReasonJson {
    let details = match reason {
        Reason::StartOffMap(off) | Reason::GoalOffMap(off) => Some(Details::OffMap {
            nearest: position(off.nearest),
            distance: Number(off.distance),
            aside: Number(off.aside),
            rise: Number(off.rise),
        }),
        Reason::Disconnected(islands) => Some(Details::Disconnected {
            from_island: islands.from_island,
            to_island: islands.to_island,
            gap: islands.gap.map(|gap| GapJson {
                from: position(gap.from),
                to: position(gap.to),
                distance: Number(gap.distance),
            }),
        }),
        Reason::TooNarrow(narrow) => Some(Details::TooNarrow { radius: Number(narrow.radius) }),
        Reason::Budget(over) => Some(Details::Budget { budget: over.budget }),
        _ => None,
    };
    ReasonJson { code: reason.code(), message: reason.to_string(), stop: reason.stop(), details }
}
