//! `cargo xtask bench roads`: routes beside `fast_paths` and the `pathfinding` crate, and the cost
//! of building and re-weighting an index.

mod peers;

use std::hint::black_box;

use anyhow::{Context, Result, ensure};
use fast_paths::FastGraph;
use fastrand::Rng;
use wayfold::{Algorithm, IndexOptions, Map, Query, Searcher, World};

use crate::data::{DataFile, DataFolder};
use crate::heap;
use crate::table::{Table, bytes, duration, times};
use crate::targets::{self, Goal, Target};
use crate::timing::{Rounds, seconds};
use peers::Roads;

const FAST_PATHS: (&str, &str) = ("easbar/fast_paths", "cf922636fbafe2e3aa23795e6c5ccb05f8758e66");
const ETUDES: (&str, &str) =
    ("mmarzolla/parallel-etudes", "3605b0033eee696ca047bf79c804a8dba89de104");
const CASES: [(&str, DataFile); 3] = [
    (
        "bremen_dist",
        DataFile {
            name: "graphs/bremen_dist.gr",
            repository: FAST_PATHS,
            source: "meta/test_maps/bremen_dist.gr",
        },
    ),
    (
        "bremen_time",
        DataFile {
            name: "graphs/bremen_time.gr",
            repository: FAST_PATHS,
            source: "meta/test_maps/bremen_time.gr",
        },
    ),
    ("DE", DataFile { name: "graphs/DE.gr", repository: ETUDES, source: "DE.gr" }),
];
const TRIPS: usize = 2000;
/// Searches without an index take only this many of the trips.
const SLOW_TRIPS: usize = 100;
/// How many edges are closed at once, and how many such sets are tried.
const CLOSURES: [(usize, usize); 2] = [(1, 500), (100, 20)];

#[derive(clap::Args)]
pub struct Options {
    #[command(flatten)]
    data: DataFolder,
    #[command(flatten)]
    rounds: Rounds,
    /// Run only these cases
    #[arg(long, value_delimiter = ',', value_parser = CASES.map(|(name, _)| name))]
    only: Vec<String>,
}

pub fn run(options: &Options) -> Result<()> {
    let mut routes = Table::new(&["Map", "Engine", "Mean", "p99", "Speed", "Build", "Heap"]);
    let mut changes = Table::new(&["Map", "Change", "Mean", "p99"]);
    let mut found = Vec::new();
    for (name, file) in CASES {
        if options.only.is_empty() || options.only.iter().any(|only| only == name) {
            eprintln!("{name}: building, checking and timing");
            let case = Case::new(name, &String::from_utf8(options.data.read(file)?)?)?;
            let measured = Some(case.race(options.rounds, &mut routes)?);
            case.reweigh(options.rounds, &mut changes);
            let goal = Goal::AtLeast(1.0);
            found.push(Target { name, goal, measured, is_sound: true, show: times });
        }
    }
    println!("### Routes\n\n{routes}\n### Re-weighting\n\n{changes}");
    if let Some(table) = targets::table(&found) {
        println!("### Targets\n\n{table}");
    }
    Ok(())
}

struct Case {
    name: &'static str,
    roads: Roads,
    world: World,
    fast_graph: FastGraph,
    /// For Wayfold and `fast_paths`: the time to build, and the heap that is kept.
    builds: [[String; 2]; 2],
    trips: Vec<[usize; 2]>,
}

impl Case {
    fn new(name: &'static str, text: &str) -> Result<Self> {
        let roads = Roads::parse(text)?;
        let network = roads.network();
        let (map, own) =
            built(|| Map::from_network(&network)?.with_index(&IndexOptions::default()));
        let (fast_graph, theirs) = built(|| roads.fast_graph());
        let world = World::new(map?);

        let nodes = world.map().graph().context("the map is not a graph")?.nodes();
        let main: Vec<_> =
            nodes.filter(|node| node.island() == 0).map(|node| node.index()).collect();
        let mut random = Rng::with_seed(1);
        let trips =
            (0..TRIPS).map(|_| [(); 2].map(|()| main[random.usize(..main.len())])).collect();
        Ok(Self { name, roads, world, fast_graph, builds: [own, theirs], trips })
    }

