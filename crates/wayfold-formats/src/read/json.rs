//! JSON with lists of vertices and indices, as Unity scripts write it.
//!
//! Lists go straight into vectors: a tree of JSON values would take many times the memory.

use std::collections::BTreeMap;
use std::fmt;

use serde::de::{self, Deserialize, Deserializer, IgnoredAny, MapAccess, SeqAccess, Visitor};
use wayfold::Triangles;

use crate::error::{Fault, quoted};
use crate::text::strict_json;

/// The names of each list, as [`plain_key`] spells them.
const VERTICES: [&str; 2] = ["vertices", "pathvertices"];
const INDICES: [&str; 3] = ["indices", "triangles", "pathtriangles"];
const AREAS: [&str; 1] = ["areas"];

/// The keys of the object in `text`.
pub(crate) fn keys(text: &str) -> Result<Vec<String>, Fault> {
    let object: BTreeMap<String, IgnoredAny> =
        serde_json::from_slice(&strict_json(text)).map_err(fault)?;
    Ok(object.into_keys().collect())
}

pub(crate) fn is_telling(key: &str) -> bool {
    let key = plain_key(key);
    VERTICES.contains(&key.as_str()) || INDICES.contains(&key.as_str())
}

pub(crate) fn read(text: &str) -> Result<Triangles, Fault> {
    let lists =
        serde_json::Deserializer::from_slice(&strict_json(text)).deserialize_map(Lists::default());
    let Lists { vertices, indices, areas } = lists.map_err(fault)?;
    let missing = |names| Fault::new(format!("the JSON has no {names} list"));
    let vertices = vertices.ok_or_else(|| missing(r#""vertices" or "pathVertices""#))?;
    let indices = indices.ok_or_else(|| missing(r#""indices" or "pathTriangles""#))?;
    let mut triangles = Triangles::new(
        vertices.in_threes(&vertices.numbers)?,
        indices.in_threes(&indices.whole("a vertex number")?)?,
    );
    if let Some(areas) = areas {
        triangles.areas = areas.whole("an area from 0 to 255")?;
    }
    Ok(triangles)
}

/// `pathVertices`, `PathVertices` and `path_vertices` are one key.
pub(super) fn plain_key(key: &str) -> String {
    key.trim().replace('_', "").to_ascii_lowercase()
}

pub(super) fn fault(error: serde_json::Error) -> Fault {
    if error.is_eof() {
        return Fault::at(error.line(), "the file is cut short: its JSON does not end");
    }
    let (message, line, column) = (error.to_string(), error.line(), error.column());
    let cause = message.trim_end_matches(&format!(" at line {line} column {column}"));
    // Python writes NaN and Infinity bare, which is the usual reason for this message.
    let cause = cause.replace("expected value", "expected a value, and not NaN or Infinity");
    let kind = if error.is_syntax() { "invalid JSON " } else { "" };
    Fault::at(line, format!("{kind}at column {column}: {cause}"))
}

#[derive(Default)]
struct Lists {
    vertices: Option<List>,
    indices: Option<List>,
    areas: Option<List>,
}

/// The numbers under one key, flattened.
struct List {
    key: String,
    numbers: Vec<f64>,
}

impl List {
    fn whole<T: TryFrom<i64>>(&self, what: &str) -> Result<Vec<T>, Fault> {
        let convert = |&number: &f64| {
            let whole = T::try_from(number as i64).ok().filter(|_| number.fract() == 0.0);
            whole.ok_or_else(|| self.fault(&format!("holds {number:?}, which is not {what}")))
        };
        self.numbers.iter().map(convert).collect()
    }

    fn in_threes<T: Copy>(&self, values: &[T]) -> Result<Vec<[T; 3]>, Fault> {
        match values.as_chunks() {
            (triples, []) => Ok(triples.to_vec()),
            _ => Err(self.fault(&format!("has {} numbers, not a multiple of 3", values.len()))),
        }
    }

    fn fault(&self, cause: &str) -> Fault {
        Fault::new(format!("{} {cause}", quoted(&self.key)))
    }
}

impl<'de> Visitor<'de> for Lists {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an object with vertices and indices")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some(key) = map.next_key::<String>()? {
            let slot = match plain_key(&key).as_str() {
                name if VERTICES.contains(&name) => &mut self.vertices,
                name if INDICES.contains(&name) => &mut self.indices,
                name if AREAS.contains(&name) => &mut self.areas,
                _ => {
                    map.next_value::<IgnoredAny>()?;
                    continue;
                }
            };
            if let Some(first) = slot {
                let (first, second) = (quoted(&first.key), quoted(&key));
                return Err(de::Error::custom(format!("{second} repeats {first}; keep one")));
            }
            *slot = map.next_value::<Option<Flat>>()?.map(|Flat(numbers)| List { key, numbers });
        }
        Ok(self)
    }
}

/// A list of numbers, or of triples.
struct Flat(Vec<f64>);

impl<'de> Deserialize<'de> for Flat {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_seq(Flat(Vec::new()))
    }
}

impl<'de> Visitor<'de> for Flat {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a list")
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut items: A) -> Result<Self, A::Error> {
        let mut first_width = None;
        while let Some(item) = items.next_element::<Item>()? {
            let numbers = match &item {
                Item::Number(number) => std::slice::from_ref(number),
                Item::Triple(triple) => triple,
            };
            if *first_width.get_or_insert(numbers.len()) != numbers.len() {
                return Err(de::Error::custom("the list mixes single numbers and triples"));
            }
            self.0.extend_from_slice(numbers);
        }
        Ok(self)
    }
}

