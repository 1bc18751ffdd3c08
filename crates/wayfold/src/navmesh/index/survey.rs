//! What searches cost on a navmesh, from a few trials, so that no time goes on an index that cannot pay.
//!
//! Steps are counted, and never timed, so the choice is the same on every machine.

use super::NavIndex;
use super::order::scramble;
use crate::Query;
use crate::base::sort::Sort;
use crate::base::work::{self, Work};
use crate::contract::LegSearch;
use crate::model::query::Role;
use crate::navmesh::locate::Location;
use crate::navmesh::mesh::PolygonId;
use crate::navmesh::search::{Sight, Sightings};
use crate::navmesh::{MeshPlanner, NavMesh, Scratch};

const PLACES: u64 = 48;
/// A trial is cut short after this many steps.
const MOST_STEPS: u64 = 200_000;

pub(super) struct Survey<'a> {
    navmesh: &'a NavMesh,
    /// Spread over the polygons, and sorted by island.
    places: Vec<Location>,
}

impl<'a> Survey<'a> {
    pub(super) fn new(navmesh: &'a NavMesh) -> Self {
        let (mesh, view) = (&navmesh.mesh, navmesh.view());
        let count = mesh.polygon_ids().len() as u64;
        let mut places: Vec<Location> = (0..PLACES.min(count) as u32)
            .map(|number| PolygonId(((u64::from(scramble(number)) * count) >> 32) as u32))
            .map(|polygon| view.location(polygon, mesh.middle(polygon)))
            .collect();
        places.arrange_by_key(|place| navmesh.island_of(place.polygon));
        Self { navmesh, places }
    }

    /// The mean steps of finding all that a point sees.
    pub(super) fn look(&self) -> u64 {
        let (sight, mut seen) = (Sight::survey(&self.navmesh.mesh), Sightings::default());
        mean(self.places.iter().map(|&place| {
            let mut work = Work::new(Some(MOST_STEPS), false);
            seen.clear();
            let _ = sight.look_around(place, &mut seen, &mut work);
            let _ = sight.sweep(place.spot.plan, &mut seen, &mut work);
            work.done()
        }))
    }

    /// The mean steps of a route.
    pub(super) fn route(&self, index: Option<&NavIndex>) -> u64 {
        let (query, mut scratch) = (Query::new([0.0; 3], [0.0; 3]), Scratch::default());
        let island = |place: Location| self.navmesh.island_of(place.polygon);
        let trips = self.places.windows(2).filter(|ends| island(ends[0]) == island(ends[1]));
        mean(trips.map(|ends| {
            let mut planner = MeshPlanner::new(self.navmesh.view(), index, &query, &mut scratch);
            let mut work = Work::new(Some(MOST_STEPS), false);
            planner.begin(ends[0]);
            let _ = work::finish(planner.add_leg(ends[0], ends[1], Role::Goal, &mut work));
            work.done()
        }))
    }
}

fn mean(counts: impl Iterator<Item = u64>) -> u64 {
    let (sum, count) = counts.fold((0, 0), |(sum, count), own| (sum + own, count + 1));
    sum / u64::max(count, 1)
}
