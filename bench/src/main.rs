//! Wayfold beside other engines. Tables go to standard output, progress to standard error.
//!
//! `docs/benchmarks.md` gives the method.

mod bake;
mod crowd;
mod data;
mod detour;
mod forest;
mod furnished;
mod grid;
mod heap;
mod navmesh;
mod options;
mod polygons;
mod recast;
mod roads;
mod serve;
mod shapes;
mod table;
mod targets;
mod timing;
mod world;

use std::process::ExitCode;

use clap::Parser;

use options::QueryOptions;

/// Runs Wayfold beside other engines, and prints the results as Markdown.
#[derive(Parser)]
#[command(bin_name = "cargo xtask bench")]
enum Benchmark {
    /// Routes on navmeshes, beside Detour and the polyanya crate; and repair of large meshes
    Navmesh(navmesh::Options),
    /// Routes among links, obstacles and area costs, with their JSON, beside Detour on the bare map
    Furnished(QueryOptions),
    /// Routes for agents that are wider than the map's own, beside Detour
    Shapes(QueryOptions),
    /// Indexing and routes among 100 to 10,000 trees, beside Detour
    Forest(forest::Options),
    /// Routes on grids, beside the pathfinding crate; and loading of large grids
    Grid(grid::Options),
    /// Routes on road networks, beside fast_paths and the pathfinding crate; and re-weighting
    Roads(roads::Options),
    /// Baking levels, beside Recast; how baking grows with the ground; and putting pieces
    Bake(bake::Options),
    /// Moving an obstacle on large and small maps; and routes among a hundred, beside Detour
    World(QueryOptions),
    /// A step of a crowd, beside DetourCrowd; and how it grows with the crowd
    Crowd(crowd::Options),
    /// A step of a crowd among links and swamps, with all of its searches
    Patrols(QueryOptions),
    /// The C interface and the HTTP server, beside the same work in Rust
    Serve(serve::Options),
}

fn main() -> ExitCode {
    let outcome = match Benchmark::parse() {
        Benchmark::Navmesh(options) => navmesh::run(&options),
        Benchmark::Furnished(options) => furnished::run(&options),
        Benchmark::Shapes(options) => shapes::run(&options),
        Benchmark::Forest(options) => forest::run(&options),
        Benchmark::Grid(options) => grid::run(&options),
        Benchmark::Roads(options) => roads::run(&options),
        Benchmark::Bake(options) => bake::run(&options),
        Benchmark::World(options) => world::run(&options),
        Benchmark::Crowd(options) => crowd::run(&options),
        Benchmark::Patrols(options) => furnished::run_crowd(&options),
        Benchmark::Serve(options) => serve::run(&options),
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}
