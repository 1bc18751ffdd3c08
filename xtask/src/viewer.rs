//! Builds, serves and tests the viewer.

use crate::shell::run;
use crate::web::{self, npm};

const PACKAGE: &str = "packages/viewer";
const BROWSERS: [&str; 2] = ["chromium", "firefox"];

/// Serves the built site on loopback until it is interrupted.
pub fn serve(port: Option<&str>) -> Result<(), String> {
    let mut options = Vec::new();
    if let Some(port) = port {
        port.parse::<u16>()
            .map_err(|_| format!("--port is `{port}`, but must be a number up to 65535"))?;
        options.extend(["--port", port, "--strictPort"]);
    }
    build()?;
    script("serve", &options)
}

pub fn build() -> Result<(), String> {
    web::build()?;
    script("build", &[])
}

/// The npm package must have been built.
pub fn test() -> Result<(), String> {
    script("build", &[])?;
    BROWSERS.into_iter().try_for_each(|browser| {
        run(npm().args(["test", "--workspace", PACKAGE]).env("WAYFOLD_BROWSER", browser))
    })
}

fn script(name: &str, options: &[&str]) -> Result<(), String> {
    run(npm().args(["run", name, "--workspace", PACKAGE, "--"]).args(options))
}
