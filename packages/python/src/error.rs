//! The engine's errors as the exceptions of `wayfold.errors`.

use std::fmt::Display;

use pyo3::prelude::*;
use wayfold::ErrorCode;
use wayfold_formats::Message;

pub(crate) type Result<T> = std::result::Result<T, Failure>;
/// Its error can also be given as an `invalid` answer.
pub(crate) type Refusable<T> = std::result::Result<T, wayfold_api::Error>;

/// It needs no interpreter until it is raised, so any thread can make one.
pub(crate) enum Failure {
    Coded(ErrorCode, String),
    Python(PyErr),
}

impl Failure {
    pub(crate) fn of_map(message: impl Display) -> Self {
        Self::Coded(ErrorCode::InvalidMap, message.to_string())
    }

    pub(crate) fn of_query(message: impl Display) -> Self {
        Self::Coded(ErrorCode::InvalidQuery, message.to_string())
    }

    /// Says which item of a batch is at fault.
    pub(crate) fn at(self, index: usize) -> Self {
        match self {
            Self::Coded(code, message) => Self::Coded(code, format!("item {index}: {message}")),
            other => other,
        }
    }
}

/// Calls each option by its keyword.
pub(crate) fn spell(message: &Message) -> String {
    message.spell(|option| {
        let keyword = match option.key() {
            "as" => "treat_as",
            "area" => "area_names",
            other => other,
        };
        match option.value() {
            None => format!("`{keyword}`"),
            Some(number) if number.parse::<f64>().is_ok() => format!("`{keyword}={number}`"),
            Some(word) => format!("`{keyword}=\"{word}\"`"),
        }
    })
}

impl From<Failure> for PyErr {
    fn from(failure: Failure) -> Self {
        match failure {
            Failure::Python(error) => error,
            Failure::Coded(code, message) => Python::attach(|py| {
                py.import("wayfold.errors")
                    .and_then(|errors| errors.call_method1("_of_code", (code.name(), message)))
                    .map_or_else(|error| error, Self::from_value)
            }),
        }
    }
}

impl From<PyErr> for Failure {
    fn from(error: PyErr) -> Self {
        Self::Python(error)
    }
}

impl From<pythonize::PythonizeError> for Failure {
    fn from(error: pythonize::PythonizeError) -> Self {
        Self::Python(error.into())
    }
}

impl From<wayfold::Error> for Failure {
    fn from(error: wayfold::Error) -> Self {
        Self::Coded(error.code(), error.to_string())
    }
}

impl From<wayfold_api::Error> for Failure {
    fn from(error: wayfold_api::Error) -> Self {
        Self::Coded(error.code(), error.to_string())
    }
}

impl From<wayfold_formats::Error> for Failure {
    fn from(error: wayfold_formats::Error) -> Self {
        Self::Coded(error.code(), spell(&error.message()))
    }
}

impl From<wayfold_picture::Error> for Failure {
    fn from(error: wayfold_picture::Error) -> Self {
        Self::of_query(error)
    }
}
