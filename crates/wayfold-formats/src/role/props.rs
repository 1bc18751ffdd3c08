//! Finding something that stands on a floor, or hangs low over it.

use rstar::primitives::{GeomWithData, Rectangle};
use rstar::{AABB, RTree};
use wayfold::Point;

use super::{Model, has_plumb_edge};

/// Floor is at most 60° steep, which has this cosine.
const FLOOR_COSINE: f64 = 0.5;
/// What is less than this many metres above a floor lies on it, or is the same floor.
const FLUSH: f64 = 0.1;
/// No navmesh is this near above another: the agent could not have stood between them.
const LEAST_HEADROOM: f64 = 0.5;
/// An upright face less than this far above a floor is in the way of someone on it.
const HEADROOM: f64 = 2.0;
/// How far to each side of an upright face the floor must go on.
const BESIDE: f64 = 0.02;

/// A triangle of such a thing.
pub(super) fn find(model: Model) -> Option<usize> {
    let heights = |triangle| model.corners(triangle).map(|corner| corner[2]);
    let (low, high) = (0..model.len())
        .flat_map(heights)
        .fold((f64::MAX, f64::MIN), |(low, high), it| (low.min(it), high.max(it)));
    if high - low <= FLUSH {
        return None;
    }
    let floors = Floors::of(model);
    (0..model.len()).find(|&triangle| floors.hold_up(model.corners(triangle)))
}

struct Floors<'a> {
    model: Model<'a>,
    boxes: RTree<GeomWithData<Rectangle<Point>, usize>>,
}

impl<'a> Floors<'a> {
    fn of(model: Model<'a>) -> Self {
        let is_floor = |&triangle: &usize| {
            let [area, shadow] = model.areas(triangle);
            shadow.is_normal() && shadow >= FLOOR_COSINE * area
        };
        let boxed = |triangle| {
            GeomWithData::new(AABB::from_points(&model.corners(triangle)).into(), triangle)
        };
        Self {
            model,
            boxes: RTree::bulk_load((0..model.len()).filter(is_floor).map(boxed).collect()),
        }
    }

    /// The floors that are from `least` to `most` below `point`.
    fn below(
        &self,
        point @ [x, y, z]: Point,
        [least, most]: [f64; 2],
    ) -> impl Iterator<Item = [Point; 3]> {
        let near = self.boxes.locate_in_envelope_intersecting(AABB::from_corners(
            [x, y, z - most],
            [x, y, z - least],
        ));
        near.map(|floor| self.model.corners(floor.data)).filter(move |&floor| {
            shares(floor, point).iter().all(|&share| share >= 0.0)
                && (least..=most).contains(&rise_over(floor, point))
        })
    }

    fn hold_up(&self, corners @ [a, b, c]: [Point; 3]) -> bool {
        let middle = [0, 1, 2].map(|axis| (a[axis] + b[axis] + c[axis]) / 3.0);
        let [x, y, _] = crate::vector::normal(corners);
        let (length, bottom) = ((x * x + y * y).sqrt(), a[2].min(b[2]).min(c[2]));
        if !(middle.iter().all(|at| at.is_finite()) && length.is_finite()) {
            return false;
        }
        if length > 0.0 && has_plumb_edge(corners) {
            let top = a[2].max(b[2]).max(c[2]);
            return [-BESIDE, BESIDE].into_iter().all(|by| {
                let beside = [middle[0] + x * by / length, middle[1] + y * by / length, top];
                self.below(beside, [FLUSH, top - bottom + HEADROOM]).next().is_some()
            });
        }
        // Anything else rises from the floor that is under it, or leaves no room there.
        self.below(middle, [FLUSH, middle[2] - bottom + LEAST_HEADROOM]).any(|floor| {
            let rises = corners.map(|corner| rise_over(floor, corner));
            rises.iter().any(|&rise| rise <= FLUSH)
                || rises.iter().all(|&rise| rise < LEAST_HEADROOM)
        })
    }
}

/// The share that each corner has in `point`, in plan view.
fn shares([a, b, c]: [Point; 3], [x, y, _]: Point) -> [f64; 3] {
    let weight = |from: Point, to: Point| (from[0] - x) * (to[1] - y) - (from[1] - y) * (to[0] - x);
    let weights = [weight(b, c), weight(c, a), weight(a, b)];
    weights.map(|weight| weight / weights.iter().sum::<f64>())
}

/// How far `point` is above the plane of `floor`.
fn rise_over(floor: [Point; 3], point: Point) -> f64 {
    point[2] - crate::vector::dot(shares(floor, point), floor.map(|corner| corner[2]))
}
