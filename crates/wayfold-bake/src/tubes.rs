//! Walls that go all the way round with no door, under a roof that is another surface: a building
//! as it is modelled to be seen from outside.

use crate::components::Component;
use crate::geometry::{self, Position};
use crate::mesh::Mesh;

/// The most that a roof overhangs, in metres.
const EAVES: f64 = 2.0;
/// The widest crack between the walls and the roof, in metres.
pub(crate) const CRACK: f64 = 0.1;
/// A face is a wall if its normal is within this sine of level.
const LEAN: f64 = 0.5;

#[derive(Clone)]
pub(crate) struct Tube {
    /// The feet of its walls, in no order.
    outline: Vec<[Position; 2]>,
    /// From its highest foot to the lowest point of its top.
    pub(crate) extent: [Position; 2],
}

impl Tube {
    /// `walls` must be upright. They may have no roof.
    pub(crate) fn of(walls: &Component, headroom: f64) -> Option<Self> {
        let [mut low, mut high] = walls.extent;
        let middle = (low[2] + high[2]) / 2.0;
        let (outline, top): (Vec<_>, Vec<_>) = walls.rim.iter().partition(|it| it[0][2] < middle);
        low[2] = geometry::extent(outline.concat())[1][2];
        high[2] = geometry::extent(top.concat())[0][2];
        let is_tube = !outline.is_empty() && !top.is_empty() && high[2] - low[2] >= headroom;
        is_tube.then_some(Self { outline, extent: [low, high] })
    }

    /// Whether a surface that is not upright, and has this extent, is its roof. Its walls reach up to `peak`.
    pub(crate) fn is_under(&self, [least, most]: [Position; 2], peak: f64, cell: f64) -> bool {
        let ([low, high], crack) = (self.extent, CRACK / cell);
        (0..2).all(|axis| least[axis] <= low[axis] + crack && most[axis] >= high[axis] - crack)
            && least[2] <= peak + CRACK
            && most[2] >= high[2] - CRACK
    }

    /// Where along the first axis its roof can begin.
    pub(crate) fn eaves(&self, cell: f64) -> [f64; 2] {
        [self.extent[0][0] - EAVES / cell, self.extent[0][0] + CRACK / cell]
    }

    /// Where its walls cross a line along the first axis.
    pub(crate) fn crossings(&self, y: f64) -> impl Iterator<Item = f64> {
        let crossing = self.outline.iter().filter(move |[a, b]| (a[1] <= y) != (b[1] <= y));
        crossing.map(move |[a, b]| a[0] + (b[0] - a[0]) * (y - a[1]) / (b[1] - a[1]))
    }

    pub(crate) fn contains(&self, [x, y]: [f64; 2]) -> bool {
        self.crossings(y).filter(|&wall| wall < x).count() % 2 == 1
    }
}

pub(crate) fn is_upright(mesh: &Mesh, component: &Component) -> bool {
    let mut normals = component.triangles.iter().map(|&triangle| mesh.normal(triangle as usize));
    normals.all(|it| it[2] * it[2] <= LEAN * LEAN * geometry::dot(it, it))
}
