//! Carrying the cuts over to a navmesh in which some tiles were replaced.
//!
//! The polygons that the edit touched lose their patches, and are cut and joined as if obstacles had just
//! come to them. So an obstacle is cut again only there, however large it is.

use std::sync::Arc;

use super::footprint::Occupant;
use super::patch::{ROOT, Stale};
use super::{Cuts, Footprint, REACH};
use crate::base::sort::Sort;
use crate::geometry::Box3;
use crate::navmesh::{NavMesh, Retiled};

impl Cuts {
    /// `near` gives at least the obstacles that come near a box in plan view, maybe more than once.
    pub(crate) fn retile(
        &mut self,
        navmesh: Arc<NavMesh>,
        Retiled { gone, touched, .. }: &Retiled,
        near: impl Fn(&Box3) -> Vec<Arc<Footprint>>,
    ) {
        for polygon in gone.iter().chain(touched) {
            if let Some(patch) = self.patches.replace(polygon.index(), None) {
                let mesh = &mut self.mesh;
                patch
                    .leaves_laid(&mut |it| it.pieces.iter().for_each(|it| mesh.drop_outline(it.0)));
            }
        }
        self.mesh.rest_on(&navmesh.mesh, gone.iter().chain(touched).copied());
        self.navmesh = Arc::clone(&navmesh);

        let mut stale = Stale::default();
        for &polygon in touched {
            let mut footprints = near(&navmesh.polygon_box(polygon));
            footprints.retain(|footprint| footprint.is_on(polygon, &navmesh, REACH));
            let occupant = |footprint| Arc::new(Occupant::new(footprint, &navmesh, polygon));
            let mut come = Vec::from_iter(footprints.iter().map(occupant));
            come.arrange();
            come.dedup();
            self.change_patch(polygon, |it| it.update(ROOT, [&[], &come], &navmesh, &mut stale));
        }
        self.finish(stale);
    }
}
