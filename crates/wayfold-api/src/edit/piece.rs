//! The JSON form of a [`Piece`].

use serde::Deserialize;
use wayfold::{Edit, Piece};

use crate::json::Fault;

#[cfg(feature = "navmesh")]
#[derive(Deserialize)]
#[serde(
    expecting = r#"an object such as {"id": "deck", "positions": [0,0,0, 0,0,9, 9,0,0], "indices": [0,1,2]}"#
)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "Piece", optional_fields))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(rename = "Piece"))]
pub(crate) struct PieceJson {
    id: String,
    /// Three coordinates for each vertex, in metres and the map's own axes.
    positions: Vec<f64>,
    /// Three vertices for each triangle, numbered from 0, and anticlockwise as seen from outside. Without
    /// it, each three vertices are a triangle.
    indices: Option<Vec<u64>>,
    /// The area of all its floor. The default is 0.
    area: Option<u8>,
    /// In place of `area`: one for each triangle.
    areas: Option<Vec<u8>>,
    /// Whether it is never floor, and cannot be stepped over. Off by default.
    obstacle: Option<bool>,
    /// In place of `obstacle`: for each triangle, 1 if it is such, and 0 if not.
    obstacle_only: Option<Vec<u8>>,
}

#[cfg(feature = "navmesh")]
impl PieceJson {
    pub(super) fn into_edit(self) -> Result<Edit, Fault> {
        let vertices = threes("positions", &self.positions, "vertex")?;
        let indices = match self.indices {
            Some(indices) => indices,
            None if vertices.len().is_multiple_of(3) => (0..vertices.len() as u64).collect(),
            None => {
                let count = vertices.len();
                let fault = format_args!(
                    "has {count} vertices, but with no \"indices\" needs three for each triangle"
                );
                return Err(Fault::at("positions", fault));
            }
        };
        if let Some(at) = indices.iter().position(|&vertex| vertex >= vertices.len() as u64) {
            let (vertex, count) = (indices[at], vertices.len());
            let fault =
                format_args!("is {vertex}, but there are {count} vertices, numbered from 0");
            return Err(Fault::at(&format!("indices[{at}]"), fault));
        }
        let indices = Vec::from_iter(indices.into_iter().map(|vertex| vertex as u32));
        let mut piece = Piece::new(vertices, threes("indices", &indices, "triangle")?);
        let count = piece.indices.len();
        piece.areas = match (self.area, self.areas) {
            (Some(_), Some(_)) => {
                return Err(Fault::at("areas", format_args!("cannot be given with \"area\"")));
            }
            (Some(area), None) => vec![area; count],
            (None, areas) => areas.unwrap_or_default(),
        };
        piece.obstacle_only = match (self.obstacle, self.obstacle_only) {
            (Some(_), Some(_)) => {
                let fault = format_args!("cannot be given with \"obstacle\"");
                return Err(Fault::at("obstacle_only", fault));
            }
            (Some(is_obstacle), None) => vec![is_obstacle; count],
            (None, flags) => flags.into_iter().flatten().map(|flag| flag != 0).collect(),
        };
        Ok(Edit::PutPiece(self.id, piece))
    }
}

#[cfg(feature = "navmesh")]
fn threes<T: Copy>(key: &str, numbers: &[T], what: &str) -> Result<Vec<[T; 3]>, Fault> {
    match numbers.as_chunks() {
        (threes, []) => Ok(threes.to_vec()),
        _ => {
            let count = numbers.len();
            Err(Fault::at(
                key,
                format_args!("has {count} numbers, but needs three for each {what}"),
            ))
        }
    }
}

/// A build that takes no pieces need not read one to refuse it.
#[cfg(not(feature = "navmesh"))]
#[derive(Deserialize)]
#[serde(transparent)]
pub(crate) struct PieceJson(serde::de::IgnoredAny);

#[cfg(not(feature = "navmesh"))]
impl PieceJson {
    pub(super) fn into_edit(self) -> Result<Edit, Fault> {
        Ok(Edit::PutPiece(String::new(), Piece::default()))
    }
}

/// A piece as it is listed.
#[derive(Clone, Debug, PartialEq, serde::Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "ListedPiece"))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(rename = "ListedPiece"))]
#[cfg(feature = "navmesh")]
pub(crate) struct ListedPieceJson {
    id: String,
    triangles: usize,
}

#[cfg(feature = "navmesh")]
impl ListedPieceJson {
    /// `None` if the map takes no pieces.
    pub(crate) fn of_map(map: &wayfold::Map) -> Option<Vec<Self>> {
        let listed = map.pieces()?.iter();
        Some(
            listed
                .map(|(id, it)| Self { id: id.to_owned(), triangles: it.indices.len() })
                .collect(),
        )
    }
}
