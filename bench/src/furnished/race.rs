//! Times each world from a line of JSON to a line of JSON, as `wayfold batch` does, beside Detour.

use std::hint::black_box;

use anyhow::Result;
use wayfold::{IndexOptions, Map, Point, Searcher, World};
use wayfold_api::Request;

use super::furniture::{Furniture, SWAMP};
use crate::detour::{Detour, MOST_NODES, TileSource};
use crate::navmesh::Workload;
use crate::table::{Table, duration, times};
use crate::timing::{Rounds, seconds};

/// One query in this many is also asked with no index, which must give the same bytes.
const CHECKED: usize = 20;

fn answer(line: &str, world: &World, searcher: &mut Searcher) -> Result<String> {
    Ok(Request::from_json(line.as_bytes())?.answer(world, searcher)?.to_json())
}

/// For each world, its speed over Detour's on a first pass, and whether its answers held.
pub fn run(
    workload: &Workload,
    worlds: &[(&str, Furniture, f64)],
    rounds: Rounds,
) -> Result<Vec<(f64, bool)>> {
    let (plain, ends) = (workload.source.wayfold()?, &workload.queries);
    let saved = plain.with_index(&IndexOptions::default())?.to_bytes();
    let places: Vec<Point> =
        ends.iter().flat_map(|it| [it.from, it.to]).map(|it| it.map(f64::from)).collect();
    let lines = Vec::from_iter(
        places.chunks(2).map(|it| format!(r#"{{"from": {:?}, "to": {:?}}}"#, it[0], it[1])),
    );
    let costs = format!(r#", "area_costs": {{"{}": {}}}}}"#, SWAMP.0, SWAMP.1);
    let priced = Vec::from_iter(lines.iter().map(|line| line.replace('}', &costs)));
    let mut detour = Detour::new(&TileSource::new(&workload.source.polygons)?, MOST_NODES)?;

    let mut table =
        Table::new(&["World", "First pass", "Speed", "Warm", "Speed", "p99", "Detour", "Its p99"]);
    let mut speeds = Vec::new();
    for &(name, furniture, _) in worlds {
        eprintln!("{name}");
        let (lines, mut searcher) =
            (if furniture.swamps > 0 { &priced } else { &lines }, Searcher::new());
        // The index works some things out on first use, so each first pass has a map of its own.
        let mut first_pass = || -> Result<(World, f64)> {
            let world = furniture.on(&Map::from_bytes(&saved)?, &places)?;
            let (all, time) = seconds(|| {
                lines.iter().try_for_each(|it| answer(it, &world, &mut searcher).map(drop))
            });
            all.map(|()| (world, time / lines.len() as f64))
        };
        let (first, (world, second)) = (first_pass()?.1, first_pass()?);
        let (first, unindexed) = (first.min(second), furniture.on(&plain, &places)?);
        let mut is_sound = true;
        for line in lines.iter().step_by(CHECKED) {
            is_sound &=
                answer(line, &world, &mut searcher)? == answer(line, &unindexed, &mut searcher)?;
        }
        let both = rounds.time(2, lines.len(), |engine, query| match engine {
            0 => drop(black_box(answer(&lines[query], &world, &mut searcher))),
            _ => _ = black_box(detour.route(ends[query].from, ends[query].to)),
        });
        let (own, peer) = (both[0], both[1]);
        table.row([
            name.to_owned(),
            duration(first),
            times(peer.mean / first),
            duration(own.mean),
            times(peer.mean / own.mean),
            duration(own.p99),
            duration(peer.mean),
            duration(peer.p99),
        ]);
        speeds.push((peer.mean / first, is_sound));
    }
    println!("### {}\n\n{table}", workload.title);
    Ok(speeds)
}
