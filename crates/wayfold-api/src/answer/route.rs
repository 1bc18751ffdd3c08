//! The JSON form of a complete or partial route.

use serde::Serialize;
use wayfold::{IS_BARE, LinkLeg, Map, MapKind, Path};

use super::directions::DirectionJson;
use super::{ReasonJson, Status, StepsJson};
use crate::flight::LinkKindJson;
use crate::number::{Number, Position, position};

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "FoundRoute", optional_fields))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(rename = "FoundRoute"))]
pub(crate) struct RouteJson {
    #[cfg_attr(feature = "typescript", ts(type = "'complete' | 'partial'"))]
    pub(super) status: Status,
    points: Vec<Position>,
    /// On a graph, the ids of the nodes passed.
    #[serde(skip_serializing_if = "Option::is_none")]
    nodes: Option<Vec<String>>,
    /// The 3D length of `points`.
    length: Number,
    /// What was minimised: length in plan view times area cost, plus the costs of links.
    cost: Number,
    /// Whether it is certain that no route costs less.
    exact: bool,
    /// For each stop reached, its index in `points`.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(feature = "typescript", ts(as = "Option<_>"))]
    stops: Vec<usize>,
    /// If the best order was asked for: for each of `stops`, its index in `via`.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(feature = "typescript", ts(as = "Option<_>"))]
    order: Vec<usize>,
    /// Which of `other_goals` it leads to, if not to the goal.
    #[serde(skip_serializing_if = "Option::is_none")]
    other_goal: Option<usize>,
    #[serde(skip_serializing_if = "has_no_links")]
    #[cfg_attr(feature = "typescript", ts(as = "Option<_>"))]
    links: Vec<LinkLegJson>,
    /// The index of each point where a smooth route had no room to curve.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(feature = "typescript", ts(as = "Option<_>"))]
    pivots: Vec<usize>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(feature = "typescript", ts(as = "Option<_>"))]
    polygons: Vec<usize>,
    /// How far the start moved to get onto the map.
    start_moved: Number,
    /// How far the last point is from the goal.
    goal_moved: Number,
    /// If directions were asked for: the seconds that it takes to walk, and the steps in which to tell it.
    #[serde(skip_serializing_if = "Option::is_none")]
    time: Option<Number>,
    #[serde(skip_serializing_if = "has_no_directions")]
    directions: Option<Vec<DirectionJson>>,
    /// Why it is only partial.
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<Box<ReasonJson>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    steps: Option<StepsJson>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "LinkLeg", optional_fields))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(rename = "LinkLeg"))]
struct LinkLegJson {
    id: String,
    point: usize,
    cost: Number,
    #[serde(skip_serializing_if = "Option::is_none")]
    kind: Option<LinkKindJson>,
    /// The link's own, if it has one.
    #[serde(skip_serializing_if = "Option::is_none")]
    duration: Option<Number>,
}

// The smallest build has neither links nor directions. Saying so drops their code.
fn has_no_links(links: &[LinkLegJson]) -> bool {
    IS_BARE || links.is_empty()
}

fn has_no_directions(directions: &Option<Vec<DirectionJson>>) -> bool {
    IS_BARE || directions.is_none()
}

impl RouteJson {
    pub(super) fn new(
        map: &Map,
        path: &Path,
        reason: Option<Box<ReasonJson>>,
        steps: Option<StepsJson>,
    ) -> Self {
        let is_graph = map.kind() == MapKind::Graph;
        let told = path.directions.as_ref().filter(|_| !IS_BARE);
        let leg = |leg: &LinkLeg| LinkLegJson {
            id: leg.id.clone(),
            point: leg.point,
            cost: Number(leg.cost),
            kind: leg.kind.map(LinkKindJson::from),
            duration: leg.duration.map(Number),
        };
        Self {
            status: if reason.is_some() { Status::Partial } else { Status::Complete },
            points: path.points.iter().copied().map(position).collect(),
            nodes: is_graph.then(|| path.nodes.iter().map(String::from).collect()),
            length: Number(path.length),
            cost: Number(path.cost),
            exact: path.exact,
            stops: path.stops.clone(),
            order: path.order.clone(),
            other_goal: path.other_goal,
            links: if IS_BARE { Vec::new() } else { path.links.iter().map(leg).collect() },
            pivots: path.pivots.clone(),
            polygons: path.polygons.iter().map(|polygon| polygon.index()).collect(),
            start_moved: Number(path.start_moved),
            goal_moved: Number(path.goal_moved),
            time: told.map(|it| Number(it.time)),
            directions: told.map(|it| it.steps.iter().map(Into::into).collect()),
            reason,
            steps,
        }
    }
}
