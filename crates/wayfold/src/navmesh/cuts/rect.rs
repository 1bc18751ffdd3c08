//! A box in plan view. Cutting spends much of its time ruling things out with these.

use crate::geometry::{Box3, Vec2};

#[derive(Clone, Copy)]
pub(super) struct Rect {
    pub(super) low: Vec2,
    pub(super) high: Vec2,
}

impl Rect {
    #[inline]
    pub(super) fn of(Box3 { min, max }: &Box3) -> Self {
        Self { low: Vec2::new(min[0], min[1]), high: Vec2::new(max[0], max[1]) }
    }

    #[inline]
    pub(super) fn at(point: Vec2) -> Self {
        Self { low: point, high: point }
    }

    #[inline]
    pub(super) fn of_line([a, b]: [Vec2; 2]) -> Self {
        Self::at(a).with(b)
    }

    /// There must be some.
    pub(super) fn around(points: &[Vec2]) -> Self {
        points.iter().fold(Self::at(points[0]), |all, &point| all.with(point))
    }

    /// No coordinate is NaN, which `f64::min` would take time to look for.
    #[inline]
    pub(super) fn with(self, point: Vec2) -> Self {
        let (least, most) = (|a, b| if a < b { a } else { b }, |a, b| if a > b { a } else { b });
        let low = Vec2::new(least(self.low.x, point.x), least(self.low.y, point.y));
        Self { low, high: Vec2::new(most(self.high.x, point.x), most(self.high.y, point.y)) }
    }

    #[inline]
    pub(super) fn grown(self, margin: f64) -> Self {
        let margin = Vec2::new(margin, margin);
        Self { low: self.low - margin, high: self.high + margin }
    }

    #[inline]
    pub(super) fn overlaps(&self, other: &Self) -> bool {
        (self.low.x <= other.high.x)
            & (self.low.y <= other.high.y)
            & (other.low.x <= self.high.x)
            & (other.low.y <= self.high.y)
    }

    #[inline]
    pub(super) fn meets(&self, line @ [a, b]: [Vec2; 2]) -> bool {
        let (step, size) = (b - a, self.high - self.low);
        self.overlaps(&Self::of_line(line))
            && step.cross(self.low + self.high - a * 2.0).abs()
                <= step.x.abs() * size.y + step.y.abs() * size.x
    }

    pub(super) fn distance_squared(&self, point: Vec2) -> f64 {
        let (below, above) = (self.low - point, point - self.high);
        Vec2::new(below.x.max(above.x).max(0.0), below.y.max(above.y).max(0.0)).length_squared()
    }
}
