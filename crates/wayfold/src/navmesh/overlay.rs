//! Polygons that stand in for a mesh's own, or are added to them, where obstacles have cut it.
//!
//! A *piece* is an added polygon. It has a slot, which gives it a polygon id and a block of edge
//! ids past those of the mesh. A polygon of the mesh that meets pieces keeps its ids, and gets a
//! copy of its edges with new twins and corners. Slots are reused, so ids depend on the order of
//! edits: nothing may be decided by them. [`Mesh::rank`] is the order to use instead.
//!
//! Tiles that replace others are added in the same way. Obstacles then cut a mesh that has an overlay
//! already: they work on a copy of it, and count all that it held as the mesh's *own*.

use std::sync::Arc;

use super::corners;
use super::mesh::{CornerId, Edge, EdgeId, Mesh, PolygonId};
use super::tiles::{LANE, is_for_tiles};
use crate::base::features::{ForPieces, IS_BARE};
use crate::base::sparse::Sparse;
use crate::geometry::Vec2;

/// The most edges that a piece has.
pub(super) const PIECE_EDGES: usize = 16;

#[derive(Clone, Default)]
pub(super) struct Overlay {
    outlines: Sparse<Arc<Outline>>,
    /// The outlines before any obstacle, if the mesh has been given other tiles.
    uncut: ForPieces<Sparse<Arc<Outline>>>,
    /// One more than the highest slot.
    slots: u32,
    /// How many slots pieces have ever had.
    taken: u32,
    free_slots: Vec<u32>,
}

#[derive(Clone)]
pub(super) struct Outline {
    pub(super) first_edge: usize,
    pub(super) edges: Vec<Edge>,
    /// The unrolled bearing of each edge that starts at a corner.
    bearings: Vec<f32>,
    piece: Option<Origin>,
}

/// What a piece was cut from.
#[derive(Clone, Copy)]
pub(super) struct Origin {
    pub(super) polygon: PolygonId,
    /// It orders that polygon's pieces.
    pub(super) rank: u64,
    pub(super) area: u8,
}

/// An edge from a vertex, its end, and the edge of its polygon that comes back to the vertex.
#[derive(Clone, Copy)]
pub(super) struct Spoke {
    id: EdgeId,
    edge: Edge,
    end: Vec2,
    back: Edge,
}

impl Mesh {
    #[inline]
    pub(super) fn outline(&self, polygon: PolygonId) -> Option<&Outline> {
        self.overlay
            .as_ref()
            .filter(|_| !IS_BARE)?
            .outlines
            .get(polygon.index())
            .map(|outline| &**outline)
    }

    #[inline(never)]
    pub(super) fn overlaid_edge(&self, edge: EdgeId) -> &Edge {
        let (first, edges) = self.ring(self.owner(edge));
        &edges[edge.index() - first]
    }

    fn owner(&self, edge: EdgeId) -> PolygonId {
        if let Some(listed) = self.all_edges().get(edge.index()) {
            return listed.polygon;
        }
        let id = |slot: u32| PolygonId(self.polygon_ids().len() as u32 + slot);
        let mut slot = ((edge.index() - self.all_edges().len()) / PIECE_EDGES) as u32;
        // A tile's polygon can run on through several slots.
        if self.homes.get().is_some() && is_for_tiles(slot) {
            while !slot.is_multiple_of(LANE) && self.outline(id(slot)).is_none() {
                slot -= 1;
            }
        }
        id(slot)
    }

    /// `None` if the polygon is in the flat lists.
    pub(super) fn slot_of(&self, polygon: PolygonId) -> Option<u32> {
        polygon.0.checked_sub(self.polygon_ids().len() as u32)
    }

    #[inline]
    fn uncut_outlines(&self) -> Option<&Sparse<Arc<Outline>>> {
        self.overlay.as_ref()?.uncut.get()
    }

    /// How far past the flat lists `edge` is, unless it is the mesh's own.
    #[inline]
    fn added(&self, edge: EdgeId) -> Option<usize> {
        let is_own =
            |at| self.uncut_outlines().is_some() && is_for_tiles((at / PIECE_EDGES) as u32);
        edge.index().checked_sub(self.all_edges().len()).filter(|&at| !is_own(at))
    }

    /// One of the mesh's own edges as it was, and its bearing.
    #[inline]
    fn own(&self, edge: EdgeId) -> Option<(&Edge, f32)> {
        match self.uncut_outlines().and_then(|all| all.get(self.owner(edge).index())) {
            Some(outline) => {
                let at = edge.index() - outline.first_edge;
                Some((&outline.edges[at], outline.bearings[at]))
            }
            None => Some((self.all_edges().get(edge.index())?, self.corners.edge_bearing(edge))),
        }
    }

    /// A clone for obstacles to cut.
    pub(super) fn for_cutting(&self) -> Self {
        let mut mesh = self.clone();
        if let Some(overlay) = &mut mesh.overlay {
            overlay.uncut = ForPieces::new(overlay.outlines.clone());
        }
        mesh
    }

