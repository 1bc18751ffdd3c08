//! Many obstacles on one polygon, and ten times as many: scattered, heaped, and barring a hall.

use std::f64::consts::PI;
use std::hint::black_box;

use anyhow::{Result, bail};
use fastrand::Rng;
use wayfold::{Edit, Map, MeshOptions, Query, Reason, Searcher, Shape, Triangles, World};

use super::CART_SIZE;
use crate::table::{Table, duration, times};
use crate::targets::{Goal, Target};
use crate::timing::Rounds;

const COUNTS: [usize; 2] = [1000, 10_000];
const MOVES: usize = 500;
/// In square metres.
const GROUND_A_CART: f64 = 100.0;

/// Prints its table, and gives its targets.
pub fn run(rounds: Rounds) -> Result<Vec<Target>> {
    eprintln!("Many obstacles on one polygon");
    let mut columns = Vec::new();
    for count in COUNTS {
        let side = (GROUND_A_CART * count as f64).sqrt();
        let [[alone, held], [dense, _]] =
            [moves(count, side, rounds)?, moves(count, side / 10_f64.sqrt(), rounds)?];
        let [group, singly] = heap(count, rounds)?;
        columns.push([alone, held, dense, group, singly, blame(count, rounds)?]);
    }
    let names = [
        "Moving one cart",
        "With a snapshot held",
        "Ten times as dense",
        "Heaping crates, in one group",
        "One at a time",
        "Naming every wall across a hall",
    ];
    let (few, many) = (columns[0], columns[1]);
    let mut table = Table::new(&["Obstacles", "1,000", "10,000"]);
    for (at, name) in names.into_iter().enumerate() {
        table.row([name.to_owned(), duration(few[at]), duration(many[at])]);
    }
    println!("### Many obstacles on one polygon\n\n{table}");

    let target = |name, most, measured, show| Target {
        name,
        goal: Goal::AtMost(most),
        measured: Some(measured),
        is_sound: true,
        show,
    };
    let growth = |name, at: usize| target(name, 15.0, many[at] / few[at], times as fn(_) -> _);
    Ok(vec![
        target("Move among 1,000 on one polygon", 1e-4, few[0], duration),
        target("Among 10,000", 1e-4, many[0], duration),
        growth("A heap of 10,000 over one of 1,000", 3),
        growth("The same, one at a time", 4),
        growth("Naming 10,000 walls over 1,000", 5),
    ])
}

fn floor(wide: f64, deep: f64) -> Result<World> {
    let corners = vec![[0.0, 0.0, 0.0], [0.0, 0.0, deep], [wide, 0.0, deep], [wide, 0.0, 0.0]];
    let triangles = Triangles::new(corners, vec![[0, 1, 2], [0, 2, 3]]);
    Ok(World::new(Map::from_triangles(&triangles, &MeshOptions::default())?))
}

fn put(id: usize, [x, z]: [f64; 2], size: [f64; 3], yaw: f64) -> Edit {
    Edit::PutObstacle(id.to_string(), Shape::Box { center: [x, 0.5, z], size, yaw }.into())
}

/// Boxes with their middles anywhere in a square that starts at `low`.
fn strewn(count: usize, size: [f64; 3], low: f64, side: f64, seed: u64) -> Vec<Edit> {
    let mut random = Rng::with_seed(seed);
    let one = |id| put(id, [(); 2].map(|()| low + side * random.f64()), size, PI * random.f64());
    (0..count).map(one).collect()
}

/// The mean time of a move to anywhere on the floor; and of one while a snapshot is held.
fn moves(count: usize, side: f64, rounds: Rounds) -> Result<[f64; 2]> {
    let places = [1, 2].map(|seed| strewn(count, CART_SIZE, 0.0, side, seed));
    let mut world = floor(side, side)?;
    world.edit(&places[1])?;
    // The carts go one way with no snapshot, and back with one.
    let times = rounds.time(2, MOVES, |way, cart| {
        let _snapshot = (way == 1).then(|| world.clone());
        black_box(&world.edit(&places[way][cart..=cart]));
    });
    Ok([times[0].mean, times[1].mean])
}

/// The time for them all, as one group and one at a time.
fn heap(count: usize, rounds: Rounds) -> Result<[f64; 2]> {
    let (bare, crates) = (floor(100.0, 100.0)?, strewn(count, [3.0, 1.0, 3.0], 49.0, 2.0, 1));
    let times = rounds.time(2, 1, |way, _| {
        let mut world = bare.clone();
        for group in crates.chunks([count, 1][way]) {
            black_box(&world.edit(group));
        }
    });
    Ok([times[0].mean, times[1].mean])
}

fn blame(count: usize, rounds: Rounds) -> Result<f64> {
    let length = 3.0 * (count + 2) as f64;
    let wall = |id| put(id, [3.0 * (id + 1) as f64, 2.0], [0.5, 1.0, 6.0], 0.0);
    let (mut world, mut searcher) = (floor(length, 4.0)?, Searcher::new());
    world.edit(&Vec::from_iter((0..count).map(wall)))?;
    let query = Query::new([1.0, 0.0, 2.0], [length - 1.0, 0.0, 2.0]);
    match searcher.find_path(&world, &query)?.reason() {
        Some(Reason::Blocked(blocked)) if blocked.obstacles.len() == count => {}
        _ => bail!("the {count} walls across the hall were not named"),
    }
    Ok(rounds.time(1, 1, |_, _| _ = black_box(searcher.find_path(&world, &query)))[0].mean)
}
