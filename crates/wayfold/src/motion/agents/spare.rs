//! A searcher between two searches.

use crate::Searcher;

/// Even a new searcher is kilobytes in size, which a crowd at rest should not hold several times over.
#[derive(Default)]
pub(super) struct SpareSearcher(Option<Box<Searcher>>);

impl SpareSearcher {
    pub(super) fn take(&mut self) -> Searcher {
        self.0.take().map_or_else(Searcher::new, |it| *it)
    }

    pub(super) fn put(&mut self, searcher: Searcher) {
        self.0 = Some(Box::new(searcher));
    }
}
