//! A small map, and short ways to make calls.

use std::ffi::{CStr, c_char};
use std::ptr;

use wayfold_ffi::*;

/// A floor of 10 by 4 m.
pub const FLOOR: &str =
    r#"{"vertices": [0,0,0, 0,0,4, 10,0,4, 10,0,0], "indices": [0,1,2, 0,2,3]}"#;

pub fn at(x: f64, z: f64) -> WayfoldPoint {
    WayfoldPoint { x, y: 0.0, z }
}

pub fn last_error() -> String {
    unsafe { CStr::from_ptr(wayfold_last_error()) }.to_str().unwrap().to_owned()
}

#[track_caller]
pub fn ok(code: WayfoldError) {
    assert_eq!(code, WayfoldError::None, "{}", last_error());
}

#[track_caller]
pub fn fails(code: WayfoldError, expected: WayfoldError, words: &str) {
    assert_eq!(code, expected, "{}", last_error());
    assert!(last_error().contains(words), "{:?} does not say {words:?}", last_error());
}

/// What `call` writes through its last argument.
#[track_caller]
pub fn made<T: Default>(call: impl FnOnce(*mut T) -> WayfoldError) -> T {
    let mut result = T::default();
    ok(call(&mut result));
    result
}

/// Asks for the length, and then for the text.
#[track_caller]
pub fn text(call: impl Fn(*mut c_char, usize, *mut usize) -> WayfoldError) -> String {
    let mut length = 0;
    assert_eq!(call(ptr::null_mut(), 0, &mut length), WayfoldError::ShortBuffer);
    let mut bytes = vec![1_u8; length + 1];
    assert_eq!(call(bytes.as_mut_ptr().cast(), length, &mut length), WayfoldError::ShortBuffer);
    ok(call(bytes.as_mut_ptr().cast(), length + 1, &mut length));
    CStr::from_bytes_with_nul(&bytes).unwrap().to_str().unwrap().to_owned()
}

pub fn floor() -> WayfoldMap {
    made(|map| unsafe { wayfold_map_read(FLOOR.as_ptr(), FLOOR.len(), map) })
}

pub fn world(map: WayfoldMap) -> WayfoldWorld {
    made(|world| unsafe { wayfold_world_new(map, world) })
}

pub fn searcher(options: &CStr) -> WayfoldSearcher {
    made(|searcher| unsafe { wayfold_searcher_new(options.as_ptr(), searcher) })
}

/// A wall from x = 4 to 6, and from beyond z = 0 up to `end`.
pub fn put_wall(world: WayfoldWorld, end: f64) -> WayfoldError {
    let size = WayfoldPoint { x: 2.0, y: 2.0, z: 2.0 * end };
    unsafe { wayfold_put_box(world, c"wall".as_ptr(), at(5.0, 0.0), size, 0.0) }
}

/// The route along the floor, from x = 1 to 9.
pub fn cross(
    searcher: WayfoldSearcher,
    world: WayfoldWorld,
    points: &mut [WayfoldPoint],
) -> (WayfoldError, WayfoldRoute) {
    let (mut route, from, to) = (WayfoldRoute::default(), at(1.0, 1.0), at(9.0, 1.0));
    let (start, capacity) = (points.as_mut_ptr(), points.len());
    (unsafe { wayfold_find_path(searcher, world, from, to, &mut route, start, capacity) }, route)
}

#[track_caller]
pub fn crossing(searcher: WayfoldSearcher, world: WayfoldWorld) -> WayfoldRoute {
    let (code, route) = cross(searcher, world, &mut [at(0.0, 0.0); 8]);
    ok(code);
    route
}

/// Sends a request with no room for its answer.
pub fn send(searcher: WayfoldSearcher, world: WayfoldWorld, json: &str) -> WayfoldError {
    let (start, count) = (json.as_ptr().cast(), json.len());
    unsafe { wayfold_request(searcher, world, start, count, ptr::null_mut(), 0, &mut 0) }
}

pub fn last_answer(searcher: WayfoldSearcher) -> String {
    text(|text, capacity, length| unsafe { wayfold_last_answer(searcher, text, capacity, length) })
}
