//! One choice among routes that cost the same, so that every search gives the same route.
//!
//! Each line has a *moment*: the integral along it of a fixed, lopsided field. Of two routes that
//! tie, the one with the lesser sum wins. A line's moment is the sum of its parts' and the same
//! both ways, so parts of a winning route win too, wherever a search happens to divide it.

use crate::geometry::Vec2;
use crate::geometry::tolerance::{TIE, TIE_LENGTH};
use crate::navmesh::mesh::Mesh;

/// The field is the square of the distance along this, which no level is likely to be built along.
const AXIS: Vec2 = Vec2::new(0.793_701, 0.608_309);

/// The share by which two sums of the same moments can differ.
const ROUNDING: f64 = 1e-12;

/// What a way costs, and its moment.
#[derive(Clone, Copy, Default)]
pub(in crate::navmesh) struct Score {
    pub(in crate::navmesh) cost: f64,
    moment: f64,
}

impl From<f64> for Score {
    fn from(cost: f64) -> Self {
        Self { cost, moment: 0.0 }
    }
}

impl Score {
    /// With one more line, which costs `cost`.
    #[inline]
    pub(in crate::navmesh) fn plus(self, mesh: &Mesh, line: [Vec2; 2], cost: f64) -> Self {
        let origin = mesh.anchor;
        let (a, b) = (AXIS.dot(line[0] - origin), AXIS.dot(line[1] - origin));
        Self { cost: self.cost + cost, moment: self.moment + cost * (a * a + a * b + b * b) }
    }

    /// With a polyline, at a cost of 1.
    pub(in crate::navmesh) fn along(self, mesh: &Mesh, points: impl Iterator<Item = Vec2>) -> Self {
        let (mut score, mut last) = (self, None::<Vec2>);
        for to in points {
            if let Some(from) = last.replace(to) {
                score = score.plus(mesh, [from, to], from.distance(to));
            }
        }
        score
    }

    #[inline]
    pub(in crate::navmesh) fn beats(self, other: Self) -> bool {
        is_cheaper(self.cost, other.cost)
            || (!is_cheaper(other.cost, self.cost) && self.moment * (1.0 + ROUNDING) < other.moment)
    }
}

/// The most that ties with `cost`.
#[inline]
pub(in crate::navmesh) fn ceiling(cost: f64) -> f64 {
    cost * (1.0 + TIE) + TIE_LENGTH
}

#[inline]
pub(in crate::navmesh) fn is_cheaper(one: f64, other: f64) -> bool {
    ceiling(one) < other
}
