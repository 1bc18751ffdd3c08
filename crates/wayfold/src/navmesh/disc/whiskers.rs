//! The rays from each corner through the tips of its fan, and the polygons that they cross.
//!
//! They follow the surface, so a corner on one storey is in nobody's way on another.

use std::ops::Range;

use super::room::{BULGE, all_walls};
use super::{Joint, Lattice};
use crate::base::sort::Sort;
use crate::geometry::Vec2;
use crate::navmesh::NavMesh;
use crate::navmesh::mesh::{CornerId, EdgeId, Mesh, PolygonId};

/// How far a part of a whisker reaches past its polygon, as a share and at least, so that no ray slips between two,
/// or through its corner.
const OVERLAP: f64 = 1e-6;

pub(super) struct Whisker {
    pub(super) at: Vec2,
    /// To its tip, in a fan 1 deep.
    pub(super) out: Vec2,
    /// The tangent of half the angle by which the fan's rim turns there.
    pub(super) spread: f64,
    pub(super) corner: CornerId,
    /// A depth up to which its tip is sure to have room.
    pub(super) roomy: f32,
}

/// A whisker is in a polygon between these two depths.
#[derive(Clone, Copy)]
pub(super) struct Part {
    pub(super) whisker: u32,
    pub(super) enters: f32,
    pub(super) leaves: f32,
}

/// The parts of one corner's whiskers in one polygon. Most are ruled out together.
#[derive(Clone)]
pub(super) struct Tuft {
    pub(super) at: Vec2,
    /// The least of its parts'.
    enters: f32,
    parts: Range<u32>,
}

pub(in crate::navmesh) struct Whiskers {
    pub(super) lattice: Lattice,
    /// The depth to which they have been followed.
    pub(super) horizon: f64,
    all: Vec<Whisker>,
    /// Where each corner's start in `all`, and where the last one's end.
    by_corner: Vec<u32>,
    parts: Vec<Part>,
    /// By polygon, and then by the depth at which they enter.
    tufts: Vec<Tuft>,
    by_polygon: Vec<u32>,
}

impl Whiskers {
    pub(super) fn new(navmesh: &NavMesh) -> Self {
        let (mesh, horizon) = (&navmesh.mesh, super::deepest(&navmesh.mesh));
        let (mut all, mut by_corner) = (Vec::new(), vec![0]);
        let (mut parts, mut tufts, mut found) = (Vec::new(), Vec::new(), Vec::new());
        let mut polygons = Vec::new();
        for corner in mesh.corners.ids() {
            let joint = Joint::at_start_of(mesh, mesh.corners.wall(corner));
            let (first, mut spoke) = (all.len(), joint.walls[0]);
            let (at, roomy) = (joint.at, roomy_depth(mesh, &joint, &mut polygons));
            all.extend(joint.fan().map(|out| Whisker { at, out, spread: 0.0, corner, roomy }));
            by_corner.push(all.len() as u32);
            let spread = libm::tan(joint.bend.max(0.0) / (2 * (all.len() - first)) as f64);
            for (number, whisker) in all.iter_mut().enumerate().skip(first) {
                whisker.spread = spread;
                spoke = turn_to(mesh, spoke, whisker.out);
                follow(mesh, whisker, mesh.seat(spoke).1, horizon, |polygon, depths| {
                    found.push((polygon, Part::new(number, depths)));
                });
            }
            found.arrange_by_key(|it| it.0);
            for same in std::mem::take(&mut found).chunk_by(|a, b| a.0 == b.0) {
                let (start, enters) = (
                    parts.len() as u32,
                    same.iter().map(|it| it.1.enters).fold(f32::MAX, f32::min),
                );
                parts.extend(same.iter().map(|it| it.1));
                tufts.push((
                    same[0].0,
                    Tuft { at: joint.at, enters, parts: start..parts.len() as u32 },
                ));
            }
        }
        tufts.arrange_by_key(|(polygon, tuft)| {
            u64::from(polygon.0) << 32 | u64::from(tuft.enters.max(0.0).to_bits())
        });
        let start = |at| tufts.partition_point(|it| it.0.index() < at) as u32;
        let by_polygon = (0..=mesh.polygon_count()).map(start).collect();
        let (lattice, tufts) = (
            Lattice::over(navmesh.polygon_boxes.bounds()),
            tufts.into_iter().map(|it| it.1).collect(),
        );
        Self { lattice, horizon, all, by_corner, parts, tufts, by_polygon }
    }

