//! The JSON form of an [`Obstacle`], as it is put and as it is listed.

use serde::de::Error as _;
use serde::{Deserialize, Serialize};
use wayfold::{Edit, Obstacle, Shape};

use crate::json::Fault;
use crate::number::{Number, Position, point, position};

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
    /// Give `edge` this cost, in place of closing it.
    #[cfg(feature = "graph")]
    #[serde(skip_serializing_if = "Option::is_none")]
    cost: Option<Number>,
    /// Give `edge` this speed limit for fleets, in metres a second, in place of closing it.
    #[cfg(feature = "graph")]
    #[serde(skip_serializing_if = "Option::is_none")]
    speed: Option<Number>,
}

#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[serde(expecting = r#"an object such as {"center": [4,0.5,4], "size": [1,1,2], "yaw": 0}"#)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "BoxShape", optional_fields))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(rename = "BoxShape"))]
struct BoxJson {
    center: Position,
    size: Position,
    /// Radians about the up axis, as three.js's `rotation.y`.
    yaw: Option<Number>,
}

#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[serde(expecting = r#"an object such as {"center": [4,1,4], "radius": 0.5, "height": 2}"#)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "CylinderShape"))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(rename = "CylinderShape"))]
struct CylinderJson {
    center: Position,
    radius: Number,
    height: Number,
}

#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[serde(expecting = r#"an object such as {"points": [[0,0],[2,0],[2,1]], "bottom": 0, "top": 2}"#)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "PolygonShape"))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(rename = "PolygonShape"))]
struct PolygonJson {
    points: Vec<[Number; 2]>,
    bottom: Number,
    top: Number,
}

impl ObstacleJson {
    pub(super) fn into_edit(self) -> Result<Edit, Fault> {
        let one_way = self.one_way == Some(true);
        if one_way && self.edge.is_none() {
            return Err(Fault::at("one_way", format_args!(r#"is only for an "edge""#)));
        }
        let shapes = [
            self.r#box.map(|BoxJson { center, size, yaw }| Shape::Box {
                center: point(center),
                size: point(size),
                yaw: yaw.map_or(0.0, |yaw| yaw.0),
            }),
            self.cylinder.map(|CylinderJson { center, radius, height }| Shape::Cylinder {
                center: point(center),
                radius: radius.0,
                height: height.0,
            }),
            self.polygon.map(|PolygonJson { points, bottom, top }| Shape::Polygon {
                points: points.into_iter().map(|[x, y]| [x.0, y.0]).collect(),
                bottom: bottom.0,
                top: top.0,
            }),
            self.edge.map(|[from, to]| Shape::Edge { from, to, one_way }),
            self.node.map(Shape::Node),
        ];
        let mut shapes = shapes.into_iter().flatten();
        let (Some(shape), None) = (shapes.next(), shapes.next()) else {
            return Err(Fault::custom(
                "must have exactly one of the keys box, cylinder, polygon, edge and node",
            ));
        };
        let mut obstacle = Obstacle::from(shape);
        obstacle.area = self.area;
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
        match obstacle.shape.clone() {
            Shape::Box { center, size, yaw } => {
                let (center, size) = (position(center), position(size));
                json.r#box = Some(BoxJson { center, size, yaw: Some(Number(yaw)) });
            }
            Shape::Cylinder { center, radius, height } => {
                let (radius, height) = (Number(radius), Number(height));
                json.cylinder = Some(CylinderJson { center: position(center), radius, height });
            }
            Shape::Polygon { points, bottom, top } => {
                let points = points.into_iter().map(|point| point.map(Number)).collect();
                json.polygon =
                    Some(PolygonJson { points, bottom: Number(bottom), top: Number(top) });
            }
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
