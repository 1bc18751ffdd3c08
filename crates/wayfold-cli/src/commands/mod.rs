//! The subcommands, one a file.

pub mod bake;
pub mod batch;
pub mod compare;
pub mod completions;
pub mod convert;
pub mod distances;
pub mod inspect;
pub mod path;
pub mod serve;
pub mod simulate;

/// How a command ended. The numbers are the exit status.
#[derive(Clone, Copy)]
pub enum Outcome {
    Done = 0,
    NoRoute = 1,
    BadInput = 2,
}
