//! Worlds, and the edits that a game makes on every tick.

use std::ffi::c_char;

use wayfold::{Shape, World};

use crate::map::MAPS;
use crate::status::guard;
use crate::table::{Kind, Table};
use crate::{WayfoldMap, WayfoldPoint, WayfoldStatus, WayfoldWorld, pointers};

pub(crate) static WORLDS: Table<World> = Table::new(Kind::World);

/// Makes a world with no obstacles. It shares the map, so one for each dungeon instance is cheap.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wayfold_world_new(
    map: WayfoldMap,
    world: *mut WayfoldWorld,
) -> WayfoldStatus {
    guard(|| {
        // SAFETY: the caller keeps to the header's rules.
        let world = unsafe { pointers::output("world", world) }?;
        *world = WORLDS.insert(World::new(MAPS.read(map, |entry| Ok(entry.map.clone()))?))?;
        Ok(())
    })
}

/// Makes a cheap copy of a world's obstacles and links as they are now. Searches on the copy do
/// not hold up edits of the original.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wayfold_world_snapshot(
    world: WayfoldWorld,
    snapshot: *mut WayfoldWorld,
) -> WayfoldStatus {
    guard(|| {
        // SAFETY: the caller keeps to the header's rules.
        let snapshot = unsafe { pointers::output("snapshot", snapshot) }?;
        *snapshot = WORLDS.insert(WORLDS.read(world, |world| Ok(world.clone()))?)?;
        Ok(())
    })
}

/// Frees a world.
#[unsafe(no_mangle)]
pub extern "C" fn wayfold_world_free(world: WayfoldWorld) -> WayfoldStatus {
    guard(|| WORLDS.remove(world))
}

/// Adds the obstacle `id`, or moves it: an upright box of this whole size, turned by `yaw` radians
/// from +X toward -Z (toward +Y if Z is up).
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wayfold_put_box(
    world: WayfoldWorld,
    id: *const c_char,
    center: WayfoldPoint,
    size: WayfoldPoint,
    yaw: f64,
) -> WayfoldStatus {
    let shape = Shape::Box { center: center.into(), size: size.into(), yaw };
    // SAFETY: the caller keeps to the header's rules.
    unsafe { edit(world, id, |world, id| world.put_obstacle(id, shape)) }
}

/// Adds the obstacle `id`, or moves it: an upright cylinder, whose `center` is halfway up.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wayfold_put_cylinder(
    world: WayfoldWorld,
    id: *const c_char,
    center: WayfoldPoint,
    radius: f64,
    height: f64,
) -> WayfoldStatus {
    let shape = Shape::Cylinder { center: center.into(), radius, height };
    // SAFETY: the caller keeps to the header's rules.
    unsafe { edit(world, id, |world, id| world.put_obstacle(id, shape)) }
}

/// Takes away the obstacle `id`, which must exist.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wayfold_remove_obstacle(
    world: WayfoldWorld,
    id: *const c_char,
) -> WayfoldStatus {
    // SAFETY: the caller keeps to the header's rules.
    unsafe { edit(world, id, World::remove_obstacle) }
}

unsafe fn edit(
    world: WayfoldWorld,
    id: *const c_char,
    change: impl FnOnce(&mut World, &str) -> Result<(), wayfold::Error>,
) -> WayfoldStatus {
    guard(|| {
        // SAFETY: the caller keeps to the header's rules.
        let id = unsafe { pointers::text("id", id) }?;
        WORLDS.write(world, |world| Ok(change(world, id)?))
    })
}
