//! A navmesh with obstacles cut out of it.
//!
//! Each polygon that an obstacle touches is replaced by a [`Patch`], which divides it into *leaves*
//! where it is crowded. Each leaf is cut into convex pieces, from its own outline and the obstacles
//! that show in it. So an edit costs what it touches, and nothing depends on what was there before.

mod arrangement;
mod exposure;
mod footprint;
#[cfg(feature = "check-invariants")]
mod invariants;
mod laying;
mod nesting;
mod patch;
mod pieces;
mod rect;
mod region;
mod retile;
mod rim;
mod triangulation;

use std::sync::Arc;

use super::mesh::{Mesh, PolygonId};
use super::{MeshView, NavMesh};
use crate::base::sort::Sort;
use crate::base::sparse::Sparse;
use crate::geometry::tolerance::FLUSH;
use crate::model::areas::{AreaCosts, Marks};
pub(crate) use footprint::Footprint;
use footprint::Occupant;
use patch::{Patch, ROOT, Stale};

/// An obstacle this near a polygon or an edge counts as touching it. It is more than any point is
/// moved while cutting.
const REACH: f64 = 64.0 * FLUSH;

#[derive(Clone)]
pub(crate) struct Cuts {
    navmesh: Arc<NavMesh>,
    mesh: Mesh,
    /// By polygon.
    patches: Sparse<Arc<Patch>>,
    /// Whether there are any.
    is_cut: bool,
    pub(super) marks: Marks,
}

impl Cuts {
    pub(crate) fn new(navmesh: Arc<NavMesh>) -> Self {
        let (patches, marks) = Default::default();
        Self { mesh: navmesh.mesh.for_cutting(), navmesh, patches, is_cut: false, marks }
    }

    pub(crate) fn view<'a>(&'a self, area_costs: &'a AreaCosts) -> MeshView<'a> {
        let cuts = self.is_cut.then_some(self);
        MeshView { mesh: &self.mesh, cuts, area_costs, ..self.navmesh.view() }
    }

    #[inline]
    pub(super) fn patch(&self, polygon: PolygonId) -> Option<&Patch> {
        self.patches.get(polygon.index()).map(|patch| &**patch)
    }

    pub(crate) fn update(&mut self, removed: &[Arc<Footprint>], added: &[Arc<Footprint>]) {
        removed.iter().for_each(|footprint| self.marks.remove(footprint.area));
        added.iter().for_each(|footprint| self.marks.add(footprint.area));
        let navmesh = Arc::clone(&self.navmesh);
        let mut changes = Vec::new();
        for (comes, footprints) in [(false, removed), (true, added)] {
            for footprint in footprints {
                let occupant = |it| (it, comes, Arc::new(Occupant::new(footprint, &navmesh, it)));
                changes.extend(footprint.polygons(&navmesh, REACH).into_iter().map(occupant));
            }
        }
        changes.arrange();
        let mut stale = Stale::default();
        for changes in changes.chunk_by(|a, b| a.0 == b.0) {
            let occupants = Vec::from_iter(changes.iter().map(|it| Arc::clone(&it.2)));
            let (gone, come) = occupants.split_at(changes.partition_point(|it| !it.1));
            self.change_patch(changes[0].0, |it| {
                it.update(ROOT, [gone, come], &navmesh, &mut stale)
            });
        }
        self.finish(stale);
    }

    fn finish(&mut self, stale: Stale) {
        self.lay_stale(stale);
        self.is_cut = self.patches.values().next().is_some();
        if !self.is_cut {
            self.mesh = self.navmesh.mesh.for_cutting();
        }
    }
}
