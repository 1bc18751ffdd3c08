//! Keeping worlds across restarts: bringing them back, and saving what is not saved as it happens.
//!
//! An edit is kept before it is answered. A crowd changes at every step, so it is kept about once a
//! second: by its own requests while they come, and from here once they stop.

use std::io;
use std::sync::Arc;
use std::time::{Duration, Instant};

use wayfold::{Edit, Map};
use wayfold_api::{Session, replay};

use crate::maps::{Maps, Served};
use crate::slot::{CrowdUse, Snapshot, WorldName, Writer};
use crate::store::{Failure, Store};

const BETWEEN_SAVES: Duration = Duration::from_secs(1);
/// A crowd that has had no request for this long gives up its scratch memory.
const REST: Duration = Duration::from_secs(3);

/// Serves each of `given` with what is kept for it. A refusal leaves the store as it was.
pub(crate) fn restore(
    store: &Store,
    given: impl IntoIterator<Item = (String, Map)>,
    forget: &[String],
) -> io::Result<Maps> {
    let (mut restored, path) = (Vec::new(), store.path().unwrap_or("".as_ref()).display());
    for (name, map) in given {
        let bare = Snapshot::new(map);
        let saved = if forget.contains(&name) { Default::default() } else { store.read(&name)? };
        let is_current = saved.is_for(&bare);
        if !is_current && !saved.is_empty() {
            tracing::warn!(map = name, "the map has changed since its worlds were kept");
        }
        let sessions = saved.restore(&name, &bare).map_err(|fault| {
            io::Error::other(format!(
                "{path}: {fault}; serve the map as it was and remove that, or drop all that is kept \
                 for the map with --forget {name}"
            ))
        })?;
        restored.push((name, bare, sessions, is_current));
    }
    store.keep(|rows| {
        forget.iter().try_for_each(|name| rows.forget_map(name))?;
        let mut outdated = restored.iter().filter(|(.., is_current)| !is_current);
        outdated.try_for_each(|(name, bare, sessions, _)| {
            rows.replace_map(name, bare.map_digest, sessions.iter().map(with_its_world))
        })
    })?;
    let (maps, worlds) = (Maps::default(), restored.iter().map(|it| it.2.len()).sum::<usize>());
    restored.into_iter().for_each(|(name, bare, it, _)| maps.insert(Served::new(&name, bare, it)));
    for name in store.maps()?.into_iter().filter(|name| maps.get(name).is_none()) {
        tracing::warn!(map = name, "worlds are kept for a map that is not served; they stay");
    }
    match store.path() {
        Some(_) => tracing::info!(state = %path, restored = worlds, "keeping worlds"),
        None => tracing::info!("keeping nothing"),
    }
    Ok(maps)
}

pub(crate) fn with_its_world(
    (name, session): &(WorldName, Session),
) -> (&WorldName, &wayfold::World, Option<&Session>) {
    (name, session.world(), Some(session))
}

/// Keeps the `edits` that `session` has just taken, and its crowd if that is due.
pub(crate) fn keep(
    store: &Store,
    name: &WorldName,
    session: &Session,
    edits: &[Edit],
    crowd: &mut CrowdUse,
) -> Result<(), Failure> {
    let is_due = crowd.last_saved.is_none_or(|at| at.elapsed() >= BETWEEN_SAVES);
    let saves_crowd = crowd.is_unsaved && is_due && store.path().is_some();
    if edits.is_empty() && !saves_crowd {
        return Ok(());
    }
    let json = saves_crowd.then(|| replay::crowd_to_json(session)).flatten();
    store.keep(|rows| {
        rows.edit(name, edits, session.world())?;
        json.iter().try_for_each(|json| rows.put_crowd(name, json))
    })?;
    if saves_crowd {
        (crowd.is_unsaved, crowd.last_saved) = (false, Some(Instant::now()));
    }
    Ok(())
}

/// Goes round the worlds for ever.
pub(crate) async fn keep_up(maps: Arc<Maps>, store: Arc<Store>) {
    loop {
        tokio::time::sleep(BETWEEN_SAVES).await;
        let (maps, store) = (Arc::clone(&maps), Arc::clone(&store));
        let round = tokio::task::spawn_blocking(move || {
            // One that has a writer now is kept by that.
            let mut writers = maps.slots().into_iter().filter_map(|slot| slot.try_writer());
            writers.try_for_each(|writer| attend(&store, writer)).and_then(|()| store.flush())
        });
        if let Ok(Err(cause)) = round.await {
            tracing::error!(%cause, "agents could not be kept");
        }
    }
}

/// Keeps all crowds as they are now, and closes the store.
pub(crate) async fn finish(maps: &Maps, store: &Store) -> Result<(), Failure> {
    for slot in maps.slots() {
        let Ok(mut writer) = tokio::time::timeout(BETWEEN_SAVES, slot.writer()).await else {
            continue;
        };
        writer.crowd_use().last_saved = None;
        attend(store, writer)?;
    }
    store.close()
}

fn attend(store: &Store, mut writer: Writer) -> Result<(), Failure> {
    let mut crowd = *writer.crowd_use();
    let Some(session) = writer.session() else { return Ok(()) };
    keep(store, &writer.slot.name, session, &[], &mut crowd)?;
    let has_rested = crowd.last_used.take_if(|at| at.elapsed() >= REST).is_some();
    *writer.crowd_use() = crowd;
    if has_rested {
        writer.update(Session::free_scratch);
    }
    Ok(())
}
