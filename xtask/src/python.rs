//! Builds, tests and lints the Python, with tools that it installs in `target`.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::cargo::Workspace;
use crate::conformance;
use crate::shell::{run, target};

const PACKAGE: &str = "packages/python";
const TOOLS: [&str; 7] = [
    "maturin==1.17.3",
    "mypy==2.5.0",
    "networkx==3.6.1",
    "numpy==2.4.6",
    "pytest==9.2.0",
    "ruff==0.17.8",
    "trimesh==5.2.6",
];
const PEERS: [&str; 2] = ["pyastar2d==1.1.4", "scipy==1.17.1"];

/// A virtual environment.
struct Environment(PathBuf);

/// The tests run on the package as pip installs it from its folder. Optimising it would take longer than they do.
pub fn test() -> Result<(), String> {
    let (tools, set) = (Environment::with_tools()?, conformance::write()?);
    tools.install_package("tool")?;
    let tests = ["--quiet", "-p", "no:cacheprovider", PACKAGE];
    run(tools.module("pytest").args(tests).env("WAYFOLD_CONFORMANCE", set))
}

/// Installs the last commit by its git URL. That builds it from nothing, so it is not optimised.
pub fn test_git_url() -> Result<(), String> {
    let root = Workspace::Product.folder();
    let url = format!("git+file://{}#subdirectory={PACKAGE}", root.display());
    Environment::try_alone(|fresh| {
        run(fresh
            .pip("install")
            .args([&*url, "--config-settings=build-args=--profile=tool"])
            .env_remove("CARGO_TARGET_DIR"))
    })
}

pub fn lint() -> Result<(), String> {
    let tools = Environment::with_tools()?;
    run(tools.module("ruff").args(["format", "--check", "bench", PACKAGE]))?;
    run(tools.module("ruff").args(["check", "bench", PACKAGE]))?;
    let sources = ["bench", "packages/python/python", "packages/python/tools"];
    run(tools
        .module("mypy")
        .args(sources)
        .args(["--strict", "--cache-dir"])
        .arg(tools.0.join("mypy-cache")))
}

pub fn generate_types() -> Result<(), String> {
    run(Environment::with_tools()?.python().arg("packages/python/tools/generate.py"))
}

/// Writes the wheel into `folder`, and tries it. `notices` are the licences that must go with it.
pub fn build_wheel(folder: &Path, notices: &str) -> Result<(), String> {
    let included = Workspace::Product.folder().join(PACKAGE).join("LICENSE-THIRD-PARTY");
    fs::write(&included, notices).map_err(|error| format!("{}: {error}", included.display()))?;
    let build = ["build", "--release", "--manifest-path", "packages/python/Cargo.toml", "--out"];
    run(Environment::with_tools()?.module("maturin").args(build).arg(folder))?;
    let files = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    let wheels = files.filter(|path| path.extension().is_some_and(|it| it == "whl"));
    Environment::try_alone(|fresh| run(fresh.pip("install").args(wheels)))
}

pub fn bench(options: &[&str]) -> Result<(), String> {
    let tools = Environment::with_tools()?;
    run(tools.pip("install").args(PEERS))?;
    tools.install_package("release")?;
    // With the package named too, both sides have the engine with the same features.
    let native = ["--package=wayfold-api", "--package=wayfold-python", "--example=time_routes"];
    Workspace::Product.cargo("build", &[&native[..], &["--release"]].concat())?;
    let native = target().join("release/examples/time_routes");
    run(tools.python().arg("bench/python_routes.py").arg(native).args(options))
}

impl Environment {
    fn at(folder: PathBuf) -> Result<Self, String> {
        let environment = Self(folder);
        if !Path::new(environment.python().get_program()).exists() {
            run(Command::new("python3").args(["-m", "venv"]).arg(&environment.0))
                .map_err(|error| format!("{error}; this needs Python 3.11 or later, with venv"))?;
        }
        Ok(environment)
    }

    fn with_tools() -> Result<Self, String> {
        let environment = Self::at(target().join("python"))?;
        run(environment.pip("install").args(TOOLS)).map(|()| environment)
    }

    /// Has `install` put the package into an empty environment, and finds a route with it there.
    fn try_alone(install: impl FnOnce(&Self) -> Result<(), String>) -> Result<(), String> {
        let folder = target().join("python-alone");
        _ = fs::remove_dir_all(&folder);
        let fresh = Self::at(folder)?;
        install(&fresh)?;
        let route = "wayfold.from_grid([[0, 0]]).find_path([0.5, 0, 0.5], [1.5, 0, 0.5])";
        // `-I` keeps the checkout off the path.
        run(fresh.python().args([
            "-I",
            "-c",
            &format!("import wayfold; assert {route}.length == 1"),
        ]))
    }

    /// It is built in `target`, so it shares what Cargo has there.
    fn install_package(&self, profile: &str) -> Result<(), String> {
        run(self
            .pip("install")
            .args(["--force-reinstall", "--no-deps"])
            .arg(format!("--config-settings=build-args=--profile={profile}"))
            .arg(Workspace::Product.folder().join(PACKAGE))
            .env("CARGO_TARGET_DIR", target()))
    }

    fn python(&self) -> Command {
        let mut python = Command::new(self.0.join(if cfg!(windows) {
            "Scripts/python.exe"
        } else {
            "bin/python"
        }));
        python.env("PYTHONDONTWRITEBYTECODE", "1");
        python
    }

    fn module(&self, name: &str) -> Command {
        let mut python = self.python();
        python.args(["-m", name]);
        python
    }

    fn pip(&self, command: &str) -> Command {
        let mut pip = self.module("pip");
        pip.args([command, "--quiet", "--disable-pip-version-check"]);
        pip
    }
}
