//! Hub labels as a lower bound for searches among obstacles, area costs and links.
//!
//! Obstacles and dear ground only add cost, so the bare navmesh's distance to the goal never
//! overestimates, and is wrong only by the detours still to come. A search guided by it leaves the
//! final route only where such a detour is in question.
//!
//! A corner's stored label has only the ways that graze it, and a route that bends at an obstacle
//! next may be best left in another direction. So each corner gets a whole label, with those
//! directions too, when it is first asked about.

use std::sync::OnceLock;

use super::Labels;
use super::query::Gate;
use crate::base::stamped::Stamped;
use crate::base::work::Work;
use crate::geometry::tolerance::SURFACE;
use crate::geometry::{Vec2, orient};
use crate::navmesh::locate::Location;
use crate::navmesh::mesh::{CornerId, Mesh, PolygonId};
use crate::navmesh::pockets::Pocket;
use crate::navmesh::search::{Sight, Sightings, Turn};

/// What is left of a sum of a few `f32` distances, once their rounding is allowed for.
pub(super) const SAFE_SHARE: f64 = 1.0 - 1e-5;

/// A point's distance to each of its hubs, by rank.
pub(super) type Label = Box<[(u32, f32)]>;

/// The whole label of each corner that has been asked about.
pub(super) type WholeLabels = OnceLock<Box<[OnceLock<Label>]>>;

/// A label as a table, which others are merged into.
#[derive(Default)]
pub(super) struct Hubs {
    /// Infinite but for those listed.
    distances: Vec<f32>,
    /// As long as `distances`, so that a hub can be written before it is known to be new.
    listed: Vec<u32>,
    count: usize,
}

impl Hubs {
    pub(super) fn reset(&mut self, hubs: usize) {
        let listed = &self.listed[..std::mem::take(&mut self.count)];
        listed.iter().for_each(|&hub| self.distances[hub as usize] = f32::INFINITY);
        if self.distances.len() < hubs {
            self.distances.resize(hubs, f32::INFINITY);
            self.listed.resize(hubs, 0);
        }
    }

    /// A branch here would be wrong too often.
    #[inline]
    pub(super) fn lower(&mut self, entries: impl IntoIterator<Item = (u32, f32)>) {
        let (distances, listed, mut count) =
            (&mut self.distances[..], &mut self.listed[..], self.count);
        for (hub, distance) in entries {
            let own = &mut distances[hub as usize];
            listed[count] = hub;
            count += usize::from(*own == f32::INFINITY);
            *own = least(least(*own, f32::MAX), distance);
        }
        self.count = count;
    }

    pub(super) fn entries(&self) -> impl Iterator<Item = (u32, f32)> {
        self.listed[..self.count].iter().map(|&hub| (hub, self.distances[hub as usize]))
    }

    /// The distance between two points, by way of a hub.
    pub(super) fn meet(&self, other: &Self) -> f32 {
        other
            .entries()
            .map(|(hub, far)| self.distances[hub as usize] + far)
            .fold(f32::INFINITY, least)
    }

    #[inline]
    fn join(&self, label: &[(u32, f32)]) -> f32 {
        let way = |&(hub, distance): &(u32, f32)| self.distances[hub as usize] + distance;
        // Four minima at once, since each would otherwise wait for the last.
        let (fours, rest) = label.as_chunks::<4>();
        let lanes = fours.iter().fold([f32::INFINITY; 4], |[a, b, c, d], [e, f, g, h]| {
            [least(a, way(e)), least(b, way(f)), least(c, way(g)), least(d, way(h))]
        });
        lanes.into_iter().chain(rest.iter().map(way)).fold(f32::INFINITY, least)
    }
}

#[derive(Default)]
pub(in crate::navmesh) struct Scratch {
    pub(super) seen: Sightings,
    /// How far each hub is from the goal.
    pub(super) goal: Hubs,
    /// The label and the gates of the last point surveyed.
    pub(super) other: Hubs,
    pub(super) gates: Vec<Gate>,
    known: Stamped<f32>,
}

/// Lower bounds on the distance to one goal.
pub(in crate::navmesh) struct Guide<'a> {
    pub(super) labels: &'a Labels,
    /// Uncut.
    pub(super) mesh: &'a Mesh,
    pub(super) scratch: &'a mut Scratch,
}

