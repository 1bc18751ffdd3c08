//! Writes the native answers to the conformance set, for the front ends' tests to compare with.

use std::path::PathBuf;
use std::sync::LazyLock;

use crate::cargo::cargo;
use crate::shell::{run, target};

/// Gives the folder that has a folder for each case. Only the first call writes it.
pub fn write() -> Result<PathBuf, String> {
    static WRITTEN: LazyLock<Result<PathBuf, String>> = LazyLock::new(|| {
        let (folder, program) = (target().join("conformance"), "--package=wayfold-conformance");
        run(cargo().args(["run", "--quiet", program, "--"]).arg(&folder)).map(|()| folder)
    });
    WRITTEN.clone()
}