    #[inline]
    pub(super) fn get(&self, whisker: u32) -> &Whisker {
        &self.all[whisker as usize]
    }

    pub(super) fn of(&self, corner: CornerId) -> &[Whisker] {
        let [first, end] = [0, 1].map(|at| self.by_corner[corner.index() + at] as usize);
        &self.all[first..end]
    }

    /// Those in `polygon`, if whiskers end at `depth`.
    #[inline]
    pub(super) fn tufts(&self, polygon: PolygonId, depth: f32) -> impl Iterator<Item = &Tuft> {
        let (first, end) = (self.by_polygon[polygon.index()], self.by_polygon[polygon.index() + 1]);
        self.tufts[first as usize..end as usize].iter().take_while(move |it| it.enters < depth)
    }

    #[inline]
    pub(super) fn parts(&self, tuft: &Tuft, depth: f32) -> impl Iterator<Item = &Part> {
        self.parts[tuft.parts.start as usize..tuft.parts.end as usize]
            .iter()
            .filter(move |it| it.enters < depth)
    }
}

impl Part {
    fn new(whisker: usize, [enters, leaves]: [f64; 2]) -> Self {
        let [enters, leaves] =
            [enters - OVERLAP * (1.0 + enters), leaves + OVERLAP * (1.0 + leaves)];
        Self { whisker: whisker as u32, enters: enters as f32, leaves: leaves as f32 }
    }
}

/// A little under half of the way from `joint` to the nearest wall but its own two.
fn roomy_depth(mesh: &Mesh, joint: &Joint, polygons: &mut Vec<PolygonId>) -> f32 {
    let own = joint.walls.map(|wall| mesh.ends(wall));
    let mut gap = own.iter().map(|[a, b]| a.distance(*b)).fold(f64::MAX, f64::min);
    all_walls(mesh, (mesh.seat(joint.walls[0]).1, joint.at), gap, polygons, |wall, end| {
        if !own.contains(&[wall.origin, end]) {
            gap = gap.min(joint.at.distance_to_segment(wall.origin, end));
        }
        true
    });
    (gap / (2.0 * BULGE + 0.01)) as f32
}

/// The first edge from the origin of `spoke`, going anticlockwise, whose polygon holds `direction`.
fn turn_to(mesh: &Mesh, mut spoke: EdgeId, direction: Vec2) -> EdgeId {
    while direction.cross(mesh.wedge(spoke)[1]) <= 0.0
        && let Some(next) = mesh.anticlockwise(spoke)
    {
        spoke = next;
    }
    spoke
}

/// Calls `visit` with each polygon that `whisker` crosses from `start`, and the depths between which it does.
fn follow(
    mesh: &Mesh,
    whisker: &Whisker,
    start: PolygonId,
    horizon: f64,
    mut visit: impl FnMut(PolygonId, [f64; 2]),
) {
    let is_left = |point: Vec2| whisker.out.cross(point - whisker.at) > 0.0;
    let (mut next, mut enters) = (Some(start), 0.0);
    while let Some(polygon) = next.filter(|_| enters <= horizon)
        && let Some((exit, end)) =
            mesh.sides(polygon).find(|(edge, end)| !is_left(edge.origin) && is_left(*end))
    {
        // Between the ends of the side, even if that runs all but along the whisker.
        let [from, to] = [exit.origin, end].map(|it| it - whisker.at);
        let [right, left] = [from, to].map(|it| whisker.out.cross(it));
        let leaves =
            from.lerp(to, right / (right - left)).dot(whisker.out) / whisker.out.length_squared();
        visit(polygon, [enters, leaves.max(enters)]);
        (next, enters) = (exit.neighbour(), leaves.max(enters));
    }
}
