//! What is wrong with a well-formed JSON value, and where, in JSON's words and not Rust's.

use std::fmt;

use serde::de::{Error, Expected, Unexpected};

/// Boxed, since derived code moves it about at every key.
#[derive(Debug)]
pub(crate) struct Fault(Box<Parts>);

#[derive(Debug)]
struct Parts {
    /// The way to the value at fault, such as `via[2]`. Empty for the whole request.
    path: String,
    /// The rest of a sentence about that value.
    predicate: String,
}

impl Fault {
    /// A fault in the value of `key`.
    pub(crate) fn at(key: &str, predicate: fmt::Arguments<'_>) -> Self {
        Self::custom(predicate).within(key)
    }

    pub(super) fn unknown_key(key: &str, known: &[&'static str]) -> Self {
        let advice = match nearest(key, known) {
            Some(meant) => format!("did you mean \"{meant}\"?"),
            None => format!("its keys are {}", known.join(", ")),
        };
        Self::custom(format_args!("has the unknown key {}; {advice}", Quoted(key)))
    }

    /// This fault, seen from the object or list that holds the value under `step`.
    pub(crate) fn within(mut self, step: &str) -> Self {
        let path = &mut self.0.path;
        let dot = if path.is_empty() || path.starts_with('[') { "" } else { "." };
        *path = format!("{}{dot}{path}", step.escape_debug());
        self
    }
}

impl Error for Fault {
    fn custom<T: fmt::Display>(predicate: T) -> Self {
        Self(Box::new(Parts { path: String::new(), predicate: predicate.to_string() }))
    }

    fn invalid_type(found: Unexpected<'_>, wanted: &dyn Expected) -> Self {
        let wanted = wanted.to_string();
        let wanted = match wanted.as_str() {
            "f64" => "a number",
            "u64" | "usize" => "a whole number from 0 up",
            "u32" => "a whole number from 0 to 4294967295",
            "i16" => "a whole number from -32768 to 32767",
            "a boolean" => "true or false",
            "u8" => "an area from 0 to 255",
            "a sequence" => "a list",
            "an array of length 2" => "a list of two",
            "an array of length 3" => "a list of three numbers",
            other => other,
        };
        let found = match found {
            Unexpected::Unit => "null".to_owned(),
            Unexpected::Bool(value) => value.to_string(),
            Unexpected::Unsigned(value) => value.to_string(),
            Unexpected::Float(value) => format!("{value:?}"),
            Unexpected::Str(text) => format!("the string {}", Quoted(text)),
            Unexpected::Seq => "a list".to_owned(),
            Unexpected::Map => "an object".to_owned(),
            other => other.to_string(),
        };
        Self::custom(format_args!("must be {wanted}, not {found}"))
    }

    fn invalid_value(found: Unexpected<'_>, wanted: &dyn Expected) -> Self {
        Self::invalid_type(found, wanted)
    }

    fn missing_field(key: &'static str) -> Self {
        Self::custom(format_args!("needs the key \"{key}\""))
    }

    fn duplicate_field(key: &'static str) -> Self {
        Self::custom(format_args!("has the key \"{key}\" twice"))
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0.path.as_str() {
            "" => write!(f, "the request {}", self.0.predicate),
            path => write!(f, "\"{path}\" {}", self.0.predicate),
        }
    }
}

impl std::error::Error for Fault {}

/// The known key that `key` is a likely slip for.
pub(crate) fn nearest(key: &str, known: &[&'static str]) -> Option<&'static str> {
    let key = shortened(key).to_ascii_lowercase();
    let distances = known.iter().map(|name| (strsim::osa_distance(&key, name), *name));
    let close = distances.filter(|(distance, name)| *distance <= name.len().div_ceil(3));
    close.min().map(|(_, name)| name)
}

fn shortened(text: &str) -> &str {
    &text[..text.floor_char_boundary(60)]
}

/// A user's text in a message: quoted, escaped and cut short.
pub(crate) struct Quoted<'a>(pub(crate) &'a str);

impl fmt::Display for Quoted<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let shown = shortened(self.0);
        write!(f, "{shown:?}{}", if shown.len() < self.0.len() { "…" } else { "" })
    }
}
