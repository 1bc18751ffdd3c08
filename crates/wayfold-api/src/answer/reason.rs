//! The JSON form of a [`Reason`], or of the error that stands in for one.

use serde::Serialize;
use wayfold::{ExcludedArea, Limit, Reason};

use crate::Error;
use crate::number::{Number, Position, position};

/// Which of the optional keys it has depends on `code`.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "Reason", optional_fields))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(rename = "Reason"))]
pub(crate) struct ReasonJson {
    #[cfg_attr(feature = "typescript", ts(type = "ReasonCode"))]
    code: &'static str,
    message: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    stop: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    nearest: Option<Position>,
    #[serde(skip_serializing_if = "Option::is_none")]
    distance: Option<Number>,
    #[serde(skip_serializing_if = "Option::is_none")]
    aside: Option<Number>,
    #[serde(skip_serializing_if = "Option::is_none")]
    rise: Option<Number>,
    #[serde(skip_serializing_if = "Option::is_none")]
    from_island: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    to_island: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    gap: Option<GapJson>,
    /// The excluded areas that are in the way.
    #[serde(skip_serializing_if = "Option::is_none")]
    areas: Option<Vec<ExcludedAreaJson>>,
    /// The ids at the ends of an edge whose load restriction is in the way.
    #[serde(skip_serializing_if = "Option::is_none")]
    restricted_edge: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    obstacles: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    agents: Option<Vec<String>>,
    /// The full link that a walker waits for.
    #[serde(skip_serializing_if = "Option::is_none")]
    link: Option<String>,
    /// The node at which vehicles are in each other's way, or the nearest.
    #[cfg(feature = "fleet")]
    #[serde(skip_serializing_if = "Option::is_none")]
    node: Option<String>,
    /// False if the search for a plan gave up before it had tried everything.
    #[cfg(feature = "fleet")]
    #[serde(skip_serializing_if = "Option::is_none")]
    proven: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    radius: Option<Number>,
    /// Where an agent's shape stops it, or agents are in each other's way.
    #[serde(skip_serializing_if = "Option::is_none")]
    point: Option<Position>,
    /// The metres over the floor there.
    #[serde(skip_serializing_if = "Option::is_none")]
    headroom: Option<Number>,
    /// The height of the step there.
    #[serde(skip_serializing_if = "Option::is_none")]
    step: Option<Number>,
    /// The slope there, in degrees.
    #[serde(skip_serializing_if = "Option::is_none")]
    slope: Option<Number>,
    #[serde(skip_serializing_if = "Option::is_none")]
    budget: Option<u64>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "Gap"))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(rename = "Gap"))]
struct GapJson {
    from: Position,
    to: Position,
    distance: Number,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "ExcludedArea"))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(rename = "ExcludedArea"))]
struct ExcludedAreaJson {
    area: u8,
    /// Empty if the map gives it none.
    name: String,
}

fn areas(areas: &[ExcludedArea]) -> Option<Vec<ExcludedAreaJson>> {
    let json = |it: &ExcludedArea| ExcludedAreaJson { area: it.area, name: it.name.clone() };
    (!areas.is_empty()).then(|| areas.iter().map(json).collect())
}

impl From<&Reason> for ReasonJson {
    fn from(reason: &Reason) -> Self {
        let (code, message, stop) = (reason.code(), reason.to_string(), reason.stop());
        let mut json =
            Self { code, message, stop, point: reason.point().map(position), ..Self::default() };
        match reason {
            Reason::StartOffMap(off) | Reason::GoalOffMap(off) => {
                json.nearest = Some(position(off.nearest));
                json.distance = Some(Number(off.distance));
                json.aside = Some(Number(off.aside));
                json.rise = Some(Number(off.rise));
                json.areas = areas(&off.areas);
            }
            Reason::Disconnected(islands) => {
                json.from_island = Some(islands.from_island);
                json.to_island = Some(islands.to_island);
                json.areas = areas(&islands.areas);
                json.restricted_edge =
                    islands.restricted_edge().map(|it| vec![it.from.clone(), it.to.clone()]);
                json.gap = islands.gap.map(|gap| GapJson {
                    from: position(gap.from),
                    to: position(gap.to),
                    distance: Number(gap.distance),
                });
            }
            Reason::Budget(over) => json.budget = Some(over.budget),
            _ if wayfold::IS_BARE => {}
            Reason::Blocked(blocked) => json.obstacles = Some(blocked.obstacles.clone()),
            Reason::TooNarrow(narrow) => json.radius = Some(Number(narrow.radius)),
            Reason::TooLow(low) => json.headroom = Some(Number(low.headroom)),
            Reason::TooSteep(steep) => match steep.limit {
                Limit::Step(rise) => json.step = Some(Number(rise)),
                limit => json.slope = Some(Number(limit.value())),
            },
            Reason::Crowded(held) => {
                (json.agents, json.link) = (Some(held.agents.clone()), held.link.clone());
                json.point = Some(position(held.point));
            }
            #[cfg(feature = "fleet")]
            Reason::Deadlock(jam) => {
                (json.agents, json.point) = (Some(jam.agents.clone()), Some(position(jam.point)));
                (json.node, json.proven) = (jam.node.clone(), Some(jam.is_proven));
            }
            _ => {}
        }
        json
    }
}

#[cfg(feature = "fleet")]
impl From<wayfold::NoPlan> for ReasonJson {
    fn from(none: wayfold::NoPlan) -> Self {
        let json = Self { message: none.to_string(), ..Self::from(&none.reason) };
        Self { agents: none.vehicle.map(|id| vec![id]).or(json.agents), ..json }
    }
}

impl From<Error> for ReasonJson {
    fn from(error: Error) -> Self {
        Self { code: error.code().name(), message: error.to_string(), ..Self::default() }
    }
}
