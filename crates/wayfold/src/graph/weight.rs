//! The one route, of all that cost the same, that every search returns.
//!
//! Sums of `f64` depend on their order, and an index adds in another order than A*. So searches compare
//! *weights*: each cost as a whole number, plus a trifle drawn from the edge's number. Their sums are
//! exact, and two routes all but never weigh the same (Mulmuley, Vazirani and Vazirani, 1987). A trifle
//! is under 2⁻⁶⁶ of the dearest edge, far below the rounding of that edge's own cost.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::Graph;

pub(super) type Weight = u128;

/// Heavier than any route, with room to add another.
pub(super) const SHUT: Weight = 1 << 126;
const FRACTION_BITS: u32 = f64::MANTISSA_DIGITS - 1;

/// Turns one graph's costs into weights.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Scale {
    /// The [`magnitude`] of the dearest open edge.
    magnitude: u32,
    /// How many bits a route's many edges add.
    headroom: u32,
}

/// The biased exponent of a cost; 0 for a closed edge.
fn magnitude(cost: f64) -> u32 {
    if cost.is_finite() { (cost.abs().to_bits() >> FRACTION_BITS) as u32 } else { 0 }
}

impl Scale {
    pub(super) fn of(graph: &Graph) -> Self {
        let costs = (0..graph.layout.ends.len() as u32).map(|edge| graph.cost(edge));
        let headroom = (graph.layout.node_count() + 2).ilog2() + 1;
        Self { magnitude: costs.map(magnitude).fold(1, u32::max), headroom }
    }

    /// For the same graph, if any edge may cost up to `extra` more.
    pub(super) fn raised_by(self, extra: f64) -> Self {
        Self { magnitude: self.magnitude.max(magnitude(extra)) + 1, ..self }
    }

    /// Whether it is sure to stay the same if one edge's cost changes.
    pub(super) fn outlasts(self, old: f64, new: f64) -> bool {
        magnitude(old) < self.magnitude && magnitude(new) <= self.magnitude
    }

    /// Of a part of an edge.
    #[inline]
    pub(super) fn part(self, cost: f64) -> Weight {
        if cost.is_infinite() {
            return SHUT;
        }
        let own = magnitude(cost);
        let digits = cost.to_bits() % (1 << FRACTION_BITS) + (u64::from(own > 0) << FRACTION_BITS);
        let highest = Weight::from(digits) << (SHUT.ilog2() - 2 - self.headroom - FRACTION_BITS);
        highest >> (self.magnitude - own.max(1)).min(127)
    }

    /// Of the edge, or the way to or from the node, with this number.
    #[inline]
    pub(super) fn weigh(self, cost: f64, number: u32) -> Weight {
        // A product alone would be linear, and so tie on a lattice whose edges are numbered in rows.
        let mixed = (u64::from(number) + 1).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        let trifle = (mixed ^ mixed >> 32).wrapping_mul(0xD6E8_FEB8_6659_FD93) >> 32;
        self.part(cost) + Weight::from(1 << 32 | trifle)
    }
}

/// An open list of nodes by cost. Among equal costs the trifles decide, or else a search of free edges
/// would open its nodes over and over.
#[derive(Default)]
pub(super) struct Frontier(BinaryHeap<Reverse<u128>>);

impl Frontier {
    pub(super) fn clear(&mut self) {
        self.0.clear();
    }

    /// `key` must not be negative.
    #[inline]
    pub(super) fn push(&mut self, key: f64, weight: Weight, node: u32) {
        let rest = u64::from((weight >> 20) as u32) << 32 | u64::from(node);
        self.0.push(Reverse(u128::from(key.to_bits()) << 64 | u128::from(rest)));
    }

    /// The node with the least key, unless that is above `limit`.
    #[inline]
    pub(super) fn pop_within(&mut self, limit: f64) -> Option<u32> {
        self.0.peek().filter(|top| (top.0 >> 64) as u64 <= limit.to_bits())?;
        self.0.pop().map(|top| top.0 as u32)
    }
}
