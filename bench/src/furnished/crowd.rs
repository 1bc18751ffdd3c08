//! A crowd that goes to and fro among links and swamps, timed from before anyone has a route.

use anyhow::Result;
use cpu_time::ThreadTime;
use wayfold::{
    AgentOptions, AgentState, Area, Crowd, CrowdOptions, Edit, IndexOptions, MotionEvent, Point,
    Shape, Task, World,
};

use super::furniture::{Furniture, SWAMP};
use crate::navmesh::Workload;
use crate::table::{Table, duration};
use crate::targets::{Goal, Target};

const AGENTS: usize = 1000;
const STEPS_A_SECOND: usize = 30;
const STEPS: usize = 120 * STEPS_A_SECOND;

pub fn run(workload: &Workload, furniture: Furniture) -> Result<Target> {
    let map = workload.source.wayfold()?.with_index(&IndexOptions::default())?;
    let ends = workload.queries.iter().flat_map(|it| [it.from, it.to]);
    let places = Vec::from_iter(ends.map(|it| it.map(f64::from)));
    let mut world = furniture.on(&map, &places)?;
    let mut swamp = Area::default();
    (swamp.cost, swamp.speed) = (SWAMP.1, 0.5);
    world.edit(&[Edit::PutArea(SWAMP.0, swamp)])?;

    let mut table = Table::new(&[
        "World",
        "Step",
        "Slowest step",
        "All under way after",
        "Walked",
        "Links taken",
    ]);
    // The clock is one thread's, so all the work must be on that thread.
    let pool = rayon::ThreadPoolBuilder::new().num_threads(1).build()?;
    let (mut worst, mut is_sound) = (0.0_f64, true);
    for (name, moves_carts) in
        [("Links and swamps", false), ("A cart moves in every step too", true)]
    {
        let walk = pool.install(|| walk(world.clone(), &places, moves_carts))?;
        let mean = walk.times.iter().sum::<f64>() / STEPS as f64;
        table.row([
            name.to_owned(),
            duration(mean),
            duration(walk.times.iter().copied().fold(0.0, f64::max)),
            walk.under_way.map_or("never".to_owned(), |it| format!("{it:.1} s")),
            format!("{:.0} m", walk.metres),
            walk.links.to_string(),
        ]);
        // A crowd that stands still is cheap.
        (worst, is_sound) = (worst.max(mean), is_sound && walk.metres > 60.0);
    }
    println!("### {AGENTS} agents on patrol\n\n{table}");
    let (name, goal) = ("A step in a furnished world", Goal::AtMost(3e-3));
    Ok(Target { name, goal, measured: Some(worst), is_sound, show: duration })
}

#[derive(Default)]
struct Walk {
    times: Vec<f64>,
    /// The crowd's time when all had first had a route.
    under_way: Option<f64>,
    /// The mean for an agent, off links.
    metres: f64,
    links: usize,
}

/// Each agent patrols between the ends of one query.
fn walk(mut world: World, places: &[Point], moves_carts: bool) -> Result<Walk> {
    let (mut crowd, mut walk) = (Crowd::new(&world, CrowdOptions::default())?, Walk::default());
    let trips = places.chunks(2).step_by(places.len() / 2 / AGENTS).take(AGENTS);
    for (number, trip) in trips.enumerate() {
        let id = number.to_string();
        crowd.put_agent(&world, &id, trip[0], AgentOptions::default())?;
        crowd.set_task(&id, Task::patrol(vec![trip[1].into(), trip[0].into()], 0.0))?;
    }
    let (mut random, mut set_out) = (fastrand::Rng::with_seed(7), vec![false; AGENTS]);
    for step in 0..STEPS {
        let start = ThreadTime::now();
        if moves_carts {
            let center = places[random.usize(..places.len())];
            let cart = Shape::Box { center, size: [1.0, 2.0, 2.0], yaw: step as f64 };
            world.put_obstacle(&format!("cart {}", step % 20), cart)?;
        }
        crowd.step(&world, 1.0 / STEPS_A_SECOND as f64)?;
        walk.times.push(start.elapsed().as_secs_f64());

        for (agent, has_set_out) in crowd.agents().iter().zip(&mut set_out) {
            *has_set_out |= agent.state() != AgentState::Waiting;
            walk.links +=
                agent.events().iter().filter(|it| matches!(it, MotionEvent::LinkLeft(_))).count();
            if agent.state() == AgentState::Moving {
                let [x, _, z] = agent.velocity();
                walk.metres += x.hypot(z) / (STEPS_A_SECOND * AGENTS) as f64;
            }
        }
        walk.under_way = walk.under_way.or(set_out.iter().all(|&it| it).then(|| crowd.time()));
    }
    Ok(walk)
}
