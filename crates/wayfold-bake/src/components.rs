//! Dividing a level into connected surfaces, closed or open.
//!
//! Any surface that has a free edge is peeled away, triangle by triangle. That frees a crate from
//! the floor that it is welded to, and what is left is closed.

use crate::geometry::{self, Position};
use crate::mesh::Mesh;
use crate::topology::{Edges, Sets, Side};

/// Triangles that are joined by edges.
pub(crate) struct Component {
    pub(crate) triangles: Vec<u32>,
    pub(crate) extent: [Position; 2],
    /// Its free edges. It has none if it is closed.
    pub(crate) rim: Vec<[Position; 2]>,
    /// Whether each edge has as many triangles one way as the other.
    pub(crate) is_paired: bool,
}

/// The closed surfaces, and those that were peeled off them.
pub(crate) fn find(mesh: &Mesh, edges: &Edges, headroom: f64) -> Vec<Component> {
    let edges: Vec<&[Side]> = edges.list().collect();
    let is_closed = peel(mesh.len(), &edges);
    let part = |edge: &'_ [Side], closed: bool, sides: &mut Vec<Side>| {
        sides.clear();
        sides.extend(edge.iter().filter(|side| is_closed[side.triangle as usize] == closed));
    };
    let (mut sets, mut sides) = (Sets::new(mesh.len()), Vec::new());
    let (mut free, mut unpaired, mut is_used) = (Vec::new(), Vec::new(), vec![false; mesh.len()]);
    for (edge, closed) in edges.iter().flat_map(|edge| [(edge, true), (edge, false)]) {
        part(edge, closed, &mut sides);
        let Some(&first) = sides.first() else { continue };
        sides.iter().for_each(|side| is_used[side.triangle as usize] = true);
        if !closed && is_flush(mesh, &sides, headroom) {
            free.extend(&sides);
            continue;
        }
        sides.iter().for_each(|side| sets.join(first.triangle, side.triangle));
        if sides.iter().all(|side| side.wing == first.wing) {
            free.push(first);
        } else if 2 * sides.iter().filter(|side| side.is_forward).count() != sides.len() {
            unpaired.push(first.triangle);
        }
    }

    let (mut components, mut numbers) = (Vec::new(), vec![0; mesh.len()]);
    for triangle in (0..mesh.len()).filter(|&triangle| is_used[triangle]) {
        let (root, corners) = (sets.root(triangle as u32) as usize, mesh.corners(triangle));
        if root == triangle {
            numbers[root] = components.len() as u32;
            let extent = [corners[0]; 2];
            components.push(Component {
                triangles: Vec::new(),
                extent,
                rim: Vec::new(),
                is_paired: true,
            });
        }
        numbers[triangle] = numbers[root];
        let component = &mut components[numbers[root] as usize];
        component.triangles.push(triangle as u32);
        component.extent = geometry::extent(corners.into_iter().chain(component.extent));
    }
    for triangle in unpaired {
        components[numbers[triangle as usize] as usize].is_paired = false;
    }
    for side in free {
        let (corners, at) = (mesh.corners(side.triangle as usize), usize::from(side.corner));
        let component = &mut components[numbers[side.triangle as usize] as usize];
        component.rim.push([corners[at], corners[(at + 1) % 3]]);
    }
    components
}

/// For each triangle, whether it is left once those with a free edge have gone.
fn peel(triangles: usize, edges: &[&[Side]]) -> Vec<bool> {
    let (mut edges_of, mut is_left) = (vec![[0_u32; 3]; triangles], vec![false; triangles]);
    for (edge, number) in edges.iter().zip(0..) {
        for side in *edge {
            edges_of[side.triangle as usize][usize::from(side.corner)] = number;
            is_left[side.triangle as usize] = true;
        }
    }
    let mut unchecked: Vec<u32> = (0..edges.len() as u32).collect();
    while let Some(edge) = unchecked.pop().map(|edge| edges[edge as usize]) {
        let mut wings = edge.iter().filter(|it| is_left[it.triangle as usize]).map(|it| it.wing);
        if wings.next().is_some_and(|first| wings.all(|wing| wing == first)) {
            for triangle in edge.iter().map(|side| side.triangle as usize) {
                if std::mem::take(&mut is_left[triangle]) {
                    unchecked.extend(edges_of[triangle]);
                }
            }
        }
    }
    is_left
}

/// Whether the two sides of an edge are the rim of a floor and the foot of a wall that faces away
/// from it: a block that is flush with the floor, and no part of it.
fn is_flush(mesh: &Mesh, sides: &[Side], headroom: f64) -> bool {
    let &[one, other] = sides else { return false };
    let rise = |side: Side| {
        let (corners, at) = (mesh.corners(side.triangle as usize), usize::from(side.corner));
        corners[(at + 2) % 3][2] - corners[at][2]
    };
    let stands_on = |wall: Side, floor: Side| {
        let normal = mesh.normal(floor.triangle as usize);
        rise(wall) >= headroom && normal[2] > normal[0].abs() + normal[1].abs()
    };
    one.is_forward == other.is_forward && (stands_on(one, other) || stands_on(other, one))
}
