//! Reading from disk: a map file, and the files beside it that it names.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Component, Path};

use crate::error::Fault;

/// The size of the largest map file: 2 GB. A larger one is refused before it is read.
pub const MAX_FILE_BYTES: u64 = 2_000_000_000;

pub(crate) fn check_size(bytes: u64) -> Result<(), Fault> {
    if bytes <= MAX_FILE_BYTES {
        return Ok(());
    }
    let limit = MAX_FILE_BYTES / 1_000_000_000;
    Err(Fault::too_large(format!("the file has {bytes} bytes, past the limit of {limit} GB")))
}

pub(crate) fn read_whole(path: &Path) -> Result<Vec<u8>, Fault> {
    let metadata = fs::metadata(path).map_err(unreadable)?;
    if metadata.is_dir() {
        return Err(Fault::of_access("this is a folder; name the map file inside it"));
    }
    check_size(metadata.len())?;
    let mut bytes = Vec::new();
    bytes.try_reserve_exact(metadata.len() as usize).map_err(|_| {
        Fault::too_large(format!(
            "there is not enough memory for the file's {} bytes",
            metadata.len()
        ))
    })?;
    // A pipe states no length, so the limit has to bound the reading too.
    let mut file = File::open(path).map_err(unreadable)?.take(MAX_FILE_BYTES + 1);
    file.read_to_end(&mut bytes).map_err(unreadable)?;
    check_size(bytes.len() as u64)?;
    Ok(bytes)
}

/// Where to look for the files that a map file names.
#[derive(Clone, Copy)]
pub(crate) enum Folder<'a> {
    /// That of the file at this path.
    Disk(&'a Path),
    /// Names, each with its content.
    Given(&'a [(&'a str, &'a [u8])]),
}

impl Folder<'_> {
    /// Reads the file at the relative path `name`. Messages call the file that names it `owner`.
    pub(crate) fn read(self, name: &str, owner: &str) -> Result<Vec<u8>, Fault> {
        let files = match self {
            Self::Disk(file) => return read_beside(file, name, owner),
            Self::Given(files) => files,
        };
        // Files that are dropped on a page come without their folders.
        let bare_name = name.rsplit(['/', '\\']).next().unwrap_or(name);
        let named = |name| files.iter().find(|file| file.0 == name);
        let file = named(name).or_else(|| named(bare_name));
        let missing = || Fault::new(format!("it was not given; give it together with the {owner}"));
        file.map(|file| file.1.to_vec()).ok_or_else(missing)
    }
}

/// If `file` is a link, as ROS installs them, the folder that it leads to is tried too.
fn read_beside(file: &Path, name: &str, owner: &str) -> Result<Vec<u8>, Fault> {
    read_inside(folder_of(file), name, owner).or_else(|fault| match file.canonicalize() {
        Ok(real) if file.is_symlink() && real.is_file() => {
            read_inside(folder_of(&real), name, owner)
        }
        _ => Err(fault),
    })
}

/// `name` must stay inside `folder`, even by way of links.
fn read_inside(folder: &Path, name: &str, owner: &str) -> Result<Vec<u8>, Fault> {
    let outside =
        || Fault::new(format!("it is outside the {owner}'s folder; move it beside the {owner}"));
    let name = name.replace('\\', "/");
    // Checked before the disk is asked, so that no message tells what exists outside the folder.
    let descends = |part| matches!(part, Component::Normal(_) | Component::CurDir);
    if !Path::new(&name).components().all(descends) {
        return Err(outside());
    }
    let folder = folder.canonicalize().map_err(unreadable)?;
    let path = folder.join(name).canonicalize().map_err(unreadable)?;
    if !path.starts_with(&folder) {
        return Err(outside());
    }
    if !path.is_file() {
        return Err(Fault::new("it is not an ordinary file"));
    }
    read_whole(&path)
}

/// The folder that holds `path`.
pub(crate) fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// The extension of `path` in lower case, or nothing.
pub(crate) fn extension_of(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase()
}

fn unreadable(error: io::Error) -> Fault {
    Fault::of_access(match error.kind() {
        io::ErrorKind::NotFound => "there is no such file".to_owned(),
        _ => format!("cannot read the file: {error}"),
    })
}
