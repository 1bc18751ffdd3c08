//! `wayfold completions`: the script with which a shell completes commands and flags.

use clap::CommandFactory;
use clap_complete::Shell;

use super::Outcome;
use crate::{Cli, Result, terminal};

const EXAMPLES: &str = "\
Examples:
  wayfold completions bash > ~/.local/share/bash-completion/completions/wayfold
  wayfold completions fish > ~/.config/fish/completions/wayfold.fish";

/// Print the script with which a shell completes commands and flags
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// The shell that will read it
    shell: Shell,
}

impl Arguments {
    pub fn run(self) -> Result<Outcome> {
        // The generator panics if it cannot write, as to a closed pipe.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Cli::command(), "wayfold", &mut script);
        terminal::print(String::from_utf8(script)?.trim_end()).map(|()| Outcome::Done)
    }
}
