//! Runs Cargo on one of the project's workspaces.

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::OnceLock;

/// What Cargo tests. The Python package links only inside an interpreter.
pub const TESTED: [&str; 3] = ["--workspace", "--exclude=wayfold-python", "--all-features"];
/// Set once all of the product is in `target/debug`.
static ALL_BUILT: OnceLock<()> = OnceLock::new();

/// The Cargo that started this program, or else the one on PATH.
pub fn cargo() -> Command {
    Command::new(env::var_os("CARGO").unwrap_or_else(|| "cargo".into()))
}

/// Builds every program and library with the features of the tests, so that the engine is compiled once for them all.
pub fn build_all() -> Result<(), String> {
    Workspace::Product.cargo("build", &[&TESTED[..], &["--lib", "--bins", "--tests"]].concat())?;
    ALL_BUILT.get_or_init(|| ());
    Ok(())
}

/// Puts `package` in `target/debug`, unless [`build_all`] has.
pub fn build(package: &str) -> Result<(), String> {
    match ALL_BUILT.get() {
        Some(()) => Ok(()),
        None => Workspace::Product.cargo("build", &["--package", package]),
    }
}

/// The benchmarks stand apart, so that other engines' dependencies stay out of the product's.
#[derive(Clone, Copy)]
pub enum Workspace {
    Product,
    Bench,
}

impl Workspace {
    /// Runs `cargo subcommand arguments` without changing folder, so that relative paths among the
    /// arguments mean what the user meant.
    pub fn cargo(self, subcommand: &str, arguments: &[&str]) -> Result<(), String> {
        let manifest = self.folder().join("Cargo.toml");
        let shown = [&["cargo", subcommand], arguments].concat().join(" ");
        eprintln!("{}$ {shown}", self.folder().display());
        let status = cargo()
            .args([subcommand, "--manifest-path"])
            .arg(manifest)
            .args(arguments)
            .env("RUSTDOCFLAGS", "-D warnings")
            .status()
            .map_err(|error| format!("cannot start Cargo: {error}"))?;
        if status.success() { Ok(()) } else { Err(format!("`{shown}` failed ({status})")) }
    }

    pub fn folder(self) -> PathBuf {
        let xtask = Path::new(env!("CARGO_MANIFEST_DIR"));
        let root = xtask.parent().unwrap_or(xtask);
        match self {
            Self::Product => root.to_owned(),
            Self::Bench => root.join("bench"),
        }
    }
}
