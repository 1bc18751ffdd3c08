//! Contracting the graph of jump points (Geisberger, Sanders, Schultes and Delling, 2008).
//!
//! Nodes are taken out one by one, the least useful first. A way through the node becomes a shortcut
//! unless a short search finds a lighter way between the same two cells. That search may leave and
//! reach a cell by any of its nodes, so the long ways round that only serve to arrive by another step
//! are dropped too.
//!
//! Invariant: on any lightest route, each two nodes that remain and follow one another have an arc.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::hierarchy::{DOWN, Link, NONE, Plan, UP};
use super::points::{Landings, Points};
use crate::base::sort::Sort;
use crate::base::stamped::Stamped;
use crate::grid::search::CellGraph;
use crate::grid::search::jumps::Jumps;
use crate::grid::search::weight::Weight;

/// A search for lighter ways settles no more sites than this.
const MOST_SETTLED: usize = 60;

/// The rows that are laid out together.
const BAND: u16 = 64;

#[derive(Clone, Copy)]
struct Arc {
    weight: Weight,
    other: u32,
    /// The site of `other`.
    site: u32,
    /// The node that a shortcut passes, or `NONE`.
    middle: u32,
    jumps: u32,
}

struct Contractor<'a> {
    points: &'a Points,
    /// By node.
    sites: Vec<u32>,
    /// By side, and then by node: the arcs that leave it, and those that enter it. Those of a node that
    /// has been taken out stay as they were then.
    arcs: [Vec<Vec<Arc>>; 2],
    is_out: Vec<bool>,
    /// By node: how many lie under it, at most, one under another.
    levels: Vec<u32>,
    /// No lightest route is longer.
    longest: u64,
    /// By site.
    weights: Stamped<Weight>,
    open: BinaryHeap<Reverse<(u64, u32)>>,
    /// Those that the last node weighed would need, each with its tail.
    shortcuts: Vec<(u32, Arc)>,
    /// How many arcs have been looked at.
    work: u64,
}

/// `None` as soon as it is clear that it takes more than `most_work`, or `most_arcs`.
pub(super) fn contract(
    graph: &CellGraph,
    points: &Points,
    [most_work, most_arcs]: [u64; 2],
    progress: &mut dyn FnMut(f64),
) -> Option<Plan> {
    let count = points.nodes.len();
    let sites = (0..points.site_count()).flat_map(|it| points.nodes_of(it).map(move |_| it as u32));
    let mut it = Contractor {
        points,
        sites: sites.collect(),
        arcs: [UP, DOWN].map(|_| vec![Vec::new(); count]),
        is_out: vec![false; count],
        levels: vec![0; count],
        longest: super::longest_route(&graph.lattice),
        weights: Stamped::default(),
        open: BinaryHeap::new(),
        shortcuts: Vec::new(),
        work: 0,
    };
    let mut arc_count = it.add_jumps(graph, [most_work, most_arcs])?;
    let mut queue: BinaryHeap<_> =
        (0..count as u32).map(|node| Reverse((it.guess(node), scramble(node), node))).collect();
    let mut order = Vec::with_capacity(count);
    while let Some(Reverse((_, scrambled, node))) = queue.pop() {
        let priority = it.weigh(node);
        if queue.peek().is_some_and(|next| priority > next.0.0) {
            queue.push(Reverse((priority, scrambled, node)));
        } else {
            arc_count += it.shortcuts.len() as u64;
            it.take_out(node);
            order.push(node);
            if order.len() % 256 == 0 {
                let share = order.len() as f64 / count as f64;
                progress(share * share);
            }
        }
        // The last nodes take most of the work, so if the others take much, there is no hope.
        let is_early = order.len() < count - count / 10;
        if it.work > most_work / if is_early { 2 } else { 1 } || arc_count > most_arcs {
            return None;
        }
    }
    Some(it.plan(order))
}

/// A fixed shuffle. The nodes' own order follows the map, and would take a corridor from one end.
fn scramble(node: u32) -> u32 {
    node.wrapping_mul(0x9E37_79B1)
}

