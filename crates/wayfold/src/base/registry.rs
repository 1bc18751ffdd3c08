//! Things by id, such as obstacles. Clones are cheap, and so is finding how two of them differ.

use std::sync::Arc;

use super::hash::hash;
use crate::base::features::IS_BARE;
use crate::base::sort::Sort;
use crate::base::sparse::Sparse;

const BUCKETS: u64 = 1 << 14;

pub(crate) struct Entry<T> {
    pub(crate) id: Arc<str>,
    /// Of its id and its content.
    pub(crate) hash: u64,
    pub(crate) value: T,
}

pub(crate) struct Registry<T> {
    /// By the hash of the id. Each is sorted by id, so no order depends on the order of edits.
    buckets: Sparse<Arc<Vec<Arc<Entry<T>>>>>,
    len: usize,
    sum_of_hashes: u64,
}

/// What turns one registry into another. A moved entry is in both lists.
pub(crate) struct Changes<'a, T> {
    pub(crate) removed: Vec<&'a Arc<Entry<T>>>,
    pub(crate) added: Vec<&'a Arc<Entry<T>>>,
}

impl<T> Default for Registry<T> {
    fn default() -> Self {
        Self { buckets: Sparse::default(), len: 0, sum_of_hashes: 0 }
    }
}

impl<T> Clone for Registry<T> {
    fn clone(&self) -> Self {
        Self { buckets: self.buckets.clone(), ..*self }
    }
}

impl<T> Registry<T> {
    pub(crate) fn len(&self) -> usize {
        self.len
    }

    pub(crate) fn is_empty(&self) -> bool {
        IS_BARE || self.len == 0
    }

    pub(crate) fn sum_of_hashes(&self) -> u64 {
        self.sum_of_hashes
    }

    pub(crate) fn get(&self, id: &str) -> Option<&Entry<T>> {
        if IS_BARE {
            return None;
        }
        self.buckets.list(bucket(id)).iter().find(|entry| *entry.id == *id).map(|entry| &**entry)
    }

    /// Every entry, in an order that depends on their ids alone.
    pub(crate) fn iter(&self) -> impl Iterator<Item = &Entry<T>> {
        self.shared().map(|entry| &**entry)
    }

    /// As [`iter`](Self::iter), for entries that are to be kept.
    pub(crate) fn shared(&self) -> impl Iterator<Item = &Arc<Entry<T>>> {
        let buckets = (!IS_BARE).then(|| self.buckets.values()).into_iter().flatten();
        buckets.flat_map(|bucket| bucket.iter())
    }

    pub(crate) fn sorted(&self) -> Vec<&Entry<T>> {
        let mut entries: Vec<_> = self.iter().collect();
        entries.arrange_by(|a, b| a.id.cmp(&b.id));
        entries
    }

    pub(crate) fn put(&mut self, entry: Entry<T>) -> Arc<Entry<T>> {
        let entry = Arc::new(entry);
        self.remove(&entry.id);
        self.len += 1;
        self.sum_of_hashes = self.sum_of_hashes.wrapping_add(entry.hash);
        self.buckets.update_list(bucket(&entry.id), |list| {
            list.insert(list.partition_point(|other| other.id < entry.id), Arc::clone(&entry));
        });
        entry
    }

    /// Says whether it was there.
    pub(crate) fn remove(&mut self, id: &str) -> bool {
        let Some(hash) = self.get(id).map(|entry| entry.hash) else { return false };
        self.len -= 1;
        self.sum_of_hashes = self.sum_of_hashes.wrapping_sub(hash);
        self.buckets.update_list(bucket(id), |list| list.retain(|entry| *entry.id != *id));
        true
    }

    pub(crate) fn changes_to<'a>(&'a self, newer: &'a Self) -> Changes<'a, T> {
        let mut changes = Changes { removed: Vec::new(), added: Vec::new() };
        self.buckets.compare(&newer.buckets, |lists| {
            let [old, new] = lists.map(|list| list.map_or(&[][..], |list| list));
            let lacks =
                |list: &[Arc<Entry<T>>], entry| !list.iter().any(|it| Arc::ptr_eq(it, entry));
            changes.removed.extend(old.iter().filter(|entry| lacks(new, *entry)));
            changes.added.extend(new.iter().filter(|entry| lacks(old, *entry)));
        });
        changes
    }
}

fn bucket(id: &str) -> usize {
    (hash(id.as_bytes()) % BUCKETS) as usize
}
