//! The one route, of all that are equally short, that every search by jumps returns.
//!
//! A route's weight is its length, and then a tie-break. Both are whole numbers that add up step by
//! step, so a part of the lightest route is the lightest between its own ends, and that route stays
//! the lightest whatever is blocked beside it. The tie-break has two digits:
//!
//! 1. Each diagonal step adds what it adds to the squared distance from the first cell. That is less
//!    before a straight step than after it, so the lightest route takes its diagonal steps first,
//!    as jump point search needs.
//! 2. Each step adds the area that it sweeps round the first cell. Two shortest routes can cross
//!    only in a cell, so where they part they enclose some area, and no two of them weigh the same.

use std::ops::Add;

use crate::grid::lattice::At;
use crate::limits::MAX_CELLS;

/// The lengths of the two kinds of step. Their ratio is so near √2 that lengths compare as the true
/// ones do, unless they differ by more diagonal steps than this.
pub(in crate::grid) const STRAIGHT: u64 = 470_832;
pub(in crate::grid) const DIAGONAL: u64 = 665_857;
/// The first digit is even, and the second, a doubled area, differs by less than twice this.
const FIRST_DIGIT: i64 = MAX_CELLS as i64;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(in crate::grid) struct Weight {
    pub(in crate::grid) length: u64,
    /// It wraps. Only its difference from that of another route between the same ends counts.
    pub(in crate::grid) tie: i64,
}

impl Weight {
    /// Heavier than any route, with room to add one.
    pub(in crate::grid) const NO_WAY: Self = Self { length: u64::MAX / 2, tie: 0 };

    /// Of the lightest way between two cells if nothing were blocked.
    #[inline(always)]
    pub(in crate::grid) fn between(from: At, to: At) -> Self {
        let [[x0, y0], [x1, y1], [x2, y2]] =
            [from, elbow(from, to), to].map(|at| at.map(i64::from));
        let outward = (x1 * x1 + y1 * y1) - (x0 * x0 + y0 * y0);
        let swept = (x0 - x2) * y1 - (y0 - y2) * x1;
        Self { length: length(from, to), tie: outward * FIRST_DIGIT + swept }
    }

    #[inline(always)]
    pub(in crate::grid) fn beats(self, other: Self) -> bool {
        // The sign of the ties' difference is a borrow from the length, which saves a branch.
        self.length < other.length + (self.tie.wrapping_sub(other.tie) as u64 >> 63)
    }
}

impl Add for Weight {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self { length: self.length + other.length, tie: self.tie.wrapping_add(other.tie) }
    }
}

/// Of the shortest way between two cells if nothing were blocked.
#[inline(always)]
pub(in crate::grid) fn length(from: At, to: At) -> u64 {
    let [across, along] = [0, 1].map(|axis| u64::from(from[axis].abs_diff(to[axis])));
    STRAIGHT * across.max(along) + (DIAGONAL - STRAIGHT) * across.min(along)
}

/// Where the diagonal steps from one cell end, and the straight ones to the other begin.
#[inline(always)]
pub(in crate::grid) fn elbow(from: At, to: At) -> At {
    let ahead = [0, 1].map(|axis| i32::from(to[axis]) - i32::from(from[axis]));
    let steps = ahead[0].abs().min(ahead[1].abs());
    [0, 1].map(|axis| (i32::from(from[axis]) + ahead[axis].max(-steps).min(steps)) as u16)
}
