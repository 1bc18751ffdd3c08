//! Points, headings, and the polyline of a lane.

/// Two coordinates in plan view, and a height.
pub type Point = [f64; 3];
/// A unit vector in plan view; or zero, where a lane goes straight up.
pub type Heading = [f64; 2];

/// The cosine of 20°. A vehicle takes a gentler bend in its stride, and stops to turn at any other.
const GENTLE: f64 = 0.939_692_620_785_908_4;

/// The radians that a vehicle turns on the spot to change from one heading to another.
pub(crate) fn turn(from: Heading, to: Heading) -> f64 {
    let cosine = from[0] * to[0] + from[1] * to[1];
    if cosine >= GENTLE || from == [0.0; 2] || to == [0.0; 2] {
        return 0.0;
    }
    libm::acos(cosine.max(-1.0))
}

/// `from` after turning toward `to` by `angle`.
pub(crate) fn turned(from: Heading, to: Heading, angle: f64) -> Heading {
    let (sine, cosine) = libm::sincos(angle.copysign(from[0] * to[1] - from[1] * to[0]));
    [from[0] * cosine - from[1] * sine, from[0] * sine + from[1] * cosine]
}

pub(crate) fn distance(a: Point, b: Point) -> f64 {
    let [x, y, z] = [0, 1, 2].map(|axis| a[axis] - b[axis]);
    (x * x + y * y + z * z).sqrt()
}

pub(super) fn between([a, b]: [Point; 2], share: f64) -> Point {
    if share >= 1.0 { b } else { [0, 1, 2].map(|axis| a[axis] + (b[axis] - a[axis]) * share) }
}

/// The share of a segment at which it is nearest to `point` in plan view.
fn foot(point: Point, [a, b]: [Point; 2]) -> f64 {
    let (x, y) = (b[0] - a[0], b[1] - a[1]);
    let along = (point[0] - a[0]) * x + (point[1] - a[1]) * y;
    if along > 0.0 { (along / (x * x + y * y)).min(1.0) } else { 0.0 }
}

/// How near two segments come in plan view; infinity if one is all of `storey` above the other.
pub(super) fn clearance(one: [Point; 2], other: [Point; 2], storey: f64) -> f64 {
    let is_above =
        |[a, b]: [Point; 2], [c, d]: [Point; 2]| a[2].min(b[2]) - c[2].max(d[2]) >= storey;
    if is_above(one, other) || is_above(other, one) {
        return f64::INFINITY;
    }
    let straddles = |[a, b]: [Point; 2], ends: [Point; 2]| {
        let side = |p: Point| (b[0] - a[0]) * (p[1] - a[1]) - (b[1] - a[1]) * (p[0] - a[0]);
        side(ends[0]) * side(ends[1]) < 0.0
    };
    let squared = |(point, segment): (Point, [Point; 2])| {
        let near = between(segment, foot(point, segment));
        (near[0] - point[0]) * (near[0] - point[0]) + (near[1] - point[1]) * (near[1] - point[1])
    };
    let ends = [(one[0], other), (one[1], other), (other[0], one), (other[1], one)];
    let least = ends.map(squared).into_iter().fold(f64::INFINITY, f64::min).sqrt();
    // Rounding can make two parts of one straight line seem to cross.
    let is_in_reach = least <= distance(one[0], one[1]).min(distance(other[0], other[1]));
    if is_in_reach && straddles(one, other) && straddles(other, one) { 0.0 } else { least }
}

/// A place on it is named by its share of the length.
pub(crate) struct Line {
    /// Each with its share. There are two at least.
    points: Vec<(f64, Point)>,
    pub(crate) length: f64,
}

impl Line {
    pub(super) fn new(first: Point, bends: &[Point], last: Point) -> Self {
        let (mut points, mut length) = (vec![(0.0, first)], 0.0);
        for &point in bends.iter().chain([&last]) {
            let step = distance(points[points.len() - 1].1, point);
            length += step;
            points.extend((step > 0.0).then_some((length, point)));
        }
        if points.len() == 1 {
            return Self { points: vec![(0.0, first), (1.0, last)], length };
        }
        points.iter_mut().for_each(|point| point.0 /= length);
        Self { points, length }
    }

    pub(crate) fn point(&self, share: f64) -> Point {
        let [(first, a), (last, b)] = self.segment(share);
        between([a, b], (share - first) / (last - first))
    }

    /// The forward heading at `share`. At a bend, that is the one after it.
    pub(crate) fn heading(&self, share: f64) -> Heading {
        let [(_, a), (_, b)] = self.segment(share);
        let length = distance(a, [b[0], b[1], a[2]]);
        if length > 0.0 { [0, 1].map(|axis| (b[axis] - a[axis]) / length) } else { [0.0; 2] }
    }

    /// The bends strictly between two rising shares, each with its share.
    pub(crate) fn bends(&self, [first, last]: [f64; 2]) -> &[(f64, Point)] {
        let rest = &self.points[self.points.partition_point(|it| it.0 <= first)..];
        &rest[..rest.partition_point(|it| it.0 < last)]
    }

    /// The shares of the bends at which a vehicle stops to turn.
    pub(super) fn corners(&self) -> impl Iterator<Item = f64> {
        let shares = self.bends([0.0, 1.0]).iter().map(|bend| bend.0);
        shares.filter(|&share| turn(self.heading(share.next_down()), self.heading(share)) > 0.0)
    }

    /// How far `point` is from the line, and the share at which it is nearest.
    pub(crate) fn project(&self, point: Point) -> (f64, f64) {
        let onto = |pair: &[(f64, Point)]| {
            let segment = [pair[0].1, pair[1].1];
            let part = foot(point, segment);
            (distance(between(segment, part), point), pair[0].0 + part * (pair[1].0 - pair[0].0))
        };
        self.points
            .windows(2)
            .map(onto)
            .fold((f64::INFINITY, 0.0), |a, b| if b < a { b } else { a })
    }

    fn segment(&self, share: f64) -> [(f64, Point); 2] {
        let next = self.points.partition_point(|it| it.0 <= share).clamp(1, self.points.len() - 1);
        [self.points[next - 1], self.points[next]]
    }
}
