//! The graph that shortest routes run on: corners, and the lines between them that graze both.

use crate::base::parallel::Workers;
use crate::base::sort::Sort;
use crate::base::work::Work;
use crate::geometry::tolerance::TAUT;
use crate::geometry::{Vec2, orient};
use crate::navmesh::mesh::{CornerId, EdgeId, Mesh};
use crate::navmesh::search::{Sight, Sightings};

/// Half a turn, as a bearing, less the allowance for rounding.
const STRAIGHT_ON: f32 = 2.0 - TAUT;
/// How many corners are swept between two looks at the size limit.
const BATCH: usize = 256;

#[derive(Clone, Copy)]
pub(super) struct Arc {
    pub(super) length: f64,
    pub(super) target: CornerId,
    /// Its unrolled bearing at its own corner.
    departure: f32,
    /// The unrolled bearing of the way back, at the target.
    pub(super) arrival: f32,
}

pub(super) struct Graph {
    /// Its clone shares everything.
    pub(super) mesh: Mesh,
    /// Where each corner's arcs begin, and where the last one's end.
    starts: Vec<usize>,
    /// By corner, then by departure.
    arcs: Vec<Arc>,
}

impl Graph {
    /// `None` if there are more than `most_arcs`.
    pub(super) fn build(
        mesh: &Mesh,
        most_arcs: u64,
        progress: &mut dyn FnMut(f64),
    ) -> Option<Self> {
        let count = mesh.corners.len();
        let workers = Workers::<Sightings>::default();
        let mut graph = Self { mesh: mesh.clone(), starts: vec![0], arcs: Vec::new() };
        for first in (0..count).step_by(BATCH) {
            let batch = first..count.min(first + BATCH);
            for arcs in
                workers.map(batch, |seen, corner| arcs_from(mesh, CornerId(corner as u32), seen))
            {
                graph.arcs.extend(arcs);
                graph.starts.push(graph.arcs.len());
            }
            if graph.arcs.len() as u64 > most_arcs {
                return None;
            }
            progress(graph.len() as f64 / count as f64);
        }
        Some(graph)
    }

    pub(super) fn len(&self) -> usize {
        self.starts.len() - 1
    }

    pub(super) fn arc_count(&self) -> usize {
        self.arcs.len()
    }

    pub(super) fn arcs(&self, corner: CornerId) -> &[Arc] {
        &self.arcs[self.starts[corner.index()]..self.starts[corner.index() + 1]]
    }

    /// The arcs by which a route that came in from `before`, at the bearing `arrival`, can go on and
    /// stay taut.
    #[inline]
    pub(super) fn onward(
        &self,
        before: CornerId,
        corner: CornerId,
        arrival: f32,
    ) -> impl Iterator<Item = &Arc> {
        let arcs = self.arcs(corner);
        let right = arcs.iter().take_while(move |arc| arc.departure <= arrival - STRAIGHT_ON);
        let left = arcs.iter().rev().take_while(move |arc| arc.departure >= arrival + STRAIGHT_ON);
        // Bearings are rounded, so the last word on a slight bend is an exact test.
        right.chain(left).filter(move |arc| {
            let turn = arc.departure - arrival;
            turn.abs() > 2.0 + TAUT || {
                let [a, b, c]: [Vec2; 3] =
                    [before, corner, arc.target].map(|it| self.mesh.corners.position(it));
                f64::from(turn) * orient(a, b, c) >= 0.0
            }
        })
    }
}

fn arcs_from(mesh: &Mesh, corner: CornerId, seen: &mut Sightings) -> Vec<Arc> {
    let (sight, root) = (Sight::survey(mesh), mesh.corners.position(corner));
    let mut arcs = Vec::new();
    // Polygon by polygon, since a direction alone does not say which floor a line leaves on.
    for spoke in mesh.fan(mesh.corners.wall(corner)) {
        seen.clear();
        sight.radiate_all(root, mesh.edge(spoke).polygon, seen);
        let _ = sight.sweep(root, seen, &mut Work::unlimited());
        arcs.extend(seen.corners.iter().filter_map(|&edge| arc(mesh, corner, spoke, edge)));
    }
    arcs.arrange_by(|a, b| a.departure.total_cmp(&b.departure).then(a.length.total_cmp(&b.length)));
    // A line through another corner is two arcs already. Along a straight run of corners, keeping
    // it as well would join each to all the others.
    arcs.dedup_by(|far, near| {
        let [near_end, far_end] = [near.target, far.target].map(|end| mesh.corners.position(end));
        far.departure - near.departure < TAUT
            && orient(root, near_end, far_end) == 0.0
            && (near.length < far.length
                || (near.target, near.arrival) == (far.target, far.arrival))
    });
    arcs
}

/// The arc that leaves `corner` through the polygon of `spoke` for the origin of `edge`, if a
/// route can go straight on or bend tautly at both ends.
fn arc(mesh: &Mesh, corner: CornerId, spoke: EdgeId, edge: EdgeId) -> Option<Arc> {
    let corners = &mesh.corners;
    let target = mesh.edge(edge).corner()?;
    let (from, to) = (corners.position(corner), corners.position(target));
    let (departure, arrival) =
        (corners.bearing(spoke, to - from), corners.bearing(edge, from - to));
    let grazes = |corner, bearing: f32| {
        let [first, last] = corners.wall_bearings(corner);
        bearing - first >= STRAIGHT_ON || last - bearing >= STRAIGHT_ON
    };
    (grazes(corner, departure) && grazes(target, arrival)).then(|| Arc {
        length: from.distance(to),
        target,
        departure,
        arrival,
    })
}
