//! Shares the keys of one object between several structs, and refuses those that none of them has.

use serde::Deserialize;
use serde::de::{Deserializer, Error, Visitor};

use super::typed::{Entries, Fields, check_keys};
use super::value::Key;
use super::{Fault, Value};

pub(crate) struct Object<'a> {
    entries: &'a [(Key<'a>, Value<'a>)],
    /// The keys of the structs that have been read, latest first.
    known: Vec<&'static [&'static str]>,
    is_last: bool,
}

impl<'a> Object<'a> {
    pub(crate) fn new(value: &'a Value<'a>) -> Result<Self, Fault> {
        match value {
            Value::Object(entries) => Ok(Self { entries, known: Vec::new(), is_last: false }),
            _ => {
                Err(Fault::custom(r#"must be an object such as {"from": [1,0,1], "to": [9,0,9]}"#))
            }
        }
    }

    pub(crate) fn keys(&self) -> impl Iterator<Item = &str> {
        self.entries.iter().map(|(key, _)| &*key.0)
    }

    /// Reads the keys that `T` has.
    pub(crate) fn some<T: Deserialize<'a>>(&mut self) -> Result<T, Fault> {
        T::deserialize(self)
    }

    /// Reads the keys that are left, all of which `T` must have.
    pub(crate) fn rest<T: Deserialize<'a>>(&mut self) -> Result<T, Fault> {
        self.is_last = true;
        T::deserialize(self)
    }

    fn admit(&mut self, keys: &'static [&'static str]) -> Result<(), Fault> {
        self.known.insert(0, keys);
        if self.is_last { check_keys(self.entries, &self.known) } else { Ok(()) }
    }
}

impl<'de> Deserializer<'de> for &mut Object<'_> {
    type Error = Fault;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        visitor.visit_map(Entries(self.entries))
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _name: &'static str,
        keys: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Fault> {
        self.admit(keys)?;
        visitor.visit_seq(Fields { entries: self.entries, keys })
    }

    serde::forward_to_deserialize_any! {
        bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf option unit
        unit_struct newtype_struct seq tuple tuple_struct map enum identifier ignored_any
    }
}
