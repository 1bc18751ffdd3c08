//! Numbers as they are written out.

use serde::{Deserialize, Serialize, Serializer};

/// A float that is never written as `-0.0`, so that equal results are equal text.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(transparent)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "number", type = "number"))]
pub(crate) struct Number(pub(crate) f64);

impl Serialize for Number {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        // Adding zero turns a negative zero positive.
        serializer.serialize_f64(self.0 + 0.0)
    }
}

pub(crate) type Position = [Number; 3];

pub(crate) fn position(point: wayfold::Point) -> Position {
    point.map(Number)
}

pub(crate) fn point(position: Position) -> wayfold::Point {
    position.map(|number| number.0)
}
