//! What searches run against.

use crate::Map;

/// A map in play: the state that searches see.
///
/// A clone is a cheap snapshot that another thread can search. Many worlds can share one [`Map`].
#[derive(Clone, Debug)]
pub struct World {
    map: Map,
}

impl World {
    /// A world of `map` as it was built.
    pub fn new(map: Map) -> Self {
        Self { map }
    }

    /// The map underneath.
    pub fn map(&self) -> &Map {
        &self.map
    }
}
