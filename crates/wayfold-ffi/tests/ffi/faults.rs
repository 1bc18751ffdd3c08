//! A caller's mistakes get a code and a message.

use std::ptr::{null, null_mut};

use wayfold_ffi::WayfoldError::{
    InvalidHandle, InvalidMap, InvalidPointer, InvalidRequest, TooLarge,
};
use wayfold_ffi::*;

use crate::support::*;

#[test]
fn a_bad_pointer_is_named() {
    let (map, searcher, point) = (floor(), searcher(c"{}"), at(1.0, 1.0));
    let (world, step) = (world(map), WayfoldMove::default());
    let null_is = |code, name| fails(code, InvalidPointer, &format!("`{name}` is null"));
    unsafe {
        null_is(wayfold_map_open(null(), &mut 0), "path");
        null_is(wayfold_map_read(null(), 5, &mut 0), "bytes");
        null_is(wayfold_map_with_index(map, null_mut()), "indexed");
        null_is(wayfold_map_notes(map, null_mut(), 5, &mut 0), "text");
        null_is(wayfold_map_report(map, null_mut(), 0, null_mut()), "length");
        null_is(wayfold_world_new(map, null_mut()), "world");
        null_is(wayfold_searcher_new(null(), null_mut()), "searcher");
        null_is(wayfold_put_cylinder(world, null(), point, 1.0, 1.0), "id");
        null_is(
            wayfold_find_path(searcher, world, point, point, null_mut(), null_mut(), 0),
            "route",
        );
        null_is(wayfold_last_points(searcher, null_mut(), 1), "points");
        null_is(wayfold_slide(searcher, world, &step, 1, null_mut()), "results");
        null_is(wayfold_request(searcher, world, null(), 2, null_mut(), 0, &mut 0), "json");
        ok(wayfold_raycast(searcher, world, null(), 0, null_mut()));

        let askew = (&raw const step).wrapping_byte_add(1);
        fails(wayfold_slide(searcher, world, askew, 1, null_mut()), InvalidPointer, "misaligned");
        fails(wayfold_slide(searcher, world, &step, usize::MAX, null_mut()), TooLarge, "negative");
    }
}

#[test]
fn a_handle_that_was_freed_stays_dead() {
    let map = floor();
    let stale: Vec<_> = (0..100).map(|_| world(map)).collect();
    stale.iter().for_each(|&world| ok(wayfold_world_free(world)));
    let fresh: Vec<_> = (0..100).map(|_| world(map)).collect();
    for (stale, fresh) in stale.into_iter().zip(fresh) {
        fails(put_wall(stale, 1.0), InvalidHandle, "was freed");
        fails(wayfold_world_free(stale), InvalidHandle, "was freed");
        ok(put_wall(fresh, 1.0));
    }
}

#[test]
fn a_handle_of_another_kind_or_none_is_refused() {
    let (world, searcher) = (world(floor()), searcher(c"{}"));
    fails(cross(world, searcher, &mut []).0, InvalidHandle, "is that of a world");
    for handle in [0, 1, u64::MAX] {
        fails(cross(searcher, handle, &mut []).0, InvalidHandle, "was never given out");
    }
    ok(wayfold_map_free(0));
}

#[test]
fn bad_input_is_explained() {
    let (world, searcher, mut handle) = (world(floor()), searcher(c"{}"), 7);
    let code = unsafe { wayfold_map_open(c"gone.obj".as_ptr(), &mut handle) };
    fails(code, InvalidMap, "gone.obj: there is no such file");
    assert_eq!(handle, 0);

    let options = [
        (c"[]", "not a JSON object"),
        (cr#"{"to": [1, 0, 1]}"#, "which each call gives"),
        (cr#"{"partal": true}"#, "partial"),
        (cr#"{"digest": "0123456789abcdef"}"#, "more than a route"),
        (c"\xff", "not UTF-8"),
    ];
    for (json, words) in options {
        fails(unsafe { wayfold_searcher_new(json.as_ptr(), &mut handle) }, InvalidRequest, words);
    }

    let (points, mut results) = ([at(1.0, 1.0), at(f64::NAN, 1.0)], [WayfoldLanding::default(); 2]);
    let code =
        unsafe { wayfold_nearest_point(searcher, world, points.as_ptr(), 2, results.as_mut_ptr()) };
    fails(code, InvalidRequest, "item 1: the start has the coordinate NaN");
    fails(unsafe { wayfold_last_points(searcher, null_mut(), 0) }, InvalidRequest, "last answer");
    fails(send(searcher, world, &" ".repeat(2_000_000)), TooLarge, "past the limit");
    let stale = r#"{"ask": "world", "digest": "0123456789abcdef"}"#;
    fails(send(searcher, world, stale), WayfoldError::DigestMismatch, "0123456789abcdef");
}

#[test]
fn a_failed_search_leaves_no_route_to_fetch() {
    let (world, searcher) = (world(floor()), searcher(c"{}"));
    crossing(searcher, world);
    ok(wayfold_world_free(world));
    let (from, mut route) = (at(1.0, 1.0), WayfoldRoute::default());
    let code = unsafe { wayfold_find_path(searcher, world, from, from, &mut route, null_mut(), 0) };
    assert_eq!(code, InvalidHandle);
    fails(unsafe { wayfold_last_points(searcher, null_mut(), 0) }, InvalidRequest, "last answer");
}
