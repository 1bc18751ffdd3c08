//! A change of pieces that was baked elsewhere, and its bytes.

use std::sync::Arc;

use super::{Tile, TileSettings, Tiling};
use crate::base::checksum::crc32;
use crate::base::codec::{Reader, VERSION, Writer};
use crate::base::sort::Sort;
use crate::{Error, Piece, Pieces};

const MAGIC: [u8; 8] = *b"\x89REBAKED";

/// A change of pieces with the tiles that it leads to, for a world whose baker is in another thread or
/// program. See [`between`](Self::between) and [`World::apply_rebake`](crate::World::apply_rebake).
#[derive(Clone, Debug)]
pub struct Rebake {
    settings: TileSettings,
    /// The hash of the pieces that it starts from.
    before: u64,
    removed: Vec<String>,
    added: Vec<(String, Arc<Piece>)>,
    pub(crate) tiles: Vec<Arc<Tile>>,
}

impl Rebake {
    #[cfg(feature = "navmesh")]
    pub(crate) fn of_tilings(old: &Tiling, new: &Tiling) -> Result<Self, Error> {
        if old.settings != new.settings {
            return Err(Error::edit("these two maps were baked with different settings"));
        }
        let (settings, before, after) = (new.settings, &old.pieces, &new.pieces);
        let [mut removed, mut added] = before.changes_to(after);
        let mut tiles = Vec::new();
        old.tiles.compare(&new.tiles, &mut |[old, new]| match new {
            Some(new) => tiles.push(Ok(Arc::clone(new))),
            None => tiles.extend(old.map(|old| old.blank(&settings).map(Arc::new))),
        });
        removed.arrange();
        added.arrange();
        let with_piece = |id: &str| Some((id.to_owned(), Arc::clone(after.get(id)?)));
        Ok(Self {
            settings,
            before: before.hash(),
            removed: removed.into_iter().map(str::to_owned).collect(),
            added: added.into_iter().filter_map(with_piece).collect(),
            tiles: tiles.into_iter().collect::<Result<_, Error>>()?,
        })
    }

    /// Bytes for the same release of the engine. They are not for keeping.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut out = Writer::starting_with(&MAGIC);
        out.u32s([VERSION]);
        self.settings.write(&mut out);
        out.u64(self.before);
        out.list(&self.removed, |out, id| out.text(id));
        out.list(&self.added, |out, (id, piece)| {
            out.text(id);
            piece.write(out);
        });
        out.list(&self.tiles, |out, tile| tile.write(out));
        let mut bytes = out.finish();
        bytes.extend(crc32(&bytes).to_le_bytes());
        bytes
    }

    /// Reads what [`to_bytes`](Self::to_bytes) wrote.
    ///
    /// # Errors
    /// If the bytes are damaged, or from another release.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        let sound = bytes.split_last_chunk().filter(|(all, sum)| crc32(all).to_le_bytes() == **sum);
        let body = sound.and_then(|(all, _)| all.strip_prefix(&MAGIC));
        let mut input = Reader::new(body.unwrap_or_default());
        if input.u32s() != Ok([VERSION]) {
            return Err(Error::edit("these bytes are not a whole rebake from this release"));
        }
        let (settings, before) = (TileSettings::read(&mut input)?, input.u64()?);
        let removed = input.list(4, Reader::text)?;
        let added = input.list(20, |input| Ok((input.text()?, Piece::read(input)?.into())))?;
        let tiles = Tile::read_list(&mut input, &settings)?.into_iter().map(Arc::new).collect();
        input.finish()?;
        Ok(Self { settings, before, removed, added, tiles })
    }

    /// The pieces that it leaves, if it starts from those of `tiling`.
    pub(crate) fn pieces_after(&self, tiling: &Tiling) -> Result<Pieces, Error> {
        if (self.before, self.settings) != (tiling.pieces.hash(), tiling.settings) {
            return Err(Error::edit(
                "this rebake is for other pieces or settings than the world has; apply rebakes in \
                 the order in which they were made",
            ));
        }
        let mut pieces = tiling.pieces.clone();
        self.removed.iter().try_for_each(|id| pieces.remove(id))?;
        self.added.iter().try_for_each(|(id, piece)| pieces.put(id, Arc::clone(piece)))?;
        Ok(pieces)
    }
}
