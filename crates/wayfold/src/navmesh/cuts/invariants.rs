//! All that searches rely on in a navmesh that obstacles have cut.

use std::sync::Arc;

use super::{Cuts, Footprint, REACH};
use crate::PolygonId;

impl Cuts {
    /// Panics unless it is sound. `is_present` says whether an obstacle is in the world.
    pub(in crate::navmesh) fn check_invariants(
        &self,
        is_present: impl Fn(&Arc<Footprint>) -> bool,
    ) {
        let (mesh, uncut) = (&self.mesh, &self.navmesh.mesh);
        assert_eq!(mesh.overlay.is_some(), self.patches.values().next().is_some());
        for polygon in uncut.polygon_ids() {
            let occupants = self.occupants.list(polygon.index());
            assert!(
                occupants.iter().all(|it| is_present(&it.footprint)),
                "{polygon:?} keeps an old obstacle"
            );
            assert!(occupants.is_sorted_by(|a, b| a.footprint.id < b.footprint.id));
            let Some(patch) = self.patch(polygon) else {
                assert!(occupants.is_empty(), "{polygon:?} is occupied, and whole");
                self.check_polygon(polygon);
                continue;
            };
            for &piece in &patch.pieces {
                assert_eq!(mesh.uncut(piece), polygon);
                self.check_polygon(piece);
            }
            let ground: f64 = patch.pieces.iter().map(|&piece| mesh.ground(piece)).sum();
            let border: f64 =
                uncut.sides(polygon).map(|(edge, end)| edge.origin.distance(end)).sum();
            assert!(
                ground <= uncut.ground(polygon) + REACH * border,
                "the pieces of {polygon:?} overlap"
            );
        }
    }

    /// It is convex, and each neighbour is in use and has the same edge the other way round.
    fn check_polygon(&self, polygon: PolygonId) {
        let mesh = &self.mesh;
        assert!(mesh.check_convex(polygon).is_ok(), "{polygon:?} is not convex");
        for id in mesh.edge_ids(polygon) {
            let (edge, [from, to]) = (mesh.edge(id), mesh.ends(id));
            assert_eq!(edge.polygon, polygon);
            assert_eq!(edge.neighbour(), edge.twin().map(|twin| mesh.edge(twin).polygon));
            let Some((twin, neighbour)) = edge.twin().zip(edge.neighbour()) else { continue };
            assert_eq!((mesh.edge(twin).twin(), mesh.ends(twin)), (Some(id), [to, from]));
            let is_in_use = match self.patch(mesh.uncut(neighbour)) {
                Some(patch) => patch.pieces.contains(&neighbour),
                None => mesh.uncut(neighbour) == neighbour,
            };
            assert!(is_in_use, "{polygon:?} leads to {neighbour:?}, which has gone");
        }
    }
}
