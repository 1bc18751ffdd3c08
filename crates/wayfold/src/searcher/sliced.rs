//! A search that runs a little at a time.

use std::fmt;
use std::pin::Pin;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::task::Poll;

use crate::base::work::{self, Slices, Work};
use crate::{Error, Query, Route, Searcher, World};

type Finished = (Searcher, Result<Route, Error>);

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
pub struct SlicedSearch {
    slices: Arc<Slices>,
    state: State,
}

enum State {
    Running(Pin<Box<dyn Future<Output = Finished> + Send>>),
    Finished(Box<Finished>),
}

impl SlicedSearch {
    /// A search that has not begun. It keeps `searcher` for its scratch memory.
    pub fn new(mut searcher: Searcher, world: &World, query: &Query) -> Self {
        let slices = Arc::<Slices>::default();
        let (world, query, shared) = (world.clone(), query.clone(), Arc::clone(&slices));
        let search = async move {
            searcher.work = Work::in_slices(query.budget, shared);
            let route = searcher.answer(&world, &query).await;
            (searcher, route)
        };
        Self { slices, state: State::Running(Box::pin(search)) }
    }

    /// Searches on for about `steps`, as [`Searcher::work`] counts them, and gives the route once
    /// there is one. A slice ends at the first chance after that many: a look-up in an index, or
    /// along one corridor, is not divided. It ends early after each stage of preparing something
    /// that later searches share.
    ///
    /// # Errors
    /// As [`Searcher::find_path`].
    pub fn advance(&mut self, steps: u64) -> Result<Option<Route>, Error> {
        self.slices.next_length.store(steps.max(1), Relaxed);
        if let State::Running(search) = &mut self.state
            && let Poll::Ready(finished) = work::resume(search.as_mut())
        {
            self.state = State::Finished(Box::new(finished));
        }
        match &self.state {
            State::Running(_) => Ok(None),
            State::Finished(finished) => finished.1.clone().map(Some),
        }
    }

    /// As [`advance`](Self::advance), but where a slice ends does not depend on what is cached.
    pub(crate) fn advance_repeatably(&mut self, steps: u64) -> Result<Option<Route>, Error> {
        loop {
            let route = self.advance(steps)?;
            if !self.slices.is_breathing.swap(false, Relaxed) {
                return Ok(route);
            }
        }
    }

    /// The steps taken so far.
    pub fn work(&self) -> u64 {
        match &self.state {
            State::Running(_) => self.slices.done.load(Relaxed),
            State::Finished(finished) => finished.0.work(),
        }
    }

    /// The searcher, to use again. If the search has not finished, it is a new one.
    pub fn into_searcher(self) -> Searcher {
        match self.state {
            State::Running(_) => Searcher::new(),
            State::Finished(finished) => finished.0,
        }
    }
}

impl fmt::Debug for SlicedSearch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("SlicedSearch").field("work", &self.work()).finish_non_exhaustive()
    }
}
