//! The open list of jump point search: exactly in order, at little more than the cost of buckets.
//!
//! Entries wait in a long ring of linked lists, by length (Dial, 1969). Only those of the nearest
//! list have their ties worked out, and go on a heap.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::weight::{STRAIGHT, Weight};

/// The lengths in one list differ in this many bits: by a seventh of a cell.
const LIST_BITS: u32 = 16;
const END: u32 = u32::MAX;

/// Entries are numbered in the order of their pushing. Of two that weigh the same, the newer is first.
#[derive(Default)]
pub(super) struct JumpQueue {
    /// The newest entry of each list. Their number is a power of two.
    tops: Vec<u32>,
    /// A bit for each list that holds anything.
    filled: Vec<u64>,
    /// For each entry, the one under it.
    under: Vec<u32>,
    waiting: usize,
    current: u64,
    nearest: BinaryHeap<Reverse<u128>>,
}

impl JumpQueue {
    /// Leaves only entry 0 in the queue. No jump will be longer than `longest` cells.
    pub(super) fn begin(&mut self, length: u64, longest: usize) {
        for (tops, filled) in self.tops.chunks_mut(64).zip(&mut self.filled) {
            if std::mem::take(filled) != 0 {
                tops.fill(END);
            }
        }
        // A jump straight away from the goal raises a key by twice its length.
        let span = (2 * longest as u64 * STRAIGHT) >> LIST_BITS;
        let lists = (span as usize + 64).next_power_of_two();
        self.tops.resize(lists, END);
        self.filled.resize(lists / 64, 0);
        self.under.clear();
        self.nearest.clear();
        (self.waiting, self.current) = (0, length >> LIST_BITS);
        self.push(length);
    }

    /// `length` is no less than that of the last entry popped.
    #[inline(always)]
    pub(super) fn push(&mut self, length: u64) {
        let list = self.list(length >> LIST_BITS);
        let entry = self.under.len() as u32;
        self.under.push(std::mem::replace(&mut self.tops[list], entry));
        self.filled[list / 64] |= 1 << (list % 64);
        self.waiting += 1;
    }

    /// The lightest entry. `weigh` gives an entry's key, whose tie must not have wrapped.
    #[inline(always)]
    pub(super) fn pop(&mut self, weigh: impl Fn(u32) -> Weight) -> Option<u32> {
        if self.nearest.is_empty() {
            self.advance()?;
        }
        let list = self.list(self.current);
        let mut entry = std::mem::replace(&mut self.tops[list], END);
        self.filled[list / 64] &= !(1 << (list % 64));
        if self.nearest.is_empty() && self.under[entry as usize] == END {
            self.waiting -= 1;
            return Some(entry);
        }
        while entry != END {
            let Weight { length, tie } = weigh(entry);
            let rest =
                u128::from(length % (1 << LIST_BITS)) << 64 | u128::from((tie ^ i64::MIN) as u64);
            self.nearest.push(Reverse(rest << 32 | u128::from(!entry)));
            (entry, self.waiting) = (self.under[entry as usize], self.waiting - 1);
        }
        self.nearest.pop().map(|Reverse(key)| !(key as u32))
    }

    /// Goes on to the next list that holds anything, if one does.
    #[inline(always)]
    fn advance(&mut self) -> Option<()> {
        while self.waiting > 0 {
            let ahead = self.filled[self.list(self.current) / 64] >> (self.current % 64);
            if ahead != 0 {
                self.current += u64::from(ahead.trailing_zeros());
                return Some(());
            }
            self.current = (self.current | 63) + 1;
        }
        None
    }

    #[inline(always)]
    fn list(&self, place: u64) -> usize {
        place as usize & (self.tops.len() - 1)
    }
}
