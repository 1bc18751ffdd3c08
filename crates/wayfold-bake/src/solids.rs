//! Finding the surfaces of a level that enclose something, and whether that is a solid or a room.
//!
//! Any surface that has a free edge is peeled away, triangle by triangle. That frees a crate from
//! the floor that it is welded to, and what is left is closed. If its faces agree, they tell a solid
//! from a room. A closed surface whose faces do not, or one that lacks only its bottom, is a solid
//! unless it looks lived in.

use crate::geometry::{self, Position};
use crate::mesh::Mesh;
use crate::topology::{Edges, Sets, Side};

/// A closed surface with less volume, in cubic metres, has both faces of each triangle.
const LEAST_VOLUME: f64 = 1e-6;
/// A surface is a room if the faces that point inward outweigh the rest by this share of them all.
const INWARD_SHARE: f64 = 0.5;
/// A surface that covers this share of the level along both plan axes is round the level, not in it.
const WHOLE_LEVEL: f64 = 0.9;
/// The most things inside a surface's box that are tested against the surface itself.
const MAX_ENCLOSED: usize = 32;

const OPEN: u32 = u32::MAX;

/// A surface with an inside.
#[derive(Clone, Copy)]
pub(crate) struct Shell {
    /// Positive for a solid, and negative for a room.
    pub(crate) volume: f64,
    /// Whether each face points out of a solid, or into a room.
    pub(crate) is_oriented: bool,
    /// If it has no bottom: the height down to which it is solid.
    pub(crate) base: Option<f32>,
}

#[derive(Default)]
pub(crate) struct Shells {
    /// The shell of each triangle, or `OPEN`. Empty if no shell is a solid.
    of_triangles: Vec<u32>,
    pub(crate) list: Vec<Shell>,
}

impl Shells {
    #[inline]
    pub(crate) fn of(&self, triangle: usize) -> Option<u32> {
        self.of_triangles.get(triangle).copied().filter(|&shell| shell != OPEN)
    }

    /// Whether the triangle is known to face out of a solid.
    pub(crate) fn faces_out(&self, triangle: usize) -> bool {
        let shell = self.of(triangle).map(|shell| self.list[shell as usize]);
        shell.is_some_and(|shell| shell.is_oriented && shell.volume > 0.0)
    }
}

/// Triangles that are joined by edges.
struct Component {
    triangles: Vec<u32>,
    extent: [Position; 2],
    /// The lowest and the highest point of its free edges. `None` if it is closed.
    rim: Option<[f64; 2]>,
    /// Whether each edge has as many triangles one way as the other.
    is_paired: bool,
}

pub(crate) fn find(mesh: &Mesh, edges: &Edges, headroom: f32) -> Shells {
    let mut components = components(mesh, edges);
    components.sort_by(|a, b| a.extent[0][0].total_cmp(&b.extent[0][0]));
    let level = geometry::extent(components.iter().flat_map(|component| component.extent));
    let mut shells = Shells { of_triangles: vec![OPEN; mesh.len()], list: Vec::new() };
    for component in &components {
        let is_lived_in =
            || component.spans(level) || component.encloses_another(mesh, &components);
        if let Some(shell) =
            component.shell(mesh, headroom).filter(|it| it.is_oriented || !is_lived_in())
        {
            for &triangle in &component.triangles {
                shells.of_triangles[triangle as usize] = shells.list.len() as u32;
            }
            shells.list.push(shell);
        }
    }
    if shells.list.iter().any(|shell| shell.volume > 0.0) { shells } else { Shells::default() }
}

/// The closed surfaces, and those that were peeled off them.
fn components(mesh: &Mesh, edges: &Edges) -> Vec<Component> {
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
        for side in &sides {
            sets.join(first.triangle, side.triangle);
            is_used[side.triangle as usize] = true;
        }
        if sides.iter().all(|side| side.wing == first.wing) {
            free.push(first);
        } else if 2 * sides.iter().filter(|side| side.is_forward).count() != sides.len() {
            unpaired.push(first.triangle);
        }
    }

    let (mut components, mut numbers) = (Vec::new(), vec![OPEN; mesh.len()]);
    for triangle in (0..mesh.len()).filter(|&triangle| is_used[triangle]) {
        let (root, corners) = (sets.root(triangle as u32) as usize, mesh.corners(triangle));
        if root == triangle {
            numbers[root] = components.len() as u32;
            let extent = [corners[0]; 2];
            components.push(Component {
                triangles: Vec::new(),
                extent,
                rim: None,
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
        let [one, other] = [at, (at + 1) % 3].map(|corner| corners[corner][2]);
        let rim = &mut components[numbers[side.triangle as usize] as usize].rim;
        let [low, high] = rim.unwrap_or([one; 2]);
        *rim = Some([low.min(one).min(other), high.max(one).max(other)]);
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

impl Component {
    /// `None` if it has no inside, or has an opening that the agent may fit through.
    fn shell(&self, mesh: &Mesh, headroom: f32) -> Option<Shell> {
        let ([low, high], headroom) = (self.extent, f64::from(headroom));
        let is_too_low = |[bottom, top]: [f64; 2]| high[2] - bottom < headroom || high[2] <= top;
        if self.rim.is_some_and(|rim| rim[1] - rim[0] >= headroom || is_too_low(rim)) {
            return None;
        }
        let middle = [0, 1, 2].map(|axis| (low[axis] + high[axis]) / 2.0);
        let cone = |&triangle: &u32| {
            let corners = mesh.corners(triangle as usize);
            let apex = [0, 1, 2].map(|axis| corners[0][axis] - middle[axis]);
            geometry::dot(geometry::normal(corners), apex) * mesh.cell * mesh.cell / 6.0
        };
        let cones = self.triangles.iter().map(cone);
        let (volume, all) = cones.fold((0.0, 0.0), |(sum, all), it| (sum + it, all + it.abs()));
        if self.rim.is_none() && self.is_paired && volume.abs() > LEAST_VOLUME {
            return Some(Shell { volume, is_oriented: true, base: None });
        }
        let base = self.rim.map(|[_, top]| top as f32);
        (volume > -INWARD_SHARE * all).then_some(Shell { volume: all, is_oriented: false, base })
    }

    fn spans(&self, [low, high]: [Position; 2]) -> bool {
        (0..2).all(|axis| {
            self.extent[1][axis] - self.extent[0][axis] >= WHOLE_LEVEL * (high[axis] - low[axis])
        })
    }

    /// Whether another of `surfaces`, which are in order of their least x, is all inside it.
    fn encloses_another(&self, mesh: &Mesh, components: &[Self]) -> bool {
        let [low, high] = self.extent;
        let from = components.partition_point(|other| other.extent[0][0] <= low[0]);
        let is_in_box = |other: &&Self| {
            let [least, most] = other.extent;
            least[1] > low[1] && most[2] > low[2] && (0..3).all(|axis| most[axis] < high[axis])
        };
        let is_under_roof = |other: &Self| {
            let [least, most] = other.extent;
            [[least, least], [least, most], [most, least], [most, most]].into_iter().all(
                |[x, y]| {
                    let height =
                        |&at: &u32| geometry::height_at(mesh.corners(at as usize), [x[0], y[1]]);
                    self.triangles.iter().filter_map(height).any(|height| height > most[2])
                },
            )
        };
        let near = components[from..].iter().take_while(|other| other.extent[0][0] < high[0]);
        near.filter(is_in_box).take(MAX_ENCLOSED).any(is_under_roof)
    }
}
