//! A vector in plan view.

use std::ops::{Add, Mul, Sub};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Vec2 {
    pub(crate) x: f64,
    pub(crate) y: f64,
}

impl Vec2 {
    pub(crate) const fn new(x: f64, y: f64) -> Self {
        Self { x, y }
    }

    /// Its coordinate on `axis`, which is 0 or 1.
    pub(crate) fn along(self, axis: usize) -> f64 {
        if axis == 0 { self.x } else { self.y }
    }

    pub(crate) fn dot(self, other: Self) -> f64 {
        self.x * other.x + self.y * other.y
    }

    /// Rounded: use [`orient`](super::orient) for any decision that rests on the sign.
    pub(crate) fn cross(self, other: Self) -> f64 {
        self.x * other.y - self.y * other.x
    }

    pub(crate) fn length_squared(self) -> f64 {
        self.dot(self)
    }

    pub(crate) fn length(self) -> f64 {
        self.length_squared().sqrt()
    }

    /// The same direction with a length of 1; or zero.
    pub(crate) fn unit(self) -> Self {
        let length = self.length();
        if length > 0.0 { Self::new(self.x / length, self.y / length) } else { Self::default() }
    }

    /// Turned a quarter anticlockwise.
    pub(crate) fn perpendicular(self) -> Self {
        Self::new(-self.y, self.x)
    }

    /// Turned anticlockwise by `angle`, in radians.
    pub(crate) fn turned(self, angle: f64) -> Self {
        let (sin, cos) = libm::sincos(angle);
        self * cos + self.perpendicular() * sin
    }

    /// The anticlockwise turn from this direction to `other`, from -π to π.
    pub(crate) fn angle_to(self, other: Self) -> f64 {
        libm::atan2(self.cross(other), self.dot(other))
    }

    pub(crate) fn distance_to_segment(self, a: Self, b: Self) -> f64 {
        self.distance(self.onto_segment(a, b))
    }

    /// Whether this comes first by x, then by y: an order that both ends of an edge agree on.
    pub(crate) fn precedes(self, other: Self) -> bool {
        (self.x, self.y) < (other.x, other.y)
    }

    pub(crate) fn distance(self, other: Self) -> f64 {
        (self - other).length_squared().sqrt()
    }

    pub(crate) fn lerp(self, other: Self, share: f64) -> Self {
        if share == 1.0 { other } else { self + (other - self) * share }
    }

    /// How far along the line from `a` (0) to `b` (1) this point lies.
    pub(crate) fn share_along(self, a: Self, b: Self) -> f64 {
        let length_squared = (b - a).length_squared();
        if length_squared == 0.0 { 0.0 } else { (self - a).dot(b - a) / length_squared }
    }

    /// The point of the segment from `a` to `b` that is nearest to this one.
    pub(crate) fn onto_segment(self, a: Self, b: Self) -> Self {
        a.lerp(b, self.share_along(a, b).clamp(0.0, 1.0))
    }

    /// A stand-in for the angle from +x, from 0 up to 4. It grows with the angle, and opposite
    /// directions are 2 apart.
    pub(crate) fn bearing(self) -> f64 {
        let share = self.x / (self.x.abs() + self.y.abs());
        if self.y < 0.0 { 3.0 + share } else { 1.0 - share }
    }
}

impl Add for Vec2 {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Vec2 {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

impl Mul<f64> for Vec2 {
    type Output = Self;

    fn mul(self, factor: f64) -> Self {
        Self::new(self.x * factor, self.y * factor)
    }
}
