//! Times routes among a hundred carts, and holds them to a search that uses no index.

use std::hint::black_box;

use anyhow::Result;
use wayfold::{Algorithm, IndexOptions, Query, Route, Searcher, World};

use super::scattered_carts;
use crate::detour::{Detour, MOST_NODES, TileSource};
use crate::navmesh::Workload;
use crate::table::{Table, duration, times};
use crate::timing::Rounds;

const CARTS: u64 = 100;
/// Costs this close are one sum, added up in two orders.
const TOLERANCE: f64 = 1e-6;

/// Mean times, in seconds.
pub struct RouteTimes {
    pub indexed: f64,
    /// On the mesh without carts.
    pub detour: f64,
    pub are_exact: bool,
}

pub fn run(workload: &Workload, rounds: Rounds) -> Result<RouteTimes> {
    eprintln!("Routes among carts: building the index");
    let plain = workload.source.wayfold()?;
    let bare = World::new(plain.with_index(&IndexOptions::default())?);
    let (mut indexed, mut online) = (bare.clone(), World::new(plain));
    for (number, cart) in scattered_carts(&bare, CARTS)?.into_iter().enumerate() {
        indexed.put_obstacle(&format!("cart {number}"), cart.clone())?;
        online.put_obstacle(&format!("cart {number}"), cart)?;
    }
    let ends = &workload.queries;
    let queries: Vec<Query> =
        ends.iter().map(|it| Query::new(it.from.map(f64::from), it.to.map(f64::from))).collect();

    eprintln!("Routes among carts: checking and timing");
    let best = costs(&online, &queries, Algorithm::Polyanya)?;
    let wrong = differences(&costs(&indexed, &queries, Algorithm::Auto)?, &best);
    let changed = differences(&costs(&bare, &queries, Algorithm::Auto)?, &best);

    let mut detour = Detour::new(&TileSource::new(&workload.source.polygons)?, MOST_NODES)?;
    let (worlds, mut searcher) = ([&bare, &indexed, &online], Searcher::new());
    let all =
        rounds.time(worlds.len() + 1, queries.len(), |engine, query| match worlds.get(engine) {
            Some(world) => drop(black_box(searcher.find_path(world, &queries[query]))),
            None => _ = black_box(detour.route(ends[query].from, ends[query].to)),
        });

    let detour = all[worlds.len()].mean;
    let rows = [
        ("Wayfold, indexed", 0),
        ("Wayfold, indexed", CARTS),
        ("Wayfold, no index", CARTS),
        ("Detour", 0),
    ];
    let mut table = Table::new(&["Engine", "Carts", "Mean", "p99", "Speed"]);
    for ((engine, carts), it) in rows.into_iter().zip(&all) {
        let speed = times(detour / it.mean);
        table.row([
            engine.to_owned(),
            carts.to_string(),
            duration(it.mean),
            duration(it.p99),
            speed,
        ]);
    }
    println!("### Routes among carts\n\n{table}");
    println!(
        "The carts change {changed} of {} routes. {wrong} indexed routes differ in cost from \
         `polyanya`'s with no index.\n",
        queries.len()
    );
    Ok(RouteTimes { indexed: all[1].mean, detour, are_exact: wrong == 0 })
}

/// The cost of each route that is complete.
fn costs(world: &World, queries: &[Query], algorithm: Algorithm) -> Result<Vec<Option<f64>>> {
    let mut searcher = Searcher::new();
    let cost = |query: &Query| {
        let mut query = query.clone();
        query.algorithm = algorithm;
        Ok(match searcher.find_path(world, &query)? {
            Route::Complete(path) => Some(path.cost),
            _ => None,
        })
    };
    queries.iter().map(cost).collect()
}

fn differences(costs: &[Option<f64>], best: &[Option<f64>]) -> usize {
    let differ = |pair: &(&Option<f64>, &Option<f64>)| match pair {
        (Some(cost), Some(best)) => (cost - best).abs() > TOLERANCE,
        (cost, best) => cost != best,
    };
    costs.iter().zip(best).filter(differ).count()
}