    /// Adds the case's rows, and returns the index's speed over that of `fast_paths`. Engines that
    /// disagree on a cost are an error.
    fn race(&self, rounds: Rounds, table: &mut Table) -> Result<f64> {
        let Self { roads, world, fast_graph, trips, .. } = self;
        let [indexed, plain] = [Algorithm::Auto, Algorithm::Dijkstra].map(|by| self.queries(by));
        let (mut searcher, mut calculator) =
            (Searcher::new(), fast_paths::create_calculator(fast_graph));
        let mut cost = |engine: usize, trip: usize| {
            let [from, to] = trips[trip];
            let mut own =
                |query| Some(black_box(searcher.find_path(world, query).ok()?).path()?.cost);
            match engine {
                0 => own(&indexed[trip]),
                1 => black_box(calculator.calc_path(fast_graph, from, to))
                    .map(|path| path.get_weight() as f64),
                2 => own(&plain[trip]),
                _ => black_box(roads.dijkstra([from, to])).map(|(_, cost)| cost as f64),
            }
        };
        for (trip, ends) in trips.iter().enumerate() {
            let engines = if trip < SLOW_TRIPS { 4 } else { 2 };
            let costs: Vec<_> = (0..engines).map(|engine| cost(engine, trip)).collect();
            let agree = costs.iter().all(|cost| cost.is_some() && *cost == costs[0]);
            ensure!(agree, "{}: the engines give {ends:?} the costs {costs:?}", self.name);
        }
        let mut found = rounds.time(2, TRIPS, |engine, trip| _ = cost(engine, trip));
        found.extend(rounds.time(2, SLOW_TRIPS, |engine, trip| _ = cost(2 + engine, trip)));

        let engines = ["Wayfold, indexed", "fast_paths", "Wayfold, dijkstra", "pathfinding crate"];
        let peers = [1, 1, 3, 3];
        for (row, (engine, own)) in engines.into_iter().zip(&found).enumerate() {
            let [build, heap] = self.builds.get(row).cloned().unwrap_or_default();
            let (mean, p99) = (duration(own.mean), duration(own.p99));
            let speed = times(found[peers[row]].mean / own.mean);
            table.row([self.name.to_owned(), engine.to_owned(), mean, p99, speed, build, heap]);
        }
        Ok(found[1].mean / found[0].mean)
    }

    fn queries(&self, algorithm: Algorithm) -> Vec<Query> {
        let query = |&[from, to]: &[usize; 2]| {
            let mut query = Query::new(&*from.to_string(), &*to.to_string());
            query.algorithm = algorithm;
            query
        };
        self.trips.iter().map(query).collect()
    }

    fn reweigh(&self, rounds: Rounds, table: &mut Table) {
        let (edges, mut random) = (&self.roads.edges, Rng::with_seed(2));
        let mut time = |change: String, sets: &[Vec<(usize, f64)>]| {
            let apply =
                |_, set: usize| drop(black_box(self.world.map().with_edge_costs(&sets[set])));
            let own = rounds.time(1, sets.len(), apply)[0];
            table.row([self.name.to_owned(), change, duration(own.mean), duration(own.p99)]);
        };
        for (size, count) in CLOSURES {
            let mut close = || (random.usize(..edges.len()), f64::INFINITY);
            let sets: Vec<_> = (0..count).map(|_| (0..size).map(|_| close()).collect()).collect();
            time(format!("close {size}"), &sets);
        }
        let costs = edges.iter().map(|edge| edge[2] as f64 * (1.0 + random.f64()));
        time("every cost".to_owned(), &[costs.enumerate().collect()]);
    }
}

/// What `build` makes, with the time that it took and the heap that it kept.
fn built<T>(build: impl FnOnce() -> T) -> (T, [String; 2]) {
    let ((made, time), heap) = heap::measure(|| seconds(build));
    (made, [duration(time), bytes(heap.kept as f64)])
}
