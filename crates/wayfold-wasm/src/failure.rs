//! Errors on their way to JavaScript.

use std::fmt::Display;

use wasm_bindgen::JsValue;

pub type Result<T> = std::result::Result<T, Failure>;

/// It is thrown as the text `code:message`, of which the package makes an `Error`.
pub struct Failure(String);

impl Failure {
    pub fn new(code: &str, message: &dyn Display) -> Self {
        Self(format!("{code}:{message}"))
    }
}

impl From<Failure> for JsValue {
    fn from(failure: Failure) -> Self {
        Self::from_str(&failure.0)
    }
}

impl From<wayfold::Error> for Failure {
    fn from(error: wayfold::Error) -> Self {
        Self::new(error.code().name(), &error)
    }
}

#[cfg(feature = "lite")]
impl From<wayfold_api::Error> for Failure {
    fn from(error: wayfold_api::Error) -> Self {
        Self::new(error.code().name(), &error)
    }
}
