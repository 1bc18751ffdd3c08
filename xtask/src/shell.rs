//! Runs programs, and says where builds go.

use std::env;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use crate::cargo::Workspace;

pub fn target() -> PathBuf {
    let elsewhere = env::var_os("CARGO_TARGET_DIR").and_then(|it| std::path::absolute(it).ok());
    elsewhere.unwrap_or_else(|| Workspace::Product.folder().join("target"))
}

pub fn run(command: &mut Command) -> Result<(), String> {
    output_of(command.stdout(Stdio::inherit())).map(drop)
}

/// Runs `command` in the project's root.
pub fn output_of(command: &mut Command) -> Result<String, String> {
    let words = [command.get_program()].into_iter().chain(command.get_args());
    let shown = Vec::from_iter(words.map(|word| word.to_string_lossy())).join(" ");
    eprintln!("$ {shown}");
    let output = command.current_dir(Workspace::Product.folder()).stderr(Stdio::inherit()).output();
    let output = output.map_err(|error| format!("cannot run `{shown}`: {error}"))?;
    if !output.status.success() {
        return Err(format!("`{shown}` failed ({})", output.status));
    }
    Ok(String::from_utf8_lossy(&output.stdout).into_owned())
}
