//! Making a [`PortTable`] in stages, which searches share.
//!
//! Nearly all the work is in looking round from each port. An edit leaves most where they were, and
//! those are taken over from the study before.

use std::sync::atomic::{
    AtomicUsize,
    Ordering::{AcqRel, Acquire},
};
use std::sync::{Arc, OnceLock};

use super::Labels;
use super::guide::Scratch;
use super::ports::{Port, PortTable};
use crate::base::serial::Serial;
use crate::base::sort::Sort;
use crate::contract::{DOCKING, Ports};
use crate::geometry::Spot;
use crate::navmesh::MeshView;

/// So many take a few tenths of a millisecond.
const PORTS_A_STAGE: usize = 16;

/// `None` inside if it is not on the navmesh.
type Surveyed = OnceLock<Option<Arc<Port>>>;

pub(in crate::navmesh) struct Study {
    /// Of its ports, and of its index.
    serials: [Serial; 2],
    ports: Vec<(Spot, Surveyed)>,
    slacks: Vec<f32>,
    /// The ports before this have been surveyed.
    next: AtomicUsize,
    table: OnceLock<Option<PortTable>>,
}

impl Study {
    /// The one that `ports` keep, which is first begun if it is for other ports or another index.
    pub(in crate::navmesh) fn of(ports: &Ports, labels: &Labels) -> Arc<Self> {
        let (serials, mut notes) = ([ports.serial, labels.serial], ports.notes());
        let last = notes.clone().and_then(|it| it.downcast::<Self>().ok());
        let last = match last.filter(|it| it.serials[1] == labels.serial) {
            Some(last) if last.serials == serials => return last,
            last => last,
        };
        let key = |spot: &Spot| [spot.plan.x, spot.plan.y, spot.height].map(f64::to_bits);
        let mut known = Vec::from_iter(last.iter().flat_map(|it| &it.ports));
        known.arrange_by_key(|it| key(&it.0));
        let take_over = |spot: &Spot| {
            let at = known.partition_point(|it| key(&it.0) < key(spot));
            let same = known.get(at).filter(|it| key(&it.0) == key(spot));
            (*spot, same.map(|it| it.1.clone()).unwrap_or_default())
        };
        let (slacks, (next, table)) = (ports.slacks.clone(), Default::default());
        let ports = ports.spots.iter().map(take_over).collect();
        let study = Arc::new(Self { serials, ports, slacks, next, table });
        *notes = Some(Arc::clone(&study) as _);
        study
    }

    /// Does one stage, and says whether any are left.
    pub(in crate::navmesh) fn advance(
        &self,
        labels: &Labels,
        bare: MeshView,
        scratch: &mut Scratch,
    ) -> bool {
        if self.table.get().is_some() {
            return false;
        }
        let waiting = self.ports.iter().enumerate().skip(self.next.load(Acquire));
        for (count, (at, (spot, port))) in waiting.filter(|it| it.1.1.get().is_none()).enumerate() {
            if count == PORTS_A_STAGE {
                self.next.fetch_max(at, AcqRel);
                return true;
            }
            let survey = |place| Arc::new(Port::new(labels, bare.mesh, place, scratch));
            port.get_or_init(|| bare.snap(*spot, &DOCKING).map(survey));
        }
        self.table.get_or_init(|| {
            let ports = self.ports.iter().map(|it| it.1.get()?.clone()).collect::<Option<_>>()?;
            Some(PortTable::new(labels, bare.mesh, ports, &self.slacks))
        });
        false
    }

    /// That of a finished study, unless a port is not on the navmesh.
    pub(in crate::navmesh) fn table(study: &Option<Arc<Self>>) -> Option<&PortTable> {
        study.as_ref()?.table.get()?.as_ref()
    }
}
