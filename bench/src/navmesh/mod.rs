//! The navmesh benchmark: its options, and the order of its work.

mod cases;
mod engines;
mod goals;
mod queries;
mod race;
mod repair;
mod sources;

use anyhow::Result;
use clap::ValueEnum;

use crate::data::DataFolder;
use crate::targets;
use crate::timing::Rounds;
pub use cases::{Case, Workload};
use engines::Kind;
pub use sources::Source;

#[derive(clap::Args)]
pub struct Options {
    #[command(flatten)]
    data: DataFolder,
    /// Run only these cases
    #[arg(long, value_name = "CASES", value_delimiter = ',', ignore_case = true)]
    only: Vec<Case>,
    /// Run only these engines
    #[arg(long, value_delimiter = ',', ignore_case = true)]
    engines: Vec<Kind>,
    #[command(flatten)]
    rounds: Rounds,
    /// Take only every Nth query, for a quick look
    #[arg(long, value_name = "N", default_value = "1")]
    every: std::num::NonZeroUsize,
}

/// Runs the chosen cases, printing each table as soon as it is ready.
pub fn run(options: &Options) -> Result<()> {
    let (cases, kinds) = (chosen(&options.only), chosen(&options.engines));
    // Every file is read first, so that a missing one does not end a long run halfway.
    let workloads: Result<Vec<_>> =
        cases.iter().map(|case| case.workload(&options.data, options.every.get())).collect();
    let mut outcomes = Vec::new();
    for workload in workloads?.iter().flatten() {
        if let Some(outcome) = race::run(workload, &kinds, options.rounds)? {
            println!("{outcome}");
            outcomes.push(outcome);
        }
    }
    let growth = cases.contains(&Case::Repair).then(|| repair::run(options.rounds)).transpose()?;
    if let Some(table) = targets::table(&goals::targets(&outcomes, growth)) {
        print!("### Targets\n\n{table}");
    }
    Ok(())
}

/// Those that were named, or all if none was, in their declared order.
fn chosen<T: ValueEnum + Copy + PartialEq>(named: &[T]) -> Vec<T> {
    let all = T::value_variants().iter().copied();
    all.filter(|value| named.is_empty() || named.contains(value)).collect()
}
