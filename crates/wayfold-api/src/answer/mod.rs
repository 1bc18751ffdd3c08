//! The JSON form of what a request comes to: a route, a finding, or the reason for neither.

mod directions;
mod finding;
mod motion;
mod reason;
mod route;
mod steps;

use serde::Serialize;
use wayfold::{Crowd, Map, Reason, Route, Step};

pub(crate) use finding::Finding;
use reason::ReasonJson;
pub(crate) use route::RouteJson;
use steps::StepsJson;

use crate::Error;
use crate::number::WholeNumbers;

/// How a request turned out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "Status"))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub enum Status {
    /// The route reaches the goal, or the plan brings every vehicle to its own.
    Complete,
    /// The route gets as near as it can.
    Partial,
    /// There is no route; or another question starts off the map, or ran out of budget.
    Unreachable,
    /// The request was bad.
    Invalid,
    /// The edits were applied, or a question that is not for a route was answered.
    Ok,
}

/// The result of one [`Request`](crate::Request), ready to serialise.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(transparent)]
pub struct Answer(Body);

#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "Answer"))]
pub(crate) enum Body {
    Route(RouteJson),
    #[cfg(feature = "fleet")]
    Plan(crate::fleet::PlanJson),
    Finding(Finding),
    Bare(BareJson),
}

/// An answer that has nothing to show.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "BareAnswer", optional_fields))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(rename = "BareAnswer"))]
pub(crate) struct BareJson {
    status: Status,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<Box<ReasonJson>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    steps: Option<StepsJson>,
}

impl Answer {
    /// The answer for a route that was found on `map`.
    pub fn of_route(map: &Map, route: &Route) -> Self {
        Self::with_steps(map, route, None)
    }

    /// Every agent of `crowd` as it is now, which is also the answer to a step. With
    /// `lists_routes`, each also has the rest of its route.
    pub fn of_crowd(crowd: &Crowd, lists_routes: bool) -> Self {
        Self(Body::Finding(Finding::crowd(crowd, crowd.agents(), lists_routes)))
    }

    /// The answer for a distance field, or for why there is none.
    #[cfg(feature = "audit")]
    pub fn of_field(outcome: &Result<wayfold::DistanceField, Reason>) -> Self {
        Self::found(outcome.as_ref().map(Finding::field).map_err(Clone::clone))
    }

    /// The answer for a fleet's plan, or for why there is none.
    #[cfg(feature = "fleet")]
    pub fn of_plan(outcome: Result<wayfold::FleetPlan, wayfold::NoPlan>) -> Self {
        match outcome {
            Ok(plan) => Self(Body::Plan(plan.into())),
            Err(none) => Self::bare(Status::Unreachable, Some(none.into())),
        }
    }

    /// The answer to `fleet_report`.
    #[cfg(feature = "graph")]
    pub fn of_fleet(report: wayfold::FleetReport) -> Self {
        Self(Body::Finding(Finding::Fleet { status: Status::Ok, fleet: report.into() }))
    }

    /// As [`of_route`](Self::of_route), with the steps of its search.
    pub fn traced(map: &Map, route: &Route, steps: &[Step]) -> Self {
        Self::with_steps(map, route, Some(StepsJson::new(map, steps)))
    }

    pub(crate) fn found(finding: Result<Finding, Reason>) -> Self {
        match finding {
            Ok(finding) => Self(Body::Finding(finding)),
            Err(reason) => Self::bare(Status::Unreachable, Some((&reason).into())),
        }
    }

    pub(crate) fn done() -> Self {
        Self::bare(Status::Ok, None)
    }

    /// How the request turned out.
    pub fn status(&self) -> Status {
        match &self.0 {
            Body::Route(route) => route.status,
            #[cfg(feature = "fleet")]
            Body::Plan(_) => Status::Complete,
            Body::Finding(_) => Status::Ok,
            Body::Bare(bare) => bare.status,
        }
    }

    /// The answer as one line of JSON, without a line end.
    pub fn to_json(&self) -> String {
        let mut json = Vec::with_capacity(1024);
        let written =
            self.serialize(&mut serde_json::Serializer::with_formatter(&mut json, WholeNumbers));
        written
            .ok()
            .and_then(|()| String::from_utf8(json).ok())
            .expect("an answer has only string keys")
    }

    fn with_steps(map: &Map, route: &Route, steps: Option<StepsJson>) -> Self {
        let reason = route.reason().map(|reason| Box::new(reason.into()));
        Self(match route.path() {
            Some(path) => Body::Route(RouteJson::new(map, path, reason, steps)),
            None => Body::Bare(BareJson { status: Status::Unreachable, reason, steps }),
        })
    }

    fn bare(status: Status, reason: Option<ReasonJson>) -> Self {
        Self(Body::Bare(BareJson { status, reason: reason.map(Box::new), steps: None }))
    }
}

impl From<Error> for Answer {
    fn from(error: Error) -> Self {
        Self::bare(Status::Invalid, Some(error.into()))
    }
}
