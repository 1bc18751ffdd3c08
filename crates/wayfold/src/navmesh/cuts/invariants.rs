//! All that searches rely on in a navmesh that obstacles have cut.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::patch::{Address, Patch, ROOT};
use super::{Cuts, Footprint, REACH};
use crate::PolygonId;
use crate::navmesh::corners;

impl Cuts {
    /// Panics unless it is sound. `is_present` says whether an obstacle is in the world.
    pub(in crate::navmesh) fn check_invariants(
        &self,
        is_present: impl Fn(&Arc<Footprint>) -> bool,
    ) {
        let (mesh, uncut) = (&self.mesh, &self.navmesh.mesh);
        assert_eq!(self.is_cut, self.patches.values().next().is_some());
        let mut in_use = BTreeSet::new();
        for polygon in self.navmesh.in_order() {
            let Some(patch) = self.patch(polygon) else {
                in_use.insert(polygon);
                continue;
            };
            self.check_patch(patch, ROOT, &is_present);
            let mut ground = 0.0;
            patch.leaves_laid(&mut |laid| {
                for &(piece, _) in &laid.pieces {
                    assert_eq!(mesh.uncut(piece), polygon);
                    assert!(in_use.insert(piece), "two leaves have {piece:?}");
                    ground += mesh.ground(piece);
                }
            });
            let border: f64 =
                uncut.sides(polygon).map(|(edge, end)| edge.origin.distance(end)).sum();
            assert!(
                ground <= uncut.ground(polygon) + REACH * border,
                "the pieces of {polygon:?} overlap"
            );
        }
        let slots =
            (uncut.polygon_ids().len()..mesh.polygon_count()).map(|it| PolygonId(it as u32));
        for slot in slots {
            let is_needed = in_use.contains(&slot) || self.patch(slot).is_some();
            assert_eq!(mesh.outline(slot).is_some(), is_needed, "{slot:?} is lost");
        }
        in_use.iter().for_each(|&polygon| self.check_polygon(polygon, &in_use));
    }

    /// Its occupants are present, and each leaf is cut, at the same points as its neighbours.
    fn check_patch(
        &self,
        patch: &Patch,
        address: Address,
        is_present: &dyn Fn(&Arc<Footprint>) -> bool,
    ) {
        let leaf = (patch.region.polygon, address);
        let mut occupants = patch.occupants.iter().chain(patch.parts().map(|it| &it.occupant));
        assert!(occupants.all(|it| is_present(&it.footprint)), "{leaf:?} keeps an old obstacle");
        assert!(patch.occupants.is_sorted_by(|a, b| a < b));
        assert_ne!(patch.halves.is_some(), patch.laid.is_some(), "{leaf:?} is not cut");
        for (half, address) in patch.halves.iter().flatten().zip(2 * address..) {
            self.check_patch(half, address, is_present);
        }
        if let Some(laid) = &patch.laid {
            let rim = self.rim(leaf);
            assert!(laid.rim.iter().map(|it| &it.0).eq(&rim.points), "{leaf:?} has an old rim");
            assert!(rim.shared.iter().all(|(sides, other)| self.fits(&rim, sides, *other)));
        }
    }

    /// It is convex, its corners are marked, and each neighbour is in use and has the same edge the
    /// other way round.
    fn check_polygon(&self, polygon: PolygonId, in_use: &BTreeSet<PolygonId>) {
        let mesh = &self.mesh;
        assert!(mesh.check_convex(polygon).is_ok(), "{polygon:?} is not convex");
        for id in mesh.edge_ids(polygon) {
            let (edge, [from, to]) = (mesh.edge(id), mesh.ends(id));
            assert_eq!(edge.polygon, polygon);
            let Some((twin, neighbour)) = edge.twin().zip(edge.neighbour()) else {
                assert_eq!(edge.corner().is_some(), corners::is_reflex(mesh, id), "at {from:?}");
                continue;
            };
            assert!(
                in_use.contains(&neighbour),
                "{polygon:?} leads to {neighbour:?}, which has gone"
            );
            assert_eq!(mesh.edge(twin).polygon, neighbour);
            assert_eq!((mesh.edge(twin).twin(), mesh.ends(twin)), (Some(id), [to, from]));
            assert_eq!(edge.corner(), mesh.edge(mesh.next(twin)).corner(), "at {from:?}");
        }
    }
}
