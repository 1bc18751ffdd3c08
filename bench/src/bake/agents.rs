//! One map asked for other agents, beside a fresh bake for each.

use anyhow::{Context, Result};
use wayfold::{Filter, Point, Query, Searcher, World};
use wayfold_bake::bake;

use super::{bake_options, race};
use crate::data::DataFolder;
use crate::table::{Table, percent};

/// Each one's radius, height, climb and slope.
const AGENTS: [(&str, [f64; 4]); 4] = [
    ("Wide", [0.8, 1.8, 0.4, 45.0]),
    ("Tall", [0.3, 3.0, 0.4, 45.0]),
    ("Wheeled", [0.45, 1.8, 0.15, 20.0]),
    ("Ogre", [1.2, 3.0, 0.4, 45.0]),
];
const ROUTES: u64 = 500;

pub fn run(data: &DataFolder) -> Result<()> {
    let mut table = Table::new(&[
        "Level",
        "Agent",
        "Both have a way",
        "Within 1%",
        "Mean excess",
        "Only the fresh bake",
        "Only the one map",
    ]);
    for case in &race::CASES {
        let level = case.level(data)?;
        let shared = World::new(bake(&level, &bake_options(race::CELL))?.map);
        for (name, [radius, height, climb, slope]) in AGENTS {
            eprintln!("agents, {}: {name}", case.name);
            let (mut options, mut filter) = (bake_options(race::CELL), Filter::default());
            (options.radius, options.height, options.climb, options.slope) =
                (radius, height, climb, slope);
            [filter.radius, filter.height, filter.climb, filter.slope] =
                [radius, height, climb, slope].map(Some);
            let costs = costs([&shared, &World::new(bake(&level, &options)?.map)], &filter)?;
            let excesses = Vec::from_iter(costs.iter().filter_map(|&[a, b]| Some(a? / b? - 1.0)));
            let alone = |side: usize| {
                costs.iter().filter(|it| it[side].is_some() && it[1 - side].is_none()).count()
            };
            table.row([
                case.name.to_owned(),
                name.to_owned(),
                excesses.len().to_string(),
                excesses.iter().filter(|it| it.abs() <= 0.01).count().to_string(),
                percent(excesses.iter().sum::<f64>() / excesses.len() as f64),
                alone(1).to_string(),
                alone(0).to_string(),
            ]);
        }
    }
    println!("### One map, and a bake for each agent\n\n{table}");
    Ok(())
}

/// In each world, those of routes between seeded points of the second.
fn costs(worlds: [&World; 2], filter: &Filter) -> Result<Vec<[Option<f64>; 2]>> {
    let mut searcher = Searcher::new();
    let route = |number: u64| {
        let mut point = |seed| -> Result<Point> {
            searcher
                .random_point(worlds[1], seed, None, filter)?
                .ok()
                .flatten()
                .context("no ground")
        };
        let mut query = Query::new(point(2 * number)?, point(2 * number + 1)?);
        query.filter = filter.clone();
        let [a, b] = worlds.map(|world| searcher.find_path(world, &query));
        Ok([a?, b?].map(|route| route.path().map(|path| path.cost)))
    };
    (0..ROUTES).map(route).collect()
}
