//! Loading maps.

use std::collections::BTreeMap;
use std::ffi::c_char;
use std::ptr;

use serde_json::Value;
use wayfold::{IndexOptions, Map};
use wayfold_api::Report;
use wayfold_formats::{Format, LoadOptions, Loaded};

use crate::error::{Failure, guard, spell};
use crate::pointers::{self, TextOutput};
use crate::table::{Kind, Table};
use crate::{WayfoldError, WayfoldMap};

pub(crate) static MAPS: Table<MapEntry> = Table::new(Kind::Map);

pub(crate) struct MapEntry {
    pub(crate) map: Map,
    notes: String,
}

impl MapEntry {
    fn new(
        Loaded { map, format, notes, .. }: Loaded,
        index: Option<bool>,
    ) -> Result<Self, Failure> {
        let was_baked = map.bake_settings().is_some() && format != Format::Wayfold;
        let map = match index {
            Some(true) if map.index().is_none() => map.with_index(&IndexOptions::default())?,
            None if was_baked => map.with_suitable_index(|_| {}),
            _ => map,
        };
        Ok(Self { map, notes: Vec::from_iter(notes.iter().map(spell)).join("\n") })
    }
}

/// Loads the map in a file of any format that Wayfold reads. A scene is baked and indexed on the way.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wayfold_map_open(
    path: *const c_char,
    map: *mut WayfoldMap,
) -> WayfoldError {
    // SAFETY: the caller keeps to the header's rules.
    unsafe { wayfold_map_open_with(path, ptr::null(), map) }
}

/// As `wayfold_map_open`. `options` is null, or a JSON object that may have the "encoding" of a text
/// file, such as "windows-1252"; the "vehicle_type" whose lanes to read from a LIF file; the metres of
/// "drop" and "jump" for which a scene gets links; "index", which is false to leave a scene without
/// one, or true to index any map; and "pieces", which is false to bake a scene into a smaller map that
/// takes none.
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
        let (options, index) = unsafe { load_options(options) }?;
        *map = MAPS.insert(MapEntry::new(wayfold_formats::open(path, &options)?, index)?)?;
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
        let (options, index) = unsafe { load_options(options) }?;
        *map =
            MAPS.insert(MapEntry::new(wayfold_formats::read("map", bytes, &options)?, index)?)?;
        Ok(())
    })
}

/// Makes a second map that has an index, and so finds the same routes faster. This can take
/// seconds; a file from `wayfold convert` has its index already.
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

/// With the key "index", if that is given.
///
/// # Safety
/// `json` is null, or text that keeps to the header's rules.
unsafe fn load_options(json: *const c_char) -> Result<(LoadOptions, Option<bool>), Failure> {
    let (mut options, mut index) = (LoadOptions::default(), None);
    options.expects_pieces = true;
    if json.is_null() {
        return Ok((options, index));
    }
    let refusal = |cause| Failure::new(WayfoldError::InvalidRequest, format!("`options` {cause}"));
    // SAFETY: the caller's promise.
    let given: BTreeMap<String, Value> =
        serde_json::from_str(unsafe { pointers::text("options", json) }?)
            .map_err(|error| refusal(format!("is not a JSON object: {error}")))?;
    for (key, value) in given {
        let bad_value = |error| refusal(format!("has a bad {key:?}: {error}"));
        match &*key {
            "encoding" => options.encoding = serde_json::from_value(value).map_err(bad_value)?,
            "vehicle_type" => {
                options.vehicle_type = serde_json::from_value(value).map_err(bad_value)?
            }
            "drop" => options.scene.drop = serde_json::from_value(value).map_err(bad_value)?,
            "jump" => options.scene.jump = serde_json::from_value(value).map_err(bad_value)?,
            "pieces" => {
                options.expects_pieces = serde_json::from_value(value).map_err(bad_value)?
            }
            "index" => index = serde_json::from_value(value).map_err(bad_value)?,
            _ => {
                return Err(refusal(format!(
                    r#"has {key:?}, but takes "encoding", "vehicle_type", "drop", "jump", "index" and "pieces""#
                )));
            }
        }
    }
    Ok((options, index))
}
