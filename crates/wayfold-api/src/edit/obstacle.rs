//! The JSON form of an [`Obstacle`], as it is put and as it is listed.

use serde::de::Error as _;
use serde::{Deserialize, Serialize};
use wayfold::{Edit, Obstacle, Shape};

use crate::json::Fault;
#[cfg(feature = "graph")]
use crate::number::Number;
use crate::solid::{self, BoxJson, CylinderJson, PolygonJson};

/// It has exactly one shape.
#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize)]
#[serde(expecting = r#"an object such as {"id": "cart", "box": {…}}"#)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "Obstacle", optional_fields))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(rename = "Obstacle"))]
pub(crate) struct ObstacleJson {
    id: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    r#box: Option<BoxJson>,
    #[serde(skip_serializing_if = "Option::is_none")]
    cylinder: Option<CylinderJson>,
    #[serde(skip_serializing_if = "Option::is_none")]
    polygon: Option<PolygonJson>,
    /// Graphs: the ids of the two nodes of a lane to close.
    #[serde(skip_serializing_if = "Option::is_none")]
    edge: Option<[String; 2]>,
    /// Graphs: the id of a node to close.
    #[serde(skip_serializing_if = "Option::is_none")]
    node: Option<String>,
    /// Close `edge` only from its first node to its second.
    #[serde(skip_serializing_if = "Option::is_none")]
    one_way: Option<bool>,
    /// Mark the floor as this area, in place of blocking it.
    #[serde(skip_serializing_if = "Option::is_none")]
    area: Option<u8>,
    /// While this is false it has no effect. The default is true.
    #[serde(skip_serializing_if = "Option::is_none")]
    enabled: Option<bool>,
    /// Give `edge` this cost, in place of closing it.
    #[cfg(feature = "graph")]
    #[serde(skip_serializing_if = "Option::is_none")]
    cost: Option<Number>,
    /// Give `edge` this speed limit for fleets, in metres a second, in place of closing it.
    #[cfg(feature = "graph")]
    #[serde(skip_serializing_if = "Option::is_none")]
    speed: Option<Number>,
}

impl ObstacleJson {
    pub(super) fn into_edit(self) -> Result<Edit, Fault> {
        let one_way = self.one_way == Some(true);
        if one_way && self.edge.is_none() {
            return Err(Fault::at("one_way", format_args!(r#"is only for an "edge""#)));
        }
        let shapes = [
            self.edge.map(|[from, to]| Shape::Edge { from, to, one_way }),
            self.node.map(Shape::Node),
        ];
        let solids = solid::shapes((self.r#box, self.cylinder, self.polygon));
        let mut shapes = solids.chain(shapes.into_iter().flatten());
        let (Some(shape), None) = (shapes.next(), shapes.next()) else {
            return Err(Fault::custom(
                "must have exactly one of the keys box, cylinder, polygon, edge and node",
            ));
        };
        let mut obstacle = Obstacle::from(shape);
        (obstacle.area, obstacle.enabled) = (self.area, self.enabled != Some(false));
        #[cfg(feature = "graph")]
        {
            [obstacle.cost, obstacle.speed] = [self.cost, self.speed].map(|it| it.map(|it| it.0));
        }
        Ok(Edit::PutObstacle(self.id, obstacle))
    }
}

impl From<(&str, &Obstacle)> for ObstacleJson {
    fn from((id, obstacle): (&str, &Obstacle)) -> Self {
        let mut json = Self { id: id.to_owned(), area: obstacle.area, ..Self::default() };
        (json.r#box, json.cylinder, json.polygon) = solid::solids(&obstacle.shape);
        json.enabled = (!obstacle.enabled).then_some(false);
        match obstacle.shape.clone() {
            Shape::Edge { from, to, one_way } => {
                (json.edge, json.one_way) = (Some([from, to]), Some(one_way));
                #[cfg(feature = "graph")]
                {
                    (json.cost, json.speed) =
                        (obstacle.cost.map(Number), obstacle.speed.map(Number));
                }
            }
            Shape::Node(id) => json.node = Some(id),
            _ => {}
        }
        json
    }
}
