//! A table with few entries, whose clones share all that neither has written to.

use std::sync::Arc;

const WIDTH: usize = 32;

type Leaf<T> = [Option<T>; WIDTH];
type Branch<T> = [Option<Arc<Leaf<T>>>; WIDTH];

/// Values by index. Parts that become empty are freed.
#[derive(Clone)]
pub(crate) struct Sparse<T> {
    branches: Vec<Option<Arc<Branch<T>>>>,
}

impl<T> Default for Sparse<T> {
    fn default() -> Self {
        Self { branches: Vec::new() }
    }
}

impl<T: Clone> Sparse<T> {
    #[inline]
    pub(crate) fn get(&self, index: usize) -> Option<&T> {
        let branch = self.branches.get(index / (WIDTH * WIDTH))?.as_ref()?;
        branch[index / WIDTH % WIDTH].as_ref()?[index % WIDTH].as_ref()
    }

    /// Lets `change` fill, alter or empty the entry at `index`.
    pub(crate) fn update<R>(
        &mut self,
        index: usize,
        change: impl FnOnce(&mut Option<T>) -> R,
    ) -> R {
        let top = index / (WIDTH * WIDTH);
        if self.branches.len() <= top {
            self.branches.resize(top + 1, None);
        }
        within(&mut self.branches[top], index / WIDTH % WIDTH, |leaf| {
            within(leaf, index % WIDTH, change)
        })
    }

    pub(crate) fn replace(&mut self, index: usize, value: Option<T>) -> Option<T> {
        self.update(index, |entry| std::mem::replace(entry, value))
    }

    /// Every value, in the order of their indices.
    pub(crate) fn values(&self) -> impl Iterator<Item = &T> {
        let leaves = self.branches.iter().flatten().flat_map(|branch| branch.iter().flatten());
        leaves.flat_map(|leaf| leaf.iter().flatten())
    }

    /// Calls `visit` with both tables' entries, at least wherever they differ. What the two still
    /// share is skipped.
    pub(crate) fn compare<'a>(
        &'a self,
        other: &'a Self,
        mut visit: impl FnMut([Option<&'a T>; 2]),
    ) {
        for top in 0..self.branches.len().max(other.branches.len()) {
            let branches = [self, other].map(|table| table.branches.get(top)?.as_ref());
            for leaves in unshared(branches) {
                unshared(leaves).for_each(&mut visit);
            }
        }
    }
}

/// A list for each index.
impl<T: Clone> Sparse<Arc<Vec<T>>> {
    #[inline]
    pub(crate) fn list(&self, index: usize) -> &[T] {
        self.get(index).map_or(&[], |list| list)
    }

    pub(crate) fn update_list<R>(
        &mut self,
        index: usize,
        change: impl FnOnce(&mut Vec<T>) -> R,
    ) -> R {
        self.update(index, |entry| {
            let result = change(Arc::make_mut(entry.get_or_insert_default()));
            entry.take_if(|list| list.is_empty());
            result
        })
    }
}

fn within<T: Clone, R>(
    node: &mut Option<Arc<Leaf<T>>>,
    at: usize,
    change: impl FnOnce(&mut Option<T>) -> R,
) -> R {
    let entries = Arc::make_mut(node.get_or_insert_with(|| Arc::new([const { None }; WIDTH])));
    let result = change(&mut entries[at]);
    if entries[at].is_none() && entries.iter().all(Option::is_none) {
        *node = None;
    }
    result
}

/// The entries of two nodes side by side, unless they are one node.
fn unshared<T>(nodes: [Option<&Arc<Leaf<T>>>; 2]) -> impl Iterator<Item = [Option<&T>; 2]> {
    let count = if nodes[0].map(Arc::as_ptr) == nodes[1].map(Arc::as_ptr) { 0 } else { WIDTH };
    (0..count).map(move |at| nodes.map(|node| node?[at].as_ref()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_clone_keeps_its_values_and_comparing_finds_the_change() {
        let mut table = Sparse::default();
        (0..5000).step_by(7).for_each(|index| _ = table.replace(index, Some(index)));
        let before = table.clone();
        table.replace(700, None);
        table.replace(9000, Some(1));
        let mut changes = Vec::new();
        before.compare(&table, |[old, new]| changes.extend((old != new).then_some([old, new])));
        assert_eq!(changes, [[Some(&700), None], [None, Some(&1)]]);
    }

    #[test]
    fn an_emptied_table_holds_no_nodes() {
        let mut table = Sparse::default();
        table.replace(40_000, Some(1));
        table.replace(40_000, None);
        assert!(table.branches.iter().all(Option::is_none));
    }
}
