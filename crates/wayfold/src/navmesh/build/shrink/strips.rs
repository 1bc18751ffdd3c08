//! The ground within some depth of the walls: a strip along each, and a fan at each corner.
//!
//! Strips are exact, and fans lie outside their circles, so an agent never comes too near.

use std::f64::consts::{FRAC_PI_2, FRAC_PI_3};

use super::Cutters;
use super::beams::Beam;
use super::regions::Regions;
use crate::base::sort::Sort;
use crate::geometry::{Vec2, clipped};
use crate::navmesh::disc::Joint;
use crate::navmesh::mesh::{EdgeId, Mesh};

/// One end of a wall's strip.
#[derive(Clone, Copy, Default)]
struct End {
    /// The one away from the wall.
    corner: Vec2,
    /// Whether it points into the next strip. A straight end could lie along a seam, and leave a sliver there.
    is_pointed: bool,
}

/// A stretch of a wall, in metres from its start, that is in sight of a region.
type Sighting = (EdgeId, u32, [f64; 2]);

/// `play` is a length that is more than rounding, and too little to matter.
pub(super) fn along_walls(mesh: &Mesh, regions: &Regions, depth: f64, play: f64) -> Cutters {
    let edges = mesh.polygon_ids().flat_map(|polygon| mesh.edge_ids(polygon));
    let (mut cutters, mut sightings) = (Cutters::new(), Vec::new());
    let mut ends = vec![[End::default(); 2]; mesh.edge_count()];
    for wall in edges.filter(|&edge| mesh.edge(edge).twin().is_none()) {
        let joint = Joint::at_start_of(mesh, wall);
        let rim = joint.rim(mesh, depth, play);
        // In a sharp corner that has no mitre, an end lies deep in other strips.
        let is_flush = joint.bend <= 0.0 && (rim.len() == 1 || joint.bend > -FRAC_PI_3);
        let is_pointed = is_flush && regions.has_seams(regions.of(mesh.seat(wall).1));
        ends[wall.index()][0] = End { corner: rim[0], is_pointed };
        ends[joint.walls[1].index()][1] = End { corner: rim[rim.len() - 1], is_pointed };
        sight_from_wall(mesh, regions, wall, depth, &mut sightings);
        if joint.bend > 0.0 {
            let end = [length(mesh, joint.walls[1]); 2];
            for region in joint.regions_in_sight(mesh, regions, depth) {
                sightings.extend([(wall, region, [0.0; 2]), (joint.walls[1], region, end)]);
                cutters.extend((rim.len() > 1).then(|| (region, [&[joint.at], &rim[..]].concat())));
            }
        }
    }
    sightings.arrange_by_key(|&(wall, region, _)| (wall, region));
    for same in sightings.chunk_by(|a, b| (a.0, a.1) == (b.0, b.1)) {
        let (wall, region, first) = same[0];
        let stretch =
            same.iter().fold(first, |[low, high], it| [low.min(it.2[0]), high.max(it.2[1])]);
        cutters.push((
            region,
            strip(mesh.ends(wall), ends[wall.index()], stretch, [depth, 8.0 * play]),
        ));
    }
    cutters
}

fn length(mesh: &Mesh, wall: EdgeId) -> f64 {
    let [a, b] = mesh.ends(wall);
    a.distance(b)
}

fn normal(mesh: &Mesh, wall: EdgeId) -> Vec2 {
    let [a, b] = mesh.ends(wall);
    (b - a).unit().perpendicular()
}

fn sight_from_wall(
    mesh: &Mesh,
    regions: &Regions,
    wall: EdgeId,
    depth: f64,
    sightings: &mut Vec<Sighting>,
) {
    let ((origin, polygon), whole) = (mesh.seat(wall), [0.0, length(mesh, wall)]);
    let own = regions.of(polygon);
    sightings.push((wall, own, whole));
    if regions.has_seams(own) {
        let beam = Beam { origin, axis: normal(mesh, wall), spreads: false, depth };
        beam.shine(mesh, polygon, whole, |polygon, stretch| {
            sightings.extend(
                Some(regions.of(polygon)).filter(|&it| it != own).map(|it| (wall, it, stretch)),
            );
        });
    }
}

/// The strip along a stretch of a wall, and `margin` more.
fn strip(
    [a, b]: [Vec2; 2],
    [start, end]: [End; 2],
    [low, high]: [f64; 2],
    [depth, margin]: [f64; 2],
) -> Vec<Vec2> {
    let along = (b - a).unit();
    let point =
        |at: Vec2, end: End, by: f64| end.is_pointed.then(|| at.lerp(end.corner, 0.5) + along * by);
    let outline = [
        Some(a),
        Some(b),
        point(b, end, depth / 4.0),
        Some(end.corner),
        Some(start.corner),
        point(a, start, -depth / 4.0),
    ];
    let mut strip = Vec::from_iter(outline.into_iter().flatten());
    if low > margin {
        strip = clipped(&strip, |point| along.dot(point - a) - (low - margin));
    }
    if high < a.distance(b) - margin {
        strip = clipped(&strip, |point| high + margin - along.dot(point - a));
    }
    strip
}

impl Joint {
    /// The points at `depth` from it, from the strip of the wall that leaves to that of the other.
    fn rim(&self, mesh: &Mesh, depth: f64, play: f64) -> Vec<Vec2> {
        let [one, other] = self.normals;
        if self.bend > 0.0 {
            return self.fan().map(|out| self.at + out * depth).collect();
        }
        // A mitre takes from each strip only what the other holds, if both are long enough.
        let cosine = one.dot(other);
        let room = length(mesh, self.walls[0]).min(length(mesh, self.walls[1])) / 2.0;
        if cosine > -0.99 && depth * one.cross(other).abs() <= (1.0 + cosine) * room.max(play) {
            return vec![self.at + (one + other) * (depth / (1.0 + cosine))];
        }
        vec![self.at + one * depth, self.at + other * depth]
    }

    fn regions_in_sight(&self, mesh: &Mesh, regions: &Regions, depth: f64) -> Vec<u32> {
        let own = regions.of(mesh.seat(self.walls[0]).1);
        let mut found = vec![own];
        let sectors = if regions.has_seams(own) { (self.bend / FRAC_PI_2).ceil() } else { 0.0 };
        for sector in 0..sectors as u32 {
            let half = self.bend / sectors / 2.0;
            let axis = self.normals[0].turned(f64::from(2 * sector + 1) * half);
            let beam = Beam { origin: self.at, axis, spreads: true, depth: 1.02 * depth };
            let widest = libm::tan(half);
            for spoke in mesh.fan(self.walls[0]) {
                beam.shine(mesh, mesh.seat(spoke).1, [-widest, widest], |it, _| {
                    found.push(regions.of(it))
                });
            }
        }
        found.arrange();
        found.dedup();
        found
    }
}
