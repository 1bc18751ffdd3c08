//! The JSON form of a [`Smoothing`]: `true`, `false`, or its settings.

use std::fmt;

use serde::de::{Deserializer, Error as _, MapAccess, Visitor};
use serde::{Deserialize, Serialize, Serializer};
use wayfold::Smoothing;

use crate::json::Quoted;

#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(
    feature = "typescript",
    derive(ts_rs::TS),
    ts(
        rename = "Smoothing",
        type = "boolean | { turn_radius?: number, tension?: number, lane_offset?: number }"
    )
)]
pub(crate) struct SmoothJson(pub(crate) Option<Smoothing>);

impl Serialize for SmoothJson {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (setting, lane_offset) = match self.0 {
            Some(Smoothing::Rounded { turn_radius, lane_offset, .. }) => {
                (("turn_radius", turn_radius), lane_offset)
            }
            Some(Smoothing::CatmullRom { tension, lane_offset, .. }) => {
                (("tension", tension), lane_offset)
            }
            _ => return serializer.serialize_bool(false),
        };
        serializer.collect_map([setting, ("lane_offset", lane_offset)])
    }
}

impl<'de> Deserialize<'de> for SmoothJson {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(SmoothVisitor).map(Self)
    }
}

struct SmoothVisitor;

impl<'de> Visitor<'de> for SmoothVisitor {
    type Value = Option<Smoothing>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(r#"true, false, or an object such as {"turn_radius": 2} or {"tension": 0.5}"#)
    }

    fn visit_bool<E: serde::de::Error>(self, is_smooth: bool) -> Result<Self::Value, E> {
        Ok(is_smooth.then(Smoothing::default))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut object: A) -> Result<Self::Value, A::Error> {
        const KEYS: [&str; 3] = ["turn_radius", "tension", "lane_offset"];
        let mut values = [None; 3];
        while let Some(key) = object.next_key::<String>()? {
            let Some(at) = KEYS.iter().position(|known| *known == key) else {
                let (key, keys) = (Quoted(&key), KEYS.join(", "));
                return Err(A::Error::custom(format_args!(
                    "has the unknown key {key}; its keys are {keys}"
                )));
            };
            if std::mem::replace(&mut values[at], object.next_value()?).is_some() {
                return Err(A::Error::duplicate_field(KEYS[at]));
            }
        }
        let [turn_radius, tension, lane_offset] = values;
        let lane_offset = lane_offset.unwrap_or(Smoothing::LANE_OFFSET);
        match (turn_radius, tension) {
            (Some(_), Some(_)) => Err(A::Error::custom(
                r#"has "turn_radius", for rounded corners, and "tension", for a spline; give one"#,
            )),
            (_, Some(tension)) => Ok(Some(Smoothing::catmull_rom(tension, lane_offset))),
            _ => Ok(Some(Smoothing::rounded(
                turn_radius.unwrap_or(Smoothing::TURN_RADIUS),
                lane_offset,
            ))),
        }
    }
}
