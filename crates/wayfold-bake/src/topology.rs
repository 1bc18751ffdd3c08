//! Which triangles meet at which edges, once vertices in the same place are one.

use rustc_hash::FxHashMap;

use crate::geometry::{self, Position};
use crate::mesh::Mesh;
use crate::sort::sort;

/// Vertices that round to the same multiple of this many metres are one.
const WELD: f64 = 1e-4;
/// Triangles that leave an edge within about half a degree of each other lie on top of each other.
const SAME_WING_COSINE: f64 = 0.99996;
/// The most triangles at one edge that are compared with one another.
const MAX_RIVALS: usize = 16;

/// One triangle's use of an edge.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Side {
    ends: u64,
    pub(crate) triangle: u32,
    /// The triangle's corner at which it starts.
    pub(crate) corner: u8,
    pub(crate) is_forward: bool,
    /// The same for sides whose triangles leave the edge the same way, as a sheet's two faces do.
    pub(crate) wing: u8,
}

/// The sides of all triangles that welding leaves whole, sorted by edge. A triangle that repeats
/// another is left out, or the two would never pair up.
pub(crate) struct Edges(Vec<Side>);

impl Edges {
    pub(crate) fn new(mesh: &Mesh) -> Self {
        let welded = weld(mesh);
        let corners =
            |triangle: u32| mesh.vertices(triangle as usize).map(|at| welded[at as usize]);
        let mut triangles: Vec<([u32; 3], u32)> = (0..mesh.len() as u32)
            .filter_map(|triangle| {
                let mut corners @ [a, b, c] = corners(triangle);
                corners.rotate_left(if a < b.min(c) { 0 } else { 1 + usize::from(c < b) });
                (a != b && b != c && c != a).then_some((corners, triangle))
            })
            .collect();
        sort(&mut triangles);
        triangles.dedup_by_key(|(corners, _)| *corners);

        let sides_of = |(_, triangle): ([u32; 3], u32)| {
            let corners = corners(triangle);
            [0, 1, 2].map(|corner| {
                let (from, to) = (corners[corner], corners[(corner + 1) % 3]);
                let ends = u64::from(from.min(to)) << 32 | u64::from(from.max(to));
                Side { ends, triangle, corner: corner as u8, is_forward: from < to, wing: 0 }
            })
        };
        let mut sides: Vec<Side> = triangles.into_iter().flat_map(sides_of).collect();
        sort(&mut sides);
        for edge in sides.chunk_by_mut(|a, b| a.ends == b.ends).filter(|edge| edge.len() > 1) {
            number_wings(mesh, edge);
        }
        Self(sides)
    }

    /// The sides of each edge.
    pub(crate) fn list(&self) -> impl Iterator<Item = &[Side]> {
        self.0.chunk_by(|a, b| a.ends == b.ends)
    }
}

impl Side {
    /// At right angles to the edge and the triangle. It does not depend on the winding.
    pub(crate) fn axis(&self, mesh: &Mesh) -> Position {
        mesh.normal(self.triangle as usize).map(|part| if self.is_forward { part } else { -part })
    }
}

/// The same for positions that are one vertex.
pub(crate) fn welded(position: Position, cell: f64) -> [i64; 3] {
    let units = [cell / WELD, cell / WELD, 1.0 / WELD];
    [0, 1, 2].map(|axis| (position[axis] * units[axis]).round() as i64)
}

fn weld(mesh: &Mesh) -> Vec<u32> {
    let mut numbers = FxHashMap::default();
    let number = |&position: &Position| {
        let next = numbers.len() as u32;
        *numbers.entry(welded(position, mesh.cell)).or_insert(next)
    };
    mesh.positions.iter().map(number).collect()
}

fn number_wings(mesh: &Mesh, edge: &mut [Side]) {
    let mut axes = [[0.0; 3]; MAX_RIVALS];
    for (at, side) in edge.iter_mut().enumerate() {
        side.wing = at.min(MAX_RIVALS) as u8;
        if at < MAX_RIVALS {
            let own = side.axis(mesh);
            let is_parallel = |other: &Position| {
                let lengths = (geometry::dot(own, own) * geometry::dot(*other, *other)).sqrt();
                geometry::dot(own, *other) > SAME_WING_COSINE * lengths
            };
            side.wing = axes[..at].iter().position(is_parallel).unwrap_or(at) as u8;
            axes[at] = own;
        }
    }
}

/// Disjoint sets of numbers, each named by its least.
pub(crate) struct Sets(Vec<u32>);

impl Sets {
    pub(crate) fn new(count: usize) -> Self {
        Self((0..count as u32).collect())
    }

    pub(crate) fn root(&mut self, mut item: u32) -> u32 {
        let parents = &mut self.0;
        while parents[item as usize] != item {
            parents[item as usize] = parents[parents[item as usize] as usize];
            item = parents[item as usize];
        }
        item
    }

    pub(crate) fn join(&mut self, one: u32, other: u32) {
        let (one, other) = (self.root(one), self.root(other));
        self.0[one.max(other) as usize] = one.min(other);
    }
}
