//! The maps being served, each with its one world and crowd.
//!
//! Readers take a snapshot and never wait. Writers take turns, change a copy, and publish it whole.

use std::collections::BTreeMap;
use std::sync::Arc;

use arc_swap::ArcSwap;
use tokio::sync::{Mutex, OwnedMutexGuard};
use wayfold::{Crowd, Digest, Map, World};

#[derive(Default)]
pub(crate) struct Maps(ArcSwap<BTreeMap<String, Arc<Slot>>>);

/// One name's world, through all its edits and uploads.
pub(crate) struct Slot {
    current: ArcSwap<Snapshot>,
    /// Whoever holds this is the writer.
    crowd: Arc<Mutex<Option<Crowd>>>,
}

#[derive(Clone)]
pub(crate) struct Snapshot {
    pub(crate) world: World,
    /// The digest of the world before any edit, which names the map alone.
    pub(crate) map_digest: Digest,
}

/// The sole right to change a [`Slot`].
pub(crate) struct Writer {
    slot: Arc<Slot>,
    crowd: OwnedMutexGuard<Option<Crowd>>,
}

impl Maps {
    pub(crate) fn get(&self, name: &str) -> Option<Arc<Slot>> {
        self.0.load().get(name).cloned()
    }

    pub(crate) fn all(&self) -> Arc<BTreeMap<String, Arc<Slot>>> {
        self.0.load_full()
    }

    /// For a name that no request can be using.
    pub(crate) fn insert(&self, name: &str, map: Map) {
        let slot = Arc::new(Slot {
            current: ArcSwap::from_pointee(Snapshot::new(map)),
            crowd: Arc::default(),
        });
        self.0.rcu(|slots| {
            let mut slots = BTreeMap::clone(slots);
            slots.insert(name.to_owned(), Arc::clone(&slot));
            slots
        });
    }
}

impl Slot {
    pub(crate) fn snapshot(&self) -> Arc<Snapshot> {
        self.current.load_full()
    }

    pub(crate) async fn writer(self: &Arc<Self>) -> Writer {
        Writer { slot: Arc::clone(self), crowd: Arc::clone(&self.crowd).lock_owned().await }
    }
}

impl Writer {
    /// The crowd is out of the slot while it changes, so a panic leaves no half-stepped one behind.
    pub(crate) fn crowd(&self) -> Option<&Crowd> {
        self.crowd.as_ref()
    }

    pub(crate) fn take_crowd(&mut self) -> Option<Crowd> {
        self.crowd.take()
    }

    pub(crate) fn publish(mut self, snapshot: Snapshot, crowd: Option<Crowd>) {
        *self.crowd = crowd;
        self.slot.current.store(Arc::new(snapshot));
    }
}

impl Snapshot {
    /// This reads the whole map, so that no later digest has to.
    pub(crate) fn new(map: Map) -> Self {
        let world = World::new(map);
        Self { map_digest: world.digest(), world }
    }
}
