//! Many short lists in one allocation.

use crate::base::sort::Sort;
use std::ops::Range;

pub(super) struct Lists<T> {
    /// Where each list starts in `items`, and then where the last one ends.
    starts: Vec<u32>,
    items: Vec<T>,
}

impl<T: Copy + Default> Lists<T> {
    pub(super) fn new() -> Self {
        Self { starts: vec![0], items: Vec::new() }
    }

    /// `count` lists, each with the entries that name it, in their order.
    pub(super) fn grouped(count: usize, entries: impl Iterator<Item = (u32, T)> + Clone) -> Self {
        let mut starts = vec![0; count + 1];
        entries.clone().for_each(|(list, _)| starts[list as usize + 1] += 1);
        (0..count).for_each(|list| starts[list + 1] += starts[list]);
        let mut items = vec![T::default(); starts[count] as usize];
        let mut next = starts.clone();
        for (list, item) in entries {
            items[next[list as usize] as usize] = item;
            next[list as usize] += 1;
        }
        Self { starts, items }
    }

    pub(super) fn push(&mut self, list: impl IntoIterator<Item = T>) {
        self.items.extend(list);
        self.starts.push(self.items.len() as u32);
    }

    pub(super) fn len(&self) -> usize {
        self.starts.len() - 1
    }

    /// Where a list is among the [`items`](Self::items).
    #[inline]
    pub(super) fn span(&self, list: u32) -> Range<usize> {
        self.starts[list as usize] as usize..self.starts[list as usize + 1] as usize
    }

    #[inline]
    pub(super) fn get(&self, list: u32) -> &[T] {
        &self.items[self.span(list)]
    }

    pub(super) fn items(&self) -> &[T] {
        &self.items
    }
}

impl Lists<u32> {
    /// Each of `sets`, sorted and without repeats.
    pub(super) fn of_sets(sets: impl Iterator<Item = impl Iterator<Item = u32>>) -> Self {
        let (mut lists, mut members) = (Self::new(), Vec::new());
        for set in sets {
            members.extend(set);
            members.arrange();
            members.dedup();
            lists.push(members.drain(..));
        }
        lists
    }
}
