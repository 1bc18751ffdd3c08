//! What a front end is asked to do: read from JSON, and carried out.

use serde::{Deserialize, Deserializer};
use wayfold::{ErrorCode, Query, Searcher, World};

use crate::json::{Quoted, Value};
use crate::query::QueryJson;
use crate::{Answer, Error};

/// One thing to do with a world.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Request {
    /// Find a route.
    Path(Query),
    /// Find a route, and list the steps of the search.
    Trace(Query),
}

impl Request {
    /// The most bytes of JSON in one request: room for the most stops at full precision.
    pub const MAX_BYTES: usize = 1_000_000;

    /// Reads one request from UTF-8 JSON, which may start with a byte order mark.
    ///
    /// # Errors
    /// If the text is too long or is not JSON, or a key is unknown, repeated, missing or of the
    /// wrong type. Values are checked against the map by [`answer`](Self::answer).
    pub fn from_json(json: &[u8]) -> Result<Self, Error> {
        if json.len() > Self::MAX_BYTES {
            let message = format!("the request is past the limit of {} bytes", Self::MAX_BYTES);
            return Err(Error::new(ErrorCode::TooLarge, message));
        }
        let text = str::from_utf8(json).map_err(|error| {
            let place = error.valid_up_to() + 1;
            Error::json(format!("byte {place} of the request is not valid UTF-8"))
        })?;
        let text = text.trim_start_matches('\u{feff}');
        Self::from_value(&serde_json::from_str(text).map_err(|error| syntax_error(&error, text))?)
    }

    /// Carries the request out. Finding no route is an answer, not an error.
    ///
    /// # Errors
    /// If a value is out of range, or the map cannot honour an option.
    pub fn answer(&self, world: &World, searcher: &mut Searcher) -> Result<Answer, Error> {
        let map = world.map();
        match self {
            Self::Path(query) => Ok(Answer::new(map, &searcher.find_path(world, query)?)),
            Self::Trace(query) => {
                let (route, steps) = searcher.trace_path(world, query)?;
                Ok(Answer::new(map, &route).with_steps(map, &steps))
            }
        }
    }

    fn from_value(value: &Value<'_>) -> Result<Self, Error> {
        let query = QueryJson::deserialize(value);
        let query = query.map_err(|fault| Error::new(ErrorCode::InvalidQuery, fault))?;
        query.into_request()
    }
}

/// For requests that are not text, or are part of a larger document. The rules are those of
/// [`Request::from_json`], but for the limit on size.
impl<'de> Deserialize<'de> for Request {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::from_value(&Value::deserialize(deserializer)?).map_err(serde::de::Error::custom)
    }
}

/// Callers name the line of their own input, so a request's "line 1" would only mislead. The text
/// at fault is shown, since `expected value` alone does not give away a `NaN`.
fn syntax_error(error: &serde_json::Error, text: &str) -> Error {
    let cause = error.to_string().replace(" at line 1 column ", " at column ");
    let line = text.lines().nth(error.line().saturating_sub(1));
    let rest = line.and_then(|line| line.get(error.column().saturating_sub(1)..));
    let cause = match rest {
        Some(rest) if !error.is_eof() => format!("{cause}, where it reads {}", Quoted(rest)),
        _ => cause.replace("EOF while parsing", "it ends in the middle of"),
    };
    Error::json(format!("the request is not valid JSON: {cause}"))
}
