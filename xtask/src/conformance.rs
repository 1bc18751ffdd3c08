//! Writes the native answers to the conformance set, for the front ends' tests to compare with.

use std::path::PathBuf;

use crate::bindings::{run, target};
use crate::cargo::cargo;

/// Gives the folder that has a folder for each case.
pub fn write() -> Result<PathBuf, String> {
    let folder = target().join("conformance");
    run(cargo().args(["run", "--quiet", "--package", "wayfold-conformance", "--"]).arg(&folder))?;
    Ok(folder)
}
