//! The slow, plainly right twin of the searches: Dijkstra on the whole visibility graph, in exact
//! whole numbers, on the source triangles. It shares no code with the engine.

use std::cmp::Reverse;
use std::collections::{BTreeSet, BinaryHeap, HashMap};

use crate::levels::{Level, Plan, Site, cross, metres};

pub struct BruteForce<'a> {
    level: &'a Level,
    neighbours: Vec<[Option<usize>; 3]>,
}

impl<'a> BruteForce<'a> {
    pub fn new(level: &'a Level) -> Self {
        let mut owners = HashMap::new();
        for (number, &[a, b, c]) in level.triangles.iter().enumerate() {
            owners.extend([(a, b), (b, c), (c, a)].map(|edge| (edge, number)));
        }
        let across = |edge| owners.get(&edge).copied();
        let neighbours =
            level.triangles.iter().map(|&[a, b, c]| [(b, a), (c, b), (a, c)].map(across));
        Self { level, neighbours: neighbours.collect() }
    }

    /// The distance from `start` to every vertex, and to each of `goals`, that can be reached.
    pub fn distances(&self, start: Site, goals: &[Site]) -> HashMap<Site, f64> {
        let vertices = self.level.triangles.iter().flatten().map(|vertex| vertex.plan);
        let targets: BTreeSet<Plan> = vertices.chain(goals.iter().map(|goal| goal.plan)).collect();
        let mut settled = HashMap::new();
        let mut open = BinaryHeap::from([Reverse((0, start.plan, start.triangle))]);
        while let Some(Reverse((bits, plan, triangle))) = open.pop() {
            let distance = f64::from_bits(bits);
            if settled.contains_key(&Site { plan, triangle }) {
                continue;
            }
            for here in self.same_place(Site { plan, triangle }) {
                settled.insert(here, distance);
                for next in targets.iter().filter_map(|&target| self.walk(here, target)) {
                    if !settled.contains_key(&next) {
                        let total = distance + metres(plan, next.plan);
                        open.push(Reverse((total.to_bits(), next.plan, next.triangle)));
                    }
                }
            }
        }
        settled
    }

    /// `site` in each triangle that it can get to, through edges, without moving.
    pub fn same_place(&self, site: Site) -> Vec<Site> {
        let mut found = vec![site];
        let mut done = 0;
        while let Some(&Site { plan, triangle }) = found.get(done) {
            for (a, b, neighbour) in self.edges(triangle) {
                let next = neighbour
                    .filter(|_| cross(a, b, plan) == 0)
                    .map(|triangle| Site { plan, triangle });
                found.extend(next.filter(|next| !found.contains(next)));
            }
            done += 1;
        }
        found
    }

    /// Where a straight walk ends, unless it meets a wall or a vertex first. Every vertex is a
    /// node of the graph, so a line through one is simply two walks.
    fn walk(&self, from: Site, to: Plan) -> Option<Site> {
        let mut triangle = from.triangle;
        while self.edges(triangle).any(|(a, b, _)| cross(a, b, to) < 0) {
            let is_exit = |&(a, b, _): &(Plan, Plan, _)| {
                cross(from.plan, to, a) < 0 && cross(from.plan, to, b) > 0
            };
            triangle = self.edges(triangle).find(is_exit)?.2?;
        }
        Some(Site { plan: to, triangle })
    }

    fn edges(&self, triangle: usize) -> impl Iterator<Item = (Plan, Plan, Option<usize>)> {
        let corners = self.level.triangles[triangle];
        (0..3).map(move |i| {
            (corners[i].plan, corners[(i + 1) % 3].plan, self.neighbours[triangle][i])
        })
    }
}
