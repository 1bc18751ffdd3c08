//! Where two tiles meet, and a tile's outlines once they are split at those places.
//!
//! A border is along an axis, so a point put into an edge there is exactly in line with its ends. The
//! polygon stays convex, and keeps its heights.

use std::sync::Arc;

use super::slots::MAX_EDGES;
use super::tile::{Tile, rises_along};
use crate::Error;
use crate::base::sort::Sort;
use crate::geometry::{Vec2, tolerance};
use crate::limits;
use crate::navmesh::mesh::{EdgeId, NONE, Outlines, PolygonId};

/// A tile as part of one mesh.
#[derive(Clone)]
pub(super) struct Placed {
    pub(super) tile: Arc<Tile>,
    /// The mesh's id for each of its polygons.
    pub(super) polygons: Vec<PolygonId>,
    /// By side. The tile beyond lists the same contacts in the same order.
    pub(super) contacts: [Vec<Contact>; 4],
}

/// A stretch of border that a polygon shares with one in the next tile.
#[derive(Clone, Copy)]
pub(super) struct Contact {
    /// The tile's own edge that it is part of.
    edge: EdgeId,
    span: [f64; 2],
    /// The islands that it joins, as this tile and the next number their own.
    pub(super) islands: [u32; 2],
    /// The edge that it is, in the split outlines and then in the mesh.
    pub(super) id: EdgeId,
}

impl Placed {
    /// With its contacts, but no ids yet. `find` gives the tile that has a code.
    pub(super) fn among<'a>(
        tile: &Arc<Tile>,
        find: impl Fn(u64) -> Option<&'a Arc<Tile>>,
        seam_height: f64,
    ) -> Self {
        let contacts = [0, 1, 2, 3].map(|side| {
            let next = Tile::beyond(tile.key, side).and_then(&find);
            next.map_or(Vec::new(), |next| contacts([tile, next], side, seam_height))
        });
        Self { tile: Arc::clone(tile), polygons: Vec::new(), contacts }
    }

    /// Whether `other` has the same outlines.
    pub(super) fn is_split_as(&self, other: &Self) -> bool {
        let places = |placed| Self::all_contacts(placed).map(|it| (it.edge, it.span));
        self.tile.hash == other.tile.hash && places(self).eq(places(other))
    }

    pub(super) fn all_contacts(&self) -> impl Iterator<Item = &Contact> {
        self.contacts.iter().flatten()
    }

    /// Its outlines with an edge for each contact, which is a wall so far. The contacts get those ids.
    pub(super) fn split(&mut self) -> Result<Outlines, Error> {
        let mut splits = Vec::new();
        for (side, contacts) in self.contacts.iter_mut().enumerate() {
            splits.extend(contacts.iter_mut().map(|contact| {
                let [from, to] = contact.span;
                (side, if rises_along(side) { [from, to] } else { [to, from] }, contact)
            }));
        }
        let place = |side: usize, at: f64| if rises_along(side) { at } else { -at };
        splits.arrange_by(|a, b| {
            a.2.edge.cmp(&b.2.edge).then(place(a.0, a.1[0]).total_cmp(&place(b.0, b.1[0])))
        });

        let (mesh, mut splits) = (&self.tile.navmesh.mesh, splits.into_iter().peekable());
        let (mut outlines, mut new_ids) = (Outlines::default(), Vec::new());
        for polygon in mesh.polygon_ids() {
            let (edges, first) = (&mut outlines.edges, new_ids.len());
            for id in mesh.edge_ids(polygon) {
                let [origin, end] = mesh.ends(id);
                new_ids.push(edges.len() as u32);
                edges.push((origin, mesh.edge(id).twin().map_or(NONE, |twin| twin.0)));
                while let Some((side, ends, contact)) = splits.next_if(|it| it.2.edge == id) {
                    let [from, to] = ends.map(|at| on_border(origin.along(side % 2), side, at));
                    edges.extend((from != edges[edges.len() - 1].0).then_some((from, NONE)));
                    contact.id = EdgeId(edges.len() as u32 - 1);
                    edges.extend((to != end).then_some((to, NONE)));
                }
            }
            let size = edges.len() as u32 - new_ids[first];
            limits::check_count("corners of a tile's polygon", size as usize, MAX_EDGES)?;
            outlines.sizes.push(size);
        }
        for (_, twin) in &mut outlines.edges {
            *twin = new_ids.get(*twin as usize).copied().unwrap_or(NONE);
        }
        Ok(outlines)
    }
}

fn on_border(line: f64, side: usize, along: f64) -> Vec2 {
    if side.is_multiple_of(2) { Vec2::new(line, along) } else { Vec2::new(along, line) }
}

/// Those of the first tile with the second, which is beyond `side`. Where several floors are within
/// `seam_height`, the nearest in height are joined.
fn contacts(tiles: [&Tile; 2], side: usize, seam_height: f64) -> Vec<Contact> {
    // Both tiles must come to the same list, so it is made from the one with the lower key.
    let (axis, own) = (side % 2, usize::from(side >= 2));
    let tiles @ [low, high] = [tiles[own], tiles[1 - own]];
    let line = low.square[1][axis];
    let polygon = |at: usize, edge: EdgeId| tiles[at].navmesh.mesh.seat(edge).1;
    let mut offers = Vec::new();
    for one in low.seams[axis].iter().filter(|_| line == high.square[0][axis]) {
        for other in &high.seams[axis + 2] {
            let span = [one.span[0].max(other.span[0]), one.span[1].min(other.span[1])];
            if span[0] < span[1] {
                let (edges, middle) = ([one.edge, other.edge], span[0].midpoint(span[1]));
                let [a, b] = [0, 1].map(|at| {
                    tiles[at].navmesh.spot(polygon(at, edges[at]), on_border(line, side, middle))
                });
                offers.push(((a.height - b.height).abs(), edges, span));
            }
        }
    }
    offers.retain(|offer| offer.0 <= seam_height + tolerance::LEVEL);
    offers.arrange_by(|a, b| a.0.total_cmp(&b.0));
    let mut taken: Vec<([EdgeId; 2], [f64; 2])> = Vec::new();
    for (_, edges, [from, to]) in offers {
        let clashes = |(others, span): &([EdgeId; 2], [f64; 2])| {
            (others[0] == edges[0] || others[1] == edges[1]) && span[0] < to && from < span[1]
        };
        if !taken.iter().any(clashes) {
            taken.push((edges, [from, to]));
        }
    }
    taken.arrange_by(|a, b| a.1[0].total_cmp(&b.1[0]).then(a.0.cmp(&b.0)));
    let contact = |(edges, span): ([EdgeId; 2], [f64; 2])| {
        let islands = [own, 1 - own].map(|at| tiles[at].navmesh.island_of(polygon(at, edges[at])));
        Contact { edge: edges[own], span, islands, id: EdgeId(NONE) }
    };
    taken.into_iter().map(contact).collect()
}
