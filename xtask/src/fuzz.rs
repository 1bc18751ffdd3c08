//! Fuzzes the readers with cargo-fuzz, one after another.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::cargo::{Workspace, cargo};
use crate::shell::{run, target};

/// `arguments` are the seconds for each target, and then the targets. None means all.
pub fn fuzz(arguments: &[&str]) -> Result<(), String> {
    let (seconds, chosen) = match arguments.split_first() {
        Some((first, rest)) if first.parse::<u32>().is_ok() => (*first, rest),
        _ => ("300", arguments),
    };
    let folder = Workspace::Product.folder().join("fuzz");
    let all = targets(&folder.join("seeds"))?;
    if let Some(name) = chosen.iter().find(|name| !all.iter().any(|known| known == *name)) {
        return Err(format!("there is no fuzz target `{name}`; there are {}", all.join(", ")));
    }
    let program = find_or_install()?;
    let mut failed = Vec::new();
    for name in all.iter().filter(|name| chosen.is_empty() || chosen.contains(&name.as_str())) {
        let [corpus, seeds, artifacts] =
            ["corpus", "seeds", "artifacts"].map(|part| folder.join(part).join(name));
        for folder in [&corpus, &artifacts] {
            fs::create_dir_all(folder).map_err(|error| format!("{}: {error}", folder.display()))?;
        }
        // The readers have no unsafe code, so a sanitizer would only slow them, and need nightly Rust.
        let outcome = run(Command::new(&program)
            .args(["run", "--sanitizer=none", "--codegen-units=16", "readers"])
            .args([corpus, seeds])
            .args(["--", "-timeout=25", "-max_len=20000", &format!("-max_total_time={seconds}")])
            .arg(format!("-artifact_prefix={}/", artifacts.display()))
            .env("RAYON_NUM_THREADS", "1")
            .env("WAYFOLD_FUZZ_TARGET", name));
        failed.extend(outcome.err().map(|_| name.as_str()));
    }
    match failed[..] {
        [] => Ok(()),
        _ => Err(format!("fuzzing failed for {}; see fuzz/artifacts", failed.join(", "))),
    }
}

fn targets(seeds: &Path) -> Result<Vec<String>, String> {
    let entries = fs::read_dir(seeds).map_err(|error| format!("{}: {error}", seeds.display()))?;
    let mut names = Vec::from_iter(entries.flatten().flat_map(|it| it.file_name().into_string()));
    names.sort();
    Ok(names)
}

fn find_or_install() -> Result<PathBuf, String> {
    let root = target().join("cargo-fuzz");
    let [on_path, installed] = [PathBuf::from("cargo-fuzz"), root.join("bin/cargo-fuzz")];
    if Command::new(&on_path).arg("--version").output().is_ok() {
        return Ok(on_path);
    }
    if !installed.exists() {
        run(cargo().args(["install", "cargo-fuzz", "--locked", "--root"]).arg(root))?;
    }
    Ok(installed)
}
