//! Rows of 0 and 1 as JSON: bare, or under `cells` beside their areas and placement.
//!
//! Rows go straight into one vector: a tree of JSON values would take many times the memory.

use std::collections::BTreeSet;
use std::fmt;

use serde::de::{self, DeserializeSeed, Deserializer, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde_json::Value;
use wayfold::{Cells, Point};

use super::value::{note_unread, number_in, shown};
use super::{Rows, ZERO_OR_ONE, bit};
use crate::error::{Fault, quoted};
use crate::notes::Notes;
use crate::read::json::{Item, Number, fault, plain_key};
use crate::text::strict_json;

pub(crate) fn is_telling(key: &str) -> bool {
    plain_key(key) == "cells"
}

/// Whether `text` is a JSON list that starts with a row: a list, or digits in quotes.
pub(crate) fn is_bare(text: &str) -> bool {
    // Only JSON or a comment is worth making strict.
    text.trim_start().starts_with(['[', '/', '`']) && {
        let json = strict_json(text);
        let start = json.iter().filter(|byte| !byte.is_ascii_whitespace()).take(3);
        matches!(Vec::from_iter(start)[..], [b'[', b'[', ..] | [b'[', b'"', b'0' | b'1'])
    }
}

pub(crate) fn read(text: &str, notes: &mut Notes) -> Result<Cells, Fault> {
    let json = strict_json(text);
    let mut reader = serde_json::Deserializer::from_slice(&json);
    let file = reader.deserialize_any(File::default()).map_err(fault)?;
    reader.end().map_err(fault)?;
    let blocked = file.cells.filter(|rows| rows.count > 0);
    let blocked = blocked.ok_or_else(|| Fault::new("\"cells\" has no rows"))?;
    let size = (blocked.columns, blocked.count);
    let mut cells = Cells::new(size.0, blocked.values.into_iter().map(|bit| bit == 1).collect());
    if let Some(areas) = file.areas.filter(|rows| rows.count > 0) {
        if (areas.columns, areas.count) != size {
            return Err(Fault::new(format!(
                "\"areas\" is {} by {}, but \"cells\" is {} by {}",
                areas.columns, areas.count, size.0, size.1
            )));
        }
        cells.areas = areas.values;
    }
    cells.cell_size = file.cell_size.unwrap_or(cells.cell_size);
    cells.origin = file.origin.unwrap_or(cells.origin);
    note_unread(&file.unread, notes);
    Ok(cells)
}

#[derive(Default)]
struct File {
    cells: Option<Rows<u8>>,
    areas: Option<Rows<u8>>,
    cell_size: Option<f64>,
    origin: Option<Point>,
    unread: BTreeSet<String>,
}

impl<'de> Visitor<'de> for File {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("rows of 0 and 1")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, rows: A) -> Result<Self, A::Error> {
        Ok(Self { cells: Some(Layer::Cells.visit_seq(rows)?), ..self })
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some(key) = map.next_key::<String>()? {
            let is_repeated = match plain_key(&key).as_str() {
                "cells" => self.cells.replace(map.next_value_seed(Layer::Cells)?).is_some(),
                "areas" => self.areas.replace(map.next_value_seed(Layer::Areas)?).is_some(),
                "cellsize" => self.cell_size.replace(map.next_value::<Number>()?.0).is_some(),
                "origin" => match map.next_value()? {
                    Item::Triple(origin) => self.origin.replace(origin).is_some(),
                    Item::Number(_) => return Err(de::Error::custom("the origin is [x, y, z]")),
                },
                _ => {
                    map.next_value::<IgnoredAny>()?;
                    self.unread.insert(key);
                    continue;
                }
            };
            if is_repeated {
                return Err(de::Error::custom(format!("{} is repeated; keep one", quoted(&key))));
            }
        }
        Ok(self)
    }
}

/// What a list of rows holds.
#[derive(Clone, Copy)]
enum Layer {
    Cells,
    Areas,
}

impl Layer {
    fn push<E: de::Error>(self, rows: &mut Rows<u8>, value: &Value) -> Result<(), E> {
        let (most, rule) = match self {
            Self::Cells => (1.0, ZERO_OR_ONE),
            Self::Areas => (255.0, "an area is a whole number from 0 to 255"),
        };
        let number = match (self, value) {
            (Self::Cells, Value::Bool(is_blocked)) => Some(f64::from(*is_blocked)),
            (Self::Cells, Value::String(word)) => bit(word.trim()).map(f64::from),
            _ => number_in(value),
        };
        let number = number.filter(|number| number.fract() == 0.0 && (0.0..=most).contains(number));
        let refusal = || E::custom(format!("{} is {}, but {rule}", rows.place(), shown(value)));
        let number = number.ok_or_else(refusal)?;
        rows.values.push(number as u8);
        Ok(())
    }
}

impl<'de> DeserializeSeed<'de> for Layer {
    type Value = Rows<u8>;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Rows<u8>, D::Error> {
        deserializer.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for Layer {
    type Value = Rows<u8>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a list of rows")
    }

    fn visit_unit<E>(self) -> Result<Rows<u8>, E> {
        Ok(Rows::default())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Rows<u8>, A::Error> {
        let mut rows = Rows::default();
        while items.next_element_seed(Row(self, &mut rows))?.is_some() {
            rows.end_row().map_err(|fault| de::Error::custom(fault.into_cause()))?;
        }
        Ok(rows)
    }
}

/// Adds one row to a layer.
struct Row<'a>(Layer, &'a mut Rows<u8>);

impl<'de> DeserializeSeed<'de> for Row<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        deserializer.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for Row<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a row, such as [0, 1, 0] or \"010\"")
    }

    fn visit_str<E: de::Error>(self, digits: &str) -> Result<(), E> {
        digits.chars().try_for_each(|digit| self.0.push(self.1, &Value::String(digit.into())))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut values: A) -> Result<(), A::Error> {
        while let Some(value) = values.next_element()? {
            self.0.push(self.1, &value)?;
        }
        Ok(())
    }
}
