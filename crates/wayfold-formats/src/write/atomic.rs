//! Replaces a file whole or not at all.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};

use crate::Error;
use crate::error::Fault;
use crate::files::folder_of;

/// Writes `bytes` to a new file beside `path`, flushes it to disk, and renames it to `path`.
///
/// Readers see the old file or the new one, and a failure leaves the old one intact. A file that is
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
    let write = || match Draft::beside(path)? {
        Some(draft) => fill(&draft.file).and_then(|()| draft.publish()).map_err(unwritable),
        None => File::create(path).and_then(|file| fill(&file)).map_err(unwritable),
    };
    write().map_err(|fault| fault.in_file(path.display()))
}

/// Fails if [`write_atomically`] could not even start.
pub(super) fn probe(path: &Path) -> Result<(), Fault> {
    Draft::beside(path).map(drop)
}

/// A temporary file that is deleted unless it is published.
struct Draft {
    file: File,
    path: PathBuf,
    target: PathBuf,
}

impl Draft {
    /// `None` if `target` is a pipe or a device.
    fn beside(target: &Path) -> Result<Option<Self>, Fault> {
        let Ok(old) = fs::metadata(target) else {
            return Self::create(target.to_owned()).map(Some);
        };
        if old.is_dir() {
            return Err(Fault::of_access("this is a folder; name a file inside it"));
        }
        if !old.is_file() {
            return Ok(None);
        }
        if old.permissions().readonly() {
            return Err(Fault::of_access("cannot write the file: it is read-only"));
        }
        let draft = Self::create(target.canonicalize().map_err(unwritable)?)?;
        // Some file systems have no permissions to set, and the content matters more.
        _ = draft.file.set_permissions(old.permissions());
        Ok(Some(draft))
    }

    fn create(target: PathBuf) -> Result<Self, Fault> {
        static DRAFTS: AtomicU64 = AtomicU64::new(0);
        let folder = folder_of(&target);
        loop {
            let number = DRAFTS.fetch_add(1, Ordering::Relaxed);
            let path = folder.join(format!(".wayfold-{}-{number}.tmp", std::process::id()));
            match File::create_new(&path) {
                Ok(file) => return Ok(Self { file, path, target }),
                Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {}
                Err(error) if error.kind() == io::ErrorKind::NotFound => {
                    return Err(Fault::of_access(format!(
                        "there is no folder {}",
                        folder.display()
                    )));
                }
                Err(error) => return Err(unwritable(error)),
            }
        }
    }

    fn publish(self) -> io::Result<()> {
        self.file.sync_all()?;
        fs::rename(&self.path, &self.target)?;
        // This makes the new name survive a power cut, on the systems that can open a folder.
        _ = File::open(folder_of(&self.target)).and_then(|folder| folder.sync_all());
        Ok(())
    }
}

impl Drop for Draft {
    fn drop(&mut self) {
        // After publishing there is nothing left under this name.
        _ = fs::remove_file(&self.path);
    }
}

fn unwritable(error: io::Error) -> Fault {
    Fault::of_access(format!("cannot write the file: {error}"))
}