    /// Makes this a cut of `uncut`, which differs from the mesh that was cut in just these polygons.
    pub(super) fn rest_on(&mut self, uncut: &Self, changed: impl Iterator<Item = PolygonId>) {
        let outlines = uncut.overlay.as_ref().map(|it| it.outlines.clone()).unwrap_or_default();
        changed.for_each(|it| self.set_outline(it, outlines.get(it.index()).cloned()));
        let overlay = self.overlay.get_or_insert_default();
        overlay.slots = overlay.slots.max(uncut.slot_count() as u32);
        overlay.uncut = ForPieces::new(outlines);
        (self.homes, self.anchor) = (uncut.homes.clone(), uncut.anchor);
    }

    /// The polygons whose outlines `other` does not share.
    pub(super) fn outlines_changed_in(&self, other: &Self) -> Vec<PolygonId> {
        let (none, mut changed) = (Sparse::default(), Vec::new());
        let [old, new] =
            [self, other].map(|it| it.overlay.as_ref().map_or(&none, |it| &it.outlines));
        old.compare(new, |[old, new]| {
            if old.map(Arc::as_ptr) != new.map(Arc::as_ptr) {
                changed.extend(old.or(new).map(|outline| outline.edges[0].polygon));
            }
        });
        changed
    }

    pub(super) fn slot_count(&self) -> usize {
        self.overlay.as_ref().map_or(0, |overlay| overlay.slots as usize)
    }

    /// One more than the highest [`EdgeId`].
    pub(super) fn edge_count(&self) -> usize {
        self.all_edges().len() + self.slot_count() * PIECE_EDGES
    }

    /// One more than the highest [`CornerId`].
    pub(super) fn corner_count(&self) -> usize {
        self.corners.len() + self.slot_count() * PIECE_EDGES
    }

    #[inline]
    pub(super) fn origin(&self, polygon: PolygonId) -> Option<Origin> {
        if polygon.index() < self.polygon_ids().len() { None } else { self.outline(polygon)?.piece }
    }

    /// The polygon of the uncut mesh that `polygon` is, or is a piece of.
    #[inline]
    pub(super) fn uncut(&self, polygon: PolygonId) -> PolygonId {
        self.origin(polygon).map_or(polygon, |origin| origin.polygon)
    }

    /// Orders polygons the same way after any edits.
    #[inline]
    pub(super) fn rank(&self, polygon: PolygonId) -> (u64, PolygonId, u64) {
        let (polygon, rank) = self.origin(polygon).map_or((polygon, 0), |it| (it.polygon, it.rank));
        let home = self.homes.get().map(|homes| homes.of(polygon));
        home.map_or((0, polygon, rank), |(tile, own)| (tile.code, own, rank))
    }

    /// The unrolled bearing of `edge`, which starts at a corner.
    #[inline]
    pub(super) fn edge_bearing(&self, edge: EdgeId) -> f32 {
        match self.outline(self.owner(edge)) {
            Some(outline) => outline.bearings[edge.index() - outline.first_edge],
            None => self.corners.edge_bearing(edge),
        }
    }

    /// The id and the first edge for a piece that is about to be added.
    pub(super) fn take_slot(&mut self) -> (PolygonId, EdgeId) {
        let (has_lanes, overlay) =
            (self.homes.get().is_some(), self.overlay.get_or_insert_default());
        let slot = overlay.free_slots.pop().unwrap_or_else(|| {
            let count = overlay.taken;
            overlay.taken += 1;
            if has_lanes { count + (count / LANE + 1) * LANE } else { count }
        });
        self.claim_slot(slot, PIECE_EDGES as u32)
    }

    /// The id and the first edge for a polygon of `size` edges, from `slot` on.
    pub(super) fn claim_slot(&mut self, slot: u32, size: u32) -> (PolygonId, EdgeId) {
        let (polygons, edges) = (self.polygon_ids().len() as u32, self.all_edges().len() as u32);
        let overlay = self.overlay.get_or_insert_default();
        overlay.slots = overlay.slots.max(slot + size.div_ceil(PIECE_EDGES as u32));
        (PolygonId(polygons + slot), EdgeId(edges + slot * PIECE_EDGES as u32))
    }

    /// Adds a piece, or else a tile's polygon.
    pub(super) fn add_polygon(
        &mut self,
        slot: (PolygonId, EdgeId),
        piece: Option<Origin>,
        edges: Vec<Edge>,
    ) {
        let (first_edge, bearings) = (slot.1.index(), vec![0.0; edges.len()]);
        self.set_outline(slot.0, Some(Arc::new(Outline { first_edge, edges, bearings, piece })));
    }

    pub(super) fn set_outline(&mut self, polygon: PolygonId, outline: Option<Arc<Outline>>) {
        self.overlay.get_or_insert_default().outlines.replace(polygon.index(), outline);
    }

    /// Removes a piece, or gives a polygon of the mesh its own edges back.
    pub(super) fn drop_outline(&mut self, polygon: PolygonId) {
        let own = self.uncut_outlines().and_then(|all| all.get(polygon.index())).cloned();
        let slot = self.slot_of(polygon).filter(|_| own.is_none());
        if let Some(overlay) = &mut self.overlay
            && (slot.is_some() || overlay.outlines.get(polygon.index()).is_some())
        {
            overlay.outlines.replace(polygon.index(), own);
            overlay.free_slots.extend(slot);
        }
    }

