//! Moving a route's crossings along their borders to where it costs least.
//!
//! Each round tries every crossing a step to either side, all at once, by dynamic programming. So
//! the two crossings of a thin strip move together, which one at a time they would not.

use super::Line;
use crate::geometry::tolerance::GRAZE;
use crate::geometry::{Caster, Vec2};
use crate::navmesh::MeshView;

/// The first step and the last, as shares of the route's length.
const FIRST_STEP: f64 = 1.0 / 64.0;
const LAST_STEP: f64 = 1e-6;
const MAX_ROUNDS: usize = 100;

/// Improves the route that runs from `start` along `lines`.
pub(in crate::navmesh) fn slide(
    view: MeshView,
    start: Vec2,
    lines: &mut Vec<Line>,
    caster: &mut Caster,
) {
    // Well within the tolerance of whoever checks the route later.
    let mut is_clear = |line: &Line, from: Vec2| line.cast(view, from, GRAZE / 8.0, caster);
    straighten(start, lines, &mut is_clear);
    let from =
        |lines: &[Line], at: usize| at.checked_sub(1).map_or(start, |before| lines[before].end);
    let length: f64 = (0..lines.len()).map(|at| from(lines, at).distance(lines[at].end)).sum();
    let mut steps = vec![FIRST_STEP * length; lines.len()];
    for _ in 0..MAX_ROUNDS {
        if lines
            .iter()
            .zip(&steps)
            .all(|(line, &step)| line.border.is_none() || step <= LAST_STEP * length)
        {
            break;
        }
        let moved = best_moves(start, lines, &steps);
        let mut is_sound = true;
        for at in 0..lines.len() {
            let [old, new] = [&*lines, &moved].map(|lines| [from(lines, at), lines[at].end]);
            if old != new && !is_clear(&moved[at], new[0]) {
                is_sound = false;
                steps[at.saturating_sub(1)..=at].iter_mut().for_each(|step| *step /= 4.0);
            }
        }
        if lines.iter().zip(&moved).all(|(old, new)| old.end == new.end) {
            steps.iter_mut().for_each(|step| *step /= 4.0);
        } else if is_sound {
            *lines = moved;
        }
    }
    straighten(start, lines, &mut is_clear);
}

/// Drops each bend between two lines of one cost that the route can do without.
fn straighten(start: Vec2, lines: &mut Vec<Line>, is_clear: &mut impl FnMut(&Line, Vec2) -> bool) {
    let mut from = start;
    lines.dedup_by(|next, line| {
        let joined = Line { polygons: [line.polygons[0], next.polygons[1]], ..*next };
        let is_needless = next.weight == line.weight && is_clear(&joined, from);
        if is_needless {
            *line = joined;
        } else {
            from = line.end;
        }
        is_needless
    });
}

/// The cheapest route whose crossings have each stayed, or moved by their step.
fn best_moves(start: Vec2, lines: &[Line], steps: &[f64]) -> Vec<Line> {
    // For each choice at each bend: where it is, its cost so far, and the choice before it.
    let mut table = vec![[(start, 0.0, 0); 3]];
    for (line, step) in lines.iter().zip(steps) {
        let before = table[table.len() - 1];
        table.push([0.0, -1.0, 1.0].map(|sign| {
            let end = line.border.filter(|_| sign != 0.0).map_or(line.end, |[a, b]| {
                (line.end + (b - a).unit() * (sign * step)).onto_segment(a, b)
            });
            let ways = before.iter().zip(0..).map(|(&(from, cost, _), choice)| {
                (end, cost + line.weight * from.distance(end), choice)
            });
            ways.reduce(|best, way| if way.1 < best.1 * (1.0 - 1e-14) { way } else { best })
                .unwrap_or(before[0])
        }));
    }
    let (mut moved, mut choice) = (lines.to_vec(), 0);
    for (line, choices) in moved.iter_mut().zip(&table[1..]).rev() {
        (line.end, _, choice) = choices[choice];
    }
    moved
}
