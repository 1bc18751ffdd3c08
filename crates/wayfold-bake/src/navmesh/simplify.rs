//! From a border that follows the cells to one of a few straight lines.
//!
//! A wall that runs along the grid keeps its exact place. Anything else is a staircase that stands
//! for a slanted or curved line, and is simplified through the middles of its steps (Douglas and
//! Peucker, 1973). Each point has its own allowance, small where the region is narrow, so that
//! simplifying never closes a passage.
//!
//! Walls only have to stay in the strip that the radius trims off, unless that is too narrow for them.
//!
//! Invariant: the two regions on either side of a border simplify it to the same points.

use super::floors::SIDES;
use super::offset::BEHIND;
use super::outline::{Across, Stretch};

/// How far a border may stray, in cells. Steps of a straight line are up to 1 from a chord between
/// their middles, and a little more from one between corners. The two walls of the narrowest
/// diagonal passage are 0.7 apart.
const LOOSE: f64 = 1.2;
const TIGHT: f64 = 0.3;
/// How far the side of a cell can be from the true wall that it stands for.
const OFF_THE_WALL: f64 = 1.5;
/// The fewest cells in a row that can be a wall along the grid.
const SHORTEST_WALL: usize = 3;

/// A vertex of a simplified border.
#[derive(Clone, Copy)]
pub(super) struct Corner {
    /// In half cells.
    pub(super) at: [i32; 2],
    /// Whether the border from here to the next corner is a wall.
    pub(super) is_wall: bool,
}

#[derive(Clone, Copy)]
struct Sample {
    /// In half cells.
    at: [i32; 2],
    /// How far a chord may pass to its left and to its right, in cells; `None` if it is kept.
    allowance: Option<[f64; 2]>,
}

/// How far a wall may stray into the floor and away from it, for a radius of this many cells.
fn wall_allowance(radius: f64) -> [f64; 2] {
    let spare = (BEHIND * radius - OFF_THE_WALL).clamp(TIGHT, LOOSE);
    [if radius < OFF_THE_WALL { LOOSE } else { spare }, spare]
}

pub(super) fn ring(outline: &[Stretch], region: u32, radius: f64) -> Vec<Corner> {
    let count = outline.len();
    let goes_on = |a: &Stretch, b: &Stretch| a.across == b.across && !b.is_at_pinch;
    let junction =
        (0..count).find(|&at| !goes_on(&outline[(at + count - 1) % count], &outline[at]));
    let lowest = || (0..count).min_by_key(|&at| outline[at].start).unwrap_or(0);
    let mut outline = outline.to_vec();
    outline.rotate_left(junction.unwrap_or_else(lowest));

    let mut corners: Vec<Corner> = Vec::new();
    for chain in outline.chunk_by(goes_on) {
        let (across, mut samples) = (chain[0].across, samples(chain, radius));
        // Ties between points must fall the same way from both sides.
        if matches!(across, Across::Region(other) if other < region) {
            turn_round(&mut samples);
            simplify(&mut samples);
            turn_round(&mut samples);
        } else {
            simplify(&mut samples);
        }
        let kept = samples[..samples.len() - 1].iter().filter(|it| it.allowance.is_none());
        corners.extend(kept.map(|it| Corner { at: it.at, is_wall: across == Across::Wall }));
    }
    corners
}

fn turn_round(samples: &mut [Sample]) {
    samples.reverse();
    samples.iter_mut().filter_map(|it| it.allowance.as_mut()).for_each(|sides| sides.reverse());
}

