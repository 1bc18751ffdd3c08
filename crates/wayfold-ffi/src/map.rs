//! Loading maps.

use std::collections::BTreeMap;
use std::ffi::c_char;
use std::ptr;

use wayfold::{IndexOptions, Map};
use wayfold_api::Report;
use wayfold_formats::{LoadOptions, Loaded};

use crate::error::{Failure, guard, spell};
use crate::pointers::{self, TextOutput};
use crate::table::{Kind, Table};
use crate::{WayfoldError, WayfoldMap};

pub(crate) static MAPS: Table<MapEntry> = Table::new(Kind::Map);

pub(crate) struct MapEntry {
    pub(crate) map: Map,
    notes: String,
}

impl From<Loaded> for MapEntry {
    fn from(loaded: Loaded) -> Self {
        Self { map: loaded.map, notes: Vec::from_iter(loaded.notes.iter().map(spell)).join("\n") }
    }
}

/// Loads the map in a file of any format that Wayfold reads. A scene is baked on the way.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wayfold_map_open(
    path: *const c_char,
    map: *mut WayfoldMap,
) -> WayfoldError {
    // SAFETY: the caller keeps to the header's rules.
    unsafe { wayfold_map_open_with(path, ptr::null(), map) }
}

/// As `wayfold_map_open`. `options` is null, or a JSON object that may have the "encoding" of a text
/// file, such as "windows-1252", and the "vehicle_type" whose lanes to read from a LIF file.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wayfold_map_open_with(
    path: *const c_char,
    options: *const c_char,
    map: *mut WayfoldMap,
) -> WayfoldError {
    guard(|| {
        // SAFETY: the caller keeps to the header's rules.
        let (map, path) = unsafe { (pointers::output("map", map)?, pointers::text("path", path)?) };
        // SAFETY: as above.
        let loaded = wayfold_formats::open(path, &unsafe { load_options(options) }?)?;
        *map = MAPS.insert(loaded.into())?;
        Ok(())
    })
}

/// As `wayfold_map_open`, from the content of a file. The bytes are not needed afterwards.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wayfold_map_read(
    bytes: *const u8,
    count: usize,
    map: *mut WayfoldMap,
) -> WayfoldError {
    // SAFETY: the caller keeps to the header's rules.
    unsafe { wayfold_map_read_with(bytes, count, ptr::null(), map) }
}

/// As `wayfold_map_read`, with the `options` of `wayfold_map_open_with`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wayfold_map_read_with(
    bytes: *const u8,
    count: usize,
    options: *const c_char,
    map: *mut WayfoldMap,
) -> WayfoldError {
    guard(|| {
        // SAFETY: the caller keeps to the header's rules.
        let (map, bytes) =
            unsafe { (pointers::output("map", map)?, pointers::input("bytes", bytes, count)?) };
        // SAFETY: as above.
        let loaded = wayfold_formats::read("map", bytes, &unsafe { load_options(options) }?)?;
        *map = MAPS.insert(loaded.into())?;
        Ok(())
    })
}

/// Makes a second map that has an index, and so finds the same routes faster. This can take
/// seconds; a file from `wayfold convert --index` has its index already.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wayfold_map_with_index(
    map: WayfoldMap,
    indexed: *mut WayfoldMap,
) -> WayfoldError {
    guard(|| {
        // SAFETY: the caller keeps to the header's rules.
        let indexed = unsafe { pointers::output("indexed", indexed) }?;
        let (map, notes) = MAPS.read(map, |it| Ok((it.map.clone(), it.notes.clone())))?;
        let map = map.with_index(&IndexOptions::default())?;
        *indexed = MAPS.insert(MapEntry { map, notes })?;
        Ok(())
    })
}

/// Writes what loading assumed or left out, a line each. Put it in the server's log.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wayfold_map_notes(
    map: WayfoldMap,
    text: *mut c_char,
    capacity: usize,
    length: *mut usize,
) -> WayfoldError {
    guard(|| {
        // SAFETY: the caller keeps to the header's rules.
        let output = unsafe { TextOutput::new(text, capacity, length) }?;
        MAPS.read(map, |entry| output.write(&entry.notes))
    })
}

/// Writes the map's size, islands and repairs, as `wayfold inspect --json` does.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wayfold_map_report(
    map: WayfoldMap,
    text: *mut c_char,
    capacity: usize,
    length: *mut usize,
) -> WayfoldError {
    guard(|| {
        // SAFETY: the caller keeps to the header's rules.
        let output = unsafe { TextOutput::new(text, capacity, length) }?;
        MAPS.read(map, |entry| output.write(&Report::of_map(&entry.map).to_json()))
    })
}

/// Frees the handle. The map itself lasts until its worlds are freed too.
#[unsafe(no_mangle)]
pub extern "C" fn wayfold_map_free(map: WayfoldMap) -> WayfoldError {
    guard(|| MAPS.remove(map))
}

/// # Safety
/// `json` is null, or text that keeps to the header's rules.
unsafe fn load_options(json: *const c_char) -> Result<LoadOptions, Failure> {
    let mut options = LoadOptions::default();
    if json.is_null() {
        return Ok(options);
    }
    let refusal = |cause| Failure::new(WayfoldError::InvalidRequest, format!("`options` {cause}"));
    // SAFETY: the caller's promise.
    let given: BTreeMap<String, Option<String>> =
        serde_json::from_str(unsafe { pointers::text("options", json) }?)
            .map_err(|error| refusal(format!("is not a JSON object of strings: {error}")))?;
    for (key, value) in given {
        match &*key {
            "encoding" => options.encoding = value,
            "vehicle_type" => options.vehicle_type = value,
            _ => {
                return Err(refusal(format!(
                    r#"has {key:?}, but takes "encoding" and "vehicle_type""#
                )));
            }
        }
    }
    Ok(options)
}
