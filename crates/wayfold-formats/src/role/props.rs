//! Finding something that stands on a floor, or hangs low over it.

use rstar::primitives::{GeomWithData, Rectangle};
use rstar::{AABB, Envelope, RTree};
use wayfold::Point;

use super::{Model, faces_up, has_plumb_edge};

/// Floor is at most 60° steep, which has this cosine.
const FLOOR_COSINE: f64 = 0.5;
/// What is less than this many metres above a floor lies on it, or is the same floor.
const FLUSH: f64 = 0.1;
/// No navmesh is this near above another: the agent could not have stood between them.
const LEAST_HEADROOM: f64 = 1.0;
/// Only a navmesh for a short agent is this near above another. It is the default agent's height,
/// less what a navmesh's heights are commonly out by.
const USUAL_HEADROOM: f64 = 1.7;
/// What rises from a floor does so within this many metres of its own lowest corner.
const FOOT: f64 = 0.5;
/// An upright face less than this far above a floor is in the way of someone on it.
const HEADROOM: f64 = 2.0;
/// How far to each side of an upright face the floor must go on.
const BESIDE: f64 = 0.02;

/// Each has a triangle of the thing.
pub(super) enum Prop {
    Certain(usize),
    /// It would be in a person's way, but may be a storey for a shorter agent.
    Doubtful(usize),
}

pub(super) fn find(model: Model) -> Option<Prop> {
    let heights = |triangle| model.corners(triangle).map(|corner| corner[2]);
    let (low, high) = (0..model.len())
        .flat_map(heights)
        .fold((f64::MAX, f64::MIN), |(low, high), it| (low.min(it), high.max(it)));
    if high - low <= FLUSH {
        return None;
    }
    let floors = Floors::of(model);
    let certain = (0..model.len()).find(|&at| floors.hold_up(model.corners(at)));
    let is_low =
        |&at: &usize| is_floor(model, at) && floors.are_within(USUAL_HEADROOM, model.corners(at));
    certain.map(Prop::Certain).or_else(|| (0..model.len()).find(is_low).map(Prop::Doubtful))
}

fn is_floor(model: Model, triangle: usize) -> bool {
    let [area, shadow] = model.areas(triangle);
    shadow.is_normal() && shadow >= FLOOR_COSINE * area
}

struct Floors<'a> {
    model: Model<'a>,
    boxes: RTree<GeomWithData<Rectangle<Point>, usize>>,
}

impl<'a> Floors<'a> {
    fn of(model: Model<'a>) -> Self {
        let boxed = |triangle| {
            GeomWithData::new(AABB::from_points(&model.corners(triangle)).into(), triangle)
        };
        Self {
            model,
            boxes: RTree::bulk_load(
                (0..model.len()).filter(|&at| is_floor(model, at)).map(boxed).collect(),
            ),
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
        let middle = middle_of(corners);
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
        self.under(corners, middle[2] - bottom + FOOT)
            .any(|floor| corners.iter().any(|&corner| rise_over(floor, corner) <= FLUSH))
            || self.are_within(LEAST_HEADROOM, corners)
    }

    /// Whether all of a triangle is less than `gap` above a floor.
    fn are_within(&self, gap: f64, corners: [Point; 3]) -> bool {
        self.under(corners, gap)
            .any(|floor| corners.iter().all(|&corner| rise_over(floor, corner) < gap))
    }

    /// The floors up to `most` below the middle of a triangle, but for its own other side.
    fn under(&self, corners: [Point; 3], most: f64) -> impl Iterator<Item = [Point; 3]> {
        self.below(middle_of(corners), [FLUSH, most])
            .filter(move |&floor| !self.are_two_sides(corners, floor))
    }

    /// Whether these are the front and the back of one sheet. Where it is uneven and they are cut
    /// along different diagonals, they meet only at the corners.
    fn are_two_sides(&self, upper: [Point; 3], lower: [Point; 3]) -> bool {
        let is_backed = |corners: [Point; 3]| {
            corners.iter().all(|&corner| self.have_corner(corner, !faces_up(corners)))
        };
        faces_up(upper) != faces_up(lower)
            && upper
                .iter()
                .any(|&corner| lower.iter().any(|&it| around(corner).contains_point(&it)))
            && is_backed(upper)
            && is_backed(lower)
    }

    /// Whether a floor that faces `up`, or else down, has a corner at `point`.
    fn have_corner(&self, point: Point, up: bool) -> bool {
        let near = around(point);
        self.boxes
            .locate_in_envelope_intersecting(near)
            .map(|floor| self.model.corners(floor.data))
            .any(|floor| faces_up(floor) == up && floor.iter().any(|it| near.contains_point(it)))
    }
}

/// What counts as the same place as `point`.
fn around([x, y, z]: Point) -> AABB<Point> {
    AABB::from_corners([x - BESIDE, y - BESIDE, z - FLUSH], [x + BESIDE, y + BESIDE, z + FLUSH])
}

fn middle_of([a, b, c]: [Point; 3]) -> Point {
    [0, 1, 2].map(|axis| (a[axis] + b[axis] + c[axis]) / 3.0)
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
