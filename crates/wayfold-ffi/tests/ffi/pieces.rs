//! Pieces of a level, and the thread that indexes a world after them.

use std::time::Duration;
use std::{ptr, thread};

use wayfold_ffi::*;

use crate::support::*;

/// A floor up to x = 4, with a wall across it at x = 3.
const SCENE: &[u8] = b"o Floor\nv 0 0 0\nv 0 0 4\nv 4 0 4\nv 4 0 0\nf 1 2 3 4\n\
                       o Wall\nv 3 0 0\nv 3 0 4\nv 3 3 4\nv 3 3 0\nf 5 6 7 8\n";

fn scene(options: &std::ffi::CStr) -> WayfoldWorld {
    world(made(|it| unsafe {
        wayfold_map_read_with(SCENE.as_ptr(), SCENE.len(), options.as_ptr(), it)
    }))
}

fn put_deck(world: WayfoldWorld, indices: &[u32], areas: *const u8) -> WayfoldError {
    let deck = [at(4.0, 0.0), at(4.0, 4.0), at(10.0, 4.0), at(10.0, 0.0)];
    let (id, triangles) = (c"deck".as_ptr(), indices.len() / 3);
    unsafe {
        wayfold_put_piece(world, id, deck.as_ptr(), 4, indices.as_ptr(), triangles, areas, false)
    }
}

#[test]
fn pieces_come_and_go_and_a_snapshot_keeps_its_own() {
    let (world, searcher) = (scene(c"{}"), searcher(cr#"{"area_costs": {"3": 2}}"#));
    ok(put_deck(world, &[0, 1, 2, 0, 2, 3], [3, 3].as_ptr()));
    let snapshot = made(|it| unsafe { wayfold_world_snapshot(world, it) });
    ok(unsafe { wayfold_remove_piece(world, c"Wall".as_ptr()) });
    assert!((crossing(searcher, world).cost - 13.0).abs() < 1e-6);
    assert_eq!(crossing(searcher, snapshot).reason, WayfoldReason::Disconnected);
    [world, snapshot].into_iter().for_each(|it| ok(wayfold_world_free(it)));
}

#[test]
fn the_index_comes_back_by_itself() {
    let world = scene(c"{}");
    ok(put_deck(world, &[0, 1, 2, 0, 2, 3], ptr::null()));
    let is_indexed = || made(|it| unsafe { wayfold_world_has_index(world, it) });
    let has_come = (0..600).any(|_| {
        thread::sleep(Duration::from_millis(100));
        is_indexed()
    });
    assert!(has_come);
    ok(wayfold_world_free(world));
}

#[test]
fn a_bad_piece_is_refused() {
    let refusal = WayfoldError::InvalidRequest;
    fails(put_deck(scene(c"{}"), &[0, 1, 4], ptr::null()), refusal, "uses vertex 4 in triangle 0");
    fails(
        put_deck(scene(cr#"{"pieces": false}"#), &[0, 1, 2], ptr::null()),
        refusal,
        "takes no pieces",
    );
    let put = |count| unsafe {
        wayfold_put_piece(
            scene(c"{}"),
            c"p".as_ptr(),
            ptr::null(),
            count,
            ptr::null(),
            0,
            ptr::null(),
            false,
        )
    };
    fails(put(3), WayfoldError::InvalidPointer, "`vertices` is null");
    fails(put(usize::MAX), WayfoldError::TooLarge, "past the limit");
}
