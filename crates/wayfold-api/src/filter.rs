//! The JSON form of a [`Filter`]: the keys that routes and all other questions share.

use std::collections::BTreeMap;
use std::fmt;

use serde::Deserialize;
use serde::de::{Deserializer, Error as _, MapAccess, Visitor};
use wayfold::Filter;

use crate::json::Quoted;

/// Options are `Option`s so that `null`, which many serialisers write, means the default.
#[derive(Deserialize)]
pub(crate) struct FilterJson {
    radius: Option<f64>,
    snap: Option<SnapJson>,
    area_costs: Option<AreaCosts>,
    excluded_areas: Option<Vec<u8>>,
    ignore: Option<Vec<String>>,
    diagonal: Option<bool>,
    any_angle: Option<bool>,
    budget: Option<u64>,
}

#[derive(Default, Deserialize)]
#[serde(expecting = r#"an object such as {"aside": 2}"#)]
struct SnapJson {
    aside: Option<f64>,
    below: Option<f64>,
    above: Option<f64>,
}

impl From<FilterJson> for Filter {
    fn from(json: FilterJson) -> Self {
        let mut filter = Self::default();
        filter.radius = json.radius;
        let snap = json.snap.unwrap_or_default();
        set(&mut filter.snap.aside, snap.aside);
        set(&mut filter.snap.below, snap.below);
        set(&mut filter.snap.above, snap.above);
        set(&mut filter.area_costs, json.area_costs.map(|costs| costs.0));
        set(&mut filter.excluded_areas, json.excluded_areas);
        set(&mut filter.ignore, json.ignore);
        set(&mut filter.diagonal, json.diagonal);
        set(&mut filter.any_angle, json.any_angle);
        filter.budget = json.budget;
        filter
    }
}

pub(crate) fn set<T>(option: &mut T, given: Option<T>) {
    if let Some(value) = given {
        *option = value;
    }
}

struct AreaCosts(BTreeMap<u8, f64>);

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
