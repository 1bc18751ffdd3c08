//! `cargo xtask bench grid`: routes beside the `pathfinding` crate's A*, and loading large grids.

mod loading;
mod peer;

use std::hint::black_box;

use anyhow::{Context, Result, ensure};
use wayfold::{Algorithm, Query, Route, Searcher, World};

use crate::data::{DataFile, DataFolder};
use crate::table::{Table, bytes, duration, times};
use crate::targets::{self, Goal, Target};
use crate::timing::{self, Rounds};
use peer::Peer;

const HOG2: (&str, &str) = ("nathansttt/hog2", "70842df4bb970ebba86c2c252c7fe7f7212fe909");
/// Published costs are rounded to six digits.
const TOLERANCE: f64 = 0.01;
const ALGORITHMS: [Algorithm; 2] = [Algorithm::Auto, Algorithm::AStar];

struct Case {
    name: &'static str,
    /// The map and its scenario: their names here, and where they are published.
    files: [(&'static str, &'static str); 2],
    /// The names of its targets: `auto`'s aim and floor, A*'s, and the index's two.
    targets: [&'static str; 5],
}

macro_rules! case {
    ($name:literal, $folder:literal) => {
        Case {
            name: $name,
            files: [
                (concat!("grid/", $name, ".map"), concat!("maps/", $folder, "/", $name, ".map")),
                (
                    concat!("grid/", $name, ".map.scen"),
                    concat!("scenarios/", $folder, "/", $name, ".map.scen"),
                ),
            ],
            targets: [
                concat!($name, ": auto, the aim"),
                concat!($name, ": auto, the floor"),
                concat!($name, ": astar"),
                concat!($name, ": indexed"),
                concat!($name, ": building the index"),
            ],
        }
    };
}

const CASES: [Case; 3] =
    [case!("brc202d", "dao"), case!("Aurora", "sc1"), case!("Boston_0_512", "cities")];

#[derive(clap::Args)]
pub struct Options {
    #[command(flatten)]
    data: DataFolder,
    #[command(flatten)]
    rounds: Rounds,
    /// Run only these cases
    #[arg(long, value_delimiter = ',', value_parser = ["brc202d", "Aurora", "Boston_0_512", "loading"])]
    only: Vec<String>,
    /// Take only every Nth query
    #[arg(long, value_name = "N", default_value_t = 10, value_parser = clap::value_parser!(u32).range(1..))]
    every: u32,
}

pub fn run(options: &Options) -> Result<()> {
    let is_wanted =
        |name: &str| options.only.is_empty() || options.only.iter().any(|only| only == name);
    let mut table = Table::new(&["Map", "Queries", "Engine", "Mean", "p99", "Speed", "Expanded"]);
    let mut found = Vec::new();
    let mut target = |name, goal, measured, show| {
        found.push(Target { name, goal, measured: Some(measured), is_sound: true, show });
    };
    for case in CASES.iter().filter(|case| is_wanted(case.name)) {
        let ([auto, astar], indexed, building) = race(case, options, &mut table)?;
        target(case.targets[0], Goal::AtLeast(80.0), auto, times);
        target(case.targets[1], Goal::AtLeast(50.0), auto, times);
        target(case.targets[2], Goal::AtLeast(3.0), astar, times);
        if case.name == "Aurora" {
            target(case.targets[3], Goal::AtMost(10e-6), indexed, duration);
        }
        target(case.targets[4], Goal::AtMost(5.0), building, duration);
    }
    println!("### Routes\n\n{table}");
    if is_wanted("loading") {
        let growth = loading::run(options.rounds)?;
        target(
            "16 times the cells: time to load each",
            Goal::AtMost(1.5),
            growth.time_per_cell,
            times,
        );
        target(
            "4096 by 4096: heap a cell, with one searcher",
            Goal::AtMost(16.0),
            growth.bytes_per_cell,
            bytes,
        );
    }
    if let Some(table) = targets::table(&found) {
        println!("### Targets\n\n{table}");
    }
    Ok(())
}

/// Adds the case's rows, and returns the speed of each of [`ALGORITHMS`] over the peer's, and the
/// times of an indexed route and of building the index. A route that is not the published optimum, or
/// that the index changes, is an error.
fn race(case: &Case, options: &Options, table: &mut Table) -> Result<([f64; 2], f64, f64)> {
    eprintln!("{}: checking and timing", case.name);
    let [map, scenario] = case
        .files
        .map(|(name, source)| options.data.read(DataFile { name, repository: HOG2, source }));
    let world = World::new(wayfold_formats::read(case.name, &map?, &Default::default())?.map);
    let (indexed, building) = timing::seconds(|| world.map().with_suitable_index(|_| {}));
    let size = indexed.index().context("the map got no index")?.bytes;
    eprintln!("{}: an index of {} in {}", case.name, bytes(size as f64), duration(building));
    let indexed = World::new(indexed);
    let peer = Peer::new(world.map().grid().context("the map is not a grid")?);
    let trips = trips(&String::from_utf8(scenario?)?, options.every as usize)?;
    let queries = ALGORITHMS
        .map(|algorithm| trips.iter().map(|trip| trip.query(algorithm)).collect::<Vec<_>>());

    let mut searcher = Searcher::new();
    let mut expanded = [0; 4];
    for (number, trip) in trips.iter().enumerate() {
        let mut costs = vec![peer.find_path(trip.ends, || expanded[2] += 1)];
        for (queries, expanded) in queries.iter().zip(&mut expanded) {
            let route = searcher.find_path(&world, &queries[number])?;
            costs.push(if let Route::Complete(path) = route { Some(path.cost) } else { None });
            *expanded += searcher.work();
        }
        let plain = searcher.find_path(&world, &queries[0][number])?;
        let is_same = searcher.find_path(&indexed, &queries[0][number])? == plain;
        ensure!(is_same, "the index changes the route of {:?}", trip.ends);
        expanded[3] += searcher.work();
        let is_best =
            |cost: &Option<f64>| cost.is_some_and(|cost| (cost - trip.cost).abs() < TOLERANCE);
        ensure!(costs.iter().all(is_best), "{:?} costs {}, not {costs:?}", trip.ends, trip.cost);
    }
    let found = options.rounds.time(4, trips.len(), |engine, number| match queries.get(engine) {
        Some(queries) => drop(black_box(searcher.find_path(&world, &queries[number]))),
        None if engine == 3 => drop(black_box(searcher.find_path(&indexed, &queries[0][number]))),
        None => drop(black_box(peer.find_path(trips[number].ends, || {}))),
    });

    let engines = ["Wayfold, auto", "Wayfold, astar", "pathfinding crate, A*", "Wayfold, indexed"];
    for ((engine, own), expanded) in engines.into_iter().zip(&found).zip(expanded) {
        table.row([
            case.name.to_owned(),
            trips.len().to_string(),
            engine.to_owned(),
            duration(own.mean),
            duration(own.p99),
            times(found[2].mean / own.mean),
            (expanded / trips.len() as u64).to_string(),
        ]);
    }
    Ok(([0, 1].map(|engine| found[2].mean / found[engine].mean), found[3].mean, building))
}

/// A row of a scenario.
struct Trip {
    ends: [[i32; 2]; 2],
    cost: f64,
}

impl Trip {
    fn query(&self, algorithm: Algorithm) -> Query {
        let [from, to] = self.ends.map(|[x, z]| [f64::from(x) + 0.5, 0.0, f64::from(z) + 0.5]);
        let mut query = Query::new(from, to);
        query.algorithm = algorithm;
        query
    }
}

fn trips(scenario: &str, every: usize) -> Result<Vec<Trip>> {
    let trip = |line: &str| {
        let numbers: Vec<f64> =
            line.split_whitespace().skip(4).filter_map(|word| word.parse().ok()).collect();
        let [x0, z0, x1, z1, cost] = numbers[..] else { anyhow::bail!("bad scenario row: {line}") };
        Ok(Trip { ends: [[x0 as i32, z0 as i32], [x1 as i32, z1 as i32]], cost })
    };
    scenario
        .lines()
        .skip(1)
        .filter(|line| !line.trim().is_empty())
        .step_by(every)
        .map(trip)
        .collect()
}
