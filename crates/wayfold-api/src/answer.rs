//! The JSON form of a [`Route`], or of the error that stands in for one.

use serde::Serialize;
use wayfold::{Map, MapKind, Path, Reason, Route, Step};

use crate::Error;
use crate::number::{Number, Position, position};
use crate::steps::StepsJson;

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
    #[serde(skip_serializing_if = "Option::is_none")]
    steps: Option<StepsJson>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
struct PathJson {
    points: Vec<Position>,
    #[serde(skip_serializing_if = "Option::is_none")]
    nodes: Option<Vec<String>>,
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
    /// The answer for a route that was found on `map`.
    pub fn new(map: &Map, route: &Route) -> Self {
        let status = match route {
            Route::Complete(_) => Status::Complete,
            Route::Partial(..) => Status::Partial,
            Route::Unreachable(_) => Status::Unreachable,
        };
        let path = route.path().map(|path| path_json(map, path));
        Self { status, path, reason: route.reason().map(reason_json), steps: None }
    }

    pub(crate) fn with_steps(self, map: &Map, steps: &[Step]) -> Self {
        Self { steps: Some(StepsJson::new(map, steps)), ..self }
    }

    /// How the request turned out.
    pub fn status(&self) -> Status {
        self.status
    }

    /// The answer as one line of JSON, without a line end.
    pub fn to_json(&self) -> String {
        serde_json::to_string(self).expect("an answer has only string keys")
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
        Self { status: Status::Invalid, path: None, reason: Some(reason), steps: None }
    }
}

fn path_json(map: &Map, path: &Path) -> PathJson {
    let is_graph = map.kind() == MapKind::Graph;
    PathJson {
        points: path.points.iter().copied().map(position).collect(),
        nodes: is_graph.then(|| path.nodes.iter().map(String::from).collect()),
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
