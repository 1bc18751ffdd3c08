//! The vertices that shortest routes bend round, and directions at them.
//!
//! Where floors stack, the polygons round a vertex can span more than a full turn, as round the
//! pole of a spiral stair. So a direction at a corner is an *unrolled* bearing, which keeps growing
//! from one wall to the other: 2 for each half turn.

use std::sync::Arc;

use super::mesh::{CornerId, Edge, EdgeId, Mesh, passes_east};
use crate::geometry::{Vec2, orient};

#[derive(Clone, Copy)]
struct Corner {
    position: Vec2,
    wall: EdgeId,
    last_bearing: f32,
}

/// Corners are numbered in the order of their wall edges. Stored indexes rely on that.
#[derive(Clone, Default)]
pub(super) struct Corners {
    corners: Arc<[Corner]>,
    /// The unrolled bearing of each edge that starts at a corner.
    edge_bearings: Arc<[f32]>,
}

impl Corners {
    pub(super) fn find(mesh: &Mesh) -> Self {
        let edges = mesh.all_edges();
        let (mut corners, mut edge_bearings) = (Vec::new(), vec![0.0; edges.len()]);
        for (edge, wall) in edges.iter().zip((0..).map(EdgeId)) {
            if edge.twin().is_some() || !is_reflex(mesh, wall) {
                continue;
            }
            let mut last_bearing = 0.0;
            for (spoke, [out, back]) in bearings(mesh, wall) {
                (edge_bearings[spoke.index()], last_bearing) = (out, back);
            }
            corners.push(Corner { position: edge.origin, wall, last_bearing });
        }
        Self { corners: corners.into(), edge_bearings: edge_bearings.into() }
    }

    pub(super) fn len(&self) -> usize {
        self.corners.len()
    }

    pub(super) fn ids(&self) -> impl Iterator<Item = CornerId> + use<> {
        (0..self.corners.len() as u32).map(CornerId)
    }

    #[inline(always)]
    pub(super) fn position(&self, corner: CornerId) -> Vec2 {
        self.corners[corner.index()].position
    }

    /// The wall edge that starts at `corner`. Its other edges follow anticlockwise.
    #[inline]
    pub(super) fn wall(&self, corner: CornerId) -> EdgeId {
        self.corners[corner.index()].wall
    }

    /// The unrolled bearings of the corner's two walls.
    pub(super) fn wall_bearings(&self, corner: CornerId) -> [f32; 2] {
        let corner = &self.corners[corner.index()];
        [self.edge_bearings[corner.wall.index()], corner.last_bearing]
    }

    /// The unrolled bearing of `edge`, which starts at a corner.
    #[inline]
    pub(super) fn edge_bearing(&self, edge: EdgeId) -> f32 {
        self.edge_bearings[edge.index()]
    }

    /// The unrolled bearing of `direction`, which leaves the origin of `edge` through its polygon.
    #[inline]
    pub(super) fn bearing(&self, edge: EdgeId, direction: Vec2) -> f32 {
        let bearing = direction.bearing() as f32;
        let turns = (self.edge_bearings[edge.index()] + 3.0 - bearing) / 4.0;
        bearing + 4.0 * ((turns + 1.0) as i32 - 1) as f32
    }
}

/// Each edge from the origin of `wall`, with the unrolled bearings between which its polygon lies.
fn bearings(mesh: &Mesh, wall: EdgeId) -> impl Iterator<Item = (EdgeId, [f32; 2])> {
    let mut unrolled = 0.0;
    mesh.fan(wall).map(move |spoke| (spoke, unroll(mesh.wedge(spoke), &mut unrolled)))
}

/// The bearings of the next wedge round a corner. `unrolled` counts the full turns so far.
pub(super) fn unroll([out, back]: [Vec2; 2], unrolled: &mut f64) -> [f32; 2] {
    let first = *unrolled + out.bearing();
    *unrolled += if passes_east(out, back) { 4.0 } else { 0.0 };
    [first as f32, (*unrolled + back.bearing()) as f32]
}

/// Whether the polygons round the origin of `edge` span more than a full turn, so that a route can
/// go round it and still look straight.
pub(super) fn is_pole(mesh: &Mesh, edge: EdgeId) -> bool {
    let span = |[first, _]: [f32; 2], [_, last]: [f32; 2]| [first, last];
    bearings(mesh, edge).map(|it| it.1).reduce(span).is_some_and(|[first, last]| last - first > 4.0)
}

/// Whether the polygons round the origin of `wall` span more than half a turn.
pub(super) fn is_reflex(mesh: &Mesh, wall: EdgeId) -> bool {
    let [vertex, along] = mesh.ends(wall);
    mesh.fan(wall).any(|spoke| is_past_half(vertex, along, mesh.edge(mesh.previous(spoke))))
}

/// Whether there is ground more than half a turn from the wall, by an edge `back` to `vertex`.
pub(super) fn is_past_half(vertex: Vec2, along: Vec2, back: &Edge) -> bool {
    let side = orient(vertex, along, back.origin);
    side < 0.0 || (side == 0.0 && back.twin().is_some())
}
