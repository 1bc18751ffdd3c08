//! A stable sort that is compiled once for all types in wasm, where each copy is a kilobyte to download.

use std::cmp::Ordering;

/// Most lists are one column's few spans, which are sorted in place.
const FEW: usize = 16;

#[inline]
pub(crate) fn sort_by<T: Copy>(items: &mut [T], compare: impl Fn(&T, &T) -> Ordering) {
    if cfg!(target_family = "wasm") {
        sort_compactly(items, compare)
    } else {
        items.sort_by(compare)
    }
}

/// For items that are the same if they are equal.
#[inline]
pub(crate) fn sort<T: Copy + Ord>(items: &mut [T]) {
    if cfg!(target_family = "wasm") { sort_compactly(items, T::cmp) } else { items.sort_unstable() }
}

fn sort_compactly<T: Copy>(items: &mut [T], compare: impl Fn(&T, &T) -> Ordering) {
    if items.len() > FEW {
        let unsorted = items.to_vec();
        let order = order_of(items.len(), &|a, b| compare(&unsorted[a], &unsorted[b]));
        return items.iter_mut().zip(order).for_each(|(item, from)| *item = unsorted[from]);
    }
    for next in 1..items.len() {
        let mut at = next;
        while at > 0 && compare(&items[at], &items[at - 1]).is_lt() {
            items.swap(at - 1, at);
            at -= 1;
        }
    }
}

#[inline(never)]
fn order_of(count: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut order = Vec::from_iter(0..count);
    order.sort_by(|&a, &b| compare(a, b));
    order
}

#[cfg(test)]
mod tests {
    #[test]
    fn ties_keep_their_order_in_short_lists_and_long() {
        for count in 0..3 * super::FEW {
            let mut items = Vec::from_iter((0..count).map(|at| (at * 7 % 5, at)));
            super::sort_compactly(&mut items, |a, b| a.0.cmp(&b.0));
            assert!(items.len() == count && items.is_sorted_by(|a, b| a < b), "{items:?}");
        }
    }
}
