//! The slow, plainly right twins of the grid searches. They share no code with the engine.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};

use wayfold::{Cells, Query};

pub type Cell = [usize; 2];
pub type Plan = [f64; 2];

pub struct Plain<'a>(pub &'a Cells);

fn distance(a: Plan, b: Plan) -> f64 {
    ((a[0] - b[0]) * (a[0] - b[0]) + (a[1] - b[1]) * (a[1] - b[1])).sqrt()
}

fn distance_to_segment(point: Plan, a: Plan, b: Plan) -> f64 {
    let along = (point[0] - a[0]) * (b[0] - a[0]) + (point[1] - a[1]) * (b[1] - a[1]);
    let share = (along / (distance(a, b) * distance(a, b)).max(1e-30)).clamp(0.0, 1.0);
    distance(point, [0, 1].map(|axis| a[axis] + (b[axis] - a[axis]) * share))
}

/// Whether the segment runs through the inside of the unit square at `low`.
fn crosses(a: Plan, b: Plan, low: Plan) -> bool {
    let (mut enters, mut leaves) = (0.0_f64, 1.0_f64);
    for axis in 0..2 {
        let shares =
            [1e-9, 1.0 - 1e-9].map(|side| (low[axis] + side - a[axis]) / (b[axis] - a[axis]));
        (enters, leaves) =
            (enters.max(shares[0].min(shares[1])), leaves.min(shares[0].max(shares[1])));
    }
    enters < leaves
}

impl Plain<'_> {
    pub fn size(&self) -> Cell {
        [self.0.columns, self.0.blocked.len() / self.0.columns]
    }

    pub fn is_free(&self, [x, y]: [i64; 2]) -> bool {
        let [columns, rows] = self.size().map(|count| count as i64);
        (0..columns).contains(&x)
            && (0..rows).contains(&y)
            && !self.0.blocked[(y * columns + x) as usize]
    }

    /// Whether the segment keeps `radius` from every blocked cell, and from all beyond the edge.
    pub fn keeps(&self, radius: f64, a: Plan, b: Plan) -> bool {
        let near = |axis: usize| {
            (a[axis].min(b[axis]) - radius - 2.0) as i64..=(a[axis].max(b[axis]) + radius) as i64
        };
        let cells = near(0).flat_map(|x| near(1).map(move |y| [x, y]));
        cells.filter(|&cell| !self.is_free(cell)).all(|cell| {
            let low @ [x, y] = cell.map(|at| at as f64);
            let corners = [[x, y], [x + 1.0, y], [x, y + 1.0], [x + 1.0, y + 1.0]];
            let to_corners = corners.map(|corner| distance_to_segment(corner, a, b));
            let to_ends = [a, b]
                .map(|end| distance(end, [end[0].clamp(x, x + 1.0), end[1].clamp(y, y + 1.0)]));
            !crosses(a, b, low)
                && to_corners.into_iter().chain(to_ends).all(|gap| gap >= radius - 1e-9)
        })
    }

    /// What one step costs, if it is allowed.
    pub fn step(&self, query: &Query, from: Cell, to: Cell) -> Option<f64> {
        let ([x0, y0], [x1, y1]) = (from.map(|at| at as i64), to.map(|at| at as i64));
        let [a, b] = [from, to].map(|cell| cell.map(|at| at as f64 + 0.5));
        let is_allowed = [[x1, y1], [x0, y1], [x1, y0]].into_iter().all(|cell| self.is_free(cell))
            && (query.diagonal || x0 == x1 || y0 == y1)
            && query.radius.is_none_or(|radius| self.keeps(radius, a, b));
        let cost = |[x, y]: Cell| {
            query.area_costs.get(&self.0.areas[y * self.0.columns + x]).map_or(1.0, |it| *it)
        };
        is_allowed.then(|| distance(a, b) * (cost(from) + cost(to)) / 2.0)
    }

    /// Dijkstra's search, with each step's cost passed through `weigh`.
    pub fn distances(
        &self,
        query: &Query,
        start: Cell,
        weigh: fn(f64) -> f64,
    ) -> HashMap<Cell, f64> {
        let mut settled = HashMap::new();
        let mut open = BinaryHeap::from([Reverse((0, start))]);
        while let Some(Reverse((bits, cell @ [x, y]))) = open.pop() {
            if settled.contains_key(&cell) {
                continue;
            }
            settled.insert(cell, f64::from_bits(bits));
            for next in
                (x.max(1) - 1..=x + 1).flat_map(|x| (y.max(1) - 1..=y + 1).map(move |y| [x, y]))
            {
                if !settled.contains_key(&next)
                    && let Some(cost) = self.step(query, cell, next)
                {
                    open.push(Reverse(((f64::from_bits(bits) + weigh(cost)).to_bits(), next)));
                }
            }
        }
        settled
    }
}
