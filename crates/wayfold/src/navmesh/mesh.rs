//! The topology of a navmesh in plan view.
//!
//! Invariants, checked by [`Mesh::new`]: each polygon is convex (collinear corners allowed) and
//! anticlockwise; twin edges have bit-identical ends; the polygons round an inner vertex make one
//! full turn. There are no vertex ids. A vertex is a fan of polygons joined by edges, so polygons
//! that only touch, and floors that are stacked, share nothing.

pub(super) use crate::PolygonId;
use std::ops::Range;
use std::sync::Arc;

use super::corners::Corners;
use super::overlay::Overlay;
use super::pockets::{self, Pocket};
use super::tiles::Homes;
use crate::Error;
use crate::base::features::ForPieces;
use crate::geometry::{Vec2, is_between, orient};

/// No edge, polygon, corner or island.
pub(super) const NONE: u32 = u32::MAX;

/// Set in the neighbour of an edge that is the one way into a [`Pocket`].
const BRIDGE: u32 = 1 << 31;

/// Names one side of an edge, and also the vertex that it starts from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct EdgeId(pub(super) u32);

impl EdgeId {
    pub(super) fn index(self) -> usize {
        self.0 as usize
    }
}

/// Names a vertex where walkable space spans more than half a turn: a place where routes bend.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct CornerId(pub(super) u32);

impl CornerId {
    pub(super) fn index(self) -> usize {
        self.0 as usize
    }
}

/// One polygon's side of an edge. The polygon is on its left.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Edge {
    pub(super) origin: Vec2,
    pub(super) polygon: PolygonId,
    twin: u32,
    neighbour: u32,
    corner: u32,
}

impl Edge {
    pub(super) fn wall(origin: Vec2, polygon: PolygonId) -> Self {
        Self { origin, polygon, twin: NONE, neighbour: NONE, corner: NONE }
    }

    pub(super) fn with_corner(self, corner: Option<CornerId>) -> Self {
        Self { corner: corner.map_or(NONE, |corner| corner.0), ..self }
    }

    pub(super) fn link(&mut self, across: Option<(EdgeId, PolygonId)>) {
        (self.twin, self.neighbour) = across.map_or((NONE, NONE), |(twin, it)| (twin.0, it.0));
    }

    /// Whether it is the one way into a pocket. It must not be a wall.
    #[inline]
    pub(super) fn is_bridge(&self) -> bool {
        self.neighbour & BRIDGE != 0
    }

    #[inline]
    pub(super) fn twin(&self) -> Option<EdgeId> {
        (self.twin != NONE).then_some(EdgeId(self.twin))
    }

    #[inline]
    pub(super) fn neighbour(&self) -> Option<PolygonId> {
        (self.twin != NONE).then_some(PolygonId(self.neighbour & !BRIDGE))
    }

    /// The corner at its origin, if that vertex is one.
    #[inline]
    pub(super) fn corner(&self) -> Option<CornerId> {
        (self.corner != NONE).then_some(CornerId(self.corner))
    }
}

/// Polygons as flat lists, not yet checked.
#[derive(Default)]
pub(super) struct Outlines {
    /// How many edges each polygon has.
    pub(super) sizes: Vec<u32>,
    /// The origin of each edge, and its twin or `NONE`.
    pub(super) edges: Vec<(Vec2, u32)>,
}

#[derive(Clone, Copy)]
struct Face {
    first: u32,
    end: u32,
    pocket: Pocket,
}

/// Clones share all but their overlay. Corners and whole lists leave that out.
#[derive(Clone)]
pub(super) struct Mesh {
    edges: Arc<[Edge]>,
    faces: Arc<[Face]>,
    pub(super) corners: Corners,
    /// A point near it, from which [ties](super::search::ties) are measured.
    pub(super) anchor: Vec2,
    pub(super) overlay: Option<Overlay>,
    /// If it is made of tiles.
    pub(super) homes: ForPieces<Homes>,
}

impl Mesh {
    /// For a mesh that will be edited: one new way can open any pocket.
    pub(super) fn without_pockets(outlines: Outlines) -> Result<Self, Error> {
        let mut mesh = Self::lay_out(outlines)?;
        mesh.polygon_ids().try_for_each(|polygon| mesh.check_convex(polygon))?;
        mesh.link_twins()?;
        mesh.cut_spirals();
        mesh.corners = Corners::find(&mesh);
        for corner in mesh.corners.ids() {
            let mut spoke = Some(mesh.corners.wall(corner));
            while let Some(edge) = spoke {
                mesh.edges_mut()[edge.index()].corner = corner.0;
                spoke = mesh.anticlockwise(edge);
            }
        }
        Ok(mesh)
    }

    pub(super) fn new(outlines: Outlines) -> Result<Self, Error> {
        let mut mesh = Self::without_pockets(outlines)?;
        let pockets = pockets::find(&mesh);
        for edge in mesh.edges_mut() {
            let own = pockets[edge.polygon.index()];
            if edge.neighbour().is_some_and(|other| !pockets[other.index()].holds(own)) {
                edge.neighbour |= BRIDGE;
            }
        }
        Arc::make_mut(&mut mesh.faces)
            .iter_mut()
            .zip(pockets)
            .for_each(|(face, it)| face.pocket = it);
        Ok(mesh)
    }

