//! Saving a map, in the format that the file's extension names.

mod atomic;
mod glb;
mod lines;
mod model;
mod obj;
mod quads;
mod steps;

use std::path::Path;

use wayfold::Map;

pub use self::atomic::{write_atomically, write_atomically_with};
use self::lines::Drawing;
use self::model::Model;
use crate::error::{Fault, counted};
use crate::{Error, files};

/// Saves `map` as `.wayfold`, or as `.obj` or `.glb` for looking at, by the extension of `path`.
/// Readers see the old file or the new one, and a failure leaves the old one intact.
///
/// It gives a note for the user if the format cannot hold some of what the map stores.
///
/// ```no_run
/// let ground = wayfold_formats::open("path_ground.dat", &Default::default())?.map;
/// wayfold_formats::save(&ground.with_index(&Default::default())?, "ground.wayfold")?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// If the extension is none of these, or the file cannot be written.
pub fn save(map: &Map, path: impl AsRef<Path>) -> Result<Option<String>, Error> {
    let path = path.as_ref();
    let encode = || {
        let bytes = encoder(path)?(map)?;
        // A file that could not be opened again is no use.
        files::check_size(bytes.len() as u64).map(|()| bytes)
    };
    write_atomically(path, &encode().map_err(|fault| fault.in_file(path.display()))?)?;
    Ok(note_of_losses(map).filter(|_| files::extension_of(path) != "wayfold"))
}

fn note_of_losses(map: &Map) -> Option<String> {
    let counts = [
        (map.obstacles().len(), "obstacle"),
        (map.links().len(), "link"),
        (map.areas().len(), "area default"),
    ];
    let lost = Vec::from_iter(counts.iter().filter(|it| it.0 > 0).map(|it| counted(it.0, it.1)));
    (!lost.is_empty())
        .then(|| format!("left out what only a .wayfold file can hold: {}", lost.join(", ")))
}

/// Checks that [`save`] could write to `path`, so that a long build does not end in a refusal.
/// It leaves the disk as it was.
///
/// # Errors
/// As [`save`].
pub fn check_save_path(path: impl AsRef<Path>) -> Result<(), Error> {
    let path = path.as_ref();
    encoder(path).and_then(|_| atomic::probe(path)).map_err(|fault| fault.in_file(path.display()))
}

type Encoder = fn(&Map) -> Result<Vec<u8>, Fault>;

fn encoder(path: &Path) -> Result<Encoder, Fault> {
    match files::extension_of(path).as_str() {
        "wayfold" => Ok(|map| Ok(map.to_bytes())),
        "obj" => Ok(|map| match map.graph() {
            Some(graph) => Ok(Drawing::of(graph)?.obj()),
            None => Ok(obj::write(&Model::of(map)?)),
        }),
        "glb" => Ok(|map| match map.graph() {
            Some(graph) => Ok(Drawing::of(graph)?.glb(map.bounds())),
            None => Ok(glb::write(&Model::of(map)?)),
        }),
        _ => Err(Fault::new("to say what to write, end the name in .wayfold, .obj or .glb")),
    }
}
