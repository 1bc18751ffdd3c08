//! The tile that each polygon is from, which keeps its heights and its area.

use std::sync::Arc;

use super::Tile;
use crate::base::sparse::Sparse;
use crate::navmesh::mesh::PolygonId;

/// A tile, and its own id for the polygon.
pub(super) type Home = (Arc<Tile>, PolygonId);

#[derive(Clone)]
pub(in crate::navmesh) struct Homes {
    /// Of the polygons in the mesh's flat lists, even those that have been replaced.
    pub(super) listed: Arc<[Home]>,
    /// Of those in its overlay.
    pub(super) laid: Sparse<Home>,
}

impl Homes {
    /// `polygon` must be of the uncut mesh.
    pub(in crate::navmesh) fn of(&self, polygon: PolygonId) -> (&Tile, PolygonId) {
        let index = polygon.index();
        let (tile, own) = self.laid.get(index).unwrap_or_else(|| &self.listed[index]);
        (tile, *own)
    }
}