    fn edges_mut(&mut self) -> &mut [Edge] {
        Arc::make_mut(&mut self.edges)
    }

    fn lay_out(outlines: Outlines) -> Result<Self, Error> {
        let total: u64 = outlines.sizes.iter().map(|&size| u64::from(size)).sum();
        if total != outlines.edges.len() as u64 || total >= u64::from(BRIDGE) {
            return Err(Error::map("its polygons and its edges do not add up"));
        }
        let mut sides = outlines.edges.into_iter();
        let (mut edges, mut faces) = (Vec::with_capacity(sides.len()), Vec::new());
        for (size, polygon) in outlines.sizes.into_iter().zip((0..).map(PolygonId)) {
            let first = edges.len() as u32;
            faces.push(Face { first, end: first + size, pocket: Pocket::ALL });
            let edge =
                |(origin, twin)| Edge { origin, polygon, twin, neighbour: NONE, corner: NONE };
            edges.extend(sides.by_ref().take(size as usize).map(edge));
        }
        Ok(Self {
            anchor: edges.first().map_or(Vec2::default(), |edge| edge.origin),
            homes: ForPieces::default(),
            edges: edges.into(),
            faces: faces.into(),
            corners: Corners::default(),
            overlay: None,
        })
    }

    pub(super) fn check_convex(&self, polygon: PolygonId) -> Result<(), Error> {
        let (mut convex, mut turns) = (true, 0);
        for edge in self.edge_ids(polygon) {
            let [a, b] = self.ends(edge);
            let c = self.ends(self.next(edge))[1];
            let bend = orient(a, b, c);
            convex &= bend > 0.0 || (bend == 0.0 && a != b && b != c && is_between(a, c, b));
            turns += usize::from(passes_east(b - a, c - b));
        }
        if convex && turns == 1 {
            return Ok(());
        }
        Err(Error::map(format!("polygon {} is not convex", polygon.0)))
    }

    fn link_twins(&mut self) -> Result<(), Error> {
        for edge in (0..self.edges.len() as u32).map(EdgeId) {
            let Some(twin) = self.edge(edge).twin() else { continue };
            let [a, b] = self.ends(edge);
            let answers = self.edges.get(twin.index()).is_some_and(|other| other.twin == edge.0);
            if !answers || self.ends(twin) != [b, a] {
                let polygon = self.edge(edge).polygon.0;
                return Err(Error::map(format!("polygon {polygon} does not meet its neighbour")));
            }
            self.edges_mut()[edge.index()].neighbour = self.edge(twin).polygon.0;
        }
        Ok(())
    }

    /// Where polygons wind twice round a vertex and close up, there is no straight line across it
    /// and no wall to make it a corner. Opening one edge makes it one.
    fn cut_spirals(&mut self) {
        let mut seen = vec![false; self.edges.len()];
        for first in (0..self.edges.len() as u32).map(EdgeId) {
            let (mut spoke, mut turns) = (Some(first), 0);
            while let Some(edge) = spoke.filter(|edge| !seen[edge.index()]) {
                seen[edge.index()] = true;
                let [out, back] = self.wedge(edge);
                turns += usize::from(passes_east(out, back));
                spoke = self.anticlockwise(edge);
            }
            if let Some(twin) =
                self.edge(first).twin().filter(|_| spoke == Some(first) && turns > 1)
            {
                self.edges_mut()[first.index()].link(None);
                self.edges_mut()[twin.index()].link(None);
            }
        }
    }

    pub(super) fn polygon_ids(&self) -> impl ExactSizeIterator<Item = PolygonId> + use<> {
        (0..self.faces.len() as u32).map(PolygonId)
    }

    /// One more than the highest [`PolygonId`].
    pub(super) fn polygon_count(&self) -> usize {
        self.faces.len() + self.slot_count()
    }

    pub(super) fn all_edges(&self) -> &[Edge] {
        &self.edges
    }

    #[inline]
    pub(super) fn span(&self, polygon: PolygonId) -> Range<usize> {
        if let Some(face) = self.faces.get(polygon.index()) {
            return face.first as usize..face.end as usize;
        }
        let (first, edges) = self.ring(polygon);
        first..first + edges.len()
    }

    /// Starts fetching a polygon and its edges from memory, both at once and ahead of their use.
    #[inline(always)]
    pub(super) fn touch(&self, edge: EdgeId, polygon: PolygonId) {
        let (edge, face) = (self.edges.get(edge.index()), self.faces.get(polygon.index()));
        std::hint::black_box(edge.map_or(0, |it| it.twin) ^ face.map_or(0, |it| it.first));
    }

    /// The index of the polygon's first edge, and its edges.
    #[inline(always)]
    pub(super) fn ring(&self, polygon: PolygonId) -> (usize, &[Edge]) {
        if let Some(outline) = self.outline(polygon) {
            return (outline.first_edge, &outline.edges);
        }
        let face = &self.faces[polygon.index()];
        (face.first as usize, &self.edges[face.first as usize..face.end as usize])
    }

