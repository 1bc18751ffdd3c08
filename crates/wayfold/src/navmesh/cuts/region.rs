//! A convex part of a polygon, and the one way in which it is halved.
//!
//! Halves depend on the shape alone. Their borders run along the plan axes, so that points on them
//! are exactly in line, and at round numbers, so that they continue those of the regions next door.

use super::rect::Rect;
use super::rim;
use crate::geometry::tolerance::FLUSH;
use crate::geometry::{Vec2, sides};

use crate::navmesh::mesh::{EdgeId, Mesh, PolygonId};

/// A region that is shorter than this, in metres, is not halved.
const SHORTEST: f64 = 4e-3;
/// How far a border keeps from the corners of the region that it halves.
const CLEARANCE: f64 = 8.0 * FLUSH;
/// By how much it steps aside for one. A power of two.
const SIDESTEP: f64 = 1.0 / 4096.0;
/// Borders are this far off the round numbers, where levels have their own walls and crates.
const OFFSETS: [f64; 2] = [0.093_171_830_927, 0.071_528_364_119];
/// Bounds are this much too wide, to hold every line that can be bent onto the region's outline.
const MARGIN: f64 = 4.0 * FLUSH;

pub(super) struct Region {
    pub(super) polygon: PolygonId,
    /// Anticlockwise.
    pub(super) corners: Vec<Vec2>,
    /// The polygon's edge that each side is a part of, if any.
    pub(super) edges: Vec<Option<EdgeId>>,
}

impl Region {
    /// `mesh` is the uncut one.
    pub(super) fn whole(mesh: &Mesh, polygon: PolygonId) -> Self {
        let corners = mesh.edges(polygon).iter().map(|edge| edge.origin).collect();
        Self { polygon, corners, edges: mesh.edge_ids(polygon).map(Some).collect() }
    }

    pub(super) fn bounds(&self) -> Rect {
        Rect::around(&self.corners).grown(MARGIN)
    }

    pub(super) fn sides(&self) -> impl Iterator<Item = ([Vec2; 2], Option<EdgeId>)> {
        sides(&self.corners).zip(self.edges.iter().copied())
    }

    pub(super) fn holds(&self, point: Vec2) -> bool {
        sides(&self.corners).all(|[a, b]| (b - a).cross(point - a) > 0.0)
    }

    /// `None` if it is too small or too thin. `mesh` is the uncut one.
    pub(super) fn halves(&self, mesh: &Mesh) -> Option<[Self; 2]> {
        let (axis, border) = self.border()?;
        let mut halves = [(); 2].map(|()| (Vec::with_capacity(4), Vec::with_capacity(4)));
        let mut ends = Vec::new();
        for (side, edge) in self.sides() {
            let mut add = |half: usize, corner, edge| {
                halves[half].0.push(corner);
                halves[half].1.push(edge);
            };
            let [from, to] = side.map(|end| usize::from(end.along(axis) > border));
            add(from, side[0], edge);
            if from != to {
                // From the whole edge, so that every region along it gets the same bits.
                let [a, b] = edge.map_or(side, |edge| rim::ends(mesh, edge));
                let at = a.lerp(b, (border - a.along(axis)) / (b - a).along(axis));
                let end = if axis == 0 { Vec2::new(border, at.y) } else { Vec2::new(at.x, border) };
                add(from, end, None);
                add(to, end, edge);
                ends.push(end);
            }
        }

        matches!(ends[..], [a, b] if a.distance(b) > CLEARANCE)
            .then(|| halves.map(|(corners, edges)| Self { polygon: self.polygon, corners, edges }))
    }

    /// The longer axis, and the roundest place in the middle half of it.
    fn border(&self) -> Option<(usize, f64)> {
        let Rect { low, high } = self.bounds();
        let axis = usize::from(high.y - low.y > high.x - low.x);
        let length = (high - low).along(axis);
        if length < SHORTEST {
            return None;
        }
        let [first, last] =
            [0.25, 0.75].map(|share| low.along(axis) + share * length - OFFSETS[axis]);
        let power_of_two = f64::from_bits(length.to_bits() & f64::INFINITY.to_bits());
        let multiples = [1.0, 0.5].map(|it| it * power_of_two).map(|it| (first / it).ceil() * it);
        let roundest = multiples.into_iter().find(|&it| it <= last);
        let places = std::iter::successors(roundest, |it| Some(it + SIDESTEP));
        let is_clear =
            |at: &f64| self.corners.iter().all(|it| (it.along(axis) - at).abs() > CLEARANCE);
        let border =
            places.take_while(|&it| it <= last).map(|it| it + OFFSETS[axis]).find(is_clear);
        Some((axis, border?))
    }
}
