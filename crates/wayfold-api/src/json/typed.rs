//! Hands a [`Value`] to `Deserialize` code, noting the key or index of whatever it refuses.

use serde::de::value::StrDeserializer;
use serde::de::{
    DeserializeSeed, Deserializer, Error, Expected, MapAccess, SeqAccess, Unexpected, Visitor,
};

use super::value::Key;
use super::{Fault, Value};

impl<'de> Deserializer<'de> for &Value<'_> {
    type Error = Fault;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        match self {
            Value::Null => visitor.visit_unit(),
            Value::Bool(value) => visitor.visit_bool(*value),
            Value::Whole(value) => visitor.visit_u64(*value),
            Value::Number(value) => visitor.visit_f64(*value),
            Value::Text(text) => visitor.visit_str(text),
            Value::List(items) => visitor.visit_seq(Items { items, next: 0 }),
            Value::Object(entries) => visitor.visit_map(Entries(entries)),
        }
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        match self {
            Value::Null => visitor.visit_none(),
            _ => visitor.visit_some(self),
        }
    }

    /// JSON has one kind of number, so `1e6` and `500.0` are as whole as `500`.
    fn deserialize_u64<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        match *self {
            Value::Number(value) if value as u64 as f64 == value => visitor.visit_u64(value as u64),
            _ => self.deserialize_any(visitor),
        }
    }

    fn deserialize_u8<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        self.deserialize_u64(visitor)
    }

    fn deserialize_u32<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        self.deserialize_u64(visitor)
    }

    fn deserialize_i16<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        match *self {
            Value::Number(value) if value as i16 as f64 == value => visitor.visit_i16(value as i16),
            _ => self.deserialize_any(visitor),
        }
    }

    /// An array's own code would stop reading at its length, and miss the rest.
    fn deserialize_tuple<V: Visitor<'de>>(
        self,
        length: usize,
        visitor: V,
    ) -> Result<V::Value, Fault> {
        match self {
            Value::List(items) if items.len() != length => {
                Err(Fault::custom(format_args!("must have {length} items, not {}", items.len())))
            }
            _ => self.deserialize_seq(visitor),
        }
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        let Value::List(items) = self else { return Err(self.mismatch(&visitor)) };
        visitor.visit_seq(Items { items, next: 0 })
    }

    fn deserialize_ignored_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        visitor.visit_unit()
    }

    /// Derived code would also take a list, as the fields in order, and pass over unknown keys.
    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _name: &'static str,
        keys: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Fault> {
        let Value::Object(entries) = self else { return Err(self.mismatch(&visitor)) };
        check_keys(entries, &[keys])?;
        visitor.visit_seq(Fields { entries, keys })
    }

    /// Only as the name of a variant that holds nothing.
    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _name: &'static str,
        names: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Fault> {
        match self {
            Value::Text(text) if names.contains(&&**text) => {
                visitor.visit_enum(StrDeserializer::new(text))
            }
            _ => Err(Fault::custom(format_args!("must be \"{}\"", names.join("\" or \"")))),
        }
    }

    serde::forward_to_deserialize_any! {
        bool i8 i32 i64 u16 f32 f64 char str string bytes byte_buf unit unit_struct
        newtype_struct tuple_struct map identifier
    }
}

impl Value<'_> {
    /// One function for every type, where a visitor would refuse each kind of value with its own code.
    #[cold]
    fn mismatch(&self, wanted: &dyn Expected) -> Fault {
        let found = match self {
            Value::Null => Unexpected::Unit,
            Value::Bool(value) => Unexpected::Bool(*value),
            Value::Whole(value) => Unexpected::Unsigned(*value),
            Value::Number(value) => Unexpected::Float(*value),
            Value::Text(text) => Unexpected::Str(text),
            Value::List(_) => Unexpected::Seq,
            Value::Object(_) => Unexpected::Map,
        };
        Fault::invalid_type(found, wanted)
    }
}

/// Comes before any value is read, since a slip in a key also leaves one missing.
pub(super) fn check_keys(
    entries: &[(Key<'_>, Value<'_>)],
    known: &[&[&'static str]],
) -> Result<(), Fault> {
    let is_unknown = |key: &&str| !known.iter().any(|keys| keys.contains(key));
    match entries.iter().map(|(key, _)| &*key.0).find(is_unknown) {
        Some(key) => Err(Fault::unknown_key(key, &known.concat())),
        None => Ok(()),
    }
}

/// An object's values in the order of a struct's fields. Derived code reads them so in half the bytes
/// that it needs for keys in any order.
pub(super) struct Fields<'a> {
    pub(super) entries: &'a [(Key<'a>, Value<'a>)],
    /// Those that are still to be read.
    pub(super) keys: &'static [&'static str],
}

impl<'a> Fields<'a> {
    #[cfg_attr(target_family = "wasm", inline(never))]
    fn next(&mut self) -> Result<(&'static str, Option<&'a Value<'a>>), Fault> {
        let key = *self.keys.split_off_first().expect("serde reads no more fields than it names");
        let mut found = None;
        for (_, value) in self.entries.iter().filter(|(name, _)| name.0 == key) {
            if found.replace(value).is_some() {
                return Err(Fault::duplicate_field(key));
            }
        }
        Ok((key, found))
    }
}

impl<'de> SeqAccess<'de> for Fields<'_> {
    type Error = Fault;

    fn next_element_seed<T: DeserializeSeed<'de>>(
        &mut self,
        seed: T,
    ) -> Result<Option<T::Value>, Fault> {
        let (key, value) = self.next()?;
        // A key that is left out reads as `null`, which only an option takes.
        let read = seed.deserialize(value.unwrap_or(&Value::Null));
        read.map(Some).map_err(|fault| {
            if value.is_some() { fault.within(key) } else { Fault::missing_field(key) }
        })
    }
}

struct Items<'a> {
    items: &'a [Value<'a>],
    next: usize,
}

impl<'de> SeqAccess<'de> for Items<'_> {
    type Error = Fault;

    fn next_element_seed<T: DeserializeSeed<'de>>(
        &mut self,
        seed: T,
    ) -> Result<Option<T::Value>, Fault> {
        let index = self.next;
        let Some(item) = self.items.get(index) else { return Ok(None) };
        self.next += 1;
        seed.deserialize(item).map(Some).map_err(|fault| fault.within(&format!("[{index}]")))
    }
}

/// The entries of an object that are still to be read.
pub(super) struct Entries<'a>(pub(super) &'a [(Key<'a>, Value<'a>)]);

impl<'de> MapAccess<'de> for Entries<'_> {
    type Error = Fault;

    fn next_key_seed<K: DeserializeSeed<'de>>(
        &mut self,
        seed: K,
    ) -> Result<Option<K::Value>, Fault> {
        self.0.first().map(|(key, _)| seed.deserialize(StrDeserializer::new(&key.0))).transpose()
    }

    fn next_value_seed<V: DeserializeSeed<'de>>(&mut self, seed: V) -> Result<V::Value, Fault> {
        let (key, value) = self.0.split_off_first().expect("serde reads a key before its value");
        seed.deserialize(value).map_err(|fault| fault.within(&key.0))
    }
}