    #[inline]
    pub(super) fn edges(&self, polygon: PolygonId) -> &[Edge] {
        self.ring(polygon).1
    }

    #[inline]
    pub(super) fn edge_ids(&self, polygon: PolygonId) -> impl Iterator<Item = EdgeId> + use<> {
        self.span(polygon).map(|index| EdgeId(index as u32))
    }

    /// Each edge of `polygon`, with its end point. The last edge comes first.
    #[inline]
    pub(super) fn sides(&self, polygon: PolygonId) -> impl Iterator<Item = (&Edge, Vec2)> {
        let edges = self.edges(polygon);
        let mut previous = &edges[edges.len() - 1];
        edges.iter().map(move |edge| (std::mem::replace(&mut previous, edge), edge.origin))
    }

    #[inline]
    pub(super) fn edge(&self, edge: EdgeId) -> &Edge {
        let own = self.edges.get(edge.index()).filter(|own| self.outline(own.polygon).is_none());
        own.unwrap_or_else(|| self.overlaid_edge(edge))
    }

    /// The origin and the polygon of `edge`. An overlay changes neither, so only a piece's edge
    /// needs a look in it.
    #[inline(always)]
    pub(super) fn seat(&self, edge: EdgeId) -> (Vec2, PolygonId) {
        let is_own = edge.index() < self.edges.len();
        let edge = if is_own { &self.edges[edge.index()] } else { self.overlaid_edge(edge) };
        (edge.origin, edge.polygon)
    }

    #[inline(always)]
    pub(super) fn pocket(&self, polygon: PolygonId) -> Pocket {
        match self.faces.get(polygon.index()) {
            Some(face) => face.pocket,
            None => self.faces.get(self.uncut(polygon).index()).map_or(Pocket::ALL, |it| it.pocket),
        }
    }

    #[inline]
    pub(super) fn next(&self, edge: EdgeId) -> EdgeId {
        let span = self.span(self.seat(edge).1);
        EdgeId(if edge.index() + 1 == span.end { span.start as u32 } else { edge.0 + 1 })
    }

    #[inline]
    pub(super) fn previous(&self, edge: EdgeId) -> EdgeId {
        let span = self.span(self.seat(edge).1);
        EdgeId(if edge.index() == span.start { span.end as u32 - 1 } else { edge.0 - 1 })
    }

    #[inline]
    pub(super) fn ends(&self, edge: EdgeId) -> [Vec2; 2] {
        [self.seat(edge).0, self.seat(self.next(edge)).0]
    }

    /// The directions between which `edge`'s polygon lies at its origin, going anticlockwise.
    pub(super) fn wedge(&self, edge: EdgeId) -> [Vec2; 2] {
        let [origin, end] = self.ends(edge);
        [end - origin, self.seat(self.previous(edge)).0 - origin]
    }

    /// The edge from the same vertex in the next polygon anticlockwise, unless a wall is first.
    #[inline]
    pub(super) fn anticlockwise(&self, edge: EdgeId) -> Option<EdgeId> {
        self.edge(self.previous(edge)).twin()
    }

    /// The edge from the same vertex in the next polygon clockwise, unless a wall is first.
    #[inline]
    pub(super) fn clockwise(&self, edge: EdgeId) -> Option<EdgeId> {
        self.edge(edge).twin().map(|twin| self.next(twin))
    }

    /// Every edge from the origin of `edge`, anticlockwise, starting at the wall if there is one.
    pub(super) fn fan(&self, edge: EdgeId) -> impl Iterator<Item = EdgeId> {
        let mut first = edge;
        while let Some(before) = self.clockwise(first).filter(|&before| before != edge) {
            first = before;
        }
        std::iter::successors(Some(first), move |&spoke| {
            self.anticlockwise(spoke).filter(|&after| after != first)
        })
    }

    /// Whether `point` is inside `polygon` or on its border.
    #[inline]
    pub(super) fn contains(&self, polygon: PolygonId, point: Vec2) -> bool {
        self.sides(polygon).all(|(edge, end)| orient(edge.origin, end, point) >= 0.0)
    }

    pub(super) fn ground(&self, polygon: PolygonId) -> f64 {
        let first = self.edges(polygon)[0].origin;
        self.sides(polygon).map(|(edge, end)| orient(first, edge.origin, end)).sum::<f64>() / 2.0
    }

    /// The mean of the polygon's corners.
    pub(super) fn middle(&self, polygon: PolygonId) -> Vec2 {
        let edges = self.edges(polygon);
        let first = edges[0].origin;
        let sum = edges.iter().fold(Vec2::default(), |sum, edge| sum + (edge.origin - first));
        first + sum * (1.0 / edges.len() as f64)
    }
}

/// Whether turning anticlockwise from `from` to `to`, by half a turn at most, reaches or passes +x.
pub(super) fn passes_east(from: Vec2, to: Vec2) -> bool {
    let is_north = |direction: Vec2| direction.y > 0.0 || (direction.y == 0.0 && direction.x > 0.0);
    !is_north(from) && is_north(to)
}
