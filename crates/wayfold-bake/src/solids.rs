//! Finding the closed surfaces of a level, and whether each one holds a solid or a room.
//!
//! Any surface that has a free edge is peeled away, triangle by triangle. That frees a crate from
//! the floor that it is welded to. What is left is closed if its edges pair up.

use rustc_hash::FxHashMap;

use crate::scene::{self, Scene};

/// Vertices that round to the same multiple of this many metres are one.
const WELD: f64 = 1e-4;
/// A closed surface with less volume, in cubic metres, is a sheet with two sides.
const LEAST_VOLUME: f64 = 1e-6;

const OPEN: u32 = u32::MAX;

#[derive(Default)]
pub(crate) struct Shells {
    /// The shell of each triangle, or `OPEN`. Empty if no shell is a solid.
    of_triangles: Vec<u32>,
    /// Positive for a solid, whose faces point outward; negative for a room.
    pub(crate) volumes: Vec<f64>,
}

impl Shells {
    #[inline]
    pub(crate) fn of(&self, triangle: usize) -> Option<u32> {
        self.of_triangles.get(triangle).copied().filter(|&shell| shell != OPEN)
    }
}

/// One triangle's use of an edge.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Side {
    ends: u64,
    triangle: u32,
    is_forward: bool,
}

pub(crate) fn find(scene: &Scene) -> Shells {
    let sides = sides(scene);
    let edges: Vec<&[Side]> = sides.chunk_by(|a, b| a.ends == b.ends).collect();
    let is_left = peel(scene.len(), &edges);
    let left = |edge: &&'_ [Side]| {
        edge.iter().filter(|side| is_left[side.triangle as usize]).copied().collect::<Vec<_>>()
    };

    let mut parents: Vec<u32> = (0..scene.len() as u32).collect();
    let mut unpaired = Vec::new();
    for edge in edges
        .iter()
        .filter(|edge| edge.iter().any(|side| is_left[side.triangle as usize]))
        .map(left)
    {
        for pair in edge.windows(2) {
            let [one, other] = [pair[0], pair[1]].map(|side| root(&mut parents, side.triangle));
            parents[one.max(other) as usize] = one.min(other);
        }
        if 2 * edge.iter().filter(|side| side.is_forward).count() != edge.len() {
            unpaired.push(edge[0].triangle);
        }
    }

    let mut volumes = vec![0.0; scene.len()];
    for triangle in (0..scene.len()).filter(|&triangle| is_left[triangle]) {
        let shell = root(&mut parents, triangle as u32) as usize;
        let (corners, apex) = (scene.corners(triangle), scene.corners(shell)[0]);
        let normal = scene::normal(corners);
        let cone: f64 = (0..3).map(|axis| normal[axis] * (corners[0][axis] - apex[axis])).sum();
        volumes[shell] += cone * scene.settings.cell * scene.settings.cell / 6.0;
    }
    unpaired.into_iter().for_each(|triangle| volumes[root(&mut parents, triangle) as usize] = 0.0);
    if !volumes.iter().any(|&volume| volume > LEAST_VOLUME) {
        return Shells::default();
    }
    let shell = |triangle| {
        Some(root(&mut parents, triangle)).filter(|&it| volumes[it as usize].abs() > LEAST_VOLUME)
    };
    Shells {
        of_triangles: (0..scene.len() as u32).map(shell).map(|it| it.unwrap_or(OPEN)).collect(),
        volumes,
    }
}

/// The sides of all triangles that welding leaves whole, sorted by edge. A triangle that repeats
/// another is left out, or the two would never pair up.
fn sides(scene: &Scene) -> Vec<Side> {
    let mut numbers = FxHashMap::default();
    let units = [scene.settings.cell / WELD, scene.settings.cell / WELD, 1.0 / WELD];
    let weld = |position: &[f64; 3]| {
        let (key, next) =
            ([0, 1, 2].map(|axis| (position[axis] * units[axis]).round() as i64), numbers.len());
        *numbers.entry(key).or_insert(next as u32)
    };
    let welded: Vec<u32> = scene.positions.iter().map(weld).collect();
    let mut triangles: Vec<([u32; 3], u32)> = (0..scene.len() as u32)
        .filter_map(|triangle| {
            let mut corners @ [a, b, c] =
                scene.vertices(triangle as usize).map(|vertex| welded[vertex as usize]);
            corners.rotate_left(if a < b.min(c) { 0 } else { 1 + usize::from(c < b) });
            (a != b && b != c && c != a).then_some((corners, triangle))
        })
        .collect();
    triangles.sort_unstable();
    triangles.dedup_by_key(|(corners, _)| *corners);

    let side = |from: u32, to: u32, triangle| Side {
        ends: u64::from(from.min(to)) << 32 | u64::from(from.max(to)),
        triangle,
        is_forward: from < to,
    };
    let of = |([a, b, c], triangle): ([u32; 3], u32)| {
        [(a, b), (b, c), (c, a)].map(|(from, to)| side(from, to, triangle))
    };
    let mut sides: Vec<Side> = triangles.into_iter().flat_map(of).collect();
    sides.sort_unstable();
    sides
}

/// For each triangle, whether it is left once those with an edge to themselves have gone.
fn peel(triangles: usize, edges: &[&[Side]]) -> Vec<bool> {
    let mut edges_of = vec![([0_u32; 3], 0); triangles];
    for (edge, number) in edges.iter().zip(0..) {
        for side in *edge {
            let (own, count) = &mut edges_of[side.triangle as usize];
            own[*count] = number;
            *count += 1;
        }
    }
    let mut is_left: Vec<bool> = edges_of.iter().map(|&(_, count)| count == 3).collect();
    let mut users: Vec<usize> = edges.iter().map(|edge| edge.len()).collect();
    let mut free: Vec<usize> = (0..edges.len()).filter(|&edge| users[edge] == 1).collect();
    while let Some(edge) = free.pop() {
        for triangle in edges[edge].iter().map(|side| side.triangle as usize) {
            if std::mem::take(&mut is_left[triangle]) {
                for other in edges_of[triangle].0.map(|edge| edge as usize) {
                    users[other] -= 1;
                    free.extend((users[other] == 1).then_some(other));
                }
            }
        }
    }
    is_left
}

fn root(parents: &mut [u32], mut item: u32) -> u32 {
    while parents[item as usize] != item {
        parents[item as usize] = parents[parents[item as usize] as usize];
        item = parents[item as usize];
    }
    item
}
