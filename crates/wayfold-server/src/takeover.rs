//! What a new map takes over from the one that it replaces.
//!
//! A file that stores links has its own say on which there are. One that stores none, such as an OBJ
//! file, has no say, and is given those of the old map. The same goes for obstacles. The clients'
//! edits are then made again, on top. Links that a bake found are true only of their own scene, so they
//! neither count nor carry over.

use std::collections::BTreeMap;

use wayfold::{Edit, Error, Link, Map, Obstacle, World};
use wayfold_api::replay;

/// The new map, with sentences on what became of the things that the old one stored. `old` is the old
/// map's own world.
pub(crate) fn inherit(old: &World, new: Map) -> Result<(Map, Vec<String>), Error> {
    let mut notes = Vec::new();
    let new = keep_stored::<Link>(old, new, &mut notes)?;
    Ok((keep_stored::<Obstacle>(old, new, &mut notes)?, notes))
}

/// A world of the new map that differs from `bare` as `old` differs from its own map.
pub(crate) fn take_over(old: &World, bare: &World) -> Result<World, Error> {
    let mut world = bare.clone();
    replay::carry_over(&mut world, &replay::edits_of(old)).map(|()| world)
}

type ById<'a, T> = BTreeMap<&'a str, &'a T>;

/// What a map can store and a client can edit.
trait Fixture: Clone + PartialEq + 'static {
    const PLURAL: &str;
    fn stored(map: &Map) -> ById<'_, Self>;
    fn present(world: &World) -> ById<'_, Self>;
    fn store(map: &Map, all: Vec<(String, Self)>) -> Result<Map, Error>;
    fn put(&self, id: &str) -> Edit;
    fn is_baked(&self) -> bool {
        false
    }
}

fn keep_stored<T: Fixture>(old: &World, new: Map, notes: &mut Vec<String>) -> Result<Map, Error> {
    let (mut stored, present, own) = (T::stored(old.map()), T::present(old), T::stored(&new));
    stored.retain(|_, it| !it.is_baked());
    let mut kept = Vec::new();
    if own.values().all(|it| it.is_baked()) {
        let mut trial = World::new(new.clone());
        for (&id, &it) in &stored {
            // One that a client has removed or replaced is no reason to refuse the map.
            if present.get(id) == Some(&it) || trial.edit(&[it.put(id)]).is_ok() {
                kept.push((id.to_owned(), it.clone()));
            }
        }
    }
    let taken = BTreeMap::from_iter(kept.iter().map(|(id, it)| (id.as_str(), it)));
    let is_gone = |id: &&str| !own.contains_key(id) && !taken.contains_key(id);
    let what = T::PLURAL;
    notes.extend(list(taken.keys().copied()).map(|ids| {
        format!("the new map stores no {what}, so it keeps those that the old one stored: {ids}")
    }));
    notes.extend(
        list(stored.keys().copied().filter(is_gone))
            .map(|ids| format!("the new map does not store these {what} of the old one: {ids}")),
    );
    if kept.is_empty() {
        return Ok(new);
    }
    kept.extend(own.into_iter().map(|(id, it)| (id.to_owned(), it.clone())));
    T::store(&new, kept)
}

/// The first few of `ids`, unless there are none.
fn list<'a>(mut ids: impl Iterator<Item = &'a str>) -> Option<String> {
    let named = Vec::from_iter(ids.by_ref().take(10).map(|id| format!("{id:?}"))).join(", ");
    match ids.count() {
        0 => Some(named).filter(|it| !it.is_empty()),
        more => Some(format!("{named} and {more} more")),
    }
}

impl Fixture for Link {
    const PLURAL: &str = "links";

    fn stored(map: &Map) -> ById<'_, Self> {
        map.links().collect()
    }

    fn present(world: &World) -> ById<'_, Self> {
        world.links().collect()
    }

    fn store(map: &Map, all: Vec<(String, Self)>) -> Result<Map, Error> {
        map.with_links(all)
    }

    fn put(&self, id: &str) -> Edit {
        Edit::PutLink(id.to_owned(), self.clone())
    }

    fn is_baked(&self) -> bool {
        !self.clearances.is_empty()
    }
}

impl Fixture for Obstacle {
    const PLURAL: &str = "obstacles";

    fn stored(map: &Map) -> ById<'_, Self> {
        map.obstacles().collect()
    }

    fn present(world: &World) -> ById<'_, Self> {
        world.obstacles().collect()
    }

    fn store(map: &Map, all: Vec<(String, Self)>) -> Result<Map, Error> {
        map.with_obstacles(all)
    }

    fn put(&self, id: &str) -> Edit {
        Edit::PutObstacle(id.to_owned(), self.clone())
    }
}
