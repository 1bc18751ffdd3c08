//! Convex outlines in plan view, whose corners have heights. All lengths are in metres.

use crate::geometry::{self, Position};
use crate::plan::{Vec2, lerp};
use crate::sort::sort_by;

/// A corner this near to a line is on it.
pub(crate) const ON_LINE: f64 = 5e-4;

/// It may be empty, or as thin as a segment.
pub(crate) type Outline = Vec<Position>;

/// A height for each place in plan view.
#[derive(Clone, Copy)]
pub(crate) struct Plane {
    at_origin: f64,
    /// The rise for a metre along each axis.
    pub(crate) slope: Vec2,
}

impl Plane {
    pub(crate) fn through(at: Position, slope: Vec2) -> Self {
        Self { at_origin: at[2] - slope.dot(Vec2::of(at)), slope }
    }

    /// That of a triangle that is not upright.
    pub(crate) fn of(corners: [Position; 3]) -> Self {
        let normal = geometry::normal(corners);
        Self::through(corners[0], Vec2::of(normal) * (-1.0 / normal[2]))
    }

    #[inline]
    pub(crate) fn height(&self, at: Vec2) -> f64 {
        self.at_origin + self.slope.dot(at)
    }

    /// How far `at` is above it.
    #[inline]
    pub(crate) fn gap(&self, at: Position) -> f64 {
        at[2] - self.height(Vec2::of(at))
    }
}

/// Each corner with the next.
#[inline]
pub(crate) fn sides(outline: &[Position]) -> impl Iterator<Item = [Position; 2]> {
    let next = |at: usize| if at + 1 == outline.len() { 0 } else { at + 1 };
    (0..outline.len()).map(move |at| [outline[at], outline[next(at)]])
}

/// How far `at` is to the left of a side, times the side's length.
#[inline]
pub(crate) fn leftness([from, to]: [Position; 2], at: Position) -> f64 {
    (Vec2::of(to) - Vec2::of(from)).cross(Vec2::of(at) - Vec2::of(from))
}

#[inline]
pub(crate) fn length([from, to]: [Position; 2]) -> f64 {
    (Vec2::of(to) - Vec2::of(from)).length()
}

/// Positive if it goes anticlockwise.
pub(crate) fn area(outline: &[Position]) -> f64 {
    sides(outline).map(|side| leftness(side, outline[0])).sum::<f64>() / 2.0
}

/// Keeps the part where `value`, which must be linear, is not negative.
pub(crate) fn clip(outline: &mut Outline, value: &dyn Fn(Position) -> f64) {
    if outline.iter().all(|&at| value(at) >= 0.0) {
        return;
    }
    let mut kept = Vec::new();
    for [from, to] in sides(outline) {
        let (here, there) = (value(from), value(to));
        if here >= 0.0 {
            kept.push(from);
        }
        if here * there < 0.0 {
            kept.push(lerp(from, to, here / (here - there)));
        }
    }
    *outline = kept;
}

/// Keeps the part between two values along `axis`.
pub(crate) fn clip_axis(outline: &mut Outline, axis: usize, [low, high]: [f64; 2]) {
    clip(outline, &|at| at[axis] - low);
    clip(outline, &|at| high - at[axis]);
}

/// Keeps the part that is over or under `other`, which goes anticlockwise.
pub(crate) fn clip_to(outline: &mut Outline, other: &[Position]) {
    sides(other).for_each(|side| clip(outline, &|at| leftness(side, at)));
}

/// Whether the two, which go anticlockwise, at most touch.
pub(crate) fn are_apart(one: &[Position], other: &[Position]) -> bool {
    let parts = |own: &[Position], other: &[Position]| {
        sides(own).any(|side| other.iter().all(|&at| leftness(side, at) <= 1e-9))
    };
    parts(one, other) || parts(other, one)
}

/// Whether `at` is over or under `outline`, which is a [`hull`].
pub(crate) fn holds(outline: &[Position], at: Position) -> bool {
    match *outline {
        [from, to] => Vec2::of(at).distance_to([from, to].map(Vec2::of)) <= ON_LINE,
        _ => sides(outline).all(|side| leftness(side, at) >= -ON_LINE * length(side)),
    }
}

/// The anticlockwise outline round `points`, with no corner that is not needed (Andrew, 1979). It has
/// two corners or more, unless there are fewer points.
pub(crate) fn hull(mut points: Outline) -> Outline {
    sort_by(&mut points, |a, b| a[0].total_cmp(&b[0]).then(a[1].total_cmp(&b[1])));
    let mut hull = Outline::with_capacity(points.len() + 1);
    for _ in 0..2 {
        let first = hull.len();
        for &at in &points {
            while matches!(hull[first..], [.., from, to] if leftness([from, to], at) <= 0.0) {
                hull.pop();
            }
            hull.push(at);
        }
        hull.pop();
        points.reverse();
    }
    for at in (0..hull.len()).rev() {
        let beside = [hull.len() - 1, 1].map(|by| Vec2::of(hull[(at + by) % hull.len()]));
        if hull.len() > 2 && Vec2::of(hull[at]).distance_to(beside) <= ON_LINE {
            hull.remove(at);
        }
    }
    hull
}
