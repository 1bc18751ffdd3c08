//! Lints the Python, with tools that it installs in `target`.

use std::process::Command;

use crate::shell::{run, target};

const TOOLS: [&str; 3] = ["ruff==0.17.8", "mypy==2.5.0", "numpy==2.4.6"];
const SOURCE: &str = "bench";

pub fn lint() -> Result<(), String> {
    let folder = target().join("python");
    let python = folder.join(if cfg!(windows) { "Scripts/python.exe" } else { "bin/python" });
    if !python.exists() {
        run(Command::new("python3").args(["-m", "venv"]).arg(&folder))?;
    }
    let tool = |arguments: &[&str]| run(Command::new(&python).arg("-m").args(arguments));
    tool(&[&["pip", "install", "--quiet", "--disable-pip-version-check"], &TOOLS[..]].concat())?;
    tool(&["ruff", "format", "--check", SOURCE])?;
    tool(&["ruff", "check", SOURCE])?;
    let cache = folder.join("mypy-cache");
    tool(&["mypy", "--strict", "--cache-dir", &cache.to_string_lossy(), SOURCE])
}
