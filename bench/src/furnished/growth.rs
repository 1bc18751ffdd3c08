//! What very many links elsewhere, and ground that changes its cost at every step, do to a route.

use std::hint::black_box;

use anyhow::Result;
use wayfold::{Link, Map, MeshOptions, Query, Searcher, Triangles, World};

use crate::table::{Table, duration, times};
use crate::targets::{Goal, Target};
use crate::timing::{Rounds, seconds};

/// A level floor of `count` by `count` squares of `size` metres, each of an area from 0 to `areas`.
fn squares(count: u32, size: f64, areas: u8) -> Result<World> {
    let (mut random, mut soup) = (fastrand::Rng::with_seed(1), Triangles::default());
    for (x, z) in (0..count).flat_map(|x| (0..count).map(move |z| (x, z))) {
        let corner = |[dx, dz]: [u32; 2]| [f64::from(x + dx) * size, 0.0, f64::from(z + dz) * size];
        let first = soup.vertices.len() as u32;
        soup.vertices.extend([[0, 0], [0, 1], [1, 1], [1, 0]].map(corner));
        soup.indices.extend([[0, 1, 2], [0, 2, 3]].map(|it| it.map(|at| first + at)));
        soup.areas.extend([random.u8(..=areas); 2]);
    }
    Ok(World::new(Map::from_triangles(&soup, &MeshOptions::default())?))
}

fn time(world: &World, queries: &[Query], rounds: Rounds) -> f64 {
    let mut searcher = Searcher::new();
    rounds.time(1, queries.len(), |_, at| drop(black_box(searcher.find_path(world, &queries[at]))))
        [0]
    .mean
}

pub fn run(rounds: Rounds) -> Result<Vec<Target>> {
    let (mut random, mut table) = (fastrand::Rng::with_seed(2), Table::new(&["Case", "Mean"]));
    let mut point =
        |low: f64, high: f64| [low + (high - low) * random.f64(), 0.0, high * random.f64()];
    let mut world = squares(1, 1000.0, 0)?;
    let walk = [Query::new([1.0, 0.0, 1.0], [4.0, 0.0, 1.0])];
    let alone = time(&world, &walk, rounds);
    table.row(["A walk of 3 m".to_owned(), duration(alone)]);
    let (mut among, mut put) = (0.0, 0.0);
    for count in [10_000, 100_000] {
        let (known, mut total) = (world.links().len(), 0.0);
        for number in known..count {
            let (id, link) =
                (number.to_string(), Link::new(point(50.0, 1000.0), point(50.0, 1000.0)));
            let (outcome, time) = seconds(|| world.put_link(&id, link));
            total += outcome.map(|()| time)?;
        }
        (among, put) = (time(&world, &walk, rounds), total / (count - known) as f64);
        table.row([format!("The same, with {count} links elsewhere"), duration(among)]);
        table.row(["Putting one of those".to_owned(), duration(put)]);
    }

    let mut weighted = |count: u32| -> Result<f64> {
        let side = 4.0 * f64::from(count);
        let mut queries =
            Vec::from_iter((0..100).map(|_| Query::new(point(0.0, side), point(0.0, side))));
        queries.iter_mut().for_each(|it| it.area_costs.extend([(1, 10.0), (2, 100.0)]));
        let mean = time(&squares(count, 4.0, 2)?, &queries, rounds);
        table.row([
            format!("Over {count} by {count} patches that cost 1, 10 or 100"),
            duration(mean),
        ]);
        Ok(mean)
    };
    let (few, many) = (weighted(8)?, weighted(25)?);
    println!("### Growth\n\n{table}");

    let target = |name, most, measured, show| Target {
        name,
        goal: Goal::AtMost(most),
        measured: Some(measured),
        is_sound: true,
        show,
    };
    Ok(vec![
        target(
            "A short walk with 100,000 links, over one with none",
            1.5,
            among / alone,
            times as fn(f64) -> String,
        ),
        target("Putting one of 100,000 links", 1e-3, put, duration),
        target("A route over 8 by 8 patches", 5e-4, few, duration),
        target("Over ten times as many, over that", 15.0, many / few, times),
    ])
}
