//! Replacing some tiles of a mesh, in a time that does not depend on how many it has.
//!
//! A new tile is *laid* in the overlay, and so is a neighbour whose edges are now split elsewhere. Any
//! other neighbour keeps its ids, and only learns its new twins and corners.

use std::sync::{Arc, OnceLock};

use super::borders::Placed;
use super::slots::Slots;
use super::{Directory, Edits, Homes, Tile, Tiling};
use crate::base::features::ForPieces;
use crate::base::sort::Sort;
use crate::geometry::Box3;
use crate::navmesh::NavMesh;
use crate::navmesh::mesh::{Edge, EdgeId, Mesh, PolygonId};
use crate::{Error, Pieces};

/// What an edit changed.
#[derive(Default)]
pub(crate) struct Retiled {
    /// The old mesh's polygons that have gone. Their ids may be in use again.
    pub(in crate::navmesh) gone: Vec<PolygonId>,
    /// In order: the new mesh's polygons that are new, lie beside a new one, or have other corners.
    pub(in crate::navmesh) touched: Vec<PolygonId>,
    /// Round each tile that differs.
    pub(crate) regions: Vec<Box3>,
    /// The tiles that were taken out, and those that were put in.
    pub(crate) tiles: [Vec<Arc<Tile>>; 2],
}

/// A mesh while its tiles are changed.
struct Site {
    mesh: Mesh,
    homes: Homes,
    slots: Slots,
}

impl NavMesh {
    /// This mesh, whose `tiling` is given, with `tiles` in place of those that have their keys.
    pub(crate) fn retiled(
        &self,
        tiling: &Tiling,
        tiles: &[Arc<Tile>],
        pieces: Pieces,
    ) -> Result<(Self, Retiled), Error> {
        let mut changes = replan(tiling, tiles);
        let homes = self.mesh.homes.get().cloned().expect("a mesh of tiles has their homes");
        let slots = tiling.edits.as_ref().map(|edits| edits.slots.clone()).unwrap_or_default();
        let (mut site, mut retiled) =
            (Site { mesh: self.mesh.clone(), homes, slots }, Retiled::default());
        for (code, new) in &mut changes {
            let Some(old) = tiling.tiles.get(*code) else { continue };
            if let Some(new) = new.as_mut().filter(|new| new.is_split_as(old)) {
                new.polygons.clone_from(&old.polygons);
                let pairs = new.contacts.iter_mut().flatten().zip(old.all_contacts());
                pairs.for_each(|(new, old)| new.id = old.id);
            } else {
                old.polygons.iter().rev().for_each(|&polygon| site.take_up(polygon));
                retiled.gone.extend(&old.polygons);
            }
        }
        let mut laid = Vec::new();
        for (code, new) in &mut changes {
            if let Some(new) = new.as_mut().filter(|new| new.polygons.is_empty()) {
                site.lay(new)?;
                laid.push(*code);
            }
            let pair = [tiling.tiles.get(*code), new.as_ref()].map(|it| it.map(|it| &it.tile));
            if pair[0].map(|tile| tile.hash) != pair[1].map(|tile| tile.hash) {
                retiled.tiles.iter_mut().zip(pair).for_each(|(list, it)| list.extend(it.cloned()));
            }
        }
        let tiles = tiling.tiles.with(changes);
        let nothing = || Error::edit("nothing would be walkable after this edit");
        let first = tiles.polygon(0).ok_or_else(nothing)?;
        let laid = Vec::from_iter(laid.into_iter().filter_map(|code| tiles.get(code)));
        site.join(&laid, &tiles);

        let Site { mut mesh, homes, slots } = site;
        (mesh.anchor, mesh.homes) = (mesh.edges(first)[0].origin, ForPieces::new(homes));
        retiled.touched = touched(&self.mesh, &mesh, &laid, &mut retiled.gone);
        retiled.regions = tiling.tiles.differences(&tiles);
        let edits = Some(Edits { slots, whole: OnceLock::new() });
        Ok((Self::tiled(mesh, Tiling::new(tiling.settings, pieces, tiles, edits)), retiled))
    }
}

