//! The ground that lies straight out from a wall or a corner, found by following light across polygons.
//!
//! The wall nearest to a point is always in its sight, so this is all that a wall needs to narrow.

use crate::geometry::{Vec2, orient};
use crate::navmesh::mesh::{Mesh, PolygonId};

/// Light that goes `depth` along `axis`. A ray is named by how far it is to the right of `origin`: from the
/// start, or if the beam `spreads`, a metre out.
pub(super) struct Beam {
    pub(super) origin: Vec2,
    pub(super) axis: Vec2,
    pub(super) spreads: bool,
    pub(super) depth: f64,
}

impl Beam {
    /// Calls `visit` with each polygon that the `rays` between two reach from `start`, and those that do.
    pub(super) fn shine(
        &self,
        mesh: &Mesh,
        start: PolygonId,
        rays: [f64; 2],
        mut visit: impl FnMut(PolygonId, [f64; 2]),
    ) {
        let mut waiting = vec![(start, rays)];
        while let Some((polygon, rays)) = waiting.pop() {
            visit(polygon, rays);
            for (edge, end) in mesh.sides(polygon) {
                let Some(next) = edge.neighbour() else { continue };
                waiting.extend(self.leaving([edge.origin, end], rays).map(|rays| (next, rays)));
            }
        }
    }

    /// Those of the rays that leave a polygon by its `side`.
    fn leaving(&self, side @ [a, b]: [Vec2; 2], [low, high]: [f64; 2]) -> Option<[f64; 2]> {
        let faces_away =
            if self.spreads { orient(self.origin, a, b) } else { self.axis.cross(b - a) } > 0.0;
        faces_away.then_some(())?;
        // Across, out, and the scale of rays there.
        let ends = side.map(|end| {
            let (across, out) =
                ((end - self.origin).cross(self.axis), (end - self.origin).dot(self.axis));
            [across, out, if self.spreads { out } else { 1.0 }]
        });
        let [from, to] = ends.map(|[across, out, scale]| {
            [across - low * scale, high * scale - across, self.depth - out]
        });
        let (mut first, mut last) = (0.0_f64, 1.0_f64);
        for (from, to) in from.into_iter().zip(to) {
            match (from < 0.0, to < 0.0) {
                (true, true) => return None,
                (true, false) => first = first.max(from / (from - to)),
                (false, true) => last = last.min(from / (from - to)),
                (false, false) => {}
            }
        }
        let ray = |share: f64| {
            let at = |axis: usize| ends[0][axis] + (ends[1][axis] - ends[0][axis]) * share;
            at(0) / at(2)
        };
        let rays = [ray(last).max(low), ray(first).min(high)];
        (first < last && rays[0] < rays[1]).then_some(rays)
    }
}
