//! The whole numbers to which the outlines of a shrunk navmesh are rounded.

use i_triangle::i_overlay::i_float::int::point::IntPoint;

use crate::geometry::tolerance::STRAIGHT;
use crate::geometry::{Box3, Vec2};

/// The most units from the origin that a point may be. The library takes twice that.
const RANGE: f64 = (1 << 29) as f64;
/// The least distance within which points are welded, in metres.
const FINEST_WELD: f64 = 4e-6;

pub(in crate::navmesh) type Knot = IntPoint<i32>;

pub(in crate::navmesh) struct Lattice {
    origin: Vec2,
    /// A power of two, so that round numbers stay as they are.
    unit: f64,
}

impl Lattice {
    /// It has room for strips as deep as the map is wide.
    pub(in crate::navmesh) fn over(bounds: Box3) -> Self {
        let Box3 { min, max } = bounds;
        let (width, mut unit) = ((max[0] - min[0]).max(max[1] - min[1]), 1.0 / RANGE);
        while unit * RANGE < width {
            unit *= 2.0;
        }
        let [x, y] = [0, 1].map(|axis| (min[axis].midpoint(max[axis]) / unit).round() * unit);
        Self { origin: Vec2::new(x, y), unit }
    }

    /// How far apart rounding can leave two points that should be one.
    pub(in crate::navmesh) fn weld(&self) -> f64 {
        (4.0 * self.unit).max(FINEST_WELD)
    }

    /// How much less than its radius an agent keeps, so that it passes a door of just its own width.
    pub(in crate::navmesh) fn play(&self) -> f64 {
        4.0 * self.weld()
    }

    /// How deep the strips are for an agent that is wider by `excess`. None has no depth, or a wall of no
    /// thickness would be lost. The shallowest is well clear of the weld, or seams beside it would fail to join.
    pub(in crate::navmesh) fn depth(&self, excess: f64) -> f64 {
        (excess - self.play()).max(4.0 * self.play())
    }

    /// How far rounding can put a point from a line that it is on.
    pub(in crate::navmesh) fn grain(&self) -> f64 {
        (3.0 * self.unit).max(2.0 * STRAIGHT)
    }

    pub(in crate::navmesh) fn knot(&self, point: Vec2) -> Knot {
        let [x, y] = [point.x - self.origin.x, point.y - self.origin.y]
            .map(|metres| (metres / self.unit).round().clamp(-1.99 * RANGE, 1.99 * RANGE) as i32);
        IntPoint::new(x, y)
    }

    pub(in crate::navmesh) fn point(&self, knot: Knot) -> Vec2 {
        self.origin + Vec2::new(knot.x.into(), knot.y.into()) * self.unit
    }
}