impl Contractor<'_> {
    /// Gives their number.
    fn add_jumps(&mut self, graph: &CellGraph, [most_work, most_arcs]: [u64; 2]) -> Option<u64> {
        let (points, lattice) = (self.points, &graph.lattice);
        // Each step of a sweep scans up to a row and a column.
        let step_work = 1 + (lattice.columns + lattice.rows) as u64 / 1024;
        let (mut landings, mut count) = (Landings::default(), 0);
        let mut jumps = Jumps::new(graph, None, &mut landings);
        for (node, tail) in points.nodes.iter().zip(0..) {
            jumps.expand(node.at.map(usize::from), node.step.into());
            for (at, step) in jumps.visitor.found.drain(..) {
                let head = points.node(lattice.id_at(at), step.into())?;
                let weight = Weight::between(node.at, at);
                let (other, site) = (head as u32, self.sites[head]);
                self.add(tail, Arc { weight, other, site, middle: NONE, jumps: 1 });
                count += 1;
            }
            self.work += step_work * std::mem::take(&mut jumps.visitor.swept);
            if self.work > most_work || count > most_arcs {
                return None;
            }
        }
        Some(count)
    }

    /// Adds `arc`, unless one as light joins the same nodes.
    fn add(&mut self, tail: u32, arc: Arc) {
        let reverse = Arc { other: tail, site: self.sites[tail as usize], ..arc };
        for (side, node, arc) in [(UP, tail, arc), (DOWN, arc.other, reverse)] {
            let arcs = &mut self.arcs[side][node as usize];
            self.work += arcs.len() as u64;
            match arcs.iter_mut().find(|known| known.other == arc.other) {
                Some(known) if arc.weight.beats(known.weight) => *known = arc,
                Some(_) => {}
                None => arcs.push(arc),
            }
        }
    }

    /// A low estimate of what [`weigh`](Self::weigh) gives at first, with no search.
    fn guess(&self, node: u32) -> u64 {
        let [outs, ins] = [UP, DOWN].map(|side| self.arcs[side][node as usize].len() as u64);
        1000 * outs * ins / (outs + ins + 1)
    }

    /// Finds the shortcuts that taking `node` out would need. The nodes that give least go first.
    fn weigh(&mut self, node: u32) -> u64 {
        self.shortcuts.clear();
        let farthest = self.arcs[UP][node as usize].iter().map(|arc| arc.weight.length).max();
        for at in 0..farthest.map_or(0, |_| self.arcs[DOWN][node as usize].len()) {
            let entry = self.arcs[DOWN][node as usize][at];
            self.search(entry.site, entry.weight.length + farthest.unwrap_or(0));
            let is_beaten = |site: u32, way: Weight| {
                self.weights.get(site as usize).is_some_and(|it| it.beats(way))
            };
            if is_beaten(self.sites[node as usize], entry.weight) {
                continue;
            }
            for exit in &self.arcs[UP][node as usize] {
                let (weight, jumps) = (entry.weight + exit.weight, entry.jumps + exit.jumps);
                if weight.length <= self.longest && !is_beaten(exit.site, weight) {
                    self.shortcuts
                        .push((entry.other, Arc { weight, jumps, middle: node, ..*exit }));
                }
            }
        }
        let count = |(arcs, jumps): (u64, u64), arc: &Arc| (arcs + 1, jumps + u64::from(arc.jumps));
        let gone = self.arcs.iter().flat_map(|side| &side[node as usize]).fold((1, 1), count);
        let added = self.shortcuts.iter().map(|(_, arc)| arc).fold((0, 0), count);
        let level = u64::from(self.levels[node as usize]);
        500 * level + 2000 * added.0 / gone.0 + 1000 * added.1 / gone.1
    }

    /// Dijkstra's search among the sites near `source`, as far as `reach`.
    fn search(&mut self, source: u32, reach: u64) {
        let Self { points, arcs, is_out, weights, open, work, .. } = self;
        weights.reset(points.site_count());
        weights.set(source as usize, Weight::default());
        open.clear();
        open.push(Reverse((0, source)));
        let mut settled = 0;
        while let Some(Reverse((length, site))) = open.pop().filter(|_| settled < MOST_SETTLED) {
            let Some(own) = weights.get(site as usize).filter(|it| it.length == length) else {
                continue;
            };
            settled += 1;
            for node in points.nodes_of(site as usize).filter(|&node| !is_out[node]) {
                *work += 4 + arcs[UP][node].len() as u64;
                for arc in &arcs[UP][node] {
                    let weight = own + arc.weight;
                    if weight.length > reach {
                        continue;
                    }
                    let known = weights.get(arc.site as usize).unwrap_or(Weight::NO_WAY);
                    if weight.beats(known) {
                        weights.set(arc.site as usize, weight);
                        if weight.length < known.length {
                            open.push(Reverse((weight.length, arc.site)));
                        }
                    }
                }
            }
        }
    }

    /// `node` must be the last that was weighed.
    fn take_out(&mut self, node: u32) {
        self.is_out[node as usize] = true;
        for side in [UP, DOWN] {
            for at in 0..self.arcs[side][node as usize].len() {
                let other = self.arcs[side][node as usize][at].other as usize;
                self.work += self.arcs[1 - side][other].len() as u64;
                self.arcs[1 - side][other].retain(|arc| arc.other != node);
                self.levels[other] = self.levels[other].max(self.levels[node as usize] + 1);
            }
        }
        for at in 0..self.shortcuts.len() {
            let (tail, arc) = self.shortcuts[at];
            self.add(tail, arc);
        }
    }

    /// Any order will do in which arcs lead upward. In this one, nodes that are near on the map are near
    /// in memory.
    fn plan(&self, mut order: Vec<u32>) -> Plan {
        order.arrange_by_unique_key(|&node| {
            let [x, y] = self.points.nodes[node as usize].at;
            (self.levels[node as usize], y / BAND, x, node)
        });
        let mut ranks = vec![0; order.len()];
        order.iter().zip(0..).for_each(|(&node, rank)| ranks[node as usize] = rank);
        let rank = |node: u32| ranks.get(node as usize).copied().unwrap_or(NONE);
        let mut plan = Plan { counts: Vec::new(), links: Vec::new(), order };
        for arcs in
            plan.order.iter().flat_map(|&it| self.arcs.each_ref().map(|side| &side[it as usize]))
        {
            let first = plan.links.len();
            plan.counts.push(arcs.len() as u32);
            plan.links.extend(
                arcs.iter().map(|it| Link { head: rank(it.other), middle: rank(it.middle) }),
            );
            plan.links[first..].arrange_by_unique_key(|link| link.head);
        }
        plan
    }
}
