//! The contracted graph, laid out for queries. A node is named by its rank.
//!
//! Each node has the arcs that lead up from it, and those that lead down to it. The highest nodes,
//! where a search would spend most of its time, have hub labels in their place: an arc to every node
//! above that a lightest route can have as its highest (Abraham, Delling, Goldberg and Werneck, 2011).
//! Labels and weights are quick to work out, so a file holds only the [`Plan`].

use std::ops::Range;

use super::points::Points;
use crate::Error;
use crate::base::codec::{Reader, Writer};
use crate::base::stamped::Stamped;
use crate::grid::lattice::{At, Lattice};
use crate::grid::search::weight::Weight;

/// The side of the start, and that of the goal.
pub(super) const UP: usize = 0;
pub(super) const DOWN: usize = 1;
pub(super) const NONE: u32 = u32::MAX;
/// Labelling stops when it has looked at this many entries for each arc,
const LABEL_WORK: usize = 40;
/// or when there are this many entries for each.
pub(super) const LABEL_ENTRIES: usize = 1;

/// An arc, as its lower node has it.
#[derive(Clone, Copy)]
pub(super) struct Link {
    pub(super) head: u32,
    /// The node that a shortcut passes, or `NONE`.
    pub(super) middle: u32,
}

/// What contraction decided.
pub(super) struct Plan {
    /// By rank: the node's number in [`Points`].
    pub(super) order: Vec<u32>,
    /// By rank, and then by side: how many of the links are its own.
    pub(super) counts: Vec<u32>,
    /// Each node's are sorted by head.
    pub(super) links: Vec<Link>,
}

#[derive(Clone, Copy)]
pub(super) struct Arc {
    pub(super) weight: Weight,
    pub(super) head: u32,
    middle: u32,
}

/// What an arc stands for: two other arcs, in the order of travel; or `NONE` and the cell where its one
/// jump ends, with the row in the high half.
#[derive(Clone, Copy)]
pub(super) struct Parts {
    pub(super) first: u32,
    pub(super) second: u32,
}

pub(super) struct Hierarchy {
    order: Vec<u32>,
    /// By rank, and then by side: where its arcs begin; and where the last end.
    firsts: Vec<u32>,
    /// The same for the labels, from the top down.
    label_firsts: Vec<u32>,
    /// Those of the plan, and then the labels' entries.
    pub(super) arcs: Vec<Arc>,
    /// By arc.
    pub(super) parts: Vec<Parts>,
}

impl Hierarchy {
    /// Gives each of `points` its rank. `None` if the plan is unsound.
    pub(super) fn new(plan: Plan, points: &mut Points, lattice: &Lattice) -> Option<Self> {
        let longest = super::longest_route(lattice);
        let Plan { order, counts, links } = plan;
        points.nodes.iter_mut().for_each(|node| node.rank = NONE);
        for (&node, rank) in order.iter().zip(0..) {
            points.nodes.get_mut(node as usize).filter(|it| it.rank == NONE)?.rank = rank;
        }
        if order.len() != points.nodes.len() || counts.len() != 2 * order.len() {
            return None;
        }
        let places: Vec<At> = order.iter().map(|&node| points.nodes[node as usize].at).collect();
        let (arcs, parts) = (Vec::with_capacity(links.len()), Vec::with_capacity(links.len()));
        let mut it = Self { order, firsts: vec![0], label_firsts: Vec::new(), arcs, parts };
        for (list, &count) in counts.iter().enumerate() {
            let (node, side) = ((list / 2) as u32, list % 2);
            for &Link { head, middle } in links.get(it.arcs.len()..)?.get(..count as usize)? {
                let [from, to] = if side == UP { [node, head] } else { [head, node] };
                let ends = [*places.get(from as usize)?, *places.get(to as usize)?];
                let (weight, parts) = if middle == NONE {
                    let second = u32::from(ends[1][0]) | u32::from(ends[1][1]) << 16;
                    (Weight::between(ends[0], ends[1]), Parts { first: NONE, second })
                } else {
                    let middle = Some(middle).filter(|&middle| middle < node)?;
                    let [one, other] = [it.find(middle, DOWN, from)?, it.find(middle, UP, to)?];
                    let weight = it.arcs[one].weight + it.arcs[other].weight;
                    (weight, Parts { first: one as u32, second: other as u32 })
                };
                if head <= node || !(1..=longest).contains(&weight.length) {
                    return None;
                }
                it.arcs.push(Arc { weight, head, middle });
                it.parts.push(parts);
            }
            it.firsts.push(it.arcs.len() as u32);
        }
        it.label(points, lattice);
        Some(it)
    }

    pub(super) fn len(&self) -> usize {
        self.order.len()
    }

    /// The lowest node that has a label.
    #[inline]
    pub(super) fn first_labelled(&self) -> u32 {
        (self.len() - self.label_firsts.len() / 2) as u32
    }

    #[inline]
    pub(super) fn arcs_of(&self, node: u32, side: usize) -> Range<usize> {
        let list = 2 * node as usize + side;
        self.firsts[list] as usize..self.firsts[list + 1] as usize
    }

