//! Finds out which system packages are missing, and installs them where it may.
//!
//! Each is probed by using it, since it may have been installed by other means than apt.

use std::env;
use std::process::{Command, Stdio};

use crate::programs;
use crate::shell::run;

/// Debian's name for each package, and a C++ header that can be included only when it is there.
const PACKAGES: [(&str, &str); 1] = [("g++", "vector")];

/// Debian's name for each browser, the variable that may give its path, and its names on `PATH`.
const BROWSERS: [(&str, &str, &[&str]); 2] = [
    ("chromium", "CHROMIUM", &["chromium"]),
    ("firefox-esr", "FIREFOX", &["firefox-esr", "firefox"]),
];

/// The Debian packages that the tests and the benchmarks need and this machine lacks.
pub fn missing() -> Vec<&'static str> {
    let browsers = BROWSERS.iter().filter(|(_, variable, names)| {
        let given = env::var_os(variable).map(|path| vec![path]);
        let programs = given.unwrap_or_else(|| names.iter().map(Into::into).collect());
        programs.iter().all(|it| Command::new(it).arg("--version").output().is_err())
    });
    // Firefox has WebGL only with an X server, even when it is headless.
    let lacks_display = cfg!(target_os = "linux")
        && env::var_os("DISPLAY").is_none()
        && !programs::is_installed("Xvfb");
    (missing_for_benchmarks().into_iter())
        .chain(programs::missing())
        .chain(browsers.map(|(package, ..)| *package))
        .chain(lacks_display.then_some("xvfb"))
        .collect()
}

/// As root on Debian or Ubuntu, installs what the tests lack. On any other Linux it names that now,
/// and not after a long build.
pub fn provide_for_tests() -> Result<(), String> {
    let missing = missing();
    if missing.is_empty() || !cfg!(target_os = "linux") {
        return Ok(());
    }
    let is_root = Command::new("id").arg("-u").output().is_ok_and(|it| it.stdout == b"0\n");
    if is_root && programs::is_installed("apt-get") {
        run(Command::new("apt-get").args(["update", "-qq"]))?;
        return run(Command::new("apt-get")
            .args(["install", "-y", "-qq", "--no-install-recommends"])
            .args(missing)
            .env("DEBIAN_FRONTEND", "noninteractive"));
    }
    Err(format!(
        "the tests need more packages. On Debian or Ubuntu, run:\n    sudo apt-get install {}",
        missing.join(" ")
    ))
}

fn missing_for_benchmarks() -> Vec<&'static str> {
    PACKAGES.iter().filter(|(_, header)| !can_include(header)).map(|(name, _)| *name).collect()
}

/// Fails with the command that installs whatever is missing.
pub fn require() -> Result<(), String> {
    let missing = missing_for_benchmarks();
    if missing.is_empty() {
        return Ok(());
    }
    Err(format!(
        "the benchmarks need {}. On Debian or Ubuntu, run:\n    sudo apt-get install {}",
        missing.join(" and "),
        missing.join(" ")
    ))
}

/// Asks the compiler that the `cc` crate will use, with the same flags.
fn can_include(header: &str) -> bool {
    let compiler = env::var("CXX").unwrap_or_else(|_| "c++".to_owned());
    let flags = env::var("CXXFLAGS").unwrap_or_default();
    let mut words = compiler.split_whitespace().chain(flags.split_whitespace());
    Command::new(words.next().unwrap_or("c++"))
        .args(words)
        .args(["-fsyntax-only", "-include", header, "-x", "c++", "-"])
        .stdin(Stdio::null())
        .output()
        .is_ok_and(|output| output.status.success())
}