/// The chain's ends, the ends of its walls along the grid, and the middle of every other stretch.
fn samples(chain: &[Stretch], radius: f64) -> Vec<Sample> {
    let along = |stretch: &Stretch, halves: i32| {
        [0, 1].map(|axis| {
            2 * stretch.start[axis] + halves * SIDES[usize::from(stretch.heading)][axis] as i32
        })
    };
    let kept = |at| Sample { at, allowance: None };
    let runs: Vec<&[Stretch]> = chain.chunk_by(|a, b| a.heading == b.heading).collect();
    let mut samples = vec![kept(along(&chain[0], 0))];
    for (number, run) in runs.iter().enumerate() {
        if runs.len() == 1 || is_along_grid(&runs, number) {
            samples.extend([along(&run[0], 0), along(&run[run.len() - 1], 2)].map(kept));
            continue;
        }
        // The riser between two steps looks along the border, so only they can tell the depth.
        let before = number.checked_sub(1).and_then(|at| runs[at].last());
        let treads = || before.into_iter().chain(runs.get(number + 1).map(|next| &next[0]));
        samples.extend(run.iter().map(|stretch| {
            let allowance = |is_deep: fn(&Stretch) -> bool| {
                let is_riser = run.len() == 1;
                if is_deep(stretch) || (is_riser && treads().all(is_deep)) { LOOSE } else { TIGHT }
            };
            let (left, [inward, outward]) = (allowance(|it| it.is_deep[0]), wall_allowance(radius));
            let sides = match stretch.across {
                Across::Wall => [left.min(inward), outward],
                _ => [left, allowance(|it| it.is_deep[1])],
            };
            Sample { at: along(stretch, 1), allowance: Some(sides) }
        }));
    }
    samples.push(kept(along(&chain[chain.len() - 1], 2)));
    samples.dedup_by_key(|sample| sample.at);
    samples
}

/// Whether a run of stretches is no step of a slanted line. Such a line goes on, at each end of a
/// step, by one cell aside and then another step of about the same length.
fn is_along_grid(runs: &[&[Stretch]], number: usize) -> bool {
    let own = runs[number];
    let breaks_off = |direction: isize| {
        let at =
            |steps: isize| number.checked_add_signed(steps * direction).and_then(|at| runs.get(at));
        let is_whole = at(3).is_some();
        at(1).is_some_and(|aside| aside.len() > 1)
            || at(2).is_some_and(|next| {
                next[0].heading != own[0].heading || (is_whole && 2 * next.len() + 1 < own.len())
            })
    };
    // Where a slanted line meets another wall, one end breaks off and the other goes on as before.
    let goes_on = |direction: isize| {
        number.checked_add_signed(3 * direction).is_some_and(|at| at < runs.len())
            && !breaks_off(direction)
    };
    own.len() >= SHORTEST_WALL
        && [(1, -1), (-1, 1)].into_iter().any(|(end, other)| breaks_off(end) && !goes_on(other))
}

/// Keeps enough of `samples` for the rest to be within their allowances.
fn simplify(samples: &mut [Sample]) {
    let mut from = 0;
    while from + 1 < samples.len() {
        let to = (from + 1..samples.len())
            .find(|&at| samples[at].allowance.is_none())
            .unwrap_or(samples.len() - 1);
        let mut furthest = (0.0, from);
        for at in from + 1..to {
            let (distance, is_left) = offset(samples[at].at, samples[from].at, samples[to].at);
            let allowance = samples[at].allowance.map_or(0.0, |sides| sides[usize::from(is_left)]);
            if distance > allowance.max(furthest.0) {
                furthest = (distance, at);
            }
        }
        if furthest.1 > from {
            samples[furthest.1].allowance = None;
        } else {
            from = to;
        }
    }
}

/// How many cells `point` is from the chord, and whether it is on the chord's left.
fn offset(point: [i32; 2], from: [i32; 2], to: [i32; 2]) -> (f64, bool) {
    let [[x, y], [u, v]] =
        [point, to].map(|at| [0, 1].map(|axis| f64::from(at[axis] - from[axis])));
    let share = ((x * u + y * v) / (u * u + v * v).max(1.0)).clamp(0.0, 1.0);
    let (across, along) = (x - u * share, y - v * share);
    ((across * across + along * along).sqrt() / 2.0, u * y - v * x > 0.0)
}
