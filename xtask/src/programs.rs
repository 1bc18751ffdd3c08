//! The programs that the tests of the C interface and of the server start.

use std::process::Command;

/// Debian's name for each, and where it may be. Debian keeps nginx off the PATH of ordinary users.
const PROGRAMS: [(&str, &[&str]); 3] =
    [("curl", &["curl"]), ("nginx", &["nginx", "/usr/sbin/nginx"]), ("valgrind", &["valgrind"])];

/// The Debian packages of those that this machine lacks.
pub fn missing() -> Vec<&'static str> {
    let lacking = PROGRAMS.iter().filter(|(_, places)| !places.iter().copied().any(is_installed));
    lacking.map(|(package, _)| *package).collect()
}

pub fn is_installed(program: &str) -> bool {
    Command::new(program).arg("-h").output().is_ok()
}
