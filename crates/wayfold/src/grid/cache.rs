//! The last few results of something slow, shared between threads.

use std::sync::{Arc, Mutex, OnceLock, PoisonError};

/// More agent sizes than a game has in use at once.
const CAPACITY: usize = 16;

pub(super) struct Cache<K, V> {
    /// The most recently used last.
    slots: Mutex<Vec<(K, Arc<OnceLock<V>>)>>,
}

impl<K, V> Default for Cache<K, V> {
    fn default() -> Self {
        Self { slots: Mutex::default() }
    }
}

impl<K: PartialEq, V: Clone> Cache<K, V> {
    /// The value for `key`. Only threads that want the same key wait while it is made.
    pub(super) fn get(&self, key: K, make: impl FnOnce() -> V) -> V {
        let mut slots = self.slots.lock().unwrap_or_else(PoisonError::into_inner);
        let slot = match slots.iter().position(|(held, _)| *held == key) {
            Some(at) => slots.remove(at).1,
            None => Arc::default(),
        };
        if slots.len() == CAPACITY {
            slots.remove(0);
        }
        slots.push((key, Arc::clone(&slot)));
        drop(slots);
        slot.get_or_init(make).clone()
    }
}
