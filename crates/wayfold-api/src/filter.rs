//! The JSON form of a [`Filter`]: the keys that routes and all other questions share.

use std::collections::BTreeMap;
use std::fmt;

use serde::Deserialize;
use serde::de::{Deserializer, Error as _, MapAccess, Visitor};
use wayfold::{Filter, Measure};

use crate::json::Quoted;

/// Where an agent may go, and what it costs.
// Options are `Option`s so that `null`, which many serialisers write, means the default.
#[derive(Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "Filter", optional_fields))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(rename = "Filter"))]
pub(crate) struct FilterJson {
    /// The agent's whole radius. The default is the map's.
    radius: Option<f64>,
    /// Baked maps: the headroom that the agent needs.
    height: Option<f64>,
    /// Baked maps: the highest step that the agent takes.
    climb: Option<f64>,
    /// Baked maps: the steepest slope that the agent walks, in degrees.
    slope: Option<f64>,
    /// How far ends and stops may move to get onto the map.
    snap: Option<SnapJson>,
    /// The cost of a metre in each area.
    area_costs: Option<AreaCosts>,
    excluded_areas: Option<Vec<u8>>,
    /// Which length to minimise: "plan", as seen from above, which is the default; or "surface", over the ground.
    #[cfg_attr(feature = "typescript", ts(optional, type = "Measure"))]
    #[cfg_attr(feature = "schema", schemars(with = "Option<String>"))]
    measure: Option<MeasureJson>,
    /// What each metre climbed adds to the cost.
    ascent_cost: Option<f64>,
    /// The ids of obstacles to pass through.
    ignore: Option<Vec<String>>,
    /// Whether the vehicle carries a load, for a graph whose edges have load restrictions.
    loaded: Option<bool>,
    /// Grids: allow diagonal steps. On by default.
    diagonal: Option<bool>,
    /// Grids: leave the cell centres and take the true shortest route.
    any_angle: Option<bool>,
    /// The most search steps to spend.
    budget: Option<u64>,
}

#[derive(Default, Deserialize)]
#[serde(expecting = r#"an object such as {"aside": 2}"#)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "SnapLimits", optional_fields))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(rename = "SnapLimits"))]
struct SnapJson {
    aside: Option<f64>,
    below: Option<f64>,
    above: Option<f64>,
}

impl From<FilterJson> for Filter {
    fn from(json: FilterJson) -> Self {
        let mut filter = Self::default();
        (filter.radius, filter.height) = (json.radius, json.height);
        (filter.climb, filter.slope) = (json.climb, json.slope);
        let snap = json.snap.unwrap_or_default();
        set(&mut filter.snap.aside, snap.aside);
        set(&mut filter.snap.below, snap.below);
        set(&mut filter.snap.above, snap.above);
        set(&mut filter.area_costs, json.area_costs.map(|costs| costs.0));
        set(&mut filter.excluded_areas, json.excluded_areas);
        set(&mut filter.measure, json.measure.map(|measure| measure.0));
        set(&mut filter.ascent_cost, json.ascent_cost);
        set(&mut filter.ignore, json.ignore);
        set(&mut filter.loaded, json.loaded);
        set(&mut filter.diagonal, json.diagonal);
        set(&mut filter.any_angle, json.any_angle);
        filter.budget = json.budget;
        filter
    }
}

struct MeasureJson(Measure);

impl<'de> Deserialize<'de> for MeasureJson {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match &*String::deserialize(deserializer)? {
            "plan" => Ok(Self(Measure::Plan)),
            "surface" => Ok(Self(Measure::Surface)),
            other => Err(D::Error::custom(format_args!(
                r#"must be "plan" or "surface", not {}"#,
                Quoted(other)
            ))),
        }
    }
}

pub(crate) fn set<T>(option: &mut T, given: Option<T>) {
    if let Some(value) = given {
        *option = value;
    }
}

#[cfg_attr(
    feature = "typescript",
    derive(ts_rs::TS),
    ts(rename = "AreaCosts", type = "Record<number, number>")
)]
pub(crate) struct AreaCosts(BTreeMap<u8, f64>);

impl<'de> Deserialize<'de> for AreaCosts {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(AreaCostsVisitor).map(Self)
    }
}

struct AreaCostsVisitor;

impl<'de> Visitor<'de> for AreaCostsVisitor {
    type Value = BTreeMap<u8, f64>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(r#"an object of costs by area, such as {"3": 10}"#)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut object: A) -> Result<Self::Value, A::Error> {
        let mut costs = BTreeMap::new();
        while let Some(key) = object.next_key::<String>()? {
            let area = key.parse().map_err(|_| {
                let key = Quoted(&key);
                A::Error::custom(format_args!("has the key {key}, but areas are from 0 to 255"))
            })?;
            if costs.insert(area, object.next_value()?).is_some() {
                return Err(A::Error::custom(format_args!("has the area {area} twice")));
            }
        }
        Ok(costs)
    }
}
