//! The ground within the agent's radius of a wall, as contours.
//!
//! Each line gives a rectangle, and each bend a fan. The contours wind once round every one of
//! those, so the ground is wherever their winding number is positive, however they cross. Arcs lie
//! outside their circles and straight walls are exact, so the agent never comes too near. A library's
//! stroke would put its arcs inside.

use std::f64::consts::PI;

use super::polyline::Bend;
use crate::plan::Vec2;

/// How far an arc may lie outside its circle, in metres. With twice the outline's tolerance, that is
/// under half of the 5 cm that an opening must have to spare.
const BULGE: f64 = 0.011;
/// The widest angle of one side of an arc.
const WIDEST_SIDE: f64 = PI / 4.0;
/// How far the ground reaches behind a wall, as a share of the radius. It must cover the voxels that
/// overhang a ledge, and stay clear of the line that the wall's other side makes.
pub(super) const BEHIND: f64 = 0.9;
/// Bends this many cells apart are one.
const SAME_BEND: f64 = 1e-4;

pub(super) struct Offset {
    radius: f64,
    /// The widest angle of one side of an arc.
    side: f64,
}

impl Offset {
    /// Both are in metres.
    pub(super) fn new(radius: f64, cell: f64) -> Self {
        let side = (2.0 * libm::acos(radius / (radius + BULGE))).min(WIDEST_SIDE);
        Self { radius: radius / cell, side }
    }

    /// Adds the anticlockwise contours round `wall`, which has the floor on its left.
    pub(super) fn add(&self, mut wall: Vec<Bend>, contours: &mut Vec<Vec<Vec2>>) {
        let is_same = |a: &Bend, b: &Bend| (a.at - b.at).length() < SAME_BEND;
        wall.dedup_by(|a, b| is_same(a, b));
        if let [pole] = wall[..] {
            wall.push(Bend { at: pole.at + Vec2([2.0 * SAME_BEND, 0.0]), ..pole });
        }
        let last = wall.len() - 1;
        let front = |bend: &Bend| (bend.at, self.radius + bend.overhang);
        let back = |bend: &Bend| (bend.at, BEHIND * self.radius);
        let cycles: Vec<Vec<(Vec2, f64)>> = if is_same(&wall[0], &wall[last]) {
            vec![
                wall[..last].iter().map(front).collect(),
                wall[..last].iter().rev().map(back).collect(),
            ]
        } else {
            let short_of = |end: usize, next: usize| Bend {
                at: wall[end].at + (wall[next].at - wall[end].at) * 1e-2,
                ..wall[end]
            };
            let way_back =
                [short_of(last, last - 1)].into_iter().chain(wall[1..last].iter().rev().copied());
            let way_back = way_back.chain([short_of(0, 1)]).map(|bend| back(&bend));
            vec![wall.iter().map(front).chain(way_back).collect()]
        };
        contours.extend(cycles.iter().map(|cycle| self.left_of(cycle)));
    }

    /// The contour to the left of a cycle of points, each at its own distance, in reverse.
    fn left_of(&self, cycle: &[(Vec2, f64)]) -> Vec<Vec2> {
        let mut contour = Vec::with_capacity(3 * cycle.len());
        for (number, &(at, distance)) in cycle.iter().enumerate() {
            let [before, after] =
                [cycle.len() - 1, 1].map(|by| cycle[(number + by) % cycle.len()].0);
            let (arrives, leaves) = (at - before, after - at);
            let (one, other) = (arrives.left(), leaves.left());
            let (sine, cosine) = (one.cross(other), one.dot(other));
            let turns_back = cosine < 0.0 && sine.abs() < 1e-9;
            if sine <= 0.0 || turns_back {
                let angle = libm::atan2(sine.abs(), cosine);
                let sides = (angle / self.side - 1e-6).ceil().max(1.0);
                let reach = distance / libm::cos(angle / sides / 2.0);
                let toward = |side: u32| one.turned(-angle * (f64::from(side) + 0.5) / sides);
                contour.extend((0..sides as u32).map(|side| at + toward(side) * reach));
            } else if 2.0 * distance * sine
                <= (1.0 + cosine) * arrives.length().min(leaves.length())
            {
                // Both rectangles hold all that this mitre cuts off.
                contour.push(at + (one + other) * (distance / (1.0 + cosine)));
            } else {
                contour.extend([at + one * distance, at, at + other * distance]);
            }
        }
        contour.reverse();
        contour
    }
}
