//! The last few results of something slow, shared between threads.

use std::sync::{Mutex, MutexGuard, PoisonError};

/// More agent sizes than a game has in use at once.
const CAPACITY: usize = 16;

/// All but the newest take at most `SPARE_BYTES` together.
pub(crate) struct Cache<K, V, const SPARE_BYTES: usize = 128_000_000> {
    /// Each with its size in bytes, the most recently used last.
    slots: Mutex<Vec<(K, V, usize)>>,
    /// Held while one is made. That takes several times the memory of the result, which callers must
    /// not be able to multiply.
    workshop: Mutex<()>,
}

impl<K, V, const SPARE_BYTES: usize> Default for Cache<K, V, SPARE_BYTES> {
    fn default() -> Self {
        Self { slots: Mutex::default(), workshop: Mutex::default() }
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl<K: PartialEq, V: Clone, const SPARE_BYTES: usize> Cache<K, V, SPARE_BYTES> {
    /// The value for `key`. `make` gives it with its size in bytes, and only threads that miss wait for that.
    pub(crate) fn get(&self, key: K, make: impl FnOnce() -> (V, usize)) -> V {
        if let Some(value) = self.find(&key) {
            return value;
        }
        let _turn = lock(&self.workshop);
        self.find(&key).unwrap_or_else(|| {
            self.make_room();
            let (value, bytes) = make();
            self.put(key, value.clone(), bytes);
            value
        })
    }

    /// For a value that was made elsewhere, after [`make_room`](Self::make_room).
    pub(crate) fn put(&self, key: K, value: V, bytes: usize) {
        lock(&self.slots).push((key, value, bytes));
    }

    pub(crate) fn holds(&self, key: &K) -> bool {
        lock(&self.slots).iter().any(|slot| slot.0 == *key)
    }

    pub(crate) fn find(&self, key: &K) -> Option<V> {
        let mut slots = lock(&self.slots);
        let at = slots.iter().rposition(|slot| slot.0 == *key)?;
        slots[at..].rotate_left(1);
        slots.last().map(|slot| slot.1.clone())
    }

    pub(crate) fn make_room(&self) {
        let mut slots = lock(&self.slots);
        while slots.len() >= CAPACITY || slots.iter().map(|it| it.2).sum::<usize>() > SPARE_BYTES {
            slots.remove(0);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_least_recently_used_go_when_there_are_too_many_bytes() {
        let cache = Cache::<_, _, 100>::default();
        for key in [1, 2, 1, 3, 4] {
            assert_eq!(cache.get(key, || (10 * key, 50)), 10 * key);
        }
        assert_eq!([1, 2, 3, 4].map(|key| cache.holds(&key)), [true, false, true, true]);
    }
}
