//! Reading a layer's bits for jump point search: where a scan stops, and which scans of a sweep
//! find anything. The constant parameters are numbers of [`STEPS`].

use crate::grid::lattice::{CellId, Lattice};
use crate::grid::layer::{Layer, Lines, STEPS};

/// The most steps in one survey.
pub(super) const SURVEY: usize = 64;

/// A stretch of a sweep.
pub(super) struct Survey {
    pub(super) steps: usize,
    /// For each of the two scans, a bit for each step after which it ends at a jump point.
    pub(super) hits: [u64; 2],
    /// Whether one more step leads to an end of one of [`Layer::squeezes`].
    pub(super) meets_squeeze: bool,
}

/// Sweeps from `at` by `STEP`, scanning by `ONE`, which is along a row, and by `OTHER`. No branch
/// depends on what a scan finds, since that cannot be predicted.
#[inline(always)]
pub(super) fn survey<const STEP: usize, const ONE: usize, const OTHER: usize>(
    layer: &Layer,
    [rows, columns]: &[Lattice; 2],
    at: [usize; 2],
) -> Survey {
    let [x, y] = STEPS[STEP];
    let to_corner = usize::from(x > 0) + usize::from(y > 0) * rows.stride;
    let (mut cell, mut turned) = (rows.id(at), columns.id([at[1], at[0]]));
    let mut survey = Survey { steps: 0, hits: [0; 2], meets_squeeze: false };
    while survey.steps < SURVEY {
        let has_room = STEP < 4 || layer.corners.get(cell + to_corner);
        cell = cell.wrapping_add_signed(x + y * rows.stride as isize);
        turned = turned.wrapping_add_signed(y + x * columns.stride as isize);
        if !(has_room & layer.is_free(cell)) {
            break;
        }
        if layer.is_squeezed(cell) {
            survey.meets_squeeze = true;
            break;
        }
        let other = if OTHER < 2 { cell } else { turned };
        survey.hits[0] |= u64::from(is_hit::<ONE>(layer, cell)) << survey.steps;
        survey.hits[1] |= u64::from(is_hit::<OTHER>(layer, other)) << survey.steps;
        survey.steps += 1;
    }
    survey
}

#[inline(always)]
fn is_hit<const STEP: usize>(layer: &Layer, cell: CellId) -> bool {
    let lines = lines::<STEP>(layer);
    lines.free.get(advance::<STEP>(cell, steps_to_stop::<STEP>(lines, cell)))
}

#[inline(always)]
pub(super) fn lines<const STEP: usize>(layer: &Layer) -> &Lines {
    if STEP < 2 { &layer.rows } else { &layer.columns }
}

/// A cell's id on its own [`lines`], or its place along them, after some straight steps.
#[inline(always)]
pub(super) fn advance<const STEP: usize>(from: usize, steps: usize) -> usize {
    if STEP.is_multiple_of(2) { from + steps } else { from.wrapping_sub(steps) }
}

/// How far it is from `cell` to the next cell where a scan ends.
#[inline(always)]
pub(super) fn steps_to_stop<const STEP: usize>(lines: &Lines, cell: CellId) -> usize {
    let (is_forward, mut passed) = (STEP.is_multiple_of(2), 0);
    loop {
        let first = if is_forward { cell + passed + 1 } else { cell - passed - 64 };
        let stops = lines.stops[STEP % 2].window(first);
        if stops != 0 {
            let clear = if is_forward { stops.trailing_zeros() } else { stops.leading_zeros() };
            return passed + clear as usize + 1;
        }
        passed += 64;
    }
}

/// The places of the bits that are set, from the lowest.
#[inline(always)]
pub(in crate::grid) fn ones(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let place = (bits != 0).then(|| bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        place
    })
}
