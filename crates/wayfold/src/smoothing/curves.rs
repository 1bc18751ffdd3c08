//! Curves between two poses in plan view, as points close enough to look round. Each list leaves
//! out its first point, and ends exactly on its last.

use std::f64::consts::PI;

use crate::geometry::Vec2;

/// The most that a curve turns at one point: 5°.
pub(super) const STEP: f64 = PI / 36.0;
const MAX_HALVINGS: u32 = 12;

/// One end of a curve.
#[derive(Clone, Copy)]
pub(super) struct End {
    pub(super) point: Vec2,
    /// A unit vector.
    pub(super) heading: Vec2,
    /// The radius of the turn there, or the length of the tangent. At 0, the heading is free.
    pub(super) ease: f64,
}

/// The arc that starts at `from` and sweeps `angle` anticlockwise round `centre`.
pub(super) fn arc(centre: Vec2, from: Vec2, angle: f64) -> impl Iterator<Item = Vec2> {
    let steps = (angle.abs() / STEP - 1e-6).ceil();
    (1..=steps as u32)
        .map(move |step| centre + (from - centre).turned(angle * f64::from(step) / steps))
}

/// The shortest way that turns, runs straight and turns (Dubins, 1957). `None` if each has a loop.
pub(super) fn turns_and_line([a, b]: [End; 2]) -> Option<Vec<Vec2>> {
    let sides = [(1.0, 1.0), (1.0, -1.0), (-1.0, 1.0), (-1.0, -1.0)];
    let ways = sides.into_iter().filter_map(|(first_side, last_side)| {
        let [first, last] = [(a, first_side), (b, last_side)]
            .map(|(end, side)| end.point + end.heading.perpendicular() * (side * end.ease));
        let (between, shift) = (last - first, last_side * b.ease - first_side * a.ease);
        let line = (between.length_squared() - shift * shift).sqrt();
        let heading = (between * line - between.perpendicular() * shift).unit();
        let sweep = |end: End, angle: f64| if end.ease > 0.0 { angle } else { 0.0 };
        let sweeps = [sweep(a, a.heading.angle_to(heading)), sweep(b, heading.angle_to(b.heading))];
        let is_sound =
            line > 0.0 && first_side * sweeps[0] > -1e-9 && last_side * sweeps[1] > -1e-9;
        is_sound.then(|| {
            (line + a.ease * sweeps[0].abs() + b.ease * sweeps[1].abs(), [first, last], sweeps)
        })
    });
    let (_, [first, last], sweeps) = ways.min_by(|one, other| one.0.total_cmp(&other.0))?;
    let mut points: Vec<Vec2> = arc(first, a.point, sweeps[0]).collect();
    let straight_from = points.len();
    points.push(b.point);
    points.extend(arc(last, b.point, -sweeps[1]));
    points[straight_from..].reverse();
    Some(points)
}

/// The cubic with those tangents. `None` if they are so long that it would double back.
pub(super) fn cubic([a, b]: [End; 2]) -> Option<Vec<Vec2>> {
    let chord = b.point - a.point;
    if a.ease.max(b.ease) > 3.0 * chord.length() {
        return None;
    }
    let [out, back] =
        [a, b].map(|end| if end.ease > 0.0 { end.heading * end.ease } else { chord } * (1.0 / 3.0));
    let mut points = Vec::new();
    flatten([a.point, a.point + out, b.point - back, b.point], MAX_HALVINGS, &mut points);
    Some(points)
}

/// Halves a Bézier curve until both of its tangents lie nearly along its chord.
fn flatten([a, b, c, d]: [Vec2; 4], halvings: u32, points: &mut Vec<Vec2>) {
    if halvings == 0
        || [b - a, d - c].iter().all(|tangent| tangent.angle_to(d - a).abs() <= STEP / 2.0)
    {
        return points.push(d);
    }
    let [ab, bc, cd] = [a.lerp(b, 0.5), b.lerp(c, 0.5), c.lerp(d, 0.5)];
    let [left, right] = [ab.lerp(bc, 0.5), bc.lerp(cd, 0.5)];
    let middle = left.lerp(right, 0.5);
    flatten([a, ab, left, middle], halvings - 1, points);
    flatten([middle, right, cd, d], halvings - 1, points);
}
