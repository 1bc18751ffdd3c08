//! The polylines of the edges that are not straight.
//!
//! Edges between the same two nodes share a curve if they run along one line, in either direction.
//! That is what makes a curved lane two-way for a route that starts on it.

use super::{Lists, NONE};
use crate::base::random::running_sums;
use crate::base::sort::Sort;
use crate::geometry::Spot;

/// Lines that keep this close are one, in metres. A curve and its reverse are seldom cut into
/// segments at the same points.
const SAME_LINE: f64 = 0.01;
/// An edge is compared with this many curves between its nodes at most, to bound the work.
const MOST_COMPARED: usize = 16;

/// An edge's number, and the points that it passes between its nodes.
pub(super) type Bends = (u32, Vec<Spot>);

#[derive(Clone, Copy, Default)]
pub(super) struct Vertex {
    pub(super) spot: Spot,
    /// Of the curve's length, from its start. It rises strictly.
    pub(super) share: f64,
}

pub(super) struct Curves {
    /// By edge: its curve, or `NONE` if it is straight. Empty if all are.
    of_edge: Vec<u32>,
    /// By curve: from the node with the lower index to the other, both included.
    vertices: Lists<Vertex>,
    lengths: Vec<f64>,
}

impl Curves {
    pub(super) fn new(spots: &[Spot], ends: &[[u32; 2]], mut bends: Vec<Bends>) -> Self {
        let pair = |&(edge, _): &Bends| {
            let [from, to] = ends[edge as usize];
            [from.min(to), from.max(to)]
        };
        bends.arrange_by_key(pair);
        let mut curves = Self { of_edge: Vec::new(), vertices: Lists::new(), lengths: Vec::new() };
        for parallel in bends.chunk_by(|a, b| pair(a) == pair(b)) {
            let first = curves.lengths.len() as u32;
            for (edge, bends) in parallel {
                let [from, to] = ends[*edge as usize];
                let mut line =
                    [&[spots[from as usize]], &bends[..], &[spots[to as usize]]].concat();
                if from > to {
                    line.reverse();
                }
                if let Some(curve) = curves.find_or_add(&line, first) {
                    curves.of_edge.resize(ends.len(), NONE);
                    curves.of_edge[*edge as usize] = curve;
                }
            }
        }
        curves
    }

    /// The curve along `line`, among those from `first` on; or `None` if the line is straight.
    fn find_or_add(&mut self, line: &[Spot], first: u32) -> Option<u32> {
        let (vertices, length) = measured(line)?;
        if keeps_to(&vertices, &[vertices[0], vertices[vertices.len() - 1]]) {
            return None;
        }
        let count = self.lengths.len() as u32;
        let known = (first..count).take(MOST_COMPARED).find(|&curve| {
            keeps_to(&vertices, self.vertices(curve)) && keeps_to(self.vertices(curve), &vertices)
        });
        if known.is_none() {
            self.vertices.push(vertices);
            self.lengths.push(length);
        }
        known.or(Some(count))
    }

    pub(super) fn is_empty(&self) -> bool {
        self.lengths.is_empty()
    }

    #[inline]
    pub(super) fn of_edge(&self, edge: u32) -> u32 {
        self.of_edge.get(edge as usize).copied().unwrap_or(NONE)
    }

    pub(super) fn vertices(&self, curve: u32) -> &[Vertex] {
        self.vertices.get(curve)
    }

    pub(super) fn length(&self, curve: u32) -> f64 {
        self.lengths[curve as usize]
    }

    /// The vertices of all curves.
    pub(super) fn spots(&self) -> impl Iterator<Item = Spot> {
        self.vertices.items().iter().map(|vertex| vertex.spot)
    }
}

/// The point `share` of the way along `vertices`.
pub(super) fn spot_along(vertices: &[Vertex], share: f64) -> Spot {
    let next = vertices.partition_point(|it| it.share <= share).clamp(1, vertices.len() - 1);
    let [a, b] = [vertices[next - 1], vertices[next]];
    a.spot.lerp(b.spot, (share - a.share) / (b.share - a.share))
}

/// The vertices of `line`, without repeats, and its length; or `None` if it has no length.
fn measured(line: &[Spot]) -> Option<(Vec<Vertex>, f64)> {
    let steps = (0..line.len()).map(|at| line[at.saturating_sub(1)].distance(line[at]));
    let distances = running_sums(steps);
    let length = distances.last().copied().filter(|&length| length > 0.0)?;
    let vertex = |(&spot, distance): (&Spot, f64)| Vertex { spot, share: distance / length };
    let mut vertices: Vec<Vertex> = line.iter().zip(distances).map(vertex).collect();
    vertices.dedup_by_key(|vertex| vertex.share);
    Some((vertices, length))
}

/// Whether each vertex of `line` is near the point that is as far along `other`.
fn keeps_to(line: &[Vertex], other: &[Vertex]) -> bool {
    line.iter().all(|it| it.spot.distance(spot_along(other, it.share)) <= SAME_LINE)
}
