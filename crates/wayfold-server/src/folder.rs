//! The folder that keeps uploaded maps.

use std::path::{Path, PathBuf};
use std::{fs, io};

use axum::http::StatusCode;
use wayfold::Map;
use wayfold_formats::{LoadOptions, NamedOption};

use crate::names::{self, bad_name};
use crate::refusal::Refusal;

const EXTENSION: &str = "wayfold";

pub(crate) struct Folder(PathBuf);

/// A file directly inside the folder.
pub(crate) struct MapFile(PathBuf);

impl Folder {
    pub(crate) fn open(path: &Path) -> io::Result<Self> {
        if !path.is_dir() {
            return Err(io::Error::other(format!("{}: there is no such folder", path.display())));
        }
        Ok(Self(path.to_owned()))
    }

    /// Every map, with its name.
    pub(crate) fn load(&self) -> io::Result<Vec<(String, Map)>> {
        let about = |error| io::Error::other(format!("{}: {error}", self.0.display()));
        // The folder is read as the server starts, so this is for whoever typed the command.
        let unreadable = |error: wayfold_formats::Error| {
            io::Error::other(error.message().spell(NamedOption::as_flag))
        };
        let (mut maps, mut options) = (Vec::new(), LoadOptions::default());
        options.expects_pieces = true;
        for entry in fs::read_dir(&self.0).map_err(about)? {
            let path = entry.map_err(about)?.path();
            let name = path.file_stem().unwrap_or_default().to_string_lossy();
            if path.extension().is_some_and(|it| it == EXTENSION) && !name.starts_with('.') {
                let loaded = wayfold_formats::open(&path, &options);
                maps.push((name.into_owned(), loaded.map_err(unreadable)?.map));
            }
        }
        Ok(maps)
    }

    pub(crate) fn file(&self, name: &str) -> Result<MapFile, Refusal> {
        names::check(name)?;
        if is_device(name) {
            return Err(bad_name(name, "is that of a device on Windows"));
        }
        Ok(MapFile(self.0.join(format!("{name}.{EXTENSION}"))))
    }
}

impl MapFile {
    /// Afterwards the file is the new map or the old one, whatever happens.
    pub(crate) fn save(&self, bytes: &[u8]) -> Result<(), Refusal> {
        if fs::symlink_metadata(&self.0).is_ok_and(|old| !old.is_file()) {
            let message = "in the server's folder, this name is a link or is not a file";
            return Err(Refusal::new(StatusCode::FORBIDDEN, "read_only", message));
        }
        wayfold_formats::write_atomically(&self.0, bytes).map_err(Refusal::internal)
    }
}

fn is_device(name: &str) -> bool {
    let stem = name.split('.').next().unwrap_or_default().to_ascii_lowercase();
    matches!(
        stem.as_bytes(),
        b"con"
            | b"prn"
            | b"aux"
            | b"nul"
            | [b'c', b'o', b'm', b'0'..=b'9']
            | [b'l', b'p', b't', b'0'..=b'9']
    )
}
