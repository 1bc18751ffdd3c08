//! A world as the few edits that make it from its map, whatever edits led there. That is how one is
//! saved without its map, or moved to another. Its crowd is saved beside them.
//!
//! ```
//! use wayfold::{Cells, Map, Shape, World};
//! use wayfold_api::{Request, replay};
//!
//! let map = Map::from_cells(&Cells::new(9, vec![false; 81]))?;
//! let mut world = World::new(map.clone());
//! world.put_obstacle("post", Shape::Cylinder { center: [4.0, 1.0, 4.0], radius: 0.5, height: 2.0 })?;
//! let saved = Vec::from_iter(replay::edits_of(&world).iter().map(replay::to_json));
//!
//! let mut again = World::new(map);
//! replay::restore(&mut again, &replay::from_json(saved.iter().map(String::as_str))?)?;
//! assert_eq!(again.digest(), world.digest());
//! # Ok::<(), wayfold_api::Error>(())
//! ```

mod crowd;

use std::collections::{BTreeMap, BTreeSet};

use serde_json::json;
use wayfold::{Edit, Piece, World};

pub use self::crowd::{crowd_to_json, restore_crowd};
use crate::edit::{LinkJson, ListedAreaJson, ObstacleJson};
use crate::{Error, Request};

/// One edit for each piece, link, obstacle and area that is not as the world's first map has it.
pub fn edits_of(world: &World) -> Vec<Edit> {
    let (stored, present) = (world.map().obstacles(), world.obstacles());
    let obstacles = changes(stored, present, Edit::RemoveObstacle, Edit::PutObstacle);
    let areas =
        world.areas().iter().filter(|(number, it)| world.map().areas().get(number) != Some(it));
    let areas = areas.map(|(&number, it)| Edit::PutArea(number, it.clone())).collect();
    [piece_edits_of(world), link_edits_of(world), obstacles, areas].concat()
}

/// Of [`edits_of`], those of links. A piece can change them, as its drops and jumps are found afresh.
pub fn link_edits_of(world: &World) -> Vec<Edit> {
    changes(world.map().links(), world.links(), Edit::RemoveLink, Edit::PutLink)
}

fn piece_edits_of(world: &World) -> Vec<Edit> {
    let Some((first, now)) = world.first_map().pieces().zip(world.map().pieces()) else {
        return Vec::new();
    };
    let [removed, added] = first.changes_to(now);
    let removed = removed.into_iter().filter(|id| now.get(id).is_none());
    let added = added.into_iter().filter_map(|id| Some((id, now.get(id)?)));
    let put = added.filter(|&(id, piece)| first.get(id) != Some(piece));
    let put = put.map(|(id, piece)| Edit::PutPiece(id.to_owned(), Piece::clone(piece)));
    removed.map(|id| Edit::RemovePiece(id.to_owned())).chain(put).collect()
}

fn changes<'a, T: Clone + PartialEq + 'a>(
    stored: impl Iterator<Item = (&'a str, &'a T)>,
    present: impl Iterator<Item = (&'a str, &'a T)>,
    remove: fn(String) -> Edit,
    put: fn(String, T) -> Edit,
) -> Vec<Edit> {
    let mut stored = BTreeMap::from_iter(stored);
    let changed = present.filter(|(id, it)| stored.remove(id) != Some(it));
    let mut edits = Vec::from_iter(changed.map(|(id, it)| put(id.to_owned(), it.clone())));
    edits.extend(stored.into_keys().map(|id| remove(id.to_owned())));
    edits
}

/// Makes the [`edits_of`] a world, in any order, in a new world of the same map.
///
/// # Errors
/// If they are not of such a world. It may then have taken some.
pub fn restore(world: &mut World, edits: &[Edit]) -> Result<(), wayfold::Error> {
    if world.map().pieces().is_none() {
        return carry_over(world, edits);
    }
    let (links, rest): (Vec<_>, Vec<_>) =
        edits.iter().cloned().partition(|edit| matches!(edit, Edit::PutLink(..)));
    carry_over(world, &rest)?;
    links.iter().try_for_each(|edit| match edit {
        Edit::PutLink(id, link) => world.restore_link(id, link),
        _ => Ok(()),
    })
}

/// As [`restore`], in a new world of another map. What that does not have needs no removing, but
/// every link must find floor.
///
/// # Errors
/// If an edit does not suit the map. It may then have taken some.
pub fn carry_over(world: &mut World, edits: &[Edit]) -> Result<(), wayfold::Error> {
    // Pieces go first, as they bring floor for links, and drops and jumps of their own.
    for are_pieces in [true, false] {
        let links = BTreeSet::from_iter(world.links().map(|(id, _)| id));
        let is_due = |edit: &&Edit| {
            edit.is_of_a_piece() == are_pieces
                && match edit {
                    Edit::RemoveLink(id) => links.contains(&**id),
                    Edit::RemoveObstacle(id) => world.obstacle(id).is_some(),
                    Edit::RemovePiece(id) => {
                        world.map().pieces().and_then(|it| it.get(id)).is_some()
                    }
                    _ => true,
                }
        };
        let due = Vec::from_iter(edits.iter().filter(is_due).cloned());
        world.edit(&due)?;
    }
    Ok(())
}

/// The request for `edit`, as one line of JSON.
pub fn to_json(edit: &Edit) -> String {
    let request = match edit {
        Edit::PutObstacle(id, it) => json!({"put_obstacle": ObstacleJson::from((&**id, it))}),
        Edit::RemoveObstacle(id) => json!({"remove_obstacle": id}),
        Edit::SwitchObstacle(id, true) => json!({"enable_obstacle": id}),
        Edit::SwitchObstacle(id, false) => json!({"disable_obstacle": id}),
        Edit::PutArea(number, it) => json!({"put_area": ListedAreaJson::from((number, it))}),
        Edit::PutLink(id, it) => json!({"put_link": LinkJson::from((&**id, it))}),
        Edit::RemoveLink(id) => json!({"remove_link": id}),
        Edit::PutPiece(id, piece) => json!({"put_piece": {
            "id": id,
            "positions": piece.vertices.as_flattened(),
            "indices": piece.indices.as_flattened(),
            "areas": piece.areas,
            "obstacle_only": Vec::from_iter(piece.obstacle_only.iter().map(|&it| u8::from(it))),
        }}),
        Edit::RemovePiece(id) => json!({"remove_piece": id}),
        Edit::Reset => json!({"reset": true}),
        _ => unreachable!("every edit has a request"),
    };
    request.to_string()
}

/// Reads what [`to_json`] wrote, which may be past the limit on the size of a request.
///
/// # Errors
/// If one of `requests` is not an edit.
pub fn from_json<'a>(requests: impl IntoIterator<Item = &'a str>) -> Result<Vec<Edit>, Error> {
    let mut edits = Vec::new();
    for json in requests {
        let request = Request::from_serde(&mut serde_json::Deserializer::from_str(json))?;
        edits.extend_from_slice(request.edits().ok_or_else(|| Error::json("this is no edit"))?);
    }
    Ok(edits)
}
