//! Reading a value from the wire. JavaScript has already limited how deeply it nests.

use serde::de::value::{Error, MapAccessDeserializer, StringDeserializer};
use serde::de::{DeserializeSeed, Deserializer, Error as _, MapAccess, SeqAccess, Visitor};

use super::{END, FALSE, LIST, NULL, OBJECT, TEXT, TRUE, WHOLE};

/// Up to here, every whole number is a double.
const MOST_EXACT: f64 = (1_u64 << 53) as f64;

pub struct Reader<'a>(&'a [f64]);

impl<'a> Reader<'a> {
    pub fn new(numbers: &'a [f64]) -> Self {
        Self(numbers)
    }

    fn take(&mut self, count: usize) -> Result<&'a [f64], Error> {
        self.0.split_off(..count).ok_or_else(|| Error::custom("it is cut short"))
    }

    /// Passes over `tag`, if that comes next.
    #[inline(never)]
    fn eat(&mut self, tag: u8) -> bool {
        let is_next =
            matches!(*self.0, [mark, next, ..] if mark.is_nan() && next == f64::from(tag));
        is_next && self.take(2).is_ok()
    }

    fn text(&mut self) -> Result<String, Error> {
        let count = self.take(1)?[0] as usize;
        let units = self.take(count)?.iter().map(|&unit| unit as u16);
        let mut text = String::with_capacity(count);
        for letter in char::decode_utf16(units) {
            text.push(letter.map_err(|_| Error::custom("a string has a lone surrogate"))?);
        }
        Ok(text)
    }

    fn close<T>(&mut self, value: Result<T, Error>) -> Result<T, Error> {
        let value = value?;
        if self.eat(END) {
            Ok(value)
        } else {
            Err(Error::custom("a list or an object is too long"))
        }
    }

    fn is_at_end(&self) -> bool {
        Self(self.0).eat(END)
    }
}

/// The count that JavaScript prints for `number`, which for a large one is not its exact value.
fn whole(number: f64) -> Option<u64> {
    if number > MOST_EXACT {
        return number.to_string().parse().ok();
    }
    Some(number as u64).filter(|&whole| whole as f64 == number)
}

impl<'de> Deserializer<'de> for &mut Reader<'_> {
    type Error = Error;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        let number = self.take(1)?[0];
        if !number.is_nan() {
            return match whole(number) {
                Some(whole) => visitor.visit_u64(whole),
                None => visitor.visit_f64(number),
            };
        }
        let value = match self.take(1)?[0] as u8 {
            NULL => return visitor.visit_unit(),
            tag @ (FALSE | TRUE) => return visitor.visit_bool(tag == TRUE),
            TEXT => return visitor.visit_string(self.text()?),
            WHOLE => {
                let halves = self.take(2)?;
                return visitor.visit_u64(((halves[0] as u64) << 32) | halves[1] as u64);
            }
            LIST => visitor.visit_seq(&mut *self),
            OBJECT => visitor.visit_map(&mut *self),
            _ => return Err(Error::custom("a value is missing")),
        };
        self.close(value)
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        if self.eat(NULL) { visitor.visit_none() } else { visitor.visit_some(self) }
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(
        self,
        _name: &'static str,
        visitor: V,
    ) -> Result<V::Value, Error> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _name: &'static str,
        _variants: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Error> {
        if self.eat(TEXT) {
            visitor.visit_enum(StringDeserializer::new(self.text()?))
        } else if self.eat(OBJECT) {
            let value = visitor.visit_enum(MapAccessDeserializer::new(&mut *self));
            self.close(value)
        } else {
            self.deserialize_any(visitor)
        }
    }

    serde::forward_to_deserialize_any! {
        bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf unit unit_struct
        seq tuple tuple_struct map struct identifier ignored_any
    }
}

impl<'de> SeqAccess<'de> for Reader<'_> {
    type Error = Error;

    fn next_element_seed<T: DeserializeSeed<'de>>(
        &mut self,
        seed: T,
    ) -> Result<Option<T::Value>, Error> {
        if self.is_at_end() { Ok(None) } else { seed.deserialize(self).map(Some) }
    }
}

impl<'de> MapAccess<'de> for Reader<'_> {
    type Error = Error;

    fn next_key_seed<K: DeserializeSeed<'de>>(
        &mut self,
        seed: K,
    ) -> Result<Option<K::Value>, Error> {
        if !self.eat(TEXT) {
            return Ok(None);
        }
        seed.deserialize(StringDeserializer::new(self.text()?)).map(Some)
    }

    fn next_value_seed<V: DeserializeSeed<'de>>(&mut self, seed: V) -> Result<V::Value, Error> {
        seed.deserialize(self)
    }
}