    /// Drops the copy of a polygon's edges if they are its own again.
    fn tidy(&mut self, polygon: PolygonId) {
        let is_restored = |outline: &Outline| {
            let mut edges = outline.edges.iter().zip(&outline.bearings).zip(outline.first_edge..);
            edges.all(|((edge, &bearing), at)| self.own(EdgeId(at as u32)) == Some((edge, bearing)))
        };
        if self.outline(polygon).is_some_and(|it| it.piece.is_none() && is_restored(it)) {
            self.drop_outline(polygon);
        }
    }

    /// Makes `edge` lead to `twin`, or makes it a wall.
    pub(super) fn lead(&mut self, edge: EdgeId, twin: Option<EdgeId>) {
        let across = twin.map(|twin| (twin, self.owner(twin)));
        let Some((own, _)) = self.own(edge) else {
            return self.change(edge, None, |edge, _| edge.link(across));
        };
        let mut changed = *self.edge(edge);
        if own.twin() == twin {
            changed = own.with_corner(changed.corner());
        } else {
            changed.link(across);
        }
        self.rewrite(edge, changed, self.edge_bearing(edge));
    }

    /// Works out afresh whether the origin of `edge` is a corner, and the bearings round it.
    /// `fan` is scratch.
    pub(super) fn refresh_vertex(&mut self, edge: EdgeId, fan: &mut Vec<Spoke>) {
        self.list_fan(edge, fan);
        let Spoke { id: first, edge: wall, end, .. } = fan[0];
        let mut corner = None;
        if wall.twin().is_none()
            && fan.iter().any(|it| corners::is_past_half(wall.origin, end, &it.back))
        {
            // A corner that still starts at its own wall keeps its id, and so its place in an index.
            let kept = self.own(first).and_then(|(own, _)| own.corner());
            let added = fan.iter().find_map(|it| self.added(it.id));
            corner = kept.or(added.map(|at| CornerId((self.corners.len() + at) as u32)));
        }
        let mut unrolled = 0.0;
        for &Spoke { id, edge, end, back } in &*fan {
            let wedge = [end - edge.origin, back.origin - edge.origin];
            let bearing = corner.map(|_| corners::unroll(wedge, &mut unrolled)[0]);
            if corner.or(edge.corner()).is_some() {
                self.rewrite(id, edge.with_corner(corner), bearing.unwrap_or(0.0));
            }
            if self.added(id).is_none() {
                self.tidy(edge.polygon);
            }
        }
    }

    /// As [`fan`](Self::fan), with one look in the overlay for each polygon.
    fn list_fan(&self, edge: EdgeId, fan: &mut Vec<Spoke>) {
        let spoke = |polygon, id: EdgeId, step: usize| {
            let (first, edges) = self.ring(polygon);
            let wrapped = |at: usize| if at < edges.len() { at } else { at - edges.len() };
            let at = wrapped(id.index() - first + step);
            let (end, back) = (edges[wrapped(at + 1)].origin, edges[wrapped(at + edges.len() - 1)]);
            Spoke { id: EdgeId((first + at) as u32), edge: edges[at], end, back }
        };
        let across = |it: &Edge, step| Some(spoke(it.neighbour()?, it.twin()?, step));
        fan.clear();
        fan.push(spoke(self.owner(edge), edge, 0));
        while let Some(before) = across(&fan[fan.len() - 1].edge, 1) {
            if before.id == edge {
                return;
            }
            fan.push(before);
        }
        fan.reverse();
        while let Some(after) = across(&fan[fan.len() - 1].back, 0) {
            fan.push(after);
        }
    }

    fn rewrite(&mut self, id: EdgeId, edge: Edge, bearing: f32) {
        let is_own = self.added(id).is_none();
        if is_own && *self.edge(id) == edge && self.edge_bearing(id) == bearing {
            return;
        }
        let copy = (is_own && self.outline(edge.polygon).is_none()).then(|| {
            let (first_edge, edges) = self.ring(edge.polygon);
            let bearings = self.edge_ids(edge.polygon).map(|id| self.edge_bearing(id)).collect();
            Arc::new(Outline { first_edge, edges: edges.to_vec(), bearings, piece: None })
        });
        self.change(id, copy, |own, own_bearing| (*own, *own_bearing) = (edge, bearing));
    }

    /// Lets `change` alter an edge and its bearing. Its polygon must have an outline, or a `copy`.
    #[inline]
    fn change(
        &mut self,
        id: EdgeId,
        copy: Option<Arc<Outline>>,
        change: impl FnOnce(&mut Edge, &mut f32),
    ) {
        let polygon = self.owner(id);
        self.overlay.get_or_insert_default().outlines.update(polygon.index(), |entry| {
            *entry = entry.take().or(copy);
            if let Some(outline) = entry.as_mut().map(Arc::make_mut) {
                let at = id.index() - outline.first_edge;
                change(&mut outline.edges[at], &mut outline.bearings[at]);
            }
        });
    }
}
