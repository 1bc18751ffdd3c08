//! Writes the native answers to the conformance set, for the front ends' tests to compare with.

use std::path::PathBuf;
use std::process::Command;
use std::sync::LazyLock;

use crate::cargo;
use crate::shell::{run, target};

/// Gives the folder that has a folder for each case. Only the first call writes it.
pub fn write() -> Result<PathBuf, String> {
    static WRITTEN: LazyLock<Result<PathBuf, String>> = LazyLock::new(|| {
        let (folder, name) = (target().join("conformance"), "wayfold-conformance");
        cargo::build(name)?;
        run(Command::new(target().join("debug").join(name)).arg(&folder)).map(|()| folder)
    });
    WRITTEN.clone()
}
