//! The caller's axes, and the plan-and-height form that the engine works in.

use super::Vec2;

/// A position in the map's own axes: `[x, y, z]`, in metres.
pub type Point = [f64; 3];

/// Which axis points up. The other two, in alphabetical order, are the plan axes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Up {
    /// As in Unity, three.js and glTF.
    #[default]
    Y,
    /// As in ROS and most CAD programs.
    Z,
}

impl Up {
    /// Where `point` is in plan view.
    pub fn plan(self, point: Point) -> [f64; 2] {
        match self {
            Self::Y => [point[0], point[2]],
            Self::Z => [point[0], point[1]],
        }
    }

    /// How high `point` is.
    pub fn height(self, point: Point) -> f64 {
        match self {
            Self::Y => point[1],
            Self::Z => point[2],
        }
    }

    pub(crate) fn spot(self, point: Point) -> Spot {
        let [x, y] = self.plan(point).map(flush);
        Spot { plan: Vec2::new(x, y), height: flush(self.height(point)) }
    }

    pub(crate) fn point(self, spot: Spot) -> Point {
        // Adding zero turns a negative zero positive.
        let (a, b, height) = (spot.plan.x + 0.0, spot.plan.y + 0.0, spot.height + 0.0);
        match self {
            Self::Y => [a, height, b],
            Self::Z => [a, b, height],
        }
    }
}

/// Zero for values so small that their products would underflow in the exact orientation test.
fn flush(value: f64) -> f64 {
    if value.abs() < 1e-60 { 0.0 } else { value }
}

/// A box along the map's axes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds {
    /// The least x, y and z.
    pub min: Point,
    /// The greatest x, y and z.
    pub max: Point,
}

/// A position as the engine holds it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Spot {
    pub(crate) plan: Vec2,
    pub(crate) height: f64,
}

impl Spot {
    pub(crate) fn distance_squared(self, other: Self) -> f64 {
        let rise = self.height - other.height;
        (self.plan - other.plan).length_squared() + rise * rise
    }

    pub(crate) fn distance(self, other: Self) -> f64 {
        self.distance_squared(other).sqrt()
    }

    pub(crate) fn lerp(self, other: Self, share: f64) -> Self {
        Self {
            plan: self.plan.lerp(other.plan, share),
            height: self.height + (other.height - self.height) * share,
        }
    }
}
