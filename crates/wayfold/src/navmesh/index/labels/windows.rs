//! Which gates can be seen from each polygon, so that a query need not look round.
//!
//! Light is sent out from every corner, in the directions from which a route could graze it. Each cone
//! that enters a polygon is a *window* of that polygon: a point there sees the corner just if it is in
//! the cone. They take several times the room of the labels, so only a small navmesh has them.

use super::Labels;
use super::query::Gate;
use crate::base::sort::Sort;
use crate::geometry::{Vec2, orient};
use crate::navmesh::mesh::{CornerId, Mesh, PolygonId};
use crate::navmesh::pockets::Pocket;
use crate::navmesh::search::{Leg, Sight, Sightings, Spin};

/// Past this many, reading a polygon's windows from memory takes as long as looking round.
const MOST_WINDOWS: usize = 150_000;

#[derive(Default)]
pub(super) struct Windows {
    /// Where each polygon's begin, and where the last one's end. Empty if there are none.
    starts: Vec<u32>,
    cones: Vec<Window>,
    gates: Vec<(Gate, Pocket)>,
}

/// A cone from `root`, between the rays to the left of one line and to the right of another.
#[derive(Clone, Copy)]
struct Window {
    root: Vec2,
    /// A point of each ray's line, and -1 if the ray leads away from it.
    rays: [(Vec2, f32); 2],
}

impl Windows {
    /// `None` if they would take more than `room` bytes, or be too many to help.
    pub(super) fn new(labels: &Labels, mesh: &Mesh, room: u64) -> Option<Self> {
        let (mut all, mut seen) = (Vec::new(), Sightings::default());
        let most = MOST_WINDOWS.min((room / BYTES_EACH) as usize);
        for corner in mesh.corners.ids() {
            for spin in [Spin::Left, Spin::Right] {
                shine(labels, mesh, (corner, spin), &mut seen, &mut all);
            }
            // Most navmeshes that have too many show it early.
            let share = (corner.index() + 1) as f64 / mesh.corners.len() as f64;
            if all.len() as f64 > most as f64 * (0.25 + share).min(1.0) {
                return None;
            }
        }
        let mut order = Vec::from_iter(all.iter().zip(0_u32..).map(|(it, at)| (it.0, at)));
        order.arrange();
        let start = |polygon: usize| order.partition_point(|it| it.0.index() < polygon) as u32;
        let sorted = || order.iter().map(|&(_, at)| &all[at as usize]);
        let windows = Self {
            starts: (0..=mesh.polygon_count()).map(start).collect(),
            cones: sorted().map(|it| it.1).collect(),
            gates: sorted().map(|it| (it.2.clone(), it.3)).collect(),
        };
        Some(windows).filter(|it| it.bytes() <= room)
    }

    pub(super) fn bytes(&self) -> u64 {
        size_of_val(&self.starts[..]) as u64 + self.cones.len() as u64 * BYTES_EACH
    }

    pub(super) fn is_empty(&self) -> bool {
        self.starts.is_empty()
    }

    /// Fills `gates` with those that `point` sees from inside `polygon`, outside the pockets that hold
    /// neither of `ends`.
    #[inline]
    pub(super) fn find_gates(
        &self,
        (polygon, point): (PolygonId, Vec2),
        ends: &[Pocket; 2],
        gates: &mut Vec<Gate>,
    ) {
        let span = self.starts[polygon.index()] as usize..self.starts[polygon.index() + 1] as usize;
        gates.clear();
        for (cones, own) in self.cones[span.clone()].chunks(64).zip(self.gates[span].chunks(64)) {
            // Bits in place of branches, which would be wrong half the time.
            let mut lit = 0_u64;
            for (at, &Window { root, rays: [right, left] }) in cones.iter().enumerate() {
                let side =
                    |(through, sign): (Vec2, f32)| f64::from(sign) * orient(root, through, point);
                lit |= u64::from(
                    (side(right) >= 0.0) & (side(left) <= 0.0) & own[at].1.holds_any(ends),
                ) << at;
            }
            while lit != 0 {
                let at = lit.trailing_zeros() as usize;
                gates.push(Gate { distance: cones[at].root.distance(point), ..own[at].0.clone() });
                lit &= lit - 1;
            }
        }
    }
}

