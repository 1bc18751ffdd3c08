//! Maps that take pieces: how they are made, and what an edit makes of them.

use std::sync::Arc;

use super::{Map, Stored};
use crate::base::codec::Writer;
use crate::base::hash::hash;
use crate::geometry::Box3;
use crate::kinds::AnyData;
use crate::limits::{self, MAX_LINKS};
use crate::navmesh::{Retiled, Tiling};
use crate::routing::placing;
use crate::{BakeSettings, Error, ErrorCode, Link, NavMesh, Pieces, Rebake, Tile, TileSettings};

/// What a map asks for new tiles when its pieces change. The crate `wayfold-bake` has one.
///
/// A baker never changes, as many worlds may share it.
pub trait Baker: Send + Sync {
    /// At least the tiles of `map` that differ once it is made of `pieces`, and the baker for that map.
    ///
    /// # Errors
    /// The kind of fault and a sentence about it, if those pieces cannot be baked.
    #[allow(clippy::type_complexity)]
    fn rebake(
        &self,
        map: &Map,
        pieces: &Pieces,
    ) -> Result<(Vec<Tile>, Arc<dyn Baker>), (ErrorCode, String)>;
}

impl Rebake {
    /// What turns a world whose map is `before` into one whose map is `after`. If edits made the second of
    /// the first, the time that this takes goes with what they changed.
    ///
    /// # Errors
    /// If either takes no pieces, or they were baked with different settings.
    pub fn between(before: &Map, after: &Map) -> Result<Self, Error> {
        Self::of_tilings(before.editable()?, after.editable()?)
    }
}

impl Map {
    /// Makes a navmesh that takes pieces, of the `tiles` that were baked from `pieces`. A baker calls this.
    ///
    /// # Errors
    /// If no tile has a polygon, two have the same key, or a link is malformed.
    pub fn from_tiles(
        tiles: Vec<Tile>,
        pieces: Pieces,
        settings: TileSettings,
    ) -> Result<Self, Error> {
        let tiles = Vec::from_iter(tiles.into_iter().map(Arc::new));
        let navmesh = NavMesh::from_tiles(tiles.clone(), pieces, settings)?;
        let links = tiles.iter().flat_map(|tile| tile.links.iter().cloned());
        Self::new(AnyData::NavMesh(navmesh.into())).with_any_links(links.collect())
    }

    /// This map, with the baker that its worlds are to ask when their pieces change.
    pub fn with_baker(&self, baker: Arc<dyn Baker>) -> Self {
        Self { baker: Some(baker), ..self.clone() }
    }

    /// The parts of the scene that it was baked from, if it takes pieces.
    pub fn pieces(&self) -> Option<&Pieces> {
        self.tiling().map(|tiling| &tiling.pieces)
    }

    /// The same ground as a map that takes no pieces, and has no index. Its file is smaller. Links that
    /// have lost their floor are left out.
    ///
    /// # Errors
    /// If it is past a limit of such maps.
    pub fn without_pieces(&self) -> Result<Self, Error> {
        let Some(navmesh) = self.navmesh().filter(|it| it.tiling().is_some()) else {
            return Ok(self.clone());
        };
        let bare = self.untiled(AnyData::NavMesh(navmesh.untiled()?.into()))?;
        let has_floor = |(id, link): &(&str, &Link)| placing::link(&*bare.data, id, link).is_ok();
        let links = self.links().filter(has_floor).map(|(id, it)| (id.to_owned(), it.clone()));
        let obstacles = self.obstacles().map(|(id, it)| (id.to_owned(), it.clone()));
        bare.with_links(links)?.with_obstacles(obstacles)
    }

    /// With `data` in place of its own, which may have had tiles, and nothing stored.
    pub(super) fn untiled(&self, data: AnyData) -> Result<Self, Error> {
        let map = Self { data, stored: Stored::default(), baker: None, ..self.altered() };
        match self.tiling() {
            Some(tiling) => map.with_restrictions(tiling.restrictions().to_vec()),
            None => Ok(map),
        }
    }

