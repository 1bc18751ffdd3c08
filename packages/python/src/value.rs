//! Reads Python's values as the JSON that they stand for.
//!
//! `pythonize` has a reader too, but it takes no NumPy array or scalar, and no number as a key, as in
//! `area_costs={3: 10}`. It also follows a list that holds itself until the stack overflows.

use std::fmt::Display;

use numpy::{PyArray1, PyArrayMethods};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyBytes, PyDict, PyFloat, PyInt, PyList, PyMapping, PyString, PyTuple};
use serde::de::value::{Error, MapDeserializer, SeqDeserializer};
use serde::de::{Deserializer, Error as _, IntoDeserializer, Visitor};
use wayfold::{Filter, Place, Point, Up};
use wayfold_api::Request;

use crate::error::{Failure, Refusable, Result};

/// No request nests half as deep.
const DEEPEST: u8 = 32;

pub(crate) fn request(keys: &Bound<'_, PyAny>) -> Refusable<Request> {
    Request::from_serde(Value::new(keys))
}

pub(crate) fn question(name: &str, keys: &Bound<'_, PyAny>) -> Result<Request> {
    Ok(Request::question_from_serde(name, Value::new(keys))?)
}

/// The request for a route that has `keys`, and ends that are yet to be filled in.
pub(crate) fn route_template(keys: &Bound<'_, PyDict>) -> Result<Request> {
    let keys = keys.copy()?;
    keys.set_item("from", [0.0; 3])?;
    keys.set_item("to", [0.0; 3])?;
    question("path", &keys)
}

pub(crate) fn filter(keys: &Bound<'_, PyDict>, world: &wayfold::World) -> Result<Filter> {
    // A question that takes a filter and nothing else refuses the keys of a route.
    let probe = keys.copy()?;
    probe.set_item("point", [0.0; 3])?;
    question("nearest_point", &probe)?;
    Ok(route_template(keys)?.query_for(world)?.filter.clone())
}

/// A node's id, or a point in one of its usual forms.
pub(crate) fn plain_place(given: &Bound<'_, PyAny>) -> Option<Place> {
    if let Ok(id) = given.cast::<PyString>() {
        return id.to_str().ok().map(Place::from);
    }
    let point: Point = match given.cast::<PyArray1<f64>>() {
        Ok(array) => array.to_vec().ok()?.try_into().ok()?,
        Err(_) if given.is_instance_of::<PyList>() || given.is_instance_of::<PyTuple>() => {
            given.extract().ok()?
        }
        Err(_) => return None,
    };
    Some(point.into())
}

pub(crate) fn up(word: &str) -> Result<Up> {
    one_of("up", word, [("y", Up::Y), ("z", Up::Z)])
}

pub(crate) fn one_of<T: Copy, const N: usize>(
    key: &str,
    word: &str,
    choices: [(&str, T); N],
) -> Result<T> {
    choices.iter().find(|choice| choice.0 == word).map(|choice| choice.1).ok_or_else(|| {
        let words = choices.map(|(word, _)| format!("{word:?}")).join(" or ");
        Failure::of_query(format_args!("`{key}` must be {words}, not {word:?}"))
    })
}

struct Value<'py> {
    object: Bound<'py, PyAny>,
    depth: u8,
}

impl<'py> Value<'py> {
    fn new(object: &Bound<'py, PyAny>) -> Self {
        Self { object: object.clone(), depth: 0 }
    }
}

impl<'de> Deserializer<'de> for Value<'_> {
    type Error = Error;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> std::result::Result<V::Value, Error> {
        let (object, py) = (&self.object, self.object.py());
        let inner = |object| Value { object, depth: self.depth + 1 };
        if self.depth > DEEPEST {
            Err(Error::custom(format_args!("it nests more than {DEEPEST} deep")))
        } else if let Ok(number) = object.cast::<PyFloat>() {
            visitor.visit_f64(number.value())
        } else if let Ok(truth) = object.cast::<PyBool>() {
            visitor.visit_bool(truth.is_true())
        } else if object.is_instance_of::<PyInt>() {
            match object.extract::<i64>() {
                Ok(negative @ ..0) => visitor.visit_i64(negative),
                _ => match object.extract() {
                    Ok(whole) => visitor.visit_u64(whole),
                    Err(_) => visitor.visit_f64(object.extract().map_err(fault)?),
                },
            }
        } else if let Ok(items) = object.cast::<PyTuple>() {
            visitor.visit_seq(SeqDeserializer::new(items.iter().map(inner)))
        } else if let Ok(items) = object.cast::<PyList>() {
            visitor.visit_seq(SeqDeserializer::new(items.iter().map(inner)))
        } else if let Ok(text) = object.cast::<PyString>() {
            visitor.visit_str(text.to_str().map_err(fault)?)
        } else if let Ok(entries) = object.cast::<PyDict>() {
            let entries = entries.iter().map(|(key, value)| (key.to_string(), inner(value)));
            visitor.visit_map(MapDeserializer::new(entries))
        } else if object.is_none() {
            visitor.visit_unit()
        } else if let Some(to_list) = object.getattr_opt(intern!(py, "tolist")).map_err(fault)? {
            inner(to_list.call0().map_err(fault)?).deserialize_any(visitor)
        } else if object.cast::<PyMapping>().is_ok() {
            inner(py.get_type::<PyDict>().call1((object,)).map_err(fault)?).deserialize_any(visitor)
        } else if object.len().is_ok() && !object.is_instance_of::<PyBytes>() {
            inner(py.get_type::<PyList>().call1((object,)).map_err(fault)?).deserialize_any(visitor)
        } else {
            Err(Error::custom(format_args!(
                "it holds an object of the type `{}`, which is no number, text, list, array or dict",
                object.get_type().name().map_err(fault)?
            )))
        }
    }

    serde::forward_to_deserialize_any! {
        bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf option unit
        unit_struct newtype_struct seq tuple tuple_struct map struct enum identifier ignored_any
    }
}

impl IntoDeserializer<'_, Error> for Value<'_> {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}

fn fault(cause: impl Display) -> Error {
    Error::custom(cause)
}
