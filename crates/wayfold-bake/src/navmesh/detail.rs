//! Small triangles that carry a face over uneven ground.
//!
//! Each edge gets points where it strays from the ground, the same ones from both of its faces.
//! Then the cell that strays furthest from a facet is added until none does (Garland and Heckbert,
//! "Fast Polygonal Approximation of Terrains and Height Fields", 1995).
//!
//! `spade` adds 100 points in turn in 30 µs. `i_triangle` must start afresh for each, and took 1.6 ms.

use spade::{DelaunayTriangulation, HasPosition, Point2, Triangulation};

use super::heights::Heights;
use crate::geometry::{self, Position};

/// How far a facet may be from the ground, in cells.
const TOLERANCE: f64 = 0.75;
/// Cells this near to the face's edge, in cells, are left to the points on that edge. They would
/// make steep slivers.
const RIM: f64 = 0.5;
/// A facet narrower than this, in cells, is rounding along an edge.
const SLIVER: f64 = 1e-6;

struct Sample(Position);

impl HasPosition for Sample {
    type Scalar = f64;

    fn position(&self) -> Point2<f64> {
        Point2::new(self.0[0], self.0[1])
    }
}

/// The face's detail, as [`Face::detail`](super::Face::detail) has it. `cell` is in metres.
pub(super) fn facets(
    face @ [a, b, c]: [Position; 3],
    heights: &Heights,
    cell: f64,
) -> Vec<[Position; 3]> {
    let tolerance = TOLERANCE * cell;
    if heights.is_level_round(geometry::extent(face), tolerance) {
        return Vec::new();
    }
    let mut points = Vec::new();
    for edge in [[a, b], [b, c], [c, a]] {
        add_edge_points(edge, heights, tolerance, &mut points);
    }
    let ground = Ground::new(face, heights, tolerance);
    if points.is_empty() && ground.furthest_from(face).is_none() {
        return Vec::new();
    }

    let mut surface = DelaunayTriangulation::<Sample>::new();
    // Insertion fails only for coordinates that are not finite, or vanishingly small.
    for point in face.into_iter().chain(points) {
        let _ = surface.insert(Sample(point));
    }
    let mut unchecked: Vec<_> = surface.fixed_inner_faces().collect();
    while let Some(facet) = unchecked.pop() {
        let corners = surface.face(facet).vertices().map(|vertex| vertex.data().0);
        if let Some(Ok(added)) =
            ground.furthest_from(corners).map(|point| surface.insert(Sample(point)))
        {
            let changed: Vec<_> = surface
                .vertex(added)
                .out_edges()
                .filter_map(|edge| Some(edge.face().as_inner()?.fix()))
                .collect();
            unchecked.retain(|facet| !changed.contains(facet));
            unchecked.extend(changed);
        }
    }

    let area = geometry::normal(face)[2];
    let shares = |at: Position| {
        [geometry::normal([a, at, c])[2] / area, geometry::normal([a, b, at])[2] / area, at[2]]
    };
    let facets = surface.inner_faces().map(|facet| facet.vertices().map(|vertex| vertex.data().0));
    // A face can be a sliver itself, and still needs its heights.
    let counts =
        |&facet: &[Position; 3]| !is_sliver(facet) || geometry::normal(facet)[2] > SLIVER * area;
    facets.filter(counts).map(|facet| facet.map(shares)).collect()
}

fn is_sliver(facet: [Position; 3]) -> bool {
    let [low, high] = geometry::extent(facet);
    geometry::normal(facet)[2] <= SLIVER * (high[0] - low[0] + high[1] - low[1])
}

fn add_edge_points(
    mut ends: [Position; 2],
    heights: &Heights,
    tolerance: f64,
    points: &mut Vec<Position>,
) {
    if ends[1][..2] < ends[0][..2] {
        ends.reverse();
    }
    let [from, to] = ends;
    let steps = (to[0] - from[0]).abs().max((to[1] - from[1]).abs()).ceil() as usize;
    let sample = |step: usize| {
        let at =
            [0, 1].map(|axis| from[axis] + (to[axis] - from[axis]) * step as f64 / steps as f64);
        [at[0], at[1], heights.at(at)]
    };
    let samples: Vec<Position> = (0..=steps).map(sample).collect();
    let mut stretches = vec![(0, steps)];
    while let Some((first, last)) = stretches.pop() {
        let gradient = (samples[last][2] - samples[first][2]) / (last - first) as f64;
        let error =
            |at: usize| (samples[at][2] - samples[first][2] - gradient * (at - first) as f64).abs();
        let furthest = (first + 1..last).max_by(|&a, &b| error(a).total_cmp(&error(b)));
        if let Some(at) = furthest.filter(|&at| error(at) > tolerance) {
            points.push(samples[at]);
            stretches.extend([(first, at), (at, last)]);
        }
    }
}

/// The cells inside one face.
struct Ground<'a> {
    heights: &'a Heights,
    tolerance: f64,
    /// The face's edges, moved in by [`RIM`].
    inner_edges: [Edge; 3],
}

/// The points at which `x * self[0] + y * self[1] + self[2]` is not negative.
type Edge = [f64; 3];

/// The edges of an anticlockwise triangle, moved in by `inset`.
fn edges([a, b, c]: [Position; 3], inset: f64) -> [Edge; 3] {
    [[a, b], [b, c], [c, a]].map(|[from, to]| {
        let (x, y) = (from[1] - to[1], to[0] - from[0]);
        [x, y, -x * from[0] - y * from[1] - inset * (x * x + y * y).sqrt()]
    })
}

impl<'a> Ground<'a> {
    fn new(face: [Position; 3], heights: &'a Heights, tolerance: f64) -> Self {
        Self { heights, tolerance, inner_edges: edges(face, RIM) }
    }

    /// The middle of the cell under `facet` that is furthest from it, if that is too far.
    fn furthest_from(&self, facet: [Position; 3]) -> Option<Position> {
        if is_sliver(facet) {
            return None;
        }
        let ([low, high], [across, along, up]) = (geometry::extent(facet), geometry::normal(facet));
        let (slope, own_edges) = ([-across / up, -along / up], edges(facet, -SLIVER));
        let (mut limit, mut furthest) = (self.tolerance, None);
        for row in (low[1] - 0.5).ceil() as i32..=(high[1] - 0.5).floor() as i32 {
            let y = f64::from(row) + 0.5;
            let (mut left, mut right) = (low[0], high[0]);
            for &[per_x, per_y, constant] in own_edges.iter().chain(&self.inner_edges) {
                match per_y * y + constant {
                    rest if per_x > 0.0 => left = left.max(-rest / per_x),
                    rest if per_x < 0.0 => right = right.min(-rest / per_x),
                    rest if rest < 0.0 => right = f64::NEG_INFINITY,
                    _ => {}
                }
            }
            let at_row = facet[0][2] + slope[1] * (y - facet[0][1]);
            for column in (left - 0.5).ceil() as i32..=(right - 0.5).floor() as i32 {
                let x = f64::from(column) + 0.5;
                let Some(height) = self.heights.of_cell([column, row]) else { continue };
                let error = (height - at_row - slope[0] * (x - facet[0][0])).abs();
                if error > limit {
                    (limit, furthest) = (error, Some([x, y, height]));
                }
            }
        }
        furthest
    }
}
