//! Telling one value from all others, in a note that may outlast it.

use std::sync::atomic::{AtomicU64, Ordering};

/// Each default is a new one, and none is 0. Only caches may go by them, as they differ from run to run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Serial(pub(crate) u64);

impl Default for Serial {
    fn default() -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(1);
        Self(NEXT.fetch_add(1, Ordering::Relaxed))
    }
}