    #[inline]
    pub(super) fn label_of(&self, node: u32, side: usize) -> Range<usize> {
        let list = 2 * (self.len() - 1 - node as usize) + side;
        self.label_firsts[list] as usize..self.label_firsts[list + 1] as usize
    }

    /// Reads the first of each run of arcs. A query mostly waits for memory, and in a loop this short the
    /// waits overlap.
    #[inline]
    pub(super) fn fetch(&self, runs: impl Iterator<Item = Range<usize>>) {
        let heads = runs.map(|run| self.arcs.get(run.start).map_or(0, |arc| arc.head));
        std::hint::black_box(heads.fold(0, |all, head| all ^ head));
    }

    /// The number, in [`Points`], of the node with this rank.
    #[inline]
    pub(super) fn number(&self, node: u32) -> usize {
        self.order[node as usize] as usize
    }

    fn find(&self, node: u32, side: usize, head: u32) -> Option<usize> {
        let arcs = self.arcs_of(node, side);
        Some(arcs.start + self.arcs[arcs].binary_search_by_key(&head, |arc| arc.head).ok()?)
    }

    /// From the top down, each label is the lightest of those that the node's arcs lead to, less the
    /// entries that a way by another hub beats.
    fn label(&mut self, points: &Points, lattice: &Lattice) {
        let longest = super::longest_route(lattice);
        let own = self.arcs.len();
        let (most_work, most_arcs) = (LABEL_WORK * own, (1 + LABEL_ENTRIES) * own);
        let (mut best, mut heads) = (Stamped::<(Weight, [u32; 2])>::default(), Vec::new());
        let mut work = 0;
        self.label_firsts.push(own as u32);
        for node in (0..self.len() as u32).rev() {
            for side in [UP, DOWN] {
                best.reset(self.len());
                for first in self.arcs_of(node, side) {
                    let Arc { weight, head, .. } = self.arcs[first];
                    let onward = self
                        .label_of(head, side)
                        .map(|at| (weight + self.arcs[at].weight, self.arcs[at].head, at as u32));
                    for (weight, head, second) in onward.chain([(weight, head, NONE)]) {
                        let known = best.get(head as usize);
                        if weight.length <= longest && known.is_none_or(|it| weight.beats(it.0)) {
                            best.set(head as usize, (weight, [first as u32, second]));
                            heads.extend(known.is_none().then_some(head));
                        }
                        work += 1;
                    }
                    if work > most_work {
                        break;
                    }
                }
                for head in heads.drain(..) {
                    let Some((weight, [first, second])) = best.get(head as usize) else { continue };
                    let beats = |hub: u32, rest: Weight| {
                        best.get(hub as usize).is_some_and(|it| (it.0 + rest).beats(weight))
                    };
                    let cell = lattice.id_at(points.nodes[self.number(head)].at);
                    let ranks = points.nodes[points.nodes_at(cell)].iter().map(|twin| twin.rank);
                    let is_beaten = work > most_work
                        || ranks.filter(|&twin| twin > node).any(|twin| {
                            let back = &self.arcs[self.label_of(twin, 1 - side)];
                            work += back.len();
                            beats(twin, Weight::default())
                                || back.iter().any(|arc| beats(arc.head, arc.weight))
                        });
                    if !is_beaten {
                        self.arcs.push(Arc { weight, head, middle: NONE });
                        self.parts.push(match side {
                            _ if second == NONE => self.parts[first as usize],
                            UP => Parts { first, second },
                            _ => Parts { first: second, second: first },
                        });
                    }
                }
                self.label_firsts.push(self.arcs.len() as u32);
            }
            if work > most_work || self.arcs.len() > most_arcs {
                self.label_firsts.truncate(self.label_firsts.len() - 2);
                break;
            }
        }
        let end = self.label_firsts[self.label_firsts.len() - 1] as usize;
        self.arcs.truncate(end);
        self.parts.truncate(end);
        self.arcs.shrink_to_fit();
        self.parts.shrink_to_fit();
    }

    pub(super) fn bytes(&self) -> usize {
        let numbers = self.order.len() + self.firsts.len() + self.label_firsts.len();
        4 * numbers + self.arcs.len() * (size_of::<Arc>() + size_of::<Parts>())
    }

    pub(super) fn write(&self, out: &mut Writer) {
        out.list(&self.order, |out, &node| out.u32s([node]));
        out.list(self.firsts.windows(2), |out, pair| out.u32s([pair[1] - pair[0]]));
        let own = &self.arcs[..self.label_firsts[0] as usize];
        out.list(own, |out, arc| out.u32s([arc.head, arc.middle]));
    }
}

impl Plan {
    pub(super) fn read(input: &mut Reader) -> Result<Self, Error> {
        let mut numbers = || input.list(4, |input| input.u32s().map(|[number]| number));
        let (order, counts) = (numbers()?, numbers()?);
        let links =
            input.list(8, |input| input.u32s().map(|[head, middle]| Link { head, middle }))?;
        Ok(Self { order, counts, links })
    }
}
