//! `cargo xtask`: the commands that test, lint and benchmark the project.

mod bindings;
mod c_programs;
mod cargo;
mod conformance;
mod dist;
mod dotnet;
mod fuzz;
mod notices;
mod packages;
mod programs;
mod python;
mod same_bits;
mod shell;
mod viewer;
mod wasm;
mod web;

use std::process::ExitCode;

use cargo::Workspace;

const USAGE: &str = "\
Usage: cargo xtask COMMAND

Commands:
  test                  Run every test, doc tests too
  lint                  Check formatting, clippy, rustdoc, TypeScript and Python, with warnings denied
  bench NAME [OPTIONS]  Run a benchmark; `bench --help` lists them
  viewer [--port N]     Build the viewer, and serve it on this machine
  dist                  Build all that a release ships, in target/dist
  fuzz [S] [TARGET...]  Fuzz each reader in fuzz/seeds for S seconds, by default 300
  test-viewer           Of the tests, run only those of the viewer
  test-bindings         Of the tests, run only those in C, C++ and C#
  test-python           Of the tests, run only those of the Python package
  test-python-git       Install the last commit's Python package by its git URL, and try it
  generate-bindings     Write the C header, the C# declarations, the OpenAPI file and Python's types again
  conformance           Write the answers that every front end must give, in target/conformance
  npm                   Build the npm package, in packages/wayfold
  test-npm              Of the tests, run only those of the npm package
  generate-types        Write the npm package's TypeScript types again
  unity-plugin PROJECT  Build the native library into a Unity project
  missing-packages      Print the Debian packages that these commands need and cannot find";

fn main() -> ExitCode {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let arguments: Vec<&str> = arguments.iter().map(String::as_str).collect();
    let outcome = match arguments[..] {
        ["test"] => test(),
        ["lint"] => lint(),
        ["bench", "web", ref options @ ..] => web::bench(options),
        ["bench", "python", ref options @ ..] => python::bench(options),
        ["bench", ref options @ ..] => bench(options),
        ["viewer"] => viewer::serve(None),
        ["viewer", "--port", port] => viewer::serve(Some(port)),
        ["dist"] => dist::build(),
        ["fuzz", ref arguments @ ..] => fuzz::fuzz(arguments),
        ["test-viewer"] => web::build().and_then(|()| viewer::test()),
        ["test-bindings"] => bindings::test(),
        ["test-python"] => python::test(),
        ["test-python-git"] => python::test_git_url(),
        ["generate-bindings"] => bindings::generate().and_then(|()| python::generate_types()),
        ["conformance"] => conformance::write().map(drop),
        ["npm"] => web::build(),
        ["test-npm"] => web::test(),
        ["generate-types"] => web::generate_types(),
        ["unity-plugin", project] => bindings::install_unity_plugin(project),
        ["missing-packages"] => {
            packages::missing().iter().for_each(|package| println!("{package}"));

            Ok(())
        }
        ["help" | "--help" | "-h"] => {
            println!("{USAGE}");
            Ok(())
        }
        [] => Err(format!("name a command\n\n{USAGE}")),
        _ => Err(format!("there is no command `{}`\n\n{USAGE}", arguments.join(" "))),
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(message) => {
            eprintln!("error: {message}");
            ExitCode::FAILURE
        }
    }
}

fn test() -> Result<(), String> {
    packages::provide_for_tests()?;
    cargo::build_all()?;
    Workspace::Product.cargo("test", &[&cargo::TESTED[..], &["--no-fail-fast"]].concat())?;
    bindings::test()?;
    same_bits::check_http()?;
    python::test()?;
    web::test()?;
    viewer::test()?;
    Workspace::Bench.cargo("test", &[])
}

fn lint() -> Result<(), String> {
    lint_workspace(Workspace::Product)?;
    lint_features()?;
    web::lint()?;
    python::lint()?;
    packages::require()?;
    lint_workspace(Workspace::Bench)
}

fn lint_workspace(workspace: Workspace) -> Result<(), String> {
    workspace.cargo("fmt", &["--all", "--check"])?;
    let clippy = ["--workspace", "--all-targets", "--all-features", "--", "-D", "warnings"];
    workspace.cargo("clippy", &clippy)?;
    workspace.cargo("doc", &["--workspace", "--all-features", "--no-deps"])
}

/// Each kind of map must build without the others.
fn lint_features() -> Result<(), String> {
    ["bare-navmesh", "live-navmesh", "any-agent", "navmesh", "grid", "graph"]
        .into_iter()
        .try_for_each(|feature| {
            let only = ["--package=wayfold", "--no-default-features", "--features", feature];
            Workspace::Product.cargo("clippy", &[&only[..], &["--", "-D", "warnings"]].concat())
        })
}

fn bench(options: &[&str]) -> Result<(), String> {
    packages::require()?;
    Workspace::Bench.cargo("run", &[&["--release", "--"], options].concat())
}
