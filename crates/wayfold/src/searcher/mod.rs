//! One thread's way in to every search.

mod asked_world;
mod blame;
mod blockers;
mod field;
#[cfg(feature = "any-agent")]
mod misfit;
mod questions;
mod random_point;
mod search;
mod sliced;

use std::fmt;
use std::ops::ControlFlow;

pub use field::{DistanceField, Samples};
pub use questions::{Ray, Wall};
pub use random_point::Sphere;
pub(crate) use sliced::Sliced;
pub use sliced::SlicedSearch;

use crate::base::features::{HAS_MANY_GOALS, IS_BARE};
use crate::base::work::{self, Work};
use crate::limits::{self, MAX_MATRIX_ENTRIES, MAX_STOPS};
use crate::{
    CostMatrix, Error, Filter, Place, Query, Reason, Route, Step, World, contract, directions,
};

/// The scratch memory of one thread's searches.
///
/// Keep one and reuse it, on any number of worlds: once it is warm, a plain query allocates only its
/// result. Answers never depend on what it was asked before.
///
/// Besides [routes](Self::find_path), it answers the questions that a game asks about the ground:
///
/// ```
/// use wayfold::{Cells, Filter, Map, Searcher, World};
///
/// let world = World::new(Map::from_cells(&Cells::new(8, vec![false; 64]))?);
/// let (mut searcher, filter) = (Searcher::new(), Filter::default());
/// let (player, wanted) = ([6.0, 0.0, 1.0], [10.0, 0.0, 5.0]);
///
/// // The inner error would say that the player is off the map.
/// let ray = searcher.raycast(&world, player, wanted, &filter)?.expect("on the map");
/// assert_eq!(ray.normal, Some([-1.0, 0.0, 0.0]));
/// let moved = searcher.slide(&world, player, wanted, &filter)?.expect("on the map");
/// assert_eq!(moved.map(f64::round), [8.0, 0.0, 5.0]);
/// assert!(searcher.check_path(&world, [player, wanted], &filter)?.is_some());
/// # Ok::<(), wayfold::Error>(())
/// ```
#[derive(Default)]
pub struct Searcher {
    pub(crate) scratch: search::Scratch,
    pub(crate) probe: contract::Scratch,
    pub(crate) work: Work,
}

impl Searcher {
    /// A searcher that has allocated nothing yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Finds the route that `query` asks for.
    ///
    /// ```
    /// # use wayfold::*;
    /// # let world = World::new(Map::from_cells(&Cells::new(9, vec![false; 81]))?);
    /// let mut query = Query::new([0.5, 0.0, 0.5], [3.5, 0.0, 4.5]);
    /// query.any_angle = true;
    /// let route = Searcher::new().find_path(&world, &query)?;
    /// assert_eq!(route.path().unwrap().length, 5.0);
    /// # Ok::<(), wayfold::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the query is malformed, or has an option that this map cannot honour. Finding no route
    /// is not an error.
    pub fn find_path(&mut self, world: &World, query: &Query) -> Result<Route, Error> {
        self.work.restart(query.budget, false);
        self.search(world, query)
    }

    /// As [`find_path`](Self::find_path), and also lists the search's steps in order, to draw or
    /// replay them.
    pub fn trace_path(
        &mut self,
        world: &World,
        query: &Query,
    ) -> Result<(Route, Vec<Step>), Error> {
        self.work.restart(query.budget, true);
        Ok((self.search(world, query)?, self.work.take_steps()))
    }

    /// Whether a route leads from one place to another. It does not say why not, which can take
    /// longer. The inner error is that the filter's budget ran out.
    ///
    /// # Errors
    /// As [`find_path`](Self::find_path).
    pub fn is_reachable(
        &mut self,
        world: &World,
        from: impl Into<Place>,
        to: impl Into<Place>,
        filter: &Filter,
    ) -> Result<Result<bool, Reason>, Error> {
        self.work.restart(filter.budget, false);
        work::finish(self.scratch.is_reachable(world, &filter.query(from, to), &mut self.work))
    }

