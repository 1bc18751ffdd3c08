//! Builds, tests, lints and benchmarks the npm package.

use std::fs;
use std::process::Command;

use crate::cargo::{Workspace, cargo};
use crate::shell::{run, target};
use crate::{conformance, notices, wasm};

const PACKAGE: &str = "packages/wayfold";

pub fn build() -> Result<(), String> {
    install()?;
    wasm::build()?;
    let root = Workspace::Product.folder();
    // Whatever is left there would be packed.
    _ = fs::remove_dir_all(root.join(PACKAGE).join("dist"));
    for licence in ["LICENSE-APACHE", "LICENSE-MIT"] {
        fs::copy(root.join(licence), root.join(PACKAGE).join(licence))
            .map_err(|error| format!("cannot copy {licence}: {error}"))?;
    }
    fs::write(root.join(PACKAGE).join("LICENSE-THIRD-PARTY"), notices::of_npm_package()?)
        .map_err(|error| format!("cannot write LICENSE-THIRD-PARTY: {error}"))?;
    run(npm().args(["run", "build", "--workspace", PACKAGE]))
}

pub fn test() -> Result<(), String> {
    build()?;
    let answers = conformance::write()?;
    run(npm().args(["test", "--workspace", PACKAGE]).env("WAYFOLD_CONFORMANCE", answers))
}

/// It needs no build: `wayfold` is read from its source.
pub fn lint() -> Result<(), String> {
    install()?;
    run(npm().args(["run", "lint"]))
}

pub fn bench(options: &[&str]) -> Result<(), String> {
    build()?;
    run(cargo().args(["build", "--release", "--package=wayfold-api", "--example=time_routes"]))?;
    let native = target().join("release/examples/time_routes");
    let bench = ["run", "--silent", "bench", "--workspace", "bench/web", "--"];
    run(npm().args(bench).args(options).env("WAYFOLD_TIME_ROUTES", native))
}

/// Writes the package's types again, from the Rust ones.
pub fn generate_types() -> Result<(), String> {
    let test = ["test", "--package", "wayfold-wasm", "--all-features", "generated"];
    run(cargo().args(test).env("WAYFOLD_GENERATE", "1"))
}

/// Installs what the lock file says, unless that has been done since it changed.
pub fn install() -> Result<(), String> {
    let root = Workspace::Product.folder();
    let changed = |name: &str| fs::metadata(root.join(name)).and_then(|it| it.modified()).ok();
    if changed("node_modules/.package-lock.json") >= changed("package-lock.json") {
        return Ok(());
    }
    if npm().arg("--version").output().is_err() {
        return Err("the npm package needs Node.js 20.19 or later, with `npm` on PATH".to_owned());
    }
    run(npm().args(["ci", "--no-audit", "--no-fund"]))
}

pub fn npm() -> Command {
    Command::new(if cfg!(windows) { "npm.cmd" } else { "npm" })
}
