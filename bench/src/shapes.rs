//! `cargo xtask bench shapes`: routes for agents that are wider than the map's own.

use std::hint::black_box;

use anyhow::{Context, Result};
use wayfold::{Filter, IndexOptions, Map, Query, Searcher, Shape, World};

use crate::detour::{Detour, MOST_NODES, TileSource};
use crate::heap;
use crate::navmesh::{Case, Workload};
use crate::options::QueryOptions;
use crate::table::{Table, bytes, duration, times};
use crate::targets::{self, Goal, Target};
use crate::timing::{Rounds, seconds};

/// Aurora's narrowest gaps are 1 m wide, so the last of these is shut out of some places.
const RADII: [(f64, [&str; 2]); 3] = [
    (0.1, ["radius 0.1, steady", "radius 0.1, not seen before"]),
    (0.45, ["radius 0.45, steady", "radius 0.45, not seen before"]),
    (1.2, ["radius 1.2, steady", "radius 1.2, not seen before"]),
];
/// What makes each radius new.
const NUDGE: f64 = 1e-9;
/// Over twice as many radii as a map keeps meshes for.
const MESHES: u32 = 40;

pub fn run(options: &QueryOptions) -> Result<()> {
    let workload = Case::Aurora.workload(&options.data, options.every.get())?;
    let workload = workload.context("no queries")?;
    let map = workload.source.wayfold()?.with_index(&IndexOptions::default())?;
    let all = race(&workload, &map, options.rounds)?;
    memory(&workload, &map)?;
    if let Some(table) = targets::table(&all) {
        print!("### Targets\n\n{table}");
    }
    Ok(())
}

fn queries(workload: &Workload) -> Vec<Query> {
    let ends = workload.queries.iter().map(|it| [it.from, it.to].map(|end| end.map(f64::from)));
    ends.map(|[from, to]| Query::new(from, to)).collect()
}

fn race(workload: &Workload, map: &Map, rounds: Rounds) -> Result<Vec<Target>> {
    let mut detour = Detour::new(&TileSource::new(&workload.source.polygons)?, MOST_NODES)?;
    let (world, mut searcher, ends) = (World::new(map.clone()), Searcher::new(), &workload.queries);
    let (mut queries, mut targets, mut nudges) = (queries(workload), Vec::new(), 0.0);
    let mut table = Table::new(&[
        "Radius",
        "No way",
        "Preparing",
        "Steady",
        "Speed",
        "p99",
        "New",
        "Speed",
        "p99",
        "Detour",
    ]);
    for (radius, names) in RADII {
        eprintln!("radius {radius}");
        let mut answers = |searcher: &mut Searcher, world: &World| -> Result<Vec<_>> {
            let ask = |query: &mut Query| {
                query.radius = Some(radius);
                Ok(searcher.find_path(world, query)?)
            };
            queries.iter_mut().map(ask).collect()
        };
        let unprepared = answers(&mut searcher, &World::new(workload.source.wayfold()?))?;
        let mut filter = Filter::default();
        filter.radius = Some(radius);
        let (prepared, preparing) = seconds(|| map.prepare_for(&filter));
        prepared?;
        let is_sound = answers(&mut searcher, &world)? == unprepared;
        let found = rounds.time(3, ends.len(), |engine, at| {
            if engine == 2 {
                black_box(detour.route(ends[at].from, ends[at].to));
                return;
            }
            nudges += NUDGE;
            queries[at].radius = Some(if engine == 0 { radius } else { radius + nudges });
            drop(black_box(searcher.find_path(&world, &queries[at])));
        });
        let failures = unprepared.iter().filter(|it| it.path().is_none()).count();
        let mut row = vec![radius.to_string(), failures.to_string(), duration(preparing)];
        for ((own, name), goal) in found.iter().zip(names).zip([10.0, 1.0]) {
            let speed = found[2].mean / own.mean;
            row.extend([duration(own.mean), times(speed), duration(own.p99)]);
            let (goal, measured) = (Goal::AtLeast(goal), Some(speed));
            targets.push(Target { name, goal, measured, is_sound, show: times });
        }
        row.push(duration(found[2].mean));
        table.row(row);
    }
    println!("### {}, {} queries\n\n{table}", workload.title, ends.len());
    Ok(targets)
}

/// What is kept after many radii: on the bare map, and with an obstacle, where each needs a mesh.
fn memory(workload: &Workload, map: &Map) -> Result<()> {
    let mut query = queries(workload).swap_remove(0);
    let mut table = Table::new(&["World", "Radii", "Each", "Heap kept", "Peak"]);
    for (name, radii, has_obstacle) in [("Bare", 1000, false), ("One obstacle", MESHES, true)] {
        eprintln!("{name}: {radii} radii");
        let mut world = World::new(Map::from_bytes(&map.to_bytes())?);
        if has_obstacle {
            world.put_obstacle(
                "post",
                Shape::Cylinder { center: [-9.0; 3], radius: 1.0, height: 1.0 },
            )?;
        }
        let ask = |number| {
            query.radius = Some(0.1 + 0.3 * f64::from(number) / f64::from(radii));
            Searcher::new().find_path(&world, &query).map(drop)
        };
        let ((asked, time), heap) = heap::measure(|| seconds(|| (0..radii).try_for_each(ask)));
        asked?;
        table.row([
            name.to_owned(),
            radii.to_string(),
            duration(time / f64::from(radii)),
            bytes(heap.kept as f64),
            bytes(heap.peak as f64),
        ]);
    }
    println!("### Many radii\n\n{table}");
    Ok(())
}
