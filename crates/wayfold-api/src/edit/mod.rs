//! The JSON form of an [`Edit`], and of a group of them.

mod area;
mod link;
mod obstacle;
mod piece;

use serde::Deserialize;
use serde::de::Error as _;
use wayfold::Edit;

use area::AreaJson;
pub(crate) use area::ListedAreaJson;
pub(crate) use link::LinkJson;
pub(crate) use obstacle::ObstacleJson;
#[cfg(feature = "navmesh")]
pub(crate) use piece::ListedPieceJson;
use piece::PieceJson;

use crate::json::{Fault, Object, nearest};

const GROUP: &str = "edits";
/// The keys that make a request an edit.
pub(crate) const KEYS: [&str; 11] = [
    "put_obstacle",
    "remove_obstacle",
    "enable_obstacle",
    "disable_obstacle",
    "put_link",
    "remove_link",
    "put_piece",
    "remove_piece",
    "put_area",
    "reset",
    GROUP,
];

#[derive(Deserialize)]
struct GroupJson {
    edits: Option<Vec<EditJson>>,
}

/// It has exactly one of these.
#[derive(Deserialize)]
#[serde(expecting = r#"an edit such as {"remove_obstacle": "cart"}"#)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "Edit", optional_fields))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(rename = "Edit"))]
pub(crate) struct EditJson {
    put_obstacle: Option<ObstacleJson>,
    remove_obstacle: Option<String>,
    enable_obstacle: Option<String>,
    disable_obstacle: Option<String>,
    put_link: Option<LinkJson>,
    remove_link: Option<String>,
    put_piece: Option<PieceJson>,
    remove_piece: Option<String>,
    put_area: Option<AreaJson>,
    reset: Option<bool>,
}

/// Whether `request` is an edit, or a slip for one.
pub(crate) fn is_meant(request: &Object<'_>) -> bool {
    let is_question = request.keys().any(|key| ["from", "to", "ask"].contains(&key));
    request.keys().any(|key| KEYS.contains(&key) || (!is_question && nearest(key, &KEYS).is_some()))
}

pub(crate) fn read(request: &mut Object<'_>) -> Result<Vec<Edit>, Fault> {
    let GroupJson { edits: group } = request.some()?;
    let single = request.rest::<EditJson>()?.into_edits()?;
    match group {
        None => Ok(vec![only(single)?]),
        Some(group) if single.is_empty() => {
            let edit = |(index, member): (usize, EditJson)| {
                let edit = member.into_edits().and_then(only);
                edit.map_err(|fault| fault.within(&format!("{GROUP}[{index}]")))
            };
            group.into_iter().enumerate().map(edit).collect()
        }
        Some(_) => Err(Fault::custom(r#"has an edit beside "edits"; put it in that list"#)),
    }
}

fn only(edits: Vec<Edit>) -> Result<Edit, Fault> {
    let count = edits.len();
    let [edit] = edits.try_into().map_err(|_| {
        Fault::custom(format_args!(
            r#"must have one edit, not {count}; a group is written {{"edits": [{{…}}, {{…}}]}}"#
        ))
    })?;
    Ok(edit)
}

impl EditJson {
    fn into_edits(self) -> Result<Vec<Edit>, Fault> {
        let obstacle = self.put_obstacle.map(ObstacleJson::into_edit).transpose();
        let piece = self.put_piece.map(PieceJson::into_edit).transpose();
        let edits = [
            obstacle.map_err(|fault| fault.within("put_obstacle"))?,
            self.remove_obstacle.map(Edit::RemoveObstacle),
            self.enable_obstacle.map(|id| Edit::SwitchObstacle(id, true)),
            self.disable_obstacle.map(|id| Edit::SwitchObstacle(id, false)),
            self.put_link.map(LinkJson::into_edit),
            self.remove_link.map(Edit::RemoveLink),
            piece.map_err(|fault| fault.within("put_piece"))?,
            self.remove_piece.map(Edit::RemovePiece),
            self.put_area.map(AreaJson::into_edit),
            (self.reset == Some(true)).then_some(Edit::Reset),
        ];
        Ok(edits.into_iter().flatten().collect())
    }
}
