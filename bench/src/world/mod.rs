//! `cargo xtask bench world`: what moving an obstacle costs, routes among a hundred of them, and
//! how costs grow with many more.

mod carts;
mod growth;
mod moves;

use anyhow::{Context, Result};
use wayfold::{Filter, Searcher, Shape, World};

use crate::navmesh::Case;
use crate::options::QueryOptions;
use crate::table::times;
use crate::targets::{self, Goal, Target};

/// Metres, or cells.
const CART_SIZE: [f64; 3] = [1.0, 1.0, 2.0];

pub fn run(options: &QueryOptions) -> Result<()> {
    let aurora = Case::Aurora.workload(&options.data, options.every.get())?;
    let aurora = aurora.context("aurora has no queries")?;
    let [tenth, whole] = moves::on_navmeshes(&aurora.source, options.rounds)?;
    let [small, .., large] = moves::on_grids(options.rounds)?;
    let routes = carts::run(&aurora, options.rounds)?;

    let target = |name, goal, measured| Target {
        name,
        goal,
        measured: Some(measured),
        is_sound: true,
        show: times,
    };
    let (twice, once) = (Goal::AtMost(2.0), Goal::AtMost(1.0));
    let speed = routes.detour / routes.indexed;
    let mut all = vec![
        target("Move: aurora over a tenth of it", twice, whole.alone / tenth.alone),
        target("The same, with a snapshot held", twice, whole.held / tenth.held),
        target("Move on aurora over a Detour query", once, whole.alone / routes.detour),
        target("The same, with a snapshot held", once, whole.held / routes.detour),
        target("Move: largest grid over smallest", twice, large.alone / small.alone),
        target("The same, with a snapshot held", twice, large.held / small.held),
        Target {
            is_sound: routes.are_exact,
            ..target("Speed among carts over Detour's without", Goal::AtLeast(1.0), speed)
        },
    ];
    all.extend(growth::run(options.rounds)?);
    if let Some(table) = targets::table(&all) {
        print!("### Targets\n\n{table}");
    }
    Ok(())
}

/// Carts at seeded places and angles, spread evenly over the ground.
fn scattered_carts(world: &World, count: u64) -> Result<Vec<Shape>> {
    let (mut searcher, mut random) = (Searcher::new(), fastrand::Rng::with_seed(1));
    let cart = |seed| {
        let point = searcher.random_point(world, seed, None, &Filter::default())?;
        let [x, y, z] = point.ok().flatten().context("the map has no ground")?;
        let yaw = random.f64() * std::f64::consts::PI;
        Ok(Shape::Box { center: [x, y + CART_SIZE[1] / 2.0, z], size: CART_SIZE, yaw })
    };
    (0..count).map(cart).collect()
}