    /// The cost of the best route from each of `from` to each of `to`. The inner error is that the
    /// filter's budget ran out.
    ///
    /// ```
    /// # use wayfold::*;
    /// # let world = World::new(Map::from_cells(&Cells::new(9, vec![false; 81]))?);
    /// let vehicles = [[0.5, 0.0, 0.5], [8.5, 0.0, 0.5]].map(Place::from);
    /// let jobs = [Place::from([2.5, 0.0, 0.5])];
    /// let matrix = Searcher::new().cost_matrix(&world, &vehicles, &jobs, &Filter::default())?;
    /// assert_eq!(matrix.expect("there is no budget").costs, [[Some(2.0)], [Some(6.0)]]);
    /// # Ok::<(), wayfold::Error>(())
    /// ```
    ///
    /// # Errors
    /// As [`find_path`](Self::find_path).
    pub fn cost_matrix(
        &mut self,
        world: &World,
        from: &[Place],
        to: &[Place],
        filter: &Filter,
    ) -> Result<Result<CostMatrix, Reason>, Error> {
        if !HAS_MANY_GOALS {
            return Err(Error::left_out("the question is for a matrix of costs", "navmesh"));
        }
        limits::check_count("places", from.len().max(to.len()), MAX_STOPS)?;
        limits::check_count("entries", from.len() * to.len(), MAX_MATRIX_ENTRIES)?;
        let query = filter.query([0.0; 3], [0.0; 3]);
        self.work.restart(filter.budget, false);
        work::finish(self.scratch.cost_matrix(world, &query, [from, to], &mut self.work))
    }

    /// Has `checkpoint` called after every thousand steps or so of each later query, in place of any
    /// other. It may wait, to let other threads have a turn. If it breaks, the query ends as if its
    /// budget had run out. A [`SlicedSearch`] drops it, as its owner can simply stop.
    ///
    /// ```
    /// # use wayfold::*;
    /// # let world = World::new(Map::from_cells(&Cells::new(99, vec![false; 9801]))?);
    /// let mut query = Query::new([0.5, 0.0, 0.5], [90.5, 0.0, 90.5]);
    /// query.algorithm = Algorithm::Dijkstra;
    /// let mut searcher = Searcher::new();
    /// searcher.set_checkpoint(|| std::ops::ControlFlow::Break(()));
    /// assert_eq!(searcher.find_path(&world, &query)?.reason().unwrap().code(), "budget");
    /// searcher.clear_checkpoint();
    /// assert!(searcher.find_path(&world, &query)?.reason().is_none());
    /// # Ok::<(), wayfold::Error>(())
    /// ```
    pub fn set_checkpoint(
        &mut self,
        checkpoint: impl FnMut() -> ControlFlow<()> + Send + Sync + 'static,
    ) {
        self.work.set_checkpoint(Some(Box::new(checkpoint)));
    }

    /// Drops the [checkpoint](Self::set_checkpoint).
    pub fn clear_checkpoint(&mut self) {
        self.work.set_checkpoint(None);
    }

    /// How many polygons, cells or nodes the last query expanded.
    pub fn work(&self) -> u64 {
        self.work.done()
    }

    /// Refuses the options that `world` cannot honour.
    pub(crate) fn check(&mut self, world: &World, query: &Query) -> Result<(), Error> {
        world.check(query, &mut self.scratch.area_costs)
    }

    fn search(&mut self, world: &World, query: &Query) -> Result<Route, Error> {
        work::finish(self.answer(world, query))
    }

    pub(crate) async fn answer(&mut self, world: &World, query: &Query) -> Result<Route, Error> {
        let mut route = self.scratch.find_path(world, query, &mut self.work).await?;
        let is_complete = route.reason().is_none();
        if let Route::Complete(path) | Route::Partial(path, _) = &mut route
            && !IS_BARE
            && (query.smooth.is_some() || query.directions.is_some())
        {
            self.probe(world, &query.filter, |probe| {
                query.smooth.inspect(|style| style.apply(probe, query, path, is_complete));
                let told = query.directions.map(|options| directions::tell(path, options, probe));
                path.directions = told.transpose()?.map(Box::new);
                Ok(())
            })?;
        }
        Ok(route)
    }
}

impl fmt::Debug for Searcher {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Searcher").finish_non_exhaustive()
    }
}
