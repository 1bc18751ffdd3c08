//! One query put to every algorithm that fits it, and timed.

use std::hint::black_box;
use std::time::{Duration, Instant};

use wayfold::{Algorithm, Error, MapKind, Query, Route, Searcher, World};

/// An algorithm is run again until it has had this long, within [`RUNS`].
const PATIENCE: Duration = Duration::from_millis(30);
/// The fewest and the most timed runs.
const RUNS: [usize; 2] = [2, 200];
/// Equal routes add up their steps in different orders. A relative difference under this is that.
const SAME_COST: f64 = 1e-9;

/// How one algorithm did.
pub struct Trial {
    pub name: String,
    pub query: Query,
    pub route: Route,
    /// How much more than the best it costs, as a share of that, if its route is complete.
    pub excess: Option<f64>,
    pub expanded: u64,
    /// The best of several warm runs.
    pub time: Duration,
}

/// Tries each algorithm on `query`, and on a grid also `any_angle` if the other options allow it.
pub fn run_all(world: &World, query: &Query) -> Result<Vec<Trial>, Error> {
    let map = world.map();
    let mut searcher = Searcher::new();
    let mut algorithms = map.algorithms(query);
    if algorithms.is_empty() {
        // Its error says which option the map cannot honour.
        algorithms.push(Algorithm::Auto);
    }
    let mut trials = Vec::new();
    for algorithm in algorithms {
        let mut query = query.clone();
        query.algorithm = algorithm;
        trials.push(Trial::run(algorithm.to_string(), query, world, &mut searcher)?);
    }
    // Taken first, since an any-angle route answers another question and would fault exact ones.
    let best = trials.iter().filter_map(Trial::cost).min_by(f64::total_cmp);

    let mut free = query.clone();
    free.any_angle = true;
    if map.kind() == MapKind::Grid && !query.any_angle && !map.algorithms(&free).is_empty() {
        trials.push(Trial::run("any-angle".to_owned(), free, world, &mut searcher)?);
    }
    for trial in &mut trials {
        trial.excess = trial.cost().zip(best).and_then(|(cost, best)| excess(cost, best));
    }
    Ok(trials)
}

fn excess(cost: f64, best: f64) -> Option<f64> {
    if (cost - best).abs() <= best * SAME_COST {
        return Some(0.0);
    }
    (best > 0.0).then(|| cost / best - 1.0)
}

impl Trial {
    fn run(
        name: String,
        query: Query,
        world: &World,
        searcher: &mut Searcher,
    ) -> Result<Self, Error> {
        let route = searcher.find_path(world, &query)?;
        let (mut time, mut spent) = (Duration::MAX, Duration::ZERO);
        for run in 1..=RUNS[1] {
            let started = Instant::now();
            drop(black_box(searcher.find_path(world, &query)?));
            let elapsed = started.elapsed();
            (time, spent) = (time.min(elapsed), spent + elapsed);
            if run >= RUNS[0] && spent >= PATIENCE {
                break;
            }
        }
        Ok(Self { name, query, route, excess: None, expanded: searcher.work(), time })
    }

    /// The cost of its route, if that is complete.
    pub fn cost(&self) -> Option<f64> {
        match &self.route {
            Route::Complete(path) => Some(path.cost),
            _ => None,
        }
    }
}
