//! Indexing maps while they are being served: those that came without an index, and those whose pieces
//! have changed.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use tokio::runtime::Handle;
use wayfold::{Digest, Pieces};

use crate::app::App;
use crate::maps::Slot;

/// Pieces must stay as they are for this long. A sooner index would mostly be outdated by the next edit.
const QUIET: Duration = Duration::from_millis(500);

/// What is known of one map.
#[derive(Default)]
struct Watch {
    /// The one that the server started with. An upload has had its own say on an index.
    first: Option<Digest>,
    last_seen: Option<Pieces>,
    /// No index suits these.
    unsuited: Option<Pieces>,
}

/// Takes the maps one by one, for ever. Edits wait only while an index is taken up.
pub(crate) async fn keep_indexed(app: Arc<App>) {
    let mut watches = HashMap::new();
    for (name, slot) in app.maps.all().iter() {
        let first = Some(slot.snapshot().map_digest);
        watches.insert(name.clone(), Watch { first, ..Watch::default() });
    }
    for (name, slot) in app.maps.all().iter().filter(|it| watches.contains_key(it.0)) {
        index(name, slot).await;
    }
    loop {
        tokio::time::sleep(QUIET).await;
        for (name, slot) in app.maps.all().iter() {
            let (snapshot, watch) = (slot.snapshot(), watches.entry(name.clone()).or_default());
            let (world, pieces) = (&snapshot.world, snapshot.world.map().pieces());
            let is_quiet = pieces.is_some() && watch.last_seen.as_ref() == pieces;
            let is_wanted =
                watch.first == Some(snapshot.map_digest) || world.first_map().index().is_some();
            watch.last_seen = pieces.cloned();
            if is_quiet
                && is_wanted
                && watch.unsuited.as_ref() != pieces
                && !index(name, slot).await
            {
                watch.unsuited = pieces.cloned();
            }
        }
    }
}

/// Says whether the map, as it is now, has an index or could be given one.
async fn index(name: &str, slot: &Arc<Slot>) -> bool {
    let map = slot.snapshot().world.map().clone();
    if map.index().is_some() {
        return true;
    }
    let (name, slot) = (name.to_owned(), Arc::clone(slot));
    let job = tokio::task::spawn_blocking(move || {
        let indexed = map.with_suitable_index(|_| {});
        let mut writer = Handle::current().block_on(slot.writer());
        let mut session = writer.take_session();
        // An upload or a piece may have changed the map meanwhile, and then nothing changes.
        let is_adopted = session.world_mut().adopt_index(&indexed);
        writer.publish(session, slot.snapshot().map_digest);
        if is_adopted {
            tracing::info!(map = name, "indexed");
        }
        indexed.index().is_some()
    });
    job.await.unwrap_or(false)
}
