//! One leaf, less its obstacles, as convex pieces.
//!
//! The leaf is triangulated along the obstacles' outlines. Triangles that are covered are dropped,
//! and the rest are merged wherever they stay convex (Hertel and Mehlhorn, 1983).

use std::ops::Range;

use super::arrangement::Arrangement;
use super::patch::Patch;
use super::triangulation::Triangulation;
use crate::base::sort::Sort;
use crate::geometry::tolerance::FLUSH;
use crate::geometry::{Vec2, is_between, orient};
use crate::navmesh::NavMesh;
use crate::navmesh::overlay::PIECE_EDGES;

/// Bending lines through nearby points can make two of them cross. Then a coarser try is made.
const TOLERANCES: [f64; 3] = [FLUSH, 4.0 * FLUSH, 16.0 * FLUSH];

#[derive(Default)]
pub(super) struct Pieces {
    /// The range of each one's sides, and its area.
    pub(super) list: Vec<(Range<usize>, u8)>,
    /// Each side's first corner, and what is across it.
    pub(super) sides: Vec<(Vec2, Border)>,
}

#[derive(Clone, Copy)]
pub(super) enum Border {
    Wall,
    /// It starts at the point of the rim with this number.
    Rim(u32),
    Piece {
        piece: u32,
        side: u32,
    },
}

/// `rim` is the leaf's outline with the points where lines meet it.
pub(super) fn cut(navmesh: &NavMesh, leaf: &Patch, rim: &[Vec2]) -> Pieces {
    let (mut footprints, mut lines) = (Vec::with_capacity(8), Vec::with_capacity(32));
    for part in leaf.parts() {
        footprints.push(&*part.occupant.footprint);
        lines.extend_from_slice(&part.lines);
    }
    let polygon = leaf.region.polygon;
    let area_at = |point| {
        let (spot, mut mark) = (navmesh.spot(polygon, point), None);
        for footprint in &footprints {
            if footprint.covers(polygon, spot) {
                mark = mark.max(Some(footprint.area?));
            }
        }
        Some(mark.unwrap_or(navmesh.area_of(polygon)))
    };

    let attempt = |&tolerance: &f64| {
        let arrangement = Arrangement::new(&leaf.region.corners, rim, &lines, tolerance);
        let mut rings = Rings::triangulate(&arrangement, rim.len(), tolerance < TOLERANCES[2])?;
        rings.claim(area_at)?;
        rings.merge();
        Some(rings.pieces())
    };
    // Only a polygon too thin to have any ground fails every try.
    TOLERANCES.iter().find_map(attempt).unwrap_or_default()
}

/// Convex rings of sides. They start as triangles.
struct Rings<'a> {
    mesh: Triangulation<'a>,
    /// Of each side, its number along the rim if it is on that.
    rim: Vec<Option<u32>>,
    /// Of each side. `None` if it is outside the leaf, covered, or merged away.
    areas: Vec<Option<u8>>,
}

impl<'a> Rings<'a> {
    /// `None` if the rim cannot be kept, or if a segment cannot and `is_strict`.
    fn triangulate(arrangement: &'a Arrangement, rim_size: usize, is_strict: bool) -> Option<Self> {
        let mut mesh = Triangulation::new(&arrangement.points)?;
        let (mut rim, areas) = (vec![None; mesh.len()], vec![None; mesh.len()]);
        for at in 0..rim_size {
            rim[mesh.fix(at, (at + 1) % rim_size)?] = Some(at as u32);
        }
        for &[from, to] in &arrangement.segments {
            if mesh.fix(from, to).is_none() && is_strict {
                return None;
            }
        }
        Some(Self { mesh, rim, areas })
    }

    /// Gives each triangle within the rim the area at its middle. `None` if the rim is inside out.
    fn claim(&mut self, area_at: impl Fn(Vec2) -> Option<u8>) -> Option<()> {
        let mesh = &self.mesh;
        let (mut is_seen, mut waiting) = (vec![false; mesh.len()], Vec::with_capacity(mesh.len()));
        // A rim that does not touch itself has one inside.
        waiting.extend(self.rim.iter().position(Option::is_some));
        while let Some(first) = waiting.pop() {
            if is_seen[first] {
                continue;
            }
            let [a, b, c] = mesh.corners(first);
            (orient(a, b, c) > 0.0).then_some(())?;
            let area = area_at(a + ((b - a) + (c - a)) * (1.0 / 3.0));
            for at in [first, mesh.next(first), mesh.previous(first)] {
                (is_seen[at], self.areas[at]) = (true, area);
                if self.rim[at].is_none() && !is_seen[at ^ 1] {
                    waiting.push(at ^ 1);
                }
            }
        }
        Some(())
    }

    /// Removes sides between ground of one area, the longest first.
    fn merge(&mut self) {
        let mut inner = Vec::with_capacity(self.mesh.len() / 2);
        for at in (0..self.mesh.len()).step_by(2) {
            if self.areas[at].is_some() && self.areas[at] == self.areas[at ^ 1] {
                let length = (self.mesh.origin(at) - self.mesh.origin(at ^ 1)).length_squared();
                inner.push(u64::from((length as f32).to_bits()) << 32 | at as u64);
            }
        }
        inner.arrange();
        for at in inner.into_iter().rev().map(|key| key as u32 as usize) {
            let size = |side| self.mesh.ring(side).count() - 1;
            if self.stays_convex(at)
                && self.stays_convex(at ^ 1)
                && size(at) + size(at ^ 1) <= PIECE_EDGES
            {
                self.mesh.remove(at);
                (self.areas[at], self.areas[at ^ 1]) = (None, None);
            }
        }
    }

    /// Whether the origin of `side` is convex once that side and its twin are gone.
    fn stays_convex(&self, side: usize) -> bool {
        let ([b, _, a], c) =
            (self.mesh.corners(side), self.mesh.origin(self.mesh.next(side ^ 1) ^ 1));
        let bend = orient(a, b, c);
        bend > 0.0 || (bend == 0.0 && is_between(a, c, b))
    }

    fn pieces(&self) -> Pieces {
        let count = self.mesh.len();
        let (mut places, mut order) = (vec![Border::Wall; count], Vec::with_capacity(count));
        let mut list = Vec::with_capacity(count / 3);
        for first in 0..count {
            if let (Some(area), Border::Wall) = (self.areas[first], places[first]) {
                let start = order.len();
                for (at, side) in self.mesh.ring(first).zip(0..) {
                    places[at] = Border::Piece { piece: list.len() as u32, side };
                    order.push(at);
                }
                list.push((start..order.len(), area));
            }
        }
        let side = |&at| (self.mesh.origin(at), self.rim[at].map_or(places[at ^ 1], Border::Rim));
        Pieces { list, sides: order.iter().map(side).collect() }
    }
}
