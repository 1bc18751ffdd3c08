//! The JSON forms of a [`LinkKind`] and a [`Clearance`].

use serde::{Deserialize, Serialize};
use wayfold::{Clearance, LinkKind};

use crate::number::Number;

/// How a link is taken: down from a ledge, or across a gap.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Serialize)]
#[serde(rename_all = "snake_case")]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "LinkKind"))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(rename = "LinkKind"))]
pub(crate) enum LinkKindJson {
    Drop,
    Jump,
}

/// Room in a link's flight for agents up to a radius and a height.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[serde(expecting = r#"an object such as {"radius": 1, "height": 2.5, "between": [-2, 2]}"#)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "Clearance"))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(rename = "Clearance"))]
pub(crate) struct ClearanceJson {
    radius: Number,
    height: Number,
    /// The whole agent must keep between these distances from the link's centre line.
    between: [Number; 2],
}

impl From<LinkKind> for LinkKindJson {
    fn from(kind: LinkKind) -> Self {
        if kind == LinkKind::Drop { Self::Drop } else { Self::Jump }
    }
}

impl From<LinkKindJson> for LinkKind {
    fn from(kind: LinkKindJson) -> Self {
        match kind {
            LinkKindJson::Drop => Self::Drop,
            LinkKindJson::Jump => Self::Jump,
        }
    }
}

impl From<&Clearance> for ClearanceJson {
    fn from(&Clearance { radius, height, between, .. }: &Clearance) -> Self {
        Self { radius: Number(radius), height: Number(height), between: between.map(Number) }
    }
}

impl From<ClearanceJson> for Clearance {
    fn from(ClearanceJson { radius, height, between }: ClearanceJson) -> Self {
        Self::new(radius.0, height.0, between.map(|it| it.0))
    }
}
