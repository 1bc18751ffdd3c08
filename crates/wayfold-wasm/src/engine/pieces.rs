//! Pieces that are baked in a Worker, which holds a *mirror*: a second world of the page's map.

use std::collections::BTreeMap;

use wasm_bindgen::prelude::wasm_bindgen;
use wayfold::{Edit, Map, Rebake, World};

use super::Engine;
use crate::failure::Result;

#[wasm_bindgen]
impl Engine {
    /// The file for a new mirror.
    pub fn mirror(&mut self) -> Vec<u8> {
        let map = self.session.world().map();
        self.mirrored = map.pieces().cloned();
        map.without_index().to_bytes()
    }

    /// Whether the mirror has this world's pieces, which an edit on this thread undoes.
    pub fn is_mirrored(&self) -> bool {
        self.mirrored.as_ref() == self.session.world().map().pieces()
    }

    /// In the mirror: carries out edits of pieces, and gives what they changed.
    pub fn rebake(&mut self, request: &[f64]) -> Result<Vec<u8>> {
        let before = self.session.world().map().clone();
        self.request(request)?;
        Ok(Rebake::between(&before, self.session.world().map())?.to_bytes())
    }

    pub fn apply_rebake(&mut self, bytes: &[u8]) -> Result<()> {
        self.session.world_mut().apply_rebake(&Rebake::from_bytes(bytes)?)?;
        self.mirrored = self.session.world().map().pieces().cloned();
        Ok(())
    }

    pub fn has_index(&self) -> bool {
        self.session.world().map().index().is_some()
    }

    /// Takes the index in a file of this world's map, unless the map has changed since.
    pub fn adopt_index(&mut self, file: &[u8]) -> Result<bool> {
        Ok(self.session.world_mut().adopt_index(&Map::from_bytes(file)?))
    }

    /// Goes on with another bake of the same level. The edits so far and the agents carry over.
    pub fn replace_map(&mut self, file: &[u8]) -> Result<()> {
        let mut world = World::new(Self::read(file)?);
        world.edit(&edits_of(self.session.world(), &world))?;
        Ok(self.session.set_world(world)?)
    }
}

/// What has been done to `old`, as edits of `new`. A bake stores no obstacles, and only its own links.
fn edits_of(old: &World, new: &World) -> Vec<Edit> {
    let (baked, kept) = (BTreeMap::from_iter(old.map().links()), BTreeMap::from_iter(old.links()));
    let gone =
        new.links().map(|it| it.0).filter(|id| baked.contains_key(id) && !kept.contains_key(id));
    let links = old.links().filter(|&(id, link)| baked.get(id) != Some(&link));
    (gone.map(|id| Edit::RemoveLink(id.to_owned())))
        .chain(links.map(|(id, link)| Edit::PutLink(id.to_owned(), link.clone())))
        .chain(old.obstacles().map(|(id, it)| Edit::PutObstacle(id.to_owned(), it.clone())))
        .chain(old.areas().iter().map(|(&number, it)| Edit::PutArea(number, it.clone())))
        .collect()
}
