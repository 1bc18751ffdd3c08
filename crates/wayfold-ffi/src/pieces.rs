//! Putting and removing pieces of a level.

use std::ffi::c_char;

use wayfold::Piece;

use crate::error::{Failure, guard};
use crate::world::edit_aside;
use crate::world::indexer;
use crate::{WayfoldError, WayfoldPoint, WayfoldWorld, pointers};

/// Adds the piece `id`, or replaces it, and bakes what it touches. The map must be a scene, or a file
/// from `wayfold bake --editable`. Other threads search and step the world as it was until that is done.
///
/// `indices` has three vertices for each triangle, anticlockwise as seen from outside. `areas` is null,
/// or has the area of each triangle. With `obstacle`, none of it is floor. The lists are not needed
/// afterwards.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wayfold_put_piece(
    world: WayfoldWorld,
    id: *const c_char,
    vertices: *const WayfoldPoint,
    vertex_count: usize,
    indices: *const u32,
    triangle_count: usize,
    areas: *const u8,
    obstacle: bool,
) -> WayfoldError {
    guard(|| {
        let counts = [
            ("vertices", vertex_count, wayfold::limits::MAX_VERTICES),
            ("triangles", triangle_count, wayfold::limits::MAX_TRIANGLES),
        ];
        if let Some((what, count, limit)) = counts.into_iter().find(|it| it.1 > it.2) {
            let message = format!("{count} {what} are past the limit of {limit}");
            return Err(Failure::new(WayfoldError::TooLarge, message));
        }
        // SAFETY: the caller keeps to the header's rules.
        let (id, vertices, indices, areas) = unsafe {
            (
                pointers::text("id", id)?,
                pointers::input("vertices", vertices, vertex_count)?,
                pointers::input("indices", indices.cast::<[u32; 3]>(), triangle_count)?,
                pointers::input("areas", areas, if areas.is_null() { 0 } else { triangle_count })?,
            )
        };
        let mut piece =
            Piece::new(vertices.iter().map(|&it| it.into()).collect(), indices.to_vec());
        piece.areas = areas.to_vec();
        piece.obstacle_only = vec![true; if obstacle { triangle_count } else { 0 }];
        edit_aside(world, |world| world.put_piece(id, piece))??;
        indexer::catch_up(world)
    })
}

/// Takes away the piece `id`, which must exist. A scene's own named objects are pieces too.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wayfold_remove_piece(
    world: WayfoldWorld,
    id: *const c_char,
) -> WayfoldError {
    guard(|| {
        // SAFETY: the caller keeps to the header's rules.
        let id = unsafe { pointers::text("id", id) }?;
        edit_aside(world, |world| world.remove_piece(id))??;
        indexer::catch_up(world)
    })
}
