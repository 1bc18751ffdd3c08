//! Polygons that stand in for a mesh's own, or are added to them, where obstacles have cut it.
//!
//! A *piece* is an added polygon. It has a slot, which gives it a polygon id and a block of edge
//! ids past those of the mesh. A polygon of the mesh that meets pieces keeps its ids, and gets a
//! copy of its edges with new twins and corners. Slots are reused, so ids depend on the order of
//! edits: nothing may be decided by them. [`Mesh::rank`] is the order to use instead.

use std::sync::Arc;

use super::corners;
use super::mesh::{CornerId, Edge, EdgeId, Mesh, PolygonId};
use crate::base::sparse::Sparse;
use crate::geometry::Vec2;

/// The most edges that a piece has.
pub(super) const PIECE_EDGES: usize = 16;

#[derive(Clone, Default)]
pub(super) struct Overlay {
    outlines: Sparse<Arc<Outline>>,
    slots: u32,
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
    /// Its place among that polygon's pieces.
    pub(super) rank: u32,
    pub(super) area: u8,
}

impl Mesh {
    #[inline]
    pub(super) fn outline(&self, polygon: PolygonId) -> Option<&Outline> {
        self.overlay.as_ref()?.outlines.get(polygon.index()).map(|outline| &**outline)
    }

    #[inline(never)]
    pub(super) fn overlaid_edge(&self, edge: EdgeId) -> &Edge {
        let (first, edges) = self.ring(self.owner(edge));
        &edges[edge.index() - first]
    }

    fn owner(&self, edge: EdgeId) -> PolygonId {
        let slot = || (edge.index() - self.all_edges().len()) / PIECE_EDGES;
        let own = self.all_edges().get(edge.index()).map(|edge| edge.polygon);
        own.unwrap_or_else(|| PolygonId((self.polygon_ids().len() + slot()) as u32))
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
    pub(super) fn rank(&self, polygon: PolygonId) -> (PolygonId, u32) {
        self.origin(polygon).map_or((polygon, 0), |origin| (origin.polygon, origin.rank))
    }

    /// The unrolled bearing of `edge`, which starts at a corner.
    #[inline]
    pub(super) fn edge_bearing(&self, edge: EdgeId) -> f32 {
        match self.outline(self.owner(edge)) {
            Some(outline) => outline.bearings[edge.index() - outline.first_edge],
            None => self.corners.edge_bearing(edge),
        }
    }

    /// Adds a piece with walls all round.
    pub(super) fn add_piece(
        &mut self,
        origin: Origin,
        corners: impl Iterator<Item = Vec2>,
    ) -> PolygonId {
        let (polygons, edge_count) = (self.polygon_ids().len() as u32, self.all_edges().len());
        let overlay = self.overlay.get_or_insert_default();
        let slot = overlay.free_slots.pop().unwrap_or(overlay.slots);
        overlay.slots = overlay.slots.max(slot + 1);
        let polygon = PolygonId(polygons + slot);
        let edges: Vec<Edge> = corners.map(|corner| Edge::wall(corner, polygon)).collect();
        let (first_edge, bearings) =
            (edge_count + slot as usize * PIECE_EDGES, vec![0.0; edges.len()]);
        let outline = Outline { first_edge, edges, bearings, piece: Some(origin) };
        overlay.outlines.replace(polygon.index(), Some(Arc::new(outline)));
        polygon
    }

    /// Removes a piece, or gives a polygon of the mesh its own edges back.
    pub(super) fn drop_outline(&mut self, polygon: PolygonId) {
        let slot = polygon.0.checked_sub(self.polygon_ids().len() as u32);
        if let Some(overlay) = &mut self.overlay {
            overlay.outlines.replace(polygon.index(), None);
            overlay.free_slots.extend(slot);
        }
    }

    /// Drops the copy of a polygon's edges if they are its own again.
    pub(super) fn tidy(&mut self, polygon: PolygonId) {
        let is_restored = |outline: &Outline| {
            let mut edges = outline.edges.iter().zip(&outline.bearings).zip(outline.first_edge..);
            edges.all(|((edge, &bearing), at)| {
                *edge == self.all_edges()[at]
                    && bearing == self.corners.edge_bearing(EdgeId(at as u32))
            })
        };
        if self.outline(polygon).is_some_and(|it| it.piece.is_none() && is_restored(it)) {
            self.drop_outline(polygon);
        }
    }

    /// Makes `edge` lead to `twin`, or makes it a wall.
    pub(super) fn lead(&mut self, edge: EdgeId, twin: Option<EdgeId>) {
        let own = self.all_edges().get(edge.index()).filter(|own| own.twin() == twin);
        let mut changed = *self.edge(edge);
        match own {
            Some(own) => changed = own.with_corner(changed.corner()),
            None => changed.link(twin.map(|twin| (twin, self.owner(twin)))),
        }
        self.rewrite(edge, changed, self.edge_bearing(edge));
    }

    /// Works out afresh whether the origin of `edge` is a corner, and the bearings round it.
    pub(super) fn refresh_vertex(&mut self, edge: EdgeId) {
        let fan: Vec<EdgeId> = self.fan(edge).collect();
        let is_corner = self.edge(fan[0]).twin().is_none() && corners::is_reflex(self, fan[0]);
        // A corner that still starts at its own wall keeps its id, and so its place in an index.
        let kept = self.all_edges().get(fan[0].index()).and_then(Edge::corner);
        let added = fan.iter().find_map(|spoke| spoke.index().checked_sub(self.all_edges().len()));
        let corner = kept.or(added.map(|at| CornerId((self.corners.len() + at) as u32)));
        let corner = corner.filter(|_| is_corner);
        let bearings: Vec<f32> = corners::bearings(self, fan[0]).map(|(_, [out, _])| out).collect();
        for (spoke, bearing) in fan.into_iter().zip(bearings) {
            let changed = self.edge(spoke).with_corner(corner);
            self.rewrite(spoke, changed, corner.map_or(0.0, |_| bearing));
        }
    }

    fn rewrite(&mut self, id: EdgeId, edge: Edge, bearing: f32) {
        if *self.edge(id) == edge && self.edge_bearing(id) == bearing {
            return;
        }
        let copy = self.outline(edge.polygon).is_none().then(|| {
            let (first_edge, edges) = self.ring(edge.polygon);
            let bearings = self.edge_ids(edge.polygon).map(|id| self.edge_bearing(id)).collect();
            Arc::new(Outline { first_edge, edges: edges.to_vec(), bearings, piece: None })
        });
        self.overlay.get_or_insert_default().outlines.update(edge.polygon.index(), |entry| {
            *entry = entry.take().or(copy);
            if let Some(outline) = entry.as_mut().map(Arc::make_mut) {
                let at = id.index() - outline.first_edge;
                (outline.edges[at], outline.bearings[at]) = (edge, bearing);
            }
        });
    }
}
