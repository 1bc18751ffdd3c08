//! Numbers as they are written out.

use std::io;

use serde::{Deserialize, Serialize, Serializer};
use serde_json::ser::{CompactFormatter, Formatter};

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

/// Writes the same text as `serde_json` does. Printing floats is a sixth of a quick route's time, and
/// many of them are whole numbers, which print in a third of that.
pub(crate) struct WholeNumbers;

impl Formatter for WholeNumbers {
    fn write_f64<W: io::Write + ?Sized>(&mut self, out: &mut W, value: f64) -> io::Result<()> {
        if f64::from(value as i32).to_bits() != value.to_bits() {
            return CompactFormatter.write_f64(out, value);
        }
        CompactFormatter.write_i32(out, value as i32)?;
        out.write_all(b".0")
    }
}

pub(crate) type Position = [Number; 3];

pub(crate) fn position(point: wayfold::Point) -> Position {
    point.map(Number)
}

pub(crate) fn point(position: Position) -> wayfold::Point {
    position.map(|number| number.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn whole_numbers_are_written_as_serde_json_writes_them() {
        let values = [0.0, -0.0, 7.0, -12.0, 0.5, 2_147_483_647.0, -2_147_483_648.0, 3e9, 1e21];
        let mut json = Vec::new();
        values
            .serialize(&mut serde_json::Serializer::with_formatter(&mut json, WholeNumbers))
            .unwrap();
        assert_eq!(json, serde_json::to_vec(&values).unwrap());
    }
}
