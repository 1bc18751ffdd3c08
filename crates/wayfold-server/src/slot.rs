//! One world being served, with its session.
//!
//! Readers take a snapshot and never wait. Writers take turns at the session, and publish its
//! world whole.

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::Ordering::{Relaxed, SeqCst};
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::time::Instant;

use arc_swap::ArcSwap;
use tokio::sync::{Mutex, OwnedMutexGuard};
use wayfold::{Digest, Map, World};
use wayfold_api::Session;

#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct WorldName {
    pub(crate) map: String,
    /// `None` for the map's own world.
    pub(crate) instance: Option<String>,
}

pub(crate) struct Slot {
    pub(crate) name: WorldName,
    current: ArcSwap<Snapshot>,
    /// Whoever holds this is the writer.
    held: Arc<Mutex<Held>>,
    /// A request may have found it just before its instance was dropped.
    is_dropped: AtomicBool,
    /// The searches that an index would serve, since its pieces last changed.
    pub(crate) searches: AtomicU64,
}

struct Held {
    /// Only a world with a crowd keeps one between changes.
    session: Option<Box<Session>>,
    crowd: CrowdUse,
}

/// How far the store is behind the crowd.
#[derive(Clone, Copy, Default)]
pub(crate) struct CrowdUse {
    pub(crate) is_unsaved: bool,
    pub(crate) last_saved: Option<Instant>,
    /// `None` once it has rested, and given up its scratch memory.
    pub(crate) last_used: Option<Instant>,
}

#[derive(Clone)]
pub(crate) struct Snapshot {
    pub(crate) world: World,
    /// The digest of the world before any edit, which names the map alone.
    pub(crate) map_digest: Digest,
}

/// The sole right to change a [`Slot`].
pub(crate) struct Writer {
    pub(crate) slot: Arc<Slot>,
    held: OwnedMutexGuard<Held>,
}

impl WorldName {
    pub(crate) fn new(map: &str, instance: Option<&str>) -> Self {
        Self { map: map.to_owned(), instance: instance.map(str::to_owned) }
    }

    /// That of the instance, or else of the map.
    pub(crate) fn last(&self) -> &str {
        self.instance.as_ref().unwrap_or(&self.map)
    }
}

impl fmt::Display for WorldName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.instance.iter().try_for_each(|instance| write!(f, "the instance {instance:?} of "))?;
        write!(f, "the map {:?}", self.map)
    }
}

impl Slot {
    pub(crate) fn new(name: WorldName, session: Session, map_digest: Digest) -> Self {
        let current =
            ArcSwap::from_pointee(Snapshot { world: session.world().clone(), map_digest });
        let held = Held { session: worth_keeping(Box::new(session)), crowd: CrowdUse::default() };
        let (is_dropped, searches) = Default::default();
        Self { name, current, held: Arc::new(Mutex::new(held)), is_dropped, searches }
    }

    pub(crate) fn snapshot(&self) -> Arc<Snapshot> {
        self.current.load_full()
    }

    pub(crate) fn is_dropped(&self) -> bool {
        self.is_dropped.load(SeqCst)
    }

    pub(crate) fn count_search(&self) {
        self.searches.fetch_add(1, Relaxed);
    }

    pub(crate) async fn writer(self: &Arc<Self>) -> Writer {
        Writer { slot: Arc::clone(self), held: Arc::clone(&self.held).lock_owned().await }
    }

    /// `None` if there is a writer already.
    pub(crate) fn try_writer(self: &Arc<Self>) -> Option<Writer> {
        Some(Writer { held: Arc::clone(&self.held).try_lock_owned().ok()?, slot: Arc::clone(self) })
    }
}

impl Writer {
    /// `None` if the world has no crowd.
    pub(crate) fn session(&self) -> Option<&Session> {
        self.held.session.as_deref()
    }

    pub(crate) fn crowd_use(&mut self) -> &mut CrowdUse {
        &mut self.held.crowd
    }

    /// The session is out of the slot while it changes, so a panic leaves no half-changed one
    /// behind: the next writer starts from the world that was last published.
    pub(crate) fn take_session(&mut self) -> Box<Session> {
        let fresh = || Box::new(Session::new(self.slot.snapshot().world.clone()));
        self.held.session.take().unwrap_or_else(fresh)
    }

    pub(crate) fn publish(mut self, session: Box<Session>, map_digest: Digest) {
        self.slot.current.store(Arc::new(Snapshot { world: session.world().clone(), map_digest }));
        self.held.session = worth_keeping(session);
    }

    /// Publishes what `change` leaves, on the same map.
    pub(crate) fn update<T>(mut self, change: impl FnOnce(&mut Session) -> T) -> T {
        let (mut session, map_digest) = (self.take_session(), self.slot.snapshot().map_digest);
        let outcome = change(&mut session);
        self.publish(session, map_digest);
        outcome
    }

    pub(crate) fn drop_world(mut self) {
        self.slot.is_dropped.store(true, SeqCst);
        *self.held = Held { session: None, crowd: CrowdUse::default() };
    }
}

impl Snapshot {
    /// This reads the whole map, so that no later digest has to.
    pub(crate) fn new(map: Map) -> Self {
        let world = World::new(map);
        Self { map_digest: world.digest(), world }
    }
}

fn worth_keeping(session: Box<Session>) -> Option<Box<Session>> {
    session.crowd().is_some().then_some(session)
}
