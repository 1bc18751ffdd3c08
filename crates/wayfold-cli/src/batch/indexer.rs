//! Indexing the map in the middle of a batch, once enough searching has been seen that it pays.
//!
//! No answer shows when that was: see [`World::as_loaded`].

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::thread::{self, JoinHandle};

use wayfold::{IndexOptions, Map, World};
use wayfold_api::index_effort;

use crate::terminal;

/// For each triangle of a map's pieces, this many steps are more than it takes to count its polygons.
const STEPS_A_TRIANGLE: u64 = 10;
/// The rest of a file is judged by its start, once that has taken one part in this many of an index's effort.
const SAMPLE_PARTS: u64 = 50;

/// What the workers have done so far.
#[derive(Default)]
pub struct Meter {
    /// Of the searches that an index would have served.
    pub steps: AtomicU64,
    /// In the unit of [`Indexer::length`].
    pub input: AtomicU64,
    pub has_any_angle: AtomicBool,
}

pub struct Indexer {
    pub meter: Arc<Meter>,
    /// Of the whole input, if that is known: its bytes, or its rows once those have been read.
    pub length: Option<u64>,
    stage: Stage,
    options: IndexOptions,
    /// Whether the world is to get another index when pieces cost it the one that it has.
    catches_up: bool,
}

enum Stage {
    /// For this many steps to lie ahead.
    Waiting(u64),
    /// For this many steps to have been taken since the pieces changed. They may again at any time, so
    /// nothing is known of what lies ahead.
    Outdated(u64),
    Building(JoinHandle<Map>),
    Over,
}

impl Indexer {
    /// It builds a first index if it `may_start`, and another after pieces if it `catches_up`.
    pub fn new(
        map: &Map,
        length: Option<u64>,
        [may_start, catches_up]: [bool; 2],
        memory: Option<u64>,
    ) -> Self {
        let is_wanted = may_start && map.index().is_none();
        let stage = if is_wanted { Stage::Waiting(index_effort(map)) } else { Stage::Over };
        let mut options = IndexOptions::default();
        options.memory_budget = memory.unwrap_or(options.memory_budget);
        Self { meter: Arc::default(), length, stage, options, catches_up }
    }

    /// Gives `world` an index if it is time. A file waits for it. A caller on a pipe may be waiting
    /// for each answer, so there it is built on the side.
    pub fn attend(&mut self, world: &mut World) {
        match std::mem::replace(&mut self.stage, Stage::Over) {
            Stage::Waiting(effort) if self.pays(effort) => self.begin(world),
            Stage::Outdated(least) if self.meter.steps.load(Relaxed) >= least => {
                // Measuring the map takes a pass over it, so that is done only now.
                match index_effort(world.map()) {
                    effort if effort > self.meter.steps.load(Relaxed) => {
                        self.stage = Stage::Outdated(effort)
                    }
                    _ => self.begin(world),
                }
            }
            Stage::Building(builder) if builder.is_finished() => {
                let is_stale = |map: &Map| map.index().is_some() && !world.adopt_index(map);
                if builder.join().as_ref().is_ok_and(is_stale) {
                    self.notice_edit(world);
                }
            }
            stage => self.stage = stage,
        }
    }

    /// Starts over if the edit has left a world of pieces with no index, and none on its way.
    pub fn notice_edit(&mut self, world: &World) {
        let map = world.map();
        let Some(pieces) = map.pieces().filter(|_| self.catches_up && map.index().is_none()) else {
            return;
        };
        if !matches!(self.stage, Stage::Building(_)) {
            self.meter = Arc::default();
            self.stage = Stage::Outdated(STEPS_A_TRIANGLE * pieces.triangles() as u64);
        }
    }

    fn begin(&mut self, world: &mut World) {
        let (map, mut options) = (world.map().clone(), self.options.clone());
        options.any_angle = self.meter.has_any_angle.load(Relaxed);
        let build = move |progress: &dyn Fn(f64)| {
            map.with_index_reporting(&options, progress).unwrap_or(map)
        };
        if self.length.is_some() {
            world.adopt_index(&terminal::with_bar(["Building the index"; 2], build));
        } else {
            let builder = thread::Builder::new().spawn(move || build(&|_| {}));
            self.stage = builder.map_or(Stage::Over, Stage::Building);
        }
    }

    /// A stream is taken to have twice as much ahead as behind.
    fn pays(&self, effort: u64) -> bool {
        let (steps, done) = (self.meter.steps.load(Relaxed), self.meter.input.load(Relaxed));
        let ahead =
            self.length.map_or(2.0, |all| all.saturating_sub(done) as f64 / done.max(1) as f64);
        steps > effort / SAMPLE_PARTS && steps as f64 * ahead >= effort as f64
    }
}
