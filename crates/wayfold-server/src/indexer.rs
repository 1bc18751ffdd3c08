//! Indexing the maps that came without an index, while they are already being served.

use std::sync::Arc;

use tokio::runtime::Handle;

use crate::maps::Slot;

/// Takes them one by one, and blocks until the last is done. Edits wait only while an index is taken up.
pub(crate) fn index_all(slots: impl IntoIterator<Item = (String, Arc<Slot>)>) {
    for (name, slot) in slots {
        let map = slot.snapshot().world.map().clone();
        if map.index().is_some() {
            continue;
        }
        let indexed = map.with_suitable_index(|_| {});
        let mut writer = Handle::current().block_on(slot.writer());
        let mut session = writer.take_session();
        // An upload may have replaced the map meanwhile, and then nothing changes.
        let is_adopted = session.world_mut().adopt_index(&indexed);
        writer.publish(session, slot.snapshot().map_digest);
        if is_adopted {
            tracing::info!(map = name, "indexed");
        }
    }
}
