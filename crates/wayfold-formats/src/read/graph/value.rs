//! JSON that is taken apart a level at a time, for readers of small objects.
//!
//! A value stays a slice of the file. So a number keeps its spelling, which matters because the
//! id `1.10` is not `1.1`, and any fault can name its line and column.

use std::borrow::Cow;
use std::fmt;

use serde::de::{Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

use super::builder::checked_cost;
use super::words::{is_same, yes_or_no};
use crate::error::{Fault, quoted};
use crate::read::json;
use wayfold_bake::Message;

#[derive(Clone, Copy)]
pub(crate) struct Value<'a> {
    file: &'a [u8],
    /// Valid JSON, inside `file`.
    spelling: &'a str,
}

/// An object, from which entries are taken until only the unknown ones are left.
pub(crate) struct Object<'a> {
    pub(crate) whole: Value<'a>,
    entries: Vec<(Cow<'a, str>, Value<'a>)>,
}

impl<'a> Value<'a> {
    pub(crate) fn root(strict: &'a [u8]) -> Result<Self, Fault> {
        let raw: &RawValue = serde_json::from_slice(strict).map_err(json::fault)?;
        Ok(Self { file: strict, spelling: raw.get() })
    }

    pub(crate) fn spelling(self) -> &'a str {
        self.spelling
    }

    pub(crate) fn is_list(self) -> bool {
        self.spelling.starts_with('[')
    }

    pub(crate) fn is_object(self) -> bool {
        self.spelling.starts_with('{')
    }

    /// Whether this is a list or an object with nothing in it.
    pub(crate) fn is_empty(self) -> bool {
        let inside = self.spelling.strip_prefix(['[', '{']);
        inside.is_some_and(|inside| inside.trim_start().starts_with([']', '}']))
    }

    pub(crate) fn list(self) -> Result<Vec<Self>, Fault> {
        let items: Vec<&RawValue> =
            serde_json::from_str(self.spelling).map_err(|_| self.is_not("a list"))?;
        Ok(items.into_iter().map(|item| self.part(item)).collect())
    }

    pub(crate) fn object(self) -> Result<Object<'a>, Fault> {
        let pairs = serde_json::Deserializer::from_str(self.spelling).deserialize_map(Pairs);
        let pairs = pairs.map_err(|_| self.is_not("an object"))?.into_iter();
        let entries = pairs
            .filter(|(_, value)| value.get() != "null")
            .map(|(key, value)| Ok((self.part(key).text()?, self.part(value))));
        Ok(Object { whole: self, entries: entries.collect::<Result<_, Fault>>()? })
    }

    /// A string without the spaces around it, or a number as it is spelled.
    pub(crate) fn text(self) -> Result<Cow<'a, str>, Fault> {
        if self.spelling.starts_with(|c: char| c == '-' || c.is_ascii_digit()) {
            return Ok(self.spelling.into());
        }
        serde_json::from_str(self.spelling)
            .map(|text: &str| text.trim().into())
            .or_else(|_| {
                serde_json::from_str(self.spelling)
                    .map(|text: String| text.trim().to_owned().into())
            })
            .map_err(|_| self.is_not("text or a number"))
    }

    /// A finite number, which may be in quotes.
    pub(crate) fn number(self) -> Result<f64, Fault> {
        let number = self.text().ok().and_then(|text| text.parse::<f64>().ok());
        number.filter(|number| number.is_finite()).ok_or_else(|| self.is_not("a finite number"))
    }

    pub(crate) fn cost(self) -> Result<f64, Fault> {
        self.locate(checked_cost(self.number()?, &self.text()?))
    }

    pub(crate) fn boolean(self) -> Result<bool, Fault> {
        yes_or_no(self.spelling.trim_matches('"')).ok_or_else(|| self.is_not("true or false"))
    }

    /// A list of two or three numbers.
    pub(crate) fn coordinates(self) -> Result<[Option<f64>; 3], Fault> {
        match self.list()?[..] {
            [x, y] => Ok([Some(x.number()?), Some(y.number()?), None]),
            [x, y, z] => Ok([Some(x.number()?), Some(y.number()?), Some(z.number()?)]),
            _ => Err(self.is_not("two or three coordinates")),
        }
    }

    /// Gives a fault in `result` the place of this value.
    pub(crate) fn locate<T>(self, result: Result<T, Fault>) -> Result<T, Fault> {
        result.map_err(|fault| self.place(fault))
    }

    pub(crate) fn fault(self, cause: impl Into<Message>) -> Fault {
        self.place(Fault::new(cause))
    }

    fn place(self, fault: Fault) -> Fault {
        let before = &self.file[..self.spelling.as_ptr().addr() - self.file.as_ptr().addr()];
        let line = 1 + before.iter().filter(|&&byte| byte == b'\n').count();
        let column = 1 + before.iter().rev().take_while(|&&byte| byte != b'\n').count();
        fault.within(format_args!("at column {column}")).on_line(line)
    }

    fn is_not(self, expected: &str) -> Fault {
        let found = quoted(self.spelling.trim_matches('"'));
        self.fault(format!("expected {expected}, but found {found}"))
    }

    fn part(self, raw: &'a RawValue) -> Self {
        Self { spelling: raw.get(), ..self }
    }
}

impl<'a> Object<'a> {
    /// One with no entries, whose faults are placed at `whole`.
    pub(crate) fn empty(whole: Value<'a>) -> Self {
        Self { whole, entries: Vec::new() }
    }

    /// Takes the value under any of `names`, in any style of spelling. Null counts as absent.
    pub(crate) fn take(&mut self, names: &[&str]) -> Result<Option<Value<'a>>, Fault> {
        let is_named = |(key, _): &mut (Cow<str>, _)| names.iter().any(|name| is_same(key, name));
        let mut found = self.entries.extract_if(.., is_named);
        match (found.next(), found.next()) {
            (Some((first, _)), Some((second, value))) => {
                let (first, second) = (quoted(&first), quoted(&second));
                Err(value.fault(format!("{second} repeats {first}; keep one")))
            }
            (first, _) => Ok(first.map(|(_, value)| value)),
        }
    }

    pub(crate) fn require(&mut self, names: &[&str]) -> Result<Value<'a>, Fault> {
        self.take(names)?.ok_or_else(|| {
            self.whole.fault(format!("the object that starts here has no {}", quoted(names[0])))
        })
    }

    /// Takes a list, which is empty if it is absent.
    pub(crate) fn take_list(&mut self, name: &str) -> Result<Vec<Value<'a>>, Fault> {
        self.take(&[name])?.map_or(Ok(Vec::new()), Value::list)
    }

    /// Takes whichever of `x`, `y` and `z` are there.
    pub(crate) fn take_coordinates(&mut self) -> Result<[Option<f64>; 3], Fault> {
        let mut axis = |name| self.take(&[name])?.map(Value::number).transpose();
        Ok([axis("x")?, axis("y")?, axis("z")?])
    }

    /// The entries that have not been taken.
    pub(crate) fn rest(&self) -> impl Iterator<Item = (&str, Value<'a>)> {
        self.entries.iter().map(|(key, value)| (key.as_ref(), *value))
    }
}

/// Reads an object's entries in order. A map would drop a repeated key without a word.
struct Pairs;

impl<'de> Visitor<'de> for Pairs {
    type Value = Vec<(&'de RawValue, &'de RawValue)>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
        std::iter::from_fn(|| map.next_entry().transpose()).collect()
    }
}
