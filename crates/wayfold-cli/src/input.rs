//! Opens the files that are not maps: requests, edits and agents.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use wayfold_formats::{decode_unicode, wrong_file_kind};

use crate::units::Bytes;
use crate::{Result, terminal};

/// `content` is what the file should hold, such as `edits`.
pub fn open(path: &Path, content: &str) -> Result<File> {
    let name = terminal::printable(path.display());
    if path.is_dir() {
        return Err(format!("{name}: this is a folder; give a file of {content}").into());
    }
    Ok(File::open(path).map_err(|error| format!("{name}: {error}"))?)
}

pub fn read_text(path: &Path, content: &str, most_bytes: u64) -> Result<String> {
    let (name, file) = (terminal::printable(path.display()), open(path, content)?);
    let (unreadable, mut bytes) = (|error| format!("{name}: {error}"), Vec::new());
    if file.metadata().map_err(unreadable)?.len() > most_bytes
        || file.take(most_bytes + 1).read_to_end(&mut bytes).map_err(unreadable)? as u64
            > most_bytes
    {
        return Err(format!("{name}: the file is past the limit of {}", Bytes(most_bytes)).into());
    }
    check_start(&name, &bytes)?;
    Ok(decode_unicode(&name, &bytes)?.into_owned())
}

/// Refuses a file that is a usual mistake, such as a Git LFS pointer.
pub fn check_start(name: &str, bytes: &[u8]) -> Result<()> {
    match wrong_file_kind(bytes) {
        Some(what) => Err(format!("{name}: this is {what}").into()),
        None => Ok(()),
    }
}
