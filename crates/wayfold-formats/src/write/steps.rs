//! Measures the highest step in a navmesh's surface, which a re-import has to bridge.
//!
//! The repair report does not have them all: Detour's detail triangles can also disagree about the
//! height of an edge, between two polygons or inside one.

use std::collections::HashSet;

use wayfold::{NavMesh, Point, Up};

use crate::stamp::ROUNDING;

type Edge = [Point; 2];

pub(super) fn highest_step(navmesh: &NavMesh, up: Up) -> f64 {
    let open = open_edges(navmesh);
    let mut highest = 0.0;
    for polygon in navmesh.polygons() {
        let mut nearby: Vec<usize> =
            polygon.corners().filter_map(|(_, across)| Some(across?.index())).collect();
        nearby.push(polygon.id().index());
        nearby.dedup();
        for &edge in &open[polygon.id().index()] {
            let points = nearby.iter().flat_map(|&other| open[other].as_flattened());
            highest = points.filter_map(|&point| step(edge, point, up)).fold(highest, f64::max);
        }
    }
    highest
}

/// For each polygon, the edges of its triangles that no other triangle shares exactly.
fn open_edges(navmesh: &NavMesh) -> Vec<Vec<Edge>> {
    let sides = |[a, b, c]: [Point; 3]| [[a, b], [b, c], [c, a]];
    let bits = |edge: Edge| edge.map(|point| point.map(f64::to_bits));
    let mut edges: Vec<Vec<Edge>> = (navmesh.polygons())
        .map(|polygon| polygon.triangles().into_iter().flat_map(sides).collect())
        .collect();
    let all: HashSet<_> = edges.iter().flatten().copied().map(bits).collect();
    edges.iter_mut().for_each(|edges| edges.retain(|&[a, b]| !all.contains(&bits([b, a]))));
    edges
}

/// How far `point` is above or below `edge`, if it is on it in plan view.
fn step([from, to]: Edge, point: Point, up: Up) -> Option<f64> {
    let offset = |point| [0, 1].map(|axis| up.plan(point)[axis] - up.plan(from)[axis]);
    let ([dx, dy], [x, y]) = (offset(to), offset(point));
    let share = ((x * dx + y * dy) / (dx * dx + dy * dy)).clamp(0.0, 1.0);
    let (aside_x, aside_y) = (x - share * dx, y - share * dy);
    let height = up.height(from) + share * (up.height(to) - up.height(from));
    (aside_x * aside_x + aside_y * aside_y <= ROUNDING * ROUNDING)
        .then(|| (up.height(point) - height).abs())
}
