//! Builds the native library, and tests it from C, C++ and C#.

use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::cargo::{Workspace, cargo};
use crate::dotnet::Dotnet;
use crate::shell::{run, target};
use crate::{c_programs, conformance, same_bits};

const DOTNET_PROJECTS: &str = "packages/unity/Dotnet~";

pub fn test() -> Result<(), String> {
    crate::cargo::build("wayfold-ffi")?;
    let (built, set) = (target().join("bindings"), conformance::write()?);
    fs::create_dir_all(&built).map_err(|error| format!("{}: {error}", built.display()))?;
    if cfg!(target_os = "linux") {
        test_c(&built, &set)?;
    } else {
        eprintln!("warning: the C and C++ examples were not run: their tests need Linux");
    }
    test_csharp(&built, &set)
}

/// Writes the C header, the C# declarations and the OpenAPI file.
pub fn generate() -> Result<(), String> {
    let tests =
        [["--package=wayfold-ffi", "--test=ffi"], ["--package=wayfold-server", "--test=openapi"]];
    tests.into_iter().try_for_each(|test| {
        run(cargo().arg("test").args(test).arg("not_stale").env("WAYFOLD_GENERATE", "1"))
    })
}

/// Builds the library for this machine, and copies it to where a Unity project looks for it.
pub fn install_unity_plugin(project: &str) -> Result<(), String> {
    let assets = Path::new(project).join("Assets");
    if !assets.is_dir() {
        return Err(format!("{project} is not a Unity project: it has no Assets folder"));
    }
    Workspace::Product.cargo("build", &["--release", "--package", "wayfold-ffi"])?;
    let (library, folder) = (shared_library("release"), assets.join("Plugins").join("Wayfold"));
    let plugin = folder.join(library.file_name().unwrap_or_default());
    // Renaming leaves the old file whole for an editor that has it loaded.
    let draft = plugin.with_extension("tmp");
    fs::create_dir_all(&folder)
        .and_then(|()| fs::copy(&library, &draft))
        .and_then(|_| fs::rename(&draft, &plugin))
        .map_err(|error| {
            _ = fs::remove_file(&draft);
            format!("cannot write {}: {error}; close Unity if it is open", plugin.display())
        })?;
    eprintln!("Wrote {}. Restart Unity if it is open.", plugin.display());
    Ok(())
}

fn test_c(built: &Path, set: &Path) -> Result<(), String> {
    c_programs::require()?;
    let libraries = target().join("debug");
    c_programs::test_server(&libraries, built)?;
    c_programs::test_route(&libraries, built)?;
    let batch = c_programs::build("batch", &libraries, built)?;
    same_bits::check("C", set, |case| {
        let mut command = Command::new(&batch);
        command.arg(case.join("map.wayfold"));
        command
    })
}

fn test_csharp(built: &Path, set: &Path) -> Result<(), String> {
    let dotnet = Dotnet::find_or_install(&target())?;
    let build = |project: &str, output: &str, unity: &str| {
        run(dotnet
            .command()
            .args(["build", &format!("{DOTNET_PROJECTS}/{project}"), &format!("-p:Unity={unity}")])
            .args(["--disable-build-servers", "--verbosity", "quiet", "--artifacts-path"])
            .arg(built.join(output)))
    };
    build("Editor", "unity-2022", "2022")?;
    build("Tests", "unity-6", "6")?;
    let tests = built.join("unity-6/bin/Tests/debug/Tests.dll");
    run(dotnet.command().arg(&tests).arg("."))?;
    run(dotnet.command().arg(&tests).arg(".").arg(shared_library("debug")))?;
    same_bits::check("C#", set, |case| {
        let mut command = dotnet.command();
        command.arg(&tests).arg(".").arg(shared_library("debug")).arg(case);
        command
    })
}

fn shared_library(profile: &str) -> PathBuf {
    target().join(profile).join(format!("{DLL_PREFIX}wayfold_ffi{DLL_SUFFIX}"))
}
