//! One thread's way in to every search.

use std::fmt;

use crate::map::Content;
use crate::work::Work;
use crate::{Error, Query, Route, Step, World, graph, grid, navmesh};

/// The scratch memory of one thread's searches.
///
/// Keep one and reuse it, on any number of worlds: once it is warm, a query allocates only its
/// result. Answers never depend on what it was asked before.
#[derive(Default)]
pub struct Searcher {
    navmesh: navmesh::Scratch,
    grid: grid::Scratch,
    graph: graph::Scratch,
    work: Work,
}

impl Searcher {
    /// A searcher that has allocated nothing yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Finds the route that `query` asks for.
    ///
    /// # Errors
    /// If the query is malformed, or has an option that this map cannot honour. Finding no route
    /// is not an error.
    pub fn find_path(&mut self, world: &World, query: &Query) -> Result<Route, Error> {
        self.work = Work::new(query.budget, false);
        self.search(world, query)
    }

    /// As [`find_path`](Self::find_path), and also lists the search's steps in order, to draw or
    /// replay them.
    pub fn trace_path(
        &mut self,
        world: &World,
        query: &Query,
    ) -> Result<(Route, Vec<Step>), Error> {
        self.work = Work::new(query.budget, true);
        Ok((self.search(world, query)?, self.work.take_steps()))
    }

    /// How many polygons, cells or nodes the last query expanded.
    pub fn work(&self) -> u64 {
        self.work.done()
    }

    fn search(&mut self, world: &World, query: &Query) -> Result<Route, Error> {
        query.validate()?;
        world.map().check_options(query)?;
        let work = &mut self.work;
        match world.map().content() {
            Content::NavMesh(mesh, index) => {
                navmesh::find_path(mesh, index.as_deref(), query, &mut self.navmesh, work)
            }
            Content::Grid(grid, index) => {
                let scratch = (&mut self.grid, &mut self.navmesh);
                grid::find_path(grid, index.as_deref(), query, scratch, work)
            }
            Content::Graph(graph, index) => {
                graph::find_path(graph, index.as_deref(), query, &mut self.graph, work)
            }
        }
    }
}

impl fmt::Debug for Searcher {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Searcher").finish_non_exhaustive()
    }
}
