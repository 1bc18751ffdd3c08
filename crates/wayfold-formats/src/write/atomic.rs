//! Replaces a file whole or not at all.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::Path;

use atomic_write_file::AtomicWriteFile;

use crate::Error;
use crate::error::Fault;
use crate::files::folder_of;

/// Writes `bytes` to a new file beside `path`, flushes it to disk, and renames it to `path`.
///
/// Readers see the old file or the new one, and a failure leaves the old one intact. On Linux the new
/// file has no name until it is whole, so a process that is killed leaves nothing. A file that is
/// replaced keeps its permissions, and a symbolic link is followed. A pipe or a device cannot be
/// replaced, so it is simply written to.
///
/// # Errors
/// If the folder is missing, `path` is a folder or read-only, or the disk refuses.
pub fn write_atomically(path: impl AsRef<Path>, bytes: &[u8]) -> Result<(), Error> {
    write_atomically_with(path, |file| file.write_all(bytes))
}

/// As [`write_atomically`], for content that is made as it is written.
///
/// # Errors
/// Those of `write_atomically`, and of `fill`.
pub fn write_atomically_with(
    path: impl AsRef<Path>,
    fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<(), Error> {
    let path = path.as_ref();
    let fill = |file: &File| {
        let mut buffered = BufWriter::new(file);
        fill(&mut buffered).and_then(|()| buffered.flush())
    };
    let write = || match draft_beside(path)? {
        Some(draft) => fill(draft.as_file()).and_then(|()| draft.commit()).map_err(unwritable),
        None => File::create(path).and_then(|file| fill(&file)).map_err(unwritable),
    };
    write().map_err(|fault| fault.in_file(path.display()))
}

/// Fails if [`write_atomically`] could not even start.
pub(super) fn probe(path: &Path) -> Result<(), Fault> {
    draft_beside(path).map(drop)
}

/// `None` if `target` is a pipe or a device.
fn draft_beside(target: &Path) -> Result<Option<AtomicWriteFile>, Fault> {
    let target = match fs::metadata(target) {
        Ok(old) if old.is_dir() => {
            return Err(Fault::of_access("this is a folder; name a file inside it"));
        }
        Ok(old) if !old.is_file() => return Ok(None),
        Ok(old) if old.permissions().readonly() => {
            return Err(Fault::of_access("cannot write the file: it is read-only"));
        }
        Ok(_) => target.canonicalize().map_err(unwritable)?,
        Err(_) => target.to_owned(),
    };
    AtomicWriteFile::open(&target).map(Some).map_err(|error| match error.kind() {
        io::ErrorKind::NotFound => {
            Fault::of_access(format!("there is no folder {}", folder_of(&target).display()))
        }
        _ => unwritable(error),
    })
}

fn unwritable(error: io::Error) -> Fault {
    Fault::of_access(format!("cannot write the file: {error}"))
}
