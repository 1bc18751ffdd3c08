//! Upright solids, and their outlines in plan view.

use std::f64::consts::{FRAC_PI_8, TAU};

use super::{Box3, Spot, Vec2, is_between, orient};

/// Arcs become polygons round them with 16 sides to a full turn.
const ARC_STEP: f64 = FRAC_PI_8;

#[derive(Debug)]
pub(crate) struct Prism {
    pub(crate) section: Section,
    /// Of its underside and its top.
    pub(crate) heights: [f64; 2],
    /// The lowest and the highest floor that it covers.
    pub(crate) floors: [f64; 2],
}

#[derive(Debug)]
pub(crate) enum Section {
    /// A simple polygon, anticlockwise.
    Ring(Vec<Vec2>),
    Disc {
        centre: Vec2,
        radius: f64,
    },
}

impl Prism {
    pub(crate) fn covers_floor(&self, height: f64) -> bool {
        (self.floors[0]..=self.floors[1]).contains(&height)
    }

    /// Whether it covers the floor at `spot`.
    pub(crate) fn covers(&self, spot: Spot) -> bool {
        self.covers_floor(spot.height)
            && match &self.section {
                Section::Ring(ring) => winding(ring, spot.plan) > 0,
                Section::Disc { centre, radius } => centre.distance(spot.plan) <= *radius,
            }
    }

    pub(crate) fn bounds(&self) -> Box3 {
        bounds_of(self.section.grown(0.0), self.floors)
    }

    /// The first and the last share of the line at which the prism covers it.
    pub(crate) fn stretch(&self, [from, to]: [Spot; 2]) -> Option<[f64; 2]> {
        let [low, high] =
            self.floors.map(|floor| (floor - from.height) / (to.height - from.height));
        let [first, last] = if from.height == to.height {
            Some([0.0, 1.0]).filter(|_| self.covers_floor(from.height))?
        } else {
            Some([low.min(high).max(0.0), low.max(high).min(1.0)]).filter(|[a, b]| a <= b)?
        };
        let line = [first, last].map(|share| from.plan.lerp(to.plan, share));
        Some(self.section.stretch(line)?.map(|share| first + (last - first) * share))
    }
}

impl Section {
    /// A ring that winds anticlockwise round just the points within `radius` of this, and a little
    /// more at arcs. It can cross itself (Chen and McMains, 2005).
    pub(crate) fn grown(&self, radius: f64) -> Vec<Vec2> {
        let mut grown = Vec::new();
        match self {
            Self::Disc { centre, radius: own } => {
                grown.extend(arc(*centre, Vec2::new(own + radius, 0.0), TAU));
            }
            Self::Ring(ring) if radius == 0.0 => grown.clone_from(ring),
            Self::Ring(ring) => {
                for ([before, corner], [_, after]) in sides(ring).zip(sides(ring).cycle().skip(1)) {
                    let [from, to] = [corner - before, after - corner]
                        .map(|side| side.perpendicular().unit() * -radius);
                    let bend = from.angle_to(to);
                    if bend >= 0.0 {
                        grown.extend(arc(corner, from, bend));
                    } else {
                        grown.extend([corner + from, corner, corner + to]);
                    }
                }
            }
        }
        grown
    }

    fn stretch(&self, [from, to]: [Vec2; 2]) -> Option<[f64; 2]> {
        match self {
            Self::Disc { centre, radius } => {
                let middle = centre.share_along(from, to);
                let spare = radius * radius - (from.lerp(to, middle) - *centre).length_squared();
                let half = (spare / (to - from).length_squared()).sqrt();
                let [first, last] = [(middle - half).max(0.0), (middle + half).min(1.0)];
                (spare > 0.0 && first <= last).then_some([first, last])
            }
            Self::Ring(ring) => {
                let ends = [(0.0, from), (1.0, to)].into_iter();
                let inside =
                    ends.filter(|&(_, end)| winding(ring, end) > 0).map(|(share, _)| share);
                let shares =
                    sides(ring).filter_map(|side| crossing([from, to], side)).chain(inside);
                shares.map(|it| [it; 2]).reduce(|all, it| [all[0].min(it[0]), all[1].max(it[1])])
            }
        }
    }
}

/// The corners of the polygon round the arc that sweeps `angle` anticlockwise from `spoke`.
pub(crate) fn arc(centre: Vec2, spoke: Vec2, angle: f64) -> impl Iterator<Item = Vec2> {
    let steps = (angle / ARC_STEP - 1e-9).ceil().max(1.0);
    let half_step = angle / steps / 2.0;
    (0..steps as u32).map(move |step| {
        centre + spoke.turned(f64::from(2 * step + 1) * half_step) * (1.0 / libm::cos(half_step))
    })
}

pub(crate) fn bounds_of(points: impl IntoIterator<Item = Vec2>, heights: [f64; 2]) -> Box3 {
    Box3::around(points.into_iter().flat_map(|plan| heights.map(|height| Spot { plan, height })))
}

/// Each side of `ring`, from its first point on.
pub(crate) fn sides(ring: &[Vec2]) -> impl Iterator<Item = [Vec2; 2]> + Clone {
    (0..ring.len()).map(|at| [ring[at], *ring.get(at + 1).unwrap_or(&ring[0])])
}

/// How many times `ring` goes anticlockwise round `point`.
pub(crate) fn winding(ring: &[Vec2], point: Vec2) -> i32 {
    let passes = |[a, b]: [Vec2; 2]| match (a.y <= point.y, b.y <= point.y) {
        (true, false) => i32::from(orient(a, b, point) > 0.0),
        (false, true) => -i32::from(orient(a, b, point) < 0.0),
        _ => 0,
    };
    sides(ring).map(passes).sum()
}

/// The share of the first segment at which the second meets it, unless they are on one line.
pub(crate) fn crossing([a, b]: [Vec2; 2], [c, d]: [Vec2; 2]) -> Option<f64> {
    let straddles =
        |[one, other]: [f64; 2]| one != other && one.min(other) <= 0.0 && one.max(other) >= 0.0;
    let [at_a, at_b] = [a, b].map(|end| orient(c, d, end));
    (straddles([at_a, at_b]) && straddles([c, d].map(|end| orient(a, b, end))))
        .then(|| at_a / (at_a - at_b))
}

/// Whether two segments come within `reach` of each other.
pub(crate) fn are_near(one: [Vec2; 2], other: [Vec2; 2], reach: f64) -> bool {
    let is_near = |point: Vec2, [a, b]: [Vec2; 2]| point.distance_to_segment(a, b) <= reach;
    crossing(one, other).is_some()
        || one.iter().any(|&end| is_near(end, other))
        || other.iter().any(|&end| is_near(end, one))
}

/// The start of a side that meets another anywhere but at their common corner.
pub(crate) fn crosses_itself(ring: &[Vec2]) -> Option<Vec2> {
    let is_on = |[a, b]: [Vec2; 2], point| orient(a, b, point) == 0.0 && is_between(a, b, point);
    let mut numbered = sides(ring).enumerate();
    let found = numbered.find(|&(at, side)| {
        let mut others = sides(ring).cycle().skip(at + 1).take(ring.len() - 1).enumerate();
        others.any(|(step, other)| {
            let is_apart = step > 0 && step < ring.len() - 2;
            (step > 0 && is_on(side, other[0])) || (is_apart && crossing(side, other).is_some())
        })
    });
    found.map(|(_, [start, _])| start)
}