impl Labels {
    /// The guide that `scratch` was last [aimed](Guide::aim) with.
    pub(in crate::navmesh) fn guide<'a>(
        &'a self,
        mesh: &'a Mesh,
        scratch: &'a mut Scratch,
    ) -> Guide<'a> {
        Guide { labels: self, mesh, scratch }
    }

    /// Finds the gates and the label of `point`, in which each corner that `sight` lists is a hub too.
    /// `light` is told of each polygon that it sees into, and what it sees there.
    #[inline]
    pub(super) fn survey<const EVERY_CORNER: bool>(
        &self,
        sight: Sight<EVERY_CORNER>,
        point: Location,
        scratch: &mut Scratch,
        mut light: impl FnMut(PolygonId, &dyn Fn(Vec2) -> bool),
    ) {
        let (mesh, root, seen) = (sight.mesh(), point.spot.plan, &mut scratch.seen);
        seen.clear();
        let _ = sight.look_around(point, seen, &mut Work::unlimited());
        seen.homes.iter().for_each(|&home| light(home, &|_| true));
        while let Some(cone) = seen.cones.pop() {
            light(cone.polygon, &|other| cone.holds(root, other));
            sight.cross(root, &cone, seen);
        }
        self.merge_turns(mesh, root, scratch);
        if EVERY_CORNER {
            let edges = scratch.seen.corners.iter().map(|&edge| mesh.edge(edge));
            scratch.other.lower(edges.chain(mesh.edges(point.polygon)).filter_map(|edge| {
                Some((self.heads[edge.corner()?.index()].rank, root.distance(edge.origin) as f32))
            }));
        }
    }

    fn merge_turns(&self, mesh: &Mesh, root: Vec2, scratch: &mut Scratch) {
        let Scratch { seen, gates, other: hubs, .. } = scratch;
        self.find_gates(mesh, root, &seen.turns, gates);
        hubs.reset(self.heads.len());
        hubs.lower(gates.iter().map(|gate| (gate.rank, gate.distance as f32)));
        for gate in gates.iter() {
            let (mask, distance) = (self.id_mask(), gate.distance);
            let entry =
                |&bits: &u64| ((bits & mask) as u32, (distance + f64::from_bits(bits)) as f32);
            hubs.lower(self.entries_of(gate).iter().map(entry));
        }
    }

    /// The stored label, and those of the gates that are within half a turn of both walls.
    #[cold]
    fn whole_label(&self, mesh: &Mesh, corner: CornerId, scratch: &mut Scratch) -> Label {
        let (sight, root) = (Sight::within(mesh, None), mesh.corners.position(corner));
        let (seen, first) = (&mut scratch.seen, mesh.corners.wall(corner));
        seen.clear();
        let last = mesh.fan(first).fold(first, |_, spoke| {
            sight.radiate_all(root, mesh.edge(spoke).polygon, seen);
            spoke
        });
        let walls = [(mesh.ends(first)[1], 1.0), (mesh.seat(mesh.previous(last)).0, -1.0)];
        let grazes = |(wall, side): (Vec2, f64), (point, sign): (Vec2, f32)| {
            side * f64::from(sign) * orient(root, wall, point) < 0.0
        };
        while let Some(cone) = seen.cones.pop() {
            let [right, left] = cone.rays();
            if !walls.iter().any(|&wall| grazes(wall, right) && grazes(wall, left)) {
                sight.cross(root, &cone, seen);
            }
        }
        seen.turns
            .retain(|turn| !walls.iter().any(|&wall| grazes(wall, (mesh.seat(turn.edge).0, 1.0))));
        self.merge_turns(mesh, root, scratch);
        let [own, next] = [0, 1].map(|at| self.heads[corner.index() + at]);
        let entries = &self.entries[own.first_entry as usize..next.first_entry as usize];
        let entry = |&bits: &u64| ((bits & self.id_mask()) as u32, f64::from_bits(bits) as f32);
        scratch.other.lower(entries.iter().map(entry).chain([(own.rank, 0.0)]));
        scratch.other.entries().collect()
    }
}

/// Unlike `f32::min`, one instruction.
#[inline(always)]
pub(super) fn least(one: f32, other: f32) -> f32 {
    if other < one { other } else { one }
}

impl Guide<'_> {
    /// Leads to `goal`, which is on the uncut mesh. With `pockets`, it holds only for
    /// routes that enter no others. Gives the number of polygons that it looked into.
    pub(in crate::navmesh) fn aim(&mut self, goal: Location, pockets: Option<&[Pocket]>) -> u64 {
        let mut count = 0;
        self.labels.survey(Sight::survey_within(self.mesh, pockets), goal, self.scratch, |_, _| {
            count += 1
        });
        self.aim_at_other();
        count
    }

    /// Leads to the point that was last surveyed into the spare table.
    pub(super) fn aim_at_other(&mut self) {
        std::mem::swap(&mut self.scratch.goal, &mut self.scratch.other);
        self.scratch.known.reset(self.mesh.corners.len());
    }

    /// The bound at a corner of the mesh that obstacles have cut, unless they made that corner.
    #[inline]
    pub(in crate::navmesh) fn at_corner(&mut self, corner: CornerId) -> Option<f64> {
        let (labels, mesh) = (self.labels, self.mesh);
        if corner.index() >= mesh.corners.len() {
            return None;
        }
        let distance = self.scratch.known.get(corner.index()).unwrap_or_else(|| {
            let all =
                labels.whole.get_or_init(|| mesh.corners.ids().map(|_| OnceLock::new()).collect());
            let label =
                all[corner.index()].get_or_init(|| labels.whole_label(mesh, corner, self.scratch));
            let distance = self.scratch.goal.join(label);
            self.scratch.known.set(corner.index(), distance);
            distance
        });
        // Cutting moves walls by far less than this.
        Some(f64::from(distance) * SAFE_SHARE - SURFACE)
    }

    /// The bound at any point of a polygon of the uncut mesh, by way of its corners.
    pub(in crate::navmesh) fn within(&mut self, polygon: PolygonId, point: Vec2) -> f64 {
        /// Of a polygon with very many corners, only about this many are asked.
        const MOST_CORNERS: usize = 12;
        let edges = self.mesh.edges(polygon);
        let mut most = 0.0_f64;
        for edge in edges.iter().step_by(edges.len().div_ceil(MOST_CORNERS)) {
            if let Some(bound) = edge.corner().and_then(|corner| self.at_corner(corner)) {
                most = most.max(bound - edge.origin.distance(point));
            }
        }
        most
    }

    /// The bound at the corner of `turn`, on the `cut` mesh.
    #[inline]
    pub(in crate::navmesh) fn at_turn(&mut self, cut: &Mesh, turn: Turn) -> f64 {
        self.at_corner(turn.corner).unwrap_or_else(|| {
            let (position, polygon) = cut.seat(turn.edge);
            self.within(cut.uncut(polygon), position)
        })
    }
}
