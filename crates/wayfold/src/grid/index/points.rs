//! The graph that lightest routes run on: jump points, and the jumps between them.
//!
//! A node is a cell with the step that reaches it, since that says which ways lead on.

use std::ops::Range;

use crate::grid::bits::Bits;
use crate::grid::lattice::{At, CellId};
use crate::grid::search::CellGraph;
use crate::grid::search::jumps::{ANY_WAY, Visitor};

#[derive(Clone, Copy)]
pub(super) struct Node {
    pub(super) at: At,
    /// A straight step, or `ANY_WAY`.
    pub(super) step: u8,
    /// Its place in the hierarchy, once there is one.
    pub(super) rank: u32,
}

/// Where the jumps from one cell end, and by which steps.
#[derive(Default)]
pub(super) struct Landings {
    pub(super) found: Vec<(At, u8)>,
    /// The steps of all sweeps so far.
    pub(super) swept: u64,
}

impl Visitor for &mut Landings {
    #[inline(always)]
    fn reach(&mut self, at: [usize; 2], step: usize) {
        self.found.push((at.map(|at| at as u16), step as u8));
    }

    #[inline(always)]
    fn sweep(&mut self, steps: usize) {
        self.swept += steps as u64;
    }
}

/// A *site* is a cell that has nodes. Both are numbered in the order of their cells.
pub(super) struct Points {
    pub(super) nodes: Vec<Node>,
    sites: Bits,
    /// How many sites come before each word.
    sites_before: Vec<u32>,
    /// Where each site's nodes begin, and where the last one's end.
    firsts: Vec<u32>,
}

impl Points {
    /// `None` if there are more than `most_nodes`.
    pub(super) fn find(graph: &CellGraph, most_nodes: usize) -> Option<Self> {
        let (layer, lattice, offsets) = (graph.layer, &graph.lattice, graph.offsets());
        let free = &layer.rows.free;
        let arrivals = |step: usize| {
            let [ahead, aside] = [offsets[step], offsets[(step + 2) % 4]];
            free.derive(|first| {
                let at = |offset: isize| free.window_anywhere(first + offset);
                let opens = |side: isize| at(side) & !at(side - ahead);
                at(0) & at(-ahead) & (opens(aside) | opens(-aside))
            })
        };
        let arrivals = [0, 1, 2, 3].map(arrivals);
        let sites = free.derive(|first| {
            let all = arrivals.iter().chain(&layer.squeezes);
            all.fold(0, |word, bits| word | bits.words[first as usize / 64])
        });
        let (mut nodes, mut firsts) = (Vec::new(), vec![0]);
        for cell in sites.ones() {
            let steps = if layer.is_squeezed(cell) { ANY_WAY..ANY_WAY + 1 } else { 0..ANY_WAY };
            for step in steps.filter(|&step| arrivals.get(step).is_none_or(|it| it.get(cell))) {
                nodes.push(Node { at: lattice.at(cell), step: step as u8, rank: 0 });
            }
            if nodes.len() > most_nodes {
                return None;
            }
            firsts.push(nodes.len() as u32);
        }
        Some(Self { nodes, sites_before: sites.counts_before(), sites, firsts })
    }

    pub(super) fn site_count(&self) -> usize {
        self.firsts.len() - 1
    }

    /// The numbers of a site's nodes.
    #[inline]
    pub(super) fn nodes_of(&self, site: usize) -> Range<usize> {
        self.firsts[site] as usize..self.firsts[site + 1] as usize
    }

    #[inline]
    pub(super) fn nodes_at(&self, cell: CellId) -> Range<usize> {
        if !self.sites.get(cell) {
            return 0..0;
        }
        let earlier = self.sites.words[cell / 64] & ((1 << (cell % 64)) - 1);
        self.nodes_of((self.sites_before[cell / 64] + earlier.count_ones()) as usize)
    }

    /// The number of the node at which a jump ends if it enters `cell` by `step`.
    #[inline]
    pub(super) fn node(&self, cell: CellId, step: usize) -> Option<usize> {
        self.nodes_at(cell).find(|&it| [step, ANY_WAY].contains(&self.nodes[it].step.into()))
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(&self.nodes[..])
            + size_of_val(&self.sites.words[..])
            + size_of_val(&self.sites_before[..])
            + size_of_val(&self.firsts[..])
    }
}
