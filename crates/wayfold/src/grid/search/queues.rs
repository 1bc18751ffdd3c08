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
