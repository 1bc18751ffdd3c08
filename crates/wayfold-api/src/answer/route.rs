//! The JSON form of a complete or partial route.

use serde::Serialize;
use wayfold::{LinkLeg, Map, MapKind, Path};

use super::{ReasonJson, Status, StepsJson};
use crate::number::{Number, Position, position};

#[derive(Clone, Debug, PartialEq, Serialize)]
pub(super) struct RouteJson {
    pub(super) status: Status,
    points: Vec<Position>,
    #[serde(skip_serializing_if = "Option::is_none")]
    nodes: Option<Vec<String>>,
    length: Number,
    cost: Number,
    exact: bool,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    stops: Vec<usize>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    order: Vec<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    other_goal: Option<usize>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    links: Vec<LinkLegJson>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pivots: Vec<usize>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    polygons: Vec<usize>,
    start_moved: Number,
    goal_moved: Number,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<Box<ReasonJson>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    steps: Option<StepsJson>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
struct LinkLegJson {
    id: String,
    point: usize,
    cost: Number,
}

impl RouteJson {
    pub(super) fn new(
        map: &Map,
        path: &Path,
        reason: Option<Box<ReasonJson>>,
        steps: Option<StepsJson>,
    ) -> Self {
        let is_graph = map.kind() == MapKind::Graph;
        let leg = |leg: &LinkLeg| LinkLegJson {
            id: leg.id.clone(),
            point: leg.point,
            cost: Number(leg.cost),
        };
        Self {
            status: if reason.is_some() { Status::Partial } else { Status::Complete },
            points: path.points.iter().copied().map(position).collect(),
            nodes: is_graph.then(|| path.nodes.iter().map(String::from).collect()),
            length: Number(path.length),
            cost: Number(path.cost),
            exact: path.is_exact,
            stops: path.stops.clone(),
            order: path.order.clone(),
            other_goal: path.other_goal,
            links: path.links.iter().map(leg).collect(),
            pivots: path.pivots.clone(),
            polygons: path.polygons.iter().map(|polygon| polygon.index()).collect(),
            start_moved: Number(path.start_moved),
            goal_moved: Number(path.goal_moved),
            reason,
            steps,
        }
    }
}
