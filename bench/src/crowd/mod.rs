//! `cargo xtask bench crowd`: a step of a crowd beside DetourCrowd's, and how it grows.

mod engines;
mod plaza;

use anyhow::Result;
use cpu_time::ThreadTime;
use wayfold::Point;

use crate::detour::Quality;
use crate::polygons::plan_length;
use crate::table::{Table, duration, percent, times};
use crate::targets::{self, Goal, Target};
use engines::Engine;
use plaza::{Plaza, RADIUS};

const STEPS_A_SECOND: usize = 30;
const STEPS: usize = 10 * STEPS_A_SECOND;

#[derive(clap::Args)]
pub struct Options {
    /// How often to time everything
    #[arg(long, value_name = "N", default_value = "3")]
    rounds: std::num::NonZeroU32,
}

/// What became of one crowd. Both engines repeat themselves exactly, so rounds differ only in time.
struct Walk {
    /// Each step's best time.
    times: Vec<f64>,
    /// The mean metres by which agents got nearer to their goals, as the crow flies.
    progress: f64,
    /// The most that two agents overlapped, as a share of their summed radii.
    overlap: f64,
}

pub fn run(options: &Options) -> Result<()> {
    // The clock is one thread's, so all the work must be on that thread.
    rayon::ThreadPoolBuilder::new().num_threads(1).build()?.install(|| race(options))
}

fn race(options: &Options) -> Result<()> {
    let [small, large] = [[10, 10], [25, 40]].map(Plaza::new);
    let cases = [
        (Engine::Wayfold, &small),
        (Engine::Detour(Quality::High), &small),
        (Engine::Detour(Quality::Low), &small),
        (Engine::Wayfold, &large),
    ];
    let mut walks =
        cases.map(|_| Walk { times: vec![f64::INFINITY; STEPS], progress: 0.0, overlap: 0.0 });
    for round in 1..=options.rounds.get() {
        eprintln!("round {round} of {}", options.rounds);
        for (walk, (engine, plaza)) in walks.iter_mut().zip(cases) {
            walk.repeat(engine, plaza)?;
        }
    }

    let mut table =
        Table::new(&["Engine", "Agents", "Step", "Slowest step", "Progress", "Worst overlap"]);
    for (walk, (engine, plaza)) in walks.iter().zip(cases) {
        table.row([
            engine.name().to_owned(),
            plaza.trips.len().to_string(),
            duration(walk.mean()),
            duration(walk.times.iter().copied().fold(0.0, f64::max)),
            format!("{:.1} m", walk.progress),
            percent(walk.overlap),
        ]);
    }
    println!("### Steps\n\n{table}");

    let [ours, detour, _, many] = &walks;
    // A crowd that stands still, or walks through itself, is cheap.
    let is_sound =
        [ours, many].iter().all(|it| it.overlap <= 0.1 && it.progress >= 0.9 * detour.progress);
    let target =
        |name, goal, ratio| Target { name, goal, measured: Some(ratio), is_sound, show: times };
    let all = [
        target("Speed over DetourCrowd's", Goal::AtLeast(5.0), detour.mean() / ours.mean()),
        target("10,000 agents over 1,000", Goal::AtMost(12.0), many.mean() / ours.mean()),
    ];
    if let Some(table) = targets::table(&all) {
        print!("### Targets\n\n{table}");
    }
    Ok(())
}

impl Walk {
    fn repeat(&mut self, engine: Engine, plaza: &Plaza) -> Result<()> {
        let mut walkers = engine.start(plaza)?;
        for (step, best) in (1..).zip(&mut self.times) {
            let start = ThreadTime::now();
            walkers.step(1.0 / STEPS_A_SECOND as f64)?;
            *best = best.min(start.elapsed().as_secs_f64());
            if step % STEPS_A_SECOND == 0 {
                self.overlap = self.overlap.max(worst_overlap(walkers.positions()));
            }
        }
        let gains = plaza.trips.iter().zip(walkers.positions()).map(|(trip, position)| {
            let [start, goal] = trip.map(|end| end.map(f64::from));
            plan_length([start, goal]) - plan_length([position, goal])
        });
        self.progress = gains.sum::<f64>() / plaza.trips.len() as f64;
        Ok(())
    }

    fn mean(&self) -> f64 {
        self.times.iter().sum::<f64>() / self.times.len() as f64
    }
}

fn worst_overlap(mut positions: Vec<Point>) -> f64 {
    let touching = 2.0 * f64::from(RADIUS);
    positions.sort_by(|a, b| a[0].total_cmp(&b[0]));
    let distances = positions.iter().enumerate().flat_map(|(at, &one)| {
        let near = positions[at + 1..].iter().take_while(move |other| other[0] - one[0] < touching);
        near.map(move |&other| plan_length([one, other]))
    });
    1.0 - distances.fold(touching, f64::min) / touching
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_worst_overlap_is_that_of_the_nearest_pair() {
        let apart = vec![[0.0; 3], [0.1, 0.0, 5.0], [4.0, 0.0, 0.0]];
        assert_eq!(worst_overlap(apart.clone()), 0.0);
        let overlap = worst_overlap([apart, vec![[0.3, 0.0, 0.0]]].concat());
        assert!((overlap - 0.5).abs() < 1e-6, "{overlap}");
    }
}
