//! Joining all tiles into the flat lists of one navmesh, and the bytes of such a mesh.
//!
//! A file holds the tiles and not the lists, so stored indexes rely on the order in which these are made.

use std::sync::{Arc, OnceLock};

use super::borders::Placed;
use super::{Directory, Homes, PolygonBoxes, Tile, TileSettings, Tiling};
use crate::base::codec::{Reader, Writer};
use crate::base::features::ForPieces;
use crate::base::sort::Sort;
use crate::base::sparse::Sparse;
use crate::geometry::Box3;
use crate::navmesh::floor_edges::FloorEdges;
use crate::navmesh::mesh::{Mesh, NONE, Outlines, PolygonId};
use crate::navmesh::surface::Surfaces;
use crate::navmesh::{Leeway, NavMesh};
use crate::{Error, Pieces, Repairs};

impl NavMesh {
    pub(crate) fn from_tiles(
        mut tiles: Vec<Arc<Tile>>,
        pieces: Pieces,
        settings: TileSettings,
    ) -> Result<Self, Error> {
        tiles.retain(|tile| !tile.is_blank());
        tiles.arrange_by_key(|tile| tile.code);
        if tiles.windows(2).any(|pair| pair[0].code == pair[1].code) {
            return Err(Error::map("two tiles are in the same place"));
        }
        let place_of = |code| tiles.binary_search_by_key(&code, |tile| tile.code).ok();
        let (mut outlines, mut homes, mut all) = (Outlines::default(), Vec::new(), Vec::new());
        for tile in &tiles {
            let find = |code| place_of(code).map(|at| &tiles[at]);
            let mut placed = Placed::among(tile, find, settings.seam_height);
            let (own, first) = (placed.split()?, outlines.edges.len() as u32);
            let moved = |(origin, twin)| (origin, if twin == NONE { NONE } else { first + twin });
            outlines.edges.extend(own.edges.into_iter().map(moved));
            outlines.sizes.extend(&own.sizes);
            placed.contacts.iter_mut().flatten().for_each(|contact| contact.id.0 += first);
            placed.polygons = (homes.len() as u32..).take(own.sizes.len()).map(PolygonId).collect();
            homes.extend(tile.navmesh.mesh.polygon_ids().map(|it| (Arc::clone(tile), it)));
            all.push(placed);
        }
        if homes.is_empty() {
            return Err(Error::map("no tile has any polygons"));
        }
        for (placed, side) in all.iter().flat_map(|it| (0..4).map(move |side| (it, side))) {
            let next = Tile::beyond(placed.tile.key, side).and_then(place_of);
            let theirs = next.iter().flat_map(|&at| &all[at].contacts[side ^ 2]);
            for (own, other) in placed.contacts[side].iter().zip(theirs) {
                outlines.edges[own.id.index()].1 = other.id.0;
            }
        }

        let mut mesh = Mesh::without_pockets(outlines)?;
        let areas = homes.iter().map(|(tile, own)| tile.navmesh.area_of(*own)).collect();
        let bounds = |(tile, own): &(Arc<Tile>, _)| tile.navmesh.polygon_box(*own);
        let boxes: Vec<Box3> = homes.iter().map(bounds).collect();
        mesh.homes = ForPieces::new(Homes { listed: homes.into(), laid: Sparse::default() });
        let tiles = all.into_iter().map(|placed| (placed.tile.code, Some(placed))).collect();
        let tiling = Tiling::new(settings, pieces, Directory::default().with(tiles), None);
        let mut navmesh = Self { areas, ..Self::tiled(mesh, tiling) };
        navmesh.label_islands(&boxes);
        Ok(navmesh)
    }

    /// With none of the lists that go by polygon or by island.
    pub(super) fn tiled(mesh: Mesh, tiling: Tiling) -> Self {
        let (TileSettings { up, agent, .. }, tiles) = (tiling.settings, &tiling.tiles);
        Self {
            up,
            agent,
            surfaces: Surfaces::of_tiles(mesh.homes.clone()),
            mesh,
            leeway: Leeway::default(),
            areas: Vec::new(),
            areas_used: tiles.totals().areas_used(),
            floor_edges: FloorEdges::of_tiles(tiles.clone()).into(),
            polygon_boxes: PolygonBoxes::of_tiles(tiles),
            polygon_islands: Vec::new(),
            islands: Vec::new(),
            source_islands: Vec::new(),
            repairs: Repairs::default(),
            running_ground: OnceLock::new(),
            tiling: ForPieces::new(Box::new(tiling)),
            source: None,
            #[cfg(feature = "any-agent")]
            whiskers: OnceLock::new(),
        }
    }

    /// The label that its tiles give to the island of `polygon`, and that island's ground.
    pub(in crate::navmesh) fn island_in_tiles(&self, polygon: PolygonId) -> Option<(u32, f64)> {
        let tiles = &self.tiling()?.tiles;
        let label = tiles.label(self.mesh.homes.get()?.of(polygon));
        Some((label, tiles.island(label).ground))
    }

    pub(in crate::navmesh) fn read_tiles(input: &mut Reader) -> Result<Self, Error> {
        let settings = TileSettings::read(input)?;
        let tiles = Tile::read_list(input, &settings)?.into_iter().map(Arc::new).collect();
        Self::from_tiles(tiles, Pieces::read(input)?, settings).map_err(Error::damaged)
    }
}

impl Tiling {
    pub(in crate::navmesh) fn write(&self, out: &mut Writer) {
        self.settings.write(out);
        out.list(self.tiles(), |out, tile| tile.write(out));
        self.pieces.write(out);
    }
}
