//! Builds all that a release ships, into one folder.

use std::env::consts::{EXE_SUFFIX, OS};
use std::fs;
use std::path::Path;
use std::process::Command;

use crate::cargo::Workspace;
use crate::shell::{output_of, run, target};
use crate::{notices, python, viewer, web};

const VERSION: &str = env!("CARGO_PKG_VERSION");
const COMPLETIONS: [(&str, &str); 4] = [
    ("bash", "wayfold.bash"),
    ("fish", "wayfold.fish"),
    ("powershell", "wayfold.ps1"),
    ("zsh", "_wayfold"),
];

pub fn build() -> Result<(), String> {
    let (root, dist) = (Workspace::Product.folder(), target().join("dist"));
    // A run that fails must not leave what looks like a release.
    let draft = dist.with_extension("draft");
    _ = fs::remove_dir_all(&draft);
    binary(&draft)?;
    c_library(&root, &draft)?;
    python::build_wheel(&draft, &notices::of_wheel()?)?;

    viewer::build()?;
    copy(&root.join("packages/viewer/dist"), &draft.join("viewer"))?;
    for package in ["packages/wayfold", "packages/unity"] {
        // Unity's Package Manager takes the same tarballs as npm.
        run(web::npm()
            .args(["pack", "--silent", "--pack-destination"])
            .args([&draft, &root.join(package)]))?;
    }

    for licence in ["LICENSE-APACHE", "LICENSE-MIT"] {
        copy(&root.join(licence), &draft.join(licence))?;
    }
    write(&draft.join("THIRD-PARTY.txt"), &notices::of_release()?)?;
    _ = fs::remove_dir_all(&dist);
    fs::rename(&draft, &dist).map_err(|error| format!("{}: {error}", dist.display()))?;
    eprintln!("Wayfold {VERSION} is in {}", dist.display());
    Ok(())
}

fn binary(dist: &Path) -> Result<(), String> {
    Workspace::Product.cargo("build", &["--release", "--locked", "--bin", "wayfold"])?;
    let name = format!("wayfold{EXE_SUFFIX}");
    let program = dist.join("bin").join(&name);
    copy(&target().join("release").join(name), &program)?;
    COMPLETIONS.into_iter().try_for_each(|(shell, file)| {
        let script = output_of(Command::new(&program).args(["completions", shell]))?;
        write(&dist.join("completions").join(file), &script)
    })
}

fn c_library(root: &Path, dist: &Path) -> Result<(), String> {
    Workspace::Product.cargo("build", &["--release", "--locked", "--package", "wayfold-ffi"])?;
    let files = match OS {
        "windows" => &["wayfold_ffi.dll", "wayfold_ffi.dll.lib", "wayfold_ffi.lib"][..],
        "macos" => &["libwayfold_ffi.dylib", "libwayfold_ffi.a"],
        _ => &["libwayfold_ffi.so", "libwayfold_ffi.a"],
    };
    for file in files {
        copy(&target().join("release").join(file), &dist.join("lib").join(file))?;
    }
    copy(&root.join("crates/wayfold-ffi/include"), &dist.join("include"))
}

/// Copies a file, or a folder with all that is in it.
fn copy(from: &Path, to: &Path) -> Result<(), String> {
    let about = |error| format!("cannot copy {} to {}: {error}", from.display(), to.display());
    if !from.is_dir() {
        return make_folder_of(to).and_then(|()| fs::copy(from, to)).map(drop).map_err(about);
    }
    fs::read_dir(from).map_err(about)?.try_for_each(|entry| {
        let name = entry.map_err(about)?.file_name();
        copy(&from.join(&name), &to.join(&name))
    })
}

fn write(path: &Path, text: &str) -> Result<(), String> {
    let written = make_folder_of(path).and_then(|()| fs::write(path, text));
    written.map_err(|error| format!("cannot write {}: {error}", path.display()))
}

fn make_folder_of(path: &Path) -> std::io::Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all)
}
