//! Other people's maps, which are not in this repository, and where to get them.

use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow};

/// A public file that a benchmark reads.
#[derive(Clone, Copy)]
pub struct DataFile {
    /// Its path in the data folder.
    pub name: &'static str,
    /// The GitHub repository that publishes it, and the commit.
    pub repository: (&'static str, &'static str),
    /// Its path in that repository.
    pub source: &'static str,
}

/// The option that says where the files are.
#[derive(clap::Args)]
pub struct DataFolder {
    /// The folder of maps [default: ../shared/data, from the project's root]
    #[arg(long = "data", value_name = "DIR")]
    path: Option<PathBuf>,
}

impl DataFolder {
    /// The content of `file`, or an error that says where to get it.
    pub fn read(&self, file: DataFile) -> Result<Vec<u8>> {
        let path = self.path().join(file.name);
        std::fs::read(&path).map_err(|error| {
            let (repository, commit) = file.repository;
            anyhow!(
                "cannot read {}: {error}\n\
                 Save it there from https://github.com/{repository}/blob/{commit}/{}\n\
                 or name the folder that has {} with --data DIR.",
                path.display(),
                file.source,
                file.name,
            )
        })
    }

    fn path(&self) -> PathBuf {
        self.path.clone().unwrap_or_else(|| {
            let bench = Path::new(env!("CARGO_MANIFEST_DIR"));
            bench.ancestors().nth(2).unwrap_or(bench).join("shared/data")
        })
    }
}
