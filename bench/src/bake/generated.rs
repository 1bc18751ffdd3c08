//! Wayfold alone, on generated towns: a grid against a navmesh, growth, and a square kilometre.

use anyhow::Result;
use wayfold::{Map, World};
use wayfold_bake::{BakeOptions, Level};

use super::town::Plan;
use super::{Baker, bake_options, route_length, square_metres, summarise};
use crate::heap;
use crate::table::{Table, bytes, duration, times};
use crate::targets::{Goal, Target};
use crate::timing::{Rounds, seconds};

pub const CELL: f64 = 0.2;
/// One block is 200 cells a side, and ground this fine brings it to 10,000 triangles.
const DETAILED_BLOCK: Plan = Plan { blocks: [1, 1], fineness: 7 };
const TENFOLD: [Plan; 2] = [Plan::new([4, 5]), Plan::new([10, 20])];
pub const SQUARE_KILOMETRE: Plan = Plan::new([25, 25]);

/// Bakes one scene as a grid and as a navmesh.
pub fn grid(rounds: Rounds) -> Result<Target> {
    eprintln!("grid: timing");
    let level = DETAILED_BLOCK.level();
    let mut as_grid = bake_options(CELL);
    as_grid.target = wayfold_bake::Target::grid(None);
    let jobs = [(&level, as_grid), (&level, bake_options(CELL))];
    let [grid_time, navmesh_time] = compare("Grid and navmesh", jobs, rounds)?;
    Ok(ratio("grid: time over the navmesh's", grid_time / navmesh_time, 1.0))
}

/// Bakes a town, and one with ten times its ground.
pub fn growth(rounds: Rounds) -> Result<Target> {
    eprintln!("growth: timing");
    let levels = TENFOLD.map(Plan::level);
    let jobs = levels.each_ref().map(|level| (level, bake_options(CELL)));
    let [small, large] = compare("Growth", jobs, rounds)?;
    Ok(ratio("growth: time for ten times the ground", large / small, 12.0))
}

/// Bakes the largest town once, on all cores, and crosses it.
pub fn square_kilometre() -> Result<Target> {
    eprintln!("town: baking");
    let (level, threads) = (SQUARE_KILOMETRE.level(), rayon::current_num_threads());
    let baker = Baker::new(threads)?;
    let ((map, time), heap) = heap::measure(|| seconds(|| baker.bake(&level, &bake_options(CELL))));
    let map = map?;
    let summary = summarise(&map)?;
    let length = route_length(&World::new(map), SQUARE_KILOMETRE.far_corners())?;

    let headings =
        ["Triangles", "Threads", "Time", "Peak heap", "Map", "Polygons", "Ground", "Route across"];
    let mut table = Table::new(&headings);
    table.row([
        level.triangles.indices.len().to_string(),
        threads.to_string(),
        duration(time),
        bytes(heap.peak as f64),
        bytes(heap.kept as f64),
        summary.polygons.to_string(),
        square_metres(summary.ground),
        length.map_or("none".to_owned(), |length| format!("{length:.0} m")),
    ]);
    println!("### A square kilometre\n\n{table}");
    Ok(Target {
        name: "town: peak heap",
        goal: Goal::AtMost(1e9),
        measured: Some(heap.peak as f64),
        is_sound: length.is_some(),
        show: bytes,
    })
}

/// Times two bakes on one thread, and prints their table.
fn compare(title: &str, jobs: [(&Level, BakeOptions); 2], rounds: Rounds) -> Result<[f64; 2]> {
    let baker = Baker::new(1)?;
    let bake = |job: usize| baker.bake(jobs[job].0, &jobs[job].1);
    let maps = [bake(0)?, bake(1)?];
    let found = rounds.time(jobs.len(), 1, |job, _| drop(bake(job)));

    let mut table = Table::new(&["Map", "Source triangles", "Ground", "Time"]);
    for (job, map) in maps.iter().enumerate() {
        let (size, ground) = describe(map)?;
        let triangles = jobs[job].0.triangles.indices.len().to_string();
        table.row([size, triangles, square_metres(ground), duration(found[job].mean)]);
    }
    println!("### {title}\n\n{table}");
    Ok([found[0].mean, found[1].mean])
}

/// A map's kind and size in words, and its ground.
fn describe(map: &Map) -> Result<(String, f64)> {
    if let Some(grid) = map.grid() {
        let ground = grid.islands().iter().map(|island| island.ground).sum();
        return Ok((format!("grid, {} by {}", grid.columns(), grid.rows()), ground));
    }
    let summary = summarise(map)?;
    Ok((format!("navmesh, {} polygons", summary.polygons), summary.ground))
}

fn ratio(name: &'static str, measured: f64, most: f64) -> Target {
    Target { name, goal: Goal::AtMost(most), measured: Some(measured), is_sound: true, show: times }
}
