//! Builds the C and C++ examples against the header, and runs them under valgrind.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::programs::is_installed;
use crate::shell::{output_of, run};

const CRATE: &str = "crates/wayfold-ffi";
/// What Rust's standard library needs beside a static library, on Linux.
const SYSTEM_LIBRARIES: [&str; 3] = ["-lpthread", "-ldl", "-lm"];

/// What the server must say, in any order. It must not catch the careful player.
const STORY: [&str; 5] = [
    "careless: orc catches the player",
    "careless: troll catches the player",
    "careful: orc is shut out",
    "careful: troll is shut out",
    "\n0 handles are left",
];

pub fn require() -> Result<(), String> {
    if is_installed("c++") && is_installed("valgrind") {
        return Ok(());
    }
    Err("the C tests need g++ and valgrind. On Debian or Ubuntu, run:\n    \
         sudo apt-get install g++ valgrind"
        .to_owned())
}

/// The C++ server, on the static library.
pub fn test_server(libraries: &Path, built: &Path) -> Result<(), String> {
    let server = built.join("server");
    run(compiler("c++", "-std=c++17", "server.cpp", &server)
        .arg(libraries.join("libwayfold_ffi.a"))
        .args(SYSTEM_LIBRARIES))?;
    let said = output_of(
        Command::new("valgrind")
            .args(["--quiet", "--error-exitcode=1", "--leak-check=full"])
            .arg("--errors-for-leak-kinds=definite,indirect,possible")
            .args([server, format!("{CRATE}/examples/dungeon.navmesh.json").into()]),
    )?;
    eprint!("{said}");
    match STORY.iter().find(|line| !said.contains(*line)) {
        Some(line) => Err(format!("the C++ example did not say {line:?}")),
        None => Ok(()),
    }
}

/// The manual's example.
pub fn test_route(libraries: &Path, built: &Path) -> Result<(), String> {
    let floor = built.join("floor.json");
    fs::write(&floor, r#"{"vertices": [0,0,0, 0,0,30, 30,0,0], "indices": [0,1,2]}"#)
        .map_err(|error| format!("{}: {error}", floor.display()))?;
    match output_of(Command::new(build("route", libraries, built)?).arg(floor))?.as_str() {
        "11.31 m\n" => Ok(()),
        said => Err(format!("the C example said {said:?}")),
    }
}

/// One of the C examples, on the shared library.
pub fn build(name: &str, libraries: &Path, built: &Path) -> Result<PathBuf, String> {
    let (program, folder) = (built.join(name), libraries.display());
    let library = [format!("-L{folder}"), format!("-Wl,-rpath,{folder}"), "-lwayfold_ffi".into()];
    run(compiler("cc", "-std=c99", &format!("{name}.c"), &program).args(library)).map(|()| program)
}

fn compiler(name: &str, standard: &str, source: &str, program: &Path) -> Command {
    let mut command = Command::new(name);
    command.args([standard, "-g", "-Wall", "-Wextra", "-Wpedantic", "-Werror"]);
    command.args([format!("-I{CRATE}/include"), format!("{CRATE}/examples/{source}")]);
    command.arg("-o").arg(program);
    command
}
