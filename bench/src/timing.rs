//! Times single queries on a noisy machine.
//!
//! In a round, each engine in turn answers the whole list, so a slow spell of the machine falls on
//! all engines alike, and no query runs twice in a row on caches that it has just warmed. A query's
//! time is its best over the rounds, since noise only ever adds, less what the clock itself costs.

use std::time::{Duration, Instant};

const DEFAULT_ROUNDS: u32 = 5;
/// Five rounds of a small map fit inside one slow spell, so by default they go on this long.
const DEFAULT_DURATION: Duration = Duration::from_secs(3);

/// The option that says how often to repeat a measurement.
#[derive(Clone, Copy, clap::Args)]
pub struct Rounds {
    /// How often to time everything [default: 5, or as many as fill 3 seconds]
    #[arg(long = "rounds", value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    count: Option<u32>,
}

/// A summary of the times of a list of queries, in seconds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Times {
    pub mean: f64,
    pub p99: f64,
}

impl Rounds {
    /// Times `run(engine, query)` for each engine and query. The caller warms the engines first.
    pub fn time(
        self,
        engines: usize,
        queries: usize,
        mut run: impl FnMut(usize, usize),
    ) -> Vec<Times> {
        let mut best = vec![vec![f64::INFINITY; queries]; engines];
        let (began, mut rounds) = (Instant::now(), 0);
        while self.wants_more(rounds, began.elapsed()) {
            for (engine, times) in best.iter_mut().enumerate() {
                for (query, time) in times.iter_mut().enumerate() {
                    *time = time.min(seconds(|| run(engine, query)).1);
                }
            }
            rounds += 1;
        }
        let clock = clock_cost();
        best.into_iter().map(|times| summarise(times, clock)).collect()
    }

    fn wants_more(self, done: u32, elapsed: Duration) -> bool {
        match self.count {
            Some(count) => done < count,
            None => done < DEFAULT_ROUNDS || elapsed < DEFAULT_DURATION,
        }
    }
}

/// Runs `work` once, and says how long it took.
pub fn seconds<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let start = Instant::now();
    let result = work();
    (result, start.elapsed().as_secs_f64())
}

/// The least that timing nothing takes, to match the best times that it is taken from.
fn clock_cost() -> f64 {
    (0..10_000).map(|_| seconds(|| ()).1).fold(f64::INFINITY, f64::min)
}

fn summarise(mut times: Vec<f64>, clock: f64) -> Times {
    times.sort_by(f64::total_cmp);
    let mean = times.iter().sum::<f64>() / times.len() as f64;
    let p99 = times[(times.len() * 99).div_ceil(100) - 1];
    Times { mean: mean - clock, p99: p99 - clock }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn p99_is_the_time_that_99_in_100_do_not_exceed() {
        let times = (1..=200).rev().map(f64::from).collect();
        assert_eq!(summarise(times, 0.5), Times { mean: 100.0, p99: 197.5 });
    }

    #[test]
    fn engines_take_turns_at_the_whole_list() {
        let mut calls = Vec::new();
        Rounds { count: Some(2) }.time(2, 2, |engine, query| calls.push((engine, query)));
        assert_eq!(calls, [(0, 0), (0, 1), (1, 0), (1, 1)].repeat(2));
    }
}
