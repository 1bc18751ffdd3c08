//! Open lists for a best-first search of cells.

use crate::base::open_list::OpenList;

pub(super) trait Queue {
    /// Empties the queue. No key will be below `floor`.
    fn begin(&mut self, floor: f64);
    fn push(&mut self, key: f64, cell: u32);
    /// A cell whose key is among the least, and a floor under the keys of it and all the rest.
    fn pop(&mut self) -> Option<(f64, u32)>;
}

impl Queue for OpenList {
    fn begin(&mut self, _: f64) {
        self.clear();
    }

    #[inline]
    fn push(&mut self, key: f64, cell: u32) {
        OpenList::push(self, key, cell);
    }

    #[inline]
    fn pop(&mut self) -> Option<(f64, u32)> {
        OpenList::pop(self)
    }
}

/// Where all cells cost the same, a step raises a key by 2√2 at most. The ring spans 4.
const BUCKETS: usize = 64;
const BUCKETS_PER_CELL: f64 = 16.0;

/// A ring of stacks (Dial, 1969), for cells that all cost the same. Keys in one stack differ by up
/// to a sixteenth, so now and then a cell is expanded too soon, and again later.
pub(super) struct Buckets {
    stacks: [Vec<u32>; BUCKETS],
    /// A bit for each stack that holds anything.
    filled: u64,
    current: u64,
}

impl Default for Buckets {
    fn default() -> Self {
        Self { stacks: std::array::from_fn(|_| Vec::new()), filled: 0, current: 0 }
    }
}

impl Queue for Buckets {
    fn begin(&mut self, floor: f64) {
        self.stacks.iter_mut().for_each(Vec::clear);
        (self.filled, self.current) = (0, (floor * BUCKETS_PER_CELL) as u64);
    }

    #[inline(always)]
    fn push(&mut self, key: f64, cell: u32) {
        let bucket = ((key * BUCKETS_PER_CELL) as i64 as u64).max(self.current) as usize % BUCKETS;
        self.stacks[bucket].push(cell);
        self.filled |= 1 << bucket;
    }

    #[inline(always)]
    fn pop(&mut self) -> Option<(f64, u32)> {
        self.current +=
            u64::from(self.filled.rotate_right(self.current as u32 % 64).trailing_zeros());
        let bucket = self.current as usize % BUCKETS;
        let cell = self.stacks[bucket].pop()?;
        self.filled &= !(u64::from(self.stacks[bucket].is_empty()) << bucket);
        Some((self.current as i64 as f64 / BUCKETS_PER_CELL, cell))
    }
}

const CHAINS_PER_CELL: f64 = 4.0;
const END: u32 = u32::MAX;

/// As [`Buckets`], for jumps of any length: a far longer ring, whose stacks are linked lists.
/// Entries are numbered in the order of their pushing.
#[derive(Default)]
pub(super) struct Chains {
    /// The newest entry of each stack. Their number is a power of two.
    tops: Vec<u32>,
    /// A bit for each stack that holds anything.
    filled: Vec<u64>,
    /// For each entry, the one under it.
    under: Vec<u32>,
    waiting: usize,
    current: u64,
}

impl Chains {
    /// Leaves only entry 0 in the queue. No jump will be longer than `longest`.
    pub(super) fn begin(&mut self, key: f64, longest: usize) {
        for (tops, filled) in self.tops.chunks_mut(64).zip(&mut self.filled) {
            if std::mem::take(filled) != 0 {
                tops.fill(END);
            }
        }
        // A jump straight away from the goal raises a key by twice its length.
        let stacks = (2 * longest * CHAINS_PER_CELL as usize + 64).next_power_of_two();
        self.tops.resize(stacks, END);
        self.filled.resize(stacks / 64, 0);
        self.under.clear();
        (self.waiting, self.current) = (0, (key * CHAINS_PER_CELL) as u64);
        self.push(key);
    }

    #[inline(always)]
    pub(super) fn push(&mut self, key: f64) {
        let stack = self.stack(((key * CHAINS_PER_CELL) as i64 as u64).max(self.current));
        let entry = self.under.len() as u32;
        self.under.push(std::mem::replace(&mut self.tops[stack], entry));
        self.filled[stack / 64] |= 1 << (stack % 64);
        self.waiting += 1;
    }

    /// As [`Queue::pop`].
    #[inline(always)]
    pub(super) fn pop(&mut self) -> Option<(f64, u32)> {
        self.waiting = self.waiting.checked_sub(1)?;
        loop {
            let ahead = self.filled[self.stack(self.current) / 64] >> (self.current % 64);
            if ahead != 0 {
                self.current += u64::from(ahead.trailing_zeros());
                break;
            }
            self.current = (self.current | 63) + 1;
        }
        let stack = self.stack(self.current);
        let entry = self.tops[stack];
        self.tops[stack] = self.under[entry as usize];
        self.filled[stack / 64] &= !(u64::from(self.tops[stack] == END) << (stack % 64));
        Some((self.current as i64 as f64 / CHAINS_PER_CELL, entry))
    }

    #[inline(always)]
    fn stack(&self, place: u64) -> usize {
        place as usize & (self.tops.len() - 1)
    }
}
