//! The JSON form of a [`Direction`].

use serde::Serialize;
use wayfold::{Direction, Manoeuvre};

use crate::number::Number;

/// Which of the optional keys it has depends on `action`.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "Direction", optional_fields))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(rename = "Direction"))]
pub(super) struct DirectionJson {
    #[cfg_attr(feature = "typescript", ts(type = "Action"))]
    action: &'static str,
    /// The same in English, such as "turn left".
    text: String,
    /// The index in `points` at which it begins.
    point: usize,
    /// In metres.
    length: Number,
    /// In seconds.
    time: Number,
    /// The radians of a turn: to the left, or to the right if it is negative.
    #[serde(skip_serializing_if = "Option::is_none")]
    angle: Option<Number>,
    /// The metres that stairs, a ramp or a link go up; negative for down.
    #[serde(skip_serializing_if = "Option::is_none")]
    rise: Option<Number>,
    /// How many floors that is.
    #[serde(skip_serializing_if = "Option::is_none")]
    storeys: Option<u32>,
    /// The link's id.
    #[serde(skip_serializing_if = "Option::is_none")]
    link: Option<String>,
    /// The stop's index in `via`.
    #[serde(skip_serializing_if = "Option::is_none")]
    stop: Option<usize>,
}

impl From<&Direction> for DirectionJson {
    fn from(step: &Direction) -> Self {
        let (what, climb) = (&step.manoeuvre, step.manoeuvre.climb());
        Self {
            action: what.name(),
            text: step.to_string(),
            point: step.point,
            length: Number(step.length),
            time: Number(step.time),
            angle: if let Manoeuvre::Turn(angle) = *what { Some(Number(angle)) } else { None },
            rise: climb.map(|it| Number(it.0)),
            storeys: climb.map(|it| it.1),
            link: if let Manoeuvre::Link { id, .. } = what { Some(id.clone()) } else { None },
            stop: if let Manoeuvre::Stop(stop) = *what { Some(stop) } else { None },
        }
    }
}
