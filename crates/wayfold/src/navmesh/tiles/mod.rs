//! A navmesh of square tiles, any of which can be replaced.
//!
//! Each [`Tile`] is a small navmesh that knows nothing of its neighbours. They are joined by splitting
//! the edges along their borders, so no vertex moves (`borders.rs`). A *whole* mesh has them all in flat
//! lists, as any other navmesh does (`whole.rs`). An *edited* one shares those lists, and has the tiles
//! that differ in its overlay (`retile.rs`). Both find polygons and islands through a [`Directory`].
//!
//! Invariant: all that a caller can see depends on the set of tiles alone. Polygon ids do not, so an
//! edited mesh gives callers the *numbers* that the whole one would have as ids.

mod borders;
mod directory;
mod homes;
mod islands;
mod rebake;
mod retile;
mod slots;
mod tile;
mod whole;

use std::sync::{Arc, OnceLock};

pub(super) use directory::{Directory, PolygonBoxes};
pub(super) use homes::Homes;
pub use rebake::Rebake;
pub(crate) use retile::Retiled;
pub(super) use slots::{LANE, is_for_tiles};
pub(super) use tile::{Seam, side_along};
pub use tile::{Tile, TileParts, TileSettings};

use super::NavMesh;
use super::mesh::PolygonId;
use crate::Pieces;
use crate::geometry::Box3;

pub(crate) struct Tiling {
    pub(crate) settings: TileSettings,
    pub(crate) pieces: Pieces,
    tiles: Directory,
    /// `None` if the mesh is whole.
    edits: Option<Edits>,
    #[cfg(feature = "any-agent")]
    restrictions: OnceLock<Vec<crate::Restriction>>,
}

struct Edits {
    slots: slots::Slots,
    /// The same tiles, once something has needed all of them.
    whole: OnceLock<Arc<NavMesh>>,
}

impl Tiling {
    fn new(settings: TileSettings, pieces: Pieces, tiles: Directory, edits: Option<Edits>) -> Self {
        Self {
            settings,
            pieces,
            tiles,
            edits,
            #[cfg(feature = "any-agent")]
            restrictions: OnceLock::new(),
        }
    }

    pub(crate) fn tiles(&self) -> Vec<&Arc<Tile>> {
        self.tiles.list().into_iter().map(|placed| &placed.tile).collect()
    }

    /// Of the tiles and the pieces, in constant time.
    pub(crate) fn hashes(&self) -> [u64; 2] {
        [self.tiles.totals().hash, self.pieces.hash()]
    }

    /// A box round each tile that differs in `other`, as it is in either.
    pub(crate) fn differences(&self, other: &Self) -> Vec<Box3> {
        self.tiles.differences(&other.tiles)
    }

    #[cfg(feature = "any-agent")]
    pub(crate) fn restrictions(&self) -> &[crate::Restriction] {
        let all = || self.tiles().into_iter().flat_map(|it| it.restrictions()).cloned().collect();
        self.restrictions.get_or_init(all)
    }
}

impl NavMesh {
    pub(crate) fn tiling(&self) -> Option<&Tiling> {
        self.tiling.get().map(|tiling| &**tiling)
    }

    /// Its tiles, if it lacks the lists that a whole mesh has.
    #[inline]
    pub(super) fn edited_tiles(&self) -> Option<&Directory> {
        self.tiling().filter(|it| it.edits.is_some()).map(|it| &it.tiles)
    }

    /// The same polygons with their numbers as ids, and every list. On an edited mesh the first call
    /// goes through all tiles.
    pub(crate) fn whole(&self) -> &Self {
        self.made_whole().map_or(self, |whole| whole)
    }

    /// As [`whole`](Self::whole), unless that is this mesh.
    pub(super) fn made_whole(&self) -> Option<&Arc<Self>> {
        let tiling = self.tiling()?;
        Some(tiling.edits.as_ref()?.whole.get_or_init(|| {
            let tiles = tiling.tiles().into_iter().cloned().collect();
            let whole = Self::from_tiles(tiles, tiling.pieces.clone(), tiling.settings);
            Arc::new(whole.expect("these tiles have been joined before"))
        }))
    }

    /// What callers know a polygon of the uncut mesh by.
    #[inline]
    pub(super) fn number_of(&self, polygon: PolygonId) -> PolygonId {
        let Some((tiles, homes)) = self.edited_tiles().zip(self.mesh.homes.get()) else {
            return polygon;
        };
        let (tile, own) = homes.of(polygon);
        PolygonId(tiles.polygons_before(tile.code) + own.0)
    }

    /// The polygon with this number.
    pub(super) fn numbered(&self, number: u32) -> PolygonId {
        self.edited_tiles().and_then(|tiles| tiles.polygon(number)).unwrap_or(PolygonId(number))
    }

    /// Every polygon, in the order of their numbers.
    pub(super) fn in_order(&self) -> Vec<PolygonId> {
        match self.edited_tiles() {
            Some(tiles) => tiles.list().into_iter().flat_map(|it| &it.polygons).copied().collect(),
            None => self.mesh.polygon_ids().collect(),
        }
    }

    /// How many polygons it has.
    pub(crate) fn size(&self) -> usize {
        self.edited_tiles().map_or(self.areas.len(), |tiles| tiles.totals().polygons as usize)
    }
}
