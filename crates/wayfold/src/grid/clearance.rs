//! Which points of a grid are far enough from every blocked cell.
//!
//! Along a step between two centres, the distance to a blocked square is least at an end or, on a
//! diagonal, at the corner that it passes. So centres and corners are all that need testing. In
//! half cells their squared distances are whole numbers, and the test is exact.

use super::bits::Bits;
use super::lattice::Lattice;

/// The least squared distance, in half cells, that suits an agent whose radius is this many cells.
pub(super) fn needed(radius: f64) -> u64 {
    // A radius of 0.15 must fit where three cells of 0.1 do, however the division rounded.
    (4.0 * radius * radius * (1.0 - 1e-12)).ceil() as u64
}

/// The `free` cells whose centres have the `needed` clearance.
pub(super) fn of_centres(lattice: &Lattice, free: &Bits, needed: u64) -> Bits {
    erode(lattice, free, needed, |cells| (2 * cells).saturating_sub(1))
}

/// Those of `corners`, which have four free cells round them, that have the `needed` clearance.
pub(super) fn of_corners(lattice: &Lattice, corners: &Bits, needed: u64) -> Bits {
    erode(lattice, corners, needed, |cells| 2 * cells)
}

/// Clears each bit that has a clear one too near. `gap` turns an offset in cells into half cells.
///
/// The disc is taken a row at a time from its rim inward, so each row only widens the one before.
fn erode(lattice: &Lattice, bits: &Bits, needed: u64, gap: impl Fn(u64) -> u64) -> Bits {
    let is_too_near = |across: u64, along: u64| gap(across).pow(2) + gap(along).pow(2) < needed;
    if is_too_near(0, (lattice.columns.min(lattice.rows) as u64).div_ceil(2)) {
        return Bits::empty(lattice);
    }
    let both = |bits: &Bits, first: isize, offset: isize| {
        bits.window_anywhere(first - offset) & bits.window_anywhere(first + offset)
    };
    let (mut result, mut wide, mut width) = (bits.clone(), bits.clone(), 0);
    let rows = (0..).take_while(|&along| is_too_near(0, along)).count();
    for along in (0..rows).rev() {
        while is_too_near(width + 1, along as u64) {
            wide = wide.derive(|first| wide.window_anywhere(first) & both(&wide, first, 1));
            width += 1;
        }
        for (word, first) in result.words.iter_mut().zip((0..).step_by(64)) {
            *word &= both(&wide, first, (along * lattice.stride) as isize);
        }
    }
    result
}
