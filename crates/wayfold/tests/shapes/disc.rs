//! The slow, plainly right twin for a disc: Dijkstra over many points round every corner, on the source
//! triangles. It shares no code with the engine.

use std::collections::{HashMap, HashSet};
use std::f64::consts::{PI, TAU};

use wayfold::Point;

use crate::levels::Level;

/// Points round each corner. Their polygon is 0.1% longer than its circle.
const SPOKES: usize = 60;

type Plan = [f64; 2];

/// A place in plan view, and its triangle.
pub type Place = (Plan, usize);

pub struct Floors {
    /// Anticlockwise, and counted from `origin`.
    triangles: Vec<[Plan; 3]>,
    neighbours: Vec<[Option<usize>; 3]>,
    origin: Plan,
}

fn cross(a: Plan, b: Plan, c: Plan) -> f64 {
    (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])
}

fn length(a: Plan, b: Plan) -> f64 {
    ((a[0] - b[0]) * (a[0] - b[0]) + (a[1] - b[1]) * (a[1] - b[1])).sqrt()
}

fn to_segment(p: Plan, [a, b]: [Plan; 2]) -> f64 {
    let along = ((p[0] - a[0]) * (b[0] - a[0]) + (p[1] - a[1]) * (b[1] - a[1]))
        / length(a, b)
        / length(a, b);
    let share = if a == b { 0.0 } else { along.clamp(0.0, 1.0) };
    length(p, [0, 1].map(|axis| a[axis] + share * (b[axis] - a[axis])))
}

fn gap(one @ [a, b]: [Plan; 2], other @ [c, d]: [Plan; 2]) -> f64 {
    let ends = to_segment(a, other)
        .min(to_segment(b, other))
        .min(to_segment(c, one))
        .min(to_segment(d, one));
    let cross_over =
        cross(a, b, c) * cross(a, b, d) < -1e-12 && cross(c, d, a) * cross(c, d, b) < -1e-12;
    if cross_over { 0.0 } else { ends }
}

impl Floors {
    pub fn new(level: &Level) -> Self {
        let mut owners = HashMap::new();
        for (number, &[a, b, c]) in level.triangles.iter().enumerate() {
            owners.extend([(a, b), (b, c), (c, a)].map(|edge| (edge, number)));
        }
        let across =
            |&[a, b, c]: &[_; 3]| [(b, a), (c, b), (a, c)].map(|edge| owners.get(&edge).copied());
        let [x, _, z] = level.place([0, 0], 0.0);
        let triangles = level.faces().map(|face| face.map(|it| [it[0] - x, it[2] - z])).collect();
        Self { triangles, neighbours: level.triangles.iter().map(across).collect(), origin: [x, z] }
    }

    pub fn plan(&self, point: Point) -> Plan {
        [point[0] - self.origin[0], point[2] - self.origin[1]]
    }

    fn sides(&self, triangle: usize) -> impl Iterator<Item = ([Plan; 2], Option<usize>)> {
        let corners = self.triangles[triangle];
        (0..3).map(move |at| ([corners[at], corners[(at + 1) % 3]], self.neighbours[triangle][at]))
    }

    /// Where a disc ends that goes straight to `to`, unless it touches a wall. Floors part only at a wall, so
    /// all that it covers is on one of them.
    pub fn sweep(&self, (from, first): Place, to: Plan, radius: f64) -> Option<Place> {
        let (mut covered, mut done) = (vec![first], 0);
        while let Some(&triangle) = covered.get(done) {
            for (_, next) in self.sides(triangle).filter(|it| gap(it.0, [from, to]) < radius) {
                covered.extend(Some(next?).filter(|it| !covered.contains(it)));
            }
            done += 1;
        }
        let holds =
            |&triangle: &usize| self.sides(triangle).all(|([a, b], _)| cross(a, b, to) >= -1e-9);
        covered.into_iter().find(holds).map(|triangle| (to, triangle))
    }

    /// The places round corners at which the disc fits, each with the direction from its corner.
    fn turning_places(&self, radius: f64) -> Vec<(Place, Plan)> {
        let (mut places, mut seen) = (Vec::new(), HashSet::new());
        let half = PI / SPOKES as f64;
        for (triangle, corners) in self.triangles.iter().enumerate() {
            for (at, spoke) in (0..3).flat_map(|at| (0..SPOKES).map(move |spoke| (at, spoke))) {
                let (sin, cos) = libm::sincos(0.01 + TAU * spoke as f64 / SPOKES as f64);
                let out = |by: f64| [corners[at][0] + by * cos, corners[at][1] + by * sin];
                let (near, far) = (out(1e-3), out(radius / libm::cos(half) + 1e-7));
                let place = (self.sides(triangle).all(|([a, b], _)| cross(a, b, near) > 0.0))
                    .then(|| self.sweep((near, triangle), far, 1e-9))
                    .flatten()
                    .filter(|&place| self.sweep(place, far, 1.01 * radius).is_none())
                    .and_then(|place| self.sweep(place, far, radius));
                let is_new =
                    |(plan, triangle): &Place| seen.insert((plan.map(f64::to_bits), *triangle));
                places.extend(place.filter(is_new).map(|place| (place, [cos, sin])));
            }
        }
        places
    }

    /// The length of the disc's shortest way from `start` to each of `goals`; infinity where there is none.
    pub fn distances(&self, start: Place, goals: &[Place], radius: f64) -> Vec<f64> {
        let ends = [start].into_iter().chain(goals.iter().copied()).map(|place| (place, [0.0; 2]));
        let nodes = Vec::from_iter(ends.chain(self.turning_places(radius)));
        let (mut costs, mut is_done) = (vec![f64::INFINITY; nodes.len()], vec![false; nodes.len()]);
        costs[0] = 0.0;
        loop {
            let open = (0..nodes.len()).filter(|&at| !is_done[at] && costs[at].is_finite());
            let Some(at) = open.min_by(|&a, &b| costs[a].total_cmp(&costs[b])) else { break };
            is_done[at] = true;
            let (from, out) = nodes[at];
            for (next, &(to, other)) in nodes.iter().enumerate() {
                let step = length(from.0, to.0);
                let grazes = |out: Plan| {
                    (out[0] * (to.0[0] - from.0[0]) + out[1] * (to.0[1] - from.0[1])).abs()
                        <= 0.06 * step
                };
                let arrives =
                    |end: Place| self.sweep(end, to.0, 1e-6).is_some() && self.is_same(end, to);
                if costs[at] + step < costs[next]
                    && grazes(out)
                    && grazes(other)
                    && self.sweep(from, to.0, radius).is_some_and(arrives)
                {
                    costs[next] = costs[at] + step;
                }
            }
        }
        costs[1..=goals.len()].to_vec()
    }

    /// Whether two places that are one in plan view are on one floor.
    fn is_same(&self, (plan, one): Place, (_, other): Place) -> bool {
        one == other
            || self
                .sides(one)
                .any(|(side, next)| next == Some(other) && to_segment(plan, side) < 1e-6)
    }
}
