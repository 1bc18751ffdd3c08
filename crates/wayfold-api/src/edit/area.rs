//! The JSON form of an [`Area`], as it is put and as it is listed.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use wayfold::{Area, Edit};

use crate::filter::set;
use crate::number::Number;

#[derive(Deserialize)]
#[serde(expecting = r#"an object such as {"area": 3, "name": "swamp", "cost": 4, "speed": 0.5}"#)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "Area", optional_fields))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(rename = "Area"))]
pub(super) struct AreaJson {
    area: u8,
    name: Option<String>,
    /// Of a metre, unless a query gives another. The default is 1.
    cost: Option<f64>,
    /// Whether routes keep off it, unless a query gives it a cost.
    excluded: Option<bool>,
    /// What a walker's speed is multiplied by there. The default is 1.
    speed: Option<f64>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "AreaDefault", optional_fields))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(rename = "AreaDefault"))]
pub(crate) struct ListedAreaJson {
    area: u8,
    name: String,
    cost: Number,
    excluded: bool,
    /// Only if it is not 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    speed: Option<Number>,
}

impl AreaJson {
    pub(super) fn into_edit(self) -> Edit {
        let mut area = Area::default();
        set(&mut area.name, self.name);
        set(&mut area.cost, self.cost);
        set(&mut area.excluded, self.excluded);
        set(&mut area.speed, self.speed);
        Edit::PutArea(self.area, area)
    }
}

impl ListedAreaJson {
    pub(crate) fn list(areas: &BTreeMap<u8, Area>) -> Vec<Self> {
        areas.iter().map(Self::from).collect()
    }
}

impl From<(&u8, &Area)> for ListedAreaJson {
    fn from((&area, it): (&u8, &Area)) -> Self {
        let speed = (it.speed != 1.0).then_some(Number(it.speed));
        Self { area, name: it.name.clone(), cost: Number(it.cost), excluded: it.excluded, speed }
    }
}
