//! The JSON form of a [`Query`]. Defaults and ranges are the engine's, so they cannot drift.

use std::collections::BTreeMap;
use std::fmt;

use serde::Deserialize;
use serde::de::{Deserializer, Error as _, MapAccess, SeqAccess, Visitor};
use wayfold::{ErrorCode, Place, Query};

use crate::json::Quoted;
use crate::{Error, Request};

/// Options are `Option`s so that `null`, which many serialisers write, means the default.
#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = r#"an object such as {"from": [1,0,1], "to": [9,0,9]}"#)]
pub(crate) struct QueryJson {
    from: PlaceJson,
    to: PlaceJson,
    via: Option<Vec<PlaceJson>>,
    algorithm: Option<String>,
    partial: Option<bool>,
    budget: Option<u64>,
    snap: Option<SnapJson>,
    radius: Option<f64>,
    area_costs: Option<AreaCosts>,
    diagonal: Option<bool>,
    any_angle: Option<bool>,
    smooth: Option<bool>,
    polygons: Option<bool>,
    explain: Option<bool>,
    steps: Option<bool>,
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields, expecting = r#"an object such as {"aside": 2}"#)]
struct SnapJson {
    aside: Option<f64>,
    below: Option<f64>,
    above: Option<f64>,
}

impl QueryJson {
    pub(crate) fn into_request(self) -> Result<Request, Error> {
        if self.smooth == Some(true) {
            let message = "no map can smooth a route; leave \"smooth\" out, or set it to false";
            return Err(Error::new(ErrorCode::InvalidQuery, message));
        }
        let mut query = Query::new(self.from.0, self.to.0);
        query.via.extend(self.via.into_iter().flatten().map(|stop| stop.0));
        query.budget = self.budget;
        set(&mut query.algorithm, self.algorithm.map(|name| name.parse()).transpose()?);
        set(&mut query.partial, self.partial);
        let snap = self.snap.unwrap_or_default();
        set(&mut query.snap.aside, snap.aside);
        set(&mut query.snap.below, snap.below);
        set(&mut query.snap.above, snap.above);
        query.radius = self.radius;
        set(&mut query.area_costs, self.area_costs.map(|costs| costs.0));
        set(&mut query.diagonal, self.diagonal);
        set(&mut query.any_angle, self.any_angle);
        set(&mut query.polygons, self.polygons);
        set(&mut query.explain, self.explain);
        Ok(if self.steps == Some(true) { Request::Trace(query) } else { Request::Path(query) })
    }
}

fn set<T>(option: &mut T, given: Option<T>) {
    if let Some(value) = given {
        *option = value;
    }
}

struct PlaceJson(Place);

impl<'de> Deserialize<'de> for PlaceJson {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(PlaceVisitor).map(Self)
    }
}

struct PlaceVisitor;

impl<'de> Visitor<'de> for PlaceVisitor {
    type Value = Place;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a point [x, y, z] or a node id in quotes")
    }

    fn visit_str<E: serde::de::Error>(self, id: &str) -> Result<Place, E> {
        Ok(id.into())
    }

    fn visit_u64<E: serde::de::Error>(self, number: u64) -> Result<Place, E> {
        Err(unquoted(number))
    }

    fn visit_f64<E: serde::de::Error>(self, number: f64) -> Result<Place, E> {
        Err(unquoted(number))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Place, A::Error> {
        let (mut point, mut count) = ([0.0; 3], 0);
        while let Some(coordinate) = list.next_element()? {
            if let Some(slot) = point.get_mut(count) {
                *slot = coordinate;
            }
            count += 1;
        }
        match count {
            3 => Ok(point.into()),
            _ => Err(A::Error::custom(format_args!("must have 3 numbers, [x, y, z], not {count}"))),
        }
    }
}

/// A number has lost its spelling by the time it is read, so it could name the wrong node.
fn unquoted<E: serde::de::Error>(number: impl fmt::Display) -> E {
    E::custom(format_args!(
        "is the number {number}; give a point [x, y, z], or put a node id in quotes, since ids are \
         text and \"1.1\" is not \"1.10\""
    ))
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
