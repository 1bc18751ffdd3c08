//! A map's index, whatever its kind.

use std::sync::Arc;

use super::Map;
use crate::{Error, IndexInfo, IndexOptions};

impl Map {
    /// This map with a new index, which makes searches several times faster; or with none, if
    /// none would. On a grid, it serves searches at the grid's own radius.
    ///
    /// # Errors
    /// If no index fits the memory budget.
    pub fn with_index(&self, options: &IndexOptions) -> Result<Self, Error> {
        self.with_index_reporting(options, |_| {})
    }

    /// As [`with_index`](Self::with_index), calling `progress` with the share done, from 0 to 1.
    pub fn with_index_reporting(
        &self,
        options: &IndexOptions,
        mut progress: impl FnMut(f64),
    ) -> Result<Self, Error> {
        let data = self.data.with_index(options, &mut progress)?;
        Ok(Self { data, live: Arc::default(), ..self.clone() })
    }

    /// This map with the index that suits it, for a program that was not asked for one. A map that
    /// has an index keeps it, and one that none suits comes back as it is. `progress` is called with
    /// the share done, from 0 to 1. A grid's does not serve `any_angle`.
    pub fn with_suitable_index(&self, progress: impl FnMut(f64)) -> Self {
        if self.index().is_some() {
            return self.clone();
        }
        let options = IndexOptions { any_angle: false, ..IndexOptions::default() };
        self.with_index_reporting(&options, progress).unwrap_or_else(|_| self.clone())
    }

    /// This map without its index.
    pub fn without_index(&self) -> Self {
        Self { data: self.data.without_index(), live: Arc::default(), ..self.clone() }
    }

    /// The map's index, if it has one.
    pub fn index(&self) -> Option<IndexInfo> {
        self.data.index()
    }
}
