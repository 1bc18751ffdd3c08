//! The JSON form of a [`Link`], as it is put and as it is listed.

use serde::{Deserialize, Serialize};
use wayfold::{Edit, Link};

use crate::flight::{ClearanceJson, LinkKindJson};
use crate::number::Number;
use crate::place::PlaceJson;

#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[serde(expecting = r#"an object such as {"id": "lift", "from": [3,0,2], "to": [3,9,2]}"#)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "Link", optional_fields))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(rename = "Link"))]
pub(crate) struct LinkJson {
    id: String,
    from: PlaceJson,
    to: PlaceJson,
    /// The default is its length times the cost of its area.
    #[serde(skip_serializing_if = "Option::is_none")]
    cost: Option<Number>,
    /// Whether it can be taken from `to` as well. Off by default.
    bidirectional: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    area: Option<u8>,
    /// The length of both ends, in metres. A route crosses wherever is best. The default is 0.
    #[serde(skip_serializing_if = "Option::is_none")]
    width: Option<Number>,
    #[serde(skip_serializing_if = "Option::is_none")]
    kind: Option<LinkKindJson>,
    /// The room in its flight. With any, a larger agent than the map's own needs one that fits it.
    #[serde(skip_serializing_if = "Option::is_none")]
    clearances: Option<Vec<ClearanceJson>>,
    /// The seconds that an agent takes; 0 for a teleporter. By default, as long as walking its cost.
    #[serde(skip_serializing_if = "Option::is_none")]
    duration: Option<Number>,
    /// The most agents on it at once.
    #[serde(skip_serializing_if = "Option::is_none")]
    capacity: Option<u32>,
    /// Whether the game plays it. An agent then stays on it until `finish_link`.
    #[serde(skip_serializing_if = "Option::is_none")]
    manual: Option<bool>,
}

impl LinkJson {
    pub(super) fn into_edit(self) -> Edit {
        let mut link = Link::new(self.from.0, self.to.0);
        link.cost = self.cost.map(|cost| cost.0);
        link.bidirectional = self.bidirectional.unwrap_or(link.bidirectional);
        link.area = self.area;
        link.width = self.width.map_or(link.width, |width| width.0);
        link.kind = self.kind.map(Into::into);
        link.clearances = self.clearances.into_iter().flatten().map(Into::into).collect();
        (link.duration, link.capacity) = (self.duration.map(|it| it.0), self.capacity);
        link.manual = self.manual == Some(true);
        Edit::PutLink(self.id, link)
    }
}

impl From<(&str, &Link)> for LinkJson {
    fn from((id, link): (&str, &Link)) -> Self {
        Self {
            id: id.to_owned(),
            from: PlaceJson(link.from.clone()),
            to: PlaceJson(link.to.clone()),
            cost: link.cost.map(Number),
            bidirectional: Some(link.bidirectional),
            area: link.area,
            width: (link.width > 0.0).then_some(Number(link.width)),
            kind: link.kind.map(Into::into),
            clearances: (!link.clearances.is_empty())
                .then(|| link.clearances.iter().map(Into::into).collect()),
            duration: link.duration.map(Number),
            capacity: link.capacity,
            manual: link.manual.then_some(true),
        }
    }
}
