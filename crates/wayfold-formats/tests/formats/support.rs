//! Short ways to load a fixture and to measure the map.

use wayfold::{Map, Point, Query, Route, Searcher, World};
use wayfold_formats::{Format, LoadOptions, Loaded, MeshRole, Message};

pub fn options(change: impl FnOnce(&mut LoadOptions)) -> LoadOptions {
    let mut options = LoadOptions::default();
    change(&mut options);
    options
}

pub fn as_navmesh() -> LoadOptions {
    options(|options| options.treat_as = Some(MeshRole::NavMesh))
}

/// Options under which any file of `format` loads without a guess at what it holds.
pub fn plain_options(format: Format) -> LoadOptions {
    let is_model = matches!(format, Format::Obj | Format::Gltf | Format::Glb);
    if is_model { as_navmesh() } else { LoadOptions::default() }
}

#[track_caller]
pub fn load_with(content: impl AsRef<[u8]>, options: &LoadOptions) -> Loaded {
    wayfold_formats::read("map", content.as_ref(), options).unwrap()
}

#[track_caller]
pub fn load(content: impl AsRef<[u8]>) -> Map {
    load_with(content, &as_navmesh()).map
}

#[track_caller]
pub fn refusal_with(content: impl AsRef<[u8]>, options: &LoadOptions) -> String {
    wayfold_formats::read("map", content.as_ref(), options).unwrap_err().to_string()
}

#[track_caller]
pub fn assert_refused(content: impl AsRef<[u8]>, words: &str) {
    assert_says(&refusal_with(content, &LoadOptions::default()), words);
}

#[track_caller]
pub fn assert_says(message: &(impl ToString + ?Sized), words: &str) {
    let message = message.to_string();
    assert!(message.contains(words), "{message:?} does not say {words:?}");
}

pub fn joined(notes: &[Message]) -> String {
    Vec::from_iter(notes.iter().map(Message::to_string)).join("\n")
}

#[track_caller]
pub fn assert_same(content: impl AsRef<[u8]>, clean: impl AsRef<[u8]>) {
    let shown = String::from_utf8_lossy(content.as_ref());
    assert!(load(&content).to_bytes() == load(clean).to_bytes(), "another map from {shown:?}");
}

#[track_caller]
pub fn assert_near(value: f64, expected: f64, tolerance: f64) {
    assert!((value - expected).abs() <= tolerance, "{value} is not {expected}");
}

pub fn ground(map: &Map) -> f64 {
    let islands =
        map.grid().map_or_else(|| map.navmesh().unwrap().islands(), |grid| grid.islands());
    islands.iter().map(|island| island.ground).sum()
}

pub fn islands(map: &Map) -> usize {
    map.navmesh().unwrap().islands().len()
}

/// The areas that occur, in rising order.
pub fn areas(map: &Map) -> Vec<u8> {
    let areas = map.navmesh().unwrap().polygons().map(|polygon| polygon.area());
    Vec::from_iter(std::collections::BTreeSet::from_iter(areas))
}

pub fn corners(map: &Map) -> [Point; 2] {
    [map.bounds().min, map.bounds().max]
}

/// The length of the shortest route, if there is one.
pub fn distance(map: &Map, from: Point, to: Point) -> Option<f64> {
    match Searcher::new().find_path(&World::new(map.clone()), &Query::new(from, to)).unwrap() {
        Route::Complete(path) => Some(path.length),
        Route::Partial(..) | Route::Unreachable(_) => None,
    }
}

pub fn utf16(text: &str, bytes_of: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(bytes_of).collect()
}
