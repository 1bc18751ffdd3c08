//! Where segments come closest, and how they turn.

use super::tolerance::GRAZE;
use super::{Spot, Vec2, are_near};

/// The share of `line` at which a disc that follows it first meets `wall`, and the wall's normal
/// there. `None` if it never cuts into the wall by more than `tolerance`, or is moving away.
pub(crate) fn disc_meets(
    line @ [from, to]: [Vec2; 2],
    radius: f64,
    wall @ [a, b]: [Vec2; 2],
    tolerance: f64,
) -> Option<(f64, Vec2)> {
    let (step, gap) = (to - from, from.distance_to_segment(a, b));
    if !are_near(line, wall, radius.min(gap + tolerance / 2.0) - tolerance) {
        return None;
    }
    let rounds_end = |end: Vec2| {
        let middle = end.share_along(from, to);
        let spare = radius * radius - (from + step * middle - end).length_squared();
        (spare >= 0.0 && middle > 0.0).then(|| middle - (spare / step.length_squared()).sqrt())
    };
    let normal = (b - a).perpendicular().unit();
    let on_face = (normal.dot(from - a) - radius) / -normal.dot(step);
    let is_on_face = normal.dot(step) < 0.0
        && normal.dot(from - a) > 0.0
        && (0.0..=1.0).contains(&(from + step * on_face.max(0.0)).share_along(a, b));
    let shares = wall.into_iter().filter_map(rounds_end).chain(is_on_face.then_some(on_face));
    let share = shares.reduce(f64::min)?.clamp(0.0, 1.0);
    let centre = from + step * share;
    Some((share, (centre - centre.onto_segment(a, b)).unit()))
}

/// The point of each segment that is nearest to the other.
pub(crate) fn closest_points([a, b]: [Spot; 2], [c, d]: [Spot; 2]) -> [Spot; 2] {
    let dot = |from: Spot, to: Spot, other_from: Spot, other_to: Spot| {
        (to.plan - from.plan).dot(other_to.plan - other_from.plan)
            + (to.height - from.height) * (other_to.height - other_from.height)
    };
    let share = |numerator: f64, denominator: f64| {
        if denominator > 0.0 { (numerator / denominator).clamp(0.0, 1.0) } else { 0.0 }
    };
    let (first, second, mixed) = (dot(a, b, a, b), dot(c, d, c, d), dot(a, b, c, d));
    let (along_first, along_second) = (dot(a, b, a, c), dot(c, d, a, c));

    // The nearest points of the two lines, then each pulled back onto its segment in turn.
    let s = share(along_first * second - along_second * mixed, first * second - mixed * mixed);
    let t = share(s * mixed - along_second, second);
    let s = share(t * mixed + along_first, first);
    [a.lerp(b, s), c.lerp(d, t)]
}

/// The index of each point between two lines in plan view, and the angle between those.
pub(crate) fn turns(spots: &[Spot]) -> impl Iterator<Item = (usize, f64)> {
    let steps = spots.windows(2).map(|pair| pair[1].plan - pair[0].plan).enumerate();
    let mut before = None::<Vec2>;
    let lines = steps.filter(|(_, step)| step.length() > GRAZE);
    lines.filter_map(move |(at, step)| Some((at, before.replace(step)?.angle_to(step).abs())))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_sampled_pair_of_points_is_closer() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..300 {
            let mut whole = || f64::from(random.i32(-3..4));
            let [a, b, c, d] =
                [(); 4].map(|()| Spot { plan: Vec2::new(whole(), whole()), height: whole() });
            let [p, q] = closest_points([a, b], [c, d]);
            for (i, j) in (0..=20).flat_map(|i| (0..=20).map(move |j| (i, j))) {
                let sampled =
                    a.lerp(b, f64::from(i) / 20.0).distance(c.lerp(d, f64::from(j) / 20.0));
                assert!(p.distance(q) <= sampled + 1e-9);
            }
        }
    }
}
