//! The way from a file to a map.

use std::fs::File;
use std::path::Path;

use wayfold::{IslandChoice, Map, Triangles};
use wayfold_bake::{Level, Message, NamedOption, message};

use crate::error::Fault;
use crate::notes::Notes;
use crate::read::{Input, Source};
use crate::{Error, Format, LoadOptions, build, detect, files, precount};

/// A map, and how it was read.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Loaded {
    /// The map, repaired and ready to search.
    pub map: Map,
    /// The format that the file turned out to have.
    pub format: Format,
    /// What was assumed or left out, one sentence each, for the user to see.
    pub notes: Vec<Message>,
}

impl Loaded {
    /// The [keys](NamedOption::key) of the options that can change how this file is read, for a form to offer.
    /// Rules by name, `keep_island` and `coordinates` are not listed.
    pub fn choices(&self) -> Vec<&'static str> {
        build::choices(self.format, &self.map)
    }
}

/// Loads the map in a file of any [`Format`]. A glTF file may name buffers, and a ROS map its
/// image, in its own folder.
///
/// ```no_run
/// let mut options = wayfold_formats::LoadOptions::default();
/// options.scene.radius = Some(0.4);
/// let loaded = wayfold_formats::open("level.glb", &options)?;
/// loaded.notes.iter().for_each(|note| eprintln!("{note}"));
/// let world = wayfold::World::new(loaded.map);
/// # Ok::<(), wayfold_formats::Error>(())
/// ```
///
/// # Errors
/// If the file cannot be read, is larger than [`MAX_FILE_BYTES`](crate::MAX_FILE_BYTES), holds no
/// valid map, or cannot honour one of the options.
pub fn open(path: impl AsRef<Path>, options: &LoadOptions) -> Result<Loaded, Error> {
    open_reporting(path, options, |_| {})
}

/// As [`open`]. If the file is a scene, `progress` is called with the share baked, from 0 to 1.
pub fn open_reporting(
    path: impl AsRef<Path>,
    options: &LoadOptions,
    mut progress: impl FnMut(f64),
) -> Result<Loaded, Error> {
    let path = path.as_ref();
    check_file(path, options)
        .and_then(|()| files::read_whole(path))
        .and_then(|bytes| {
            let folder = files::Folder::Disk(path);
            load(&Input::new(path, &bytes, Some(folder), options)?, options, &mut progress)
        })
        .map_err(|fault| fault.in_file(path.display()))
}

/// Loads a map from the content of a file, which messages call `name`. It touches no file, so a
/// glTF model has to hold its own buffers, and a ROS map cannot be read.
///
/// # Errors
/// As [`open`].
pub fn read(name: &str, bytes: &[u8], options: &LoadOptions) -> Result<Loaded, Error> {
    check_bytes(name, bytes, options)
        .and_then(|()| {
            load(&Input::new(Path::new(name), bytes, None, options)?, options, &mut |_| {})
        })
        .map_err(|fault| fault.in_file(name))
}

/// As [`read`], with the files that this one may name: a glTF model's buffers, a ROS map's image, or
/// a DIMACS graph's coordinates. Each is a name and its content. `progress` is as in
/// [`open_reporting`].
pub fn read_with_files(
    name: &str,
    bytes: &[u8],
    others: &[(&str, &[u8])],
    options: &LoadOptions,
    mut progress: impl FnMut(f64),
) -> Result<Loaded, Error> {
    let folder = Some(files::Folder::Given(others));
    check_bytes(name, bytes, options)
        .and_then(|()| Input::new(Path::new(name), bytes, folder, options))
        .and_then(|input| load(&input, options, &mut progress))
        .map_err(|fault| fault.in_file(name))
}

/// As [`read`] of a JSON mesh that has these triangles, for a caller that holds them in memory.
///
/// # Errors
/// As [`read`].
pub fn read_triangles(
    name: &str,
    triangles: Triangles,
    options: &LoadOptions,
) -> Result<Loaded, Error> {
    let (format, source) = (Format::JsonMesh, Source::Triangles(triangles));
    build::check_options(format, options)
        .and_then(|()| finish(format, source, Notes::default(), options, &mut |_| {}))
        .map_err(|fault| fault.in_file(name))
}

/// The triangles that [`read`] would bake, with the name rules, mirroring and scale applied. The
/// other settings, and the up axis, are for the caller to give to [`wayfold_bake::bake`].
///
/// # Errors
/// As [`read`], or if the format has no triangles.
pub fn read_level(name: &str, bytes: &[u8], options: &LoadOptions) -> Result<Level, Error> {
    check_bytes(name, bytes, options)
        .and_then(|()| Input::new(Path::new(name), bytes, None, options))
        .and_then(|input| content(&input, options, &mut Notes::default()))
        .and_then(|(_, source)| build::level(source, options))
        .map_err(|fault| fault.in_file(name))
}

/// Any trouble in opening it is left for the reading to report. A pipe can be opened only once.
fn check_file(path: &Path, options: &LoadOptions) -> Result<(), Fault> {
    let Some(length) = path.metadata().ok().filter(|it| it.is_file()).map(|it| it.len()) else {
        return Ok(());
    };
    files::check_size(length)?;
    File::open(path).map_or(Ok(()), |file| precount::check(path, length, file, options))
}

fn check_bytes(name: &str, bytes: &[u8], options: &LoadOptions) -> Result<(), Fault> {
    files::check_size(bytes.len() as u64)?;
    precount::check(Path::new(name), bytes.len() as u64, bytes, options)
}

fn content(
    input: &Input,
    options: &LoadOptions,
    notes: &mut Notes,
) -> Result<(Format, Source), Fault> {
    let format = detect::format_of(input)?;
    build::check_options(format, options)?;
    Ok((format, crate::read::source(format, input, options, notes)?))
}

fn load(
    input: &Input,
    options: &LoadOptions,
    progress: &mut dyn FnMut(f64),
) -> Result<Loaded, Fault> {
    let mut notes = Notes::default();
    let (format, source) = content(input, options, &mut notes)?;
    finish(format, source, notes, options, progress)
}

fn finish(
    format: Format,
    source: Source,
    mut notes: Notes,
    options: &LoadOptions,
    progress: &mut dyn FnMut(f64),
) -> Result<Loaded, Fault> {
    let mut map = build::map(format, source, options, &mut notes, progress)?;
    if matches!(format, Format::UnityText | Format::UnityExport) != options.mirror_x {
        map = map.with_left_handed_axes(true);
    }
    if let Some(choice) = options.keep_island {
        let option = NamedOption::new("keep_island");
        if matches!(choice, IslandChoice::Triangle(_)) && map.bake_settings().is_some() {
            return Err(Fault::new(message!(
                "a baked map keeps none of the scene's triangles; give ",
                option,
                " a point or `largest`"
            )));
        }
        if map.index().is_some() {
            let index = NamedOption::renamed("Map::with_index", "index");
            notes.push(message!(option, " dropped the map's index; ", index, " builds one"));
        }
        map = map.keep_island(choice)?;
    }
    Ok(Loaded { map, format, notes: notes.into_vec() })
}
