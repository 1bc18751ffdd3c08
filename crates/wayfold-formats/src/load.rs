//! The way from a file to a map.

use std::path::Path;

use wayfold::Map;

use crate::error::Fault;
use crate::read::Input;
use crate::{Error, Format, LoadOptions, build, detect, files};

/// A map, and how it was read.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Loaded {
    /// The map, repaired and ready to search.
    pub map: Map,
    /// The format that the file turned out to have.
    pub format: Format,
    /// What was assumed or left out, one sentence each, for the user to see.
    pub notes: Vec<String>,
}

/// Loads the map in a file of any [`Format`]. A glTF file may name buffers, and a ROS map its
/// image, in its own folder.
///
/// # Errors
/// If the file cannot be read, is larger than [`MAX_FILE_BYTES`](crate::MAX_FILE_BYTES), holds no
/// valid map, or cannot honour one of the options.
pub fn open(path: impl AsRef<Path>, options: &LoadOptions) -> Result<Loaded, Error> {
    let path = path.as_ref();
    files::read_whole(path)
        .and_then(|bytes| load(&Input::new(path, &bytes, Some(files::folder_of(path))), options))
        .map_err(|fault| fault.in_file(path.display()))
}

/// Loads a map from the content of a file, which messages call `name`. It touches no file, so a
/// glTF model has to hold its own buffers, and a ROS map cannot be read.
///
/// # Errors
/// As [`open`].
pub fn read(name: &str, bytes: &[u8], options: &LoadOptions) -> Result<Loaded, Error> {
    files::check_size(bytes.len() as u64)
        .and_then(|()| load(&Input::new(Path::new(name), bytes, None), options))
        .map_err(|fault| fault.in_file(name))
}

fn load(input: &Input, options: &LoadOptions) -> Result<Loaded, Fault> {
    let format = detect::format_of(input)?;
    build::check_reader_options(format, options)?;
    let mut notes = Vec::new();
    let source = crate::read::source(format, input, options, &mut notes)?;
    let mut map = build::map(source, options, &mut notes)?;
    if let Some(choice) = options.keep_island {
        if map.index().is_some() {
            notes
                .push("--keep-island dropped the map's index; `convert --index` builds one".into());
        }
        map = map.keep_island(choice)?;
    }
    Ok(Loaded { map, format, notes })
}
