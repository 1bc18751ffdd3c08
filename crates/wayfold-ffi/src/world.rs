//! Worlds, and the edits that a game makes on every tick.

pub(crate) mod indexer;

use std::ffi::c_char;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use wayfold::{Shape, World};
use wayfold_api::Session;

use self::indexer::Indexer;
use crate::error::{Failure, guard};
use crate::map::MAPS;
use crate::table::{Kind, Table};
use crate::{WayfoldError, WayfoldMap, WayfoldPoint, WayfoldWorld, pointers};

pub(crate) static WORLDS: Table<WorldEntry> = Table::new(Kind::World);

pub(crate) struct WorldEntry {
    /// It has its own lock, so that other threads can search the snapshot during a step.
    session: Mutex<Session>,
    /// Of the session's world, as the last edit left it.
    snapshot: World,
    /// Whoever holds this may edit. It is taken before the world's own lock, which searches need too.
    turn: Arc<Mutex<()>>,
    /// Whether it began with an index.
    pub(crate) wants_index: bool,
    pub(crate) indexer: Indexer,
}

impl WorldEntry {
    fn insert(world: World) -> Result<WayfoldWorld, Failure> {
        let wants_index = [world.map(), world.first_map()].iter().any(|map| map.index().is_some());
        let (session, (turn, indexer)) =
            (Mutex::new(Session::new(world.clone())), Default::default());
        WORLDS.insert(Self { session, snapshot: world, turn, wants_index, indexer })
    }

    pub(crate) fn world(&self) -> &World {
        &self.snapshot
    }

    /// For what changes only the crowd.
    pub(crate) fn session(&self) -> Result<MutexGuard<'_, Session>, Failure> {
        self.session.lock().map_err(|_| WORLDS.broken())
    }

    fn edit<R>(&mut self, change: impl FnOnce(&mut Session) -> R) -> Result<R, Failure> {
        let session = self.session.get_mut().map_err(|_| WORLDS.broken())?;
        let outcome = change(session);
        self.snapshot = session.world().clone();
        Ok(outcome)
    }
}

fn in_turn<R>(
    world: WayfoldWorld,
    work: impl FnOnce() -> Result<R, Failure>,
) -> Result<R, Failure> {
    let turn = WORLDS.read(world, |entry| Ok(Arc::clone(&entry.turn)))?;
    let _held = turn.lock().unwrap_or_else(PoisonError::into_inner);
    work()
}

/// For a quick edit, which searches wait for.
pub(crate) fn edit_in_place<R>(
    world: WayfoldWorld,
    change: impl FnOnce(&mut Session) -> R,
) -> Result<R, Failure> {
    in_turn(world, || WORLDS.write(world, |entry| entry.edit(change)))
}

/// For a slow edit, which is made to a copy. Only other edits wait for it.
pub(crate) fn edit_aside<R>(
    world: WayfoldWorld,
    change: impl FnOnce(&mut World) -> R,
) -> Result<R, Failure> {
    in_turn(world, || {
        let mut copy = WORLDS.read(world, |entry| Ok(entry.world().clone()))?;
        let outcome = change(&mut copy);
        // The old world is freed once the lock is.
        WORLDS.write(world, |entry| entry.edit(|it| std::mem::swap(it.world_mut(), &mut copy)))?;
        Ok(outcome)
    })
}

/// Makes a world with the obstacles and links that the map stores. It shares the map, so one for
/// each dungeon instance is cheap.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wayfold_world_new(
    map: WayfoldMap,
    world: *mut WayfoldWorld,
) -> WayfoldError {
    guard(|| {
        // SAFETY: the caller keeps to the header's rules.
        let world = unsafe { pointers::output("world", world) }?;
        *world = WorldEntry::insert(World::new(MAPS.read(map, |entry| Ok(entry.map.clone()))?))?;
        Ok(())
    })
}

/// Makes a cheap copy of a world's pieces, obstacles and links as they are now, without its agents.
/// Searches on the copy do not hold up edits of the original.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wayfold_world_snapshot(
    world: WayfoldWorld,
    snapshot: *mut WayfoldWorld,
) -> WayfoldError {
    guard(|| {
        // SAFETY: the caller keeps to the header's rules.
        let snapshot = unsafe { pointers::output("snapshot", snapshot) }?;
        *snapshot = WorldEntry::insert(WORLDS.read(world, |entry| Ok(entry.world().clone()))?)?;
        Ok(())
    })
}

/// Tells whether the world has an index now. Pieces cost it the one that it had, until another is built.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wayfold_world_has_index(
    world: WayfoldWorld,
    has_index: *mut bool,
) -> WayfoldError {
    guard(|| {
        // SAFETY: the caller keeps to the header's rules.
        let has_index = unsafe { pointers::output("has_index", has_index) }?;
        *has_index = WORLDS.read(world, |entry| Ok(entry.world().map().index().is_some()))?;
        Ok(())
    })
}

/// Frees a world. It waits if the world's index is being built again.
#[unsafe(no_mangle)]
pub extern "C" fn wayfold_world_free(world: WayfoldWorld) -> WayfoldError {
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
) -> WayfoldError {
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
) -> WayfoldError {
    let shape = Shape::Cylinder { center: center.into(), radius, height };
    // SAFETY: the caller keeps to the header's rules.
    unsafe { edit(world, id, |world, id| world.put_obstacle(id, shape)) }
}

/// Takes away the obstacle `id`, which must exist.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wayfold_remove_obstacle(
    world: WayfoldWorld,
    id: *const c_char,
) -> WayfoldError {
    // SAFETY: the caller keeps to the header's rules.
    unsafe { edit(world, id, World::remove_obstacle) }
}

/// Switches the obstacle `id` on or off, as a door shuts or opens. It may be so already.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wayfold_switch_obstacle(
    world: WayfoldWorld,
    id: *const c_char,
    enabled: bool,
) -> WayfoldError {
    // SAFETY: the caller keeps to the header's rules.
    unsafe { edit(world, id, |world, id| world.switch_obstacle(id, enabled)) }
}

unsafe fn edit(
    world: WayfoldWorld,
    id: *const c_char,
    change: impl FnOnce(&mut World, &str) -> Result<(), wayfold::Error>,
) -> WayfoldError {
    guard(|| {
        // SAFETY: the caller keeps to the header's rules.
        let id = unsafe { pointers::text("id", id) }?;
        Ok(edit_in_place(world, |session| change(session.world_mut(), id))??)
    })
}
