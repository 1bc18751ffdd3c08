//! The `wayfold` command: reads the arguments, runs one subcommand and sets the exit status.

mod areas;
mod batch;
mod commands;
mod edits;
mod ends;
mod flags;
mod input;
mod load;
mod output;
mod picture;
mod prepare;
mod sample;
mod search;
mod simulation;
mod terminal;
mod text;
mod trial;
mod units;
mod values;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

use commands::Outcome;

const EXAMPLES: &str = "\
Examples:
  wayfold path                                  a route through the built-in sample
  wayfold inspect level.obj --picture level.png
  wayfold path level.obj --from -3,0,-2 --to 14,3,8
  wayfold path plant.xml --from Dock --to Store
  wayfold compare arena.map --from 3,0,5 --to 44,0,40 --picture explored.png
  wayfold bake level.glb -o level.wayfold --index
  wayfold batch level.wayfold queries.jsonl

Exit status: 0 done, 1 `path` found no complete route, 2 bad input.";

/// Exact shortest routes through 3D scenes
#[derive(Parser)]
#[command(name = "wayfold", version, max_term_width = 100, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Path(commands::path::Arguments),
    Batch(commands::batch::Arguments),
    Compare(commands::compare::Arguments),
    Distances(commands::distances::Arguments),
    Simulate(commands::simulate::Arguments),
    Inspect(commands::inspect::Arguments),
    Bake(commands::bake::Arguments),
    Convert(commands::convert::Arguments),
    Serve(commands::serve::Arguments),
    Completions(commands::completions::Arguments),
}

fn main() -> ExitCode {
    let outcome = match Cli::try_parse_from(values::rejoin_points(std::env::args_os().collect())) {
        Ok(cli) => run(cli.command),
        Err(error) if error.use_stderr() => {
            error.to_string().lines().for_each(terminal::say);
            Outcome::BadInput
        }
        Err(help) => help.exit(),
    };
    ExitCode::from(outcome as u8)
}

fn run(command: Command) -> Outcome {
    let result = match command {
        Command::Path(arguments) => arguments.run(),
        Command::Batch(arguments) => arguments.run(),
        Command::Compare(arguments) => arguments.run(),
        Command::Distances(arguments) => arguments.run(),
        Command::Simulate(arguments) => arguments.run(),
        Command::Inspect(arguments) => arguments.run(),
        Command::Bake(arguments) => arguments.run(),
        Command::Convert(arguments) => arguments.run(),
        Command::Serve(arguments) => arguments.run(),
        Command::Completions(arguments) => arguments.run(),
    };
    result.unwrap_or_else(|error| {
        terminal::say(format_args!("error: {}", flags::spell_error(&*error)));
        Outcome::BadInput
    })
}

/// Errors here are only ever shown, so any error or message will do.
type Result<T> = std::result::Result<T, Box<dyn std::error::Error + Send + Sync>>;
