//! Seeded random levels on a whole-number lattice, full of the cases that break searches: holes,
//! storeys, ramps, spirals, and corners that are collinear or that touch.

use std::collections::HashSet;

use fastrand::Rng;
use wayfold::{Map, Point};

use crate::support;

/// Lattice units to a cell. Every vertex is a multiple of 4, so quarters of triangles are whole.
const CELL: i64 = 48;
const METRES_PER_UNIT: f64 = 1.0 / 16.0;
const STOREY_HEIGHT: f64 = 3.0;

pub type Plan = [i64; 2];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Vertex {
    pub plan: Plan,
    pub storey: i64,
}

/// A point of the lattice, and the triangle that it is in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Site {
    pub plan: Plan,
    pub triangle: usize,
}

pub struct Level {
    /// Anticlockwise. No two have the same edge the same way round.
    pub triangles: Vec<[Vertex; 3]>,
    turn: (f64, f64),
    offset: [f64; 2],
}

pub fn cross(a: Plan, b: Plan, c: Plan) -> i64 {
    (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])
}

pub fn metres(a: Plan, b: Plan) -> f64 {
    (((a[0] - b[0]).pow(2) + (a[1] - b[1]).pow(2)) as f64).sqrt() * METRES_PER_UNIT
}

impl Level {
    pub fn random(random: &mut Rng, cells: i64) -> Self {
        let storeys = random.i64(1..=3);
        let jitter = random.choice([0, 0, 1, 2]).unwrap();
        let lattice: Vec<Plan> = (0..(cells + 1).pow(2))
            .map(|at| {
                [at % (cells + 1), at / (cells + 1)]
                    .map(|i| CELL * i + 4 * random.i64(-jitter..=jitter))
            })
            .collect();
        let cell = |at: i64, levels: [i64; 4], flip: bool| {
            let first = at % cells + at / cells * (cells + 1);
            let corners = [first, first + 1, first + cells + 2, first + cells + 1];
            let [a, b, c, d] = [0, 1, 2, 3]
                .map(|i| Vertex { plan: lattice[corners[i] as usize], storey: levels[i] });
            if flip { [[a, b, d], [b, c, d]] } else { [[a, b, c], [a, c, d]] }
        };

        let flips: Vec<bool> = (0..cells * cells).map(|_| random.bool()).collect();
        let mut wanted = Vec::new();
        for _ in 0..(storeys - 1) * cells * cells / 8 {
            let (at, below) = (random.i64(0..cells * cells), random.i64(0..storeys - 1));
            let mut levels = [below, below, below + random.i64(0..4).min(1), below + 1];
            levels.rotate_left(random.usize(..4));
            wanted.extend(cell(at, levels, flips[at as usize]));
        }
        let (holes, halves) = (0.35 * random.f64(), random.choice([0.0, 0.05, 0.15]).unwrap());
        for (storey, at) in
            (0..storeys).flat_map(|storey| (0..cells * cells).map(move |at| (storey, at)))
        {
            if at == 0 || random.f64() >= holes {
                let triangles = cell(at, [storey; 4], flips[at as usize]);
                wanted.extend(triangles.into_iter().filter(|_| at == 0 || random.f64() >= halves));
            }
        }
        let mut used = HashSet::new();
        wanted.retain(|&[a, b, c]| {
            let edges = [(a, b), (b, c), (c, a)];
            let is_free = edges.iter().all(|edge| !used.contains(edge));
            used.extend(edges.into_iter().filter(|_| is_free));
            is_free
        });

        let angle = random.choice([0.0, 0.0, std::f64::consts::FRAC_PI_4, 7.0]).unwrap();
        let angle = if angle == 7.0 { angle * random.f64() } else { angle };
        let offset = random.choice([[0.0; 2], [-7.3, 0.1], [500_000.0, -4_000_000.0]]).unwrap();
        Self { triangles: wanted, turn: libm::sincos(angle), offset }
    }

    pub fn map(&self) -> Map {
        support::map(self.faces())
    }

    pub fn faces(&self) -> impl Iterator<Item = [Point; 3]> {
        let point = |vertex: Vertex| self.place(vertex.plan, vertex.storey as f64);
        self.triangles.iter().map(move |triangle| triangle.map(point))
    }

    pub fn place(&self, plan: Plan, storey: f64) -> Point {
        let ([x, z], (sin, cos)) = (plan.map(|at| at as f64 * METRES_PER_UNIT), self.turn);
        [
            x * cos - z * sin + self.offset[0],
            storey * STOREY_HEIGHT,
            x * sin + z * cos + self.offset[1],
        ]
    }

    /// Often a vertex, or a point on an edge.
    pub fn random_site(&self, random: &mut Rng) -> Site {
        let triangle = random.usize(..self.triangles.len());
        let mut weights =
            random.choice([[4, 0, 0], [2, 2, 0], [3, 1, 0], [2, 1, 1], [2, 1, 1]]).unwrap();
        random.shuffle(&mut weights);
        let corners = self.triangles[triangle];
        let plan =
            [0, 1].map(|axis| (0..3).map(|i| weights[i] * corners[i].plan[axis]).sum::<i64>() / 4);
        Site { plan, triangle }
    }

    pub fn point(&self, site: Site) -> Point {
        let storey = self.storey_at(site.triangle, site.plan.map(|at| at as f64)).unwrap();
        self.place(site.plan, storey)
    }

    /// The triangles that have ground within `tolerance` of `point`.
    pub fn triangles_at(&self, point: Point, tolerance: f64) -> Vec<usize> {
        let ([x, z], (sin, cos)) =
            ([point[0] - self.offset[0], point[2] - self.offset[1]], self.turn);
        let plan = [x * cos + z * sin, z * cos - x * sin].map(|at| at / METRES_PER_UNIT);
        let is_near = |storey: f64| (storey * STOREY_HEIGHT - point[1]).abs() <= tolerance;
        (0..self.triangles.len())
            .filter(|&at| self.storey_at(at, plan).is_some_and(is_near))
            .collect()
    }

    fn storey_at(&self, triangle: usize, [x, z]: [f64; 2]) -> Option<f64> {
        let corners = self.triangles[triangle];
        let area = cross(corners[0].plan, corners[1].plan, corners[2].plan) as f64;
        (0..3).try_fold(0.0, |storey, i| {
            let [b, c] = [1, 2].map(|step| corners[(i + step) % 3].plan.map(|at| at as f64));
            let weight = ((b[0] - x) * (c[1] - z) - (b[1] - z) * (c[0] - x)) / area;
            (weight > -1e-5).then_some(storey + weight * corners[i].storey as f64)
        })
    }
}
