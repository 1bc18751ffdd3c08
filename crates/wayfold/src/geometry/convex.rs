//! Convex outlines: clipping one, and one that lies on a floor.

use super::tolerance::FLUSH;
use super::{Section, Spot, Vec2, orient, sides, winding};
use crate::base::sort::Sort;

/// Across an outline narrower than this, in metres, the heights of its points tell nothing of its slope.
const NARROWEST_PLANE: f64 = 0.05;

/// The part of a convex ring where `inside`, which is linear, is not negative (Sutherland and Hodgman, 1974).
pub(crate) fn clipped(ring: &[Vec2], inside: impl Fn(Vec2) -> f64) -> Vec<Vec2> {
    let mut part = Vec::with_capacity(ring.len() + 1);
    for [a, b] in sides(ring) {
        let (from, to) = (inside(a), inside(b));
        part.extend((from >= 0.0).then_some(a));
        part.extend((from * to < 0.0).then(|| a.lerp(b, from / (from - to))));
    }
    part
}

/// The part of a convex ring that is in another, which is anticlockwise.
pub(crate) fn within(ring: &[Vec2], other: &[Vec2]) -> Vec<Vec2> {
    sides(other).fold(ring.to_vec(), |part, [a, b]| clipped(&part, |at| orient(a, b, at)))
}

/// The convex ring round some points, anticlockwise (Andrew, 1979).
fn hull(mut points: Vec<Vec2>) -> Vec<Vec2> {
    points.arrange_by(|a, b| a.x.total_cmp(&b.x).then(a.y.total_cmp(&b.y)));
    let mut ring: Vec<Vec2> = Vec::new();
    for _ in 0..2 {
        let start = ring.len();
        for &point in &points {
            while matches!(ring[start..], [.., a, b] if orient(a, b, point) <= 0.0) {
                ring.pop();
            }
            ring.push(point);
        }
        ring.pop();
        points.reverse();
    }
    ring
}

/// A convex outline or a line on a floor, with the plane that comes near its points.
pub(crate) struct Outline {
    /// Anticlockwise. A line is made a very thin rectangle.
    ring: Vec<Vec2>,
    anchor: Spot,
    slope: Vec2,
    /// The furthest that one of its points is from its plane.
    unevenness: f64,
}

impl Outline {
    /// There must be at least one spot.
    pub(crate) fn new(spots: &[Spot]) -> Self {
        let furthest = |distance: &dyn Fn(Vec2) -> f64| {
            let further = |best: Spot, it: &Spot| {
                if distance(it.plan) > distance(best.plan) { *it } else { best }
            };
            spots.iter().fold(spots[0], further)
        };
        let anchor = furthest(&|it| it.distance(spots[0].plan));
        let tip = furthest(&|it| it.distance(anchor.plan));
        let length = anchor.plan.distance(tip.plan);
        let along =
            if length > 0.0 { (tip.plan - anchor.plan).unit() } else { Vec2::new(1.0, 0.0) };
        let (across, aside) = (along.perpendicular(), |it: Vec2| along.cross(it - anchor.plan));
        let side = furthest(&|it| aside(it).abs());

        let mut slope = along * ((tip.height - anchor.height) / length.max(FLUSH));
        if aside(side.plan).abs() > NARROWEST_PLANE {
            let rise = side.height - anchor.height - slope.dot(side.plan - anchor.plan);
            slope = slope + across * (rise / aside(side.plan));
        }
        let mut ring = hull(spots.iter().map(|spot| spot.plan).collect());
        if aside(side.plan).abs() <= FLUSH {
            let (start, end, half) =
                (anchor.plan - along * FLUSH, tip.plan + along * FLUSH, across * FLUSH);
            ring = vec![start - half, end - half, end + half, start + half];
        }
        let outline = Self { ring, anchor, slope, unevenness: 0.0 };
        let errors = spots.iter().map(|spot| (outline.height(spot.plan) - spot.height).abs());
        Self { unevenness: errors.fold(0.0, f64::max), ..outline }
    }

    pub(crate) fn section(&self) -> Section {
        Section::Ring(self.ring.clone())
    }

    /// That of its plane.
    pub(crate) fn height(&self, at: Vec2) -> f64 {
        self.anchor.height + self.slope.dot(at - self.anchor.plan)
    }

    /// How far from its plane ground can be, and be on its storey, on a map for agents of this height.
    pub(crate) fn storey(&self, agent_height: f64) -> f64 {
        0.75 * agent_height + self.unevenness
    }

    /// Its point that is nearest to `plan` in plan view.
    pub(crate) fn nearest(&self, plan: Vec2) -> Spot {
        let borders = sides(&self.ring).map(|[a, b]| plan.onto_segment(a, b));
        let nearest = borders.min_by(|a, b| a.distance(plan).total_cmp(&b.distance(plan)));
        let plan = nearest.filter(|_| winding(&self.ring, plan) == 0).unwrap_or(plan);
        Spot { plan, height: self.height(plan) }
    }
}