    /// This map with the index of `indexed`, if that has the same tiles. It may have come from a file.
    pub(crate) fn indexed_as(&self, indexed: &Self) -> Option<Self> {
        let [own, other] =
            [self, indexed].map(|it| it.tiling().map(|it| (it.hashes(), it.settings)));
        let data = (own? == other?).then(|| indexed.data.clone())?;
        Some(Self { data, live: Arc::default(), ..self.clone() })
    }

    /// For a baker: the tiles of a map that takes pieces, and what they share.
    pub fn tiles(&self) -> Option<(Vec<&Arc<Tile>>, TileSettings)> {
        self.tiling().map(|tiling| (tiling.tiles(), tiling.settings))
    }

    /// Its tiling, or why it takes no pieces.
    pub(crate) fn editable(&self) -> Result<&Tiling, Error> {
        self.tiling().ok_or_else(|| self.takes_no_pieces())
    }

    pub(crate) fn baker(&self) -> Result<&dyn Baker, Error> {
        self.baker.as_deref().ok_or_else(|| {
            Error::edit(
                "this map has no baker for its pieces; give it one with `wayfold_bake::attach`",
            )
        })
    }

    /// It leaves out the stored obstacles and links, which a world's digest counts as they are then.
    pub(super) fn hash_of_tiles(&self, tiling: &Tiling) -> u64 {
        let mut out = Writer::starting_with(&[]);
        tiling.hashes().into_iter().for_each(|part| out.u64(part));
        tiling.settings.write(&mut out);
        BakeSettings::write(self.bake_settings.as_ref(), &mut out);
        crate::model::bytes::write_areas(self.areas(), &mut out);
        super::file::write_hand(self, &mut out);
        hash(&out.finish())
    }

    /// As [`with_links`](Self::with_links), but a link that has lost its floor is kept, closed.
    pub(super) fn with_any_links(&self, list: Vec<(String, Link)>) -> Result<Self, Error> {
        limits::check_count("links", list.len(), MAX_LINKS)?;
        let mut stored = Stored { links: Arc::default(), ..self.stored.clone() };
        for (id, link) in &list {
            Arc::make_mut(&mut stored.links)
                .put(placing::any_link(&*self.data, id, link)?, &*self.data);
        }
        Ok(self.storing(stored))
    }

    /// This map with other pieces and tiles, and no index. It keeps its baker, unless it is given another.
    pub(crate) fn rebaked(
        &self,
        pieces: Pieces,
        tiles: &[Arc<Tile>],
        baker: Option<Arc<dyn Baker>>,
    ) -> Result<(Self, Retiled), Error> {
        let navmesh = self.live_navmesh().ok_or_else(|| self.takes_no_pieces())?;
        let (navmesh, retiled) = navmesh.retiled(self.editable()?, tiles, pieces)?;
        let (data, baker) = (AnyData::NavMesh(navmesh.into()), baker.or(self.baker.clone()));
        let stored = self.stored.refitted(&data, &retiled)?;
        Ok((Self { data, baker, stored, ..self.altered() }, retiled))
    }
}

impl Stored {
    /// With the links of the new tiles in place of those of the old, and all near them placed anew on `data`.
    pub(crate) fn refitted(&self, data: &AnyData, retiled: &Retiled) -> Result<Self, Error> {
        let mut stored = self.clone();
        let [old, new] = retiled.tiles.each_ref().map(|it| it.iter().flat_map(|tile| &tile.links));
        for (id, _) in old {
            Arc::make_mut(&mut stored.links).remove(id);
        }
        let mut links = links_near(&stored, &retiled.regions);
        links.extend(new.cloned());
        for (id, link) in &links {
            Arc::make_mut(&mut stored.links).put(placing::any_link(&**data, id, link)?, &**data);
        }
        limits::check_count("links", stored.links.len(), MAX_LINKS)?;
        Ok(stored)
    }
}

/// Those whose ends may land elsewhere once the ground in `regions` has changed.
fn links_near(stored: &Stored, regions: &[Box3]) -> Vec<(String, Link)> {
    let near = regions.iter().flat_map(|region| stored.links.resting_on(region));
    let by_id = std::collections::BTreeMap::from_iter(near.map(|it| (&it.id, &it.value.link)));
    by_id.into_iter().map(|(id, link)| (id.to_string(), link.clone())).collect()
}
