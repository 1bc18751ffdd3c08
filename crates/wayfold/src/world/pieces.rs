//! Edits of the level itself, which give a world a new map that shares most of the old one.

use std::sync::Arc;

use super::World;
use crate::kinds::{AnyData, AnyLive};
use crate::map::Stored;
use crate::routing::placing;
use crate::{Baker, Edit, Error, Link, Map, Piece, Pieces, Rebake, Tile};

impl World {
    /// Adds or moves one piece, as [`edit`](Self::edit) does.
    pub fn put_piece(&mut self, id: &str, piece: Piece) -> Result<(), Error> {
        self.edit(&[Edit::PutPiece(id.to_owned(), piece)])
    }

    /// Takes away one piece, as [`edit`](Self::edit) does.
    pub fn remove_piece(&mut self, id: &str) -> Result<(), Error> {
        self.edit(&[Edit::RemovePiece(id.to_owned())])
    }

    /// The map that it began with, before any piece was put or removed.
    pub fn first_map(&self) -> &Map {
        self.first.as_deref().unwrap_or(&self.map)
    }

    /// As [`put_link`](Self::put_link), for a world that is being put together again. A link with no floor
    /// under an end is kept, closed, as it was when a piece was taken from under it.
    ///
    /// # Errors
    /// If the map takes no pieces, or the link is malformed.
    pub fn restore_link(&mut self, id: &str, link: &Link) -> Result<(), Error> {
        self.map.editable()?;
        let (data, links) = (&**self.map.data(), Arc::make_mut(&mut self.stored.links));
        links.put(placing::any_link(data, id, link)?, data);
        Ok(())
    }

    /// Takes a change of pieces that was baked elsewhere, such as in a Web Worker. This needs no baker.
    ///
    /// # Errors
    /// If the rebake does not start from this world's pieces, or leaves nothing walkable.
    pub fn apply_rebake(&mut self, rebake: &Rebake) -> Result<(), Error> {
        self.retile(rebake.pieces_after(self.map.editable()?)?, &rebake.tiles, None)
    }

    /// Whether `edits` can give it another map.
    pub(super) fn is_rebuilt_by(&self, edits: &[Edit]) -> bool {
        edits.iter().any(|it| it.is_of_a_piece() || (*it == Edit::Reset && self.first.is_some()))
    }

    /// As [`edit`](Self::edit), but it may fail halfway. Pieces are baked together, once a link needs the
    /// ground or the edits end.
    pub(super) fn rebuild(&mut self, edits: &[Edit]) -> Result<(), Error> {
        let mut pieces = self.map.editable()?.pieces.clone();
        for run in edits.split_inclusive(|edit| *edit == Edit::Reset) {
            for group in run.chunk_by(|a, b| a.is_of_a_piece() == b.is_of_a_piece()) {
                if group[0].is_of_a_piece() {
                    group.iter().try_for_each(|edit| pieces.take(edit))?;
                    continue;
                } else if group.iter().any(|edit| matches!(edit, Edit::PutLink(..))) {
                    self.bake(&pieces)?;
                }
                self.edit_stored(group)?;
            }
            if run.last() == Some(&Edit::Reset) {
                if let Some(first) = self.first.take() {
                    *self = Self::new(Arc::unwrap_or_clone(first));
                }
                pieces = self.map.editable()?.pieces.clone();
            }
        }
        self.bake(&pieces)
    }

    fn bake(&mut self, pieces: &Pieces) -> Result<(), Error> {
        if pieces.hash() == self.map.editable()?.pieces.hash() {
            return Ok(());
        }
        let baked = self.map.baker()?.rebake(&self.map, pieces);
        let (tiles, baker) = baked.map_err(|(code, message)| Error::new(code, message))?;
        self.retile(pieces.clone(), &Vec::from_iter(tiles.into_iter().map(Arc::new)), Some(baker))
    }

    fn retile(
        &mut self,
        pieces: Pieces,
        tiles: &[Arc<Tile>],
        baker: Option<Arc<dyn Baker>>,
    ) -> Result<(), Error> {
        let (map, retiled) = self.map.rebaked(pieces, tiles, baker)?;
        let stored = match Arc::ptr_eq(&self.stored.links, &self.map.stored().links) {
            true => Stored { links: Arc::clone(&map.stored().links), ..self.stored.clone() },
            false => self.stored.refitted(map.data(), &retiled)?,
        };
        let live = match (&*self.live, map.data()) {
            (AnyLive::NavMesh(live), AnyData::NavMesh(data))
                if !self.stored.obstacles.is_empty() =>
            {
                AnyLive::NavMesh(live.retiled(data, &retiled))
            }
            (_, data) => AnyLive::new(data),
        };
        let first = self.first.take().unwrap_or_else(|| {
            Arc::new(if self.plain.is_some() { self.map.without_index() } else { self.map.clone() })
        });
        *self = Self { first: Some(first), ..Self::of(map, stored, Arc::new(live)) };
        #[cfg(feature = "check-invariants")]
        if cfg!(debug_assertions) {
            self.live.check_invariants(&self.stored.obstacles);
        }
        Ok(())
    }
}
