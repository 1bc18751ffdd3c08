//! An array whose clones share every page that neither has written to.

use std::ops::Range;
use std::sync::Arc;

const PAGE: usize = 512;

#[derive(Clone)]
pub(super) struct Paged<T> {
    pages: Vec<Arc<[T; PAGE]>>,
}

impl<T: Copy + PartialEq> Paged<T> {
    /// At least `len` copies of `value`.
    pub(super) fn filled(len: usize, value: T) -> Self {
        let shared = Arc::new([value; PAGE]);
        Self { pages: vec![shared; len.div_ceil(PAGE)] }
    }

    #[inline]
    pub(super) fn get(&self, index: usize) -> T {
        self.pages[index / PAGE][index % PAGE]
    }

    /// As much of the start of `range` as is on one page.
    #[inline]
    pub(super) fn run(&self, range: Range<usize>) -> &[T] {
        let rest = &self.pages[range.start / PAGE][range.start % PAGE..];
        &rest[..rest.len().min(range.len())]
    }

    /// Says whether that changed anything.
    #[inline]
    pub(super) fn set(&mut self, index: usize, value: T) -> bool {
        let differs = self.get(index) != value;
        if differs {
            Arc::make_mut(&mut self.pages[index / PAGE])[index % PAGE] = value;
        }
        differs
    }
}
