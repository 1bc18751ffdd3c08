//! A search that runs a little at a time.

use std::fmt;
use std::pin::Pin;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::task::Poll;

use crate::base::work::{self, Slices, Work};
use crate::{Error, Query, Route, Searcher, World};

/// One query, answered in slices of bounded work, for use inside a frame.
///
/// It searches a snapshot of the world as it was at the start, and its answer is just that of
/// [`Searcher::find_path`].
///
/// ```
/// use wayfold::{Cells, Map, Query, Searcher, SlicedSearch, World};
///
/// let world = World::new(Map::from_cells(&Cells::new(50, vec![false; 2500]))?);
/// let query = Query::new([0.5, 0.0, 0.5], [40.5, 0.0, 30.5]);
/// let mut search = SlicedSearch::new(Searcher::new(), &world, &query);
/// let route = loop {
///     if let Some(route) = search.advance(100)? {
///         break route;
///     }
///     // Draw a frame.
/// };
/// assert!(route.path().is_some());
/// # Ok::<(), wayfold::Error>(())
/// ```
pub struct SlicedSearch(pub(crate) Sliced<Route>);

/// Any search, with its searcher, that is run a slice at a time.
pub(crate) struct Sliced<T> {
    slices: Arc<Slices>,
    state: State<T>,
}

type Finished<T> = (Searcher, Result<T, Error>);

enum State<T> {
    Running(Pin<Box<dyn Future<Output = Finished<T>> + Send>>),
    Finished(Box<Finished<T>>),
}

impl SlicedSearch {
    /// A search that has not begun. It keeps `searcher` for its scratch memory.
    pub fn new(mut searcher: Searcher, world: &World, query: &Query) -> Self {
        let (world, query) = (world.clone(), query.clone());
        Self(Sliced::new(|slices| async move {
            searcher.work = Work::in_slices(query.budget, slices);
            let route = searcher.answer(&world, &query).await;
            (searcher, route)
        }))
    }

    /// Searches on for about `steps`, as [`Searcher::work`] counts them, and gives the route once
    /// there is one. A slice ends at the first chance after that many: a look-up in an index, or
    /// along one corridor, is not divided. It ends early after each stage of preparing something
    /// that later searches share.
    ///
    /// # Errors
    /// As [`Searcher::find_path`].
    pub fn advance(&mut self, steps: u64) -> Result<Option<Route>, Error> {
        self.0.advance(steps);
        self.0.outcome().cloned().transpose()
    }

    /// The steps taken so far.
    pub fn work(&self) -> u64 {
        self.0.work()
    }

    /// The searcher, to use again. If the search has not finished, it is a new one.
    pub fn into_searcher(self) -> Searcher {
        self.0.finish().map_or_else(Searcher::new, |it| it.0)
    }
}

impl<T> Sliced<T> {
    /// `search` makes the search, whose work is to be done in the slices that it is given.
    pub(crate) fn new<F>(search: impl FnOnce(Arc<Slices>) -> F) -> Self
    where
        F: Future<Output = Finished<T>> + Send + 'static,
    {
        let slices = Arc::<Slices>::default();
        Self { state: State::Running(Box::pin(search(Arc::clone(&slices)))), slices }
    }

    /// Searches on for about `budget` steps, takes them from it, and says whether it has finished. Where a slice ends does
    /// not depend on what is cached.
    pub(crate) fn spend(&mut self, budget: &mut u64) -> bool {
        let before = self.work();
        self.advance(*budget);
        while self.slices.is_breathing.swap(false, Relaxed) {
            self.advance(*budget);
        }
        let has_finished = self.outcome().is_some();
        *budget = if has_finished { budget.saturating_sub(self.work() - before) } else { 0 };
        has_finished
    }

    /// `None` if it has not finished.
    pub(crate) fn finish(self) -> Option<Finished<T>> {
        if let State::Finished(finished) = self.state { Some(*finished) } else { None }
    }

    fn advance(&mut self, steps: u64) {
        self.slices.next_length.store(steps.max(1), Relaxed);
        if let State::Running(search) = &mut self.state
            && let Poll::Ready(finished) = work::resume(search.as_mut())
        {
            self.state = State::Finished(Box::new(finished));
        }
    }

    fn outcome(&self) -> Option<&Result<T, Error>> {
        if let State::Finished(finished) = &self.state { Some(&finished.1) } else { None }
    }

    fn work(&self) -> u64 {
        match &self.state {
            State::Running(_) => self.slices.done.load(Relaxed),
            State::Finished(finished) => finished.0.work(),
        }
    }
}

impl fmt::Debug for SlicedSearch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("SlicedSearch").field("work", &self.work()).finish_non_exhaustive()
    }
}
