//! An index that is built while a world is already in use.

use std::borrow::Cow;
use std::sync::{Arc, OnceLock};

use super::World;
use crate::Map;
use crate::contract::Obstacles;
use crate::kinds::AnyLive;

impl World {
    /// Goes on with the index of `indexed`, which was made from this world's [`map`](Self::map), as by
    /// [`Map::with_suitable_index`] on another thread. The obstacles, the links and the digest stay, and
    /// so do all routes.
    ///
    /// Says whether it did. It does not if `indexed` is another map or has no index, or if this world has one.
    pub fn adopt_index(&mut self, indexed: &Map) -> bool {
        let same = self.map.is_same(indexed).then(|| indexed.clone());
        #[cfg(feature = "navmesh")]
        let same = same.or_else(|| self.map.indexed_as(indexed));
        let Some(map) = same.filter(|it| it.index().is_some() && self.map.index().is_none()) else {
            return false;
        };
        let mut live = AnyLive::new(map.data());
        if !self.stored.obstacles.is_empty() {
            live.update(&Obstacles::default().changes_to(&self.stored.obstacles));
        }
        let plain = std::mem::replace(&mut self.live, Arc::new(live));
        (self.map, self.plain) = (map, Some(Arc::new(OnceLock::from(plain))));
        true
    }

    /// This world without an index that it has [adopted](Self::adopt_index), in constant time. An index
    /// changes how many steps a search takes. Where those show, as under a budget, in a trace or in a
    /// crowd, searching this gives the same answer whenever the index came.
    pub fn as_loaded(&self) -> Cow<'_, Self> {
        let Some(plain) = &self.plain else { return Cow::Borrowed(self) };
        let live = Arc::clone(plain.get_or_init(|| Arc::new(self.live.without_index())));
        Cow::Owned(Self { map: self.map.without_index(), live, plain: None, ..self.clone() })
    }
}
