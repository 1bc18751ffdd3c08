//! The JSON form of a [`Place`]: a point, or a node's id.

use std::fmt;

use serde::de::{Deserializer, Error as _, SeqAccess, Visitor};
use serde::{Deserialize, Serialize, Serializer};
use wayfold::Place;

use crate::number::position;

pub(crate) fn places(list: Vec<PlaceJson>) -> Vec<Place> {
    list.into_iter().map(|place| place.0).collect()
}

pub(crate) fn listed(places: &[Place]) -> Vec<PlaceJson> {
    places.iter().cloned().map(PlaceJson).collect()
}

#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(
    feature = "typescript",
    derive(ts_rs::TS),
    ts(rename = "Place", type = "Point | string")
)]
pub(crate) struct PlaceJson(pub(crate) Place);

impl Serialize for PlaceJson {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match &self.0 {
            Place::Point(point) => position(*point).serialize(serializer),
            Place::Node(id) => serializer.serialize_str(id),
            _ => serializer.serialize_none(),
        }
    }
}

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
