//! Between positions in the world and positions counted in cells.

use super::Cells;
use crate::Up;
use crate::geometry::{Spot, Vec2};

pub(super) struct Frame {
    pub(super) up: Up,
    pub(super) origin: Spot,
    pub(super) cell_size: f64,
    pub(super) yaw: f64,
    /// The direction in plan view in which columns count up.
    across: Vec2,
}

impl Frame {
    pub(super) fn new(cells: &Cells) -> Self {
        let Cells { up, cell_size, yaw, .. } = *cells;
        let (sin, cos) = libm::sincos(if up == Up::Y { -yaw } else { yaw });
        Self { up, origin: up.spot(cells.origin), cell_size, yaw, across: Vec2::new(cos, sin) }
    }

    #[inline]
    pub(super) fn to_world(&self, local: Vec2) -> Vec2 {
        self.origin.plan + self.turned(local) * self.cell_size
    }

    /// A direction among the cells, in the world.
    #[inline]
    pub(super) fn turned(&self, local: Vec2) -> Vec2 {
        self.across * local.x + self.across.perpendicular() * local.y
    }

    /// A point within rounding of a cell's border lands exactly on it. Otherwise 0.3 would be in
    /// the third cell of 0.1, not at the start of the fourth.
    #[inline]
    pub(super) fn to_local(&self, plan: Vec2) -> Vec2 {
        let (origin, offset) = (self.origin.plan, plan - self.origin.plan);
        let magnitude = plan.x.abs() + plan.y.abs() + origin.x.abs() + origin.y.abs();
        let rounding = 4.0 * f64::EPSILON * magnitude / self.cell_size;
        let [x, y] = [self.across.dot(offset), self.across.cross(offset)].map(|metres| {
            let cells = metres / self.cell_size;
            if (cells - cells.round()).abs() <= rounding { cells.round() } else { cells }
        });
        Vec2::new(x, y)
    }
}
