//! Flat copies of something that follows a world's obstacles, shared by all its snapshots.
//!
//! A search wants flat bits, and a snapshot must not copy them. So neither owns them: a query
//! borrows a copy, which is first mended wherever the obstacles differ from those that it was last
//! used with. There are only as many copies as there are searches of different snapshots at once.

use std::sync::{Arc, Mutex, PoisonError};

use crate::base::registry::Changes;
use crate::contract::{Obstacles, PlacedObstacle};

const CAPACITY: usize = 16;

struct Slot<K, V> {
    key: K,
    obstacles: Arc<Obstacles>,
    copy: Arc<V>,
}

pub(in crate::grid) struct Pool<K, V> {
    /// The most recently mended last.
    slots: Mutex<Vec<Slot<K, V>>>,
}

impl<K, V> Default for Pool<K, V> {
    fn default() -> Self {
        Self { slots: Mutex::default() }
    }
}

impl<K: PartialEq, V: Clone> Pool<K, V> {
    /// The copy for `key` and `obstacles`. `bare` makes one for no obstacles. Making one
    /// drops those that `is_kept` refuses, so that they do not outlast what they were made from.
    pub(in crate::grid) fn get(
        &self,
        key: K,
        obstacles: &Arc<Obstacles>,
        is_kept: impl Fn(&K) -> bool,
        bare: impl FnOnce() -> V,
        mend: impl FnOnce(&mut V, &Changes<PlacedObstacle>),
    ) -> Arc<V> {
        let lock = || self.slots.lock().unwrap_or_else(PoisonError::into_inner);
        let mut slots = lock();
        if let Some(slot) =
            slots.iter().find(|it| it.key == key && Arc::ptr_eq(&it.obstacles, obstacles))
        {
            return Arc::clone(&slot.copy);
        }
        let idle = slots.iter().rposition(|it| it.key == key && Arc::strong_count(&it.copy) == 1);
        let found =
            idle.map(|at| slots.remove(at)).map(|it| (it.obstacles, it.copy)).or_else(|| {
                let busy = slots.iter().rfind(|it| it.key == key)?;
                Some((Arc::clone(&busy.obstacles), Arc::clone(&busy.copy)))
            });
        drop(slots);

        let (before, mut copy) = found.unwrap_or_else(|| (Arc::default(), Arc::new(bare())));
        mend(Arc::make_mut(&mut copy), &before.changes_to(obstacles));
        let mut slots = lock();
        slots.retain(|slot| is_kept(&slot.key));
        if slots.len() >= CAPACITY {
            slots.remove(0);
        }
        slots.push(Slot { key, obstacles: Arc::clone(obstacles), copy: Arc::clone(&copy) });
        copy
    }
}
