//! The route of an agent that is wider than the map's own, with no mesh shrunk for it.
//!
//! Its centre keeps out of a strip along each wall and a fan at each corner. A line between two points that
//! have [`room`] does so unless it crosses a wall, or one of the [`whiskers`] from a corner to the tips of its
//! fan. Whiskers differ between radii only in their length, so one table serves the [`search`] for all.
//!
//! A radius in steady use gets a shrunk mesh with an index, which finds the same tips sooner.
//!
//! Invariant: the route has the same bits either way. Its ends are always found here, its tips are always on
//! the [`lattice`], and bends that rounding could make or unmake are always dropped.

mod joint;
mod lattice;
mod legs;
mod room;
mod search;
mod whiskers;

pub(super) use joint::Joint;
pub(super) use lattice::{Knot, Lattice};
pub(super) use whiskers::Whiskers;

use super::mesh::Mesh;
use super::{Data, NavMesh};

/// Strips that are deeper than this many walls are long cross one another too often.
const DEEPEST: f64 = 8.0;

/// What a wider agent keeps from the walls of one navmesh.
#[derive(Clone, Copy)]
pub(super) struct Disc<'a> {
    mesh: &'a Mesh,
    whiskers: &'a Whiskers,
    depth: f64,
    /// The navmesh shrunk by that, if it is at hand.
    shrunk: Option<&'a Data>,
}

/// One searcher's memory for discs.
#[derive(Default)]
pub(super) struct Scratch {
    searches: [search::Search; 2],
    room: room::Scratch,
    bends: Vec<crate::geometry::Vec2>,
}

/// The deepest strips that are cut in one go, or searched among.
pub(super) fn deepest(mesh: &Mesh) -> f64 {
    let sides = mesh.polygon_ids().flat_map(|polygon| mesh.sides(polygon));
    let lengths =
        sides.filter(|it| it.0.twin().is_none()).map(|(edge, end)| edge.origin.distance(end));
    let (sum, count) = lengths.fold((0.0, 0.0), |(sum, count), it| (sum + it, count + 1.0));
    DEEPEST * sum / count
}

impl<'a> Disc<'a> {
    /// `radius` must be one that the navmesh [`takes`](Self::takes).
    pub(super) fn new(navmesh: &'a NavMesh, radius: f64, shrunk: Option<&'a Data>) -> Self {
        let whiskers = navmesh.whiskers();
        let depth = whiskers.lattice.depth(radius - navmesh.agent.radius);
        Self { mesh: &navmesh.mesh, whiskers, depth, shrunk }
    }

    /// Whether `navmesh` can be searched for an agent of `radius`, whose ends may move by `aside`.
    pub(super) fn takes(navmesh: &NavMesh, radius: f64, aside: f64) -> bool {
        let horizon = navmesh.whiskers().horizon;
        radius - navmesh.agent.radius <= horizon && aside <= horizon.max(room::USUAL_ASIDE)
    }
}

impl NavMesh {
    fn whiskers(&self) -> &Whiskers {
        self.whiskers.get_or_init(|| Whiskers::new(self))
    }
}
