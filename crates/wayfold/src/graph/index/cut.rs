//! Finding a few nodes that split a part into large pieces.
//!
//! This is inertial flow (Schild and Sommer, 2015) without coordinates. Nodes are lined up by how
//! much nearer they are, in edges, to one far-flung node than to another. The two ends of the line
//! are sources and sinks, and a maximum flow that passes each node once gives the fewest nodes that
//! part them. The ends grow in steps, keeping the flow, and the cut that frees the most nodes for
//! its size wins.

use std::cmp::Reverse;

use super::part::Part;
use crate::graph::NONE;

/// How many far-flung nodes there are. Each pair of them gives a line.
const POLES: usize = 4;
/// The share of the line that each end takes, in hundredths.
const END_SHARES: [usize; 5] = [5, 15, 25, 35, 45];
/// A cut must free one node in this many, which bounds the depth of the dissection.
const LEAST_BALANCE: usize = 20;

/// Stands for the node before a source.
const SPRING: u32 = NONE - 1;

/// Each node has two states in the search for more flow: before it, and past it.
const fn before(node: u32) -> u32 {
    2 * node
}

const fn past(node: u32) -> u32 {
    2 * node + 1
}

#[derive(Default)]
pub(super) struct Cutter {
    /// By node: where its flow comes from, or `NONE`.
    feeders: Vec<u32>,
    is_sink: Vec<bool>,
    /// By state: the one that it was reached from, or `NONE`.
    parents: Vec<u32>,
    /// States, each with the place among the sources of the one that it was reached from.
    queue: Vec<(u32, u32)>,
    has_arrived: Vec<bool>,
}

struct Cut {
    nodes: Vec<u32>,
    smaller_side: usize,
}

impl Cutter {
    /// A separator of the connected `part`, or all of it if it is too dense to have one. `None` if
    /// that would be more than `widest` nodes.
    pub(super) fn separator(&mut self, part: &Part, widest: usize) -> Option<Vec<u32>> {
        let mut best = None;
        if part.neighbours.items().len() < part.len() * (part.len() - 1) {
            let poles = poles(part);
            for (first, second) in (0..POLES).flat_map(|a| (0..a).map(move |b| (a, b))) {
                let lead = |node: u32| {
                    i64::from(poles[first][node as usize]) - i64::from(poles[second][node as usize])
                };
                let mut line: Vec<u32> = part.ids().collect();
                line.sort_by_key(|&node| lead(node));
                self.cut_across(part, &line, widest, &mut best);
            }
        }
        best.map(|cut| cut.nodes).or_else(|| (part.len() <= widest).then(|| part.ids().collect()))
    }

    fn cut_across(&mut self, part: &Part, line: &[u32], widest: usize, best: &mut Option<Cut>) {
        refill(&mut self.feeders, part.len(), NONE);
        refill(&mut self.is_sink, part.len(), false);
        let mut flow = 0;
        for share in END_SHARES {
            let count = (line.len() * share).div_ceil(100).min(line.len() / 2);
            line[line.len() - count..].iter().for_each(|&node| self.is_sink[node as usize] = true);
            let beats = |size: usize, side: usize| {
                best.as_ref().is_none_or(|best| {
                    (size as u64 * best.smaller_side as u64) < best.nodes.len() as u64 * side as u64
                })
            };
            while let more @ 1.. = self.augment(part, &line[..count]) {
                flow += more;
                if flow > widest || !beats(flow, line.len().saturating_sub(flow) / 2) {
                    return;
                }
            }
            let is_reached = |state: u32| self.parents[state as usize] != NONE;
            let near_side = part.ids().filter(|&node| is_reached(past(node))).count();
            let smaller_side = near_side.min(line.len() - flow - near_side);
            if smaller_side * LEAST_BALANCE >= line.len() && beats(flow, smaller_side) {
                let is_cut = |&node: &u32| is_reached(before(node)) && !is_reached(past(node));
                *best = Some(Cut { nodes: part.ids().filter(is_cut).collect(), smaller_side });
            }
        }
    }

    /// Grows a tree from every source at once, and adds a unit of flow along each that meets a sink.
    /// Trees share no state, so these cannot clash. Says how many there were.
    fn augment(&mut self, part: &Part, sources: &[u32]) -> usize {
        refill(&mut self.parents, 2 * part.len(), NONE);
        refill(&mut self.has_arrived, sources.len(), false);
        self.queue.clear();
        sources.iter().zip(0..).for_each(|(&node, tree)| self.reach(before(node), SPRING, tree));
        let (mut done, mut added) = (0, 0);
        while let Some(&(state, tree)) = self.queue.get(done) {
            done += 1;
            let (node, feeder) = (state / 2, self.feeders[state as usize / 2]);
            if self.has_arrived[tree as usize] {
                continue;
            }
            if state == before(node) {
                if feeder != SPRING {
                    self.reach(past(if feeder == NONE { node } else { feeder }), state, tree);
                }
            } else if self.is_sink[node as usize] {
                self.has_arrived[tree as usize] = true;
                self.send(state);
                added += 1;
            } else {
                self.reach(before(node), state, tree);
                for &next in part.neighbours.get(node) {
                    self.reach(before(next), state, tree);
                }
            }
        }
        added
    }

    #[inline]
    fn reach(&mut self, state: u32, parent: u32, tree: u32) {
        if self.parents[state as usize] == NONE {
            self.parents[state as usize] = parent;
            self.queue.push((state, tree));
        }
    }

    /// Adds flow along the branch that ends at `state`. Its states are past and before by turns.
    fn send(&mut self, mut state: u32) {
        while state != SPRING {
            let node = self.parents[state as usize] / 2;
            state = self.parents[before(node) as usize];
            self.feeders[node as usize] = match state {
                SPRING => SPRING,
                _ if state == past(node) => NONE,
                _ => state / 2,
            };
        }
    }
}

/// The hops from each of a few nodes, each chosen as far as can be from those before it.
fn poles(part: &Part) -> Vec<Vec<u32>> {
    let (mut poles, mut nearest) = (Vec::new(), part.hops_from(0));
    for _ in 0..POLES {
        let pole = part.ids().min_by_key(|&node| Reverse(nearest[node as usize])).unwrap_or(0);
        let hops = part.hops_from(pole);
        for (nearest, &hops) in nearest.iter_mut().zip(&hops) {
            *nearest = if poles.is_empty() { hops } else { hops.min(*nearest) };
        }
        poles.push(hops);
    }
    poles
}

fn refill<T: Clone>(list: &mut Vec<T>, len: usize, value: T) {
    list.clear();
    list.resize(len, value);
}
