//! Random obstacles, each with a plain description of what it covers, and plane geometry.

use std::f64::consts::{FRAC_PI_4, FRAC_PI_8, TAU};

use fastrand::Rng;
use wayfold::{Obstacle, Point, Shape};

pub type Plan = [f64; 2];

/// Outlines nearer than this touch.
pub const FLUSH: f64 = 1e-5;

pub fn plan([x, _, z]: Point) -> Plan {
    [x, z]
}

pub fn distance<const N: usize>(a: [f64; N], b: [f64; N]) -> f64 {
    (0..N).map(|axis| (a[axis] - b[axis]) * (a[axis] - b[axis])).sum::<f64>().sqrt()
}

pub fn lerp<const N: usize>(a: [f64; N], b: [f64; N], share: f64) -> [f64; N] {
    std::array::from_fn(|axis| a[axis] + (b[axis] - a[axis]) * share)
}

pub fn distance_to_segment(point: Plan, [a, b]: [Plan; 2]) -> f64 {
    let along = (point[0] - a[0]) * (b[0] - a[0]) + (point[1] - a[1]) * (b[1] - a[1]);
    distance(point, lerp(a, b, (along / (distance(a, b) * distance(a, b) + 1e-30)).clamp(0.0, 1.0)))
}

pub fn cross(a: Plan, b: Plan, c: Plan) -> f64 {
    (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])
}

pub fn sides<T: Copy>(ring: &[T]) -> impl Iterator<Item = [T; 2]> {
    (0..ring.len()).map(|at| [ring[at], ring[(at + 1) % ring.len()]])
}

pub fn middle(ring: &[Point]) -> Point {
    (1..ring.len()).fold(ring[0], |mean, at| lerp(mean, ring[at], 1.0 / (at + 1) as f64))
}

/// All that is behind a plane.
#[derive(Clone, Copy)]
pub struct HalfSpace {
    through: Point,
    normal: Point,
}

impl HalfSpace {
    pub fn excess(&self, point: Point) -> f64 {
        (0..3).map(|axis| (point[axis] - self.through[axis]) * self.normal[axis]).sum()
    }

    /// The parts of a convex ring behind it and before it. Rings split a common side alike.
    pub fn split(&self, ring: &[Point]) -> [Vec<Point>; 2] {
        let side = |point| Some(self.excess(point)).filter(|it| it.abs() > FLUSH).unwrap_or(0.0);
        if ring.iter().all(|&point| side(point) <= 0.0) {
            return [ring.to_vec(), Vec::new()];
        } else if ring.iter().all(|&point| side(point) >= 0.0) {
            return [Vec::new(), ring.to_vec()];
        }
        let mut points = Vec::new();
        for [a, b] in sides(ring) {
            points.push(a);
            let [a, b] = if a < b { [a, b] } else { [b, a] };
            points.extend(
                (side(a) * side(b) < 0.0).then(|| lerp(a, b, side(a) / (side(a) - side(b)))),
            );
        }
        [-1.0, 1.0]
            .map(|sign| points.iter().copied().filter(|&it| sign * side(it) >= 0.0).collect())
    }
}

/// Where obstacles go: a square lattice that the map's own lines keep to.
pub struct Site {
    pub origin: Point,
    /// From +x toward +z.
    pub angle: f64,
    pub unit: f64,
    pub units: i32,
    /// Triangles between the map's vertices.
    pub faces: Vec<[Point; 3]>,
    pub bottoms: Vec<f64>,
}

#[derive(Clone)]
pub struct Solid {
    pub obstacle: Obstacle,
    /// It is the union of these convex rings, anticlockwise; or a disc round one point.
    parts: Vec<Vec<Plan>>,
    radius: f64,
    floors: [f64; 2],
}

fn turned(origin: Plan, angle: f64, [x, z]: Plan) -> Plan {
    let (sin, cos) = libm::sincos(angle);
    [origin[0] + (x * cos - z * sin), origin[1] + (x * sin + z * cos)]
}

