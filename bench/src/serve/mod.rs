//! `cargo xtask bench serve`: what it costs to reach the engine from a server in another language.

mod abi;
mod http;

use std::time::Duration;

use anyhow::Result;

use crate::data::DataFolder;
use crate::targets;
use crate::timing::Rounds;

#[derive(clap::Args)]
pub struct Options {
    #[command(flatten)]
    data: DataFolder,
    #[command(flatten)]
    rounds: Rounds,
    /// Run one half of the benchmark
    #[arg(long)]
    only: Option<Part>,
    /// How long each spell of HTTP load lasts
    #[arg(long, default_value_t = 12, value_parser = clap::value_parser!(u64).range(1..=3600))]
    seconds: u64,
    /// Be the server that the benchmark calls
    #[arg(long, hide = true)]
    replica: bool,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Part {
    C,
    Http,
}

pub fn run(options: &Options) -> Result<()> {
    let Options { ref data, rounds, only, seconds, replica } = *options;
    if replica {
        return http::serve_standard_input();
    }
    let mut measured = Vec::new();
    if only != Some(Part::Http) {
        measured.extend(abi::run(data, rounds)?);
    }
    if only != Some(Part::C) {
        measured.extend(http::run(data, rounds, Duration::from_secs(seconds))?);
    }
    if let Some(table) = targets::table(&measured) {
        print!("### Targets\n\n{table}");
    }
    Ok(())
}
