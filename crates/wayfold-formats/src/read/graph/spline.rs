//! NURBS and Bézier curves in plan view, as polylines.
//!
//! Each span of a NURBS is a rational Bézier curve, which lies within the hull of its control
//! points. It is halved until those lie along its chord (Piegl and Tiller, The NURBS Book).

use crate::error::{Fault, counted};

/// How far a polyline may stray from its curve, in metres.
const SAG: f64 = 1e-3;
/// Or as a share of a span's size, if that is more. It bounds the points that a huge span gets.
const RELATIVE_SAG: f64 = 1e-6;
/// Weights that differ wildly crowd the whole shape into a sliver of the span.
const MOST_HALVINGS: usize = 60;
const MAX_DEGREE: usize = 25;
const MAX_POINTS: usize = 100_000;

pub(super) type Plan = [f64; 2];

/// A control point times its weight, and then the weight.
type Weighted = [f64; 3];

/// The polyline of the Bézier curve with these control points.
pub(super) fn bezier(controls: &[Plan]) -> Result<Vec<Plan>, Fault> {
    let mut line = Vec::new();
    add_span(controls.iter().map(|&[x, y]| [x, y, 1.0]).collect(), &mut line)?;
    Ok(line)
}

/// The polyline of a NURBS. Each control point comes with its weight.
pub(super) fn nurbs(
    degree: usize,
    knots: &[f64],
    controls: &[(Plan, f64)],
) -> Result<Vec<Plan>, Fault> {
    check(degree, knots, controls)?;
    // Only their ratios count, and products of large weights would overflow.
    let heaviest = controls.iter().map(|it| it.1).fold(0.0, f64::max);
    let weighted = |&([x, y], weight): &(Plan, f64)| [x, y, 1.0].map(|it| it * (weight / heaviest));
    let controls: Vec<Weighted> = controls.iter().map(weighted).collect();
    let mut line = Vec::new();
    for span in (degree..controls.len()).filter(|&span| knots[span] < knots[span + 1]) {
        let (knots, controls) = (&knots[span + 1 - degree..], &controls[span - degree..=span]);
        add_span((0..=degree).map(|at| bezier_control(knots, controls, at)).collect(), &mut line)?;
    }
    if line.is_empty() { Err(Fault::new("its knots leave no span to follow")) } else { Ok(line) }
}

fn check(degree: usize, knots: &[f64], controls: &[(Plan, f64)]) -> Result<(), Fault> {
    let (points, needed) = (counted(controls.len(), "control point"), controls.len() + degree + 1);
    let cause = if !(1..=MAX_DEGREE).contains(&degree) {
        format!("its degree is {degree}, but must be from 1 to {MAX_DEGREE}")
    } else if controls.len() <= degree {
        format!("it has {points}, but a degree of {degree} needs {} or more", degree + 1)
    } else if knots.len() != needed {
        let knots = counted(knots.len(), "knot");
        format!("it has {knots}, but {points} at a degree of {degree} need {needed}")
    } else if !knots.is_sorted() {
        "its knots must not decrease".to_owned()
    } else if controls.iter().any(|it| it.1 < 0.0) {
        "a control point's weight is negative".to_owned()
    } else {
        return Ok(());
    };
    Err(Fault::new(cause))
}

/// A span's Bézier control point with this `number`: de Boor's scheme, run that many times at the
/// span's end and otherwise at its start. `knots` start with the first that bears on the span.
fn bezier_control(knots: &[f64], controls: &[Weighted], number: usize) -> Weighted {
    let (degree, mut points) = (controls.len() - 1, controls.to_vec());
    for round in 0..degree {
        let at = knots[if round < number { degree } else { degree - 1 }];
        for first in 0..degree - round {
            let (low, high) = (knots[first + round], knots[first + degree]);
            points[first] = mix(points[first], points[first + 1], (at - low) / (high - low));
        }
    }
    points[0]
}

fn add_span(span: Vec<Weighted>, line: &mut Vec<Plan>) -> Result<(), Fault> {
    let place = |&[x, y, weight]: &Weighted| {
        Some([x / weight, y / weight]).filter(|it| it.iter().all(|value| value.is_finite()))
    };
    let ends = |part: &[Weighted]| {
        let ends = place(&part[0]).zip(place(&part[part.len() - 1]));
        ends.ok_or_else(|| Fault::new("its weights or knots leave a part of it undefined"))
    };
    let (start, _) = ends(&span)?;
    let size = span.iter().filter_map(place).map(|it| distance(start, it)).fold(0.0, f64::max);
    let sag = SAG.max(size * RELATIVE_SAG);
    if line.last().is_none_or(|&last| distance(last, start) > SAG) {
        line.push(start);
    }
    let mut parts = vec![(span, 0)];
    while let Some((part, halvings)) = parts.pop() {
        let (from, to) = ends(&part)?;
        let is_flat = part.iter().filter_map(place).all(|it| off_chord(it, from, to) <= sag);
        if is_flat || halvings == MOST_HALVINGS {
            line.push(to);
        } else {
            parts.extend(halves(part).into_iter().rev().map(|half| (half, halvings + 1)));
        }
        if line.len() > MAX_POINTS {
            let cause = format!("following it takes more than the limit of {MAX_POINTS} points");
            return Err(Fault::too_large(cause));
        }
    }
    Ok(())
}

/// De Casteljau's scheme.
fn halves(mut second: Vec<Weighted>) -> [Vec<Weighted>; 2] {
    let mut first = vec![second[0]];
    for count in (1..second.len()).rev() {
        (0..count).for_each(|at| second[at] = mix(second[at], second[at + 1], 0.5));
        first.push(second[0]);
    }
    [first, second]
}

fn mix(a: Weighted, b: Weighted, share: f64) -> Weighted {
    [0, 1, 2].map(|axis| a[axis] * (1.0 - share) + b[axis] * share)
}

fn off_chord(point: Plan, from: Plan, to: Plan) -> f64 {
    let [step, reach] = [to, point].map(|it| [it[0] - from[0], it[1] - from[1]]);
    let dot = |a: Plan, b: Plan| a[0] * b[0] + a[1] * b[1];
    let share = if from == to { 0.0 } else { (dot(reach, step) / dot(step, step)).clamp(0.0, 1.0) };
    distance(reach, step.map(|it| it * share))
}

pub(super) fn distance(a: Plan, b: Plan) -> f64 {
    let [x, y] = [a[0] - b[0], a[1] - b[1]];
    (x * x + y * y).sqrt()
}

pub(super) fn length(line: &[Plan]) -> f64 {
    line.windows(2).map(|pair| distance(pair[0], pair[1])).sum()
}
