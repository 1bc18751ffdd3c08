//! Positions, and what can be asked of one triangle.

use std::ops::Deref;

use crate::order::{max, min};

/// Cells along the two plan axes, then metres above the scene's base height.
pub(crate) type Position = [f64; 3];

/// `(b - a) × (c - a)`.
#[inline]
pub(crate) fn normal([a, b, c]: [Position; 3]) -> [f64; 3] {
    let [u, v] = [b, c].map(|corner| [0, 1, 2].map(|axis| corner[axis] - a[axis]));
    [u[1] * v[2] - u[2] * v[1], u[2] * v[0] - u[0] * v[2], u[0] * v[1] - u[1] * v[0]]
}

#[inline]
pub(crate) fn dot(a: Position, b: Position) -> f64 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

/// The height of a triangle over a point in plan view, if it covers that point.
#[inline]
pub(crate) fn height_at([a, b, c]: [Position; 3], [x, y]: [f64; 2]) -> Option<f64> {
    let weight =
        |from: Position, to: Position| (from[0] - x) * (to[1] - y) - (from[1] - y) * (to[0] - x);
    let weights = [weight(b, c), weight(c, a), weight(a, b)];
    let total: f64 = weights.iter().sum();
    let covers = total != 0.0 && weights.iter().all(|weight| weight * total >= 0.0);
    covers.then(|| dot(weights, [a[2], b[2], c[2]]) / total)
}

/// The least and the greatest of each coordinate.
pub(crate) fn extent(positions: impl IntoIterator<Item = Position>) -> [Position; 2] {
    positions.into_iter().fold([[f64::INFINITY; 3], [f64::NEG_INFINITY; 3]], |[low, high], at| {
        [
            [0, 1, 2].map(|axis| min(low[axis], at[axis])),
            [0, 1, 2].map(|axis| max(high[axis], at[axis])),
        ]
    })
}

/// A triangle with up to two sides cut off.
#[derive(Default)]
pub(crate) struct Band {
    corners: [Position; 6],
    len: usize,
}

impl Deref for Band {
    type Target = [Position];

    fn deref(&self) -> &[Position] {
        &self.corners[..self.len]
    }
}

/// The part of a triangle that is between two values of the second plan axis.
#[inline]
pub(crate) fn clip_to_band(corners: [Position; 3], low: f64, high: f64) -> Band {
    let mut band = Band::default();
    for [from, to] in [[0, 1], [1, 2], [2, 0]].map(|ends| ends.map(|end| corners[end])) {
        if max(from[1], to[1]) < low || min(from[1], to[1]) > high {
            continue;
        }
        for end in [from, to] {
            let y = end[1].clamp(low, high);
            let share = (y - from[1]) / (to[1] - from[1]);
            let along = |axis: usize| from[axis] + (to[axis] - from[axis]) * share;
            band.corners[band.len] = if y == end[1] { end } else { [along(0), y, along(2)] };
            band.len += 1;
        }
    }
    band
}
