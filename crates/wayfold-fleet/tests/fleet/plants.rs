//! Seeded random plants.

use fastrand::Rng;
use wayfold_fleet::{Access, Build, Layout, Point, Roadmap, Way};

use crate::distinct;

pub const CART: Build = Build { radius: 0.3, speed: 1.0, turn_rate: f64::INFINITY, class: 0 };

pub struct Plant {
    pub layout: Layout,
    pub access: Access,
}

impl Plant {
    pub fn new(nodes: impl IntoIterator<Item = [f64; 2]>) -> Self {
        let nodes = nodes.into_iter().map(|[x, y]| [x, y, 0.0]).collect();
        Self { layout: Layout { nodes, storey: 2.0, ..Layout::default() }, access: Vec::new() }
    }

    pub fn join(&mut self, ends: [u32; 2], is_two_way: bool) {
        let way = Way::open(distance(self.node(ends[0]), self.node(ends[1])));
        self.layout.lanes.push((ends, Vec::new()));
        self.access.push([way.clone(), if is_two_way { way } else { Way::CLOSED }]);
    }

    pub fn node(&self, node: u32) -> Point {
        self.layout.nodes[node as usize]
    }

    pub fn roadmap(&self) -> Roadmap {
        Roadmap::new(self.layout.clone())
    }

    /// A shaken lattice whose rows and columns are one-way by turns or two-way, inside a two-way rim. It
    /// has curves, slow lanes, diagonals that cross with no node, and a dead end on each column.
    pub fn random(dice: &mut Rng, side: u32) -> Self {
        let mut shake = |at: u32| 4.0 * f64::from(at) + dice.f64() - 0.5;
        let mut plant = Self::new(Vec::from_iter(
            (0..side * (side + 1)).map(|at| [shake(at % side), shake(at / side)]),
        ));
        for line in 0..side {
            let is_two_way = line == 0 || line == side - 1 || dice.bool();
            for at in 0..side - 1 {
                let [from, to] = if line % 2 == 0 { [at, at + 1] } else { [at + 1, at] };
                plant.join([line * side + from, line * side + to], is_two_way);
                plant.join([from * side + line, to * side + line], is_two_way);
            }
            plant.join([(side - 1) * side + line, side * side + line], true);
        }
        let corner = dice.u32(..side - 1) * (side + 1);
        plant.join([corner, corner + side + 1], false);
        plant.join([corner + 1, corner + side], true);
        for ((ends, bends), ways) in plant.layout.lanes.iter_mut().zip(&mut plant.access) {
            let [a, b] = ends.map(|node| plant.layout.nodes[node as usize]);
            let bulge = dice.f64() - 0.5;
            match dice.u8(..8) {
                0 => bends.push([(a[0] + b[0]) / 2.0 + bulge, (a[1] + b[1]) / 2.0 + bulge, 0.0]),
                1 => ways.iter_mut().for_each(|way| way.speed_limit = 0.5),
                _ => {}
            }
        }
        plant
    }

    /// A one-way tour of 30 nodes, which crosses itself often and at all angles, with no node there.
    pub fn tangle(dice: &mut Rng) -> Self {
        let places = distinct(dice, 36, 30).into_iter();
        let mut shake = |at: u32| 8.0 * f64::from(at) + 4.0 * dice.f64();
        let mut plant = Self::new(places.map(|at| [at % 6, at / 6].map(&mut shake)));
        (0..30).for_each(|node| plant.join([node, (node + 1) % 30], false));
        (0..10).for_each(|node| plant.join([3 * node, (3 * node + 11) % 30], false));
        plant
    }

    /// Four to seven nodes, some lanes that cross or are one-way, and the ends of two to four trips.
    pub fn tiny(seed: u64) -> (Self, Vec<[u32; 2]>) {
        let mut dice = Rng::with_seed(seed);
        let (size, scale) = (dice.u32(4..8), [1.0, 1.5, 2.5][seed as usize % 3]);
        let places = distinct(&mut dice, 9, size as usize).into_iter();
        let mut plant =
            Self::new(places.map(|at| [at % 3, at / 3].map(|it| scale * f64::from(it))));
        for node in 1..size + dice.u32(..3) {
            let ends = if node < size { [dice.u32(..node), node] } else { [dice.u32(1..size), 0] };
            plant.join(ends, dice.f64() < 0.85);
        }
        let count = dice.usize(2..5);
        let [starts, goals] = [(); 2].map(|()| distinct(&mut dice, size as usize, count));
        (plant, starts.into_iter().zip(goals).map(Into::into).collect())
    }

    /// The ways along which a vehicle could go straight from one point to the other.
    pub fn ways_between(&self, from: Point, to: Point) -> impl Iterator<Item = &Way> {
        self.layout.lanes.iter().zip(&self.access).flat_map(move |((ends, bends), ways)| {
            let line = [&[self.node(ends[0])], &bends[..], &[self.node(ends[1])]].concat();
            let segment = line
                .windows(2)
                .find(|it| [from, to].iter().all(|&p| off_segment(p, it[0], it[1]) < 1e-6));
            segment.map(|it| &ways[usize::from(distance(it[0], to) < distance(it[0], from))])
        })
    }
}

pub fn random_build(dice: &mut Rng) -> Build {
    let turn_rate = if dice.bool() { f64::INFINITY } else { 2.0 };
    Build { radius: 0.2 + 0.4 * dice.f64(), speed: 0.5 + 2.0 * dice.f64(), turn_rate, class: 0 }
}

pub fn distance(a: Point, b: Point) -> f64 {
    off_segment(a, b, b)
}

pub fn off_segment(point: Point, a: Point, b: Point) -> f64 {
    let (along, to_point) = ([0, 1].map(|it| b[it] - a[it]), [0, 1].map(|it| point[it] - a[it]));
    let dot = |u: [f64; 2], v: [f64; 2]| u[0] * v[0] + u[1] * v[1];
    let share = (dot(along, to_point) / dot(along, along).max(1e-300)).clamp(0.0, 1.0);
    let off = [0, 1].map(|it| to_point[it] - share * along[it]);
    dot(off, off).sqrt()
}
