//! The bare navmesh's distances between the ends of links, and the best way through them.
//!
//! Each end is a *port*, with a label like any other point. Listing the ports by hub gives the
//! distance from a point to all of them in one pass over that point's label (Knopp and others,
//! "Computing Many-to-Many Shortest Paths Using Highway Hierarchies", 2007). Dijkstra's search over
//! the ports then goes on only from links that beat walking, which are few.

use std::sync::OnceLock;

use super::Labels;
use super::guide::{Guide, Label, SAFE_SHARE, Scratch};
use crate::base::sort::Sort;
use crate::contract::Sieve;
use crate::geometry::Vec2;
use crate::navmesh::locate::Location;
use crate::navmesh::mesh::{Mesh, PolygonId};

pub(in crate::navmesh) struct PortTable {
    places: Vec<Location>,
    labels: Vec<Label>,
    /// Where each hub's ports begin in `by_hub`, and where the last one's end.
    starts: Vec<u32>,
    by_hub: Vec<(u32, f32)>,
    /// The ports in each polygon, sorted; and a bit for each polygon that has any.
    homes: Vec<(PolygonId, u32)>,
    is_home: Vec<u64>,
    /// The distances from each port that a search has gone on from.
    rows: Vec<OnceLock<Box<[f32]>>>,
}

/// One query's costs from its start to each port, and from each port to its goal.
#[derive(Default)]
pub(in crate::navmesh) struct Costs {
    from_start: Vec<f32>,
    to_goal: Vec<f32>,
    /// The ports whose links are the best way on from there.
    useful: Vec<usize>,
    rate: f32,
}

impl PortTable {
    pub(in crate::navmesh) fn new(labels: &Labels, mesh: &Mesh, places: Vec<Location>) -> Self {
        let (mut scratch, mut homes) = (Scratch::default(), Vec::new());
        let mut is_home = vec![0; mesh.polygon_count().div_ceil(64)];
        let label = |(&place, port): (&Location, u32)| -> Label {
            labels.survey(mesh, place, (&mut scratch.seen, &mut scratch.other), |_, _| {});
            for &polygon in &scratch.seen.homes {
                homes.push((polygon, port));
                is_home[polygon.index() / 64] |= 1 << (polygon.index() % 64);
            }
            scratch.other.entries().collect()
        };
        let own: Vec<Label> = places.iter().zip(0..).map(label).collect();
        homes.arrange();

        let mut starts = vec![0; labels.heads.len() + 1];
        own.iter().flatten().for_each(|&(hub, _)| starts[hub as usize] += 1);
        (1..starts.len()).for_each(|hub| starts[hub] += starts[hub - 1]);
        let mut by_hub = vec![(0, 0.0); starts[starts.len() - 1] as usize];
        for (port, label) in own.iter().enumerate().rev() {
            for &(hub, distance) in label {
                starts[hub as usize] -= 1;
                by_hub[starts[hub as usize] as usize] = (port as u32, distance);
            }
        }
        let rows = places.iter().map(|_| OnceLock::new()).collect();
        Self { places, labels: own, starts, by_hub, homes, is_home, rows }
    }

    /// Fills `row` with the distance from `point` to each port, and the guide's spare table with
    /// that point's label. Gives the number of polygons that it looked into.
    fn measure(
        &self,
        guide: &mut Guide,
        point: Location,
        row: &mut Vec<f32>,
        mut light: impl FnMut(PolygonId, &dyn Fn(Vec2) -> bool),
    ) -> u64 {
        row.clear();
        row.resize(self.places.len(), f32::INFINITY);
        let (Scratch { seen, other, .. }, mut count) = (&mut *guide.scratch, 0);
        guide.labels.survey(guide.mesh, point, (seen, other), |polygon, is_lit| {
            count += 1;
            light(polygon, is_lit);
            if self.is_home[polygon.index() / 64] >> (polygon.index() % 64) & 1 == 0 {
                return;
            }
            let from = &self.homes[self.homes.partition_point(|it| it.0 < polygon)..];
            for &(_, port) in from.iter().take_while(|it| it.0 == polygon) {
                let place = self.places[port as usize].spot.plan;
                if is_lit(place) {
                    row[port as usize] = place.distance(point.spot.plan) as f32;
                }
            }
        });
        for (hub, distance) in other.entries() {
            let [first, end] = [hub, hub + 1].map(|hub| self.starts[hub as usize] as usize);
            for &(port, rest) in &self.by_hub[first..end] {
                row[port as usize] = least(row[port as usize], distance + rest);
            }
        }
        count
    }

    fn row(&self, guide: &mut Guide, port: usize) -> &[f32] {
        self.rows[port].get_or_init(|| {
            let mut row = Vec::new();
            self.measure(guide, self.places[port], &mut row, |_, _| {});
            row.into()
        })
    }

