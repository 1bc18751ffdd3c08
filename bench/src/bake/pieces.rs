//! Pieces: a house that comes and goes in towns of two sizes, and a long walk through streamed chunks.

use anyhow::{Result, ensure};
use cpu_time::ThreadTime;
use fastrand::Rng;
use rayon::ThreadPoolBuilder;
use wayfold::{AgentOptions, AgentState, Crowd, CrowdOptions, Edit, Point, Task, World};
use wayfold_bake::{Level, bake_editable};

use super::town::{self, BLOCK, Plan, on_ground};
use super::{bake_options, route_length};
use crate::heap;
use crate::table::{Table, bytes, duration, times};
use crate::targets::{Goal, Target};

const CELL: f64 = 0.2;
const TOWNS: [(&str, Plan); 2] = [
    ("pieces: slowest edit, 1 km²", Plan::new([25, 25])),
    ("pieces: slowest edit, 10 km²", Plan::new([79, 79])),
];
const HOUSES: usize = 100;
/// An edit's time is its best over this many, each from the same world.
const TRIES: usize = 3;
/// 20 km of blocks.
const WALK: i32 = 500;
/// How many blocks are kept behind the walker, and ahead.
const SIGHT: i32 = 2;

/// Puts and removes houses. Each time includes a route past the house, with the searcher's memory in use.
pub fn edits() -> Result<Vec<Target>> {
    let headings = [
        "Triangles",
        "Polygons",
        "Heap",
        "Put",
        "Remove",
        "Slowest",
        "Route across",
        "Wider",
        "Fitting",
    ];
    let (mut table, mut targets) = (Table::new(&headings), Vec::new());
    for (name, plan) in TOWNS {
        eprintln!("pieces: baking");
        let level = plan.level();
        let (baked, heap) = heap::measure(|| bake_editable(&level, &bake_options(CELL), |_| {}));
        let mut world = World::new(baked?.map);
        let polygons = world.map().navmesh().map_or(0, |it| it.polygons().len());
        let [put, removed] = on_one_thread(|| build_and_raze(&mut world, plan))?;
        let start = ThreadTime::now();
        let is_sound = route_length(&world, plan.far_corners())?.is_some();
        let across = start.elapsed().as_secs_f64();
        let [wider, fitting] = for_a_wider_agent(&world)?;
        let mean = |times: &[f64]| duration(times.iter().sum::<f64>() / times.len() as f64);
        let slowest = put.iter().chain(&removed).copied().fold(0.0, f64::max);
        table.row([
            level.triangles.indices.len().to_string(),
            polygons.to_string(),
            bytes(heap.kept as f64),
            mean(&put),
            mean(&removed),
            duration(slowest),
            duration(across),
            duration(wider),
            duration(fitting),
        ]);
        let (goal, measured) = (Goal::AtMost(0.02), Some(slowest));
        targets.push(Target { name, goal, measured, is_sound, show: duration });
    }
    println!("### Pieces\n\n{table}");
    Ok(targets)
}

/// The processor time of its first route since an edit, and of fitting the map to it.
fn for_a_wider_agent(world: &World) -> Result<[f64; 2]> {
    let mut query = wayfold::Query::new(on_ground([BLOCK; 2]), on_ground([2.0 * BLOCK; 2]));
    query.radius = Some(0.6);
    let start = ThreadTime::now();
    let route = wayfold::Searcher::new().find_path(world, &query)?;
    ensure!(route.path().is_some(), "a street is too narrow");
    let routed = start.elapsed();
    world.map().prepare_for(&query.filter)?;
    Ok([routed, start.elapsed() - routed].map(|time| time.as_secs_f64()))
}

