//! The maps being served, each with its one session.
//!
//! Readers take a snapshot and never wait. Writers take turns at the session, and publish its
//! world whole.

use std::collections::BTreeMap;
use std::sync::Arc;

use arc_swap::ArcSwap;
use tokio::sync::{Mutex, OwnedMutexGuard};
use wayfold::{Digest, Map, World};
use wayfold_api::Session;

#[derive(Default)]
pub(crate) struct Maps(ArcSwap<BTreeMap<String, Arc<Slot>>>);

/// One name's world, through all its edits and uploads.
pub(crate) struct Slot {
    current: ArcSwap<Snapshot>,
    /// Whoever holds this is the writer. There is no session before the first change.
    session: Arc<Mutex<Option<Session>>>,
}

pub(crate) struct Snapshot {
    pub(crate) world: World,
    /// The digest of the world before any edit, which names the map alone.
    pub(crate) map_digest: Digest,
}

/// The sole right to change a [`Slot`].
pub(crate) struct Writer {
    slot: Arc<Slot>,
    session: OwnedMutexGuard<Option<Session>>,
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
            session: Arc::default(),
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
        Writer { slot: Arc::clone(self), session: Arc::clone(&self.session).lock_owned().await }
    }
}

impl Writer {
    pub(crate) fn session(&self) -> Option<&Session> {
        self.session.as_ref()
    }

    /// The session is out of the slot while it changes, so a panic leaves no half-changed one
    /// behind: the next writer starts from the world that was last published.
    pub(crate) fn take_session(&mut self) -> Session {
        self.session.take().unwrap_or_else(|| Session::new(self.slot.snapshot().world.clone()))
    }

    pub(crate) fn publish(mut self, session: Session, map_digest: Digest) {
        self.slot.current.store(Arc::new(Snapshot { world: session.world().clone(), map_digest }));
        *self.session = Some(session);
    }
}

impl Snapshot {
    /// This reads the whole map, so that no later digest has to.
    pub(crate) fn new(map: Map) -> Self {
        let world = World::new(map);
        Self { map_digest: world.digest(), world }
    }
}