impl Solid {
    /// Most are flush with the lattice, and so with walls, edges and one another.
    pub fn random(random: &mut Rng, site: &Site) -> Self {
        let is_aligned = random.u8(..4) > 0;
        let mut length = |low: i32, high: i32| {
            let halves = f64::from(random.i32(low..=high));
            site.unit * (halves + if is_aligned { 0.0 } else { random.f64() }) / 2.0
        };
        let at = [(); 2].map(|()| length(0, 2 * site.units));
        let [wide, deep, thick] = [length(1, 4), length(1, 6), length(1, 1) / 2.0];
        let at @ [x, z] = turned(plan(site.origin), site.angle, at);
        let turn = random.choice([0.0, 0.0, 0.0, FRAC_PI_4]).unwrap();
        let angle = site.angle + if is_aligned { turn } else { TAU * random.f64() };
        let rectangle = |[x0, z0]: Plan, [x1, z1]: Plan| {
            [[x0, z0], [x1, z0], [x1, z1], [x0, z1]].map(|it| turned(at, angle, it)).to_vec()
        };
        let bottom = site.origin[1] + random.choice(&site.bottoms).unwrap();
        let height = random.choice([0.1, 1.0, 2.0, 9.0]).unwrap();
        let (center, top, mut radius) = ([x, bottom + height / 2.0, z], bottom + height, 0.0);
        let (shape, parts) = match random.u8(..8) {
            0 => {
                radius = wide / 2.0;
                (Shape::Cylinder { center, radius, height }, vec![vec![at]])
            }
            1 => {
                let [a, b, t] = [wide, deep, thick];
                let ell = [[0.0, 0.0], [a, 0.0], [a, t], [t, t], [t, b], [0.0, b]];
                let points = ell.into_iter().rev().map(|it| turned(at, angle, it)).collect();
                let parts = vec![rectangle([0.0; 2], [a, t]), rectangle([0.0; 2], [t, b])];
                (Shape::Polygon { points, bottom, top }, parts)
            }
            2 | 3 if !site.faces.is_empty() => {
                let points = random.choice(&site.faces).unwrap().map(plan).to_vec();
                (Shape::Polygon { points: points.clone(), bottom, top }, vec![points])
            }
            _ => (
                Shape::Box { center, size: [wide, height, deep], yaw: -angle },
                vec![rectangle([-wide / 2.0, -deep / 2.0], [wide / 2.0, deep / 2.0])],
            ),
        };
        let floors = [bottom - 1.999, (top - 0.001).max(bottom + 0.25)];
        Self { obstacle: shape.into(), parts, radius, floors }
    }

    /// Each part as what is behind some planes, when it is grown by `margin`.
    pub fn hulls(&self, margin: f64) -> Vec<Vec<HalfSpace>> {
        let tangent = |corner: Plan, angle: f64| {
            let ([x, z], [nx, nz]) = (
                turned(corner, angle, [self.radius + margin, 0.0]),
                turned([0.0; 2], angle, [1.0, 0.0]),
            );
            HalfSpace { through: [x, 0.0, z], normal: [nx, 0.0, nz] }
        };
        let outward = |[a, b]: [Plan; 2]| libm::atan2(a[0] - b[0], b[1] - a[1]);
        let hull = |ring: &Vec<Plan>| {
            let caps = [(self.floors[0], -1.0), (self.floors[1], 1.0)];
            let mut hull = Vec::from_iter(
                caps.map(|(y, up)| HalfSpace { through: [0.0, y, 0.0], normal: [0.0, up, 0.0] }),
            );
            for [before, after] in sides(&Vec::from_iter(sides(ring))) {
                let bend = (outward(after) - outward(before)).rem_euclid(TAU);
                let bend = if ring.len() == 1 { TAU } else { bend };
                let is_round = self.radius + margin > 0.0;
                let steps = if is_round { (bend / FRAC_PI_8 - 1e-6).ceil() } else { 1.0 };
                let angle = |step| outward(before) + bend * f64::from(step) / steps;
                hull.extend((0..steps as u32).map(|step| tangent(after[0], angle(step))));
            }
            hull
        };
        self.parts.iter().map(hull).collect()
    }

    /// Whether it overlaps the inside of a convex ring, or of a line.
    pub fn overlaps(&self, ring: &[Point]) -> bool {
        let clip = |ring: Vec<Point>, half: &HalfSpace| half.split(&ring)[0].clone();
        if self.radius > 0.0 {
            let ring = self.hulls(0.0)[0][..2].iter().fold(ring.to_vec(), clip);
            let (centre, outline) =
                (self.parts[0][0], Vec::from_iter(ring.iter().map(|&it| plan(it))));
            let is_near = |side| distance_to_segment(centre, side) < self.radius - FLUSH;
            let is_inside = sides(&outline).all(|[a, b]| cross(a, b, centre) > 0.0);
            return !ring.is_empty() && (is_inside || sides(&outline).any(is_near));
        }
        self.hulls(0.0).iter().any(|hull| !hull.iter().fold(ring.to_vec(), clip).is_empty())
    }
}

/// The area of ground under `solids`, which is `own` unless they mark it. `None` if one blocks.
pub fn area_under<'a>(solids: impl Iterator<Item = &'a Solid>, own: u8) -> Option<u8> {
    let marks: Option<Vec<u8>> = solids.map(|solid| solid.obstacle.area).collect();
    Some(marks?.into_iter().max().unwrap_or(own))
}
