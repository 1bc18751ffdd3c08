//! A map made afresh for an agent that its own ground does not suit, and kept while that agent is in use.

use std::any::Any;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};

use super::Map;
use crate::base::cache::Cache;
use crate::geometry::Spot;
use crate::model::agent_shape::AgentShape;
use crate::{BakeSettings, Error, IndexOptions, Restriction};

/// What all fittings but the newest may take together, in bytes.
const SPARE_BYTES: usize = 400_000_000;
/// The most that one's index may take, for each byte of its map, and at least.
const INDEX_SHARE: usize = 4;
const SMALLEST_INDEX: usize = 4_000_000;
/// An agent that has been asked for this often is in steady use.
const STEADY_USES: u64 = 64;

#[derive(Default)]
pub(super) struct Fittings {
    made: Cache<AgentShape, Result<Arc<Fitting>, Error>, SPARE_BYTES>,
    /// How often each of the last few agents has been asked for with no index.
    uses: Cache<AgentShape, Arc<AtomicU64>>,
}

pub(crate) struct Fitting {
    pub(crate) shape: AgentShape,
    /// It has no index, obstacles or links.
    pub(crate) map: Map,
    /// Whatever worlds keep here, which goes when this does.
    pub(crate) worlds: OnceLock<Box<dyn Any + Send + Sync>>,
    indexed: OnceLock<Map>,
    index_bytes: usize,
}

impl Map {
    /// The search steps that making a [`fitting`](Self::fitting) counts as.
    pub(crate) fn effort_of_fitting(&self) -> u64 {
        self.data.fits().effort()
    }

    pub(crate) fn fitting(&self, shape: AgentShape) -> Result<Arc<Fitting>, Error> {
        self.fittings.made.get(shape, || match self.fitted(shape) {
            Ok((map, bytes)) => {
                let (worlds, indexed) = Default::default();
                let index_bytes = (INDEX_SHARE * bytes).max(SMALLEST_INDEX);
                let fitting = Fitting { shape, map, worlds, indexed, index_bytes };
                (Ok(Arc::new(fitting)), bytes + index_bytes)
            }
            Err(error) => (Err(error), 0),
        })
    }

    /// The restrictions that stop `shape`, and not the map's own agent.
    pub(crate) fn restrictions_on(&self, shape: AgentShape) -> impl Iterator<Item = &Restriction> {
        let own = self.own_shape();
        let is_as_nimble = (shape.size.height, shape.climb, shape.slope)
            == (own.size.height, own.climb, own.slope);
        let all = if is_as_nimble { &[] } else { self.restrictions() };
        all.iter().filter(move |it| shape.is_stopped_by(it.limit) && !own.is_stopped_by(it.limit))
    }

    pub(crate) fn spots_of(&self, restriction: &Restriction) -> Vec<Spot> {
        restriction.outline.iter().map(|&point| self.up().spot(point)).collect()
    }

    /// With about how many bytes it takes.
    fn fitted(&self, shape: AgentShape) -> Result<(Self, usize), Error> {
        let barriers = Vec::from_iter(self.restrictions_on(shape).map(|it| self.spots_of(it)));
        let data = self.data.fitted(shape.size, &barriers)?;
        let bytes = data.fits().bytes();
        let AgentShape { size, climb, slope } = shape;
        let settings =
            |own| BakeSettings { radius: size.radius, height: size.height, climb, slope, ..own };
        let bake_settings = self.bake_settings.map(settings);
        let (areas, is_left_handed) = (Arc::clone(&self.areas), self.is_left_handed);
        Ok((Self { bake_settings, is_left_handed, areas, ..Self::new(data) }, bytes))
    }
}

impl Map {
    /// The map fitted to `shape` with an index, once that is ready. If this map has an index, an agent in steady
    /// use gets one too, made on another thread.
    pub(crate) fn indexed_for(&self, shape: AgentShape) -> Option<Self> {
        self.index()?;
        let indexed =
            self.fittings.made.find(&shape).and_then(|it| it.ok()?.indexed.get().cloned());
        let uses = || self.fittings.uses.get(shape, || (Arc::default(), 0)).fetch_add(1, Relaxed);
        if indexed.is_none() && uses() % STEADY_USES == STEADY_USES - 1 {
            #[cfg(feature = "parallel")]
            self.start_indexing(shape);
        }
        indexed
    }

    pub(super) fn index_for(&self, shape: AgentShape) -> Result<(), Error> {
        let fitting = self.fitting(shape)?;
        if fitting.indexed.get().is_none() {
            let options =
                IndexOptions { memory_budget: fitting.index_bytes as u64, any_angle: false };
            let _ = fitting
                .indexed
                .set(fitting.map.with_index(&options).unwrap_or_else(|_| fitting.map.clone()));
        }
        Ok(())
    }

    /// It does nothing while any other is being indexed, so that callers cannot multiply the work.
    #[cfg(feature = "parallel")]
    fn start_indexing(&self, shape: AgentShape) {
        use std::sync::atomic::AtomicBool;

        static IS_BUSY: AtomicBool = AtomicBool::new(false);
        if IS_BUSY.swap(true, Relaxed) {
            return;
        }
        let map = self.clone();
        let index = move || {
            // A pool of its own leaves the shared one free for crowds.
            if let Ok(pool) = rayon::ThreadPoolBuilder::new().build() {
                let _ = pool.install(|| map.index_for(shape));
            }
            IS_BUSY.store(false, Relaxed);
        };
        if std::thread::Builder::new().name("wayfold-index".into()).spawn(index).is_err() {
            IS_BUSY.store(false, Relaxed);
        }
    }
}
