//! The queries of a `.scen` file, with the options that the flags give them.

use wayfold::{Algorithm, Filter, Map, Query};
use wayfold_formats::read_scenario;

use crate::Result;
use crate::search::SearchFlags;

/// The options for every row.
#[derive(Default, PartialEq)]
pub struct Scenario {
    pub algorithm: Algorithm,
    pub search: SearchFlags,
}

impl Scenario {
    pub(super) fn read(&self, name: &str, bytes: &[u8], map: &Map) -> Result<Vec<Query>> {
        let filter = Filter::from(&self.search.apply(Query::new([0.0; 3], [0.0; 3])));
        let with_options = |query| {
            let mut query = self.search.apply(query);
            query.algorithm = self.algorithm;
            query
        };
        Ok(read_scenario(name, bytes, map, &filter)?.into_iter().map(with_options).collect())
    }

    /// JSON queries carry their own options, and no flag may be ignored.
    pub(super) fn check_unused(&self, name: &str) -> Result<()> {
        if *self == Self::default() {
            return Ok(());
        }
        Err(format!(
            "{name}: search flags are for a .scen file; in JSON Lines, give each query its own \
             options, such as \"algorithm\": \"astar\""
        )
        .into())
    }
}
