//! Points and lines in plan view, counted in cells.

use std::ops::{Add, Mul, Sub};

use crate::geometry::Position;
use crate::order::{max, min};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Vec2(pub(crate) [f64; 2]);

impl Vec2 {
    #[inline]
    pub(crate) fn of([x, y, _]: Position) -> Self {
        Self([x, y])
    }

    #[inline]
    pub(crate) fn middle_of(cell: [i32; 2]) -> Self {
        Self(cell.map(|at| f64::from(at) + 0.5))
    }

    #[inline]
    pub(crate) fn cell(self) -> [i32; 2] {
        self.0.map(|at| cell_of(at) as i32)
    }

    #[inline]
    pub(crate) fn dot(self, other: Self) -> f64 {
        self.0[0] * other.0[0] + self.0[1] * other.0[1]
    }

    /// Positive if `other` points to the left of this.
    #[inline]
    pub(crate) fn cross(self, other: Self) -> f64 {
        self.0[0] * other.0[1] - self.0[1] * other.0[0]
    }

    #[inline]
    pub(crate) fn length(self) -> f64 {
        self.dot(self).sqrt()
    }

    /// The direction to the left of this one, with a length of 1.
    #[inline]
    pub(crate) fn left(self) -> Self {
        let length = self.length();
        Self([-self.0[1] / length, self.0[0] / length])
    }

    /// Turned anticlockwise by `angle`, in radians.
    pub(crate) fn turned(self, angle: f64) -> Self {
        let ((sin, cos), [x, y]) = (libm::sincos(angle), self.0);
        Self([x * cos - y * sin, x * sin + y * cos])
    }

    /// How far along the segment, from 0 to 1, its nearest point to this one is.
    #[inline]
    pub(crate) fn share_along(self, [from, to]: [Self; 2]) -> f64 {
        let length_squared = (to - from).dot(to - from);
        if length_squared == 0.0 {
            return 0.0;
        }
        ((self - from).dot(to - from) / length_squared).clamp(0.0, 1.0)
    }

    #[inline]
    pub(crate) fn onto(self, segment @ [from, to]: [Self; 2]) -> Self {
        from + (to - from) * self.share_along(segment)
    }

    #[inline]
    pub(crate) fn distance_to(self, segment: [Self; 2]) -> f64 {
        (self - self.onto(segment)).length()
    }
}

impl Add for Vec2 {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self([self.0[0] + other.0[0], self.0[1] + other.0[1]])
    }
}

impl Sub for Vec2 {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self([self.0[0] - other.0[0], self.0[1] - other.0[1]])
    }
}

impl Mul<f64> for Vec2 {
    type Output = Self;

    #[inline]
    fn mul(self, factor: f64) -> Self {
        Self([self.0[0] * factor, self.0[1] * factor])
    }
}

/// The cell that a coordinate is in. On most targets `floor` is a call into the C library.
#[inline]
pub(crate) fn cell_of(at: f64) -> i64 {
    let whole = at as i64;
    whole.saturating_sub((whole as f64 > at).into())
}

/// The point at `share` of the way from `from` to `to`.
#[inline]
pub(crate) fn lerp(from: Position, to: Position, share: f64) -> Position {
    [0, 1, 2].map(|axis| from[axis] + (to[axis] - from[axis]) * share)
}

/// The part of `range` in which a value that goes steadily from `at_0` to `at_1` is not negative.
/// It ends before it starts if there is none.
#[inline]
pub(crate) fn where_positive([start, end]: [f64; 2], at_0: f64, at_1: f64) -> [f64; 2] {
    match at_0 / (at_0 - at_1) {
        _ if at_0 >= 0.0 && at_1 >= 0.0 => [start, end],
        _ if at_0 < 0.0 && at_1 < 0.0 => [1.0, 0.0],
        zero if at_0 < 0.0 => [max(start, zero), end],
        zero => [start, min(end, zero)],
    }
}