    /// As [`LinkSearch::sift`](crate::contract::LinkSearch::sift), where a metre costs `rate`. It aims
    /// the guide at the goal, and gives the work that it took.
    pub(in crate::navmesh) fn sift(
        &self,
        guide: &mut Guide,
        [start, goal]: [Location; 2],
        rate: f64,
        (sieve, costs): (&mut Sieve, &mut Costs),
    ) -> u64 {
        let mut work = self.measure(guide, goal, &mut costs.to_goal, |_, _| {});
        let goal_homes = guide.scratch.seen.homes.clone();
        guide.aim_at_other();
        let mut walk = f32::INFINITY;
        work += self.measure(guide, start, &mut costs.from_start, |polygon, is_lit| {
            if goal_homes.contains(&polygon) && is_lit(goal.spot.plan) {
                walk = start.spot.plan.distance(goal.spot.plan) as f32;
            }
        });
        walk = least(walk, guide.scratch.goal.meet(&guide.scratch.other));

        let Costs { from_start, to_goal, useful, .. } = costs;
        costs.rate = rate as f32;
        from_start.iter_mut().chain(&mut *to_goal).for_each(|cost| *cost *= costs.rate);
        let walks = to_goal.clone();
        useful.clear();
        self.settle(guide, to_goal, costs.rate, |port| sieve.costs[port], useful);

        let (mut chain, mut choice) = (Vec::new(), Choice::new(walk * costs.rate));
        let through = |port: usize| sieve.costs[port] + to_goal[port ^ 1];
        (0..from_start.len()).for_each(|port| choice.offer(port, from_start[port] + through(port)));
        // Each link may add its rounding to a sum.
        let margin = choice.least * f32::EPSILON * (16 + useful.len()) as f32;
        sieve.least = f64::from(choice.least) * SAFE_SHARE;
        sieve.chain = loop {
            match choice.port {
                _ if choice.next <= choice.least + margin || chain.len() > useful.len() => {
                    break None;
                }
                None => break Some(chain),
                Some(port) => {
                    chain.push(port);
                    choice = Choice::new(walks[port ^ 1]);
                    for (next, distance) in self.row(guide, port ^ 1).iter().enumerate() {
                        choice.offer(next, distance * costs.rate + through(next));
                    }
                }
            }
        };
        work + useful.len() as u64
    }

    /// As [`LinkSearch::narrow`](crate::contract::LinkSearch::narrow).
    pub(in crate::navmesh) fn narrow(
        &self,
        guide: &mut Guide,
        sieve: &mut Sieve,
        costs: &mut Costs,
    ) {
        let Costs { from_start, to_goal, useful, rate } = costs;
        for &port in useful.iter() {
            let rest = to_goal[port] / *rate;
            let label = self.labels[port].iter();
            guide.scratch.goal.lower(label.map(|&(hub, distance)| (hub, distance + rest)));
        }
        self.settle(guide, from_start, *rate, |port| sieve.costs[port ^ 1], useful);
        let through = |port: usize| from_start[port] + sieve.costs[port] + to_goal[port ^ 1];
        sieve.through.clear();
        sieve.through.extend((0..to_goal.len()).map(|port| through(port) * SAFE_SHARE as f32));
    }

    /// Lowers `costs`, which are those of walking between each port and one end, by way of links.
    /// `link` gives the cost of the one that leads from a port toward that end.
    fn settle(
        &self,
        guide: &mut Guide,
        costs: &mut [f32],
        rate: f32,
        link: impl Fn(usize) -> f32,
        settled: &mut Vec<usize>,
    ) {
        loop {
            let mut best = (f32::INFINITY, None);
            for port in 0..costs.len() {
                let cost = link(port) + costs[port ^ 1];
                if cost < least(costs[port], best.0) {
                    best = (cost, Some(port));
                }
            }
            let (cost, Some(port)) = best else { return };
            settled.push(port);
            for (own, distance) in costs.iter_mut().zip(self.row(guide, port)) {
                *own = least(*own, cost + distance * rate);
            }
            costs[port] = cost;
        }
    }
}

/// The best way on from one place, and the cost of the next best.
struct Choice {
    least: f32,
    next: f32,
    /// `None` for walking all the way.
    port: Option<usize>,
}

impl Choice {
    fn new(walk: f32) -> Self {
        Self { least: walk, next: f32::INFINITY, port: None }
    }

    #[inline]
    fn offer(&mut self, port: usize, cost: f32) {
        if cost < self.least {
            *self = Self { least: cost, next: self.least, port: Some(port) };
        } else {
            self.next = least(self.next, cost);
        }
    }
}

/// Unlike `f32::min`, one instruction.
#[inline(always)]
pub(super) fn least(one: f32, other: f32) -> f32 {
    if other < one { other } else { one }
}
