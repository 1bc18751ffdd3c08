//! Indexing maps while they are being served: those that came without an index, and those whose pieces
//! have changed. All the worlds that have a map's own pieces share its one index.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use tokio::task::spawn_blocking;
use wayfold::{Map, Pieces};

use crate::maps::{Maps, Served};
use crate::slot::{Slot, WorldName};

/// Pieces must stay as they are for this long. A sooner index would mostly be outdated by the next edit.
const QUIET: Duration = Duration::from_millis(500);
/// An instance with pieces of its own gets an index only after this many searches, since one for each of
/// thousands would take more memory than all else.
const SEARCHES_FOR_AN_INDEX: u64 = 1000;

/// What is known of a world that has pieces of its own, and no index.
struct Watch {
    pieces: Pieces,
    has_been_tried: bool,
}

/// Takes the maps one by one, for ever. Edits wait only while an index is taken up.
pub(crate) async fn keep_indexed(maps: Arc<Maps>) {
    // An upload has had its own say on an index, so only these get one unasked.
    let at_start = maps.all();
    let first = BTreeMap::from_iter(at_start.iter().map(|(name, it)| (name, it.bare().map_digest)));
    for served in at_start.values() {
        index_bare(served).await;
    }
    let mut watches = HashMap::new();
    loop {
        let mut earlier = std::mem::take(&mut watches);
        for (name, served) in maps.all().iter() {
            let bare = served.bare();
            if bare.world.map().index().is_some() || first.get(name) == Some(&bare.map_digest) {
                for slot in served.slots() {
                    let watch = attend(&slot, bare.world.map(), &mut earlier).await;
                    watches.extend(watch.map(|watch| (slot.name.clone(), watch)));
                }
            }
        }
        tokio::time::sleep(QUIET).await;
    }
}

async fn index_bare(served: &Arc<Served>) {
    let map = served.bare().world.map().clone();
    if map.index().is_none()
        && let Some(indexed) = build(map).await
    {
        served.roll().await.adopt_index(&indexed);
        for slot in served.slots() {
            adopt(&slot, &indexed).await;
        }
    }
}

async fn attend(
    slot: &Arc<Slot>,
    bare: &Map,
    earlier: &mut HashMap<WorldName, Watch>,
) -> Option<Watch> {
    let snapshot = slot.snapshot();
    let map = Some(snapshot.world.map()).filter(|map| map.index().is_none())?;
    if map.pieces() == bare.pieces() {
        if bare.index().is_some() {
            adopt(slot, bare).await;
        }
        return None;
    }
    let pieces = map.pieces()?;
    let Some(mut watch) = earlier.remove(&slot.name).filter(|it| it.pieces == *pieces) else {
        slot.searches.store(0, Relaxed);
        return Some(Watch { pieces: pieces.clone(), has_been_tried: false });
    };
    let is_busy = slot.searches.load(Relaxed) >= SEARCHES_FOR_AN_INDEX;
    if !watch.has_been_tried && (is_busy || slot.name.instance.is_none()) {
        match build(map.clone()).await {
            Some(indexed) => adopt(slot, &indexed).await,
            None => watch.has_been_tried = true,
        }
    }
    Some(watch)
}

/// `None` if no index suits it.
async fn build(map: Map) -> Option<Map> {
    let indexed = spawn_blocking(move || map.with_suitable_index(|_| {})).await;
    indexed.ok().filter(|map| map.index().is_some())
}

/// An upload or a piece may have changed the map meanwhile, and then nothing changes.
async fn adopt(slot: &Arc<Slot>, indexed: &Map) {
    let (writer, indexed) = (slot.writer().await, indexed.clone());
    let job = spawn_blocking(move || writer.update(|it| it.world_mut().adopt_index(&indexed)));
    if job.await.unwrap_or(false) && slot.name.instance.is_none() {
        tracing::info!(map = slot.name.map, "indexed");
    }
}
