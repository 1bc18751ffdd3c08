//! Indexing the map in the middle of a batch, once enough searching has been seen that it pays.
//!
//! No answer shows when that was: see [`World::as_loaded`].

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::thread::{self, JoinHandle};

use wayfold::{IndexOptions, Map, World};

use crate::terminal;

/// Building an index takes about as long as this many steps of a search with none, for each polygon,
/// cell or edge. They are from the benchmarks' maps.
const STEPS_A_POLYGON: u64 = 1000;
const STEPS_A_CELL: u64 = 15;
const STEPS_AN_EDGE: u64 = 20;
/// The rest of a file is judged by its start, once that has taken one part in this many of those steps.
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
}

enum Stage {
    /// For this many steps to lie ahead.
    Waiting(u64),
    Building(JoinHandle<Map>),
    Over,
}

impl Indexer {
    pub fn new(map: &Map, length: Option<u64>, may_index: bool) -> Self {
        let effort = match (map.navmesh(), map.grid(), map.graph()) {
            (Some(navmesh), ..) => STEPS_A_POLYGON * navmesh.polygons().len() as u64,
            (_, Some(grid), _) => STEPS_A_CELL * (grid.columns() * grid.rows()) as u64,
            (.., graph) => STEPS_AN_EDGE * graph.map_or(0, |graph| graph.edges().len() as u64),
        };
        let is_wanted = may_index && map.index().is_none();
        let stage = if is_wanted { Stage::Waiting(effort) } else { Stage::Over };
        Self { meter: Arc::default(), length, stage }
    }

    /// Gives `world` an index if it is time. A file waits for it. A caller on a pipe may be waiting
    /// for each answer, so there it is built on the side.
    pub fn attend(&mut self, world: &mut World) {
        match std::mem::replace(&mut self.stage, Stage::Over) {
            Stage::Waiting(effort) if self.pays(effort) => {
                let (map, any_angle) =
                    (world.map().clone(), self.meter.has_any_angle.load(Relaxed));
                if self.length.is_some() {
                    let work = |progress: &dyn Fn(f64)| build(map, any_angle, progress);
                    world.adopt_index(&terminal::with_bar(["Building the index"; 2], work));
                } else {
                    let builder =
                        thread::Builder::new().spawn(move || build(map, any_angle, &|_| {}));
                    self.stage = builder.map_or(Stage::Over, Stage::Building);
                }
            }
            Stage::Building(builder) if builder.is_finished() => {
                builder.join().iter().for_each(|indexed| _ = world.adopt_index(indexed));
            }
            stage => self.stage = stage,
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

fn build(map: Map, any_angle: bool, progress: &dyn Fn(f64)) -> Map {
    let mut options = IndexOptions::default();
    options.any_angle = any_angle;
    map.with_index_reporting(&options, progress).unwrap_or(map)
}
