//! Finds a .NET SDK, or installs one from conda-forge.

use std::path::{Path, PathBuf};
use std::process::Command;

use crate::shell::run;

const OLDEST_SDK: u32 = 8;

pub struct Dotnet(PathBuf);

impl Dotnet {
    /// Prefers the SDK on `PATH`. One that it installs goes in `target`.
    pub fn find_or_install(target: &Path) -> Result<Self, String> {
        let prefix = target.join("dotnet-sdk");
        let installed = Self(prefix.join("lib/dotnet/dotnet"));
        let on_path = Self("dotnet".into());
        if on_path.has_sdk() {
            return Ok(on_path);
        }
        if installed.has_sdk() {
            return Ok(installed);
        }
        if Command::new("micromamba").arg("--version").output().is_err() {
            return Err(format!(
                "the C# tests need the .NET {OLDEST_SDK} SDK. Put its `dotnet` on PATH; or put \
                 `micromamba` there, and this command will install the SDK in {}",
                prefix.display()
            ));
        }
        run(Command::new("micromamba")
            .args(["create", "--yes", "--quiet", "--channel", "conda-forge", "--prefix"])
            .args([prefix, format!("dotnet-sdk={OLDEST_SDK}").into()]))?;
        Ok(installed)
    }

    pub fn command(&self) -> Command {
        let mut command = Command::new(&self.0);
        command.envs([
            ("DOTNET_CLI_TELEMETRY_OPTOUT", "1"),
            ("DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE", "1"),
            ("DOTNET_GENERATE_ASPNET_CERTIFICATE", "0"),
            ("DOTNET_NOLOGO", "1"),
            // The tests make their own culture, so the machine needs no ICU.
            ("DOTNET_SYSTEM_GLOBALIZATION_INVARIANT", "1"),
        ]);
        command
    }

    fn has_sdk(&self) -> bool {
        let Ok(output) = self.command().arg("--list-sdks").output() else { return false };
        let major = |line: &str| line.split('.').next()?.parse::<u32>().ok();
        String::from_utf8_lossy(&output.stdout).lines().any(|line| major(line) >= Some(OLDEST_SDK))
    }
}
