//! Walls that go all the way round with no door, under a roof that is another surface: a building
//! as it is modelled to be seen from outside.

use crate::components::Component;
use crate::geometry::{self, Position};
use crate::mesh::Mesh;

/// The most that a roof overhangs, in metres.
const EAVES: f64 = 2.0;
/// The widest crack between the walls and the roof, in metres.
const CRACK: f64 = 0.1;
/// A face is a wall if its normal is within this sine of level.
const LEAN: f64 = 0.5;

pub(crate) struct Tube {
    /// The feet of its walls, in no order.
    outline: Vec<[Position; 2]>,
    /// From its highest foot to the lowest point of its top.
    pub(crate) extent: [Position; 2],
}

impl Tube {
    /// `all` are in order of their least x.
    pub(crate) fn of(
        mesh: &Mesh,
        walls: &Component,
        all: &[Component],
        headroom: f64,
    ) -> Option<Self> {
        let [mut low, mut high] = walls.extent;
        let middle = (low[2] + high[2]) / 2.0;
        let (outline, top): (Vec<_>, Vec<_>) = walls.rim.iter().partition(|it| it[0][2] < middle);
        low[2] = geometry::extent(outline.concat())[1][2];
        high[2] = geometry::extent(top.concat())[0][2];
        let is_tube = !outline.is_empty()
            && !top.is_empty()
            && high[2] - low[2] >= headroom
            && is_upright(mesh, walls);
        let (eaves, crack) = (EAVES / mesh.cell, CRACK / mesh.cell);
        let is_roof = |other: &Component| {
            let [least, most] = other.extent;
            (0..2).all(|axis| least[axis] <= low[axis] + crack && most[axis] >= high[axis] - crack)
                && least[2] <= walls.extent[1][2] + CRACK
                && most[2] >= high[2] - CRACK
                && !is_upright(mesh, other)
        };
        let first_past = |x: f64| all.partition_point(|other| other.extent[0][0] < x);
        let near = || &all[first_past(low[0] - eaves)..first_past(low[0] + crack)];
        (is_tube && near().iter().any(is_roof)).then_some(Self { outline, extent: [low, high] })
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

fn is_upright(mesh: &Mesh, component: &Component) -> bool {
    let mut normals = component.triangles.iter().map(|&triangle| mesh.normal(triangle as usize));
    normals.all(|it| it[2] * it[2] <= LEAN * LEAN * geometry::dot(it, it))
}