pub(super) enum Item {
    Number(f64),
    Triple([f64; 3]),
}

impl<'de> Deserialize<'de> for Item {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(ItemVisitor)
    }
}

/// A number, which may be in quotes.
pub(super) struct Number(pub(super) f64);

impl<'de> Deserialize<'de> for Number {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match Item::deserialize(deserializer)? {
            Item::Number(number) => Ok(Self(number)),
            Item::Triple(_) => Err(de::Error::custom("expected a number, but found three")),
        }
    }
}

struct ItemVisitor;

impl<'de> Visitor<'de> for ItemVisitor {
    type Value = Item;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a number, or a triple of numbers")
    }

    fn visit_f64<E>(self, number: f64) -> Result<Item, E> {
        Ok(Item::Number(number))
    }

    fn visit_i64<E>(self, number: i64) -> Result<Item, E> {
        Ok(Item::Number(number as f64))
    }

    fn visit_u64<E>(self, number: u64) -> Result<Item, E> {
        Ok(Item::Number(number as f64))
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Item, E> {
        let number = text.trim().parse().ok().filter(|number: &f64| number.is_finite());
        let cause = || E::custom(format!("{} is not a finite number", quoted(text)));
        number.map(Item::Number).ok_or_else(cause)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Item, A::Error> {
        let mut next = || items.next_element::<Number>();
        let miscounted = || de::Error::custom("an inner list must have three numbers");
        let mut triple = [0.0; 3];
        for number in &mut triple {
            *number = next()?.ok_or_else(miscounted)?.0;
        }
        next()?.map_or(Ok(Item::Triple(triple)), |_| Err(miscounted()))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Item, A::Error> {
        let mut triple = [None; 3];
        while let Some(key) = map.next_key::<String>()? {
            match ["x", "y", "z"].iter().position(|axis| axis.eq_ignore_ascii_case(&key)) {
                Some(axis) => triple[axis] = Some(map.next_value::<Number>()?.0),
                // Json.NET also writes a Vector3's `normalized` and `magnitude`.
                None => _ = map.next_value::<IgnoredAny>()?,
            }
        }
        match triple {
            [Some(x), Some(y), Some(z)] => Ok(Item::Triple([x, y, z])),
            _ => Err(de::Error::custom("a point needs all of x, y and z")),
        }
    }
}
