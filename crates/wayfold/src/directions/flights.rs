//! Where a route climbs or goes down, whether by stairs, and past how many floors.

use super::{Manoeuvre, Part};
use crate::base::sort::Sort;
use crate::geometry::{Box3, Spot};
use crate::kinds::MapView;
use crate::model::track::Track;
use crate::probe::Probe;

/// Ground that rises less than this for a metre is level.
const LEVEL: f64 = 0.04;
/// A flight goes on over a landing of up to this many metres.
const LANDING: f64 = 3.0;
/// Less of a rise, in metres, is not told.
const LEAST_RISE: f64 = 0.25;
/// Many maps draw stairs as a slope. One that rises more than this for a metre, or 20°, is steeper than ramps are built.
const STEEPEST_RAMP: f64 = 0.36;
/// Floors are at least this many metres apart.
const LEAST_STOREY: f64 = 2.0;
/// They are looked for within this many metres of a flight.
const REACH: f64 = 8.0;
/// A level with under this share of the ground that the ends' floors have there is a landing.
const LANDING_SHARE: f64 = 0.3;
/// Ground within this many metres of a height is at that level.
const EVEN: f64 = 0.2;

/// The flights from one point of `track` to another.
pub(super) fn between(track: &Track, [first, last]: [usize; 2], probe: &mut Probe) -> Vec<Part> {
    let mut runs = Vec::<([usize; 2], f64)>::new();
    for at in first..last {
        let [run, rise] = slope([track.spots[at], track.spots[at + 1]]);
        if rise.abs() <= LEVEL * run {
            continue;
        }
        let near =
            |it: &&mut ([usize; 2], f64)| track.distances[at] - track.distances[it.0[1]] <= LANDING;
        let Some(([_, end], sum)) = runs.last_mut().filter(near) else {
            runs.push(([at, at + 1], rise));
            continue;
        };
        // Baked stairs are uneven, so a flight ends only where the ground has gone back by more than a step.
        let (turn, gain) = (*end, track.spots[at + 1].height - track.spots[*end].height);
        if gain * *sum > 0.0 {
            (*end, *sum) = (at + 1, *sum + gain);
        } else if gain.abs() >= LEAST_RISE.min(sum.abs()) {
            let from = (turn..=at)
                .find(|&it| (track.spots[it + 1].height - track.spots[it].height) * gain > 0.0);
            runs.push(([from.unwrap_or(at), at + 1], gain));
        }
    }
    let flight = |(ends @ [from, to], _): ([usize; 2], f64)| {
        let spots = ends.map(|at| track.spots[at]);
        let (rise, storeys) = (slope(spots)[1], storeys(spots, probe));
        let manoeuvre = match has_steps(&track.spots[from..=to]) {
            true => Manoeuvre::Stairs { rise, storeys },
            false => Manoeuvre::Ramp { rise, storeys },
        };
        Part { ends, manoeuvre }
    };
    runs.into_iter().filter(|it| it.1.abs() >= LEAST_RISE).map(flight).collect()
}

/// The run and the rise from one spot to another.
fn slope([from, to]: [Spot; 2]) -> [f64; 2] {
    [from.plan.distance(to.plan), to.height - from.height]
}

fn has_steps(spots: &[Spot]) -> bool {
    let lines = spots.windows(2).map(|it| slope([it[0], it[1]]).map(f64::abs));
    let rise_over = |grade: f64| {
        lines.clone().filter(|[run, rise]| *rise > grade * run).map(|it| it[1]).sum::<f64>()
    };
    rise_over(STEEPEST_RAMP) > rise_over(LEVEL) / 2.0
}

/// How many storeys it is from one spot to another: one more than the floors that are between them there. It is 0 for less than
/// a storey, and on a map with no surface.
pub(super) fn storeys(ends: [Spot; 2], probe: &mut Probe) -> u32 {
    let (low, high) = (ends[0].height.min(ends[1].height), ends[0].height.max(ends[1].height));
    let (MapView::Surface(surface), true) = (&probe.view, high - low >= LEAST_STOREY) else {
        return 0;
    };
    let mut heights = Vec::new();
    for end in ends {
        let column = Box3::around([low, high].map(|height| Spot { height, ..end }));
        let spacing = surface.cell_size().map_or(1.0, |size| size * (1.0 / size).ceil());
        surface.sample(&column.grown(REACH, EVEN, EVEN), spacing, &mut |spot| {
            heights.push(spot.height)
        });
    }
    heights.arrange_by(f64::total_cmp);
    let ground = |height: f64| {
        (heights.partition_point(|&it| it <= height + EVEN)
            - heights.partition_point(|&it| it < height - EVEN)) as f64
    };
    let (enough, mut floor, mut storeys) = (LANDING_SHARE * ground(low).max(ground(high)), low, 1);
    for &height in heights.iter().take_while(|&&it| it <= high - LEAST_STOREY) {
        if height >= floor + LEAST_STOREY && ground(height) >= enough {
            (floor, storeys) = (height, storeys + 1);
        }
    }
    storeys
}
