//! The JSON form of an [`Agent`], and of the report on a route.

use serde::Serialize;
use wayfold::{Agent, Extreme, MotionEvent};

use super::ReasonJson;
#[cfg(feature = "graph")]
use crate::fleet::WaypointJson;
use crate::number::{Number, Position, position};

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "AgentReport", optional_fields))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(rename = "AgentReport"))]
pub(crate) struct AgentJson {
    id: String,
    position: Position,
    #[cfg_attr(feature = "typescript", ts(type = "AgentState"))]
    state: &'static str,
    heading: Position,
    velocity: Position,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<Box<ReasonJson>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(feature = "typescript", ts(as = "Option<_>"))]
    events: Vec<EventJson>,
    #[serde(skip_serializing_if = "Option::is_none")]
    route: Option<Vec<Position>>,
    /// The order that a vehicle is fetching or carrying.
    #[cfg(feature = "graph")]
    #[serde(skip_serializing_if = "Option::is_none")]
    order: Option<String>,
    /// What a real vehicle may drive, from the node that it last came to. It is never taken back.
    #[cfg(feature = "graph")]
    #[serde(skip_serializing_if = "Option::is_none")]
    base: Option<Vec<WaypointJson>>,
    /// The rest of its route, which may change.
    #[cfg(feature = "graph")]
    #[serde(skip_serializing_if = "Option::is_none")]
    horizon: Option<Vec<WaypointJson>>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "MotionEvent", optional_fields))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(rename = "MotionEvent"))]
struct EventJson {
    #[cfg_attr(feature = "typescript", ts(type = "EventName"))]
    event: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    stop: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    link: Option<String>,
    #[cfg(feature = "graph")]
    #[serde(skip_serializing_if = "Option::is_none")]
    order: Option<String>,
}

/// The worst of something along a route, and where it is.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "Extreme"))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(rename = "Extreme"))]
pub(crate) struct ExtremeJson {
    value: Number,
    point: Position,
}

impl AgentJson {
    pub(super) fn new(agent: &Agent, lists_route: bool) -> Self {
        Self {
            id: agent.id().to_owned(),
            position: position(agent.pose().position),
            state: agent.state().name(),
            heading: position(agent.pose().heading),
            velocity: position(agent.velocity()),
            reason: agent.reason().map(|reason| Box::new(reason.into())),
            events: agent.events().iter().map(EventJson::from).collect(),
            route: lists_route.then(|| agent.route().into_iter().map(position).collect()),
            #[cfg(feature = "graph")]
            order: agent.order().map(str::to_owned),
            #[cfg(feature = "graph")]
            base: WaypointJson::list(agent.waypoints(), true),
            #[cfg(feature = "graph")]
            horizon: WaypointJson::list(agent.waypoints(), false),
        }
    }
}

impl From<&MotionEvent> for EventJson {
    fn from(event: &MotionEvent) -> Self {
        let (stop, link) = match event {
            MotionEvent::Stop(stop) => (Some(*stop), None),
            MotionEvent::LinkEntered(id) | MotionEvent::LinkLeft(id) => (None, Some(id.clone())),
            _ => (None, None),
        };
        Self {
            event: event.name(),
            stop,
            link,
            #[cfg(feature = "graph")]
            order: match event {
                MotionEvent::PickedUp(id) | MotionEvent::Delivered(id) => Some(id.clone()),
                _ => None,
            },
        }
    }
}

impl From<Extreme> for ExtremeJson {
    fn from(Extreme { value, point, .. }: Extreme) -> Self {
        Self { value: Number(value), point: position(point) }
    }
}
