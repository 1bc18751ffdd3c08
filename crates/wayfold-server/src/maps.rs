//! The maps being served, each with its own world and its instances.

use std::collections::BTreeMap;
use std::sync::{Arc, PoisonError, RwLock};

use arc_swap::ArcSwap;
use tokio::sync::{Mutex, OwnedMutexGuard};
use wayfold::Map;
use wayfold_api::Session;

use crate::slot::{Slot, Snapshot, WorldName};

type Instances = BTreeMap<String, Arc<Slot>>;

#[derive(Default)]
pub(crate) struct Maps(ArcSwap<BTreeMap<String, Arc<Served>>>);

/// All the worlds of one name, through all its uploads.
pub(crate) struct Served {
    pub(crate) own: Arc<Slot>,
    /// A world with no edits. A new instance is a clone of it, and so shares its map and index.
    bare: ArcSwap<Snapshot>,
    instances: RwLock<Instances>,
    roll: Arc<Mutex<()>>,
}

/// The sole right to make or drop a map's instances, or to change what they begin as. Whoever needs
/// writers too takes this first.
pub(crate) struct Roll {
    served: Arc<Served>,
    _turn: OwnedMutexGuard<()>,
}

impl Maps {
    pub(crate) fn get(&self, name: &str) -> Option<Arc<Served>> {
        self.0.load().get(name).cloned()
    }

    pub(crate) fn all(&self) -> Arc<BTreeMap<String, Arc<Served>>> {
        self.0.load_full()
    }

    /// Every world of every map.
    pub(crate) fn slots(&self) -> Vec<Arc<Slot>> {
        self.all().values().flat_map(|served| served.slots()).collect()
    }

    /// For a name that no request can be using.
    pub(crate) fn insert(&self, served: Served) {
        let served = Arc::new(served);
        self.0.rcu(|all| {
            let mut all = BTreeMap::clone(all);
            all.insert(served.own.name.map.clone(), Arc::clone(&served));
            all
        });
    }
}

impl Served {
    /// `sessions` are those that have changed since `bare`, by the names of their instances.
    pub(crate) fn new(map: &str, bare: Snapshot, sessions: Vec<(WorldName, Session)>) -> Self {
        let slot = |name, session| Arc::new(Slot::new(name, session, bare.map_digest));
        let (mut own, mut instances) = (None, Instances::new());
        for (name, session) in sessions {
            match name.instance.clone() {
                Some(instance) => _ = instances.insert(instance, slot(name, session)),
                None => own = Some(slot(name, session)),
            }
        }
        let unchanged = || slot(WorldName::new(map, None), Session::new(bare.world.clone()));
        Self {
            own: own.unwrap_or_else(unchanged),
            bare: ArcSwap::from_pointee(bare),
            instances: RwLock::new(instances),
            roll: Arc::default(),
        }
    }

    pub(crate) fn bare(&self) -> Arc<Snapshot> {
        self.bare.load_full()
    }

    pub(crate) fn instance(&self, name: &str) -> Option<Arc<Slot>> {
        self.read(|instances| instances.get(name).cloned())
    }

    pub(crate) fn instance_count(&self) -> usize {
        self.read(Instances::len)
    }

    /// Its own world, and then its instances by name.
    pub(crate) fn slots(&self) -> Vec<Arc<Slot>> {
        self.read(|instances| [&self.own].into_iter().chain(instances.values()).cloned().collect())
    }

    pub(crate) async fn roll(self: &Arc<Self>) -> Roll {
        Roll { served: Arc::clone(self), _turn: Arc::clone(&self.roll).lock_owned().await }
    }

    fn read<T>(&self, look: impl FnOnce(&Instances) -> T) -> T {
        look(&self.instances.read().unwrap_or_else(PoisonError::into_inner))
    }
}

impl Roll {
    pub(crate) fn add(&self, instance: &str, slot: Slot) {
        self.write(|instances| instances.insert(instance.to_owned(), Arc::new(slot)));
    }

    pub(crate) fn remove(&self, instance: &str) {
        self.write(|instances| instances.remove(instance));
    }

    pub(crate) fn set_bare(&self, bare: Snapshot) {
        self.served.bare.store(Arc::new(bare));
    }

    /// Instances that are made from now on have the index of `indexed`, if that is still the map.
    pub(crate) fn adopt_index(&self, indexed: &Map) {
        let mut bare = Snapshot::clone(&self.served.bare());
        bare.world.adopt_index(indexed);
        self.set_bare(bare);
    }

    fn write<T>(&self, change: impl FnOnce(&mut Instances) -> T) -> T {
        change(&mut self.served.instances.write().unwrap_or_else(PoisonError::into_inner))
    }
}
