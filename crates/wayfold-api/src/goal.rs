//! The JSON form of a [`Goal`]: a place, or an object with one solid shape.

use std::fmt;

use serde::de::value::{MapAccessDeserializer, SeqAccessDeserializer};
use serde::de::{Deserializer, Error as _, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Serialize};
use wayfold::Goal;

use crate::place::PlaceJson;
use crate::solid::{self, BoxJson, CylinderJson, PolygonJson};

#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "Goal"))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(rename = "Goal"))]
pub(crate) enum GoalJson {
    At(PlaceJson),
    Within(Box<ZoneJson>),
}

/// The floor that one of these stands on.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "Zone", optional_fields))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(rename = "Zone"))]
pub(crate) struct ZoneJson {
    #[serde(skip_serializing_if = "Option::is_none")]
    r#box: Option<BoxJson>,
    #[serde(skip_serializing_if = "Option::is_none")]
    cylinder: Option<CylinderJson>,
    #[serde(skip_serializing_if = "Option::is_none")]
    polygon: Option<PolygonJson>,
}

pub(crate) fn goals(list: Vec<GoalJson>) -> Vec<Goal> {
    let goal = |json| match json {
        GoalJson::At(place) => Some(Goal::At(place.0)),
        GoalJson::Within(zone) => {
            solid::shapes((zone.r#box, zone.cylinder, zone.polygon)).next().map(Goal::Within)
        }
    };
    list.into_iter().filter_map(goal).collect()
}

pub(crate) fn listed(goals: &[Goal]) -> Vec<GoalJson> {
    let json = |goal: &Goal| match goal {
        Goal::At(place) => Some(GoalJson::At(PlaceJson(place.clone()))),
        Goal::Within(shape) => {
            let (r#box, cylinder, polygon) = solid::solids(shape);
            Some(GoalJson::Within(Box::new(ZoneJson { r#box, cylinder, polygon })))
        }
        _ => None,
    };
    goals.iter().filter_map(json).collect()
}

impl<'de> Deserialize<'de> for GoalJson {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(GoalVisitor)
    }
}

struct GoalVisitor;

impl<'de> Visitor<'de> for GoalVisitor {
    type Value = GoalJson;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(r#"a point [x, y, z], a node id in quotes, or a region such as {"box": {…}}"#)
    }

    fn visit_str<E: serde::de::Error>(self, id: &str) -> Result<GoalJson, E> {
        Ok(GoalJson::At(PlaceJson(id.into())))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, list: A) -> Result<GoalJson, A::Error> {
        PlaceJson::deserialize(SeqAccessDeserializer::new(list)).map(GoalJson::At)
    }

    fn visit_map<A: MapAccess<'de>>(self, object: A) -> Result<GoalJson, A::Error> {
        let zone = ZoneJson::deserialize(MapAccessDeserializer::new(object))?;
        let given = [zone.r#box.is_some(), zone.cylinder.is_some(), zone.polygon.is_some()];
        if given.into_iter().filter(|&it| it).count() != 1 {
            return Err(A::Error::custom(
                "must have exactly one of the keys box, cylinder and polygon",
            ));
        }
        Ok(GoalJson::Within(Box::new(zone)))
    }
}