/// The processor time of putting each house, and then of removing each.
fn build_and_raze(world: &mut World, plan: Plan) -> Result<[Vec<f64>; 2]> {
    let (mut random, mut searcher) = (Rng::with_seed(2), wayfold::Searcher::new());
    let lot = |_| plan.blocks.map(|blocks| (1.0 + f64::from(blocks - 2) * random.f64()) * BLOCK);
    let lots = Vec::from_iter((0..HOUSES).map(lot));
    let mut found = [Vec::new(), Vec::new()];
    for (times, puts) in found.iter_mut().zip([true, false]) {
        for (number, &[x, z]) in lots.iter().enumerate() {
            let edit = match puts {
                true => Edit::PutPiece(number.to_string(), town::house([x, z])),
                false => Edit::RemovePiece(number.to_string()),
            };
            // Between two crossings of streets, across the house's block.
            let corner = [x, z].map(|at| (at / BLOCK).floor() * BLOCK);
            let query =
                wayfold::Query::new(on_ground(corner), on_ground(corner.map(|at| at + BLOCK)));
            let (before, mut best) = (world.clone(), f64::INFINITY);
            for _ in 0..TRIES {
                *world = before.clone();
                let start = ThreadTime::now();
                world.edit(std::slice::from_ref(&edit))?;
                let route = searcher.find_path(world, &query)?;
                best = best.min(start.elapsed().as_secs_f64());
                ensure!(
                    puts || number + 1 < HOUSES || route.path().is_some(),
                    "a street is closed"
                );
            }
            times.push(best);
        }
    }
    Ok(found)
}

/// An agent walks down a street whose blocks come ahead of it, and go behind.
pub fn stream() -> Result<Target> {
    eprintln!("stream: walking");
    let (held, _) = heap::measure(|| on_one_thread(walk));
    let held = held?;
    let mut table = Table::new(&["Walked", "Most heap since the row before"]);
    let parts =
        Vec::from_iter(held.chunks(held.len() / 10).map(|it| *it.iter().max().unwrap_or(&0)));
    for (part, &most) in (1..).zip(&parts) {
        table.row([format!("{} km", 2 * part), bytes(most as f64)]);
    }
    println!("### Streaming\n\n{table}");
    Ok(Target {
        name: "stream: heap of the last 10 km over the first",
        goal: Goal::AtMost(1.1),
        measured: parts[5..]
            .iter()
            .max()
            .zip(parts[..5].iter().max())
            .map(|(&a, &b)| a as f64 / b as f64),
        is_sound: true,
        show: times,
    })
}

/// The heap in use after each block.
fn walk() -> Result<Vec<usize>> {
    let street = |block: i32| -> Point { on_ground([f64::from(block) * BLOCK + 2.0, 2.0]) };
    let put = |block: i32| Edit::PutPiece(block.to_string(), town::block(block));
    let first = town::block(0);
    let mut level = Level::new(wayfold::Triangles::new(first.vertices, first.indices));
    level.pieces.push(("0".to_owned(), 0..level.triangles.indices.len()));
    let mut world = World::new(bake_editable(&level, &bake_options(CELL), |_| {})?.map);
    world.edit(&Vec::from_iter((1..SIGHT).map(put)))?;
    let mut crowd = Crowd::new(&world, CrowdOptions::default())?;
    crowd.put_agent(&world, "walker", street(0), AgentOptions::default())?;
    let mut held = Vec::with_capacity(WALK as usize);
    for block in 0..WALK {
        let behind = (block > SIGHT).then(|| Edit::RemovePiece((block - SIGHT - 1).to_string()));
        world.edit(&Vec::from_iter(behind.into_iter().chain([put(block + SIGHT)])))?;
        crowd.set_task("walker", Task::GoTo(street(block + 1).into()))?;
        crowd.step(&world, 60.0)?;
        ensure!(
            crowd.agents()[0].state() == AgentState::Arrived,
            "the walker stopped in block {block}"
        );
        held.push(heap::in_use());
    }
    Ok(held)
}

fn on_one_thread<T: Send>(work: impl FnOnce() -> Result<T> + Send) -> Result<T> {
    ThreadPoolBuilder::new().num_threads(1).build()?.install(work)
}
