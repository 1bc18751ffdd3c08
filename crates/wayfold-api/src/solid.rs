//! The JSON forms of the solid [`Shape`]s, which obstacles and goals share.

use serde::{Deserialize, Serialize};
use wayfold::Shape;

use crate::number::{Number, Position, point, position};

/// One for each key. A sound request has at most one.
pub(crate) type Solids = (Option<BoxJson>, Option<CylinderJson>, Option<PolygonJson>);

#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[serde(expecting = r#"an object such as {"center": [4,0.5,4], "size": [1,1,2], "yaw": 0}"#)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "BoxShape", optional_fields))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(rename = "BoxShape"))]
pub(crate) struct BoxJson {
    center: Position,
    size: Position,
    /// Radians about the up axis, as three.js's `rotation.y`.
    yaw: Option<Number>,
}

#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[serde(expecting = r#"an object such as {"center": [4,1,4], "radius": 0.5, "height": 2}"#)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "CylinderShape"))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(rename = "CylinderShape"))]
pub(crate) struct CylinderJson {
    center: Position,
    radius: Number,
    height: Number,
}

#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[serde(expecting = r#"an object such as {"points": [[0,0],[2,0],[2,1]], "bottom": 0, "top": 2}"#)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "PolygonShape"))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(rename = "PolygonShape"))]
pub(crate) struct PolygonJson {
    points: Vec<[Number; 2]>,
    bottom: Number,
    top: Number,
}

pub(crate) fn shapes((r#box, cylinder, polygon): Solids) -> impl Iterator<Item = Shape> {
    let shapes = [
        r#box.map(|BoxJson { center, size, yaw }| Shape::Box {
            center: point(center),
            size: point(size),
            yaw: yaw.map_or(0.0, |yaw| yaw.0),
        }),
        cylinder.map(|CylinderJson { center, radius, height }| Shape::Cylinder {
            center: point(center),
            radius: radius.0,
            height: height.0,
        }),
        polygon.map(|PolygonJson { points, bottom, top }| Shape::Polygon {
            points: points.into_iter().map(|[x, y]| [x.0, y.0]).collect(),
            bottom: bottom.0,
            top: top.0,
        }),
    ];
    shapes.into_iter().flatten()
}

pub(crate) fn solids(shape: &Shape) -> Solids {
    match *shape {
        Shape::Box { center, size, yaw } => {
            let (center, size) = (position(center), position(size));
            (Some(BoxJson { center, size, yaw: Some(Number(yaw)) }), None, None)
        }
        Shape::Cylinder { center, radius, height } => {
            let (radius, height) = (Number(radius), Number(height));
            (None, Some(CylinderJson { center: position(center), radius, height }), None)
        }
        Shape::Polygon { ref points, bottom, top } => {
            let points = points.iter().map(|point| point.map(Number)).collect();
            (None, None, Some(PolygonJson { points, bottom: Number(bottom), top: Number(top) }))
        }
        _ => Solids::default(),
    }
}
