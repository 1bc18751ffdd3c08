//! Stairs whose treads are too short for the voxels.
//!
//! A cell has the height of the highest tread that touches it, so short treads look like a cliff, or
//! hide between two cells. The triangles themselves tell a tread from a moulding: a foot fits on it.

use crate::geometry;
use crate::plan::Vec2;
use crate::sort::sort_by;
use crate::voxels::Touches;

/// The side of the square that a tread must hold: half a cell, but at most this many metres.
const LONGEST_FOOT: f64 = 0.1;
/// Feet are tried this many cells apart at the least, so that large cells take no longer.
const FINEST_SEARCH: f64 = 0.125;
/// How far a tread may be from level, as a share of the slope's rise across a cell.
const UNEVENNESS: f32 = 0.4;

/// Whether treads in `cell` lead from the height `low` up to `high`, a step at a time.
pub(super) fn lead_up(touches: &Touches, cell: [i32; 2], [low, high]: [f32; 2]) -> bool {
    let step = touches.scene.climb;
    let floors =
        touches.near_cell(cell, [low, high]).filter(|&triangle| touches.part(triangle).is_floor());
    let tops = floors.map(|triangle| geometry::extent(touches.corners(triangle))[1][2] as f32);
    let mut treads: Vec<f32> = tops.filter(|&top| low < top && top < high).collect();
    sort_by(&mut treads, f32::total_cmp);
    treads.dedup();
    let mut reached = low;
    while high - reached > step {
        let mut within = treads.iter().rev().filter(|&&it| reached < it && it <= reached + step);
        match within.find(|&&tread| holds_a_foot(touches, cell, tread)) {
            Some(&tread) => reached = tread,
            None => return false,
        }
    }
    true
}

/// Whether there is uncovered floor for a foot at `height`, within two cells of `cell`.
pub(super) fn holds_a_foot(touches: &Touches, cell: [i32; 2], height: f32) -> bool {
    let (scene, unevenness) = (touches.scene, UNEVENNESS * touches.scene.rise);
    let heights = [height - unevenness, height + scene.headroom];
    let height = f64::from(height);
    let foot = (LONGEST_FOOT / scene.settings.cell).min(0.5);
    let is_tread = |at: Vec2| {
        let crossing = |triangle| {
            Some((geometry::height_at(touches.corners(triangle), at.0)?, touches.part(triangle)))
        };
        let below = |&(found, _): &(f64, _)| found < height + f64::from(scene.headroom);
        let crossings = touches.near_cell(at.cell(), heights).filter_map(crossing).filter(below);
        let top =
            crossings.max_by(|a, b| a.0.total_cmp(&b.0).then(a.1.is_floor().cmp(&b.1.is_floor())));
        top.is_some_and(|(top, part)| part.is_floor() && (top - height).abs() <= unevenness.into())
    };
    let spacing = (foot / 2.0).max(FINEST_SEARCH);
    let count = ((2.25 - foot / 2.0) / spacing) as i32;
    // From the middle outward, and off the round numbers at which treads end.
    let offsets = (0..2 * count).map(|at| f64::from(at / 2 * (1 - at % 2 * 2) - at % 2) + 0.51);
    let mut middles = offsets.clone().flat_map(|y| offsets.clone().map(move |x| Vec2([x, y])));
    middles.any(|offset| {
        let middle = Vec2::middle_of(cell) + offset * spacing;
        let corners = [[-0.5, -0.5], [0.5, 0.5], [-0.5, 0.5], [0.5, -0.5]];
        corners.into_iter().all(|corner| is_tread(middle + Vec2(corner) * foot))
    })
}
