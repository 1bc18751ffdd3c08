//! The JSON form of a [`Filter`]: the keys that routes and all other questions share.

use std::collections::BTreeMap;
use std::fmt;

use serde::de::{Deserializer, Error as _, MapAccess, Visitor};
use serde::{Deserialize, Serialize, Serializer};
use wayfold::{Filter, Measure, SnapLimits};

use crate::json::Quoted;

/// Where an agent may go, and what it costs.
// Options are `Option`s so that `null`, which many serialisers write, means the default.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "Filter", optional_fields))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(rename = "Filter"))]
pub(crate) struct FilterJson {
    /// The agent's whole radius. The default is the map's.
    #[serde(skip_serializing_if = "Option::is_none")]
    radius: Option<f64>,
    /// Baked maps: the headroom that the agent needs.
    #[serde(skip_serializing_if = "Option::is_none")]
    height: Option<f64>,
    /// Baked maps: the highest step that the agent takes.
    #[serde(skip_serializing_if = "Option::is_none")]
    climb: Option<f64>,
    /// Baked maps: the steepest slope that the agent walks, in degrees.
    #[serde(skip_serializing_if = "Option::is_none")]
    slope: Option<f64>,
    /// How far ends and stops may move to get onto the map.
    #[serde(skip_serializing_if = "Option::is_none")]
    snap: Option<SnapJson>,
    /// The cost of a metre in each area.
    #[serde(skip_serializing_if = "Option::is_none")]
    area_costs: Option<AreaCosts>,
    #[serde(skip_serializing_if = "Option::is_none")]
    excluded_areas: Option<Vec<u8>>,
    /// Which length to minimise: "plan", as seen from above, which is the default; or "surface", over the ground.
    #[cfg_attr(feature = "typescript", ts(optional, type = "Measure"))]
    #[cfg_attr(feature = "schema", schemars(with = "Option<String>"))]
    #[serde(skip_serializing_if = "Option::is_none")]
    measure: Option<MeasureJson>,
    /// What each metre climbed adds to the cost.
    #[serde(skip_serializing_if = "Option::is_none")]
    ascent_cost: Option<f64>,
    /// The ids of obstacles to pass through.
    #[serde(skip_serializing_if = "Option::is_none")]
    ignore: Option<Vec<String>>,
    /// Whether the vehicle carries a load, for a graph whose edges have load restrictions.
    #[serde(skip_serializing_if = "Option::is_none")]
    loaded: Option<bool>,
    /// Grids: allow diagonal steps. On by default.
    #[serde(skip_serializing_if = "Option::is_none")]
    diagonal: Option<bool>,
    /// Grids: leave the cell centres and take the true shortest route.
    #[serde(skip_serializing_if = "Option::is_none")]
    any_angle: Option<bool>,
    /// The most search steps to spend.
    #[serde(skip_serializing_if = "Option::is_none")]
    budget: Option<u64>,
}

#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize)]
#[serde(expecting = r#"an object such as {"aside": 2}"#)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "SnapLimits", optional_fields))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(rename = "SnapLimits"))]
struct SnapJson {
    #[serde(skip_serializing_if = "Option::is_none")]
    aside: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    below: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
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

/// It leaves out the defaults.
impl From<&Filter> for FilterJson {
    fn from(filter: &Filter) -> Self {
        let (usual, SnapLimits { aside, below, above, .. }) = (Filter::default(), filter.snap);
        let snap = SnapJson { aside: Some(aside), below: Some(below), above: Some(above) };
        Self {
            radius: filter.radius,
            height: filter.height,
            climb: filter.climb,
            slope: filter.slope,
            snap: (filter.snap != usual.snap).then_some(snap),
            area_costs: unless(&filter.area_costs, &usual.area_costs).map(AreaCosts),
            excluded_areas: unless(&filter.excluded_areas, &usual.excluded_areas),
            measure: unless(&filter.measure, &usual.measure).map(MeasureJson),
            ascent_cost: unless(&filter.ascent_cost, &usual.ascent_cost),
            ignore: unless(&filter.ignore, &usual.ignore),
            loaded: unless(&filter.loaded, &usual.loaded),
            diagonal: unless(&filter.diagonal, &usual.diagonal),
            any_angle: unless(&filter.any_angle, &usual.any_angle),
            budget: filter.budget,
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
struct MeasureJson(Measure);

impl Serialize for MeasureJson {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(if self.0 == Measure::Surface { "surface" } else { "plan" })
    }
}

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

/// `value`, unless it is the `usual` one.
pub(crate) fn unless<T: Clone + PartialEq>(value: &T, usual: &T) -> Option<T> {
    (value != usual).then(|| value.clone())
}

#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(
    feature = "typescript",
    derive(ts_rs::TS),
    ts(rename = "AreaCosts", type = "Record<number, number>")
)]
pub(crate) struct AreaCosts(BTreeMap<u8, f64>);

impl Serialize for AreaCosts {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(area, cost)| (area.to_string(), cost)))
    }
}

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
