//! Sorting, with one copy of the code in wasm.
//!
//! The standard sorts are compiled afresh for each type and comparison, at some kilobytes each,
//! which a page has to download. So there, one merge sort orders the items' numbers instead. Every
//! method here has only one right result, and so gives the same on all platforms.
//!
//! Measured in wasm, 20 different sorts take 5.7 KB gzipped this way, and 19.8 KB as standard ones.

use std::cmp::Ordering;

const SHARES_CODE: bool = cfg!(target_family = "wasm");

pub(crate) trait Sort<T> {
    /// For items that are the same if they are equal.
    fn arrange(&mut self)
    where
        T: Ord;

    /// Items that tie keep their order.
    fn arrange_by(&mut self, compare: impl Fn(&T, &T) -> Ordering);

    /// Items that tie keep their order.
    fn arrange_by_key<K: Ord>(&mut self, key: impl Fn(&T) -> K) {
        self.arrange_by(|a, b| key(a).cmp(&key(b)));
    }

    /// For items that are the same if their keys are. It takes no memory natively.
    fn arrange_by_unique_key<K: Ord>(&mut self, key: impl Fn(&T) -> K);
}

impl<T> Sort<T> for [T] {
    fn arrange(&mut self)
    where
        T: Ord,
    {
        if SHARES_CODE { self.arrange_by(T::cmp) } else { self.sort_unstable() }
    }

    fn arrange_by(&mut self, compare: impl Fn(&T, &T) -> Ordering) {
        if SHARES_CODE { sort_by_numbers(self, compare) } else { self.sort_by(compare) }
    }

    fn arrange_by_unique_key<K: Ord>(&mut self, key: impl Fn(&T) -> K) {
        if SHARES_CODE { self.arrange_by_key(key) } else { self.sort_unstable_by_key(key) }
    }
}

fn sort_by_numbers<T>(items: &mut [T], compare: impl Fn(&T, &T) -> Ordering) {
    let order = merge_sort(items.len(), &|a, b| compare(&items[a], &items[b]).is_lt());
    permute(order, &mut |a, b| items.swap(a, b));
}

/// The numbers below `count`, in order; or none, if they are in order as they stand.
#[inline(never)]
fn merge_sort(count: usize, is_before: &dyn Fn(usize, usize) -> bool) -> Vec<usize> {
    if (1..count).all(|at| !is_before(at, at - 1)) {
        return Vec::new();
    }
    let (mut runs, mut merged) = (Vec::from_iter(0..count), vec![0; count]);
    let mut width = 1;
    while width < count {
        let mut start = 0;
        while start < count {
            let (middle, end) = (count.min(start + width), count.min(start + 2 * width));
            let (mut left, mut right) = (start, middle);
            for slot in &mut merged[start..end] {
                let takes_right =
                    left == middle || (right < end && is_before(runs[right], runs[left]));
                let next = if takes_right { &mut right } else { &mut left };
                *slot = runs[*next];
                *next += 1;
            }
            start = end;
        }
        (runs, merged, width) = (merged, runs, 2 * width);
    }
    runs
}

/// Brings the item at `order[at]` to `at`, a cycle at a time.
#[inline(never)]
fn permute(mut order: Vec<usize>, swap: &mut dyn FnMut(usize, usize)) {
    for first in 0..order.len() {
        let mut at = first;
        loop {
            let source = std::mem::replace(&mut order[at], at);
            if source == first {
                break;
            }
            swap(at, source);
            at = source;
        }
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_shared_sort_agrees_with_the_standard_stable_one() {
        let mut random = fastrand::Rng::with_seed(1);
        for count in (0..70).chain([1000]) {
            let mut items = Vec::from_iter((0..count).map(|at| (random.u8(..9), at)));
            let mut expected = items.clone();
            expected.sort_by_key(|item| item.0);
            // The second time, they are in order already.
            for _ in 0..2 {
                super::sort_by_numbers(&mut items, |a, b| a.0.cmp(&b.0));
                assert_eq!(items, expected);
            }
        }
    }
}