/// The same on every platform, unlike `size_of`.
const BYTES_EACH: u64 = 104;

/// Adds the windows of a corner in the directions that are over half a turn from one of its walls:
/// anticlockwise from the first for `Left`, and clockwise from the last for `Right`.
fn shine(
    labels: &Labels,
    mesh: &Mesh,
    (corner, spin): (CornerId, Spin),
    seen: &mut Sightings,
    all: &mut Vec<(PolygonId, Window, Gate, Pocket)>,
) {
    let (sight, root) = (Sight::within(mesh, None), mesh.corners.position(corner));
    let mut spokes = Vec::from_iter(mesh.fan(mesh.corners.wall(corner)));
    let (sign, near, far) = if spin == Spin::Left { (1.0, 0, 1) } else { (-1.0, 1, 0) };
    if spin == Spin::Right {
        spokes.reverse();
    }
    let ends = |spoke| [mesh.ends(spoke)[1], mesh.seat(mesh.previous(spoke)).0];
    let (wall, mut is_past) = (ends(spokes[0])[near], false);
    for spoke in spokes {
        let (polygon, mut rays) = (mesh.seat(spoke).1, ends(spoke).map(|end| (end, 1.0)));
        let depth = sign * orient(wall, root, rays[far].0);
        let shadow = (!is_past).then_some((wall, spin));
        if is_past || depth > 0.0 {
            let mut add = |polygon, rays: [(Vec2, f32); 2]| {
                // A route from the window's far ray comes in the least square, and has most ways on.
                let outward = (rays[far].0 - root) * f64::from(rays[far].1);
                let heading = mesh.corners.bearing(spoke, outward) - 2.0 * sign as f32;
                let turn = if spin == Spin::Left { Spin::Right } else { Spin::Left };
                let pocket = mesh.pocket(mesh.seat(spoke).1);
                all.push((
                    polygon,
                    Window { root, rays },
                    labels.gate(corner, heading, turn),
                    pocket,
                ));
            };
            rays[near] = shadow.map_or(rays[near], |_| (wall, -1.0));
            add(polygon, rays);
            seen.clear();
            sight.radiate_beyond(root, polygon, shadow, seen);
            while let Some(cone) = seen.cones.pop() {
                add(cone.polygon, cone.rays());
                sight.cross(root, &cone, seen);
            }
        }
        is_past |= depth > 0.0 || (depth == 0.0 && (rays[far].0 - root).dot(root - wall) > 0.0);
    }
}

/// Whether the ends of `leg`, which are inside their polygons, see each other. `None` if the line
/// between them touches a vertex before that is known.
#[inline]
pub(super) fn is_straight(mesh: &Mesh, Leg { start, goal }: Leg) -> Option<bool> {
    let (from, to, mut polygon) = (start.spot.plan, goal.spot.plan, start.polygon);
    while polygon != goal.polygon {
        let edges = mesh.edges(polygon);
        let (mut last, mut exit) = (&edges[edges.len() - 1], None);
        let mut was_right = orient(from, to, last.origin) < 0.0;
        for edge in edges {
            let side = orient(from, to, edge.origin);
            if side == 0.0 {
                return None;
            } else if was_right && side > 0.0 {
                exit = Some((last, edge.origin));
            }
            (last, was_right) = (edge, side < 0.0);
        }
        let (edge, end) = exit?;
        // The line may end over or under the goal, on another storey.
        match edge.neighbour().filter(|_| orient(edge.origin, end, to) < 0.0) {
            Some(next) => polygon = next,
            None => return Some(false),
        }
    }
    Some(true)
}
