//! `cargo xtask bench bake`: its options, the order of its work, and how it runs the baker.

mod agents;
mod generated;
mod jumps;
mod pieces;
mod race;
mod town;

use std::hint::black_box;

use anyhow::{Context, Result};
use rayon::{ThreadPool, ThreadPoolBuilder};
use wayfold::{Map, Point, Query, Route, Searcher, World};
use wayfold_bake::{BakeOptions, Level};

use crate::data::DataFolder;
use crate::recast::Summary;
use crate::targets;
use crate::timing::Rounds;

const OTHERS: [&str; 7] = ["grid", "growth", "town", "jumps", "pieces", "stream", "agents"];

#[derive(clap::Args)]
pub struct Options {
    #[command(flatten)]
    data: DataFolder,
    #[command(flatten)]
    rounds: Rounds,
    /// Run only these cases
    #[arg(long, value_name = "CASES", value_delimiter = ',', value_parser = case_names())]
    only: Vec<String>,
}

fn case_names() -> Vec<&'static str> {
    race::CASES.iter().map(|case| case.name).chain(OTHERS).collect()
}

/// Runs the chosen cases, printing each table as soon as it is ready.
pub fn run(options: &Options) -> Result<()> {
    let Options { data, rounds, only } = options;
    let is_chosen = |name: &str| only.is_empty() || only.iter().any(|only| only == name);
    let levels: Vec<_> = race::CASES.iter().filter(|case| is_chosen(case.name)).collect();
    let mut found = race::run(&levels, data, *rounds)?;
    let [grid, growth, town, jumps, pieces, stream, agents] = OTHERS.map(is_chosen);
    found.extend(grid.then(|| generated::grid(*rounds)).transpose()?);
    found.extend(growth.then(|| generated::growth(*rounds)).transpose()?);
    found.extend(town.then(generated::square_kilometre).transpose()?);
    found.extend(jumps.then(|| jumps::run(data, *rounds)).transpose()?);
    found.extend(pieces.then(pieces::edits).transpose()?.unwrap_or_default());
    found.extend(stream.then(pieces::stream).transpose()?);
    agents.then(|| agents::run(data)).transpose()?;
    if let Some(table) = targets::table(&found) {
        print!("### Targets\n\n{table}");
    }
    Ok(())
}

/// Wayfold's baker, on a fixed number of threads.
struct Baker {
    pool: ThreadPool,
}

impl Baker {
    fn new(threads: usize) -> Result<Self> {
        Ok(Self { pool: ThreadPoolBuilder::new().num_threads(threads).build()? })
    }

    fn bake(&self, level: &Level, options: &BakeOptions) -> Result<Map> {
        Ok(black_box(self.pool.install(|| wayfold_bake::bake(level, options))?.map))
    }
}

/// The same agent in every case, whatever the baker's defaults become.
fn bake_options(cell: f64) -> BakeOptions {
    let mut options = BakeOptions::default();
    (options.radius, options.height, options.climb) = (0.3, 1.8, 0.4);
    (options.slope, options.cell) = (45.0, Some(cell));
    options
}

fn summarise(map: &Map) -> Result<Summary> {
    let navmesh = map.navmesh().context("the map is not a navmesh")?;
    Ok(Summary {
        polygons: navmesh.polygons().len(),
        triangles: navmesh.polygons().map(|polygon| polygon.triangles().len()).sum(),
        ground: navmesh.islands().iter().map(|island| island.ground).sum(),
    })
}

/// `None` unless the route is complete.
fn route_length(world: &World, [from, to]: [Point; 2]) -> Result<Option<f64>> {
    Ok(match Searcher::new().find_path(world, &Query::new(from, to))? {
        Route::Complete(path) => Some(path.length),
        _ => None,
    })
}

fn square_metres(ground: f64) -> String {
    format!("{ground:.0} m²")
}
