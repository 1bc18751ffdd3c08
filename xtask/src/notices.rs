//! Gathers the licences of what is compiled into a release, which ask to go with it.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use crate::cargo::{Workspace, cargo};
use crate::shell::output_of;

const NATIVE: [&str; 2] = ["--package=wayfold-cli", "--package=wayfold-ffi"];
const WASM: [&str; 2] = ["--package=wayfold-wasm", "--features=wayfold-wasm/bake"];
/// What the viewer bundles, in `node_modules`.
const BUNDLED: [&str; 3] = ["@fontsource-variable/inter", "three", "vue"];
/// The font's licence is two folders down in its crate.
const DEPTH: usize = 2;

pub fn of_release() -> Result<String, String> {
    gather(&[NATIVE, WASM].concat(), &BUNDLED)
}

pub fn of_npm_package() -> Result<String, String> {
    gather(&WASM, &[])
}

pub fn of_wheel() -> Result<String, String> {
    gather(&["--package=wayfold-python"], &[])
}

/// Each licence's text once, under the packages that carry it. `crates` are arguments for Cargo.
fn gather(crates: &[&str], bundled: &[&str]) -> Result<String, String> {
    let listing = ["tree", "--locked", "--edges=normal,no-proc-macro", "--prefix=none"];
    let tree = output_of(cargo().args(listing).args(crates))?;
    let shipped: BTreeSet<String> = tree
        .lines()
        .filter_map(|line| line.split_once(" v"))
        .map(|(name, rest)| format!("{name}-{}", rest.split(' ').next().unwrap_or(rest)))
        .collect();

    let metadata = output_of(cargo().args(["metadata", "--locked", "--format-version=1"]))?;
    let manifests =
        metadata.split(r#""manifest_path":""#).skip(1).flat_map(|it| it.split('"').next());
    let mut carriers = BTreeMap::<String, BTreeSet<String>>::new();
    for folder in manifests.filter_map(|manifest| Path::new(manifest).parent()) {
        let name = folder.file_name().unwrap_or_default().to_string_lossy();
        if shipped.contains(&*name) {
            for text in licences_in(folder, DEPTH) {
                carriers.entry(text).or_default().insert(name.to_string());
            }
        }
    }
    for &name in bundled {
        for text in licences_in(&Workspace::Product.folder().join("node_modules").join(name), 0) {
            carriers.entry(text).or_default().insert(name.to_owned());
        }
    }
    let section = |(text, names): (String, BTreeSet<String>)| {
        format!("{}\n{}\n\n{text}\n\n", "=".repeat(80), Vec::from_iter(names).join(", "))
    };
    Ok(carriers.into_iter().map(section).collect())
}

fn licences_in(folder: &Path, depth: usize) -> Vec<String> {
    let mut texts = Vec::new();
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let name = entry.file_name().to_string_lossy().to_uppercase();
        if entry.path().is_dir() && depth > 0 {
            texts.extend(licences_in(&entry.path(), depth - 1));
        } else if ["LICEN", "COPYING", "NOTICE"].iter().any(|start| name.starts_with(start)) {
            texts.extend(fs::read_to_string(entry.path()).map(|text| text.trim().to_owned()));
        }
    }
    texts
}
