//! Builds the npm package's wasm modules, with a compiler that it finds or installs.

use std::path::{Path, PathBuf};
use std::process::Command;

use crate::cargo::{Workspace, cargo};
use crate::shell::{run, target};

const TRIPLE: &str = "wasm32-unknown-unknown";
/// The release to take from conda-forge.
const FALLBACK_RUST: &str = "1.96.0";
/// Each is a feature of `wayfold-wasm`, and has a profile.
const MODULES: [&str; 5] = ["lite", "navmesh", "level", "engine", "bake"];
/// Those for which 2% of the download is worth the time that `wasm-opt` takes.
const SMALL: [&str; 3] = ["lite", "navmesh", "level"];
/// Compiling for size inlines next to nothing. This much more adds few bytes, and saves a tenth of the time.
/// Vector instructions copy a struct in half the code.
const FLAGS: &str = r#"["-Cllvm-args=-inline-threshold=20", "-Ctarget-feature=+simd128"]"#;

pub fn build() -> Result<(), String> {
    let toolchain = &Toolchain::find_or_install()?;
    let folder = Workspace::Product.folder().join("packages/wayfold/wasm");
    let wasm_opt = Workspace::Product.folder().join("node_modules/binaryen/bin/wasm-opt");
    // Most of a module's build is on one core, and each has its own folder, so they run side by side.
    std::thread::scope(|scope| {
        let builds = MODULES.map(|name| scope.spawn(move || compile(toolchain, name)));
        builds.into_iter().zip(MODULES).try_for_each(|(build, name)| {
            let compiled = build.join().map_err(|_| format!("building {name} panicked"))??;
            run(cargo()
                .args(["run", "--quiet", "--package", "xtask-bindgen", "--profile", "tool", "--"])
                .args([&compiled, &folder, Path::new(name)])
                .args(SMALL.contains(&name).then_some(&wasm_opt)))
        })
    })
}

/// Gives the file that it made.
fn compile(toolchain: &Toolchain, module: &str) -> Result<PathBuf, String> {
    let profile = &format!("wasm-{module}");
    run(toolchain
        .cargo()
        .args(["build", "--package", "wayfold-wasm", "--target", TRIPLE, "--profile", profile])
        .args(["--config", &format!("target.{TRIPLE}.rustflags = {FLAGS}")])
        .args(["--no-default-features", "--features", module]))?;
    Ok(target().join(TRIPLE).join(profile).join("wayfold_wasm.wasm"))
}

/// The folder of its programs, unless it is the one in use.
struct Toolchain(Option<PathBuf>);

impl Toolchain {
    /// Prefers the toolchain in use, and rustup. One from conda-forge goes in `target`.
    fn find_or_install() -> Result<Self, String> {
        let prefix = target().join("wasm-toolchain");
        let (own, installed) = (Self(None), Self(Some(prefix.join("bin"))));
        if own.has_target() {
            return Ok(own);
        }
        if installed.has_target() {
            return Ok(installed);
        }
        if run(Command::new("rustup").args(["target", "add", TRIPLE])).is_ok() {
            return Ok(own);
        }
        if Command::new("micromamba").arg("--version").output().is_err() {
            return Err(format!(
                "the npm package needs Rust's {TRIPLE} target, and rustup could not add it. With \
                 `micromamba` on PATH, this command will install a toolchain in {}",
                prefix.display()
            ));
        }
        run(Command::new("micromamba")
            .args(["create", "--yes", "--quiet", "--channel", "conda-forge", "--prefix"])
            .arg(prefix)
            .args([
                format!("rust={FALLBACK_RUST}"),
                format!("rust-std-{TRIPLE}={FALLBACK_RUST}"),
            ]))?;
        Ok(installed)
    }

    fn rustc(&self) -> PathBuf {
        self.0.as_ref().map_or("rustc".into(), |folder| folder.join("rustc"))
    }

    fn cargo(&self) -> Command {
        let Some(folder) = &self.0 else { return cargo() };
        let mut cargo = Command::new(folder.join("cargo"));
        cargo.env("RUSTC", self.rustc());
        cargo
    }

    fn has_target(&self) -> bool {
        let arguments = ["--print", "target-libdir", "--target", TRIPLE];
        let output = Command::new(self.rustc()).args(arguments).output();
        output.is_ok_and(|it| Path::new(String::from_utf8_lossy(&it.stdout).trim()).is_dir())
    }
}
