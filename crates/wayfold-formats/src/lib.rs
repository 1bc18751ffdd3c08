//! Reads and writes the map files of the [`wayfold`] engine.
//!
//! [`open`] and [`read`] tell the [`Format`] from the content, and give a repaired map with notes
//! on whatever they assumed. A level is baked on the way, as [`SceneOptions`] says.
//! [`save`] writes `.wayfold`, or OBJ and GLB for looking at.
//!
//! ```
//! use wayfold_formats::{Format, LoadOptions};
//!
//! let export = "x: 0,y: 0,z: 0\nx: 0,y: 0,z: 2,5\nx: 4,y: 0,z: 0\n\nindices:0,1,2,\nareas:0,";
//! let loaded = wayfold_formats::read("ground.dat", export.as_bytes(), &LoadOptions::default())?;
//! assert_eq!(loaded.format, Format::UnityText);
//! assert_eq!(loaded.map.bounds().max, [4.0, 0.0, 2.5]);
//! # Ok::<(), wayfold_formats::Error>(())
//! ```
//!
//! Errors and notes are [`Message`]s, in which a front end can call each option by its own name.
//!
//! Inside, `precount` refuses a huge file that is past a limit, `detect` names the format, that
//! format's module in `read` makes a `Source` of the bytes, and `build` makes the map of it.

#![cfg_attr(target_os = "unknown", allow(dead_code, reason = "a browser has no files to write"))]

mod build;
mod detect;
mod error;
mod files;
mod format;
mod load;
mod notes;
mod options;
mod precount;
mod read;
mod role;
mod rules;
mod scene;
mod stamp;
mod table;
mod text;
mod vector;
#[cfg(not(target_os = "unknown"))]
mod write;
mod wrong_file;

pub use error::Error;
pub use files::MAX_FILE_BYTES;
pub use format::Format;
pub use load::{Loaded, open, open_reporting, read, read_level, read_triangles, read_with_files};
pub use options::{LoadOptions, MeshRole, SceneOptions};
pub use read::scenario::{is_scenario, read_scenario};
pub use rules::{NameRule, Treatment};
pub use text::{decode_unicode, strict_json};
pub use wayfold_bake::{Message, NamedOption};
#[cfg(not(target_os = "unknown"))]
pub use write::{check_save_path, save, write_atomically, write_atomically_with};
pub use wrong_file::wrong_file_kind;
