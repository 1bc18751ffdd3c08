//! One thread's way in to every search.

use std::fmt;

use crate::map::Content;
use crate::{Error, Query, Route, World, navmesh};

/// The scratch memory of one thread's searches.
///
/// Keep one and reuse it, on any number of worlds: once it is warm, a query allocates only its
/// result. Answers never depend on what it was asked before.
#[derive(Default)]
pub struct Searcher {
    navmesh: navmesh::Scratch,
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
        self.work = Work { done: 0, budget: query.budget.unwrap_or(u64::MAX) };
        query.validate()?;
        match world.map().content() {
            Content::NavMesh(mesh, index) => {
                navmesh::find_path(mesh, index.as_deref(), query, &mut self.navmesh, &mut self.work)
            }
        }
    }

    /// The search steps that the last query took. On a navmesh, a step is one polygon looked at.
    pub fn work(&self) -> u64 {
        self.work.done
    }
}

impl fmt::Debug for Searcher {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Searcher").finish_non_exhaustive()
    }
}

/// Counts search steps against a budget.
#[derive(Default)]
pub(crate) struct Work {
    done: u64,
    budget: u64,
}

/// The budget does not allow another step.
#[derive(Debug)]
pub(crate) struct Exhausted;

impl Work {
    pub(crate) fn unlimited() -> Self {
        Self { done: 0, budget: u64::MAX }
    }

    pub(crate) fn is_spent(&self) -> bool {
        self.done == self.budget
    }

    #[inline]
    pub(crate) fn step(&mut self) -> Result<(), Exhausted> {
        if self.is_spent() {
            return Err(Exhausted);
        }
        self.done += 1;
        Ok(())
    }
}