/// In order, the tiles that differ and their neighbours, with the contacts that they are to have.
fn replan(tiling: &Tiling, tiles: &[Arc<Tile>]) -> Vec<(u64, Option<Placed>)> {
    let old = |code| tiling.tiles.get(code).map(|placed| &placed.tile);
    let differs =
        |new: &&Arc<Tile>| old(new.code).map_or(!new.is_blank(), |it| it.hash != new.hash);
    let mut tiles = Vec::from_iter(tiles.iter().filter(differs));
    tiles.arrange_by_key(|tile| tile.code);
    let find = |code| match tiles.binary_search_by_key(&code, |tile| tile.code) {
        Ok(at) => Some(tiles[at]).filter(|tile| !tile.is_blank()),
        Err(_) => old(code),
    };
    let mut codes = Vec::from_iter(tiles.iter().map(|tile| tile.code));
    codes.extend(tiles.iter().flat_map(|it| (0..4).filter_map(|side| Tile::beyond(it.key, side))));
    codes.arrange();
    codes.dedup();
    let place = |tile| Placed::among(tile, find, tiling.settings.seam_height);
    codes.into_iter().map(|code| (code, find(code).map(place))).collect()
}

/// As [`Retiled::touched`]. It puts `gone` in order.
fn touched(old: &Mesh, new: &Mesh, laid: &[&Placed], gone: &mut [PolygonId]) -> Vec<PolygonId> {
    gone.arrange();
    let mut touched = old.outlines_changed_in(new);
    touched.retain(|polygon| gone.binary_search(polygon).is_err());
    for placed in laid {
        touched.extend(&placed.polygons);
        touched.extend(placed.all_contacts().filter_map(|it| new.edge(it.id).neighbour()));
    }
    touched.arrange();
    touched.dedup();
    touched
}

impl Site {
    fn take_up(&mut self, polygon: PolygonId) {
        if let Some(slot) = self.mesh.slot_of(polygon) {
            self.slots.give_back(slot, self.mesh.edges(polygon).len());
            self.homes.laid.replace(polygon.index(), None);
        }
        self.mesh.set_outline(polygon, None);
    }

    /// Gives a tile its ids, and puts it in the mesh with walls all round.
    fn lay(&mut self, placed: &mut Placed) -> Result<(), Error> {
        let outlines = placed.split()?;
        let mut ids = Vec::with_capacity(outlines.edges.len());
        for &size in &outlines.sizes {
            let (polygon, first) = self.mesh.claim_slot(self.slots.take(size as usize), size);
            ids.extend((first.0..first.0 + size).map(|edge| (EdgeId(edge), polygon)));
            placed.polygons.push(polygon);
        }
        let mut sides = outlines.edges.iter().zip(&ids).peekable();
        for (&size, own) in outlines.sizes.iter().zip((0..).map(PolygonId)) {
            let Some(&(_, &(first, polygon))) = sides.peek() else { break };
            let edges = sides.by_ref().take(size as usize).map(|(&(origin, twin), _)| {
                let mut edge = Edge::wall(origin, polygon);
                edge.link(ids.get(twin as usize).copied());
                edge
            });
            self.mesh.add_polygon((polygon, first), None, edges.collect());
            self.homes.laid.replace(polygon.index(), Some((Arc::clone(&placed.tile), own)));
        }
        placed.contacts.iter_mut().flatten().for_each(|it| it.id = ids[it.id.index()].0);
        Ok(())
    }

    /// Opens the contacts of the tiles that were `laid`, and finds their corners.
    fn join(&mut self, laid: &[&Placed], tiles: &Directory) {
        let edges = laid.iter().flat_map(|it| &it.polygons).flat_map(|&it| self.mesh.edge_ids(it));
        let rims = Vec::from_iter(edges.filter(|&edge| self.mesh.edge(edge).twin().is_none()));
        for (placed, side) in laid.iter().flat_map(|it| (0..4).map(move |side| (it, side))) {
            let next = Tile::beyond(placed.tile.key, side).and_then(|code| tiles.get(code));
            let theirs = next.iter().flat_map(|next| &next.contacts[side ^ 2]);
            for (own, other) in placed.contacts[side].iter().zip(theirs) {
                self.mesh.lead(own.id, Some(other.id));
                self.mesh.lead(other.id, Some(own.id));
            }
        }
        let mut fan = Vec::new();
        rims.into_iter().for_each(|edge| self.mesh.refresh_vertex(edge, &mut fan));
    }
}
